/* What a check may read at a point: locals that are initialised on every path to it, and memory that the program
 * itself accesses on every path before it, or reads on every path after it, with no barrier between. */
#include "engine/flow/flow.h"

struct Readable {
    const Flow *flow;
    int size;
    Bits survives_barrier;
    Bits *safe_at_start, *safe_at_end; /* initialised, or already accessed */
    Bits *read_ahead;                  /* at a block's start */
};

static void remove_dependents(const Function *function, int variable, Bits bits) {
    EACH(dependent, function->variables.at[variable].dependents)
        bits_remove(bits, *dependent);
}

/* Removes the memory whose address a statement may change, or that it may free. */
static void remove_moved(const Readable *readable, const Statement *statement, Bits bits) {
    const Function *function = readable->flow->function;
    if (statement->barrier)
        bits_intersect(bits, readable->survives_barrier, readable->size);
    IntList forgotten = statement_forgets(function, statement);
    EACH(member, forgotten)
        remove_dependents(function, *member, bits);
    if (statement->target != NONE)
        remove_dependents(function, statement->target, bits);
}

static bool is_memory(const Function *function, Operand operand) {
    return operand.variable >= 0 && variable_in_memory(&function->variables.at[operand.variable]);
}

static void step_forward(const Readable *readable, const Statement *statement, Bits safe) {
    const Function *function = readable->flow->function;
    bool initialises = true;
    EACH(operand, statement->operands) {
        if (is_memory(function, *operand) && !statement->synthetic)
            bits_add(safe, operand->variable);
        else if (operand->variable >= 0 && !is_memory(function, *operand) && statement->op != OP_CALL)
            initialises &= bits_has(safe, operand->variable);
    }
    remove_moved(readable, statement, safe);
    if (statement->target == NONE)
        return;
    bool is_guess = statement->synthetic || statement->op == OP_ANY;
    if (!initialises || (statement->op == OP_ANY && statement->origin == ORIGIN_UNINIT))
        bits_remove(safe, statement->target);
    else if (!is_guess || !is_memory(function, operand_of(statement->target)))
        bits_add(safe, statement->target);
}

static void find_safe(Readable *readable) {
    const Flow *flow = readable->flow;
    const Function *function = flow->function;
    Bits safe = bits_new(readable->size);
    for (int v = 0; v < readable->size; v++) {
        const Variable *variable = &function->variables.at[v];
        if (variable->kind == VARIABLE_PARAMETER || variable->kind == VARIABLE_ADDRESS)
            bits_add(readable->safe_at_start[0], v);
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
                bits_add(safe, block->operand.variable);
            changed |= bits_assign(readable->safe_at_end[*number], safe, readable->size);
        }
    }
}

static void walk_backward(const Readable *readable, const Block *block, Bits ahead) {
    const Function *function = readable->flow->function;
    if (is_memory(function, block->operand))
        bits_add(ahead, block->operand.variable);
    for (int s = block->code.count - 1; s >= 0; s--) {
        const Statement *statement = &block->code.at[s];
        if (statement_may_stop(statement))
            bits_fill(ahead, readable->size, false);
        remove_moved(readable, statement, ahead);
        if (statement->target != NONE)
            bits_remove(ahead, statement->target);
        EACH(operand, statement->operands) {
            if (is_memory(function, *operand) && !statement->synthetic)
                bits_add(ahead, operand->variable);
        }
    }
}

/* The least solution, so that a loop which may spin for ever promises nothing beyond it. */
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
    int size = function->variables.count;
    Readable *readable = NEW(Readable, 1);
    *readable = (Readable){.flow = flow,
                           .size = size,
                           .survives_barrier = bits_new(size),
                           .safe_at_start = NEW(Bits, function->blocks.count),
                           .safe_at_end = NEW(Bits, function->blocks.count),
                           .read_ahead = NEW(Bits, function->blocks.count)};
    for (int v = 0; v < size; v++) {
        if (!variable_in_memory(&function->variables.at[v]) || function->variables.at[v].stable)
            bits_add(readable->survives_barrier, v);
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
    if (!bits_has(safe, number) && !(ahead && bits_has(ahead, number)))
        return false;
    return variable->base == NONE || may_read(readable, safe, ahead, variable->base);
}

bool readable_at(const Readable *readable, Edge point, int variable) {
    Bits safe = point.from == NONE ? readable->safe_at_start[point.to] : readable->safe_at_end[point.from];
    return may_read(readable, safe, point.to == NONE ? NULL : readable->read_ahead[point.to], variable);
}

bool readable_has_value(const Readable *readable, int block, int variable) {
    return bits_has(readable->safe_at_start[block], variable);
}

bool readable_before(const Readable *readable, Edge edge, int variable) {
    Bits ahead = bits_new(readable->size);
    bits_assign(ahead, readable->read_ahead[edge.to], readable->size);
    walk_backward(readable, &readable->flow->function->blocks.at[edge.from], ahead);
    return may_read(readable, readable->safe_at_start[edge.from], ahead, variable);
}
