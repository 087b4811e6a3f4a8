/* Turns a quantified fact into a sweep: a test at the loop's exit that goes over the counter's past values again. The
 * fact holds for every index, so it holds for those; and the sweep reads only elements that every iteration accessed.
 */
#include "engine/checks/checks.h"

typedef struct {
    const Analysis *analysis;
    const Chooser *chooser;
    int loop;
    const Changing *counter;
    Term past;         /* the counter in some finished iteration */
    TermList accessed; /* the elements that such an iteration is certain to have accessed */
} Sweeper;

static const Loop *shape_of(const Sweeper *sweeper) {
    return &sweeper->analysis->flow->loops.at[sweeper->loop];
}

/* After a call or a synchronisation, elements may have been freed or handed to another thread. */
static bool is_undisturbed(const Flow *flow, int number) {
    const Loop *loop = &flow->loops.at[number];
    for (int position = loop->first; position <= loop->last; position++) {
        int block = flow->order.at[position];
        if (flow->loop_of[block] != number)
            return false;
        EACH(statement, flow->function->blocks.at[block].code) {
            if (statement->barrier)
                return false;
        }
    }
    return !loop->irreducible && !loop->has_call;
}

/* In a loop with no inner one, only the edges to its head go backwards. */
static bool runs_in_every_iteration(const Flow *flow, const Loop *loop, const Statement *statement) {
    Bits is_reached = bits_new(flow->function->blocks.count);
    bits_add(is_reached, loop->head);
    for (int position = loop->first; position <= loop->last; position++) {
        int number = flow->order.at[position];
        const Block *block = &flow->function->blocks.at[number];
        bool has_statement = false;
        EACH(own, block->code)
            has_statement |= own == statement;
        if (!bits_has(is_reached, number) || has_statement)
            continue;
        EACH(next, block->successors) {
            if (*next == loop->head)
                return false;
            bits_add(is_reached, *next);
        }
    }
    return true;
}

/* Whether the counter is all that changes in a term from one iteration to the next. */
static bool follows_counter(const Sweeper *sweeper, Term index) {
    TermList symbols = term_collect(index, TERM_SYMBOL);
    EACH(symbol, symbols) {
        bool is_steady = (*symbol)->role == ROLE_VARIABLE && !bits_has(shape_of(sweeper)->written, (*symbol)->variable);
        if ((*symbol)->is_array || (!is_steady && *symbol != sweeper->counter->symbol))
            return false;
    }
    return term_is_over_variables(index) && term_contains(index, sweeper->counter->symbol);
}

static bool stays_in_place(const Sweeper *sweeper, int array) {
    const Analysis *analysis = sweeper->analysis;
    int base = analysis_variable(analysis, array)->base;
    return base == NONE || (!bits_has(shape_of(sweeper)->written, base) && stays_in_place(sweeper, base));
}

/* A sweep reads elements long after the program did, so every other store of the loop may have given them a new type.
 */
static bool keeps_its_type(const Sweeper *sweeper, int array) {
    const Flow *flow = sweeper->analysis->flow;
    for (int position = shape_of(sweeper)->first; position <= shape_of(sweeper)->last; position++) {
        const StatementList *code = &flow->function->blocks.at[flow->order.at[position]].code;
        for (int s = 0; s < code->count; s++) {
            const Statement *statement = &code->at[s];
            bool is_own_store = statement->follows_store && code->at[s - 1].target == array;
            if (statement->group != NONE && flow->function->groups.at[statement->group].retypes && !is_own_store)
                return analysis_variable(sweeper->analysis, array)->base == NONE;
        }
    }
    return true;
}

static void find_accessed(Sweeper *sweeper) {
    const Analysis *analysis = sweeper->analysis;
    Graph *iteration = graph_of_segment_with_events(analysis->flow, sweeper->loop);
    EACH(event, iteration->events) {
        const Statement *access = event->statement;
        if (access->op == OP_CALL || access->synthetic)
            continue;
        int array = accessed_array(access);
        const Variable *variable = analysis_variable(analysis, array);
        Term index = event->operands[1];
        if (variable->rank != 1 || variable->hidden || variable->frame != 0 || !stays_in_place(sweeper, array) ||
            !keeps_its_type(sweeper, array) || !follows_counter(sweeper, index) ||
            !runs_in_every_iteration(analysis->flow, shape_of(sweeper), access))
            continue;
        index = term_replace(index, sweeper->counter->symbol, sweeper->past);
        term_list_add_once(&sweeper->accessed, term_select(analysis_symbol(analysis, ROLE_VARIABLE, array), 1, &index));
    }
    graph_free(iteration);
}

/* Orders a clause's literals so that the one about elements is tested last. It is then true whenever it is reached, so
 * no branch depends on array data. Empty if the clause needs an element that the loop may not have accessed. */
