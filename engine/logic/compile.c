/* Compiles a fact's syntax, operator by operator. */
#include "engine/logic/compile.h"

#include <string.h>

static const Type TRUTH = {.bits = 1};
/* A temporary of this type is said not to overflow, so to a proof it is exact. */
static const Type NUMBER = {.bits = 64, .is_signed = true};

static const struct {
    const char *mark;
    Op op;
} OPERATORS[] = {{"+", OP_ADD}, {"-", OP_SUB}, {"*", OP_MUL},  {"/", OP_DIV},  {"%", OP_REM}, {"&", OP_AND},
                 {"|", OP_OR},  {"^", OP_XOR}, {"<<", OP_SHL}, {">>", OP_SHR}, {"==", OP_EQ}, {"!=", OP_NE},
                 {"<", OP_LT},  {"<=", OP_LE}, {">", OP_GT},   {">=", OP_GE}};

Function *function_without_code(const Function *original) {
    Function *copy = arena_copy(NULL, original, sizeof *copy);
    UNSHARE(copy->variables);
    UNSHARE(copy->blocks);
    EACH(block, copy->blocks)
        block->code = (StatementList){NEW(Statement, block->code.count), 0, block->code.count};
    return copy;
}

const AssignedList *assigns_kept(const AssignedList *assigns) {
    AssignedList *kept = assigns ? arena_copy(NULL, assigns, sizeof *kept) : NULL;
    if (kept)
        UNSHARE(*kept);
    return kept;
}

Function *function_kept(const Function *function) {
    Function *kept = arena_copy(NULL, function, sizeof *kept);
    UNSHARE(kept->variables);
    EACH(variable, kept->variables) {
        if (variable->view && variable - kept->variables.at >= function->original->variables.count)
            variable->view = arena_copy(NULL, variable->view, sizeof(View));
    }
    UNSHARE(kept->blocks);
    EACH(block, kept->blocks) {
        UNSHARE(block->successors);
        UNSHARE(block->code);
        EACH(statement, block->code) {
            UNSHARE(statement->operands);
            if (statement->callee && statement->callee[0] == '\\')
                statement->callee = arena_format("%s", statement->callee);
            if (statement->op == OP_CHECK && statement->safety && statement->text)
                statement->text = arena_format("%s", statement->text);
            statement->assigns = statement->is_foreign ? assigns_kept(statement->assigns) : statement->assigns;
        }
    }
    return kept;
}

static Statement *append(Emitter *emitter, Op op, int target, const Operand *operands, int count) {
    Statement statement = {.op = op, .target = target, .group = NONE, .silent = op != OP_CHECK, .site = emitter->site};
    statement.operands = (OperandList){arena_copy(NULL, operands, sizeof *operands * (size_t)count), count, count};
    PUSH(*emitter->code, statement);
    return &emitter->code->at[emitter->code->count - 1];
}

static Operand compute(Emitter *emitter, Op op, Type type, const Operand *operands, int count) {
    Variable result = variable_new(VARIABLE_TEMPORARY, type);
    result.no_overflow = op != OP_COPY && type.is_signed;
    return operand_of(append(emitter, op, function_add_variable(emitter->function, result), operands, count)->target);
}

static int add_temporary_like(Emitter *emitter, const Variable *model) {
    Variable result = variable_new(VARIABLE_TEMPORARY, model->type);
    result.stride = model->stride;
    result.pointee = model->pointee;
    return function_add_variable(emitter->function, result);
}

Operand emit_copy(Emitter *emitter, const Variable *model, Operand value) {
    if (value.variable == OPERAND_ABSENT)
        return emit_arbitrary(emitter, model->type, ORIGIN_APPROX);
    return operand_of(append(emitter, OP_COPY, add_temporary_like(emitter, model), &value, 1)->target);
}

Operand emit_arbitrary(Emitter *emitter, Type type, Origin origin) {
    Operand result = compute(emitter, OP_ANY, type, &(Operand){0}, 0);
    emitter->code->at[emitter->code->count - 1].origin = origin;
    return result;
}

Operand emit_operation(Emitter *emitter, Op op, const Variable *model, Operand x, Operand y) {
    bool no_overflow = model->no_overflow;
    int result = add_temporary_like(emitter, model);
    emitter->function->variables.at[result].no_overflow = no_overflow;
    return operand_of(append(emitter, op, result, (Operand[]){x, y}, 2)->target);
}

Operand emit_choice(Emitter *emitter, const Variable *model, Operand condition, Operand then, Operand otherwise) {
    return operand_of(
        append(emitter, OP_SELECT, add_temporary_like(emitter, model), (Operand[]){condition, then, otherwise}, 3)
            ->target);
}

