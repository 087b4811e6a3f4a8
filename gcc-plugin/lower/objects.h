/* What a declaration alone says about the object or function that it names. */
#ifndef HOLDFAST_PLUGIN_LOWER_OBJECTS_H
#define HOLDFAST_PLUGIN_LOWER_OBJECTS_H

#include "gcc-plugin/ir.h"

namespace holdfast {

/* Its name in the source, or null for one that the compiler made up. */
const char *source_name(tree decl);
/* Its name for the linker. */
const char *symbol_name(tree decl);

/* Whether `node` declares an ordinary object that no other declaration can stand for. */
bool is_distinct_object(tree node);
bool is_automatic(tree object);
bool is_constant_object(tree object);
/* For an object of static storage: whether this unit may have made a pointer to it. */
bool is_addressed(tree object);
/* A key for an object of static storage that is the same in every function. */
std::string global_key(tree object);

/* What an object of static storage holds when the program starts, in hexadecimal and without trailing zeros. False when
 * that is unknown, or too long. */
bool initial_bytes(tree object, std::string &hex);

/* In bytes, with what a flexible last member takes; -1 when that is not a constant. */
HOST_WIDE_INT object_size(tree object);
Operand integer_operand(tree constant);

/* Its size in bytes, or -1 when that is not a constant. */
HOST_WIDE_INT size_in_bytes_of(tree type);
/* Whether the array that `array` refers to really ends where its type says. */
bool has_reliable_length(tree array);
/* An array of several elements that ends a struct. It may have been given more room than it declares. */
bool is_sized_last_field(tree array);

} // namespace holdfast

#endif
