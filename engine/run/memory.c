/* Variables and arrays of a run, and the choice of its inputs. */
#include "engine/run/machine.h"

enum { BUCKETS = 64, MAX_OBJECTS = 1000 };

typedef struct Element {
    Wide indexes[2];
    Value value;
    struct Element *next;
} Element;

struct Elements {
    Element *buckets[BUCKETS];
    int first_owner; /* the variable that inputs are reported under */
};

static const Variable *variable_of(const Machine *machine, int number) {
    return &machine->function->variables.at[number];
}

static Wide random_number(Machine *machine, const Given *given) {
    Random *random = machine->plan.random;
    Type type = variable_of(machine, given->variable)->type;
    bool is_call = given->statement && given->statement->op == OP_CALL;
    if (is_call && machine->plan.draw == DRAW_ASCENDING && given->occurrence > 0)
        return machine->drawn[given->statement->id] =
                   type_wrap(type, machine->drawn[given->statement->id] + random_below(random, 3));
    if (machine->plan.draw == DRAW_EXTREME && random_one_in(random, 2))
        return type.is_signed && random_one_in(random, 4) ? type_min(type) : type_max(type);
    if (machine->plan.draw != DRAW_ANY) {
        Wide positive = type_wrap(type, 1 + random_below(random, machine->plan.spread));
        if (is_call)
            machine->drawn[given->statement->id] = positive;
        return positive;
    }
    /* A call's result often decides whether a loop goes on, so zero must be neither rare nor the rule. */
    if (is_call && random_one_in(random, 2 + machine->plan.spread / 4))
        return 0;
    Wide value = random_below(random, machine->plan.spread + 1);
    if (type.is_signed && random_one_in(random, 5))
        value = -value;
    return type_wrap(type, value);
}

static const Given *scripted(const Machine *machine, const Given *wanted) {
    EACH(given, machine->plan.script) {
        if (given->variable == wanted->variable && given->statement == wanted->statement &&
            given->occurrence == wanted->occurrence && given->indexes[0] == wanted->indexes[0] &&
            given->indexes[1] == wanted->indexes[1])
            return given;
    }
    return NULL;
}

static Wide new_object(Machine *machine) {
    if (++machine->objects >= MAX_OBJECTS)
        machine->has_ended = true;
    return ((Wide)machine->objects << OBJECT_BITS) + wide_power_of_two(OBJECT_BITS - 1);
}

/* Memory with a second name cannot be given a value of its own. */
static bool has_second_name(const Machine *machine, int variable) {
    int base = variable_of(machine, variable)->base;
    for (int i = 0; base != NONE && i < machine->pointers.count; i++) {
        int v = machine->pointers.at[i];
        if (v != base && machine->cells[v].is_chosen &&
            machine->cells[v].value.number >> OBJECT_BITS == machine->cells[base].value.number >> OBJECT_BITS)
            return true;
    }
    return false;
}

static Value choose(Machine *machine, const Cell *cell, Given given) {
    const Variable *variable = variable_of(machine, given.variable);
    if (variable->kind == VARIABLE_ADDRESS)
        return (Value){new_object(machine), cell->source ? FROM_APPROXIMATION : 0};
    given.statement = cell->source;
    given.occurrence = cell->occurrence;
    const Given *planned = scripted(machine, &given);
    given.value = planned ? type_wrap(variable->type, planned->value) : random_number(machine, &given);
    if (variable->type.is_pointer && (machine->has_pointed_memory || !planned)) {
        bool is_null = planned ? given.value == 0 && random_one_in(machine->plan.random, 2)
                               : random_one_in(machine->plan.random, 8);
        given.value = is_null ? 0 : new_object(machine);
    }
    bool is_free = !variable->approximate && !has_second_name(machine, given.variable);
    unsigned taint = cell->value.taint | (is_free ? 0 : FROM_APPROXIMATION);
    if (taint == FROM_INPUT)
        PUSH(machine->run.inputs, given);
    return (Value){given.value, taint};
}

/* A run that goes through a null pointer is undefined, and shows nothing. */
static void follow_base(Machine *machine, int variable) {
    int base = variable_of(machine, variable)->base;
    if (base != NONE && machine_read(machine, operand_of(base)).number == 0)
        machine->taint |= FROM_APPROXIMATION;
}

