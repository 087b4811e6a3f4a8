#!/usr/bin/env bash
# When a part of Holdfast fails, the Java build succeeds, the program is right, and one line names the cause.
# shellcheck source=tests/java/support.sh
source "$(dirname "$0")/support.sh"

survives() {
    write_count
    rm -rf checked
    expect 0 "$2" "${quick[@]}" -Xlint:all -Werror -d checked Count.java
    says "$1"
    expect 0 java -ea -cp checked Count
    equal "$(cat out err)" 3
}

test_a_missing_solver() {
    export HOLDFAST_SOLVER=/absent/cvc5
    survives cvc5 holdfast-javac
    HOLDFAST_STRICT=1 expect 1 holdfast-javac "${quick[@]}" -d strict Count.java
    has err 'error: holdfast: .*cvc5'
}

test_a_broken_engine() {
    install_into copy
    for fault in 'kill -KILL $$' 'echo nonsense' "echo '{\"format\": \"holdfast-plan\", \"checks\": [{\"function\": 9}]}'"; do
        script copy/lib/holdfast/holdfast-engine "$fault"
        survives 'engine|internal error' copy/bin/holdfast-javac
    done
}

test_a_broken_plugin() {
    install_into copy
    echo rubbish >copy/lib/holdfast/holdfast-javac.jar
    survives 'with the plugin, javac exited' copy/bin/holdfast-javac
    rm copy/lib/holdfast/holdfast-javac.jar
    survives 'holdfast-javac.jar is missing' copy/bin/holdfast-javac
    HOLDFAST_STRICT=1 expect 1 copy/bin/holdfast-javac "${quick[@]}" -d strict Count.java
    says 'is missing'
}

test_an_old_jdk() {
    script old/bin/javac "exec $JAVA_HOME/bin/javac \"\$@\""
    echo 'JAVA_VERSION="11.0.2"' >old/release
    JAVA_HOME=$PWD/old survives 'older than JDK 17' holdfast-javac
}

test_a_bad_setting() {
    echo 'efort = deep' >holdfast.conf
    survives 'efort.*effort' holdfast-javac
}

test_no_javac() {
    HOLDFAST_JAVAC=/absent/javac expect 3 holdfast-javac -version
    says 'javac setting'

    mkdir links
    ln -s "$build/bin/holdfast-javac" links/javac
    JAVA_HOME='' PATH=$PWD/links:$PATH expect 0 javac -version
    has out '^javac '
}

run_tests "$@"
