/* Makes the section that `accept` would write for a function, through the cache. It holds only facts that a comparison
 * with the same code proves again. */
#include "engine/baseline/compare/cached.h"

#include <string.h>

/* Accepted invariants are proposed again, so that what a deeper search found stays for as long as it holds. */
static KeptFactList find_kept(Compiled *compiled, const Pair *pair, InvariantList *invariants) {
    KeptFactList kept = {0};
    JudgementList judgements = pair_compare(compiled, pair, false);
    EACH(judgement, judgements) {
        if (judgement->status != FACT_KEPT)
            continue;
        PUSH(kept, ((KeptFact){judgement->head, judgement->fact}));
        if (judgement->fact.kind == FACT_INVARIANT)
            PUSH(*invariants, ((Invariant){pair_line(pair, judgement), judgement->fact.text}));
    }
    return kept;
}

/* Their judgements begin at `*place`, which moves past them. Returns whether all were kept. */
static bool keep_only_kept(FactLineList *facts, JudgementList judgements, int *place) {
    int before = facts->count;
    facts->count = 0;
    for (int i = 0; i < before; i++) {
        if (judgements.at[(*place)++].status == FACT_KEPT)
            facts->at[facts->count++] = facts->at[i];
    }
    return facts->count == before;
}

/* A fact proved while deriving may not be proved by `diff`, which asks other questions, and unchanged code would then
 * lose it. So the section is compared as `diff` will compare it, and cut down until every fact is kept. */
static const char *derive_anew(Compiled *compiled, const Pair *pair, InvariantList invariants, KeptFactList kept,
                               const Section *unchanged) {
    CachedProcedure cached = cached_procedure_open(compiled->driver, pair);
    Section section = section_derive(cached.procedure, invariants, kept, unchanged);
    cached_procedure_close(compiled->driver, &cached);
    section.file = section.symbol = "any";
    section.variant = "";
    Pair again = *pair;
    again.section = &section;
    again.is_guess = false;
    for (bool is_stable = unchanged != NULL; !is_stable;) {
        JudgementList judgements = pair_compare(compiled, &again, false);
        int place = 0;
        is_stable = keep_only_kept(&section.facts, judgements, &place);
        EACH(loop, section.loops)
            is_stable &= keep_only_kept(&loop->facts, judgements, &place);
    }
    return baseline_text((SectionList){&section, 1, 1});
}

Section pair_derive(Compiled *compiled, const Pair *pair, const Section *unchanged) {
    Driver *driver = compiled->driver;
    Arena *arena = arena_new();
    Arena *outer = arena_switch(arena);
    InvariantList invariants = {0};
    EACH(found, pair->invariants)
        PUSH(invariants, *found);
    KeptFactList kept = pair->section ? find_kept(compiled, pair, &invariants) : (KeptFactList){0};
    const char *question = arena_format("derive %s", unchanged ? section_text(unchanged) : "");
    EACH(invariant, invariants)
        question = arena_format("%s\n%d %s", question, invariant->line - pair->function->line, invariant->text);
    EACH(old, kept)
        question = arena_format("%s\n%d %s", question, old->head, fact_line_text(&old->fact));
    uint8_t key[CACHE_KEY_SIZE];
    question_key(compiled, pair, question, key);
    Section section;
    const char *text = cached_text(driver, key);
    if (!text || !section_parse(text, &section)) {
        int interruptions = solver_interruptions(driver->solver);
        text = derive_anew(compiled, pair, invariants, kept, unchanged);
        cached_text_keep(driver, key, text, interruptions);
    }
    arena_switch(outer);
    if (!section_parse(text, &section))
        section = (Section){.shape = "", .variant = ""};
    arena_free(arena);
    section.file = pair->file;
    section.symbol = pair->function->symbol;
    return section;
}
