/* Dooms: conditions at a loop's head under which the run is certain to index out of bounds or divide by zero. */
#ifndef HOLDFAST_ENGINE_CHECKS_DOOM_H
#define HOLDFAST_ENGINE_CHECKS_DOOM_H

#include "engine/checks/checks.h"

typedef struct {
    TermList literals; /* all of them hold */
    const Obligation *obligation;
    Term index, limit; /* the failing index and the array's size, where known */
} Doom;

typedef LIST(Doom) DoomList;

typedef struct {
    bool is_bounded; /* it cannot spin, nor stop the program */
    bool bound_is_known;
    DoomList dooms;
} LoopDooms;

/* Finds and proves the dooms of one loop; those of its inner loops must be known. */
void dooms_find(Analysis *analysis, int loop, LoopDooms *all);

/* Without literals that others imply; false when they contradict each other. */
bool literals_simplify(TermList *literals);

#endif
