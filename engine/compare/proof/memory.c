/* Memory as the stores since the last call. A read looks back through them, and two memories are equal when the same
 * stores have made them. Stores that cannot overlap are kept in one order, so swapping two statements changes no term.
 */
#include "engine/compare/proof/symbolic.h"

#include "engine/memory/memory.h"

#include <string.h>

/* A read that has looked through so many stores which it may overlap takes the rest as a whole. */
enum { MOST_DOUBTS = 12, MOST_PASSED = 64 };

typedef struct {
    Spot spot;
    Type type;
    Term value;
} Reading;

struct Memory {
    enum { AT_START, AFTER_STORE, AFTER_JOIN, IN_LOOP } origin;
    Term token;
    const Memory *earlier;
    Spot spot;
    Term value;
    const Junction *junction;
    MomentList arrivals;
    TextList kinds;
    LIST(Reading) readings; /* of a join, so that a chain of them is not walked once for each way */
};

static const Memory *kept(Memory memory) {
    return arena_copy(NULL, &memory, sizeof memory);
}

const Memory *memory_at_start(Term token) {
    return kept((Memory){AT_START, .token = token});
}

Term memory_token(const Memory *memory) {
    return memory->token;
}

const Memory *memory_in_loop(const Memory *before, Term token, TextList kinds) {
    return kept((Memory){IN_LOOP, token, before, .kinds = kinds});
}

const Memory *memory_join(const Junction *junction, MomentList arrivals) {
    Term *tokens = NEW(Term, arrivals.count);
    bool are_one = true;
    for (int i = 0; i < arrivals.count; i++) {
        tokens[i] = arrivals.at[i].memory->token;
        are_one &= tokens[i] == tokens[0];
    }
    return are_one ? arrivals.at[0].memory
                   : kept((Memory){AFTER_JOIN, junction_value(junction, tokens), .junction = junction,
                                   .arrivals = arrivals});
}

/* The declared object that lies a constant before an address, or NULL. */
static Term object_under(const Proof *proof, Term address) {
    Term opened = term_open_wrap(address) ? term_open_wrap(address) : address;
    bool is_near = sum_count(opened) == 1 && sum_coefficient(opened, 0) == 1;
    return is_near && term_list_find(proof->objects, sum_part(opened, 0)) != NONE ? sum_part(opened, 0) : NULL;
}

static Term distance(const Proof *proof, Spot from, Spot to) {
    return term_wrap(term_subtract(to.base, from.base),
                     (Type){proof->comparison->language->pointer_bits, .is_signed = true});
}

static Term are_same(const Proof *proof, Spot first, Spot second) {
    if (first.size != second.size)
        return term_truth(false);
    bool is_near = term_is_constant(distance(proof, first, second)) && distance(proof, first, second)->constant != 0;
    return is_near ? term_truth(false)
                   : term_and(term_eq(first.base, second.base), term_eq(first.offset, second.offset));
}

static Term are_apart(const Proof *proof, Spot first, Spot second) {
    bool has_bytes = proof->comparison->language->pointer_arithmetic;
    /* Memory may be used again for another type, so types count only where the addresses do not tell. */
    if (!kinds_may_overlap(first.kind, second.kind) && !(has_bytes && term_is_constant(distance(proof, first, second))))
        return term_truth(true);
    if (!has_bytes)
        return term_not(are_same(proof, first, second));
    Term objects[] = {object_under(proof, first.base), object_under(proof, second.base)};
    if (objects[0] && objects[1] && objects[0] != objects[1])
        return term_truth(true);
    if (first.size == 1 && second.size == 1)
        return term_not(are_same(proof, first, second));
    return term_not(term_within(distance(proof, first, second), 1 - second.size, first.size - 1));
}

static Term apply_to_spot(Proof *proof, const char *action, Term token, Spot spot) {
    /* In Java, the kind tells which field it is. */
    const char *field = proof->comparison->language->pointer_arithmetic ? "" : spot.kind;
    Term applied = apply(proof, name_term(proof, arena_format("%s %d %s", action, spot.size, field)), token);
    applied = apply(proof, applied, spot.base);
    return proof->comparison->language->pointer_arithmetic ? applied : apply(proof, applied, spot.offset);
}

