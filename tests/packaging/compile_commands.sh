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
    expect 0 holdfast annotate --all src/count.c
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
    printf '%s\r\n' '-I"my include" -DFACTOR=2' "'-DNAME=\"a b\"' -funsigned-char" >flags
    write_entry plain.json cc @flags
    iconv -t UTF-16 plain.json >compile_commands.json
    expect 0 holdfast prove src/count.c
    has out 'assert proved'

    echo @flags >>flags
    expect 2 holdfast prove src/count.c
    says 'more than 64 response files'
    rm flags
    expect 2 holdfast prove src/count.c
    says 'response file .*flags cannot be read'
}

test_the_builds_gcc_is_taken_from_path() {
    write_source
    script tools/other-gcc-9 'exec gcc "$@" -funsigned-char'
    write_entry compile_commands.json ccache /absent/other-gcc-9 "${good_flags[@]}" -fsigned-char
    PATH=$PWD/tools:$PATH expect 0 holdfast prove src/count.c
    expect 2 holdfast prove src/count.c
    says 'built by other-gcc-9 for other, but gcc compiles for'
}

test_a_checkout_cannot_choose_what_runs() {
    write_source
    script own/gcc "touch $PWD/ran"
    cp own/gcc own/cc1
    write_entry compile_commands.json "$PWD/own/gcc" "${good_flags[@]}" "-B$PWD/own" -wrapper "$PWD/own/gcc" \
        -fplugin=absent.so -specs=absent -MD -MF written -o written "-fdump-tree-original=$PWD/written"
    expect 0 holdfast prove src/count.c
    [[ ! -e ran && ! -e written ]] || fail "a flag of the checkout took effect"

    local flag
    for flag in -Wp,-MD,written,-fplugin=absent.so "-Xpreprocessor -MD -Xpreprocessor written" -Wa,-adhln=written; do
        # shellcheck disable=SC2086 # some are several words
        write_entry compile_commands.json gcc "${good_flags[@]}" $flag
        expect 0 holdfast annotate --all src/count.c
    done
    cp own/gcc own/clang
    write_entry compile_commands.json own/clang "${good_flags[@]}" -MJ written -fplugin=absent.so -ftime-trace
    expect 0 holdfast annotate --all src/count.c
    [[ ! -e ran && ! -e written ]] || fail "a flag of the checkout took effect"
}

# Its assert fails when BIG is defined.
write_small() {
    mkdir -p src include build
    echo '#define BIG 1' >include/big.h
    printf '%s\n' '#include <assert.h>' '#ifdef BIG' '#define N 64' '#else' '#define N 4' '#endif' \
        'int main(void) { int n = N; assert(n <= 4); return 0; }' >src/small.c
}

# write_command LINE: an entry for src/small.c that runs in build/.
write_command() {
    jq -n --arg line "$1 -c ../src/small.c" '[{directory: "build", file: "../src/small.c", command: $line}]' \
        >compile_commands.json
}

# agrees_with_build LINE: prove says of the assert what the program that the line builds does.
agrees_with_build() {
    local status=0
    (cd build && sh -c "$1 -UNDEBUG ../src/small.c -o small")
    { build/small || status=1; } 2>/dev/null
    write_command "$1"
    expect "$status" holdfast prove src/small.c
    has out 'assert (proved|refuted)'
}

test_every_way_to_define_a_macro() {
    write_small
    echo "'-DB\\IG'" >build/flags
    touch big.h
    local line
    while read -r line; do
        agrees_with_build "$line"
    done <<'END'
gcc -Wp,-DLINUX=1,-DBIG
gcc -Wp,-D,BIG
gcc -Wp,-MD,small.d,-DBIG
gcc -Wp,-DBIG -UBIG
gcc -Wp,-UBIG -DBIG
gcc -Wp,-I../include,-include,big.h
gcc -Xpreprocessor -D -Xpreprocessor BIG
gcc --define-macro=BIG
gcc --include ../include/big.h
gcc -I ../include -imacros big.h
gcc @flags
gcc -Wp,@flags
gcc -Xlinker -z -Xlinker now -Wall -Werror -Wno-error=unused -flto -ffunction-sections --param ssp-buffer-size=4
env LC_ALL=C ccache cc -DBIG
clang -Xclang -DBIG -UBIG
clang -Xclang -include -Xclang ../include/big.h
clang -Wno-error=unused-command-line-argument -Weverything -w -fcolor-diagnostics -mllvm -inline-threshold=9
END
    expect 1 holdfast prove src/small.c -- -Wp,-MD,small.d,-DBIG,-DNDEBUG
    [[ ! -e small.d ]] || fail "a pasted flag wrote a file"
}

test_flags_that_define_macros_of_their_own() {
    write_small
    sed -i 's/ifdef BIG/if __SSP_STRONG__ || __FINITE_MATH_ONLY__ || __SANITIZE_ADDRESS__ || __CET__/' src/small.c
    local flag
    for flag in -fstack-protector-strong -ffinite-math-only -fsanitize=undefined,address -g; do
        write_command "gcc $flag"
        expect "$([[ $flag == -g ]] && echo 0 || echo 1)" holdfast prove src/small.c
    done
}

