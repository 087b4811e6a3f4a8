/* Builds the graph by running the blocks symbolically, in order, merging the states that arrive at each. */
#include "engine/graph/graph.h"

#include <stdlib.h>

enum { UNROLLING_BUDGET = 6000, MOST_MERGED_VALUES = 100000, ALWAYS_MERGED_VARIABLES = 16 };

typedef struct {
    Graph *graph;
    const Flow *flow;
    Arena *scratch;       /* holds the next two */
    ArrivalList *waiting; /* at each block */
    Term *block_locals;
    int rounds, statements_left; /* when unrolling */
} Builder;

static State copy_state(const Graph *graph, State state) {
    state.values = values_copy(graph->arena, state.values);
    return state;
}

static bool is_worth_merging(const Builder *builder, ArrivalList arrivals, int variable) {
    bool all_known = true;
    EACH(arrival, arrivals) {
        if (flow_is_live(builder->flow, arrival->edge.to, variable))
            return true;
        all_known &= state_peek(builder->graph, arrival->state, variable) != NULL;
    }
    return all_known && builder->flow->function->variables.at[variable].kind != VARIABLE_TEMPORARY;
}

static int ascending(const void *left, const void *right) {
    return *(const int *)left - *(const int *)right;
}

static IntList variables_that_differ(const Flow *flow, ArrivalList arrivals) {
    IntList slots = {0};
    for (int i = 1; i < arrivals.count; i++)
        values_list_differences(arrivals.at[i - 1].state.values, arrivals.at[i].state.values, &slots);
    if (slots.count > 1)
        qsort(slots.at, (size_t)slots.count, sizeof *slots.at, ascending);
    IntList variables = {0};
    for (int i = 0; i < slots.count; i++) {
        if (i == 0 || slots.at[i] != slots.at[i - 1])
            PUSH(variables, flow->slotted.at[slots.at[i]]);
    }
    return variables;
}

/* Joins the states that arrive at a block. Unless `keep` is set, the result overwrites the first arrival's values. */
static State merge(const Builder *builder, ArrivalList arrivals, bool keep) {
    const Graph *graph = builder->graph;
    if (arrivals.count == 0)
        return (State){0};
    State merged = keep ? copy_state(graph, arrivals.at[0].state) : arrivals.at[0].state;
    if (arrivals.count == 1)
        return merged;
    PathList paths = {0};
    EACH(arrival, arrivals)
        PUSH(paths, arrival->state.path);
    Junction *junction = junction_new(paths);
    Term *values = NEW(Term, arrivals.count);
    IntList differing = variables_that_differ(builder->flow, arrivals);
    /* A thousand cases that each set a variable of their own would make a million terms. Then the first live variables
     * are merged, and the rest become arbitrary. */
    int room = ALWAYS_MERGED_VARIABLES + MOST_MERGED_VALUES / arrivals.count;
    bool is_crowded = differing.count > room;
    EACH(variable, differing) {
        bool is_wanted = is_crowded ? room > 0 && flow_is_live(builder->flow, arrivals.at[0].edge.to, *variable)
                                    : is_worth_merging(builder, arrivals, *variable);
        room -= is_wanted;
        for (int i = 0; is_wanted && i < arrivals.count; i++)
            values[i] = state_read(graph, arrivals.at[i].state, *variable);
        values_set(merged.values, graph->slot[*variable], is_wanted ? junction_value(junction, values) : NULL);
    }
    merged.path = junction_path(junction);
    return merged;
}

static State take_arrivals(Builder *builder, int block) {
    State state = merge(builder, builder->waiting[block], false);
    builder->waiting[block].count = 0;
    return state;
}

static void send(Builder *builder, Edge edge, State state) {
    const Flow *flow = builder->flow;
    PUSH(builder->waiting[edge.to], ((Arrival){edge, state}));
    for (int loop = flow->loop_of[edge.from]; loop != NONE && builder->rounds == 0;
         loop = flow->loops.at[loop].parent) {
        if (loop_contains(flow, &flow->loops.at[loop], edge.to))
            break;
        PUSH(builder->graph->loops[loop].exits, ((Arrival){edge, copy_state(builder->graph, state)}));
    }
}

static bool leads_out(const Function *function, int block) {
    for (int hops = 0; hops < 3 && function->blocks.at[block].end == END_GOTO; hops++)
        block = function->blocks.at[block].successors.at[0];
    return function->blocks.at[block].successors.count == 0;
}

/* After `if (x != 0) return;` the variable is 0, and the learners should see that. */
static void apply_equality(State state, Term condition) {
    Term sum = condition->kind == TERM_EQ ? condition->parts[0] : NULL;
    for (int i = 0; sum && i < sum_count(sum); i++) {
        Term symbol = sum_part(sum, i);
        Wide sign = sum_coefficient(sum, i);
        Term value = term_combine(symbol, -sign, sum);
        if (symbol->kind != TERM_SYMBOL || symbol->role == ROLE_HEAD || symbol->role == ROLE_VARIABLE ||
            wide_abs(sign) != 1 || term_contains(value, symbol))
            continue;
        values_replace(state.values, symbol, value);
        return;
    }
}

