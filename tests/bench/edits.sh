#!/usr/bin/env bash
# The edits that bench/mutants and bench/rewrites make.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

test_edits() {
    cp "$repository/tests/bench/loops.c" .
    PYTHONPATH=$repository/bench python3 -B "$repository/tests/bench/edits_test.py"
}

run_tests "$@"
