/* What a run knows of the object under a pointer. An object that came from outside has no size until a harness gives it
 * the least that the function's preconditions allow. */
#include "engine/exec/machine.h"

enum { LONGEST_TEXT = 4096 };

/* Reading may choose letters, so this stops at the object's end. Without a zero there, that is how far it got. */
Datum extent_of_string(Machine *machine, Datum text) {
    const Region *region = is_inexact(text) ? NULL : region_at(machine, text.number);
    if (!region || region->size < 0)
        return datum_inexact();
    for (int length = 0; length < LONGEST_TEXT; length++) {
        if (!region_holds(machine, text.number + length, 1))
            return datum_of(length);
        Datum letter = memory_load_bytes(machine, text.number + length, 1);
        machine->now.steps++;
        if (is_inexact(letter) || letter.number == 0)
            return (Datum){length, letter.taint, letter.input == region->length_input ? letter.input : NONE, 0, false};
    }
    return datum_inexact();
}

Datum extent_load(Machine *machine, const View *view, Datum pointer) {
    if (view->is_endless || is_inexact(pointer))
        return extent_of_string(machine, pointer);
    const Region *region = region_at(machine, pointer.number);
    Wide offset = region_offset(machine, pointer.number);
    if (view->ghost == GHOST_START) {
        pointer.taint.is_inexact = !region && pointer.number >= wide_power_of_two(machine->region_bits / 2);
        pointer.number = region ? pointer.number : 0;
        return pointer;
    }
    if (!region || region->size < 0)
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

/* The zero carries the hint of the length, so that a comparison with the string's length can steer that. */
Datum extent_give_string(Machine *machine, const Datum *arguments) {
    Region *region = region_from_outside(machine, arguments[0], arguments[1]);
    if (!region || region->size >= 0)
        return datum_inexact();
    region->size = (int64_t)arguments[1].number + 1;
    region->length_input = arguments[1].input;
    Datum zero = arguments[1];
    zero.number = 0;
    memory_store_bytes(machine, arguments[0].number + arguments[1].number, 1, zero);
    return datum_inexact();
}
