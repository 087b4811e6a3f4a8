/* A front end spreads `s->buf[i]` over several temporaries. This file puts the expression together again by reading
 * back through the code rewritten so far. It follows a temporary to its sources only while those still hold the same
 * values. */
#include "engine/memory/private.h"

/* Temporaries live within one source expression, so a short look back finds nearly all of them. */
enum { LOOK_BACK = 64, LOOK_BACK_WITH_CONTRACTS = 512, DEEPEST_SUM = 8 };

static int address_bits(const Memory *memory) {
    return memory->function->unit->language.pointer_bits;
}

/* Steps backward are huge unsigned numbers in C. */
static Wide signed_bytes(const Memory *memory, Wide bytes) {
    return type_wrap((Type){address_bits(memory), .is_signed = true}, bytes);
}

static bool changes(const Memory *memory, const Statement *statement, int variable) {
    for (; variable >= 0; variable = memory_variable(memory, variable)->base) {
        if (statement->target == variable)
            return true;
        if (statement->group != NONE && write_may_change(memory, &memory->writes.at[statement->group], variable))
            return true;
    }
    return false;
}

static bool operands_survive(const Memory *memory, const Statement **history, int count) {
    EACH(operand, history[count - 1]->operands) {
        for (int later = 0; later < count; later++) {
            if (changes(memory, history[later], operand->variable))
                return false;
        }
    }
    return true;
}

const Statement *trace_definition(const Memory *memory, Operand temporary) {
    if (temporary.variable < 0 || memory_variable(memory, temporary.variable)->kind != VARIABLE_TEMPORARY)
        return NULL;
    const Statement *history[LOOK_BACK_WITH_CONTRACTS];
    int count = 0, own = 0;
    for (int block = memory->block; block != NONE; block = memory->sole_predecessor[block]) {
        const StatementList *code = &memory->function->blocks.at[block].code;
        for (int s = code->count - 1; s >= 0; s--) {
            history[count++] = &code->at[s];
            if (code->at[s].target == temporary.variable)
                return operands_survive(memory, history, count) ? &code->at[s] : NULL;
            own += !code->at[s].silent;
            if (own == LOOK_BACK || count == LOOK_BACK_WITH_CONTRACTS)
                return NULL;
        }
    }
    return NULL;
}

static bool reads_memory(const Memory *memory, const Statement *statement) {
    EACH(operand, statement->operands) {
        if (operand->variable >= 0 && variable_in_memory(memory_variable(memory, operand->variable)))
            return true;
    }
    return false;
}

static Wide scaled(const Memory *memory, Wide x, Wide factor) {
    return signed_bytes(memory, signed_bytes(memory, x) * factor);
}

static void add_scaled(const Memory *memory, Offset *sum, Operand operand, Wide factor, int depth) {
    if (operand.variable < 0) {
        sum->constant = signed_bytes(memory, sum->constant + scaled(memory, operand.constant, factor));
        return;
    }
    /* Narrower arithmetic wraps sooner than the sum does, so it cannot be taken apart. */
    bool is_full_width = memory_variable(memory, operand.variable)->type.bits == address_bits(memory);
    const Statement *definition = is_full_width && depth > 0 ? trace_definition(memory, operand) : NULL;
    Op op = definition && !reads_memory(memory, definition) ? definition->op : OP_ANY;
    const Operand *parts = definition ? definition->operands.at : NULL;
    if (op == OP_COPY || op == OP_NEG) {
        add_scaled(memory, sum, parts[0], op == OP_NEG ? -factor : factor, depth - 1);
    } else if (op == OP_ADD || op == OP_SUB) {
        add_scaled(memory, sum, parts[0], factor, depth - 1);
        add_scaled(memory, sum, parts[1], op == OP_SUB ? -factor : factor, depth - 1);
    } else if (op == OP_MUL && parts[1].variable == OPERAND_CONSTANT) {
        add_scaled(memory, sum, parts[0], scaled(memory, parts[1].constant, factor), depth - 1);
    } else {
        PUSH(sum->addends, ((Addend){operand.variable, factor}));
    }
}

static bool moves_pointer(const Memory *memory, const Statement *statement) {
    int source = statement->op == OP_COPY || statement->op == OP_ADD ? statement->operands.at[0].variable : NONE;
    return source >= 0 && memory_variable(memory, source)->type.is_pointer;
}

/* The object whose start the variable always holds: it is an address, or a local like `int *p = buf`. */
static int object_held_by(const Memory *memory, int variable) {
    VariableKind kind = memory_variable(memory, variable)->kind;
    if (kind == VARIABLE_ADDRESS)
        return variable;
    if (kind != VARIABLE_LOCAL || memory->usage[variable].assignments != 1)
        return NONE;
    const Statement *definition = memory->usage[variable].definition;
    int source = definition->op == OP_COPY ? definition->operands.at[0].variable : NONE;
    return source >= 0 && memory_variable(memory, source)->kind == VARIABLE_ADDRESS ? source : NONE;
}

