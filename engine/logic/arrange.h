/* The printer's second half: lays out a sum whose parts are already written. */
#ifndef HOLDFAST_ENGINE_LOGIC_ARRANGE_H
#define HOLDFAST_ENGINE_LOGIC_ARRANGE_H

#include "engine/logic/print.h"

typedef struct {
    const char *text;
    Wide coefficient;
    Term term;  /* NULL for a difference of pointers */
    int stride; /* of a pointer; otherwise 0 */
    bool leads;
} Item;

typedef struct {
    LIST(Item) items;
    Wide constant;
} Sum;

/* Brackets a text unless it binds as tightly as a name. NULL stays NULL. */
const char *bracketed(const char *text);

/* `start`, which may be empty, plus the sum. */
const char *arrange_sum(const char *start, Sum sum);

/* How a sum compares with zero. */
typedef enum { RELATION_AT_MOST, RELATION_EQUAL, RELATION_UNEQUAL } Relation;

/* With a modulus other than 0, it is the sum's remainder that is compared. NULL when it cannot be said. */
const char *arrange_comparison(const Printer *printer, Sum sum, Relation relation, Wide modulus);

#endif
