/* From version 15 on, GCC marks each use of a field that has `counted_by`:
 *
 *     t = .ACCESS_WITH_SIZE (&p->items, &p->count, ...);
 *     x = (*t)[i];
 *
 * The count may change later, so it bounds only the accesses of that same expression. */
#include "gcc-plugin/bounds/bounds.h"

#include "gcc-plugin/lower/lower.h"

namespace holdfast {

static gimple *definition_of(tree value) {
    return value && TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : nullptr;
}

/* In `p->items[--p->count]`, the index is no longer below the count, and yet the element was there. */
static bool has_no_store_between(gimple *first, const gimple *last) {
    gimple_stmt_iterator at = gsi_for_stmt(first);
    for (gsi_next_nondebug(&at); !gsi_end_p(at) && gsi_stmt(at) != last; gsi_next_nondebug(&at)) {
        const gimple *statement = gsi_stmt(at);
        bool only_computes = is_gimple_assign(statement) && TREE_CODE(gimple_get_lhs(statement)) == SSA_NAME;
        if (!only_computes && !marks_counted_field(statement))
            return false;
    }
    return !gsi_end_p(at);
}

/* Null when the mark has a form that is not known here. */
static tree counted_bytes(const gimple *mark) {
    tree place = gimple_call_arg(mark, 1);
    if (const gassign *definition = safe_dyn_cast<gassign *>(definition_of(place)))
        place = gimple_assign_rhs1(definition);
    tree element = TREE_TYPE(TREE_TYPE(gimple_call_lhs(mark)));
    HOST_WIDE_INT size = size_in_bytes_of(TREE_CODE(element) == ARRAY_TYPE ? TREE_TYPE(element) : element);
    tree count = TREE_CODE(place) == ADDR_EXPR ? TREE_OPERAND(place, 0) : NULL_TREE;
    if (!count || size <= 0 || !INTEGRAL_TYPE_P(TREE_TYPE(count)) || TREE_THIS_VOLATILE(count))
        return NULL_TREE;
    tree elements = fold_build2(MAX_EXPR, TREE_TYPE(count), count, build_zero_cst(TREE_TYPE(count)));
    tree most = size_binop(TRUNC_DIV_EXPR, TYPE_MAX_VALUE(sizetype), size_int(size));
    return size_binop(MULT_EXPR, size_binop(MIN_EXPR, as_size(elements), most), size_int(size));
}

Address counted_address(const Need &need) {
    Address address = need.address;
    while (gassign *definition = safe_dyn_cast<gassign *>(definition_of(address.pointer))) {
        Source source = source_of(definition);
        if (source.kind != SOURCE_ADDRESS)
            return {};
        source.address.offset = size_binop(PLUS_EXPR, source.address.offset, address.offset);
        address = source.address;
    }
    gimple *mark = definition_of(address.pointer);
    if (!mark || !marks_counted_field(mark) || !has_no_store_between(mark, need.statement))
        return {};
    return {NULL_TREE, NULL_TREE, address.offset, counted_bytes(mark)};
}

} // namespace holdfast
