/* Java's lists, queues, sets and maps. Each is a row of entries, with a key and for a map a value. Those of an input
 * are chosen as they are read. The first two arguments are always the collection and its size. */
#include "engine/exec/objects.h"

enum { MOST_SEARCHED = 64 };

static int one_stride[] = {1};
static const View KEY_VIEW = {.path = "[]",
                              .of = "",
                              .kind = "",
                              .object = NONE,
                              .element = 1,
                              .offset = KEYS,
                              .size = 8,
                              .strides = {one_stride, 1, 1}};
static const View VALUE_VIEW = {.path = "[].value",
                                .of = "",
                                .kind = "",
                                .object = NONE,
                                .element = 1,
                                .offset = VALUES,
                                .size = 8,
                                .strides = {one_stride, 1, 1}};
static const Variable KEY = {
    {.bits = 64, .is_pointer = true}, VARIABLE_ARRAY, .rank = 2, .view = &KEY_VIEW, .pointee = ""};
static const Variable VALUE = {
    {.bits = 64, .is_pointer = true}, VARIABLE_ARRAY, .rank = 2, .view = &VALUE_VIEW, .pointee = ""};

/* Null is in a collection only if the program has put it there. */
static Datum entry_at(Machine *machine, const Variable *column, Datum collection, Wide index) {
    machine->now.steps++;
    if (index >= (VALUES - KEYS) / KEY_VIEW.size)
        return datum_inexact();
    Datum entry = memory_peek(machine, column, (Datum[]){collection, datum_of(index)}, NONE);
    return !is_inexact(entry) && entry.number == 0 && entry.input != NONE ? give_up(machine) : entry;
}

static void require_changeable(Machine *machine, Datum collection) {
    const Region *region = object_if_known(machine, collection);
    machine->now.has_ended |= region && region->is_fixed;
}

static void set_entry(Machine *machine, const Variable *column, Datum collection, Wide index, Datum value) {
    require_changeable(machine, collection);
    if (index < (VALUES - KEYS) / KEY_VIEW.size)
        memory_store(machine, column, (Datum[]){collection, datum_of(index)}, value);
}

static void resize(Machine *machine, const Datum *arguments, int change) {
    require_changeable(machine, arguments[0]);
    Datum size = arguments[1];
    size.number += change;
    machine->now.has_ended |= size.number >= INT32_MAX;
    object_set_size(machine, arguments[0], size);
}

/* After a change at a place that the run does not know, it knows only the size. */
static bool knows_place(Machine *machine, const Datum *arguments) {
    bool knows = !is_inexact(arguments[1]) && !is_inexact(arguments[2]) &&
                 arguments[1].number - arguments[2].number <= MOST_SEARCHED;
    if (object_at(machine, arguments[0]) && !knows)
        memory_clobber(machine, arguments[0]);
    return knows;
}

/* (list, size, index) */
Datum list_element(Machine *machine, const Datum *arguments) {
    return is_inexact(arguments[2]) ? arguments[2] : entry_at(machine, &KEY, arguments[0], arguments[2].number);
}

/* (list, size, index, element) */
Datum list_replace(Machine *machine, const Datum *arguments) {
    Datum old = list_element(machine, arguments);
    if (is_inexact(arguments[2]))
        return give_up(machine);
    set_entry(machine, &KEY, arguments[0], arguments[2].number, arguments[3]);
    return old;
}

/* (list, size, index, element) */
Datum list_insert(Machine *machine, const Datum *arguments) {
    if (knows_place(machine, arguments)) {
        for (Wide i = arguments[1].number; i > arguments[2].number; i--)
            set_entry(machine, &KEY, arguments[0], i, entry_at(machine, &KEY, arguments[0], i - 1));
        set_entry(machine, &KEY, arguments[0], arguments[2].number, arguments[3]);
    }
    resize(machine, arguments, 1);
    return datum_of(1);
}

static void note_unordered(Machine *machine, Datum collection) {
    Region *region = object_if_known(machine, collection);
    if (region)
        region->is_unordered = true;
}

/* The same for a queue, which may refuse null. */
Datum queue_insert(Machine *machine, const Datum *arguments) {
    note_unordered(machine, arguments[0]);
    return object_at(machine, arguments[3]) ? list_insert(machine, arguments) : datum_inexact();
}

