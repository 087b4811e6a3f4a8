/* Each loop's invariants as an ACSL annotation, to be pasted before the loop. */
#include "common/tokens.h"
#include "engine/evidence/annotations.h"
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

/* ACSL has no way to name a C variable that is called like one of its own types. */
static bool has_acsl_keyword(const char *fact) {
    Tokens tokens = tokens_read(fact, strlen(fact), false);
    bool found = false;
    for (size_t i = 0; i < tokens.count; i++)
        found |=
            tokens_are(&tokens, i, "integer") || tokens_are(&tokens, i, "real") || tokens_are(&tokens, i, "boolean");
    tokens_free(&tokens);
    return found;
}

/* ACSL's invariant holds where Holdfast's does: before the condition, or for `do` before the body. Its integers are
 * those of mathematics, whatever the variables' types. */
static TextList acsl_facts(Analysis *analysis, int loop, const SourceLoop *source) {
    (void)source;
    Language acsl = *analysis->language;
    acsl.spells_wraps = true;
    acsl.null = "\\null";
    TextList all = annotation_facts(analysis, loop, &acsl);
    TextList facts = {0};
    EACH(fact, all) {
        if (!has_acsl_keyword(*fact))
            PUSH(facts, *fact);
    }
    return facts;
}

void emit_acsl(FILE *out, Analysis *analysis) {
    (void)out;
    annotations_gather(analysis, acsl_facts);
}

void emit_acsl_end(FILE *out, UnitList units) {
    (void)units;
    AnnotationList annotations = annotations_gathered();
    EACH(annotation, annotations) {
        if (annotation->facts.count == 0)
            continue;
        fprintf(out, "// %s\n/*@", evidence_place(annotation->site));
        EACH(fact, annotation->facts) {
            fputs(fact == annotation->facts.at ? " loop invariant " : "\n  @ loop invariant ", out);
            write_in_acsl(out, *fact, *fact + strlen(*fact));
            fputc(';', out);
        }
        fputs("\n  @*/\n", out);
    }
}
