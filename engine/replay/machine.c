/* Follows the blocks of a function and of those that it calls, and tells the observer. */
#include "engine/replay/state.h"

enum { DEEPEST_CALL = 24, REGISTERS_PER_STEP = 8 };

static Datum first_value(Replay *replay, Frame *frame, int number) {
    const Variable *variable = &frame->function->variables.at[number];
    uint64_t identity = identity_mix(frame->identity, (uint64_t)number);
    const Object *object = variable->object;
    if (object) {
        Region shape = {object, variable->name, object->size, .is_local = !object->key};
        return region_start(replay, object->key && *object->key ? identity_of_text(object->key) : identity, shape);
    }
    if (variable->is_result || variable->counted)
        return datum_of(0);
    bool is_outer = frame->depth == 0 && variable->kind != VARIABLE_TEMPORARY && !variable->approximate;
    if (!is_outer && variable->kind != VARIABLE_LOCAL)
        return datum_inexact();
    return input_choose(replay, (ReplayInput){identity, .variable = variable, .type = variable->type, .owner = NONE});
}

Datum replay_operand(Replay *replay, Operand operand) {
    if (operand.variable < 0)
        return operand.variable == OPERAND_CONSTANT ? datum_of(operand.constant) : datum_inexact();
    Register *place = &replay->frame->registers[operand.variable];
    if (!place->is_set)
        *place = (Register){first_value(replay, replay->frame, operand.variable), true};
    return place->datum;
}

static void assign(Replay *replay, int number, Datum value) {
    const Variable *variable = &replay->frame->function->variables.at[number];
    if (variable->kind == VARIABLE_ADDRESS)
        return;
    EACH(dependent, variable->dependents)
        replay->frame->registers[*dependent] = (Register){datum_inexact(), true};
    replay->frame->registers[number] = (Register){value, true};
}

/* A view's contents are in memory, where only a real write changes them. */
void machine_forget_group(Replay *replay, const Statement *statement) {
    const Function *function = replay->frame->function;
    IntList forgotten = function->unit->is_detailed ? (IntList){0} : statement_forgets(function, statement);
    EACH(member, forgotten)
        assign(replay, *member, datum_inexact());
}

/* An uninitialised local becomes an input only if it is read. */
static void make_arbitrary(Replay *replay, const Statement *statement) {
    const Variable *target = &replay->frame->function->variables.at[statement->target];
    Datum value = datum_inexact();
    if (statement->origin == ORIGIN_INPUT) {
        uint64_t identity = input_next_identity(replay, statement_key(replay, statement));
        value = input_choose(replay, (ReplayInput){identity, .variable = target, .type = target->type, .owner = NONE});
    }
    assign(replay, statement->target, value);
    if (statement->origin == ORIGIN_UNINIT && target->kind == VARIABLE_LOCAL)
        replay->frame->registers[statement->target].is_set = false;
}

static void check(Replay *replay, const Statement *statement, const Datum values[3]) {
    Datum x = values[0];
    if (x.is_inexact || values[1].is_inexact) {
        replay->has_ended = true;
        return;
    }
    bool has_limit = statement->operands.count == 2;
    replay_compare(replay, statement_key(replay, statement), x, datum_of(0), 1);
    if (has_limit)
        replay_compare(replay, ~statement_key(replay, statement), x, values[1], 1);
    if (has_limit ? x.number >= 0 && x.number < values[1].number : x.number != 0)
        return;
    if (replay->frame == replay->root)
        replay->observer->failure(replay, statement, replay->observer->context);
    replay->has_ended = true;
}

static void compute(Replay *replay, const Statement *statement) {
    const Variable *variables = replay->frame->function->variables.at;
    Op op = statement->op;
    Datum values[3] = {datum_of(0), datum_of(0), datum_of(0)};
    for (int i = op == OP_LOAD; i < statement->operands.count; i++)
        values[i] = replay_operand(replay, statement->operands.at[i]);
    if (op == OP_ASSUME) {
        replay->has_ended |= values[0].is_inexact || values[0].number == 0;
    } else if (op == OP_CHECK) {
        check(replay, statement, values);
    } else if (op == OP_STORE) {
        values[0].number = type_wrap(variables[statement->target].type, values[0].number);
        memory_store(replay, &variables[statement->target], values + 1, values[0]);
    } else if (op == OP_LOAD) {
        Datum element = memory_load(replay, &variables[statement->operands.at[0].variable], values + 1);
        element.number = type_wrap(variables[statement->target].type, element.number);
        assign(replay, statement->target, element);
    } else {
        assign(replay, statement->target, operation_result(replay, statement, values));
    }
}

