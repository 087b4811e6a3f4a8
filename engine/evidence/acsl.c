/* Each loop's invariants as an ACSL annotation, to be pasted before the loop. */
#include "engine/evidence/formats.h"

#include <string.h>

/* The end of the bracketed text that starts at `open`. */
static const char *after_brackets(const char *open) {
    int depth = 0;
    do {
        depth += (*open == '(' || *open == '[') - (*open == ')' || *open == ']');
        open++;
    } while (depth > 0 && *open);
    return open;
}

static void write_in_acsl(FILE *out, const char *text, const char *end) {
    static const char ENTRY[] = "\\entry(";
    static const char FORALL[] = "\\forall ";
    while (text < end) {
        if (strncmp(text, ENTRY, strlen(ENTRY)) == 0) {
            const char *inside = text + strlen(ENTRY);
            const char *indexes = after_brackets(inside - 1);
            for (text = indexes; *text == '[';)
                text = after_brackets(text);
            fprintf(out, "\\at(%.*s", (int)(indexes - 1 - inside), inside);
            /* An index is meant as it is now, not as it was. */
            for (const char *index = indexes; index < text; index = after_brackets(index)) {
                fputs("[\\at(", out);
                write_in_acsl(out, index + 1, after_brackets(index) - 1);
                fputs(", LoopCurrent)]", out);
            }
            fputs(", LoopEntry)", out);
        } else if (strncmp(text, FORALL, strlen(FORALL)) == 0) {
            fputs("\\forall integer ", out);
            text += strlen(FORALL);
        } else {
            fputc(*text++, out);
        }
    }
}

void emit_acsl(FILE *out, Analysis *analysis) {
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        int head = analysis->flow->loops.at[loop].head;
        TextList facts = evidence_facts(analysis, loop);
        if (facts.count == 0)
            continue;
        fprintf(out, "// %s\n/*@", evidence_place(loop_site(analysis->function, head)));
        EACH(fact, facts) {
            fputs(fact == facts.at ? " loop invariant " : "\n  @ loop invariant ", out);
            write_in_acsl(out, *fact, *fact + strlen(*fact));
            fputc(';', out);
        }
        fputs("\n  @*/\n", out);
    }
}
