#!/usr/bin/env bash
# An inlined callee sees a declared object through a pointer to its start, and through no other pointer.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

write_program() {
    cat >objects.c <<C
#include <assert.h>
static void set(int *p, int value) { p[0] = value; p[1] = value; }
static void set_both(int *p, int *q) { p[1] = 1; q[1] = 2; }
static void set_bytes(unsigned char *p) { p[0] = 9; p[1] = 9; }
static void bump(int *p) { ++*p; }
int main(void) {
    int a[4], x = 5;
    a[0] = a[1] = a[2] = 0;
    $1;
    assert($2);
    return 0;
}
C
}

# The assert really fails, and is not proved.
is_false() {
    write_program "$1" "$2"
    gcc objects.c -o objects
    expect 134 ./objects
    for level in -O0 -O2; do
        expect 1 holdfast prove --json --entry main objects.c -- "$level"
        json '.verdict != "proved"'
    done
}

is_true() {
    write_program "$1" "$2"
    expect 0 holdfast-cc -O2 objects.c -o objects
    is_empty err
    expect 0 ./objects
    expect 0 holdfast prove --json --entry main objects.c
    json '.verdict == "proved"'
}

test_array_through_its_start() {
    is_true 'set(a, 7)' 'a[1] == 7 && a[2] == 0'
    is_false 'set(a, 7)' 'a[1] == 0'
}

test_scalar_through_its_address() {
    is_true 'bump(&x)' 'x == 6'
    is_false 'bump(&x)' 'x == 5'
}

test_pointer_into_the_middle() {
    is_false 'set(a + 1, 7)' 'a[0] == 7'
    is_false 'set(a + 1, 7)' 'a[2] == 0'
}

test_two_pointers_to_one_array() {
    is_false 'set_both(a, a)' 'a[1] == 1'
}

test_pointer_of_another_type() {
    is_false 'set_bytes((unsigned char *)a)' 'a[1] == 9'
    is_false 'set_bytes((unsigned char *)a)' 'a[0] == 0'
}

run_tests "$@"
