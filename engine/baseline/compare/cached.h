/* The cache, as comparing and deriving a section use it. */
#ifndef HOLDFAST_ENGINE_BASELINE_COMPARE_CACHED_H
#define HOLDFAST_ENGINE_BASELINE_COMPARE_CACHED_H

#include "engine/baseline/compare/comparison.h"
#include "engine/solver/answers.h"

/* The key of the answer to a question about one function. */
void question_key(const Compiled *compiled, const Pair *pair, const char *question, uint8_t key[CACHE_KEY_SIZE]);
/* Covers every body in the file, with its lines. */
const char *compiled_digest(const Compiled *compiled);

/* NULL for a miss. */
const char *cached_text(Driver *driver, const uint8_t *key);
/* Keeps nothing if the solver has failed, or been interrupted since, as the result might then not repeat. */
void cached_text_keep(Driver *driver, const uint8_t *key, const char *text, int interruptions_before);

/* A procedure, with the solver's cached answers about earlier versions of it. An edit leaves most of them valid. */
typedef struct {
    Procedure *procedure;
    Answers *answers;
    uint8_t key[CACHE_KEY_SIZE];
} CachedProcedure;

CachedProcedure cached_procedure_open(Driver *driver, const Pair *pair);
void cached_procedure_close(Driver *driver, CachedProcedure *cached);

#endif
