/* What a call does in a run. A function of the unit may be entered, and a few of the C library's are emulated. One of
 * unknown meaning gives inputs. Any other leaves unknown whatever it may write. */
#include "engine/exec/machine.h"

#include <string.h>

enum { DEEPEST_CALL = 24, DEEPEST_RECURSION = 5000 };
/* An emulation reads this many arguments, however few the call has. */
enum { EMULATED_ARGUMENTS = 3 };

typedef struct {
    const Function *body; /* NULL when the unit lacks it */
    int emulation;        /* or NONE */
} Callee;

static const Function *find_body(const Machine *machine, const Statement *call) {
    const World *world = machine->strategy.world;
    if (world)
        return world->find(world->context, call);
    EACH(function, machine->function->unit->functions) {
        if (strcmp(function->symbol, call->callee) == 0)
            return function;
    }
    return NULL;
}

/* An emulation works on memory by address, which a promoted function lacks. */
static Callee look_up(Machine *machine, const Statement *call) {
    if (!call->callee || (machine->function->addressed && !machine->strategy.enters_calls))
        return (Callee){NULL, NONE};
    TableSlot *slot = table_slot(&machine->callees, statement_key(machine, call) + machine_is_in_second_run(machine));
    if (!slot->item) {
        Callee *callee = slot->item = NEW_IN(machine->lasting, Callee, 1);
        callee->body = find_body(machine, call);
        bool may_emulate = !machine->function->addressed && !callee->body && !call->is_foreign;
        callee->emulation = may_emulate ? library_find(call->callee) : NONE;
    }
    return *(Callee *)slot->item;
}

static const Datum *read_arguments(Machine *machine, const Statement *call) {
    int count = call->operands.count;
    Datum *arguments = NEW_IN(machine->now.scratch, Datum, count + EMULATED_ARGUMENTS);
    for (int i = 0; i < count + EMULATED_ARGUMENTS; i++)
        arguments[i] = i < count ? variable_read(machine, call->operands.at[i]) : datum_inexact();
    return arguments;
}

/* Reading an argument would choose it, and make it one of the inputs that are reported. */
static void log_call(Machine *machine, const Statement *call, const Function *body, bool gives_inputs) {
    bool is_pseudo = !call->callee || (call->callee[0] == '\\' && !gives_inputs);
    if (!machine->strategy.world || (body ? machine->now.frame->caller != NULL : is_pseudo))
        return;
    Arena *outer = arena_switch(machine->now.scratch);
    Datum *arguments = NEW(Datum, call->operands.count);
    for (int i = 0; i < call->operands.count; i++) {
        int variable = call->operands.at[i].variable;
        bool is_known = variable < 0 || machine->now.frame->cells[variable].is_chosen ||
                        variable_of(machine, variable)->kind == VARIABLE_ADDRESS;
        arguments[i] = is_known ? variable_read(machine, call->operands.at[i]) : datum_inexact();
    }
    int occurrence = table_slot(&machine->now.occurrences, statement_key(machine, call))->number;
    PUSH(machine->now.calls,
         ((LoggedCall){call, body, arguments, occurrence, machine->now.inputs.count, gives_inputs}));
    arena_switch(outer);
}

static void enter(Machine *machine, const Statement *call, const Function *body) {
    const World *world = machine->strategy.world;
    int deepest = world && world->follows_recursion ? DEEPEST_RECURSION : DEEPEST_CALL;
    if (body->skipped || machine->now.frame->depth >= deepest) {
        machine_stop(machine);
        return;
    }
    const Datum *arguments = read_arguments(machine, call);
    log_call(machine, call, body, false);
    variables_forget(machine, call, false);
    machine->now.effects.has_result &= machine->now.frame->caller != NULL;
    frame_enter(machine, body, call);
    for (int v = 0; v < body->variables.count; v++) {
        int position = body->variables.at[v].position;
        if (body->variables.at[v].kind == VARIABLE_PARAMETER && position >= 0 && position < call->operands.count)
            variable_write(machine, v, arguments[position]);
    }
    if (machine->observer.block)
        machine->observer.block(machine, body, 0, machine->observer.context);
}

