/* Calls whose effects are known. A function's own writes are summed up as its callers see them, and a call that has
 * such a summary forgets only what that allows. */
#include "engine/memory/private.h"

#include <string.h>

/* A longer list costs each caller more than it tells. */
enum { MOST_ASSIGNED = 32 };
/* Each write is held against each variable, so a function that has this many gets none that it does not access. */
enum { MOST_NAMED = 200 };

static int address_of(const Memory *memory, const Assigned *assigned) {
    bool may_be_named = !assigned->object->is_static || assigned->owner == memory->function->unit;
    for (int v = 0; may_be_named && v < memory->own_variables; v++) {
        const Object *own = memory_object(memory, v);
        if (own && own->key && own->is_static == assigned->object->is_static &&
            strcmp(own->key, assigned->object->key) == 0)
            return v;
    }
    return NONE;
}

static Write write_of_assigned(const Memory *memory, const Statement *call, const Assigned *assigned) {
    Operand pointer = operand_of(assigned->object ? address_of(memory, assigned) : NONE);
    if (assigned->position != NONE && assigned->position < call->operands.count)
        pointer = call->operands.at[assigned->position];
    Effect effect = {CAUSE_WRITE, assigned->offset, assigned->kind};
    Operand operands[] = {pointer, constant_operand(assigned->size)};
    Write write = write_of_forget(memory, &(Statement){.operands = {operands, 2, 2}, .effect = &effect});
    write.place.is_buffer = assigned->is_buffer && may_be_buffer(memory, &write.place);
    if (assigned->object && pointer.variable == NONE) {
        write.unnamed = assigned;
        write.place.size = assigned->object->is_private ? 0 : write.place.size;
    }
    return write;
}

int add_writes_of_call(Memory *memory, const Statement *call) {
    int first = NONE;
    EACH(assigned, *call->assigns) {
        Write write = write_of_assigned(memory, call, assigned);
        write.has_next = assigned + 1 < call->assigns->at + call->assigns->count;
        int number = memory_add_write(memory, write);
        first = first == NONE ? number : first;
    }
    return first;
}

/* False for a write that no caller can see. */
static bool as_callers_see(const Memory *memory, const Write *write, Assigned *assigned) {
    const Place *place = &write->place;
    if (write->unnamed) {
        *assigned = *write->unnamed;
        return true;
    }
    const Object *object = place->object == NONE ? NULL : memory_object(memory, place->object);
    if (place->size == 0 || place_is_private(memory, place) || (object && !object->key))
        return false;
    bool is_storage = place->view && place->view->size == 1 && place->view->strides.count > 0 &&
                      memory->function->unit->language.pointer_arithmetic;
    *assigned =
        (Assigned){.position = NONE,
                   .offset = -1,
                   .size = -1,
                   .kind = is_storage || (!memory->is_typed && strcmp(place->kind, ERRNO_KIND) != 0) ? "" : place->kind,
                   .is_buffer = place->is_buffer};
    if (object && *object->key) {
        assigned->object = object;
        assigned->owner = memory->function->unit;
    } else if (place_is_under_argument(memory, place)) {
        assigned->position = memory_variable(memory, place->base)->position;
    }
    bool is_anchored = assigned->position != NONE || (assigned->object && place->base == NONE);
    if (is_anchored && place->has_extent && place->offset >= 0) {
        assigned->offset = place->offset / 8;
        assigned->size = place->size == UNBOUNDED ? -1 : (place->offset % 8 + place->size + 7) / 8;
    }
    return true;
}

static void add_once(AssignedList *list, Assigned assigned) {
    EACH(known, *list) {
        bool is_one_object =
            known->object && assigned.object
                ? known->owner == assigned.owner && strcmp(known->object->key, assigned.object->key) == 0
                : known->object == assigned.object;
        if (is_one_object && known->position == assigned.position && known->offset == assigned.offset &&
            known->size == assigned.size && known->is_buffer == assigned.is_buffer &&
            strcmp(known->kind, assigned.kind) == 0)
            return;
    }
    PUSH(*list, assigned);
}