static bool may_be_stored_in_loop(const Memory *memory, Spot spot) {
    EACH(kind, memory->kinds) {
        if (kinds_may_overlap(*kind, spot.kind))
            return true;
    }
    return false;
}

static Term read_within(Proof *proof, const Memory *memory, Spot spot, Type type, int doubts);

static Term read_join(Proof *proof, const Memory *memory, Spot spot, Type type, int doubts) {
    EACH(reading, memory->readings) {
        if (are_same(proof, reading->spot, spot)->kind == TERM_TRUE && strcmp(reading->spot.kind, spot.kind) == 0 &&
            type_equal(reading->type, type))
            return reading->value;
    }
    Term *values = NEW(Term, memory->arrivals.count);
    for (int i = 0; i < memory->arrivals.count; i++)
        values[i] = read_within(proof, memory->arrivals.at[i].memory, spot, type, doubts);
    Term value = junction_value(memory->junction, values);
    PUSH(((Memory *)memory)->readings, ((Reading){spot, type, value}));
    return value;
}

static Term read_within(Proof *proof, const Memory *memory, Spot spot, Type type, int doubts) {
    while ((memory->origin == AFTER_STORE && are_apart(proof, memory->spot, spot)->kind == TERM_TRUE) ||
           (memory->origin == IN_LOOP && !may_be_stored_in_loop(memory, spot)))
        memory = memory->earlier;
    if (memory->origin == AFTER_JOIN && doubts < MOST_DOUBTS)
        return read_join(proof, memory, spot, type, doubts);
    Term unknown = result_of(proof, apply_to_spot(proof, "read", memory->token, spot), type);
    if (memory->origin != AFTER_STORE || doubts >= MOST_DOUBTS)
        return unknown;
    Term is_same = are_same(proof, memory->spot, spot);
    Term is_apart = are_apart(proof, memory->spot, spot);
    Term stored = term_wrap(memory->value, type);
    if (is_same->kind == TERM_TRUE)
        return stored;
    Term earlier = read_within(proof, memory->earlier, spot, type, doubts + 1);
    return term_ite(is_same, stored, is_apart == term_not(is_same) ? earlier : term_ite(is_apart, earlier, unknown));
}

Term memory_read(Proof *proof, const Memory *memory, Spot spot, Type type) {
    return read_within(proof, memory, spot, type, 0);
}

static int order_of(Spot first, Spot second) {
    int order = strcmp(first.kind, second.kind);
    order = order != 0 ? order : first.base->id - second.base->id;
    return order != 0 ? order : first.offset->id - second.offset->id;
}

static const Memory *on_top(Proof *proof, const Memory *memory, Spot spot, Term value) {
    Term token = apply(proof, apply_to_spot(proof, "write", memory->token, spot), value);
    return kept((Memory){AFTER_STORE, token, memory, spot, .value = value});
}

/* The memory without an earlier store to this very spot, if only stores to other spots have followed it. */
static const Memory *without_store(Proof *proof, const Memory *memory, Spot spot, int passed) {
    if (memory->origin != AFTER_STORE || passed == MOST_PASSED)
        return memory;
    if (are_same(proof, memory->spot, spot)->kind == TERM_TRUE && kinds_may_overlap(memory->spot.kind, spot.kind))
        return memory->earlier;
    bool is_apart = are_apart(proof, memory->spot, spot)->kind == TERM_TRUE;
    const Memory *rest = is_apart ? without_store(proof, memory->earlier, spot, passed + 1) : memory->earlier;
    return rest == memory->earlier ? memory : on_top(proof, rest, memory->spot, memory->value);
}

static const Memory *insert(Proof *proof, const Memory *memory, Spot spot, Term value, int passed) {
    bool goes_below = memory->origin == AFTER_STORE && passed < MOST_PASSED && order_of(spot, memory->spot) < 0 &&
                      are_apart(proof, memory->spot, spot)->kind == TERM_TRUE;
    if (!goes_below)
        return on_top(proof, memory, spot, value);
    return on_top(proof, insert(proof, memory->earlier, spot, value, passed + 1), memory->spot, memory->value);
}

const Memory *memory_write(Proof *proof, const Memory *memory, Spot spot, Term value) {
    return insert(proof, without_store(proof, memory, spot, 0), spot, value, 0);
}
