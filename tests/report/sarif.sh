#!/usr/bin/env bash
# SARIF from `report` and `diff`: valid against the schema, and right in what it says.
# shellcheck source=tests/report/support.sh
source "$(dirname "$0")/support.sh"

unset GITHUB_WORKSPACE

# sarif STATUS COMMAND
sarif() {
    expect "$1" holdfast "$2" --format sarif records
    is_valid out || fail "the SARIF is not valid"
}

# result RULE FILTER: the filter is true of the first result of that rule.
result() {
    json "first(.runs[0].results[] | select(.ruleId == \"$1\")) | $2"
}

test_a_report_has_each_check_and_obligation() {
    record_build
    add_suggestions
    sarif 0 report
    # shellcheck disable=SC2016 # jq expands $rules.
    json '.runs[0] | .tool.driver.rules as $rules | all(.results[]; $rules[.ruleIndex].id == .ruleId)'
    json 'all(.runs[0].results[]; .kind == "fail" or .level == "none")'
    result refuted '.level == "warning" and (.message.text | test("^reset: refuted index: .*, on the input days = "))'
    result refuted '.locations[0].physicalLocation == {artifactLocation: {uri: "ledger.c", uriBaseId: "SRCROOT"},
        region: {startLine: 19, startColumn: 22, snippet: {text: "        balance[day] = 0;"}}}'
    result proved-obligation '.kind == "pass" and .locations[0].physicalLocation.region.startLine == 13'
    result unknown '.kind == "open" and .locations[0].logicalLocations[0].name == "half"'
    result necessary '.message.text | contains("days")'
    result suggested '.message.text | contains("text != 0")'
    has out 'squeeze: proved invariant: w <= r'
    lacks out nonsense

    jq '.runs[0].results[0].level = "fatal"' out >wrong.sarif
    ! is_valid wrong.sarif || fail "the schema accepts anything"
}

test_fingerprints_are_distinct_and_survive_a_move() {
    record_build
    sarif 0 report
    json '[.runs[0].results[].partialFingerprints["holdfastFact/v1"]] | length > 3 and length == (unique | length)'
    before=$(jq -c '[.runs[0].results[].partialFingerprints]' out)
    sed -i '1s/^/\n/' ledger.c
    record_build
    sarif 0 report
    equal "$(jq -c '[.runs[0].results[].partialFingerprints]' out)" "$before"
}

# The expected hashes are what github/codeql-action computes for this text.
test_line_hashes_are_those_of_github() {
    local loop='(int *a, int n) {\r\n\tfor (int i = 0; i < n; i++) a[i] = 0; /* caf\xc3\xa9 \xf0\x9f\x99\x82 %0100d */\r\n}'
    # shellcheck disable=SC2059 # The escapes are meant.
    printf "void f$loop\nvoid g$loop\nint h(int n) { return 1 / n; }" >clear.c
    record_build clear.c
    sarif 0 report
    equal "$(jq -c '[.runs[0].results[].partialFingerprints.primaryLocationLineHash] | unique' out)" \
        '["39f4f38dfa441b22:1","39f4f38dfa441b22:2"]'
}

test_paths_start_at_the_top_of_the_repository() {
    git init -q .
    mkdir -p libs/ledger
    cd libs/ledger
    touch holdfast.conf
    record_build
    sarif 0 report
    result refuted '.locations[0].physicalLocation.artifactLocation.uri == "libs/ledger/ledger.c"'
    rm -rf ../../.git
    GITHUB_WORKSPACE=$(realpath ../..) sarif 0 report
    result refuted '.locations[0].physicalLocation.artifactLocation.uri == "libs/ledger/ledger.c"'
}

test_paths_and_line_hashes_follow_the_source_root() {
    git init -q .
    mkdir -p libs/ledger
    cd libs/ledger
    touch holdfast.conf
    record_build
    sarif 0 report
    jq .runs[0].results out >../../wanted
    cd ../..
    expect 0 holdfast report --format sarif --source-root libs/ledger libs/ledger/records
    result refuted '.locations[0].physicalLocation.artifactLocation.uri == "libs/ledger/ledger.c"'
    result refuted '.partialFingerprints | has("primaryLocationLineHash")'
    jq .runs[0].results out | cmp - wanted
}

test_names_stay_text() {
    cp "$repository/tests/report/ledger.c" 'a b#é.c'
    record_build 'a b#é.c'
    change_record '.results.notice = "cvc5 crashed" | .results.functions[1].name = "{0} [click](http://evil)"'
    sarif 0 report
    result refuted '.locations[0].physicalLocation.artifactLocation.uri == "a%20b%23%C3%A9.c"'
    result refuted '.message.text | startswith("{{0}} [click] (http://evil): ")'
    json '.runs[0].invocations[0].toolExecutionNotifications[0].message.text == "a b#é.c: cvc5 crashed"'
}

test_a_diff_has_only_what_was_lost() {
    record_build
    expect 0 holdfast accept records
    sarif 0 diff
    json '.runs[0] | .results == [] and .properties.summary.kept > 0'
    break_a_fact
    sarif 1 diff
    json 'all(.runs[0].results[].ruleId; IN("broken", "unproved", "unmatched"))'
    result broken '.level == "error" and (.message.text | test("^squeeze: broken .*length = [0-9]"))'
    sarif 0 report
    result baseline '.kind == "review" and (.message.text | startswith("squeeze: baseline fact: "))'
}

run_tests "$@"
