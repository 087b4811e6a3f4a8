// Filters the facts, colours the source, and picks out a graph node's edges. It only ever writes text, never markup.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const form = document.querySelector("form");
const search = form.querySelector("[type=search]");
const facts = all(".fact").map((element) => ({
    element,
    words: `${element.closest("[data-place]").dataset.place} ${element.lastElementChild.textContent}`.toLowerCase(),
}));
const shownIn = (element) => element.querySelectorAll(".fact:not([hidden])").length;

function applyFilters() {
    const unwanted = new Set(all("[type=checkbox]:not(:checked)", form).map((box) => box.value));
    const terms = search.value.toLowerCase().split(/\s+/);
    for (const { element, words } of facts)
        element.hidden = unwanted.has(element.dataset.filter) || !terms.every((term) => words.includes(term));
    for (const row of all(".row"))
        row.classList.toggle("marked", shownIn(row) > 0);
    for (const holder of all(".function, .file, .change"))
        holder.hidden = shownIn(holder) === 0;
    const changes = document.getElementById("changes");
    if (changes?.querySelector(".change"))
        changes.hidden = shownIn(changes) === 0;
    for (const link of all("nav a")) {
        const count = shownIn(document.querySelector(link.hash));
        link.lastElementChild.textContent = count;
        link.hidden = count === 0;
    }
    document.getElementById("nothing").hidden = shownIn(document) > 0;
}

const KEYWORDS = "assert break case catch const continue default do else final finally for goto if new return sizeof " +
    "static struct switch throw try while";
const TOKEN = new RegExp(String.raw`(/\*.*?(?:\*/|$)|//.*)|("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')` +
    String.raw`|\b(${KEYWORDS.replaceAll(" ", "|")})\b`, "g");

function span(kind, text) {
    return Object.assign(document.createElement("span"), { className: kind, textContent: text });
}

// Returns whether a comment is still open at the line's end.
function colourLine(code, inComment) {
    const text = code.textContent;
    const close = text.indexOf("*/");
    let done = !inComment ? 0 : close < 0 ? text.length : close + 2;
    let open = inComment && close < 0;
    const parts = [span("comment", text.slice(0, done))];
    TOKEN.lastIndex = done;
    for (let match; (match = TOKEN.exec(text)); done = TOKEN.lastIndex) {
        const kind = match[1] ? "comment" : match[2] ? "string" : "keyword";
        parts.push(text.slice(done, match.index), span(kind, match[0]));
        open = match[0].startsWith("/*") && !match[0].endsWith("*/");
    }
    code.replaceChildren(...parts, text.slice(done));
    return open;
}

// A function is coloured when it first comes into view, which keeps a large page quick to open.
const watcher = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        all(".line code", target).reduce((inComment, code) => colourLine(code, inComment), false);
        watcher.unobserve(target);
    }
}, { rootMargin: "100%" });

function pickOutEdges(event) {
    const node = event.target.closest(".node")?.dataset.node;
    for (const edge of all(".edge", event.currentTarget))
        edge.classList.toggle("faint", node !== undefined && edge.dataset.from !== node && edge.dataset.to !== node);
}

all(".function").forEach((element) => watcher.observe(element));
all(".graph").forEach((graph) => graph.addEventListener("pointerover", pickOutEdges));
form.addEventListener("input", applyFilters);
form.addEventListener("submit", (event) => event.preventDefault());
window.addEventListener("pageshow", applyFilters);
form.hidden = false;
applyFilters();
