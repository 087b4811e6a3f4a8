/* The IR of docs/ir.md as the plugin holds it, with the links back to GCC's trees and blocks that injection needs. */
#ifndef HOLDFAST_PLUGIN_IR_H
#define HOLDFAST_PLUGIN_IR_H

#include "gcc-plugin/compat.h"

namespace holdfast {

/* No variable, block, write or scope. */
const int NONE = -1;

struct Type {
    unsigned bits = 0; /* 0 for a type that is not modelled */
    bool is_signed = false;
    bool is_pointer = false;
};

struct Operand {
    int variable = NONE;
    bool is_constant = false;
    bool is_unsigned = false;
    HOST_WIDE_INT value = 0;
};

/* The size of a place that has no known end. */
const HOST_WIDE_INT UNBOUNDED = -1;

/* What is known about where an access lands. With nothing set, it is anywhere that a pointer can reach. */
struct Place {
    tree object = NULL_TREE; /* the declared object that it lies in */
    int base = NONE;         /* the pointer that it is reached through */
    bool has_extent = false;
    HOST_WIDE_INT offset = 0; /* in bits, from the base, or without one from the object */
    HOST_WIDE_INT size = UNBOUNDED;
    /* For one field of every element of an array, in bytes. The field lies at `phase` from the base or the object, and
     * again after each `step`. */
    HOST_WIDE_INT step = 0, phase = 0, width = 0;
    tree reference = NULL_TREE; /* for type-based reasoning; null when it may have any type */
};

enum Kind { KIND_PARAMETER, KIND_LOCAL, KIND_TEMPORARY, KIND_MEMORY, KIND_ARRAY, KIND_ADDRESS };

struct Scope {
    int first = NONE;
    int last = NONE;
};

/* In a detailed body, what an array stands for. docs/ir.md explains the fields. */
struct View {
    std::string path;
    std::string of;
    std::string kind;
    int object = NONE;
    HOST_WIDE_INT element = 0;
    HOST_WIDE_INT offset = 0;
    HOST_WIDE_INT size = 0; /* 0 when the variable is no view */
    std::vector<HOST_WIDE_INT> strides;
};

/* docs/ir.md explains the fields. */
struct Layout {
    HOST_WIDE_INT offset = 0;
    HOST_WIDE_INT size = 0; /* 0 when the variable has no layout */
    HOST_WIDE_INT step = 0;
    HOST_WIDE_INT count = 0;
    std::string of;
    std::string fields;
};

struct Variable {
    Type type;
    Kind kind = KIND_TEMPORARY;
    std::string name;
    tree source_type = NULL_TREE;
    tree decl = NULL_TREE; /* the register, or the object that it is part of or the address of */
    bool overflow_undefined = false;
    bool hidden = false;
    bool approximate = false;
    int position = NONE;
    Scope scope;
    int base = NONE;
    std::string member;
    int address = NONE;         /* of a whole declared object, the variable that holds its address */
    std::string pointed_member; /* and its `member` under any pointer to its start */
    std::string global;
    int rank = 0;
    Layout layout;
    View view;
    std::vector<Place> places; /* one for each access path by which the function reaches it */
};

/* A change to memory. It becomes a group once all of the function's variables are known. */
struct Write {
    Place place;
    bool is_barrier = false; /* it reaches whatever a called function could */
    bool shared = false;
    int assigned = NONE; /* the variable that gets the stored value, and so is not forgotten */
};

struct Group {
    std::vector<int> variables;
    bool shared = false;
};

// clang-format off
enum Op {
    OP_COPY, OP_ADD, OP_SUB, OP_MUL, OP_DIV, OP_REM, OP_MIN, OP_MAX, OP_AND, OP_OR, OP_XOR, OP_SHL, OP_SHR,
    OP_NEG, OP_ABS, OP_NOT, OP_EQ, OP_NE, OP_LT, OP_LE, OP_GT, OP_GE, OP_SELECT, OP_LOAD, OP_STORE,
    OP_ANY, OP_FORGET, OP_CALL, OP_ASSUME, OP_CHECK,
    /* These concern variables that may not have been met yet; finish_function replaces them. */
    OP_LEAVE_SCOPE, OP_END_LIFETIME, OP_CLEAR
};
// clang-format on

struct Statement {
    Op op = OP_COPY;
    int destination = NONE;
    std::vector<Operand> operands;
    const char *word = nullptr; /* the origin, cause or kind of obligation */
    int write = NONE;
    int group = NONE;
    Place stored; /* where the store behind a forget landed */
    tree callee = NULL_TREE;
    const char *effect = nullptr; /* in a detailed body, a callee that only a run looks at */
    bool returns = false;
    bool usually_returns = false;
    bool may_set_type = false; /* of a call: its callee may give allocated memory a new type */
    location_t location = UNKNOWN_LOCATION;
    const gimple *source = nullptr;
};

enum EndKind { END_GOTO, END_BRANCH, END_SWITCH, END_CHOOSE, END_RETURN, END_STOP };

struct Case {
    Operand low;
    Operand high;
    int target = NONE;
};

struct Block {
    basic_block source = nullptr;
    int scope = NONE;
    std::vector<Statement> code;
    EndKind end = END_STOP;
    Operand operand;
    std::vector<int> targets; /* of a switch, only the default */
    std::vector<Case> cases;
    location_t end_location = UNKNOWN_LOCATION;
};

/* Where a model's assertion can go: before one statement, or on some edges. */
struct Slot {
    int offset = NONE; /* in the file */
    gimple *before = nullptr;
    int block = NONE;
    int statement = NONE;
    std::set<std::pair<int, int>> edges;
};

struct Function {
    cgraph_node *node = nullptr;
    const char *skipped = nullptr;
    std::vector<int> loop_lines;
    std::vector<int> assert_lines;
    bool helper = false;
    bool escapes = false;
    bool interposes = false;
    bool is_detailed = false;
    std::vector<Variable> variables;
    std::vector<Group> groups;
    std::vector<Block> blocks;
    std::vector<int> block_numbers; /* by GCC's index of the block */
    std::string source;             /* the JSON of what a model is shown, or empty */
    std::vector<Slot> slots;
    std::set<std::string> ambiguous; /* names whose meaning depends on the place in the body */
};

/* Checks that a build would leave out: those of a grade, or those with a role. */
struct Omission {
    const char *field, *value, *reason;
};

struct Unit {
    std::string file;
    std::string output;
    bool is_new_object = false;        /* no file has the object's name yet */
    std::vector<std::string> includes; /* for a record */
    std::vector<Omission> leaves_out;  /* for a unit that gets no plan */
    bool is_for_model = false;
    bool omits_functions = false;
    std::set<std::string> imports, exports;
    std::vector<Function> functions;
    std::vector<Function> detailed; /* the same functions again, for the baseline; or none */
};

inline bool is_present(const Operand &operand) {
    return operand.is_constant || operand.variable != NONE;
}

inline bool is_in_memory(const Variable &variable) {
    return variable.kind == KIND_MEMORY || variable.kind == KIND_ARRAY;
}

/* Wider arithmetic than two words would need the compiler's support library. */
inline unsigned widest_check_bits() {
    return BITS_PER_WORD >= 64 ? 128 : 64;
}

/* print.cc */
std::string type_name(Type type);
std::string absolute_path(const char *path);
std::string print_unit(const Unit &unit);

} // namespace holdfast

#endif