static void run_block(Builder *builder, int number, State state) {
    Graph *graph = builder->graph;
    const Block *block = &builder->flow->function->blocks.at[number];
    Cursor cursor = {graph, state, builder->block_locals, number};
    EACH(statement, block->code)
        cursor_execute(&cursor, statement);
    builder->statements_left -= block->code.count + 1;
    if (block->end == END_RETURN)
        PUSH(graph->returns, ((Arrival){{number, NONE}, cursor.state}));

    TermList conditions = cursor_branch(&cursor, block);
    const Path **arms = NEW(const Path *, conditions.count);
    path_fork(cursor.state.path, conditions, arms);
    int loop = builder->flow->loop_of[number];
    if (loop != NONE && block->end == END_BRANCH && builder->rounds == 0)
        PUSH(graph->loops[loop].tests, conditions.at[0]);
    for (int i = 0; i < conditions.count; i++) {
        if (!arms[i])
            continue;
        State sent = i + 1 < conditions.count ? copy_state(graph, cursor.state) : cursor.state;
        sent.path = arms[i];
        if (loop == NONE && block->end == END_BRANCH && leads_out(builder->flow->function, block->successors.at[1 - i]))
            apply_equality(sent, conditions.at[i]);
        send(builder, (Edge){number, block->successors.at[i]}, sent);
    }
}

static void run_loop(Builder *builder, int loop);

/* `loop` is the innermost that holds all of these positions. */
static void run_positions(Builder *builder, int loop, int first, int last) {
    const Flow *flow = builder->flow;
    for (int position = first; position <= last; position++) {
        int block = flow->order.at[position];
        if (flow->loop_of[block] != loop) {
            run_loop(builder, flow->loop_of[block]);
            position = flow->loops.at[flow->loop_of[block]].last;
        } else if (builder->waiting[block].count > 0) {
            run_block(builder, block, take_arrivals(builder, block));
        }
    }
}

/* A goto into a loop's body bypasses the head, where the loop is cut. So a fresh flag splits each such entry: either
 * the run has not yet reached the head, and goes on from where it entered, or it has, and the head's state covers it.
 * Returns the path of all runs that have reached the head. */
static const Path *split_side_entries(Builder *builder, const Loop *loop) {
    PathList to_head = {0};
    Term on_its_way = term_fresh_flag();
    for (int position = loop->first; position <= loop->last; position++) {
        EACH(arrival, builder->waiting[builder->flow->order.at[position]]) {
            const Path *passed = arrival->state.path;
            if (position != loop->first) {
                const Path *arms[2];
                path_fork(arrival->state.path, (TermList){(Term[]){on_its_way, term_not(on_its_way)}, 2, 2}, arms);
                arrival->state.path = arms[0];
                passed = arms[1];
            }
            PUSH(to_head, passed);
        }
    }
    return junction_path(junction_new(to_head));
}

static ArrivalList entries_of(const Builder *builder, const Loop *loop) {
    ArrivalList entries = {0};
    for (int position = loop->first; position <= loop->last; position++) {
        EACH(arrival, builder->waiting[builder->flow->order.at[position]])
            PUSH(entries, *arrival);
    }
    return entries;
}

static void run_body(Builder *builder, int number) {
    const Loop *loop = &builder->flow->loops.at[number];
    LoopNode *node = &builder->graph->loops[number];
    run_block(builder, loop->head, copy_state(builder->graph, node->head));
    run_positions(builder, number, loop->first + 1, loop->last);
    node->back = take_arrivals(builder, loop->head);
}

static void unroll(Builder *builder, int number) {
    const Loop *loop = &builder->flow->loops.at[number];
    for (int round = 0; round <= builder->rounds; round++) {
        if (round > 0 && (builder->waiting[loop->head].count == 0 || builder->statements_left < 0))
            break;
        run_positions(builder, number, loop->first, loop->last);
    }
    builder->waiting[loop->head].count = 0;
}

static void run_loop(Builder *builder, int number) {
    if (builder->rounds > 0) {
        unroll(builder, number);
        return;
    }
    const Graph *graph = builder->graph;
    const Function *function = builder->flow->function;
    const Loop *loop = &builder->flow->loops.at[number];
    LoopNode *node = &graph->loops[number];
    ArrivalList entries = entries_of(builder, loop);
    if (entries.count == 0)
        return;
    /* A variable gets its symbol when first read, so copies of one state would each make their own. An entry into the
     * middle of the body goes on with its own state, so the loop's variables are read before anything is copied. */
    EACH_BIT(v, loop->mentioned, function->variables.count) {
        EACH(entry, entries) {
            if (flow_is_live(builder->flow, entry->edge.to, v))
                state_read(graph, entry->state, v);
        }
    }
    node->entry = merge(builder, entries, true);
    /* Splitting narrows the side entries' paths, so it follows the merge: the entry values must cover all runs. */
    if (loop->irreducible)
        node->entry.path = split_side_entries(builder, loop);
    node->start = loop->irreducible ? take_arrivals(builder, loop->head) : node->entry;
    builder->waiting[loop->head].count = 0;
    node->frontier = terms_count();
    node->head = copy_state(graph, node->entry);
    EACH_BIT(v, loop->written, function->variables.count) {
        if (graph->slot[v] == NONE)
            continue;
        bool is_wanted = bits_has(loop->mentioned, v) || flow_is_live(builder->flow, loop->head, v);
        Term value = is_wanted ? term_fresh(ROLE_HEAD, v, &function->variables.at[v]) : NULL;
        values_set(node->head.values, graph->slot[v], value);
        if (value)
            PUSH(node->changed, value);
    }
    run_body(builder, number);
}

