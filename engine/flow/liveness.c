/* Which variables' values a run may still read. This only saves work: a value wrongly taken for dead is arbitrary. */
#include "engine/flow/flow.h"

static void note_use(const Flow *flow, Operand operand, Bits used, Bits killed) {
    int slot = operand.variable >= 0 ? flow->slot[operand.variable] : NONE;
    if (slot != NONE && !bits_has(killed, slot))
        bits_add(used, slot);
}

static Bits *slots_of_groups(const Flow *flow) {
    const Function *function = flow->function;
    Bits *slots = NEW(Bits, function->groups.count);
    for (int group = 0; group < function->groups.count; group++) {
        slots[group] = bits_new(flow->slotted.count);
        EACH(member, function->groups.at[group].variables)
            bits_add(slots[group], flow->slot[*member]);
    }
    return slots;
}

static void summarise(const Flow *flow, const Block *block, const Bits *groups, Bits used, Bits killed) {
    EACH(statement, block->code) {
        EACH(operand, statement->operands)
            note_use(flow, *operand, used, killed);
        if (statement->op == OP_STORE)
            note_use(flow, operand_of(statement->target), used, killed);
        if (statement->group != NONE)
            bits_unite(killed, groups[statement->group], flow->slotted.count);
        if (statement->target != NONE && flow->slot[statement->target] != NONE)
            bits_add(killed, flow->slot[statement->target]);
    }
    note_use(flow, block->operand, used, killed);
}

void flow_find_live(Flow *flow) {
    const Function *function = flow->function;
    int size = flow->slotted.count;
    flow->live = NEW(Bits, function->blocks.count);
    EACH(block, flow->order)
        flow->live[*block] = bits_new(size);
    Arena *scratch = arena_new();
    Arena *outer = arena_switch(scratch);
    const Bits *groups = slots_of_groups(flow);
    Bits *killed = NEW(Bits, function->blocks.count);
    EACH(block, flow->order) {
        killed[*block] = bits_new(size);
        summarise(flow, &function->blocks.at[*block], groups, flow->live[*block], killed[*block]);
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int position = flow->order.count - 1; position >= 0; position--) {
            int block = flow->order.at[position];
            EACH(next, function->blocks.at[block].successors) {
                for (int word = 0; word < bits_words(size); word++) {
                    uint64_t added = flow->live[*next][word] & ~killed[block][word] & ~flow->live[block][word];
                    flow->live[block][word] |= added;
                    changed |= added != 0;
                }
            }
        }
    }
    arena_switch(outer);
    arena_free(scratch);
}
