/* What the linker can connect a file to. `prove --entry` needs this, since it takes its files for the whole program. */
#ifndef HOLDFAST_PLUGIN_LINKAGE_H
#define HOLDFAST_PLUGIN_LINKAGE_H

#include "gcc-plugin/ir.h"

namespace holdfast {

/* Fills in the unit's imports and exports. */
void list_linkage(Unit &unit);

/* Whether a function that this file defines takes the place of one that the C library calls, as `malloc` does. */
bool library_may_call(tree function_decl);

/* Whether it may even run where the source has no call of it: `memcpy` for a struct's copy, a sanitizer's hook. */
bool compiler_may_call(tree function_decl);

/* `puts` for `__wrap_puts`, which the linker's --wrap puts in its place; otherwise null. */
const char *wrapped_symbol(tree function_decl);

} // namespace holdfast

#endif
