#!/usr/bin/env bash
# Changes that keep behaviour break nothing.
# shellcheck source=tests/baseline/support.sh
source "$(dirname "$0")/support.sh"

test_an_unchanged_tree_keeps_every_fact_anywhere_and_at_any_level() {
    HOLDFAST_EFFORT=deep accept_loops
    mkdir ../elsewhere
    cp holdfast.conf holdfast.facts loops.c ../elsewhere
    cd ../elsewhere
    export HOLDFAST_CACHE_DIR=$PWD/cache
    for level in -O0 -O2 -O3; do
        record loops.c "$level"
        is_empty err
        all_kept
    done
}

test_a_loop_that_begins_with_a_loop_is_the_same_at_any_level() {
    printf '%s\n' 'int less(int);' 'int split(int i, int j) {' '  for (;;) {' '    while (less(++i))' '      less(0);' \
        '    if (--j < i)' '      return i;' '  }' '}' >split.c
    record split.c
    expect 0 holdfast accept records
    record -O0 split.c
    all_kept
}

test_a_function_without_facts_takes_none_from_a_lookalike() {
    echo 'int first(int a, int b) { return 7 / (a | 1); }' >first.c
    record first.c
    expect 0 holdfast accept records
    echo 'int second(int a) { return 7 / (a | 1); }' >second.c
    rm -r records
    record second.c
    compare 2
    has err 'nothing was compared'
    json 'all(.facts[]; .status == "gained")'
}

test_accepting_again_changes_nothing() {
    HOLDFAST_EFFORT=deep accept_loops
    cp holdfast.facts before
    record loops.c
    expect 0 holdfast accept records
    cmp before holdfast.facts
}

test_renamed_variables_and_functions() {
    accept_loops
    edit 's/\bw\b/out/g; s/\bin\b/cursor/g; s/\btally->/t->/g; s/\*tally,/*t,/; s/squeeze/compact/'
    all_kept
    json 'any(.facts[]; .function == "compact" and .expr == "out <= r")'
    edit 's/\bw\b/swap/g; s/\br\b/w/g; s/\bswap\b/r/g'
    all_kept
    expect 0 holdfast accept records
    has holdfast.facts 'invariant: r <= w'
}

test_other_spellings_of_a_loop() {
    accept_loops
    edit 's/for (int k = first; k < last; k++)/int k = first; while (last > k)/; s/notify(k + 1)/notify(++k)/'
    all_kept
    edit 's/int letter = \*in++;/int letter = in[0]; in += 1;/'
    all_kept
    edit 's/while (node && node->key != key) {/for (;;) { if (!node || key == node->key) break;/'
    all_kept
}

test_ordinary_refactorings() {
    cp "$repository/tests/baseline/refactorings.c" .
    record -DOLD -O0 refactorings.c
    expect 0 holdfast accept records
    record -D_FORTIFY_SOURCE=2 refactorings.c
    is_empty err
    compare 0
}

test_a_field_added_to_a_struct() {
    accept_loops
    edit 's/^    int total;/    long added; int total;/; s/^    int key;/    char added[9]; int key;/'
    all_kept
}

test_a_function_moved_to_another_file() {
    accept_loops
    { echo 'int notify(int position);' && sed -n '/^void announce/,$p' original; } >other.c
    edit "/^void announce/,\$d"
    record other.c
    all_kept
    json 'any(.facts[]; .function == "announce" and .file == "other.c")'
    sed -i 's/k + 1/k + 2/' other.c
    record other.c
    is_broken call notify
}

test_a_counter_with_a_new_meaning_is_unmatched() {
    accept_loops
    edit 's/int k = first; k < last/int k = first + 1; k <= last/; s/notify(k + 1)/notify(k)/'
    compare 0
    json 'any(.facts[]; .function == "announce" and .status == "unmatched")'
}

test_a_test_that_moves_to_the_end_of_the_body() {
    accept_loops
    edit 's/while (node && node->key != key) {/if (node \&\& node->key != key) do {/
          /depth++/{n;s/}/} while (node \&\& node->key != key);/}'
    compare 0
    edit 's/while (left--) {/if (left--) do {/; /total += letter/{n;s/}/} while (left--);/}'
    compare 0
    expect 0 holdfast accept records
    cp original loops.c
    record loops.c
    compare 0
}

test_a_counter_that_gave_way_to_a_pointer_is_unmatched() {
    echo 'void clear(int *a, int n) { int i; for (i = 0; i < n; i++) a[i] = 1; for (i = 0; i < n; i++) a[i]++; }' >original
    cp original loops.c
    record loops.c
    expect 0 holdfast accept records
    edit 's/for (i = 0; i < n; i++) a\[i\]++/for (int *p = a; p < a + n; p++) ++*p/'
    compare 0
    json '.summary.unmatched > 0'
}

test_a_new_loop_does_not_take_an_old_one_s_facts() {
    accept_loops
    edit 's/^    for (int k = first; k < last; k++)/    for (int k = 0; k < 3; k += 3) notify(0);\n&/'
    compare 0
    json '[.facts[] | select(.function == "announce" and .status == "kept" and .kind == "call")] | length == 1'
}

run_tests "$@"
