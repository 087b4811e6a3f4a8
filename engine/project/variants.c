/* Compiles clauses into a copy of a function. A precondition is assumed at the entry and checked at each call, and a
 * postcondition the other way round. The copy is then analysed like any function, and its method hash covers all that
 * it assumes: an edit that leaves a callee's contract alone changes no caller's hash. */
#include "engine/project/private.h"

#include <string.h>

enum { MOST_PARAMETERS = 1 << 12 };

typedef struct {
    Project *project;
    Variant *variant;
    Node *node;
    const Function *original;
    Emitter emitter;
    Trust environment;         /* the variant's trust, unless that is being tried without */
    OperandList parameters;    /* by position, their values at the entry */
    Operand *held_at_entry;    /* by clause, for those that are screened */
    TypeInvariantList statics; /* those that the function names */
} Builder;

static const Operand NO_RESULT = {OPERAND_ABSENT, 0};
static const OperandList NO_ARGUMENTS;

static bool is_left_out(const Variant *variant, const Clause *clause) {
    EACH(other, variant->left_out) {
        if (*other == clause)
            return true;
    }
    return false;
}

/* What holds with nothing trusted need not be checked again on trust. */
static bool is_to_be_checked(const Variant *variant, const bool holds[TRUST_COUNT], int round) {
    if (variant->purpose == TO_GUESS)
        return holds[TRUST_ALL] && round == variant->round - 1;
    return variant->purpose == TO_CHECK && holds[variant->trust] &&
           (variant->trust == TRUST_NOTHING || !holds[TRUST_NOTHING]);
}

static void check(Builder *builder, Operand holds, Subject subject) {
    emit_check(&builder->emitter, CHECK_CONTRACT, holds, NO_RESULT)->tag = builder->variant->subjects.count;
    PUSH(builder->variant->subjects, subject);
}

static void check_clause(Builder *builder, Clause *clause, OperandList arguments, Operand result) {
    if (is_to_be_checked(builder->variant, clause->holds, clause->round))
        check(builder, predicate_compile(&builder->emitter, &clause->predicate, arguments, result),
              (Subject){.clause = clause});
}

static void check_statics(Builder *builder) {
    EACH(invariant, builder->statics) {
        if (fields_meet(builder->project, (*invariant)->fields, builder->node->stores) &&
            is_to_be_checked(builder->variant, (*invariant)->holds, (*invariant)->round))
            check(builder, predicate_compile(&builder->emitter, &(*invariant)->predicate, NO_ARGUMENTS, NO_RESULT),
                  (Subject){.invariant = *invariant});
    }
}

static void assume_statics(Builder *builder) {
    EACH(invariant, builder->statics) {
        if ((*invariant)->holds[TRUST_NOTHING] && builder->variant->purpose >= TO_CHECK)
            emit_assume(&builder->emitter,
                        predicate_compile(&builder->emitter, &(*invariant)->predicate, NO_ARGUMENTS, NO_RESULT));
    }
}

static void keep_parameters(Builder *builder) {
    const Function *function = builder->node->addressed;
    for (int v = 0; v < function->variables.count; v++) {
        const Variable *parameter = &function->variables.at[v];
        if (parameter->kind != VARIABLE_PARAMETER || parameter->position < 0 || parameter->position >= MOST_PARAMETERS)
            continue;
        while (builder->parameters.count <= parameter->position)
            PUSH(builder->parameters, NO_RESULT);
        bool is_needed_later = builder->node->is_assigned[v] && builder->node->clauses.count > 0;
        builder->parameters.at[parameter->position] =
            is_needed_later ? emit_copy(&builder->emitter, parameter, operand_of(v)) : operand_of(v);
    }
}

static bool is_assumed(const Builder *builder, const Clause *clause) {
    const Variant *variant = builder->variant;
    bool is_taken = variant->purpose >= TO_CHECK || (variant->purpose == TO_GUESS && clause->is_seed);
    return !clause->is_postcondition && clause->holds[variant->trust] && is_taken && !is_left_out(variant, clause);
}

static bool is_screened(const Builder *builder, const Clause *clause) {
    return builder->variant->purpose == TO_SCREEN && clause->initialises && clause->holds[TRUST_ALL];
}

/* An initialiser may leave early, with its object as it was. */
static Operand holds_at_entry(Builder *builder, const Clause *clause) {
    if (clause->subject == NONE || (builder->node->function->is_constructor && clause->subject == 0))
        return constant_operand(1);
    return predicate_compile(&builder->emitter, &clause->predicate, builder->parameters, NO_RESULT);
}

