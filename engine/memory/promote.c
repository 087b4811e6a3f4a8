/* Rewrites a function block by block. An access that has a name goes to its variable, any other load gives an arbitrary
 * value, and each write is followed by a forget of what else it may change. */
#include "engine/memory/private.h"

#include <string.h>

static Statement with_operands(Statement statement, Op op, int target, Operand first, OperandList rest) {
    statement.op = op;
    statement.target = target;
    statement.operands = (OperandList){NEW(Operand, 1 + rest.count), 0, 1 + rest.count};
    PUSH(statement.operands, first);
    EACH(operand, rest)
        PUSH(statement.operands, *operand);
    return statement;
}

static void append_arbitrary(Memory *memory, const Statement *statement, Origin origin) {
    Statement any = {
        .op = OP_ANY, .target = statement->target, .group = NONE, .origin = origin, .site = statement->site};
    memory_append(memory, any);
}

static void append_forget(Memory *memory, Write write, Site site) {
    if (place_is_raced(memory, &write.place))
        return;
    memory_append(memory, (Statement){.op = OP_FORGET,
                                      .target = NONE,
                                      .group = memory_add_write(memory, write),
                                      .origin = ORIGIN_APPROX,
                                      .barrier = write.cause == CAUSE_BARRIER,
                                      .follows_store = write.assigned != NONE,
                                      .site = site});
}

static bool was_just_read(const Memory *memory, int variable) {
    const StatementList *code = &memory->function->blocks.at[memory->block].code;
    for (int s = code->count - 1; s >= 0 && code->at[s].group == NONE; s--) {
        for (int changed = variable; changed != NONE; changed = memory_variable(memory, changed)->base) {
            if (code->at[s].target == changed)
                return false;
        }
        if (code->at[s].op == OP_COPY && code->at[s].operands.at[0].variable == variable)
            return true;
    }
    return false;
}

/* A check must not branch on what may be a secret. Where references have no arithmetic, neither they nor a length is.
 */
static Origin origin_of_unnamed(const Memory *memory, const Variable *view) {
    bool is_data = view->view->strides.count > 0 && !view->type.is_pointer && !view->view->is_computed;
    return is_data || memory->function->unit->language.pointer_arithmetic ? ORIGIN_ELEMENT : ORIGIN_APPROX;
}

static void promote_access(Memory *memory, const Statement *access) {
    const View *view = memory_variable(memory, accessed_array(access))->view;
    Traced pointer = trace_pointer(memory, access->operands.at[1]);
    Place place = place_of_access(memory, view, pointer);
    bool is_followed = !place_is_raced(memory, &place) && !view->is_computed;
    Named named = is_followed ? name_access(memory, access, pointer, &place) : (Named){.variable = NONE};
    bool is_scalar = named.indexes.count == 0;
    if (access->op == OP_LOAD && named.variable == NONE) {
        if (view->returns.bits > 0)
            memory_variable(memory, access->target)->type = view->returns;
        append_arbitrary(memory, access, origin_of_unnamed(memory, memory_variable(memory, accessed_array(access))));
    } else if (access->op == OP_LOAD) {
        Op op = is_scalar ? OP_COPY : OP_LOAD;
        memory_append(memory, with_operands(*access, op, access->target, operand_of(named.variable), named.indexes));
    } else {
        Write write = {place, CAUSE_WRITE, named.variable,
                       .is_update = is_scalar && was_just_read(memory, named.variable)};
        Op op = is_scalar ? OP_COPY : OP_STORE;
        if (named.variable != NONE)
            memory_append(memory, with_operands(*access, op, named.variable, access->operands.at[0], named.indexes));
        /* This comes second because the store may change the very pointer that it went through. */
        if (!access->advisory)
            append_forget(memory, write, access->site);
    }
    Range range;
    if (access->op == OP_LOAD && memory->environment.is_thorough &&
        range_of_constant(memory, memory_variable(memory, accessed_array(access)), pointer, &range))
        append_range(memory, access->target, range, access->site);
}

