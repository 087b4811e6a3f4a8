#!/usr/bin/env bash
# Checks one C or Java file against its own comments, in a sandbox. docs/testing.md has the notation.
#
#     run.sh FILE
file=$(realpath "${1:?name a C or Java file}")
if [[ $file == *.java ]]; then
    # shellcheck source=tests/java/support.sh
    source "$(dirname "$0")/../java/support.sh"
else
    # shellcheck source=tests/support/shell.sh
    source "$(dirname "$0")/../support/shell.sh"
fi
ulimit -c 0

test_expectations() {
    python3 -B "$repository/tests/verdicts/check.py" "$file"
}

run_tests test_expectations
