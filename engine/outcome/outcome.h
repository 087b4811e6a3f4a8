/* What is known of one function once its analysis has ended. It is what the cache stores, so it has no names and no
 * lines: blocks, statements and variables go by their numbers in the linked function, and a text has {N} for the name
 * of variable N. An outcome thus fits every function with the same method hash. */
#ifndef HOLDFAST_ENGINE_OUTCOME_OUTCOME_H
#define HOLDFAST_ENGINE_OUTCOME_OUTCOME_H

#include "engine/checks/checks.h"
#include "engine/evidence/links.h"
#include "engine/explain/abduce.h"
#include "engine/outcome/decision.h"

typedef struct {
    const char *text;
    Grade grade;
    ContractRole role;
    bool is_relational;
    /* When it is compiled in: */
    EdgeList points, entries;
    Expression *condition;
    PrintedValueList values;
    bool is_plain;      /* the text can be compiled as it stands */
    const char *result; /* where it stands in the results, as a JSON pointer, once they are written */
} OutcomeFact;

typedef LIST(OutcomeFact) OutcomeFactList;

typedef struct {
    int head;
    const char *reason; /* why it has no relational invariant, or NULL */
    OutcomeFactList facts;
} OutcomeLoop;

/* An input of a refuting run. */
typedef struct {
    int variable;
    int statement; /* that gave it, or NONE for a value at the function's start */
    Wide indexes[2], value;
} OutcomeInput;

typedef struct {
    int statement;
    CheckKind kind;
    Verdict verdict;
    int support; /* the assume about the arguments alone that proves it, or NONE */
    Blame blame; /* unless it is proved */
    /* When it is unknown, under --explain: */
    const char *explanation;
    int explained_at; /* a loop's head, or NONE */
    /* When it is refuted: */
    bool is_certain, has_index;
    Wide index, limit;
    LIST(OutcomeInput) inputs;
} OutcomeObligation;

/* What holds of the arguments at a call of one of the program's functions. */
typedef struct {
    int statement;
    ArgumentFacts facts;
} OutcomeCall;

typedef struct {
    const Function *function;
    bool is_analysed; /* and not skipped, or without work */
    LIST(OutcomeLoop) loops;
    OutcomeFactList facts; /* about the whole function */
    LIST(OutcomeObligation) obligations;
    LIST(OutcomeCall) calls;
    LinkList links;
    GuessList guesses;
    /* These take the rest of the project into account, and are never stored: */
    bool is_decided;
    DecisionList decisions;
    Contract contract;
} Outcome;

typedef LIST(Outcome) OutcomeList;

/* from_analysis.c. It lies in the analysis's arena. */
Outcome outcome_of_analysis(Analysis *analysis);

/* stored.c. The text is malloc'd. Reading checks that every number names something that the function has, and puts the
 * outcome in the current arena. */
char *outcome_encode(Outcome outcome);
bool outcome_decode(const Function *function, const char *text, Outcome *outcome);
/* A copy that outlives the arena in which the outcome was made. */
Outcome outcome_copy(Outcome outcome, Arena *arena);

/* callers.c: adds to each private function's outcome what all calls of it establish. */
void callers_add_facts(OutcomeList outcomes);

/* decision.c. What one analysis says of an obligation, in the source's own words. */
Decision decision_of(const Function *analysed, const OutcomeObligation *obligation, bool is_public);
/* The engine checks an access in bytes, and people count elements. */
void decision_count_elements(Decision *decision, const Statement *check);
BindingList bindings_of_inputs(const Function *function, const OutcomeObligation *obligation);

#endif
