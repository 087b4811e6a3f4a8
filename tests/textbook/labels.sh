#!/usr/bin/env bash
# The textbook set is what its manifest says, judged by running it under sanitizers and without Holdfast: a true program
# reaches each of its asserts and fails none, and a broken twin fails one with no undefined behaviour before it.
#
# TEXTBOOK_RUNS sets the number of inputs for each true program, and TEXTBOOK_MANIFEST names another set.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

here=$repository/tests/textbook
manifest=${TEXTBOOK_MANIFEST:-$repository/bench/textbook.tsv}
folder=$(dirname "$manifest")
runs=${TEXTBOOK_RUNS:-250}
# A twin stops at its first failure, so a high limit costs nothing.
twin_runs=20000
# The pattern makes a read of an uninitialised variable show, which neither sanitizer does.
flags=(-Wall -Wextra -Werror "-fsanitize=address,undefined" -fno-sanitize-recover=all -ftrivial-auto-var-init=pattern)
export ASAN_OPTIONS=detect_leaks=0

labelled() {
    awk -F '\t' -v label="$1" '$3 == label { print $2 }' "$manifest"
}

build_harness() {
    gcc "${flags[@]}" -rdynamic "$here/harness.c" -o harness -ldl
}

# exercise SOURCE RUNS: leaves the harness's report in out.
exercise() {
    local limits program
    program=./$(basename "$1" .c).so
    mapfile -t limits < <(grep -E '^#define|if \(' "$1" | grep -oE -- '-?\b[1-9][0-9]*\b' | sort -u)
    gcc "${flags[@]}" -I"$here" -shared -fPIC "$1" -o "$program"
    expect 0 ./harness "$program" "$2" "${limits[@]}"
}

test_manifest_lists_every_program_and_its_twin() {
    equal "$(labelled true | sed 's/\.c$/-broken.c/')" "$(labelled false)"
    local programs
    programs=$(dirname "$(labelled true | sed -n 1p)")
    equal "$({ labelled true && labelled false; } | sed 's|.*/||' | sort)" \
        "$(cd "$folder/$programs" && printf '%s\n' *.c)"
}

test_true_programs_reach_and_pass_their_asserts() {
    build_harness
    for path in $(labelled true); do
        exercise "$folder/$path" "$runs"
        [[ -s out && $(<out) == "$(grep -n '\bassert(' "$folder/$path" | sed 's/:.*//; s/^/reached /')" ]] ||
            fail "$path fails an assert or never reaches one"
    done
}

test_twins_fail_an_assert() {
    build_harness
    for path in $(labelled false); do
        exercise "$folder/$path" "$twin_runs"
        grep -q '^failed' out || fail "$path fails no assert"
    done
}

run_tests "$@"
