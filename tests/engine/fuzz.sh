#!/usr/bin/env bash
# A few of the fuzzer's programs, so that it keeps working.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

test_random_programs() {
    expect 0 "$repository/bench/fuzz" --prefix "$build" --seed 2 --count 5 --timeout 20 --deep-every 1000
    has out 'proved checks injected'
}

run_tests "$@"