/* (list, size). The order is not known afterwards, nor whether its elements could be compared at all. */
Datum list_shuffle(Machine *machine, const Datum *arguments) {
    machine_compare(machine, comparison_key(machine, 0), arguments[1], datum_of(1), 1);
    return is_inexact(arguments[1]) || arguments[1].number > 1 ? give_up(machine) : datum_inexact();
}

/* (list, size, index). An index outside gives null, as `poll` does. */
Datum list_delete(Machine *machine, const Datum *arguments) {
    machine_compare(machine, comparison_key(machine, 0), arguments[1], datum_of(0), 1);
    if (!is_inexact(arguments[1]) && arguments[1].number == 0)
        return datum_of(0);
    Datum old = list_element(machine, arguments);
    bool knows = knows_place(machine, arguments);
    for (Wide i = arguments[2].number; knows && i + 1 < arguments[1].number; i++)
        set_entry(machine, &KEY, arguments[0], i, entry_at(machine, &KEY, arguments[0], i + 1));
    resize(machine, arguments, -1);
    return is_inexact(arguments[1]) ? arguments[1] : old;
}

/* (queue, size, index), or null when it is empty. */
Datum queue_head(Machine *machine, const Datum *arguments) {
    machine_compare(machine, comparison_key(machine, 0), arguments[1], datum_of(0), 1);
    if (is_inexact(arguments[1]) || arguments[1].number == 0)
        return is_inexact(arguments[1]) ? arguments[1] : datum_of(0);
    return list_element(machine, arguments);
}

/* (collection, size, key). Some collections throw when they are asked about null. */
Datum list_find(Machine *machine, const Datum *arguments) {
    machine_compare(machine, comparison_key(machine, -1), arguments[1], datum_of(0), 1);
    if (!object_at(machine, arguments[2]) || is_inexact(arguments[1]) || arguments[1].number > MOST_SEARCHED)
        return datum_inexact();
    for (int i = 0; i < arguments[1].number; i++) {
        Datum is_equal = object_equals(machine, (Datum[]){arguments[2], entry_at(machine, &KEY, arguments[0], i)});
        if (is_inexact(is_equal) || is_equal.number != 0)
            return is_inexact(is_equal) ? is_equal : datum_of(i);
    }
    return datum_of(-1);
}

Datum list_contains(Machine *machine, const Datum *arguments) {
    Datum index = list_find(machine, arguments);
    return is_inexact(index) ? index : datum_of(index.number >= 0);
}

/* The place of a key that is about to be added or removed. The run ends when it cannot tell. */
static Wide place_of(Machine *machine, const Datum *arguments) {
    note_unordered(machine, arguments[0]);
    Datum index = list_find(machine, arguments);
    machine->now.has_ended |= is_inexact(index);
    return is_inexact(index) ? NONE : index.number;
}

/* The entries of an input are chosen one by one, so two of a set's may be equal, and one be left when it is removed. */
static void require_no_twin(Machine *machine, const Datum *arguments) {
    Datum rest[] = {arguments[0], object_size(machine, arguments[0]), arguments[2]};
    machine->now.has_ended |= place_of(machine, rest) != NONE;
}

/* (collection, size, element) */
Datum list_remove(Machine *machine, const Datum *arguments) {
    Wide index = place_of(machine, arguments);
    if (index == NONE)
        return datum_of(0);
    list_delete(machine, (Datum[]){arguments[0], arguments[1], datum_of(index)});
    require_no_twin(machine, arguments);
    return datum_of(1);
}

/* (set, size, element) */
Datum set_add(Machine *machine, const Datum *arguments) {
    if (place_of(machine, arguments) != NONE || machine->now.has_ended)
        return datum_of(0);
    return list_insert(machine, (Datum[]){arguments[0], arguments[1], arguments[1], arguments[2]});
}

/* (map, size, key, what to give without it) */
Datum map_get(Machine *machine, const Datum *arguments) {
    Datum index = list_find(machine, arguments);
    if (is_inexact(index) || index.number < 0)
        return is_inexact(index) ? index : arguments[3];
    return entry_at(machine, &VALUE, arguments[0], index.number);
}

