#!/usr/bin/env bash
# What `holdfast learn` has seen goes to a model, and its suggestions are tried on the traces.
# shellcheck source=tests/model-c/support.sh
source "$(dirname "$0")/../model-c/support.sh"

test_a_prompt_has_the_facts_and_a_wrong_suggestion_goes() {
    cp "$repository"/tests/learn/store*.c .
    expect 0 holdfast learn -- sh -c 'gcc -O2 -pthread -o store_test store.c store_test.c && ./store_test'
    export HOLDFAST_LLM_LEVEL=C HOLDFAST_LLM_FUNCTIONS=total,scale

    HOLDFAST_LLM_MODEL=any HOLDFAST_DRY_RUN=1 compile -O2 -c store.c
    has err '^- true in all tests at its entry: count >= 0$'
    has err '^- true in all tests at each return: \\result >= 0$'
    has err '^- proved at a loop: key >= 0$'
    has err '^- it fails unless, at its entry: parts != 0$'

    # The tests pass every count from 0 to 63. In the loop's body it is positive.
    slot_flags=-O2 suggest store.c total 'int sum' 'count > 0' 'int sum' 'count > -5' 'return sum' 'count < 32' \
        'sum += weight' 'count != 0' 'return sum' 'count < 64'
    rm -r records
    compile -O2 -c store.c
    fates 'count > 0' contradicted 'count < 32' contradicted 'count > -5' suggested 'count < 64' suggested
    [[ $(fate 'count != 0') != contradicted ]] || fail "a slot in the loop was taken for the entry"
    lacks store.o 'count < 32'
}

run_tests "$@"