static void execute(Replay *replay, const Statement *statement) {
    if (statement->op == OP_FORGET) {
        machine_forget_group(replay, statement);
    } else if (statement->op == OP_ANY) {
        make_arbitrary(replay, statement);
    } else if (statement->op == OP_CALL) {
        Datum result = call_result(replay, statement);
        if (statement->target != NONE) {
            result.number = type_wrap(replay->frame->function->variables.at[statement->target].type, result.number);
            assign(replay, statement->target, result);
        }
    } else {
        compute(replay, statement);
    }
}

static int next_block(Replay *replay, const Block *block) {
    if (block->successors.count <= 1)
        return block->successors.count == 1 ? block->successors.at[0] : NONE;
    Datum value = block->end == END_CHOOSE ? datum_inexact() : replay_operand(replay, block->operand);
    if (value.is_inexact)
        return NONE;
    const Function *function = replay->frame->function;
    uint64_t key = identity_mix((uint64_t)(function - function->unit->functions.at), (uint64_t)block->site.block);
    if (block->end == END_BRANCH) {
        if (value.input != NONE)
            replay_compare(replay, key, value, datum_of(0), 1);
        return block->successors.at[value.number == 0];
    }
    int next = block->successors.at[0];
    for (int i = 0; i < block->cases.count; i++) {
        Range range = block->cases.at[i];
        replay_compare(replay, key + (uint64_t)i, value, datum_of(range.low), 0);
        if (value.number >= range.low && value.number <= range.high)
            next = block->successors.at[i + 1];
    }
    replay->steps += block->cases.count;
    return next;
}

static Datum run_frame(Replay *replay, Frame *frame) {
    const Observer *observer = frame == replay->root ? replay->observer : NULL;
    for (int number = 0; !replay->has_ended;) {
        const Block *block = &frame->function->blocks.at[number];
        for (int s = 0; s < block->code.count && !replay->has_ended; s++) {
            if (observer)
                observer->statement(replay, &block->code.at[s], observer->context);
            execute(replay, &block->code.at[s]);
        }
        replay->steps += block->code.count + 1;
        if (block->end == END_RETURN && !replay->has_ended) {
            Datum result = replay_operand(replay, block->operand);
            if (observer)
                observer->finish(replay, number, result, observer->context);
            return result;
        }
        int next = replay->has_ended ? NONE : next_block(replay, block);
        if (next != NONE && observer)
            observer->edge(replay, (Edge){number, next}, observer->context);
        replay->has_ended |=
            next == NONE || replay->steps >= replay->script.patience || (observer && !observer->is_of_interest[next]);
        number = next;
    }
    return datum_inexact();
}

static Frame new_frame(Replay *replay, const Function *function, int depth) {
    replay->steps += function->variables.count / REGISTERS_PER_STEP;
    uint64_t identity = input_next_identity(replay, identity_of_text(function->symbol));
    return (Frame){function, NEW(Register, function->variables.count), identity, depth};
}

Datum machine_call(Replay *replay, const Function *callee, const Datum *arguments, int count) {
    Frame *caller = replay->frame;
    replay->has_ended |= caller->depth >= DEEPEST_CALL;
    Frame frame = new_frame(replay, callee, caller->depth + 1);
    for (int v = 0; v < callee->variables.count; v++) {
        const Variable *variable = &callee->variables.at[v];
        if (variable->kind == VARIABLE_PARAMETER && variable->position >= 0 && variable->position < count) {
            frame.registers[v] = (Register){arguments[variable->position], true};
            frame.registers[v].datum.number = type_wrap(variable->type, arguments[variable->position].number);
        }
    }
    replay->frame = &frame;
    Datum result = run_frame(replay, &frame);
    replay->frame = caller;
    return result;
}

void machine_run(Replay *replay) {
    Frame frame = new_frame(replay, replay->flow->function, 0);
    replay->root = replay->frame = &frame;
    replay->observer->start(replay, replay->observer->context);
    run_frame(replay, &frame);
    replay->root = replay->frame = NULL;
}
