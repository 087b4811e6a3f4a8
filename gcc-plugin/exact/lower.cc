/* The statements of an exact body. Integers and addresses are computed as in any other. A value of another type is a
 * number that stands for its bits, and whatever else a statement does is a call of a function named after it. */
#include "gcc-plugin/exact/exact.h"

namespace holdfast {

/* What may be said of an operation without knowing its meaning. */
enum Reach { ALWAYS_DEFINED, MAY_BE_UNDEFINED, HAS_EFFECTS };

/* Statements keep no texts of their own. */
static const char *kept(const std::string &text) {
    static std::set<std::string> texts;
    return texts.insert(text).first->c_str();
}

static Statement &emit_operation(Lowering &lowering, const std::string &name, int result,
                                 const std::vector<Operand> &operands, Reach reach) {
    emit_effect(lowering, kept(name), operands, result);
    Statement &call = lowering.function->blocks[lowering.block].code.back();
    call.returns = reach == ALWAYS_DEFINED;
    call.writes = reach == HAS_EFFECTS;
    return call;
}

static Operand emit_symbol(Lowering &lowering, const std::string &name, tree type) {
    int result = new_temporary(lowering, type);
    emit_operation(lowering, name, result, {}, ALWAYS_DEFINED);
    return variable_operand(result);
}

static std::string digest_of_tree(tree node) {
    Description description;
    describe_tree(description, node);
    return digest_of(description.text);
}

static int variable_for(Lowering &lowering, tree name) {
    if (is_modelled(TREE_TYPE(name)))
        return register_variable(lowering, name);
    if (lowering.registers.count(name) == 0) {
        int number = new_temporary(lowering, uint64_type_node);
        lowering.registers[name] = number;
    }
    return lowering.registers[name];
}

Operand exact_value(Lowering &lowering, tree value) {
    if (is_register(value))
        return variable_operand(variable_for(lowering, value));
    if (TREE_CODE(value) == ADDR_EXPR)
        return lower_address(lowering, TREE_OPERAND(value, 0));
    if (TREE_CODE(value) == INTEGER_CST && is_modelled(TREE_TYPE(value)))
        return integer_operand(value);
    if (!name_of_float_constant(value).empty())
        return emit_symbol(lowering, name_of_float_constant(value), uint64_type_node);
    if (CONSTANT_CLASS_P(value))
        return emit_symbol(lowering, "\\constant " + digest_of_tree(value), uint64_type_node);
    return approximation(lowering, uint64_type_node);
}

static int position_of(tree parameter) {
    int position = 0;
    for (tree earlier = DECL_ARGUMENTS(cfun->decl); earlier && earlier != parameter; earlier = DECL_CHAIN(earlier))
        position++;
    return position;
}

static std::string name_of_object(Lowering &lowering, tree object) {
    if (TREE_CODE(object) == FUNCTION_DECL)
        return std::string("\\function ") + symbol_name(object);
    if (TREE_CODE(object) == PARM_DECL)
        return "\\parameter " + std::to_string(position_of(object));
    if (is_literal_object(object))
        return "\\constant " + digest_of_tree(object);
    if (VAR_P(object) && is_global_var(object)) {
        const char *kind = !is_distinct_object(object) ? "\\alias " : TREE_PUBLIC(object) ? "\\object " : "\\static ";
        return kind + global_key(object) + description_of_storage(object);
    }
    if (!VAR_P(object) && TREE_CODE(object) != RESULT_DECL)
        return "\\constant " + digest_of_tree(object);
    int number = lowering.addresses.emplace(object, (int)lowering.addresses.size()).first->second;
    return "\\local " + std::to_string(number) + " " + std::to_string(object_size(object)) +
           description_of_storage(object);
}

Operand exact_address(Lowering &lowering, tree object) {
    if (!DECL_P(object) && !CONSTANT_CLASS_P(object))
        return approximation(lowering, ptr_type_node);
    return emit_symbol(lowering, name_of_object(lowering, object), ptr_type_node);
}

/* It takes the registers that the statement reads, and the addresses of its objects. */
static void emit_opaque(Lowering &lowering, gimple *statement, int result, Reach reach) {
    Description description;
    describe_statement(description, statement);
    tree target = gimple_get_lhs(statement);
    std::vector<Operand> operands;
    for (tree variable : description.variables) {
        Description read;
        for (unsigned i = 1; variable == target && i < gimple_num_ops(statement); i++)
            describe_tree(read, gimple_op(statement, i));
        if (!is_register(variable))
            operands.push_back(exact_address(lowering, variable));
        else if (variable != target || read.places.count(variable) > 0)
            operands.push_back(exact_value(lowering, variable));
    }
    emit_operation(lowering, "\\operation " + digest_of(description.text), result, operands, reach);
}

/* It is named by its operator and types alone, so that it makes no difference where an operand comes from. */
static void emit_operator(Lowering &lowering, tree_code code, tree type, std::vector<tree> operands, int result,
                          Reach reach) {
    if (code == GT_EXPR || code == GE_EXPR || code == UNGT_EXPR || code == UNGE_EXPR) {
        code = swap_tree_comparison(code);
        std::swap(operands[0], operands[1]);
    }
    Description description;
    description.text = get_tree_code_name(code);
    describe_type(description, type);
    std::vector<Operand> values;
    for (tree operand : operands) {
        describe_type(description, TREE_TYPE(operand));
        values.push_back(exact_value(lowering, operand));
    }
    std::string name = name_of_float_operator(code, type, TREE_TYPE(operands[0]));
    emit_operation(lowering, name.empty() ? "\\operator " + digest_of(description.text) : name, result, values, reach);
}

Operand exact_condition(Lowering &lowering, gcond *branch) {
    int result = new_temporary(lowering, boolean_type_node);
    emit_operator(lowering, gimple_cond_code(branch), boolean_type_node,
                  {gimple_cond_lhs(branch), gimple_cond_rhs(branch)}, result, ALWAYS_DEFINED);
    return variable_operand(result);
}

/* To fall off the end is not to return 0. */
Operand exact_lack_of_result(Lowering &lowering) {
    return VOID_TYPE_P(TREE_TYPE(TREE_TYPE(cfun->decl))) ? Operand()
                                                         : emit_symbol(lowering, "\\no result", uint64_type_node);
}

static int result_of(Lowering &lowering, gimple *statement) {
    tree target = gimple_get_lhs(statement);
    return target && is_register(innermost_of(target)) ? variable_for(lowering, innermost_of(target)) : NONE;
}

/* Whether it is whole bytes of ordinary memory. */
static bool is_plain_access(tree reference) {
    for (tree part = reference; handled_component_p(part); part = TREE_OPERAND(part, 0)) {
        bool is_field = TREE_CODE(part) == COMPONENT_REF && !DECL_BIT_FIELD_TYPE(TREE_OPERAND(part, 1));
        if (!is_field && TREE_CODE(part) != ARRAY_REF)
            return false;
    }
    tree innermost = innermost_of(reference);
    return !is_register(innermost) && !TREE_THIS_VOLATILE(reference) && is_gimple_reg_type(TREE_TYPE(reference)) &&
           !reverse_storage_order_for_component_p(reference) &&
           ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(innermost))) &&
           !(VAR_P(innermost) && DECL_HARD_REGISTER(innermost));
}

