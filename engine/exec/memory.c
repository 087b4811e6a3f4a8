/* The contents of memory, in words of eight bytes. A word has what the run found in it, which is an input, and a list
 * of what the run made of it, so that it can be read as it stood at an earlier moment. */
#include "engine/exec/machine.h"

#include <stdlib.h>
#include <string.h>

enum { WORD_SIZE = 8, KIND_FIELD_BITS = 12, KIND_FIELD_MASK = (1 << KIND_FIELD_BITS) - 1 };

typedef struct {
    int input;
    short shift;
    bool is_negated;
} Hint;

typedef struct Contents {
    uint8_t bytes[WORD_SIZE];
    Hint hints[WORD_SIZE];
    uint8_t known, inexact; /* a bit for each byte */
    int moment;
    struct Contents *earlier;
} Contents;

typedef struct {
    Contents found, *written;
    uint16_t kinds[WORD_SIZE];
    uint8_t listed; /* a bit for each byte at which one of the run's listed writes starts */
} Word;

static Word *word_at(Machine *machine, Wide address) {
    region_at(machine, address)->is_touched = true;
    TableSlot *slot = table_slot(&machine->now.words, (uint64_t)address / WORD_SIZE);
    if (!slot->item)
        slot->item = NEW_IN(machine->now.scratch, Word, 1);
    return slot->item;
}

static uint8_t bits_of(MemoryPlace place) {
    return (uint8_t)(((1U << place.size) - 1) << (unsigned)(place.address % WORD_SIZE));
}

static void fill(Contents *contents, MemoryPlace place, uint8_t wanted, Datum value) {
    int first = (int)(place.address % WORD_SIZE);
    for (int i = 0; i < place.size; i++) {
        if (!(wanted >> (first + i) & 1))
            continue;
        contents->bytes[first + i] = (uint8_t)(value.number >> 8 * i);
        int shift = value.shift - 8 * i;
        contents->hints[first + i] =
            shift < -MOST_SHIFT ? (Hint){.input = NONE} : (Hint){value.input, (short)shift, value.is_negated};
    }
    contents->known |= wanted;
    contents->inexact = (uint8_t)((contents->inexact & ~wanted) | (is_inexact(value) ? wanted : 0));
}

static Datum constant_at(const Machine *machine, const Object *object, MemoryPlace place) {
    int64_t offset = (int64_t)region_offset(machine, place.address);
    Wide value;
    bool is_known = object_initial_value(object, machine->language, offset, place.size, &value);
    return is_known ? datum_of(value) : datum_inexact();
}

/* A pointer that was itself read from memory is known by its view. */
static const Variable *as_pointer(const Variable *owner) {
    Variable *pointer = owner ? arena_copy(NULL, owner, sizeof *owner) : NULL;
    if (pointer)
        pointer->view = NULL;
    return pointer;
}

static Datum first_value(Machine *machine, const Region *region, MemoryPlace place) {
    if (region->declared && region->declared->is_constant)
        return constant_at(machine, region->declared, place);
    if (region->is_zeroed)
        return datum_of(0);
    /* `*s = *t` reads bytes, and only the pointer tells whose they are. */
    const Variable *through =
        place.view || region->owner == NONE ? place.view : as_pointer(machine->now.inputs.at[region->owner].variable);
    const World *world = machine->strategy.world;
    const Unit *unit = region->unit ? region->unit : machine->function->unit;
    FirstValue first = world ? world->first_value(world->context, through, region->declared, unit) : FIRST_IS_INPUT;
    if (first == FIRST_IS_DECLARED && region->declared)
        return constant_at(machine, region->declared, place);
    /* Two versions have no uninitialised memory in common, but they have what a call put there. */
    bool is_filled = region->is_local && machine_compares(machine);
    if (first != FIRST_IS_INPUT || (is_filled && region->filler == 0))
        return datum_inexact();
    uint64_t where =
        is_filled ? region->filler + (uint64_t)region_offset(machine, place.address) : (uint64_t)place.address;
    RunInput input = {.given.variable = NONE,
                      .identity = identity_mix(where, (uint64_t)place.size),
                      .variable = place.view,
                      .type = place.type,
                      .address = (uint64_t)place.address,
                      .owner = region->owner,
                      .object_name = region->name};
    bool may_be_null = !region->holds_no_null;
    Datum value = input_choose(machine, input, false);
    machine->now.has_ended |= !may_be_null && value.number == 0;
    return value;
}

