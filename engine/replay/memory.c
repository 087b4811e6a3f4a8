/* The contents of memory, in words of eight bytes. A word has what the run found in it, which is an input, and a list
 * of what the run made of it, so that it can be read as it stood at an earlier moment. */
#include "engine/replay/state.h"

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
} Word;

typedef struct {
    Wide address;
    int size;
    Type type;
    const Variable *view; /* NULL for plain bytes */
} Place;

static Word *word_at(Replay *replay, Wide address) {
    TableSlot *slot = table_slot(&replay->words, (uint64_t)address / WORD_SIZE);
    if (!slot->item)
        slot->item = NEW(Word, 1);
    return slot->item;
}

static uint8_t bits_of(Place place) {
    return (uint8_t)(((1U << place.size) - 1) << (unsigned)(place.address % WORD_SIZE));
}

static void fill(Contents *contents, Place place, uint8_t wanted, Datum value) {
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
    contents->inexact = (uint8_t)((contents->inexact & ~wanted) | (value.is_inexact ? wanted : 0));
}

static Datum constant_at(const Replay *replay, const Object *object, Place place) {
    Wide offset = region_offset(replay, place.address);
    if ((Wide)strlen(object->bytes) < 2 * (offset + place.size))
        return datum_inexact();
    Wide value = 0;
    for (int i = place.size - 1; i >= 0; i--) {
        const char digits[] = {object->bytes[2 * (offset + i)], object->bytes[2 * (offset + i) + 1], '\0'};
        unsigned byte = (unsigned)strtoul(digits, NULL, 16);
        value = value << 8 | byte;
    }
    return datum_of(value);
}

static Datum first_value(Replay *replay, const Region *region, Place place) {
    if (region->declared && region->declared->is_constant)
        return constant_at(replay, region->declared, place);
    return input_choose(replay, (ReplayInput){.identity = identity_mix((uint64_t)place.address, (uint64_t)place.size),
                                              .variable = place.view,
                                              .type = place.type,
                                              .address = (uint64_t)place.address,
                                              .owner = region->owner,
                                              .object_name = region->name});
}

/* Whether something unknown may have been written there after `since`, and by `moment`. */
static bool was_clobbered(const Replay *replay, const Region *region, int since, int moment) {
    if (region->declared && region->declared->is_constant)
        return false;
    bool is_all_unknown = replay->clobbered_since != 0 && replay->clobbered_since <= moment;
    return is_all_unknown || (region->last_clobber > since && region->first_clobber <= moment);
}

static Datum read_place(Replay *replay, Place place, int moment) {
    Word *word = word_at(replay, place.address);
    const Contents *written = word->written;
    while (written && written->moment > moment)
        written = written->earlier;
    if (was_clobbered(replay, region_at(replay, place.address), written ? written->moment : 0, moment))
        return datum_inexact();
    uint8_t missing = bits_of(place) & ~word->found.known & ~(written ? written->known : 0);
    if (missing) {
        Datum first = first_value(replay, region_at(replay, place.address), place);
        fill(&word->found, place, missing, first);
        if (first.input != NONE && missing != bits_of(place))
            replay->inputs.at[first.input].variable = NULL; /* only a part of it counts, so it is not shown */
    }
    Datum datum = datum_of(0);
    for (int i = place.size - 1; i >= 0; i--) {
        int byte = (int)(place.address % WORD_SIZE) + i;
        const Contents *contents = written && (written->known >> byte & 1) ? written : &word->found;
        Hint hint = contents->hints[byte];
        datum = (Datum){datum.number << 8 | contents->bytes[byte], hint.input, hint.shift, hint.is_negated,
                        datum.is_inexact || (contents->inexact >> byte & 1)};
    }
    datum.number = type_wrap(place.type, datum.number);
    return datum;
}

static void write_place(Replay *replay, Place place, Datum value) {
    const Region *region = region_at(replay, place.address);
    replay->has_ended |= region->declared && region->declared->is_constant;
    Word *word = word_at(replay, place.address);
    if (!word->written || word->written->moment != replay->moment) {
        Contents *contents = NEW(Contents, 1);
        if (word->written)
            *contents = *word->written;
        if (was_clobbered(replay, region, contents->moment, replay->moment))
            contents->known = contents->inexact = UINT8_MAX;
        contents->moment = replay->moment;
        contents->earlier = word->written;
        word->written = contents;
    }
    fill(word->written, place, bits_of(place), value);
}

