/* The one printer, for invariants, contracts and the facts file. As for read.h, the text is mathematics: only a cast
 * wraps, and pointers count in elements. No offset of a field appears in it, so it outlives a change to a layout. */
#ifndef HOLDFAST_ENGINE_LOGIC_PRINT_H
#define HOLDFAST_ENGINE_LOGIC_PRINT_H

#include "engine/flow/bits.h"
#include "engine/logic/address.h"
#include "engine/logic/read.h"

typedef struct {
    const Function *function;
    const Language *language;
    /* What the variable is called where the text is read, or NULL when no name means it there. */
    const char *(*name)(const void *context, int variable, NameUse use);
    const void *context;

    /* These may be left out. */
    const char *later; /* the word for a ROLE_NEXT value, such as `\next` */
    Bits leading;      /* variables that go on the left of a comparison */
    bool is_ascending; /* writes `a < b`, and not `b > a` */
    /* read_fact must give the very same term. That rules out `x == y` for numbers that are equal as they wrap, and
     * `p - q` for pointers, which need not lie whole elements apart. */
    bool reads_back;
} Printer;

/* Each gives NULL when the language cannot say it, or not briefly. */
const char *print_formula(const Printer *printer, Term formula);
const char *print_number(const Printer *printer, Term x);

#endif
