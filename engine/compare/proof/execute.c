/* Runs an exact body on terms, block by block in the order of its flow. The graph's cursor does the arithmetic. */
#include "engine/compare/proof/symbolic.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STATEMENTS = 40000, MOST_TERMS_MADE = 300000, LARGEST_STEP = 200, DEEPEST_SURVEY = 5 };

/* One call of a body. */
typedef struct {
    Proof *proof;
    Trace *trace;
    const ExactBody *body;
    Graph graph;
    Cursor cursor;
    Moment now;
    MomentList *arrivals; /* by block; for a loop's head, those from within come after it has been run */
    MomentList returns;   /* each with the result as its one value */
    Table locals;
} Activation;

static MomentList run_body(Proof *proof, Trace *trace, const ExactBody *body, Moment start, const Term *arguments);

/* Without a flow, each has one value. */
Moment moments_join(MomentList arrivals, const Flow *flow, int block) {
    if (arrivals.count <= 1)
        return arrivals.count == 1 ? arrivals.at[0] : (Moment){0};
    PathList paths = {0};
    EACH(arrival, arrivals)
        PUSH(paths, arrival->path);
    const Junction *junction = junction_new(paths);
    int slots = flow ? flow->slotted.count : 1;
    Moment joined = {junction_path(junction), .memory = memory_join(junction, arrivals), .values = NEW(Term, slots)};
    Term *choices = NEW(Term, arrivals.count);
    for (int slot = 0; slot < slots; slot++) {
        bool is_known = !flow || bits_has(flow->live[block], slot);
        for (int i = 0; is_known && i < arrivals.count; i++)
            is_known = (choices[i] = arrivals.at[i].values[slot]) != NULL;
        joined.values[slot] = is_known ? junction_value(junction, choices) : NULL;
    }
    for (int i = 0; i < arrivals.count; i++)
        choices[i] = arrivals.at[i].world;
    joined.world = junction_value(junction, choices);
    for (int i = 0; i < arrivals.count; i++)
        choices[i] = arrivals.at[i].is_alive;
    joined.is_alive = junction_value(junction, choices);
    return joined;
}

static Type type_of(const Activation *activation, int variable) {
    return activation->body->function->variables.at[variable].type;
}

static Term value_of(Activation *activation, Operand operand) {
    if (operand.variable < 0)
        return operand.variable == OPERAND_CONSTANT ? term_constant(operand.constant) : any_token();
    Term *value = &activation->cursor.block_locals[operand.variable];
    Type type = type_of(activation, operand.variable);
    return *value = *value ? *value : term_fresh_number(type_min(type), type_max(type));
}

static void assign(Activation *activation, int variable, Term value) {
    if (variable != NONE)
        activation->cursor.block_locals[variable] = value;
}

static Term here(const Activation *activation) {
    return term_and(moment_reach(activation->now), term_nonzero(activation->now.is_alive));
}

static void require(Activation *activation, Term holds, const char *fault) {
    if (holds->kind != TERM_TRUE && !activation->trace->is_trial)
        PUSH(activation->trace->facts, ((Definedness){here(activation), holds, fault}));
}

static void touch(Activation *activation, Spot spot, bool is_needed) {
    bool is_noted = is_needed || activation->trace->side == OLD;
    if (is_noted && activation->proof->comparison->language->pointer_arithmetic && !activation->trace->is_trial)
        PUSH(activation->trace->touches, ((Touch){here(activation), activation->now.world, spot}));
}

static Term applied_to_operands(Activation *activation, Term function, const Statement *call) {
    EACH(operand, call->operands)
        function = apply(activation->proof, function, value_of(activation, *operand));
    return function;
}

static void give_result(Activation *activation, const Statement *call, Term applied) {
    if (call->target != NONE)
        assign(activation, call->target, result_of(activation->proof, applied, type_of(activation, call->target)));
}

static void access_memory(Activation *activation, const Statement *call) {
    const Operand *operands = call->operands.at;
    Spot spot = {(int)operands[0].constant, value_of(activation, operands[1]), value_of(activation, operands[2]),
                 call->format ? call->format : ""};
    touch(activation, spot, !call->barrier && !call->returns);
    if (call->barrier)
        activation->now.memory =
            memory_write(activation->proof, activation->now.memory, spot, value_of(activation, operands[3]));
    else if (call->target != NONE)
        assign(activation, call->target,
               memory_read(activation->proof, activation->now.memory, spot, type_of(activation, call->target)));
}

