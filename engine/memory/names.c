/* Finds the variable for an access, or makes it, with the name that the source would give it and the key by which it is
 * known in other functions. An access has a name if it is an object or a named pointer, then any fields, then either
 * two indexes or one index and any fields. */
#include "engine/memory/private.h"

#include "common/fnv.h"

#include <string.h>

/* Longer chains of pointers are seldom still unchanged when they are next used. */
enum { DEEPEST_BASE = 4, LARGEST_ELEMENT = 1 << 20, FARTHEST_FIELD = 1 << 30, MOST_INITIAL_VALUES = 64 };

/* The way from a base or an object to what is accessed. */
typedef struct {
    int view; /* its variable */
    int rank;
    const char *fields;         /* before any index */
    int64_t offset;             /* of those, in bits */
    const char *element_fields; /* after a single index, as in `a[i].x` */
    int step, element_offset;   /* in bytes */
    bool is_inner;              /* the index is the view's own, and no pointer arithmetic */
} Route;

static const View *view_of(const Memory *memory, const Route *route) {
    return memory_variable(memory, route->view)->view;
}

static bool has_name(const Memory *memory, Traced pointer) {
    if (pointer.object != NONE)
        return memory_variable(memory, pointer.object)->name != NULL;
    int depth = 0;
    for (int base = pointer.base; base != NONE; base = memory_variable(memory, base)->base)
        depth++;
    return depth > 0 && depth <= DEEPEST_BASE &&
           (memory_variable(memory, pointer.base)->name || memory->environment.is_thorough);
}

static const char *spell_fields(const Language *language, const char *base, const char *fields, bool is_array) {
    const char *mark = strchr(fields, '@');
    if (mark)
        return arena_format("%.*s%s%s", (int)(mark - fields), fields, base, mark + 1);
    if (base[0] == '&' || !language->pointer_arithmetic)
        return arena_format("%s%s", base + (base[0] == '&'), fields);
    base = base[0] == '*' ? arena_format("(%s)", base) : base;
    if (*fields)
        return arena_format("%s->%s", base, fields + 1);
    return is_array ? base : arena_format("*%s", base);
}

const char *memory_spell(const Language *language, const char *base, const Variable *view) {
    return spell_fields(language, base, view->name ? view->name : view->view->path, false);
}

/* The front end has dropped any cast of the base. */
static const char *spell(const Memory *memory, const Place *place, const Route *route) {
    const Variable *view = memory_variable(memory, route->view);
    const Variable *start = memory_variable(memory, place->base == NONE ? place->object : place->base);
    const char *fields = view->name ? view->name : route->fields;
    const char *base = start->name ? start->name : "…";
    if (place->base == NONE && !strchr(fields, '@'))
        return arena_format("%s%s", base + (base[0] == '&'), fields);
    if (view->view->cast && strcmp(start->pointee, view->view->of) != 0)
        base = arena_format("((%s *)%s)", view->view->cast, base);
    return spell_fields(&memory->function->unit->language, base, fields, route->rank > 0);
}

/* The type that a place is accessed through, where types keep memory apart; otherwise nothing. */
static const char *accessed_type(const Memory *memory, const View *view) {
    if (!memory->is_typed || !*view->kind)
        return "";
    if (!memory->function->unit->language.pointer_arithmetic)
        return view->kind;
    size_t length = strlen(view->of);
    while (length > 2 && strncmp(view->of + length - 2, "[]", 2) == 0)
        length -= 2;
    return arena_format("%.*s", (int)length, view->of);
}

static const char *place_key(const Memory *memory, const Route *route) {
    const View *view = view_of(memory, route);
    const char *key = arena_format("%lld:%s%s", (long long)route->offset,
                                   type_name(memory_variable(memory, route->view)->type), route->fields);
    if (route->rank == 2)
        return arena_format("%s[][%d]", key, view->strides.at[0]);
    if (*route->element_fields)
        return arena_format("%s[]%s@%d/%d", key, route->element_fields, route->element_offset, route->step);
    return route->rank == 1 ? arena_format("%s[]", key) : key;
}

