#!/usr/bin/env bash
# The facts file: what accept replaces and keeps, and files that people have edited.
# shellcheck source=tests/baseline/support.sh
source "$(dirname "$0")/support.sh"

write_counter() {
    echo "int $2(int n) { int i = 0; while (i < n) i += STEP; return i; }" >"$1"
}

test_a_partial_build_loses_nothing() {
    accept_loops
    write_counter other.c other
    rm -r records
    record -DSTEP=1 other.c
    expect 0 holdfast accept records
    has holdfast.facts '^function squeeze$'
    all_kept
    json '.not_compared == 4'
    expect 0 holdfast accept --prune records
    lacks holdfast.facts squeeze
    has holdfast.facts '^function other$'
}

test_named_functions_only() {
    accept_loops
    edit 's/r < length/r <= length/; s/k + 1/k + 2/'
    expect 0 holdfast accept records loops.c:announce
    compare 1
    json '[.facts[] | select(.status == "broken") | .function] | unique == ["squeeze"]'
    cp holdfast.facts before
    expect 2 holdfast accept records squeeze sqeeze
    says "is called 'sqeeze'"
    cmp before holdfast.facts
}

test_a_deleted_function_is_unmatched_until_accepted_and_a_skipped_one_stays() {
    accept_loops
    HOLDFAST_EXCLUDE_FUNCTIONS=count edit "/^void announce/,\$d"
    compare 0
    json '[.facts[] | select(.status == "unmatched") | .function] | unique == ["announce", "count"]'
    expect 0 holdfast accept records
    lacks holdfast.facts announce
    has holdfast.facts '^function count$'
}

test_a_file_compiled_twice_keeps_both() {
    write_counter twice.c twice
    record -DSTEP=1 twice.c -o one.o
    record -DSTEP=2 twice.c -o two.o
    expect 0 holdfast accept records
    equal "$(grep -c '^  variant ' holdfast.facts)" 2
    all_kept
    rm -r records
    record -DSTEP=3 twice.c -o two.o
    is_broken step 'i + 2'
    expect 0 holdfast accept records
    has holdfast.facts 'i \+ 1$'
    has holdfast.facts 'i \+ 3$'
    lacks holdfast.facts 'i \+ 2$'
}

# accept_alone OUTPUT FLAG...
accept_alone() {
    rm -r records
    record twice.c -o "$@"
    expect 0 holdfast accept records
}

test_one_of_two_compilations_does_not_speak_for_the_other() {
    write_counter twice.c twice
    printf '%s\n' '#ifdef EXTRA' "$(sed 's/twice/extra/' twice.c)" '#endif' >extra
    cat extra >>twice.c
    record -DSTEP=1 twice.c -o one.o
    record -DSTEP=1 -DEXTRA twice.c -o two.o
    expect 0 holdfast accept records
    cp holdfast.facts before
    accept_alone two.o -DSTEP=1 -DEXTRA
    accept_alone one.o -DSTEP=1
    cmp before holdfast.facts
    accept_alone one.o -DSTEP=2
    record -DSTEP=1 -DEXTRA twice.c -o two.o
    all_kept
}

test_as_people_save_it() {
    accept_loops
    sed -i 's/^ */\t/; s/invariant/Invariant/; s/$/ \r/; 1s/^/\xef\xbb\xbf/; 4s/^/# caf\xe9\n/' holdfast.facts
    all_kept
}

test_a_fact_written_by_hand_counts() {
    accept_loops
    sed -i 's/^    invariant: w <= r$/&\n    invariant: w == r\n    invariant: w <= nowhere/' holdfast.facts
    is_broken invariant 'w == r'
    json '.facts[] | select(.expr == "w <= nowhere") | .status == "unmatched"'
}

# refuses SED_SCRIPT MESSAGE: the line that the script marks with HERE is named by each command, and the build goes on.
refuses() {
    sed "$1" good >holdfast.facts
    line=$(grep -n HERE holdfast.facts | cut -d: -f1)
    cp holdfast.facts before
    for command in diff accept; do
        expect 2 holdfast "$command" records
        says "holdfast.facts:$line: .*$2"
    done
    cmp before holdfast.facts
    expect 0 holdfast-cc -O2 -c loops.c
    says "holdfast.facts:$line: .*$2"
    expect 1 env HOLDFAST_STRICT=1 holdfast-cc -O2 -c loops.c
}

test_a_damaged_file_gets_its_line_named() {
    accept_loops
    cp holdfast.facts good
    refuses 's/^    invariant: w <= r$/<<<<<<< HERE/' 'merge conflict'
    refuses 's/^    invariant: w <= r$/    invariant: w <= (HERE/' "expected '\)'"
    refuses 's/^    invariant: w <= r$/    invarant: HERE/' "unknown word 'invarant:'"
    refuses '1s/.*/HERE/' 'not a facts file'
    sed '1s/1/2/' good >holdfast.facts
    expect 2 holdfast diff records
    says 'version 2 needs a newer Holdfast'
    { cat good && echo 'function count'; } >holdfast.facts
    expect 2 holdfast diff records
    says 'count is already at line'
}

test_no_baseline() {
    cp "$repository/tests/baseline/loops.c" .
    record loops.c
    expect 2 holdfast diff records
    says 'there is no baseline at .*holdfast.facts'
    expect 0 env HOLDFAST_BASELINE=missing.facts holdfast-cc -c loops.c
    says 'there is no baseline at .*missing.facts'
    expect 0 holdfast accept --baseline named.facts records
    has named.facts '^holdfast-facts 1$'
}

test_a_record_without_details_still_serves() {
    accept_loops
    rm holdfast.facts
    jq 'del(.unit.detailed)' records/*.json >plain.json
    mv plain.json records/*.json
    expect 0 holdfast accept records
    has holdfast.facts 'invariant: w <= r'
    all_kept
    edit 's/r < length/r <= length/'
    is_broken continue 'r < length'
}

run_tests "$@"
