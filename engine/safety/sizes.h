/* Obligations on the arithmetic that an allocation's size comes from. */
#ifndef HOLDFAST_ENGINE_SAFETY_SIZES_H
#define HOLDFAST_ENGINE_SAFETY_SIZES_H

#include "engine/safety/pointers.h"

/* By variable: whether its value goes into the size of a block. */
bool *sizes_find(const Pointers *pointers);
/* Emits the check that goes before the statement, if it needs one. */
void sizes_require_no_wrap(const Pointers *pointers, const bool *is_size, const Statement *statement, Emitter *emitter);

#endif
