/* The small pieces that every part of the lowering uses: types, variables for registers and addresses, operands, and
 * appending a statement to the current block. */
#include "gcc-plugin/lower/lower.h"

namespace holdfast {

Type type_of(tree type) {
    Type result;
    if (POINTER_TYPE_P(type)) {
        if (TYPE_PRECISION(type) == POINTER_SIZE && ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(type)))) {
            result.bits = POINTER_SIZE;
            result.is_pointer = true;
        }
    } else if (INTEGRAL_TYPE_P(type) && TYPE_PRECISION(type) <= 64) {
        result.bits = TYPE_PRECISION(type);
        result.is_signed = !TYPE_UNSIGNED(type);
    }
    return result;
}

bool is_modelled(tree type) {
    return type_of(type).bits != 0;
}

bool same_type(Type a, Type b) {
    return a.bits == b.bits && a.is_signed == b.is_signed && a.is_pointer == b.is_pointer;
}

bool is_register(tree node) {
    return TREE_CODE(node) == SSA_NAME || (DECL_P(node) && is_gimple_reg(node));
}

Variable variable_of_type(tree type, Kind kind) {
    Variable variable;
    variable.type = type_of(type);
    variable.source_type = type;
    variable.kind = kind;
    variable.overflow_undefined = TYPE_OVERFLOW_UNDEFINED(type);
    return variable;
}

int add_variable(Lowering &lowering, const Variable &variable) {
    std::vector<Variable> &variables = lowering.function->variables;
    variables.push_back(variable);
    return (int)variables.size() - 1;
}

int new_temporary(Lowering &lowering, tree type) {
    return add_variable(lowering, variable_of_type(type, KIND_TEMPORARY));
}

Scope visibility_of(const Lowering &lowering, tree decl) {
    auto found = lowering.scopes.ranges.find(decl);
    return found == lowering.scopes.ranges.end() ? Scope() : found->second;
}

int register_variable(Lowering &lowering, tree name) {
    auto known = lowering.registers.find(name);
    if (known != lowering.registers.end())
        return known->second;

    auto array = lowering.scopes.variable_arrays.find(name);
    tree declared = array == lowering.scopes.variable_arrays.end() ? name : array->second;
    Variable variable = variable_of_type(TREE_TYPE(name), KIND_TEMPORARY);
    variable.decl = name;
    if (const char *spelling = source_name(declared)) {
        variable.kind = KIND_LOCAL;
        variable.name = spelling;
        variable.scope = visibility_of(lowering, declared);
    }
    if (declared != name)
        variable.source_type = build_pointer_type(TREE_TYPE(TREE_TYPE(declared)));
    int number = add_variable(lowering, variable);
    lowering.registers[name] = number;
    return number;
}

int address_variable(Lowering &lowering, tree object) {
    auto known = lowering.addresses.find(object);
    if (known != lowering.addresses.end())
        return known->second;

    tree type = TREE_TYPE(object);
    bool is_array = TREE_CODE(type) == ARRAY_TYPE;
    Variable variable = variable_of_type(build_pointer_type(is_array ? TREE_TYPE(type) : type), KIND_ADDRESS);
    variable.decl = object;
    variable.scope = visibility_of(lowering, object);
    if (const char *spelling = source_name(object))
        variable.name = std::string(is_array ? "" : "&") + spelling;
    variable.hidden = variable.name.empty() || !TREE_ADDRESSABLE(object);
    if (is_automatic(object))
        variable.is_private = lowering.survey.address_taken.count(object) == 0;
    else
        variable.is_private = !TREE_PUBLIC(object) && !DECL_EXTERNAL(object) && !is_addressed(object);
    int number = add_variable(lowering, variable);
    lowering.addresses[object] = number;
    return number;
}

/* GIMPLE's byte offsets are unsigned, with steps backward as huge numbers. */
HOST_WIDE_INT signed_bytes(unsigned HOST_WIDE_INT bytes) {
    return sext_hwi((HOST_WIDE_INT)bytes, POINTER_SIZE);
}

Operand variable_operand(int variable) {
    Operand operand;
    operand.variable = variable;
    return operand;
}

Operand constant_operand(HOST_WIDE_INT value) {
    Operand operand;
    operand.is_constant = true;
    operand.value = value;
    return operand;
}

/* Absent for a value whose type is not modelled. */
Operand operand_of(Lowering &lowering, tree value) {
    tree type = TREE_TYPE(value);
    if (!is_modelled(type))
        return {};
    if (TREE_CODE(value) == INTEGER_CST)
        return integer_operand(value);
    if (is_register(value))
        return variable_operand(register_variable(lowering, value));
    if (TREE_CODE(value) == ADDR_EXPR)
        return lower_address(lowering, TREE_OPERAND(value, 0));
    return approximation(lowering, type);
}

/* The reference is good until the next statement is emitted. */
Statement &emit(Lowering &lowering, Op op, int destination, const std::vector<Operand> &operands) {
    std::vector<Statement> &code = lowering.function->blocks[lowering.block].code;
    code.emplace_back();
    Statement &statement = code.back();
    statement.op = op;
    statement.destination = destination;
    statement.operands = operands;
    statement.location = lowering.location;
    statement.source = lowering.source;
    return statement;
}

Operand compute(Lowering &lowering, Op op, tree type, const std::vector<Operand> &operands) {
    int result = new_temporary(lowering, type);
    emit(lowering, op, result, operands);
    return variable_operand(result);
}

Operand approximation(Lowering &lowering, tree type) {
    int result = new_temporary(lowering, type);
    emit_any(lowering, result, "approx");
    return variable_operand(result);
}

void emit_any(Lowering &lowering, int destination, const char *origin) {
    if (destination != NONE)
        emit(lowering, OP_ANY, destination, {}).word = origin;
}

Statement &emit_forget(Lowering &lowering, const char *cause, Operand pointer, Operand size) {
    Statement &forget = emit(lowering, OP_FORGET, NONE, {pointer, size});
    forget.word = cause;
    return forget;
}

} // namespace holdfast
