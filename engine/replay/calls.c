/* What a call does in a replay. A function of the unit is entered. One of unknown meaning returns an input and writes
 * nothing, which is among the things that it may do. A few of the C library's are carried out; any other leaves memory
 * unknown. */
#include "engine/replay/state.h"

#include <string.h>

enum { LONGEST_BLOCK = 4096, LONGEST_STRING = 64, MOST_ARGUMENTS = 3 };

static bool are_exact(Replay *replay, const Datum *arguments, int count) {
    for (int i = 0; i < count; i++)
        replay->has_ended |= arguments[i].is_inexact;
    return !replay->has_ended;
}

static int widest_piece(Wide alignment, Wide left) {
    int size = 8;
    while (size > left || alignment % size != 0)
        size /= 2;
    return size;
}

/* Returns true when the bytes are few enough to be written one by one; otherwise they become unknown. */
static bool is_small_block(Replay *replay, Datum target, Datum size) {
    if (!are_exact(replay, &target, 1) || (!size.is_inexact && size.number == 0))
        return false;
    replay->has_ended |= size.is_inexact || !region_holds(replay, target.number, size.number);
    if (size.number > LONGEST_BLOCK)
        memory_clobber(replay, target);
    else
        replay->steps += (int)size.number;
    return !replay->has_ended && size.number <= LONGEST_BLOCK;
}

static Datum copy_block(Replay *replay, const Datum *arguments) {
    Wide size = arguments[2].number;
    if (!is_small_block(replay, arguments[0], arguments[2]))
        return arguments[0];
    LIST(Datum) pieces = {0};
    Wide alignment = arguments[0].number | arguments[1].number;
    for (Wide done = 0; done < size; done += widest_piece(alignment | done, size - done)) {
        int piece = widest_piece(alignment | done, size - done);
        PUSH(pieces,
             arguments[1].is_inexact ? datum_inexact() : memory_load_bytes(replay, arguments[1].number + done, piece));
    }
    Wide done = 0;
    EACH(value, pieces) {
        int piece = widest_piece(alignment | done, size - done);
        memory_store_bytes(replay, arguments[0].number + done, piece, *value);
        done += piece;
    }
    return arguments[0];
}

static Datum fill_block(Replay *replay, const Datum *arguments) {
    bool is_small = is_small_block(replay, arguments[0], arguments[2]);
    for (Wide done = 0; is_small && done < arguments[2].number; done++)
        memory_store_bytes(replay, arguments[0].number + done, 1, arguments[1]);
    return arguments[0];
}

static Datum clobber_block(Replay *replay, const Datum *arguments) {
    if (arguments[0].is_inexact || arguments[1].is_inexact)
        memory_clobber(replay, arguments[0]);
    else
        fill_block(replay, (Datum[]){arguments[0], datum_inexact(), arguments[1]});
    return datum_inexact();
}

static Datum clobber_target(Replay *replay, const Datum *arguments) {
    memory_clobber(replay, arguments[0]);
    return datum_inexact();
}

/* Comparing each letter with zero lets the search choose where the string ends. */
static Datum string_length(Replay *replay, const Datum *arguments) {
    for (int length = 0; length < LONGEST_STRING && !arguments[0].is_inexact; length++) {
        Datum letter = memory_load_bytes(replay, arguments[0].number + length, 1);
        if (letter.is_inexact)
            break;
        replay_compare(replay, identity_mix(LONGEST_STRING, (uint64_t)(length < 4 ? length : 4)), letter, datum_of(0),
                       0);
        if (letter.number == 0)
            return datum_of(length);
    }
    return datum_inexact();
}

static Datum allocate(Replay *replay, const Datum *arguments) {
    if (arguments[0].is_inexact || arguments[0].number >= wide_power_of_two(replay->region_bits - 1))
        return datum_inexact();
    uint64_t identity = input_next_identity(replay, identity_of_text("malloc"));
    return region_start(replay, identity, (Region){.size = (int64_t)arguments[0].number, .is_local = true});
}

static Datum leave_alone(Replay *replay, const Datum *arguments) {
    (void)replay;
    (void)arguments;
    return datum_inexact();
}

/* The way to a Java handler, which a proof must allow for and a run does not take. */
static Datum zero(Replay *replay, const Datum *arguments) {
    leave_alone(replay, arguments);
    return datum_of(0);
}

