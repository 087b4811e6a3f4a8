#!/usr/bin/env bash
# A remote cache that is down, slow or lying costs one line, and changes neither the object nor a verdict.
# shellcheck source=tests/remote/support.sh
source "$(dirname "$0")/support.sh"

fill() {
    serve_faulty
    write_functions
    HOLDFAST_RECORD=honest expect 0 holdfast-cc -O2 -c functions.c
    mv functions.o honest.o
}

# withstands FAULT CAUSE
withstands() {
    echo "$1" >"$served/fault"
    new_machine
    HOLDFAST_REMOTE_READ_ONLY=1 HOLDFAST_RECORD=records expect 0 holdfast-cc -O2 -Wall -Werror -c functions.c
    says "the remote cache http://$server.*($2)"
    same honest.o functions.o
    same honest/*.json records/*.json
}

test_corrupt_and_oversized_entries() {
    fill
    for fault in flip cut swap 'edit "text"' 'edit .lemmas = 7' 'edit .verdict = "proved"'; do
        withstands "$fault" 'a corrupt entry'
    done
    withstands bomb 'an oversized entry'
    withstands endless 'an oversized entry'
}

test_false_entries() {
    fill
    withstands 'edit .proved = [0] | .runs = []' 'a false entry'
    withstands 'edit .proved = [0] | .runs = [] | .lemmas[] = [{formula: ["false", 0], shown: true}]' 'a false entry'
    withstands 'edit .lemmas[][].formula |= ["not", 0, .]' 'a false entry'
    withstands 'edit .proved = [] | .runs = [{obligation: 0, seed: 1, spread: 4, draw: 0, steps: 999, inputs: []}]' \
        'a corrupt entry'
}

# A deep proof is confirmed in another way.
test_false_entries_at_deep_effort() {
    HOLDFAST_EFFORT=deep test_false_entries
}

test_a_bad_entry_is_replaced() {
    fill
    echo flip >"$served/fault"
    new_machine
    expect 0 holdfast-cc -O2 -c functions.c
    equal "$(counter remote_errors) $(counter remote_writes) $(counter misses)" '3 3 3'
}

test_an_entry_of_another_version_is_a_silent_miss() {
    fill
    echo 'edit {version: 2}' >"$served/fault"
    new_machine
    expect 0 holdfast-cc -O2 -c functions.c
    is_empty err
    equal "$(counter remote_misses)" 3
}

test_servers_that_fail_or_are_slow() {
    fill
    withstands 'status 503' 'HTTP 503'
    withstands 'status 302' 'HTTP 302'
    withstands hangup failed
    export HOLDFAST_REMOTE_CACHE="http://$server/open|operation-timeout=300"
    withstands 'delay 30' 'failed .*tim'
    withstands drip 'failed .*tim'
    export HOLDFAST_REMOTE_CACHE="http://$server/open|operation-timeout=1600"
    withstands 'delay 0.45' 'too slow|failed .*tim'
}

test_a_server_that_is_gone() {
    fill
    kill "${servers[0]}"
    wait
    withstands '' 'cannot connect'
    new_machine
    HOLDFAST_STRICT=1 expect 1 holdfast-cc -c functions.c
    has err 'holdfast: the remote cache'
}

test_a_failed_server_is_skipped_for_the_rest_of_the_build() {
    serve_faulty
    write_functions
    write_sample
    echo 'status 500' >"$served/fault"
    expect 0 make CC=holdfast-cc functions.o squeeze.o
    equal "$(requests .)" 1
    equal "$(grep -c '^holdfast: the remote cache .*HTTP 500' err)" 2

    : >"$served/fault"
    expect 0 env HOLDFAST_CHECKS=overflow make -B CC=holdfast-cc functions.o
    is_empty err
    equal "$(counter remote_writes)" 3
}

test_a_malformed_address_is_named() {
    write_functions
    HOLDFAST_REMOTE_CACHE='http://cache.invalid|layout=deep' expect 0 holdfast-cc -c functions.c
    says 'remote-cache is malformed: layout'
}

run_tests "$@"
