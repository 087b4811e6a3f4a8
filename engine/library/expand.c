/* Puts a row's clauses around a call: what it requires, then the call with what it may write, then what it sets and
 * ensures. */
#include "engine/library/library.h"

#include "engine/library/format.h"

#include <string.h>

typedef struct {
    const Library *library;
    const Row *row;
    Emitter *emitter;
    Statement call;
    Operand result; /* absent before the call, and when the program does not use it */
    Scope scope;
    ScanFormat scan;
    bool is_input;        /* the row says so, and the format agrees */
    AssignedList assigns; /* through the arguments */
    AssignedList filled;  /* those that may become input */
} Expansion;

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
    return expansion->call.operands.at[row_position(expansion->row, name->text)];
}

static bool mentions_result(const Syntax *syntax) {
    bool mentions = syntax && syntax_is(syntax, SYNTAX_NAME, "\\result");
    for (int i = 0; syntax && !mentions && i < syntax->parts.count; i++)
        mentions = mentions_result(syntax->parts.at[i]);
    return mentions;
}

/* A project makes the obligations about null itself, since it knows where each argument comes from. */
static void append_check(Emitter *emitter, const Statement *call, CheckKind kind, Operand value, Operand limit) {
    if (kind == CHECK_NULL)
        return;
    Statement *check = emit_check(emitter, kind, value, limit);
    check->silent = call->advisory;
    check->text = call->text;
}

static void require(Expansion *expansion, const RowStep *step) {
    Emitter *emitter = expansion->emitter;
    if (!step->second) {
        Operand holds = compile_condition(emitter, step->first, &expansion->scope);
        append_check(emitter, &expansion->call, step->check, holds, operand_of(OPERAND_ABSENT));
        emit_assume(emitter, holds);
        return;
    }
    Operand value = compile_value(emitter, step->first, &expansion->scope);
    Operand limit = compile_value(emitter, step->second, &expansion->scope);
    append_check(emitter, &expansion->call, step->check, value, limit);
    emit_assume(emitter, emit_comparison(emitter, OP_LE, constant_operand(0), value));
    emit_assume(emitter, emit_comparison(emitter, OP_LT, value, limit));
}

static bool may_be_pointer(const Expansion *expansion, Operand argument) {
    if (argument.variable < 0)
        return argument.variable == OPERAND_ABSENT;
    return expansion->emitter->function->variables.at[argument.variable].type.is_pointer;
}

/* Negative unless it is a constant. It is not compiled, since a product of sizes may be too large for that. */
static int64_t constant_size(const Expansion *expansion, const Syntax *size) {
    Wide value = -1;
    if (size && size->kind == SYNTAX_NUMBER) {
        value = size->value;
    } else if (size && size->kind == SYNTAX_NAME && row_position(expansion->row, size->text) != NONE) {
        Operand argument = expansion->call.operands.at[row_position(expansion->row, size->text)];
        value = argument.variable == OPERAND_CONSTANT ? argument.constant : -1;
    } else if (size && (syntax_is(size, SYNTAX_BINARY, "*") || syntax_is(size, SYNTAX_BINARY, "+"))) {
        Wide x = constant_size(expansion, size->parts.at[0]);
        Wide y = constant_size(expansion, size->parts.at[1]);
        value = x < 0 || y < 0 ? -1 : size->text[0] == '*' ? x * y : x + y;
    }
    return value >= 0 && value < FARTHEST_BYTE ? (int64_t)value : -1;
}

/* After `read(fd, line, sizeof line - 1)` the last byte is what it was, so only an object that is filled to its end can
 * count as input. */
static void add_written(Expansion *expansion, int position, int64_t size, bool is_free) {
    Operand pointer = expansion->call.operands.at[position];
    if (pointer.variable == OPERAND_CONSTANT && pointer.constant == 0)
        return;
    const char *kind = expansion->emitter->function->unit->language.buffer_kind;
    Assigned assigned = {.position = position, .size = size, .kind = kind ? kind : "", .is_buffer = true};
    PUSH(expansion->assigns, assigned);
    const Object *object =
        pointer.variable >= 0 ? expansion->emitter->function->variables.at[pointer.variable].object : NULL;
    if (expansion->is_input && is_free && object && size > 0 && object->size == size)
        PUSH(expansion->filled, assigned);
}

