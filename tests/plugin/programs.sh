#!/usr/bin/env bash
# Whole programs under the real engine: correct ones behave as before, and broken ones are stopped.
# shellcheck source=tests/plugin/support.sh
source "$(dirname "$0")/support.sh"

test_awkward_programs_behave_the_same() {
    for program in awkward_bounds awkward_state shapes reuse; do
        gcc -pthread "$inputs/$program.c"
        ./a.out >expected
        for flags in -O0 -O3 "-O0 -fstrict-aliasing" "-O2 $m32" "-O1 -fsanitize=address,undefined"; do
            # shellcheck disable=SC2086 # several flags
            expect 0 checked_gcc $flags -Wall -Wextra -pthread "$inputs/$program.c"
            is_empty err
            expect 0 ./a.out
            is_empty err
            cmp out expected || fail "$program differs with $flags"
        done
    done
}

test_the_awkward_programs_do_get_checks() {
    for program in awkward_bounds awkward_state; do
        expect 0 checked_gcc -O0 -S "$inputs/$program.c" -o code.s
        has code.s 'proved check failed'
    done
}

# stopped KIND GOOD BAD: the loop runs with the last good value, and is stopped at its start with the first bad one.
stopped() {
    expect 0 ./a.out "$1" "$2"
    equal "$(cat out)" ran
    is_empty err
    expect "$aborted" ./a.out "$1" "$3"
    equal "$(cat out)" not
    says "doomed.c:[0-9]+: $1: necessary check failed: .*\(.*n = $3\b"
}

test_doomed_loops_stop_before_their_first_iteration() {
    for level in -O0 -O2; do
        expect 0 checked_gcc $level "$inputs/doomed.c"
        is_empty err
        stopped up 10 11
        stopped down 0 -1
        stopped nest 4 5
        stopped field 8 9
        stopped divisor 1 0
        stopped pointer 10 11
    done
}

test_a_variable_length_array_keeps_the_size_it_was_declared_with() {
    cat >sizes.c <<'END'
#include <stdlib.h>
int changed(int length, int n) {
    char bytes[length];
    length = 0;
    for (int i = 0; i < n; i++)
        bytes[i] = 0;
    return bytes[0];
}
int terminated(size_t length, int n) {
    char bytes[length + 1];
    for (int i = 0; i < n; i++)
        bytes[i] = 0;
    return bytes[0];
}
int main(int count, char **arguments) {
    return changed(4, atoi(arguments[1])) + terminated(4, atoi(arguments[2]));
}
END
    for level in -O0 -O2; do
        expect 0 checked_gcc $level sizes.c
        is_empty err
        expect 0 ./a.out 4 5
        expect "$aborted" ./a.out 5 5
        says 'changed: necessary check failed: .*size = 4'
        expect "$aborted" ./a.out 4 6
        says 'terminated: necessary check failed: .*size = 5'
    done
}

test_a_length_may_span_fields() {
    cat >spans.c <<'END'
#include <string.h>
struct header { char magic[4]; int rest[3]; } headers[4];
void clear(int count) {
    size_t size = sizeof(struct header);
    for (int i = 0; i < count; i++)
        memset(headers[i].magic, 0, size);
}
void once(void) {
    size_t size = sizeof(struct header);
    memset(headers[0].magic, 0, size);
}
int main(void) {
    clear(4);
    once();
}
END
    for checks in necessary contracts; do
        HOLDFAST_CHECKS=$checks expect 0 checked_gcc spans.c
        is_empty err
        expect 0 ./a.out
    done
    expect 1 holdfast prove --json spans.c
    equal "$(jq -c '.functions[] | select(.name == "once") | .obligations | map([.kind, .verdict])' out)" \
        '[["length","refuted"],["null","proved"]]'
}

test_an_operand_that_is_only_inspected_is_not_evaluated() {
    cat >inspect.c <<'END'
int cells[4];
char *texts[4];
__attribute__((noipa)) long inspect(int n, int divisor) {
    long total = 0;
    for (int i = 0; i < n; i++) {
        total += __builtin_constant_p(cells[i] + 1) + __builtin_constant_p(n / divisor);
        total += (long)__builtin_object_size(texts[i], 2);
    }
    return total;
}
int main(void) {
    return (int)inspect(8, 0);
}
END
    expect 0 checked_gcc -O2 inspect.c
    expect 0 ./a.out
}

