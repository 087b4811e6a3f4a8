/* Evaluates calls of recursive functions on constants. Each call is a run of its own, and its result is remembered, so
 * a function that calls itself twice does not take exponential time. */
#include "engine/exec/constant_calls.h"

#include "engine/exec/machine.h"

#include <string.h>

enum { MOST_ARGUMENTS = 6, DEEPEST_RECURSION = 2000, STEPS_PER_UNIT = 2000000, STEPS_PER_CALL = 40 };

typedef struct {
    const Function *function;
    Wide arguments[MOST_ARGUMENTS];
    bool has_returned;
    Datum result;
} Evaluation;

typedef struct {
    const Unit *unit;
    Table evaluations;
    int steps_left, depth;
    Evaluation *current;
} Folder;

/* NULL unless the call is certain to reach a body in the unit. */
static const Function *body_called(const Unit *unit, const Statement *call) {
    for (int f = 0; call->op == OP_CALL && call->callee && f < unit->functions.count; f++) {
        const Function *function = &unit->functions.at[f];
        if (strcmp(function->symbol, call->callee) == 0)
            return function->skipped || function->replaceable || function->has_initialiser ? NULL : function;
    }
    return NULL;
}

static bool has_only_numbers(const Function *function) {
    EACH(variable, function->variables) {
        if (variable_in_memory(variable) || variable->type.is_pointer)
            return false;
    }
    return true;
}

static bool leads_to(const Unit *unit, const Function *from, const Function *target, bool *is_seen) {
    EACH(block, from->blocks) {
        EACH(statement, block->code) {
            const Function *callee = body_called(unit, statement);
            if (!callee || is_seen[callee - unit->functions.at])
                continue;
            is_seen[callee - unit->functions.at] = true;
            if (callee == target || leads_to(unit, callee, target, is_seen))
                return true;
        }
    }
    return false;
}

static const Evaluation *evaluate(Folder *folder, const Statement *call, const Datum *arguments);

static bool refuse_input(Machine *machine, RunInput *input) {
    (void)input;
    machine_approximate(machine);
    return true;
}

static void pass_arguments(Machine *machine, void *context) {
    const Evaluation *evaluation = ((const Folder *)context)->current;
    for (int v = 0; v < evaluation->function->variables.count; v++) {
        const Variable *parameter = variable_of(machine, v);
        if (parameter->kind == VARIABLE_PARAMETER)
            variable_write(machine, v, datum_of(evaluation->arguments[parameter->position]));
    }
}

static void answer_call(Machine *machine, const Statement *call) {
    Datum arguments[MOST_ARGUMENTS];
    for (int i = 0; i < MOST_ARGUMENTS; i++)
        arguments[i] = i < call->operands.count ? variable_read(machine, call->operands.at[i]) : datum_inexact();
    const Evaluation *inner = evaluate(machine->strategy.context, call, arguments);
    if (!inner)
        machine_approximate(machine);
    else if (call->target != NONE)
        variable_write(machine, call->target, inner->result);
}

static void note_failure(Machine *machine, const Failure *failure, void *context) {
    (void)failure;
    (void)context;
    machine_approximate(machine);
}

static void note_result(Machine *machine, int block, Datum result, void *context) {
    (void)block;
    Evaluation *evaluation = ((Folder *)context)->current;
    evaluation->has_returned = !machine->now.way.is_inexact;
    evaluation->result = result;
}

static void run(Folder *folder, Evaluation *evaluation) {
    Evaluation *outer = folder->current;
    folder->current = evaluation;
    folder->depth++;
    folder->steps_left -= STEPS_PER_CALL;
    Strategy strategy = {.choose = refuse_input, .call = answer_call, .context = folder, .random = &(Random){0}};
    Observer observer = {.start = pass_arguments, .failure = note_failure, .finish = note_result, .context = folder};
    Machine *machine = machine_new(evaluation->function, strategy, observer);
    machine_run(machine, folder->steps_left);
    folder->steps_left -= machine->now.steps;
    machine_free(machine);
    folder->depth--;
    folder->current = outer;
}

/* NULL unless the call returns. One that is still being evaluated never will. */
static const Evaluation *evaluate(Folder *folder, const Statement *call, const Datum *arguments) {
    Evaluation wanted = {.function = body_called(folder->unit, call)};
    if (!wanted.function || !has_only_numbers(wanted.function))
        return NULL;
    uint64_t key = (uint64_t)(wanted.function - folder->unit->functions.at);
    EACH(parameter, wanted.function->variables) {
        int position = parameter->position;
        if (parameter->kind != VARIABLE_PARAMETER)
            continue;
        if (position < 0 || position >= MOST_ARGUMENTS || is_inexact(arguments[position]))
            return NULL;
        wanted.arguments[position] = arguments[position].number;
        key = identity_mix(key, (uint64_t)arguments[position].number);
    }
    Evaluation *known = table_find(&folder->evaluations, key);
    if (!known && folder->steps_left > 0 && folder->depth < DEEPEST_RECURSION) {
        known = table_slot(&folder->evaluations, key)->item = arena_copy(NULL, &wanted, sizeof wanted);
        run(folder, known);
    }
    bool is_same = known && known->function == wanted.function &&
                   memcmp(known->arguments, wanted.arguments, sizeof wanted.arguments) == 0;
    return is_same && known->has_returned ? known : NULL;
}

/* The operand's value before a statement, if the block itself has given it a constant. */
static Datum constant_before(const Function *function, const Block *block, const Statement *statement,
                             Operand operand) {
    if (operand.variable < 0)
        return operand.variable == OPERAND_CONSTANT ? datum_of(operand.constant) : datum_inexact();
    const Variable *variable = &function->variables.at[operand.variable];
    while (statement > block->code.at && !variable_in_memory(variable)) {
        if ((--statement)->target != operand.variable)
            continue;
        if (statement->op != OP_COPY)
            break;
        Datum value = constant_before(function, block, statement, statement->operands.at[0]);
        value.number = type_wrap(variable->type, value.number);
        return value;
    }
    return datum_inexact();
}

static void fold(Folder *folder, const Function *function, const Block *block, Statement *call) {
    const Function *callee = body_called(folder->unit, call);
    if (!callee || !has_only_numbers(callee))
        return;
    Datum arguments[MOST_ARGUMENTS];
    for (int i = 0; i < MOST_ARGUMENTS; i++) {
        bool is_passed = i < call->operands.count;
        arguments[i] = is_passed ? constant_before(function, block, call, call->operands.at[i]) : datum_inexact();
        if (is_passed && is_inexact(arguments[i]))
            return;
    }
    bool is_recursive = leads_to(folder->unit, callee, callee, NEW(bool, folder->unit->functions.count));
    const Evaluation *evaluation = is_recursive ? evaluate(folder, call, arguments) : NULL;
    if (!evaluation || (call->target != NONE && is_inexact(evaluation->result)))
        return;
    Statement folded = synthetic_copy(call->target, constant_operand(evaluation->result.number), call->site);
    if (call->target == NONE) {
        folded.op = OP_ASSUME;
        folded.operands.at[0] = constant_operand(1);
    }
    folded.synthetic = false;
    *call = folded;
}

void fold_constant_calls(Unit *unit) {
    Folder folder = {unit, .evaluations.arena = arena_current(), .steps_left = STEPS_PER_UNIT};
    EACH(function, unit->functions) {
        for (int b = 0; !function->skipped && b < function->blocks.count; b++) {
            EACH(statement, function->blocks.at[b].code)
                fold(&folder, function, &function->blocks.at[b], statement);
        }
    }
}
