/* A cmocka fixture: each test runs in an empty folder of its own, which is also its HOME, with no HOLDFAST_ or XDG_
 * variable. */
#ifndef HOLDFAST_TESTS_SUPPORT_SANDBOX_H
#define HOLDFAST_TESTS_SUPPORT_SANDBOX_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define sandboxed_test(function) cmocka_unit_test_setup_teardown(function, sandbox_enter, sandbox_leave)

int sandbox_enter(void **state);
int sandbox_leave(void **state);

/* An absolute path in the sandbox, valid until the next call. */
const char *sandbox_path(const char *relative);

/* Writes a file, and makes the folders above it. */
void sandbox_write(const char *path, const char *text);
bool sandbox_has(const char *path);

void assert_contains(const char *text, const char *part);

/* Compares a malloc'd string, and frees it. */
void assert_owned_equal(char *actual, const char *expected);

#endif
