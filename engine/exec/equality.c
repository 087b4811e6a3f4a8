/* What `equals` says of two of Java's objects, where a run can tell. */
#include "engine/exec/objects.h"

static const View INT_VIEW = {.path = "", .of = "", .kind = "", .object = NONE, .element = 1, .size = 4};
static const View LONG_VIEW = {.path = "", .of = "", .kind = "", .object = NONE, .element = 1, .size = 8};
static const Variable INT = {{32, .is_signed = true}, VARIABLE_ARRAY, .rank = 1, .view = &INT_VIEW, .pointee = ""};
static const Variable LONG = {{64, .is_signed = true}, VARIABLE_ARRAY, .rank = 1, .view = &LONG_VIEW, .pointee = ""};

static Datum boxes_are_equal(Machine *machine, Datum first, Datum second, int bytes) {
    const Variable *number = bytes == LONG_VIEW.size ? &LONG : &INT;
    Datum x = memory_peek(machine, number, (Datum[]){first, datum_of(0)}, NONE);
    Datum y = memory_peek(machine, number, (Datum[]){second, datum_of(0)}, NONE);
    machine_compare(machine, comparison_key(machine, 0), x, y, 0);
    return is_inexact(x) || is_inexact(y) ? datum_inexact() : datum_of(x.number == y.number);
}

/* (a, b), as `Objects.equals`. An input that is compared with a string is taken to be one, and likewise for a box. */
Datum object_equals(Machine *machine, const Datum *arguments) {
    if (is_inexact(arguments[0]) || is_inexact(arguments[1]))
        return datum_inexact();
    if (arguments[0].number == arguments[1].number || arguments[0].number == 0)
        return datum_of(arguments[0].number == arguments[1].number);
    const Region *first = object_if_known(machine, arguments[0]);
    Region *second = object_if_known(machine, arguments[1]);
    if (!first || first->value == VALUE_UNKNOWN)
        return datum_inexact();
    if (!second || (second->class != 0 && second->class != first->class))
        return datum_of(0);
    Datum are_equal = first->value == VALUE_LETTERS
                          ? texts_are_equal(machine, arguments[0], arguments[1])
                          : boxes_are_equal(machine, arguments[0], arguments[1], first->value);
    if (!is_inexact(are_equal))
        second->class = first->class;
    return are_equal;
}
