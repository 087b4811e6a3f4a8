/* What a check may read at a point: locals that are initialised on every path to it, and memory that the program
 * itself accesses on every path before it, or reads on every path after it, with no barrier between. */
#include "engine/flow/flow.h"

struct Readable {
    const Flow *flow;
    int size;      /* the sets are by slot */
    Bits in_block; /* by variable: which of those without a slot are safe, in the block being walked */
    Bits *moved;   /* for each group, the memory that is reached through its variables */
    Bits *retyped; /* for each group, the memory that it keeps its value but may give another type; or NULL */
    Bits survives_barrier;
    Bits *safe_at_start, *safe_at_end; /* initialised, or already accessed */
    Bits *read_ahead;                  /* at a block's start */
};

static bool has(const Readable *readable, Bits bits, int variable) {
    int slot = readable->flow->slot[variable];
    return slot == NONE ? bits_has(readable->in_block, variable) : bits_has(bits, slot);
}

static void add(const Readable *readable, Bits bits, int variable) {
    int slot = readable->flow->slot[variable];
    bits_add(slot == NONE ? readable->in_block : bits, slot == NONE ? variable : slot);
}

static void drop(const Readable *readable, Bits bits, int variable) {
    int slot = readable->flow->slot[variable];
    bits_remove(slot == NONE ? readable->in_block : bits, slot == NONE ? variable : slot);
}

static Bits reached_through(const Readable *readable, IntList variables) {
    Bits reached = bits_new(readable->size);
    EACH(variable, variables) {
        EACH(dependent, readable->flow->function->variables.at[*variable].dependents)
            add(readable, reached, *dependent);
    }
    return reached;
}

static Bits retyped_by(const Readable *readable, const Group *group) {
    Bits retyped = bits_new(readable->size);
    EACH(number, readable->flow->slotted) {
        const Variable *variable = &readable->flow->function->variables.at[*number];
        if (variable->base != NONE && (variable->base != group->spared_base || variable->kind == VARIABLE_ARRAY))
            add(readable, retyped, *number);
    }
    EACH(member, group->variables)
        drop(readable, retyped, *member);
    return retyped;
}

/* Removes the memory whose address a statement may change, or that it may free. */
static void remove_moved(const Readable *readable, const Statement *statement, Bits bits) {
    const Function *function = readable->flow->function;
    if (statement->barrier)
        bits_intersect(bits, readable->survives_barrier, readable->size);
    if (statement->group != NONE)
        bits_subtract(bits, readable->moved[statement->group], readable->size);
    if (statement->target == NONE)
        return;
    EACH(dependent, function->variables.at[statement->target].dependents)
        drop(readable, bits, *dependent);
}

static bool is_memory(const Function *function, Operand operand) {
    return operand.variable >= 0 && variable_in_memory(&function->variables.at[operand.variable]);
}

static void step_forward(const Readable *readable, const Statement *statement, Bits safe) {
    const Function *function = readable->flow->function;
    bool initialises = true;
    EACH(operand, statement->operands) {
        if (is_memory(function, *operand) && !statement->synthetic)
            add(readable, safe, operand->variable);
        else if (operand->variable >= 0 && !is_memory(function, *operand) && statement->op != OP_CALL)
            initialises &= has(readable, safe, operand->variable);
    }
    remove_moved(readable, statement, safe);
    if (statement->group != NONE && readable->retyped[statement->group])
        bits_subtract(safe, readable->retyped[statement->group], readable->size);
    if (statement->target == NONE)
        return;
    bool is_guess = statement->synthetic || statement->op == OP_ANY;
    if (!initialises || (statement->op == OP_ANY && statement->origin == ORIGIN_UNINIT))
        drop(readable, safe, statement->target);
    else if (!is_guess || !is_memory(function, operand_of(statement->target)))
        add(readable, safe, statement->target);
}

static void find_safe(Readable *readable) {
    const Flow *flow = readable->flow;
    const Function *function = flow->function;
    Bits safe = bits_new(readable->size);
    for (int v = 0; v < function->variables.count; v++) {
        const Variable *variable = &function->variables.at[v];
        if (variable->kind == VARIABLE_PARAMETER || variable->kind == VARIABLE_ADDRESS)
            add(readable, readable->safe_at_start[0], v);
    }
    for (bool changed = true; changed;) {
        changed = false;
        EACH(number, flow->order) {
            const Block *block = &function->blocks.at[*number];
            if (*number != 0)
                bits_fill(readable->safe_at_start[*number], readable->size, true);
            EACH(before, flow->predecessors[*number])
                bits_intersect(readable->safe_at_start[*number], readable->safe_at_end[*before], readable->size);
            bits_assign(safe, readable->safe_at_start[*number], readable->size);
            EACH(statement, block->code)
                step_forward(readable, statement, safe);
            if (is_memory(function, block->operand))
                add(readable, safe, block->operand.variable);
            changed |= bits_assign(readable->safe_at_end[*number], safe, readable->size);
        }
    }
}