static void add_further_arguments(Expansion *expansion) {
    const Row *row = expansion->row;
    if (row->format == FORMAT_PRINTF && !format_may_store(expansion->call.format))
        return;
    for (int i = 0; row->parameters.count + i < expansion->call.operands.count; i++) {
        int position = row->parameters.count + i;
        Conversion conversion =
            i < expansion->scan.conversions.count ? expansion->scan.conversions.at[i] : (Conversion){.size = NONE};
        if (may_be_pointer(expansion, expansion->call.operands.at[position]))
            add_written(expansion, position, conversion.size, conversion.is_free);
    }
}

static void find_writes(Expansion *expansion) {
    const Row *row = expansion->row;
    expansion->is_input = row->is_input;
    if (row->format == FORMAT_SCANF) {
        int pointer_size = expansion->emitter->function->unit->language.pointer_bits / 8;
        expansion->scan = format_of_scan(expansion->call.format, pointer_size);
        int further = expansion->call.operands.count - row->parameters.count;
        expansion->is_input &= expansion->scan.has_free_result && expansion->scan.conversions.count == further;
    }
    EACH(step, row->steps) {
        if (step->every)
            PUSH(expansion->assigns, ((Assigned){.position = NONE, .size = -1, .kind = step->every->view->kind}));
        else if (step->kind == STEP_WRITES && !step->first)
            add_further_arguments(expansion);
        else if (step->kind == STEP_WRITES && step->first->kind == SYNTAX_NAME)
            add_written(expansion, row_position(row, step->first->text), constant_size(expansion, step->second), true);
    }
}

static void append_clobber(Expansion *expansion, Operand pointer) {
    Statement clobber = synthetic_statement(OP_CALL, NONE, expansion->call.site);
    clobber.callee = "\\clobber";
    clobber.origin = ORIGIN_APPROX;
    clobber.returns = true;
    PUSH(clobber.operands, pointer);
    PUSH(*expansion->emitter->code, clobber);
}

/* Bytes that stay as they were are among those that `read` may deliver. Any others a run does not know. */
static void tell_runs(Expansion *expansion) {
    EACH(assigned, expansion->assigns) {
        if (assigned->position == NONE ||
            (expansion->is_input && assigned->position < expansion->row->parameters.count))
            continue;
        append_clobber(expansion, expansion->call.operands.at[assigned->position]);
    }
}

/* A further call of the same name, which writes nothing and gives an input. */
static Statement input_call(const Expansion *expansion, int target) {
    Statement call = synthetic_statement(OP_CALL, target, expansion->call.site);
    call.callee = expansion->call.callee;
    call.origin = ORIGIN_INPUT;
    call.is_foreign = call.usually_returns = true;
    return call;
}

/* Inside a library, another thread may be waited for, and a stream may have a buffer of the program's. */
static void append_call(Expansion *expansion, bool trusts_environment) {
    const Row *row = expansion->row;
    Statement call = expansion->call;
    AssignedList *assigns = arena_copy(NULL, &expansion->assigns, sizeof *assigns);
    UNSHARE(*assigns);
    if (row->writes_errno)
        PUSH(*assigns, ((Assigned){.position = NONE, .size = -1, .kind = ERRNO_KIND}));
    call.barrier = row->writes_anything || ((row->writes_library || row->calls_back) && !trusts_environment) ||
                   (row->writes_errno && expansion->library->is_lent);
    call.assigns = call.barrier ? NULL : assigns;
    call.is_foreign = true;
    call.usually_returns |= !call.returns && !row->writes_anything;
    /* A run would take all that an input call writes for input, so such a call leaves its result to a second one. */
    int target = expansion->result.variable == OPERAND_ABSENT ? NONE : expansion->result.variable;
    bool is_split = expansion->is_input && expansion->assigns.count > 0;
    call.origin = expansion->is_input && !is_split ? ORIGIN_INPUT : ORIGIN_APPROX;
    call.target = is_split ? NONE : target;
    PUSH(*expansion->emitter->code, call);
    tell_runs(expansion);
    if (is_split && target != NONE)
        PUSH(*expansion->emitter->code, input_call(expansion, target));
}

static void append_emulation(Expansion *expansion) {
    const Syntax *emulation = expansion->row->emulation;
    int target = expansion->result.variable == OPERAND_ABSENT ? NONE : expansion->result.variable;
    Statement call = synthetic_statement(OP_CALL, target, expansion->call.site);
    call.callee = arena_format("\\%s", emulation->parts.at[0]->text);
    call.origin = ORIGIN_APPROX;
    call.returns = true;
    for (int i = 1; i < emulation->parts.count; i++)
        PUSH(call.operands, compile_value(expansion->emitter, emulation->parts.at[i], &expansion->scope));
    PUSH(*expansion->emitter->code, call);
}

