/* The steps of one function's analysis, cheapest first. */
#include "engine/schedule/schedule.h"

#include "engine/checks/checks.h"
#include "engine/explain/explain.h"
#include "engine/ice/ice.h"
#include "engine/link/link.h"

enum { ARRAY_ATTEMPTS = 3, CHAIN_QUESTIONS_PER_LOOP = 2000 };

static const int UNROLLED_ROUNDS[ICE_LEVELS] = {2, 8, 32};

static const Learner CHEAP_LEARNERS[] = {
    {"bounds", learn_bounds},     {"affine", learn_conserved_sums},   {"comparisons", learn_comparisons},
    {"octagons", learn_octagons}, {"congruences", learn_congruences}, {NULL, NULL},
};

static const Learner CONTRACT_LEARNERS[] = {
    {"goals", learn_assumptions}, {"goals", learn_accesses}, {"goals", learn_references}, {NULL, NULL}};

static const Learner TRACE_LEARNERS[] = {
    {"congruences", learn_residues},
    {"goals", learn_goals},
    {"reserve", learn_from_reserve},
    {NULL, NULL},
};

static const Learner POLYNOMIAL_LEARNERS[] = {
    {"polynomials", learn_polynomials},
    {"goals", learn_goals},
    {"reserve", learn_from_reserve},
    {NULL, NULL},
};

static const Learner RANGE_GOAL_LEARNERS[] = {
    {"goals", learn_range_goals}, {"goals", learn_scalar_goals}, {"reserve", learn_scalars_from_reserve}, {NULL, NULL}};

static const Learner SUMMARY_LEARNERS[] = {{"summaries", learn_summaries},
                                           {"goals", learn_range_goals},
                                           {"goals", learn_scalar_goals},
                                           {"reserve", learn_scalars_from_reserve},
                                           {NULL, NULL}};

static const Learner TOTAL_LEARNERS[] = {{"polynomials", learn_totals},
                                         {"goals", learn_range_goals},
                                         {"goals", learn_scalar_goals},
                                         {"reserve", learn_scalars_from_reserve},
                                         {NULL, NULL}};

static const Learner POWER_LEARNERS[] = {{"powers", learn_powers}, {NULL, NULL}};
static const Learner TABLE_LEARNERS[] = {{"powers", learn_tables}, {NULL, NULL}};

static const Learner ARRAY_LEARNERS[] = {
    {"arrays", learn_arrays}, {"goals", learn_goals}, {"reserve", learn_from_reserve}, {NULL, NULL}};
static const Learner ARRAY_GOAL_LEARNERS[] = {{"arrays", learn_array_goals}, {NULL, NULL}};
static const Learner QUANTIFIED_LEARNERS[] = {{"arrays", learn_arrays}, {NULL, NULL}};
static const Learner RESERVE_LEARNERS[] = {{"reserve", learn_from_reserve}, {NULL, NULL}};

