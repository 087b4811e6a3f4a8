#!/usr/bin/env bash
# How check, prove and report print results. These are written by hand and come from a stand-in engine, so that one small
# file has every field, whatever the real engine learns to prove.
# tests/cli/check.sh uses the real one.
# shellcheck source=tests/report/support.sh
source "$(dirname "$0")/support.sh"

test_the_worst_comes_first_and_in_full() {
    answer .
    expect 1 holdfast check records
    is_empty err
    diff - out <<'END'
src/stack.c:4:16: error: push: an index is out of bounds in stack[top++]: index 8, size 8 [index refuted]
    4 |         /* é */ stack[top++] = v;
      |                 ~~~~~^~~~~~~
  input: v = 3
src/stack.c:6: note: add(v = 0) runs and returns, 8 times
src/stack.c:7: note: add(v = 3) calls push
src/stack.c:4: note: push fails

src/stack.c:10: warning: first: assert(n != ';' && n > 0) is not proved: n comes from a float [assert unknown]
src/stack.c:14:28: warning: pick: stack[i] is not proved: nothing bounds i; it fails from i = 8, which no caller is known to pass [index unknown]
src/stack.c:14:17: warning: pick: stack[j] is not proved: nothing bounds j [index unknown]
--all lists 1 more
functions skipped: 1
       1  calls setjmp
1 refuted, 3 unknown, 1 conditional, 1 proved in 4 functions; 4 accesses: 0% proved, 25% conditional, 25% refuted, 50% open; not examined: 1 function
END
}

test_all_lists_the_rest() {
    answer 'del(.functions[2])'
    expect 0 holdfast check --all records
    has out '^src/stack.c:11:13: note: first: a\[0\] is safe if a != NULL \(shape\) and n > 0 \(declared\) \[null conditional\]$'
    has out '^src/stack.c:16: note: jump is not examined: calls setjmp$'
    lacks out '--all|divisor'
}

test_the_unknown_do_not_drown_the_refuted() {
    answer '.functions[1].obligations = [range(500) | {line: 14, kind: "index", verdict: "unknown"}]'
    expect 1 holdfast check records
    equal "$(grep -c ': warning: ' out)" 1
    has out 'assert unknown'
    has out '^--all lists 501 more$'
    has out '^src/stack.c:14: note: 500 open in pick: no reason is given$'
    has out '; 502 accesses: 0% proved, <1% conditional, <1% refuted, >99% open; '
    has out '^1 refuted, 501 unknown, '
    expect 1 holdfast check --all records
    equal "$(grep -c ': warning: ' out)" 501
}

test_open_obligations_are_grouped_by_cause() {
    # shellcheck disable=SC2016 # jq expands these.
    answer 'def open($line; $reason): {line: $line, kind: "index", verdict: "unknown", reason: $reason};
        .functions = [{name: "f", file: "src/stack.c", obligations: [range(10) | open(1; "rare \(.)")]},
                      {name: "g", file: "src/stack.c", obligations: [open(4, 5; "size <b>"), open(6; "see line 2")]},
                      {name: "h", file: "b.c", obligations: [open(7; "size <b>"), open(8; "see line 2")]}]'
    expect 0 holdfast check records
    equal "$(grep -m1 ': note: ' out)" 'src/stack.c:4: note: 3 open in 2 functions: size <b>'
    has out '^5 more open, from 5 other causes$'
    expect 0 holdfast check --format json records
    json '.summary.open_by_cause | length == 13 and (map(.count) | add) == 15 and
          .[0] == {cause: "size <b>", count: 3, functions: 2, function: "g", file: "src/stack.c", line: 4}'
    expect 0 holdfast check --format html records
    has out '<li>3 open in 2 functions: size &lt;b&gt;'
}

test_an_access_counts_once_at_its_worst() {
    # shellcheck disable=SC2016 # jq expands these.
    answer 'def at($column; $kind; $verdict): {line: 4, column: $column, kind: $kind, verdict: $verdict};
        .functions = [{name: "f", file: "src/stack.c", obligations: [
            at(1; "null"; "proved"), at(1; "index"; "unknown"), at(2; "null"; "conditional"), at(2; "length"; "proved"),
            at(3; "null"; "proved"), at(4; "index"; "proved"), at(5; "shift", "assert"; "proved")]}]'
    expect 0 holdfast check --format json records
    json '.summary.accesses == {seen: 4, refuted: 0, unknown: 1, conditional: 1, proved: 2}'
}

