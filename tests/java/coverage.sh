#!/usr/bin/env bash
# The real JaCoCo gives a program with checks the coverage that it has without them.
# shellcheck source=tests/java/support.sh
source "$(dirname "$0")/support.sh"

jacoco_version=0.8.14

# coverage FOLDER JVM_OPTION: every counter but that of instructions, then each line's branches and whether it ran.
coverage() {
    rm -f run.exec
    java "$2" -javaagent:org.jacoco.agent-runtime.jar=destfile=run.exec -cp "$1" Covered >/dev/null
    java -jar org.jacoco.cli-nodeps.jar report run.exec --quiet --classfiles "$1" --xml report.xml
    grep -oE '<(class|method|counter|line) [^>]*>' report.xml | grep -v INSTRUCTION |
        sed -E 's/ mi="[0-9]+"//; s/ci="[1-9][0-9]*"/ran/'
}

test_lines_branches_and_classes_are_the_same() {
    fetch_from_maven "org.jacoco:org.jacoco.agent:$jacoco_version:jar:runtime"
    fetch_from_maven "org.jacoco:org.jacoco.cli:$jacoco_version:jar:nodeps"
    cp "$programs/Covered.java" .
    local checks assertions
    for checks in "" necessary,contracts,every; do
        HOLDFAST_CHECKS=$checks same_as_javac Covered.java
        javap -p -c checked/Covered.class >code
        (($(grep -c 'Holdfast.check:' code) >= 6)) || fail "too few checks went in"
        for assertions in -ea -da; do
            coverage plain "$assertions" >without
            coverage checked "$assertions" >with
            has without '<counter type="BRANCH" missed="[1-9][0-9]*" covered="[1-9]'
            diff without with
        done
    done
}

run_tests "$@"
