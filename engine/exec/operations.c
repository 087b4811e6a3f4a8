/* Arithmetic and comparisons on the values of a run: what the result rests on, and the hint that it carries. */
#include "engine/exec/machine.h"

static int magnitude_bits(Wide number) {
    int bits = 0;
    for (number = wide_abs(number); number > 1; number >>= 1)
        bits++;
    return bits;
}

static Datum hint_of(Machine *machine, Op op, Datum x, Datum y) {
    bool follows_second = y.input != NONE && (x.input == NONE || random_one_in(machine->strategy.random, 2));
    Datum datum = follows_second ? y : x;
    Datum other = follows_second ? x : y;
    Wide shift = datum.shift;
    if (op == OP_MUL)
        shift += magnitude_bits(other.number);
    else if (op == OP_DIV && !follows_second)
        shift -= magnitude_bits(other.number);
    else if ((op == OP_SHL || op == OP_SHR) && !follows_second)
        shift += op == OP_SHL ? other.number : -other.number;
    datum.shift = (short)wide_max(-MOST_SHIFT, wide_min(shift, MOST_SHIFT));
    datum.is_negated ^=
        op == OP_NEG || op == OP_NOT || (op == OP_SUB && follows_second) || (op == OP_MUL && other.number < 0);
    return datum;
}

Datum machine_derive(Machine *machine, Op op, Datum x, Datum y, Wide result) {
    bool has_hint = (x.input != NONE || y.input != NONE) && (op < OP_EQ || op > OP_GE);
    Datum datum = has_hint ? hint_of(machine, op, x, y) : datum_of(0);
    datum.taint = taint_join(x.taint, y.taint);
    datum.number = result;
    return datum;
}

/* 0 unless the operand is a pointer. */
static int stride_of(const Machine *machine, const Statement *statement, int operand) {
    int number = operand < statement->operands.count ? statement->operands.at[operand].variable : NONE;
    return number >= 0 && variable_of(machine, number)->type.is_pointer ? variable_of(machine, number)->stride : 0;
}

/* Pointers into two objects have neither an order nor a distance. A search may make them one object. */
static void relate(Machine *machine, const Statement *statement, Datum x, Datum y) {
    Op op = statement->op;
    int stride = stride_of(machine, statement, 0);
    bool are_pointers = stride > 0 && stride_of(machine, statement, 1) > 0;
    bool is_comparison = (op >= OP_EQ && op <= OP_GE) || op == OP_MIN || op == OP_MAX;
    if ((is_comparison || are_pointers) && machine->strategy.compare)
        machine_compare(machine, statement_key(machine, statement), x, y, stride > 0 ? stride : 1);
    /* One number in four billion has no absolute value. */
    Type type = variable_of(machine, statement->target)->type;
    if (op == OP_ABS && machine->strategy.world && type.is_signed)
        machine_compare(machine, statement_key(machine, statement), x, datum_of(type_min(type)), 0);
    if (are_pointers && op != OP_EQ && op != OP_NE && !are_in_one_region(machine, x.number, y.number))
        machine_approximate(machine);
}

/* Where objects lie is made up, so only equality, and distances within one object, mean anything. */
static bool depends_on_layout(const Machine *machine, const Statement *statement) {
    Op op = statement->op;
    bool keeps_pointer =
        variable_of(machine, statement->target)->type.is_pointer && (op == OP_COPY || op == OP_ADD || op == OP_SUB);
    bool has_one_pointer = (stride_of(machine, statement, 0) > 0) != (stride_of(machine, statement, 1) > 0);
    return has_one_pointer && !keeps_pointer && op != OP_EQ && op != OP_NE;
}

static Datum selected(const Datum values[3]) {
    Datum result = values[values[0].number != 0 ? 1 : 2];
    result.taint = taint_join(result.taint, values[0].taint);
    return result;
}

static Datum calculated(Machine *machine, const Statement *statement, Datum x, Datum y, bool *overflows) {
    const Variable *target = variable_of(machine, statement->target);
    if ((is_inexact(x) || is_inexact(y)) && !machine->strategy.guesses)
        return datum_inexact();
    relate(machine, statement, x, y);
    Calculation result = calculate(statement->op, target, x.number, y.number);
    *overflows = result.overflows;
    /* The address of `a[-1]` is computed before its index is checked. An access through it ends the run. */
    machine->now.has_ended |= result.is_undefined && !(result.overflows && target->type.is_pointer);
    /* A search may find a divisor or a count that gets past. */
    if (result.is_undefined && !result.overflows)
        machine_compare(machine, statement_key(machine, statement), y, datum_of(0), 1);
    if (statement->op == OP_ADD && target->type.is_pointer && region_at(machine, x.number)) {
        if (!are_in_one_region(machine, x.number, result.number))
            machine_approximate(machine);
        /* An offset is a better thing to change than the pointer that it is added to. */
        x.input = y.input == NONE ? x.input : NONE;
    }
    return machine_derive(machine, statement->op, x, y, result.number);
}

Datum operation_result(Machine *machine, const Statement *statement, const Datum values[3], bool *overflows) {
    if (statement->op == OP_SELECT)
        return selected(values);
    Datum result = values[0];
    if (statement->op != OP_COPY)
        result = calculated(machine, statement, values[0], values[1], overflows);
    bool is_offset = statement->op == OP_COPY && machine->strategy.world && !region_at(machine, values[0].number);
    result.taint.is_inexact |= depends_on_layout(machine, statement) && !is_offset;
    return result;
}
