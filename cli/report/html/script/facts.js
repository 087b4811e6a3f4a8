// The page's files, functions and facts, as index.c wrote them, and the search among them.
import { all } from "./elements.js";

export const files = [];
export const functions = [];
export const facts = [];

// There may be 200,000 facts, so each is made in one step, with all the fields that it will have.
function addFact(owner, texts, fields) {
    const filter = texts[fields[2]];
    const colon = filter.indexOf(":");
    const fact = {
        number: facts.length,
        owner,
        key: fields[0],
        line: fields[1],
        filter,
        facet: filter.slice(0, colon),
        label: filter.slice(colon + 1),
        kind: texts[fields[3]],
        subject: texts[fields[4]],
        note: texts[fields[5]],
        inputs: texts[fields[6]],
        aside: texts[fields[7]],
        isFound: true,
        isListed: false,
    };
    owner.facts.push(fact);
    facts.push(fact);
}

function readIndex() {
    const index = JSON.parse(document.getElementById("index").content.textContent);
    for (const [path, fileName, anchor, stored] of index.files) {
        const file = { path, name: fileName, anchor, functions: [] };
        files.push(file);
        for (const [name, ending, line, contract, storedFacts] of stored) {
            const owner = { number: functions.length, file, name, anchor: anchor + ending, line, facts: [] };
            owner.contract = index.texts[contract];
            file.functions.push(owner);
            functions.push(owner);
            for (const fields of storedFacts) {
                addFact(owner, index.texts, fields);
            }
        }
    }
}

readIndex();

export const anchorOf = (fact) => `${fact.owner.anchor}!${fact.key}`;

// A word that names a verdict must not find "not proved" in a reason. Others, such as "same", are ordinary words on a
// page that has no such label.
const LABELS = new Set([...facts.map((fact) => fact.label), "refuted", "unknown", "conditional", "proved"]);

// "a.c:12", or as a compiler prints it, "a.c:12:5:".
const FILE_AND_LINE = /^(?:\.\/)?(.*\.\w+):(\d+)(?::\d+)?:?$/;

// A path may be given by its end, or from a folder above the project.
function filesNamed(name) {
    const endsWith = (path, end) => `/${path}`.endsWith(`/${end}`);
    const exact = files.filter((file) => endsWith(file.path.toLowerCase(), name));
    return exact.length > 0 ? exact : files.filter((file) => endsWith(name, file.path.toLowerCase()));
}

export function parseSearch(text) {
    const search = { words: [], labels: [], place: null };
    for (const word of text.toLowerCase().split(/\s+/).filter(Boolean)) {
        const place = FILE_AND_LINE.exec(word);
        if (LABELS.has(word)) {
            search.labels.push(word);
        } else if (place) {
            search.place = { files: filesNamed(place[1]), line: Number(place[2]) };
        } else {
            search.words.push(word);
        }
    }
    // Whoever asks for a verdict or a line wants to see it, whatever is ticked.
    search.overridesFilters = search.labels.length > 0 || search.place !== null;
    return search;
}

function hasWords(search, ...texts) {
    if (search.words.length === 0) {
        return true;
    }
    const text = texts.join("\n").toLowerCase();
    return search.words.every((word) => text.includes(word));
}

function matches(search, fact) {
    const { file, name } = fact.owner;
    return (
        (search.labels.length === 0 || search.labels.includes(fact.label)) &&
        (!search.place || (search.place.line === fact.line && search.place.files.includes(file))) &&
        hasWords(search, file.path, name, fact.kind, fact.subject, fact.note, fact.inputs)
    );
}

// Afterwards `isFound` says of everything whether the search finds it, and `isListed` of a fact whether it also passes
// the filters.
export function select(search, ticked) {
    for (const fact of facts) {
        fact.isFound = matches(search, fact);
        fact.isListed = fact.isFound && (search.overridesFilters || ticked.has(fact.filter));
    }
    for (const owner of functions) {
        const isNamed = !search.overridesFilters && hasWords(search, owner.file.path, owner.name, owner.contract);
        owner.isFound = isNamed || owner.facts.some((fact) => fact.isFound);
    }
    for (const file of files) {
        file.isFound = file.functions.some((owner) => owner.isFound);
    }
}

// The <noscript> with each fact's card, in the order of the page.
export const cards = new Map(all("noscript[data-fact]").map((card) => [facts[card.dataset.fact], card]));
