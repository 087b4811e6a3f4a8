/* Finds every cycle, irreducible ones too, by splitting the graph into strongly connected components, removing the
 * edges to each one's head, and splitting again. */
#include "engine/flow/flow.h"

typedef struct {
    Flow *flow;
    int *region; /* the innermost loop known so far to hold the block */
    int *number, *lowest;
    bool *on_stack;
    int counter;
    IntList stack;
} Finder;

typedef LIST(IntList) Components;

static IntList successors_of(const Flow *flow, int block) {
    return flow->function->blocks.at[block].successors;
}

static bool may_follow(const Finder *finder, int region, int block) {
    return finder->region[block] == region && (region == NONE || finder->flow->loops.at[region].head != block);
}

/* Tarjan's algorithm, which yields the components last first. */
static void search(Finder *finder, int region, int block, Components *components) {
    finder->number[block] = finder->lowest[block] = ++finder->counter;
    int stack_base = finder->stack.count;
    PUSH(finder->stack, block);
    finder->on_stack[block] = true;
    IntList successors = successors_of(finder->flow, block);
    for (int i = successors.count - 1; i >= 0; i--) {
        int next = successors.at[i];
        if (!may_follow(finder, region, next))
            continue;
        if (finder->number[next] == 0)
            search(finder, region, next, components);
        if (finder->on_stack[next] && finder->lowest[next] < finder->lowest[block])
            finder->lowest[block] = finder->lowest[next];
    }
    if (finder->lowest[block] != finder->number[block])
        return;
    int size = finder->stack.count - stack_base;
    IntList component = {arena_copy(NULL, finder->stack.at + stack_base, sizeof(int) * (size_t)size), size, size};
    EACH(member, component)
        finder->on_stack[*member] = false;
    finder->stack.count = stack_base;
    PUSH(*components, component);
}

static void order_region(Finder *finder, int region, int start) {
    Flow *flow = finder->flow;
    Components components = {0};
    search(finder, region, start, &components);
    for (int i = components.count - 1; i >= 0; i--) {
        IntList blocks = components.at[i];
        int head = blocks.at[0];
        bool repeats = int_list_find(successors_of(flow, head), head) >= 0 && may_follow(finder, region, head);
        if (blocks.count == 1 && !repeats) {
            flow->position[head] = flow->order.count;
            PUSH(flow->order, head);
            continue;
        }
        int loop = flow->loops.count;
        PUSH(flow->loops, ((Loop){.head = head, .parent = region, .first = flow->order.count}));
        EACH(block, blocks) {
            finder->region[*block] = loop;
            finder->number[*block] = 0;
        }
        order_region(finder, loop, head);
        flow->loops.at[loop].last = flow->order.count - 1;
    }
}

static void note_statement(const Function *function, const Statement *statement, Bits groups_seen, Loop *loop) {
    loop->size++;
    loop->has_call |= statement->op == OP_CALL && statement->group != NONE;
    loop->may_stop |= statement_may_stop(statement);
    if (statement->group != NONE && !bits_has(groups_seen, statement->group)) {
        bits_add(groups_seen, statement->group);
        EACH(member, function->groups.at[statement->group].variables)
            bits_add(loop->written, *member);
    }
    if (statement->target != NONE) {
        bits_add(loop->written, statement->target);
        bits_add(loop->assigned, statement->target);
        bits_add(loop->mentioned, statement->target);
    }
    EACH(operand, statement->operands) {
        if (operand->variable >= 0)
            bits_add(loop->mentioned, operand->variable);
    }
}

static void note_edges(const Flow *flow, int block, Loop *loop) {
    EACH(before, flow->predecessors[block]) {
        if (!loop_contains(flow, loop, *before)) {
            PUSH(loop->entries, ((Edge){*before, block}));
            loop->irreducible |= block != loop->head;
        }
    }
    IntList successors = successors_of(flow, block);
    for (int i = 0; i < successors.count; i++) {
        if (!loop_contains(flow, loop, successors.at[i]) && int_list_find(successors, successors.at[i]) == i)
            PUSH(loop->exits, ((Edge){block, successors.at[i]}));
    }
}

static void describe_loop(const Flow *flow, Loop *loop) {
    const Function *function = flow->function;
    loop->written = bits_new(function->variables.count);
    loop->assigned = bits_new(function->variables.count);
    loop->mentioned = bits_new(function->variables.count);
    Bits groups_seen = bits_new(function->groups.count);
    for (int position = loop->first; position <= loop->last; position++) {
        const Block *block = &function->blocks.at[flow->order.at[position]];
        EACH(statement, block->code)
            note_statement(function, statement, groups_seen, loop);
        if (block->operand.variable >= 0)
            bits_add(loop->mentioned, block->operand.variable);
        note_edges(flow, flow->order.at[position], loop);
    }
    EACH(variable, flow->slotted) {
        int base = function->variables.at[*variable].base;
        if (base != NONE && bits_has(loop->written, base))
            bits_add(loop->written, *variable);
    }
}

Flow *flow_find_loops(const Function *function) {
    int count = function->blocks.count;
    Flow *flow = NEW(Flow, 1);
    *flow = (Flow){.function = function,
                   .position = NEW(int, count),
                   .loop_of = NEW(int, count),
                   .predecessors = NEW(IntList, count)};
    Finder finder = {.flow = flow,
                     .region = flow->loop_of,
                     .number = NEW(int, count),
                     .lowest = NEW(int, count),
                     .on_stack = NEW(bool, count)};
    for (int b = 0; b < count; b++)
        flow->position[b] = flow->loop_of[b] = NONE;
    order_region(&finder, NONE, 0);
    EACH(block, flow->order) {
        EACH(next, function->blocks.at[*block].successors) {
            IntList *known = &flow->predecessors[*next];
            if (known->count == 0 || known->at[known->count - 1] != *block)
                PUSH(*known, *block);
        }
    }
    flow_assign_slots(flow);
    EACH(loop, flow->loops)
        describe_loop(flow, loop);
    return flow;
}
