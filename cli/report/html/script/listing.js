// A file's view: builds its blocks, shows the facts that pass the filters, and finds what a link names.
import { colour } from "./colours.js";
import { all, button, counted, linkTo, make, unpack } from "./elements.js";
import { anchorOf, cards, facts, files } from "./facts.js";
import { wordsOf } from "./lists.js";
import { explain, labelOf } from "./notation.js";

// A file of up to so many lines is built whole, so that the browser's own search sees all of it. Of a longer one, the
// lines near a link's target are built at once, and the rest when they come near the window.
const MOST_BUILT_WHOLE = 4000;
const NEAR = 300;
// How far a line may have moved for its link to find it.
const FURTHEST_MOVE = 2000;

// The verdicts differ in more than their colour.
const SIGNS_OF_VERDICTS = { refuted: "✗", unknown: "?", conditional: "if", proved: "✓" };

// A line's link holds a digest of its text, by which a later report finds the line again after it has moved.
function digestOfLine(line) {
    let digest = 0;
    for (const letter of line.querySelector("code")?.textContent.replace(/\s/g, "") ?? "") {
        digest = (digest * 131 + letter.codePointAt(0)) % 1679609;
    }
    return digest.toString(36);
}

const placeOfLine = (file, line) => `${file.anchor}:${line.dataset.line}~${digestOfLine(line)}`;

// A fact is completed when it is first shown, which most never are.
function complete(item, fact) {
    if (item.querySelector(".permalink")) {
        return;
    }
    if (!cards.has(fact)) {
        item.replaceChildren(make("p", { className: "head" }, labelOf(fact.filter), " ", ...wordsOf(fact)));
        item.append(make("p", { className: "note" }, fact.note));
        explain(item);
    }
    item.firstChild.append(" ", linkTo(anchorOf(fact), "permalink", "link"));
}

function showFacts(list, isShown) {
    const items = [...list.children];
    for (const item of items) {
        const fact = facts[item.dataset.fact];
        item.hidden = !isShown(fact, item);
        if (!item.hidden) {
            complete(item, fact);
        }
    }
    list.hidden = items.every((item) => item.hidden);
    const toggle = list.previousElementSibling.querySelector(":scope > button");
    toggle?.setAttribute("aria-expanded", !items.some((item) => item.hidden));
}

export function filterListing(root) {
    for (const list of all(".facts", root)) {
        showFacts(list, (fact) => fact.isListed);
    }
}

function addToggle(line, list) {
    const verdict = line.dataset.label;
    const toggle = button("toggle", `${SIGNS_OF_VERDICTS[verdict] ?? "•"} ${list.children.length}`, () => {
        const showsAll = toggle.getAttribute("aria-expanded") === "true";
        showFacts(list, () => !showsAll);
    });
    const worst = verdict ? `, at worst ${verdict}` : "";
    toggle.title = `Line ${line.dataset.line}: ${counted(list.children.length, "fact")}${worst}`;
    toggle.setAttribute("aria-label", `${toggle.textContent}. ${toggle.title}`);
    line.firstChild.after(toggle);
}

function buildBlock(file, block) {
    const noscript = block.querySelector("noscript");
    if (!noscript) {
        return block;
    }
    const content = explain(colour(unpack(noscript)));
    const lines = [...content.children].filter((child) => child.matches(".line"));
    for (const line of lines) {
        const number = linkTo(placeOfLine(file, line), "number", line.dataset.line);
        number.tabIndex = line === lines[0] ? 0 : -1;
        line.prepend(number);
        line.classList.add("numbered");
        if (line.nextElementSibling?.matches(".facts")) {
            addToggle(line, line.nextElementSibling);
        }
    }
    filterListing(content);
    noscript.replaceWith(content);
    block.classList.add("built");
    return block;
}

const fileOfView = (view) => files.find((file) => file.anchor === view.id);

const watcher = new IntersectionObserver(
    (entries) => {
        for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
            buildBlock(fileOfView(target.closest(".view")), target);
            watcher.unobserve(target);
        }
    },
    { rootMargin: "200%" },
);

const blocksOf = (file) => all(".block", document.getElementById(file.anchor));

