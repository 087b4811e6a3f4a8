// Finds and makes elements. Text only ever becomes text; the only markup that is parsed is the page's own.

export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

export function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

export const linkTo = (place, className, ...children) => make("a", { href: `#${place}`, className }, ...children);

export const button = (className, text, onclick) => make("button", { type: "button", className, onclick }, text);

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// The elements of a <noscript>, which the browser has kept as text.
export function unpack(noscript) {
    return make("template", { innerHTML: noscript.textContent }).content;
}

// Wraps each match of the pattern in the element that `wrap` makes of it, or leaves it when that gives null.
export function wrapMatches(element, pattern, wrap) {
    for (const node of [...element.childNodes].filter((child) => child.nodeType === Node.TEXT_NODE)) {
        const parts = [];
        let done = 0;
        for (const match of node.data.matchAll(pattern)) {
            parts.push(node.data.slice(done, match.index), wrap(match) ?? match[0]);
            done = match.index + match[0].length;
        }
        if (done > 0) {
            node.replaceWith(...parts, node.data.slice(done));
        }
    }
}