/* Values pass between a caller's and a callee's variables of one key. What the rules on types kept in one is good only
 * for an access through the same type, so the key names that too. */
static const char *member_key(const Memory *memory, const Route *route) {
    return arena_format("%s:%s", place_key(memory, route), accessed_type(memory, view_of(memory, route)));
}

/* None for a bit-field, or for what has two indexes. None for `p->tag[i]` either: writes beyond `tag` leave that
 * variable alone, so it cannot stand for every element under `p`. */
static const Layout *layout_of(const Memory *memory, const Place *place, const Route *route) {
    const View *view = view_of(memory, route);
    int64_t offset = route->offset / 8 + route->element_offset;
    if (route->rank > 1 || (route->is_inner && place->base != NONE) || view->bits > 0 || view->is_endless ||
        view->ghost || offset > FARTHEST_FIELD)
        return NULL;
    Layout *layout = NEW(Layout, 1);
    *layout = (Layout){.offset = (int)offset,
                       .size = view->size,
                       .step = route->step,
                       .of = accessed_type(memory, view),
                       .fields = route->rank == 0 ? route->fields : route->element_fields};
    int64_t whole = place->base == NONE ? memory_object(memory, place->object)->size : 0;
    if (route->rank == 1 && !*route->fields && whole > 0)
        layout->count = whole / route->step;
    return layout;
}

/* Trailing zeros are left out. */
static bool read_initial_values(const Memory *memory, const Object *object, const Variable *variable, int size,
                                WideList *values) {
    int64_t end = variable->kind == VARIABLE_MEMORY ? size : (int64_t)strlen(object->bytes) / 2;
    if (!object->is_zero_filled || (variable->rank > 1 && end > 0) || end > (int64_t)size * MOST_INITIAL_VALUES)
        return false;
    for (int64_t offset = 0; offset < end; offset += size) {
        Wide value;
        if (!object_initial_value(object, &memory->function->unit->language, offset, size, &value))
            return false;
        PUSH(*values, type_wrap(variable->type, value));
    }
    return true;
}

static void describe_declared(const Memory *memory, Variable *variable, int address, const Route *route) {
    const Object *object = memory_object(memory, address);
    variable->automatic = !object->key;
    if (!*route->fields || view_of(memory, route)->ghost)
        variable->address = address;
    if (*route->fields)
        return;
    if (!object->key || !*object->key || object->is_per_thread || *route->element_fields)
        return;
    Global *global = variable->global = NEW(Global, 1);
    *global =
        (Global){object->key, object->is_static ? memory->function->unit : NULL, object->is_addressed, false, {0}};
    global->has_initial = read_initial_values(memory, object, variable, view_of(memory, route)->size, &global->initial);
}

/* The function's list of variables moves as it grows, but the one that it was promoted from stays. */
static Access access_of(const Memory *memory, const Place *place, const Route *route, Site site) {
    const Variable *lasting = memory->function->addressed->variables.at;
    const Variable *view = memory_variable(memory, route->view);
    int start = place->base == NONE ? place->object : place->base;
    return (Access){site,
                    view->number,
                    memory_variable(memory, start)->number,
                    view->access ? view->access->view_variable : &lasting[route->view],
                    place->base == NONE ? &lasting[place->object] : NULL,
                    memory->function->unit};
}

