/* Pointers where memory is reached by address, as the code and the facts about it both compute them.
 *
 * The offset in `p[i + 1]` wraps: with an `unsigned long i` at its greatest, that is `p[0]`. Nor can a lone index be
 * trusted, since GCC makes the same code of `p[i]` and `p[(long) i]`. So an address is a pointer plus one wrapped
 * offset. Bounds remove the wrap wherever the index is narrower than a pointer. */
#ifndef HOLDFAST_ENGINE_LOGIC_ADDRESS_H
#define HOLDFAST_ENGINE_LOGIC_ADDRESS_H

#include "engine/term/term.h"

/* The variable or the view of memory that `x` reads, if `x` is a pointer; otherwise NULL. */
const Variable *pointer_variable(const Function *function, Term x);
/* Whether a pointer is among the parts of a sum. */
bool sum_has_pointer(const Function *function, Term x);
/* The one pointer that an address is an offset from, or NULL. */
Term address_base(const Function *function, Term address);

Term address_add(const Function *function, Term address, Term bytes);
/* The condition under which that wraps nothing. */
Term address_add_is_exact(const Function *function, Term address, Term bytes);

/* An address or an offset without its wraps, as the source has it. It equals `x` only modulo the size of
 * the address space. */
Term address_as_written(const Function *function, Term x);

#endif
