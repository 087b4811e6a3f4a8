/* What the parts of the lowering share. lower_function in body.cc is the way in. */
#ifndef HOLDFAST_PLUGIN_LOWER_LOWER_H
#define HOLDFAST_PLUGIN_LOWER_LOWER_H

#include "common/settings.h"
#include "gcc-plugin/ir.h"
#include "gcc-plugin/lower/objects.h"

namespace holdfast {

/* Facts that hold throughout a function. The maps are only looked up, so their order never reaches the IR. */
struct Survey {
    std::set<tree> address_taken;
    std::map<tree, std::vector<gimple *>> definitions; /* of each register */
    std::map<tree, tree> pointees;                     /* the one object that a register can point into */
    std::set<tree> unevaluated;                        /* temporaries for operands that C does not evaluate */
};

struct Scopes {
    std::map<tree, int> numbers;          /* of each BLOCK */
    std::map<tree, Scope> ranges;         /* of each declaration in an inner BLOCK */
    std::map<tree, tree> variable_arrays; /* from the pointer that GCC made for a VLA to the VLA */
    std::vector<int> parents, lasts;      /* by number: the scope around it, and the last one inside it */
};

struct Lowering {
    Function *function = nullptr;
    const Settings *settings = nullptr;
    Survey survey;
    Scopes scopes;
    std::map<tree, int> registers;
    std::map<tree, int> addresses;
    std::map<std::string, int> views;
    int block = 0;
    location_t location = UNKNOWN_LOCATION;
    const gimple *source = nullptr;
    bool is_exact = false; /* gcc-plugin/exact lowers what would be approximated */
};

/* A load or a store: its view, and the address and further bytes that index it. */
struct Access {
    int view = NONE; /* NONE when the IR cannot express it */
    std::vector<Operand> indexes;
};

/* access.cc */
Access describe_access(Lowering &lowering, tree reference);
tree innermost_of(tree reference);
tree with_innermost(tree reference, tree innermost, tree index);
/* For a load that no view expresses, such as of a float or a whole struct. */
void emit_unmodelled_load(Lowering &lowering, tree source);
void emit_effect(Lowering &lowering, const char *name, const std::vector<Operand> &operands, int result = NONE);
/* A store that has no view. `source` is what is stored, and may be null. */
void emit_unmodelled_store(Lowering &lowering, tree target, tree source);
void emit_forget_of(Lowering &lowering, tree reference, const char *cause);

/* assignment.cc */
/* Whether the IR has an operation for it. */
bool has_operation(tree_code code);
void lower_assignment(Lowering &lowering, gassign *assignment);
void assign(Lowering &lowering, tree target, Operand value, tree source = NULL_TREE);
Operand lower_comparison(Lowering &lowering, tree_code code, tree left, tree right);
Operand advance(Lowering &lowering, Operand address, Operand bytes);
Operand lower_address(Lowering &lowering, tree reference);

/* body.cc */
void lower_function(Function &function, const Settings *settings);
Function lower_exactly(const Settings *settings);

/* call.cc */
void lower_call(Lowering &lowering, gcall *call);
void lower_asm(Lowering &lowering, gasm *statement);
void emit_barrier(Lowering &lowering, int destination);
bool reports_failed_assert(const Settings *settings, tree callee);
bool is_standard_assert_function(tree callee);
bool is_failed_assert(const Settings *settings, gimple *statement);

/* finish.cc */
void finish_function(Lowering &lowering);

/* kinds.cc */
bool same_source_type(tree a, tree b);
std::string type_key(tree type);
std::string storage_kind(tree reference);

/* obligations.cc */
void require_valid_access(Lowering &lowering, tree reference);
void require_divisor(Lowering &lowering, Operand divisor);
void require_room(Lowering &lowering, tree pointer, tree length);

/* scopes.cc */
Scopes number_scopes(tree function_decl);
int scope_of(const Scopes &scopes, const gimple *statement);
std::set<int> scopes_before(const Scopes &scopes, basic_block block);

/* survey.cc */
Survey survey_function(function *body);
gassign *only_definition(const Survey &survey, tree name);
bool is_unevaluated(const Survey &survey, gimple *statement);
bool is_never_assigned(const Survey &survey, tree name);
tree object_pointed_into(const Survey &survey, tree pointer);

/* variables.cc */
Type type_of(tree type);
bool is_modelled(tree type);
bool same_type(Type a, Type b);
bool is_register(tree node);
Variable variable_of_type(tree type, Kind kind);
int add_variable(Lowering &lowering, const Variable &variable);
int new_temporary(Lowering &lowering, tree type);
int register_variable(Lowering &lowering, tree name);
int address_variable(Lowering &lowering, tree object);
Scope visibility_of(const Lowering &lowering, tree decl);
HOST_WIDE_INT signed_bytes(unsigned HOST_WIDE_INT bytes);
Operand variable_operand(int variable);
Operand constant_operand(HOST_WIDE_INT value);
Operand operand_of(Lowering &lowering, tree value);
Statement &emit(Lowering &lowering, Op op, int destination, const std::vector<Operand> &operands);
Operand compute(Lowering &lowering, Op op, tree type, const std::vector<Operand> &operands);
Operand approximation(Lowering &lowering, tree type);
void emit_any(Lowering &lowering, int destination, const char *origin);
Statement &emit_forget(Lowering &lowering, const char *cause, Operand pointer, Operand size);

/* attributes.cc */
std::vector<Promise> promises_of(tree function);
void tell_allocated_size(Lowering &lowering, gcall *call, int result);

} // namespace holdfast

#endif
