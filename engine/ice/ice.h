/* Learning from the teacher's counterexamples (ICE): positive states that a lemma must admit, negative ones that some
 * lemma must exclude, and implications, pairs of states before and after an iteration. */
#ifndef HOLDFAST_ENGINE_ICE_ICE_H
#define HOLDFAST_ENGINE_ICE_ICE_H

#include "engine/learn/examples.h"

/* Each level allows more literals and longer clauses. */
enum { ICE_LEVELS = 3 };

/* LimICE's incremental learner. Returns how many lemmas it proved. */
int ice_incremental(Analysis *analysis, int level);
/* ICE-DT, which learns each loop's invariant whole. */
void ice_decision_trees(Analysis *analysis);

/* A number that literals compare with one of its thresholds. */
typedef struct {
    Term term;
    WideList thresholds; /* ascending */
    WideList equalities; /* the values that the program tests it for */
    int cost;
    bool is_from_program;
} Attribute;

typedef LIST(Attribute) AttributeList;

AttributeList attributes_choose(Analysis *analysis, int loop, int level);

/* A state, as the values of the attributes. */
typedef Wide *SamplePoint;
typedef LIST(SamplePoint) SamplePointList;

typedef struct {
    AttributeList attributes;
    SamplePointList positive, negative;
    SamplePointList before, after; /* the implications */
} Sample;

/* With the loop's examples as its positive points. */
Sample sample_new(Analysis *analysis, int loop, int level);
/* NULL when a value is too large. */
SamplePoint sample_point_of_model(const Analysis *analysis, int loop, const Sample *sample, State state,
                                  const Model *model);

/* The best clause of at most `length` literals that admits every positive point and excludes `negative`; NULL if there
 * is none. A lower score is better. */
Term clause_synthesise(const Sample *sample, SamplePoint negative, int length, bool needs_program_literal, int *score);

#endif
