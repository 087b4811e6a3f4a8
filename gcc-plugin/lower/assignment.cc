/* Lowers GIMPLE assignments: arithmetic, addresses, loads and stores. What the IR cannot express gives an arbitrary
 * value. */
#include "gcc-plugin/exact/exact.h"

namespace holdfast {

struct Translation {
    tree_code code;
    Op op;
};

static const Translation TRANSLATIONS[] = {
    {NOP_EXPR, OP_COPY},
    {CONVERT_EXPR, OP_COPY},
    {PAREN_EXPR, OP_COPY},
    {PLUS_EXPR, OP_ADD},
    {MINUS_EXPR, OP_SUB},
    {POINTER_PLUS_EXPR, OP_ADD},
    {POINTER_DIFF_EXPR, OP_SUB},
    {MULT_EXPR, OP_MUL},
    {TRUNC_DIV_EXPR, OP_DIV},
    {EXACT_DIV_EXPR, OP_DIV},
    {TRUNC_MOD_EXPR, OP_REM},
    {MIN_EXPR, OP_MIN},
    {MAX_EXPR, OP_MAX},
    {BIT_AND_EXPR, OP_AND},
    {BIT_IOR_EXPR, OP_OR},
    {BIT_XOR_EXPR, OP_XOR},
    {LSHIFT_EXPR, OP_SHL},
    {RSHIFT_EXPR, OP_SHR},
    {NEGATE_EXPR, OP_NEG},
    {ABS_EXPR, OP_ABS},
    {ABSU_EXPR, OP_ABS},
    {BIT_NOT_EXPR, OP_NOT},
    {EQ_EXPR, OP_EQ},
    {NE_EXPR, OP_NE},
    {LT_EXPR, OP_LT},
    {LE_EXPR, OP_LE},
    {GT_EXPR, OP_GT},
    {GE_EXPR, OP_GE},
    {COND_EXPR, OP_SELECT},
};

static const Translation *translation_of(tree_code code) {
    for (const Translation &translation : TRANSLATIONS) {
        if (translation.code == code)
            return &translation;
    }
    return nullptr;
}

bool has_operation(tree_code code) {
    return translation_of(code) != nullptr;
}

Operand lower_comparison(Lowering &lowering, tree_code code, tree left, tree right) {
    const Translation *translation = translation_of(code);
    if (!translation || !is_modelled(TREE_TYPE(left)) || !is_modelled(TREE_TYPE(right)))
        return approximation(lowering, boolean_type_node);
    return compute(lowering, translation->op, boolean_type_node,
                   {operand_of(lowering, left), operand_of(lowering, right)});
}

static Operand signed_offset(Lowering &lowering, Operand offset) {
    if (offset.is_constant)
        return constant_operand(signed_bytes(offset.value));
    return compute(lowering, OP_COPY, ssizetype, {offset});
}

Operand advance(Lowering &lowering, Operand address, Operand bytes) {
    if (!is_present(address) || !is_present(bytes))
        return approximation(lowering, ptr_type_node);
    if (bytes.is_constant && bytes.value == 0)
        return address;
    return compute(lowering, OP_ADD, ptr_type_node, {address, signed_offset(lowering, bytes)});
}

/* The bytes between what `component` refers to and the start of what it is part of. */
static Operand offset_of_component(Lowering &lowering, tree component) {
    if (TREE_CODE(component) == COMPONENT_REF) {
        tree position = byte_position(TREE_OPERAND(component, 1));
        return TREE_CODE(position) == INTEGER_CST ? operand_of(lowering, position) : Operand();
    }
    HOST_WIDE_INT size = size_in_bytes_of(TREE_TYPE(component));
    if (TREE_CODE(component) != ARRAY_REF || size < 0)
        return {};
    Operand index = operand_of(lowering, TREE_OPERAND(component, 1));
    if (index.is_constant)
        return constant_operand(signed_bytes((unsigned HOST_WIDE_INT)index.value * size));
    return is_present(index) ? compute(lowering, OP_MUL, sizetype, {index, constant_operand(size)}) : index;
}

/* A run gets the letters of a short string. Of any other literal, it gets the size and where the first zero lies. */
static Operand address_of_literal(Lowering &lowering, tree literal) {
    static const size_t LONGEST_SPELT = 32;
    HOST_WIDE_INT size = size_in_bytes_of(TREE_TYPE(literal));
    const char *text = TREE_STRING_POINTER(literal);
    size_t length = strnlen(text, TREE_STRING_LENGTH(literal));
    if (size <= 0 || (HOST_WIDE_INT)length >= size)
        return approximation(lowering, ptr_type_node);
    int pointer = new_temporary(lowering, ptr_type_node);
    if (length > LONGEST_SPELT || (HOST_WIDE_INT)length + 1 != size) {
        emit_effect(lowering, "\\block", {constant_operand(size), constant_operand((HOST_WIDE_INT)length)}, pointer);
        return variable_operand(pointer);
    }
    std::vector<Operand> letters;
    for (size_t i = 0; i <= length; i++)
        letters.push_back(constant_operand(i < length ? (unsigned char)text[i] : 0));
    emit_effect(lowering, "\\text", letters, pointer);
    return variable_operand(pointer);
}

/* `s->name` is an object of its own to whoever walks it, though its address is only one into `*s`. */
static Operand marked_as_field(Lowering &lowering, tree component, Operand address) {
    bool is_reliable = has_reliable_length(component);
    if (!is_reliable && !is_sized_last_field(component))
        return address;
    Operand start = compute(lowering, OP_COPY, build_pointer_type(TREE_TYPE(TREE_TYPE(component))), {address});
    lowering.function->variables[start.variable].field_size = size_in_bytes_of(TREE_TYPE(component));
    lowering.function->variables[start.variable].is_last_field = !is_reliable;
    return start;
}

Operand lower_address(Lowering &lowering, tree reference) {
    if (handled_component_p(reference)) {
        Operand whole = lower_address(lowering, TREE_OPERAND(reference, 0));
        Operand address = advance(lowering, whole, offset_of_component(lowering, reference));
        bool is_marked = TREE_CODE(reference) == COMPONENT_REF && !lowering.is_exact;
        return is_marked ? marked_as_field(lowering, reference, address) : address;
    }
    if (TREE_CODE(reference) == MEM_REF) {
        Operand pointer = operand_of(lowering, TREE_OPERAND(reference, 0));
        return advance(lowering, pointer,
                       constant_operand((HOST_WIDE_INT)TREE_INT_CST_LOW(TREE_OPERAND(reference, 1))));
    }
    if (lowering.is_exact)
        return exact_address(lowering, reference);
    if (is_distinct_object(reference) && ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(reference))))
        return variable_operand(address_variable(lowering, reference));
    return TREE_CODE(reference) == STRING_CST ? address_of_literal(lowering, reference)
                                              : approximation(lowering, ptr_type_node);
}

