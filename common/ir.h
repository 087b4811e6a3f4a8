/* The IR in memory: a control-flow graph over integer variables. docs/ir.md gives its JSON form and its meaning. */
#ifndef HOLDFAST_COMMON_IR_H
#define HOLDFAST_COMMON_IR_H

#include "common/wide.h"

#include <json-c/json.h>
#include <stdio.h>

enum { IR_VERSION = 2, NONE = -1 };

/* Sizes and offsets stay below this, so that they can be counted in bits. */
#define FARTHEST_BYTE (INT64_C(1) << 48)

typedef struct {
    int bits;
    bool is_signed, is_pointer;
} Type;

typedef enum {
    VARIABLE_PARAMETER,
    VARIABLE_LOCAL,
    VARIABLE_TEMPORARY,
    VARIABLE_MEMORY,
    VARIABLE_ARRAY,
    VARIABLE_ADDRESS
} VariableKind;

/* What the engine keeps of a pointer's object: where it starts, and the bytes before the pointer and from it on. */
typedef enum { GHOST_NONE, GHOST_START, GHOST_BACK, GHOST_ROOM } Ghost;

/* The memory that an array stands for: one path of fields and indexes, under any pointer to a type or under one object.
 * docs/ir.md explains the fields. */
typedef struct {
    const char *path, *of, *kind, *cast;
    int object, element, offset, size;
    IntList strides;
    int start;                /* NONE when it is not known */
    int64_t span, least_span; /* 0 when they are not known */
    int bit, bits;
    bool is_ragged, is_constant, is_guarded, is_computed, is_derived;
    bool is_endless; /* it stands for something of all the bytes under its pointer, such as a string's length */
    Ghost ghost;
    Type returns; /* of no bits when it is not given */
} View;

/* What an address points at. */
typedef struct {
    const char *key; /* NULL for one in the function's frame */
    const char *bytes;
    int64_t size;
    bool is_constant, is_zero_filled, is_static, is_private, is_addressed, is_per_thread;
} Object;

/* Where a memory variable, or each element of an array, lies under its pointer, in bytes. */
typedef struct {
    int offset, size, step;
    int64_t count; /* of elements; 0 when it is not known */
    const char *of, *fields;
} Layout;

/* A scalar or array of static storage that has no other name. */
typedef struct {
    const char *key;
    const struct Unit *owner; /* of a static one, whose key means nothing in other units; otherwise NULL */
    bool is_addressed, has_initial;
    WideList initial;
} Global;

/* Where a statement or block stood in the front end's function. */
typedef struct {
    const struct Function *function;
    int block, statement, line;
    int column; /* 0 when it is not known */
    int part;   /* tells apart obligations of one kind there, such as those of a call's arguments */
} Site;

/* The load or store that a variable in memory was first made for, in the front end's numbers. A check reads the
 * variable just as that statement does. */
typedef struct {
    Site site;
    int view, pointer;
    const struct Variable *view_variable;
    const struct Variable *address; /* of the declared object that it is named by, or NULL */
    const struct Unit *unit;
} Access;

/* docs/ir.md explains the fields that have no comment. */
typedef struct Variable {
    Type type;
    VariableKind kind;
    const char *name;
    int number; /* by which the front end knows it; NONE for one that the engine added for itself */
    bool no_overflow, hidden;
    bool is_result;   /* in the baseline's ghosts: holds what the function in its name last returned */
    bool approximate; /* not every value of its type is possible, so an arbitrary one is no input */
    int scope_first, scope_last;
    int frame;    /* which inlined call it belongs to; 0 for the function itself */
    int position; /* of a parameter */
    int length_of;
    /* Of a pointer: */
    int stride, into, field_size;
    bool is_last_field, is_unshared;
    const char *pointee;
    IntList dependents;   /* every variable that is reached through it */
    const Object *object; /* of an address */
    /* Of an array: */
    const View *view; /* unless the function is promoted */
    int rank;
    /* In the memory of a promoted function: */
    int base;           /* the pointer that it is reached through, which comes before it; or NONE */
    int address;        /* for a whole declared scalar or array, the variable that points at its start; or NONE */
    bool automatic;     /* it lives in this call's frame, and starts uninitialised */
    bool stable;        /* no call or store changes it or frees it */
    const char *member; /* a key for its place and type under the base or the address, the same in every function */
    const Layout *layout;
    const Access *access;
    Global *global;
    /* In the baseline's ghosts: */
    const char *counted; /* the field whose writes it counts, or NULL */
} Variable;

