// Colours the comments, literals and keywords of C and Java.
import { all, make, wrapMatches } from "./elements.js";

const KEYWORDS = `assert break case catch class const continue default do else enum final finally for goto if new private
    protected public return sizeof static struct switch throw throws try typedef union while`;

// Each line is coloured alone, as an excerpt may begin anywhere. So a comment's later lines are known by their star.
const COMMENT = String.raw`/\*.*?(?:\*/|$)|//.*|^\s*\*(?:/|$|\s.*?(?:\*/|$))`;
const LITERAL = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
const TOKEN = new RegExp(String.raw`(${COMMENT})|(${LITERAL})|\b(?:${KEYWORDS.split(/\s+/).join("|")})\b`, "g");

// A longer line is generated, and would take long.
const LONGEST_COLOURED = 500;

// After a marked expression, a star at the start of the rest is a product.
function coloured([text, comment, literal], isWholeLine) {
    if (comment && !isWholeLine && /^\s*\*/.test(comment)) {
        return null;
    }
    return make("span", { className: comment ? "comment" : literal ? "literal" : "keyword" }, text);
}

export function colour(root) {
    for (const code of all(".line > code", root)) {
        const isWhole = code.childNodes.length === 1;
        if (code.textContent.length <= LONGEST_COLOURED) {
            wrapMatches(code, TOKEN, (match) => coloured(match, isWhole));
        }
    }
    return root;
}
