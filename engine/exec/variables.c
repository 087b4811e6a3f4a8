/* The variables of each call in a run, and the arrays that stand for memory under a name. */
#include "engine/exec/objects.h"

#include <string.h>

/* A run's time is bounded by its steps, so work that grows with the function counts as several. */
enum { CELLS_PER_STEP = 8, FORGOTTEN_PER_STEP = 64 };
enum { FIRST_BUCKETS = 64, GROWTH = 8 };

typedef struct Element {
    Wide indexes[2];
    Datum value;
    struct Element *next;
} Element;

typedef struct Elements {
    Element **buckets;
    int bucket_count, count; /* the first is a power of two */
    int first_owner;         /* the variable that inputs are reported under */
} Elements;

/* Two files of a project may each have a static function or object of one name. Identities seed the inputs, so a unit
 * goes by the order in which runs have met it: by its path, verdicts would differ from one checkout to the next. */
static uint64_t identity_in_unit(Machine *machine, const char *name, const Unit *unit) {
    uint64_t identity = identity_of_text(name);
    if (!machine->strategy.world || !unit)
        return identity;
    TableSlot *slot = table_slot(&machine->units, (uint64_t)(uintptr_t)unit);
    if (slot->number == 0)
        slot->number = ++machine->unit_count;
    return identity_mix(identity, (uint64_t)slot->number);
}

void frame_enter(Machine *machine, const Function *function, const Statement *call) {
    Frame *caller = machine->now.frame;
    Frame *frame = NEW_IN(machine->now.scratch, Frame, 1);
    uint64_t code_identity = identity_in_unit(machine, function->symbol, function->unit);
    *frame = (Frame){.function = function,
                     .cells = NEW_IN(machine->now.scratch, Cell, function->variables.count),
                     .code_identity = code_identity,
                     .identity = next_identity(machine, code_identity),
                     .depth = caller ? caller->depth + 1 : 0,
                     .caller = caller,
                     .call = call};
    machine->now.steps += machine->strategy.enters_calls ? function->variables.count / CELLS_PER_STEP : 0;
    machine->now.frame = frame;
}

static Cell *cell_of(const Machine *machine, int variable) {
    return &machine->now.frame->cells[variable];
}

static uint64_t identity_of(const Machine *machine, const Given *given) {
    uint64_t origin = machine->now.frame->identity;
    if (given->statement)
        origin = identity_mix(statement_key(machine, given->statement), (uint64_t)given->occurrence);
    uint64_t element = identity_mix((uint64_t)given->indexes[0], (uint64_t)given->indexes[1]);
    return identity_mix(identity_mix(origin, (uint64_t)given->variable), element);
}

/* An address that was made arbitrary may be that of an object which another variable stands for. */
static Datum address_of(Machine *machine, const Variable *variable, const Given *given) {
    const Object *object = variable->object;
    if (machine->function->addressed) {
        Datum start = region_start(machine, identity_of(machine, given), (Region){.name = variable->name, .size = -1});
        start.taint.is_inexact |= given->statement != NULL;
        return start;
    }
    const Unit *unit = machine->now.frame->function->unit;
    const World *world = machine->strategy.world;
    const Unit *home = machine_compares(machine) ? world->home_of_statics(world->context, unit) : unit;
    uint64_t identity = object->key && *object->key
                            ? identity_in_unit(machine, object->key, object->is_static ? home : NULL)
                            : identity_of(machine, &(Given){.variable = given->variable});
    return region_start(machine, identity,
                        (Region){object, variable->name, object->size, .is_local = !object->key, .unit = unit});
}

/* Memory with a second name cannot be given a value of its own. */
static bool has_second_name(const Machine *machine, int base) {
    for (int i = 0; base != NONE && i < machine->bases.count; i++) {
        const Cell *other = cell_of(machine, machine->bases.at[i]);
        if (machine->bases.at[i] != base && other->is_chosen &&
            are_in_one_region(machine, other->value.number, cell_of(machine, base)->value.number))
            return true;
    }
    return false;
}

/* Whether every value of its type is one that the real program can have there. */
static bool is_free(const Machine *machine, const Cell *cell, const Variable *variable) {
    if (is_inexact(cell->value) || variable->approximate)
        return false;
    /* Two versions have no uninitialised value in common. */
    if (machine->now.frame->caller && machine_compares(machine))
        return cell->source && cell->source->origin == ORIGIN_INPUT;
    /* What a callee names in memory is its caller's too, under other names. */
    if (machine->now.frame->caller)
        return cell->source ? !variable_in_memory(variable) : variable->kind == VARIABLE_LOCAL;
    return (cell->source || variable->kind != VARIABLE_TEMPORARY) && !has_second_name(machine, variable->base);
}