/* A kind such as "integer4.len;" as a number: its type above, and below its field or 0. */
static uint16_t kind_code(Replay *replay, const View *view) {
    const char *field = strchr(view->kind, '.');
    if (!field)
        return 0;
    TableSlot *slot = table_slot(&replay->kinds, (uint64_t)(uintptr_t)view);
    if (slot->number == 0) {
        int type = view->kind[0] == 'p' ? WORD_SIZE + 1 : view->size;
        slot->number = type << KIND_FIELD_BITS | (field[1] ? 1 + (int)(identity_of_text(field) % KIND_FIELD_MASK) : 0);
    }
    return (uint16_t)slot->number;
}

/* The facts were proved by C's rules on types, so a run that reaches a byte as two kinds of thing shows nothing. */
static bool keeps_its_kind(Replay *replay, Place place) {
    uint16_t kind = kind_code(replay, place.view->view);
    uint16_t *kinds = word_at(replay, place.address)->kinds + place.address % WORD_SIZE;
    for (int i = 0; kind != 0 && i < place.size; i++) {
        bool are_both_fields = (kinds[i] & KIND_FIELD_MASK) && (kind & KIND_FIELD_MASK);
        int difference = (kinds[i] ^ kind) >> (are_both_fields ? 0 : KIND_FIELD_BITS);
        if (kinds[i] != 0 && difference != 0)
            return false;
        kinds[i] |= kind;
    }
    return true;
}

static bool is_accessible(Replay *replay, Place place) {
    bool is_aligned = place.address % place.size == 0 && place.address % WORD_SIZE + place.size <= WORD_SIZE;
    return is_aligned && region_holds(replay, place.address, place.size) &&
           (!place.view || keeps_its_kind(replay, place));
}

static bool find_place(Replay *replay, const Variable *view, const Datum indexes[2], Place *place) {
    if (!view->view || indexes[0].is_inexact || (view->rank == 2 && indexes[1].is_inexact))
        return false;
    const Language *language = &replay->flow->function->unit->language;
    Wide further = view->rank == 2 ? indexes[1].number : 0;
    further *= language->pointer_arithmetic ? 1 : view->view->size;
    *place = (Place){indexes[0].number + view->view->offset + further, view->view->size, view->type, view};
    return region_at(replay, indexes[0].number) == region_at(replay, place->address) && is_accessible(replay, *place);
}

Datum replay_peek(Replay *replay, const Variable *view, const Datum indexes[2], int moment) {
    Place place;
    if (!find_place(replay, view, indexes, &place))
        return datum_inexact();
    return read_place(replay, place, moment == NONE ? replay->moment : moment);
}

Datum memory_load(Replay *replay, const Variable *view, const Datum indexes[2]) {
    Place place;
    if (find_place(replay, view, indexes, &place))
        return read_place(replay, place, replay->moment);
    /* Java's own tests for null are explicit, and its front end fetches the length of a reference before them. */
    bool is_early_length = !replay->flow->function->unit->language.pointer_arithmetic && indexes[0].number == 0;
    replay->has_ended |= view->view != NULL && !is_early_length;
    return datum_inexact();
}

void memory_store(Replay *replay, const Variable *view, const Datum indexes[2], Datum value) {
    Place place;
    if (find_place(replay, view, indexes, &place))
        write_place(replay, place, value);
    else
        replay->has_ended |= view->view != NULL;
}

/* What is copied without a type may be a pointer, and a valid address is as good a number as any. */
static Place plain_bytes(const Replay *replay, Wide address, int size) {
    bool may_point = 8 * size == replay->flow->function->unit->language.pointer_bits;
    return (Place){address, size, {.bits = 8 * size, .is_pointer = may_point}, NULL};
}

Datum memory_load_bytes(Replay *replay, Wide address, int size) {
    Place place = plain_bytes(replay, address, size);
    replay->has_ended |= !is_accessible(replay, place);
    return replay->has_ended ? datum_inexact() : read_place(replay, place, replay->moment);
}

void memory_store_bytes(Replay *replay, Wide address, int size, Datum value) {
    Place place = plain_bytes(replay, address, size);
    replay->has_ended |= !is_accessible(replay, place);
    if (!replay->has_ended)
        write_place(replay, place, value);
}

int replay_moment(Replay *replay) {
    return replay->moment++;
}

void memory_clobber(Replay *replay, Datum address) {
    int moment = ++replay->moment;
    Region *region = address.is_inexact ? NULL : region_at(replay, address.number);
    if (address.is_inexact && replay->clobbered_since == 0)
        replay->clobbered_since = moment;
    if (region) {
        region->first_clobber = region->first_clobber ? region->first_clobber : moment;
        region->last_clobber = moment;
    }
}
