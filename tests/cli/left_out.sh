#!/usr/bin/env bash
# A report says "checked" only of what a front end compiled in, and under `strict` no message says that a compile went on.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

write_sum() {
    echo 'int sum(const int *a, int n) { int w = 0; for (int r = 0; r < n; r++) if (a[r]) w++; return w; }' >sum.c
}

# The first loop's test declares a variable, so nothing can go at its head.
write_class() {
    cat >Q.java <<'JAVA'
class Q {
    static int bound(Object[] t) {
        int w = 0, r = 0;
        while (r < t.length && t[r] instanceof String s) { if (s.isEmpty()) w++; r++; }
        return w;
    }
    static int plain(int[] a) {
        int w = 0;
        for (int r = 0; r < a.length; r++) if (a[r] > 0) w++;
        return w;
    }
}
JAVA
}

# after_engine COMMAND: a copy of Holdfast whose engine's reply goes through that command.
after_engine() {
    install_into copy
    script copy/lib/holdfast/holdfast-engine "'$build/lib/holdfast/holdfast-engine' \"\$@\" | $1"
}

test_c_that_cannot_log() {
    write_sum
    export HOLDFAST_RECORD=records HOLDFAST_ON_FAIL=log
    gcc -ffreestanding -c sum.c -o plain.o
    expect 0 holdfast-cc -ffreestanding -c sum.c
    cmp plain.o sum.o
    expect 0 holdfast report records
    has out '^loops: 1 seen, 0 checked, 1 proved but not checked'
    has out 'w <= r +proved, check left out: freestanding code cannot log'
    has out '^checks left out: [1-9]'
    expect 0 holdfast report --format html records
    lacks out 'checked at run time'
    expect 0 holdfast accept records
    expect 0 holdfast prove sum.c -- -ffreestanding
    has out 'check left out: freestanding'
    lacks out 'checked at run time'

    expect 0 holdfast-cc -c sum.c
    expect 0 holdfast report --format json records
    json '.summary | .loops.checked == 1 and .left_out == 0'
}

test_c_leaves_out_facts_about_a_result_and_no_others() {
    write_sum
    HOLDFAST_RECORD=records HOLDFAST_CHECKS=contracts expect 0 holdfast-cc -c sum.c
    expect 0 holdfast report --format json records
    json '[.functions[0].facts[] | select(.role == "return") | .injected] | unique == [false]'
    json '.summary | .loops.checked == 1 and (.left_out_by_reason | keys) == ["facts about a result are not compiled into C"]'
}

test_c_with_an_invalid_plan() {
    write_sum
    after_engine "jq -c '.checks[0].function = 9'"
    HOLDFAST_RECORD=records expect 0 copy/bin/holdfast-cc -c sum.c
    says 'plan is invalid.*; compiling without checks$'
    expect 0 holdfast report --format json records
    json '.summary | .loops.checked == 0 and .left_out > 0'
    HOLDFAST_STRICT=1 expect 1 copy/bin/holdfast-cc -c sum.c
    has err 'plan is invalid'
    lacks err 'without checks'
}

test_java_records_the_checks_in_its_class() {
    needs_java
    write_class
    HOLDFAST_RECORD=records expect 0 holdfast-javac -d classes Q.java
    lacks classes/Q.class 'bound: proved check'
    expect 0 holdfast report --format json records
    json '[.functions[].loops[].status] == ["proved", "checked"] and .summary.left_out > 0'
    json "[.functions[].loops[].invariants[] | select(.injected)] | length == $(grep -ao 'check failed' classes/Q.class | wc -l)"
    expect 0 holdfast prove --json Q.java
    json '[.functions[].loops[].status] == ["proved", "checked"]'
}

test_java_that_falls_back_to_plain_javac() {
    needs_java
    write_class
    local javac
    javac=$(realpath "$(command -v javac)")
    script jdk/bin/javac "'$javac' \"\$@\" || exit" 'case "$*" in *-Xplugin*) exit 4 ;; esac'
    cp "$(dirname "$javac")/../release" jdk
    export HOLDFAST_JAVAC=$PWD/jdk/bin/javac
    HOLDFAST_RECORD=records expect 0 holdfast-javac -d classes Q.java
    says 'compiled without checks'
    lacks classes/Q.class 'check failed'
    expect 0 holdfast report records
    has out '^loops: 2 seen, 0 checked'
    has out 'check left out: javac failed with the plugin'
    HOLDFAST_STRICT=1 expect 1 holdfast-javac -d classes Q.java
    lacks err 'without checks'
}

test_a_failed_engine_under_strict() {
    needs_java
    write_sum
    write_class
    for fault in false 'echo nonsense'; do
        after_engine "$fault"
        for command in 'holdfast-cc -c sum.c' 'holdfast-javac Q.java'; do
            read -ra words <<<"copy/bin/$command"
            expect 0 "${words[@]}"
            says 'engine.*; compiling without checks$'
            HOLDFAST_STRICT=1 expect 1 "${words[@]}"
            has err 'holdfast: .*engine'
            lacks err 'checks'
        done
    done
}

test_a_record_says_that_the_solver_was_missing() {
    write_sum
    HOLDFAST_SOLVER=/absent/cvc5 HOLDFAST_RECORD=records expect 0 holdfast-cc -c sum.c
    expect 0 holdfast report records
    has out '^notice: sum.c: .*cvc5'
}

run_tests "$@"
