#!/usr/bin/env bash
# holdfast learn on a C project, from its tests to the checks of a later build.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

write_project() {
    cp "$repository"/tests/learn/store*.c .
    # shellcheck disable=SC2016 # make expands it.
    printf '%s\n' 'CFLAGS = -O2 -Wall -Wextra -Werror -pthread' 'LDLIBS = -pthread' 'check: store_test' \
        $'\t./store_test $(EXTRA)' 'store_test: store.o store_test.o' >Makefile
}

learn() {
    expect 0 holdfast learn -- make -s check "$@"
}

# facts_of FUNCTION: its observed facts, with a semicolon after each.
facts_of() {
    sed -n "/^observed $1\$/,/^\$/s/^ *\([a-z]*: [^#]*[^ #]\).*/\1;/p" holdfast.facts | tr -d '\n'
}

test_facts_are_observed_and_then_checked() {
    write_project
    learn
    has out '^the tests reached 7 of 7 traced functions$'
    has out '^new facts: [1-9][0-9]* proved, [1-9][0-9]* implied by others, [1-9][0-9]* observed;'
    equal "$(head -1 holdfast.facts)" 'holdfast-facts 2'
    equal "$(facts_of lookup)" 'requires: slot >= 0;requires: slot <= 63;'
    equal "$(facts_of scale)" 'requires: parts > 0;requires: amount >= 0;'
    equal "$(facts_of total)" 'requires: count >= 0;return: \result >= 0;invariant: sum >= 0;'
    has holdfast.facts 'requires: buffer->used <= buffer->size'
    # The code allows for other values; one call is chance; a letter is a string's content; tests are not the product.
    equal "$(facts_of clamp)$(facts_of seldom)" ''
    equal "$(facts_of checksum)" 'requires: first >= 0;'
    lacks holdfast.facts 'store_test|horse'

    expect 0 holdfast run -- make -s check
    lacks err 'check failed'
    expect 0 ./store_test debts
    has err '^holdfast: store.c:35: total: observed check failed: invariant: sum >= 0 \(sum = -9\)$'
    has err '^holdfast: store.c:33: total: observed check failed: return: \\result >= 0 \(\\result = -24\)$'
    # A build that records nothing checks a function with no loop too.
    holdfast-cc -O0 -pthread -o plain store.c store_test.c
    expect 0 ./plain minus-one
    says 'store.c:16: scale: observed check failed: requires: amount >= 0 \(amount = -1\)'
}

test_nothing_traced_is_left() {
    write_project
    mkdir -p .holdfast/traces-killed
    touch .holdfast/traces-killed/0.trace
    learn
    equal "$(find .holdfast -name 'traces-*')" ''
    has store.o holdfast_note
    expect 0 ./store_test
    expect 0 make -s check
    lacks store.o holdfast
    lacks store_test holdfast
}

test_a_failing_run_teaches_nothing() {
    write_project
    expect 2 holdfast learn -- make -s check EXTRA=fail
    has err '^holdfast: the command failed, so nothing was learnt'
    [[ ! -e holdfast.facts && ! -e .holdfast/kept.trace ]] || fail "the run left something"
    make -s store_test
    lacks store_test holdfast
    expect 2 holdfast learn -- make -s store.o
    has err '^holdfast: no traced code ran'
}

test_a_child_that_is_killed_counts() {
    write_project
    learn EXTRA=crash
    equal "$(facts_of scale)" 'requires: parts > 0;'
}

# One of 600,000 calls in three threads breaks the fact, long after the probe has begun to pass over visits.
test_a_later_run_tests_every_visit() {
    write_project
    learn
    learn EXTRA=threads
    has err '^holdfast: store.c: scale: dropped, a run broke it: requires: amount >= 0$'
    # The fact does not come back from a run that never breaks it.
    sed -i '/^observed scale/,/^$/d' holdfast.facts
    learn
    equal "$(facts_of scale)" 'requires: parts > 0;'
}

# Threads race on a probe's counters. ThreadSanitizer does not start under every kernel, so this reads the code.
test_threadsanitizer_is_shown_nothing_of_a_probe() {
    echo 'int half(int n) { return n / 2; }' >half.c
    expect 0 holdfast-cc -O1 -fsanitize=thread -S -o plain.s half.c
    HOLDFAST_TRACE=traces expect 0 holdfast-cc -O1 -fsanitize=thread -S -o traced.s half.c
    has traced.s holdfast_note
    lacks plain.s holdfast_note
    lacks traced.s '__tsan_(read|write)'
}

test_a_later_run_weakens_and_keeps_what_people_wrote() {
    write_project
    learn
    sed -i -e 's/requires: amount >= 0/&  # no debts/' -e '/slot <= 63/d' \
        -e 's/^observed total/# Ours.\n&\n  requires: count < 64 || count == 100\n  requires: count < 50/' holdfast.facts
    sed -i 's/$/\r/' holdfast.facts
    learn EXTRA=minus-one
    has err '^holdfast: store.c: scale: weakened to amount >= -1: requires: amount >= 0$'
    has err '^holdfast: store.c: total: dropped, a run broke it: requires: count < 50$'
    has holdfast.facts '^  requires: amount >= -1  # no debts$'
    has holdfast.facts '^# Ours.$'
    has holdfast.facts '^  requires: count < 64 \|\| count == 100$'
    equal "$(facts_of lookup)" 'requires: slot >= 0;'

    cp holdfast.facts before
    learn
    cmp before holdfast.facts
}

test_accepted_and_observed_facts_share_the_file() {
    write_project
    expect 0 holdfast run -- make -s store.o
    expect 0 holdfast accept total
    equal "$(head -1 holdfast.facts)" 'holdfast-facts 1'
    sed -i 's/^function total/# Accepted.\n&/' holdfast.facts
    sed -n '/^# Accepted/,$p' holdfast.facts >accepted
    learn
    equal "$(sed -n '/^# Accepted/,/^$/p' holdfast.facts)" "$(cat accepted)"
    observed=$(facts_of total)
    [[ -n $observed ]] || fail "nothing is observed"
    expect 0 holdfast accept --prune
    equal "$(facts_of total)" "$observed"
    expect 0 holdfast diff
    has out '^0 broken, 0 unproved, 0 unmatched'
}

test_check_takes_an_observed_precondition() {
    write_project
    expect 1 holdfast check --format json store.c
    json '.functions[] | select(.name == "lookup") | .obligations[0].verdict == "refuted"'
    printf '%s\n' 'holdfast-facts 2' 'file store.c' 'observed lookup' 'requires: 0 <= slot && slot < 64' \
        'observed scale' 'requires: parts > 0' >holdfast.facts
    expect 0 holdfast check --format json store.c
    json '.functions[] | select(.name == "scale") | .obligations[0] | [.verdict, .requires, .sources] ==
          ["conditional", ["parts > 0"], ["observed"]]'
    json '.functions[] | select(.name == "lookup") | .obligations[0].sources == ["observed"]'
    # It binds the project's own callers too.
    echo 'int halve(int amount) { return scale(amount, 0); }' >>store.c
    expect 1 holdfast check store.c
    has out 'scale: .*\[divisor refuted\]'
}

test_a_fact_in_the_wrong_place_is_named() {
    write_project
    printf '%s\n' 'holdfast-facts 2' 'file store.c' 'function scale' 'requires: parts > 0' >holdfast.facts
    expect 0 holdfast-cc -c store.c
    says "holdfast.facts:4: 'requires' cannot stand under 'function'"
}

run_tests "$@"
