/* A promoted function names memory by the pointer that reaches it: `*p`, `p[i]`, `p->x`. What is known under one
 * pointer is lost when that pointer moves, and says nothing of the array that it walks. Promotion finds the array
 * behind each pointer of a linked function, and turns the pointer into an index:
 *
 *     for (p = a; p < a + n; p++)        for (i = 0; i < n; i++)
 *         *p = 0;                            a[i] = 0;
 */
#ifndef HOLDFAST_ENGINE_MEMORY_POINTERS_POINTERS_H
#define HOLDFAST_ENGINE_MEMORY_POINTERS_POINTERS_H

#include "common/ir.h"

/* Gives the function new lists, so a copy that was made of it earlier stays as it was. False when nothing changed. The
 * result may be analysed, but not inlined. */
bool promote_pointers(Function *function);

#endif