enum { OPERAND_CONSTANT = -1, OPERAND_ABSENT = -2 };

typedef struct {
    int variable;
    Wide constant;
} Operand;

typedef LIST(Operand) OperandList;

// clang-format off
typedef enum {
    OP_COPY, OP_NEG, OP_ABS, OP_NOT,
    OP_ADD, OP_SUB, OP_MUL, OP_DIV, OP_REM, OP_MIN, OP_MAX, OP_AND, OP_OR, OP_XOR, OP_SHL, OP_SHR,
    OP_EQ, OP_NE, OP_LT, OP_LE, OP_GT, OP_GE,
    OP_SELECT, OP_LOAD, OP_STORE, OP_ANY, OP_FORGET, OP_CALL, OP_ASSUME, OP_CHECK
} Op;
// clang-format on

typedef enum { ORIGIN_INPUT, ORIGIN_APPROX, ORIGIN_ELEMENT, ORIGIN_UNINIT } Origin;
typedef enum {
    CHECK_ASSERT,
    CHECK_INDEX,
    CHECK_DIVISOR,
    CHECK_LENGTH,
    CHECK_OVERFLOW,
    CHECK_NULL,
    CHECK_SIZE,
    CHECK_SHIFT,
    CHECK_CAST,
    CHECK_PROGRESS,
    CHECK_CONTRACT, /* the engine's own, of a guess */
    CHECK_KIND_COUNT
} CheckKind;

/* Of the checks and assumes that engine/safety adds. What is presumed rests on the author's belief, and on no proof. */
typedef enum { SAFETY_NONE, SAFETY_CHECKED, SAFETY_PRESUMED } Safety;

typedef enum { CAUSE_WRITE, CAUSE_ZERO, CAUSE_END, CAUSE_BARRIER } Cause;

/* A change to memory that no store shows. The forget's operands are the pointer and the size, and may be absent. */
typedef struct {
    Cause cause;
    int64_t offset;
    const char *kind;
} Effect;

/* Something that a function may write, as its callers see it: under an argument, in an object of static storage, or
 * with neither, anywhere. */
typedef struct {
    int position; /* of the argument, or NONE */
    const Object *object;
    const struct Unit *owner; /* that names the object so */
    int64_t offset, size;     /* in bytes; negative when not known */
    const char *kind;
    bool is_buffer; /* it is reached by a pointer with no field on the way */
} Assigned;

typedef LIST(Assigned) AssignedList;

/* The kind of a write that can only be to errno. */
#define ERRNO_KIND "integer4.\\errno;"

typedef struct {
    Op op;
    int target;           /* the array, for a store */
    OperandList operands; /* a load's first is the array; a store's first is the value */
    int group;            /* made by engine/memory */
    const Effect *effect; /* of a forget that has no group yet */
    Origin origin;
    CheckKind check;
    Safety safety;
    bool barrier, returns, usually_returns;
    bool follows_store; /* a forget that belongs to the store before it */
    bool has_body;      /* a call of a function of the program that was not inlined */
    bool is_foreign;    /* a call that leaves a whole program: only what it is handed can be input */
    bool delivers;      /* a call that fills the object at its first operand with input, unless its second is 0 */
    bool synthetic;     /* added by the engine: no access by the program */
    bool silent;        /* an obligation that is reported elsewhere, or not at all */
    /* An obligation that a correct program may break; a call whose failure is caught; an assume that every real run
     * keeps, so that a run need not be able to tell; a store that tells what the place holds, and changes no other. */
    bool advisory;
    bool completes;      /* a check that is one obligation with the front end's before it */
    bool is_fresh;       /* it gives its target a new block, or null */
    bool points_back;    /* a call whose result is null, or points into the object of its first operand */
    bool outlasts_joins; /* an assume that a proof still knows after its branch has ended */
    bool presumed;       /* an assume or a check that promotion leaves out */
    /* Of a call in a link: */
    bool is_exact;        /* no override can be what it reaches */
    bool may_initialise;  /* it may be the first use of the callee's class */
    const TextList *rows; /* the symbols to look for in the library; NULL for a call of the project's own code */
    const char *callee;
    const char *text,
        *subject;       /* of an obligation, in the source: the expression, and its operand in question; or NULL */
    const char *format; /* the literal before a call's further arguments, or NULL */
    const AssignedList *assigns;    /* all that a call may write, when that is known */
    const struct Function *inlined; /* the body that a call is to be replaced by, whatever its name */
    int tag;                        /* which clause a contract's check or assume is of; the size of an access */
    int id, block;                  /* in the linked function; ids count through all of it */
    Site site;
} Statement;

