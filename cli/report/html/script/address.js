// The address holds all that the reader has chosen, so a reload, a shared link and Back all work:
//
//     #/src/a.c:12?q=push&show=verdict:refuted,verdict:unknown
//
// It is all in the fragment, since a CI service may need the query for itself, as for a signed link.

// A place is an anchor of anchors.c, or a view's name.
export function readAddress() {
    const [, place, query] = /^#?([^?]*)\??(.*)$/.exec(location.hash);
    const { q, show, sort, finding, step } = Object.fromEntries(new URLSearchParams(query));
    return { place, q, show, sort, finding, step };
}

function fragmentOf({ place, ...choices }) {
    const given = Object.entries(choices).filter(([, value]) => value !== undefined);
    const query = String(new URLSearchParams(given)).replace(/%(3A|2C|2F|40|21)/g, decodeURIComponent);
    return `#${place}${query ? "?" : ""}${query}`;
}

// A replaced address leaves no step for Back.
export function writeAddress(changes, { replace = false } = {}) {
    const fragment = fragmentOf({ ...readAddress(), ...changes });
    history[replace || fragment === location.hash ? "replaceState" : "pushState"](null, "", fragment);
}

export function go(changes, options) {
    writeAddress(changes, options);
    window.dispatchEvent(new Event("addresschange"));
}

export const goTo = (place, options) => go({ place, finding: undefined, step: undefined }, options);
