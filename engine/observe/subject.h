/* A function as observed facts see it. Everything lives in the current arena. */
#ifndef HOLDFAST_ENGINE_OBSERVE_SUBJECT_H
#define HOLDFAST_ENGINE_OBSERVE_SUBJECT_H

#include "engine/baseline/file/facts.h"
#include "engine/driver/driver.h"
#include "engine/observe/trace.h"

typedef struct Subject Subject;

/* The entry, the returns or a loop's head. In a fact about it, a ROLE_VARIABLE symbol is the value there. */
typedef struct {
    const Subject *subject;
    FactKind kind;
    int loop, place; /* its number in the flow, and its place in a section; or NONE */
    EdgeList points;
    FactLineList written; /* what the facts file says of it */
    /* What its probe notes: variables, and then sums of them. A pointer counts as 1, unless it is null. */
    TermList values;
    TermList needs; /* what the function's obligations ask of those values */
} Watch;

typedef LIST(Watch) WatchList;

struct Subject {
    Driver *driver;
    const Function *function; /* promoted and linked, with a variable for its result */
    const char *file, *shape;
    Analysis *analysis;
    Chooser chooser;
    int result;        /* NONE when it returns no number or pointer */
    const char **keys; /* of each variable's name */
    int *assignments;  /* how many statements assign each variable */
    WatchList watches;
    const Flow *source_flow; /* by which a section knows its loops */
    const Section *section;  /* NULL when it has none */
    int *loop_lines;         /* for each place, the line of that loop in the section; or 0 */
    FactLineList homeless;   /* the section's facts about places that have no watch */
};

/* scope.c */
/* Links the function, and returns whether facts may be observed in it. */
bool function_is_observable(Driver *driver, const Unit *unit, Function *function);
/* Whether a file gets probes: it lies in the project, and is no test. The path is from the root. */
bool file_is_traced(const char *path);
/* The file that sums up the traces of all runs that passed. */
const char *kept_traces_path(const Settings *settings);
/* NULL when there is none. */
const Section *observed_section(SectionList sorted, const char *file, const char *symbol);
/* What cannot be read becomes the driver's notice, and the work goes on without it. */
Baseline observed_facts_load(Driver *driver);
const Section *observed_facts_of(Driver *driver, const Baseline *baseline, const Function *function);

/* subject.c */
Subject *subject_open(Driver *driver, const Function *function, const Section *section);
void subject_close(Subject *subject);

/* names.c */
bool is_pointer_symbol(const Subject *subject, Term x);
/* Whether a name means the variable there. */
bool watch_names(const Watch *watch, int variable);
/* Whether a check there may read all of it. */
bool watch_may_read(const Watch *watch, Term x);
/* NULL when it names what is not there. */
Term watch_read(const Watch *watch, const char *text);
/* NULL unless it can be read back and checked. */
const char *watch_print(const Watch *watch, Term formula);
/* With no condition when it cannot be checked. */
OutcomeFact watch_check(const Watch *watch, Term formula);
/* What a probe or a check evaluates to show the term. It has no expression when that cannot be done. */
PrintedValue watch_value(const Watch *watch, Term x);

/* beliefs.c: what the function's own code says about its variables, wherever in it that stands. */
typedef struct {
    TermList tests;        /* comparisons that it branches on, or that give a constant which it assigns */
    TermList needs;        /* of its obligations */
    TermList dereferenced; /* the references that Java itself tests for null */
    int *kinds;            /* by variable; equal for those that are added, compared or copied with each other */
    bool *is_used;         /* by kind: it computes with one, or compares it */
} Beliefs;

Beliefs beliefs_of(const Subject *subject);

/* forms.c */
void subject_choose_values(Subject *subject, const Beliefs *beliefs);
ProbeHeader probe_of_values(const Watch *watch);
/* It has no values, and is visited whenever the fact fails. */
ProbeHeader probe_of_fact(const Watch *watch, const FactLine *fact);
/* Whether a sum may have changed since the function began, or the loop. At the entry, all is new. */
bool may_be_new(const Watch *watch, Term sum);
/* Finds `sign` and `offset` such that sum == sign * value + offset. */
bool sum_is_like(Term sum, Term value, int *sign, Wide *offset);

/* sift.c. Of the facts proposed for each watch, leaves those that are not proved and do not follow from the rest or
 * from the settled ones. */
typedef struct {
    TermList settled, proposed;
} Candidates;

typedef struct {
    int proved, implied;
} SiftCounts;

void facts_sift(const Subject *subject, Candidates *by_watch, SiftCounts *counts);

#endif