static int add_variable(Memory *memory, const Place *place, const Route *route, Site site) {
    const Variable *view = memory_variable(memory, route->view);
    const Variable *start = memory_variable(memory, place->base == NONE ? place->object : place->base);
    Variable variable = variable_new(route->rank == 0 ? VARIABLE_MEMORY : VARIABLE_ARRAY, view->type);
    variable.name = spell(memory, place, route);
    variable.number = memory->function->variables.count;
    variable.no_overflow = view->no_overflow;
    /* Whoever guards a reference may also keep what it leads to from holding just any value. */
    variable.approximate = view->approximate || view->view->is_guarded || start->approximate;
    variable.stride = view->stride;
    variable.pointee = view->pointee;
    variable.rank = route->rank == 0 ? 1 : route->rank;
    variable.base = place->base;
    variable.stable = view->view->is_constant;
    variable.scope_first = start->scope_first;
    variable.scope_last = start->scope_last;
    /* A check reads an element from an array's name and an index alone. */
    variable.hidden = view->hidden || *route->element_fields || (place->base != NONE && start->hidden);
    variable.member = member_key(memory, route);
    variable.layout = layout_of(memory, place, route);
    Access access = access_of(memory, place, route, site);
    variable.access = arena_copy(NULL, &access, sizeof access);
    if (place->base == NONE)
        describe_declared(memory, &variable, place->object, route);
    return function_add_variable(memory->function, variable);
}

static int variable_for(Memory *memory, Place place, const Route *route, Site site) {
    /* A declared object has one type, whatever it is accessed through. */
    const char *key = place.base == NONE ? place_key(memory, route) : member_key(memory, route);
    int start = place.base == NONE ? place.object : place.base;
    TableSlot *slot = table_slot(&memory->members, fnv_add(fnv_add(FNV_START, &start, sizeof start), key, strlen(key)));
    if (!slot->item) {
        slot->item = (void *)key;
        slot->number = add_variable(memory, &place, route, site);
        memory_add_place(memory, slot->number, place);
    }
    Place known = *memory->places.at[slot->number];
    if (strcmp(slot->item, key) != 0 || (known.base == NONE ? known.object : known.base) != start)
        return NONE;
    /* The variable must be forgotten by whatever may change it under either description. */
    bool is_alike = strcmp(known.kind, place.kind) == 0 && known.has_extent == place.has_extent &&
                    known.size == place.size && known.object == place.object && known.block == place.block;
    if (!is_alike) {
        known.kind = strcmp(known.kind, place.kind) == 0 ? known.kind : "";
        known.has_extent &= place.has_extent && known.size == place.size;
        known.object = known.object == place.object ? known.object : NONE;
        known.block = place.base != NONE && place.base < memory->own_variables ? memory->usage[place.base].block : 0;
        memory_add_place(memory, slot->number, known);
    }
    return slot->number;
}

/* The view's second index is a sum, with an addend for each subscript times its stride. */
static bool find_subscripts(const Memory *memory, const View *view, Operand bytes, OperandList *subscripts) {
    if (!memory->function->unit->language.pointer_arithmetic) {
        PUSH(*subscripts, bytes);
        return view->strides.count == 1;
    }
    int count = view->strides.count;
    *subscripts = (OperandList){NEW(Operand, count), count, count};
    for (int i = count - 1; i >= 0; i--) {
        const Statement *sum = trace_definition(memory, bytes);
        const Statement *copy = sum && sum->op == OP_ADD ? trace_definition(memory, sum->operands.at[1]) : NULL;
        const Statement *product = copy && copy->op == OP_COPY ? trace_definition(memory, copy->operands.at[0]) : NULL;
        if (!product || product->op != OP_MUL || product->operands.at[1].variable != OPERAND_CONSTANT ||
            product->operands.at[1].constant != view->strides.at[i])
            return false;
        subscripts->at[i] = product->operands.at[0];
        bytes = sum->operands.at[0];
    }
    return bytes.variable == OPERAND_CONSTANT && bytes.constant == 0;
}

static void note_stripe(Place *place, const Route *route, const View *view) {
    if (!*route->element_fields)
        return;
    place->step = route->step;
    place->phase = route->offset / 8 + route->element_offset;
    place->width = view->size;
}