/* Whether something unknown may have been written there after `since`, and by `moment`. */
static bool was_clobbered(const Machine *machine, const Region *region, int since, int moment) {
    if (region->declared && region->declared->is_constant)
        return false;
    bool is_all_unknown = machine->now.clobbered_since != 0 && machine->now.clobbered_since <= moment;
    return is_all_unknown || (region->last_clobber > since && region->first_clobber <= moment);
}

/* Each byte comes from what was written, or else from what was found. */
static Datum put_together(MemoryPlace place, const Contents *written, const Contents *found) {
    Datum datum = datum_of(0);
    for (int i = place.size - 1; i >= 0; i--) {
        int byte = (int)(place.address % WORD_SIZE) + i;
        const Contents *contents = written && (written->known >> byte & 1) ? written : found;
        Hint hint = contents->hints[byte];
        Taint taint = {is_inexact(datum) || (contents->inexact >> byte & 1), .varies = true};
        datum = (Datum){datum.number << 8 | contents->bytes[byte], taint, hint.input, hint.shift, hint.is_negated};
    }
    datum.number = type_wrap(place.type, datum.number);
    return datum;
}

/* Bytes with no type are made up as an address, in case they are one. As a number, no real program would have it. */
static Datum unless_made_up(const Machine *machine, const struct RunState *run, MemoryPlace place, Datum datum) {
    bool is_input = machine_compares(machine) && datum.input != NONE && datum.input < run->inputs.count;
    const RunInput *input = is_input ? &run->inputs.at[datum.input] : NULL;
    datum.taint.is_inexact |=
        input && !place.type.is_pointer && input->type.is_pointer && !input->variable && input->given.value != 0;
    return datum;
}

static Datum read_place(Machine *machine, MemoryPlace place, int moment) {
    Word *word = word_at(machine, place.address);
    const Contents *written = word->written;
    while (written && written->moment > moment)
        written = written->earlier;
    if (was_clobbered(machine, region_at(machine, place.address), written ? written->moment : 0, moment))
        return datum_inexact();
    uint8_t missing = bits_of(place) & ~word->found.known & ~(written ? written->known : 0);
    if (missing) {
        Datum first = first_value(machine, region_at(machine, place.address), place);
        fill(&word->found, place, missing, first);
        if (first.input != NONE && missing != bits_of(place))
            machine->now.inputs.at[first.input].variable = NULL; /* only a part of it counts, so it is not shown */
    }
    return unless_made_up(machine, &machine->now, place, put_together(place, written, &word->found));
}

static void list_write(Machine *machine, Word *word, MemoryPlace place) {
    uint8_t start = (uint8_t)(1U << (unsigned)(place.address % WORD_SIZE));
    if (word->listed & start)
        return;
    word->listed |= start;
    Arena *outer = arena_switch(machine->now.scratch);
    PUSH(machine->now.effects.writes, place);
    arena_switch(outer);
}

static void write_place(Machine *machine, MemoryPlace place, Datum value) {
    const Region *region = region_at(machine, place.address);
    machine->now.has_ended |= region->declared && region->declared->is_constant;
    Word *word = word_at(machine, place.address);
    if (!word->written || word->written->moment != machine->now.moment) {
        Contents *contents = NEW_IN(machine->now.scratch, Contents, 1);
        if (word->written)
            *contents = *word->written;
        if (was_clobbered(machine, region, contents->moment, machine->now.moment))
            contents->known = contents->inexact = UINT8_MAX;
        contents->moment = machine->now.moment;
        contents->earlier = word->written;
        word->written = contents;
    }
    fill(word->written, place, bits_of(place), value);
    if (machine_compares(machine) && machine->now.frame->caller)
        list_write(machine, word, place);
}

/* A kind such as "integer4.len;" as a number: its type above, and below its field or 0. */
static uint16_t kind_code(Machine *machine, const View *view) {
    const char *field = strchr(view->kind, '.');
    if (!field || strchr(field, ' '))
        return 0;
    TableSlot *slot = table_slot(&machine->kinds, (uint64_t)(uintptr_t)view);
    if (slot->number == 0) {
        int type = view->kind[0] == 'p' ? WORD_SIZE + 1 : view->size;
        slot->number = type << KIND_FIELD_BITS | (field[1] ? 1 + (int)(identity_of_text(field) % KIND_FIELD_MASK) : 0);
    }
    return (uint16_t)slot->number;
}