static void emit_access(Lowering &lowering, tree reference, int result, tree stored) {
    std::vector<Operand> operands = {constant_operand(size_in_bytes_of(TREE_TYPE(reference))),
                                     lower_address(lowering, reference), constant_operand(0)};
    if (stored)
        operands.push_back(exact_value(lowering, stored));
    bool is_declared = DECL_P(reference) && is_distinct_object(reference);
    Reach reach = stored ? HAS_EFFECTS : is_declared ? ALWAYS_DEFINED : MAY_BE_UNDEFINED;
    /* Programs keep objects of any type in a struct's array of bytes. */
    bool is_storage = TREE_CODE(reference) == ARRAY_REF && operands[0].value == 1;
    emit_operation(lowering, stored ? "\\store" : "\\load", result, operands, reach).format =
        kept(is_storage ? "" : storage_kind(reference));
}

static bool may_trap(gassign *assignment) {
    tree type = TREE_TYPE(gimple_assign_lhs(assignment));
    tree_code code = gimple_assign_rhs_code(assignment);
    bool may_overflow =
        code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR || code == NEGATE_EXPR || code == ABS_EXPR;
    return may_overflow && ANY_INTEGRAL_TYPE_P(type) && TYPE_OVERFLOW_TRAPS(type);
}

/* An assignment with an operator. Under -frounding-math, a call may change what an operation on floats gives. */
static void exact_computation(Lowering &lowering, gassign *assignment, int result) {
    tree_code code = gimple_assign_rhs_code(assignment);
    tree type = TREE_TYPE(gimple_assign_lhs(assignment));
    std::vector<tree> operands;
    bool is_expressible = has_operation(code) && is_modelled(type) && !may_trap(assignment);
    for (unsigned i = 1; i < gimple_num_ops(assignment); i++) {
        operands.push_back(gimple_op(assignment, i));
        is_expressible &= is_modelled(TREE_TYPE(operands.back())) && !COMPARISON_CLASS_P(operands.back());
    }
    bool is_total = FLOAT_TYPE_P(type) ? !flag_rounding_math : truth_value_p(code);
    Reach reach = may_trap(assignment) ? HAS_EFFECTS : is_total ? ALWAYS_DEFINED : MAY_BE_UNDEFINED;
    if (is_expressible)
        lower_assignment(lowering, assignment);
    else if (COMPARISON_CLASS_P(operands[0]) || !is_register(gimple_assign_lhs(assignment)))
        emit_opaque(lowering, assignment, result, result == NONE ? HAS_EFFECTS : reach);
    else
        emit_operator(lowering, code, type, operands, result, reach);
}

