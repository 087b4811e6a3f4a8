#!/usr/bin/env bash
# What an edit breaks, in `diff` and in the build.
# shellcheck source=tests/baseline/support.sh
source "$(dirname "$0")/support.sh"

test_each_kind_of_fact_catches_its_slip() {
    accept_loops
    edit 's/r < length/r <= length/'
    is_broken continue 'r < length'
    is_broken invariant 'r <= length'
    is_broken index '\index < length'
    edit 's/r < length/r < length - 1/'
    is_broken exit 'length <= r'
    edit 's/int r = 0/int r = 1/'
    is_broken invariant '\entry(r) == 0'
    edit '/depth++/d'
    is_broken step '\next(depth) == depth + 1'
    edit 's/total += letter/total += left/'
    is_broken step '\next(tally->total) == in[0] + tally->total'
    edit 's/notify(k + 1)/notify(k)/'
    is_broken call 'notify: \arg1 == k + 1'
    edit 's/? depth : -1/? depth : -2/'
    is_broken return '\result >= -1'
    edit 's/letter > 19/letter > 20/'
    is_broken obligation 'index: 2 proved, 0 open'
}

test_a_broken_fact_comes_first_with_its_line_values_and_inputs() {
    accept_loops
    edit 's/depth++/depth += 2/'
    compare 1
    json '.facts[0] | .status == "broken" and .function == "depth_of" and .file == "loops.c"'
    json '.facts[] | select(.status == "broken" and .kind == "step") |
          .line == 31 and .values["\\next(depth)"] == .values.depth + 2 and .inputs["node->key"] != .inputs.key'
    json '[.facts[].status] | index("gained") > rindex("broken") and index("kept") > rindex("gained")'
    expect 1 holdfast diff records
    has out '^loops.c:31: broken: depth_of: step '
    has out '^    31 \| depth \+= 2;$'
    has out '^    from .*node = non-null'
    expect 0 holdfast accept records depth_of
    all_kept
}

test_the_build_warns_even_under_werror_and_logs_at_run_time() {
    cat >sum.c <<'C'
#include <stdio.h>
__attribute__((noipa)) int sum(int n) {
    int total = 0;
    for (int i = 0; i < n; i++)
        total += i;
    return total;
}
int main(void) { printf("%d\n", sum(5)); }
C
    record sum.c
    expect 0 holdfast accept records
    expect 0 holdfast-cc -O2 -Werror sum.c -o sum
    is_empty err
    sed -i 's/i++/i += 2/' sum.c
    expect 0 holdfast-cc -O2 -Werror sum.c -o sum
    has err '^sum.c:4:[0-9]+: warning: sum breaks an accepted fact: step: .*\[holdfast:broken\]$'
    expect 0 ./sum
    equal "$(cat out)" 6
    has err '^holdfast: sum.c:4: sum: baseline check failed: step: \\next\(i\) == i \+ 1 \(.*\\next\(i\) = 2'
    expect 134 env HOLDFAST_ON_FAIL=abort ./sum
}

test_a_fact_that_only_an_approximation_violates_is_unproved_and_checked() {
    cat >walk.c <<'C'
__attribute__((noipa)) int walk(int n, double rate) {
    int i = 0;
    while (i < n)
        i += 1;
    return i;
}
int main(int argc, char **argv) { return walk(4, argc) < 4; }
C
    record walk.c
    expect 0 holdfast accept records
    sed -i 's/i += 1/i += rate > 1.5 ? 2 : 1/' walk.c
    record walk.c
    is_empty err
    compare 0
    json 'any(.facts[]; .kind == "step" and .status == "unproved")'
    gcc walk.o -o walk
    expect 0 ./walk
    is_empty err
    expect 0 ./walk twice
    has err 'baseline check failed: step'
}

test_a_bug_does_not_hide_behind_a_copy_or_a_new_file_name() {
    accept_loops
    edit 's/k < last/k <= last/'
    sed -n '/^void announce/,$p' original | sed 's/announce/reference/' >>loops.c
    record loops.c
    is_broken continue 'k < last'
    rm -r records loops.c
    sed 's/k < last/k <= last/' original >renamed.c
    record renamed.c
    is_broken continue 'k < last'
}

