#!/usr/bin/env bash
# A quick part of the textbook set: each algorithm is proved, z3 confirms the proof, and its broken twin is refuted.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

check_pair() {
    local program=$repository/bench/textbook/$1
    expect 0 holdfast prove --json --entry main "$program.c"
    json '.verdict == "proved"'
    expect 1 holdfast prove --json --entry main "$program-broken.c"
    json '.verdict == "refuted"'
    expect 0 holdfast prove --emit certificate --entry main "$program.c"
    mv out certificate.smt2
    expect 0 z3 -T:120 certificate.smt2
    equal "$(sort -u out)" unsat
    equal "$(wc -l <out)" "$(grep -c check-sat certificate.smt2)"
}

test_polynomial_in_a_nest() {
    check_pair count-triples
}

test_polynomial_with_halving() {
    check_pair peasant-multiply
}

test_polynomial_inequalities() {
    check_pair bisect-sqrt
}

test_congruence() {
    check_pair digital-root
}

test_sorted_in_a_callee() {
    check_pair insertion-sort
}

test_partitioned() {
    check_pair dutch-flag
}

test_swapped_through_pointers() {
    check_pair lomuto-partition
}

test_mirrored_by_two_pointers() {
    check_pair reverse
}

run_tests "$@"
