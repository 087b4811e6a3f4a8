/* What the parts of the engine share while they work on one function. engine/schedule has the steps. */
#ifndef HOLDFAST_ENGINE_ANALYSIS_H
#define HOLDFAST_ENGINE_ANALYSIS_H

#include "engine/budget.h"
#include "engine/exec/run.h"

/* Everything besides the IR, the language and the effort that shapes a result. */
typedef struct {
    bool necessary, overflow, contracts, quantified, every; /* which checks are wanted */
    bool annotate;                                          /* checks are for the source text */
    bool is_entry;                                          /* the function starts a whole program */
    bool explain;
    bool accesses;       /* every access of a C function is an obligation of its variants */
    bool is_variant;     /* it has contracts compiled in, and only its verdicts are wanted */
    bool guesses;        /* and what contracts its open obligations may need */
    const char *without; /* parts to leave out, separated by commas, to measure what each adds */
} Options;

typedef enum { LEMMA_CANDIDATE, LEMMA_PROVED, LEMMA_DROPPED } LemmaStatus;

typedef struct {
    Term formula; /* over ROLE_VARIABLE, ROLE_ENTRY and ROLE_BOUND symbols */
    Term at_head; /* the same in the function's graph */
    LemmaStatus status;
    bool is_leftover; /* of a search that proved no obligation: true, but not worth showing */
    bool is_implied;  /* by other lemmas, so the solver need not see it */
} Lemma;

enum { STEP_SAMPLES = 16 };

/* A variable that a loop assigns and that lemmas may speak of. */
typedef struct {
    int variable;
    Term symbol;
    Term next;       /* its value one iteration later */
    bool is_counter; /* that depends on its value now */
    bool has_constant_step;
    Wide step;
    uint64_t step_samples[STEP_SAMPLES]; /* random points of the affine hull of its steps */
} Changing;

typedef struct {
    Graph *iteration; /* NULL when the loop is unreachable or too large */
    LIST(Changing) changing;
    TermList steady; /* symbols of the variables that it leaves alone, most relevant first */
    LIST(Lemma) lemmas;
    TermList reserve; /* dropped candidates, which may hold once more is proved */
    int revision;     /* grows when a lemma is dropped */
    /* For deep effort: */
    Graph *onward;         /* the code from its head to the function's end */
    TermList wanted;       /* what later obligations ask of it */
    TermList range_goals;  /* what they ask of the elements of arrays, at its start */
    TermList range_lemmas; /* those of them that it may break */
    TermList literals;     /* that a model suggested */
    struct Examples *examples;
} LoopFacts;

/* From best to worst. No analysis of one function gives `conditional`. */
typedef enum { VERDICT_PROVED, VERDICT_CONDITIONAL, VERDICT_UNKNOWN, VERDICT_REFUTED } Verdict;

extern const char *const VERDICT_NAMES[];

/* An obligation, and what is known of it so far. */
typedef struct {
    const Statement *statement;
    CheckKind kind;
    const Obligation *obligation; /* NULL when unreachable */
    Verdict verdict;
    const Statement *support; /* the assume about the arguments alone that proves it, or NULL */
    Failure failure;
    GivenList inputs;
    RunPlan plan; /* with `seed`, repeats the run that refutes it */
    Random seed;
    const char *explanation;
    int explained_at; /* the head of the loop that it is about, or NONE */
} Finding;

typedef struct {
    const Function *function;
    const Language *language;
    Options options;
    Solver *solver;
    Random random;
    Budget budget;
    Flow *flow;
    Graph *graph;
    LoopFacts *loops;
    LIST(Finding) findings;
    Finding **finding_of; /* by statement id; NULL where there is none */
} Analysis;

void analysis_free(Analysis *analysis);

/* False for a part that the `without` setting names. */
bool analysis_uses(const Analysis *analysis, const char *part);
/* False once the budget of questions or the time is spent, or the solver has failed. */
bool analysis_may_go_on(const Analysis *analysis);
/* Whether deep effort must economise on the function. A whole program is worth the wait. */
bool analysis_is_long(const Analysis *analysis);

/* The term as it is for the least objects: with nothing before a pointer from outside, and nothing after a field. */
Term analysis_without_slack(const Analysis *analysis, Term x);

static inline const Variable *analysis_variable(const Analysis *analysis, int number) {
    return &analysis->function->variables.at[number];
}

static inline Term analysis_symbol(const Analysis *analysis, Role role, int number) {
    return term_symbol(role, number, analysis_variable(analysis, number));
}

#endif
