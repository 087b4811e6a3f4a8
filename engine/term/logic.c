/* Comparisons and their Boolean combinations, in a normal form, and the cheap test of implication between them. */
#include "engine/term/term.h"

#include <stdlib.h>

/* Nested ANDs or ORs are flattened only up to this size. Otherwise a chain of n conditions would take quadratic
 * space. */
enum { MOST_FLATTENED = 128 };

static Term make_condition(TermKind kind, int count, Term *parts) {
    return term_intern((struct TermNode){.kind = kind, .count = count, .parts = parts, .high = 1});
}

Term term_truth(bool value) {
    return make_condition(value ? TERM_TRUE : TERM_FALSE, 0, NULL);
}

Term term_not(Term x) {
    if (x->kind == TERM_TRUE || x->kind == TERM_FALSE)
        return term_truth(x->kind == TERM_FALSE);
    return x->kind == TERM_NOT ? x->parts[0] : make_condition(TERM_NOT, 1, &x);
}

static Term compare_with_zero(TermKind kind, Term x);

Term term_choose(Term condition, Term then, Term otherwise) {
    if (then == otherwise)
        return then;
    if (then->kind == TERM_TRUE || otherwise->kind == TERM_FALSE)
        return then->kind == TERM_TRUE ? term_or(condition, otherwise) : term_and(condition, then);
    if (otherwise->kind == TERM_TRUE)
        return term_implies(condition, then);
    return term_or(term_and(condition, then), term_and(term_not(condition), otherwise));
}

/* Whether a choice is a truth value in disguise, as `a && b` is in the IR. */
static bool is_choice_of_constants(Term x, int depth) {
    if (x->kind != TERM_ITE || depth == 0)
        return term_is_constant(x);
    return is_choice_of_constants(x->parts[1], depth - 1) && is_choice_of_constants(x->parts[2], depth - 1);
}

/* Compares `part + offset` with zero without the part, if that is simpler; otherwise NULL. */
static Term open_single_part(TermKind kind, Term part, Wide offset) {
    if (part->kind == TERM_ITE && is_choice_of_constants(part, 4))
        return term_choose(part->parts[0], compare_with_zero(kind, term_offset(part->parts[1], offset)),
                           compare_with_zero(kind, term_offset(part->parts[2], offset)));
    Wide limit;
    if (part->kind == TERM_DIV && kind == TERM_LE && wide_multiply(1 - offset, part->constant, &limit))
        return term_lt(part->parts[0], term_constant(limit));
    /* A truncating remainder is zero exactly when the modulus is. */
    if (part->kind == TERM_ITE && kind == TERM_EQ && offset == 0 && part->parts[2]->kind == TERM_MOD) {
        Term positive = part->parts[2];
        Term negated = term_mod(term_scale(positive->parts[0], -1), positive->constant);
        if (part->parts[1] == term_scale(negated, -1))
            return compare_with_zero(kind, positive);
    }
    return NULL;
}

static Term compare_with_zero(TermKind kind, Term x) {
    if (x->low > 0 || (kind == TERM_EQ && x->high < 0))
        return term_truth(false);
    if (kind == TERM_LE ? x->high <= 0 : x->low == x->high)
        return term_truth(true);
    if (sum_coefficient(x, 0) < 0) {
        Term negated = term_scale(x, -1);
        return kind == TERM_EQ ? compare_with_zero(kind, negated)
                               : term_not(compare_with_zero(kind, term_offset(negated, 1)));
    }
    Wide gcd = sum_gcd(x);
    if (kind == TERM_EQ && sum_constant(x) % gcd != 0)
        return term_truth(false);
    if (gcd > 1)
        x = sum_divide_exactly(term_offset(x, gcd - 1), gcd);
    Term opened = sum_count(x) == 1 ? open_single_part(kind, sum_part(x, 0), sum_constant(x)) : NULL;
    return opened ? opened : make_condition(kind, 1, &x);
}

Term term_le(Term x, Term y) {
    return compare_with_zero(TERM_LE, term_subtract(x, y));
}

Term term_lt(Term x, Term y) {
    return term_le(term_offset(x, 1), y);
}

Term term_eq(Term x, Term y) {
    return compare_with_zero(TERM_EQ, term_subtract(x, y));
}

Term term_nonzero(Term x) {
    return term_not(compare_with_zero(TERM_EQ, x));
}

Term term_indicator(Term condition) {
    return term_ite(condition, term_constant(1), term_constant(0));
}

Term term_within(Term x, Wide low, Wide high) {
    if (low == high)
        return term_eq(x, term_constant(low));
    return term_and(term_le(term_constant(low), x), term_le(x, term_constant(high)));
}

static int by_atom(const void *left, const void *right) {
    Term x = *(const Term *)left;
    Term y = *(const Term *)right;
    return term_atom(x)->id != term_atom(y)->id ? term_atom(x)->id - term_atom(y)->id : x->id - y->id;
}

