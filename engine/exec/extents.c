/* What a run knows of the object under a pointer. An object that came from outside has no size until a harness gives it
 * the least that the function's preconditions allow. */
#include "engine/exec/machine.h"

#include "engine/safety/safety.h"

Datum length_datum(Machine *machine, Datum text, int length, Datum zero) {
    const Region *region = region_at(machine, text.number);
    return (Datum){length, zero.taint, region && zero.input == region->length_input ? zero.input : NONE, 0, false};
}

/* Reading may choose letters, so this stops at the object's end. Without a zero there, that is how far it got. */
Datum extent_of_string(Machine *machine, Datum text) {
    const Region *region = is_inexact(text) ? NULL : region_at(machine, text.number);
    if (!region || (region->size < 0 && region->length_input == NONE))
        return datum_inexact();
    for (int length = 0; length < LONGEST_C_STRING; length++) {
        if (!region_holds(machine, text.number + length, 1))
            return datum_of(length);
        Datum letter = memory_load_bytes(machine, text.number + length, 1);
        machine->now.steps++;
        if (is_inexact(letter) || letter.number == 0)
            return length_datum(machine, text, length, letter);
    }
    return datum_inexact();
}

Datum extent_load(Machine *machine, const View *view, Datum pointer) {
    if (view->is_endless || is_inexact(pointer))
        return extent_of_string(machine, pointer);
    machine->now.measured = pointer.number;
    const Region *region = region_at(machine, pointer.number);
    Wide offset = region_offset(machine, pointer.number);
    if (view->ghost == GHOST_START) {
        pointer.taint.is_inexact = !region && pointer.number >= wide_power_of_two(machine->region_bits / 2);
        pointer.number = region ? pointer.number : 0;
        return pointer;
    }
    if (!region || (region->size < 0 && (view->ghost == GHOST_ROOM || !region->has_start)))
        return datum_inexact();
    pointer.input = pointer.input == region->owner ? NONE : pointer.input;
    pointer.number = view->ghost == GHOST_BACK ? offset : region->size - offset;
    pointer.is_negated ^= view->ghost == GHOST_ROOM;
    return pointer;
}

/* NULL unless the pointer is the start of an object that came from outside. */
static Region *region_from_outside(Machine *machine, Datum pointer, Datum size) {
    Region *region = is_inexact(pointer) || is_inexact(size) ? NULL : region_at(machine, pointer.number);
    machine->now.has_ended |= region && size.number >= wide_power_of_two(machine->region_bits - 1);
    return region && region->owner != NONE && region_offset(machine, pointer.number) == 0 ? region : NULL;
}

Datum extent_give(Machine *machine, const Datum *arguments) {
    Region *region = region_from_outside(machine, arguments[0], arguments[1]);
    if (region && !machine->now.has_ended)
        region->size = (int64_t)wide_max(wide_max(region->size, 0), arguments[1].number);
    return datum_inexact();
}

Datum extent_give_allocated(Machine *machine, const Datum *arguments) {
    Datum size = arguments[1];
    if (machine->now.call->operands.count > 2)
        size.taint.is_inexact |=
            is_inexact(arguments[2]) || !wide_multiply(size.number, arguments[2].number, &size.number);
    return extent_give(machine, (Datum[]){arguments[0], size});
}

/* The zero carries the hint of the length, so that a comparison with the string's length can steer that. */
Datum extent_give_string(Machine *machine, const Datum *arguments) {
    Region *region = region_from_outside(machine, arguments[0], arguments[1]);
    if (!region || region->size >= 0 || region->is_touched)
        return datum_inexact();
    region->size = arguments[2].number == STRING_IS_ALL ? (int64_t)arguments[1].number + 1 : -1;
    region->has_start = arguments[2].number != STRING_IN_MORE;
    region->length_input = arguments[1].input;
    Datum zero = arguments[1];
    zero.number = 0;
    memory_give_bytes(machine, arguments[0].number + arguments[1].number, 1, zero);
    return datum_inexact();
}

/* `argv` has so many strings, and then a null. The environment may follow that, so it has no end. */
Datum extent_give_arguments(Machine *machine, const Datum *arguments) {
    int size = machine->language->pointer_bits / 8;
    Region *region = region_from_outside(machine, arguments[0], arguments[1]);
    machine->now.has_ended |= !region || arguments[1].number < 1;
    if (machine->now.has_ended)
        return datum_inexact();
    region->has_start = region->holds_no_null = true;
    memory_give_bytes(machine, arguments[0].number + size * arguments[1].number, size, datum_of(0));
    return datum_inexact();
}
