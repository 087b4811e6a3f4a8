/* What the steps of deciding a project share. */
#ifndef HOLDFAST_ENGINE_PROJECT_PRIVATE_H
#define HOLDFAST_ENGINE_PROJECT_PRIVATE_H

#include "engine/exec/exec.h"
#include "engine/memory/memory.h"
#include "engine/project/project.h"

/* Everything is decided twice. What holds with nothing trusted is proved. What holds only when outside callers keep
 * their preconditions, and the environment its rules, is conditional. */
typedef enum { TRUST_NOTHING, TRUST_ALL, TRUST_COUNT } Trust;

/* The rules of the environment that a function's proofs may rest on, as bits. */
enum {
    RELIES_ON_THREADS = 1,
    RELIES_ON_APARTNESS = 2,
    RELIES_ON_OVERRIDES = 4,
    RELIES_ON_LINKING = 8,
    RELIES_ON_STREAMS = 16,
    RELIES_ON_REFLECTION = 32,
    RELIES_ON_POINTERS = 64,
    RELIES_ON_REFERENCES = 128,
    RELIES_ON_ROWS = 256,
    RELIES_ON_SIZES = 512,
    RELIES_ON_CALLBACKS = 1024,
    RELIES_ON_HOOKS = 2048
};

/* A way to a value that means the same to a function and to its callers: a parameter, the result or an object of static
 * storage, and then a view for each load. */
typedef struct {
    int position; /* or NONE */
    bool is_result;
    const Variable *address;
    const Unit *owner; /* of an object that is private to its unit */
    LIST(const Variable *) views;
} AccessPath;

typedef struct {
    const char *text; /* with _N for the Nth path */
    const Syntax *syntax;
    LIST(AccessPath) paths;
    const char *key; /* the same for predicates that say the same */
} Predicate;

/* Of a type, it speaks of parameter 0 and holds between calls. Of a file's statics, it holds at every call and return.
 */
typedef struct {
    Predicate predicate;
    const char *type; /* NULL for statics */
    const Unit *unit;
    Bits fields;
    int round;
    bool has_initialiser;
    bool holds[TRUST_COUNT];
} TypeInvariant;

typedef struct Node Node;

/* One line of a contract. A postcondition speaks of the parameters' values at the entry, and of memory at the return.
 */
typedef struct {
    Node *node;
    bool is_postcondition;
    Source source;
    Predicate predicate;
    TypeInvariant *invariant; /* that it is an instance of, or NULL */
    int subject;              /* the parameter that it is then about; NONE for the result */
    bool is_seed;             /* it is read off the function's text, and needs no open obligation */
    bool is_customary;        /* it is guessed only for an assert's sake */
    bool initialises;         /* the function gives the invariant's fields their values without looking at them */
    int round;                /* in which it was guessed */
    bool holds[TRUST_COUNT];
} Clause;

typedef LIST(Clause *) ClauseList;
typedef LIST(Node *) NodeList;
typedef LIST(TypeInvariant *) TypeInvariantList;

/* A function with the library's contracts and its callees' effects in it, and no clause yet. */
typedef struct {
    Function *addressed;         /* NULL until it is finished */
    const Function *inlined;     /* what its callers take in place of a call, or NULL */
    const AssignedList *assigns; /* NULL when it may write anything */
    bool is_begun;
    unsigned relies_on;
} Body;

/* A function of the project. */
struct Node {
    Function *function; /* as the driver has it */
    const Function *addressed;
    Outcome *outcome; /* NULL for a helper */
    NodeList callees, callers;
    Node *namesake;     /* the next with the same symbol */
    bool is_overridden; /* so a call of its symbol may reach another body */
    bool is_public;     /* code that is not in sight may call it */
    bool is_root;       /* and that is the project's users, who may pass whatever keeps its preconditions */
    bool is_main;
    bool uses_state;   /* and its accesses are checked, so that the project's own calls may break what it presumes */
    bool is_used;      /* calls lead to it from a function that no other calls, and not only round a recursion */
    bool leaves_unit;  /* it or a callee calls a function that another unit defines */
    const Flow *flow;  /* of `addressed`; NULL until it is wanted */
    bool *is_assigned; /* by variable */

    Bits loads, stores; /* the fields that its own statements access */
    Bits reads, writes; /* and with those of all that it calls */

    Body bodies[TRUST_COUNT];
    Function *for_runs;
    Demands demands;               /* once it has a body */
    struct References *references; /* NULL in a language with pointers */
    ClauseList clauses;
    TypeInvariantList breaks; /* those of types that it does not keep */
    bool is_left_out;         /* no contract is sought for it, and what is guessed of it goes unchecked */
    bool is_stale;            /* what it assumes or must check has changed since it was last analysed */
};

