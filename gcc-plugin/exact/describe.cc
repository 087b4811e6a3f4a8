/* Writes down trees and statements with all that decides what they do, and with no name of a local, line or typedef. */
#include "common/fnv.h"
#include "gcc-plugin/exact/exact.h"

#include <internal-fn.h>

namespace holdfast {

static void add(Description &description, const std::string &word) {
    description.text += word;
    description.text += ' ';
}

static void add(Description &description, HOST_WIDE_INT number) {
    add(description, std::to_string(number));
}

std::string digest_of(const std::string &text) {
    char digits[sizeof "0123456789abcdef"];
    snprintf(digits, sizeof digits, "%016llx", (unsigned long long)fnv_add(FNV_START, text.data(), text.size()));
    return digits;
}

void describe_type(Description &description, tree type) {
    add(description, get_tree_code_name(TREE_CODE(type)));
    add(description, size_in_bytes_of(type));
    add(description, GET_MODE_NAME(TYPE_MODE(type)));
    if (INTEGRAL_TYPE_P(type)) {
        add(description, TYPE_PRECISION(type));
        add(description, TYPE_UNSIGNED(type) ? "unsigned" : TYPE_OVERFLOW_UNDEFINED(type) ? "signed" : "wrapping");
        add(description, TYPE_OVERFLOW_TRAPS(type) ? "traps" : "");
    }
    if (TREE_CODE(type) == VECTOR_TYPE || TREE_CODE(type) == COMPLEX_TYPE)
        describe_type(description, TREE_TYPE(type));
}

static void describe_constant(Description &description, tree constant) {
    std::vector<unsigned char> bytes(MAX(1, size_in_bytes_of(TREE_TYPE(constant))));
    int size = native_encode_expr(constant, bytes.data(), (int)bytes.size());
    if (TREE_CODE(constant) == STRING_CST)
        bytes.assign(TREE_STRING_POINTER(constant), TREE_STRING_POINTER(constant) + TREE_STRING_LENGTH(constant));
    if (size > 0 || TREE_CODE(constant) == STRING_CST) {
        add(description, (HOST_WIDE_INT)bytes.size());
        add(description, std::string(bytes.begin(), bytes.end()));
        return;
    }
    char *printed = print_generic_expr_to_str(constant);
    add(description, printed);
    free(printed);
}

int place_of_variable(Description &description, tree variable) {
    auto entry = description.places.emplace(variable, (int)description.variables.size());
    if (entry.second)
        description.variables.push_back(variable);
    return entry.first->second;
}

bool is_literal_object(tree object) {
    return VAR_P(object) && is_global_var(object) &&
           (!DECL_NAME(object) || DECL_IN_CONSTANT_POOL(object) ||
            (DECL_ARTIFICIAL(object) && TREE_READONLY(object) && DECL_INITIAL(object)));
}

std::string name_of_struct(tree type) {
    std::string name = type_key(type);
    if (TYPE_IDENTIFIER(TYPE_MAIN_VARIANT(type)))
        return name;
    /* The oldest variant comes last. */
    for (tree variant = TYPE_MAIN_VARIANT(type); variant; variant = TYPE_NEXT_VARIANT(variant)) {
        if (tree identifier = TYPE_IDENTIFIER(variant))
            name = IDENTIFIER_POINTER(identifier);
    }
    return name;
}

std::string description_of_storage(tree object) {
    if (!VAR_P(object))
        return "";
    std::string text = DECL_THREAD_LOCAL_P(object) ? " thread" : "";
    if (DECL_USER_ALIGN(object))
        text += " aligned " + std::to_string(DECL_ALIGN_UNIT(object));
    if (DECL_HARD_REGISTER(object))
        text += std::string(" in ") + IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(object));
    return text;
}

static void describe_variable(Description &description, tree variable) {
    if (is_literal_object(variable)) {
        describe_tree(description, DECL_INITIAL(variable));
        return;
    }
    add(description, place_of_variable(description, variable));
    add(description, description_of_storage(variable));
    if (VAR_P(variable) && is_global_var(variable))
        add(description, global_key(variable));
}

