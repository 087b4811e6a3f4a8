#!/usr/bin/env bash
# One file's functions are analysed side by side, within what make lends, and with the same results.
# shellcheck source=tests/remote/support.sh
source "$(dirname "$0")/support.sh"

# Each worker starts one solver. That waits a little for a second one, so that no worker gets all the functions.
prepare() {
    write_functions
    script "$sandbox/cvc5" "echo >>$sandbox/solvers" \
        "for _ in \$(seq \${PATIENCE:-0}); do [ \$(wc -l <$sandbox/solvers) -gt 1 ] || sleep 0.1; done" \
        "exec $(command -v cvc5) \"\$@\""
    export HOLDFAST_SOLVER=$sandbox/cvc5
    HOLDFAST_JOBS=1 HOLDFAST_RECORD=serial expect 0 holdfast-cc -O2 -c functions.c
    mv functions.o serial.o
}

# uses SOLVERS COMMAND...: a cold build that gives the serial results.
uses() {
    local wanted=$1
    shift
    new_machine
    rm -rf functions.o records "$sandbox/solvers"
    PATIENCE=$((wanted > 1 ? 80 : 0)) HOLDFAST_RECORD=records expect 0 "$@"
    is_empty err
    equal "$(wc -l <"$sandbox/solvers")" "$wanted"
    same serial.o functions.o
    same serial/*.json records/*.json
    equal "$(counter misses) $(counter entries)" '3 3'
}

test_the_jobs_setting() {
    prepare
    uses 1 holdfast-cc -O2 -c functions.c
    HOLDFAST_JOBS=2 uses 2 holdfast-cc -O2 -c functions.c
}

# make complains at its end if a token is not returned.
test_a_jobserver_pipe() {
    prepare
    export HOLDFAST_JOBS=8
    printf 'functions.o:\n\t+holdfast-cc -O2 -c functions.c\n' >Makefile
    uses 2 make -s -j2
    HOLDFAST_JOBS=1 uses 1 make -s -j2
}

test_a_jobserver_fifo() {
    prepare
    mkfifo tokens
    exec 7<>tokens
    export HOLDFAST_JOBS=8 MAKEFLAGS="-j2 --jobserver-auth=fifo:$PWD/tokens"
    uses 1 holdfast-cc -O2 -c functions.c
    printf x >&7
    uses 2 holdfast-cc -O2 -c functions.c
    printf . >&7
    read -r -d . returned <&7
    equal "$returned" x
}

test_descriptors_that_are_no_jobserver_are_left_alone() {
    prepare
    echo precious >data
    exec 7<data
    exec 8>>data
    HOLDFAST_JOBS=2 MAKEFLAGS='-j2 --jobserver-auth=7,8' uses 2 holdfast-cc -O2 -c functions.c
    equal "$(cat <&7)" precious
}

test_a_workers_trouble_is_reported_once() {
    write_functions
    HOLDFAST_JOBS=3 HOLDFAST_SOLVER=/absent/cvc5 expect 0 holdfast-cc -O2 -c functions.c
    says 'cvc5.*not found'
    equal "$(counter entries)" 0
}

test_a_dead_workers_function_is_done_again() {
    prepare
    script "$sandbox/cvc5" "if mkdir $sandbox/once 2>/dev/null; then kill -KILL \$PPID; fi" \
        "exec $(command -v cvc5) \"\$@\""
    HOLDFAST_JOBS=2 expect 0 holdfast-cc -O2 -c functions.c
    [[ -d $sandbox/once ]] || fail "no worker died"
    is_empty err
    same serial.o functions.o
}

run_tests "$@"
