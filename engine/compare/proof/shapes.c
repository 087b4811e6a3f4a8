/* `while (c) s` and `if (c) do s while (c)` run in step only if the first is cut after its test, and not at its head.
 */
#include "engine/compare/proof/symbolic.h"

/* An exception's block stops, and is no part of a test. */
static bool has_way_out(const Flow *flow, const Loop *loop, int block) {
    EACH(successor, flow->function->blocks.at[block].successors) {
        const Block *next = &flow->function->blocks.at[*successor];
        if (!loop_contains(flow, loop, *successor) && (next->successors.count > 0 || next->end == END_RETURN))
            return true;
    }
    return false;
}

bool shape_tests_last(const Flow *flow, const Loop *loop) {
    int position = loop->last;
    while (position > loop->first && flow->function->blocks.at[flow->order.at[position]].code.count == 0 &&
           flow->function->blocks.at[flow->order.at[position]].end == END_GOTO)
        position--;
    return has_way_out(flow, loop, flow->order.at[position]);
}

/* Every iteration must pass through the cut, so nothing before it may jump past it or back to the head. */
int shape_cut(Shape shape, const Flow *flow, int number) {
    const Loop *loop = &flow->loops.at[number];
    if (shape.tests == 0 || shape_tests_last(flow, loop))
        return loop->first;
    int tests = 0;
    int farthest = loop->first;
    for (int position = loop->first; position <= loop->last; position++) {
        int block = flow->order.at[position];
        if (flow->loop_of[block] != number)
            break;
        if (tests >= shape.tests && farthest == position)
            return position;
        tests += has_way_out(flow, loop, block);
        EACH(successor, flow->function->blocks.at[block].successors) {
            if (*successor == loop->head)
                return loop->first;
            if (loop_contains(flow, loop, *successor))
                farthest = (int)wide_max(farthest, flow->position[*successor]);
        }
    }
    return loop->first;
}