function buildAround(file, line, reach = NEAR) {
    const blocks = blocksOf(file);
    const lines = blocks.reduce((sum, block) => sum + Number(block.style.getPropertyValue("--lines")), 0);
    let first = 0;
    for (const block of blocks) {
        const last = Number(block.dataset.last);
        if (lines <= MOST_BUILT_WHOLE || (last >= line - reach && first <= line + reach)) {
            buildBlock(file, block);
        } else {
            watcher.observe(block);
        }
        first = last + 1;
    }
}

function findLine(file, number, digest) {
    const view = document.getElementById(file.anchor);
    const there = view.querySelector(`.block > [data-line="${number}"]`);
    const isIt = (line) => digestOfLine(line) === digest;
    if (there && (digest === undefined || isIt(there))) {
        return { element: there, line: number, place: placeOfLine(file, there) };
    }
    buildAround(file, number, FURTHEST_MOVE);
    const distance = (line) => Math.abs(line.dataset.line - number);
    const [moved] = all(".block > .line", view)
        .filter(isIt)
        .sort((left, right) => distance(left) - distance(right));
    if (moved) {
        return { element: moved, line: Number(moved.dataset.line), place: placeOfLine(file, moved) };
    }
    const notice = there ? `Line ${number} has changed since this link was made.` : `There is no line ${number}.`;
    return { element: there, line: number, notice };
}

// An overload's digest changes with its declaration, and is absent while it is the only one.
function findFunction(file, anchor) {
    const bare = (text) => text.split("~")[0];
    return (
        file.functions.find((owner) => owner.anchor === anchor) ??
        file.functions.find((owner) => bare(owner.anchor) === bare(anchor))
    );
}

export function findFact(place) {
    const [anchor, key] = place.split("!");
    const file = files.find((each) => anchor.startsWith(`${each.anchor}@`));
    return file && findFunction(file, anchor)?.facts.find((fact) => fact.key === key);
}

function findInFunction(file, place) {
    const owner = findFunction(file, place.split("!")[0]);
    const fact = findFact(place);
    const line = fact?.line || owner?.line || 0;
    buildAround(file, line);
    if (!owner) {
        return { notice: "The function that this link names is no longer in this file." };
    }
    buildBlock(file, document.querySelector(`.block[data-function="${owner.number}"]`));
    if (fact) {
        const element = document.querySelector(`.facts > [data-fact="${fact.number}"]`);
        showFacts(element.parentElement, (_, item) => item === element || !item.hidden);
        return { element, line, fact };
    }
    const notice = place.includes("!") ? "What this link names is gone, or its line was edited. It was here." : "";
    return { element: document.getElementById(owner.anchor), line, notice };
}

// What a place in this file names: its `element`, `line` and `fact`; a better `place` for it; and a `notice` when it is
// not what the link was made for. Each may be absent.
export function findInListing(file, place) {
    const rest = place.slice(file.anchor.length);
    if (rest.startsWith("@")) {
        return findInFunction(file, place);
    }
    const [, number, digest] = /^:(\d+)(?:~(\w+))?$/.exec(rest) ?? [];
    buildAround(file, Number(number ?? 0));
    return number ? findLine(file, Number(number), digest) : {};
}

// The listed finding or change after (1) or before (-1) what `findInListing` found.
export function neighbourOf(file, { fact, line = 0 }, direction) {
    const listed = file.functions
        .flatMap((owner) => owner.facts)
        .filter((each) => (each.isListed && each.facet !== "grade") || each === fact)
        .sort((left, right) => left.line - right.line);
    if (fact) {
        return listed[listed.indexOf(fact) + direction];
    }
    return direction > 0 ? listed.find((each) => each.line >= line) : listed.findLast((each) => each.line < line);
}

// With a stop for the Tab key at every line, nobody would get through a file. So the arrows go from line to line.
export function moveAmongLines(event) {
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const line = event.target.matches(".line, .line > *") && event.target.closest(".block > .line");
    if (!direction || !line) {
        return;
    }
    const lines = all(".block > .line", line.closest(".view"));
    lines[lines.indexOf(line) + direction]?.firstChild.focus();
    event.preventDefault();
}
