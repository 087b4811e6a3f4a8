/* How a loop moves through arrays. In `for (i = 0; i < n; i++) b[2 * i] = a[i]`, the store's index `2 * i` moves by a
 * stride of 2. The even elements below it lie behind, those from it on lie ahead, and element p is reached in the
 * iteration in which `i` is `p / 2`. All of this ignores wraps, and serves only to guess. */
#ifndef HOLDFAST_ENGINE_LEARN_TRAVERSALS_H
#define HOLDFAST_ENGINE_LEARN_TRAVERSALS_H

#include "engine/learn/examples.h"

typedef struct {
    Analysis *analysis;
    int loop;
    Term array; /* its ROLE_VARIABLE symbol */
    int dimension;
    Term index;
    Wide stride;
    Wide period;     /* after which the index wraps, or 0 */
    bool is_regular; /* it moves in every iteration; otherwise only the stride's sign is known */
    bool is_store;
    Term stored; /* the element at the index after an iteration; NULL for a load, a matrix or an inner loop's store */
} Traversal;

typedef LIST(Traversal) TraversalList;

/* Stores come first. */
TraversalList traversals_of(Analysis *analysis, int loop);

/* That the element with this index is still to come, or has been passed. */
Term traversal_ahead(const Traversal *traversal, Term index);
Term traversal_behind(const Traversal *traversal, Term index);
/* A term with the counters as they stand in the iteration that reaches this index. Arrays stay as they are. NULL when
 * it has some other value that the loop changes, or the traversal is not regular. */
Term traversal_at(const Traversal *traversal, Term x, Term index);

/* Proposes that the indexes stop short of wrapping, which every fact about their elements needs. */
void traversals_propose_limits(TraversalList traversals);

/* The same without wraps in the indexes of its elements. */
Term with_plain_indexes(Term x);
/* Whether it names a variable or an array that the loop may change. */
bool is_changed_by_loop(const Analysis *analysis, int loop, Term x);

/* closed_forms.c. Proposes a polynomial for the elements behind a store, and returns whether the examples have one. */
bool propose_closed_form(const Traversal *store);

#endif
