// Explains the notation where it is used: a tip gives a term's meaning, from the view that lists them all.
import { all, linkTo, make, wrapMatches } from "./elements.js";

const meanings = new Map(all("[data-defines]").map((term) => [term.dataset.defines, term.nextSibling.textContent]));
const namesIn = (group) =>
    [...meanings.keys()].filter((term) => term.startsWith(group)).map((term) => term.split(":")[1]);
const SIGNS = new RegExp(namesIn("formula:").join("|").replaceAll("\\", "\\\\"), "g");
const SOURCES = new RegExp(String.raw`(?<= \()(?:${namesIn("source:").join("|")})(?=\))`, "g");
const tip = document.getElementById("tip");

export const meaningOf = (term) => meanings.get(term);

function marked(element, term) {
    element.dataset.term = term;
    return element;
}

export function labelOf(filter) {
    const label = make("span", { className: "label" }, filter.split(":")[1]);
    label.dataset.label = label.textContent;
    return marked(label, filter);
}

// A sign is a link, so that the keyboard reaches it. Within a link it cannot be one, and that link's tip has it.
export function explain(root) {
    for (const formula of all(".formula", root)) {
        const sign = (text) => (formula.closest("a") ? make("span", {}, text) : linkTo("notation", "", text));
        wrapMatches(formula, SIGNS, ([text]) => marked(sign(text), `formula:${text}`));
    }
    for (const note of all(".note", root)) {
        wrapMatches(note, /`([^`]+)`/g, ([, code]) => make("code", {}, code));
        wrapMatches(note, SOURCES, ([source]) => marked(make("span", {}, source), `source:${source}`));
    }
    for (const kind of all(".kind", root)) {
        marked(kind, `kind:${kind.textContent.split(" ")[0]}`);
    }
    return root;
}

function showTip(beside, elements) {
    const terms = [...new Set(elements.map((element) => element.dataset.term))].filter(meaningOf);
    tip.replaceChildren(...terms.map((term) => make("p", {}, make("b", {}, term.split(":")[1]), " ", meaningOf(term))));
    tip.hidden = terms.length === 0;
    document.querySelector("[aria-describedby=tip]")?.removeAttribute("aria-describedby");
    if (tip.hidden) {
        return;
    }
    beside.setAttribute("aria-describedby", "tip");
    const box = beside.getBoundingClientRect();
    const left = Math.max(0, Math.min(box.left, document.documentElement.clientWidth - tip.offsetWidth));
    // Below a finding's title stands its reason, which the tip should not cover.
    const top = box.top >= tip.offsetHeight ? box.top - tip.offsetHeight : box.bottom;
    tip.style.translate = `${left + window.scrollX}px ${top + window.scrollY}px`;
}

export const hideTip = () => showTip(null, []);

// A label is no stop for the Tab key. Its tip comes with the link or the checkbox that it belongs to.
function termsOfFocus(element) {
    const holder = element.matches(".permalink, [type=checkbox], .function h3 a")
        ? element.closest("li, label, .function")
        : element;
    const isStop = element.matches("a:focus-visible, input:focus-visible");
    return isStop ? [element, ...all("[data-term]", holder)].filter((each) => each.dataset.term) : [];
}

export function listenForTips() {
    document.addEventListener("pointerover", ({ target }) => {
        const term = target.closest("[data-term]");
        if (!target.closest("#tip")) {
            showTip(term, term ? [term] : []);
        }
    });
    document.addEventListener("focusin", ({ target }) => showTip(target, termsOfFocus(target)));
    document.addEventListener("keydown", ({ key }) => key === "Escape" && hideTip());
}