/* A field of a struct or a class, or a variable of static storage. */
typedef struct {
    const Variable *view;
    const Object *object;
    bool is_written;
    bool is_state;          /* the project's code gives it its values, so a run may not choose one */
    bool is_written_unseen; /* by a constructor or a callback, which run with no call that a run could follow */
} Field;

typedef struct {
    Driver *driver;
    const Library *library;
    Arena *arena; /* outlives the rounds */
    LIST(Node) nodes;
    Table symbols, field_numbers, node_of;
    NodeList overriders;
    LIST(Field) fields;
    TypeInvariantList invariants;
    Program programs[TRUST_COUNT];
    bool checks_accesses, tests_allocations;
    Node *entry;           /* of a whole program, in which nothing is taken on trust; or NULL */
    bool decides_asserts;  /* of a whole program too, since inlining has left calls that an open assert may rest on */
    bool presumes_nothing; /* of the arguments of public functions, even on trust */
} Project;

/* In a whole program, the checks that a front end made have been decided already, with every callee inlined. */
static inline bool project_decides(const Project *project, const Statement *check) {
    return !project->entry || check->safety || (project->decides_asserts && check->check == CHECK_ASSERT);
}

/* call_graph.c */
Project *project_open(Driver *driver, const Library *library, OutcomeList outcomes);

/* `linked` are the same units after link_whole_program. */
void project_close_around(Project *project, UnitList linked, const Function *entry);

/* nodes.c */
void node_add(Project *project, Node *node, Function *function);
/* The first of those with the symbol, or NULL. */
Node *node_with_symbol(const Project *project, const char *symbol);
bool call_is_defined_elsewhere(const Project *project, const Statement *call);
Node *node_of(const Project *project, const Function *function);
/* The body that a call reaches unless the linker or a subclass replaces it; or NULL. */
Node *node_called(const Project *project, const Statement *call);
/* Whether the project has a body that the call may reach, or several. */
bool call_is_defined(const Project *project, const Statement *call);
/* As node_called, if a proof with this trust may rest on it. */
Node *node_relied_on(const Project *project, const Statement *call, Trust trust);
/* NULL when it has none at that place, or that one is not modelled. */
const Variable *node_parameter(const Node *node, int position);
/* A variable that it returns, or NULL. */
const Variable *node_result(const Node *node);
const Flow *node_flow(const Project *project, const Node *node);
bool node_has_other_caller(const Node *node);
/* Whether all of its functions have bodies here. */
bool unit_is_in_sight(const Unit *unit);

/* links.c */
void links_resolve(const Project *project, Node *node);

/* fields.c */
void fields_survey(Project *project);
/* NONE for what is no field, such as an element under a pointer. `address` is that of the view's object, if it has one.
 */
int field_number(const Project *project, const Unit *unit, const Variable *view, const Variable *address);
int field_of_access(const Project *project, const Function *function, const Statement *access);
/* Whether a user of the project can give the memory any value. */
bool field_is_input(const Project *project, int field);
bool type_has_state(const Project *project, const char *type);
bool fields_meet(const Project *project, Bits first, Bits second);
/* Whether it stores one of the fields, or it or a callee loads one. It then assumes their invariants. */
bool node_names_any(const Project *project, const Node *node, Bits fields);
/* Whether a static variable keeps its first value for good. */
bool object_is_never_written(const Project *project, const Unit *unit, const Object *object);

/* predicates.c */
/* From a guess about a promoted function. False when callers could not say it. */
bool predicate_of_guess(const Function *promoted, const char *text, Predicate *predicate);
/* From a text whose _N are the parameters at these positions. */
Predicate predicate_of_parameters(const char *text, int first, int second);
/* That the part ends inside the whole. */
Predicate predicate_of_slice(Slice slice);
/* A predicate about another parameter, or with NONE about the result. It holds of null. */
Predicate predicate_about(Predicate predicate, int position);
/* That the parameter is a string, or that the result has so many bytes for each that a parameter counts. */
Predicate predicate_of_string(const Library *library, int position);
Predicate predicate_of_result_size(int position, int factor, bool has_one_more);
/* In the text, _0 is the room under the pointer, _1 the parameter that bounds it, and _2 the pointer. */
Predicate predicate_of_extent(const char *text, int pointer, int bound);
/* For `4 * (n) <= room`, the path to the pointer whose extent that is; otherwise NULL. */
const AccessPath *predicate_extent_of(const Predicate *predicate);
int predicate_unit_of_extent(const Predicate *predicate);
/* Compiles that pointer, and returns the number of bytes. */
Operand predicate_compile_extent(Emitter *emitter, const Predicate *predicate, OperandList arguments, Operand *pointer);
bool predicate_is_string(const Predicate *predicate);
bool predicate_names_room(const Predicate *predicate);
/* An extent with its constant left out. */
Predicate predicate_without_constant(Predicate predicate);
/* The same about parameter 0. */
Predicate predicate_about_first(Predicate predicate);
bool access_path_of(const Function *promoted, int variable, AccessPath *path);
Bits predicate_fields(const Project *project, const Predicate *predicate);
/* Whether a function of this unit can name all that it reads. */
bool predicate_is_visible(const Predicate *predicate, const Unit *unit);
/* 0 or 1. */
Operand predicate_compile(Emitter *emitter, const Predicate *predicate, OperandList arguments, Operand result);
/* With the function's own names. */
const char *predicate_text(const Node *node, const Predicate *predicate);

