/* From proved lemmas to what users see: the facts worth showing, their text, and the checks to compile in. */
#ifndef HOLDFAST_ENGINE_CHECKS_CHECKS_H
#define HOLDFAST_ENGINE_CHECKS_CHECKS_H

#include "engine/checks/expression.h"
#include "engine/learn/learn.h"
#include "engine/logic/print.h"

typedef enum { GRADE_PROVED, GRADE_NECESSARY, GRADE_BASELINE, GRADE_OBSERVED, GRADE_COUNT } Grade;

/* Of a fact about a whole function. docs/ir.md explains them. */
typedef enum {
    CONTRACT_NONE,
    CONTRACT_PRECONDITION,
    CONTRACT_CALLERS,
    CONTRACT_RETURN,
    CONTRACT_ROLE_COUNT
} ContractRole;

extern const char *const GRADE_NAMES[];
extern const char *const CONTRACT_ROLE_NAMES[];

typedef struct {
    const char *name;
    Term value;
} NamedValue;

/* How a quantified fact is tested. The counter's past value is its ROLE_BOUND symbol. */
typedef struct {
    const Changing *counter;
    Term index;        /* what the fact's own index is then */
    TermList literals; /* of which one must hold */
} Sweep;

typedef struct {
    int loop; /* NONE for a fact about the whole function */
    ContractRole role;
    Grade grade;
    Term formula;
    TermList alternatives; /* when the order in which a disjunction is tested matters */
    const char *text;      /* with {N} for the name of variable N */
    bool is_relational;
    EdgeList points; /* none when it is not compiled in */
    const Sweep *sweep;
    LIST(NamedValue) extra_values;
} Check;

typedef LIST(Check) CheckList;

/* What the steps of choosing share. */
typedef struct {
    Analysis *analysis;
    Readable *readable;
    Bits secrets;
    CheckList checks;
} Chooser;

CheckList checks_choose(Analysis *analysis);
void choose_invariants(Chooser *chooser, int loop);
void place_invariants(Chooser *chooser);
void place_sweeps(Chooser *chooser);
/* Whether some loop is of the kind that a quantified fact can be tested after. */
bool sweeps_are_possible(const Analysis *analysis);
void choose_necessary(Chooser *chooser);
void choose_contracts(Chooser *chooser);
/* Whether every variable in it has a name that means it at the loop's head. */
bool check_is_visible(const Analysis *analysis, int loop, Term formula);
/* Whether a check may evaluate a formula at a point; `loop` is where its entry values come from. */
bool check_may_read(const Chooser *chooser, int loop, Edge point, Term formula);
/* Whether a check can go on an edge out of a loop. */
bool check_may_follow(const Analysis *analysis, Edge exit);

/* A fact about a call's arguments: `left` is at most `right` plus `offset`. NONE stands for zero. */
typedef struct {
    int left, right, offset;
} ArgumentFact;

typedef LIST(ArgumentFact) ArgumentFacts;

ArgumentFacts call_site_facts(Analysis *analysis, const CallSite *site);

/* Why a loop has no relational invariant. */
const char *loop_reason(const Analysis *analysis, int loop, CheckList checks);

/* text.c: this printer writes {N} for the name of variable N. */
Printer check_printer(const Analysis *analysis);
/* NULL when it is not to be shown. Variables in `leading` go on the left; it may be NULL. */
const char *check_text(const Analysis *analysis, Bits leading, Term formula);
/* Whether the text, compiled as it stands, means the formula. */
bool check_is_plain(const Analysis *analysis, Term formula);

/* translate.c: NULL when it cannot be computed safely. */
Expression *expression_of_formula(const Analysis *analysis, Term formula);
Expression *expression_of_sweep(const Analysis *analysis, const Sweep *sweep);
/* Adds nothing for such a term. */
void printed_value_add(PrintedValueList *values, const Analysis *analysis, const char *name, Term x);

#endif