/* A call may never return, and the old version is defined then whatever would have followed. */
static void act(Activation *activation, const Statement *call, Term name) {
    Proof *proof = activation->proof;
    Moment *now = &activation->now;
    now->world =
        applied_to_operands(activation, apply(proof, apply(proof, name, now->world), memory_token(now->memory)), call);
    now->memory = memory_at_start(now->world);
    if (proof->comparison->language->pointer_arithmetic)
        now->is_alive = term_indicator(term_and(
            term_nonzero(now->is_alive),
            term_nonzero(result_of(proof, apply(proof, name_term(proof, "returns"), now->world), (Type){.bits = 1}))));
    give_result(activation, call, now->world);
}

static void follow(Activation *activation, const Statement *call, const ExactBody *body) {
    Term *arguments = NEW(Term, call->operands.count);
    for (int i = 0; i < call->operands.count; i++)
        arguments[i] = value_of(activation, call->operands.at[i]);
    MomentList returns = run_body(activation->proof, activation->trace, body, activation->now, arguments);
    activation->now = moments_join(returns, NULL, NONE);
    if (activation->now.path && call->target != NONE)
        assign(activation, call->target, term_wrap(activation->now.values[0], type_of(activation, call->target)));
}

/* Where a local lies is arbitrary, so the two versions may be given the same places in any order. */
static const char *name_of_local(Activation *activation, const Statement *call) {
    char *rest;
    TableSlot *slot = table_slot(&activation->locals, (uint64_t)strtol(call->callee + strlen("\\local"), &rest, 10));
    slot->number = slot->number > 0 ? slot->number : ++activation->trace->locals;
    return arena_format("\\local %d%s", slot->number, rest);
}

static bool is_access(const Statement *call) {
    return (strcmp(call->callee, "\\load") == 0 && call->operands.count == 3) ||
           (strcmp(call->callee, "\\store") == 0 && call->operands.count == 4);
}

static void run_call(Activation *activation, const Statement *call) {
    Proof *proof = activation->proof;
    if (is_access(call)) {
        access_memory(activation, call);
        return;
    }
    const char *text;
    const ExactBody *body = callee_of(proof, activation->trace, call, &text);
    bool is_local = starts_with(call->callee, "\\local ");
    Term name = name_term(proof, is_local ? name_of_local(activation, call) : text);
    if (body) {
        follow(activation, call, body);
    } else if (call->barrier) {
        act(activation, call, name);
    } else {
        Term applied = applied_to_operands(
            activation, call->returns ? name : apply(proof, name, memory_token(activation->now.memory)), call);
        if (!call->returns)
            touch(activation, (Spot){0, applied, term_constant(0), ""}, true);
        give_result(activation, call, applied);
    }
    bool is_global = starts_with(call->callee, "\\object ") || starts_with(call->callee, "\\static ");
    if ((is_local || is_global) && call->target != NONE)
        term_list_add_once(&proof->objects, activation->cursor.block_locals[call->target]);
}

/* The cursor takes an address never to wrap, and a shift that is out of range to give a new value each time. */
static void compute(Activation *activation, const Statement *statement) {
    const Variable *target = &activation->body->function->variables.at[statement->target];
    Term values[3] = {NULL};
    for (int i = 0; i < statement->operands.count; i++)
        values[i] = value_of(activation, statement->operands.at[i]);
    bool divides = statement->op == OP_DIV || statement->op == OP_REM;
    if (divides)
        require(activation, term_nonzero(values[1]), "divide by zero");
    /* In C this traps for a remainder too, and even where signed numbers wrap. */
    if (divides && target->type.is_signed && activation->proof->comparison->language->pointer_arithmetic)
        require(activation,
                term_not(term_and(term_eq(values[0], term_constant(type_min(target->type))),
                                  term_eq(values[1], term_constant(-1)))),
                "overflow");
    if (statement->op == OP_SHL || statement->op == OP_SHR) {
        require(activation, term_within(values[1], 0, target->type.bits - 1), "shift too far");
        assign(activation, statement->target, term_wrap(term_shift(statement->op, values[0], values[1]), target->type));
    } else if (statement->op == OP_ADD && target->type.is_pointer) {
        assign(activation, statement->target, term_wrap(term_add(values[0], values[1]), target->type));
    } else {
        activation->graph.obligations.count = 0;
        cursor_execute(&activation->cursor, statement);
        if (target->no_overflow && !target->type.is_pointer && activation->graph.obligations.count > 0)
            require(activation, activation->graph.obligations.at[0].holds, "overflow");
    }
}

static void run_statement(Activation *activation, const Statement *statement) {
    if (statement->op == OP_CALL && statement->callee)
        run_call(activation, statement);
    else if (statement->op <= OP_SELECT)
        compute(activation, statement);
    else if (statement->op == OP_ANY)
        assign(activation, statement->target, NULL);
    else if (statement->op != OP_CHECK)
        activation->proof->obstacle = "its record has a statement that no exact body may have";
}