/* For `p[i]` with `p` at the start of an array, a front end has only the distance in bytes. People count elements. */
static Statement counted_in_elements(Memory *memory, Statement check) {
    bool has_limit = check.check == CHECK_INDEX && check.operands.count == 2 && check.operands.at[1].variable < 0;
    const Statement *distance = has_limit ? trace_definition(memory, check.operands.at[0]) : NULL;
    if (!distance || distance->op != OP_SUB)
        return check;
    Traced pointer = trace_pointer(memory, distance->operands.at[0]);
    if (pointer.object == NONE || pointer.object != distance->operands.at[1].variable)
        return check;
    int stride = memory_variable(memory, pointer.object)->stride;
    Wide last = check.operands.at[1].constant - 1;
    Operand index = offset_as_index(memory, pointer.offset, stride, check.site);
    if (index.variable == OPERAND_ABSENT || last % stride != 0)
        return check;
    Operand count = constant_operand(last / stride + 1);
    return with_operands(check, OP_CHECK, NONE, index, (OperandList){&count, 1, 1});
}

/* Such a call is there for a run to carry out by address. The forget after it says what a proof needs to know. */
static bool is_only_for_runs(const Statement *call) {
    bool is_pseudo_call = call->callee && call->callee[0] == '\\' && strcmp(call->callee, "\\through") != 0;
    return is_pseudo_call || (call->target == NONE && call->returns && !call->barrier && !call->assigns);
}

static bool has_body(const Unit *unit, const Statement *call) {
    EACH(function, unit->functions) {
        if (calls(call, function->symbol))
            return true;
    }
    return false;
}

/* Code that is not in sight may write anything, and may throw for the very arguments that a refutation needs. That is
 * what a call with no callee says. */
static bool is_opaque(const Unit *unit, const Statement *call) {
    if (call->returns || !call->callee || call->callee[0] == '\\' || call->has_body || call->is_foreign)
        return false;
    return unit->language.mockable || (unit->language.exceptions && !has_body(unit, call));
}

/* No barrier reaches an unshared object, but a method that is called on it does. */
static void forget_unshared_arguments(Memory *memory, const Statement *call) {
    if (call->assigns || !call->callee || call->callee[0] == '\\')
        return;
    EACH(argument, call->operands) {
        Traced pointer = trace_pointer(memory, *argument);
        if (pointer.base == NONE || !memory_variable(memory, pointer.base)->is_unshared)
            continue;
        Place place = {NONE, pointer.base, .size = UNBOUNDED, .kind = ""};
        append_forget(memory, (Write){place, CAUSE_WRITE, .assigned = NONE}, call->site);
    }
}

static void promote_call(Memory *memory, Statement call) {
    if (!memory->function->unit->language.pointer_arithmetic)
        forget_unshared_arguments(memory, &call);
    Write barrier = write_of_barrier();
    bool is_raced = place_is_raced(memory, &barrier.place);
    if (is_opaque(memory->function->addressed->unit, &call)) {
        call.callee = NULL;
        call.operands = (OperandList){0};
        call.origin = ORIGIN_APPROX;
        call.barrier = true;
    }
    call.callee = calls(&call, "\\unseen") ? NULL : call.callee;
    call.barrier &= !is_raced;
    if (is_only_for_runs(&call)) {
        if (call.target != NONE)
            append_arbitrary(memory, &call, ORIGIN_APPROX);
        return;
    }
    call.callee = call.callee && call.callee[0] == '\\' ? NULL : call.callee;
    if (call.inlined) {
        UNSHARE(call.operands);
        EACH(argument, call.operands)
            *argument = argument_by_name(memory, *argument);
        name_what_callee_names(memory, &call);
    }
    if (call.barrier)
        call.group = memory_add_write(memory, barrier);
    else
        call.group = call.assigns ? add_writes_of_call(memory, &call) : NONE;
    memory_append(memory, call);
}

/* Where there are exceptions, an assume stands for a branch that throws, and says as much. What a callee
 * promises is worth keeping too. */
static void promote_assume(Memory *memory, Statement assume) {
    assume.outlasts_joins = memory->environment.is_thorough &&
                            (memory->function->unit->language.exceptions || (assume.advisory && !assume.safety));
    memory_append(memory, assume);
}

static Statement with_named_source(const Memory *memory, Statement copy) {
    if (memory_variable(memory, copy.target)->kind == VARIABLE_TEMPORARY ||
        holds_new_array(memory, copy.operands.at[0]))
        return copy;
    return with_operands(copy, OP_COPY, copy.target, argument_by_name(memory, copy.operands.at[0]), (OperandList){0});
}

