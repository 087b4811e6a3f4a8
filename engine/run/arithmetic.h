/* The rules of the IR's arithmetic for every run, undefined behaviour included. */
#ifndef HOLDFAST_ENGINE_RUN_ARITHMETIC_H
#define HOLDFAST_ENGINE_RUN_ARITHMETIC_H

#include "common/ir.h"

typedef struct {
    Wide number;       /* in the target's type */
    bool overflows;    /* the exact result lies outside that type */
    bool is_undefined; /* a zero divisor, a bad shift count, or an overflow of a type that does not wrap */
} Calculation;

/* For the operations from OP_COPY to OP_SELECT. */
Calculation calculate(Op op, const Variable *target, Wide x, Wide y, Wide z);

#endif
