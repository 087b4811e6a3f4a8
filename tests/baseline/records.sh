#!/usr/bin/env bash
# Which records count in report, accept and diff, and that diff passes only when it has looked.
# shellcheck source=tests/baseline/support.sh
source "$(dirname "$0")/support.sh"

# write_counter FILE FUNCTION [STEP]
write_counter() {
    mkdir -p "$(dirname "$1")"
    echo "int $2(int n) { int i = 0; while (i < n) i += ${3:-1}; return i; }" >"$1"
}

accept_two() {
    write_counter a.c first
    write_counter b.c second 2
    record a.c b.c
    expect 0 holdfast accept records
}

# reports JSON: the report's functions, as FILE:NAME.
reports() {
    expect 0 holdfast report --format json records
    json "[.functions[] | .file + \":\" + .name] == $1"
}

# is_stale FILE
is_stale() {
    cp holdfast.facts before
    for command in diff accept; do
        expect 2 holdfast "$command" records
        has err "^holdfast: .* stale: $1 changed since the build"
    done
    cmp before holdfast.facts
    expect 0 holdfast report records
    has out "^notice: records: .* stale: $1 changed"
}

test_an_edit_makes_a_record_stale_and_a_touch_does_not() {
    accept_two
    touch a.c
    all_kept
    json '.complete and .notices == []'
    sed -i 's/i < n/i <= n/' a.c
    is_stale a.c
    for format in json sarif html; do
        expect 2 holdfast diff --format "$format" records
        has out 'a.c changed since the build'
        says stale
    done
    record a.c
    is_broken continue 'i < n'
}

test_a_header_without_functions_makes_it_stale_too() {
    mkdir include vendor
    echo '#include <step.h>' >include/outer.h
    echo '#define STEP 1' >vendor/step.h
    write_counter a.c first STEP
    sed -i '1i #include <stdio.h>\n#include "outer.h"' a.c
    record -Iinclude -isystem vendor a.c
    equal "$(jq -c '.sources | keys' records/*.json)" '["a.c","include/outer.h","vendor/step.h"]'
    expect 0 holdfast accept records
    echo '#define STEP 2' >vendor/step.h
    is_stale vendor/step.h
    rm vendor/step.h
    all_kept
    json '.notices == ["cannot check 1 record against a header that is gone: vendor/step.h"]'
}

test_a_constant_of_another_java_file_makes_it_stale() {
    needs_java
    mkdir -p src/p src/q
    echo 'package q; public class Limits { public static class In { public static final int STEP = 1; } }' >src/q/Limits.java
    echo 'package p; class Walk { int walk(int n) { int i = 0; while (i < n) i += q.Limits.In.STEP; return i; } }' >src/p/Walk.java
    javac -d classes src/q/Limits.java
    export HOLDFAST_RECORD=records
    expect 0 holdfast-javac -cp classes -d classes src/p/Walk.java
    expect 0 holdfast accept records
    sed -i 's/= 1/= 2/' src/q/Limits.java
    expect 0 holdfast-javac -d classes src/q/Limits.java
    is_stale src/q/Limits.java
}

test_a_deleted_source_does_not_count() {
    accept_two
    rm b.c
    reports '["a.c:first"]'
    json '.notices[0].text == "ignoring 1 record whose source is gone: b.c"'
    all_kept
    json '.not_compared == 1 and all(.facts[]; .file == "a.c")'
    expect 0 holdfast accept --prune records
    has err 'source is gone: b.c'
    lacks holdfast.facts second
}

test_a_renamed_source_is_not_taken_for_deleted() {
    accept_two
    write_counter unbuilt.c secondary
    mkdir lib
    mv b.c lib/c.c
    sed -i 's/i < n/i <= n/' lib/c.c
    expect 2 holdfast diff records
    has err 'moved to files that have no record here: lib/c.c;'
    record lib/c.c
    is_broken continue 'i < n'
    rm lib/c.c
    all_kept
}

test_a_function_may_be_deleted_from_a_header() {
    write_counter walk.h walk
    sed -i 's/^/static inline /' walk.h
    write_counter a.c first 2
    sed -i '1i #include "walk.h"' a.c
    echo 'int use(int n) { return walk(n); }' >>a.c
    record a.c
    expect 0 holdfast accept records
    has holdfast.facts '^file walk.h'
    touch -d '1 hour ago' holdfast.facts
    sed -i 's/walk(n)/n/' a.c
    record a.c
    expect 2 holdfast diff records
    says 'newer than the baseline: walk.h; .*--prune'
    echo 'int walker(int);' >walk.h
    record a.c
    all_kept
    json '.notices[0] | contains("have left their header: walk.h:walk")'
}

test_a_renamed_object_leaves_nothing_that_counts() {
    accept_two
    sed -i 's/i < n/i <= n/' a.c
    record a.c -o renamed.o
    reports '["a.c:first", "b.c:second"]'
    json '.notices[0].text | contains("a.c (a.o)")'
    is_broken continue 'i < n'
    expect 0 holdfast accept records
    lacks holdfast.facts '^  (variant|output) '
    all_kept
}

test_one_of_two_accepted_outputs_cannot_stay_behind() {
    write_counter a.c first STEP
    record -DSTEP=1 a.c -o one.o
    record -DSTEP=2 a.c -o two.o
    expect 0 holdfast accept records
    echo '/* an edit */' >>a.c
    record -DSTEP=1 a.c -o one.o
    expect 2 holdfast diff records
    has err 'outputs whose record is stale: two.o'
}

