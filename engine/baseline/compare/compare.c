/* Compares a function with its section, through the cache. What is proved depends on the function alone. What a run
 * found depends on its callees too, so it is kept under a second key that covers the whole file. */
#include "engine/baseline/compare/cached.h"

#include <string.h>

/* Stands under the first key for verdicts that are under the second. */
static const char NEEDS_RUNS[] = "null";

static json_object *verdict_of(const Subject *subject, const Claim *claim) {
    json_object *json = json_object_new_object();
    json_set_int(json, "status", (int)claim->status);
    json_set_text(json, "topic", claim->fact.topic);
    json_set_text(json, "text", claim->fact.text);
    json_set_flag(json, "guess", claim->is_guess);
    json_set_int(json, "head", claim->loop == NONE ? NONE : subject->analysis->flow->loops.at[claim->loop].head);
    if (claim->status == FACT_BROKEN) {
        json_set_int(json, "block", claim->block);
        json_set_int(json, "line", claim->line);
        json_object_object_add(json, "values", claim->values);
        json_object_object_add(json, "inputs", claim->inputs);
    }
    return json;
}

static bool are_valid(const Pair *pair, json_object *verdicts) {
    bool is_valid = verdicts && json_count(verdicts) == section_facts(pair->section).count;
    for (int i = 0; is_valid && i < json_count(verdicts); i++) {
        json_object *verdict = json_item(verdicts, i);
        int status = json_int(json_field(verdict, "status"), NONE);
        is_valid = status >= FACT_BROKEN && status <= FACT_KEPT &&
                   json_int(json_field(verdict, "head"), NONE) < pair->function->blocks.count &&
                   json_int(json_field(verdict, "block"), NONE) < pair->function->blocks.count;
    }
    return is_valid;
}

static json_object *compare_anew(Compiled *compiled, const Pair *pair, bool audits, bool *needs_runs) {
    Sitting sitting = sitting_open(compiled->driver, pair);
    Subject *subject = sitting.subject;
    ClaimList claims = claims_of_section(subject, pair->section, pair->is_guess);
    claims_prove(subject, claims);
    claims_drop_redefined(subject, claims);
    *needs_runs = false;
    EACH(claim, claims)
        *needs_runs |= claim->status == FACT_UNPROVED && !claim->is_guess;
    /* Without a solver nothing is proved, and running against every fact would only slow the build. */
    if (!solver_problem(compiled->driver->solver))
        claims_refute(subject, claims, audits);
    bool has_broken = false;
    EACH(claim, claims)
        has_broken |= claim->status == FACT_BROKEN;
    if (!has_broken)
        claims_prove_with_learners(subject, claims);
    json_object *verdicts = json_object_new_array();
    EACH(claim, claims)
        json_object_array_add(verdicts, verdict_of(subject, claim));
    sitting_close(compiled->driver, &sitting);
    return verdicts;
}

static json_object *compare_through_cache(Compiled *compiled, const Pair *pair) {
    Driver *driver = compiled->driver;
    const char *question = arena_format("compare %d\n%s", pair->is_guess, section_text(pair->section));
    uint8_t key[CACHE_KEY_SIZE];
    uint8_t wide_key[CACHE_KEY_SIZE];
    question_key(compiled, pair, question, key);
    const char *text = cached_text(driver, key);
    if (text && strcmp(text, NEEDS_RUNS) == 0) {
        question_key(compiled, pair, arena_format("%s%s", question, compiled_digest(compiled)), wide_key);
        text = cached_text(driver, wide_key);
    }
    json_object *verdicts = text ? json_tokener_parse(text) : NULL;
    if (are_valid(pair, verdicts))
        return verdicts;
    json_object_put(verdicts);
    int interruptions = solver_interruptions(driver->solver);
    bool needs_runs;
    verdicts = compare_anew(compiled, pair, false, &needs_runs);
    text = json_object_to_json_string_ext(verdicts, JSON_C_TO_STRING_PLAIN);
    cached_text_keep(driver, key, needs_runs ? NEEDS_RUNS : text, interruptions);
    if (needs_runs) {
        question_key(compiled, pair, arena_format("%s%s", question, compiled_digest(compiled)), wide_key);
        cached_text_keep(driver, wide_key, text, interruptions);
    }
    return verdicts;
}

json_object *pair_compare(Compiled *compiled, const Pair *pair, bool audits) {
    Arena *arena = arena_new();
    Arena *outer = arena_switch(arena);
    bool needs_runs;
    json_object *verdicts =
        audits ? compare_anew(compiled, pair, true, &needs_runs) : compare_through_cache(compiled, pair);
    arena_switch(outer);
    arena_free(arena);
    return verdicts;
}

FactStatus verdict_status(json_object *verdict) {
    return (FactStatus)json_int(json_field(verdict, "status"), FACT_UNMATCHED);
}

Fact verdict_fact(json_object *verdict, FactKind kind) {
    return (Fact){kind, arena_format("%s", json_text(json_field(verdict, "topic"), "")),
                  arena_format("%s", json_text(json_field(verdict, "text"), "")), 0};
}

int pair_line(const Pair *pair, json_object *verdict) {
    int head = json_int(json_field(verdict, "head"), NONE);
    int line = json_int(json_field(verdict, "line"), 0);
    if (line > 0)
        return line;
    return head >= 0 ? loop_line(pair->function, head) : pair->function->line;
}
