/* Spells an access for a message. By now GCC has broken `text[2 * i]` into statements on temporaries, so it is put
 * together again from those. The source's own text would make the object differ between a file and its preprocessed
 * form. */
#include "gcc-plugin/bounds/bounds.h"

#include "gcc-plugin/lower/lower.h"

namespace holdfast {

static const int DEEPEST = 12;
static const size_t LONGEST = 80;
static const char *const OMITTED = "...";

/* A temporary as the operation that gave it its value, without conversions. */
static tree expanded(tree value) {
    if (TREE_CODE(value) == SSA_NAME && marks_counted_field(SSA_NAME_DEF_STMT(value)))
        return expanded(gimple_call_arg(SSA_NAME_DEF_STMT(value), 0));
    while (TREE_CODE(value) == SSA_NAME && is_gimple_assign(SSA_NAME_DEF_STMT(value))) {
        const gimple *definition = SSA_NAME_DEF_STMT(value);
        tree_code code = gimple_assign_rhs_code(definition);
        tree first = gimple_assign_rhs1(definition);
        if (gimple_assign_rhs_class(definition) == GIMPLE_BINARY_RHS)
            return build2(code, TREE_TYPE(value), first, gimple_assign_rhs2(definition));
        if (code == NEGATE_EXPR || code == BIT_NOT_EXPR)
            return build1(code, TREE_TYPE(value), first);
        if (!gimple_assign_single_p(definition) && !gimple_assign_cast_p(definition))
            break;
        value = first;
    }
    return value;
}

static std::string spell(tree value, int depth);

static std::string spell_operand(tree value, int depth) {
    tree whole = expanded(value);
    std::string text = spell(whole, depth);
    return BINARY_CLASS_P(whole) || COMPARISON_CLASS_P(whole) || text[0] == '*' ? "(" + text + ")" : text;
}

static HOST_WIDE_INT constant_of(tree number) {
    return TYPE_PRECISION(TREE_TYPE(number)) == TYPE_PRECISION(sizetype) ? signed_bytes(TREE_INT_CST_LOW(number))
                                                                         : (HOST_WIDE_INT)TREE_INT_CST_LOW(number);
}

static std::string with_constant(const std::string &text, HOST_WIDE_INT number) {
    return text + (number < 0 ? " - " : " + ") + std::to_string(absu_hwi(number));
}

/* The index that so many bytes stand for. */
static std::string spell_index(tree bytes, HOST_WIDE_INT size, int depth) {
    bytes = expanded(bytes);
    if (size <= 1)
        return spell(bytes, depth);
    if (TREE_CODE(bytes) == INTEGER_CST && constant_of(bytes) % size == 0)
        return std::to_string(constant_of(bytes) / size);
    tree second = BINARY_CLASS_P(bytes) ? TREE_OPERAND(bytes, 1) : NULL_TREE;
    if (depth > DEEPEST || !second || TREE_CODE(second) != INTEGER_CST || constant_of(second) % size != 0)
        return OMITTED;
    HOST_WIDE_INT elements = constant_of(second) / size;
    if (TREE_CODE(bytes) == PLUS_EXPR)
        return with_constant(spell_index(TREE_OPERAND(bytes, 0), size, depth + 1), elements);
    if (TREE_CODE(bytes) != MULT_EXPR)
        return OMITTED;
    return elements == 1 ? spell(TREE_OPERAND(bytes, 0), depth)
                         : spell_operand(TREE_OPERAND(bytes, 0), depth) + " * " + std::to_string(elements);
}

static bool is_subscripted(tree reference) {
    return !integer_zerop(TREE_OPERAND(reference, 1)) ||
           TREE_CODE(expanded(TREE_OPERAND(reference, 0))) == POINTER_PLUS_EXPR;
}

/* GCC reaches a variable-length array through a pointer that it names `array.1`. */
static std::string spell_name(tree identifier) {
    std::string name = identifier ? IDENTIFIER_POINTER(identifier) : "";
    name = name.substr(0, name.find('.'));
    return name.empty() || name == "iftmp" ? OMITTED : name;
}

static std::string spell_dereference(tree reference, int depth) {
    tree pointer = expanded(TREE_OPERAND(reference, 0));
    HOST_WIDE_INT size = size_in_bytes_of(TREE_TYPE(reference));
    if (TREE_CODE(pointer) == POINTER_PLUS_EXPR && integer_zerop(TREE_OPERAND(reference, 1)))
        return spell_operand(TREE_OPERAND(pointer, 0), depth) + "[" +
               spell_index(TREE_OPERAND(pointer, 1), size, depth) + "]";
    if (is_subscripted(reference))
        return spell_operand(pointer, depth) + "[" + spell_index(as_size(TREE_OPERAND(reference, 1)), size, depth) +
               "]";
    bool is_variable_array =
        TREE_CODE(TREE_TYPE(reference)) == ARRAY_TYPE && (!DECL_P(pointer) || DECL_ARTIFICIAL(pointer));
    return (is_variable_array ? "" : "*") + spell_operand(pointer, depth);
}

static std::string spell_field(tree reference, int depth) {
    tree whole = TREE_OPERAND(reference, 0);
    while (TREE_CODE(whole) == COMPONENT_REF && !DECL_NAME(TREE_OPERAND(whole, 1)))
        whole = TREE_OPERAND(whole, 0);
    std::string field = spell_name(DECL_NAME(TREE_OPERAND(reference, 1)));
    if (TREE_CODE(whole) == MEM_REF && !is_subscripted(whole))
        return spell_operand(TREE_OPERAND(whole, 0), depth) + "->" + field;
    return spell_operand(whole, depth) + "." + field;
}

static std::string spell_operation(tree operation, int depth) {
    tree left = TREE_OPERAND(operation, 0);
    tree right = TREE_OPERAND(operation, 1);
    tree_code code = TREE_CODE(operation);
    if (code == MIN_EXPR || code == MAX_EXPR)
        return (code == MIN_EXPR ? "min(" : "max(") + spell(left, depth) + ", " + spell(right, depth) + ")";
    if (code == POINTER_PLUS_EXPR)
        return spell_operand(left, depth) + " + " +
               spell_index(right, size_in_bytes_of(TREE_TYPE(TREE_TYPE(left))), depth);
    if (code == PLUS_EXPR && TREE_CODE(right) == INTEGER_CST)
        return with_constant(spell_operand(left, depth), wi::to_wide(right).to_shwi());
    return spell_operand(left, depth) + " " + op_symbol_code(code) + " " + spell_operand(right, depth);
}

static std::string spell(tree value, int depth) {
    value = expanded(value);
    if (++depth > DEEPEST)
        return OMITTED;
    tree first = EXPR_P(value) && TREE_OPERAND_LENGTH(value) > 0 ? TREE_OPERAND(value, 0) : NULL_TREE;
    switch (TREE_CODE(value)) {
    case INTEGER_CST:
        return std::to_string(constant_of(value));
    case STRING_CST:
        return "\"...\"";
    case SSA_NAME:
        return spell_name(SSA_NAME_IDENTIFIER(value));
    case ADDR_EXPR:
        return (TREE_CODE(TREE_TYPE(first)) == ARRAY_TYPE ? "" : "&") + spell(first, depth);
    case NEGATE_EXPR:
    case BIT_NOT_EXPR:
        return op_symbol_code(TREE_CODE(value)) + spell_operand(first, depth);
    case ARRAY_REF:
        return spell_operand(first, depth) + "[" + spell(TREE_OPERAND(value, 1), depth) + "]";
    case COMPONENT_REF:
        return spell_field(value, depth);
    case MEM_REF:
        return spell_dereference(value, depth);
    default:
        if (BINARY_CLASS_P(value) || COMPARISON_CLASS_P(value))
            return spell_operation(value, depth);
        return DECL_P(value) ? spell_name(DECL_NAME(value)) : OMITTED;
    }
}

std::string spell_expression(tree expression) {
    std::string text = spell(expression, 0);
    return text.size() > LONGEST ? text.substr(0, LONGEST) + OMITTED : text;
}

} // namespace holdfast
