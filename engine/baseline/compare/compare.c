/* Compares a function with its section, or derives a new one, through the cache. What is proved depends on the function
 * alone. What a run found depends on its callees too, so it is kept under a second key that covers the whole file. */
#include "engine/baseline/compare/comparison.h"

#include "common/sha256_hex.h"
#include "engine/solver/answers.h"

#include <stdlib.h>
#include <string.h>

static const char NEEDS_RUNS[] = "null";

static json_object *bodies_of(const Compiled *compiled) {
    return json_field(compiled->unit->json, compiled->unit->is_detailed ? "detailed" : "functions");
}

/* The method hash leaves out what no proof depends on. Facts also speak of variables, fields and callees by name, and
 * of loops by their order, so the key covers all of the body but its lines. */
static void make_key(const Compiled *compiled, const Pair *pair, const char *question, uint8_t key[CACHE_KEY_SIZE]) {
    json_object *body = json_item(bodies_of(compiled), pair->number);
    method_hash(compiled->driver, pair->function, (Options){0}, key);
    IntList order = loops_in_source_order(flow_find_loops(pair->function));
    const char *parts[] = {question, json_object_to_json_string(json_field(body, "variables")),
                           json_object_to_json_string(json_field(body, "blocks")),
                           json_object_to_json_string(json_field(json_field(body, "side"), "names")),
                           pair->function->symbol};
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, CACHE_KEY_SIZE, key);
    EACH(loop, order)
        sha256_update(&hash, sizeof *loop, (const uint8_t *)loop);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        sha256_update(&hash, strlen(parts[i]) + 1, (const uint8_t *)parts[i]);
    sha256_digest(&hash, CACHE_KEY_SIZE, key);
}

static const char *unit_digest(Compiled *compiled) {
    const char *text = json_object_to_json_string_ext(bodies_of(compiled), JSON_C_TO_STRING_PLAIN);
    return sha256_hex(text, strlen(text));
}

static const char *cached_text(Driver *driver, const uint8_t *key) {
    size_t size;
    char *bytes = cache_get(driver->cache, key, &size);
    const char *text = bytes ? arena_format("%s", bytes) : NULL;
    free(bytes);
    return text;
}

static void keep_text(Driver *driver, const uint8_t *key, const char *text, int interruptions_before) {
    if (solver_interruptions(driver->solver) == interruptions_before && !solver_problem(driver->solver))
        cache_put(driver->cache, key, text, strlen(text));
}

/* A subject, with what the solver said of any earlier version of its function. */
typedef struct {
    Subject *subject;
    Answers *answers;
    uint8_t key[CACHE_KEY_SIZE];
} Sitting;

static Sitting sitting_open(Driver *driver, const Pair *pair) {
    Sitting sitting = {.subject = subject_open(pair->function, driver->solver)};
    topic_hash(driver, arena_format("answers %s %s", pair->file, pair->function->symbol), sitting.key);
    sitting.answers = answers_read(cached_text(driver, sitting.key));
    solver_use_answers(driver->solver, sitting.answers);
    return sitting;
}

