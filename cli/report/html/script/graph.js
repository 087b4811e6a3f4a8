// Picks out the edges of the node that is pointed at or has the focus, and lists them in words.
import { all, make } from "./elements.js";

const VERBS = {
    transition: "leads to",
    establishment: "helps to establish",
    preservation: "helps to preserve",
    provability: "helps to prove",
};

function pickOutEdges({ target }) {
    const graph = target.closest(".graph");
    if (!graph || target.closest(".beside")) {
        return;
    }
    const node = target.closest(".node")?.dataset.node;
    const nameOf = (number) => graph.querySelector(`[data-node="${number}"] .name`).textContent;
    const sentences = [];
    for (const edge of all(".edge", graph)) {
        const { from, to, kind } = edge.dataset;
        const isPicked = from === node || to === node;
        edge.classList.toggle("faint", node !== undefined && !isPicked);
        if (isPicked) {
            sentences.push(make("li", {}, `${nameOf(from)} ${VERBS[kind]} ${from === to ? "itself" : nameOf(to)}`));
        }
    }
    graph.querySelector(".edges").replaceChildren(...sentences);
}

export function listenToGraphs() {
    document.addEventListener("pointerover", pickOutEdges);
    document.addEventListener("focusin", pickOutEdges);
}
