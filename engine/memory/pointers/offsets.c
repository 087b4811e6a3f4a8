/* The IR adds bytes to a pointer, and an index counts elements. A division would hide from the learners that `p + i`
 * and `a[i]` use the same `i`, so the sum that gave the bytes is worked out again with smaller factors. */
#include "engine/memory/pointers/promotion.h"

enum { LOOK_BACK = 32, DEEPEST_SUM = 8 };

typedef struct {
    Function *function;
    StatementList source;
    int end; /* the statement that uses the result */
    int step;
    StatementList *code;
} Division;

static const Operand ABSENT = {OPERAND_ABSENT, 0};

static int address_bits(const Division *division) {
    return division->function->unit->language.pointer_bits;
}

/* NONE unless the variable is assigned in this block, shortly before `position`. */
static int definition_before(const Division *division, int position, int variable) {
    for (int s = position - 1; s >= 0 && s >= division->end - LOOK_BACK; s--) {
        if (division->source.at[s].target == variable)
            return s;
    }
    return NONE;
}

static bool keeps_its_value(const Division *division, int position, Operand operand) {
    if (operand.variable < 0)
        return true;
    return definition_before(division, division->end, operand.variable) < position &&
           !variable_in_memory(&division->function->variables.at[operand.variable]);
}

/* The elements wrap where the bytes do. For a step that is no power of two they wrap a little later, but by then the
 * bytes have left every object. */
static Operand append(const Division *division, Op op, Operand x, Operand y) {
    if (!division->code)
        return constant_operand(0);
    int bits = address_bits(division);
    for (int step = division->step; step > 1; step /= 2)
        bits--;
    return append_operation(division->function, division->code, division->source.at[division->end].site, op, bits, x,
                            y);
}

static Operand divided_constant(const Division *division, Wide bytes) {
    bytes = type_wrap((Type){address_bits(division), .is_signed = true}, bytes);
    return bytes % division->step == 0 ? constant_operand(bytes / division->step) : ABSENT;
}

static Operand divided(const Division *division, int position, Operand bytes, int depth) {
    if (bytes.variable < 0)
        return divided_constant(division, bytes.constant);
    /* Narrower arithmetic wraps sooner than the sum does, so it cannot be taken apart. */
    const Variable *variable = &division->function->variables.at[bytes.variable];
    int place = definition_before(division, position, bytes.variable);
    if (place == NONE || depth == 0 || variable->type.bits != address_bits(division) || variable_in_memory(variable))
        return ABSENT;
    const Statement *definition = &division->source.at[place];
    const Operand *parts = definition->operands.at;
    Op op = definition->op;
    if (op == OP_MUL && parts[1].variable == OPERAND_CONSTANT && keeps_its_value(division, place, parts[0])) {
        Operand factor = divided_constant(division, parts[1].constant);
        if (factor.variable == OPERAND_ABSENT)
            return ABSENT;
        return factor.constant == 1 ? append(division, OP_COPY, parts[0], ABSENT)
                                    : append(division, OP_MUL, parts[0], factor);
    }
    if (op != OP_COPY && op != OP_NEG && op != OP_ADD && op != OP_SUB)
        return ABSENT;
    Operand first = divided(division, place, parts[0], depth - 1);
    if (op == OP_COPY || first.variable == OPERAND_ABSENT)
        return first;
    if (op == OP_NEG)
        return append(division, op, first, ABSENT);
    Operand second = divided(division, place, parts[1], depth - 1);
    return second.variable == OPERAND_ABSENT ? ABSENT : append(division, op, first, second);
}

Operand offset_in_elements(Function *function, StatementList source, int position, Operand bytes, int step,
                           StatementList *code) {
    if (step == 1)
        return bytes;
    return divided(&(Division){function, source, position, step, code}, position, bytes, DEEPEST_SUM);
}