static int destination_for(Lowering &lowering, tree target) {
    return is_register(target) && is_modelled(TREE_TYPE(target)) ? register_variable(lowering, target) : NONE;
}

static void lower_operation(Lowering &lowering, gassign *assignment) {
    const Translation *translation = translation_of(gimple_assign_rhs_code(assignment));
    int destination = destination_for(lowering, gimple_assign_lhs(assignment));
    if (destination == NONE)
        return;
    std::vector<Operand> operands;
    bool is_expressible = translation != nullptr;
    for (unsigned i = 1; is_expressible && i < gimple_num_ops(assignment); i++) {
        operands.push_back(operand_of(lowering, gimple_op(assignment, i)));
        is_expressible = is_present(operands.back());
    }
    if (!is_expressible) {
        emit_any(lowering, destination, "approx");
        return;
    }
    if (translation->code == POINTER_PLUS_EXPR)
        operands[1] = signed_offset(lowering, operands[1]);
    if (translation->op == OP_DIV || translation->op == OP_REM)
        require_divisor(lowering, operands[1]);
    emit(lowering, translation->op, destination, operands);
}

static void lower_load(Lowering &lowering, int destination, tree reference) {
    tree constant =
        VAR_P(reference) && is_constant_object(reference) ? get_symbol_constant_value(reference) : NULL_TREE;
    if (constant && TREE_CODE(constant) == INTEGER_CST && destination != NONE) {
        emit(lowering, OP_COPY, destination, {operand_of(lowering, constant)});
        return;
    }
    if (is_register(innermost_of(reference))) {
        emit_any(lowering, destination, "approx");
        return;
    }

    Access access = describe_access(lowering, reference);
    require_valid_access(lowering, reference);
    if (TREE_THIS_VOLATILE(reference)) {
        emit_barrier(lowering, destination);
    } else if (access.view == NONE || destination == NONE) {
        emit_unmodelled_load(lowering, reference);
        emit_any(lowering, destination, "element");
    } else {
        access.indexes.insert(access.indexes.begin(), variable_operand(access.view));
        emit(lowering, OP_LOAD, destination, access.indexes).reference = reference;
    }
}