static void sitting_close(Driver *driver, Sitting *sitting) {
    const char *text = answers_text(sitting->answers);
    if (text)
        cache_put(driver->cache, sitting->key, text, strlen(text));
    solver_use_answers(driver->solver, NULL);
    answers_free(sitting->answers);
    subject_close(sitting->subject);
}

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
    make_key(compiled, pair, question, key);
    const char *text = cached_text(driver, key);
    if (text && strcmp(text, NEEDS_RUNS) == 0) {
        make_key(compiled, pair, arena_format("%s%s", question, unit_digest(compiled)), wide_key);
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
    keep_text(driver, key, needs_runs ? NEEDS_RUNS : text, interruptions);
    if (needs_runs) {
        make_key(compiled, pair, arena_format("%s%s", question, unit_digest(compiled)), wide_key);
        keep_text(driver, wide_key, text, interruptions);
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

int pair_line(const Pair *pair, json_object *verdict) {
    int head = json_int(json_field(verdict, "head"), NONE);
    int line = json_int(json_field(verdict, "line"), 0);
    return line > 0 ? line : head >= 0 ? loop_line(pair->function, head) : pair->function->line;
}

static void add_recorded_invariants(const Compiled *compiled, const Pair *pair, InvariantList *invariants) {
    json_object *function = json_item(json_field(compiled->results, "functions"), (int)(pair - compiled->pairs.at));
    json_object *loops = json_field(function, "loops");
    for (int i = 0; i < json_count(loops); i++) {
        json_object *found = json_field(json_item(loops, i), "invariants");
        for (int j = 0; j < json_count(found); j++) {
            json_object *one = json_item(found, j);
            if (strcmp(json_text(json_field(one, "grade"), ""), "proved") == 0)
                PUSH(*invariants, ((Invariant){json_int(json_field(json_item(loops, i), "line"), 0),
                                               json_text(json_field(one, "expr"), "")}));
        }
    }
}

/* What a deeper search found earlier stays for as long as it holds. */
static void add_accepted_invariants(Compiled *compiled, const Pair *pair, InvariantList *invariants) {
    json_object *verdicts = pair_compare(compiled, pair, false);
    FactList facts = section_facts(pair->section);
    for (int i = 0; i < facts.count; i++) {
        json_object *verdict = json_item(verdicts, i);
        const char *text = arena_format("%s", json_text(json_field(verdict, "text"), ""));
        if (facts.at[i].kind == FACT_INVARIANT && json_int(json_field(verdict, "status"), NONE) == FACT_KEPT)
            PUSH(*invariants, ((Invariant){pair_line(pair, verdict), text}));
    }
    json_object_put(verdicts);
}

static bool keep_only_kept(FactList *facts, json_object *verdicts, int *place) {
    int before = facts->count;
    facts->count = 0;
    for (int i = 0; i < before; i++) {
        if (json_int(json_field(json_item(verdicts, (*place)++), "status"), NONE) == FACT_KEPT)
            facts->at[facts->count++] = facts->at[i];
    }
    return facts->count == before;
}

/* A later comparison of the same code asks the very questions that the last round here did, so it keeps every fact. */
static const char *derive_anew(Compiled *compiled, const Pair *pair, InvariantList invariants,
                               const Section *unchanged) {
    Sitting sitting = sitting_open(compiled->driver, pair);
    Section section = section_derive(sitting.subject, invariants, unchanged);
    sitting_close(compiled->driver, &sitting);
    section.file = section.symbol = "any";
    section.variant = "";
    Pair again = *pair;
    again.section = &section;
    again.is_guess = false;
    for (bool is_stable = unchanged != NULL; !is_stable;) {
        json_object *verdicts = pair_compare(compiled, &again, false);
        int place = 0;
        is_stable = keep_only_kept(&section.facts, verdicts, &place);
        EACH(loop, section.loops)
            is_stable &= keep_only_kept(&loop->facts, verdicts, &place);
        json_object_put(verdicts);
    }
    return baseline_text((SectionList){&section, 1, 1});
}

Section pair_derive(Compiled *compiled, const Pair *pair, const Section *unchanged) {
    Driver *driver = compiled->driver;
    Arena *arena = arena_new();
    Arena *outer = arena_switch(arena);
    InvariantList invariants = {0};
    add_recorded_invariants(compiled, pair, &invariants);
    if (pair->section)
        add_accepted_invariants(compiled, pair, &invariants);
    const char *question = arena_format("derive %s", unchanged ? section_text(unchanged) : "");
    EACH(invariant, invariants)
        question = arena_format("%s\n%d %s", question, invariant->line - pair->function->line, invariant->text);
    uint8_t key[CACHE_KEY_SIZE];
    make_key(compiled, pair, question, key);
    Baseline parsed;
    const char *text = cached_text(driver, key);
    if (!text || baseline_parse("", text, &parsed) || parsed.sections.count != 1) {
        int interruptions = solver_interruptions(driver->solver);
        text = derive_anew(compiled, pair, invariants, unchanged);
        keep_text(driver, key, text, interruptions);
    }
    arena_switch(outer);
    bool is_readable = !baseline_parse("", text, &parsed) && parsed.sections.count == 1;
    Section section = is_readable ? parsed.sections.at[0] : (Section){.shape = "", .variant = ""};
    arena_free(arena);
    section.file = pair->file;
    section.symbol = pair->function->symbol;
    return section;
}
