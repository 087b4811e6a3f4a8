/* Gathers a function's checks of every grade, and says why a loop got no relation. */
#include "engine/checks/checks.h"

const char *const GRADE_NAMES[] = {"proved", "necessary", "baseline", "observed"};
const char *const CONTRACT_ROLE_NAMES[] = {NULL, "precondition", "callers", "return"};

CheckList checks_choose(Analysis *analysis) {
    Chooser chooser = {.analysis = analysis};
    if (analysis->flow->loops.count == 0 && !analysis->options.contracts)
        return chooser.checks;
    chooser.readable = readable_find(analysis->flow);
    chooser.secrets = flow_find_secrets(analysis->function);
    for (int loop = 0; loop < analysis->flow->loops.count; loop++)
        choose_invariants(&chooser, loop);
    place_invariants(&chooser);
    if (analysis->options.quantified)
        place_sweeps(&chooser);
    if (analysis->options.necessary)
        choose_necessary(&chooser);
    if (analysis->options.contracts)
        choose_contracts(&chooser);
    return chooser.checks;
}

static bool has_constant_bound(const Analysis *analysis, int loop) {
    TermList comparisons = vocabulary_comparisons(analysis, loop);
    if (comparisons.count == 0)
        return false;
    Term first = graph_instantiate(analysis->graph, loop, analysis->graph->loops[loop].head, comparisons.at[0]);
    return term_collect(first, TERM_SYMBOL).count == 1;
}

const char *loop_reason(const Analysis *analysis, int loop, CheckList checks) {
    EACH(check, checks) {
        if (check->loop == loop && check->is_relational)
            return NULL;
    }
    const LoopFacts *facts = &analysis->loops[loop];
    if (!analysis->graph->loops[loop].back.path)
        return "it never repeats";
    if (!facts->iteration)
        return "it is too large";
    int counters = 0;
    EACH(changing, facts->changing)
        counters += changing->is_counter;
    if (counters == 0)
        return "no counter or cursor: it follows links, calls or data";
    if (solver_problem(analysis->solver))
        return "the solver failed";
    if (counters > 1)
        return "no relation between its counters was proved";
    if (has_constant_bound(analysis, loop))
        return "one counter, with a constant bound";
    if (vocabulary_comparisons(analysis, loop).count == 0)
        return "one counter, which ends at data or at a bound that a call or store may change";
    return "one counter, whose bound was not proved";
}
