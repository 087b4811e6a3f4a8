// Fills the views of changes, findings, contracts and invariants with what passes the search and the filters.
import { colour } from "./colours.js";
import { all, button, counted, linkTo, make, unpack } from "./elements.js";
import { anchorOf, cards, facts, functions } from "./facts.js";
import { explain, labelOf, meaningOf } from "./notation.js";

const CARDS_AT_ONCE = 25;
const CARDS_BEFORE_CAUSES = 5;
const ROWS_AT_ONCE = 100;
// Up to so many open obligations are listed one by one. More tell less than their causes do.
const MOST_UNGROUPED = 20;

const FILTERS_WORST_FIRST = all("[type=checkbox]").map((box) => box.value);
const contracts = new Map(all("noscript[data-function]").map((card) => [functions[card.dataset.function], card]));

const cardFrom = (noscript) => explain(colour(unpack(noscript))).firstElementChild;

// Shows the items a batch at a time, and at first as far as the item `wanted`.
function batched(list, items, size, render, wanted) {
    let shown = 0;
    const more = button("more", "", () =>
        showMore(Math.max(size, CARDS_AT_ONCE))[0].querySelector("a, summary").focus(),
    );
    function showMore(count) {
        const batch = items.slice(shown, shown + count).map(render);
        list.append(...batch);
        shown += batch.length;
        more.textContent = `Show more (${items.length - shown} left)`;
        more.hidden = shown === items.length;
        return batch;
    }
    showMore(Math.max(size, items.indexOf(wanted) + 1));
    return [list, more];
}

export function wordsOf(fact) {
    return [
        make("span", { className: "kind" }, fact.kind),
        " ",
        make("code", { className: fact.facet === "verdict" ? "" : "formula" }, fact.subject),
        " ",
        make("span", { className: "quiet" }, fact.aside),
    ];
}

function rowOf(fact, { withNote }) {
    const { file, name, anchor } = fact.owner;
    const title = linkTo(anchorOf(fact), "title", ...wordsOf(fact));
    const line = fact.line > 0 ? `:${fact.line}` : "";
    const place = linkTo(file.anchor + line, "place", file.name + line);
    const row = make("li", {}, title, " ", make("span", { className: "where" }, linkTo(anchor, "", name), " ", place));
    if (withNote && fact.note) {
        row.append(make("p", { className: "note" }, fact.note));
    }
    row.dataset.filter = fact.filter;
    return explain(row);
}

function rowsOf(listed, options) {
    return batched(make("ul", { className: "rows" }), listed, ROWS_AT_ONCE, (fact) => rowOf(fact, options));
}

function causeOf(listed) {
    const owners = new Set(listed.map((fact) => fact.owner));
    const where = owners.size > 1 ? counted(owners.size, "function") : listed[0].owner.name;
    const summary = make(
        "summary",
        {},
        make("b", {}, listed.length.toLocaleString("en")),
        make("span", { className: "note" }, listed[0].note || "no reason is given"),
        make("span", { className: "where" }, `in ${where}`),
    );
    const cause = make("details", { className: "cause" }, explain(summary));
    cause.addEventListener("toggle", () => cause.append(...rowsOf(listed, { withNote: false })), { once: true });
    return cause;
}

// "The value at line 12" is another one in each file.
function causesOf(listed) {
    const causes = new Map();
    for (const fact of listed) {
        const key = fact.note.includes("line ") ? `${fact.owner.file.path}\n${fact.note}` : fact.note;
        if (!causes.has(key)) {
            causes.set(key, []);
        }
        causes.get(key).push(fact);
    }
    const commonestFirst = [...causes.values()].sort((left, right) => right.length - left.length);
    const heading = make("h4", {}, `${counted(listed.length, "obligation")} by cause`);
    return [heading, ...batched(make("div", { className: "causes" }), commonestFirst, CARDS_AT_ONCE, causeOf)];
}

function groupOf(filter, listed, wanted) {
    const count = make("span", { className: "count" }, listed.length.toLocaleString("en"));
    const meaning = make("span", { className: "quiet meaning" }, meaningOf(filter));
    const group = make("section", {}, make("h3", {}, labelOf(filter), " ", count, " ", meaning));
    const withCard = [...cards.keys()].filter((fact) => fact.filter === filter && fact.isListed);
    const others = listed.filter((fact) => !cards.has(fact));
    const size = filter === "verdict:unknown" && others.length > 0 ? CARDS_BEFORE_CAUSES : CARDS_AT_ONCE;
    group.append(...batched(make("div", {}), withCard, size, (fact) => cardFrom(cards.get(fact)), wanted));
    if (filter === "verdict:unknown" && others.length > MOST_UNGROUPED) {
        group.append(...causesOf(others));
    } else if (others.length > 0) {
        group.append(...rowsOf(others, { withNote: true }));
    }
    return group;
}

export const FACET_OF_LIST = { changes: "change", findings: "verdict", invariants: "grade" };

export const factsOfView = (id) => facts.filter((fact) => fact.facet === FACET_OF_LIST[id]);

const WORDS_FOR_NOTHING = {
    changes: "Nothing that was compared has changed.",
    findings: "Nothing is refuted or open.",
    invariants: "No invariant was found.",
    narrowed: "Nothing passes the search and the filters.",
};

// `wanted` is a fact whose card must be there, or undefined.
export function fillFacts(view, isNarrowed, wanted) {
    const listed = factsOfView(view.id).filter((fact) => fact.isListed);
    const groups = FILTERS_WORST_FIRST.map((filter) => [filter, listed.filter((fact) => fact.filter === filter)])
        .filter(([, members]) => members.length > 0)
        .map(([filter, members]) => groupOf(filter, members, wanted));
    const nothing = make("p", { className: "nothing" }, WORDS_FOR_NOTHING[isNarrowed ? "narrowed" : view.id]);
    view.querySelector(".list").replaceChildren(...(groups.length > 0 ? groups : [nothing]));
}

export const foundContracts = () => [...contracts.keys()].filter((owner) => owner.isFound);

export function fillContracts(view) {
    const found = foundContracts();
    const list = batched(make("div", {}), found, ROWS_AT_ONCE, (owner) => cardFrom(contracts.get(owner)));
    const nothing = make("p", { className: "nothing" }, WORDS_FOR_NOTHING.narrowed);
    view.querySelector(".list").replaceChildren(...(found.length > 0 ? list : [nothing]));
}