static void walk_backward(const Readable *readable, const Block *block, Bits ahead) {
    const Function *function = readable->flow->function;
    if (is_memory(function, block->operand))
        add(readable, ahead, block->operand.variable);
    for (int s = block->code.count - 1; s >= 0; s--) {
        const Statement *statement = &block->code.at[s];
        if (statement_may_stop(statement))
            bits_fill(ahead, readable->size, false);
        remove_moved(readable, statement, ahead);
        if (statement->target != NONE)
            drop(readable, ahead, statement->target);
        EACH(operand, statement->operands) {
            if (is_memory(function, *operand) && !statement->synthetic)
                add(readable, ahead, operand->variable);
        }
    }
}

/* Finds the memory that every path from a block is certain to read. It is the least fixed point, so a read after a loop
 * that may never end does not count as certain. */
static void find_read_ahead(Readable *readable) {
    const Flow *flow = readable->flow;
    Bits ahead = bits_new(readable->size);
    for (bool changed = true; changed;) {
        changed = false;
        for (int position = flow->order.count - 1; position >= 0; position--) {
            int number = flow->order.at[position];
            const Block *block = &flow->function->blocks.at[number];
            bits_fill(ahead, readable->size, block->successors.count > 0);
            EACH(next, block->successors)
                bits_intersect(ahead, readable->read_ahead[*next], readable->size);
            walk_backward(readable, block, ahead);
            changed |= bits_assign(readable->read_ahead[number], ahead, readable->size);
        }
    }
}

Readable *readable_find(const Flow *flow) {
    const Function *function = flow->function;
    int size = flow->slotted.count;
    Readable *readable = NEW(Readable, 1);
    *readable = (Readable){.flow = flow,
                           .size = size,
                           .in_block = bits_new(function->variables.count),
                           .moved = NEW(Bits, function->groups.count),
                           .retyped = NEW(Bits, function->groups.count),
                           .survives_barrier = bits_new(size),
                           .safe_at_start = NEW(Bits, function->blocks.count),
                           .safe_at_end = NEW(Bits, function->blocks.count),
                           .read_ahead = NEW(Bits, function->blocks.count)};
    for (int slot = 0; slot < size; slot++) {
        const Variable *variable = &function->variables.at[flow->slotted.at[slot]];
        if (!variable_in_memory(variable) || variable->stable)
            bits_add(readable->survives_barrier, slot);
    }
    for (int number = 0; number < function->groups.count; number++) {
        const Group *group = &function->groups.at[number];
        readable->moved[number] = reached_through(readable, group->variables);
        readable->retyped[number] = group->retypes ? retyped_by(readable, group) : NULL;
    }
    EACH(block, flow->order) {
        readable->safe_at_start[*block] = bits_new(size);
        readable->read_ahead[*block] = bits_new(size);
        readable->safe_at_end[*block] = bits_new(size);
        bits_fill(readable->safe_at_end[*block], size, true);
    }
    find_safe(readable);
    find_read_ahead(readable);
    return readable;
}

static bool may_read(const Readable *readable, Bits safe, Bits ahead, int number) {
    const Variable *variable = &readable->flow->function->variables.at[number];
    if (variable->hidden || variable->frame != 0 || variable->kind == VARIABLE_ARRAY)
        return false;
    int slot = readable->flow->slot[number];
    if (slot == NONE || (!bits_has(safe, slot) && !(ahead && bits_has(ahead, slot))))
        return false;
    return variable->base == NONE || may_read(readable, safe, ahead, variable->base);
}

bool readable_at(const Readable *readable, Edge point, int variable) {
    Bits safe = point.from == NONE ? readable->safe_at_start[point.to] : readable->safe_at_end[point.from];
    return may_read(readable, safe, point.to == NONE ? NULL : readable->read_ahead[point.to], variable);
}

bool readable_has_value(const Readable *readable, int block, int variable) {
    return readable->flow->slot[variable] != NONE && has(readable, readable->safe_at_start[block], variable);
}

bool readable_before(const Readable *readable, Edge edge, int variable) {
    Bits ahead = bits_new(readable->size);
    bits_assign(ahead, readable->read_ahead[edge.to], readable->size);
    walk_backward(readable, &readable->flow->function->blocks.at[edge.from], ahead);
    return may_read(readable, readable->safe_at_start[edge.from], ahead, variable);
}