test_every_kind_has_words_in_every_format() {
    answer '.functions = [{name: "f", file: "src/stack.c",
        obligations: [{line: 4, kind: ("null", "size", "shift", "progress"), verdict: "refuted"}]}]'
    local format
    for format in text html sarif; do
        expect 1 holdfast check --format "$format" records
        has out 'a null pointer is used'
        has out 'a size wraps'
        has out 'count is out of range'
        has out 'a loop comes back to its head with nothing changed'
    done
    is_valid out
}

test_prove_counts_what_is_alike() {
    answer '.functions[1].obligations += [range(6) | {line: 15, kind: "null", verdict: ("proved", "conditional")},
        {line: 16, kind: "index", verdict: "unknown", reason: "no size"}, {line: 17, kind: "assert", verdict: "proved"}]'
    expect 1 holdfast prove src/stack.c
    has out '^  --all lists more: 5 unknown for the reasons above, 6 conditional, 6 proved$'
    equal "$(grep -c ':15: ' out) $(grep -c ':16: ' out) $(grep -c ':17: ' out)" '0 1 6'
    expect 1 holdfast prove --all src/stack.c
    equal "$(grep -c ':15: ' out) $(grep -c ':16: ' out) $(grep -c ':17: ' out)" '12 6 6'
}

test_an_input_is_not_given_twice() {
    answer '.functions[1].obligations[1].reason = "it fails when i = 8"'
    expect 1 holdfast check records
    has out 'is not proved: it fails when i = 8 \[index unknown\]$'
}

test_places_start_at_the_current_folder() {
    answer .
    cd records
    expect 1 holdfast check .
    has out '^\.\./src/stack.c:4:16: error: '
    has out '^\.\./src/stack.c:7: note: '
    has out ' \| .*stack\[top'
}

test_a_function_in_a_header_counts_once_at_its_worst() {
    # shellcheck disable=SC2016 # jq expands $pick.
    answer '.functions[1] as $pick | .functions = [($pick | .obligations[0].verdict = "refuted"),
        ($pick | .obligations[].verdict = "proved"), ($pick | .obligations[1].verdict = "refuted")]'
    expect 1 holdfast check records
    equal "$(grep -c ': error: ' out)" 2
    has out '^2 refuted, 0 unknown, 0 conditional, 0 proved in 1 function; 2 accesses: '
}

test_odd_places_and_names_stay_text() {
    answer '.functions[2] |= (.name = "a\u001b[2J\nforged" | .obligations[0].column = 999) |
            .functions += [{name: "f", file: "../secret.c", obligations: [{line: 1, kind: "assert", verdict: "refuted"}]},
                           {name: "g", file: "src/stack.c", obligations: [{line: 99, kind: "shift", verdict: "refuted"}]}]'
    echo 'hidden text' >../secret.c
    expect 1 holdfast check records
    lacks out $'\e|^forged|hidden text'
    has out '^      \| +\^~{11}$'
    has out "^src/stack.c:99: error: g: a shift's count is out of range "
    answer '.functions[2].obligations[0].trace[0] = {}'
    expect 2 holdfast check records
    says 'unusable: a call in a trace'
}

test_json() {
    answer '.notices = ["one"] | .notice = "two"'
    expect 1 holdfast check --format json records
    json '.verdict == "unknown" and .complete and .notices == ["one", "two"]'
    json ".functions == $(jq -c .functions "$sandbox/answer")"
    json '.summary.obligations == {refuted: 1, unknown: 3, conditional: 1, proved: 1}'
    json '.summary.functions == {seen: 4, skipped: 1, skipped_by_reason: {"calls setjmp": 1}}'
    equal "$(cat err)" $'holdfast: one\nholdfast: two'
    expect 2 holdfast check --strict records
}

test_sarif_has_the_calls() {
    answer .
    expect 1 holdfast check --format sarif records
    is_valid out
    json '.runs[0].results | map(.ruleId) == ["refuted"]'
    json '.runs[0].results[0].codeFlows[0].threadFlows[0].locations |
          map([.nestingLevel, .location.physicalLocation.region.startLine, .location.message.text]) ==
          [[0, 6, "add(v = 0) runs and returns, 8 times"], [0, 7, "add(v = 3) calls push"], [1, 4, "push fails"]]'
    expect 1 holdfast check --all --format sarif records
    json '.runs[0].results | map(.ruleId) | unique == ["conditional", "refuted", "unknown"]'
    json '.runs[0].results[] | select(.ruleId == "conditional") |
          .locations[0].physicalLocation.region.startColumn == 13 and (.message.text | contains("a != NULL (shape)"))'
    is_valid out
}

