#!/usr/bin/env bash
# What `holdfast prove` shows of the engine: the graph, the inputs of refutations, explanations and the time limit.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# verdicts WORDS ARGUMENT...: the verdicts on the asserts, in order.
verdicts() {
    holdfast prove --json "${@:2}" >out || true
    equal "$(jq -r '[.functions[].obligations[] | select(.kind == "assert").verdict] | join(" ")' out)" "$1"
}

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

test_a_refutation_names_inputs_that_do_fail() {
    cat >wrong.c <<'END'
#include <assert.h>
int next(void);
struct box { int size; };
void fill(int n, const struct box *box, const int *a) {
    int sum = 0;
    for (int i = 0; i < n; i++)
        sum += 3;
    assert(sum != 12 || box->size != 7 || a[2] != -5 || next() != 9);
}
END
    expect 1 holdfast prove --json wrong.c
    json '.functions[0].obligations[0].inputs | .n == 4 and .["box->size"] == 7 and .["a[2]"] == -5'
    json '.functions[0].obligations[0].inputs | to_entries | any((.key | startswith("next()")) and .value == 9)'
}

test_what_cannot_vary_is_no_input() {
    cat >fixed.c <<'END'
#include <assert.h>
static const int table[3] = {1, 2, 3};
extern const int limit;
union word { int a, b; };
void work(void);
void constant(unsigned i) { if (i < 3) assert(table[i] > 0); }
void foreign(void) { int before = limit; work(); assert(before == limit); }
void overlaid(union word *u) { assert(u->a == u->b); }
void bytes(int *p, int i) { if (i == 0 && p[i] == 0) assert(*(unsigned char *)p == 0); }
void undefined(int a, int b) { if (b == -1 && a % b == 0) assert(a != -2147483647 - 1); }
END
    holdfast prove --json fixed.c >out || true
    json '[.functions[].obligations[] | select(.kind == "assert").verdict != "refuted"] | length == 5 and all'
}

test_assert_functions() {
    cat >custom.c <<'END'
void check_failed(int line);
#define CHECK(c) ((c) ? (void)0 : check_failed(__LINE__))
void halve(unsigned n) {
    unsigned half = n / 2;
    CHECK(half <= n);
    CHECK(half < n);
}
END
    verdicts '' custom.c
    verdicts 'proved refuted' --assert-functions other,check_failed custom.c
}

test_explain() {
    cat >float.c <<'END'
#include <assert.h>
void scale(float x) { int n = (int)(x * x); assert(n >= 0); }
END
    expect 1 holdfast prove --json --explain float.c
    json '.functions[0].obligations[0] | .verdict == "unknown" and (.explanation | contains("approximated"))'
}

test_when_the_time_is_out_nothing_is_proved_or_cached() {
    write_sample
    expect 1 holdfast prove --json --timeout 0.000001 squeeze.c
    json '.verdict == "unknown"'
    says 'time ran out'
    verdicts proved squeeze.c
}

test_a_congruence_does_not_hide_a_bound() {
    printf '%s\n' '#include <assert.h>' \
        'void f(int n) { unsigned char c = 0; int i = 0; for (; i < n; i++) c++; assert(i >= 0); }' >bound.c
    expect 0 holdfast prove --json --effort quick bound.c
    json '.verdict == "proved"'
}

test_remainder_by_a_variable_is_exact() {
    printf '%s\n' '#include <assert.h>' \
        'void f(int n, int d) { if (d < 1) return; int q = n / d, r = n % d; assert(d * (q * d + r) == d * n); }' \
        'void g(int n, int d) { if (d < 1) return; int r = n % d; assert(r >= 0); }' >rest.c
    expect 1 holdfast prove --json rest.c
    json '[.functions[] | {(.name): (.obligations[] | select(.kind == "assert").verdict)}] | add ==
              {"f": "proved", "g": "refuted"}'
}

run_tests "$@"
