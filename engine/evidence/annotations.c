/* Gathers the facts of each loop statement over all the analyses of a run. */
#include "engine/evidence/annotations.h"

#include "engine/link/link.h"

#include <string.h>

/* They outlive the arena of each analysis. */
static Arena *lasting;
static AnnotationList gathered;

static bool has_text(TextList texts, const char *wanted) {
    EACH(text, texts) {
        if (strcmp(*text, wanted) == 0)
            return true;
    }
    return false;
}

void annotation_add_fact(const Analysis *analysis, int loop, const Language *language, Term formula, TextList *facts) {
    Analysis in_language = *analysis;
    in_language.language = language;
    if (!check_is_visible(analysis, loop, formula))
        return;
    const char *text = check_text(&in_language, analysis->flow->loops.at[loop].written, formula);
    text = text ? text_with_names(analysis->function, text) : NULL;
    if (text && !has_text(*facts, text))
        PUSH(*facts, text);
}

TextList annotation_facts(const Analysis *analysis, int loop, const Language *language) {
    TextList facts = {0};
    EACH(lemma, analysis->loops[loop].lemmas)
        annotation_add_fact(analysis, loop, language, lemma->formula, &facts);
    return facts;
}

static void add_copy(Site site, int column, TextList facts) {
    EACH(known, gathered) {
        if (known->site.function != site.function || known->site.block != site.block)
            continue;
        TextList shared = {0};
        EACH(fact, known->facts) {
            if (has_text(facts, *fact))
                PUSH(shared, *fact);
        }
        known->facts = shared;
        return;
    }
    Annotation annotation = {site, column, {0}};
    EACH(fact, facts)
        PUSH(annotation.facts, arena_format("%s", *fact));
    PUSH(gathered, annotation);
}

void annotations_gather(Analysis *analysis, FactWriter *write_facts) {
    const SourceLoop **sources = source_loops_find(analysis->flow);
    lasting = lasting ? lasting : arena_new();
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        const SourceLoop *source = sources[loop];
        TextList facts = source ? write_facts(analysis, loop, source) : (TextList){0};
        Site site = analysis->function->blocks.at[analysis->flow->loops.at[loop].head].site;
        site.line = source ? source->line : 0;
        Arena *own = arena_switch(lasting);
        add_copy(site, source ? source->column : 0, facts);
        arena_switch(own);
    }
}

AnnotationList annotations_gathered(void) {
    return gathered;
}
