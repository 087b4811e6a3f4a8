#!/usr/bin/env bash
# Which checks a quick build compiles in, when a function has more facts than its budget.
# shellcheck source=tests/plugin/support.sh
source "$(dirname "$0")/support.sh"

# Leaves in out the results of the only function of code.c.
record_function() {
    HOLDFAST_RECORD=records expect 0 checked_gcc -O2 -c code.c
    jq '.results.functions[0]' records/*.json >out
}

test_outer_loops_are_checked_before_inner_ones() {
    cat >code.c <<'END'
void f(int *a, unsigned n, unsigned m) {
    for (unsigned i = 0; i < n; i++)
        for (unsigned j = 0; j < m; j++)
            a[j] += i;
    for (unsigned k = 0; k < m; k++)
        a[k] *= 3;
}
END
    record_function
    json 'all(.loops[]; any(.invariants[]; .relational))'
    json '[.loops[] | select(any(.invariants[]; .injected)) | .line] == [2, 5]'
}

test_a_second_fact_saves_no_entry_value() {
    cat >code.c <<'END'
unsigned f(char *to, const char *from, unsigned n) {
    while (n > 0 && *from) {
        *to++ = *from++;
        n--;
    }
    return n;
}
END
    record_function
    json '[.loops[0].invariants[] | select(.relational)] | length > 1'
    json '[.loops[0].invariants[] | select(.injected)] | length == 1'
}

test_only_the_strongest_necessary_condition_is_tested() {
    cat >code.c <<'END'
int table[16];
void f(int n) {
    for (int i = n; i > 0; i--)
        table[i] = table[i - 1];
}
END
    record_function
    json '[.loops[0].invariants[] | select(.grade == "necessary") | .expr] | length == 1 and (.[0] | test("<= 15$"))'
}

run_tests "$@"
