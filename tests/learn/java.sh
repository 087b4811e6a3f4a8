#!/usr/bin/env bash
# holdfast learn on a Java project, from its tests to the checks of a later build.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
needs_java

test_facts_are_observed_checked_and_dropped() {
    cp "$repository"/tests/learn/Store*.java .
    expect 0 holdfast learn -- sh -c 'javac -d classes Store.java StoreTest.java && java -cp classes StoreTest'
    equal "$(sed -n '/^observed Store.sum/,$s/^ *\([a-z]*: \)/\1/p' holdfast.facts | tr '\n' ';')" \
        'requires: offset + length <= values.length;requires: offset >= 0;requires: length >= 0;return: \result >= 0;invariant: sum >= 0;'
    has holdfast.facts 'requires: amount >= 0'
    lacks holdfast.facts 'text|secret|horse|StoreTest'
    equal "$(find classes -name '*Tracer*' -o -name 'Store.class' -newer Store.java)" ''

    holdfast-javac -d classes Store.java StoreTest.java
    lacks classes Tracer
    expect 0 java -ea -cp classes StoreTest debts
    has err '^holdfast: Store.java:9: sum: observed check failed: invariant: sum >= 0 \(sum = -9\)$'
    has err '^holdfast: Store.java:7: sum: observed check failed: return: \\result >= 0 \(\\result = -17\)$'

    # Several threads share the trace, and the JVM halts without running any hook.
    expect 0 holdfast learn -- sh -c 'javac -d classes Store.java && java -cp classes StoreTest threads'
    has err '^holdfast: Store.java: Store.scale\(int,int\): dropped, a run broke it: requires: amount >= 0$'
}

run_tests "$@"
