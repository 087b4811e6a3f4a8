/* Puts a row's clauses around a call: what it requires, then the call with what it may write, then what it sets and
 * ensures. */
#include "engine/library/library.h"

#include <string.h>

/* errno is an int that is reached through a pointer, and no field of the program's. */
static const char ERRNO_KIND[] = "integer4.\\errno;";

typedef struct {
    const Library *library;
    const Row *row;
    Emitter *emitter;
    Statement call;
    Operand result; /* absent before the call, and when the program does not use it */
    Scope scope;
} Expansion;

static int position_of(const Row *row, const char *name) {
    for (int i = 0; i < row->parameters.count; i++) {
        if (strcmp(row->parameters.at[i], name) == 0)
            return i;
    }
    return NONE;
}

static int view_of(Expansion *expansion, const Syntax *member) {
    return emit_view(expansion->emitter, library_field(expansion->library, member->text), NONE);
}

static Operand resolve(Emitter *emitter, const Syntax *name, void *context) {
    Expansion *expansion = context;
    if (name->kind == SYNTAX_MEMBER)
        return emit_load(emitter, view_of(expansion, name),
                         compile_value(emitter, name->parts.at[0], &expansion->scope));
    if (strcmp(name->text, "\\result") == 0)
        return expansion->result;
    if (strcmp(name->text, "\\rest") == 0)
        return constant_operand(expansion->call.operands.count - expansion->row->parameters.count);
    return expansion->call.operands.at[position_of(expansion->row, name->text)];
}

static bool mentions_result(const Syntax *syntax) {
    bool mentions = syntax && syntax_is(syntax, SYNTAX_NAME, "\\result");
    for (int i = 0; syntax && !mentions && i < syntax->parts.count; i++)
        mentions = mentions_result(syntax->parts.at[i]);
    return mentions;
}

static void require(Expansion *expansion, const RowStep *step) {
    Emitter *emitter = expansion->emitter;
    if (!step->second) {
        Operand holds = compile_condition(emitter, step->first, &expansion->scope);
        emit_check(emitter, step->check, holds, operand_of(OPERAND_ABSENT));
        emit_assume(emitter, holds);
        return;
    }
    Operand value = compile_value(emitter, step->first, &expansion->scope);
    Operand limit = compile_value(emitter, step->second, &expansion->scope);
    emit_check(emitter, step->check, value, limit);
    emit_assume(emitter, emit_comparison(emitter, OP_LE, constant_operand(0), value));
    emit_assume(emitter, emit_comparison(emitter, OP_LT, value, limit));
}

static bool may_be_pointer(const Expansion *expansion, Operand argument) {
    if (argument.variable < 0)
        return argument.variable == OPERAND_ABSENT;
    return expansion->emitter->function->variables.at[argument.variable].type.is_pointer;
}

static void add_written(Expansion *expansion, const RowStep *step, AssignedList *assigns) {
    Assigned assigned = {.position = NONE, .size = -1, .kind = "", .is_buffer = true};
    OperandList arguments = expansion->call.operands;
    if (!step->first) {
        for (assigned.position = expansion->row->parameters.count; assigned.position < arguments.count;
             assigned.position++) {
            if (may_be_pointer(expansion, arguments.at[assigned.position]))
                PUSH(*assigns, assigned);
        }
        return;
    }
    assigned.position = position_of(expansion->row, step->first->text);
    Operand size =
        step->second ? compile_value(expansion->emitter, step->second, &expansion->scope) : constant_operand(-1);
    assigned.size = size.variable == OPERAND_CONSTANT && size.constant < FARTHEST_BYTE ? (int64_t)size.constant : -1;
    Operand pointer = arguments.at[assigned.position];
    if (pointer.variable != OPERAND_CONSTANT || pointer.constant != 0)
        PUSH(*assigns, assigned);
}

/* Bytes that stay as they were are among the inputs that a call may deliver. Any others a run does not know. */
static void tell_runs(Expansion *expansion, AssignedList assigns) {
    EACH(assigned, assigns) {
        if (assigned->position == NONE || expansion->row->is_input)
            continue;
        Statement clobber = synthetic_statement(OP_CALL, NONE, expansion->call.site);
        clobber.callee = "\\clobber";
        clobber.origin = ORIGIN_APPROX;
        clobber.returns = true;
        PUSH(clobber.operands, expansion->call.operands.at[assigned->position]);
        PUSH(*expansion->emitter->code, clobber);
    }
}

