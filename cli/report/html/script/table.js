// The table of files and functions: it unfolds, sorts, and follows the search.
import { go } from "./address.js";
import { all, button, make, unpack } from "./elements.js";
import { files, functions } from "./facts.js";

// A search that finds more functions than this leaves their files folded.
const MOST_UNFOLDED = 200;

// Each file's <tbody>, whose first row is the file's own.
const bodies = new Map();
let tableHeads = [];

function unfold(body, isUnfolded) {
    body.classList.toggle("unfolded", isUnfolded);
    body.querySelector("button").setAttribute("aria-expanded", isUnfolded);
}

const columnName = (head) => head.textContent.trim().toLowerCase();

// The order that puts what needs a look on top comes first. A minus before a column's name means the largest first.
function makeSortable(head) {
    const name = columnName(head);
    const [first, second] = ["name", "proved"].includes(name) ? [name, `-${name}`] : [`-${name}`, name];
    const sort = () => go({ sort: head.dataset.order === first ? second : first });
    head.replaceChildren(button("sort", head.textContent.trim(), sort));
}

function buildTable(noscript) {
    const table = unpack(noscript).firstElementChild;
    tableHeads = all("thead th", table);
    tableHeads.forEach(makeSortable);
    [...table.tBodies].forEach((body, number) => {
        const toggle = button("unfold", "", () => unfold(body, !body.classList.contains("unfolded")));
        toggle.setAttribute("aria-label", `Functions of ${files[number].path}`);
        body.rows[0].cells[0].prepend(toggle);
        bodies.set(files[number], { body, rows: [...body.rows].slice(1) });
    });
    noscript.replaceWith(make("div", { className: "table" }, table));
}

function recount(row, owners) {
    for (const cell of all("[data-count]", row)) {
        const verdict = cell.dataset.count;
        const isCounted = (fact) => fact.isFound && fact.label === verdict;
        const count = owners.reduce((sum, owner) => sum + owner.facts.filter(isCounted).length, 0);
        cell.textContent = count;
        cell.classList.toggle("some", count > 0);
    }
}

// Compares two rows. One with no accesses has no share, and comes last either way.
function comparer(sort) {
    const head = tableHeads.find((each) => columnName(each) === sort.replace("-", ""));
    const sign = sort.startsWith("-") ? -1 : 1;
    for (const each of tableHeads) {
        each.dataset.order = each === head ? sort : "";
        each.setAttribute("aria-sort", each !== head ? "none" : sign > 0 ? "ascending" : "descending");
    }
    const numberIn = (cell) => (cell.textContent.trim() ? Number(cell.dataset.sort ?? cell.textContent) : sign * 1e9);
    return (leftRow, rightRow) => {
        if (!head) {
            return 0;
        }
        const [left, right] = [leftRow.cells[head.cellIndex], rightRow.cells[head.cellIndex]];
        const isByName = head.cellIndex === 0;
        return sign * (isByName ? left.textContent.localeCompare(right.textContent) : numberIn(left) - numberIn(right));
    };
}

export function fillTable(view, { q = "", sort = "" }) {
    if (view.querySelector("noscript")) {
        buildTable(view.querySelector("noscript"));
    }
    const compare = comparer(sort);
    const areFew = (q || files.length === 1) && functions.filter((owner) => owner.isFound).length <= MOST_UNFOLDED;
    for (const [file, { body, rows }] of bodies) {
        body.hidden = !file.isFound;
        recount(body.rows[0], file.functions);
        for (const row of rows) {
            const owner = functions[row.dataset.function];
            row.hidden = !owner.isFound;
            recount(row, [owner]);
        }
        if (sort !== (view.dataset.sort ?? "")) {
            body.append(...[...rows].sort(compare));
        }
        if (view.dataset.search !== q) {
            unfold(body, Boolean(areFew));
        }
    }
    Object.assign(view.dataset, { search: q, sort });
    const sorted = [...bodies.values()].map(({ body }) => body);
    view.querySelector("table").append(...sorted.sort((left, right) => compare(left.rows[0], right.rows[0])));
}
