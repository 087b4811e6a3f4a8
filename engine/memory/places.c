/* Where an access or another write lands, as far as its pointer and its view tell. */
#include "engine/memory/private.h"

/* `&s->len` points into a struct, which another pointer may reach by its fields. */
bool may_be_buffer(const Memory *memory, const Place *place) {
    return place->object == NONE && (place->family == 0 || !memory->usage[place->family - 1].has_struct);
}

/* Everything from where the pointer points onward. */
static Place place_at(Traced pointer, const char *kind) {
    Place place = {pointer.object != NONE ? pointer.object : pointer.into,
                   pointer.base,
                   .size = UNBOUNDED,
                   .kind = kind,
                   .family = pointer.family,
                   .block = pointer.block};
    bool is_anchored = pointer.object != NONE || pointer.base != NONE;
    place.has_extent =
        is_anchored && pointer.offset.addends.count == 0 && wide_abs(pointer.offset.constant) < FARTHEST_BYTE;
    place.offset = place.has_extent ? 8 * (int64_t)pointer.offset.constant : 0;
    return place;
}

Place place_of_access(const Memory *memory, const View *view, Traced pointer) {
    Place place = place_at(pointer, view->kind);
    place.view = view;
    place.object = view->object == NONE ? place.object : view->object;
    place.is_buffer = may_be_buffer(memory, &place) && (view->is_endless || !strchr(view->path, '.'));
    if (view->is_endless)
        return place;
    if (view->strides.count == 0) {
        place.offset += 8L * view->offset + view->bit;
        place.size = view->bits > 0 ? view->bits : 8 * view->size;
        return place;
    }
    /* In `(*p)[i]`, the index may be negative. */
    bool may_go_back =
        view->object == NONE && view->path[0] == '[' && memory->function->unit->language.pointer_arithmetic;
    place.has_extent &= view->start != NONE && !may_go_back;
    place.offset += 8L * view->start;
    place.size = view->span > 0 ? 8 * view->span : UNBOUNDED;
    return place;
}

Write write_of_barrier(void) {
    return (Write){{NONE, NONE, .size = UNBOUNDED, .kind = ""}, CAUSE_BARRIER, .assigned = NONE};
}

Write write_of_forget(const Memory *memory, const Statement *forget) {
    const Effect *effect = forget->effect;
    if (effect->cause == CAUSE_BARRIER)
        return write_of_barrier();
    Place place = place_at(trace_pointer(memory, forget->operands.at[0]), effect->kind);
    place.has_extent &= effect->offset >= 0;
    place.offset += 8 * effect->offset;
    Operand size = forget->operands.at[1];
    if (size.variable == OPERAND_CONSTANT && size.constant >= 0 && size.constant < FARTHEST_BYTE)
        place.size = 8 * (int64_t)size.constant;
    bool is_whole_struct = place.has_extent && place.size != UNBOUNDED;
    place.is_buffer = may_be_buffer(memory, &place) && place.family != 0 && !is_whole_struct;
    return (Write){place, effect->cause, .assigned = NONE};
}
