/* Finds each function's section. An equal fingerprint goes first, so that a function that was renamed or moved keeps
 * its facts, and two that swapped names do not get each other's. */
#include "engine/baseline/compare/comparison.h"

#include <string.h>

const char *compiled_open(Compiled *compiled, Driver *driver, json_object *unit, bool is_recorded) {
    const char *error = NULL;
    *compiled = (Compiled){.driver = driver, .unit = ir_read_unit(unit, &error)};
    if (!compiled->unit)
        return error;
    compiled->program = procedure_program(compiled->unit);
    for (int number = 0; number < compiled->unit->functions.count; number++) {
        Function *function = &compiled->unit->functions.at[number];
        if (function->helper)
            continue;
        link_function(&compiled->program, function);
        link_skip_if_too_large(function);
        const char *file = is_recorded ? function->file : relative_file(driver, function);
        PUSH(compiled->pairs, ((Pair){function, number, file, function_shape(function), .section = NULL}));
    }
    return NULL;
}

/* Between a function and a section, the closest first. */
typedef enum {
    SAME_IN_ALL,
    SAME_BUT_FOR_VARIANT,
    SAME_BUT_FOR_NAME,
    EDITED,
    EDITED_IN_OTHER_VARIANT,
    MOVED,
    MOVED_AND_RENAMED,
    UNRELATED
} Likeness;

/* Whether the section's function still exists under its name. If the function of that name has the fingerprint of
 * another section, it is that other function, renamed. */
static bool has_heir(const Compiled *compiled, const Baseline *baseline, const Section *section) {
    EACH(pair, compiled->pairs) {
        if (strcmp(pair->file, section->file) != 0 || strcmp(pair->function->symbol, section->symbol) != 0)
            continue;
        bool is_another = false;
        EACH(other, baseline->sections) {
            is_another |= strcmp(other->shape, pair->shape) == 0 && strcmp(other->file, pair->file) == 0 &&
                          strcmp(other->symbol, section->symbol) != 0;
        }
        return !is_another;
    }
    return false;
}

static Likeness likeness_of(const Compiled *compiled, const Pair *pair, const Section *section) {
    bool same_file = strcmp(pair->file, section->file) == 0;
    bool same_shape = strcmp(pair->shape, section->shape) == 0 && !pair->function->skipped;
    if (!same_file && !same_shape)
        return UNRELATED;
    bool same_name = strcmp(pair->function->symbol, section->symbol) == 0;
    bool same_variant = !*section->variant || strcmp(section->variant, compiled->unit->output) == 0;
    if (!same_file && same_name)
        return MOVED;
    /* Short functions without a loop look alike by chance. */
    if (!same_file)
        return section->loops.count > 0 ? MOVED_AND_RENAMED : UNRELATED;
    if (!same_name)
        return same_shape ? SAME_BUT_FOR_NAME : UNRELATED;
    if (same_shape)
        return same_variant ? SAME_IN_ALL : SAME_BUT_FOR_VARIANT;
    return same_variant ? EDITED : EDITED_IN_OTHER_VARIANT;
}

typedef struct {
    Pair *pair;
    const Section *section;
    Likeness likeness;
} Candidate;

static bool is_taken(const Compiled *compiled, const Section *section) {
    EACH(pair, compiled->pairs) {
        if (pair->section && strcmp(pair->section->file, section->file) == 0 &&
            strcmp(pair->section->symbol, section->symbol) == 0)
            return true;
    }
    return false;
}

void compiled_pair(Compiled *compiled, const Baseline *baseline) {
    LIST(Candidate) candidates = {0};
    EACH(pair, compiled->pairs) {
        EACH(section, baseline->sections) {
            Likeness likeness = likeness_of(compiled, pair, section);
            bool is_copy = likeness == SAME_BUT_FOR_NAME && has_heir(compiled, baseline, section);
            if (likeness != UNRELATED && !is_copy)
                PUSH(candidates, ((Candidate){pair, section, likeness}));
        }
    }
    for (Likeness likeness = SAME_IN_ALL; likeness < UNRELATED; likeness++) {
        EACH(candidate, candidates) {
            if (candidate->likeness != likeness || candidate->pair->section || is_taken(compiled, candidate->section))
                continue;
            candidate->pair->section = candidate->section;
            candidate->pair->is_guess = likeness == EDITED_IN_OTHER_VARIANT;
        }
    }
}
