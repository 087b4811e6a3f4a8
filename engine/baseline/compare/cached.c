/* What the baseline keeps in the local cache: whole results, and the solver's single answers for when those miss. */
#include "engine/baseline/compare/cached.h"

#include "common/sha256_hex.h"

#include <stdlib.h>
#include <string.h>

static json_object *bodies_of(const Compiled *compiled) {
    return json_field(compiled->unit->json, "functions");
}

/* The method hash leaves out what no proof depends on. Facts also speak of variables, fields and callees by name, and
 * of loops by their order, so the key covers all of the body but its lines. */
void question_key(const Compiled *compiled, const Pair *pair, const char *question, uint8_t key[CACHE_KEY_SIZE]) {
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

const char *compiled_digest(const Compiled *compiled) {
    const char *text = json_object_to_json_string_ext(bodies_of(compiled), JSON_C_TO_STRING_PLAIN);
    return sha256_hex(text, strlen(text));
}

const char *cached_text(Driver *driver, const uint8_t *key) {
    size_t size;
    char *bytes = cache_get(driver->cache, key, &size);
    const char *text = bytes ? arena_format("%s", bytes) : NULL;
    free(bytes);
    return text;
}

void cached_text_keep(Driver *driver, const uint8_t *key, const char *text, int interruptions_before) {
    if (driver_will_repeat(driver, interruptions_before))
        cache_put(driver->cache, key, text, strlen(text));
}

CachedProcedure cached_procedure_open(Driver *driver, const Pair *pair) {
    CachedProcedure cached = {.procedure = procedure_open(pair->function, driver->solver)};
    topic_hash(driver, arena_format("answers %s %s", pair->file, pair->function->symbol), cached.key);
    cached.answers = answers_read(cached_text(driver, cached.key));
    solver_use_answers(driver->solver, cached.answers);
    return cached;
}

void cached_procedure_close(Driver *driver, CachedProcedure *cached) {
    const char *text = answers_text(cached->answers);
    if (text)
        cache_put(driver->cache, cached->key, text, strlen(text));
    solver_use_answers(driver->solver, NULL);
    answers_free(cached->answers);
    procedure_close(cached->procedure);
}
