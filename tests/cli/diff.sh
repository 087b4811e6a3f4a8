#!/usr/bin/env bash
# holdfast diff --base: where the old version comes from, what is printed, and the exit status. tests/pairs has what
# the statuses of many edits must be.
# shellcheck disable=SC2016 # the backquotes are in what it prints
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

commit() {
    git add -A
    git -c user.name=test -c user.email=test@localhost commit -qm "$1"
}

shop() {
    git init -q -b main .
    printf 'out\nerr\nmade.h\n' >.gitignore
    mkdir src include
    echo '#define MADE 100' >include/made.h
    echo '#define BONUS 10' >include/shop.h
    cat >src/shop.c <<'END'
#include "../include/made.h"
#include <shop.h>
int discount(int total) { return total >= MADE ? BONUS : 0; }
int twice(int x) { return x + x; }
int weekday(unsigned day) {
    static const int hours[7] = {8, 8, 8, 8, 6};
    return day < 7 ? hours[day] : -1;
}
END
    printf 'int discount(int);\nint price(int total) { return total - discount(total); }\n' >src/price.c
    commit first
}

test_an_uncommitted_edit_is_told_with_the_smallest_input() {
    shop
    sed -i 's/total >= MADE/total > MADE/' src/shop.c
    local before
    before=$(cksum .git/index && git --no-optional-locks status --short && git for-each-ref)
    expect 0 holdfast diff --base main
    has out '^src/shop.c:3: changed: `discount\(100\)` returned 10, and now returns 0$'
    has out '^  callers that are changed: price$'
    equal "$(tail -1 out)" '2 functions changed, 2 decided: 2 changed'
    equal "$(cksum .git/index && git --no-optional-locks status --short && git for-each-ref)" "$before"
    expect 1 holdfast diff --base main --fail-on changed,undecided
}

test_a_macro_in_a_header_changes_its_users() {
    shop
    sed -i 's/BONUS 10/BONUS 11/' include/shop.h
    expect 0 holdfast diff --base main --format json
    json '[.changes[] | [.function, .status]] == [["discount", "changed"], ["price", "changed"]]'
}

test_a_regression_fails_the_gate_in_every_format() {
    shop
    sed -i 's/day < 7/day <= 7/' src/shop.c
    expect 1 holdfast diff --base main
    has out 'regressed: `weekday\(7\)` now reads past `hours`; it returned -1'
    expect 1 holdfast diff --base main --format sarif
    json '.runs[0].results | map([.ruleId, .level, .locations[0].physicalLocation.region.startLine]) == [["regressed", "error", 7]]'
    expect 1 holdfast diff --base main --format markdown
    has out '^- \*\*regressed\*\* `src/shop.c:7`: '
    expect 1 holdfast diff --base main --format html
    has out 'now reads past'
}

test_a_function_that_is_renamed_and_moved_is_followed() {
    shop
    sed -i '/^int twice/d' src/shop.c
    echo 'int doubled(int y) { return y + y; }' >src/numbers.c
    expect 0 holdfast diff --base main --fail-on changed,undecided,added,removed
    has out '^src/numbers.c:1: same: `doubled`: it was `twice`'
}

test_a_static_that_moves_with_its_function_is_no_difference() {
    shop
    echo 'static int serial; int next(void) { return serial += 2; }' >>src/shop.c
    commit second
    sed -i '$d' src/shop.c
    echo 'static int serial; int next(void) { serial++; return ++serial; }' >>src/price.c
    expect 0 holdfast diff --base main --fail-on changed
}

test_what_the_base_has_gained_since_is_not_the_branchs_doing() {
    shop
    git branch topic
    sed -i 's/BONUS 10/BONUS 11/' include/shop.h
    commit later
    git checkout -q topic
    sed -i 's/x + x/2 * x/' src/shop.c
    commit mine
    expect 0 holdfast diff --base main --format json
    json '[.changes[] | [.function, .status]] == [["twice", "same"]]'
}

