/* Learners propose candidate lemmas for a loop. None is trusted, so they may guess, and most ignore wrap-around. */
#ifndef HOLDFAST_ENGINE_LEARN_LEARN_H
#define HOLDFAST_ENGINE_LEARN_LEARN_H

#include "engine/teach/teach.h"

typedef struct {
    const char *name;
    void (*propose)(Analysis *analysis, int loop);
} Learner;

/* Lets each learner, up to one with no name, propose for every loop. */
void learners_propose(Analysis *analysis, const Learner *learners);

/* The cheap learners, which read the text of the loop. */
void learn_bounds(Analysis *analysis, int loop);
void learn_octagons(Analysis *analysis, int loop);
void learn_comparisons(Analysis *analysis, int loop);
void learn_conserved_sums(Analysis *analysis, int loop);
void learn_congruences(Analysis *analysis, int loop);

/* The deep ones, which also use examples and what obligations ask for. */
void learn_polynomials(Analysis *analysis, int loop);
void learn_residues(Analysis *analysis, int loop);
void learn_goals(Analysis *analysis, int loop);
void learn_powers(Analysis *analysis, int loop);
void learn_tables(Analysis *analysis, int loop);
void learn_array_goals(Analysis *analysis, int loop); /* only what the obligations say of elements */
void learn_arrays(Analysis *analysis, int loop);
void learn_from_reserve(Analysis *analysis, int loop);

/* For chains of loops over arrays. The first two leave out what is about single elements, which facts about ranges say
 * better. */
void learn_scalar_goals(Analysis *analysis, int loop);
void learn_scalars_from_reserve(Analysis *analysis, int loop);
void learn_range_goals(Analysis *analysis, int loop);
void learn_summaries(Analysis *analysis, int loop);
void learn_totals(Analysis *analysis, int loop);

/* goals.c: fills each loop's `onward` and `wanted`. */
void goals_hand_down(Analysis *analysis);
/* range_goals.c: after that, fills `range_goals` and `range_lemmas`. */
void range_goals_hand_down(Analysis *analysis);
/* What a condition at a point of `onward` asks of the loop's head: a clause, whose last literal is the goal's. */
TermList goals_clause(const Path *path, Term goal);
/* Whether a literal of such a clause is small, and speaks only of the loop's variables. */
bool goals_may_use(Term literal);

/* comparisons.c: that a counter in `sum` still has its entry value, such as `i == 0`; false if `sum` has no counter. */
Term still_at_start(Analysis *analysis, int loop, Term sum);

/* guards.c: the loop's tests, as they stood one iteration earlier. */
TermList guards_one_step_back(const Analysis *analysis, int loop);

/* vocabulary.c */
void vocabulary_choose(Analysis *analysis, int loop);
const Changing *vocabulary_find(const LoopFacts *facts, Term symbol);
bool vocabulary_is_visible(const Analysis *analysis, int block, int variable);
/* Whether order and arithmetic make sense for it: not for a truth value or an opaque reference. */
bool vocabulary_is_numeric(const Analysis *analysis, Term symbol);
/* The comparisons that the loop's blocks test and that the vocabulary covers, those that end the loop first. */
TermList vocabulary_comparisons(const Analysis *analysis, int loop);

/* entry.c: ways to write the value that a sum of variables had at entry. The last is always right. */
TermList entry_values(Analysis *analysis, int loop, Term sum);
Term entry_value(Analysis *analysis, int loop, Term sum); /* that last one */
/* The number that a value is in terms of a loop's steady variables, if it is one; otherwise NULL. */
Term entry_express(const Analysis *analysis, int loop, Term value);
/* Whether addresses cancel out in a sum, as they must in a fact that C can state. */
bool is_address_free(const Analysis *analysis, Term sum);

/* steps.c: inner loops must have been sampled before. */
void steps_sample(Analysis *analysis, int loop);
/* How much a sum of variables grows in every iteration, if that is constant. */
bool steps_of_sum(const LoopFacts *facts, Term sum, Wide *step);

/* assumed.c: what the function assumes at its entry. */
void learn_assumptions(Analysis *analysis, int loop);
/* accesses.c: what the loop's accesses need. */
void learn_accesses(Analysis *analysis, int loop);
void learn_references(Analysis *analysis, int loop);

#endif
