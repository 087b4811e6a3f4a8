/* Compares a function with its section, through the cache. What is proved depends on the function alone. What a run
 * found depends on its callees too, so it is kept under a second key that covers the whole file. */
#include "engine/baseline/compare/cached.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Stored under the function's own key when its judgements needed runs, and so are under the whole file's key. */
static const char NEEDS_RUNS[] = "null";

static void code_judgements(Codec *codec, const Function *function, JudgementList *judgements) {
    CODEC_EACH(codec, judgement, *judgements) {
        CODEC_ENUM(codec, judgement->fact.kind, FACT_OBLIGATION + 1);
        codec_text(codec, &judgement->fact.topic);
        codec_text(codec, &judgement->fact.text);
        CODEC_ENUM(codec, judgement->status, FACT_KEPT + 1);
        codec_flag(codec, &judgement->is_guess);
        codec_int(codec, &judgement->head, NONE, function->blocks.count);
        if (judgement->status != FACT_BROKEN)
            continue;
        codec_int(codec, &judgement->block, NONE, function->blocks.count);
        codec_int(codec, &judgement->line, 0, INT_MAX);
        bindings_code(codec, &judgement->values);
        bindings_code(codec, &judgement->inputs);
    }
}

static const char *encode(const Pair *pair, ClaimList claims, const Flow *flow) {
    JudgementList judgements = {0};
    EACH(claim, claims) {
        int head = claim->loop == NONE ? NONE : flow->loops.at[claim->loop].head;
        PUSH(judgements, ((Judgement){claim->fact, claim->status, claim->is_guess, head, claim->block, claim->line,
                                      claim->values, claim->inputs}));
    }
    Codec codec = codec_writer();
    code_judgements(&codec, pair->function, &judgements);
    char *written = codec_written(&codec);
    const char *text = arena_format("%s", written);
    free(written);
    return text;
}

static bool decode(const Pair *pair, const char *text, Arena *arena, JudgementList *judgements) {
    int count = section_facts(pair->section).count;
    Arena *own = arena_switch(arena);
    Codec codec = codec_reader(text);
    code_judgements(&codec, pair->function, judgements);
    arena_switch(own);
    return codec_was_valid(&codec) && judgements->count == count;
}

/* Returns the judgements as the cache stores them. */
static const char *compare_anew(Compiled *compiled, const Pair *pair, bool audits, bool *needs_runs) {
    CachedProcedure cached = cached_procedure_open(compiled->driver, pair);
    Procedure *procedure = cached.procedure;
    ClaimList claims = claims_of_section(procedure, pair->section, pair->is_guess);
    claims_prove(procedure, claims);
    claims_drop_redefined(procedure, claims);
    *needs_runs = false;
    EACH(claim, claims)
        *needs_runs |= claim->status == FACT_UNPROVED && !claim->is_guess;
    /* Without a solver nothing is proved, and running against every fact would only slow the build. */
    if (!solver_problem(compiled->driver->solver))
        claims_refute(procedure, claims, audits);
    bool has_broken = false;
    EACH(claim, claims)
        has_broken |= claim->status == FACT_BROKEN;
    if (!has_broken)
        claims_prove_with_learners(procedure, claims);
    const char *text = encode(pair, claims, procedure->analysis->flow);
    cached_procedure_close(compiled->driver, &cached);
    return text;
}

static void key_with_callees(const Compiled *compiled, const Pair *pair, const char *question, uint8_t *key) {
    question_key(compiled, pair, arena_format("%s%s", question, compiled_digest(compiled)), key);
}

static JudgementList compare_through_cache(Compiled *compiled, const Pair *pair, Arena *arena) {
    Driver *driver = compiled->driver;
    const char *question = arena_format("compare %d\n%s", pair->is_guess, section_text(pair->section));
    uint8_t key[CACHE_KEY_SIZE];
    uint8_t wide_key[CACHE_KEY_SIZE];
    question_key(compiled, pair, question, key);
    const char *text = cached_text(driver, key);
    if (text && strcmp(text, NEEDS_RUNS) == 0) {
        key_with_callees(compiled, pair, question, wide_key);
        text = cached_text(driver, wide_key);
    }
    JudgementList judgements = {0};
    if (text && decode(pair, text, arena, &judgements))
        return judgements;
    int interruptions = solver_interruptions(driver->solver);
    bool needs_runs;
    text = compare_anew(compiled, pair, false, &needs_runs);
    cached_text_keep(driver, key, needs_runs ? NEEDS_RUNS : text, interruptions);
    if (needs_runs) {
        key_with_callees(compiled, pair, question, wide_key);
        cached_text_keep(driver, wide_key, text, interruptions);
    }
    decode(pair, text, arena, &judgements);
    return judgements;
}

JudgementList pair_compare(Compiled *compiled, const Pair *pair, bool audits) {
    Arena *scratch = arena_new();
    Arena *outer = arena_switch(scratch);
    JudgementList judgements = {0};
    bool needs_runs;
    if (audits)
        decode(pair, compare_anew(compiled, pair, true, &needs_runs), outer, &judgements);
    else
        judgements = compare_through_cache(compiled, pair, outer);
    arena_switch(outer);
    arena_free(scratch);
    return judgements;
}

int pair_line(const Pair *pair, const Judgement *judgement) {
    if (judgement->line > 0)
        return judgement->line;
    return judgement->head != NONE ? loop_line(pair->function, judgement->head) : pair->function->line;
}
