/* Takes references and pointers apart, into where they start and how far they go from there. */
#include "gcc-plugin/bounds/bounds.h"

#include "gcc-plugin/lower/lower.h"

namespace holdfast {

bool is_data_pointer(tree value) {
    tree type = TREE_TYPE(value);
    return POINTER_TYPE_P(type) && !FUNC_OR_METHOD_TYPE_P(TREE_TYPE(type)) &&
           ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(type)));
}

tree as_size(tree number) {
    return fold_convert(sizetype, number);
}

/* Negative unless the object really ends where its declaration says. `extern char end` names an address that the linker
 * chooses, and a collector scans the stack from a parameter or a volatile local. */
HOST_WIDE_INT certain_size(tree object) {
    if (TREE_CODE(object) == STRING_CST)
        return size_in_bytes_of(TREE_TYPE(object));
    if (!is_distinct_object(object) || object_size(object) <= 0)
        return -1;
    if (TREE_CODE(TREE_TYPE(object)) == ARRAY_TYPE)
        return has_reliable_length(object) ? object_size(object) : -1;
    if (VAR_P(object) && (DECL_EXTERNAL(object) || DECL_COMMON(object)))
        return -1;
    bool may_mark_stack = TREE_CODE(object) == PARM_DECL || TREE_THIS_VOLATILE(object);
    return may_mark_stack && !AGGREGATE_TYPE_P(TREE_TYPE(object)) ? -1 : object_size(object);
}

static Address moved(Address address, tree bytes) {
    address.offset = size_binop(PLUS_EXPR, address.offset, as_size(bytes));
    return address;
}

Address address_in(tree pointer) {
    if (TREE_CODE(pointer) == ADDR_EXPR)
        return address_of(TREE_OPERAND(pointer, 0));
    bool is_null = integer_zerop(pointer) && flag_delete_null_pointer_checks;
    bool is_followed = is_data_pointer(pointer) && (is_register(pointer) || is_null);
    return {is_followed ? pointer : NULL_TREE, NULL_TREE, size_zero_node};
}

Address address_of(tree reference, HOST_WIDE_INT *bytes) {
    poly_int64 width, position;
    tree offset = NULL_TREE;
    machine_mode mode = VOIDmode;
    int is_unsigned = 0, is_reversed = 0, is_volatile = 0;
    tree base =
        get_inner_reference(reference, &width, &position, &offset, &mode, &is_unsigned, &is_reversed, &is_volatile);
    Address address = {NULL_TREE, NULL_TREE, size_zero_node};
    HOST_WIDE_INT bits = -1, first = 0;
    bool is_plain = position.is_constant(&first) && first >= 0;
    if (bytes)
        *bytes =
            is_plain && width.is_constant(&bits) && bits > 0 ? CEIL(first % BITS_PER_UNIT + bits, BITS_PER_UNIT) : -1;
    if (!is_plain)
        return address;
    if (TREE_CODE(base) == MEM_REF)
        address = moved(address_in(TREE_OPERAND(base, 0)), TREE_OPERAND(base, 1));
    else if (certain_size(base) > 0)
        address.object = base;
    return moved(offset ? moved(address, offset) : address, size_int(first / BITS_PER_UNIT));
}

Source source_of(gimple *statement) {
    if (gcall *call = dyn_cast<gcall *>(statement))
        return source_of_call(call);
    if (!is_gimple_assign(statement) || !is_data_pointer(gimple_assign_rhs1(statement)))
        return {};
    tree value = gimple_assign_rhs1(statement);
    if (gimple_assign_rhs_code(statement) == POINTER_PLUS_EXPR)
        return {SOURCE_ADDRESS, moved(address_in(value), gimple_assign_rhs2(statement))};
    if (!gimple_assign_single_p(statement) && !gimple_assign_cast_p(statement))
        return {};
    if (is_register(value) || TREE_CODE(value) == ADDR_EXPR || CONSTANT_CLASS_P(value))
        return {SOURCE_ADDRESS, address_in(value)};
    return {SOURCE_LOAD, address_of(value)};
}

} // namespace holdfast
