/* The spellings of facts, and their order, on which the file's fixed layout rests. */
#include "engine/baseline/file/facts.h"

#include <stdlib.h>
#include <string.h>

const char *const FACT_KIND_NAMES[] = {"invariant", "step", "continue", "exit",       "leg",      "index",
                                       "store",     "call", "return",   "obligation", "requires", NULL};

const char *const LOOP_TESTS_NAMES[] = {"within", "first", "last", "both"};

static int by_kind_and_text(const void *left, const void *right) {
    const FactLine *x = left;
    const FactLine *y = right;
    int order = (int)x->kind - (int)y->kind;
    order = order ? order : strcmp(x->topic, y->topic);
    return order ? order : strcmp(x->text, y->text);
}

int facts_compare(const FactLine *x, const FactLine *y) {
    return by_kind_and_text(x, y);
}

bool facts_are_equal(const FactLine *x, const FactLine *y) {
    return by_kind_and_text(x, y) == 0;
}

void facts_sort(FactLineList *facts) {
    if (facts->count > 1)
        qsort(facts->at, (size_t)facts->count, sizeof *facts->at, by_kind_and_text);
    int kept = 0;
    EACH(fact, *facts) {
        if (kept == 0 || !facts_are_equal(fact, &facts->at[kept - 1]))
            facts->at[kept++] = *fact;
    }
    facts->count = kept;
}

int sections_compare(const Section *x, const Section *y) {
    int order = strcmp(x->file, y->file);
    order = order ? order : strcmp(x->symbol, y->symbol);
    order = order ? order : x->is_observed - y->is_observed;
    return order ? order : strcmp(x->variant, y->variant);
}

static int by_identity_and_line(const void *left, const void *right) {
    int order = sections_compare(left, right);
    return order ? order : ((const Section *)left)->line - ((const Section *)right)->line;
}

void sections_sort(SectionList sections) {
    if (sections.count > 1)
        qsort(sections.at, (size_t)sections.count, sizeof *sections.at, by_identity_and_line);
}

SectionList sections_joined(SectionList first, SectionList second) {
    UNSHARE(first);
    EACH(section, second)
        PUSH(first, *section);
    return first;
}

bool section_speaks_for(const Section *section, const char *file, const char *output) {
    return strcmp(section->file, file) == 0 && (!*section->variant || strcmp(section->variant, output) == 0);
}

const char *fact_line_text(const FactLine *fact) {
    return arena_format("%s%s%s: %s", FACT_KIND_NAMES[fact->kind], *fact->topic ? " " : "", fact->topic, fact->text);
}

FactLineList section_facts(const Section *section) {
    FactLineList facts = {0};
    EACH(fact, section->facts)
        PUSH(facts, *fact);
    EACH(loop, section->loops) {
        EACH(fact, loop->facts)
            PUSH(facts, *fact);
    }
    return facts;
}

static const char *text_copy(const char *text) {
    return arena_format("%s", text);
}

static NameList names_copy(NameList names) {
    NameList copy = {0};
    EACH(name, names)
        PUSH(copy, text_copy(*name));
    return copy;
}

static FactLineList facts_copy(FactLineList facts) {
    FactLineList copy = {0};
    EACH(fact, facts)
        PUSH(copy, ((FactLine){fact->kind, text_copy(fact->topic), text_copy(fact->text), fact->line}));
    return copy;
}

Section section_copy(const Section *section) {
    Section copy = {.file = text_copy(section->file),
                    .symbol = text_copy(section->symbol),
                    .shape = text_copy(section->shape),
                    .variant = text_copy(section->variant),
                    .outputs = names_copy(section->outputs),
                    .callees = names_copy(section->callees),
                    .facts = facts_copy(section->facts),
                    .line = section->line,
                    .is_observed = section->is_observed};
    EACH(variable, section->variables)
        PUSH(copy.variables, ((Declaration){text_copy(variable->name), text_copy(variable->type), NONE}));
    EACH(loop, section->loops)
        PUSH(copy.loops,
             ((LoopSection){text_copy(loop->shape), loop->depth, loop->tests, facts_copy(loop->facts), loop->line}));
    return copy;
}

const char *section_notice(const Section *section, const char *event, const char *part) {
    return arena_format("%s: %s: %s: %s", section->file, section->symbol, event, part);
}

bool declarations_include(DeclarationList declarations, const char *name) {
    EACH(declaration, declarations) {
        if (strcmp(declaration->name, name) == 0)
            return true;
    }
    return false;
}

bool names_include(NameList names, const char *name) {
    EACH(known, names) {
        if (strcmp(*known, name) == 0)
            return true;
    }
    return false;
}
