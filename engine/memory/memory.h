/* A front end reaches all memory by address, through views. That suits a run, but the learners need scalars. Promotion
 * gives a variable of its own to each place that the source can name:
 *
 *     %1 = .len[s]                       %1 = s->len
 *     %2 = %1 + 1                        %2 = %1 + 1
 *     .len[s] = %2                       s->len = %2
 *                                        forget g0     # whatever else that store may have changed, such as t->len
 */
#ifndef HOLDFAST_ENGINE_MEMORY_MEMORY_H
#define HOLDFAST_ENGINE_MEMORY_MEMORY_H

#include "common/ir.h"

/* What promotion may take for granted beyond the language's own rules. */
typedef struct {
    bool is_unraced; /* no other thread writes what the function reads */
    bool is_apart;   /* memory keeps its type, and a buffer overlaps nothing that is reached in another way */
    /* The result is only for proofs, so it may name what no check could read. It also sums up what it writes. */
    bool is_thorough;
} Environment;

/* Makes `promoted` from a function whose memory is reached by address, and which stays as it is. Blocks keep their
 * numbers, and statements their sites. */
void memory_promote(const Function *addressed, Environment environment, const Unit *unit, Function *promoted);

/* The same for all of a unit. */
Unit *memory_promote_unit(const Unit *addressed, Environment environment);

/* Makes a scalar of each local array of one element. A copy that was made of the function earlier stays as it was. */
void memory_promote_single_elements(Function *function);

/* By the kinds of docs/ir.md alone. */
bool kinds_may_overlap(const char *first, const char *second);

/* How the source would write a view of one value under a pointer, or under an object such as `&x`. */
const char *memory_spell(const Language *language, const char *base, const Variable *view);

/* Leaves memory by address, and gives each write the group of the views that it may change. Proofs can then take each
 * view for an array. */
void memory_group_views(Function *function);

#endif