static TermList ordered_literals(const Sweeper *sweeper, Term clause) {
    TermList literals = {0};
    TermList claims = {0};
    TermList members = term_members(TERM_OR, clause);
    EACH(member, members) {
        TermList elements = term_collect(*member, TERM_SELECT);
        EACH(element, elements) {
            if (term_list_find(sweeper->accessed, *element) == NONE)
                return (TermList){0};
        }
        if (elements.count > 0)
            PUSH(claims, *member);
        else
            PUSH(literals, *member);
    }
    if (claims.count != 1 || !term_is_comparison(term_atom(claims.at[0])))
        return (TermList){0};
    PUSH(literals, claims.at[0]);
    return literals;
}

static bool may_read_at(const Sweeper *sweeper, Edge exit, Term instance) {
    const Analysis *analysis = sweeper->analysis;
    TermList symbols = term_collect(instance, TERM_SYMBOL);
    PUSH(symbols, sweeper->counter->symbol);
    PUSH(symbols, analysis_symbol(analysis, ROLE_ENTRY, sweeper->counter->variable));
    EACH(symbol, symbols) {
        int base = (*symbol)->is_array ? analysis_variable(analysis, (*symbol)->variable)->base : NONE;
        Term read = base == NONE ? *symbol : analysis_symbol(analysis, ROLE_VARIABLE, base);
        if (!read->is_array && read != sweeper->past && !check_may_read(sweeper->chooser, sweeper->loop, exit, read))
            return false;
    }
    return true;
}

/* An exit that finds the fact and the counter as they were at the head. */
static EdgeList first_exit(const Sweeper *sweeper, Term fact, Term instance) {
    const Analysis *analysis = sweeper->analysis;
    const Graph *graph = analysis->graph;
    const LoopNode *node = &graph->loops[sweeper->loop];
    int counter = sweeper->counter->variable;
    EdgeList points = {0};
    EACH(exit, node->exits) {
        if (points.count == 0 && check_may_follow(analysis, exit->edge) &&
            state_read(graph, exit->state, counter) == state_read(graph, node->head, counter) &&
            graph_instantiate(graph, sweeper->loop, exit->state, fact) ==
                graph_instantiate(graph, sweeper->loop, node->head, fact) &&
            may_read_at(sweeper, exit->edge, instance))
            PUSH(points, exit->edge);
    }
    return points;
}

/* Sets the fact's index so that its first element is one that the loop accessed. */
static void try_element(const Sweeper *sweeper, Term accessed, Check *check) {
    Term element = term_collect(check->formula, TERM_SELECT).at[0];
    Term index = term_subtract(accessed->parts[1], term_subtract(element->parts[1], term_bound(0)));
    Term instance = term_replace(check->formula, term_bound(0), index);
    Sweep *sweep = NEW(Sweep, 1);
    *sweep = (Sweep){sweeper->counter, index, ordered_literals(sweeper, instance)};
    if (sweep->literals.count == 0 || term_contains(instance, term_bound(0)) || term_contains(instance, term_bound(1)))
        return;
    if (expression_of_sweep(sweeper->analysis, sweep))
        check->points = first_exit(sweeper, check->formula, instance);
    if (check->points.count > 0)
        check->sweep = sweep;
}

/* A sweep recomputes the counter's past values by adding a constant, so that must be exactly what the loop did,
 * including any wrap-around. */
static bool can_be_replayed(const Analysis *analysis, const Changing *counter) {
    Type type = analysis_variable(analysis, counter->variable)->type;
    Term stepped = term_offset(counter->symbol, counter->step);
    return counter->has_constant_step && counter->step != 0 && !type.is_pointer && type.bits >= 8 &&
           wide_log2(type.bits) >= 0 && (counter->next == stepped || counter->next == term_wrap(stepped, type));
}

static bool wants_sweep(const Check *check, int loop) {
    return check->loop == loop && !check->sweep && term_has_role(check->formula, ROLE_BOUND) &&
           term_collect(check->formula, TERM_SELECT).count > 0;
}

/* It has no accessed elements when the loop cannot be swept with this counter. */
static Sweeper sweeper_for(const Analysis *analysis, int loop, const Changing *counter) {
    Sweeper sweeper = {.analysis = analysis, .loop = loop, .counter = counter};
    sweeper.past = analysis_symbol(analysis, ROLE_BOUND, counter->variable);
    if (can_be_replayed(analysis, counter) && is_undisturbed(analysis->flow, loop))
        find_accessed(&sweeper);
    return sweeper;
}

bool sweeps_are_possible(const Analysis *analysis) {
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        EACH(counter, analysis->loops[loop].changing) {
            if (sweeper_for(analysis, loop, counter).accessed.count > 0)
                return true;
        }
    }
    return false;
}

static void place_with(Chooser *chooser, Sweeper sweeper) {
    sweeper.chooser = chooser;
    EACH(check, chooser->checks) {
        EACH(accessed, sweeper.accessed) {
            if (wants_sweep(check, sweeper.loop))
                try_element(&sweeper, *accessed, check);
        }
    }
}

void place_sweeps(Chooser *chooser) {
    const Analysis *analysis = chooser->analysis;
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        EACH(counter, analysis->loops[loop].changing)
            place_with(chooser, sweeper_for(analysis, loop, counter));
    }
}