/* (map, size, key, value, whether it replaces an old value) */
Datum map_put(Machine *machine, const Datum *arguments) {
    Wide index = place_of(machine, arguments);
    if (machine->now.has_ended || !object_at(machine, arguments[3]))
        return datum_inexact();
    Datum old = index == NONE ? datum_of(0) : entry_at(machine, &VALUE, arguments[0], index);
    if (index == NONE)
        list_insert(machine, (Datum[]){arguments[0], arguments[1], arguments[1], arguments[2]});
    if (index == NONE || arguments[4].number != 0)
        set_entry(machine, &VALUE, arguments[0], index == NONE ? arguments[1].number : index, arguments[3]);
    return old;
}

/* (map, size, key) */
Datum map_remove(Machine *machine, const Datum *arguments) {
    Wide index = place_of(machine, arguments);
    if (index == NONE)
        return datum_of(0);
    Datum old = entry_at(machine, &VALUE, arguments[0], index);
    Wide last = arguments[1].number - 1;
    set_entry(machine, &KEY, arguments[0], index, entry_at(machine, &KEY, arguments[0], last));
    set_entry(machine, &VALUE, arguments[0], index, entry_at(machine, &VALUE, arguments[0], last));
    resize(machine, arguments, -1);
    require_no_twin(machine, arguments);
    return old;
}

/* (collection, size): null when it is empty. */
Datum collection_null_if_empty(Machine *machine, const Datum *arguments) {
    return queue_head(machine, (Datum[]){arguments[0], arguments[1], datum_inexact()});
}

static Datum made_fixed(Machine *machine, Datum collection) {
    Region *region = object_at(machine, collection);
    if (region)
        region->is_fixed = true;
    return collection;
}

/* (count, elements…) */
Datum list_of(Machine *machine, const Datum *arguments) {
    Datum list = object_new(machine, arguments[0]);
    for (int i = 0; i < arguments[0].number; i++)
        set_entry(machine, &KEY, list, i, arguments[1 + i]);
    return made_fixed(machine, list);
}

/* (count, key, value…). Two equal keys are an error. */
Datum map_of(Machine *machine, const Datum *arguments) {
    Datum map = object_new(machine, datum_of(0));
    for (int i = 0; i < arguments[0].number && !machine->now.has_ended; i++) {
        Datum entry[] = {map, datum_of(i), arguments[1 + 2 * i], arguments[2 + 2 * i], datum_of(1)};
        machine->now.has_ended |= map_put(machine, entry).number != 0;
    }
    return made_fixed(machine, map);
}

/* (collection, size, whether it gives its elements in the order of its entries) */
Datum iterator_new(Machine *machine, const Datum *arguments) {
    Datum iterator = object_new(machine, arguments[1]);
    Region *region = object_at(machine, iterator);
    if (region && !is_inexact(arguments[0]) && !is_inexact(arguments[1]))
        region->walk = (Walk){arguments[0].number, arguments[1].number, arguments[2].number != 0};
    return iterator;
}

/* What an iterator does once its collection has changed depends on the collection's class. */
static Walk walk_of(Machine *machine, Datum iterator) {
    const Region *region = object_at(machine, iterator);
    Walk walk = region ? region->walk : (Walk){0};
    Datum size = walk.collection == 0 ? datum_of(0) : object_size(machine, datum_of(walk.collection));
    machine->now.has_ended |= is_inexact(size) || size.number != walk.size;
    return walk;
}

/* (iterator, how many remain) */
Datum iterator_has_next(Machine *machine, const Datum *arguments) {
    walk_of(machine, arguments[0]);
    machine_compare(machine, comparison_key(machine, 0), arguments[1], datum_of(0), 1);
    return is_inexact(arguments[1]) ? arguments[1] : datum_of(arguments[1].number > 0);
}

Datum iterator_next(Machine *machine, const Datum *arguments) {
    Walk walk = walk_of(machine, arguments[0]);
    resize(machine, arguments, -1);
    if (!walk.is_ordered || is_inexact(arguments[1]))
        return datum_inexact();
    return entry_at(machine, &KEY, datum_of(walk.collection), walk.size - arguments[1].number);
}
