/* Most of a long function's variables are temporaries that one block assigns and then reads. What is kept for each
 * block would grow with the square of the function if it had room for those, so only the others get a slot. */
#include "engine/flow/flow.h"

typedef struct {
    Flow *flow;
    Bits needs_slot;
    int *assigned_at; /* the position of the last block that assigned each variable, plus one */
} Scan;

static void note_read(Scan *scan, Operand operand, int position) {
    if (operand.variable >= 0 && scan->assigned_at[operand.variable] != position + 1)
        bits_add(scan->needs_slot, operand.variable);
}

static void scan_block(Scan *scan, int position) {
    Flow *flow = scan->flow;
    const Block *block = &flow->function->blocks.at[flow->order.at[position]];
    EACH(statement, block->code) {
        EACH(operand, statement->operands) {
            note_read(scan, *operand, position);
            if (operand->variable >= 0 && flow->first_read[operand->variable] > position)
                flow->first_read[operand->variable] = position;
        }
        if (statement->target != NONE)
            scan->assigned_at[statement->target] = position + 1;
    }
    note_read(scan, block->operand, position);
    if (block->end == END_RETURN && block->operand.variable >= 0)
        bits_add(scan->needs_slot, block->operand.variable);
}

void flow_assign_slots(Flow *flow) {
    const Function *function = flow->function;
    int count = function->variables.count;
    Scan scan = {flow, bits_new(count), NEW(int, count)};
    flow->first_read = NEW(int, count);
    for (int v = 0; v < count; v++) {
        const Variable *variable = &function->variables.at[v];
        flow->first_read[v] = flow->order.count;
        if (variable->kind != VARIABLE_TEMPORARY || variable->base != NONE)
            bits_add(scan.needs_slot, v);
        if (variable->base != NONE)
            bits_add(scan.needs_slot, variable->base);
    }
    EACH(group, function->groups) {
        EACH(member, group->variables)
            bits_add(scan.needs_slot, *member);
    }
    for (int position = 0; position < flow->order.count; position++)
        scan_block(&scan, position);
    flow->slot = NEW(int, count);
    for (int v = 0; v < count; v++) {
        flow->slot[v] = bits_has(scan.needs_slot, v) ? flow->slotted.count : NONE;
        if (flow->slot[v] != NONE)
            PUSH(flow->slotted, v);
    }
}