static void exact_assignment(Lowering &lowering, gassign *assignment) {
    tree target = gimple_assign_lhs(assignment);
    tree source = gimple_assign_rhs1(assignment);
    int result = result_of(lowering, assignment);
    bool is_value = is_register(source) || is_gimple_constant(source) || TREE_CODE(source) == ADDR_EXPR;
    if (!gimple_assign_single_p(assignment)) {
        exact_computation(lowering, assignment, result);
    } else if (is_value && is_register(target)) {
        emit(lowering, OP_COPY, result, {exact_value(lowering, source)});
    } else if (is_value && is_plain_access(target)) {
        emit_access(lowering, target, NONE, source);
    } else if (is_register(target) && (DECL_P(source) || REFERENCE_CLASS_P(source)) && is_plain_access(source)) {
        emit_access(lowering, source, result, NULL_TREE);
    } else {
        bool only_reads = result != NONE && !gimple_has_volatile_ops(assignment) && !TREE_THIS_VOLATILE(source);
        bool is_part_of_float = only_reads && is_register(innermost_of(source)) && FLOAT_TYPE_P(TREE_TYPE(target));
        Reach reach = is_part_of_float ? ALWAYS_DEFINED : only_reads ? MAY_BE_UNDEFINED : HAS_EFFECTS;
        emit_opaque(lowering, assignment, result, reach);
    }
}

/* Programs declare functions pure that are not, so only the library is believed. */
static Reach reach_of(gcall *call) {
    tree callee = gimple_call_fndecl(call);
    int flags = gimple_call_flags(call);
    bool is_library = gimple_call_internal_p(call) ||
                      (callee && DECL_EXTERNAL(callee) && (fndecl_built_in_p(callee) || is_system_function(callee)));
    if (!is_library || !(flags & (ECF_CONST | ECF_PURE)) || (flags & (ECF_NORETURN | ECF_LOOPING_CONST_OR_PURE)))
        return HAS_EFFECTS;
    return (flags & ECF_CONST) && gimple_call_num_args(call) == 0 ? ALWAYS_DEFINED : MAY_BE_UNDEFINED;
}

