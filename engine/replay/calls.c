/* What a call does in a replay. A function of the unit is entered. One of unknown meaning returns an input and writes
 * nothing, which is among the things that it may do. A few of the C library's are carried out; any other leaves memory
 * unknown. */
#include "engine/replay/state.h"

#include <string.h>

/* A model reads this many arguments, however few the call has. */
enum { MODEL_ARGUMENTS = 3 };

typedef struct {
    const Function *body; /* NULL when the unit lacks it */
    int model;            /* or NONE */
} Callee;

static const Callee *look_up(Replay *replay, const Statement *call) {
    TableSlot *slot = table_slot(&replay->callees, statement_key(replay, call));
    if (slot->item)
        return slot->item;
    Callee *callee = NEW_IN(replay->lasting, Callee, 1);
    callee->model = library_find(call->callee);
    EACH(function, replay->frame->function->unit->functions) {
        if (strcmp(function->symbol, call->callee) == 0)
            callee->body = function;
    }
    slot->item = callee;
    return callee;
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
    Datum *arguments = NEW(Datum, count + MODEL_ARGUMENTS);
    for (int i = 0; i < count + MODEL_ARGUMENTS; i++)
        arguments[i] = i < count ? replay_operand(replay, call->operands.at[i]) : datum_inexact();
    if (replay->frame == replay->root)
        replay->is_in_opaque_call = replay->observer->is_opaque[call->id];
    const Callee *callee = look_up(replay, call);
    if (callee->body) {
        replay->has_ended |= callee->body->skipped != NULL;
        /* Without detailed bodies, a callee's memory is not the caller's. */
        machine_forget_group(replay, call);
        return replay->has_ended ? datum_inexact() : machine_call(replay, callee->body, arguments, count);
    }
    if (has_unknown_meaning(call, arguments) && !replay->is_in_opaque_call)
        return unknown_result(replay, call);
    machine_forget_group(replay, call);
    if (callee->model != NONE)
        return library_call(replay, callee->model, arguments);
    replay->has_ended |= call->callee[0] == '\\';
    if (call->group != NONE)
        memory_clobber(replay, datum_inexact());
    return datum_inexact();
}
