/* Decides which variables a write may change. Proofs trust the answer, so every doubt counts as "may". */
#include "engine/memory/private.h"

#include <stdlib.h>
#include <string.h>

static bool ends_before(const Place *a, const Place *b) {
    return a->size != UNBOUNDED && a->offset + a->size <= b->offset;
}

/* `a[i].x` is no `a[j].y`, whatever the indexes. */
static bool are_other_fields(const Place *a, const Place *b) {
    if (a->step == 0 || a->step != b->step)
        return false;
    int64_t distance = ((b->phase - a->phase) % a->step + a->step) % a->step;
    return distance >= a->width && distance + b->width <= a->step;
}

bool place_is_under_argument(const Memory *memory, const Place *place) {
    return place->base != NONE && memory_variable(memory, place->base)->kind == VARIABLE_PARAMETER &&
           memory->usage[place->base].assignments == 0;
}

static bool is_unshared(const Memory *memory, const Place *place) {
    return place->base != NONE && memory_variable(memory, place->base)->is_unshared;
}

/* Programs keep objects of any type in a struct's array of bytes. */
static bool may_be_storage_for(const Memory *memory, const View *bytes, const View *other) {
    bool is_byte_array = bytes && bytes->size == 1 && bytes->strides.count > 0;
    return is_byte_array && memory->function->addressed && memory->function->unit->language.pointer_arithmetic &&
           (!other || strcmp(bytes->of, other->of) != 0);
}

static const char *next_kind(const char *kinds) {
    const char *blank = strchr(kinds, ' ');
    return blank ? blank + 1 : NULL;
}

static bool begins_with_other(const char *x, const char *y) {
    while (*x == *y && *x != '\0' && *x != ' ') {
        x++;
        y++;
    }
    return *x == '\0' || *x == ' ' || *y == '\0' || *y == ' ';
}

/* A struct does not lie in a declared object that is too small for it. */
static bool is_too_large_for(const Memory *memory, const Place *place, int object) {
    int64_t size = object == NONE ? -1 : memory_object(memory, object)->size;
    return size >= 0 && place->view && *place->kind && place->view->element > size;
}

bool kinds_may_overlap(const char *first, const char *second) {
    for (const char *x = first; x; x = next_kind(x)) {
        for (const char *y = second; y; y = next_kind(y)) {
            if (begins_with_other(x, y))
                return true;
        }
    }
    return false;
}

static bool types_may_overlap(const Memory *memory, const Place *a, const Place *b) {
    if (memory->function->addressed &&
        (is_too_large_for(memory, a, b->object) || is_too_large_for(memory, b, a->object)))
        return false;
    return kinds_may_overlap(a->kind, b->kind) || may_be_storage_for(memory, a->view, b->view) ||
           may_be_storage_for(memory, b->view, a->view);
}

/* After `p = &s->len`, the function itself has made the two overlap. */
static bool are_taken_to_be_apart(const Memory *memory, const Place *a, const Place *b) {
    if (!memory->environment.is_apart || (a->family == b->family && a->family != 0))
        return false;
    bool is_about_string = (a->view && a->view->is_endless) || (b->view && b->view->is_endless);
    if (a->is_buffer && b->is_buffer && !(is_about_string && a->family != 0 && b->family != 0))
        return place_is_under_argument(memory, a) && place_is_under_argument(memory, b);
    return a->is_buffer || b->is_buffer;
}

/* errno is an int that only a pointer leads to. It is no field, and under trust no buffer that was passed or indexed.
 */
static bool may_be_errno(const Memory *memory, const Place *place) {
    if (place->object != NONE) {
        const char *key = memory_object(memory, place->object)->key;
        return key && strcmp(key, "errno") == 0;
    }
    if (!place->is_buffer)
        return false;
    return !memory->environment.is_apart || (place->size == 32 && !place_is_under_argument(memory, place));
}

static bool is_in_kept_block(const Memory *memory, const Place *place) {
    return place->block != 0 && !memory->is_given_away[place->block];
}

static bool is_beside_block(const Memory *memory, const Place *in_block, const Place *other) {
    if (in_block->block == 0 || in_block->block == other->block)
        return false;
    return other->block != 0 || other->object != NONE || place_is_under_argument(memory, other) ||
           is_in_kept_block(memory, in_block) || strcmp(other->kind, ERRNO_KIND) == 0;
}

