/* The steps of one function's analysis, cheapest first. */
#include "engine/schedule/schedule.h"

#include "engine/checks/checks.h"
#include "engine/explain/explain.h"
#include "engine/ice/ice.h"

enum { ARRAY_ATTEMPTS = 3 };

static const int UNROLLED_ROUNDS[ICE_LEVELS] = {2, 8, 32};

static const Learner CHEAP_LEARNERS[] = {
    {"bounds", learn_bounds},     {"affine", learn_conserved_sums},   {"comparisons", learn_comparisons},
    {"octagons", learn_octagons}, {"congruences", learn_congruences}, {NULL, NULL},
};

static const Learner CONTRACT_LEARNERS[] = {
    {"goals", learn_assumptions}, {"goals", learn_accesses}, {"goals", learn_references}, {NULL, NULL}};

static const Learner TRACE_LEARNERS[] = {
    {"congruences", learn_residues}, {"goals", learn_goals}, {"guards", learn_guards},
    {"reserve", learn_from_reserve}, {NULL, NULL},
};

static const Learner POLYNOMIAL_LEARNERS[] = {
    {"polynomials", learn_polynomials}, {"goals", learn_goals}, {"guards", learn_guards},
    {"reserve", learn_from_reserve},    {NULL, NULL},
};

static const Learner RANGE_GOAL_LEARNERS[] = {
    {"goals", learn_range_goals}, {"goals", learn_goals}, {"reserve", learn_from_reserve}, {NULL, NULL}};

static const Learner SUMMARY_LEARNERS[] = {{"summaries", learn_summaries},
                                           {"goals", learn_range_goals},
                                           {"goals", learn_goals},
                                           {"reserve", learn_from_reserve},
                                           {NULL, NULL}};

static const Learner CLOSED_FORM_LEARNERS[] = {{"polynomials", learn_closed_forms}, {"polynomials", learn_polynomials},
                                               {"goals", learn_range_goals},        {"goals", learn_goals},
                                               {"reserve", learn_from_reserve},     {NULL, NULL}};

static const Learner ARRAY_LEARNERS[] = {
    {"arrays", learn_arrays}, {"goals", learn_goals}, {"reserve", learn_from_reserve}, {NULL, NULL}};
static const Learner ARRAY_GOAL_LEARNERS[] = {{"arrays", learn_array_goals}, {NULL, NULL}};
static const Learner QUANTIFIED_LEARNERS[] = {{"arrays", learn_arrays}, {NULL, NULL}};
static const Learner RESERVE_LEARNERS[] = {{"reserve", learn_from_reserve}, {NULL, NULL}};

static bool has_assert(const Function *function) {
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            if (is_reported_assert(statement))
                return true;
        }
    }
    return false;
}

static void build_graph(Analysis *analysis) {
    analysis->flow = flow_find_loops(analysis->function);
    analysis->flow->limits_indexes = analysis->budget.effort->pursues_obligations && has_assert(analysis->function);
    flow_find_live(analysis->flow);
    analysis->graph = graph_of_function(analysis->flow);
    analysis->loops = NEW(LoopFacts, analysis->flow->loops.count);
    for (int loop = analysis->flow->loops.count - 1; loop >= 0; loop--) {
        vocabulary_choose(analysis, loop);
        if (analysis->loops[loop].iteration)
            steps_sample(analysis, loop);
    }
}

static void learn_and_decide(Analysis *analysis, const Learner *learners) {
    if (!obligations_are_worth_pursuing(analysis))
        return;
    learners_propose(analysis, learners);
    if (teacher_settle(analysis) > 0)
        obligations_decide(analysis);
}

static bool multiplies_variables(const Function *function) {
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            const Operand *operands = statement->operands.at;
            bool divides = statement->op == OP_DIV || statement->op == OP_REM;
            if ((divides || (statement->op == OP_MUL && operands[0].variable >= 0)) && operands[1].variable >= 0)
                return true;
        }
    }
    return false;
}

static bool reads_arrays(const Function *function) {
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            if (statement->op == OP_LOAD)
                return true;
        }
    }
    return false;
}

static void forget_quantified_failures(LoopFacts *facts) {
    int kept = 0;
    EACH(formula, facts->reserve) {
        if (!term_has_role(*formula, ROLE_BOUND))
            facts->reserve.at[kept++] = *formula;
    }
    facts->reserve.count = kept;
}

static bool has_open_assert(const Analysis *analysis) {
    EACH(finding, analysis->findings) {
        if (finding->kind == CHECK_ASSERT && finding->verdict == VERDICT_UNKNOWN)
            return true;
    }
    return false;
}

/* Whether facts about elements could decide something: an assert, or an index that is itself an element. */
static bool may_rest_on_elements(const Analysis *analysis) {
    EACH(finding, analysis->findings) {
        if (finding_is_open(finding) &&
            (finding->kind == CHECK_ASSERT || term_collect(finding->obligation->holds, TERM_SELECT).count > 0))
            return reads_arrays(analysis->function);
    }
    return false;
}

static void learn_from_smaller_instances(Analysis *analysis) {
    bool is_worth_it = analysis->options.is_entry || has_open_assert(analysis) || may_rest_on_elements(analysis);
    Scale scale = is_worth_it && analysis_uses(analysis, "scaling") ? scale_of_loops(analysis) : (Scale){0};
    if (scale.sizes.count == 0)
        return;
    obligations_try_long_runs(analysis, scale);
    if (obligations_are_worth_pursuing(analysis) && reads_arrays(analysis->function))
        examples_collect_scaled(analysis, scale);
}

