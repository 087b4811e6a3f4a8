/* Lowers calls and asm statements. A call may change all memory that has escaped, unless it is const, pure or one of
 * the few library functions whose effect is known here. */
#include "gcc-plugin/linkage.h"
#include "gcc-plugin/lower/lower.h"

namespace holdfast {

static const char *const ASSERT_FUNCTIONS[] = {"__assert_fail", "__assert_perror_fail", "__assert",   "__assert_func",
                                               "__assert_rtn",  "__VERIFIER_error",     "reach_error"};

bool is_standard_assert_function(tree callee) {
    for (const char *known : ASSERT_FUNCTIONS) {
        if (DECL_NAME(callee) && id_equal(DECL_NAME(callee), known))
            return true;
    }
    return false;
}

bool reports_failed_assert(const Settings *settings, tree callee) {
    if (!callee || !DECL_NAME(callee))
        return false;
    return is_standard_assert_function(callee) ||
           settings_list_has(settings, "assert-functions", IDENTIFIER_POINTER(DECL_NAME(callee)));
}

/* In `void reach_error(void) { assert(0); }` the inner failure is no obligation: each call of reach_error is one. */
bool is_failed_assert(const Settings *settings, gimple *statement) {
    return is_gimple_call(statement) && reports_failed_assert(settings, gimple_call_fndecl(statement)) &&
           !reports_failed_assert(settings, cfun->decl) && !is_assumption(cfun);
}

/* Not `returns`: a volatile access or an asm may be how the program stops. */
void emit_barrier(Lowering &lowering, int destination) {
    Statement &call = emit(lowering, OP_CALL, destination, {});
    call.writes = true;
    call.word = "approx";
}

static bool is_defined_here(tree callee) {
    cgraph_node *node = cgraph_node::get(callee);
    return node && node->definition;
}

static bool is_from_library(tree callee) {
    return fndecl_built_in_p(callee) || is_system_function(callee);
}

/* C lets a call through an old-style declaration or a cast disagree with the definition. */
static bool fits_definition(gcall *call, tree callee) {
    unsigned position = 0;
    for (tree parameter = DECL_ARGUMENTS(callee); parameter; parameter = DECL_CHAIN(parameter), position++) {
        if (position == gimple_call_num_args(call))
            return false;
        Type passed = type_of(TREE_TYPE(gimple_call_arg(call, position)));
        if (!same_type(passed, type_of(TREE_TYPE(parameter))) && !same_type(passed, type_of(DECL_ARG_TYPE(parameter))))
            return false;
    }
    if (position != gimple_call_num_args(call) && !stdarg_p(TREE_TYPE(callee)))
        return false;
    return same_type(type_of(gimple_call_return_type(call)), type_of(TREE_TYPE(TREE_TYPE(callee))));
}

/* When optimising, and more so under _FORTIFY_SOURCE, glibc's headers give `atoi`, `printf` and others an inline body
 * that does what the library's own does. */
static bool is_inline_twin(tree callee) {
    return DECL_EXTERNAL(callee) && is_system_function(callee) && library_may_call(callee);
}

/* The engine takes a name that it finds no function for as one with no body in the program, so a body that is not in
 * the unit must stay nameless. So must a call that can leave by an exception, which the engine would not follow. */
static bool can_name(gcall *call, tree callee) {
    if (!callee || gimple_call_chain(call) || decl_function_context(callee))
        return false;
    if (gsi_stmt(gsi_last_bb(gimple_bb(call))) == call && has_abnormal_or_eh_outgoing_edge_p(gimple_bb(call)))
        return false;
    cgraph_node *node = cgraph_node::get(callee);
    if (node && node->alias)
        return false;
    if (!is_defined_here(callee) || is_inline_twin(callee))
        return true;
    return !DECL_EXTERNAL(callee) && !is_system_function(callee) && fits_definition(call, callee);
}

static built_in_function builtin_called(gcall *call) {
    if (!gimple_call_builtin_p(call, BUILT_IN_NORMAL))
        return BUILT_IN_NONE;
    tree callee = gimple_call_fndecl(call);
    return is_defined_here(callee) && !DECL_EXTERNAL(callee) ? BUILT_IN_NONE : DECL_FUNCTION_CODE(callee);
}

/* A library function that changes only what its first argument points to, for `length` bytes if that is given. */
static void write_through_first_argument(Lowering &lowering, gcall *call, tree length) {
    if (length)
        require_room(lowering, gimple_call_arg(call, 0), length);
    std::vector<Operand> arguments;
    arguments.reserve(gimple_call_num_args(call));
    for (unsigned i = 0; i < gimple_call_num_args(call); i++)
        arguments.push_back(operand_of(lowering, gimple_call_arg(call, i)));
    emit_effect(lowering, IDENTIFIER_POINTER(DECL_NAME(gimple_call_fndecl(call))), arguments);
    bool fills = builtin_called(call) == BUILT_IN_MEMSET || builtin_called(call) == BUILT_IN_MEMSET_CHK;
    const char *cause = fills && integer_zerop(gimple_call_arg(call, 1)) ? "zero" : "write";
    emit_forget(lowering, cause, arguments[0], length ? operand_of(lowering, length) : Operand());
}

/* False for a builtin that is an ordinary call here. */
static bool lower_builtin(Lowering &lowering, gcall *call, Operand &result) {
    switch (builtin_called(call)) {
    case BUILT_IN_EXPECT:
    case BUILT_IN_EXPECT_WITH_PROBABILITY:
    case BUILT_IN_ASSUME_ALIGNED:
        result = operand_of(lowering, gimple_call_arg(call, 0));
        return true;
    case BUILT_IN_MEMCPY:
    case BUILT_IN_MEMCPY_CHK:
    case BUILT_IN_MEMMOVE:
    case BUILT_IN_MEMMOVE_CHK:
    case BUILT_IN_MEMPCPY:
        require_room(lowering, gimple_call_arg(call, 1), gimple_call_arg(call, 2));
        write_through_first_argument(lowering, call, gimple_call_arg(call, 2));
        return true;
    case BUILT_IN_MEMSET:
    case BUILT_IN_MEMSET_CHK:
    case BUILT_IN_STRNCPY:
        write_through_first_argument(lowering, call, gimple_call_arg(call, 2));
        return true;
    case BUILT_IN_STRCPY:
    case BUILT_IN_STPCPY:
    case BUILT_IN_STRCAT:
    case BUILT_IN_STRNCAT:
        write_through_first_argument(lowering, call, NULL_TREE);
        return true;
    case BUILT_IN_UNREACHABLE:
    case BUILT_IN_PREFETCH:
    case BUILT_IN_STACK_SAVE:
    CASE_BUILT_IN_ALLOCA:
        return true;
    default:
        return false;
    }
}

static Operand lower_argument(Lowering &lowering, tree argument) {
    if (REFERENCE_CLASS_P(argument)) {
        require_valid_access(lowering, argument);
        emit_unmodelled_load(lowering, argument);
    }
    if (TREE_THIS_VOLATILE(argument))
        emit_barrier(lowering, NONE);
    return operand_of(lowering, argument);
}

/* `die(message)` may exit without being declared noreturn, and so may a library's `error(1, …)`. The functions of the C
 * standard that GCC knows come back, short of a signal or a full pipe. */
static bool usually_returns(gcall *call) {
    switch (builtin_called(call)) {
    case BUILT_IN_NONE:
    case BUILT_IN_EXECL:
    case BUILT_IN_EXECLE:
    case BUILT_IN_EXECLP:
    case BUILT_IN_EXECV:
    case BUILT_IN_EXECVE:
    case BUILT_IN_EXECVP:
        return false;
    default:
        return true;
    }
}

static bool may_count_letters(tree format) {
    const char *text = c_getstr(format);
    for (const char *at = text; at && (at = strchr(at, '%')); at++) {
        at += 1 + strspn(at + 1, "0123456789$*.-+ #'IhlLqjzZt");
        if (*at == 'n')
            return true;
        if (*at == '\0')
            break;
    }
    return !text;
}

/* A run takes printf and its kin to leave their arguments alone, but `%n` stores through one. */
static void clobber_what_format_may_write(Lowering &lowering, gcall *call) {
    tree callee = gimple_call_fndecl(call);
    if (!callee || !strstr(symbol_name(callee), "printf") || !stdarg_p(TREE_TYPE(callee)))
        return;
    unsigned named = type_num_arguments(TREE_TYPE(callee));
    if (named > gimple_call_num_args(call) || !may_count_letters(gimple_call_arg(call, named - 1)))
        return;
    for (unsigned i = named; i < gimple_call_num_args(call); i++) {
        if (POINTER_TYPE_P(TREE_TYPE(gimple_call_arg(call, i))))
            emit_effect(lowering, "\\clobber", {operand_of(lowering, gimple_call_arg(call, i))});
    }
}

/* A contract may say that it is the format of printf or scanf. */
static const char *literal_before_further_arguments(gcall *call, tree callee) {
    unsigned named = stdarg_p(TREE_TYPE(callee)) ? type_num_arguments(TREE_TYPE(callee)) : 0;
    tree last = named > 0 && named <= gimple_call_num_args(call) ? gimple_call_arg(call, named - 1) : NULL_TREE;
    return last && POINTER_TYPE_P(TREE_TYPE(last)) ? c_getstr(last) : nullptr;
}

static void emit_call(Lowering &lowering, gcall *call, int destination) {
    tree callee = gimple_call_fndecl(call);
    std::vector<Operand> arguments;
    arguments.reserve(gimple_call_num_args(call));
    for (unsigned i = 0; i < gimple_call_num_args(call); i++)
        arguments.push_back(lower_argument(lowering, gimple_call_arg(call, i)));
    bool shows_pointer = !callee && !gimple_call_internal_p(call);
    if (shows_pointer)
        arguments.push_back(operand_of(lowering, gimple_call_fn(call)));

    int flags = gimple_call_flags(call);
    bool changes_nothing = (flags & (ECF_CONST | ECF_PURE)) != 0;
    bool is_library = gimple_call_internal_p(call) || (callee && is_from_library(callee));

    Statement &statement = emit(lowering, OP_CALL, destination, arguments);
    statement.writes = !changes_nothing;
    statement.effect = shows_pointer ? "\\through" : nullptr;
    statement.callee = can_name(call, callee) ? callee : NULL_TREE;
    statement.format = statement.callee ? literal_before_further_arguments(call, callee) : nullptr;
    /* A const or pure function gives equal results for equal arguments, so not every sequence of them is possible. */
    bool is_unknown = statement.callee && !is_library && !is_defined_here(callee) && !changes_nothing;
    statement.word = is_unknown ? "input" : "approx";
    /* Programs declare functions pure that still exit on bad input. */
    statement.returns = changes_nothing && is_library && !(flags & (ECF_LOOPING_CONST_OR_PURE | ECF_NORETURN));
    statement.usually_returns = usually_returns(call);
    clobber_what_format_may_write(lowering, call);
    if (destination != NONE)
        tell_allocated_size(lowering, call, destination);
}

/* The arguments stay out: they hold a line number, which would change the method hash. A function of the program's own
 * is still named, so that the engine sees what else it calls. */
static void lower_failed_assert(Lowering &lowering, gcall *call) {
    if (is_failed_assert(lowering.settings, call))
        emit(lowering, OP_CHECK, NONE, {constant_operand(0)}).word = "assert";
    tree callee = gimple_call_fndecl(call);
    bool goes_on = EDGE_COUNT(gimple_bb(call)->succs) != 0;
    bool is_of_c_library = !is_defined_here(callee) && strncmp(symbol_name(callee), "__assert", 8) == 0;
    bool is_named = !is_of_c_library && can_name(call, callee);
    if (!goes_on && !is_named)
        return;
    Statement &statement = emit(lowering, OP_CALL, NONE, {});
    statement.writes = goes_on;
    statement.word = "approx";
    statement.callee = is_named ? callee : NULL_TREE;
}

static bool only_reads(function *body) {
    basic_block block = nullptr;
    FOR_EACH_BB_FN(block, body) {
        for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at)) {
            tree target = gimple_get_lhs(gsi_stmt(at));
            if (is_gimple_call(gsi_stmt(at)) || gimple_has_side_effects(gsi_stmt(at)) ||
                (target && !is_register(target)))
                return false;
        }
    }
    return true;
}

