#!/usr/bin/env bash
# checks=quantified: facts about a range of elements are tested at the loop's exit, and read nothing that the loop did not.
# shellcheck source=tests/plugin/support.sh
source "$(dirname "$0")/support.sh"

swept_functions() {
    strings a.out | sed -n 's/.*: \([a-z_]*\): proved check failed: .forall.*/\1/p' | sort -u | xargs
}

test_correct_programs_behave_the_same() {
    export HOLDFAST_CHECKS=quantified HOLDFAST_EFFORT=deep
    for flags in "-O0 -fstrict-aliasing -fsanitize=address,undefined" -O3 "-O2 $m32" "-O0 -fstrict-aliasing"; do
        # shellcheck disable=SC2086 # several flags
        expect 0 checked_gcc $flags -Wall -Wextra "$inputs/sweeps.c"
        is_empty err
        expect 0 ./a.out
        is_empty err
        equal "$(cat out)" "9 0 7 7 9 9 9"
    done
    equal "$(swept_functions)" "swept_backwards swept_clear swept_field swept_largest"
}

test_they_are_left_out_unless_asked_for() {
    HOLDFAST_EFFORT=deep expect 0 checked_gcc -O0 "$inputs/sweeps.c"
    equal "$(swept_functions)" ""
}

test_a_stray_write_into_the_finished_part_is_caught() {
    cat >stray.c <<'END'
#include <stdlib.h>
int table[8];
void fill(int n, short *stray) {
    for (int i = 0; i < n; i++) {
        table[i] = 7;
        *stray = 1;
    }
}
int main(int argc, char **argv) {
    fill(atoi(argv[1]), (short *)&table[5]);
}
END
    HOLDFAST_CHECKS=quantified expect 0 checked_gcc -O0 -fstrict-aliasing stray.c
    expect 0 ./a.out 5
    expect "$aborted" ./a.out 7
    has err 'stray.c:4: fill: proved check failed: .forall _p; .* ==> table\[_p\] == 7 \(_p = 5, i = 7\)$'
}

test_a_plan_reads_elements_only_in_a_sweep() {
    cp "$inputs/count.c" .
    for number in '["past"]' '["element", 0, ["const", "0"]]'; do
        plan '{"in": "count", "grade": "proved", "where": "", "text": "", "expr": ["le", "i32", '"$number"', ["const", "2"]]}'
        expect 0 scripted_gcc -c count.c
        says "a number is malformed"
    done
}

run_tests "$@"