static void leave(Activation *activation, const Block *block) {
    Moment moment = activation->now;
    moment.values = NEW(Term, 1);
    moment.values[0] =
        block->operand.variable == OPERAND_ABSENT ? term_constant(0) : value_of(activation, block->operand);
    if (block->end == END_RETURN) {
        PUSH(activation->returns, moment);
        return;
    }
    moment.world = apply(activation->proof, name_term(activation->proof, "stops"), moment.world);
    PUSH(activation->trace->exits, moment);
}

static void run_block(Activation *activation, int number) {
    const Flow *flow = activation->body->flow;
    const Block *block = &flow->function->blocks.at[number];
    Term *variables = activation->cursor.block_locals;
    for (int slot = 0; slot < flow->slotted.count; slot++)
        variables[flow->slotted.at[slot]] = activation->now.values[slot];
    for (int i = 0; i < block->code.count && activation->now.path && !activation->proof->obstacle; i++)
        run_statement(activation, &block->code.at[i]);
    if (!activation->now.path || activation->proof->obstacle)
        return;
    if (block->successors.count == 0) {
        leave(activation, block);
        return;
    }
    TermList conditions = cursor_branch(&activation->cursor, block);
    const Path **arms = NEW(const Path *, conditions.count);
    path_fork(activation->now.path, conditions, arms);
    Moment next = activation->now;
    next.values = NEW(Term, flow->slotted.count);
    for (int slot = 0; slot < flow->slotted.count; slot++)
        next.values[slot] = variables[flow->slotted.at[slot]];
    for (int i = 0; i < conditions.count; i++) {
        next.path = arms[i];
        if (next.path)
            PUSH(activation->arrivals[block->successors.at[i]], next);
    }
}

static void survey_block(Proof *proof, Trace *trace, const Block *block, Cycle *cycle, int depth) {
    EACH(call, block->code) {
        if (call->op != OP_CALL || !call->callee || !call->barrier)
            continue;
        const char *name;
        const ExactBody *body = is_access(call) ? NULL : callee_of(proof, trace, call, &name);
        if (is_access(call))
            PUSH(cycle->stored_kinds, call->format ? call->format : "");
        cycle->has_calls |= !is_access(call) && (!body || depth == DEEPEST_SURVEY);
        if (!body || depth == DEEPEST_SURVEY)
            continue;
        PUSH(trace->calls, body->node);
        EACH(inner, body->function->blocks)
            survey_block(proof, trace, inner, cycle, depth + 1);
        trace->calls.count--;
    }
}

/* `head` is the block at which the loop is cut. */
static Cycle *begin_loop(Activation *activation, const Loop *loop, int head) {
    const Flow *flow = activation->body->flow;
    Trace *trace = activation->trace;
    Cycle *cycle = NEW(Cycle, 1);
    *cycle = (Cycle){trace->cycle,
                     .entry = activation->now,
                     .head = activation->now,
                     .first_fact = trace->facts.count,
                     .first_touch = trace->touches.count,
                     .first_term = terms_count()};
    for (int position = loop->first; position <= loop->last; position++)
        survey_block(activation->proof, trace, &flow->function->blocks.at[flow->order.at[position]], cycle, 0);
    for (int slot = 0; slot < flow->slotted.count; slot++) {
        const Variable *variable = &flow->function->variables.at[flow->slotted.at[slot]];
        Term entry = activation->now.values[slot];
        if (bits_has(loop->assigned, flow->slotted.at[slot]) && bits_has(flow->live[head], slot))
            PUSH(cycle->carried, ((Carried){variable, slot, entry ? entry : any_token(), .head = NULL}));
    }
    cycle->head.values = arena_copy(NULL, activation->now.values, sizeof(Term) * (size_t)flow->slotted.count);
    cycle_begin(activation->proof, trace, cycle);
    PUSH(trace->cycles, cycle);
    trace->tested_last += shape_tests_last(flow, loop);
    trace->cycle = cycle;
    activation->now = cycle->head;
    return cycle;
}

static bool arrive(Activation *activation, int block) {
    activation->now = moments_join(activation->arrivals[block], activation->body->flow, block);
    activation->arrivals[block] = (MomentList){0};
    return activation->now.path && !activation->proof->obstacle;
}

