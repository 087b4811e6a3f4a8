/* How an observer, or a part of the interpreter, steers a run. */
#include "engine/exec/machine.h"

void machine_stop(Machine *machine) {
    machine->now.has_ended = true;
}

static void note_test_for_null(Machine *machine, Datum value) {
    const RunInput *input = machine_input(machine, value.input);
    if (input->type.is_pointer && input->given.value == 0)
        table_slot(&machine->now.effects.tested_nulls, input->identity)->item = machine;
}

void machine_compare(Machine *machine, uint64_t key, Datum left, Datum right, int unit) {
    if (left.number == 0 && right.number == 0 && (left.input != NONE || right.input != NONE) &&
        machine_compares(machine))
        note_test_for_null(machine, left.input != NONE ? left : right);
    if (machine->strategy.compare && !is_inexact(left) && !is_inexact(right))
        machine->strategy.compare(machine, key, left, right, unit);
}

bool machine_is_in_second_run(const Machine *machine) {
    return machine->first.scratch != NULL;
}
