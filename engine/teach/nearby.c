/* Finds the loops that bear on a question. Every earlier loop leaves its exit condition on the path, and most share a
 * bound such as `n` with the goals, so slicing keeps them all, and each query would grow with the function. Here only
 * the values that loops change make a connection. Leaving out a hypothesis can lose a proof, but never make one. */
#include "engine/teach/teach.h"

enum { ROUNDS = 3 };

static TermMap visited;

static bool is_changed_by(const Graph *graph, int loop, Term symbol) {
    const LoopNode *node = &graph->loops[loop];
    /* A loop's symbols are made one after another, from its frontier on. */
    return symbol->id >= node->frontier && symbol->id < node->frontier + node->changed.count;
}

static void add_loops_of(const Graph *graph, Term x, IntList *loops) {
    if (!term_has_role(x, ROLE_HEAD) || term_map_get(&visited, x) != NONE)
        return;
    term_map_set(&visited, x, 1);
    for (int i = 0; i < x->count; i++)
        add_loops_of(graph, x->parts[i], loops);
    for (int loop = 0; x->kind == TERM_SYMBOL && loop < graph->flow->loops.count; loop++) {
        if (is_changed_by(graph, loop, x)) {
            int_list_add_once(loops, loop);
            return;
        }
    }
}

static bool speaks_of(const Graph *graph, Term x, IntList loops, int oldest) {
    /* A term that is older than every one of the loops cannot hold their symbols. */
    if (!term_has_role(x, ROLE_HEAD) || x->id < oldest)
        return false;
    int known = term_map_get(&visited, x);
    if (known != NONE)
        return known;
    bool found = false;
    for (int i = 0; !found && x->kind == TERM_SYMBOL && i < loops.count; i++)
        found = is_changed_by(graph, loops.at[i], x);
    for (int i = 0; !found && i < x->count; i++)
        found = speaks_of(graph, x->parts[i], loops, oldest);
    term_map_set(&visited, x, found);
    return found;
}

static bool is_far(const Graph *graph, Term condition, IntList loops, int oldest) {
    return term_has_role(condition, ROLE_HEAD) && !speaks_of(graph, condition, loops, oldest);
}

/* The path's conditions, less those that speak only of other loops. The nearest is always kept: the goal `false` (this
 * point is unreachable) names no loop, and usually depends on that condition. */
static TermList conditions_about(const Graph *graph, const Path *path, IntList loops) {
    Term storage[WINDOW_SIZE];
    TermList window = path_window(path, storage);
    int kept = 0;
    bool has_any = false;
    int oldest = terms_count();
    EACH(loop, loops)
        oldest = graph->loops[*loop].frontier < oldest ? graph->loops[*loop].frontier : oldest;
    term_map_clear(&visited);
    EACH(condition, window) {
        if (has_any && is_far(graph, *condition, loops, oldest))
            continue;
        has_any |= (*condition)->kind != TERM_TRUE;
        window.at[kept++] = *condition;
    }
    window.count = kept;
    return term_conjuncts(window);
}

static void add_neighbours(const Analysis *analysis, TermList conditions, IntList *loops) {
    term_map_clear(&visited);
    for (int i = loops->count - 1; i >= 0; i--) {
        EACH(lemma, analysis->loops[loops->at[i]].lemmas) {
            if (lemma_is_assumed(lemma))
                add_loops_of(analysis->graph, lemma->at_head, loops);
        }
    }
    EACH(condition, conditions)
        add_loops_of(analysis->graph, *condition, loops);
}

Nearby question_nearby(const Analysis *analysis, const Question *question) {
    const Flow *flow = analysis->flow;
    IntList loops = {0};
    for (int loop = flow->loop_of[flow->order.at[question->position]]; loop != NONE; loop = flow->loops.at[loop].parent)
        PUSH(loops, loop);
    term_map_clear(&visited);
    EACH(goal, question->goals)
        add_loops_of(analysis->graph, *goal, &loops);

    Nearby nearby = {.conditions = conditions_about(analysis->graph, question->path, loops)};
    for (int round = 0, before = NONE; round < ROUNDS && before != loops.count; round++) {
        before = loops.count;
        add_neighbours(analysis, nearby.conditions, &loops);
        if (before != loops.count)
            nearby.conditions = conditions_about(analysis->graph, question->path, loops);
    }
    nearby.loops = bits_new(flow->loops.count);
    EACH(loop, loops)
        bits_add(nearby.loops, *loop);
    return nearby;
}