/* The route that the view itself describes. False when that has no name. */
static bool route_of_view(const View *view, Route *route) {
    const char *brackets = strstr(view->path, "[]");
    route->rank = view->strides.count;
    route->is_inner = brackets != NULL;
    route->fields = brackets ? arena_format("%.*s", (int)(brackets - view->path), view->path) : view->path;
    route->offset = brackets ? 8L * view->start : 8L * view->offset + view->bit;
    if (!brackets)
        return true;
    route->step = view->strides.at[0];
    route->element_offset = view->offset - view->start;
    route->element_fields = route->rank == 1 ? brackets + 2 : "";
    if (view->start == NONE || view->bits > 0)
        return false;
    /* Two indexes name an element only if the second cannot run into the next row. */
    if (route->rank == 2)
        return strcmp(brackets, "[][]") == 0 && !view->is_ragged;
    return *route->element_fields ? route->step < LARGEST_ELEMENT : route->element_offset == 0;
}

static bool is_array_of(const Memory *memory, int address, const View *view, Type type) {
    const Variable *object = memory_variable(memory, address);
    bool is_array = object->name[0] != '&';
    return is_array && object->stride == view->element && strcmp(object->pointee, view->of) == 0 && type.bits > 0;
}

/* `p[i]` or `p[i].x`, where the front end has only a byte offset. */
static Named name_element(Memory *memory, const Statement *access, Traced pointer, Place *place) {
    Named named = {.variable = NONE};
    int array = accessed_array(access);
    const View *view = memory_variable(memory, array)->view;
    if (view->strides.count > 0 || view->bits > 0 || view->element >= LARGEST_ELEMENT ||
        (pointer.object != NONE && !is_array_of(memory, pointer.object, view, memory_variable(memory, array)->type)))
        return named;
    Operand index = offset_as_index(memory, pointer.offset, view->element, access->site);
    if (index.variable == OPERAND_ABSENT || (!*view->path && view->offset != 0))
        return named;
    Route route = {array, 1, "", 0, view->path, view->element, view->offset, false};
    note_stripe(place, &route, view);
    Place elements = *place;
    elements.has_extent = false;
    named.variable = variable_for(memory, elements, &route, access->site);
    PUSH(named.indexes, index);
    return named;
}

/* Whether the access takes what the pointer leads to for one object of its declared type, and not for an array. */
static bool starts_as_declared(const Memory *memory, const Statement *access, Traced pointer) {
    const View *view = memory_variable(memory, accessed_array(access))->view;
    if (view->object != NONE || !offset_is_zero(pointer.offset))
        return view->object != NONE;
    if (pointer.object != NONE) {
        const Variable *object = memory_variable(memory, pointer.object);
        if (object->name[0] == '&')
            return strcmp(object->pointee, view->of) == 0 && object->stride == view->element;
        return strcmp(arena_format("%s[]", object->pointee), view->of) == 0 && view->path[0] == '[' &&
               view->strides.at[0] == object->stride;
    }
    int source = source_of_pointer(memory, access->operands.at[1].variable);
    return *view->path || source < 0 || !memory->usage[source].is_cursor;
}

Named name_access(Memory *memory, const Statement *access, Traced pointer, Place *place) {
    Named named = {.variable = NONE};
    if (!has_name(memory, pointer))
        return named;
    Route route = {.view = accessed_array(access), .element_fields = ""};
    const View *view = view_of(memory, &route);
    bool is_of_pointer = view->is_endless || view->ghost;
    if (is_of_pointer && !offset_is_zero(pointer.offset))
        return named;
    if (!is_of_pointer && !starts_as_declared(memory, access, pointer))
        return name_element(memory, access, pointer, place);
    if (!route_of_view(view, &route) ||
        (route.rank > 0 && !find_subscripts(memory, view, access->operands.at[2], &named.indexes)))
        return named;
    note_stripe(place, &route, view);
    named.variable = variable_for(memory, *place, &route, access->site);
    return named;
}
