/* What attributes and array parameters say about sizes and null. None of it is certain enough for a check that stops a
 * program, so it only serves verdicts. */
#include "gcc-plugin/lower/lower.h"

namespace holdfast {

/* GCC keeps `a[static 4]` and `a[n]` as an `access` attribute of its own. A plain `a[4]` promises nothing. */
static void add_extent(Promise &promise, const attr_access &access, tree pointer) {
    if (access.mode == access_none)
        return;
    promise.is_non_null |= access.static_p;
    unsigned unspecified = 0;
    /* In `a[4][m]`, GCC takes m for the count of rows. */
    if (variably_modified_type_p(pointer, NULL_TREE))
        return;
    if (access.sizarg != UINT_MAX && access.vla_bounds(&unspecified) <= 1)
        promise.count_position = (int)access.sizarg;
    else if (access.static_p && access.minsize < INT_MAX)
        promise.count = (HOST_WIDE_INT)access.minsize;
}

std::vector<Promise> promises_of(tree function) {
    rdwr_map accesses;
    init_attr_rdwr_indices(&accesses, TYPE_ATTRIBUTES(TREE_TYPE(function)));
    bitmap non_null = get_nonnull_args(TREE_TYPE(function));
    std::vector<Promise> promises;
    int position = 0;
    for (tree parameter = DECL_ARGUMENTS(function); parameter; parameter = DECL_CHAIN(parameter), position++) {
        Promise promise;
        promise.position = position;
        promise.is_non_null = non_null && (bitmap_empty_p(non_null) || bitmap_bit_p(non_null, position));
        const attr_access *access = accesses.get(position);
        if (access && access->ptrarg == (unsigned)position)
            add_extent(promise, *access, TREE_TYPE(parameter));
        bool says_something = promise.is_non_null || promise.count_position != NONE || promise.count > 0;
        if (says_something && POINTER_TYPE_P(TREE_TYPE(parameter)))
            promises.push_back(promise);
    }
    BITMAP_FREE(non_null);
    return promises;
}

/* The engine has contracts for the C library, and reads the body of a function in this file. */
void tell_allocated_size(Lowering &lowering, gcall *call, int result) {
    tree callee = gimple_call_fndecl(call);
    tree type = gimple_call_fntype(call);
    tree attribute = type ? lookup_attribute("alloc_size", TYPE_ATTRIBUTES(type)) : NULL_TREE;
    if (!attribute || (callee && (!DECL_EXTERNAL(callee) || is_system_function(callee) || fndecl_built_in_p(callee))))
        return;
    std::vector<Operand> operands = {variable_operand(result)};
    for (tree factor = TREE_VALUE(attribute); factor; factor = TREE_CHAIN(factor)) {
        unsigned HOST_WIDE_INT position = tree_fits_uhwi_p(TREE_VALUE(factor)) ? tree_to_uhwi(TREE_VALUE(factor)) : 0;
        if (position == 0 || position > gimple_call_num_args(call))
            return;
        operands.push_back(operand_of(lowering, gimple_call_arg(call, position - 1)));
    }
    emit_effect(lowering, "\\allocated", operands);
}

} // namespace holdfast