test_what_is_gone_is_not_kept() {
    accept_loops
    edit '/assert(w/d'
    compare 0
    json '.facts[] | select(.expr | startswith("assert")) | .status == "unmatched"'
    echo 'int rows, cols; int scan(void) { int i = 0; while (i < LIMIT) i++; return i; }' >scan.c
    record -DLIMIT=rows scan.c
    expect 0 holdfast accept records
    record -DLIMIT=cols scan.c
    compare 0
    json '[.facts[] | select(.expr == "i < rows" or .expr == "i < cols") | .status] == ["unmatched", "gained"]'
}

test_a_comparison_is_cached() {
    accept_loops
    edit 's/r < length/r <= length/'
    compare 1
    cp out first
    misses=$(counter misses)
    record loops.c
    compare 1
    cmp out first
    equal "$(counter misses)" "$misses"
}

test_a_cached_comparison_does_not_outlive_a_change_of_callee() {
    echo 'void lock(int), unlock(int); void pass(int n) { for (int i = 0; i < n; i++) A(i + 1), B(i); }' >pass.c
    record -DA=lock -DB=unlock pass.c
    expect 0 holdfast accept records
    all_kept
    record -DA=unlock -DB=lock pass.c
    is_broken call 'lock: \arg1 == i + 1'
    record -DA=unlock -DB=unlock pass.c
    compare 1
    json '[.facts[] | select(.expr | startswith("lock:")) | .status] == ["unmatched"]'
}

test_without_a_solver_nothing_is_lost_or_blamed() {
    accept_loops
    cp holdfast.facts before
    sed -i 's/w++/w++ + 0 * length/; s/int depth = 0/int depth = 0 * key + 0/; s/w >= 0/w > -1 \&\& w > -2/' loops.c
    script broken-solver 'exit 1'
    export HOLDFAST_SOLVER=$PWD/broken-solver
    record loops.c
    says 'solver|cvc5'
    expect 2 holdfast accept records
    cmp before holdfast.facts
    expect 2 holdfast diff records
    says 'cannot be compared without it'
}

test_a_step_along_a_list_reads_as_one() {
    printf '%s\n' 'struct node { struct node *next; };' 'void visit(struct node *);' \
        'void walk(struct node *p) { while (p) { visit(p); p = p->next; } }' >walk.c
    record walk.c
    expect 0 holdfast accept records
    has holdfast.facts 'step: \\next\(p\) == \\now\(p->next\)$'
    all_kept
}

test_a_long_condition_gets_its_facts() {
    local letter tests=
    for letter in 33 35 37 39 42 45 47 60 62 64 91 93 95 97 99 101 103 105 107 109 111 113 115 117 119 121; do
        tests+=" || *p == $letter"
    done
    echo "const char *skip(const char *p) { while (*p == LAST$tests) p++; return p; }" >skip.c
    record -DLAST=126 skip.c
    expect 0 holdfast accept records
    record -DLAST=124 skip.c
    is_broken exit '126'
}

test_a_second_site_of_a_call_does_not_break_a_fact_about_a_dead_variable() {
    cat >slug.c <<'END'
void put(int);
int up(int);
void slug(const char *text, int length) {
    for (int i = 0; i < length; i++) {
        int c = text[i];
        if (c == ' ') {
            SPACE
        } else if (c == '^') {
            int u = up(i), v = up(c);
            if (u > 0 && v > 0)
                c = u % 7 + v % 5;
        }
        put(c);
    }
}
END
    record -DSPACE='c = 45;' slug.c
    expect 0 holdfast accept records
    has holdfast.facts 'now\(c\)'
    record -DSPACE='put(45); continue;' slug.c
    compare 0
}

test_a_refactoring_that_is_proved_the_same_breaks_no_fact() {
    git init -q .
    echo 'int sum(const int *a, int n) { int s = 0; for (int i = 0; i < n - 1; i++) s += a[i]; return s; }' >sum.c
    record sum.c
    expect 0 holdfast accept records
    git add sum.c holdfast.facts
    git -c user.name=test -c user.email=test@localhost commit -qm first
    sed -i 's/for (int i = 0; i < n - 1;/n--; for (int i = 0; i < n;/' sum.c
    record sum.c
    compare 0
    rm -rf .git
    compare 1
}

run_tests "$@"