/* The facts were proved by C's rules on types, so a run that reaches a byte as two kinds of thing shows nothing. */
static bool keeps_its_kind(Machine *machine, MemoryPlace place) {
    uint16_t kind = kind_code(machine, place.view->view);
    uint16_t *kinds = word_at(machine, place.address)->kinds + place.address % WORD_SIZE;
    for (int i = 0; kind != 0 && i < place.size; i++) {
        bool are_both_fields = (kinds[i] & KIND_FIELD_MASK) && (kind & KIND_FIELD_MASK);
        int difference = (kinds[i] ^ kind) >> (are_both_fields ? 0 : KIND_FIELD_BITS);
        if (kinds[i] != 0 && difference != 0)
            return false;
        kinds[i] |= kind;
    }
    return true;
}

static bool is_accessible(Machine *machine, MemoryPlace place) {
    bool is_aligned = place.address % place.size == 0 && place.address % WORD_SIZE + place.size <= WORD_SIZE;
    /* Words are kept with their low byte first. */
    return is_aligned && !machine->language->big_endian && region_holds(machine, place.address, place.size) &&
           (!place.view || keeps_its_kind(machine, place));
}

static bool find_place(Machine *machine, const Variable *view, const Datum indexes[2], MemoryPlace *place) {
    if (is_inexact(indexes[0]) || (view->rank == 2 && is_inexact(indexes[1])))
        return false;
    Wide further = view->rank == 2 ? indexes[1].number : 0;
    further *= machine->language->pointer_arithmetic ? 1 : view->view->size;
    *place = (MemoryPlace){indexes[0].number + view->view->offset + further, view->view->size, view->type, view};
    return region_at(machine, indexes[0].number) == region_at(machine, place->address) &&
           is_accessible(machine, *place);
}

Datum memory_peek(Machine *machine, const Variable *view, const Datum indexes[2], int moment) {
    MemoryPlace place;
    if (view->view->bits > 0 || !find_place(machine, view, indexes, &place))
        return datum_inexact();
    return read_place(machine, place, moment == NONE ? machine->now.moment : moment);
}

Datum memory_load(Machine *machine, const Variable *view, const Datum indexes[2]) {
    if (view->view->bits > 0)
        return datum_inexact();
    MemoryPlace place;
    if (find_place(machine, view, indexes, &place))
        return read_place(machine, place, machine->now.moment);
    /* Java's own tests for null are explicit, and its front end fetches the length of a reference before them. */
    bool is_early_length = !machine->language->pointer_arithmetic && indexes[0].number == 0;
    machine->now.has_ended |= !is_early_length && !(indexes[0].number == 0 && machine_is_in_comparing_harness(machine));
    return datum_inexact();
}

/* A run does not follow bit-fields, so the bytes that one lies in become unknown. */
static void store_bit_field(Machine *machine, const View *view, const Datum indexes[2]) {
    machine->now.has_ended |= is_inexact(indexes[0]) || is_inexact(indexes[1]);
    Wide address = indexes[0].number + view->offset + (view->strides.count > 0 ? indexes[1].number : 0);
    for (int i = 0; i < view->size; i++)
        memory_store_bytes(machine, address + i, 1, datum_inexact());
}

void memory_store(Machine *machine, const Variable *view, const Datum indexes[2], Datum value) {
    MemoryPlace place;
    if (view->view->bits > 0)
        store_bit_field(machine, view->view, indexes);
    else if (find_place(machine, view, indexes, &place))
        write_place(machine, place, value);
    else
        machine->now.has_ended = true;
}

/* What is copied without a type may be a pointer, and a valid address is as good a number as any. */
static MemoryPlace plain_bytes(const Machine *machine, Wide address, int size) {
    bool may_point = 8 * size == machine->language->pointer_bits;
    return (MemoryPlace){address, size, {.bits = 8 * size, .is_pointer = may_point}, NULL};
}

Datum memory_load_bytes(Machine *machine, Wide address, int size) {
    MemoryPlace place = plain_bytes(machine, address, size);
    machine->now.has_ended |= !is_accessible(machine, place);
    return machine->now.has_ended ? datum_inexact() : read_place(machine, place, machine->now.moment);
}

