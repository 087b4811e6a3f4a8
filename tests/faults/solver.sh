#!/usr/bin/env bash
# A solver or engine that is missing, crashes, hangs or prints nonsense breaks no build and poisons no cache.
# shellcheck disable=SC2016 # The scripts that these tests write expand their own variables.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# shellcheck source=tests/faults/survives.sh
source "$(dirname "$0")/survives.sh"

# Stands in for cvc5 and gives its version, so that the fault comes when there is work to do.
faulty_solver() {
    script faulty/cvc5 "[ \"\$1\" != --version ] || exec $(command -v cvc5) --version" "$@"
}

recovers() {
    expect 0 holdfast-cc -O2 -c squeeze.c -o after.o
    is_empty err
    HOLDFAST_CACHE_DIR=$PWD/fresh holdfast-cc -O2 -c squeeze.c -o fresh.o
    cmp after.o fresh.o
}

withstands() {
    survives "$1" env "PATH=$PWD/faulty:$PATH"
    fails_when_strict "$1" env "PATH=$PWD/faulty:$PATH"
    recovers
}

test_missing() {
    survives 'cvc5.*not found|cannot.*cvc5' env HOLDFAST_SOLVER=/absent/cvc5
    fails_when_strict cvc5 env HOLDFAST_SOLVER=/absent/cvc5
    recovers
}

test_crashing() {
    faulty_solver 'read -r line' 'echo "fatal error" >&2' 'kill -KILL $$'
    withstands 'cvc5'
}

test_printing_nonsense() {
    faulty_solver 'while read -r line; do echo "colourless (green ideas"; echo ")"; done'
    withstands 'cvc5'
}

test_printing_without_end() {
    faulty_solver 'exec yes "(((("'
    withstands 'cvc5'
}

test_hanging() {
    faulty_solver "echo \$\$ >>$PWD/solvers" 'exec sleep 600'
    survives 'cvc5' env "PATH=$PWD/faulty:$PATH"
    while read -r solver; do
        ! kill "$solver" 2>/dev/null || fail "the hung solver was left running"
    done <solvers
    recovers
}

test_a_broken_engine() {
    install_into copy
    for fault in 'kill -KILL $$' 'echo nonsense' 'exit 0'; do
        script copy/lib/holdfast/holdfast-engine "$fault"
        survives engine env "PATH=$PWD/copy/bin:$PATH"
    done
    rm copy/lib/holdfast/holdfast-engine
    survives engine env "PATH=$PWD/copy/bin:$PATH"
    fails_when_strict engine env "PATH=$PWD/copy/bin:$PATH"
}

run_tests "$@"