/* When it optimises, GCC merges `!(s->flags & A) || (s->flags & B)` into one test of some bits of the struct. Where
 * those are just one field, this gives that field; otherwise NULL_TREE. */
static tree field_under(tree bits) {
    tree whole = TREE_CODE(bits) == BIT_FIELD_REF ? TREE_OPERAND(bits, 0) : NULL_TREE;
    if (!whole || TREE_CODE(TREE_TYPE(whole)) != RECORD_TYPE || TREE_THIS_VOLATILE(bits) ||
        REF_REVERSE_STORAGE_ORDER(bits))
        return NULL_TREE;
    for (tree field = TYPE_FIELDS(TREE_TYPE(whole)); field; field = DECL_CHAIN(field)) {
        bool is_plain = TREE_CODE(field) == FIELD_DECL && !DECL_BIT_FIELD_TYPE(field) && !TREE_THIS_VOLATILE(field) &&
                        TREE_CODE(TREE_TYPE(field)) == INTEGER_TYPE;
        if (is_plain && tree_int_cst_equal(bit_position(field), TREE_OPERAND(bits, 2)) &&
            tree_int_cst_equal(DECL_SIZE(field), TREE_OPERAND(bits, 1)))
            return build3(COMPONENT_REF, TREE_TYPE(field), whole, field, NULL_TREE);
    }
    return NULL_TREE;
}

static void store(Lowering &lowering, tree target, Operand value, tree source) {
    Access access = describe_access(lowering, target);
    require_valid_access(lowering, target);
    if (is_present(value) && access.view != NONE) {
        access.indexes.insert(access.indexes.begin(), value);
        emit(lowering, OP_STORE, access.view, access.indexes).reference = target;
    } else {
        emit_unmodelled_store(lowering, target, source);
    }
    if (TREE_THIS_VOLATILE(target))
        emit_barrier(lowering, NONE);
}

/* Gives any target a value; an absent one is arbitrary, or a copy of what `source` refers to. */
void assign(Lowering &lowering, tree target, Operand value, tree source) {
    tree innermost = innermost_of(target);
    if (!is_register(innermost)) {
        store(lowering, target, value, source);
        return;
    }
    int destination = destination_for(lowering, innermost);
    if (destination != NONE && innermost == target && is_present(value))
        emit(lowering, OP_COPY, destination, {value});
    else
        emit_any(lowering, destination, "approx");
}

/* The end of an object's lifetime, or `object = {}`. */
static void lower_constructor(Lowering &lowering, tree target, tree constructor) {
    bool is_whole_local = is_distinct_object(target) && is_automatic(target) && !is_register(target);
    if (is_whole_local && !TREE_THIS_VOLATILE(target) && TREE_CLOBBER_P(constructor))
        emit(lowering, OP_END_LIFETIME, NONE, {}).reference = target;
    else
        assign(lowering, target, Operand(), constructor);
}

void lower_assignment(Lowering &lowering, gassign *assignment) {
    tree target = gimple_assign_lhs(assignment);
    if (is_unevaluated(lowering.survey, assignment)) {
        assign(lowering, target, Operand());
        return;
    }
    if (!gimple_assign_single_p(assignment)) {
        lower_operation(lowering, assignment);
        return;
    }
    tree source = gimple_assign_rhs1(assignment);
    if (TREE_CODE(source) == WITH_SIZE_EXPR)
        source = TREE_OPERAND(source, 0);

    if (TREE_CODE(source) == CONSTRUCTOR) {
        lower_constructor(lowering, target, source);
    } else if (is_register(source) || CONSTANT_CLASS_P(source) || TREE_CODE(source) == ADDR_EXPR) {
        assign(lowering, target, operand_of(lowering, source));
    } else if (tree field = is_register(target) && is_modelled(TREE_TYPE(target)) ? field_under(source) : NULL_TREE) {
        int value = new_temporary(lowering, TREE_TYPE(field));
        lower_load(lowering, value, field);
        assign(lowering, target, variable_operand(value));
    } else {
        lower_load(lowering, destination_for(lowering, target), source);
        if (!is_register(target))
            assign(lowering, target, Operand(), source);
    }
}

} // namespace holdfast
