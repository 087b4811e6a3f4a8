/* The IR in memory: a control-flow graph over integer variables. docs/ir.md gives its JSON form and its meaning. */
#ifndef HOLDFAST_COMMON_IR_H
#define HOLDFAST_COMMON_IR_H

#include "common/wide.h"

#include <json-c/json.h>
#include <stdio.h>

enum { IR_VERSION = 1, NONE = -1 };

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

/* In a detailed body: the memory that an array stands for, and the object that an address points at. */
typedef struct {
    const char *path, *of, *kind;
    int object, element, offset, size;
    IntList strides;
} View;

typedef struct {
    const char *key, *bytes;
    int64_t size;
    bool is_constant;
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

/* docs/ir.md explains the fields that have no comment. */
typedef struct {
    Type type;
    VariableKind kind;
    const char *name;
    bool no_overflow, hidden;
    bool approximate; /* not every value of its type is possible, so an arbitrary one is no input */
    int scope_first, scope_last;
    int frame;          /* which inlined call it belongs to; 0 for the function itself */
    int position;       /* of a parameter */
    int stride;         /* of a pointer */
    IntList dependents; /* of a pointer: every variable that is reached through it */
    /* In memory: */
    int rank, base, address;
    bool automatic, stable;
    const char *member;
    const Layout *layout;
    Global *global;
    /* In a detailed body: */
    const View *view;
    const Object *object;
    const char *pointee;
    const char *counted; /* the field whose writes it counts, or NULL */
    bool is_result;      /* holds what the function in its name last returned */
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
typedef enum { CHECK_ASSERT, CHECK_INDEX, CHECK_DIVISOR, CHECK_LENGTH, CHECK_OVERFLOW, CHECK_NULL } CheckKind;

/* Where a statement or block stood before inlining. */
typedef struct {
    const struct Function *function;
    int block, statement, line;
} Site;

typedef struct {
    Op op;
    int target;           /* the array, for a store */
    OperandList operands; /* a load's first is the array; a store's first is the value */
    int group;
    Origin origin;
    CheckKind check;
    bool barrier, returns, usually_returns;
    bool follows_store; /* a forget that belongs to the store before it */
    bool has_body;      /* a call of a function of the program that was not inlined */
    bool is_foreign;    /* a call that leaves a whole program: only what it is handed can be input */
    bool synthetic;     /* added by the engine: no access by the program */
    bool silent;        /* an obligation that is reported elsewhere, or not at all */
    bool advisory;      /* an obligation that a correct program may break */
    const char *callee;
    int id, block; /* in the linked function; ids count through all of it */
    Site site;
} Statement;

typedef LIST(Statement) StatementList;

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

typedef struct {
    IntList variables;
    bool shared;
    int frame;
} Group;

typedef struct Function {
    const struct Unit *unit;
    const char *name, *symbol, *file, *skipped, *replaces;
    int line;
    bool is_static, replaceable, escapes, interposes, helper;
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
    const char *name, *null;
    int pointer_bits, widest;
    bool checks_on_edges, cheap_checks, necessary;
    bool pointer_arithmetic, reflection;
    bool signed_wraps, masked_shifts, truth_literals, typedefs, java_tokens;
    LIST(TypeName) types; /* of a type's spellings, the first is printed */
    /* For facts that another tool will read: */
    bool spells_wraps;   /* `x + y` does not wrap there, though x and y are unsigned */
    const char *widened; /* the type to compute in, so that nothing overflows */
} Language;

typedef struct Unit {
    const char *file, *output;
    Language language;
    bool is_detailed;
    bool omits_functions; /* those that need no work, and so some callers */
    TextList imports, exports;
    LIST(Function) functions;
    json_object *json; /* owns the strings */
} Unit;

extern const char *const OP_NAMES[];
extern const char *const END_NAMES[];
extern const char *const ORIGIN_NAMES[];
extern const char *const CHECK_NAMES[];
extern const char *const VARIABLE_KIND_NAMES[];

/* Reads and validates a unit into the current arena. On NULL, *error names the cause. */
Unit *ir_read_unit(json_object *json, const char **error);

/* The same unit with its detailed bodies, or where it has none, with its ordinary ones again. */
Unit *ir_read_detailed_unit(json_object *json, const char **error);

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
                      .position = NONE,
                      .stride = 1,
                      .rank = 1,
                      .base = NONE,
                      .address = NONE,
                      .scope_first = NONE,
                      .scope_last = NONE,
                      .pointee = ""};
}

/* What follows an array's index in the source, such as the `.x` of `a[i].x`. */
static inline const char *element_fields(const Variable *array) {
    return array->layout ? array->layout->fields : "";
}

static inline Operand operand_of(int variable) {
    return (Operand){.variable = variable};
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

static inline bool variable_in_memory(const Variable *variable) {
    return variable->kind == VARIABLE_MEMORY || variable->kind == VARIABLE_ARRAY;
}

#endif
