/* Arithmetic and comparisons in a replay: their values, and the hints that they pass on. */
#include "engine/replay/state.h"
#include "engine/run/arithmetic.h"

static int magnitude_bits(Wide number) {
    int bits = 0;
    for (number = wide_abs(number); number > 1; number >>= 1)
        bits++;
    return bits;
}

Datum replay_derive(Replay *replay, Op op, Datum x, Datum y, Wide result) {
    bool follows_second = y.input != NONE && (x.input == NONE || random_one_in(&replay->random, 2));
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
    datum.is_inexact = x.is_inexact || y.is_inexact;
    datum.number = result;
    return datum;
}

uint64_t statement_key(const Replay *replay, const Statement *statement) {
    const Function *function = replay->frame->function;
    return (uint64_t)(function - function->unit->functions.at) << 32 | (uint64_t)statement->id;
}

/* 0 unless the operand is a pointer. */
static int stride_of(const Replay *replay, const Statement *statement, int operand) {
    int number = operand < statement->operands.count ? statement->operands.at[operand].variable : NONE;
    const Variable *variables = replay->frame->function->variables.at;
    return number >= 0 && variables[number].type.is_pointer ? variables[number].stride : 0;
}

/* Pointers into two objects have neither an order nor a distance. The search may make them one object. */
static void relate(Replay *replay, const Statement *statement, Datum x, Datum y) {
    Op op = statement->op;
    int stride = stride_of(replay, statement, 0);
    bool are_pointers = stride > 0 && stride_of(replay, statement, 1) > 0;
    bool is_comparison = (op >= OP_EQ && op <= OP_GE) || op == OP_MIN || op == OP_MAX;
    if (is_comparison || are_pointers)
        replay_compare(replay, statement_key(replay, statement), x, y, stride > 0 ? stride : 1);
    if (are_pointers && op != OP_EQ && op != OP_NE && region_at(replay, x.number) != region_at(replay, y.number))
        replay->has_ended = true;
}

Datum operation_result(Replay *replay, const Statement *statement, const Datum values[3]) {
    const Variable *target = &replay->frame->function->variables.at[statement->target];
    Op op = statement->op;
    Datum x = values[0];
    Datum y = values[1];
    if (op == OP_SELECT && !x.is_inexact) {
        x = values[x.number ? 1 : 2];
        op = OP_COPY;
    }
    if (op == OP_COPY) {
        x.number = type_wrap(target->type, x.number);
        return x;
    }
    if (x.is_inexact || y.is_inexact)
        return datum_inexact();
    relate(replay, statement, x, y);
    Calculation result = calculate(op, target, x.number, y.number, 0);
    replay->has_ended |= result.is_undefined;
    if (result.is_undefined && !result.overflows) {
        /* The search may find a divisor or a count that gets past. */
        replay_compare(replay, statement_key(replay, statement), y, datum_of(0), 1);
        return datum_inexact();
    }
    if (op == OP_ADD && target->type.is_pointer && region_at(replay, x.number)) {
        replay->has_ended |= region_at(replay, x.number) != region_at(replay, result.number);
        /* An offset is a better thing to change than the pointer that it is added to. */
        x.input = y.input == NONE ? x.input : NONE;
    }
    if (op >= OP_EQ && op <= OP_GE)
        return datum_of(result.number);
    return replay_derive(replay, op, x, y, result.number);
}