static void promote_statement(Memory *memory, const Statement *statement) {
    if (statement->presumed || (statement->op == OP_STORE && holds_new_array(memory, statement->operands.at[1])))
        return;
    if (statement->op == OP_LOAD || statement->op == OP_STORE)
        promote_access(memory, statement);
    else if (calls(statement, "\\sized"))
        append_stored_length(memory, statement);
    else if (statement->op == OP_FORGET)
        append_forget(memory, write_of_forget(memory, statement), statement->site);
    else if (statement->op == OP_CALL)
        promote_call(memory, *statement);
    else if (statement->op == OP_ASSUME)
        promote_assume(memory, *statement);
    else if (statement->op == OP_CHECK)
        memory_append(memory, counted_in_elements(memory, *statement));
    else if (statement->op == OP_COPY && memory->environment.is_thorough)
        memory_append(memory, with_named_source(memory, *statement));
    else if (statement->op != OP_ANY || !memory_variable(memory, statement->target)->view)
        memory_append(memory, *statement);
    if (statement->op == OP_COPY && holds_new_array(memory, statement->operands.at[0]))
        append_first_elements(memory, statement);
}

/* What the rewriting throws away is many times the size of its result, so that is copied out of a scratch arena. */
static const char *kept_text(const char *text) {
    return text ? arena_copy(NULL, text, strlen(text) + 1) : NULL;
}

static void keep_variable(Variable *variable) {
    if (!variable->access)
        return;
    variable->name = kept_text(variable->name);
    variable->member = kept_text(variable->member);
    variable->access = arena_copy(NULL, variable->access, sizeof(Access));
    if (variable->global) {
        variable->global = arena_copy(NULL, variable->global, sizeof(Global));
        UNSHARE(variable->global->initial);
    }
    if (variable->layout) {
        Layout *layout = arena_copy(NULL, variable->layout, sizeof(Layout));
        layout->of = kept_text(layout->of);
        layout->fields = kept_text(layout->fields);
        variable->layout = layout;
    }
}

/* The statements of a callee that was inlined by address stay the callee's. */
static void keep_site(const Function *function, Site *site) {
    if (!site->function || site->function->original == function->original)
        site->function = function;
}

static void keep_body(Function *function) {
    UNSHARE(function->variables);
    EACH(variable, function->variables)
        keep_variable(variable);
    UNSHARE(function->groups);
    EACH(group, function->groups)
        UNSHARE(group->variables);
    UNSHARE(function->blocks);
    EACH(block, function->blocks) {
        UNSHARE(block->code);
        UNSHARE(block->successors);
        keep_site(function, &block->site);
        EACH(statement, block->code) {
            UNSHARE(statement->operands);
            keep_site(function, &statement->site);
        }
    }
}

void memory_promote(const Function *addressed, Environment environment, const Unit *unit, Function *promoted) {
    *promoted = *addressed;
    promoted->unit = unit;
    promoted->addressed = addressed;
    UNSHARE(promoted->loop_lines);
    UNSHARE(promoted->assert_lines);
    if (addressed->skipped)
        return;
    Arena *scratch = arena_new();
    Arena *outer = arena_switch(scratch);
    UNSHARE(promoted->variables);
    UNSHARE(promoted->blocks);
    Memory memory = memory_begin(promoted);
    memory.environment = environment;
    memory.is_typed = addressed->is_typed || environment.is_apart;
    if (environment.is_apart)
        memory_find_families(&memory);
    if (environment.is_thorough && unit->language.pointer_arithmetic)
        memory_find_blocks(&memory);
    for (memory.block = 0; memory.block < addressed->blocks.count; memory.block++) {
        const StatementList *code = &addressed->blocks.at[memory.block].code;
        promoted->blocks.at[memory.block].code = (StatementList){NEW(Statement, code->count), 0, code->count};
        EACH(statement, *code)
            promote_statement(&memory, statement);
    }
    if (environment.is_thorough)
        name_what_copies_name(&memory);
    promoted->assigns = environment.is_thorough ? summarise_writes(&memory, outer) : NULL;
    places_mark_constrained(&memory);
    groups_make(&memory);
    function_compact(promoted);
    arena_switch(outer);
    keep_body(promoted);
    arena_free(scratch);
}

Unit *memory_promote_unit(const Unit *addressed, Environment environment) {
    Unit *unit = arena_copy(NULL, addressed, sizeof *unit);
    unit->functions.at = NEW(Function, unit->functions.count);
    for (int f = 0; f < unit->functions.count; f++)
        memory_promote(&addressed->functions.at[f], environment, unit, &unit->functions.at[f]);
    return unit;
}
