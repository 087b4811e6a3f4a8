/* Follows the blocks of a function and of those that it calls, and tells the observer. */
#include "engine/exec/machine.h"

/* A region must be larger than any object, and the address space must hold many. */
enum { REGION_BITS = 40, NARROW_REGION_BITS = 20 };

Machine *machine_new(const Function *function, Strategy strategy, Observer observer) {
    Arena *lasting = arena_new();
    Arena *outer = arena_switch(lasting);
    Machine *machine = NEW(Machine, 1);
    const Language *language = &function->unit->language;
    *machine = (Machine){.function = function,
                         .language = language,
                         .strategy = strategy,
                         .observer = observer,
                         .lasting = lasting,
                         .region_bits = language->pointer_bits < 64 ? NARROW_REGION_BITS : REGION_BITS,
                         .region_numbers.arena = lasting,
                         .callees.arena = lasting,
                         .units.arena = lasting,
                         .kinds.arena = lasting};
    for (int v = 0; v < function->variables.count; v++) {
        const Variable *variable = &function->variables.at[v];
        if (variable->type.is_pointer && (variable->dependents.count > 0 || variable->kind == VARIABLE_ADDRESS))
            PUSH(machine->bases, v);
    }
    arena_switch(outer);
    return machine;
}

void machine_free(Machine *machine) {
    if (machine->run > 0)
        arena_free(machine->now.scratch);
    if (machine->first.scratch)
        arena_free(machine->first.scratch);
    arena_free(machine->lasting);
}

static int case_taken(Machine *machine, const Block *block, Datum value, uint64_t key) {
    int next = block->successors.at[0];
    for (int i = 0; i < block->cases.count; i++) {
        Range range = block->cases.at[i];
        machine_compare(machine, key + (uint64_t)i, value, datum_of(range.low), 0);
        if (value.number >= range.low && value.number <= range.high)
            next = block->successors.at[i + 1];
    }
    machine->now.steps += machine->strategy.compare ? block->cases.count : 0;
    return next;
}

static int next_block(Machine *machine, const Block *block) {
    int count = block->successors.count;
    if (count <= 1)
        return count == 1 ? block->successors.at[0] : NONE;
    machine->now.decisions++;
    if (block->end == END_CHOOSE) {
        machine_approximate(machine);
        return block->successors.at[random_below(machine->strategy.random, count)];
    }
    Datum value = variable_read(machine, block->operand);
    machine_rely_on(machine, value.taint);
    uint64_t key = ~identity_mix(machine->now.frame->code_identity, ~(uint64_t)machine->now.frame->block);
    if (block->end == END_SWITCH)
        return case_taken(machine, block, value, key);
    if (value.input != NONE)
        machine_compare(machine, key, value, datum_of(0), 1);
    return block->successors.at[value.number == 0];
}

static void leave_frame(Machine *machine, const Block *block) {
    const Frame *frame = machine->now.frame;
    const Observer *observer = &machine->observer;
    if (!frame->caller) {
        if (observer->finish)
            observer->finish(machine, frame->block, variable_read(machine, block->operand), observer->context);
        machine->now.effects.has_returned = true;
        machine_stop(machine);
        return;
    }
    Datum result = variable_read(machine, block->operand);
    if (machine_compares(machine))
        effects_note_return(machine, block, result);
    machine->now.frame = frame->caller;
    if (frame->call->target != NONE)
        variable_write(machine, frame->call->target, result);
}

static void leave_block(Machine *machine, const Block *block) {
    Frame *frame = machine->now.frame;
    Edge edge = {frame->block, next_block(machine, block)};
    if (block->end == END_STOP && machine_compares(machine))
        effects_note_stop(machine, block);
    machine->now.has_ended |= edge.to == NONE;
    if (!machine->now.has_ended && machine->observer.block)
        machine->observer.block(machine, frame->function, edge.to, machine->observer.context);
    if (!machine->now.has_ended && !frame->caller && machine->observer.edge)
        machine->observer.edge(machine, edge, machine->observer.context);
    frame->block = edge.to;
    frame->next = 0;
    if (!machine->now.has_ended && machine->strategy.skips_beyond > 0)
        accelerate_at_block(machine);
}

static void run_once(Machine *machine, int steps) {
    const Observer *observer = &machine->observer;
    machine->run++;
    Arena *scratch = arena_new();
    machine->now = (struct RunState){.scratch = scratch, .words.arena = scratch, .occurrences.arena = scratch};
    machine->now.effects.tested_nulls.arena = scratch;
    machine->now.moment = 1;
    frame_enter(machine, machine->function, NULL);
    if (observer->start)
        observer->start(machine, observer->context);
    while (!machine->now.has_ended) {
        Frame *frame = machine->now.frame;
        const Block *block = &frame->function->blocks.at[frame->block];
        machine->now.steps++;
        if (machine->now.recording)
            accelerate_record(machine, block, frame->next < block->code.count ? &block->code.at[frame->next] : NULL);
        if (frame->next < block->code.count) {
            const Statement *statement = &block->code.at[frame->next++];
            if (observer->statement && !frame->caller)
                observer->statement(machine, statement, observer->context);
            machine_step(machine, statement);
        } else if (block->end == END_RETURN) {
            leave_frame(machine, block);
        } else {
            leave_block(machine, block);
            machine->now.has_ended |= machine->now.steps >= steps;
        }
    }
    if (observer->end)
        observer->end(machine, observer->context);
}

void machine_run(Machine *machine, int steps) {
    const Observer *observer = &machine->observer;
    if (machine->run > 0)
        arena_free(machine->now.scratch);
    if (machine->first.scratch)
        arena_free(machine->first.scratch);
    machine->first = (struct RunState){0};
    run_once(machine, steps);
    if (observer->repeats && observer->repeats(machine, observer->context)) {
        machine->first = machine->now;
        run_once(machine, steps);
    }
}
