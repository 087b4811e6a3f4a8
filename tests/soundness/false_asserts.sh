#!/usr/bin/env bash
# No false assert of a suite is proved, and each true one is. suite.h describes the cases.
#
#     false_asserts.sh SUITE [TEST]...
# shellcheck source=tests/plugin/support.sh
source "$(dirname "$0")/../plugin/support.sh"

suite=$1
folder=$repository/tests/soundness
source=$folder/$suite.c
flags=(-w -fexceptions -D_GNU_SOURCE)

cases() {
    gcc -E "$source" | grep -oE 'void run_\w+' | cut -c6-
}

lines_of() {
    grep -nE "\b$1\(" "$source" | cut -d: -f1
}

proved_lines() {
    jq '[.functions[].obligations[]? | select(.kind == "assert")] | group_by(.line)[] |
        select(all(.verdict == "proved"))[0].line' out
}

failing_line() {
    expect "$aborted" ./a.out "$1" 2>/dev/null
    lacks err '^holdfast:'
    grep -oE "$suite\.c:[0-9]+" err | cut -d: -f2
}

link() {
    gcc "${flags[@]}" -c "$folder/outside.c"
    expect 0 "$@" "${flags[@]}" -rdynamic -pthread "$source" outside.o
    is_empty err
}

test_each_false_assert_fails_and_no_check_does() {
    for compiler in "gcc -O0" "checked_gcc -O0" "checked_gcc -O2"; do
        # shellcheck disable=SC2086 # a command and a flag
        link $compiler
        for name in $(cases); do
            failing_line "$name"
        done >failed
        equal "$(xargs <failed)" "$(lines_of FAILS | xargs)"
    done
}

test_verdicts_on_any_caller() {
    for level in -O0 -O2; do
        expect 1 holdfast prove --json "$source" -- $level "${flags[@]}"
        equal "$(proved_lines | xargs)" "$(lines_of HOLDS | xargs)"
    done
}

test_verdicts_on_the_whole_program() {
    [[ $suite != open_world ]] || return 0
    link gcc
    for name in $(cases); do
        line=$(failing_line "$name")
        for level in -O0 -O2; do
            expect 1 holdfast prove --json --effort=quick --entry main "$source" -- $level "${flags[@]}" "-DCHOSEN=$name"
            ! grep -qx "$line" <(proved_lines) || fail "the false assert of $name is proved at $level"
        done
    done
}

run_tests "${@:2}"
