#!/usr/bin/env bash
# Baselines and the remote cache in Java builds: accept, edit, and what javac, a run and diff then say.
# shellcheck source=tests/java/support.sh
source "$(dirname "$0")/support.sh"
# shellcheck source=tests/remote/support.sh
HOLDFAST_BUILD=$build source "$repository/tests/remote/support.sh"

recorded_build() {
    HOLDFAST_RECORD=records expect 0 holdfast-javac "${quick[@]}" -Werror -d checked "$@"
}

accept_shelf() {
    cp "$programs/Shelf.java" .
    recorded_build Shelf.java
    expect 0 holdfast accept records
}

test_edits_break_facts_about_elements_fields_and_calls() {
    accept_shelf
    recorded_build Shelf.java
    is_empty err
    expect 0 holdfast diff --format json records
    json '[.facts[].status] | length > 50 and all(. == "kept")'

    sed -i 's/i < size/i <= size/; s/sum += /sum -= /; s/charAt(i)/charAt(0)/; s/row.length > /row.length >= /
        s/!Character.isWhitespace/Character.isWhitespace/; s/(at) != /(at) < /' Shelf.java
    recorded_build Shelf.java
    has err '^Shelf.java:[0-9]+: warning: indexOf breaks an accepted fact: continue: i < this.size .*\[holdfast:broken\]$'
    equal "$(grep -cv '^Shelf.java:[0-9]*: warning: .*\[holdfast:broken\]$' err)" 0
    expect 1 holdfast diff --format json records
    json '[.facts[] | select(.status == "broken").function] | unique == ["difference", "firsts", "indexOf", "join", "squeeze", "sum"]'
    json 'all(.facts[].inputs // {} | keys[] | capture("cells\\[(?<at>[0-9]+)").at | tonumber; . < 20)'
}

test_renames_and_a_for_turned_into_a_while_keep_every_fact() {
    accept_shelf
    sed -i 's/\bw\b/kept/g; s/\bvalues\b/numbers/g; s/\bindexOf\b/find/
        s/for (int r = 0; r < text.length; r++) {/int r = 0; while (r < text.length) {/; s|// next letter|r++;|' Shelf.java
    recorded_build Shelf.java
    is_empty err
    expect 0 holdfast diff --format json records
    json '[.facts[].status] | length > 50 and all(. == "kept")'
}

test_baseline_checks_log_once_and_only_under_ea() {
    write_count
    recorded_build Count.java
    expect 0 holdfast accept records
    sed -i 's/? 1 : 0/? 2 : 0/' Count.java
    recorded_build Count.java
    expect 0 java -cp checked Count
    is_empty err
    expect 0 java -ea -Xverify:all -cp checked Count
    equal "$(cat out)" 6
    equal "$(grep -c '^holdfast: Count.java:4: count: baseline check failed: found <= i (found = 2, i = 1)$' err)" 1

    sed -i 's/? 2 : 0/? 1 : 0/; s/found += .*/& if (values[i] == 0) { i++; continue; }/' Count.java
    recorded_build Count.java
    expect 0 java -ea -Xverify:all -cp checked Count
    says 'baseline check failed: step: \\next\(i\) == i \+ 1 \((i = 1, \\next\(i\) = 3|\\next\(i\) = 3, i = 1)\)'
    HOLDFAST_ON_FAIL=abort expect 1 java -ea -cp checked Count
}

test_partial_builds_and_files_of_several_classes_lose_nothing() {
    write_count
    cp "$programs/Shelf.java" .
    recorded_build Shelf.java Count.java
    expect 0 holdfast accept records
    has holdfast.facts '^function Totals.sum\(long\[\]\)'
    has holdfast.facts '^function Totals.lazily.lambda#2'
    lacks holdfast.facts '^ *variant'
    cp holdfast.facts whole

    # An error in the file's second class leaves a record of its first alone.
    rm -r records
    sed -i 's/return sum;/return missing;/' Shelf.java
    HOLDFAST_RECORD=records expect 1 holdfast-javac "${quick[@]}" -d checked Shelf.java
    expect 0 holdfast accept records
    diff whole holdfast.facts

    cp "$programs/Shelf.java" .
    recorded_build Shelf.java
    sed -i '/^class Totals/,$d' Shelf.java
    recorded_build Shelf.java
    equal "$(jq -r .unit.output records/*.json)" Shelf
    expect 0 holdfast diff --format json records
    json '[.facts[] | select(.status != "kept") | .status + " " + .function[:6]] | unique == ["unmatched Totals"]'
    expect 0 holdfast accept records
    lacks holdfast.facts Totals
    has holdfast.facts '^function Count.count'
}

test_more_checks_do_not_change_the_fingerprints() {
    cat >Sum.java <<'END'
class Sum {
    static int first(int[] values, int n) {
        int total = 0;
        for (int i = 0; i < n; i++) total += values[i] / n;
        return total;
    }
}
END
    recorded_build Sum.java
    expect 0 holdfast accept records
    mv holdfast.facts usual.facts
    HOLDFAST_CHECKS=necessary,contracts recorded_build Sum.java
    expect 0 holdfast accept records
    has holdfast.facts '^  loop '
    equal "$(grep -E '^  (shape|loop) ' holdfast.facts)" "$(grep -E '^  (shape|loop) ' usual.facts)"
}

test_awkward_programs_keep_their_facts() {
    cp "$programs/Awkward.java" .
    recorded_build Awkward.java
    expect 0 holdfast accept records
    expect 0 holdfast diff --audit --format json records
    json '[.facts[].status] | length > 100 and all(. == "kept")'
}

test_a_second_machine_takes_its_proofs_from_the_remote_cache() {
    serve_nginx
    cp "$programs/Shelf.java" .
    expect 0 holdfast-javac "${quick[@]}" -d checked Shelf.java
    has_checks Totals
    local analysed
    analysed=$(counter remote_writes)
    ((analysed >= 5)) || fail "only $analysed methods were uploaded"

    new_machine
    expect 0 holdfast-javac "${quick[@]}" -d second Shelf.java
    is_empty err
    equal "$(counter remote_hits) $(counter remote_misses)" "$analysed 0"
    diff -r checked second
}

run_tests "$@"
