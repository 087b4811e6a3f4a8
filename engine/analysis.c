/* What any part may ask of an analysis. */
#include "engine/analysis.h"

#include "engine/safety/safety.h"

#include <string.h>

enum { LONG_FUNCTION = 400 }; /* in statements */

const char *const VERDICT_NAMES[] = {"proved", "conditional", "unknown", "refuted"};

bool analysis_uses(const Analysis *analysis, const char *part) {
    return !analysis->options.without ||
           !strstr(arena_format(",%s,", analysis->options.without), arena_format(",%s,", part));
}

bool analysis_may_go_on(const Analysis *analysis) {
    return !budget_is_spent(&analysis->budget) && !solver_problem(analysis->solver);
}

bool analysis_is_long(const Analysis *analysis) {
    return analysis->function->statement_count >= LONG_FUNCTION && !analysis->options.is_entry;
}

void analysis_free(Analysis *analysis) {
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        if (analysis->loops[loop].iteration)
            graph_free(analysis->loops[loop].iteration);
        if (analysis->loops[loop].onward)
            graph_free(analysis->loops[loop].onward);
    }
    graph_free(analysis->graph);
}

static Term no_slack(Term x, void *analysis) {
    const Variable *variable =
        x->kind == TERM_SYMBOL && x->variable != NONE ? analysis_variable(analysis, x->variable) : NULL;
    bool is_slack =
        variable && (variable_ghost(variable) == GHOST_BACK || (variable->type.bits == SLACK_BITS && !variable->name));
    return is_slack ? term_constant(0) : NULL;
}

Term analysis_without_slack(const Analysis *analysis, Term x) {
    return term_rewrite(x, no_slack, (void *)analysis);
}