test_what_is_not_compared_is_named() {
    shop
    echo 'int f();' >src/old.cc
    commit second
    echo 'int g();' >src/old.cc
    expect 0 holdfast diff --base main
    has out '^not compared: src/old.cc: only C and Java are compared$'
}

test_a_base_that_cannot_be_had_is_an_error() {
    shop
    expect 2 holdfast diff --base nowhere
    says 'unknown revision'
    echo 'int broken(' >>src/shop.c
    commit broken
    sed -i '$d' src/shop.c
    expect 2 holdfast diff --base main
    has err 'the base main does not compile'
    commit mended
    git clone -q --depth 1 "file://$PWD" shallow
    cd shallow
    expect 2 holdfast diff --base HEAD~1
    says 'shallow'
    expect 2 holdfast diff --base HEAD --fail-on worse
    says "not 'worse'"
}

test_records_of_two_builds_are_compared() {
    touch holdfast.conf
    printf 'int limit(int n) { return n < MOST ? n : MOST; }\n' >a.c
    HOLDFAST_RECORD=old holdfast-cc -DMOST=5 -c a.c
    HOLDFAST_RECORD=new holdfast-cc -DMOST=6 -c a.c
    expect 0 holdfast diff --base old new
    has out '`limit\(6\)` returned 5, and now returns 6'
}

# run_reproducers FOLDER: prints "passes" or "fails" for each test there.
run_reproducers() {
    local test
    for test in "$1"/*; do
        if bash -c "$(sed -n 's/^ \*     //p' "$test")" >/dev/null 2>&1; then echo passes; else echo fails; fi
    done | xargs
}

test_a_reproducer_passes_on_the_old_c_and_fails_on_the_new() {
    shop
    echo 'void reset(int *count) { count[1] = 0; }' >>src/shop.c
    echo 'static int serial; int next(void) { return serial += 1; }' >>src/shop.c
    commit second
    sed -i 's/total >= MADE/total > MADE/; s/day < 7/day <= 7/; s/count\[1\] = 0/count[1] = 1/; s/+= 1/+= 2/' src/shop.c
    expect 1 holdfast diff --base main --reproduce tests
    equal "$(run_reproducers tests)" 'fails fails fails fails'
    git checkout -q src
    equal "$(run_reproducers tests)" 'passes passes passes passes'
}

test_java_takes_its_class_path_from_the_records() {
    needs_java
    git init -q -b main .
    printf 'out\nerr\nclasses\nlibrary\n' >.gitignore
    mkdir -p library src/shop
    echo 'package tax; public class Rates { public static final int FULL = 19; }' >library/Rates.java
    javac -d library library/Rates.java
    cat >src/shop/Till.java <<'END'
package shop;
public class Till {
    public static int rate(boolean isFood) { return isFood ? 7 : tax.Rates.FULL; }
    public static int width(String name) { return name == null ? 0 : name.length(); }
}
END
    commit first
    holdfast run -- javac -cp library -d classes src/shop/Till.java
    sed -i 's/isFood ? 7/isFood ? 5/; s/name == null ? 0 : //' src/shop/Till.java
    expect 1 holdfast diff --base main
    has out '`width\(null\)` now throws NullPointerException; it returned 0'
    has out '`rate\(true\)` returned 7, and now returns 5'
}

test_a_reproducer_passes_on_the_old_java_and_fails_on_the_new() {
    needs_java
    [[ -f /usr/share/java/junit4.jar ]] || skip "there is no JUnit"
    git init -q -b main .
    echo 'public class Purse { private int coins; public void add(int n) { coins += n; } }' >Purse.java
    commit first
    sed -i 's/+= n/-= n/' Purse.java
    expect 0 holdfast diff --base main --reproduce tests
    equal "$(run_reproducers tests)" fails
    git checkout -q Purse.java
    equal "$(run_reproducers tests)" passes
}

run_tests "$@"
