/* The steps of one function's analysis, cheapest first. */
#include "engine/learn/learn.h"

#include <string.h>

enum { BASE_QUESTIONS = 60, QUESTIONS_PER_LOOP = 12, DEEP_FACTOR = 40 };

static const Learner CHEAP_LEARNERS[] = {
    {"bounds", learn_bounds},     {"affine", learn_conserved_sums},   {"comparisons", learn_comparisons},
    {"octagons", learn_octagons}, {"congruences", learn_congruences}, {NULL, NULL},
};

bool analysis_uses(const Analysis *analysis, const char *part) {
    return !analysis->options.without ||
           !strstr(arena_format(",%s,", analysis->options.without), arena_format(",%s,", part));
}

bool analysis_may_go_on(const Analysis *analysis) {
    bool is_late = analysis->deadline > 0 && solver_clock() >= analysis->deadline;
    return analysis->questions_left > 0 && !is_late && !solver_problem(analysis->solver);
}

static void build_graph(Analysis *analysis) {
    analysis->flow = flow_find_loops(analysis->function);
    flow_find_live(analysis->flow);
    analysis->graph = graph_of_function(analysis->flow);
    analysis->loops = NEW(LoopFacts, analysis->flow->loops.count);
    for (int loop = analysis->flow->loops.count - 1; loop >= 0; loop--) {
        vocabulary_choose(analysis, loop);
        if (analysis->loops[loop].iteration)
            steps_sample(analysis, loop);
    }
}

Analysis *analysis_run(const Function *function, Options options, Solver *solver, double deadline) {
    Analysis *analysis = NEW(Analysis, 1);
    *analysis = (Analysis){function, &function->unit->language, options, solver, .deadline = deadline};
    terms_begin();
    solver_reset(solver);
    build_graph(analysis);
    obligations_list(analysis);
    analysis->questions_left = BASE_QUESTIONS + QUESTIONS_PER_LOOP * analysis->flow->loops.count;
    analysis->questions_left *= options.deep ? DEEP_FACTOR : 1;

    learners_propose(analysis, CHEAP_LEARNERS);
    teacher_settle(analysis);
    obligations_decide(analysis);
    return analysis;
}

void analysis_free(Analysis *analysis) {
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        if (analysis->loops[loop].iteration)
            graph_free(analysis->loops[loop].iteration);
    }
    graph_free(analysis->graph);
}
