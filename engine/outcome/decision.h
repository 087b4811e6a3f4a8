/* The verdict on an obligation as users get it: with the source's names and lines, and with what it rests on. */
#ifndef HOLDFAST_ENGINE_OUTCOME_DECISION_H
#define HOLDFAST_ENGINE_OUTCOME_DECISION_H

#include "engine/analysis.h"
#include "engine/outcome/bindings.h"

/* Where a precondition comes from. docs/contracts.md explains each. */
typedef enum {
    SOURCE_DECLARED,
    SOURCE_SHAPE,
    SOURCE_CALLERS,
    SOURCE_TYPE_INVARIANT,
    SOURCE_ENVIRONMENT,
    SOURCE_OBSERVED
} Source;

extern const char *const SOURCE_NAMES[];

typedef struct {
    const char *text;
    Source source;
} Requirement;

typedef LIST(Requirement) RequirementList;

/* A call on the way to a failure: an earlier one that set up some state and returned, or one that is still running. */
typedef struct {
    const Function *function;
    int line;
    BindingList arguments;
    int times;
    bool has_returned;
} TracedCall;

typedef LIST(TracedCall) TraceList;

typedef struct {
    Site site;
    CheckKind kind;
    Verdict verdict;
    const char *text; /* the expression that it is about, or NULL */
    RequirementList requirements;
    Requirement presumption; /* that it rests on besides; without a text there is none */
    bool completes;          /* the obligation of the front end's check before it */
    const char *reason, *explanation;
    /* A run from the function's own entry fails. That refutes it only if a user can cause that run. */
    bool fails_from_entry;
    bool is_certain, has_index;
    Wide index, limit;
    BindingList inputs;
    TraceList trace;
    const struct TestCase *test_case; /* of a refutation, when the driver wants them */
} Decision;

typedef LIST(Decision) DecisionList;

/* Unless it has that one already. */
void requirements_add(RequirementList *list, Requirement requirement);

/* Several checks of indexes and lengths may stand at one call of a library, and count as one obligation. */
static inline bool decision_is_about(const Decision *decision, Site site, CheckKind kind) {
    bool is_alike = decision->kind == kind || (decision->kind < CHECK_OVERFLOW && kind < CHECK_OVERFLOW);
    return is_alike && site_equal(decision->site, site);
}

typedef struct {
    TextList preconditions, postconditions;
    TextList invariants; /* of the statics that it names. They are proved to hold at every call and return. */
} Contract;

#endif