Term term_junction(TermKind kind, TermList parts) {
    Term deciding = term_truth(kind == TERM_OR);
    Term few[16];
    TermList members = {few, 0, 16};
    EACH(part, parts) {
        if (*part == deciding)
            return deciding;
        bool is_flattened = (*part)->kind == kind && (*part)->count <= MOST_FLATTENED;
        for (int i = 0; is_flattened && i < (*part)->count; i++)
            PUSH(members, (*part)->parts[i]);
        if (!is_flattened && (*part)->kind != (kind == TERM_AND ? TERM_TRUE : TERM_FALSE))
            PUSH(members, *part);
    }
    qsort(members.at, (size_t)members.count, sizeof(Term), by_atom);
    int count = 0;
    EACH(member, members) {
        if (count == 0 || term_atom(members.at[count - 1])->id != term_atom(*member)->id)
            members.at[count++] = *member;
        else if (members.at[count - 1] != *member)
            return deciding;
    }
    if (count <= 1)
        return count == 1 ? members.at[0] : term_not(deciding);
    return make_condition(kind, count, members.at);
}

Term term_and(Term x, Term y) {
    return term_junction(TERM_AND, (TermList){(Term[]){x, y}, 2, 2});
}

Term term_or(Term x, Term y) {
    return term_junction(TERM_OR, (TermList){(Term[]){x, y}, 2, 2});
}

Term term_implies(Term x, Term y) {
    return term_or(term_not(x), y);
}

Term term_inequality_side(Term literal) {
    if (literal->kind == TERM_NOT && literal->parts[0]->kind == TERM_LE)
        return term_subtract(term_constant(1), literal->parts[0]->parts[0]);
    return literal->kind == TERM_LE ? literal->parts[0] : NULL;
}

static void add_members(TermKind junction, Term x, TermList *members) {
    TermKind dual = junction == TERM_AND ? TERM_OR : TERM_AND;
    if (x->kind == junction) {
        for (int i = 0; i < x->count; i++)
            add_members(junction, x->parts[i], members);
    } else if (x->kind == TERM_NOT && x->parts[0]->kind == dual) {
        for (int i = 0; i < x->parts[0]->count; i++)
            add_members(junction, term_not(x->parts[0]->parts[i]), members);
    } else if (x->kind != (junction == TERM_AND ? TERM_TRUE : TERM_FALSE)) {
        PUSH(*members, x);
    }
}

TermList term_members(TermKind junction, Term x) {
    TermList members = {0};
    add_members(junction, x, &members);
    return members;
}

TermList term_conjuncts(TermList conditions) {
    TermList conjuncts = {0};
    EACH(condition, conditions)
        add_members(TERM_AND, *condition, &conjuncts);
    return conjuncts;
}

static bool same_but_for_constant(Term x, Term y) {
    if (sum_count(x) != sum_count(y))
        return false;
    for (int i = 0; i < sum_count(x); i++) {
        if (sum_part(x, i) != sum_part(y, i) || sum_coefficient(x, i) != sum_coefficient(y, i))
            return false;
    }
    return true;
}

/* The values that a literal allows for the variable part of its sum; a disequality allows all. */
static Range allowed_values(Term atom, bool negated) {
    Wide edge = -sum_constant(atom->parts[0]);
    if (atom->kind == TERM_EQ)
        return negated ? (Range){-WIDE_INFINITY, WIDE_INFINITY} : (Range){edge, edge};
    return negated ? (Range){edge + 1, WIDE_INFINITY} : (Range){-WIDE_INFINITY, edge};
}

static bool literal_subsumes(Term stronger, Term weaker) {
    Term first = term_atom(stronger);
    Term second = term_atom(weaker);
    if (!term_is_comparison(first) || !term_is_comparison(second))
        return false;
    Term side = second->parts[0];
    if (stronger->kind == TERM_EQ && weaker->kind == TERM_EQ && side->kind == TERM_MOD)
        return term_mod(first->parts[0], side->constant) == side ||
               term_mod(term_scale(first->parts[0], -1), side->constant) == side;
    if (!same_but_for_constant(first->parts[0], side))
        return false;
    Range known = allowed_values(first, first != stronger);
    Range wanted = allowed_values(second, second != weaker && second->kind == TERM_LE);
    if (second != weaker && second->kind == TERM_EQ)
        return wanted.low < known.low || wanted.low > known.high;
    return known.low >= wanted.low && known.high <= wanted.high;
}

bool term_subsumes(Term stronger, Term weaker) {
    if (stronger == weaker)
        return true;
    if (stronger->kind == TERM_OR || weaker->kind == TERM_AND) {
        Term all = stronger->kind == TERM_OR ? stronger : weaker;
        for (int i = 0; i < all->count; i++) {
            if (!(all == stronger ? term_subsumes(all->parts[i], weaker) : term_subsumes(stronger, all->parts[i])))
                return false;
        }
        return true;
    }
    if (stronger->kind == TERM_AND || weaker->kind == TERM_OR) {
        Term any = weaker->kind == TERM_OR ? weaker : stronger;
        for (int i = 0; i < any->count; i++) {
            if (any == stronger ? term_subsumes(any->parts[i], weaker) : term_subsumes(stronger, any->parts[i]))
                return true;
        }
        return false;
    }
    return literal_subsumes(stronger, weaker);
}
