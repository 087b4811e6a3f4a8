// The header: the search, the filters, and the counts that follow them.
import { go, goTo, readAddress } from "./address.js";
import { all, button, linkTo } from "./elements.js";
import { facts, files, parseSearch } from "./facts.js";
import { FACET_OF_LIST, factsOfView, foundContracts } from "./lists.js";

const form = document.querySelector("form");
const boxes = all("[type=checkbox]", form);
const status = document.getElementById("status");
export const searchBox = form.querySelector("[type=search]");

const namesOf = (someBoxes) => someBoxes.map((box) => box.value).join(",");
const TICKED_AT_FIRST = namesOf(boxes.filter((box) => box.defaultChecked));

export const tickedIn = (address) => new Set((address.show ?? TICKED_AT_FIRST).split(","));

function setCount(holder, count) {
    const element = holder?.querySelector(".count");
    element?.replaceChildren(count.toLocaleString("en"));
}

export function showCounts() {
    const found = new Map();
    for (const fact of facts.filter((each) => each.isFound)) {
        found.set(fact.filter, (found.get(fact.filter) ?? 0) + 1);
    }
    for (const box of boxes) {
        setCount(box.parentElement, found.get(box.value) ?? 0);
    }
    const tab = (id) => document.querySelector(`nav [href="#${id}"]`);
    for (const id of Object.keys(FACET_OF_LIST)) {
        setCount(tab(id), factsOfView(id).filter((fact) => fact.isListed).length);
    }
    setCount(tab("contracts"), foundContracts().length);
    setCount(tab("files"), files.filter((file) => file.isFound).length);
}

export function showControls(address, view) {
    const ticked = tickedIn(address);
    const isOverridden = parseSearch(address.q ?? "").overridesFilters;
    if (searchBox.value !== (address.q ?? "")) {
        searchBox.value = address.q ?? "";
    }
    for (const box of boxes) {
        box.checked = ticked.has(box.value);
        box.disabled = isOverridden;
    }
    for (const fieldset of all("fieldset", form)) {
        const applies = view.matches(".file") || FACET_OF_LIST[view.id] === fieldset.name;
        fieldset.hidden = !applies || fieldset.elements.length === 0;
    }
    for (const tab of all("nav a")) {
        const isCurrent = tab.hash === (view.matches(".file") ? "#files" : `#${view.id}`);
        tab.setAttribute("aria-current", isCurrent ? "page" : "false");
    }
}

function linksToSearchedLine(search) {
    const { files: named = [], line } = search.place ?? {};
    return named.map((file) => linkTo(`${file.anchor}:${line}`, "", `Go to ${file.path}:${line}`));
}

// A search must not seem to find nothing because of a filter that the reader has not thought of.
function offerOfUnlisted(address, view) {
    const unlisted = address.q ? factsOfView(view.id).filter((fact) => fact.isFound && !fact.isListed) : [];
    if (unlisted.length === 0) {
        return [];
    }
    const wanted = new Set([...tickedIn(address), ...unlisted.map((fact) => fact.filter)]);
    const show = () => go({ show: namesOf(boxes.filter((box) => wanted.has(box.value))) });
    return [button("", `Show ${unlisted.length.toLocaleString("en")} more that the filters hide`, show)];
}

export function showStatus(address, view, parts) {
    const search = parseSearch(address.q ?? "");
    status.replaceChildren(...parts, ...linksToSearchedLine(search), ...offerOfUnlisted(address, view));
}

export function listenToControls() {
    // One search is one step for Back, however many keys it took.
    let lastTyped = null;
    searchBox.addEventListener("input", () => {
        go({ q: searchBox.value || undefined }, { replace: lastTyped === location.hash });
        lastTyped = location.hash;
    });
    searchBox.addEventListener("blur", () => {
        lastTyped = null;
    });
    for (const box of boxes) {
        box.addEventListener("change", () => {
            const show = namesOf(boxes.filter((each) => each.checked));
            go({ show: show === TICKED_AT_FIRST ? undefined : show });
        });
    }
    form.addEventListener("submit", (event) => {
        event.preventDefault();
        const [link] = linksToSearchedLine(parseSearch(searchBox.value));
        const { place } = readAddress();
        if (link) {
            goTo(link.hash.slice(1));
        } else if (place.startsWith("/") || place === "notation") {
            goTo("");
        }
    });
    form.hidden = false;
}
