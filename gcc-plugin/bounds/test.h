/* Writes the blocks of one check: a row of conditions that must all hold for it to fail. */
#ifndef HOLDFAST_PLUGIN_BOUNDS_TEST_H
#define HOLDFAST_PLUGIN_BOUNDS_TEST_H

#include "gcc-plugin/bounds/bounds.h"

namespace holdfast {

/* A test that is being written. Control reaches the cursor as long as the test may still fail. */
struct Test {
    const Bounds &bounds;
    Injection &injection;
    const Need &need;
    Cursor cursor;
    basic_block passed;
};

struct Shown {
    const char *name;
    tree value;
};

Test begin_test(const Bounds &bounds, Injection &injection, const Need &need, gimple *before);
/* Computes an expression at the cursor. */
tree value_of(Test &test, tree expression);
void pass_unless(Test &test, tree condition);
/* Each of these three ends the test. */
void pass(Test &test);
void fail(Test &test, const std::vector<Shown> &shown);
void fail_with_bytes(Test &test, Extent extent, tree length);

tree compare(tree_code code, tree left, tree right);
tree as_signed(tree number);
/* `size - amount`, or 0 where that would be negative. */
tree less(tree size, tree amount);
/* A pointer to a function of the C library, which is null at run time if the program has none. NULL_TREE when this file
 * has one of its own. */
tree library_function(built_in_function which, const char *name);

/* input.cc */
void test_input(const Bounds &bounds, Injection &injection, const Need &need, Extent extent);

} // namespace holdfast

#endif
