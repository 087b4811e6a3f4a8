/* Keeps what a run does that users can see, for comparing it with a run of another version. */
#include "engine/exec/machine.h"

#include <string.h>

enum { LONGEST_ARGUMENT = 200 };

static bool is_call_of(const Statement *call, const char *name) {
    return call->op == OP_CALL && call->callee && strcmp(call->callee, name) == 0;
}

/* NULL unless the run knows all of it. */
static const char *string_at(Machine *machine, Datum pointer) {
    const Region *region = is_inexact(pointer) ? NULL : region_at(machine, pointer.number);
    if (!region || !(region->is_local || region->declared))
        return NULL;
    char *text = NEW_IN(machine->now.scratch, char, LONGEST_ARGUMENT);
    for (int i = 0; i < LONGEST_ARGUMENT && region_holds(machine, pointer.number + i, 1); i++) {
        Datum letter = memory_load_bytes(machine, pointer.number + i, 1);
        text[i] = (char)letter.number;
        if (is_inexact(letter) || letter.number == 0)
            return is_inexact(letter) ? NULL : text;
    }
    return NULL;
}

/* What lies in a buffer beyond the bytes that the callee takes is nobody's concern. */
static bool is_read_as_string(const Machine *machine, const Statement *call, Operand argument) {
    const Variable *pointer = variable_of(machine, argument.variable);
    bool prints = strstr(call->callee, "printf") || strstr(call->callee, "puts");
    bool is_literal =
        pointer->kind == VARIABLE_TEMPORARY && strcmp(pointer->pointee, "void") == 0 && pointer[0].name == NULL;
    const Frame *frame = machine->now.frame;
    const StatementList *code = &frame->function->blocks.at[frame->block].code;
    bool is_spelt = false;
    for (int i = 0; is_literal && i < frame->next; i++)
        is_spelt |= code->at[i].target == argument.variable && is_call_of(&code->at[i], "\\text");
    return is_spelt || (prints && pointer->stride == 1);
}

static void list_call(Machine *machine, const Statement *call) {
    Arena *outer = arena_switch(machine->now.scratch);
    int count = call->operands.count;
    Datum *arguments = NEW(Datum, count);
    VisibleCall visible = {call, arguments, NEW(const char *, count), NEW(bool, count)};
    for (int i = 0; i < count; i++) {
        Operand argument = call->operands.at[i];
        arguments[i] = machine_peek(machine, argument);
        visible.is_pointer[i] = argument.variable >= 0 && variable_of(machine, argument.variable)->type.is_pointer;
        if (visible.is_pointer[i] && is_read_as_string(machine, call, argument))
            visible.texts[i] = string_at(machine, arguments[i]);
    }
    PUSH(machine->now.effects.calls, visible);
    arena_switch(outer);
}

static void hand_over_locals(Machine *machine, const Statement *call) {
    uint64_t identity = next_identity(machine, ~identity_of_text(call->callee));
    for (int i = 0; i < call->operands.count; i++) {
        int variable = call->operands.at[i].variable;
        bool is_pointer = variable >= 0 && variable_of(machine, variable)->type.is_pointer;
        Datum pointer = is_pointer ? machine_peek(machine, call->operands.at[i]) : datum_inexact();
        Region *region = is_inexact(pointer) ? NULL : region_at(machine, pointer.number);
        if (region && region->is_local)
            region->filler = identity_mix(identity, (uint64_t)i) - (uint64_t)region_offset(machine, pointer.number);
    }
}

static int blocks_made_by(Machine *machine, const Statement *call) {
    if (is_call_of(call, "free") || is_call_of(call, "realloc")) {
        bool has_block = call->operands.count > 0 && machine_peek(machine, call->operands.at[0]).number != 0;
        return is_call_of(call, "realloc") - has_block;
    }
    return is_call_of(call, "malloc") || is_call_of(call, "calloc") || is_call_of(call, "strdup") ||
           is_call_of(call, "strndup");
}

/* An exception may go to a handler, and a run takes no way to one. */
static bool may_be_caught(const Machine *machine) {
    for (const Frame *frame = machine->now.frame; frame; frame = frame->caller) {
        EACH(block, frame->function->blocks) {
            EACH(statement, block->code) {
                if (is_call_of(statement, "\\zero"))
                    return true;
            }
        }
    }
    return false;
}

void effects_note_call(Machine *machine, const Statement *call) {
    const World *world = machine->strategy.world;
    Effects *effects = &machine->now.effects;
    if (!call->callee || call->synthetic)
        return;
    if (is_call_of(call, "\\throws") && !effects->exception && !may_be_caught(machine))
        effects->exception = call->format;
    if (is_call_of(call, "\\returns") && machine->now.frame->depth == 1) {
        effects->result = machine_peek(machine, call->operands.at[0]);
        effects->result_variable =
            call->operands.at[0].variable >= 0 ? variable_of(machine, call->operands.at[0].variable) : NULL;
        effects->has_result = true;
    }
    effects->blocks += blocks_made_by(machine, call);
    if (!world->is_visible(world->context, call))
        return;
    list_call(machine, call);
    hand_over_locals(machine, call);
}

void effects_note_return(Machine *machine, const Block *block, Datum result) {
    Effects *effects = &machine->now.effects;
    if (machine->now.frame->depth != 1 || block->operand.variable == OPERAND_ABSENT)
        return;
    effects->result = result;
    effects->result_variable = block->operand.variable >= 0 ? variable_of(machine, block->operand.variable) : NULL;
    effects->has_result = true;
}

/* In C, a block that ends with no call is one that no run may reach. */
void effects_note_stop(Machine *machine, const Block *block) {
    Effects *effects = &machine->now.effects;
    bool has_called = false;
    EACH(statement, block->code)
        has_called |= effects->calls.count > 0 && effects->calls.at[effects->calls.count - 1].statement == statement;
    effects->has_stopped = !machine->now.has_ended && has_called && !machine->language->exceptions;
}

bool effects_has_tested_null(const Machine *machine, Datum pointer) {
    return machine_is_in_second_run(machine) && pointer.input != NONE &&
           table_find(&machine->first.effects.tested_nulls, machine_input(machine, pointer.input)->identity);
}