/* `lender` may be NULL. */
static Builder start_building(const Flow *flow, Graph *lender) {
    const Function *function = flow->function;
    Graph *graph = NEW(Graph, 1);
    *graph = (Graph){.flow = flow, .arena = arena_new(), .slot = flow->slot, .lender = lender ? lender : graph};
    graph->loops = NEW_IN(graph->arena, LoopNode, flow->loops.count);
    if (!lender)
        graph->forgotten = NEW_IN(graph->arena, Values *, function->groups.count);
    Arena *scratch = arena_new();
    return (Builder){.graph = graph,
                     .flow = flow,
                     .scratch = scratch,
                     .waiting = NEW_IN(scratch, ArrivalList, function->blocks.count),
                     .block_locals = NEW_IN(scratch, Term, function->variables.count)};
}

static Graph *finish_building(Builder builder) {
    arena_free(builder.scratch);
    return builder.graph;
}

static State symbolic_state(const Graph *graph, Role role) {
    const Flow *flow = graph->flow;
    const Path *root = path_root();
    Values **symbols = &graph->lender->symbols[role];
    if (!*symbols) {
        *symbols = values_new(graph->lender->arena, flow->slotted.count);
        EACH(v, flow->slotted)
            values_set(*symbols, flow->slot[*v], term_symbol(role, *v, &flow->function->variables.at[*v]));
    }
    return (State){root, values_copy(graph->arena, *symbols)};
}

static Graph *build_function(const Flow *flow, int rounds) {
    Builder builder = start_building(flow, NULL);
    builder.rounds = rounds;
    builder.graph->is_unrolled = rounds > 0;
    builder.statements_left = UNROLLING_BUDGET;
    run_block(&builder, 0, symbolic_state(builder.graph, ROLE_INITIAL));
    run_positions(&builder, NONE, 1, flow->order.count - 1);
    return finish_building(builder);
}

Graph *graph_of_function(const Flow *flow) {
    return build_function(flow, 0);
}

Graph *graph_of_short_runs(const Flow *flow, int rounds) {
    return build_function(flow, rounds);
}

static Builder build_iteration(const Flow *flow, Graph *lender, int loop) {
    Builder builder = start_building(flow, lender);
    LoopNode *node = &builder.graph->loops[loop];
    node->entry = symbolic_state(builder.graph, ROLE_ENTRY);
    node->head = symbolic_state(builder.graph, ROLE_VARIABLE);
    run_body(&builder, loop);
    return builder;
}

Graph *graph_of_iteration(Graph *function, int loop) {
    return finish_building(build_iteration(function->flow, function, loop));
}

Graph *graph_from_head(const Flow *flow, int loop) {
    Builder builder = build_iteration(flow, NULL, loop);
    while (loop != NONE) {
        int outer = flow->loops.at[loop].parent;
        int last = outer == NONE ? flow->order.count - 1 : flow->loops.at[outer].last;
        run_positions(&builder, outer, flow->loops.at[loop].last + 1, last);
        if (outer != NONE) {
            builder.graph->loops[outer].entry = symbolic_state(builder.graph, ROLE_INITIAL);
            builder.graph->loops[outer].back = take_arrivals(&builder, flow->loops.at[outer].head);
        }
        loop = outer;
    }
    return finish_building(builder);
}

static Graph *build_segment(const Flow *flow, int loop, bool lists_events) {
    Builder builder = start_building(flow, NULL);
    builder.graph->lists_events = lists_events;
    int first = loop == NONE ? 0 : flow->loops.at[loop].first;
    run_block(&builder, flow->order.at[first], symbolic_state(builder.graph, ROLE_VARIABLE));
    for (int position = first + 1; position < flow->order.count; position++) {
        int block = flow->order.at[position];
        bool is_head = flow->loop_of[block] != NONE && flow->loops.at[flow->loop_of[block]].head == block;
        if (!is_head && builder.waiting[block].count > 0)
            run_block(&builder, block, take_arrivals(&builder, block));
    }
    for (int next = 0; next < flow->loops.count; next++)
        builder.graph->loops[next].start = take_arrivals(&builder, flow->loops.at[next].head);
    return finish_building(builder);
}

Graph *graph_of_segment(const Flow *flow, int loop) {
    return build_segment(flow, loop, false);
}

Graph *graph_of_segment_with_events(const Flow *flow, int loop) {
    return build_segment(flow, loop, true);
}

void graph_free(Graph *graph) {
    arena_free(graph->arena);
}
