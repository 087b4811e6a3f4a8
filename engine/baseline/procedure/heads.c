/* When a loop's body begins with another loop, GCC gives the two one head if it optimises, and keeps an empty block
 * between them if it does not. Facts must be about the same loops either way, so the empty block is passed by. */
#include "engine/baseline/procedure/procedure.h"

/* The first block with something to do, or NONE in an empty cycle. */
static int past_empty_blocks(const Function *function, int number) {
    for (int passed = 0; passed < function->blocks.count; passed++) {
        const Block *block = &function->blocks.at[number];
        if (block->code.count > 0 || block->end != END_GOTO)
            return number;
        number = block->successors.at[0];
    }
    return NONE;
}

static bool can_redirect(const Flow *flow, int from, int to) {
    EACH(before, flow->predecessors[from]) {
        if (int_list_find(flow->function->blocks.at[*before].successors, to) != NONE)
            return false;
    }
    return true;
}

void merge_shared_heads(Function *function) {
    if (function->skipped)
        return;
    Arena *scratch = arena_new();
    Arena *outer = arena_switch(scratch);
    const Flow *flow = flow_find_loops(function);
    EACH(loop, flow->loops) {
        int next = past_empty_blocks(function, loop->head);
        int inner = next == NONE || next == loop->head ? NONE : flow->loop_of[next];
        if (inner == NONE || flow->loops.at[inner].head != next || !can_redirect(flow, loop->head, next))
            continue;
        EACH(before, flow->predecessors[loop->head]) {
            EACH(successor, function->blocks.at[*before].successors)
                *successor = *successor == loop->head ? next : *successor;
        }
    }
    arena_switch(outer);
    arena_free(scratch);
}
