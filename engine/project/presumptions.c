/* Writes into a function what nulls.c has found: which uses of a reference are taken for granted, and what a proof on
 * trust may assume for the others. The front end's markers go. */
#include "engine/project/references.h"

typedef struct {
    const Project *project;
    const Node *node;
    Emitter emitter;
    bool is_trusted, is_for_runs;
    unsigned relies_on;
} Presumer;

static const Operand NO_LIMIT = {OPERAND_ABSENT, 0};

static void presume(Presumer *presumer, Operand condition, unsigned rule) {
    emit_fact(&presumer->emitter, condition);
    presumer->relies_on |= rule;
}

/* A run may choose null for any reference that it makes up. That shows a fault only where the author expects one. */
static void append_null_check(Presumer *presumer, Statement check) {
    unsigned traits = traits_of(presumer->node, check.operands.at[0]);
    check.safety = is_only_presumed(traits) ? SAFETY_PRESUMED : SAFETY_CHECKED;
    check.tag = traits & IS_DOUBTED ? 0 : NEEDS_OWN_NULL;
    if (presumer->is_for_runs && check.tag == NEEDS_OWN_NULL) {
        emit_fact(&presumer->emitter, check.operands.at[0]);
        presumer->emitter.code->at[presumer->emitter.code->count - 1].safety = SAFETY_PRESUMED;
    }
    PUSH(*presumer->emitter.code, check);
}

/* A literal or the result of `new` needs no obligation, just as when it is used. */
static bool is_new_object(const Presumer *presumer, Operand reference) {
    const Variable *variable =
        reference.variable >= 0 ? &presumer->node->addressed->variables.at[reference.variable] : NULL;
    return variable && variable->kind == VARIABLE_TEMPORARY && variable->hidden &&
           (traits_of(presumer->node, reference) & ~(IS_NEEDED | HOLDS_NULLS)) == 0;
}

static void require_arguments(Presumer *presumer, const Statement *call, const Row *row) {
    EACH(step, row->steps) {
        if (step->kind != STEP_REQUIRES || step->check != CHECK_NULL)
            continue;
        int position = row_position(row, step->first->text);
        if (is_new_object(presumer, call->operands.at[position]))
            continue;
        StatementList alone = {0};
        Emitter emitter = {presumer->emitter.function, &alone, call->site};
        Statement *check = emit_check(&emitter, CHECK_NULL, call->operands.at[position], NO_LIMIT);
        check->site.part = -1 - position;
        check->text = call->text;
        append_null_check(presumer, *check);
    }
}

/* An array of 2^31 elements could not be made even if `2 * n` did not wrap, so that is a want of memory. A product of
 * two variables is another matter: small numbers make it wrap. */
static void presume_size_fits(Presumer *presumer, const Statement *statement) {
    Emitter *emitter = &presumer->emitter;
    Type type = emitter->function->variables.at[statement->target].type;
    Operand x = statement->operands.at[0];
    Operand y = statement->operands.at[1];
    Op op = statement->op;
    if (op == OP_SHL && y.variable == OPERAND_CONSTANT && y.constant < type.bits) {
        op = OP_MUL;
        y.constant = wide_power_of_two((int)y.constant);
    }
    bool scales = op == OP_MUL && (x.variable == OPERAND_CONSTANT || y.variable == OPERAND_CONSTANT);
    if (type.bits != 32 || !type.is_signed || (op != OP_ADD && !scales))
        return;
    Operand exact = emit_arithmetic(emitter, op, x, y);
    presume(presumer, emit_comparison(emitter, OP_LE, exact, constant_operand(type_max(type))), RELIES_ON_SIZES);
}

