#!/usr/bin/env bash
# prove and annotate take their flags from compile_commands.json, and run nothing that it names.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

export HOLDFAST_EFFORT=quick

# Its assert holds only with the build's header, macros and signedness of char.
write_source() {
    mkdir -p src 'my include' build
    echo '#define STEP 2' >'my include/step.h'
    cat >src/count.c <<'END'
#include <assert.h>
#include "step.h"
int count(int n, const char *text) {
    int total = 0, i = 0, letter = *text;
    for (; i < n; i++) {
        total += STEP;
    }
    assert(total == FACTOR * i && letter >= 0 && sizeof NAME == 4);
    return total;
}
END
}

# write_entry FILE WORD...: one entry, with a relative folder.
write_entry() {
    jq -n '[{directory: ".", file: "src/count.c", arguments: $ARGS.positional}]' --args -- "${@:2}" >"$1"
}

good_flags=(-I 'my include' -DFACTOR=2 '-DNAME="a b"' -funsigned-char)

test_the_file_that_cmake_writes() {
    write_source
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(count C)
add_library(count src/count.c)
target_include_directories(count PRIVATE "my include")
target_compile_definitions(count PRIVATE FACTOR=2 NAME="a b" NDEBUG)
target_compile_options(count PRIVATE -funsigned-char -Werror -Wmissing-prototypes)
END
    expect 2 holdfast prove src/count.c
    cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
    expect 0 holdfast prove src/count.c
    has out 'assert proved'
    is_empty err
    (cd src && holdfast prove count.c >/dev/null)
}

test_annotate() {
    write_source
    write_entry compile_commands.json cc "${good_flags[@]}" -c src/count.c
    expect 0 holdfast annotate src/count.c
    has out '^\+ +assert\(i >= 0\);'
}

test_flags_that_are_given_replace_a_found_file_and_follow_a_named_one() {
    write_source
    write_entry compile_commands.json cc "${good_flags[@]}"
    expect 2 holdfast prove src/count.c -- -fsigned-char
    has err 'step.h'
    expect 1 holdfast prove --compile-commands . src/count.c -- -fsigned-char
    has out 'assert refuted'
}

test_response_files_and_windows_text() {
    write_source
    printf '%s\r\n' '-I"my include" -DFACTOR=2' "'-DNAME=\"a b\"' -funsigned-char @flags" >flags
    write_entry plain.json cc @flags
    iconv -t UTF-16 plain.json >compile_commands.json
    expect 0 holdfast prove src/count.c
    has out 'assert proved'
}

test_the_builds_gcc_is_taken_from_path() {
    write_source
    script tools/other-gcc-9 'exec gcc "$@" -funsigned-char'
    write_entry compile_commands.json ccache /absent/other-gcc-9 "${good_flags[@]}" -fsigned-char
    PATH=$PWD/tools:$PATH expect 0 holdfast prove src/count.c
    expect 1 holdfast prove src/count.c
    says "other-gcc-9.*using another compiler than the build's"
}

test_a_checkout_cannot_choose_what_runs() {
    write_source
    script own/gcc "touch $PWD/ran"
    cp own/gcc own/cc1
    write_entry compile_commands.json "$PWD/own/gcc" "${good_flags[@]}" "-B$PWD/own" -wrapper "$PWD/own/gcc" \
        -fplugin=absent.so -specs=absent -MD -MF written -o written "-fdump-tree-original=$PWD/written"
    expect 0 holdfast prove src/count.c
    [[ ! -e ran && ! -e written ]] || fail "a flag of the checkout took effect"
}

test_a_bad_file_is_named() {
    write_sample
    echo '[{"file": ' >compile_commands.json
    expect 0 holdfast prove squeeze.c
    says 'compile_commands.json: .*going on without its flags'
    expect 2 holdfast prove --compile-commands . squeeze.c
    says 'cannot read .*compile_commands.json'
    echo '[1, {"file": 2}, {"file": "other.c", "directory": "."}]' >compile_commands.json
    expect 0 holdfast prove --compile-commands compile_commands.json squeeze.c
    says 'no entry for squeeze.c'
    printf '[%.0s' {1..5000} >compile_commands.json
    expect 2 holdfast prove --compile-commands . squeeze.c
    says 'too deep'
}

run_tests "$@"
