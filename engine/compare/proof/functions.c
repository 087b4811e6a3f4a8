/* Functions of unknown meaning. One with many arguments takes them one at a time, so an array of two indexes is enough
 * for all. */
#include "engine/compare/proof/symbolic.h"

#include "common/fnv.h"

#include <string.h>

static TableSlot *slot_named(Table *table, const char *name) {
    return table_slot(table, fnv_add(FNV_START, name, strlen(name)));
}

Term name_term(Proof *proof, const char *name) {
    TableSlot *slot = slot_named(&proof->names, name);
    slot->number = slot->number > 0 ? slot->number : (int)proof->names.count;
    return term_constant(slot->number);
}

static Term function_named(Proof *proof, const char *name, Wide low, Wide high) {
    TableSlot *slot = slot_named(&proof->functions, name);
    if (!slot->item)
        slot->item = (void *)term_intern((struct TermNode){.kind = TERM_SYMBOL,
                                                           .role = ROLE_INITIAL,
                                                           .variable = NONE,
                                                           .constant = (Wide)proof->functions.count,
                                                           .is_array = true,
                                                           .low = low,
                                                           .high = high});
    return slot->item;
}

Term apply(Proof *proof, Term function, Term argument) {
    return term_select(function_named(proof, "apply", -WIDE_INFINITY, WIDE_INFINITY), 2, (Term[]){function, argument});
}

Term result_of(Proof *proof, Term applied, Type type) {
    return term_select(function_named(proof, type_name(type), type_min(type), type_max(type)), 1, &applied);
}

Term any_token(void) {
    return term_fresh_number(-WIDE_INFINITY, WIDE_INFINITY);
}
