#!/usr/bin/env bash
# Today's build opens the files that the first release wrote, and loses nothing of them. write.sh tells how they were made.
#
#     opens.sh c|java [TEST]...
language=$1
# shellcheck source=tests/released/support.sh
source "$(dirname "$0")/support.sh"

copy_project() {
    cp -r "$fixtures/." .
}

# The lines of a facts file that state a fact.
facts_in() {
    grep -E '^ +[a-z][^:]*: ' "$1"
}

every_fact_is_kept() {
    expect 0 holdfast diff --format json records
    is_empty err
    json ".summary | .kept == $(facts_in "$fixtures/holdfast.facts" | wc -l) and .broken + .unproved + .unmatched == 0"
    json '.not_compared == 0 and .notices == []'
}

test_report_gives_all_that_the_release_gave() {
    copy_project
    expect 0 holdfast report --format json records
    is_empty err
    # A report may gain fields, but each value that the release gave must be in its old place.
    jq --slurpfile old report.json '. as $new | $old[0] | [paths(scalars != null) as $path |
        select(getpath($path) != ($new | getpath($path))) | $path]' out >lost
    equal "$(jq -c . lost)" '[]'
    json "[.functions[].name] == $(jq -c '[.functions[].name]' report.json) and .notices == []"
}

test_the_old_records_keep_every_fact() {
    copy_project
    every_fact_is_kept
}

test_new_records_keep_every_fact_and_show_a_planted_bug() {
    copy_project
    # The new records must take the place of the old ones.
    build_project
    is_empty err
    every_fact_is_kept

    sed -i 's/r < length/r <= length/' [Tt]ext."$language"
    build_project
    has err 'holdfast:broken'
    expect 1 holdfast diff --format json records
    json 'any(.facts[]; .status == "broken" and .function == "squeeze" and .expr == "r < length")'
    json 'all(.facts[] | select(.function == "spaces"); .status == "kept")'
}

test_accept_finds_the_same_facts_in_the_old_records() {
    copy_project
    rm holdfast.facts
    expect 0 holdfast accept records
    equal "$(comm -23 <(facts_in "$fixtures/holdfast.facts" | sort) <(facts_in holdfast.facts | sort))" ''
    every_fact_is_kept
}

test_accept_drops_nothing_from_the_old_facts_file() {
    copy_project
    expect 0 holdfast accept records
    lacks err dropped
    every_fact_is_kept
}

test_the_settings_the_suppressions_and_the_corpus_are_read() {
    copy_project
    rm -r records
    serve_suggestions
    build_project
    is_empty err
    expect 0 holdfast report --format json records
    json '[.functions[] | select(.skipped | not).name] == ["spaces", "squeeze"]'
    json '[.functions[].suggestions[]?.status] == ["suggested", "suggested", "suppressed", "suggested"]'
    # Each file has one function with an assert, so its example can only come from the corpus.
    json '[.functions[].model.examples // empty] == [1, 1]'
    expect 0 holdfast config
    has out 'exclude-functions.*main.*unused_\*'
}

run_tests "${@:2}"