typedef LIST(Statement) StatementList;

/* A link: what a project puts in the place of `count` statements of a block, if it knows all that this code calls. */
typedef struct {
    int block, first, count;
    StatementList code;
} Patch;

typedef enum { END_GOTO, END_BRANCH, END_SWITCH, END_CHOOSE, END_RETURN, END_STOP } EndKind;

typedef struct {
    Wide low, high;
} Range;

typedef struct {
    StatementList code;
    EndKind end;
    Operand operand;
    IntList successors; /* a switch's default comes first */
    LIST(Range) cases;
    int scope, frame;
    Site site;
} Block;

/* The variables that one kind of write may change. */
typedef struct {
    IntList variables;
    bool shared; /* it may also change memory outside this call's frame that the function does not name */
    int frame;
    /* Allocated memory takes the type of the last store. After `*ip = 1; *fp = 2.0f`, a proof may still take `*ip` for
     * 1, since the program may not read it there. A check has no such excuse. */
    bool retypes;
    int spared_base; /* whose own scalars lie beside that store, or NONE */
} Group;

/* Three parameters, by their positions, that pass a part of an array. */
typedef struct {
    int whole, offset, length;
} Slice;

/* What a declaration promises of a pointer parameter. Its count of elements is another parameter, or a constant. */
typedef struct {
    int position, count_position, count;
    bool is_non_null;
} Promise;

typedef struct Function {
    const struct Unit *unit;
    const char *name, *symbol, *file, *skipped, *replaces;
    int line;
    bool is_static, replaceable, escapes, interposes, helper, is_typed;
    bool is_internal, is_constructor, has_receiver;
    bool has_initialiser, has_linked_callers, is_linked_only;
    TextList overrides;
    const char
        *documented[CHECK_KIND_COUNT]; /* the precondition by which it rules out failures of each kind, or NULL */
    LIST(Slice) slices;
    LIST(Promise) promises;
    LIST(Patch) links;
    const struct Function *original;  /* as it was read; every copy leads back there */
    const AssignedList *assigns;      /* after a thorough promotion; NULL when it may write anything */
    const struct Function *addressed; /* what it was promoted from; NULL while its memory is reached by address */
    bool is_inner_root; /* of a whole program, analysed for any arguments, so that a failing run refutes nothing */
    IntList loop_lines, assert_lines;
    LIST(Variable) variables;
    LIST(Group) groups;
    LIST(Block) blocks;
    int statement_count, frame_count;
} Function;

typedef struct {
    const char *spelling;
    Type type;
} TypeName;

/* All that the engine knows of the source language. docs/ir.md explains the fields. */
typedef struct {
    const char *name, *null, *buffer_kind;
    int pointer_bits, widest;
    bool checks_on_edges, cheap_checks, necessary;
    bool pointer_arithmetic, reflection, racy_heap, mockable, exceptions, big_endian;
    bool signed_wraps, masked_shifts, truth_literals, typedefs, line_macro, java_tokens;
    LIST(TypeName) types; /* of a type's spellings, the first is printed */
    /* For facts that another tool will read: */
    bool spells_wraps;   /* `x + y` does not wrap there, though x and y are unsigned */
    const char *widened; /* the type to compute in, so that nothing overflows */
} Language;