static void enter(Builder *builder) {
    Variant *variant = builder->variant;
    keep_parameters(builder);
    assume_statics(builder);
    IntList subjects = {0};
    builder->held_at_entry = NEW(Operand, builder->node->clauses.count);
    EACH(clause, builder->node->clauses) {
        if (is_screened(builder, *clause))
            builder->held_at_entry[clause - builder->node->clauses.at] = holds_at_entry(builder, *clause);
        if (!is_assumed(builder, *clause))
            continue;
        emit_assume(&builder->emitter,
                    predicate_compile(&builder->emitter, &(*clause)->predicate, builder->parameters, NO_RESULT));
        builder->emitter.code->at[builder->emitter.code->count - 1].tag = 1 + (int)(clause - builder->node->clauses.at);
        builder->emitter.code->at[builder->emitter.code->count - 1].advisory =
            predicate_names_room(&(*clause)->predicate);
        if ((*clause)->invariant && int_list_find(subjects, (*clause)->subject) < 0)
            PUSH(subjects, (*clause)->subject);
        if (!(*clause)->holds[TRUST_NOTHING])
            PUSH(variant->assumed, *clause);
    }
    /* Guesses that rule each other out would prove everything, themselves included. They hold only of null. */
    for (int i = 0; variant->purpose == TO_CHECK && i < subjects.count; i++) {
        Operand subject = builder->parameters.at[subjects.at[i]];
        check(builder, emit_comparison(&builder->emitter, OP_EQ, subject, constant_operand(0)), (Subject){0});
    }
}

/* The arguments as the callee gets them, in variables that outlast the call. */
static OperandList arguments_of(Builder *builder, const Statement *call, const Node *callee) {
    OperandList arguments = call->operands;
    UNSHARE(arguments);
    for (int i = 0; i < arguments.count; i++) {
        const Variable *parameter = node_parameter(callee, i);
        int given = arguments.at[i].variable;
        bool stays = given >= 0 && given != call->target && parameter &&
                     type_equal(builder->emitter.function->variables.at[given].type, parameter->type);
        if (parameter && !stays)
            arguments.at[i] = emit_copy(&builder->emitter, parameter, arguments.at[i]);
    }
    return arguments;
}

static bool is_ensured(const Builder *builder, const Clause *clause) {
    return clause->is_postcondition && clause->holds[builder->environment] && builder->variant->purpose >= TO_CHECK &&
           predicate_is_visible(&clause->predicate, builder->node->function->unit);
}

/* A postcondition that was proved on trust holds only of a call that keeps the callee's preconditions. */
static Operand keeps_preconditions(Builder *builder, const Node *callee, OperandList arguments) {
    bool is_needed = false;
    EACH(clause, callee->clauses)
        is_needed |= is_ensured(builder, *clause) && !(*clause)->holds[TRUST_NOTHING];
    builder->variant->trusts_callees |= is_needed && builder->project->invariants.count > 0;
    Operand keeps = constant_operand(1);
    EACH(clause, callee->clauses) {
        if (is_needed && !(*clause)->is_postcondition && (*clause)->holds[TRUST_ALL] &&
            !(*clause)->holds[TRUST_NOTHING])
            keeps = emit_and(&builder->emitter, keeps,
                             predicate_compile(&builder->emitter, &(*clause)->predicate, arguments, NO_RESULT));
    }
    return keeps;
}

/* A type's invariant outlasts a call that keeps it, if all of them held before. */
static bool outlasts(const Builder *builder, const Clause *clause, const Statement *call, const Node *callee) {
    if (!clause->invariant || !is_assumed(builder, clause) || builder->environment != TRUST_ALL || call->inlined)
        return false;
    if (call_may_break(builder->original, call, callee, clause->invariant))
        return false;
    return call->barrier || (callee && call->assigns && call->assigns->count > 0);
}

/* A callee keeps an invariant only if all that it assumes holds, whatever this variant leaves out of its own
 * assumptions. After `copy(to, from)`, the invariant holds of `to` only if it held of `from`. */
static Operand holds_of_arguments(Builder *builder, const char *type, const Node *callee, OperandList arguments) {
    Operand holds = constant_operand(1);
    EACH(clause, callee->clauses) {
        const TypeInvariant *invariant = (*clause)->invariant;
        bool is_trusted = (*clause)->holds[TRUST_ALL] && !(*clause)->holds[TRUST_NOTHING];
        if (is_trusted && !(*clause)->is_postcondition && (!invariant || strcmp(invariant->type, type) == 0))
            holds = emit_and(&builder->emitter, holds,
                             predicate_compile(&builder->emitter, &(*clause)->predicate, arguments, NO_RESULT));
    }
    return holds;
}