test_html() {
    answer '.functions[2].obligations[0].trace[1].arguments = {s: "<b>"}'
    expect 1 holdfast check --format html records
    has out 'add\(s = &lt;b&gt;\) calls push'
    has out 'value="verdict:conditional">'
    lacks out 'class="caution"'
    expect 1 holdfast check --all --format html records
    has out 'value="verdict:conditional" checked>'
}

test_copies_of_a_function_promise_only_what_all_do() {
    # shellcheck disable=SC2016 # jq expands these.
    answer 'def copy($n; $verdict): {name: "f", file: "src/stack.c", line: 3,
            contract: {requires: ["n < \($n)"], ensures: ["\\result >= 0", "\\result < \($n)"]},
            loops: [{line: 4, status: "proved", invariants: [{expr: ("i >= 0", "i <= \($n)"), grade: "proved"}]},
                    {line: 4, status: "proved", invariants: [{expr: "j <= \($n)", grade: "proved"}]}],
            obligations: [{line: 4, kind: "index", verdict: ($verdict, "proved")}]};
        .functions = [copy(4; "proved"), copy(9; "unknown"), copy(4; "proved")]'
    expect 0 holdfast check --format json records
    json '.functions | length == 1 and .[0].compilations_differ'
    json '.functions[0].contract == {requires: ["n < 4", "n < 9"], ensures: ["\\result >= 0"]}'
    json '.functions[0].obligations | map(.verdict) == ["unknown", "proved"]'
    json '.functions[0].loops | map([.status, [.invariants[].expr], [.partial_invariants[].expr]]) ==
          [["proved", ["i >= 0"], ["i <= 4", "i <= 9"]], ["skipped", [], ["j <= 4", "j <= 9"]]]'
}

test_progress_is_for_a_terminal() {
    answer . 'case "$*" in *--progress*) echo "progress 1 4 first" >&2 ;; esac' 'echo "a remark" >&2'
    expect 1 holdfast check records
    equal "$(cat err)" 'a remark'
    TERM=xterm python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' holdfast check records </dev/null >terminal
    has terminal $'\\[1/4\\] first\r\e\\[Ka remark'
    lacks terminal 'progress 1'

    answer . 'echo "progress 1 4 first" >&2' 'echo "the records are stale" >&2' 'exit 2'
    expect 2 holdfast check records
    says 'the records are stale'
}

test_prove_shows_what_verdicts_rest_on() {
    answer .
    expect 1 holdfast prove src/stack.c
    diff - out <<'END'
first
  requires a != NULL
  ensures n > 0
  src/stack.c:10: assert unknown
      n comes from a float
  src/stack.c:11: null conditional
      in a[0]
      requires a != NULL (shape)
      requires n > 0 (declared)
  src/stack.c:11: divisor proved

pick
  src/stack.c:14: index unknown
      in stack[j]
      nothing bounds j
  src/stack.c:14: index unknown
      in stack[i]
      nothing bounds i
      it fails from i = 8, which no caller is known to pass

push
  src/stack.c:4: index refuted by v = 3
      in stack[top++]
      index 8, size 8
      src/stack.c:6: add(v = 0) runs and returns, 8 times
      src/stack.c:7: add(v = 3) calls push
      src/stack.c:4: push fails

verdict: unknown
obligations: 1 refuted (1 index), 3 unknown (1 assert, 2 index), 1 conditional (1 null), 1 proved (1 divisor)
END
    answer 'del(.functions[2]) | .verdict = "conditional" | .functions[0].obligations[0].verdict = "conditional"'
    expect 0 holdfast prove src/stack.c
    has out '^verdict: conditional$'
}

test_report_knows_conditional() {
    answer '.functions[0].obligations[0].verdict = "conditional"'
    jq --slurpfile results "$sandbox/answer" '.results = $results[0]' "$repository/tests/cli/record.json" >records/a.json
    expect 0 holdfast report records
    has out '^obligations: 1 proved, 1 refuted, 2 unknown, 2 conditional$'
    has out '^verdict: conditional$'
    expect 0 holdfast report --format sarif records
    json '[.runs[0].results[] | select(.ruleId == "conditional")] | length == 2'
}

run_tests "$@"
