// Shows what the address names, whenever that changes.
import { go, goTo, readAddress, writeAddress } from "./address.js";
import { listenToControls, searchBox, showControls, showCounts, showStatus, tickedIn } from "./controls.js";
import { all, button, make } from "./elements.js";
import { anchorOf, files, parseSearch, select } from "./facts.js";
import { listenToGraphs } from "./graph.js";
import { filterListing, findFact, findInListing, moveAmongLines, neighbourOf } from "./listing.js";
import { FACET_OF_LIST, fillContracts, fillFacts } from "./lists.js";
import { hideTip, listenForTips } from "./notation.js";
import { showStep, stepOfLink } from "./steps.js";
import { fillTable } from "./table.js";

const header = document.querySelector("header");
const firstView = document.querySelector(".view");
const PROJECT = document.title;

// What is on the screen.
let shown = {};
// The choices that each view was last filled for. One that is left alone keeps what the reader has unfolded.
const filledFor = new Map();
// Where the reader was when they left an address, for Back.
const leftAt = new Map();

function viewOf(place) {
    const id = place.startsWith("/") ? place.split(/[:@]/)[0] : place.split("/")[0];
    const view = id ? document.getElementById(id) : firstView;
    return view?.matches(".view") ? view : null;
}

function fill(view, address, wanted) {
    const choices = JSON.stringify([address.q, address.show, address.sort]);
    const lacksWanted = wanted && !document.getElementById(`changes${anchorOf(wanted)}`);
    if (filledFor.get(view) === choices && !lacksWanted) {
        return;
    }
    filledFor.set(view, choices);
    if (view.id in FACET_OF_LIST) {
        fillFacts(view, address.q !== undefined || address.show !== undefined, wanted);
    } else if (view.id === "contracts") {
        fillContracts(view);
    } else if (view.id === "files") {
        fillTable(view, address);
    } else {
        filterListing(view);
    }
}

function findChange(view, address) {
    const change = findFact(address.place.slice("changes".length));
    fill(view, address, change);
    const element = change && document.getElementById(`changes${anchorOf(change)}`)?.closest(".card");
    const why = change ? "is hidden by the search or the filters" : "is not in this report";
    return element ? { element } : { notice: `The change that this link names ${why}.` };
}

function findTarget(view, address, file) {
    if (address.place.startsWith("changes/")) {
        return findChange(view, address);
    }
    fill(view, address);
    return file ? findInListing(file, address.place) : {};
}

function goToNeighbour(direction) {
    const fact = neighbourOf(shown.file, shown.target, direction);
    if (fact) {
        goTo(anchorOf(fact), { replace: Boolean(shown.target.fact) });
    }
}

function partsOfStatus(file, target) {
    const parts = target.notice ? [make("span", { className: "caution" }, target.notice)] : [];
    const leadTo = (direction, text) =>
        Object.assign(
            button("", text, () => goToNeighbour(direction)),
            {
                disabled: !neighbourOf(file, target, direction),
            },
        );
    if (file) {
        parts.unshift(make("b", {}, file.path), leadTo(-1, "Previous finding"), leadTo(1, "Next finding"));
    }
    return parts;
}

function focusOn(element) {
    if (!element.matches("a, button, input, summary")) {
        element.tabIndex = -1;
    }
    element.focus({ preventScroll: true });
}

// A tab keeps the focus, and so does the search while the view changes under it.
function arriveAt(view, element, step) {
    if (element) {
        element.scrollIntoView();
        focusOn(step?.querySelector("button") ?? element);
    } else {
        window.scrollTo(0, 0);
        if (shown.view && !header.contains(document.activeElement)) {
            focusOn(view.querySelector("h2"));
        }
    }
}

function returnTo({ scroll, focus }) {
    window.scrollTo(0, scroll);
    focus.focus({ preventScroll: true });
}

function show({ isReturn }) {
    const address = readAddress();
    leftAt.set(shown.fragment, { scroll: window.scrollY, focus: document.activeElement });
    const isNewSelection = !shown.address || address.q !== shown.address.q || address.show !== shown.address.show;
    if (isNewSelection) {
        select(parseSearch(address.q ?? ""), tickedIn(address));
        showCounts();
    }

    const named = viewOf(address.place);
    const view = named ?? firstView;
    const file = files.find((each) => each.anchor === view.id);
    const target = findTarget(view, address, file);
    target.notice ||= named ? "" : "What this link names is not in this report.";
    shown.view?.classList.remove("current");
    view.classList.add("current");
    shown.target?.element?.classList.remove("target");
    target.element?.classList.add("target");
    document.title = `${view.querySelector("h2").textContent} · ${PROJECT}`;
    showControls(address, view);
    showStatus(address, view, partsOfStatus(file, target));
    const step = showStep(address, target.element);
    document.documentElement.style.setProperty("--header", `${header.offsetHeight}px`);
    hideTip();

    const hasMoved = address.place !== shown.address?.place || address.step !== shown.address?.step;
    if (isReturn && leftAt.has(location.hash)) {
        returnTo(leftAt.get(location.hash));
    } else if (hasMoved || (!isNewSelection && target.element)) {
        arriveAt(view, target.element, step);
    } else if (!file) {
        window.scrollTo(0, 0);
    }
    if (target.place) {
        writeAddress({ place: target.place }, { replace: true });
    }
    shown = { address: readAddress(), fragment: location.hash, view, file, target };
}

// A link names only a place, and the reader's search and filters go along.
function followLink(event) {
    const link = event.target.closest("a[href^='#']");
    if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey && !event.altKey) {
        event.preventDefault();
        go({ place: link.getAttribute("href").slice(1), ...stepOfLink(link) });
    }
}

function moveAmongFindings(direction) {
    if (shown.file) {
        goToNeighbour(direction);
        return;
    }
    const stops = all(".title, .cause > summary, .more", shown.view).filter((stop) => stop.checkVisibility());
    const side = direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
    const isBeyond = (stop) => document.activeElement.compareDocumentPosition(stop) & side;
    (direction > 0 ? stops.find(isBeyond) : stops.findLast(isBeyond))?.focus();
}

function takeKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target === searchBox) {
        return;
    }
    if (event.key === "/") {
        event.preventDefault();
        searchBox.focus();
        searchBox.select();
    } else if (event.key === "j" || event.key === "k") {
        moveAmongFindings(event.key === "j" ? 1 : -1);
    } else {
        moveAmongLines(event);
    }
}

history.scrollRestoration = "manual";
window.addEventListener("addresschange", () => show({ isReturn: false }));
window.addEventListener("popstate", () => show({ isReturn: true }));
document.addEventListener("click", followLink);
document.addEventListener("keydown", takeKey);
listenToControls();
listenForTips();
listenToGraphs();
document.getElementById("loading").remove();
show({ isReturn: false });
