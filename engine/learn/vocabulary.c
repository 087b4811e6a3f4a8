/* Chooses the variables that a loop's lemmas may speak of. Real functions have hundreds, and few matter to one loop. */
#include "engine/learn/learn.h"

enum { MAX_STEADY = 40 };

const Changing *vocabulary_find(const LoopFacts *facts, Term symbol) {
    EACH(changing, facts->changing) {
        if (changing->symbol == symbol)
            return changing;
    }
    return NULL;
}

bool vocabulary_is_visible(const Analysis *analysis, int block, int variable) {
    const Block *place = &analysis->function->blocks.at[block];
    const Variable *declared = analysis_variable(analysis, variable);
    if (!declared->name || declared->frame != place->frame)
        return false;
    bool in_scope = declared->scope_first == NONE || place->scope == NONE ||
                    (declared->scope_first <= place->scope && place->scope <= declared->scope_last);
    return in_scope && (declared->base == NONE || vocabulary_is_visible(analysis, block, declared->base));
}

bool vocabulary_is_numeric(const Analysis *analysis, Term symbol) {
    Type type = analysis_variable(analysis, symbol->variable)->type;
    return !symbol->is_array && type.bits > 1 && (!type.is_pointer || analysis->language->pointer_arithmetic);
}

enum { FLOWS_SELF = 1, FLOWS_OTHER = 2 };

static TermMap visited, chosen;

/* Which of the loop's own variables flow into a value by plain arithmetic. */
static unsigned flows_into(Term x, int variable) {
    if (term_map_get(&visited, x) != NONE)
        return 0;
    term_map_set(&visited, x, 1);
    if (x->role == ROLE_VARIABLE || x->role == ROLE_HEAD)
        return x->variable == variable ? FLOWS_SELF : FLOWS_OTHER;
    if (term_is_constant(x))
        return FLOWS_OTHER;
    bool mixes = x->kind == TERM_SELECT || (x->kind == TERM_OPERATION && x->constant == OP_XOR);
    unsigned flows = 0;
    for (int i = x->kind == TERM_ITE; i < x->count && !mixes; i++)
        flows |= flows_into(x->parts[i], variable);
    return flows;
}

/* Whether the value is, on some path, computed from the variable's own, rather than just kept or replaced. */
static bool counts_on(Term x, int variable) {
    if (term_map_get(&chosen, x) != NONE)
        return false;
    term_map_set(&chosen, x, 1);
    if (x->kind == TERM_ITE)
        return counts_on(x->parts[1], variable) || counts_on(x->parts[2], variable);
    term_map_clear(&visited);
    return x->role != ROLE_VARIABLE && (flows_into(x, variable) & FLOWS_SELF);
}

static void choose_changing(Analysis *analysis, int number) {
    const Loop *loop = &analysis->flow->loops.at[number];
    LoopFacts *facts = &analysis->loops[number];
    const LoopNode *node = &facts->iteration->loops[number];
    TermList stay = path_conjuncts(node->back.path);
    Term going_on = term_junction(TERM_AND, stay);
    int limit = analysis->budget.effort->changing_variables;
    /* Counters that end the loop come first, then other counters, then the rest. */
    for (int rank = 0; rank < 3; rank++) {
        EACH_BIT(v, loop->assigned, analysis->function->variables.count) {
            if (facts->changing.count >= limit)
                return;
            const Variable *variable = analysis_variable(analysis, v);
            bool matters = flow_is_live(analysis->flow, loop->head, v) ||
                           (variable->kind == VARIABLE_MEMORY && variable->base == NONE);
            Term next = matters ? state_peek(facts->iteration, node->back, v) : NULL;
            if (!next || variable->kind == VARIABLE_ARRAY)
                continue;
            Term symbol = analysis_symbol(analysis, ROLE_VARIABLE, v);
            term_map_clear(&visited);
            unsigned flows = flows_into(next, v);
            term_map_clear(&chosen);
            bool is_counter = counts_on(next, v);
            int own_rank = is_counter ? !term_contains(going_on, symbol) : 2;
            if (own_rank == rank && (flows != 0 || analysis->budget.effort->follows_overwritten))
                PUSH(facts->changing, ((Changing){v, symbol, next, .is_counter = is_counter}));
        }
    }
}