static Datum first_value(Machine *machine, const Cell *cell, Given given) {
    const Variable *variable = variable_of(machine, given.variable);
    given.statement = cell->source;
    given.occurrence = cell->occurrence;
    if (variable->kind == VARIABLE_ADDRESS)
        return address_of(machine, variable, &given);
    if (variable->is_result || variable->counted)
        return datum_of(0);
    /* A search may make two inputs one object, which two results of `new` never are. */
    if (cell->identity && cell->source->op == OP_ANY && variable->type.is_pointer && !variable->name &&
        !is_inexact(cell->value))
        return region_start(machine, cell->identity, (Region){.size = -1, .is_local = true});
    RunInput input = {given, cell->identity ? cell->identity : identity_of(machine, &given), variable, variable->type,
                      .owner = NONE};
    return input_choose(machine, input, !is_free(machine, cell, variable));
}

static Datum value_of(Machine *machine, int variable) {
    Cell *cell = cell_of(machine, variable);
    if (!cell->is_chosen) {
        cell->value = first_value(machine, cell, (Given){.variable = variable});
        cell->is_chosen = true;
    }
    return cell->value;
}

/* A run that goes through a null pointer is undefined, and shows nothing. Java's tests for null are explicit, and its
 * front end fetches the length of a reference before them. */
static void follow_base(Machine *machine, int variable) {
    int base = variable_of(machine, variable)->base;
    if (base != NONE && variable_read(machine, operand_of(base)).number == 0 && machine->language->pointer_arithmetic)
        machine_approximate(machine);
}

Datum variable_read(Machine *machine, Operand operand) {
    const Scale *scale = machine->strategy.scale;
    if (operand.variable == OPERAND_CONSTANT)
        return datum_of(scale ? scale_apply(scale, operand.constant) : operand.constant);
    if (operand.variable < 0)
        return datum_inexact();
    follow_base(machine, operand.variable);
    return value_of(machine, operand.variable);
}

static void replace_cell(Machine *machine, int variable, Cell cell) {
    EACH(dependent, variable_of(machine, variable)->dependents)
        *cell_of(machine, *dependent) = (Cell){.value = datum_inexact()};
    *cell_of(machine, variable) = cell;
}

void variable_write(Machine *machine, int variable, Datum value) {
    follow_base(machine, variable);
    value.number = type_wrap(variable_of(machine, variable)->type, value.number);
    replace_cell(machine, variable, (Cell){.value = value, .is_chosen = true});
}

static bool is_handed(const Machine *machine, int number, const Statement *call) {
    const Variable *variable = variable_of(machine, number);
    EACH(argument, call->operands) {
        if (argument->variable >= 0 &&
            (argument->variable == variable->base || argument->variable == variable->address))
            return true;
    }
    return false;
}

void variables_forget(Machine *machine, const Statement *statement, bool are_inputs) {
    const Function *function = machine->now.frame->function;
    /* A view's contents are in memory, where only a real write changes them. */
    IntList forgotten = function->addressed ? statement_forgets(function, statement) : (IntList){0};
    if (forgotten.count == 0 && statement->target == NONE)
        return;
    Cell cell = {.source = statement, .occurrence = count_occurrence(machine, statement_key(machine, statement))};
    if (are_inputs && machine->now.frame->caller && machine_compares(machine))
        cell.identity = identity_in_both_versions(machine, statement);
    EACH(member, forgotten) {
        bool is_input = are_inputs && (!statement->is_foreign || is_handed(machine, *member, statement));
        cell.value.taint.is_inexact = !is_input;
        replace_cell(machine, *member, cell);
    }
    machine->now.steps += forgotten.count / FORGOTTEN_PER_STEP;
    cell.value.taint.is_inexact = !are_inputs;
    if (statement->target != NONE)
        replace_cell(machine, statement->target, cell);
}

static Elements *elements_of(Machine *machine, int array) {
    Cell *cell = cell_of(machine, array);
    if (!cell->elements) {
        cell->elements = NEW_IN(machine->now.scratch, Elements, 1);
        *cell->elements = (Elements){NEW_IN(machine->now.scratch, Element *, FIRST_BUCKETS), FIRST_BUCKETS, 0, array};
    }
    return cell->elements;
}

/* Copied arrays share their elements: they are two names for the same memory, and a store to one forgets the other. */
void variable_copy(Machine *machine, int target, int source) {
    if (variable_of(machine, source)->kind == VARIABLE_ARRAY)
        elements_of(machine, source);
    else
        value_of(machine, source);
    replace_cell(machine, target, *cell_of(machine, source));
}

static Element **bucket_of(const Elements *elements, Wide first, Wide second) {
    return &elements
                ->buckets[((uint64_t)first + (uint64_t)second * 0x9E3779B1U) & (uint64_t)(elements->bucket_count - 1)];
}

static Element *find_element(const Elements *elements, const Datum indexes[2]) {
    Element *element = *bucket_of(elements, indexes[0].number, indexes[1].number);
    while (element && (element->indexes[0] != indexes[0].number || element->indexes[1] != indexes[1].number))
        element = element->next;
    return element;
}

static void link_element(Elements *elements, Element *element) {
    Element **bucket = bucket_of(elements, element->indexes[0], element->indexes[1]);
    element->next = *bucket;
    *bucket = element;
}

