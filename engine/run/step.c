/* What each statement does to concrete values. */
#include "engine/run/arithmetic.h"
#include "engine/run/machine.h"

enum { FORGOTTEN_PER_STEP = 64 };

enum { MAX_FAILURES = 16 }; /* a run goes on after an overflow that wraps */

static void fail(Machine *machine, const Statement *statement, CheckKind kind, const Value *values, unsigned taint) {
    taint |= machine->taint;
    /* An assert(0) that nothing leads up to marks a function as not to be called. */
    bool is_marker = kind == CHECK_ASSERT && machine->decisions == 0;
    Failure failure = {.statement = statement,
                       .kind = kind,
                       .is_exact = !(taint & FROM_APPROXIMATION),
                       .is_certain = taint == 0 && !is_marker,
                       .input_count = machine->run.inputs.count,
                       .has_index = statement->op == OP_CHECK && statement->operands.count == 2,
                       .index = values[0].number,
                       .limit = values[1].number};
    if (machine->run.failures.count < MAX_FAILURES)
        PUSH(machine->run.failures, failure);
}

static void check(Machine *machine, const Statement *statement, const Value *values) {
    Wide x = values[0].number;
    unsigned taint = values[0].taint | values[1].taint;
    if (statement->operands.count == 2 ? x >= 0 && x < values[1].number : x != 0) {
        machine->taint |= taint & FROM_APPROXIMATION;
        return;
    }
    fail(machine, statement, statement->check, values, taint);
    machine->has_ended = true;
}

static bool is_pointer(const Machine *machine, const Statement *statement, int operand) {
    int variable = operand < statement->operands.count ? statement->operands.at[operand].variable : NONE;
    return variable >= 0 && machine->function->variables.at[variable].type.is_pointer;
}

/* Where objects lie is made up, so only equality, and distances within one object, mean anything. */
static bool depends_on_layout(const Machine *machine, const Statement *statement, const Value *values) {
    Op op = statement->op;
    bool keeps_pointer = machine->function->variables.at[statement->target].type.is_pointer &&
                         (op == OP_COPY || op == OP_ADD || op == OP_SUB || op == OP_SELECT);
    if (keeps_pointer || op == OP_EQ || op == OP_NE)
        return false;
    if (is_pointer(machine, statement, 0) && is_pointer(machine, statement, 1))
        return values[0].number >> OBJECT_BITS != values[1].number >> OBJECT_BITS;
    return is_pointer(machine, statement, 0) || is_pointer(machine, statement, 1);
}

static void compute(Machine *machine, const Statement *statement, const Value *values) {
    const Variable *target = &machine->function->variables.at[statement->target];
    unsigned taint = values[0].taint | values[1].taint | values[2].taint;
    Calculation result = calculate(statement->op, target, values[0].number, values[1].number, values[2].number);
    if (result.overflows && target->type.is_signed)
        fail(machine, statement, CHECK_OVERFLOW, values, taint);
    machine->has_ended |= result.is_undefined;
    if (depends_on_layout(machine, statement, values))
        taint |= FROM_APPROXIMATION;
    machine_write(machine, statement->target, (Value){result.number, taint});
}

static void forget(Machine *machine, const Statement *statement) {
    IntList forgotten = statement_forgets(machine->function, statement);
    EACH(member, forgotten)
        machine_forget(machine, *member, statement);
    /* A step may forget thousands of variables, so the steps alone do not bound a run's time. */
    machine->forgotten += forgotten.count;
    machine->has_ended |= machine->forgotten > (long)FORGOTTEN_PER_STEP * machine->plan.steps;
    /* A function that we did not enter, or cannot even name, might never come back from these arguments. */
    if (statement->op == OP_CALL && (statement->has_body || !statement->callee) && !statement->returns)
        machine->taint |= FROM_APPROXIMATION;
    /* That a function like `die(message)` comes back is one of the things that it may do, like returning 7. */
    if (statement->op == OP_CALL && !statement->returns && !statement->usually_returns)
        machine->taint |= FROM_INPUT;
    if (statement->target != NONE)
        machine_forget(machine, statement->target, statement);
    machine->occurrences[statement->id]++;
}

void machine_step(Machine *machine, const Statement *statement) {
    Op op = statement->op;
    if (op == OP_ANY || op == OP_FORGET || op == OP_CALL) {
        forget(machine, statement);
        return;
    }
    const Operand *operands = statement->operands.at;
    const Variable *variables = machine->function->variables.at;
    if (op == OP_COPY && statement->synthetic && variable_in_memory(&variables[statement->target]) &&
        operands[0].variable >= 0) {
        machine_copy(machine, statement->target, operands[0].variable);
        return;
    }
    Value values[3] = {{0}};
    for (int i = op == OP_LOAD; i < statement->operands.count; i++)
        values[i] = machine_read(machine, operands[i]);
    if (op == OP_ASSUME) {
        machine->taint |= values[0].taint;
        machine->has_ended |= values[0].number == 0;
    } else if (op == OP_CHECK) {
        check(machine, statement, values);
    } else if (op == OP_STORE) {
        values[0].number = type_wrap(variables[statement->target].type, values[0].number);
        machine_store(machine, statement->target, values + 1, values[0]);
    } else if (op == OP_LOAD) {
        Value element = machine_load(machine, operands[0].variable, values + 1);
        element.number = type_wrap(variables[statement->target].type, element.number);
        machine_write(machine, statement->target, element);
    } else {
        compute(machine, statement, values);
    }
}