const AssignedList *summarise_writes(const Memory *memory, Arena *arena) {
    AssignedList found = {0};
    Write barrier = write_of_barrier();
    if (place_is_raced(memory, &barrier.place))
        return NULL;
    EACH(write, memory->writes) {
        Assigned assigned;
        if (write->cause == CAUSE_BARRIER || found.count > MOST_ASSIGNED)
            return NULL;
        if (as_callers_see(memory, write, &assigned))
            add_once(&found, assigned);
    }
    Arena *outer = arena_switch(arena);
    UNSHARE(found);
    arena_switch(outer);
    return arena_copy(arena, &found, sizeof found);
}

/* `f(s->buf)` passes a temporary, under which nothing is known. */
Operand argument_by_name(const Memory *memory, Operand argument) {
    if (argument.variable < 0 || !memory_variable(memory, argument.variable)->type.is_pointer)
        return argument;
    Traced pointer = trace_pointer(memory, argument);
    int named = pointer.object != NONE ? pointer.object : pointer.base;
    return named != NONE && offset_is_zero(pointer.offset) ? operand_of(named) : argument;
}

static Traced start_of(const Memory *memory, int pointer) {
    bool is_object = memory_variable(memory, pointer)->kind == VARIABLE_ADDRESS;
    Usage usage = pointer < memory->own_variables ? memory->usage[pointer] : (Usage){0};
    return (Traced){is_object ? pointer : NONE, is_object ? NONE : pointer, memory_variable(memory, pointer)->into,
                    .family = usage.family, .block = usage.block};
}

/* The variable that is the same scalar as `model`, but under another pointer; or NONE. */
static int name_like(Memory *memory, const Access *model, int pointer, Site site) {
    Variable view = *model->view_variable;
    view.access = model;
    int number = function_add_variable(memory->function, view);
    Traced start = start_of(memory, pointer);
    Place place = place_of_access(memory, view.view, start);
    Operand operands[] = {operand_of(number), operand_of(OPERAND_ABSENT)};
    Statement load = {.op = OP_LOAD, .operands = {operands, 2, 2}, .site = site};
    return place_is_raced(memory, &place) ? NONE : name_access(memory, &load, start, &place).variable;
}

static bool is_pointer(const Memory *memory, int variable) {
    return variable >= 0 && memory_variable(memory, variable)->type.is_pointer;
}

void name_what_callee_names(Memory *memory, const Statement *call) {
    const Function *callee = call->inlined;
    int *own = NEW(int, callee->variables.count);
    for (int v = 0; v < callee->variables.count; v++) {
        const Variable *variable = &callee->variables.at[v];
        own[v] = NONE;
        if (variable->frame == 0 && variable->kind == VARIABLE_PARAMETER && variable->position < call->operands.count)
            own[v] = call->operands.at[variable->position].variable;
        if (variable->frame == 0 && variable->kind == VARIABLE_MEMORY && variable->base != NONE &&
            is_pointer(memory, own[variable->base]))
            own[v] = name_like(memory, variable->access, own[variable->base], call->site);
    }
}

static void name_under_source(Memory *memory, const Statement *copy) {
    for (int i = 0, count = memory->in_memory.count; i < count; i++) {
        Variable member = *memory_variable(memory, memory->in_memory.at[i]);
        if (member.base == copy->target && member.kind == VARIABLE_MEMORY)
            name_like(memory, member.access, copy->operands.at[0].variable, copy->site);
    }
}

void name_what_copies_name(Memory *memory) {
    for (int b = memory->function->blocks.count - 1; b >= 0; b--) {
        const StatementList *code = &memory->function->blocks.at[b].code;
        for (int s = code->count - 1; s >= 0 && memory->in_memory.count < MOST_NAMED; s--) {
            const Statement *copy = &code->at[s];
            if (copy->op == OP_COPY && is_pointer(memory, copy->target) &&
                is_pointer(memory, copy->operands.at[0].variable))
                name_under_source(memory, copy);
        }
    }
}
