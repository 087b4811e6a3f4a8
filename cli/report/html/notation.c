/* What the report's words and signs mean. The page lists them in one view, and its script takes each filter's heading
 * and each tip from there. */
#include "cli/report/html/html.h"

#include <string.h>

const char *const FACET_NAMES[] = {"change", "grade", "verdict"};

const Term TERMS[] = {
    {"change", "regressed", "The new version fails, or never ends, on an input that the old one handled."},
    {"change", "broken", "A run of the function violates a fact of the baseline."},
    {"change", "changed", "The two versions give different results on the input shown. That may well be meant."},
    {"change", "undecided", "The two versions were neither proved the same nor shown to differ."},
    {"change", "unproved", "A fact of the baseline is now neither proved nor refuted."},
    {"change", "unmatched", "What a fact of the baseline speaks of is no longer there."},
    {"change", "added", "Only the new version has this function."},
    {"change", "removed", "Only the old version has this function."},
    {"change", "gained", "A fact that is proved now, and is not in the baseline."},
    {"change", "same", "The code differs, and is proved to do the same wherever the old version is defined."},
    {"change", "kept", "A fact of the baseline is still proved."},

    {"verdict", "refuted", "It fails on the input shown."},
    {"verdict", "unknown", "It is open: neither proved nor shown to fail."},
    {"verdict", "unexamined", "Holdfast skipped this function, so nothing is known of it."},
    {"verdict", "conditional", "It holds when callers keep the preconditions shown."},
    {"verdict", "proved", "It holds on every run with no earlier undefined behaviour."},

    {"grade", "baseline", "A fact of the baseline that is no longer proved, and so gets a check at run time."},
    {"grade", "suggested", "An assertion by a language model, neither proved nor refuted."},
    {"grade", "necessary", "A condition without which the code is certain to fail."},
    {"grade", "proved", "A fact that holds on every run without undefined behaviour."},
    {"grade", "skipped", "A loop of which no fact was proved."},

    {"kind", "assert", "The condition of one of your asserts is true."},
    {"kind", "null", "The pointer or reference is not null."},
    {"kind", "index", "The access lies within its array or object."},
    {"kind", "length", "All that a library's function reads or writes is there."},
    {"kind", "divisor", "The divisor is not zero."},
    {"kind", "overflow", "Signed arithmetic stays within its type."},
    {"kind", "size", "The size of an allocation does not wrap, and is not negative."},
    {"kind", "shift", "The count of a shift is from 0 to below the width."},
    {"kind", "cast", "The object has the class that it is cast to."},
    {"kind", "progress", "No iteration comes back to the loop's head with nothing changed."},
    {"kind", "invariant", "Holds each time the loop comes to its head."},
    {"kind", "precondition", "Must hold on the way in."},
    {"kind", "step", "What one iteration does to a variable or to memory."},
    {"kind", "continue", "Holds of an iteration that goes on."},
    {"kind", "exit", "Holds of an iteration that leaves the loop."},
    {"kind", "leg", "What the code does up to the head of another loop of the nest."},
    {"kind", "store", "When a store happens, and of what."},
    {"kind", "call", "When a call happens, and with what."},
    {"kind", "return", "What is returned."},
    {"kind", "obligation", "How many of the function's obligations of one kind are proved."},

    {"clause", "requires", "Callers must make this true. The function's verdicts may rest on it."},
    {"clause", "assumes", "Some of the function's verdicts take this for granted."},
    {"clause", "ensures", "True on return, if the caller kept the preconditions."},
    {"clause", "keeps", "True of the file's static variables on entry and on return."},

    {"source", "declared", "The code says so, in an attribute, an annotation or an opening assert."},
    {"source", "shape", "The function takes it for granted by the way it uses the value."},
    {"source", "callers", "Every call in the project establishes it."},
    {"source", "observed", "It held in every test run that holdfast learn saw."},
    {"source", "type invariant", "The type's initialisers establish it, and every public function keeps it."},
    {"source", "environment", "It is about the rest of the program, such as other threads."},

    {"formula", "\\result", "The value that the function returns."},
    {"formula", "\\entry", "The value that the expression had when the loop was entered."},
    {"formula", "\\next", "The value when the loop next comes to its head."},
    {"formula", "\\now", "The value at the exit, access or call that the fact is about."},
    {"formula", "\\index", "The index of the element that is used."},
    {"formula", "\\value", "The value that is stored."},
    {"formula", "\\arg", "An argument of the call, counted from 1."},
    {"formula", "\\writes", "How often a field of that name has been written since the loop's head."},
    {"formula", "\\start", "Where that pointer pointed in the input."},
    {"formula", "\\forall", "What follows the semicolon holds for every value of the variable."},
    {"formula", "==>", "If the left side is true, so is the right."},
    {"formula", "points at a whole object", "Unless it is null, there is room for all of its type behind it."},
    {NULL, NULL, NULL},
};

bool term_is_label_of(const Term *term, const Fact *fact) {
    return strcmp(term->name, fact->label) == 0 && strcmp(term->group, FACET_NAMES[fact->facet]) == 0;
}

void html_label(const char *group, const char *name) {
    html("<span class=\"label\" data-label=\"%s\" data-term=\"%s:%s\">%s</span>", name, group, name, name);
}

static void write_group(const char *group, const char *heading) {
    html("<h3>%s</h3><dl>\n", heading);
    for (const Term *term = TERMS; term->group; term++) {
        if (strcmp(term->group, group) == 0)
            html("<dt data-defines=\"%s:%s\">%s</dt><dd>%s</dd>\n", group, term->name, term->name, term->meaning);
    }
    html("</dl>\n");
}

void html_notation(void) {
    html("<section class=\"view\" id=\"notation\"><h2>Notation</h2>\n"
         "<p>An <i>obligation</i> is what must hold at one statement, and has a verdict. An <i>access</i> is a load or "
         "a store; it counts once, at the worst of its obligations. A <i>fact</i> is something that Holdfast found to "
         "say of a loop or a function, and has a grade.</p>\n");
    write_group("verdict", "Verdicts");
    write_group("change", "Changes");
    write_group("grade", "Grades");
    write_group("kind", "Kinds of obligation and fact");
    write_group("clause", "Contracts");
    write_group("source", "Where a precondition comes from");
    write_group("formula", "In formulas");
    html("<h3>Search and keys</h3><dl>\n"
         "<dt>push stack<dd>Finds what has all these words in its file, function, kind, expression or reason.\n"
         "<dt>refuted<dd>Finds what has this verdict, grade or status, whatever is ticked.\n"
         "<dt>file.c:123<dd>Finds all that is on this line. Enter goes there.\n"
         "<dt><kbd>/</kbd><dd>Goes to the search.\n"
         "<dt><kbd>j</kbd> <kbd>k</kbd><dd>Go to the next and the previous finding.\n"
         "<dt><kbd>↓</kbd> <kbd>↑</kbd><dd>Go from one line's number to the next. Each number is a link to its line.\n"
         "</dl></section>\n");
}
