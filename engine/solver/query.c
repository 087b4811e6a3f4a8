/* Completes a query with what its terms leave unsaid: the laws of operations, and that equal indexes give equal
 * elements. */
#include "engine/solver/solver.h"

enum { MAX_ELEMENTS_COMPARED = 48 };

TermList query_terms(Query query) {
    TermList roots = {0};
    EACH(hypothesis, query.hypotheses)
        PUSH(roots, *hypothesis);
    EACH(goal, query.goals)
        PUSH(roots, *goal);
    return roots;
}

static Term same_index_same_element(Term x, Term y) {
    Term same_index =
        term_and(term_eq(x->parts[1], y->parts[1]), term_eq(x->parts[x->count - 1], y->parts[y->count - 1]));
    return term_implies(same_index, term_eq(x, y));
}

void query_add_facts(Query *query, bool is_exact) {
    TermList all = term_closure(query_terms(*query));
    TermList elements = {0};
    query->hypotheses.capacity = 0;
    EACH(term, all) {
        if ((*term)->kind == TERM_OPERATION)
            PUSH(query->hypotheses, term_operation_facts(*term, is_exact));
    }
    int before = query->hypotheses.count;
    EACH(term, all) {
        if ((*term)->kind != TERM_SELECT || elements.count >= MAX_ELEMENTS_COMPARED)
            continue;
        EACH(other, elements) {
            Term fact = (*other)->parts[0] == (*term)->parts[0] ? same_index_same_element(*other, *term) : NULL;
            if (fact && fact->kind != TERM_TRUE)
                PUSH(query->hypotheses, fact);
        }
        PUSH(elements, *term);
    }
    query->congruence_count = query->hypotheses.count - before;
}
