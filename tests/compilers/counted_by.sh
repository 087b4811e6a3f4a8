#!/usr/bin/env bash
# The counted_by attribute, which GCC has from version 15 on. bench/compilers runs this with each GCC as `gcc`.
# shellcheck source=tests/plugin/support.sh
source "$(dirname "$0")/../plugin/support.sh"

(($(gcc -dumpversion | cut -d. -f1) >= 15)) || skip "this needs GCC 15"

test_the_count_bounds_an_access() {
    cat >test.c <<'END'
#include <stdlib.h>
#include <string.h>
struct stack { int count; short items[] __attribute__((counted_by(count))); };
__attribute__((noipa)) int at(struct stack *s, int i) { return s->items[i]; }
__attribute__((noipa)) int pop(struct stack *s) { return s->items[--s->count]; }
__attribute__((noipa)) void clear(struct stack *s, size_t bytes) { memset(s->items, 0, bytes); }
int main(int count, char **arguments) {
    struct stack *s = calloc(1, 100);
    s->count = 4;
    clear(s, count == 3 ? 9 : 8);
    int top = pop(s);
    return top + at(s, count == 2 ? 3 : 2);
}
END
    for level in -O0 -O2; do
        expect 0 checked_gcc "$level" test.c
        expect 0 ./a.out
        expect "$aborted" ./a.out index
        has err 'at: necessary check failed: s->items\[i\] is in bounds \(index = 3, size = 3\)'
        expect "$aborted" ./a.out length too
        has err 'clear: necessary check failed: memset at s->items is in bounds \(offset = 0, length = 9, size = 8\)'
    done
}

run_tests "$@"
