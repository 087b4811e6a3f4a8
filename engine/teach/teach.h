/* The teacher. Learners only propose; what is proved is decided here, by cvc5. */
#ifndef HOLDFAST_ENGINE_TEACH_TEACH_H
#define HOLDFAST_ENGINE_TEACH_TEACH_H

#include "engine/analysis.h"

/* Goals at a point of the function's graph. */
typedef struct {
    const Path *path;
    int position; /* loops whose head stands at or before this position may be assumed */
    TermList goals;
    int loop;           /* set when the goals are that loop's lemmas, after its body */
    IntList lemmas;     /* each goal's index among the loop's lemmas; once it fails, it is no longer assumed */
    bool is_doubtful;   /* no search has tried to break the goals yet */
    IntList used_loops; /* filled in: whose lemmas became hypotheses */
} Question;

/* One goal, on a path that has come as far as this block. */
Question question_at(const Analysis *analysis, const Path *path, int block, Term goal);
Question question_of_obligation(const Analysis *analysis, const Obligation *obligation);
/* An empty question about a loop's start or its back edge. Its path is NULL when that is unreachable. */
Question question_of_loop(const Analysis *analysis, int loop, bool is_preservation);
/* The same, with the loop's candidates as its goals. */
Question question_of_candidates(const Analysis *analysis, int loop, bool is_preservation);
/* What a lemma says at that start or back edge, which must be reachable. */
Term goal_of_lemma(const Analysis *analysis, int loop, bool is_preservation, Term formula);

/* The loops whose changing values reach the question, latest first: the dependency edges of the graph. */
IntList question_dependencies(const Analysis *analysis, const Question *question);

/* The loops that bear on a question, and the conditions of its path that do not speak only of others. */
typedef struct {
    Bits loops;
    TermList conditions;
} Nearby;

Nearby question_nearby(const Analysis *analysis, const Question *question);

/* With the path and all lemmas that are not dropped as hypotheses. */
Query question_in_full(const Analysis *analysis, Question *question);
/* The same, sliced and ready for search or solver. At quick effort, only what is nearby is assumed. */
Query teacher_query(Analysis *analysis, Question *question);
/* How many moves a local search gets before it gives up. */
int teacher_search_moves(const Analysis *analysis, Query query);
/* As solver_ask, within the budget. At deep effort, a query with products goes to teacher_ask_nonlinear. */
Answer teacher_ask_solver(Analysis *analysis, Query query, bool *failed, Model *model);
Answer teacher_ask_nonlinear(Analysis *analysis, Query query, bool *failed, Model *model);
/* Tries ever larger linearisations of a query from query_split_products, which must have one goal. On success, `linear`
 * is the one that cvc5 proved. */
bool teacher_linear_proof(Analysis *analysis, Query split, Query *linear);
/* Searches first, and asks the solver if that finds nothing. */
Answer teacher_decide(Analysis *analysis, Query query, bool *failed, Model *model);
/* Whether teacher_decide proves a question; or a goal from hypotheses alone, with no point in the graph. */
bool teacher_confirms(Analysis *analysis, Question question);
bool teacher_implies(Analysis *analysis, TermList hypotheses, Term goal);
/* True when a short search finds no counterexample. Never grounds for a proof. */
bool teacher_finds_plausible(Analysis *analysis, TermList hypotheses, Term goal);

/* prove.c. Replaces each goal that it proves by `true`, and returns a flag for each that failed. When the goals are
 * lemmas, the others rest on the one that failed, so it may then leave some untried. */
bool *teacher_prove(Analysis *analysis, Question *question);

/* Replaces each quantified hypothesis by its instances at the indexes that the query reads. */
void instantiate_quantifiers(Query *query);

static inline bool lemma_is_assumed(const Lemma *lemma) {
    return lemma->status != LEMMA_DROPPED && !lemma->is_implied;
}

/* Adds a candidate, unless it is trivial or known. Returns whether it did. */
bool lemma_propose(Analysis *analysis, int loop, Term formula);
void lemma_drop(Analysis *analysis, int loop, Lemma *lemma);
void lemmas_mark_implied(Analysis *analysis, int loop);
/* Calls the candidates proved, which cvc5 must just have confirmed, and returns how many they are. */
int lemmas_promote(LoopFacts *facts);
/* Lower is easier to read. */
int lemma_cost(Term formula);

/* Keeps the candidates that are inductive together, as proved lemmas, and drops the rest. Returns how many. */
int teacher_settle(Analysis *analysis);

/* Makes the findings, with the verdicts that need no proof. */
void obligations_list(Analysis *analysis);
/* Tries to prove the open ones from the lemmas so far, and to refute them from the counterexamples. */
void obligations_decide(Analysis *analysis);
/* NULL when the statement is no obligation that is reported. */
Finding *finding_for(const Analysis *analysis, const Statement *statement);
/* False when constants, ranges or being unreachable decide it. */
bool finding_needs_proof(const Finding *finding);
/* Undecided, and not merely presumed. */
bool finding_is_open(const Finding *finding);
bool obligations_are_open(const Analysis *analysis);
bool obligations_have_open_assert(const Analysis *analysis);
/* Some are open, and the analysis may go on. */
bool obligations_are_worth_pursuing(const Analysis *analysis);
/* Runs the function, and records what the run refutes. */
int obligations_try_run(Analysis *analysis, RunPlan plan); /* returns the steps taken */
/* Runs the function from a seed, and returns whether that refutes the finding. It touches no other. */
bool obligations_repeat_run(const Analysis *analysis, Finding *finding, RunPlan plan, Random seed);
/* Runs on a counterexample's inputs, and on inputs at and near their types' limits. */
void obligations_try_model(Analysis *analysis, const Graph *graph, const Model *model);
void obligations_try_extremes(Analysis *analysis);
/* long_runs.c. Looks for failures in smaller instances of the program, and confirms them at its real size. */
enum { LONG_RUN_STEPS = 30000000 };
void obligations_try_long_runs(Analysis *analysis, Scale scale);
/* Looks for failing inputs among the runs that go round each loop at most so often. */
void obligations_search_short_runs(Analysis *analysis, int rounds, bool use_solver);

#endif
