#!/usr/bin/env bash
# When the plugin starts the engine, what it passes on, and how it speaks to the user.
# shellcheck source=tests/plugin/support.sh
source "$(dirname "$0")/support.sh"

starts_no_engine() {
    expect 0 scripted_gcc "$@"
    is_empty err
    [[ ! -e engine-arguments ]] || fail "'$*' started the engine"
}

test_only_a_real_c_compile_starts_the_engine() {
    write_failing_check
    echo 'int twice(int n) { return 2 * n; }' >plain.c
    echo 'nop' >code.S
    gcc -flto -c count.c
    starts_no_engine -c plain.c
    starts_no_engine -c code.S
    starts_no_engine -E count.c
    starts_no_engine -fsyntax-only count.c
    starts_no_engine -flto count.o
    starts_no_engine -fplugin-arg-holdfast-disable=1 -c count.c
    starts_no_engine '-fplugin-arg-holdfast-exclude-files=count.*' -c count.c
    starts_no_engine -fplugin-arg-holdfast-dump-ir=dump.json -c count.c
}

test_a_record_is_made_even_without_loops() {
    plan
    echo 'int twice(int n) { return 2 * n; }' >plain.c
    expect 0 scripted_gcc -fplugin-arg-holdfast-record=facts -fplugin-arg-holdfast-digest=1f -c plain.c
    equal "$(cat engine-arguments)" "build --record=facts"
}

test_cxx_compiles_unchanged() {
    write_failing_check
    gcc -O2 -xc++ -c count.c -o plain.o
    starts_no_engine -O2 -xc++ -c count.c -o checked.o
    cmp plain.o checked.o
}

test_an_empty_plan_changes_no_code() {
    plan
    gcc -O2 -c "$inputs/shapes.c" -o plain.o
    expect 0 scripted_gcc -O2 -fplugin-arg-holdfast-without=accesses -c "$inputs/shapes.c" -o checked.o
    cmp plain.o checked.o
}

test_only_functions_with_work_and_their_callees_are_sent() {
    plan
    cat >test.c <<'END'
static int leaf(int n) { return n + 1; }
static int middle(int n) { return leaf(n); }
int idle(int n) { return leaf(n); }
int loops(int n) { while (n < 9) n = middle(n); return n; }
int divides(int n) { return 9 / n; }
END
    expect 0 scripted_gcc -c test.c
    equal "$(jq -c '[.functions[] | [.name, .helper, .escapes]]' unit.json)" \
        '[["leaf",true,true],["middle",true,null],["loops",null,null],["divides",null,null]]'
}

test_warnings_stay_warnings() {
    printf '%s\n' '#include <assert.h>' 'void f(void) {' '    assert(0);' '}' >test.c
    echo '{"warnings": [{"function": 0, "block": 2, "statement": 0, "text": "100%s [holdfast:refuted]"}]}' >plan.json
    expect 0 scripted_gcc -Wall -Werror -c test.c
    has err '^test.c:3:5: warning: 100%s \[holdfast:refuted\]$'
    lacks err error
    expect 0 scripted_gcc -w -c test.c
    is_empty err
}

test_several_troubles_make_one_line() {
    echo '{"notice": "no solver"}' >plan.json
    expect 0 scripted_gcc -Werror -c "$inputs/count.c"
    says "no solver"
    expect 0 scripted_gcc -fplugin-arg-holdfast-on-fial=log -c "$inputs/count.c"
    says "on-fial.*on-fail"
    expect 1 scripted_gcc -fplugin-arg-holdfast-strict -c "$inputs/count.c"
    has err "^holdfast: no solver"
}

test_an_engine_that_reads_nothing_does_not_kill_the_compiler() {
    plan
    for i in {1..400}; do
        echo "int f$i(int n) { int s = 0; while (n--) s += n * $i; return s; }"
    done >test.c
    scripted_gcc -fsyntax-only test.c
    script scripted/holdfast-engine 'exec <&-' 'echo "{}"'
    expect 0 scripted_gcc -c test.c
    says "engine"
}

test_the_skip_macro_works_with_and_without_the_plugin() {
    plan
    printf '%s\n' '#include <holdfast.h>' 'HOLDFAST_SKIP int f(int n) { while (n > 3) n /= 2; return n; }' >test.c
    expect 0 gcc -std=c89 -pedantic -Wall -Werror "-I$build/include" -c test.c
    starts_no_engine -std=c89 -pedantic -Wall -Werror "-I$build/include" -c test.c
    starts_no_engine -save-temps -Wall -Werror "-I$build/include" -c test.c
    expect 0 scripted_gcc -fplugin-arg-holdfast-record=facts "-I$build/include" -c test.c
    equal "$(jq -c '.functions[0] | [.skipped, .loop_lines]' unit.json)" '["marked HOLDFAST_SKIP",[2]]'
}

run_tests "$@"
