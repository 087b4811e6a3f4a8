/* Chooses, from a project's contracts, what `holdfast annotate` may write into the source. A verdict may rest on what a
 * function takes for granted, and say so. An assert cannot: it must pass in every correct program. */
#ifndef HOLDFAST_ENGINE_PROJECT_ASSERTIONS_ASSERTIONS_H
#define HOLDFAST_ENGINE_PROJECT_ASSERTIONS_ASSERTIONS_H

#include "engine/project/private.h"

/* A predicate as `sum of coefficient * path + constant`, compared with zero. */
typedef struct {
    enum { AT_MOST_ZERO, IS_ZERO, IS_NOT_ZERO } relation;
    Wide *coefficients; /* by path */
    Wide constant;
    int terms; /* the paths that it names */
} Linear;

/* A precondition, or an instance of a type's invariant, that the source can say. */
typedef struct {
    Clause *clause;
    Linear linear;
    const char *text;
    bool is_needed; /* an obligation of the function is proved with it, and not without */
} Candidate;

typedef LIST(Candidate) CandidateList;

/* wording.c */
bool clause_is_non_null(const Clause *clause);
/* Java passes the length of an array or a string as a parameter of its own. The position of what that one measures;
 * NONE for a parameter that the source declares. */
int position_measured_by(const Node *node, const Variable *parameter);
/* False when no assert can say the clause without the risk of overflow. */
bool candidate_of(Clause *clause, Candidate *candidate);
/* Whether it holds of an object that is full of zeros. */
bool linear_holds_of_zeros(Linear linear);

/* customs.c. Guesses what people assert of a private function's parameters and of a type's fields, whether or not a
 * proof needs it. */
void customs_guess(Project *project, Node *node);
bool customs_include(const Candidate *candidate);

/* certainty.c. Whether every call with null at this position fails, in just the way that a failed test for null would
 * be allowed to: in C by undefined behaviour, and in Java by that exception, before anything else has happened. */
bool fails_on_null(Project *project, Node *node, int position);
/* Whether it reads or writes under the pointer, and does not only pass it to another function of the project. */
bool uses_pointer_itself(Project *project, Node *node, int position);
/* Whether each call in the project passes on a parameter that its own function takes to be non-null. */
bool is_handed_down(Project *project, const Node *node, int position);
/* Whether some call in the project passes a constant there; and whether all do. */
bool some_call_passes_constant(const Project *project, const Node *node, int position);
bool all_calls_pass_constant(const Project *project, const Node *node, int position);
/* Whether the function can load one of the fields before it makes any call, which might take a lock. */
bool reads_before_calls(const Project *project, const Node *node, Bits fields);

/* needs.c. The candidates of each node, by its number. */
CandidateList *candidates_find(Project *project);

/* attributes.c. Adds `attributes` to the JSON of those nodes that have some; `functions` is by node. */
void attributes_add(Project *project, json_object **functions);

#endif