/* bodies.c */
void bodies_open(Project *project);
Body *body_of(Project *project, Node *node, Trust trust);
bool has_accesses_checked(const Project *project, const Node *node);
/* Promotes a body, or a variant of it. */
Function *body_promote(Project *project, const Node *node, const Function *addressed, Trust trust);
Environment environment_of(const Node *node, Trust trust);
/* By address, with what the interpreter does not emulate replaced by its contract. */
const Function *body_for_runs(Project *project, Node *node);

/* nulls.c. These do nothing in a language with pointers. */
void references_survey(Project *project);
bool references_have_obligations(const Node *node);
/* Whether it may change an array or a collection, which is no store of the field that holds it. */
bool references_change_contents(const Node *node);
/* Whether the parameter is a reference that the function neither tests nor declares nullable. */
bool references_expect_no_null(const Node *node, int position);
void references_add_preconditions(Project *project, Node *node);

/* The tag of a check for null that a null from outside the program does not refute. */
enum { NEEDS_OWN_NULL = 2 };

/* presumptions.c. The function by address, with what it takes for granted. Without `relies_on`, it is for runs. */
const Function *references_presume(const Project *project, const Node *node, Trust trust, unsigned *relies_on);

/* variants.c. A copy of a function with clauses compiled in. */
typedef enum {
    TO_GUESS,  /* it assumes nothing, and checks what was guessed in the round before */
    TO_SCREEN, /* it checks each invariant that it initialises, and assumes no other */
    TO_CHECK,  /* it assumes and checks all clauses that still stand; its own obligations are silent */
    TO_DECIDE, /* it assumes them, and checks none */
} Purpose;

/* What a check in a variant is about: one of the two. */
typedef struct {
    Clause *clause;
    TypeInvariant *invariant;
} Subject;

typedef struct {
    Node *node;
    Purpose purpose;
    Trust trust;
    int round;
    /* To find out what a verdict needs: */
    ClauseList left_out;
    bool distrusts_environment, distrusts_start;
    const bool *is_absorbed; /* by node: callees whose bodies replace their calls; or NULL */

    Function *function;
    LIST(Subject) subjects; /* by a check's tag */
    ClauseList assumed;     /* its own preconditions that hold only on trust */
    bool starts_program;    /* it takes the first values of public globals on trust */
    bool trusts_callees;    /* to keep the invariants of types */
    Outcome outcome;
} Variant;

typedef LIST(Variant) VariantList;

/* The function must be in the current arena, as must the program that it is linked in. */
void variant_build(Project *project, Variant *variant, Program *program);

/* batches.c */
typedef struct {
    const char *activity;
    /* The variant's function, subjects and outcome last no longer than this call, nor does the current arena. */
    void (*take)(Project *project, Variant *variant, void *context);
    void *context;
} Consumer;

/* Builds and analyses the variants, which have one purpose. A function is not stale once its variant is built. */
void variants_analyse(Project *project, VariantList variants, const Effort *effort, Consumer consumer);
VariantList variants_of_stale(Project *project, Variant model);

/* clauses.c */
/* NULL when the function has that one already, or too many. */
Clause *clause_add(Project *project, Node *node, Clause clause);
/* A function of C that other files of the project call is often public only for their sake. Whatever they would have to
 * promise it is then no input for a run from outside to break, even if that could not be proved of them. */
bool clause_binds_runs(const Clause *clause);
/* Whether each caller in the project must establish it. */
bool clause_is_checked_at_calls(const Clause *clause);
/* Whether this caller must. `call` may be NULL, for any of its calls. */
bool clause_is_checked_in(const Project *project, const Clause *clause, const Node *caller, const Statement *call);