void memory_store_bytes(Machine *machine, Wide address, int size, Datum value) {
    MemoryPlace place = plain_bytes(machine, address, size);
    machine->now.has_ended |= !is_accessible(machine, place);
    if (!machine->now.has_ended)
        write_place(machine, place, value);
}

void memory_give_bytes(Machine *machine, Wide address, int size, Datum value) {
    MemoryPlace place = plain_bytes(machine, address, size);
    machine->now.has_ended |= !is_accessible(machine, place);
    if (!machine->now.has_ended)
        fill(&word_at(machine, address)->found, place, bits_of(place), value);
}

Datum memory_after_second_run(Machine *machine, MemoryPlace place) {
    return read_place(machine, place, machine->now.moment);
}

Datum memory_after_first_run(Machine *machine, MemoryPlace place) {
    const Word *word = table_find(&machine->first.words, (uint64_t)place.address / WORD_SIZE);
    const Contents *written = word ? word->written : NULL;
    const Region *region = region_at(machine, place.address);
    if (machine->first.clobbered_since != 0 || region->earlier_clobber > (written ? written->moment : 0))
        return datum_inexact();
    bool is_written = written && (bits_of(place) & ~written->known) == 0;
    if (!is_written && region->is_local && !region->is_zeroed)
        return datum_inexact();
    if (!is_written)
        read_place(machine, place, 0);
    Datum datum = put_together(place, written, &word_at(machine, place.address)->found);
    return unless_made_up(machine, is_written ? &machine->first : &machine->now, place, datum);
}

/* Whether both runs found the same in a word, as far as both looked. */
static bool were_given_alike(const Word *first, const Word *second) {
    uint8_t both = first->found.known & second->found.known & ~first->found.inexact & ~second->found.inexact;
    for (int i = 0; i < WORD_SIZE; i++) {
        if ((both >> i & 1) && first->found.bytes[i] != second->found.bytes[i])
            return false;
    }
    return true;
}

/* A static that has moved to another file is two objects here, and one in the program. */
static bool has_static_twice(const Machine *machine) {
    EACH(region, machine->regions) {
        if (!region->declared || !region->declared->is_static || region->declared->is_constant ||
            !region->declared->key)
            continue;
        for (const Region *other = machine->regions.at; other < region; other++) {
            if (other->declared && other->declared->key && other->unit != region->unit &&
                strcmp(other->declared->key, region->declared->key) == 0)
                return true;
        }
    }
    return false;
}

bool memory_join_inputs(Machine *machine) {
    if (machine->language->pointer_arithmetic && has_static_twice(machine))
        return false;
    EACH(input, machine->first.inputs) {
        const Region *region = input->given.variable == NONE ? region_at(machine, input->address) : NULL;
        const Variable *view = input->variable;
        if (region && !region->is_local)
            read_place(
                machine,
                (MemoryPlace){input->address, view ? view->view->size : (input->type.bits + 7) / 8, input->type, view},
                0);
    }
    const Table *words = &machine->first.words;
    for (size_t i = 0; i < words->size; i++) {
        const Region *region =
            words->slots[i].is_used ? region_at(machine, (Wide)words->slots[i].key * WORD_SIZE) : NULL;
        const Word *second = region && !region->is_local ? table_find(&machine->now.words, words->slots[i].key) : NULL;
        /* A declared object may start with other bytes in each version, and that is then what has changed. */
        if (second && !region->declared && !were_given_alike(words->slots[i].item, second))
            return false;
    }
    EACH(input, machine->now.inputs) {
        const Region *region = input->type.is_pointer ? region_at(machine, input->given.value) : NULL;
        if (region && region->class != 0 && region->earlier_class != 0 && region->class != region->earlier_class)
            return false;
    }
    return true;
}

int machine_moment(Machine *machine) {
    return machine->now.moment++;
}

void memory_clobber(Machine *machine, Datum address) {
    int moment = ++machine->now.moment;
    Region *region = is_inexact(address) ? NULL : region_at(machine, address.number);
    if (is_inexact(address) && machine->now.clobbered_since == 0)
        machine->now.clobbered_since = moment;
    if (region) {
        region->first_clobber = region->first_clobber ? region->first_clobber : moment;
        region->last_clobber = moment;
    }
}