/* A Java array or String has its length in its first bytes. */
static Datum set_length(Replay *replay, const Datum *arguments) {
    if (!arguments[0].is_inexact && arguments[0].number != 0)
        memory_store_bytes(replay, arguments[0].number, sizeof(int32_t), arguments[1]);
    return datum_inexact();
}

static const struct {
    const char *names;
    Datum (*run)(Replay *replay, const Datum *arguments);
} MODELS[] = {
    {" \\copy memcpy memmove __builtin_memcpy __builtin_memmove ", copy_block},
    {" \\fill memset __builtin_memset ", fill_block},
    {" \\clobber ", clobber_block},
    {" \\zero ", zero},
    {" \\length ", set_length},
    {" strlen __builtin_strlen ", string_length},
    {" malloc __builtin_malloc ", allocate},
    {" strcpy strncpy strcat strncat stpcpy mempcpy sprintf snprintf fread fgets free __builtin___memcpy_chk "
     "__builtin___memmove_chk __builtin___memset_chk ",
     clobber_target},
    {" printf fprintf puts fputs putchar putc fputc fwrite fflush write getc fgetc ungetc ferror feof "
     "__builtin_fwrite __builtin_fputs __builtin_fputc __builtin_puts __builtin_putchar ",
     leave_alone},
};

enum { MODEL_COUNT = sizeof MODELS / sizeof *MODELS, NO_MODEL = MODEL_COUNT + 1 };

/* The slot's item is the callee's body, if the unit has it; its number counts the models from 1. */
static TableSlot look_up(Replay *replay, const Statement *call) {
    TableSlot *slot = table_slot(&replay->callees, statement_key(replay, call));
    if (slot->number != 0)
        return *slot;
    slot->number = NO_MODEL;
    EACH(function, replay->frame->function->unit->functions) {
        if (strcmp(function->symbol, call->callee) == 0)
            slot->item = function;
    }
    for (int i = 0; i < MODEL_COUNT; i++) {
        if (strstr(MODELS[i].names, arena_format(" %s ", call->callee)))
            slot->number = i + 1;
    }
    return *slot;
}

/* The pointer of an indirect call comes last. Only one that came from outside can lead to a function of any meaning. */
static bool has_unknown_meaning(const Statement *call, const Datum *arguments) {
    if (strcmp(call->callee, "\\through") != 0)
        return call->origin == ORIGIN_INPUT;
    Datum pointer = call->operands.count > 0 ? arguments[call->operands.count - 1] : datum_inexact();
    return !pointer.is_inexact && pointer.input != NONE && pointer.number != 0;
}

static Datum unknown_result(Replay *replay, const Statement *call) {
    if (call->target == NONE)
        return datum_inexact();
    uint64_t identity = input_next_identity(replay, statement_key(replay, call));
    Type type = replay->frame->function->variables.at[call->target].type;
    return input_choose(replay, (ReplayInput){identity, .statement = call, .type = type, .owner = NONE});
}

Datum call_result(Replay *replay, const Statement *call) {
    if (!call->callee) {
        replay->has_ended |= !call->returns;
        return datum_inexact();
    }
    int count = call->operands.count;
    Datum *arguments = NEW(Datum, count + MOST_ARGUMENTS);
    for (int i = 0; i < count + MOST_ARGUMENTS; i++)
        arguments[i] = i < count ? replay_operand(replay, call->operands.at[i]) : datum_inexact();
    TableSlot known = look_up(replay, call);
    const Function *callee = known.item;
    if (callee) {
        /* Without details, a callee's memory is not the caller's. */
        replay->has_ended |= callee->skipped != NULL;
        machine_forget_group(replay, call);
        return replay->has_ended ? datum_inexact() : machine_call(replay, callee, arguments, count);
    }
    if (has_unknown_meaning(call, arguments))
        return unknown_result(replay, call);
    machine_forget_group(replay, call);
    if (known.number != NO_MODEL)
        return MODELS[known.number - 1].run(replay, arguments);
    replay->has_ended |= call->callee[0] == '\\';
    if (call->group != NONE)
        memory_clobber(replay, datum_inexact());
    return datum_inexact();
}
