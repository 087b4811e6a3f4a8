/* A recursion cannot be inlined, and few have a contract that says all they compute. But `fibonacci(15)` is a constant
 * like `3 * 5`, provided that the function computes with its arguments alone. The interpreter works it out. */
#ifndef HOLDFAST_ENGINE_EXEC_CONSTANT_CALLS_H
#define HOLDFAST_ENGINE_EXEC_CONSTANT_CALLS_H

#include "common/ir.h"

/* In a promoted unit that is not linked yet, puts its result for each such call that returns without any failure. */
void fold_constant_calls(Unit *unit);

#endif
