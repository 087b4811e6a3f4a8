#!/usr/bin/env bash
# What `holdfast prove` shows of the engine: the graph, explanations, the time limit and where a function is.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

test_graphviz_accepts_the_graph() {
    cat >nest.c <<'END'
#include <assert.h>
struct text { const char *at; int left; };
int count(struct text *t, int n) {
    int sum = 0;
    for (int i = 0; i < n; i++)
        for (; t->left > 0; t->left--, t->at++)
            sum++;
    assert(sum >= 0);
    return sum;
}
void again(int n) { while (n > 0) n--; }
END
    expect 0 holdfast prove --emit dot nest.c
    has out ' -> '
    dot -Tsvg out >graph.svg 2>err
    is_empty err
}

test_explain() {
    cat >float.c <<'END'
#include <assert.h>
void scale(float x) { int n = (int)(x * x); assert(n >= 0); }
END
    expect 1 holdfast prove --json --explain float.c
    json '.functions[0].obligations[0] | .verdict == "unknown" and (.reason | contains("line 2 that is not modelled"))'
}

test_when_the_time_is_out_nothing_is_proved_or_cached() {
    write_sample
    expect 1 holdfast prove --json --timeout 0.000001 squeeze.c
    json '.verdict == "unknown"'
    says 'time ran out'
    expect 0 holdfast prove --json squeeze.c
    json '[.functions[].obligations[] | select(.kind == "assert").verdict] == ["proved"]'
}

test_a_function_that_replaces_the_c_library_s_has_obligations_of_its_own() {
    printf '%s\n' '#include <assert.h>' '#include <stdlib.h>' \
        'int atoi(const char *text) { assert(text); return 0; } int main(void) { return atoi(0); }' >atoi.c
    expect 1 holdfast prove --json --entry main atoi.c
    json '.verdict == "refuted" and (.functions[0] | .name == "atoi" and .file == "atoi.c" and .line == 3)'
}

run_tests "$@"
