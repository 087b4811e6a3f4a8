/* What each statement does to concrete values. engine/graph/semantics.c is its twin for terms. */
#include "engine/exec/machine.h"

static void fail(Machine *machine, const Statement *statement, CheckKind kind, const Datum values[3]) {
    if ((machine->now.frame->caller && !machine->strategy.world) || !machine->observer.failure)
        return;
    Taint taint = taint_join(machine->now.way, taint_join(values[0].taint, values[1].taint));
    /* An assert(0) that nothing leads up to marks a function as not to be called. */
    bool is_marker = kind == CHECK_ASSERT && machine->now.decisions == 0;
    Failure failure = {.statement = statement,
                       .kind = kind,
                       .is_exact = !taint.is_inexact,
                       .is_certain = !taint.is_inexact && !taint.varies && !is_marker,
                       .input_count = machine->now.inputs.count,
                       .has_index = statement->op == OP_CHECK && statement->operands.count == 2,
                       .index = values[0].number,
                       .limit = values[1].number};
    failure.is_of_unexpected_null =
        kind == CHECK_NULL && values[0].input != NONE && !effects_has_tested_null(machine, values[0]);
    machine->observer.failure(machine, &failure, machine->observer.context);
}

static void check(Machine *machine, const Statement *statement, const Datum values[3]) {
    Datum x = values[0];
    bool has_limit = statement->operands.count == 2;
    machine_compare(machine, statement_key(machine, statement), x, datum_of(0), 1);
    if (has_limit)
        machine_compare(machine, ~statement_key(machine, statement), x, values[1], 1);
    /* A promoted function knows only the least that lies before a pointer. */
    bool is_before = has_limit && x.number < 0 && !is_inexact(x);
    if (statement->safety && is_before && !machine->now.frame->function->addressed) {
        fail(machine, statement, statement->check, (Datum[3]){x, is_inexact(values[1]) ? datum_of(NONE) : values[1]});
        machine_stop(machine);
    }
    if (statement->safety && (is_before || is_inexact(x) || is_inexact(values[1])))
        return;
    bool holds = has_limit ? x.number >= 0 && x.number < values[1].number : x.number != 0;
    if (!holds)
        fail(machine, statement, statement->check, values);
    if (statement->check == CHECK_CONTRACT)
        return; /* a guess that fails does nothing to the program */
    if (!holds)
        machine_stop(machine);
    else if (is_inexact(x) || is_inexact(values[1]))
        machine_approximate(machine);
}

static void assume(Machine *machine, const Statement *statement, Datum condition) {
    bool is_programs_own = statement->safety == SAFETY_PRESUMED && machine->strategy.world &&
                           (condition.input == NONE || effects_has_tested_null(machine, condition));
    is_programs_own |= statement->safety == SAFETY_PRESUMED && machine_compares(machine) &&
                       machine->strategy.world->tries_nulls && !machine_is_in_second_run(machine);
    if (((statement->advisory || machine_is_in_comparing_harness(machine)) && is_inexact(condition)) || is_programs_own)
        return;
    machine_rely_on(machine, condition.taint);
    machine->now.has_ended |= condition.number == 0;
}

static void compute(Machine *machine, const Statement *statement, const Datum values[3]) {
    bool overflows = false;
    Datum result = operation_result(machine, statement, values, &overflows);
    if (overflows && variable_of(machine, statement->target)->type.is_signed)
        fail(machine, statement, CHECK_OVERFLOW, values);
    variable_write(machine, statement->target, result);
}

/* Inlining hands memory from a caller's variable to the callee's, and back. */
static bool hands_over_memory(const Machine *machine, const Statement *statement) {
    return statement->op == OP_COPY && statement->synthetic && statement->operands.at[0].variable >= 0 &&
           variable_in_memory(variable_of(machine, statement->target));
}

static void run_on_operands(Machine *machine, const Statement *statement) {
    Op op = statement->op;
    const Operand *operands = statement->operands.at;
    Datum values[3] = {datum_of(0), datum_of(0), datum_of(0)};
    for (int i = op == OP_LOAD; i < statement->operands.count; i++)
        values[i] = variable_read(machine, operands[i]);
    if (op == OP_ASSUME) {
        assume(machine, statement, values[0]);
    } else if (op == OP_CHECK) {
        check(machine, statement, values);
    } else if (op == OP_STORE) {
        bool has_no_object = statement->advisory && (is_inexact(values[1]) || values[1].number == 0);
        if (!has_no_object)
            array_store(machine, statement->target, values + 1, values[0]);
    } else if (op == OP_LOAD) {
        variable_write(machine, statement->target, array_load(machine, operands[0].variable, values + 1));
    } else {
        compute(machine, statement, values);
    }
}

void machine_step(Machine *machine, const Statement *statement) {
    if (statement->op == OP_CALL)
        machine_call(machine, statement);
    else if (statement->op == OP_ANY || statement->op == OP_FORGET)
        variables_forget(machine, statement, statement->origin == ORIGIN_INPUT || statement->origin == ORIGIN_UNINIT);
    else if (hands_over_memory(machine, statement))
        variable_copy(machine, statement->target, statement->operands.at[0].variable);
    else
        run_on_operands(machine, statement);
}
