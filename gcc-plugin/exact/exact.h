/* The body that proofs of facts read leaves out whatever no fact is about: floats, the letters of long literals, which
 * function a pointer names. Two versions that differ only there would pass for the same. So for `diff --base` a
 * function also gets a digest of all its code, and an exact body, in which each such thing is an operation of unknown
 * meaning. docs/ir.md has the form, under "Exact bodies". */
#ifndef HOLDFAST_PLUGIN_EXACT_EXACT_H
#define HOLDFAST_PLUGIN_EXACT_EXACT_H

#include "gcc-plugin/lower/lower.h"

namespace holdfast {

/* Code as a text that is equal only for code that does the same. */
struct Description {
    std::string text;
    std::vector<tree> variables; /* the registers and objects that the text gives by their places in this list */
    std::map<tree, int> places;
    std::vector<tree> fields; /* each time that one is named */
    bool has_offsets = true;  /* otherwise fields go by their names alone */
};

/* describe.cc */
/* Whether it is an object that GCC has made to hold a constant, such as a long initialiser. */
bool is_literal_object(tree object);
/* Its tag, or else its typedef. */
std::string name_of_struct(tree type);
/* All that tells one object from another, but for its type and first value. */
std::string description_of_storage(tree object);
int place_of_variable(Description &description, tree variable);
void describe_tree(Description &description, tree node);
void describe_type(Description &description, tree type);
void describe_statement(Description &description, gimple *statement);
std::string digest_of(const std::string &text);

/* digest.cc. The function must be GCC's current one; this gives it its digests, objects and fields. */
void digest_function(Function &function);
/* The place and size of each field of the structs that those functions reach by name. */
const std::map<std::string, std::string> &layouts_of_fields();
/* By the key of each object of static storage that the file defines, a digest of its first value. */
std::map<std::string, std::string> digests_of_data();

/* floats.cc. A letter for the result and each parameter; and names that are empty where there is none. */
std::string kinds_of_signature();
std::string name_of_float_constant(tree value);
std::string name_of_float_operator(tree_code code, tree result, tree operand);

/* lower.cc. These stand in for the parts of the lowering that would approximate. */
void exact_parameters(Lowering &lowering);
void exact_statement(Lowering &lowering, gimple *statement);
Operand exact_value(Lowering &lowering, tree value);
Operand exact_address(Lowering &lowering, tree object);
/* For a `return` that gives no value that fits a register. */
Operand exact_lack_of_result(Lowering &lowering);
Operand exact_condition(Lowering &lowering, gcond *branch);
/* Whether its body can stand in the place of a call. */
bool can_be_inlined();

} // namespace holdfast

#endif
