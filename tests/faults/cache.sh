#!/usr/bin/env bash
# A cache that is corrupt, read-only or full costs time only: the program is the one that a sound cache gives.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# shellcheck source=tests/faults/survives.sh
source "$(dirname "$0")/survives.sh"

# Root may write anywhere, so it gives that right up for the command.
obeying_permissions() {
    if [[ $EUID == 0 ]]; then
        setpriv --bounding-set=-dac_override --inh-caps=-dac_override "$@"
    else
        "$@"
    fi
}

is_the_usual_program() {
    HOLDFAST_CACHE_DIR=$PWD/sound holdfast-cc -O2 squeeze.c -o usual
    cmp squeeze usual
}

warm() {
    write_sample
    holdfast-cc -O2 -c squeeze.c
}

corrupt() {
    find "$HOLDFAST_CACHE_DIR" -type f -exec sh -c 'echo garbage >"$1"' sh {} \;
}

test_corrupt() {
    warm
    corrupt
    survives 'cache.*corrupt'
    is_the_usual_program
    expect 0 holdfast-cc -O2 -c squeeze.c
    is_empty err
    corrupt
    fails_when_strict 'cache.*corrupt'
}

test_read_only_and_empty() {
    mkdir -m a-w "$HOLDFAST_CACHE_DIR"
    survives 'cache.*read-only' obeying_permissions
    is_the_usual_program
    fails_when_strict 'cache.*read-only' obeying_permissions
}

test_read_only_and_warm() {
    warm
    chmod -R a-w "$HOLDFAST_CACHE_DIR"
    survives 'cache.*read-only' obeying_permissions
    is_the_usual_program
}

test_full() {
    local on_full_disk=(env "LD_PRELOAD=$build/tests/faults/full-disk.so" "FULL_FOLDER=$HOLDFAST_CACHE_DIR")
    survives 'cache.*full' "${on_full_disk[@]}"
    is_the_usual_program
    fails_when_strict 'cache.*full' "${on_full_disk[@]}"
    equal "$(find "$HOLDFAST_CACHE_DIR" -name '*.tmp-*')" ''
}

test_a_file_in_its_place() {
    touch "$HOLDFAST_CACHE_DIR"
    survives 'cache.*Not a directory'
    is_the_usual_program
}

run_tests "$@"
