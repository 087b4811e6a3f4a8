/* Shows a condition to be false by simplification alone: each member of a conjunction is assumed inside the others, and
 * where that ends, a choice is split into its two cases. It settles what merely restates the code's own branches, which
 * would cost a solver far more. */
#include "engine/term/term.h"

enum { MOST_ROUNDS = 8, MOST_LITERALS = 24 };

static TermMap truths;

typedef struct {
    TermList literals;
} Assumptions;

static Term assumed_value(Term x, void *context) {
    const Assumptions *assumptions = context;
    if (!term_is_condition(x) || x->kind == TERM_NOT)
        return x->count == 0 ? x : NULL;
    int truth = term_map_get(&truths, x);
    if (truth != NONE)
        return term_truth(truth);
    for (int i = 0; term_is_comparison(x) && i < assumptions->literals.count; i++) {
        if (term_subsumes(assumptions->literals.at[i], x))
            return term_truth(true);
        if (term_subsumes(assumptions->literals.at[i], term_not(x)))
            return term_truth(false);
    }
    return NULL;
}

/* The result follows from `x`, and may be weaker. */
static Term simplified_once(Term x) {
    TermList members = term_members(TERM_AND, x);
    Assumptions assumptions = {0};
    TermList parts = {0};
    term_map_clear(&truths);
    EACH(member, members) {
        Term atom = term_atom(*member);
        term_map_set(&truths, atom, atom == *member);
        if (term_is_comparison(atom) && assumptions.literals.count < MOST_LITERALS)
            PUSH(assumptions.literals, *member);
        for (int i = 0; i < atom->count; i++)
            PUSH(parts, atom->parts[i]);
    }
    EACH(literal, assumptions.literals) {
        EACH(other, assumptions.literals) {
            if (term_subsumes(*literal, term_not(*other)))
                return term_truth(false);
        }
    }
    term_rewrite_all(parts, assumed_value, &assumptions);
    const Term *next = parts.at;
    EACH(member, members) {
        Term atom = term_atom(*member);
        Term rebuilt = term_rebuild(atom, next);
        next += atom->count;
        *member = atom == *member ? rebuilt : term_not(rebuilt);
    }
    return term_junction(TERM_AND, members);
}

Term term_propagated(Term x) {
    for (int round = 0; round < MOST_ROUNDS && x->kind != TERM_FALSE; round++) {
        Term simpler = simplified_once(x);
        if (simpler == x)
            break;
        x = simpler;
    }
    return x;
}

static Term outermost_choice(Term x, int depth) {
    if (x->kind == TERM_ITE)
        return x->parts[0];
    Term found = NULL;
    for (int i = 0; i < x->count && !found && depth > 0; i++)
        found = outermost_choice(x->parts[i], depth - 1);
    return found;
}

/* A choice in a literal comes first, and then the first member of the shortest disjunction. */
static Term condition_to_split(Term x) {
    TermList members = term_members(TERM_AND, x);
    Term shortest = NULL;
    EACH(member, members) {
        Term atom = term_atom(*member);
        Term choice = term_is_comparison(atom) ? outermost_choice(atom, MOST_ROUNDS) : NULL;
        if (choice)
            return choice;
        if ((atom->kind == TERM_OR || atom->kind == TERM_AND) && (!shortest || atom->count < shortest->count))
            shortest = atom;
    }
    return shortest ? shortest->parts[0] : NULL;
}

bool term_is_impossible(Term x, int *splits) {
    x = term_propagated(x);
    if (x->kind == TERM_FALSE)
        return true;
    Term condition = --*splits >= 0 ? condition_to_split(x) : NULL;
    return condition && term_is_impossible(term_and(x, condition), splits) &&
           term_is_impossible(term_and(x, term_not(condition)), splits);
}
