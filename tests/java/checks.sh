#!/usr/bin/env bash
# What a check does when it fails, which plans are refused, and what a second compilation has to do again.
# shellcheck disable=SC2016 # The scripts that these tests write expand their own variables.
# shellcheck source=tests/java/support.sh
source "$(dirname "$0")/support.sh"

write_overrun() {
    cat >Overrun.java <<'END'
public class Overrun {
    static void clear(int[] cells, int n) {
        for (int i = 0; i < n; i++) {
            cells[i] = 0;
        }
    }

    public static void main(String[] arguments) {
        for (int round = 0; round < 2; round++) {
            try {
                clear(new int[3], 4);
            } catch (IndexOutOfBoundsException | AssertionError thrown) {
                System.out.println(thrown + " at " + thrown.getStackTrace()[0]);
            }
        }
    }
}
END
}

failure='holdfast: Overrun.java:3: clear: necessary check failed: .*\(.*n = 4.*\)'

test_necessary_checks_come_only_on_request() {
    write_overrun
    same_as_javac Overrun.java
    runs_the_same Overrun -ea
}

test_a_failure_obeys_ea_and_on_fail() {
    write_overrun
    HOLDFAST_CHECKS=necessary same_as_javac Overrun.java
    runs_the_same Overrun
    runs_the_same Overrun -ea -da:Overrun
    expect 0 java -ea:Overrun -cp checked Overrun
    has out "^java.lang.AssertionError: $failure at Overrun.clear\(Overrun.java:3\)"

    HOLDFAST_ON_FAIL=log expect 0 java -ea -cp checked Overrun
    says "necessary check failed"
    has out 'ArrayIndexOutOfBoundsException'

    HOLDFAST_CHECKS=necessary HOLDFAST_ON_FAIL=trap holdfast-javac "${quick[@]}" -d checked Overrun.java
    expect 132 java -ea -cp checked Overrun
    has err "^$failure"
}

test_checks_have_lines_in_classes_without_any() {
    write_overrun
    for debug in -g:none -g:source,vars; do
        HOLDFAST_CHECKS=necessary same_as_javac $debug Overrun.java
        expect 0 java -ea -cp checked Overrun
        has out "^java.lang.AssertionError: $failure at Overrun.clear\([^:]*\)$"
    done
}

test_contracts_on_request() {
    cat >Api.java <<'END'
public class Api {
    static int at(int[] cells, int index) {
        return Math.max(cells[index], 0);
    }

    public static void main(String[] arguments) {
        System.out.println(at(new int[] {7}, 0));
        at(arguments.length > 0 ? null : new int[1], 1);
    }
}
END
    HOLDFAST_CHECKS=contracts expect 0 holdfast-javac "${quick[@]}" -d checked Api.java
    expect 1 java -ea -cp checked Api
    equal "$(cat out)" 7
    has err 'AssertionError: holdfast: Api.java:.*necessary check failed'
    expect 1 java -ea -cp checked Api null
    has err 'AssertionError: holdfast: .* != null'
}

