#!/usr/bin/env bash
# A few of the fuzzer's programs, so that it keeps working.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

test_random_programs() {
    expect 0 "$repository/bench/fuzz" --prefix "$build" --seed 2 --count 5 --timeout 20 --deep-every 1000
    has out 'proved checks injected'
}

test_chains_of_loops() {
    expect 0 "$repository/bench/fuzz" --prefix "$build" --chains --seed 14 --count 4 --timeout 60
    has out '[1-9][0-9]* false asserts refuted'
    has out '[1-9][0-9]* certificates confirmed'
}

test_facts_hold_in_real_runs() {
    expect 0 "$repository/bench/fuzz" --prefix "$build" --detailed --seed 2 --count 2
    has out '[1-9][0-9]* accepted facts tested in a real run'
    has out '[1-9][0-9]* false claims broken'
    has out '[1-9][0-9]* false results broken'
}

test_contracts_hold_in_real_runs() {
    expect 0 "$repository/bench/fuzz" --prefix "$build" --contracts --count 15
    has out '[1-9][0-9]* obligations proved only through contracts'
    has out '[1-9][0-9]* obligations conditional only through contracts'
    has out '[1-9][0-9]* obligations conditional whose failures were tested'
    has out '[1-9][0-9]* proved requires tested in a run'
    has out '[1-9][0-9]* proved ensures tested in a run'
    has out '[1-9][0-9]* proved invariants tested in a run'
}

test_java_contracts_hold_in_real_runs() {
    needs_java
    expect 0 "$repository/bench/fuzz-java" --prefix "$build" --contracts --count 10
    has out '[1-9][0-9]* obligations proved only through contracts'
    has out '[1-9][0-9]* obligations conditional only through contracts'
    has out '[1-9][0-9]* proved requires tested in a run'
}

run_tests "$@"
