/* What any part may ask of an analysis. */
#include "engine/analysis.h"

#include <string.h>

const char *const VERDICT_NAMES[] = {"proved", "unknown", "refuted"};

bool analysis_uses(const Analysis *analysis, const char *part) {
    return !analysis->options.without ||
           !strstr(arena_format(",%s,", analysis->options.without), arena_format(",%s,", part));
}

bool analysis_may_go_on(const Analysis *analysis) {
    bool is_late = analysis->deadline > 0 && solver_clock() >= analysis->deadline;
    return analysis->questions_left > 0 && !is_late && !solver_problem(analysis->solver);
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