/* `*p++` goes through a temporary that has the old value of `p`, which is the new one less a step. Gives the statement
 * that took the step, if both still hold what they did then. */
static const Statement *step_from(const Memory *memory, int temporary) {
    const StatementList *code = &memory->function->blocks.at[memory->block].code;
    for (int s = code->count - 1; s >= 0 && s >= code->count - LOOK_BACK; s--) {
        const Statement *step = &code->at[s];
        if (step->target == temporary)
            return NULL;
        if (step->op != OP_ADD || step->operands.at[0].variable != temporary || step->operands.at[1].variable >= 0)
            continue;
        VariableKind kind = memory_variable(memory, step->target)->kind;
        bool is_current = kind == VARIABLE_LOCAL || kind == VARIABLE_PARAMETER;
        for (int later = s + 1; later < code->count; later++)
            is_current = is_current && !changes(memory, &code->at[later], step->target);
        if (is_current)
            return step;
    }
    return NULL;
}

Traced trace_pointer(const Memory *memory, Operand pointer) {
    Traced traced = {.object = NONE, .base = NONE, .into = NONE};
    int variable = pointer.variable;
    if (variable < 0)
        return traced;
    traced.family = variable < memory->own_variables ? memory->usage[variable].family : 0;
    traced.block = variable < memory->own_variables ? memory->usage[variable].block : 0;
    for (;;) {
        traced.into = traced.into == NONE ? memory_variable(memory, variable)->into : traced.into;
        const Statement *definition = trace_definition(memory, operand_of(variable));
        if (!definition || !moves_pointer(memory, definition))
            break;
        if (definition->op == OP_ADD)
            add_scaled(memory, &traced.offset, definition->operands.at[1], 1, DEEPEST_SUM);
        variable = definition->operands.at[0].variable;
    }
    /* No store through an unknown pointer changes an unshared array, so a copy of its pointer must never be one. */
    int source = variable < memory->own_variables ? source_of_pointer(memory, variable) : NONE;
    if (source >= 0 && memory_variable(memory, source)->is_unshared)
        variable = source;
    bool is_temporary = memory_variable(memory, variable)->kind == VARIABLE_TEMPORARY;
    const Statement *step = is_temporary ? step_from(memory, variable) : NULL;
    if (step) {
        add_scaled(memory, &traced.offset, step->operands.at[1], -1, 0);
        variable = step->target;
    }
    traced.object = object_held_by(memory, variable);
    const Variable *last = memory_variable(memory, variable);
    bool may_be_base = last->kind != VARIABLE_TEMPORARY || (memory->environment.is_thorough && last->type.is_pointer);
    if (traced.object == NONE && may_be_base)
        traced.base = variable;
    return traced;
}

static Operand append_wrapping(Memory *memory, Op op, Type type, Operand x, Operand y, Site site) {
    int result = function_add_variable(memory->function, variable_new(VARIABLE_TEMPORARY, type));
    Statement statement = {.op = op, .target = result, .group = NONE, .silent = true, .site = site};
    PUSH(statement.operands, x);
    if (op != OP_COPY)
        PUSH(statement.operands, y);
    memory_append(memory, statement);
    return operand_of(result);
}

/* The index wraps where the bytes do. For a size that is no power of two it wraps a little later, but by then the bytes
 * have left every object. */
Operand offset_as_index(Memory *memory, Offset offset, int element_size, Site site) {
    bool is_whole = offset.constant % element_size == 0;
    EACH(addend, offset.addends)
        is_whole &= addend->factor % element_size == 0;
    if (!is_whole)
        return operand_of(OPERAND_ABSENT);
    Type type = {address_bits(memory), .is_signed = true};
    for (int size = element_size; size > 1 && type.bits > 1; size /= 2)
        type.bits--;
    Operand index = constant_operand(offset.constant / element_size);
    EACH(addend, offset.addends) {
        Operand part = operand_of(addend->variable);
        if (addend->factor != element_size)
            part = append_wrapping(memory, OP_MUL, type, part, constant_operand(addend->factor / element_size), site);
        else if (memory_variable(memory, addend->variable)->type.bits >= type.bits)
            part = append_wrapping(memory, OP_COPY, type, part, part, site);
        bool is_first = index.variable == OPERAND_CONSTANT && index.constant == 0;
        index = is_first ? part : append_wrapping(memory, OP_ADD, type, part, index, site);
    }
    return index;
}
