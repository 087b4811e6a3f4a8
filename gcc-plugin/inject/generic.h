/* A few constructors that let a function be written in GCC's GENERIC trees much as it would be in C. */
#ifndef HOLDFAST_PLUGIN_INJECT_GENERIC_H
#define HOLDFAST_PLUGIN_INJECT_GENERIC_H

#include "gcc-plugin/compat.h"

namespace holdfast {

/* A static function that returns nothing. It will not be optimised, which would take longer than compiling many a small
 * file. */
tree declare_function(const char *name, const std::vector<tree> &parameter_types);
/* Gives its parameters. It is GCC's current function until end_function. */
std::vector<tree> begin_function(tree decl);
void end_function(tree body);
tree new_local(tree type);
tree new_static(tree type, const char *name);

/* A pointer to the C library's function, which is null at run time when the program has none. */
tree optional_function(const char *name, tree type);
tree call(tree function, const std::vector<tree> &arguments);

/* The right side is converted to the type of the left. */
tree set(tree target, tree value);
tree set(tree target, HOST_WIDE_INT value);
tree apply(tree_code code, tree left, tree right);
tree apply(tree_code code, tree left, HOST_WIDE_INT right);
tree update(tree_code code, tree target, HOST_WIDE_INT right);

tree element(tree array, tree index);
tree sequence(const std::vector<tree> &statements);
tree when(tree condition, tree then, tree otherwise = NULL_TREE);
tree repeat_while(tree condition, tree body);
tree leave();

} // namespace holdfast

#endif
