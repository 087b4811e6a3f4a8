#!/usr/bin/env bash
# A few of the fuzzer's programs, so that it keeps working.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

test_random_programs() {
    expect 0 "$repository/bench/fuzz" --prefix "$build" --seed 2 --count 5 --timeout 20 --deep-every 1000
    has out 'proved checks injected'
}

test_facts_hold_in_real_runs() {
    expect 0 "$repository/bench/fuzz" --prefix "$build" --detailed --seed 2 --count 2
    has out '[1-9][0-9]* accepted facts tested in a real run'
    has out '[1-9][0-9]* false claims broken'
    has out '[1-9][0-9]* false results broken'
}

run_tests "$@"