Operand emit_arithmetic(Emitter *emitter, Op op, Operand x, Operand y) {
    bool changes_nothing = (op == OP_ADD || op == OP_SUB) && y.variable == OPERAND_CONSTANT && y.constant == 0;
    return changes_nothing ? x : compute(emitter, op, NUMBER, (Operand[]){x, y}, 2);
}

Operand emit_comparison(Emitter *emitter, Op op, Operand x, Operand y) {
    return compute(emitter, op, TRUTH, (Operand[]){x, y}, 2);
}

/* A choice among truth values grows with each connective, unless it is made a comparison again. */
static Operand choose_truth(Emitter *emitter, Operand condition, Operand then, Operand otherwise) {
    Operand chosen = compute(emitter, OP_SELECT, TRUTH, (Operand[]){condition, then, otherwise}, 3);
    return emit_comparison(emitter, OP_NE, chosen, constant_operand(0));
}

static bool is_true(Operand x) {
    return x.variable == OPERAND_CONSTANT && x.constant != 0;
}

Operand emit_and(Emitter *emitter, Operand x, Operand y) {
    return is_true(x) ? y : choose_truth(emitter, x, y, constant_operand(0));
}

Operand emit_implies(Emitter *emitter, Operand x, Operand y) {
    return is_true(x) ? y : choose_truth(emitter, x, y, constant_operand(1));
}

void emit_assume(Emitter *emitter, Operand condition) {
    append(emitter, OP_ASSUME, NONE, &condition, 1);
}

void emit_fact(Emitter *emitter, Operand condition) {
    append(emitter, OP_ASSUME, NONE, &condition, 1)->advisory = true;
}

Statement *emit_check(Emitter *emitter, CheckKind kind, Operand value, Operand limit) {
    Statement *check =
        append(emitter, OP_CHECK, NONE, (Operand[]){value, limit}, 1 + (limit.variable != OPERAND_ABSENT));
    check->check = kind;
    return check;
}

static bool is_same_view(const Variable *x, const Variable *y) {
    const View *first = x->view;
    const View *second = y->view;
    return first->offset == second->offset && first->bit == second->bit && type_equal(x->type, y->type) &&
           strcmp(first->path, second->path) == 0 && strcmp(first->of, second->of) == 0 &&
           strcmp(first->kind, second->kind) == 0 && first->element == second->element && first->span == second->span &&
           first->least_span == second->least_span && (!first->is_endless || first->is_constant == second->is_constant);
}

int emit_view(Emitter *emitter, const Variable *view, int object) {
    Function *function = emitter->function;
    for (int v = 0; v < function->variables.count; v++) {
        const Variable *known = &function->variables.at[v];
        if (known->view && known->view->object == object && is_same_view(known, view))
            return v;
    }
    View *own = arena_copy(NULL, view->view, sizeof *own);
    own->object = object;
    Variable copy = *view;
    copy.view = own;
    copy.number = function->variables.count;
    return function_add_variable(function, copy);
}

int emit_address(Emitter *emitter, const Variable *address) {
    Function *function = emitter->function;
    for (int v = 0; v < function->variables.count; v++) {
        const Object *known = function->variables.at[v].object;
        if (known && known->key && known->is_static == address->object->is_static &&
            strcmp(known->key, address->object->key) == 0)
            return v;
    }
    Variable copy = *address;
    copy.number = function->variables.count;
    copy.scope_first = copy.scope_last = NONE;
    return function_add_variable(function, copy);
}

Operand emit_load(Emitter *emitter, int view, Operand pointer) {
    int result = add_temporary_like(emitter, &emitter->function->variables.at[view]);
    /* A pointer that has left its object has less than no room. */
    if (emitter->function->variables.at[view].view->ghost > GHOST_START)
        emitter->function->variables.at[result].type = NUMBER;
    return operand_of(append(emitter, OP_LOAD, result, (Operand[]){operand_of(view), pointer}, 2)->target);
}

void emit_store(Emitter *emitter, int view, Operand pointer, Operand value) {
    append(emitter, OP_STORE, view, (Operand[]){value, pointer}, 2);
}

static bool is_entry_value(const Syntax *syntax) {
    return syntax->kind == SYNTAX_CALL && syntax->parts.count == 2 &&
           syntax_is(syntax->parts.at[0], SYNTAX_NAME, "\\entry");
}

void compile_entry_values(Emitter *emitter, const Syntax *fact, Scope *scope) {
    if (is_entry_value(fact)) {
        Operand value = compile_value(emitter, fact->parts.at[1], scope);
        if (value.variable >= 0)
            value = emit_copy(emitter, &emitter->function->variables.at[value.variable], value);
        PUSH(scope->saved, ((SavedValue){fact, value}));
        return;
    }
    EACH(part, fact->parts)
        compile_entry_values(emitter, *part, scope);
}

