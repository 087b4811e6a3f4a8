/* A fault behind a loop of 100,000 steps takes a run of a second or so, and chance cannot be tried often at that price.
 * So inputs of each kind are tried on two small instances of the program. Where both fail, their lengths tell how long
 * the real run would be, and the shortest of those are made. Only such a real run refutes. */
#include "engine/teach/teach.h"

enum { SMALLER = 6, LARGER = 12, SMALL_RUN_STEPS = 20000, MOST_LONG_RUNS = 4 };

static const int SPREADS[] = {0, 1, 3, 40, 1000};

typedef struct {
    RunPlan plan;
    const Finding *finding;
    Wide steps; /* that it is likely to take */
} Attempt;

/* The open obligation that a small run breaks, or NULL. */
static const Finding *failure_in(const Analysis *analysis, const Run *run) {
    EACH(failure, run->failures) {
        const Finding *finding = finding_for(analysis, failure->statement);
        if (finding && finding_is_open(finding) && failure->is_exact)
            return finding;
    }
    return NULL;
}

static Run run_small(Analysis *analysis, RunPlan plan, Scale scale, int small) {
    scale.small = small;
    plan.scale = &scale;
    plan.random = &analysis->random;
    plan.steps = SMALL_RUN_STEPS;
    return run_function(analysis->flow, plan);
}

/* What is read outside every loop is kept. The rest is drawn again, since there will be far more of it. */
static GivenList inputs_outside_loops(const Analysis *analysis, GivenList inputs) {
    GivenList kept = {0};
    EACH(given, inputs) {
        bool is_element = analysis_variable(analysis, given->variable)->kind == VARIABLE_ARRAY;
        if (!is_element && (!given->statement || analysis->flow->loop_of[given->statement->block] == NONE))
            PUSH(kept, *given);
    }
    return kept;
}

static bool plan_attempt(Analysis *analysis, RunPlan plan, Scale scale, Attempt *attempt) {
    Run smaller = run_small(analysis, plan, scale, SMALLER);
    const Finding *finding = failure_in(analysis, &smaller);
    if (!finding)
        return false;
    plan.script = inputs_outside_loops(analysis, smaller.inputs);
    Run larger = run_small(analysis, plan, scale, LARGER);
    Wide factor = wide_min(scale.sizes.at[0] / LARGER + 1, LONG_RUN_STEPS);
    bool is_quadratic = 2 * larger.steps > 5 * smaller.steps;
    *attempt = (Attempt){plan, finding, larger.steps * factor * (is_quadratic ? factor : 1)};
    return failure_in(analysis, &larger) == finding;
}

void obligations_try_long_runs(Analysis *analysis, Scale scale) {
    LIST(Attempt) attempts = {0};
    for (Draw draw = 0; draw < DRAW_COUNT; draw++) {
        for (size_t i = draw != DRAW_SAME; i < sizeof SPREADS / sizeof *SPREADS; i++) {
            Attempt attempt;
            if (plan_attempt(analysis, (RunPlan){.spread = SPREADS[i], .draw = draw}, scale, &attempt))
                PUSH(attempts, attempt);
        }
    }
    int steps_left = LONG_RUN_STEPS;
    for (int made = 0; made < MOST_LONG_RUNS && obligations_are_worth_pursuing(analysis); made++) {
        Attempt *shortest = NULL;
        EACH(attempt, attempts) {
            if (attempt->finding && finding_is_open(attempt->finding) &&
                (!shortest || attempt->steps < shortest->steps))
                shortest = attempt;
        }
        if (!shortest || shortest->steps > 2 * (Wide)steps_left)
            return;
        shortest->finding = NULL;
        shortest->plan.steps = (int)wide_min(steps_left, 2 * shortest->steps);
        steps_left -= obligations_try_run(analysis, shortest->plan);
    }
}
