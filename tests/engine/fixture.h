/* A cmocka fixture for the engine: each test gets an arena and a store of terms, and writes its functions briefly. */
#ifndef HOLDFAST_TESTS_ENGINE_FIXTURE_H
#define HOLDFAST_TESTS_ENGINE_FIXTURE_H

#include "engine/schedule/schedule.h"
#include "tests/support/sandbox.h"

#define engine_test(function) cmocka_unit_test_setup_teardown(function, fixture_enter, fixture_leave)
#define TEST(name) static void name(void **state __attribute__((unused)))

int fixture_enter(void **state);
int fixture_leave(void **state);

/* Parses JSON, in which quotes may be single. It is freed when the test ends. */
json_object *fixture_json(const char *text);

/* A promoted and linked function. `variables` has "NAME KIND TYPE [,more fields]" for each, between semicolons; signed
 * overflow is undefined. `blocks` has "[statements], [end]" for each, between bars. $NAME stands for a variable's
 * number. A forget, and a call that writes, may change all memory. */
Function *fixture_function(const char *variables, const char *blocks);
Flow *fixture_flow(const char *variables, const char *blocks);

/* These are of the latest function. */
int variable_named(const char *name);
Term symbol_named(Role role, const char *name);
const char *with_names(const char *text);

Solver *fixture_solver(void);
/* One that has only a function with these variables, for the parts that need no more. */
Analysis *fixture_bare_analysis(const char *variables);

#endif