typedef struct Unit {
    const char *file, *output;
    Language language;
    bool omits_functions; /* those that need no work, and so some callers */
    TextList imports, exports;
    LIST(Function) functions;
    json_object *json;    /* owns the strings, but for those of statements */
    uint64_t code_digest; /* of its functions' bodies, once their JSON has been dropped */
} Unit;

typedef LIST(Unit *) UnitList;

extern const char *const OP_NAMES[];
extern const char *const OP_MARKS[]; /* such as `+`; NULL for one that is no binary operator */
extern const char *const END_NAMES[];
extern const char *const ORIGIN_NAMES[];
extern const char *const CHECK_NAMES[];
extern const char *const CAUSE_NAMES[];
extern const char *const VARIABLE_KIND_NAMES[];

/* Reads and validates a unit into the current arena. On NULL, *error names the cause. */
Unit *ir_read_unit(json_object *json, const char **error);

/* Rewrites a unit of an earlier version in place, as this version would have it. Any other is left alone. */
void ir_migrate(json_object *unit);

/* The number of `size` bytes at `offset` in an object as the program starts. False when that is not known. */
bool object_initial_value(const Object *object, const Language *language, int64_t offset, int size, Wide *value);

/* The first rule of the IR that a function with a body breaks, and where; or NULL. */
const char *ir_verify(const Function *function);

/* Prints a function. Without `with_source` it has no names or lines, and is what the method hash covers. */
void ir_write_text(FILE *out, const Function *function, bool with_source);

/* How a cast to the integer type is spelt, or NULL when the language has none. */
const char *language_cast(const Language *language, int bits, bool is_signed);
/* The same for a cast that need only keep so many bits, of either sign. */
const char *language_wrapping_cast(const Language *language, int bits);
bool language_type(const Language *language, const char *spelling, Type *type);

const char *type_name(Type type);
Wide type_min(Type type);
Wide type_max(Type type);
Wide type_wrap(Type type, Wide value);

static inline bool type_equal(Type first, Type second) {
    return first.bits == second.bits && first.is_signed == second.is_signed && first.is_pointer == second.is_pointer;
}

/* For a variable that the engine adds: it is visible everywhere, and reached through nothing. */
static inline Variable variable_new(VariableKind kind, Type type) {
    return (Variable){type,
                      kind,
                      .number = NONE,
                      .position = NONE,
                      .stride = 1,
                      .into = NONE,
                      .rank = 1,
                      .base = NONE,
                      .address = NONE,
                      .scope_first = NONE,
                      .scope_last = NONE,
                      .pointee = "",
                      .length_of = NONE};
}

/* What follows an array's index in the source, such as the `.x` of `a[i].x`. */
static inline const char *element_fields(const Variable *array) {
    return array->layout ? array->layout->fields : "";
}

/* Within one function. */
static inline bool site_equal(Site first, Site second) {
    return first.block == second.block && first.statement == second.statement && first.part == second.part;
}

static inline Operand operand_of(int variable) {
    return (Operand){.variable = variable};
}

static inline Operand constant_operand(Wide value) {
    return (Operand){OPERAND_CONSTANT, value};
}

static inline int function_add_variable(Function *function, Variable variable) {
    PUSH(function->variables, variable);
    return function->variables.count - 1;
}

/* The array of a load or a store. */
static inline int accessed_array(const Statement *access) {
    return access->op == OP_LOAD ? access->operands.at[0].variable : access->target;
}

static inline Statement synthetic_statement(Op op, int target, Site site) {
    return (Statement){.op = op, .target = target, .group = NONE, .synthetic = true, .site = site};
}

static inline Statement synthetic_copy(int target, Operand source, Site site) {
    Statement copy = synthetic_statement(OP_COPY, target, site);
    PUSH(copy.operands, source);
    return copy;
}

static inline bool is_reported_assert(const Statement *statement) {
    return statement->op == OP_CHECK && statement->check == CHECK_ASSERT && !statement->silent;
}

/* In a promoted function. */
static inline Ghost variable_ghost(const Variable *variable) {
    return variable->access ? variable->access->view_variable->view->ghost : GHOST_NONE;
}

static inline bool variable_in_memory(const Variable *variable) {
    return variable->kind == VARIABLE_MEMORY || variable->kind == VARIABLE_ARRAY;
}

#endif
