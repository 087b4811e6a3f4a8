#!/usr/bin/env bash
# No record replaces another compilation's, and files of the same name stay apart in reports and in the facts file.
# shellcheck source=tests/baseline/support.sh
source "$(dirname "$0")/support.sh"

# write_counter FILE STEP
write_counter() {
    mkdir -p "$(dirname "$1")"
    echo "int count(int n) { int i = 0; while (i < n) i += $2; return i; }" >"$1"
}

record_count() {
    find records -name '*.json' | wc -l
}

# stay_apart FIRST SECOND: each is compiled in its own folder, as a recursive make does.
stay_apart() {
    export HOLDFAST_RECORD=$PWD/records
    write_counter "$1" 1
    write_counter "$2" 2
    for file in "$@"; do
        (cd "$(dirname "$file")" && holdfast-cc -c "$(basename "$file")")
    done
    expect 0 holdfast report --format json records
    json "[.functions[].file] == [\"$1\", \"$2\"] and .notices == []"
    expect 0 holdfast accept records
    equal "$(sed -n 's/^file //p' holdfast.facts | xargs)" "$1 $2"
    all_kept

    write_counter "$2" 3
    (cd "$(dirname "$2")" && holdfast-cc -c "$(basename "$2")" 2>/dev/null)
    mkdir ../moved
    mv ./* ../moved
    cd ../moved
    compare 1
    json "([.facts[] | select(.status == \"broken\") | .file] | unique) == [\"$2\"] and .notices == []"
    mv out in-place
    mkdir deeper
    mv records deeper
    expect 1 holdfast diff --format json deeper/records
    cmp in-place out
}

test_two_files_with_no_marked_root() {
    rm holdfast.conf
    stay_apart x/main.c y/main.c
}

test_a_nested_project() {
    mkdir vendor
    touch vendor/holdfast.conf
    stay_apart util.c vendor/util.c
}

test_two_java_files_with_no_marked_root() {
    needs_java
    rm holdfast.conf
    for folder in x y; do
        mkdir $folder
        echo "package $folder; class Main { int f(int n) { int i = 0; while (i < n) i++; return i; } }" >$folder/Main.java
    done
    HOLDFAST_RECORD=records expect 0 holdfast-javac -d classes x/Main.java y/Main.java
    expect 0 holdfast report --format json records
    json '[.functions[].file] == ["x/Main.java", "y/Main.java"]'
}

test_objects_that_differ_only_in_their_suffix() {
    write_counter a.c STEP
    for _ in build rebuild; do
        record -DSTEP=1 a.c
        record -DSTEP=2 a.c -o a.lo
        record -DSTEP=3 a.c -o 'a b.pic.o'
    done
    equal "$(record_count)" 3
    expect 0 holdfast accept records
    equal "$(sed -n 's/^  variant //p' holdfast.facts | paste -sd,)" 'a b.pic.o,a.lo,a.o'
    all_kept
    record -DSTEP=4 a.c -o a.lo
    has err 'breaks an accepted fact: step: .*i \+ 2'
    is_broken step 'i + 2'
}

build_through_a_temporary() {
    for step in 1 2; do
        record -DSTEP=$step a.c -o tmp.o
        mv tmp.o $step.o
    done
}

test_one_temporary_object_for_two_compilations() {
    write_counter a.c STEP
    build_through_a_temporary
    build_through_a_temporary
    equal "$(record_count)" 2
    expect 0 holdfast accept records
    has holdfast.facts 'i \+ 1$'
    has holdfast.facts 'i \+ 2$'
    echo '/* an edit */' >>a.c
    build_through_a_temporary
    equal "$(record_count)" 2
    all_kept
    json '.notices == []'
}

test_a_rebuild_with_other_flags_replaces_its_record() {
    write_counter a.c STEP
    record -DSTEP=1 a.c
    record -DSTEP=2 a.c
    equal "$(record_count)" 1
}

test_an_object_that_is_moved_before_its_name_is_used_again() {
    write_counter a.c STEP
    mkdir .libs
    for _ in build rebuild; do
        record -DSTEP=1 a.c
        mv a.o .libs/a.o
        record -DSTEP=2 a.c
        equal "$(record_count)" 2
    done
}

test_a_build_with_other_flags_after_cleaning_replaces_the_records() {
    write_counter a.c STEP
    write_counter lib/a.c STEP
    build_with() {
        rm -f a.o a.lo lib/a.o
        record "$1" a.c -o a.lo
        record "$1" lib/a.c -o lib/a.o
        record "$1" a.c
        equal "$(record_count)" 3
    }
    build_with -DSTEP=1
    expect 0 holdfast accept records
    build_with -DSTEP=2
    is_broken step 'i + 1'
    build_with -DSTEP=1
    all_kept
}

run_tests "$@"
