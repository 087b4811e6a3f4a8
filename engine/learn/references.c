/* `text = text.trim()` in a loop keeps the reference from being null. References have no order, so the learners of
 * bounds pass them over. */
#include "engine/learn/learn.h"

static bool has_open_null_check(const Analysis *analysis) {
    EACH(finding, analysis->findings) {
        if (finding->kind == CHECK_NULL && finding_is_open(finding))
            return true;
    }
    return false;
}

void learn_references(Analysis *analysis, int loop) {
    if (analysis->language->pointer_arithmetic || !has_open_null_check(analysis))
        return;
    EACH(symbol, analysis->graph->loops[loop].changed) {
        const Variable *variable =
            (*symbol)->variable == NONE ? NULL : analysis_variable(analysis, (*symbol)->variable);
        if (variable && variable->type.is_pointer && !(*symbol)->is_array && variable->kind != VARIABLE_TEMPORARY)
            lemma_propose(analysis, loop, term_nonzero(analysis_symbol(analysis, ROLE_VARIABLE, (*symbol)->variable)));
    }
}