static Operand *invariants_before(Builder *builder, const Statement *call, const Node *callee, OperandList arguments) {
    Emitter *emitter = &builder->emitter;
    Operand *hold = NEW(Operand, builder->parameters.count);
    bool *is_written = NEW(bool, builder->parameters.count);
    for (int i = 0; i < builder->parameters.count; i++)
        hold[i] = constant_operand(1);
    EACH(clause, builder->node->clauses) {
        if (!outlasts(builder, *clause, call, callee))
            continue;
        Operand *all = &hold[(*clause)->subject];
        *all =
            emit_and(emitter, *all, predicate_compile(emitter, &(*clause)->predicate, builder->parameters, NO_RESULT));
        const TypeInvariant *invariant = (*clause)->invariant;
        if (callee && !is_written[(*clause)->subject] &&
            fields_meet(builder->project, invariant->fields, callee->writes)) {
            is_written[(*clause)->subject] = true;
            *all = emit_and(emitter, holds_of_arguments(builder, invariant->type, callee, arguments), *all);
        }
        builder->variant->trusts_callees = true;
    }
    return hold;
}

static void assume_if(Builder *builder, Operand condition, const Clause *clause, OperandList arguments,
                      Operand result) {
    Operand holds = predicate_compile(&builder->emitter, &clause->predicate, arguments, result);
    emit_fact(&builder->emitter, emit_implies(&builder->emitter, condition, holds));
}

/* A variable takes a result in its own type, which old-style declarations let differ from the callee's. */
static Operand result_of(const Builder *builder, const Statement *call, const Node *callee) {
    const Variable *returned = node_result(callee);
    if (call->target == NONE)
        return NO_RESULT;
    Type type = builder->emitter.function->variables.at[call->target].type;
    bool fits = !returned || (type_min(returned->type) >= type_min(type) && type_max(returned->type) <= type_max(type));
    return fits ? operand_of(call->target) : NO_RESULT;
}

static bool needs_result(const Predicate *predicate) {
    bool needs = strstr(predicate->text, "\\result") != NULL;
    EACH(path, predicate->paths)
        needs |= path->is_result;
    return needs;
}

static void append_call(Builder *builder, const Statement *call) {
    Node *callee = node_called(builder->project, call);
    bool is_relied_on = node_relied_on(builder->project, call, builder->environment) != NULL;
    ClauseList clauses = callee ? callee->clauses : (ClauseList){0};
    OperandList arguments = clauses.count > 0 ? arguments_of(builder, call, callee) : NO_ARGUMENTS;
    EACH(clause, clauses) {
        if (clause_is_checked_in(builder->project, *clause, builder->node, call))
            check_clause(builder, *clause, arguments, NO_RESULT);
    }
    bool may_come_back_in = call->barrier || call->has_body || !(call->returns || call->assigns);
    if (may_come_back_in)
        check_statics(builder);
    Operand keeps = is_relied_on ? keeps_preconditions(builder, callee, arguments) : NO_RESULT;
    const Operand *held = invariants_before(builder, call, callee, arguments);

    PUSH(*builder->emitter.code, *call);

    if (may_come_back_in)
        assume_statics(builder);
    EACH(clause, builder->node->clauses) {
        if (outlasts(builder, *clause, call, callee))
            assume_if(builder, held[(*clause)->subject], *clause, builder->parameters, NO_RESULT);
    }
    EACH(clause, clauses) {
        Operand result = result_of(builder, call, callee);
        if (is_relied_on && is_ensured(builder, *clause) &&
            (result.variable != OPERAND_ABSENT || !needs_result(&(*clause)->predicate)))
            assume_if(builder, (*clause)->holds[TRUST_NOTHING] ? constant_operand(1) : keeps, *clause, arguments,
                      result);
    }
}

static void leave(Builder *builder, const Block *block) {
    check_statics(builder);
    EACH(clause, builder->node->clauses) {
        if ((*clause)->is_postcondition)
            check_clause(builder, *clause, builder->parameters, block->operand);
        if (!is_screened(builder, *clause))
            continue;
        Operand holds =
            predicate_compile(&builder->emitter, &(*clause)->predicate, builder->parameters, block->operand);
        Operand held = builder->held_at_entry[clause - builder->node->clauses.at];
        check(builder, emit_implies(&builder->emitter, held, holds), (Subject){.clause = *clause});
    }
}

/* An invariant says nothing of null. In C, a run that reads through null is undefined, and has no test that says so. */
static void rule_out_null(Builder *builder, const Statement *access) {
    const Function *function = builder->node->addressed;
    int pointer = access->operands.at[1].variable;
    bool is_parameter = pointer >= 0 && pointer < function->variables.count &&
                        function->variables.at[pointer].kind == VARIABLE_PARAMETER;
    if (!is_parameter || !function->unit->language.pointer_arithmetic)
        return;
    EACH(clause, builder->node->clauses) {
        if ((*clause)->invariant && (*clause)->subject == function->variables.at[pointer].position &&
            is_assumed(builder, *clause)) {
            emit_fact(&builder->emitter,
                      emit_comparison(&builder->emitter, OP_NE, operand_of(pointer), constant_operand(0)));
            return;
        }
    }
}

