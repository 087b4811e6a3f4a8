/* Puts what a loop does into words. Everything here is a guess until it is proved, so a proposal lists several
 * wordings, best first, and the first that is proved becomes the fact. */
#ifndef HOLDFAST_ENGINE_BASELINE_DESCRIBE_DESCRIBE_H
#define HOLDFAST_ENGINE_BASELINE_DESCRIBE_DESCRIBE_H

#include "engine/baseline/claims/claims.h"

typedef struct {
    int loop;
    FactKind kind;
    const char *topic;
    NameList wordings;
} Proposal;

typedef LIST(Proposal) ProposalList;

/* Writes proposals of one kind and topic. */
typedef struct {
    Procedure *procedure;
    int loop, later_loop;
    FactKind kind;
    const char *topic;
    ProposalList *proposals;
    TermList going_on;    /* the conditions of every iteration that goes on, which need not be repeated */
    bool has_transitions; /* the loop has inner loops */
} Describer;

/* One way in which a value comes about. */
typedef struct {
    Term likely, sure; /* its condition, with unsayable parts ignored; and a stricter one that implies it */
    Term value;        /* NULL when it cannot be said */
} Case;

typedef LIST(Case) CaseList;

enum { SMALL_RANGE = 1 << 17, LARGEST_VALUE = 20000 };

static inline FactScope describer_scope(const Describer *describer, bool hides_wraps) {
    return (FactScope){describer->procedure,  describer->loop,
                       describer->later_loop, later_word(describer->kind),
                       hides_wraps,           describer->kind == FACT_CONTINUE || describer->kind == FACT_EXIT};
}

/* wording.c */
Proposal *proposal_begin(const Describer *describer);
void proposal_add(Proposal *proposal, const char *wording);
void propose_formula(const Describer *describer, Term formula);

void propose_reach(const Describer *describer, PointList points);
void propose_cases(const Describer *describer, Term left, CaseList cases, bool is_complete);
/* Adds wordings of "under the guard, `left` is one of the values". */
void add_equalities(const Describer *describer, Proposal *proposal, Term guard, Term left, TermList values);
const char *guarded_text(const Describer *describer, Term guard, const char *text);
/* The values of all cases, or none when one cannot be said or they are many. */
TermList all_values(CaseList cases);

/* conditions.c */
/* Replaces what has no name at the loop's head by the variable, other than `except`, that holds it at the point. */
Term named_at(const Describer *describer, const Point *point, Term x, int except);
/* What must hold for the point to be reached. */
Term reach_condition(const Describer *describer, const Point *point);
/* False when there are too many. */
bool cases_add(const Describer *describer, Case whole, CaseList *cases);

/* arrival.c: marks, by statement, the stores whose effect it could not say. */
void describe_arrival(const Describer *describer, const Point *point, bool *is_undescribed);

/* events.c. With `is_guarded`, also which value comes when; a load gets no guard, since it may be moved. */
void describe_operand(const Describer *describer, PointList points, int operand, bool is_guarded);
void describe_events(Describer describer, const bool *is_undescribed);

/* describe.c */
void describe_loop(Procedure *procedure, int loop, ProposalList *proposals);
void describe_results(Procedure *procedure, ProposalList *proposals);

/* derive.c: the facts of a function that can be proved, besides these invariants as far as they can. */
typedef struct {
    int line;
    const char *text;
} Invariant;

typedef LIST(Invariant) InvariantList;

/* An accepted fact that still holds. */
typedef struct {
    int head; /* of its loop, or NONE */
    FactLine fact;
} KeptFact;

typedef LIST(KeptFact) KeptFactList;

/* Loops whose shapes `unchanged` has get no facts; it may be NULL. A fact that means the same as a kept one is worded
 * as that is. */
Section section_derive(Procedure *procedure, InvariantList invariants, KeptFactList kept, const Section *unchanged);

#endif
