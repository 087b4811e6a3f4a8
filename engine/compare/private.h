/* What the steps of a comparison share. */
#ifndef HOLDFAST_ENGINE_COMPARE_PRIVATE_H
#define HOLDFAST_ENGINE_COMPARE_PRIVATE_H

#include "common/ir_exact.h"
#include "engine/compare/compare.h"
#include "engine/exec/difference.h"
#include "engine/project/private.h"

typedef enum { OLD, NEW, SIDES } Side;

/* From REGRESSED on they are in the order in which users get them. */
typedef enum { UNCHANGED, REGRESSED, CHANGED, UNDECIDED, ADDED, REMOVED, SAME, STATUS_COUNT } Status;

/* A run of both versions that tells them apart. */
typedef struct {
    const Function *called; /* by the harness, last; NULL when there is no such run */
    Decision run;           /* its inputs, calls and test case; with a failure, its site and kind too */
    Difference difference;
    int size;         /* the smallest is kept */
    const char *call; /* its text, where the inputs do not give that */
} Evidence;

/* The text of a definition. */
typedef struct {
    const char *text; /* or NULL */
    const char *tokens;
    int line;
} Definition;

/* A function of either version, or of both. */
typedef struct Change {
    Node *nodes[SIDES];
    Status status;
    bool is_edited;  /* its code, or the first value of an object that it names, may not be what it was */
    bool is_trusted; /* a call of it does the same in both versions, as far as is known yet */
    const char *changed_object;
    bool *is_new_block[SIDES]; /* by block: the other version has none like it */
    Definition definitions[SIDES];
    Evidence evidence;
    Evidence mended;                 /* a run in which only the old version fails */
    const char *reason;              /* why it is undecided */
    const struct Change *cause;      /* the edited function for whose sake it has its status, or NULL */
    LIST(struct Change *) relied_on; /* by its proof */
} Change;

typedef LIST(Change *) ChangeList;

typedef struct {
    Version version;
    Program program;
    Project *project;
    Change **changes; /* by node */
    Table views, types, objects;
} Tree;

typedef struct {
    Driver *driver;
    Arena *arena;
    Tree trees[SIDES];
    ChangeList changes;
    const Language *language;
    Table earlier_units; /* by the JSON of each new unit, the old one of its file */
    Table moved_types;
    long terms_asked;    /* of the solver */
    json_object *unread; /* a set of symbols */
    json_object *not_compared;
} Comparison;

static inline Change *change_of(const Comparison *comparison, Side side, const Node *node) {
    return comparison->trees[side].changes[node - comparison->trees[side].project->nodes.at];
}

static inline bool is_unread(const Comparison *comparison, const Statement *call) {
    return call->op == OP_CALL && call->callee && json_flag(comparison->unread, call->callee);
}

/* The new one, if there is one. */
static inline Side side_shown(const Change *change) {
    return change->nodes[NEW] ? NEW : OLD;
}

static inline bool is_paired(const Change *change) {
    return change->nodes[OLD] && change->nodes[NEW];
}

/* pairing.c */
void changes_pair(Comparison *comparison);
/* From the project's root. */
const char *file_in(const Comparison *comparison, Side side, const char *path);
/* Whether one harness can call both. */
bool take_same_arguments(const Change *change);

/* edits.c. Marks the functions that were edited, and gives a status to those that users are to hear of. */
void changes_find_edits(Comparison *comparison);

/* classes.c */
void classes_note_edits(Comparison *comparison);

/* definitions.c */
void changes_find_definitions(Comparison *comparison);

/* layouts.c */
void layouts_survey(Comparison *comparison);
/* As World.is_in_both. */
bool layout_is_shared(const Comparison *comparison, const Variable *through, bool is_view, const Object *object);
/* The name of a struct that the function uses and whose fields have moved, or NULL. */
const char *layout_moved_under(const Comparison *comparison, const Change *change);

/* runs.c. The first calls the function itself, from any state. The second makes only calls that users can make, and
 * marks the functions that regress. */
void runs_seek_difference(Comparison *comparison, Change *change, long steps, bool is_thorough);
void runs_seek_regression(Comparison *comparison, Node *old_root, long steps);

/* numeric_runs.c: the same as the first, for a function that computes with floats. */
void numeric_runs_seek_difference(Comparison *comparison, Change *change);

/* regressions.c */
void regressions_find(Comparison *comparison);

/* proof/prove.c. Sets the reason when it fails. */
bool prove_same(Comparison *comparison, Change *change);

/* wording.c */
const char *change_message(const Change *change);

/* answer.c */
json_object *comparison_json(Comparison *comparison);
/* `function` may be NULL. */
void note_not_compared(Comparison *comparison, const char *file, const char *function, const char *reason);

#endif
