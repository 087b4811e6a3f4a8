/* Analyses variants a batch at a time, since those of a whole project would not fit in memory together. */
#include "engine/project/private.h"

#include "common/fnv.h"

#include <string.h>

enum { USUAL_BATCH = 128, LARGEST_BATCH = 100000 }; /* in functions, and in statements */

/* What one batch finds changes the variants of the next. If batches went by count or size, an edit to one function
 * would move every boundary, and so miss the cache. They go by the functions' names. */
static bool ends_batch(const Node *node) {
    const char *symbol = node->function->symbol;
    return fnv_add(FNV_START, symbol, strlen(symbol)) / USUAL_BATCH % USUAL_BATCH == 0;
}

/* Returns how many it took. */
static int analyse_batch(Project *project, Variant *variants, int count, Consumer consumer) {
    Driver *driver = project->driver;
    driver->program.states = (Table){.arena = arena_current()};
    FunctionList functions = {0};
    for (int size = 0; functions.count < count && size < LARGEST_BATCH;) {
        Variant *variant = &variants[functions.count];
        variant->node->is_stale = false;
        variant_build(project, variant, &driver->program);
        PUSH(functions, variant->function);
        size = ends_batch(variant->node) ? LARGEST_BATCH : size + variant->function->statement_count;
    }
    OutcomeList outcomes = driver_outcomes(driver, functions);
    for (int i = 0; i < functions.count; i++) {
        variants[i].outcome = outcomes.at[i];
        consumer.take(project, &variants[i], consumer.context);
    }
    return functions.count;
}

void variants_analyse(Project *project, VariantList variants, const Effort *effort, Consumer consumer) {
    if (variants.count == 0)
        return;
    Driver *driver = project->driver;
    Driver before = *driver;
    Purpose purpose = variants.at[0].purpose;
    driver->program = project->programs[TRUST_NOTHING];
    driver->program.promotes_pointers = before.program.promotes_pointers;
    driver->budget.effort = effort;
    driver->activity = consumer.activity;
    driver->options = (Options){.overflow = before.options.overflow && purpose == TO_DECIDE,
                                .without = before.options.without,
                                .explain = before.options.explain && purpose == TO_DECIDE,
                                .is_variant = true,
                                .guesses = purpose == TO_GUESS};
    for (int done = 0; done < variants.count;) {
        Arena *scratch = arena_new();
        Arena *outer = arena_switch(scratch);
        done += analyse_batch(project, variants.at + done, variants.count - done, consumer);
        arena_switch(outer);
        arena_free(scratch);
    }
    driver->program = before.program;
    driver->budget.effort = before.budget.effort;
    driver->options = before.options;
}

VariantList variants_of_stale(Project *project, Variant model) {
    VariantList variants = {0};
    EACH(node, project->nodes) {
        model.node = node;
        if (node->is_stale && !node->function->skipped && !node->is_left_out)
            PUSH(variants, model);
    }
    return variants;
}
