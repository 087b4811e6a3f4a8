/* Decides which proved facts are compiled in, and where. Each point costs the compiler about as much as twenty
 * statements do, so a function has a budget of them, spent on relations first and on one fact per loop before a second.
 */
#include "engine/checks/checks.h"

enum { BASE_POINTS = 2, STATEMENTS_PER_POINT = 400 };

bool check_may_read(const Chooser *chooser, int loop, Edge point, Term formula) {
    TermList symbols = term_collect(formula, TERM_SYMBOL);
    EACH(symbol, symbols) {
        int variable = (*symbol)->variable;
        if ((*symbol)->role == ROLE_RESULT)
            continue;
        if (variable == NONE || bits_has(chooser->secrets, variable))
            return false;
        if ((*symbol)->role != ROLE_ENTRY && !readable_at(chooser->readable, point, variable))
            return false;
        for (int i = 0; (*symbol)->role == ROLE_ENTRY && i < chooser->analysis->flow->loops.at[loop].entries.count;
             i++) {
            if (!readable_at(chooser->readable, chooser->analysis->flow->loops.at[loop].entries.at[i], variable))
                return false;
        }
    }
    return true;
}

/* An exit in the middle of the body may find the lemma briefly untrue, so it needs a proof of its own. */
static bool holds_at_exit(Analysis *analysis, int loop, const Arrival *exit, Term formula) {
    Term goal = graph_instantiate(analysis->graph, loop, exit->state, formula);
    if (goal == graph_instantiate(analysis->graph, loop, analysis->graph->loops[loop].head, formula))
        return true;
    return teacher_confirms(analysis, question_at(analysis, exit->state.path, exit->edge.from, goal));
}

bool check_may_follow(const Analysis *analysis, Edge exit) {
    const Block *from = &analysis->function->blocks.at[exit.from];
    const Block *to = &analysis->function->blocks.at[exit.to];
    return from->end == END_BRANCH && from->frame == 0 && to->frame == 0 && to->end != END_STOP;
}

/* In a loop without calls, a test in every iteration would stop vectorisation and cost as much as the body. Such a
 * loop is checked at its first exit. */
static EdgeList points_at_exits(Chooser *chooser, int loop, Term formula) {
    Analysis *analysis = chooser->analysis;
    ArrivalList exits = analysis->graph->loops[loop].exits;
    EdgeList points = {0};
    for (int i = 0; i < exits.count && points.count == 0; i++) {
        Edge edge = exits.at[i].edge;
        if (check_may_follow(analysis, edge) && check_may_read(chooser, loop, edge, formula) &&
            holds_at_exit(analysis, loop, &exits.at[i], formula))
            PUSH(points, edge);
    }
    return points;
}

/* Checks that go into source text, or that a virtual machine compiles later, cost the build next to nothing. */
static bool is_rationed(const Analysis *analysis) {
    return !analysis->language->cheap_checks && !analysis->options.every;
}

static EdgeList points_for(Chooser *chooser, int number, Term formula) {
    const Analysis *analysis = chooser->analysis;
    const Loop *loop = &analysis->flow->loops.at[number];
    EdgeList points = {0};
    if (!expression_of_formula(analysis, formula))
        return points;
    bool is_tight = !loop->has_call && !loop->irreducible;
    if (is_tight && is_rationed(analysis))
        return points_at_exits(chooser, number, formula);
    Edge head = {NONE, loop->head};
    if (check_may_read(chooser, number, head, formula))
        PUSH(points, head);
    return points;
}

static int point_budget(const Analysis *analysis) {
    if (!is_rationed(analysis))
        return INT32_MAX;
    int budget = BASE_POINTS + analysis->function->statement_count / STATEMENTS_PER_POINT;
    return analysis->budget.effort->checks_factor * budget;
}

typedef struct {
    Chooser *chooser;
    int budget;
    int *placed; /* how many checks each loop has */
    bool *was_tried;
} Placer;

static int depth_of(const Flow *flow, int loop) {
    int depth = 0;
    for (int outer = flow->loops.at[loop].parent; outer != NONE; outer = flow->loops.at[outer].parent)
        depth++;
    return depth;
}

/* Outer loops come first, since an inner loop's check runs in every iteration of those around it. */
static IntList checks_by_depth(const Chooser *chooser) {
    IntList order = {0};
    for (int depth = 0; order.count < chooser->checks.count; depth++) {
        for (int i = 0; i < chooser->checks.count; i++) {
            if (depth_of(chooser->analysis->flow, chooser->checks.at[i].loop) == depth)
                PUSH(order, i);
        }
    }
    return order;
}

static void try_to_place(Placer *placer, int number) {
    Check *check = &placer->chooser->checks.at[number];
    if (placer->was_tried[number] || placer->budget <= 0)
        return;
    placer->was_tried[number] = true;
    check->points = points_for(placer->chooser, check->loop, check->formula);
    placer->placed[check->loop] += check->points.count;
    placer->budget -= check->points.count;
}

/* An inner loop's check runs too often to be cheap, and a saved entry value takes a register for the whole loop. */
static bool is_cheap_to_run(const Analysis *analysis, const Check *check) {
    return depth_of(analysis->flow, check->loop) == 0 && !term_has_role(check->formula, ROLE_ENTRY);
}

void place_invariants(Chooser *chooser) {
    const Analysis *analysis = chooser->analysis;
    const Check *checks = chooser->checks.at;
    Placer placer = {chooser, point_budget(analysis), NEW(int, analysis->flow->loops.count),
                     NEW(bool, chooser->checks.count)};
    bool is_frugal = is_rationed(analysis) && analysis->budget.effort->saves_run_time;
    IntList order = checks_by_depth(chooser);
    EACH(number, order) {
        const Check *check = &checks[*number];
        if (analysis->options.every || (check->is_relational && placer.placed[check->loop] == 0))
            try_to_place(&placer, *number);
    }
    EACH(number, order) {
        const Check *check = &checks[*number];
        if (check->is_relational && placer.placed[check->loop] == 1 && (!is_frugal || is_cheap_to_run(analysis, check)))
            try_to_place(&placer, *number);
    }
    /* GCC can often prove a fact about one variable itself, so a quick build gives one only to a function with no
     * other. */
    if (is_frugal)
        placer.budget = placer.budget == point_budget(analysis) ? 1 : 0;
    EACH(number, order) {
        if (placer.placed[checks[*number].loop] == 0)
            try_to_place(&placer, *number);
    }
}