static void build_graph(Analysis *analysis) {
    analysis->flow = flow_find_loops(analysis->function);
    analysis->flow->avoids_wraps =
        analysis->budget.effort->pursues_obligations && function_has_assert(analysis->function);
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

/* Where a path has products, it takes the solver long to find that a guess is false. So with an assert to prove,
 * guesses that need none are settled with products as unknowns. What that loses is retried from the reserve. */
static void settle_linear_guesses(Analysis *analysis) {
    const Effort *effort = analysis->budget.effort;
    Effort linear = *effort;
    linear.multiplies &= !(effort->pursues_obligations && obligations_have_open_assert(analysis));
    analysis->budget.effort = &linear;
    teacher_settle(analysis);
    analysis->budget.effort = effort;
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

/* Whether facts about elements could decide something: an assert, or an index that is itself an element. */
static bool may_rest_on_elements(const Analysis *analysis) {
    EACH(finding, analysis->findings) {
        if (finding_is_open(finding) &&
            (finding->kind == CHECK_ASSERT || term_reads_elements(finding->obligation->holds)))
            return reads_arrays(analysis->function);
    }
    return false;
}

static void learn_from_smaller_instances(Analysis *analysis) {
    bool is_worth_it =
        analysis->options.is_entry || obligations_have_open_assert(analysis) || may_rest_on_elements(analysis);
    Scale scale = is_worth_it && analysis_uses(analysis, "scaling") ? scale_of_loops(analysis) : (Scale){0};
    if (scale.sizes.count == 0)
        return;
    obligations_try_long_runs(analysis, scale);
    if (obligations_are_worth_pursuing(analysis) && reads_arrays(analysis->function))
        examples_collect_scaled(analysis, scale);
}

static int count_open(const Analysis *analysis) {
    int count = 0;
    EACH(finding, analysis->findings)
        count += finding_is_open(finding);
    return count;
}

/* What has been proved at some moment. */
typedef struct {
    int *lemma_counts;
    int open;
} Checkpoint;

static Checkpoint checkpoint_now(const Analysis *analysis) {
    Checkpoint checkpoint = {NEW(int, analysis->flow->loops.count), count_open(analysis)};
    for (int loop = 0; loop < analysis->flow->loops.count; loop++)
        checkpoint.lemma_counts[loop] = analysis->loops[loop].lemmas.count;
    return checkpoint;
}

/* Lemmas about elements and lists of values make every later query harder. So they go if they have decided nothing. */
static void take_back_if_useless(Analysis *analysis, Checkpoint checkpoint) {
    for (int loop = 0; loop < analysis->flow->loops.count && count_open(analysis) == checkpoint.open; loop++)
        analysis->loops[loop].lemmas.count = checkpoint.lemma_counts[loop];
}

static void follow_chains_of_loops(Analysis *analysis) {
    static const Learner *const STAGES[] = {RANGE_GOAL_LEARNERS, SUMMARY_LEARNERS, TOTAL_LEARNERS};
    Checkpoint before = checkpoint_now(analysis);
    /* Their proofs are short. One that is not must leave time for the other learners, so they have a budget of their
     * own, which large questions soon use up. */
    Budget whole = analysis->budget;
    if (!analysis_may_go_on(analysis))
        return;
    analysis->budget.solver_steps_limit = EFFORT_QUICK.solver_steps;
    analysis->budget.charges_by_size = true;
    analysis->budget.questions_left = CHAIN_QUESTIONS_PER_LOOP * (analysis->flow->loops.count + 1);
    for (size_t stage = 0; stage < sizeof STAGES / sizeof *STAGES && may_rest_on_elements(analysis); stage++)
        learn_and_decide(analysis, STAGES[stage]);
    analysis->budget = whole;
    take_back_if_useless(analysis, before);
}

static void list_values(Analysis *analysis) {
    if (!obligations_have_open_assert(analysis) || !analysis_may_go_on(analysis))
        return;
    Checkpoint before = checkpoint_now(analysis);
    learners_propose(analysis, TABLE_LEARNERS);
    if (teacher_settle(analysis) == 0)
        return;
    obligations_decide(analysis);
    learn_and_decide(analysis, RESERVE_LEARNERS);
    take_back_if_useless(analysis, before);
}

/* Each step is taken only while an obligation is open. */
static void go_deeper(Analysis *analysis) {
    /* Pursuing every index of a real function could take a quarter of an hour, usually in vain. So large queries use up
     * the budget faster, unless an assert is open or this is a whole program's entry. */
    analysis->budget.charges_by_size = !analysis->options.is_entry && !obligations_have_open_assert(analysis);
    if (obligations_are_worth_pursuing(analysis))
        obligations_search_short_runs(analysis, UNROLLED_ROUNDS[0], false);
    if (!obligations_are_worth_pursuing(analysis))
        return;
    examples_collect(analysis);
    obligations_try_extremes(analysis); /* after small inputs, which make a better report */
    learn_from_smaller_instances(analysis);
    goals_hand_down(analysis);
    if (obligations_have_open_assert(analysis) && analysis_may_go_on(analysis)) {
        learners_propose(analysis, POWER_LEARNERS);
        settle_linear_guesses(analysis);
    }
    learn_and_decide(analysis, TRACE_LEARNERS);
    if (may_rest_on_elements(analysis) && analysis_may_go_on(analysis))
        range_goals_hand_down(analysis);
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
    follow_chains_of_loops(analysis);
    for (int level = 0; level < ICE_LEVELS && obligations_are_worth_pursuing(analysis); level++) {
        if (ice_incremental(analysis, level) > 0) {
            obligations_decide(analysis);
            learn_and_decide(analysis, RESERVE_LEARNERS);
        }
        if (level == 0 && !is_nonlinear)
            learn_and_decide(analysis, POLYNOMIAL_LEARNERS);
        if (level == 0)
            list_values(analysis);
        if (obligations_are_worth_pursuing(analysis))
            obligations_search_short_runs(analysis, UNROLLED_ROUNDS[level], true);
    }
    if (obligations_are_worth_pursuing(analysis))
        ice_decision_trees(analysis);
}

/* Whether an open index is an element of an array that one of the function's own loops has written. */
static bool has_index_from_loop(const Analysis *analysis) {
    EACH(finding, analysis->findings) {
        Term index = finding_is_open(finding) ? finding->obligation->index : NULL;
        TermList elements = index ? term_collect(index, TERM_SELECT) : (TermList){0};
        EACH(element, elements) {
            Term array = (*element)->parts[0];
            for (int loop = 0; array->role == ROLE_HEAD && loop < analysis->flow->loops.count; loop++) {
                if (bits_has(analysis->flow->loops.at[loop].assigned, array->variable))
                    return true;
            }
        }
    }
    return false;
}

/* `weight[order[i]]` needs that every element of `order` is below `n`. That is rare enough for `check` to pursue. */
static void bound_indexes_from_loops(Analysis *analysis) {
    if (analysis->options.guesses || analysis_is_long(analysis) || !analysis_may_go_on(analysis) ||
        !has_index_from_loop(analysis))
        return;
    const Effort *effort = analysis->budget.effort;
    Effort with_elements = *effort;
    with_elements.slice.is_exact = true;
    analysis->budget.effort = &with_elements;
    examples_collect(analysis);
    goals_hand_down(analysis);
    range_goals_hand_down(analysis);
    learn_and_decide(analysis, RANGE_GOAL_LEARNERS);
    analysis->budget.effort = effort;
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
    if (!analysis->options.is_entry && !obligations_have_open_assert(analysis))
        analysis->budget.solver_steps_limit = EFFORT_QUICK.solver_steps;
    if (analysis->options.is_variant && !analysis->budget.effort->pursues_obligations)
        leave_out_idle_loops(analysis);
    learners_propose(analysis, CHEAP_LEARNERS);
    if (analysis->options.is_variant)
        learners_propose(analysis, CONTRACT_LEARNERS);
    settle_linear_guesses(analysis);
    obligations_decide(analysis);
    if (analysis->budget.effort->pursues_obligations)
        go_deeper(analysis);
    else if (analysis->options.is_variant)
        bound_indexes_from_loops(analysis);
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