/* False for a statement that is none. */
static bool take_marker(Presumer *presumer, const Statement *call) {
    static const char *const OF_SURVEY[] = {"\\nullable", "\\unset",  "\\sparse",      "\\nonnull",
                                            "\\size",     "\\offset", "\\catches_null"};
    for (size_t i = 0; i < sizeof OF_SURVEY / sizeof *OF_SURVEY; i++) {
        if (is_marker(call, OF_SURVEY[i]))
            return true;
    }
    unsigned rule = is_marker(call, "\\present") ? RELIES_ON_REFERENCES : 0;
    rule = is_marker(call, "\\rectangular") ? RELIES_ON_ROWS : rule;
    if (rule == 0 && !is_marker(call, "\\fact"))
        return false;
    if (rule == 0 || (presumer->is_trusted && !presumer->project->presumes_nothing))
        presume(presumer, call->operands.at[0], rule);
    return true;
}

/* `x = \either(a, b)` is `a` to a proof and `b` to a run. With `\final`, a proof has `a` only on trust. */
static bool take_choice(Presumer *presumer, const Statement *call) {
    bool has_shape = call->op == OP_CALL && call->callee && call->target != NONE && call->operands.count == 2;
    bool is_final = has_shape && strcmp(call->callee, "\\final") == 0;
    if (!is_final && !(has_shape && strcmp(call->callee, "\\either") == 0))
        return false;
    bool takes_first = !presumer->is_for_runs && (!is_final || presumer->is_trusted);
    Operand value = call->operands.at[!takes_first];
    presumer->relies_on |= is_final && takes_first ? RELIES_ON_REFLECTION : 0;
    if (value.variable != call->target)
        PUSH(*presumer->emitter.code, synthetic_copy(call->target, value, call->site));
    return true;
}

/* A value that may end up in a test is left alone, or the branch for null would pass for dead code. */
static void presume_origin(Presumer *presumer, const Statement *statement) {
    bool is_origin = statement->op == OP_LOAD || statement->op == OP_CALL || statement->op == OP_ANY;
    unsigned traits = is_origin ? traits_of(presumer->node, operand_of(statement->target)) : 0;
    if (!presumer->is_for_runs && is_only_presumed(traits) && (traits & (IS_NEEDED | IS_COPY_TESTED)) == IS_NEEDED)
        presume(presumer, operand_of(statement->target), RELIES_ON_REFERENCES);
}

static void append(Presumer *presumer, const Statement *statement, bool is_caught) {
    bool checks = presumer->project->checks_accesses;
    bool presumes = checks && presumer->is_trusted && !presumer->project->presumes_nothing && statement->target != NONE;
    presumer->emitter.site = statement->site;
    if (take_marker(presumer, statement) || take_choice(presumer, statement) ||
        (statement->op == OP_CHECK && statement->check >= CHECK_NULL && !checks))
        return;
    if (statement->op == OP_CHECK && statement->check == CHECK_NULL && !statement->silent) {
        append_null_check(presumer, *statement);
        return;
    }
    const Row *row = row_of_call(presumer->project, statement);
    if (row && checks && !is_caught)
        require_arguments(presumer, statement, row);
    bool is_arithmetic = statement->op >= OP_ADD && statement->op <= OP_SHR;
    if (presumes && is_arithmetic && (traits_of(presumer->node, operand_of(statement->target)) & IS_SIZE))
        presume_size_fits(presumer, statement);
    PUSH(*presumer->emitter.code, *statement);
    if (presumes)
        presume_origin(presumer, statement);
}

const Function *references_presume(const Project *project, const Node *node, Trust trust, unsigned *relies_on) {
    const Function *original = node->addressed;
    if (!node->references)
        return original;
    Presumer presumer = {
        project, node, {.function = function_without_code(original)}, trust == TRUST_ALL, .is_for_runs = !relies_on};
    for (int b = 0; b < original->blocks.count; b++) {
        presumer.emitter.code = &presumer.emitter.function->blocks.at[b].code;
        const StatementList *code = &original->blocks.at[b].code;
        EACH(statement, *code)
            append(&presumer, statement, statement > code->at && is_marker(statement - 1, "\\catches_null"));
    }
    if (relies_on)
        *relies_on |= presumer.relies_on;
    return presumer.emitter.function;
}