static void end_loop(Activation *activation, Cycle *cycle, int head) {
    arrive(activation, head);
    cycle->back = activation->now;
    EACH(carried, cycle->carried) {
        Term back = cycle->back.path ? cycle->back.values[carried->slot] : carried->head;
        carried->back = back ? back : any_token();
        Term step = term_subtract(carried->back, carried->head);
        step = term_size(step) <= LARGEST_STEP ? term_without_wraps(step) : step;
        carried->step = term_is_constant(step) ? step->constant : 0;
        /* An unsigned `n--` adds the largest number. */
        if (carried->variable->type.bits > 1)
            carried->step =
                term_wrap(term_constant(carried->step), (Type){carried->variable->type.bits, .is_signed = true})
                    ->constant;
    }
    cycle->last_touch = activation->trace->touches.count;
    cycle->last_fact = activation->trace->facts.count;
    activation->trace->cycle = cycle->parent;
}

static void run_loop(Activation *activation, int number);

/* Runs the blocks at these positions, which lie in that loop or in none. */
static void run_blocks(Activation *activation, int first, int last, int loop) {
    const Flow *flow = activation->body->flow;
    for (int position = first; position <= last && !activation->proof->obstacle; position++) {
        int block = flow->order.at[position];
        int inner = flow->loop_of[block];
        if (inner != loop) {
            run_loop(activation, inner);
            position = flow->loops.at[inner].last;
        } else if (arrive(activation, block)) {
            run_block(activation, block);
        }
    }
}

/* What comes before the cut is run once as straight code, and then as the end of each iteration. */
static void run_loop(Activation *activation, int number) {
    const Flow *flow = activation->body->flow;
    const Loop *loop = &flow->loops.at[number];
    int cut = shape_cut(activation->proof->shape, flow, number);
    bool is_peeled = activation->proof->shape.peels && loop->parent == NONE && !activation->trace->cycle;
    run_blocks(activation, loop->first, is_peeled ? loop->last : cut - 1, number);
    int head = flow->order.at[cut];
    if (!arrive(activation, head))
        return;
    Cycle *cycle = begin_loop(activation, loop, head);
    if (!activation->proof->obstacle)
        run_block(activation, head);
    run_blocks(activation, cut + 1, loop->last, number);
    run_blocks(activation, loop->first, cut - 1, number);
    if (!activation->proof->obstacle)
        end_loop(activation, cycle, head);
}

/* A variable that is read before it is set has a value of its own. The Nth such is the same in both versions, or their
 * terms would differ for a value that neither uses. */
static Term *first_values(Activation *activation, const Term *arguments) {
    const Flow *flow = activation->body->flow;
    Proof *proof = activation->proof;
    Term *values = NEW(Term, flow->slotted.count);
    for (int slot = 0; slot < flow->slotted.count; slot++) {
        const Variable *variable = &flow->function->variables.at[flow->slotted.at[slot]];
        if (variable->kind == VARIABLE_PARAMETER)
            values[slot] = arguments
                               ? term_wrap(arguments[variable->position], variable->type)
                               : result_of(proof, name_term(proof, arena_format("argument %d", variable->position)),
                                           variable->type);
        else if (bits_has(flow->live[0], slot))
            values[slot] = result_of(proof, name_term(proof, arena_format("unset %d", activation->trace->unset++)),
                                     variable->type);
    }
    return values;
}

static MomentList run_body(Proof *proof, Trace *trace, const ExactBody *body, Moment start, const Term *arguments) {
    const Flow *flow = body->flow;
    int variables = body->function->variables.count;
    int *no_slots = NEW(int, variables);
    for (int v = 0; v < variables; v++)
        no_slots[v] = NONE;
    Activation activation = {proof, trace, body, .graph = {.flow = flow, .slot = no_slots},
                             .arrivals = NEW(MomentList, body->function->blocks.count)};
    activation.cursor = (Cursor){&activation.graph, .block_locals = NEW(Term, variables)};
    trace->statements += body->function->statement_count;
    if (trace->statements > MOST_STATEMENTS || terms_count() > MOST_TERMS_MADE)
        proof->obstacle = "it is too long";
    if (proof->obstacle || !accounts_for_callees(proof, trace->side, body))
        return (MomentList){0};
    PUSH(trace->calls, body->node);
    start.values = first_values(&activation, arguments);
    PUSH(activation.arrivals[0], start);
    run_blocks(&activation, 0, flow->order.count - 1, NONE);
    trace->calls.count--;
    return activation.returns;
}

bool trace_version(Proof *proof, Trace *trace) {
    const ExactBody *body = exact_body_of(proof, proof->change->nodes[trace->side]);
    Term world = apply(proof, name_term(proof, "start"), term_constant(0));
    Moment start = {path_root(), world, term_constant(1), memory_at_start(world), NULL};
    MomentList returns = body ? run_body(proof, trace, body, start, NULL) : (MomentList){0};
    EACH(moment, returns) {
        moment->world = apply(proof, name_term(proof, "returns to its caller"), moment->world);
        PUSH(trace->exits, *moment);
    }
    return !proof->obstacle;
}
