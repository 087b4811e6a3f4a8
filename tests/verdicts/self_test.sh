#!/usr/bin/env bash
# The runner must be able to fail: on a wrong verdict, and on a file that would test nothing.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# check STATUS LINE...: the runner ends so on a file of these lines, which begin at line 2.
check() {
    printf '%s\n' '#include <assert.h>' "${@:2}" >t.c
    expect "$1" env HOLDFAST_BUILD="$build" bash "$repository/tests/verdicts/run.sh" t.c
}

# reports TEXT: the runner's output has a line that begins with the file's name and this text.
reports() {
    grep -qF -- "$PWD/t.c:$1" out || fail "no line says t.c:$1"
}

holds='void holds(unsigned n) { assert(n / 2 <= n); }'
# An assert about a parameter itself would be a precondition.
breaks='void breaks(int n) { int m = n; assert(m != 9); }'
counts='int a[4]; int counts(int n) { int i = 0; while (i < n) i++; return a[i]; }'

test_what_is_true_passes() {
    check 0 '/* assert(0); // prose */ char *text = "assert // text";' "$holds // proved // not refuted" \
        "$breaks // refuted by n = 9 // not proved" "$counts // invariant: i >= 0 // index refuted // divisor none"
}

test_each_mismatch_is_named() {
    check 1 '// others: proved' "$holds // not proved // none" "$breaks // proved // refuted by n = 8" \
        "$counts // invariant: i <= 0"
    reports '3: expected not proved, got proved'
    reports '3: expected none, got proved'
    reports '4: expected proved, got refuted by n = 9'
    reports '4: expected refuted by n = 8, got refuted by n = 9'
    reports '5: expected invariant: i <= 0, got '
    reports '5: expected index proved, got index refuted'
}

# answer OBLIGATION: in place of Holdfast, a script that gives this assert at line 2. No one program has every detail.
answer() {
    jq -n "$1 + {line: 2, kind: \"assert\"} | {verdict, functions: [{loops: [], obligations: [.]}]}" >answer.json
    script stand-in/bin/holdfast "cat '$PWD/answer.json'" "jq -e '.verdict == \"conditional\"' '$PWD/answer.json' >/dev/null"
    build=$PWD/stand-in
}

test_preconditions_reasons_and_calls() {
    answer '{verdict: "conditional", requires: ["p != NULL", "n > 0"]}'
    check 0 "$breaks // conditional // conditional on n > 0 // not refuted"
    check 1 "$breaks // conditional on n > 1 // not proved // proved"
    reports '2: expected conditional on n > 1, got conditional on p != NULL; n > 0'
    reports '2: expected not proved, got conditional'
    reports '2: expected proved, got conditional'

    answer '{verdict: "unknown", reason: "n is set by f"}'
    check 0 "$breaks // unknown because set by f"
    check 1 "$breaks // unknown because a float"
    reports '2: expected unknown because a float, got unknown because n is set by f'

    answer '{verdict: "refuted", inputs: {n: 9}, trace: [{function: "f"}, {function: "g"}, {function: "A.h"}]}'
    check 0 "$breaks // refuted through f, h // refuted by n = 9 through g // refuted through g by n = 9"
    check 1 "$breaks // refuted through g, f // refuted through f, f // refuted through f by n = 8"
    equal "$(grep -c 'got refuted by n = 9 through f, g, A.h' out)" 3
}

test_a_program_needs_an_expectation() {
    check 1 'int x;'
    reports '1: expected an expectation'
    check 1 '// program: one' "$holds // proved" '// program: two' 'int x;'
    reports '4: expected an expectation'
}

test_a_malformed_comment_is_no_prose() {
    local comment
    for comment in prooved 'idnex none' 'proved really' 'invariant:' 'refuted by n' 'index fails' '' \
        'proved on n' 'conditional because n' 'unknown through f' 'conditional on'; do
        check 1 "$holds // proved // $comment"
        reports '2: expected '
    done
    for comment in 'flag: -O2' 'levels:' proved; do
        check 1 "// $comment" "$holds // proved"
        reports '2: expected a directive'
    done
    check 1 '// others: prooved' "$holds // proved"
    reports "1: expected a verdict after 'others:'"
}

test_an_expectation_needs_its_obligation_or_loop() {
    check 1 'int x; // not proved' "$holds // proved // index not refuted // invariant: n >= 0"
    reports '2: expected not proved, got no assert obligation'
    reports '3: expected index not refuted, got no index obligation'
    reports '3: expected invariant: n >= 0, got no loop'
}

test_an_assert_needs_an_expectation() {
    check 1 "$holds // proved" "$breaks"
    reports '3: expected a verdict for this assert'
    check 1 "$holds // proved" '#define CHECK assert' 'void hidden(int n) { int m = n; CHECK(m); }'
    reports '4: expected no assert, since no comment gives its verdict, got refuted'
}

test_no_analysis_is_not_unknown() {
    check 1 "$breaks // not proved" 'int broken('
    reports '1: expected results, got status 2'
    check 1 '// prove: --solver /absent/cvc5' 'void f(unsigned n) { unsigned m = n; assert(m / 2 <= m); } // unknown'
    reports '1: expected a full analysis'
}

test_every_level_is_tried() {
    check 1 '// levels: -O0 -O2' '#ifdef __OPTIMIZE__' '#define LEAST 9' '#else' '#define LEAST 1' '#endif' \
        'void f(int n) { int m = n; if (m > 5) assert(m >= LEAST); } // proved'
    reports '8: expected proved, got refuted'
    has out 'in: holdfast prove t.c -- -O2$'
    lacks out ' -O0$'
}

test_programs_and_files_keep_their_lines() {
    check 1 '// prove: --entry main' '// program: one' 'void f(int); int main(void) { f(1); }' \
        '// file: f.c' 'void f(int n) { assert(n == 1); } // refuted' \
        '// program: two' 'int main(int count, char **words) { int m = count; assert(m != 2); } // proved'
    reports '6: expected refuted, got proved'
    reports '8: expected proved, got refuted'
}

test_an_assert_that_is_said_to_fail_must_fail_in_a_run() {
    local main='int main(int count, char **words) { int m = count; assert(m != 2); }'
    check 1 "$main // fails"
    reports "2: expected a 'build:' line"
    check 0 '// build: gcc' '// arguments: one' "$main // fails"
    check 1 '// build: gcc' "$main // fails"
    reports '3: expected a run that fails here, got status 0'
    check 1 '// build: gcc' '// arguments: one' "$main // refuted" "$breaks // fails"
    reports '5: expected a run that fails here'
    check 1 '// build: gcc' '// arguments: one' "$main // refuted"
    reports '1: expected a run that succeeds'
}

test_without_a_jdk_a_java_file_is_skipped() {
    expect 77 env HOLDFAST_BUILD="$PWD" bash "$repository/tests/verdicts/run.sh" "$repository/tests/verdicts/java/Entry.java"
    has out '^skipped: .*JDK'
}

run_tests "$@"