/* The pointer of an indirect call comes last. Only one that came from outside can lead to a function of any meaning. */
static bool has_unknown_meaning(Machine *machine, const Statement *call) {
    if (!call->callee || strcmp(call->callee, "\\through") != 0)
        return call->origin == ORIGIN_INPUT;
    if (call->operands.count == 0)
        return false;
    Datum pointer = variable_read(machine, call->operands.at[call->operands.count - 1]);
    return !is_inexact(pointer) && pointer.input != NONE && pointer.number != 0;
}

/* To write nothing by address is among the things that a function of unknown meaning may do. */
static void step_over(Machine *machine, const Statement *call, bool has_body, bool gives_inputs) {
    log_call(machine, call, NULL, gives_inputs);
    variables_forget(machine, call, gives_inputs);
    /* A function that we did not enter, or cannot even name, might never come back from these arguments. */
    bool might_not_return = (has_body || !call->callee) && !call->returns;
    bool is_unknown_effect = call->callee && call->callee[0] == '\\' && !gives_inputs;
    if (might_not_return || is_unknown_effect)
        machine_approximate(machine);
    /* That a function like `die(message)` comes back is one of the things that it may do, like returning 7. */
    machine->now.way.varies |= !call->returns && !call->usually_returns;
    if (call->callee && call->barrier && !gives_inputs)
        memory_clobber(machine, datum_inexact());
}

/* By address, only an object that the function reads as one number is filled. */
static void fill_with_input(Machine *machine, const Statement *call) {
    const Function *function = machine->now.frame->function;
    Operand address = call->operands.at[0];
    EACH(array, function->variables) {
        const View *view = array->view;
        if (!view || view->object != address.variable || *view->path || array->type.is_pointer)
            continue;
        const char *name = variable_of(machine, address.variable)->name;
        Variable *shown = NEW_IN(machine->now.scratch, Variable, 1);
        *shown = variable_new(VARIABLE_LOCAL, array->type);
        shown->name = name ? name + (name[0] == '&') : NULL;
        RunInput input = {.given = {call, .variable = address.variable},
                          .identity = machine_compares(machine) ? identity_in_both_versions(machine, call)
                                                                : next_identity(machine, statement_key(machine, call)),
                          .variable = shown,
                          .type = array->type,
                          .owner = NONE};
        Datum indexes[2] = {variable_read(machine, address), datum_of(0)};
        memory_store(machine, array, indexes, input_choose(machine, input, false));
        return;
    }
}

static void deliver(Machine *machine, const Statement *call) {
    Datum is_complete = variable_read(machine, call->operands.at[1]);
    bool gives_inputs = !is_inexact(is_complete) && is_complete.number != 0 && !machine->now.is_in_opaque_call;
    log_call(machine, call, NULL, gives_inputs);
    variables_forget(machine, call, gives_inputs);
    if (gives_inputs && !machine->function->addressed)
        fill_with_input(machine, call);
}

void machine_call(Machine *machine, const Statement *call) {
    if (machine->strategy.call) {
        machine->strategy.call(machine, call);
        return;
    }
    if (!machine->now.frame->caller && machine->strategy.is_opaque)
        machine->now.is_in_opaque_call = machine->strategy.is_opaque[call->id];
    if (call->delivers) {
        deliver(machine, call);
        return;
    }
    Callee callee = look_up(machine, call);
    if (callee.body && machine->strategy.enters_calls) {
        enter(machine, call, callee.body);
        return;
    }
    bool has_body = callee.body || call->has_body;
    if (machine_compares(machine) && !has_body)
        effects_note_call(machine, call);
    bool gives_inputs = !has_body && !machine->now.is_in_opaque_call && has_unknown_meaning(machine, call);
    if (gives_inputs || callee.emulation == NONE) {
        step_over(machine, call, has_body, gives_inputs);
        return;
    }
    machine->now.call = call;
    Datum result = library_call(machine, callee.emulation, read_arguments(machine, call));
    result.taint.varies = true;
    if (call->target != NONE)
        variable_write(machine, call->target, result);
}

StatementPointers machine_calls(const Machine *machine) {
    int count = machine->now.frame->depth;
    StatementPointers calls = {NEW(const Statement *, count), count, count};
    for (const Frame *frame = machine->now.frame; frame->caller; frame = frame->caller)
        calls.at[frame->depth - 1] = frame->call;
    return calls;
}
