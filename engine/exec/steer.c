/* How an observer, or a part of the interpreter, steers a run. */
#include "engine/exec/machine.h"

void machine_stop(Machine *machine) {
    machine->now.has_ended = true;
}

void machine_compare(Machine *machine, uint64_t key, Datum left, Datum right, int unit) {
    if (machine->strategy.compare && !is_inexact(left) && !is_inexact(right))
        machine->strategy.compare(machine, key, left, right, unit);
}