static bool is_connective(const Syntax *syntax) {
    return syntax_is(syntax, SYNTAX_BINARY, "&&") || syntax_is(syntax, SYNTAX_BINARY, "||") ||
           syntax_is(syntax, SYNTAX_BINARY, "==>") || syntax_is(syntax, SYNTAX_UNARY, "!");
}

Operand compile_condition(Emitter *emitter, const Syntax *syntax, const Scope *scope) {
    if (!is_connective(syntax)) {
        Operand value = compile_value(emitter, syntax, scope);
        bool is_truth = value.variable >= 0 && emitter->function->variables.at[value.variable].type.bits == 1;
        return is_truth ? value : emit_comparison(emitter, OP_NE, value, constant_operand(0));
    }
    Operand x = compile_condition(emitter, syntax->parts.at[0], scope);
    if (syntax->kind == SYNTAX_UNARY)
        return emit_comparison(emitter, OP_EQ, x, constant_operand(0));
    Operand y = compile_condition(emitter, syntax->parts.at[1], scope);
    if (syntax->text[0] == '|')
        return choose_truth(emitter, x, constant_operand(1), y);
    return syntax->text[0] == '&' ? emit_and(emitter, x, y) : emit_implies(emitter, x, y);
}

/* A choice passes on what it chooses, which must not be narrowed on the way. */
static Operand compile_choice(Emitter *emitter, const Syntax *syntax, const Scope *scope) {
    Operand operands[] = {compile_condition(emitter, syntax->parts.at[0], scope), {0}, {0}};
    Type type = NUMBER;
    for (int i = 1; i < 3; i++) {
        operands[i] = compile_value(emitter, syntax->parts.at[i], scope);
        const Variable *chosen =
            operands[i].variable >= 0 ? &emitter->function->variables.at[operands[i].variable] : NULL;
        type = chosen && type_max(chosen->type) > type_max(type) ? chosen->type : type;
    }
    return compute(emitter, OP_SELECT, type, operands, 3);
}

static Operand compile_name(Emitter *emitter, const Syntax *syntax, const Scope *scope) {
    bool is_null = syntax_is(syntax, SYNTAX_NAME, "NULL") || syntax_is(syntax, SYNTAX_NAME, "null");
    if (is_null || syntax_is(syntax, SYNTAX_NAME, "false") || syntax_is(syntax, SYNTAX_NAME, "true"))
        return constant_operand(syntax->text[0] == 't');
    return scope->resolve(emitter, syntax, scope->context);
}

/* Absent for what has no meaning here. */
static Operand compile_known(Emitter *emitter, const Syntax *syntax, const Scope *scope) {
    if (syntax->kind == SYNTAX_NUMBER)
        return constant_operand(syntax->value);
    if (syntax->kind == SYNTAX_NAME || syntax->kind == SYNTAX_MEMBER)
        return compile_name(emitter, syntax, scope);
    if (is_connective(syntax))
        return compile_condition(emitter, syntax, scope);
    if (syntax->kind == SYNTAX_CONDITIONAL)
        return compile_choice(emitter, syntax, scope);
    EACH(saved, scope->saved) {
        if (saved->syntax == syntax)
            return saved->value;
    }
    Type type;
    if (syntax->kind == SYNTAX_CAST && language_type(&emitter->function->unit->language, syntax->text, &type))
        return compute(emitter, OP_COPY, type, (Operand[]){compile_value(emitter, syntax->parts.at[0], scope)}, 1);
    if (syntax_is(syntax, SYNTAX_UNARY, "-")) {
        Operand x = compile_value(emitter, syntax->parts.at[0], scope);
        return x.variable < 0 ? constant_operand(-x.constant) : compute(emitter, OP_NEG, NUMBER, &x, 1);
    }
    for (size_t i = 0; i < sizeof OPERATORS / sizeof *OPERATORS; i++) {
        if (!syntax_is(syntax, SYNTAX_BINARY, OPERATORS[i].mark))
            continue;
        Operand operands[2] = {compile_value(emitter, syntax->parts.at[0], scope), {0}};
        operands[1] = compile_value(emitter, syntax->parts.at[1], scope);
        return compute(emitter, OPERATORS[i].op, OPERATORS[i].op >= OP_EQ ? TRUTH : NUMBER, operands, 2);
    }
    return operand_of(OPERAND_ABSENT);
}

/* An arbitrary stand-in must be able to take every value that the real one can, of either sign. */
Operand compile_value(Emitter *emitter, const Syntax *syntax, const Scope *scope) {
    Operand value = compile_known(emitter, syntax, scope);
    if (value.variable != OPERAND_ABSENT)
        return value;
    Operand parts[2] = {emit_arbitrary(emitter, (Type){.bits = 64}, ORIGIN_APPROX), {0}};
    parts[1] = emit_arbitrary(emitter, (Type){.bits = 64}, ORIGIN_APPROX);
    return compute(emitter, OP_SUB, NUMBER, parts, 2);
}
