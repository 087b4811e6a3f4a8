#!/usr/bin/env bash
# The assume attribute, which GCC has from version 13 on. bench/compilers runs this with each GCC as `gcc`.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

(($(gcc -dumpversion | cut -d. -f1) >= 13)) || skip "this needs GCC 13"

# verdicts CONDITION STATEMENTS: those of the function that assumes the one and runs the other.
verdicts() {
    echo "#include <assert.h>
        int g, t[8], get(void); int f(int n, int *p) { __attribute__((assume($1))); $2; return 0; }" >test.c
    holdfast prove --json test.c >out || true
    json '[.functions[].name] == ["f"]'
    jq -r '[.functions[].obligations[].verdict] | join(" ")' out
}

test_an_assumption_is_used() {
    equal "$(verdicts 'n > 0' 'int i = 0; while (i < n) i++; assert(i == n)')" proved
    equal "$(verdicts 'n > 0 && n < 100' 'int i = 0; while (i < n) i++; assert(i == n)')" proved
    equal "$(verdicts '*p >= 0 && *p < 8' 'return t[*p]')" proved
    equal "$(verdicts 'n > 0 && n < 100' 'assert(n != 50)')" refuted
}

test_it_is_not_evaluated() {
    equal "$(verdicts 't[n] > 0 && 8 / n > 0' '')" ''
    equal "$(verdicts '(g = 1) && n > 0' 'assert(g == 1)')" unknown
    equal "$(verdicts 'get() && n > 0' 'assert(n > 0)')" unknown
}

test_a_build_stays_quiet() {
    verdicts 'n > 0 && n < 8' 'for (int i = 0; i < n; i++) t[i] = i' >/dev/null
    HOLDFAST_RECORD=records expect 0 holdfast-cc -O2 -Wall -fchecking -c test.c
    is_empty err
}

run_tests "$@"