# with_plan CONDITION...: compiles Count.java with an engine that asks for each condition at its loop's head. In its IR,
# the variables are values, values.length, found and i. GRADE may name another grade, and VALUES a number of values to show.
with_plan() {
    [[ -f Count.java ]] || write_count
    install_into copy
    printf '%s\n' "$@" >conditions
    cat >plan.jq <<'END'
(.functions[0].blocks | map(.code == []) | index(true)) as $head |
{format: "holdfast-plan", version: 1, checks: [$conditions[] |
    {function: 0, grade: (env.GRADE // "baseline"), line: 4, text: tojson, where: "here", head: $head, points: [[$head]], expr: .,
     values: (if env.VALUES then [range(env.VALUES | tonumber) + 1 | {name: "v\(.)", type: "i32", expr: ["const", "\(.)"]}]
              else [{name: "found", type: "i32", expr: ["var", 2]}, {name: "values", type: "u64", expr: ["var", 0]}] end)}]}
END
    script copy/lib/holdfast/holdfast-engine "jq --slurpfile conditions $PWD/conditions -f $PWD/plan.jq"
    expect 0 copy/bin/holdfast-javac "${quick[@]}" -d checked Count.java
    is_empty err
    expect 0 java -ea -cp checked Count
    equal "$(cat out)" 3
}

test_every_width_computes_as_the_plan_says() {
    local minus_one='["sub", ["var", 3], ["add", ["var", 3], ["const", "1"]]]'
    with_plan "[\"lt\", \"u64\", [\"var\", 1], $minus_one]" \
        "[\"lt\", \"u32\", [\"var\", 1], $minus_one]" \
        "[\"lt\", \"i64\", $minus_one, [\"var\", 1]]" \
        "[\"eq\", \"i64\", [\"wrap\", \"u8\", $minus_one], [\"const\", \"255\"]]" \
        '["eq", "i32", ["wrap", "i16", ["mul", ["var", 1], ["const", "8192"]]], ["const", "-32768"]]' \
        "[\"eq\", \"i32\", [\"rem\", $minus_one, \"2\"], [\"const\", \"-1\"]]" \
        '["and", ["ne", "u64", ["var", 0], ["const", "0"]], ["eq", "i32", ["entry", ["var", 3]], ["const", "0"]]]' \
        '["le", "i32", ["div", ["var", 2], "2"], ["entry", ["var", 2]]]'
    says 'here: baseline check failed: \["le".* \(found = 2, values = an object\)'
}

test_a_proved_check_follows_the_test_unless_every_visit_is_wanted() {
    local before_the_end='["lt", "i32", ["var", 3], ["var", 1]]'
    export GRADE=proved HOLDFAST_ON_FAIL=log
    with_plan "$before_the_end" '["lt", "i32", ["var", 3], ["const", "3"]]'
    says 'here: proved check failed: .*"const".* \(found = 2, values = an object\)'
    HOLDFAST_CHECKS=every with_plan "$before_the_end"
    says 'here: proved check failed: .* \(found = 3, values = an object\)'
}

test_a_failure_shows_any_number_of_values() {
    local shown=''
    for count in 1 2 3 4 5; do
        shown+="${shown:+, }v$count = $count"
        VALUES=$count with_plan '["false"]'
        says "check failed: .* \\($shown\\)$"
    done
}

test_unsafe_checks_are_dropped() {
    with_plan '["eq", "i32", ["var", 4], ["const", "9"]]' \
        '["eq", "i32", ["var", 999], ["const", "9"]]' \
        '["lt", "u64", ["var", 0], ["const", "0"]]' \
        '["eq", "i32", ["div", ["var", 2], "0"], ["const", "9"]]' \
        '["eq", "i128", ["var", 2], ["const", "9"]]'
    is_empty err
    equal "$(ls checked)" Count.class
}

test_a_check_reads_only_what_javac_takes_for_assigned() {
    write_count
    sed -i 's/int found = 0;/& int late; boolean always; found = (always = true) \&\& (late = 0) > 0 ? 1 : 0;/' Count.java
    with_plan '["eq", "i32", ["var", 3], ["const", "0"]]' '["le", "i32", ["const", "0"], ["var", 2]]'
    has_checks Count
}

test_an_edit_analyses_only_its_method() {
    write_count
    write_overrun
    holdfast-javac "${quick[@]}" -d cold Count.java Overrun.java
    equal "$(counter misses)" 3

    sed -i '1i // A comment moves every line.' Count.java
    sed -i 's/round < 2/round < 5/' Overrun.java
    holdfast-javac "${quick[@]}" -d edited Count.java Overrun.java
    equal "$(counter misses) $(counter hits)" '4 2'

    holdfast-javac "${quick[@]}" -d warm Count.java Overrun.java
    equal "$(counter misses)" 4
    diff -r edited warm
}

test_settings_leave_code_alone() {
    write_count
    write_overrun
    printf '%s\n' 'exclude-files = Count.java' 'exclude-functions = clear, main' >holdfast.conf
    same_as_javac Count.java Overrun.java
    diff -r plain checked
}

test_run_with_make_and_javac() {
    write_count
    printf 'Count.class: Count.java\n\tjavac %s Count.java\n' "${quick[*]}" >Makefile
    make --silent
    expect 0 holdfast run -- make
    says 'holds 1 record$'
    has Count.class Holdfast
    make --silent
    lacks Count.class Holdfast
}

run_tests "$@"
