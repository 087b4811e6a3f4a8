/* Necessary checks on single accesses. check_accesses in bounds.cc is the way in.
 *
 * A pointer does not tell how large its object is. So one that may come from a declaration or an allocation in this
 * file gets two shadow variables: how many bytes of the object lie before it, and the object's size.
 *
 *     p = malloc(n);      p.back = 0;  p.size = n;
 *     q = p + i;          q.back = p.back + i;  q.size = p.size;
 *     *q = 0;             fails unless q.back < q.size
 *     q = elsewhere();    q stands in the middle of an object that fills all memory, so its checks pass
 *
 * Shadows are plain unsigned numbers. They make no pointer escape, and GCC folds them like any others. */
#ifndef HOLDFAST_PLUGIN_BOUNDS_BOUNDS_H
#define HOLDFAST_PLUGIN_BOUNDS_BOUNDS_H

#include "gcc-plugin/inject/inject.h"

namespace holdfast {

/* The most values that the message of such a check shows. */
const size_t ACCESS_VALUES = 3;

/* So many bytes from a pointer, or from the start of a declared object or a literal. */
struct Address {
    tree pointer = NULL_TREE; /* a register, or the null pointer */
    tree object = NULL_TREE;
    tree offset = NULL_TREE;  /* in sizetype */
    tree counted = NULL_TREE; /* in place of those two, the size of a field that has `counted_by` */
};

enum Rule {
    RULE_INDEX,  /* the address has only an offset, which is an index into an array of `length` elements */
    RULE_VALUE,  /* a load or a store of `length` bytes */
    RULE_BYTES,  /* a call reads or fills `length` bytes */
    RULE_STRING, /* a call reads up to a zero */
    RULE_COPY,   /* a call copies the string at `source` */
    RULE_APPEND, /* it puts that after the string which is there, or at most `length` letters of it */
    RULE_FORMAT, /* a call prints, at most `length` bytes if that is given */
    /* A call writes at most `length` bytes, and only its result tells how many. That is: */
    RULE_INPUT,    /* their number */
    RULE_ELEMENTS, /* a number of elements, whose size is the second argument */
    RULE_TEXT,     /* the length of a string */
    RULE_LINE      /* the string, or null */
};

inline bool is_input(Rule rule) {
    return rule >= RULE_INPUT;
}

/* What a statement needs of one object, and is not proved to have. */
struct Need {
    gimple *statement = nullptr;
    Rule rule = RULE_VALUE;
    tree subject = NULL_TREE; /* the reference, or the call's argument */
    Address address = {};
    tree length = NULL_TREE;
    tree source = NULL_TREE;
    unsigned position = 0;    /* among a call's arguments: of the source if there is one, or else of the subject */
    HOST_WIDE_INT reach = -1; /* it stays within so many bytes after the pointer; negative when that is not known */
};

/* A statement's uid, which its copies keep; one of its operands; and how deep in that an index lies. */
typedef std::tuple<unsigned, unsigned, int> Subject;

/* What the engine found of the obligations that the lowering made. */
struct Verdicts {
    std::map<Subject, HOST_WIDE_INT> open_indexes; /* with the length of the array */
    std::set<Subject> inside;                      /* whole operands that are proved to lie in their object */
};

enum SourceKind {
    SOURCE_UNKNOWN,
    SOURCE_ADDRESS,
    SOURCE_BLOCK,  /* a new one of `size` bytes */
    SOURCE_SEARCH, /* null, or somewhere in the object of `address`, as from strchr */
    SOURCE_LOAD,
    SOURCE_RESULT /* of any other direct call */
};

/* Where the pointer that a statement assigns comes from. */
struct Source {
    SourceKind kind = SOURCE_UNKNOWN;
    Address address = {};
    tree size = NULL_TREE;
    bool is_heap = false;
};

/* How badly a pointer's extent is wanted. To pass it to every function that reads a field would cost too much. */
enum Demand { DEMAND_NONE, DEMAND_LOCAL, DEMAND_FROM_CALLERS };

/* What holds a pointer: a register, a function's result, or a place in memory as one function sees it. */
struct Holder {
    /* Of its values that have an extent, the fewest bytes that one has after it. Negative when that varies. */
    HOST_WIDE_INT room = HOST_WIDE_INT_MAX;
    bool is_heap = false;
    bool is_opaque = false; /* an asm assigns it */
    Demand demand = DEMAND_NONE;
    int family = NONE; /* the holders of one function that pass values to each other */
};

/* Which of a file's pointers have an extent that some access needs. */
struct Flow {
    std::vector<Holder> holders;
    std::map<std::tuple<tree, tree, HOST_WIDE_INT>, int> numbers; /* only looked up, so its order does not matter */
    bool trusts_heap = true;
};

struct Extent {
    tree back, size;
};

/* The parameters that a copy of a function has gained. */
struct Signature {
    std::vector<unsigned> positions; /* of the pointers whose shadows follow, in `shadows` */
    std::vector<Extent> shadows;
    tree result = NULL_TREE; /* points at where the result's two shadows go */
};

/* What the steps share about a file. */
struct Bounds {
    const Settings *settings = nullptr;
    Verdicts verdicts;
    std::vector<cgraph_node *> functions;
    std::map<tree, Signature> copies;
    std::set<tree> keeps_blocks; /* the functions that cannot resize a block, nor ask for its usable size */
    Flow flow;
};

struct Shadow {
    Extent extent = {};
    tree temporary = NULL_TREE; /* the holder, if GCC made it for one expression */
    /* Of a place in memory: the pointer that this function stored there, and the one that it stored through. */
    tree value = NULL_TREE, base = NULL_TREE;
};

/* The shadows of GCC's current function, by holder. */
typedef std::map<int, Shadow> Shadows;

/* A check, and where it goes. One that stands before a loop answers for all of its iterations. */
struct Guard {
    Need need;
    gimple *before = nullptr;
    tree runs = NULL_TREE;  /* that the loop runs at all */
    tree steps = NULL_TREE; /* how often it repeats */
    HOST_WIDE_INT stride = 0;
};

/* bounds.cc. `survey_accesses` comes before any other check is injected. */
Bounds survey_accesses(const Unit &unit, const Plan &plan, const Settings *settings);
void check_accesses(Bounds &bounds, Injection &injection);
std::vector<gimple *> statements_of(const cgraph_node *node);

/* addresses.cc */
bool is_data_pointer(tree value);
tree as_size(tree number);
Address address_in(tree pointer);
/* `bytes` may be null. It gets a negative number when the size varies. */
Address address_of(tree reference, HOST_WIDE_INT *bytes = nullptr);
HOST_WIDE_INT certain_size(tree object);
Source source_of(gimple *statement);

/* needs.cc */
void note_verdicts(Verdicts &verdicts, const Function &function, const std::set<const Statement *> &proved);
std::vector<Need> needs_of(const Verdicts &verdicts, gimple *statement);

/* counted.cc. The same place within a field that has `counted_by`, if it lies in one. */
Address counted_address(const Need &need);

/* library.cc */
const char *library_name(const gimple *statement);
void add_library_needs(gcall *call, std::vector<Need> &needs);
Source source_of_call(gcall *call);
bool may_trust_heap();
std::set<tree> functions_that_keep_blocks(const std::vector<cgraph_node *> &functions);
bool may_resize_block(const std::set<tree> &keeps_blocks, gimple *statement);
bool may_end_object(gimple *statement);

/* format.cc. With its zero; negative when there is no limit. */
HOST_WIDE_INT longest_output(const char *format);

/* flow.cc. Extents enter and leave only the functions that are `open`. */
Flow find_flow(const Bounds &bounds, const std::set<tree> &open);
/* `holder` is a register, a reference to memory, or a function for its result. NONE unless it has shadows. */
int tracked_holder(const Flow &flow, tree holder);
int family_of(const Flow &flow, tree pointer);
bool needs_check(const Flow &flow, const Need &need);

/* copies.cc */
void copy_functions(Bounds &bounds);
bool is_in_cycle(cgraph_node *node, bool counts_itself);

/* shadows.cc */
Extent unknown_extent();
Extent extent_at(const Bounds &bounds, Shadows &shadows, const Address &address);
Shadows shadows_of_parameters(const Bounds &bounds);
/* False when there was nothing to do. */
bool maintain_shadows(const Bounds &bounds, Shadows &shadows, const std::vector<gimple *> &statements);
tree computed(gimple_seq &code, tree expression, location_t location);

/* hoist.cc */
void hoist_guards(std::vector<Guard> &guards);

/* guard.cc */
void emit_guard(const Bounds &bounds, Injection &injection, const Guard &guard, Extent extent);

/* spelling.cc */
std::string spell_expression(tree expression);

} // namespace holdfast

#endif