static bool is_unset(const Analysis *analysis, int loop, int variable) {
    Term value = state_peek(analysis->graph, analysis->graph->loops[loop].head, variable);
    return value->kind == TERM_SYMBOL && value->variable == variable &&
           analysis_variable(analysis, variable)->kind == VARIABLE_LOCAL &&
           analysis->flow->first_read[variable] >= analysis->flow->loops.at[loop].first;
}

static void choose_steady(Analysis *analysis, int number) {
    const Loop *loop = &analysis->flow->loops.at[number];
    LoopFacts *facts = &analysis->loops[number];
    for (int rank = 0; rank < 3; rank++) {
        for (int slot = 0; slot < analysis->flow->slotted.count && facts->steady.count < MAX_STEADY; slot++) {
            int v = analysis->flow->slotted.at[slot];
            bool is_live = flow_is_live(analysis->flow, loop->head, v);
            int own_rank = is_live ? !bits_has(loop->mentioned, v) : 2;
            if (own_rank != rank || !(is_live || vocabulary_is_visible(analysis, loop->head, v)))
                continue;
            if (bits_has(loop->written, v) || analysis_variable(analysis, v)->kind == VARIABLE_ARRAY ||
                !state_peek(analysis->graph, analysis->graph->loops[number].head, v))
                continue;
            if (is_live || !is_unset(analysis, number, v))
                PUSH(facts->steady, analysis_symbol(analysis, ROLE_VARIABLE, v));
        }
    }
}

void vocabulary_choose(Analysis *analysis, int loop) {
    int size = analysis->flow->loops.at[loop].size;
    if (!analysis->graph->loops[loop].back.path || size > analysis->budget.effort->loop_size)
        return;
    Graph *iteration = graph_of_iteration(analysis->graph, loop);
    if (!iteration->loops[loop].back.path) {
        graph_free(iteration);
        return;
    }
    analysis->loops[loop].iteration = iteration;
    choose_changing(analysis, loop);
    choose_steady(analysis, loop);
}

/* Whether it speaks only of variables that change in known ways or not at all, and of one that changes. */
static bool vocabulary_covers(const Analysis *analysis, int loop, Term x) {
    if (!term_is_over_variables(x))
        return false;
    bool has_changing = false;
    TermList symbols = term_collect(x, TERM_SYMBOL);
    EACH(symbol, symbols) {
        if ((*symbol)->role != ROLE_VARIABLE)
            continue;
        bool is_changing = vocabulary_find(&analysis->loops[loop], *symbol);
        has_changing |= is_changing;
        if ((*symbol)->is_array ||
            (!is_changing && bits_has(analysis->flow->loops.at[loop].written, (*symbol)->variable)))
            return false;
    }
    return has_changing;
}

static void add_comparisons(const Analysis *analysis, int loop, Term condition, TermList *found) {
    if (term_is_comparison(condition) && vocabulary_covers(analysis, loop, condition))
        term_list_add_once(found, condition);
    for (int i = 0; !term_is_comparison(condition) && i < condition->count; i++)
        add_comparisons(analysis, loop, condition->parts[i], found);
}

TermList vocabulary_comparisons(const Analysis *analysis, int loop) {
    const LoopNode *node = &analysis->loops[loop].iteration->loops[loop];
    TermList found = {0};
    TermList stay = path_conjuncts(node->back.path);
    for (int i = stay.count - 1; i >= 0; i--) {
        if (stay.at[i]->kind != TERM_OR && !graph_is_limit_of_index(stay.at[i]))
            add_comparisons(analysis, loop, stay.at[i], &found);
    }
    EACH(test, node->tests)
        add_comparisons(analysis, loop, *test, &found);
    return found;
}
