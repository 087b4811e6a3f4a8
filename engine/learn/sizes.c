/* Finds the constants that make a function's loops long: the 100000 in `for (i = 0; i < 100000; i++)`, or in
 * `for (i = 99999; i >= 0; i--)`. */
#include "engine/learn/examples.h"

#include <stdlib.h>

static void add_ends(const Analysis *analysis, int loop, const Changing *counter, WideList *ends) {
    const LoopNode *node = &analysis->graph->loops[loop];
    Term start = state_read(analysis->graph, node->entry, counter->variable);
    Term now = state_read(analysis->graph, node->head, counter->variable);
    TermList stay = path_conjuncts(analysis->loops[loop].iteration->loops[loop].back.path);
    EACH(condition, stay) {
        if (!term_is_comparison(term_atom(*condition)) || !term_contains(*condition, counter->symbol))
            continue;
        Term side = graph_instantiate(analysis->graph, loop, node->head, term_atom(*condition)->parts[0]);
        if (sum_count(side) != 1 || sum_part(side, 0) != now)
            continue;
        Wide limit = wide_abs(sum_constant(side) / sum_coefficient(side, 0));
        PUSH(*ends, wide_max(limit, term_is_constant(start) ? wide_abs(start->constant) : 0) + 1);
    }
}

static int descending(const void *left, const void *right) {
    Wide x = *(const Wide *)left;
    Wide y = *(const Wide *)right;
    return (x < y) - (x > y);
}

Scale scale_of_loops(const Analysis *analysis) {
    WideList ends = {0};
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        EACH(changing, analysis->loops[loop].changing) {
            if (changing->is_counter)
                add_ends(analysis, loop, changing, &ends);
        }
    }
    if (ends.count > 1)
        qsort(ends.at, (size_t)ends.count, sizeof *ends.at, descending);
    Scale scale = {0};
    EACH(end, ends)
        scale_add_size(&scale, *end);
    return scale;
}
