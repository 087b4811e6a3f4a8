/* A claim is a fact set against today's code: it is read, then proved, or failing that refuted by a run. */
#ifndef HOLDFAST_ENGINE_BASELINE_CLAIMS_CLAIMS_H
#define HOLDFAST_ENGINE_BASELINE_CLAIMS_CLAIMS_H

#include "engine/baseline/procedure/procedure.h"
#include "engine/exec/explore.h"
#include "engine/outcome/outcome.h"

/* In the order of a report. */
typedef enum { FACT_BROKEN, FACT_UNPROVED, FACT_UNMATCHED, FACT_GAINED, FACT_KEPT } FactStatus;

extern const char *const FACT_STATUS_NAMES[];

typedef struct {
    FactLine fact; /* with today's names */
    int loop;      /* NONE for the function's own, and where its loop is gone */
    FactStatus status;
    bool is_guess; /* its loop or a variable was matched by a guess, so that a run against it shows nothing */
    int later_loop;
    Term formula;
    PointList points;
    /* When it is broken: */
    int block, line, input_count;
    BindingList values, inputs;
} Claim;

typedef LIST(Claim) ClaimList;

/* prove.c. A claim starts unproved, or unmatched when it names what is not there. */
Claim claim_read(Procedure *procedure, int loop, FactLine fact);
void claims_prove(Procedure *procedure, ClaimList claims);
/* Tries again after the engine's own learners, if an invariant or an obligation is still unproved. */
void claims_prove_with_learners(Procedure *procedure, ClaimList claims);

/* obligations.c: those of a kind that lie directly in a loop, or with NONE outside all. */
ObligationCount obligations_count(Procedure *procedure, int loop, CheckKind kind);
/* The kind that a fact's topic names, or NONE. */
int obligation_kind(const char *name);
/* Settles an unproved claim about obligations, as far as counting can. */
void obligations_judge(Procedure *procedure, Claim *claim);

/* refute.c: with `audits`, also runs against what is proved, which must never succeed. */
void claims_refute(Procedure *procedure, ClaimList claims, bool audits);

/* evaluate.c: the values of the variables, and of memory, at one time of a run. */
typedef struct {
    Datum *variables; /* NULL before that time has come */
    int moment;
} Snapshot;

typedef struct {
    Machine *machine;
    const Procedure *procedure;
    const Snapshot *head, *entry; /* a NULL head means now */
    Datum operands[MOST_OPERANDS];
} Observation;

Datum observed_value(const Observation *observation, Term x);
/* What each name in the formula stands for, and the run's inputs. */
BindingList observed_values(const Observation *observation, const FactScope *scope, Term formula);
BindingList observed_inputs(const Observation *observation);

/* match_loops.c: today's loop for each of the section's. `has_same_heads`: none has come, gone or been turned. */
typedef struct {
    int loop;
    bool is_guess;
} LoopMatch;

LoopMatch *loops_match(const Flow *flow, const Section *section, bool is_same_shape, bool *has_same_heads);

/* rename.c. Of several renamings of one name, the first counts. */
typedef struct {
    const char *from, *to;
    bool is_guess;
} Renaming;

typedef LIST(Renaming) RenamingList;

/* For a function with an equal fingerprint, whose variables correspond one to one; and for any other. */
RenamingList renamings_by_place(Procedure *procedure, int loop, DeclarationList old, DeclarationList now);
RenamingList renamings_by_guess(DeclarationList old, DeclarationList now);
/* Sets `*is_guess` if it uses a guess. */
const char *renamings_apply(RenamingList renamings, const char *text, bool *is_guess);

/* match.c: a section's facts as claims about a function, in the section's order. */
ClaimList claims_of_section(Procedure *procedure, const Section *section, bool is_guess);

/* counters.c: unproved facts about a counter that has taken on another meaning become unmatched. */
void claims_drop_redefined(Procedure *procedure, ClaimList claims);

#endif
