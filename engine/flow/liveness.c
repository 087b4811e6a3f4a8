/* Which variables' values a run may still read. This only saves work: a value wrongly taken for dead is arbitrary. */
#include "engine/flow/flow.h"

static void note_use(Operand operand, Bits used, Bits killed) {
    if (operand.variable >= 0 && !bits_has(killed, operand.variable))
        bits_add(used, operand.variable);
}

static void summarise(const Function *function, const Block *block, Bits used, Bits killed) {
    EACH(statement, block->code) {
        EACH(operand, statement->operands)
            note_use(*operand, used, killed);
        if (statement->op == OP_STORE)
            note_use(operand_of(statement->target), used, killed);
        IntList forgotten = statement_forgets(function, statement);
        EACH(member, forgotten)
            bits_add(killed, *member);
        if (statement->target != NONE)
            bits_add(killed, statement->target);
    }
    note_use(block->operand, used, killed);
}

void flow_find_live(Flow *flow) {
    const Function *function = flow->function;
    int size = function->variables.count;
    Bits *killed = NEW(Bits, function->blocks.count);
    flow->live = NEW(Bits, function->blocks.count);
    EACH(block, flow->order) {
        flow->live[*block] = bits_new(size);
        killed[*block] = bits_new(size);
        summarise(function, &function->blocks.at[*block], flow->live[*block], killed[*block]);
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
}
