/* The classes of objects, and arrays of arrays. A class is a number that the front end makes of its
 * name. */
#include "engine/exec/objects.h"

#include <string.h>

enum { WORD = 8, MOST_ROWS = 256 };

static const View SIZE_VIEW = {.path = ".length", .of = "", .kind = "", .object = NONE, .element = 1, .size = 4};
static const Variable SIZE = {{.bits = 31}, VARIABLE_ARRAY, .rank = 1, .view = &SIZE_VIEW, .pointee = ""};

static const View ROW_VIEW = {.path = "[0]", .of = "", .kind = "", .object = NONE, .offset = WORD, .size = WORD};
static const Variable FIRST_ROW = {
    {.bits = 64, .is_pointer = true}, VARIABLE_ARRAY, .rank = 1, .view = &ROW_VIEW, .pointee = ""};

Datum give_up(Machine *machine) {
    machine_stop(machine);
    return datum_inexact();
}

Region *object_if_known(Machine *machine, Datum reference) {
    return is_inexact(reference) ? NULL : region_at(machine, reference.number);
}

Region *object_at(Machine *machine, Datum reference) {
    Region *region = object_if_known(machine, reference);
    machine->now.has_ended |= !region;
    return region;
}

Datum object_size(Machine *machine, Datum object) {
    return memory_peek(machine, &SIZE, (Datum[]){object, datum_of(0)}, NONE);
}

void object_set_size(Machine *machine, Datum object, Datum size) {
    memory_store(machine, &SIZE, (Datum[]){object, datum_of(0)}, size);
}

static Datum allocate(Machine *machine, Datum size, bool is_zeroed) {
    uint64_t identity = next_identity(machine, identity_of_text(is_zeroed ? "new array" : "new"));
    Datum object = region_start(machine, identity, (Region){.size = -1, .is_local = true, .is_zeroed = is_zeroed});
    if (is_inexact(object))
        return give_up(machine);
    if (!is_zeroed)
        memory_clobber(machine, object);
    object_set_size(machine, object, size);
    return object;
}

Datum object_new(Machine *machine, Datum size) {
    return allocate(machine, size, false);
}

uint64_t comparison_key(const Machine *machine, int comparison) {
    const Frame *frame = machine->now.frame;
    uint64_t statement = identity_mix((uint64_t)frame->block, (uint64_t)frame->next);
    return identity_mix(identity_mix(frame->code_identity, statement), (uint64_t)comparison);
}

/* (object, class, what `equals` compares) */
Datum object_classify(Machine *machine, const Datum *arguments) {
    Region *region = object_if_known(machine, arguments[0]);
    if (!region)
        return datum_inexact();
    /* A run may have given one object to two arguments of different types. */
    machine->now.has_ended |= region->class != 0 && region->class != arguments[1].number;
    region->class = arguments[1].number;
    region->value = (int)arguments[2].number;
    return datum_inexact();
}

/* (object, choice, count, classes…). Only what a user hands in may have any class that its type allows. */
Datum object_open(Machine *machine, const Datum *arguments) {
    Region *region = object_if_known(machine, arguments[0]);
    if (!region || region->class != 0 || region->owner == NONE || machine->now.frame->depth != 1 ||
        !machine->strategy.world || is_inexact(arguments[1]))
        return datum_inexact();
    int chosen = 0;
    for (int i = 1; i < arguments[2].number; i++) {
        machine_compare(machine, comparison_key(machine, i), arguments[1], datum_of(i), 0);
        chosen = arguments[1].number == i ? i : chosen;
    }
    region->class = arguments[3 + chosen].number;
    /* The call's literal has their names, for a test case. */
    region->class_name = machine->now.call->format;
    for (int i = 0; i < chosen && region->class_name; i++)
        region->class_name = strchr(region->class_name + 1, ' ');
    return datum_inexact();
}

/* (object, count of the classes that are instances, count of the rest or -1 for all, the former…, the latter…) */
Datum object_is_instance(Machine *machine, const Datum *arguments) {
    const Region *region = object_if_known(machine, arguments[0]);
    if (!region || region->class == 0)
        return !is_inexact(arguments[0]) && arguments[0].number == 0 ? datum_of(0) : datum_inexact();
    for (int i = 0; i < arguments[1].number + wide_max(0, arguments[2].number); i++) {
        if (arguments[3 + i].number == region->class)
            return datum_of(i < arguments[1].number);
    }
    return arguments[2].number < 0 ? datum_of(0) : datum_inexact();
}

Datum object_same_class(Machine *machine, const Datum *arguments) {
    const Region *first = object_if_known(machine, arguments[0]);
    const Region *second = object_if_known(machine, arguments[1]);
    bool are_known = first && second && first->class != 0 && second->class != 0;
    return are_known ? datum_of(first->class == second->class) : datum_inexact();
}

static void make_rows(Machine *machine, Datum array, const Datum *sizes, int dimensions) {
    for (int i = 0; dimensions > 1 && i < sizes[0].number && !machine->now.has_ended; i++) {
        Datum row = allocate(machine, sizes[1], true);
        memory_store_bytes(machine, array.number + WORD + WORD * (Wide)i, WORD, row);
        make_rows(machine, row, sizes + 1, dimensions - 1);
        machine->now.steps++;
    }
}

/* (array, dimensions, sizes…). The rows of a large one stay unknown. */
Datum object_make_rows(Machine *machine, const Datum *arguments) {
    int dimensions = (int)arguments[1].number;
    Wide rows = 1;
    for (int i = 0; i + 1 < dimensions && rows <= MOST_ROWS; i++)
        rows = is_inexact(arguments[2 + i]) ? MOST_ROWS + 1 : rows * wide_max(1, arguments[2 + i].number);
    if (rows <= MOST_ROWS && object_if_known(machine, arguments[0]))
        make_rows(machine, arguments[0], arguments + 2, dimensions);
    return datum_inexact();
}

/* (array): the length of its first row. */
Datum object_row_length(Machine *machine, const Datum *arguments) {
    Datum rows = object_size(machine, arguments[0]);
    if (is_inexact(rows) || rows.number == 0)
        return datum_inexact();
    return object_size(machine, memory_peek(machine, &FIRST_ROW, (Datum[]){arguments[0], datum_of(0)}, NONE));
}

/* (object). A stream with nothing in it runs none of its lambdas, and gives another such, or an empty Optional. */
Datum object_stay_empty(Machine *machine, const Datum *arguments) {
    Datum size = object_size(machine, arguments[0]);
    machine_compare(machine, comparison_key(machine, 0), size, datum_of(0), 0);
    return is_inexact(size) || size.number != 0 ? give_up(machine) : object_new(machine, datum_of(0));
}

/* (whether an Optional has a value, what to give without one) */
Datum object_or_else(Machine *machine, const Datum *arguments) {
    machine_compare(machine, comparison_key(machine, 0), arguments[0], datum_of(0), 0);
    return is_inexact(arguments[0]) || arguments[0].number != 0 ? datum_inexact() : arguments[1];
}
