/* Where a loop stands in its nest and in the source, and at which end of its body it can be left. */
#include "engine/baseline/procedure/procedure.h"

int loop_depth(const Flow *flow, int loop) {
    int depth = 0;
    for (; loop != NONE; loop = flow->loops.at[loop].parent)
        depth++;
    return depth;
}

static bool has_effect(const Function *function, int block) {
    EACH(statement, function->blocks.at[block].code) {
        if (statement->synthetic || statement->op == OP_FORGET || statement->op == OP_ANY)
            continue;
        bool assigns = statement->target != NONE && function->variables.at[statement->target].name;
        if (assigns || statement->op == OP_STORE || (statement->op == OP_CALL && statement->group != NONE))
            return true;
    }
    return false;
}

/* Marks the blocks of the loop that a run can come to from the end of this one, passing no effect on the way. */
static void mark_idle_ways(const Flow *flow, const Loop *loop, int block, bool *is_reached) {
    IntList pending = {0};
    PUSH(pending, block);
    while (pending.count > 0) {
        const Block *from = &flow->function->blocks.at[pending.at[--pending.count]];
        EACH(next, from->successors) {
            if (is_reached[*next] || !loop_contains(flow, loop, *next))
                continue;
            is_reached[*next] = true;
            if (*next != loop->head && !has_effect(flow->function, *next))
                PUSH(pending, *next);
        }
    }
}

LoopTests loop_tests(const Flow *flow, int number) {
    const Function *function = flow->function;
    const Loop *loop = &flow->loops.at[number];
    bool *follows_head = NEW(bool, function->blocks.count);
    bool *follows_test = NEW(bool, function->blocks.count);
    if (!has_effect(function, loop->head))
        mark_idle_ways(flow, loop, loop->head, follows_head);
    follows_head[loop->head] = true;
    bool is_first = false;
    EACH(exit, loop->exits) {
        is_first |= follows_head[exit->from] && !has_effect(function, exit->from);
        mark_idle_ways(flow, loop, exit->from, follows_test);
    }
    if (follows_test[loop->head])
        return is_first ? TESTS_BOTH : TESTS_LAST;
    return is_first ? TESTS_FIRST : TESTS_WITHIN;
}

int loop_outermost(const Flow *flow, int loop) {
    while (flow->loops.at[loop].parent != NONE)
        loop = flow->loops.at[loop].parent;
    return loop;
}

IntList loops_in_source_order(const Flow *flow) {
    IntList order = {0};
    for (int loop = 0; loop < flow->loops.count; loop++) {
        int line = loop_line(flow->function, flow->loops.at[loop].head);
        PUSH(order, loop);
        int place = loop;
        for (; place > 0 && loop_line(flow->function, flow->loops.at[order.at[place - 1]].head) > line; place--)
            order.at[place] = order.at[place - 1];
        order.at[place] = loop;
    }
    return order;
}
