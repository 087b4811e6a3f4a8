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

enum Kind { KIND_PARAMETER, KIND_LOCAL, KIND_TEMPORARY, KIND_MEMORY, KIND_ARRAY, KIND_ADDRESS };

struct Scope {
    int first = NONE;
    int last = NONE;
};

/* What an array stands for. docs/ir.md explains the fields. */
struct View {
    std::string path;
    std::string kind;
    tree of = NULL_TREE;
    int object = NONE;
    HOST_WIDE_INT offset = 0;
    HOST_WIDE_INT size = 0; /* 0 when the variable is no view */
    std::vector<HOST_WIDE_INT> strides;
    HOST_WIDE_INT start = 0, span = 0, least_span = 0;
    HOST_WIDE_INT bit = 0, bits = 0;
    bool is_ragged = false;
};

struct Variable {
    Type type;
    Kind kind = KIND_TEMPORARY;
    std::string name;
    tree source_type = NULL_TREE;
    tree decl = NULL_TREE; /* the register, or the object that it is the address of */
    bool overflow_undefined = false;
    bool hidden = false;
    bool is_private = false; /* of an address: no pointer of unknown origin can reach its object */
    int position = NONE;
    int into = NONE;
    HOST_WIDE_INT field_size = 0; /* of the array in a struct whose start it is */
    bool is_last_field = false;
    Scope scope;
    View view;
    /* Of memory that the engine has named in its plan: */
    int pointer = NONE;         /* the variable that it is reached through */
    tree reference = NULL_TREE; /* one of the program's own accesses to it */
    int rank = 0;
};

// clang-format off
enum Op {
    OP_COPY, OP_ADD, OP_SUB, OP_MUL, OP_DIV, OP_REM, OP_MIN, OP_MAX, OP_AND, OP_OR, OP_XOR, OP_SHL, OP_SHR,
    OP_NEG, OP_ABS, OP_NOT, OP_EQ, OP_NE, OP_LT, OP_LE, OP_GT, OP_GE, OP_SELECT, OP_LOAD, OP_STORE,
    OP_ANY, OP_FORGET, OP_CALL, OP_ASSUME, OP_CHECK,
    /* These concern variables that may not have been met yet; finish_function replaces them. */
    OP_LEAVE_SCOPE, OP_END_LIFETIME
};
// clang-format on

struct Statement {
    Op op = OP_COPY;
    int destination = NONE;
    std::vector<Operand> operands;
    const char *word = nullptr; /* the origin, cause or kind of obligation */
    tree reference = NULL_TREE; /* of a load or a store; for the end of a lifetime, the object */
    HOST_WIDE_INT offset = 0;   /* of a forget, as is `kind` */
    std::string kind;
    tree indexed = NULL_TREE;  /* of a check: the element whose index it is about */
    tree enclosed = NULL_TREE; /* or the reference or argument that it keeps inside a whole object */
    tree callee = NULL_TREE;
    const char *effect = nullptr; /* a callee that only a run looks at */
    const char *format = nullptr; /* the literal before the further arguments of a call */
    bool writes = false;
    bool returns = false;
    bool usually_returns = false;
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

/* What a declaration promises of a pointer parameter. */
struct Promise {
    int position = NONE;
    bool is_non_null = false;
    int count_position = NONE;
    HOST_WIDE_INT count = 0;
};

struct Function {
    cgraph_node *node = nullptr;
    const char *skipped = nullptr;
    std::vector<int> loop_lines;
    std::vector<int> assert_lines;
    bool helper = false;
    bool is_idle = false; /* a helper only because a build has nothing to check in it */
    bool escapes = false;
    bool interposes = false;
    bool is_typed = false;
    std::vector<Promise> promises;
    std::vector<Variable> variables;
    std::vector<Block> blocks;
    std::vector<int> block_numbers; /* by GCC's index of the block */
    std::string source;             /* the JSON of what a model is shown, or empty */
    std::vector<Slot> slots;
    std::set<std::string> ambiguous;                       /* names whose meaning depends on the place in the body */
    std::string digest, signature;                         /* for comparisons; empty in a plain build */
    std::set<std::string> objects, static_objects, fields; /* that it names, likewise */
    std::string exact;                                     /* the JSON of its exact body, or empty */
};

/* Checks that a build would leave out: those of a grade, or those with a role. */
struct Omission {
    const char *field, *value, *reason;
};

/* A plain build leaves out the functions that it has no use for. */
enum Purpose { FOR_BUILD, FOR_RECORDED_BUILD, FOR_PROOF };

struct Unit {
    std::string file;
    std::string output;
    bool is_new_object = false;               /* no file has the object's name yet */
    std::vector<std::string> includes, flags; /* for a record */
    std::vector<Omission> leaves_out;         /* for a unit that gets no plan */
    bool is_for_model = false;
    Purpose purpose = FOR_BUILD;
    std::set<std::string> imports, exports;
    std::map<std::string, std::string> data;    /* a digest of each object's first value */
    std::map<std::string, std::string> layouts; /* and of each field's place */
    std::vector<Function> functions;
    std::vector<cgraph_node *> lowered; /* all that may get checks, with those that the engine has no use for */
};

inline bool is_present(const Operand &operand) {
    return operand.is_constant || operand.variable != NONE;
}

/* Wider arithmetic than two words would need the compiler's support library. */
inline unsigned widest_check_bits() {
    return BITS_PER_WORD >= 64 ? 128 : 64;
}

/* print.cc */
std::string type_name(Type type);
std::string absolute_path(const char *path);
std::string print_exact_body(const Function &function, bool can_be_inlined);
std::string print_unit(const Unit &unit);

} // namespace holdfast

#endif