test_a_baseline_with_nothing_to_compare() {
    accept_two
    sed -i 's/^file /file elsewhere\//; s/^function /function other_/; s/^  shape .*/  shape 0/' holdfast.facts
    expect 2 holdfast diff records
    has err 'nothing was compared: no fact'
    for text in '' 'holdfast-facts 1' $'holdfast-facts 1\nfile a.c\nfunction first'; do
        printf '%s' "$text" >holdfast.facts
        expect 2 holdfast diff records
        has err '^holdfast: .*holdfast.facts'
    done
}

test_a_file_without_a_record_fails_if_it_may_have_been_edited() {
    accept_two
    rm records/b.c-*
    touch -d '1 hour ago' b.c
    expect 0 holdfast diff records
    says "1 of the baseline's 2 functions are in files that have no record here: b.c"
    HOLDFAST_STRICT=1 expect 2 holdfast diff records
    touch -d '2 hours ago' holdfast.facts
    expect 2 holdfast diff records
    says 'newer than the baseline: b.c'
}

test_a_narrowed_build_does_not_pass() {
    accept_two
    for setting in INCLUDE_FUNCTIONS=first EXCLUDE_FUNCTIONS=second INCLUDE_FILES=a.c EXCLUDE_FILES=b.c; do
        expect 0 env HOLDFAST_RECORD=records "HOLDFAST_$setting" holdfast-cc -c a.c b.c
        expect 2 holdfast diff records
        says 'skipped by the build: b.c:second \(excluded by the settings\)'
    done
    record b.c
    all_kept
}

test_a_narrowed_java_build_does_not_pass() {
    needs_java
    for class in A B; do
        echo "class $class { int walk(int n) { int i = 0; while (i < n) i++; return i; } }" >$class.java
    done
    export HOLDFAST_RECORD=records
    expect 0 holdfast-javac -d classes A.java B.java
    expect 0 holdfast accept records
    rm -r records classes
    HOLDFAST_EXCLUDE_FILES=B.java expect 0 holdfast-javac -d classes A.java B.java
    lacks classes/B.class 'check failed'
    expect 2 holdfast diff records
    says 'skipped by the build: B.java:B.walk'
}

# refutes KIND SOURCE SED_SCRIPT: the edit breaks an obligation, in the build and in diff.
refutes() {
    rm -rf records holdfast.facts
    printf '%s\n' '#include <assert.h>' 'int table[100]; void use(int);' "$2" | tee original >loops.c
    record loops.c
    expect 0 holdfast accept records
    edit "$3"
    has err "breaks an accepted fact: obligation $1"
    is_broken obligation "$1: 1 proved, 0 open"
    json '.facts[] | select(.kind == "obligation") | .line == 3 and (.inputs | type) == "object"'
}

test_a_proved_obligation_that_is_now_refuted_is_broken() {
    refutes assert 'void f(int a, int b) { if (a > 0 && a < 999999 && b > 0 && b < 999999) assert(3 * a + 7 * b != -1234567); }' \
        's/-1234567/1234567/'
    refutes index 'int f(int k) { use(0); return k < 0 || k >= 100 ? 0 : table[k]; }' \
        's/k >= 100/k > 100/; s/use(0);/for (int i = 0; i < 3; i++) use(i);/'
    refutes index 'int f(int k) { int s = 0; for (int i = 0; i < 100; i++) s ^= table[i]; return s; }' \
        's/for (.*++)/int i = k;/'
}

test_an_obligation_that_was_refuted_when_accepted_breaks_nothing() {
    echo 'int table[100]; int f(int k, int j) { return table[j & 63]
        + table[k]; }' | tee original >loops.c
    record loops.c
    expect 0 holdfast accept records
    has holdfast.facts 'obligation index: 1 proved, 1 open'
    edit 's/return/for (int i = 0; i < 3; i++) j++; return/'
    compare 0
}

test_records_from_another_checkout() {
    accept_two
    mkdir -p ../other/artifacts ../bare
    cp a.c b.c holdfast.facts ../other
    cp -r records ../other/artifacts
    cp -r records holdfast.facts ../bare
    cd ../other
    for folder in artifacts/records ../project/records; do
        expect 0 holdfast diff "$folder"
        is_empty err
    done
    sed -i 's/i < n/i <= n/' a.c
    for folder in artifacts/records ../project/records; do
        expect 2 holdfast diff "$folder"
        says 'stale: a.c changed'
    done

    cd ../bare
    reports '["a.c:first", "b.c:second"]'
    json '.notices[0].text | contains("none of the recorded sources")'
    for command in diff accept; do
        expect 2 holdfast "$command" records
        says 'none of the recorded sources.*--source-root'
        expect 0 holdfast "$command" --source-root ../project records
        is_empty err
    done
}

test_a_record_that_names_no_root_still_counts_and_gives_way() {
    accept_two
    for name in a b; do
        jq 'del(.root)' records/$name.c-*.json >records/older-$name.json
        rm records/$name.c-*.json
    done
    all_kept
    json '.notices == []'
    sed -i 's/i < n/i <= n/' a.c
    is_stale a.c
    record a.c
    is_broken continue 'i < n'
    json '.complete and .notices == []'
}

test_a_record_that_names_no_root_is_found_in_a_folder_below() {
    rm holdfast.conf
    write_counter a.c first
    write_counter src/b.c second 2
    record a.c src/b.c
    for path in records/*.json; do
        jq 'del(.root)' "$path" >older
        mv older "$path"
    done
    reports '["a.c:first", "src/b.c:second"]'
    expect 0 holdfast accept records
    sed -i 's/i < n/i <= n/' src/b.c
    is_stale src/b.c
}

run_tests "$@"
