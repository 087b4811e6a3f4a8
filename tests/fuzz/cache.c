/* A cache entry: its envelope, and its content as an outcome, as a proof from a remote cache and as the solver's
 * answers. */
#include "cache/entry.h"
#include "engine/proof/proof.h"
#include "engine/solver/answers.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <zlib.h>

/* The checksum is put right, or hardly any input would get past it. */
static void read_envelope(const char *bytes, size_t size) {
    if (size < CACHE_ENTRY_SIZE_AT)
        return;
    CacheBytes entry = {arena_copy(NULL, bytes, size), size};
    uLong sum = crc32(0, entry.bytes + CACHE_ENTRY_VERSION_AT, (uInt)(size - CACHE_ENTRY_VERSION_AT));
    for (int i = 0; i < 4; i++)
        entry.bytes[CACHE_ENTRY_CHECKSUM_AT + i] = (uint8_t)(sum >> 8 * i);
    CacheBytes content;
    if (cache_entry_decode(entry.bytes + CACHE_ENTRY_KEY_AT, entry, &content) == CACHE_ENTRY_VALID)
        free(content.bytes);
}

static void use_outcome(const Driver *driver, const Function *function, const char *text) {
    Outcome outcome;
    if (!outcome_decode(function, text, &outcome))
        return;
    json_object_put(plan_of_outcomes(driver, (OutcomeList){&outcome, 1, 1}, (WarningList){0}));
    json_object_put(results_of_outcomes(driver, (OutcomeList){&outcome, 1, 1}));
}

static void use_proof(const Driver *driver, const Function *function, const char *bytes, size_t size) {
    Analysis *analysis = analysis_begin(function, (Options){0}, driver->budget, driver->solver);
    if (proof_adopt(analysis, bytes, size) == PROOF_ADOPTED) {
        outcome_copy(outcome_of_analysis(analysis), arena_current());
        proof_holds(analysis);
    }
    analysis_free(analysis);
}

void fuzz_one(const char *bytes, size_t size) {
    read_envelope(bytes, size);
    Answers *answers = answers_read(bytes);
    answers_recall(answers, "", 1, &(Answer){0}, &(bool){false});
    answers_free(answers);
    json_object *json = json_tokener_parse(bytes);
    Driver *driver = json ? fuzz_driver() : NULL;
    for (int i = 0; driver && i < driver->program.units.at[0]->functions.count; i++) {
        Function *function = &driver->program.units.at[0]->functions.at[i];
        link_function(&driver->program, function);
        use_outcome(driver, function, bytes);
        if (json_field(json, "lemmas"))
            use_proof(driver, function, bytes, size);
    }
    json_object_put(json);
}
