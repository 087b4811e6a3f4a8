#!/usr/bin/env bash
# What a rebuild costs, read from the counters of the cache and a log of solver starts.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

build_cold() {
    cp "$repository/tests/incremental/library.c" .
    script logging/cvc5 "echo started >>$PWD/solver-log" "exec $(command -v cvc5) \"\$@\""
    export PATH=$PWD/logging:$PATH HOLDFAST_STRICT=1
    holdfast-cc -O2 -c library.c -o cold.o
    has solver-log started
    : >solver-log
    cold_misses=$(counter misses)
    [[ $cold_misses -ge 3 ]] || fail "three functions gave $cold_misses misses"
}

# rebuild_misses LEAST MOST
rebuild_misses() {
    holdfast-cc -O2 -c library.c -o warm.o
    local misses=$(($(counter misses) - cold_misses))
    [[ $misses -ge $1 && $misses -le $2 ]] || fail "the rebuild missed $misses times"
}

test_a_warm_build_starts_no_solver() {
    build_cold
    rebuild_misses 0 0
    [[ $(counter hits) -gt 0 ]] || fail "nothing hit"
    is_empty solver-log
    cmp cold.o warm.o
    gcc -O2 -c library.c -o plain.o
    differ plain.o warm.o
}

test_another_folder_gives_the_same_object() {
    build_cold
    mkdir ../elsewhere
    cp library.c holdfast.conf ../elsewhere
    (cd ../elsewhere && rebuild_misses 0 0)
    is_empty solver-log
    cmp cold.o ../elsewhere/warm.o
}

test_a_comment_misses_nothing() {
    build_cold
    sed -i -e '1i /* A new first line. */' -e '/int width = 0;/i /* Another, inside a function. */' library.c
    rebuild_misses 0 0
    is_empty solver-log
    HOLDFAST_CACHE_DIR=$PWD/fresh holdfast-cc -O2 -c library.c -o fresh.o
    cmp fresh.o warm.o
}

test_an_edit_misses_only_that_function() {
    build_cold
    sed -i 's/sum = 100/sum = 200/' library.c
    rebuild_misses 1 1
}

test_an_edit_to_a_callee_misses_at_most_its_caller_too() {
    build_cold
    sed -i 's/spaces = 0/spaces = 1/' library.c
    rebuild_misses 1 2
}

test_parallel_builds_share_a_cache() {
    build_cold
    holdfast cache clear >/dev/null
    expect 0 xargs -P 6 -I NAME holdfast-cc -O2 -c library.c -o NAME.o < <(seq 6)
    is_empty err
    for name in $(seq 6); do
        cmp cold.o "$name.o"
    done
    equal $(($(counter hits) + $(counter misses))) $((6 * cold_misses))
}

run_tests "$@"