/* The condition is not evaluated, so one with side effects cannot be followed as a call. It is then arbitrary, and no
 * refutation gets past it. */
static void lower_assumption(Lowering &lowering, gcall *call) {
    tree condition = TREE_OPERAND(gimple_call_arg(call, 0), 0);
    function *body = DECL_STRUCT_FUNCTION(condition);
    int holds = new_temporary(lowering, boolean_type_node);
    if (body && body->cfg && only_reads(body)) {
        std::vector<Operand> arguments;
        for (unsigned i = 1; i < gimple_call_num_args(call); i++)
            arguments.push_back(operand_of(lowering, gimple_call_arg(call, i)));
        Statement &statement = emit(lowering, OP_CALL, holds, arguments);
        statement.callee = condition;
        statement.word = "approx";
        statement.returns = true;
    } else {
        emit_any(lowering, holds, "approx");
    }
    emit(lowering, OP_ASSUME, NONE, {variable_operand(holds)});
}

void lower_call(Lowering &lowering, gcall *call) {
    tree target = gimple_call_lhs(call);
    Operand result;
    if (reports_failed_assert(lowering.settings, gimple_call_fndecl(call))) {
        lower_failed_assert(lowering, call);
    } else if (states_assumption(call)) {
        lower_assumption(lowering, call);
    } else if (ALLOCA_FUNCTION_CODE_P(builtin_called(call)) && target && is_register(target)) {
        emit_effect(lowering, "\\block", {operand_of(lowering, gimple_call_arg(call, 0))},
                    register_variable(lowering, target));
        return;
    } else if (!is_unevaluated(lowering.survey, call) && !lower_builtin(lowering, call, result)) {
        bool has_value = target && is_modelled(TREE_TYPE(target));
        if (has_value && is_register(target)) {
            emit_call(lowering, call, register_variable(lowering, target));
            return;
        }
        result = variable_operand(has_value ? new_temporary(lowering, TREE_TYPE(target)) : NONE);
        emit_call(lowering, call, result.variable);
    }
    if (target)
        assign(lowering, TREE_CODE(target) == WITH_SIZE_EXPR ? TREE_OPERAND(target, 0) : target, result);
}

/* No obligations arise here, since an asm need not touch the memory that it is given. */
void lower_asm(Lowering &lowering, gasm *statement) {
    emit_barrier(lowering, NONE);
    for (unsigned i = 0; i < gimple_asm_noutputs(statement); i++) {
        tree output = TREE_VALUE(gimple_asm_output_op(statement, i));
        tree innermost = innermost_of(output);
        if (is_register(innermost))
            assign(lowering, output, Operand());
        else
            emit_forget(lowering, "write",
                        is_distinct_object(innermost) ? lower_address(lowering, innermost) : Operand(), Operand());
    }
}

} // namespace holdfast