static void describe_field(Description &description, tree field) {
    description.fields.push_back(field);
    add(description, DECL_NAME(field) ? IDENTIFIER_POINTER(DECL_NAME(field)) : "");
    describe_tree(description, DECL_SIZE(field));
    if (description.has_offsets || !DECL_NAME(field))
        describe_tree(description, bit_position(field));
}

static void describe_parts(Description &description, tree node) {
    switch (TREE_CODE(node)) {
    case SSA_NAME:
    case VAR_DECL:
    case PARM_DECL:
    case RESULT_DECL:
        return describe_variable(description, node);
    case FIELD_DECL:
        return describe_field(description, node);
    case FUNCTION_DECL:
        return add(description, cfun && node == cfun->decl ? "\\self" : symbol_name(node));
    case LABEL_DECL:
        if (cfun && DECL_CONTEXT(node) == cfun->decl && label_to_block(cfun, node))
            return add(description, label_to_block(cfun, node)->index);
        return add(description, DECL_NAME(node) ? IDENTIFIER_POINTER(DECL_NAME(node)) : "");
    case CONST_DECL:
        return describe_tree(description, DECL_INITIAL(node));
    case TREE_LIST:
        describe_tree(description, TREE_PURPOSE(node));
        describe_tree(description, TREE_VALUE(node));
        return describe_tree(description, TREE_CHAIN(node));
    case IDENTIFIER_NODE:
        return add(description, IDENTIFIER_POINTER(node));
    case CONSTRUCTOR:
        for (unsigned i = 0; i < CONSTRUCTOR_NELTS(node); i++) {
            describe_tree(description, CONSTRUCTOR_ELT(node, i)->index);
            describe_tree(description, CONSTRUCTOR_ELT(node, i)->value);
        }
        return;
    default:
        for (int i = 0; EXPR_P(node) && i < TREE_OPERAND_LENGTH(node); i++)
            describe_tree(description, TREE_OPERAND(node, i));
    }
}

void describe_tree(Description &description, tree node) {
    add(description, !node ? "none" : is_register(node) ? "register" : get_tree_code_name(TREE_CODE(node)));
    if (!node)
        return;
    bool has_type = CODE_CONTAINS_STRUCT(TREE_CODE(node), TS_TYPED) && TREE_TYPE(node);
    /* The size of a struct says nothing about one of its fields, and changes with each new one. */
    bool is_reached_by_name = has_type && !description.has_offsets && RECORD_OR_UNION_TYPE_P(TREE_TYPE(node));
    if (has_type && !is_reached_by_name)
        describe_type(description, TREE_TYPE(node));
    if (is_reached_by_name)
        add(description, name_of_struct(TREE_TYPE(node)));
    if (TREE_CODE(node) != SSA_NAME && TREE_THIS_VOLATILE(node))
        add(description, "volatile");
    if (CONSTANT_CLASS_P(node) && has_type)
        describe_constant(description, node);
    else if (TREE_CODE(node) == STRING_CST)
        add(description, TREE_STRING_POINTER(node));
    else
        describe_parts(description, node);
    add(description, ";");
}

void describe_statement(Description &description, gimple *statement) {
    add(description, gimple_code_name[gimple_code(statement)]);
    if (is_gimple_assign(statement))
        add(description, get_tree_code_name(gimple_assign_rhs_code(statement)));
    if (gimple_code(statement) == GIMPLE_COND)
        add(description, get_tree_code_name(gimple_cond_code(statement)));
    if (is_gimple_call(statement) && gimple_call_internal_p(statement))
        add(description, internal_fn_name(gimple_call_internal_fn(statement)));
    if (gasm *assembly = dyn_cast<gasm *>(statement))
        add(description, std::string(gimple_asm_volatile_p(assembly) ? "volatile " : "") + gimple_asm_string(assembly));
    for (unsigned i = 0; i < gimple_num_ops(statement); i++)
        describe_tree(description, gimple_op(statement, i));
}

} // namespace holdfast
