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

test_a_fact_in_other_words_is_not_found_again() {
    accept_loops
    sed -i 's/continue: r < length/continue: length >= 1 + r/' holdfast.facts
    has holdfast.facts 'length >= 1'
    cp holdfast.facts before
    expect 0 holdfast accept records
    cmp before holdfast.facts
    edit "s/!= ' '/!= 'x'/"
    compare 1
    json '[.facts[] | select(.status == "gained" and .function == "squeeze").kind] | unique == ["step"]'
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
    compare 2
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
    sed '1s/1/3/' good >holdfast.facts
    expect 2 holdfast diff records
    says 'version 3 needs a newer Holdfast'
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

# comment_on LINE_PATTERN COMMENT: puts the comment above each such line.
comment_on() {
    sed -i "/$1/i\\$2" holdfast.facts
}

# follows FIRST SECOND: the line after the one that matches FIRST matches SECOND.
follows() {
    grep -A1 -E -- "$1" holdfast.facts | tail -1 | grep -qE -- "$2" || fail "/$2/ does not follow /$1/"
}

write_comments() {
    sed -i '1i# above the head' holdfast.facts
    comment_on '^file loops.c' '# about the file'
    comment_on '^function count' '# a heading\n\n# about count'
    comment_on '^function squeeze' '# about squeeze'
    comment_on '^  calls notify' '  # about the calls'
    comment_on 'invariant: w <= r$' '    # why w lags'
    comment_on 'continue: r < length' '    # about the bound'
    sed -i 's/^    continue: k < last$/&  # beside a fact/; s/^function count$/& # beside count/' holdfast.facts
    sed -i 's/^    call notify: .*k + 1$/&\n    # after the facts/' holdfast.facts
    printf '\n# at the end\n' >>holdfast.facts
    equal "$(grep -c '#' holdfast.facts)" 13
}

test_comments_stay_where_they_are() {
    accept_loops
    write_comments
    cp holdfast.facts before
    write_counter other.c other
    record -DSTEP=1 other.c
    expect 0 holdfast accept --prune records
    is_empty err
    has holdfast.facts '^function other$'
    equal "$(diff before holdfast.facts | grep -c '^<')" 0
    equal "$(tail -1 holdfast.facts)" '# at the end'
    all_kept
}

test_comments_outlive_an_edit() {
    accept_loops
    write_comments
    edit 's/r < length/r <= length/; s/k + 1/k + 2/'
    expect 0 holdfast accept records announce
    follows 'call notify: .*k \+ 2$' '# after the facts'
    expect 0 holdfast accept records
    has err '^holdfast: loops.c: squeeze: dropped, broken: continue: r < length$'
    equal "$(grep -c '#' holdfast.facts)" 13
    follows '# why w lags' 'invariant: w <= r$'
    all_kept
}

test_only_its_own_comments_go_with_a_function_and_they_are_named() {
    accept_loops
    write_comments
    write_counter other.c other
    rm -r records
    record -DSTEP=1 other.c
    expect 0 holdfast accept --prune records
    equal "$(grep -c '#' holdfast.facts)" 5
    has holdfast.facts '^# a heading$'
    equal "$(grep -c 'dropped with its function: #' err)" 8
    has err 'squeeze: dropped with its function: invariant: w <= r$'
}

own_facts() {
    sed -i 's/^    invariant: w <= r$/&\n    # mine\n    step: \\next(w) <= w + 7\n    exit: w <= nowhere/' holdfast.facts
}

test_an_accept_that_changes_nothing_leaves_every_byte() {
    accept_loops
    write_comments
    own_facts
    sed -i 's/w <= r$/w<=r/; s/^ */\t/; s/invariant/Invariant/; s/$/ \r/; 1s/^/\xef\xbb\xbf/' holdfast.facts
    cp holdfast.facts before
    expect 0 holdfast accept --prune records
    says 'squeeze: stays, though unmatched: exit: w <= nowhere'
    cmp before holdfast.facts
}

test_own_facts_stay_while_they_hold() {
    accept_loops
    own_facts
    sed -i 's/^    # mine$/    step: \\next(r) == r + 7\n&/' holdfast.facts
    expect 0 holdfast accept records
    has err 'squeeze: dropped, broken: step: .next\(r\) == r \+ 7$'
    has holdfast.facts nowhere
    edit 's/r < length/r <= length/'
    expect 0 holdfast accept records
    has err 'squeeze: dropped, unmatched: exit: w <= nowhere$'
    follows '# mine' 'step: .next\(w\) <= w \+ 7$'
    all_kept
}

test_own_facts_and_comments_follow_their_function() {
    accept_loops
    own_facts
    edit 's/squeeze/press/; s/\bw\b/kept/g'
    expect 0 holdfast accept records
    has err 'squeeze: is now: loops.c:press$'
    follows '# mine' 'step: .next\(kept\) <= kept \+ 7$'
    # To another file, with an edit.
    sed 's/r < length/r <= length/' loops.c >moved.c
    rm -r loops.c records
    record moved.c
    expect 0 holdfast accept --prune records
    lacks holdfast.facts '^file loops.c'
    follows '# mine' 'step: .next\(kept\) <= kept \+ 7$'
    # A copy takes nothing from the original.
    cp moved.c copy.c
    record copy.c
    expect 0 holdfast accept records
    is_empty err
    equal "$(grep -c -e '# mine' -e '+ 7' holdfast.facts)" 2
}

test_variants_keep_their_own_comments_and_facts() {
    write_counter twice.c twice
    record -DSTEP=1 twice.c -o one.o
    record -DSTEP=2 twice.c -o two.o
    expect 0 holdfast accept records
    sed -i 's/^    step: .* + \([12]\)$/&\n    # by \1\n    step: \\next(i) <= i + 7\1/' holdfast.facts
    record -DSTEP=1 twice.c -o two.o
    expect 0 holdfast accept records
    follows '# by 1' '\+ 71$'
    follows '# by 2' '\+ 72$'
    all_kept
}

test_accepts_at_once_take_turns() {
    local i jobs=()
    for i in 1 2 3 4; do
        write_counter "$i.c" "count$i"
        expect 0 env HOLDFAST_RECORD="$PWD/records$i" holdfast-cc -DSTEP="$i" -c "$i.c"
    done
    before=$(ls -A)
    for i in 1 2 3 4; do
        holdfast accept "records$i" >/dev/null &
        jobs+=($!)
    done
    for i in "${jobs[@]}"; do wait "$i"; done
    equal "$(grep -c '^function ' holdfast.facts)" 4
    rm holdfast.facts
    equal "$(ls -A)" "$before"
}

test_what_is_saved_during_an_accept_is_not_overwritten() {
    accept_loops
    edit 's/r < length/r <= length/'
    script editing-solver "echo '# just saved' >>'$PWD/holdfast.facts'" 'exec cvc5 "$@"'
    expect 2 env HOLDFAST_SOLVER="$PWD/editing-solver" HOLDFAST_CACHE_DIR="$PWD/cold" holdfast accept records
    says 'holdfast.facts changed meanwhile'
    has holdfast.facts '# just saved'
}

test_a_link_and_permissions_stay() {
    mkdir kept
    ln -s kept/real.facts holdfast.facts
    accept_loops
    chmod 640 kept/real.facts
    [[ $EUID != 0 ]] || chown 12:34 kept/real.facts
    before=$(stat -c '%a %u %g' kept/real.facts)
    edit 's/r < length/r <= length/'
    expect 0 holdfast accept records
    equal "$(readlink holdfast.facts)" kept/real.facts
    has kept/real.facts 'continue: r <= length'
    equal "$(stat -c '%a %u %g' kept/real.facts)" "$before"
}

run_tests "$@"