# refuses LINE PATTERN
refuses() {
    write_command "$1"
    expect 2 holdfast prove src/small.c
    says "$2"
    is_empty out
}

test_an_entry_that_cannot_be_followed_stops_the_command() {
    write_small
    printf '%s\n' '*cpp:' '+ -DBIG' >build/big
    refuses 'gcc -specs=big' 'specs file big'
    refuses 'gcc -fnew-idea' 'cannot follow its flag -fnew-idea'
    refuses 'gcc -iprefix ../ -iwithprefix include' 'cannot follow its flag -iprefix'
    refuses 'clang -Xclang -fno-signed-char' 'cannot follow its flag -fno-signed-char'
    refuses 'clang -include-pch big.pch' 'which header big.pch is made from'
    refuses 'gcc -x c++' 'as c\+\+'
    refuses 'g++' 'its compiler, g\+\+, is not'
    refuses 'cl.exe /DBIG' 'is not the C compiler'
    refuses "gcc \`pkg-config --cflags big\`" 'needs a shell'
    expect 0 holdfast prove src/small.c -- -USMALL
}

test_another_target_is_not_taken_for_this_one() {
    write_small
    refuses 'arm-none-eabi-gcc -mthumb -mcpu=cortex-m4' 'for arm-none-eabi, but'
    refuses 'ccache /opt/cross/bin/mips-linux-gnu-gcc-12' 'for mips-linux-gnu, but'
    refuses 'clang --target=thumbv7em-none-eabi' 'for thumbv7em-none-eabi, but'
    refuses 'clang -target x86_64-pc-windows-msvc' 'for x86_64-pc-windows-msvc, but'
    HOLDFAST_CC=gcc refuses 'avr-gcc' 'for avr, but'
    script cross/avr-gcc 'exit 1'
    ln -s avr-gcc cross/cc
    refuses "$PWD/cross/cc" 'for avr, but'
    write_command "clang --target=$(clang -dumpmachine)"
    expect 0 holdfast prove src/small.c
}

test_a_source_that_asks_for_its_compiler_needs_that_one() {
    write_small
    sed -i 's/ifdef BIG/ifdef __clang__/' src/small.c
    refuses clang 'built by clang, and at .*small.c:7 its text depends on the compiler'
    refuses clang-99 'depends on the compiler'
    sed -i 's/ifdef __clang__/if __GNUC__ >= 99/' src/small.c
    refuses gcc-99 'depends on the compiler'
    agrees_with_build clang

    printf '%s\n' '#ifndef __clang__' '__attribute__((__alloc_size__(1)))' '#endif' 'void *take(int);' >>src/small.c
    agrees_with_build clang
    sed -i 's/__alloc_size__(1)/noreturn/' src/small.c
    refuses clang 'depends on the compiler'
}

test_precompiled_headers_of_cmake_and_meson() {
    write_small
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(small C)
add_executable(small src/small.c)
target_precompile_headers(small PRIVATE include/big.h)
END
    printf '%s\n' "project('small', 'c', default_options: ['warning_level=3', 'werror=true'])" \
        "executable('small', 'src/small.c', c_pch: 'include/big.h')" >meson.build
    local compiler tool
    for compiler in gcc clang; do
        CC=$compiler cmake -B "cmake-$compiler" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
        CC=$compiler meson setup "meson-$compiler" >/dev/null
        for tool in cmake meson; do
            expect 1 holdfast prove --compile-commands "$tool-$compiler" src/small.c
            has out 'assert refuted'
        done
    done
}

test_the_file_that_bear_writes() {
    write_small
    local compiler
    for compiler in gcc clang; do
        (cd build && bear --force-preload -- "$compiler" -I../include -Wp,-DA,-include,big.h ../src/small.c -o small)
        jq reverse build/compile_commands.json >reversed.json
        expect 1 holdfast prove src/small.c
        expect 1 holdfast prove --compile-commands reversed.json src/small.c
    done
}

test_a_bad_file_is_named() {
    write_sample
    echo '[{"file": ' >compile_commands.json
    expect 2 holdfast prove squeeze.c
    says 'cannot read .*compile_commands.json'
    expect 2 holdfast prove --compile-commands . squeeze.c
    says 'cannot read .*compile_commands.json'
    echo '[1, {"file": 2}, {"file": "other.c", "directory": "."}]' >compile_commands.json
    expect 0 holdfast prove --compile-commands compile_commands.json squeeze.c
    says 'no entry for squeeze.c'
    expect 0 holdfast prove squeeze.c
    says 'no entry for squeeze.c'
    printf '[%.0s' {1..5000} >compile_commands.json
    expect 2 holdfast prove --compile-commands . squeeze.c
    says 'too deep'
}

run_tests "$@"
