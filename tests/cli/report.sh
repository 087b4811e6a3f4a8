#!/usr/bin/env bash
# holdfast report: totals, merging, and records that are damaged or hostile.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# record NAME FILTER: writes the sample record, changed by a jq filter.
record() {
    mkdir -p records
    jq "$2" "$repository/tests/cli/record.json" >"records/$1.json"
}

test_json() {
    record text .
    expect 0 holdfast report --format json records
    json '.verdict == "proved" and (.functions | map(.name)) == ["squeeze", "jump"]'
    json '.summary.loops | [.seen, .checked, .proved, .skipped, .relational] == [3, 2, 0, 1, 1]'
    json '.summary.loops.skipped_by_reason == {"calls setjmp": 1}'
    json '.summary.loops.not_relational_by_reason == {"calls setjmp": 1, "one variable changes": 1}'
    json '.summary.obligations == {"proved": 1, "refuted": 1, "unknown": 0, "conditional": 0}'
}

test_text() {
    record text '.results.notice = "cvc5 crashed"'
    expect 0 holdfast report records
    has out 'w <= r +proved, checked at run time'
    has out 'text.c:10: index refuted by n = 9, size = 8$'
    has out '^notice: text.c: cvc5 crashed'
    has out '^loops: 3 seen, 2 checked, 0 proved but not checked, 1 skipped'
    has out '^ +1  calls setjmp'
}

test_a_function_compiled_twice_counts_once_at_its_worst() {
    record static .
    record shared .
    record other '.results.functions[0].obligations[0].verdict = "unknown"'
    expect 0 holdfast report --format json records
    json '.verdict == "unknown" and (.functions | length) == 3'
    json '.summary.loops.seen == 3 and .summary.obligations.unknown == 1'
}

test_names_cannot_drive_the_terminal() {
    record text '.results.functions[0].name = "a\u001b[2J\nverdict: forged"'
    expect 0 holdfast report records
    lacks out $'\e|^verdict: forged'
    expect 0 holdfast report --format json records
    json '.functions[0].name == "a\u001b[2J\nverdict: forged"'
}

refuses() {
    expect 2 holdfast report records
    is_empty out
    says "$1"
}

test_bad_records_are_named() {
    refuses 'records: No such file'
    mkdir records
    refuses 'holds no records'
    record bad '.version = 2'
    refuses 'records/bad.json.*another version'
    record bad '.format = 1'
    refuses 'format'
    record bad 'del(.results)'
    refuses 'no list of functions'
    record bad '.results.functions[0] = null'
    refuses 'lacks its name'
    record bad '.results.functions[0].loops[0].invariants = 7'
    refuses 'not a list'
    record bad '.results.functions[0].obligations[0].verdict = "fine"'
    refuses 'verdict is not'
    head -c 100 "$repository/tests/cli/record.json" >records/bad.json
    refuses 'cut short'
    echo '{} {}' >records/bad.json
    refuses 'not valid JSON'
    expect 2 holdfast report --format xml records
    says "'xml'"
}

run_tests "$@"
