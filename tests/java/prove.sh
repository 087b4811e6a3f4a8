#!/usr/bin/env bash
# holdfast prove on Java: nothing false is proved, and what is true or false for plain reasons gets its verdict.
# shellcheck source=tests/java/support.sh
source "$(dirname "$0")/support.sh"

names_where() {
    jq -r ".functions[] | select(any(.obligations[]?; .kind == \"assert\" and ($1))) | .name" out | sort
}

test_no_false_assert_is_proved() {
    cp "$programs/FalseAsserts.java" .
    javac "${quick[@]}" -d plain FalseAsserts.java
    java -ea -Xint -cp plain FalseAsserts | sort >failing
    equal "$(wc -l <failing)" "$(grep -c '^ *assert ' FalseAsserts.java)"

    expect 1 holdfast prove --json --effort quick FalseAsserts.java
    names_where '.verdict != "proved"' | diff failing -
    json '[.functions[].obligations[]? | select(.kind == "assert" and .verdict == "refuted")] | length >= 20'

    # The environment may excuse only those that fail by a race, by reflection, or by an override that breaks its contract.
    equal "$(names_where '.verdict == "conditional" and all(.sources[]; . == "environment")' | grep -cvE 'Race$|ByReflection$|CanSayAnything$')" 0
}

test_a_guard_may_store_to_an_array() {
    local guard=when flags=()
    if (($(jdk_version "$JAVA_HOME") < 21)); then
        flags=(--enable-preview --release "$(jdk_version "$JAVA_HOME")")
        (($(jdk_version "$JAVA_HOME") >= 19)) || guard='&&'
    fi
    cat >Guard.java <<END
class Guard {
    static void count(Object object) {
        int[] seen = {0};
        switch (object) {
            case String text $guard seen[0]++ == 0 -> {}
            default -> {}
        }
        assert seen[0] == 0;
    }

    static void collect(Object object) {
        java.util.List<String> seen = new java.util.ArrayList<>();
        switch (object) {
            case String text $guard seen.add(text) -> {}
            default -> {}
        }
        assert seen.isEmpty();
    }
}
END
    expect 1 holdfast prove --json --effort quick Guard.java -- "${flags[@]}"
    json '[.functions[].obligations[]? | select(.kind == "assert").verdict] == ["unknown", "unknown"]'
}

test_the_overflow_in_binary_search_is_found() {
    cp "$repository/examples/gradle-groovy/src/main/java/example/Search.java" .
    expect 0 holdfast prove --json --checks overflow Search.java
    json '[.functions[].obligations[]? | select(.kind != "null") | .verdict] | unique == ["proved"]'

    sed -i 's|(low + high) >>> 1|(low + high) / 2|' Search.java
    expect 1 holdfast prove --json --checks overflow Search.java
    json 'any(.functions[].obligations[]?; .line == 12 and .kind == "overflow" and .verdict == "refuted" and
              .inputs["sorted.length"] > 1073741823)'
}

test_a_proof_about_fields_names_its_assumption() {
    cat >Stack.java <<'END'
class Stack {
    private int[] items = {};
    private int size;

    void push(int item) {
        if (size >= 0 && size < items.length) {
            items[size++] = item;
            assert size <= items.length;
        }
    }
}
END
    expect 0 holdfast prove Stack.java
    has out 'assert conditional'
    has out 'requires no other thread writes it'
    expect 0 holdfast prove --json --unshared-heap Stack.java
    json '.verdict == "proved" and (.assumes | test("no other thread"))'
}

test_neighbours_are_found_and_errors_explained() {
    mkdir -p src/shop
    echo 'package shop; class Limits { static final int MOST = 5; void f() { assert false; } }' >src/shop/Limits.java
    echo 'package shop; class Cart { void f() { assert Limits.MOST > 4; } }' >src/shop/Cart.java
    expect 0 holdfast prove src/shop/Cart.java
    has out 'verdict: proved'
    equal "$(find . -name '*.class')" ""

    echo 'class Broken { int f() { return missing; } }' >Broken.java
    expect 2 holdfast prove Broken.java
    has err 'cannot find symbol'
    has err '^holdfast: Broken.java does not compile'
}

test_check_links_the_classes_of_a_build() {
    cat >Shelf.java <<'END'
class Shelf {
    private final int[] slots = new int[4];

    int last(int n) {
        return slots[Digits.last(n)];
    }

    int first() {
        return slots[0];
    }
}
END
    echo 'class Digits { static int last(int n) { return n & 7; } }' >Digits.java
    touch holdfast.conf
    HOLDFAST_RECORD=records expect 0 holdfast-javac "${quick[@]}" -d classes Shelf.java Digits.java
    expect 1 holdfast check --format json records
    json '[.functions[].obligations[]? | [.line, .column, .kind, .expr, .verdict]] == [
        [5, 21, "null", "slots[Digits.last(n)]", "conditional"], [5, 21, "index", "slots[Digits.last(n)]", "refuted"],
        [9, 21, "null", "slots[0]", "conditional"], [9, 21, "index", "slots[0]", "conditional"]]'
}

test_random_programs() {
    expect 0 "$repository/bench/fuzz-java" --prefix "$build" --count 1
    has out '[1-9][0-9]* proved checks injected'
    has out 'false asserts (refuted|unknown)'
}

test_random_references() {
    expect 0 "$repository/bench/fuzz-java" --prefix "$build" --references --count 1
    has out '[1-9][0-9]* lines that fail and are refuted'
    has out '[1-9][0-9]* null proved'
}

run_tests "$@"