static void follow_chains_of_loops(Analysis *analysis) {
    if (!may_rest_on_elements(analysis) || !analysis_may_go_on(analysis))
        return;
    range_goals_hand_down(analysis);
    learn_and_decide(analysis, RANGE_GOAL_LEARNERS);
    if (may_rest_on_elements(analysis))
        learn_and_decide(analysis, SUMMARY_LEARNERS);
    if (may_rest_on_elements(analysis))
        learn_and_decide(analysis, CLOSED_FORM_LEARNERS);
}

/* Each step is taken only while an obligation is open. */
static void go_deeper(Analysis *analysis) {
    /* Pursuing every index of a real function could take a quarter of an hour, usually in vain. So large queries use up
     * the budget faster, unless an assert is open or this is a whole program's entry. */
    analysis->budget.charges_by_size = !analysis->options.is_entry && !has_open_assert(analysis);
    if (obligations_are_worth_pursuing(analysis))
        obligations_search_short_runs(analysis, UNROLLED_ROUNDS[0], false);
    if (!obligations_are_worth_pursuing(analysis))
        return;
    examples_collect(analysis);
    obligations_try_extremes(analysis); /* after small inputs, which make a better report */
    learn_from_smaller_instances(analysis);
    goals_hand_down(analysis);
    learn_and_decide(analysis, TRACE_LEARNERS);
    follow_chains_of_loops(analysis);
    /* Products make every later query harder, so a function without any gets them last. */
    bool is_nonlinear = multiplies_variables(analysis->function);
    if (is_nonlinear)
        learn_and_decide(analysis, POLYNOMIAL_LEARNERS);
    if (reads_arrays(analysis->function))
        learn_and_decide(analysis, ARRAY_GOAL_LEARNERS);
    /* The array learner skips guesses that have failed before. But one may have failed only because it needs another
     * lemma, which the wider search below may find. So those failures are forgotten. */
    for (int loop = 0; loop < analysis->flow->loops.count; loop++)
        forget_quantified_failures(&analysis->loops[loop]);
    for (int attempt = 0; attempt < ARRAY_ATTEMPTS && reads_arrays(analysis->function); attempt++)
        learn_and_decide(analysis, ARRAY_LEARNERS);
    for (int level = 0; level < ICE_LEVELS && obligations_are_worth_pursuing(analysis); level++) {
        if (ice_incremental(analysis, level) > 0) {
            obligations_decide(analysis);
            learn_and_decide(analysis, RESERVE_LEARNERS);
        }
        if (level == 0 && !is_nonlinear)
            learn_and_decide(analysis, POLYNOMIAL_LEARNERS);
        if (obligations_are_worth_pursuing(analysis))
            obligations_search_short_runs(analysis, UNROLLED_ROUNDS[level], true);
    }
    if (obligations_are_worth_pursuing(analysis))
        ice_decision_trees(analysis);
}

/* With the `quantified` setting, facts about arrays are sought even when no obligation needs them. That could take a
 * minute in a long function, so quick effort skips those. */
static void learn_quantified_facts(Analysis *analysis) {
    if ((analysis_is_long(analysis) && !analysis->budget.effort->pursues_obligations) || !sweeps_are_possible(analysis))
        return;
    analysis->budget.questions_left += BASE_QUESTIONS;
    examples_collect(analysis);
    learners_propose(analysis, QUANTIFIED_LEARNERS);
    if (teacher_settle(analysis) > 0)
        obligations_decide(analysis);
}

Analysis *analysis_begin(const Function *function, Options options, Budget budget, Solver *solver) {
    Analysis *analysis = NEW(Analysis, 1);
    *analysis = (Analysis){function, &function->unit->language, options, solver, .budget = budget};
    terms_begin();
    solver_reset(solver);
    build_graph(analysis);
    obligations_list(analysis);
    budget_open(&analysis->budget, analysis->flow->loops.count);
    return analysis;
}

/* Nobody sees a variant's invariants, so only the loops that bear on an open obligation need any. */
static void leave_out_idle_loops(Analysis *analysis) {
    int count = analysis->flow->loops.count;
    Bits wanted = bits_new(count);
    EACH(finding, analysis->findings) {
        if (count == 0 || !finding_is_open(finding))
            continue;
        Question question = question_of_obligation(analysis, finding->obligation);
        Bits nearby = question_nearby(analysis, &question).loops;
        EACH_BIT(loop, nearby, count)
        bits_add(wanted, loop);
    }
    for (int loop = 0; loop < count; loop++) {
        if (bits_has(wanted, loop) || !analysis->loops[loop].iteration)
            continue;
        graph_free(analysis->loops[loop].iteration);
        analysis->loops[loop] = (LoopFacts){0};
    }
}

void analysis_search(Analysis *analysis) {
    /* With a large step limit cvc5 can run into the watchdog, and an interrupted analysis is not cached. Only an open
     * assert, or a whole program's entry, is worth that risk. */
    if (!analysis->options.is_entry && !has_open_assert(analysis))
        analysis->budget.solver_steps_limit = EFFORT_QUICK.solver_steps;
    if (analysis->options.is_variant && !analysis->budget.effort->pursues_obligations)
        leave_out_idle_loops(analysis);
    learners_propose(analysis, CHEAP_LEARNERS);
    if (analysis->options.is_variant)
        learners_propose(analysis, CONTRACT_LEARNERS);
    teacher_settle(analysis);
    obligations_decide(analysis);
    if (analysis->budget.effort->pursues_obligations)
        go_deeper(analysis);
    analysis->budget.charges_by_size = false;
    if (analysis->options.quantified)
        learn_quantified_facts(analysis);
    if (analysis->options.explain)
        explain_open_obligations(analysis);
}

Analysis *analysis_run(const Function *function, Options options, Budget budget, Solver *solver) {
    Analysis *analysis = analysis_begin(function, options, budget, solver);
    analysis_search(analysis);
    return analysis;
}