test_no_part_of_an_inspected_operand_is_evaluated() {
    cat >inspect.c <<'END'
int cells[4];
char *texts[4];
static __attribute__((pure)) int cell(int i) {
    return cells[i];
}
__attribute__((noipa)) long inspect(int n, int divisor) {
    long total = 0;
    for (int i = 0; i < n; i++)
        total += (long)(INSPECTION);
    return total;
}
int main(void) {
    return (int)inspect(8, 0);
}
END
    local inspections=('__builtin_constant_p(cells[i] > 0 && n / divisor > 1)' '__builtin_constant_p(cell(i))'
        '__builtin_constant_p((n / divisor || cells[i]) ? n : divisor)'
        '__builtin_object_size(cells[i] ? texts[0] : texts[1], 2)')
    (($(gcc -dumpversion | cut -d. -f1) < 12)) || inspections+=('__builtin_dynamic_object_size(texts[i], 2)')
    for inspection in "${inspections[@]}"; do
        expect 0 checked_gcc -O2 "-DINSPECTION=$inspection" inspect.c
        is_empty err
        expect 0 ./a.out
    done

    # A test around the builtin is evaluated.
    expect 0 checked_gcc -O2 '-DINSPECTION=cells[i] ? __builtin_constant_p(i > 1 ? n : divisor) : 1' inspect.c
    expect "$aborted" ./a.out
}

test_an_unconstrained_common_array_may_be_larger() {
    echo 'int cells[8];' >large.c
    printf '%s\n' 'int cells[2];' 'int main(void) {' '    for (int i = 0; i < 8; i++)' '        cells[i] = i;' '}' >small.c
    expect 0 checked_gcc -fcommon -funconstrained-commons small.c large.c
    is_empty err
    expect 0 ./a.out
}

test_contracts_are_checked_at_the_entry() {
    cat >share.c <<'END'
int share(int total, int parts) {
    return (total / parts) & 1;
}
int main(int count, char **arguments) {
    int done = 0;
    for (int i = 0; i < 3; i++)
        done += share(0, count - 1);
    return done;
}
END
    for level in -O0 -O2; do
        HOLDFAST_CHECKS=contracts expect 0 checked_gcc $level share.c
        is_empty err
        expect 0 ./a.out one
        expect "$aborted" ./a.out
        says 'share.c:1: share: necessary check failed: parts != 0'
    done
}

test_a_proved_check_catches_corruption() {
    expect 0 checked_gcc -O0 -fstrict-aliasing "$inputs/corrupt.c"
    expect 0 ./a.out
    expect "$aborted" ./a.out corrupt
    says "corrupt.c:10: run: proved check failed: .*p->done = 101"
}

test_but_not_after_a_call_that_may_end_the_program() {
    local call
    for call in 'die("many")' 'error(1, 0, "many")' 'raise(SIGKILL)' 'execl("/bin/true", "true", NULL)' 'puts("many")'; do
        printf '#include <%s.h>\n' error signal stdio unistd >test.c
        echo "void die(const char *); int t[4];
            int total(void) { int s = 0; for (int i = 0;; i++) { if (i >= 4) $call; s += t[i]; } }" >>test.c
        expect 0 checked_gcc -c test.c
        if [[ $call == puts* ]]; then
            has err 'holdfast:refuted'
        else
            is_empty err
        fi
    done
}

test_a_certain_failure_is_a_warning() {
    printf '%s\n' 'int a[4];' 'void f(void) {' '    for (int i = 0; i <= 4; i++)' '        a[i] = 0;' '}' >test.c
    expect 0 checked_gcc -Werror -c test.c
    has err '^test.c:4:[0-9]+: warning: .*\[holdfast:refuted\]$'
}

test_objects_repeat_cold_and_warm_and_in_another_folder() {
    for folder in one two; do
        mkdir $folder
        touch $folder/holdfast.conf
        cp "$inputs/awkward_state.c" $folder
        (cd $folder && checked_gcc -O2 -c awkward_state.c)
    done
    cmp one/awkward_state.o two/awkward_state.o
}

test_every_proved_fact_is_checked_on_request() {
    cp "$repository"/examples/make/*.[ch] .
    HOLDFAST_RECORD=few expect 0 holdfast-cc -O2 -c runs.c
    HOLDFAST_RECORD=all HOLDFAST_CHECKS=every expect 0 holdfast-cc -O2 -c runs.c
    gcc main.c runs.o -o runs
    expect 0 ./runs aaabccdddd
    local left_out='[.results.functions[].loops[].invariants[] | select(.injected | not)] | length'
    [[ $(jq "$left_out" few/*.json) -gt 0 ]] || fail "the sample has too few facts to tell"
    equal "$(jq "$left_out" all/*.json)" 0
}

run_tests "$@"