static bool may_overlap(const Memory *memory, const Place *written, const Place *other) {
    if (written->size == 0 || (written->object != NONE && other->object != NONE && written->object != other->object))
        return false;
    bool has_one_base = written->base != NONE && written->base == other->base;
    if (!has_one_base && (is_beside_block(memory, written, other) || is_beside_block(memory, other, written)))
        return false;
    if (strcmp(written->kind, ERRNO_KIND) == 0)
        return may_be_errno(memory, other);
    bool same_object = written->object != NONE && written->object == other->object;
    bool same_start = written->base == other->base && (written->base != NONE || same_object);
    if (same_start && are_other_fields(written, other))
        return false;
    if (same_start && written->has_extent && other->has_extent)
        return !ends_before(written, other) && !ends_before(other, written);
    if (same_object)
        return true;
    if (!same_start && (is_unshared(memory, written) || is_unshared(memory, other)))
        return false;
    int object = written->object != NONE ? written->object : other->object;
    if (object != NONE && memory_object(memory, object)->is_private)
        return false;
    /* An argument was computed before this call's frame existed. */
    bool is_in_frame = object != NONE && !memory_object(memory, object)->key;
    if (is_in_frame && (place_is_under_argument(memory, written) || place_is_under_argument(memory, other)))
        return false;
    if (!same_start && are_taken_to_be_apart(memory, written, other))
        return false;
    return !memory->is_typed || types_may_overlap(memory, written, other);
}

bool place_is_private(const Memory *memory, const Place *place) {
    const Object *object = place->object == NONE ? NULL : memory_object(memory, place->object);
    return object ? !object->key && object->is_private : is_unshared(memory, place) || is_in_kept_block(memory, place);
}

bool place_is_constant(const Memory *memory, const Place *place) {
    const Object *object = place->object == NONE ? NULL : memory_object(memory, place->object);
    bool is_defined_constant = object && object->is_constant && object->size >= 0;
    return is_defined_constant || (place->view && place->view->is_constant);
}

bool place_is_raced(const Memory *memory, const Place *place) {
    bool is_racy = memory->function->unit->language.racy_heap && !memory->environment.is_unraced;
    /* Reflection can write even a constant that a class guards. */
    bool is_fixed = place_is_constant(memory, place) && !(place->view && place->view->is_guarded);
    return is_racy && !is_fixed && !place_is_private(memory, place);
}

bool write_may_change(const Memory *memory, const Write *write, int variable) {
    const Place *place = variable < memory->places.count ? memory->places.at[variable] : NULL;
    if (!place || variable == write->assigned || place_is_constant(memory, place))
        return false;
    if (write->cause == CAUSE_BARRIER)
        return !place_is_private(memory, place);
    return may_overlap(memory, &write->place, place) ||
           (write->has_next && write_may_change(memory, write + 1, variable));
}

typedef struct {
    int base, object, variable;
    int64_t start, end;
} Span;

static int by_start(const void *left, const void *right) {
    const Span *x = left;
    const Span *y = right;
    if (x->base != y->base || x->object != y->object)
        return x->base != y->base ? x->base - y->base : x->object - y->object;
    if (x->start != y->start)
        return x->start < y->start ? -1 : 1;
    return x->variable - y->variable;
}

/* A variable cannot hold just any value if it is constant, or if another one names some of the same bytes. Of those
 * that overlap, the first keeps its freedom. */
void places_mark_constrained(Memory *memory) {
    LIST(Span) spans = {0};
    EACH(number, memory->in_memory) {
        const Place *place = memory->places.at[*number];
        bool has_end = place->has_extent && place->size != UNBOUNDED;
        PUSH(spans, ((Span){place->base, place->base == NONE ? place->object : NONE, *number,
                            place->has_extent ? place->offset : INT64_MIN,
                            has_end ? place->offset + place->size : INT64_MAX}));
        if (place->base == NONE && memory_object(memory, place->object)->is_constant)
            memory_variable(memory, *number)->approximate = true;
        /* A string in a declared array or in a struct cannot have just any length. */
        if (place->view && place->view->is_endless &&
            (place->object != NONE || place->base == NONE || memory_variable(memory, place->base)->stride > 1))
            memory_variable(memory, *number)->approximate = true;
    }
    if (spans.count > 1)
        qsort(spans.at, (size_t)spans.count, sizeof *spans.at, by_start);
    for (int i = 1; i < spans.count; i++) {
        const Span *before = &spans.at[i - 1];
        Span *span = &spans.at[i];
        if (span->base != before->base || span->object != before->object || span->start >= before->end)
            continue;
        memory_variable(memory, span->variable)->approximate = true;
        span->end = span->end > before->end ? span->end : before->end;
    }
}