/* Whether it passes and gets nothing but what fits a register. */
static bool is_plain_call(gcall *call) {
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        if (!is_gimple_val(gimple_call_arg(call, i)))
            return false;
    }
    tree target = gimple_call_lhs(call);
    return gimple_call_fndecl(call) && !gimple_call_chain(call) && (!target || is_register(target));
}

static void exact_call(Lowering &lowering, gcall *call) {
    tree callee = gimple_call_fndecl(call);
    int result = result_of(lowering, call);
    if (!is_plain_call(call)) {
        emit_opaque(lowering, call, result, result == NONE ? HAS_EFFECTS : reach_of(call));
        return;
    }
    /* Its arguments are the assert's text and place. */
    if (is_standard_assert_function(callee) && DECL_EXTERNAL(callee)) {
        emit_operation(lowering, "\\assert", NONE, {}, HAS_EFFECTS);
        return;
    }
    if (gimple_call_builtin_p(call, BUILT_IN_EXPECT) && result != NONE) {
        emit(lowering, OP_COPY, result, {exact_value(lowering, gimple_call_arg(call, 0))});
        return;
    }
    Description types;
    describe_type(types, gimple_call_return_type(call));
    std::vector<Operand> arguments;
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        describe_type(types, TREE_TYPE(gimple_call_arg(call, i)));
        arguments.push_back(exact_value(lowering, gimple_call_arg(call, i)));
    }
    emit_operation(lowering, symbol_name(callee), result, arguments, reach_of(call)).format =
        kept(digest_of(types.text));
}

static void exact_asm(Lowering &lowering, gasm *statement) {
    emit_opaque(lowering, statement, NONE, HAS_EFFECTS);
    for (unsigned i = 0; i < gimple_asm_noutputs(statement); i++) {
        tree output = innermost_of(TREE_VALUE(gimple_asm_output_op(statement, i)));
        if (is_register(output))
            emit_operation(lowering, "\\output", variable_for(lowering, output), {}, HAS_EFFECTS);
    }
}

void exact_statement(Lowering &lowering, gimple *statement) {
    greturn *leaving = dyn_cast<greturn *>(statement);
    if (gassign *assignment = dyn_cast<gassign *>(statement))
        exact_assignment(lowering, assignment);
    else if (gcall *call = dyn_cast<gcall *>(statement))
        exact_call(lowering, call);
    else if (gasm *assembly = dyn_cast<gasm *>(statement))
        exact_asm(lowering, assembly);
    else if (leaving && gimple_return_retval(leaving) && !is_gimple_val(gimple_return_retval(leaving)))
        emit_opaque(lowering, statement, NONE, HAS_EFFECTS);
}

/* One that lies in memory has the argument there from the start. */
void exact_parameters(Lowering &lowering) {
    for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter)) {
        if (!is_register(parameter))
            continue;
        int number = variable_for(lowering, parameter);
        lowering.function->variables[number].kind = KIND_PARAMETER;
        lowering.function->variables[number].position = position_of(parameter);
    }
}

/* In the place of a call, nothing would hold the arguments to `restrict` or `nonnull`. */
bool can_be_inlined() {
    for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter)) {
        if (!is_register(parameter) || TYPE_RESTRICT(TREE_TYPE(parameter)))
            return false;
    }
    for (const Promise &promise : promises_of(cfun->decl)) {
        if (promise.is_non_null)
            return false;
    }
    tree type = TREE_TYPE(cfun->decl);
    return !stdarg_p(type) && !AGGREGATE_TYPE_P(TREE_TYPE(type)) && !cfun->calls_alloca && !DECL_WEAK(cfun->decl);
}

} // namespace holdfast