/* An object outlives an exception that its method throws, unless that was to construct it. */
static void leave_by_exception(Builder *builder) {
    EACH(clause, builder->node->clauses) {
        int subject = (*clause)->subject;
        if ((*clause)->is_postcondition && (*clause)->invariant && subject != NONE &&
            !(subject == 0 && builder->node->function->is_constructor))
            check_clause(builder, *clause, builder->parameters, NO_RESULT);
    }
}

static void build_block(Builder *builder, const Block *original, Block *block) {
    const Variant *variant = builder->variant;
    bool keeps_obligations = variant->purpose == TO_DECIDE || (variant->purpose == TO_GUESS && variant->round == 0);
    builder->emitter.code = &block->code;
    builder->emitter.site = original->site;
    if (block == builder->emitter.function->blocks.at)
        enter(builder);
    EACH(statement, original->code) {
        builder->emitter.site = statement->site;
        if (statement->op == OP_CALL) {
            append_call(builder, statement);
            continue;
        }
        if ((statement->op == OP_LOAD || statement->op == OP_STORE) && !statement->silent)
            rule_out_null(builder, statement);
        Statement copy = *statement;
        copy.silent |= copy.op == OP_CHECK && (!keeps_obligations || !project_decides(builder->project, statement));
        PUSH(block->code, copy);
    }
    builder->emitter.site = original->site;
    if (original->end == END_RETURN)
        leave(builder, original);
    if (original->end == END_STOP && builder->node->function->unit->language.exceptions)
        leave_by_exception(builder);
}

/* Code of another file may run before `main`, as a constructor does. It can reach a public global, or a static one
 * through a public function. */
static bool is_untouched_at_start(const Project *project, const Node *main, const Variable *variable) {
    const Access *access = variable->access;
    if (!variable->global->owner || !access || access->address->object->is_addressed)
        return false;
    int field = field_number(project, variable->global->owner, access->view_variable, access->address);
    EACH(node, project->nodes) {
        bool may_write = node->function->skipped ||
                         (node->is_public && node != main && field != NONE && bits_has(node->writes, field));
        if (node->function->unit == variable->global->owner && may_write)
            return false;
    }
    return !variable->global->owner->omits_functions;
}

static void start_program(const Project *project, Variant *variant) {
    IntList known = {0};
    for (int v = 0; v < variant->function->variables.count; v++) {
        const Variable *variable = &variant->function->variables.at[v];
        if (!variable->global || !variable->global->has_initial)
            continue;
        bool is_certain = is_untouched_at_start(project, variant->node, variable);
        bool is_trusted = variant->trust == TRUST_ALL && !variant->distrusts_start;
        variant->starts_program |= !is_certain && is_trusted;
        if (is_certain || is_trusted)
            PUSH(known, v);
    }
    link_give_first_values(variant->function, known);
}

static const Function *with_callees(Project *project, Node *node, Trust trust, const bool *is_absorbed) {
    if (!is_absorbed)
        return body_of(project, node, trust)->addressed;
    Function *function = arena_copy(NULL, body_of(project, node, trust)->addressed, sizeof *function);
    UNSHARE(function->variables);
    UNSHARE(function->blocks);
    for (int b = 0, own_blocks = function->blocks.count; b < own_blocks; b++) {
        for (int block = b, s = 0; s < function->blocks.at[block].code.count; s++) {
            const Statement *call = &function->blocks.at[block].code.at[s];
            Node *callee = call->op == OP_CALL ? node_called(project, call) : NULL;
            if (!callee || !is_absorbed[callee - project->nodes.at])
                continue;
            block = splice_call(function, block, s, with_callees(project, callee, trust, is_absorbed));
            s = -1;
        }
    }
    return function;
}

void variant_build(Project *project, Variant *variant, Program *program) {
    Node *node = variant->node;
    Builder builder = {project, variant, node,
                       .environment = variant->distrusts_environment ? TRUST_NOTHING : variant->trust};
    EACH(invariant, project->invariants) {
        bool is_named = node_names_any(project, node, (*invariant)->fields);
        if (!(*invariant)->type && (*invariant)->unit == node->function->unit && is_named)
            PUSH(builder.statics, *invariant);
    }
    const Function *original = with_callees(project, node, builder.environment, variant->is_absorbed);
    builder.original = original;
    builder.emitter.function = function_without_code(original);
    for (int b = 0; b < original->blocks.count; b++)
        build_block(&builder, &original->blocks.at[b], &builder.emitter.function->blocks.at[b]);
    variant->function = body_promote(project, node, builder.emitter.function, builder.environment);
    program->callees = &project->programs[builder.environment];
    link_function(program, variant->function);
    /* Through a pointer, the program may call `main` again. */
    if (node->is_main && !node->function->escapes && variant->purpose != TO_GUESS)
        start_program(project, variant);
}