/* invariants.c. These two mark as stale the functions that rested on it. */
void clause_drop(Project *project, Clause *clause, Trust trust);
void invariant_drop(Project *project, TypeInvariant *invariant, Trust trust);
/* False when it cannot be an invariant, or has been dropped. */
bool invariant_may_hold(const Project *project, const Node *home, Predicate predicate);
void invariant_propose(Project *project, const Node *home, Predicate predicate, int round);
/* Once a function has been found to break a type's invariant, its callers must restore it. */
void invariant_note_break(Project *project, Node *node, TypeInvariant *invariant);
/* Drops those of the function's that rule each other out. */
void invariants_drop_contradictory(Project *project, Node *node);
/* Whether the code in sight gives a reason to doubt that the call keeps it. `callee` may be NULL. */
bool call_may_break(const Function *caller, const Statement *call, const Node *callee, const TypeInvariant *invariant);

/* guesses.c. The first gives a function the clauses that can be read off its text, and the second does that for all. */
void contracts_seed(Project *project, Node *node);
void contracts_guess(Project *project);

/* houdini.c */
void contracts_screen(Project *project);
void contracts_settle(Project *project, Trust trust);

/* declared.c */
/* Whether the check is an assert that opens the function's body and names only parameters, fields and globals. */
bool is_declared_precondition(const Project *project, const Node *node, Site site);
/* Whether nothing in the function, or in what it passes the array to, looks at this length. */
bool length_is_unseen(const Project *project, const Node *node, int position);
/* The same, and no precondition bounds it either. */
bool length_is_unbounded(const Project *project, const Node *node, int position);

/* decisions.c */
Decision *decision_at(const Node *node, Site site, CheckKind kind);
void decisions_begin(Project *project);
/* Those of a function's variant. With callees inlined, some are theirs. */
DecisionList decisions_of(const Project *project, const Node *node, const Outcome *outcome);
/* Marks the functions that have something to decide, so that they get contracts. */
void decisions_mark_work(Project *project);
/* Analyses each function that has open obligations with the contracts that hold under this trust. */
void decisions_try(Project *project, Trust trust, const Effort *effort);
/* Makes conditional what is proved only on a presumption. */
void decisions_take_presumptions(const Project *project);
/* Makes a precondition of each open assert that opens a public function. */
void decisions_take_declared(const Project *project);
/* Takes back what was proved only behind a failure that every run meets. */
void decisions_finish(Project *project);

/* contexts.c */
void contexts_decide(Project *project, Trust trust, const Effort *effort);

/* conditions.c. Gives each conditional decision the least that it rests on. */
void conditions_find(Project *project, VariantList variants, const Effort *effort);
/* All that it assumes. */
RequirementList conditions_of_variant(const Variant *variant);
void contracts_describe(Project *project);

/* The length that a run gives an array of which a function says nothing. */
enum { UNBOUNDED_LENGTH = (1 << 24) + 1 };

static inline bool is_class_initialiser(const Function *function) {
    return strcmp(function->name, "<clinit>") == 0;
}

/* harness.c. A function that sets up some state by calls of roots, and then calls this root. */
Function *harness_for(Project *project, Node *root);
/* One that only calls the root, whose arguments share no object. */
Function *harness_of_one_call(Project *project, Node *root);
/* The same, but an argument may be null although the function never tests it. */
Function *harness_of_any_call(Project *project, Node *root);
/* Of the paths to two extents. */
bool have_one_pointer(const AccessPath *first, const AccessPath *second);

/* traces.c. What the harness has done in one run. */
typedef struct {
    const Project *project;
    TraceList calls;
    BindingList lengths;      /* of the strings for the next call */
    bool has_unexpected_null; /* among the arguments of its calls */
    int first_input;          /* of its latest call */
    bool shows_all_memory;    /* of a single call, also what the harness read to keep its preconditions */
} Tracer;

/* For each statement of the harness. */
void tracer_note(Tracer *tracer, Machine *machine, const Statement *statement);
/* Gives a decision the run's inputs, calls and test case. The failure, which may be NULL, is in `project`. */
void tracer_describe(const Tracer *tracer, Machine *machine, const Failure *failure, const Project *project,
                     Decision *decision);

/* search.c */
/* A few of those from which calls lead to the node. */
NodeList roots_nearest_to(const Project *project, Node *node);
void failures_search(Project *project);
/* What a run from this root's harness may call and choose. It lies in the current arena. */
World world_of_root(Project *project, Node *root);
bool failure_is_excused(const Project *project, const Node *node, const Failure *failure, StatementPointers stack);

/* project.c. For a few functions of a project, with no regard to what the others keep. That is enough for finding
 * runs, and proves nothing. The second also refutes what it can. */
void project_seek_contracts(Project *project, NodeList nodes);
void project_seek_failures(Project *project, NodeList nodes);

/* test_cases.c */
void test_cases_complete(Project *project);

#endif