/* Inside a library, another thread may be waited for, and stdio keeps state that macros read. */
static void append_call(Expansion *expansion, bool trusts_environment) {
    const Row *row = expansion->row;
    Statement call = expansion->call;
    AssignedList *assigns = NEW(AssignedList, 1);
    EACH(step, row->steps) {
        if (step->kind == STEP_WRITES && (!step->first || step->first->kind == SYNTAX_NAME))
            add_written(expansion, step, assigns);
    }
    if (row->writes_library)
        PUSH(*assigns, ((Assigned){.position = NONE, .size = -1, .kind = ERRNO_KIND}));
    call.barrier = row->writes_anything || (row->writes_library && !trusts_environment);
    call.assigns = call.barrier ? NULL : assigns;
    call.origin = row->is_input ? ORIGIN_INPUT : ORIGIN_APPROX;
    call.is_foreign = true;
    call.usually_returns |= !call.returns && !row->writes_anything;
    call.target = expansion->result.variable == OPERAND_ABSENT ? NONE : expansion->result.variable;
    PUSH(*expansion->emitter->code, call);
    tell_runs(expansion, *assigns);
}

static void finish_step(Expansion *expansion, const RowStep *step) {
    Emitter *emitter = expansion->emitter;
    if (expansion->result.variable == OPERAND_ABSENT && (mentions_result(step->first) || mentions_result(step->second)))
        return;
    if (step->kind == STEP_ENSURES) {
        emit_fact(emitter, compile_condition(emitter, step->first, &expansion->scope));
    } else if (step->kind == STEP_SETS ||
               (step->kind == STEP_WRITES && step->first && step->first->kind == SYNTAX_MEMBER)) {
        int view = view_of(expansion, step->first);
        Origin origin = expansion->row->is_input ? ORIGIN_INPUT : ORIGIN_APPROX;
        Operand value = step->kind == STEP_SETS
                            ? compile_value(emitter, step->second, &expansion->scope)
                            : emit_arbitrary(emitter, emitter->function->variables.at[view].type, origin);
        emit_store(emitter, view, compile_value(emitter, step->first->parts.at[0], &expansion->scope), value);
    }
}

static void leave_open(const Row *row, Emitter *emitter, Statement call) {
    EACH(step, row->steps) {
        if (step->kind == STEP_REQUIRES)
            emit_check(emitter, step->check, emit_arbitrary(emitter, (Type){.bits = 1}, ORIGIN_APPROX),
                       operand_of(OPERAND_ABSENT));
    }
    PUSH(*emitter->code, call);
}

/* The result goes through a temporary, since its variable may be an argument too, as in `n = read(fd, buf, n)`. */
void library_expand(const Library *library, const Row *row, Emitter *emitter, Statement call, bool trusts_environment) {
    if (row->is_overridable && !trusts_environment) {
        leave_open(row, emitter, call);
        return;
    }
    Expansion expansion = {library, row, emitter, call, operand_of(OPERAND_ABSENT), {.resolve = resolve}};
    expansion.scope.context = &expansion;
    Operand returned = operand_of(OPERAND_ABSENT);
    EACH(step, row->steps) {
        if (step->kind == STEP_REQUIRES)
            require(&expansion, step);
        if (step->kind == STEP_RETURNS)
            returned = compile_value(emitter, step->first, &expansion.scope);
        for (int i = 0; step->kind >= STEP_SETS && i < 1 + (step->second != NULL); i++)
            compile_entry_values(emitter, i == 0 ? step->first : step->second, &expansion.scope);
    }
    Variable result = variable_new(VARIABLE_TEMPORARY, (Type){0});
    if (call.target != NONE) {
        const Variable *target = &emitter->function->variables.at[call.target];
        result.type = target->type;
        result.stride = target->stride;
        result.pointee = target->pointee;
    }
    if (call.target != NONE && returned.variable == OPERAND_ABSENT)
        expansion.result = operand_of(function_add_variable(emitter->function, result));
    append_call(&expansion, trusts_environment);
    if (call.target != NONE && returned.variable != OPERAND_ABSENT)
        expansion.result = emit_copy(emitter, &result, returned);
    EACH(step, row->steps)
        finish_step(&expansion, step);
    if (call.target == NONE)
        return;
    Statement assign = synthetic_copy(call.target, expansion.result, call.site);
    assign.synthetic = false;
    PUSH(*emitter->code, assign);
}
