/* Operations on floats, as exact bodies name them: "\float add dd", with letters for the operands and the result. A run
 * keeps each float as the bits of the double that equals it. */
#ifndef HOLDFAST_ENGINE_EXEC_FLOATS_H
#define HOLDFAST_ENGINE_EXEC_FLOATS_H

#include "engine/exec/exec.h"

#define FLOAT_OPERATION "\\float "
#define FLOAT_CONSTANT FLOAT_OPERATION "constant "

bool is_float_operation(const char *callee);
/* All that are not numbers get the same bits. */
Wide float_bits(double number);
double float_of_bits(Wide bits);
/* Of a call that starts with FLOAT_CONSTANT. */
double float_constant(const char *callee);
Datum float_operate(Machine *machine, const Datum *arguments);

#endif