static void grow_buckets(Machine *machine, Elements *elements) {
    Elements before = *elements;
    elements->bucket_count *= GROWTH;
    elements->buckets = NEW_IN(machine->now.scratch, Element *, elements->bucket_count);
    for (int b = 0; b < before.bucket_count; b++) {
        for (Element *element = before.buckets[b], *next; element; element = next) {
            next = element->next;
            link_element(elements, element);
        }
    }
}

static Element *add_element(Machine *machine, Elements *elements, const Datum indexes[2], Datum value) {
    if (elements->count++ > elements->bucket_count)
        grow_buckets(machine, elements);
    Element *element = NEW_IN(machine->now.scratch, Element, 1);
    *element = (Element){{indexes[0].number, indexes[1].number}, value, NULL};
    link_element(elements, element);
    return element;
}

/* An access through a pointer has no check of its index, and a run that leaves a declared array is undefined. */
static void require_inside(Machine *machine, const Elements *elements, Datum index) {
    const Layout *layout = variable_of(machine, elements->first_owner)->layout;
    if (layout && layout->count > 0 && (index.number < 0 || index.number >= layout->count))
        machine_approximate(machine);
}

Datum array_load(Machine *machine, int array, const Datum indexes[2]) {
    const View *view = variable_of(machine, array)->view;
    if (view && (view->ghost || view->is_endless))
        return extent_load(machine, view, indexes[0]);
    if (view && view->is_derived)
        return strcmp(view->path, ".columns") == 0 ? object_row_length(machine, indexes) : datum_inexact();
    if (view)
        return memory_load(machine, variable_of(machine, array), indexes);
    follow_base(machine, array);
    Elements *elements = elements_of(machine, array);
    require_inside(machine, elements, indexes[0]);
    const Cell *cell = cell_of(machine, array);
    const Element *found = find_element(elements, indexes);
    if (!found) {
        Given given = {.variable = elements->first_owner, .indexes = {indexes[0].number, indexes[1].number}};
        found =
            add_element(machine, elements, indexes, cell->is_chosen ? cell->value : first_value(machine, cell, given));
    }
    Datum element = found->value;
    element.taint = taint_join(element.taint, taint_join(indexes[0].taint, indexes[1].taint));
    return element;
}

void array_store(Machine *machine, int array, const Datum indexes[2], Datum value) {
    const Variable *variable = variable_of(machine, array);
    if (variable->view && (variable->view->ghost || variable->view->is_endless || variable->view->is_derived))
        return;
    value.number = type_wrap(variable->type, value.number);
    /* Where it went is as uncertain as a branch. */
    machine_rely_on(machine, taint_join(indexes[0].taint, indexes[1].taint));
    if (variable->view) {
        memory_store(machine, variable, indexes, value);
        return;
    }
    follow_base(machine, array);
    Elements *elements = elements_of(machine, array);
    require_inside(machine, elements, indexes[0]);
    Element *found = find_element(elements, indexes);
    if (found)
        found->value = value;
    else
        add_element(machine, elements, indexes, value);
}

/* What an observer reads through a null pointer spoils that value, and not the run. */
static Datum after_peek(Machine *machine, Datum value, Taint way, bool had_ended) {
    value.taint.is_inexact |= machine->now.way.is_inexact;
    machine->now.way = way;
    machine->now.has_ended = had_ended;
    return value;
}

Datum machine_peek(Machine *machine, Operand operand) {
    Taint way = machine->now.way;
    bool had_ended = machine->now.has_ended;
    return after_peek(machine, variable_read(machine, operand), way, had_ended);
}

Datum machine_peek_element(Machine *machine, int array, const Datum indexes[2], int moment) {
    const Variable *variable = variable_of(machine, array);
    if (variable->view)
        return memory_peek(machine, variable, indexes, moment);
    if (moment != NONE)
        return datum_inexact();
    Taint way = machine->now.way;
    bool had_ended = machine->now.has_ended;
    return after_peek(machine, array_load(machine, array, indexes), way, had_ended);
}

uint64_t identity_in_both_versions(Machine *machine, const Statement *statement) {
    Effects *effects = &machine->now.effects;
    if (statement->op == OP_CALL)
        return effects->latest_source =
                   next_identity(machine, identity_of_text(statement->callee ? statement->callee : ""));
    const Frame *frame = machine->now.frame;
    const StatementList *code = &frame->function->blocks.at[frame->block].code;
    const Statement *next = frame->next < code->count ? &code->at[frame->next] : NULL;
    /* A string has one length, whenever each version comes to it. */
    if (next && next->op == OP_CALL && next->callee && strcmp(next->callee, "\\string") == 0)
        return identity_mix(identity_of_text(next->callee),
                            (uint64_t)machine_peek(machine, next->operands.at[0]).number);
    Type type = variable_of(machine, statement->target)->type;
    bool is_new_object = type.is_pointer && !variable_of(machine, statement->target)->name;
    return next_identity(machine, identity_mix(effects->latest_source, (uint64_t)(is_new_object ? 0 : type.bits)));
}