Value machine_read(Machine *machine, Operand operand) {
    if (operand.variable < 0)
        return (Value){operand.constant, 0};
    follow_base(machine, operand.variable);
    Cell *cell = &machine->cells[operand.variable];
    if (!cell->is_chosen) {
        cell->value = choose(machine, cell, (Given){.variable = operand.variable});
        cell->is_chosen = true;
    }
    return cell->value;
}

static void replace_cell(Machine *machine, int variable, Cell cell) {
    EACH(dependent, variable_of(machine, variable)->dependents)
        machine->cells[*dependent] = (Cell){.value.taint = FROM_APPROXIMATION};
    machine->cells[variable] = cell;
}

void machine_write(Machine *machine, int variable, Value value) {
    follow_base(machine, variable);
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

void machine_forget(Machine *machine, int variable, const Statement *statement) {
    bool is_input = statement->origin == ORIGIN_INPUT || statement->origin == ORIGIN_UNINIT;
    is_input &= !statement->is_foreign || variable == statement->target || is_handed(machine, variable, statement);
    replace_cell(machine, variable,
                 (Cell){.value.taint = is_input ? FROM_INPUT : FROM_APPROXIMATION,
                        .source = statement,
                        .occurrence = machine->occurrences[statement->id]});
}

static Elements *elements_of(Machine *machine, int array) {
    Cell *cell = &machine->cells[array];
    if (!cell->elements) {
        cell->elements = NEW(Elements, 1);
        cell->elements->first_owner = array;
    }
    return cell->elements;
}

/* Copied arrays share their elements: they are two names for the same memory, and a store to one forgets the other. */
void machine_copy(Machine *machine, int target, int source) {
    Cell *cell = &machine->cells[source];
    if (variable_of(machine, source)->kind == VARIABLE_ARRAY) {
        elements_of(machine, source);
    } else if (!cell->is_chosen) {
        cell->value = choose(machine, cell, (Given){.variable = source});
        cell->is_chosen = true;
    }
    replace_cell(machine, target, *cell);
}

static Element **find_element(Elements *elements, const Value indexes[2]) {
    Element **place = &elements->buckets[(uint64_t)(indexes[0].number * 31 + indexes[1].number) % BUCKETS];
    while (*place && ((*place)->indexes[0] != indexes[0].number || (*place)->indexes[1] != indexes[1].number))
        place = &(*place)->next;
    return place;
}

static void add_element(Element **place, const Value indexes[2], Value value) {
    *place = NEW(Element, 1);
    **place = (Element){{indexes[0].number, indexes[1].number}, value, NULL};
}

Value machine_load(Machine *machine, int array, const Value indexes[2]) {
    follow_base(machine, array);
    Elements *elements = elements_of(machine, array);
    const Cell *cell = &machine->cells[array];
    Element **place = find_element(elements, indexes);
    if (!*place) {
        Given given = {.variable = elements->first_owner, .indexes = {indexes[0].number, indexes[1].number}};
        add_element(place, indexes, cell->is_chosen ? cell->value : choose(machine, cell, given));
    }
    return (Value){(*place)->value.number, (*place)->value.taint | indexes[0].taint | indexes[1].taint};
}

void machine_store(Machine *machine, int array, const Value indexes[2], Value value) {
    follow_base(machine, array);
    /* Where it went is as uncertain as a branch. */
    machine->taint |= indexes[0].taint | indexes[1].taint;
    Element **place = find_element(elements_of(machine, array), indexes);
    if (*place)
        (*place)->value = value;
    else
        add_element(place, indexes, value);
}

Wide machine_number(Machine *machine, int variable) {
    unsigned taint = machine->taint;
    Wide number = machine_read(machine, operand_of(variable)).number;
    machine->taint = taint;
    return number;
}

Wide machine_element(Machine *machine, int array, int first, int second) {
    unsigned taint = machine->taint;
    Wide number = machine_load(machine, array, (Value[]){{first, 0}, {second, 0}}).number;
    machine->taint = taint;
    return number;
}
