#!/usr/bin/env bash
# The support for shell tests must itself be able to fail.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/shell.sh"

# suite STATUS LINE...: a script of tests made of those lines ends with that status.
suite() {
    printf '%s\n' "source $repository/tests/${support:-support/shell.sh}" "${@:2}" 'run_tests' >suite.sh
    expect "$1" env HOLDFAST_BUILD="${other_build:-$build}" bash suite.sh
}

test_a_missing_file_satisfies_nothing() {
    suite 1 'test_it() { lacks missing word; }'
    suite 1 'test_it() { is_empty missing; }'
    suite 1 'test_it() { touch here; differ here missing; }'
    suite 0 'test_it() { touch here; echo a >there; lacks here word; lacks . word; is_empty here; differ here there; }'
}

test_a_bad_pattern_satisfies_nothing() {
    suite 1 'test_it() { touch here; lacks here "("; }'
}

test_a_script_without_tests_fails() {
    suite 1 'tset_it() { true; }'
    has err 'defines no test'
}

test_a_skip_is_no_pass() {
    suite 77 'test_one() { skip "no tool"; }' 'test_two() { true; }'
    has out '^skipped: no tool'
    has out '^skip +test_one'
    has out '^ok +test_two'
}

test_a_skip_hides_no_failure() {
    suite 1 'test_one() { skip "no tool"; }' 'test_two() { false; }'
    suite 1 'test_one() { (exit 77); }'
}

test_without_a_jdk_the_java_tests_say_so() {
    other_build=$PWD support=java/support.sh suite 77 'test_it() { true; }'
    has out '^skipped: .*JDK'
}

run_tests "$@"
