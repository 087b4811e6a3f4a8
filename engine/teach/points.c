/* Proves facts at points. One about an iteration is tried from any state, which is how it was found, and then with all
 * that the function says about the loop's head. */
#include "engine/teach/points.h"

enum { LARGEST_LOOP_IN_CONTEXT = 300 };

typedef struct {
    const Analysis *analysis;
    const Point *point;
    bool has_failed;
} Instance;

static Term value_at_point(Term x, void *context) {
    Instance *instance = context;
    const Point *point = instance->point;
    if (x->role == ROLE_NEXT)
        return state_read(point->graph, point->state, x->variable);
    if (x->role == ROLE_VARIABLE && point->loop == NONE)
        return analysis_symbol(instance->analysis, ROLE_INITIAL, x->variable);
    if (x->role != ROLE_RESULT)
        return NULL;
    instance->has_failed |= !point->operands[x->constant];
    return point->operands[x->constant];
}

Term point_instance(const Analysis *analysis, const Point *point, Term formula) {
    Instance instance = {analysis, point, false};
    Term result = term_rewrite(formula, value_at_point, &instance);
    if (instance.has_failed)
        return NULL;
    /* A loop's own graph has the symbols themselves at its head, but the function's has values there. */
    if (point->graph == analysis->graph && point->loop != NONE)
        return graph_instantiate(point->graph, point->loop, point->graph->loops[point->loop].head, result);
    return result;
}

/* Replaces each goal that holds at the point by `true`. */
static void prove_at_point(Analysis *analysis, const Point *point, TermList goals) {
    const Graph *graph = analysis->graph;
    int loop = point->loop;
    /* Any other graph starts at the loop's head in an arbitrary state, where no lemma is assumed. */
    int position = point->graph == graph ? analysis->flow->position[point->block] : NONE;
    teacher_prove(analysis, &(Question){point->state.path, position, goals, .loop = NONE, .is_doubtful = true});
    if (point->graph == graph || !graph->loops[loop].head.path ||
        graph->flow->loops.at[loop].size > LARGEST_LOOP_IN_CONTEXT)
        return;
    State head = graph->loops[loop].head;
    Question in_function = {head.path, graph->flow->loops.at[loop].first, .loop = NONE, .is_doubtful = true};
    Term reached = path_condition(point->state.path, NULL);
    EACH(goal, goals)
        PUSH(in_function.goals, graph_instantiate(graph, loop, head, term_implies(reached, *goal)));
    const bool *failed = teacher_prove(analysis, &in_function);
    for (int i = 0; i < goals.count; i++)
        goals.at[i] = failed[i] ? goals.at[i] : term_truth(true);
}

void points_prove(Analysis *analysis, PointList points, TermList formulas, bool *holds) {
    EACH(point, points) {
        TermList goals = {0};
        for (int i = 0; i < formulas.count; i++) {
            Term goal = holds[i] ? point_instance(analysis, point, formulas.at[i]) : NULL;
            holds[i] = goal != NULL;
            PUSH(goals, goal ? goal : term_truth(true));
        }
        prove_at_point(analysis, point, goals);
        for (int i = 0; i < goals.count; i++)
            holds[i] &= goals.at[i]->kind == TERM_TRUE;
    }
}
