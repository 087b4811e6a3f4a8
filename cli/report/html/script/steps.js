// Walks through a finding's calls in the source: a note under the line says which step it is, and leads to the next.
import { go } from "./address.js";
import { all, button, linkTo, make, unpack } from "./elements.js";
import { anchorOf, cards, facts } from "./facts.js";
import { findFact } from "./listing.js";

function stepsOf(fact) {
    return all(".steps > li", unpack(cards.get(fact))).map((step) => ({
        text: step.querySelector(".call").textContent,
        place: step.querySelector("a.place")?.getAttribute("href").slice(1) ?? anchorOf(fact),
    }));
}

// What the address gains when this link is one of a finding's steps.
export function stepOfLink(link) {
    const step = link.closest(".steps > li");
    if (!step) {
        return { finding: undefined, step: undefined };
    }
    const title = step.closest(".card")?.querySelector(".title");
    const finding = title?.getAttribute("href").slice(1) ?? anchorOf(facts[step.closest("[data-fact]").dataset.fact]);
    return { finding, step: [...step.parentElement.children].indexOf(step) + 1 };
}

// Returns the note, or null when the address names no step.
export function showStep({ finding, step }, line) {
    document.querySelector(".step")?.remove();
    const fact = finding && findFact(finding.replace(/^changes/, ""));
    const steps = cards.has(fact) ? stepsOf(fact) : [];
    const number = Number(step);
    if (!steps[number - 1] || !line?.matches(".line")) {
        return null;
    }
    const leadTo = (other, text) =>
        steps[other - 1] ? [button("", text, () => go({ place: steps[other - 1].place, step: other }))] : [];
    const note = make(
        "p",
        { className: "step" },
        make("b", {}, `Step ${number} of ${steps.length}`),
        make("span", { className: "call" }, steps[number - 1].text),
        ...leadTo(number + 1, "Next step"),
        ...leadTo(number - 1, "Previous step"),
        linkTo(finding, "", "The finding"),
    );
    line.append(note);
    return note;
}