/* When `scanf` returns 0, its variable has not been given any value that a refutation likes. */
static void deliver_inputs(Expansion *expansion) {
    const Syntax *condition = expansion->row->is_complete;
    bool matters = condition && (expansion->result.variable != OPERAND_ABSENT || !mentions_result(condition));
    EACH(filled, expansion->filled) {
        Operand is_complete =
            matters ? compile_condition(expansion->emitter, condition, &expansion->scope) : constant_operand(1);
        AssignedList *assigns = NEW(AssignedList, 1);
        PUSH(*assigns, *filled);
        assigns->at[0].position = 0;
        Statement call = input_call(expansion, NONE);
        call.delivers = true;
        call.assigns = assigns;
        PUSH(call.operands, expansion->call.operands.at[filled->position]);
        PUSH(call.operands, is_complete);
        PUSH(*expansion->emitter->code, call);
    }
}

/* After `ungetc`, the next letter is not any that a run likes. This is always true, but no run can tell. */
static void stop_refutations(Emitter *emitter) {
    Operand unknown = emit_arbitrary(emitter, (Type){.bits = 1}, ORIGIN_APPROX);
    emit_assume(emitter, emit_comparison(emitter, OP_LE, unknown, constant_operand(1)));
}

/* As a front end writes `new`: some object, of which a run knows nothing yet. What is said of it passes only through
 * one copy, so it goes straight to the call's variable unless that is an argument too. */
static Operand new_object(Expansion *expansion) {
    Emitter *emitter = expansion->emitter;
    Statement any = synthetic_statement(OP_ANY, expansion->call.target, expansion->call.site);
    EACH(argument, expansion->call.operands)
        any.target = argument->variable == any.target ? expansion->result.variable : any.target;
    any.origin = ORIGIN_INPUT;
    emitter->function->variables.at[any.target].hidden = true;
    PUSH(*emitter->code, any);
    emit_assume(emitter, operand_of(any.target));
    append_clobber(expansion, operand_of(any.target));
    return operand_of(any.target);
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
        emitter->code->at[emitter->code->count - 1].advisory = step->is_fact;
    }
}

static void carry_out(Expansion *expansion, bool trusts_environment, bool has_result) {
    find_writes(expansion);
    append_call(expansion, trusts_environment);
    if (expansion->row->may_throw)
        stop_refutations(expansion->emitter);
    if (expansion->call.target != NONE && expansion->row->returns_new && !has_result)
        expansion->result = new_object(expansion);
}

/* A queue that is not empty gives null only if it holds one. */
static void presume_result(Expansion *expansion, Operand may_be_null) {
    Emitter *emitter = expansion->emitter;
    Operand is_null = emit_comparison(emitter, OP_EQ, expansion->result, constant_operand(0));
    emit_fact(emitter, emit_implies(emitter, is_null, may_be_null));
}

static void leave_open(const Row *row, Emitter *emitter, Statement call) {
    EACH(step, row->steps) {
        if (step->kind == STEP_REQUIRES && !call.advisory)
            append_check(emitter, &call, step->check, emit_arbitrary(emitter, (Type){.bits = 1}, ORIGIN_APPROX),
                         operand_of(OPERAND_ABSENT));
    }
    PUSH(*emitter->code, call);
}

/* The result goes through a temporary, since its variable may be an argument too, as in `n = read(fd, buf, n)`. */
void library_expand(const Library *library, const Row *row, Emitter *emitter, Statement call, bool trusts_environment) {
    if (row->is_overridable && !call.is_exact && !trusts_environment) {
        leave_open(row, emitter, call);
        return;
    }
    Expansion expansion = {library, row, emitter, call, operand_of(OPERAND_ABSENT), .scope.resolve = resolve};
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
    bool presumes_result = row->nullable && call.target != NONE && trusts_environment;
    Operand may_be_null = presumes_result ? compile_condition(emitter, row->nullable, &expansion.scope) : returned;
    if (row->is_emulated)
        append_emulation(&expansion);
    else
        carry_out(&expansion, trusts_environment, returned.variable != OPERAND_ABSENT);
    if (call.target != NONE && returned.variable != OPERAND_ABSENT)
        expansion.result = emit_copy(emitter, &result, returned);
    EACH(step, row->steps)
        finish_step(&expansion, step);
    if (presumes_result)
        presume_result(&expansion, may_be_null);
    deliver_inputs(&expansion);
    if (row->feeds_input || library_call_lends(row, &call))
        stop_refutations(emitter);
    if (call.target == NONE || call.target == expansion.result.variable)
        return;
    Statement assign = synthetic_copy(call.target, expansion.result, call.site);
    assign.synthetic = false;
    PUSH(*emitter->code, assign);
}
