#!/usr/bin/env bash
# The limits of docs/limits.md, and that large functions within them get their facts.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# write_function COUNT FORMAT: large.c has a function with that many lines of that form, and then a small one.
write_function() {
    {
        echo '#include <assert.h>'
        echo 'int large(int n) { int s = 0;'
        for ((i = 0; i < $1; i++)); do
            echo "${2//@/$i}"
        done
        echo 's++; assert(s >= 0); return s; }'
        echo 'int small(int n) { int i = 0, j = 0; for (; i < n; i++) j++; return j; }'
    } >large.c
}

is_skipped_because() {
    expect 0 env HOLDFAST_RECORD=records HOLDFAST_STRICT=1 holdfast-cc -S large.c
    has large.s 'small: proved check failed'
    expect 0 holdfast report --format json records
    json ".summary.loops.skipped_by_reason | keys == [\"$1\"]"
    json '.verdict == "unknown"'
    expect 0 holdfast accept records
    has holdfast.facts '^function small'
    lacks holdfast.facts '^function large'
}

all_loops_get_facts() {
    holdfast prove --json --effort quick large.c >out || true
    json "[.functions[0].loops[] | select(.invariants | length > 0)] | length == $1"
}

test_too_many_loops() {
    write_function 1001 'while (n > @) n--;'
    is_skipped_because 'it has more than 1000 loops'
}

test_too_deep_a_nest() {
    write_function 33 'for (int i@ = 0; i@ < n; i@++)'
    is_skipped_because 'its loops are nested more than 32 deep'
}

test_a_deep_nest_within_the_limit() {
    write_function 8 'for (int i@ = 0; i@ < n; i@++)'
    all_loops_get_facts 8
}

test_a_fact_reaches_past_many_loops() {
    write_function 40 'for (int i = @; i < n; i++) other += i;'
    sed -i '2s/$/ unsigned other = 0; for (int i = 0; i < n; i++) s += 2;/' large.c
    all_loops_get_facts 41
    json '.verdict == "proved"'
}

# The blocks times the variables are over 40 million, though few variables outlive their block.
test_thousands_of_branches_are_not_skipped() {
    write_function 4000 'if (n == @) return (n * 3 + @) / 5 % 7;'
    expect 0 holdfast prove --json --effort quick large.c
    json '.verdict == "proved"'
}

test_a_test_of_an_argument_reaches_past_hundreds_of_branches() {
    write_function 400 'if (t[@] > 0) return 0;'
    sed -i -e '1a int t[400];' -e '2s/$/ if (n < 5) return 0;/' -e 's/s >= 0/n > 4/' large.c
    expect 0 holdfast prove --json --effort quick large.c
    json '.verdict == "proved"'
}

# One write in each pair may change what the other wrote, also once the comparisons of writes have run out.
test_writes_beyond_the_budget_still_alias() {
    {
        echo '#include <assert.h>'
        echo 'struct S {' && printf 'int g%d;\n' {1..1500} && echo '};'
        echo 'void copy(struct S *a, struct S *b) { int k = 3;'
        for ((i = 1; i <= 1500; i++)); do
            echo "a->g$i = b->g$i;"
        done
        echo 'b->g1 = 1; a->g1 = 2; assert(b->g1 == 1);'
        echo 'assert(k == 3); }'
    } >large.c
    holdfast prove --json --effort quick large.c >out || true
    json '[.functions[0].obligations[] | select(.kind == "assert") | .verdict] == ["unknown", "proved"]'
}

test_a_call_forgets_each_of_many_globals() {
    {
        echo '#include <assert.h>'
        printf 'int g%d;\n' {1..300}
        echo 'void other(void); void set(void) {' && printf 'g%d = 1;\n' {1..300}
        echo 'other(); g1 = 1;'
        echo 'assert(g1 == 1);'
        echo 'assert(g300 == 1); }'
    } >large.c
    holdfast prove --json --effort quick large.c >out || true
    json '[.functions[0].obligations[].verdict == "proved"] == [true, false]'
}

test_a_join_of_too_many_values_proves_nothing_false() {
    {
        echo '#include <assert.h>'
        echo 'void pick(int n) {' && printf 'int v%d = 0;\n' {1..500}
        echo 'switch (n) {'
        for ((i = 1; i <= 500; i++)); do
            echo "case $i: v$i = 1; break;"
        done
        echo '} assert(v499 <= 1);'
        echo 'assert(v500 == 0); }'
    } >large.c
    holdfast prove --json --effort quick large.c >out || true
    json '[.functions[0].obligations[].verdict == "proved"] == [true, false]'
}

test_too_large_a_conf() {
    truncate -s 100G holdfast.conf
    expect 2 holdfast config
    says 'holdfast.conf: .*larger than the limit of 1 MB'
}

run_tests "$@"
