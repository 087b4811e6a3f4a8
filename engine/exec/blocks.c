/* The functions of the C library that make, fill and copy blocks of memory. */
#include "engine/exec/emulations.h"

enum { LONGEST_BLOCK = 4096 };

static bool are_exact(Machine *machine, const Datum *arguments, int count) {
    for (int i = 0; i < count; i++)
        machine->now.has_ended |= is_inexact(arguments[i]);
    return !machine->now.has_ended;
}

static int widest_piece(Wide alignment, Wide left) {
    int size = 8;
    while (size > left || alignment % size != 0)
        size /= 2;
    return size;
}

/* Returns true when the bytes are few enough to be written one by one; otherwise they become unknown. */
static bool is_small_block(Machine *machine, Datum target, Datum size) {
    if (!are_exact(machine, &target, 1) || (!is_inexact(size) && size.number == 0))
        return false;
    machine->now.has_ended |= is_inexact(size) || !region_holds(machine, target.number, size.number);
    if (size.number > LONGEST_BLOCK)
        memory_clobber(machine, target);
    else
        machine->now.steps += (int)size.number;
    return !machine->now.has_ended && size.number <= LONGEST_BLOCK;
}

Datum copy_block(Machine *machine, const Datum *arguments) {
    Wide size = arguments[2].number;
    if (!is_small_block(machine, arguments[0], arguments[2]))
        return arguments[0];
    LIST(Datum) pieces = {0};
    Wide alignment = arguments[0].number | arguments[1].number;
    for (Wide done = 0; done < size; done += widest_piece(alignment | done, size - done)) {
        int piece = widest_piece(alignment | done, size - done);
        PUSH(pieces, is_inexact(arguments[1]) ? datum_inexact()
                                              : memory_load_bytes(machine, arguments[1].number + done, piece));
    }
    Wide done = 0;
    EACH(value, pieces) {
        int piece = widest_piece(alignment | done, size - done);
        memory_store_bytes(machine, arguments[0].number + done, piece, *value);
        done += piece;
    }
    return arguments[0];
}

Datum fill_block(Machine *machine, const Datum *arguments) {
    bool is_small = is_small_block(machine, arguments[0], arguments[2]);
    for (Wide done = 0; is_small && done < arguments[2].number; done++)
        memory_store_bytes(machine, arguments[0].number + done, 1, arguments[1]);
    return arguments[0];
}

Datum clobber_block(Machine *machine, const Datum *arguments) {
    if (is_inexact(arguments[0]) || is_inexact(arguments[1]))
        memory_clobber(machine, arguments[0]);
    else
        fill_block(machine, (Datum[]){arguments[0], datum_inexact(), arguments[1]});
    return datum_inexact();
}

Datum clobber_target(Machine *machine, const Datum *arguments) {
    memory_clobber(machine, arguments[0]);
    return datum_inexact();
}

Datum new_block(Machine *machine, Datum size, bool is_zeroed) {
    if (is_inexact(size) || size.number >= wide_power_of_two(machine->region_bits - 1))
        return datum_inexact();
    uint64_t identity = next_identity(machine, identity_of_text(is_zeroed ? "calloc" : "malloc"));
    return region_start(machine, identity,
                        (Region){.size = (int64_t)size.number, .is_local = true, .is_zeroed = is_zeroed});
}

/* Whether it does is an input, which is listed as the call's result. */
static bool allocation_fails(Machine *machine) {
    const Statement *call = machine->now.call;
    if (!machine_compares(machine) || !machine->strategy.world->allocations_may_fail || call->target == NONE)
        return false;
    RunInput input = {.given = {call, .variable = call->target},
                      .identity = next_identity(machine, identity_of_text("allocation fails")),
                      .variable = variable_of(machine, call->target),
                      .type = variable_of(machine, call->target)->type,
                      .owner = NONE};
    Datum result = input_choose(machine, input, false);
    machine_compare(machine, identity_mix(statement_key(machine, call), input.identity), result, datum_of(0), 0);
    bool fails = !is_inexact(result) && result.number == 0;
    machine->now.effects.blocks -= fails;
    return fails;
}

Datum allocate(Machine *machine, const Datum *arguments) {
    return allocation_fails(machine) ? datum_of(0) : new_block(machine, arguments[0], false);
}

Datum allocate_zeros(Machine *machine, const Datum *arguments) {
    Datum size = {.taint = taint_join(arguments[0].taint, arguments[1].taint), .input = NONE};
    size.taint.is_inexact |= !wide_multiply(arguments[0].number, arguments[1].number, &size.number);
    return allocation_fails(machine) ? datum_of(0) : new_block(machine, size, true);
}

/* From `alloca`, or a literal whose letters are not told. */
Datum make_block(Machine *machine, const Datum *arguments) {
    Datum block = machine->strategy.world ? new_block(machine, arguments[0], false) : datum_inexact();
    if (!is_inexact(block) && !is_inexact(arguments[1]))
        memory_clobber(machine, block);
    return block;
}

/* Only of a block whose size the run knows. */
Datum reallocate(Machine *machine, const Datum *arguments) {
    if (!are_exact(machine, arguments, 2) || arguments[0].number == 0)
        return new_block(machine, arguments[1], false);
    const Region *region = region_at(machine, arguments[0].number);
    Wide kept = region ? wide_min(region->size, arguments[1].number) : 0;
    Datum block = kept > 0 ? new_block(machine, arguments[1], false) : datum_inexact();
    if (!is_inexact(block))
        copy_block(machine, (Datum[]){block, arguments[0], datum_of(kept)});
    memory_clobber(machine, arguments[0]);
    return block;
}
