/* The sizes beyond which a function is skipped, so that generated code cannot make a build take hours or all memory.
 * docs/limits.md states them. */
#include "engine/flow/flow.h"
#include "engine/link/link.h"

/* Each block has a bit for every variable that outlives a block. Each loop has a graph of its own, and so has each loop
 * around it. */
#define MOST_BLOCKS_TIMES_SLOTS 500000000L
enum { MOST_LOOPS = 1000, DEEPEST_NEST = 32 };

static int deepest_nest(const Flow *flow) {
    int *depth = NEW(int, flow->loops.count);
    int deepest = 0;
    for (int loop = 0; loop < flow->loops.count; loop++) {
        int parent = flow->loops.at[loop].parent;
        depth[loop] = parent == NONE ? 1 : depth[parent] + 1;
        deepest = depth[loop] > deepest ? depth[loop] : deepest;
    }
    return deepest;
}

static const char *limit_exceeded(const Function *function) {
    /* Each loop has a block of its own, so most functions need no closer look. */
    if (function->blocks.count <= DEEPEST_NEST)
        return NULL;
    Arena *arena = arena_new();
    Arena *outer = arena_switch(arena);
    const Flow *flow = flow_find_loops(function);
    int loops = flow->loops.count;
    int depth = deepest_nest(flow);
    long bits = (long)function->blocks.count * flow->slotted.count;
    arena_switch(outer);
    arena_free(arena);
    if (bits > MOST_BLOCKS_TIMES_SLOTS)
        return "it is too large";
    if (loops > MOST_LOOPS)
        return arena_format("it has more than %d loops", MOST_LOOPS);
    return depth > DEEPEST_NEST ? arena_format("its loops are nested more than %d deep", DEEPEST_NEST) : NULL;
}

void link_skip_if_too_large(Function *function) {
    const char *excess = function->skipped ? NULL : limit_exceeded(function);
    if (excess)
        link_skip(function, excess);
}
