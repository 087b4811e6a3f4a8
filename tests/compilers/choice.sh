#!/usr/bin/env bash
# One installation with plugins for several GCCs. Building a second plugin takes too long for a test, so here the one
# that fits lies among others that do not; bench/compilers does the same with real ones.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

install_with_others() {
    install_into prefix
    rm -rf prefix/lib/holdfast/gcc
    mkdir -p prefix/lib/holdfast/gcc/{another-1.0,this-2.0}
    fitting=$PWD/prefix/lib/holdfast/gcc/this-2.0/holdfast.so
    mv prefix/lib/holdfast/holdfast.so "$fitting"
    ln -s ../../holdfast-engine prefix/lib/holdfast/gcc/this-2.0
    echo 'int unrelated;' | gcc -shared -xc - -o prefix/lib/holdfast/holdfast.so
    cp prefix/lib/holdfast/holdfast.so prefix/lib/holdfast/gcc/another-1.0
    PATH=$PWD/prefix/bin:$PATH
}

test_each_command_picks_the_plugin_that_loads() {
    install_with_others
    write_sample
    expect 0 holdfast cflags
    is_empty err
    has out "^-fplugin=$fitting "
    expect 0 holdfast-cc -S squeeze.c
    is_empty err
    has squeeze.s 'proved check failed'
    expect 0 holdfast prove squeeze.c
    has out 'assert proved'
}

test_the_choice_is_remembered_for_each_compiler() {
    install_with_others
    script counting-gcc 'echo >>runs' 'exec gcc "$@"'
    script other-cc 'exit 1'
    CC=./counting-gcc holdfast cflags >first
    rm runs
    CC=./counting-gcc holdfast cflags | cmp - first
    [[ ! -e runs ]] || fail "the compiler was asked again"
    expect 0 env CC=./other-cc holdfast cflags
    is_empty out
    says 'does not load into ./other-cc.*nor do those for another-1.0 this-2.0'
}

# Such a plugin can be loaded, but would misread the compiler's data.
test_a_plugin_for_another_target_stands_aside() {
    write_sample
    install_into prefix
    rm -rf prefix/lib/holdfast/gcc
    sed -i 's/--target=[a-z]/--target=Z/' prefix/lib/holdfast/holdfast.so
    expect 0 prefix/bin/holdfast cflags
    is_empty out
    says 'built for GCC .* on Z.*, not .* on '
    expect 0 gcc -fplugin=prefix/lib/holdfast/holdfast.so -S squeeze.c
    lacks squeeze.s 'check failed'
    expect 2 prefix/bin/holdfast prove squeeze.c
    says 'built for GCC'
}

# names_the_misfit COMPILER PATTERN
names_the_misfit() {
    command -v "$1" >/dev/null || skip "there is no $1"
    install_into prefix
    rm -rf prefix/lib/holdfast/gcc
    PATH=$PWD/prefix/bin:$PATH
    write_sample
    local line
    line="the plugin was built for GCC $(gcc -dumpfullversion), but $1 is $2"
    export HOLDFAST_CC=$1
    expect 0 holdfast-cc -c squeeze.c
    says "$line; compiling without checks"
    expect 0 holdfast cflags
    is_empty out
    says "$line; adding no flag"
    expect 2 holdfast prove squeeze.c
    says "$line"
    expect 2 holdfast doctor
    has out "FAILED +plugin +$line"
    for command in 'holdfast-cc -c squeeze.c' 'holdfast cflags'; do
        # shellcheck disable=SC2086 # a command and its arguments
        HOLDFAST_STRICT=1 expect 2 $command
        says "$line"
        lacks err 'without checks'
    done
}

test_another_gcc_is_named_with_the_one_that_fits() {
    [[ $(gcc -dumpversion) != 11* ]] || skip "the plugin fits GCC 11"
    names_the_misfit gcc-11 'GCC 11[.0-9]+: use GCC [.0-9]+, or build Holdfast with -DHOLDFAST_COMPILERS=gcc-11'
}

test_clang_is_named_with_the_gcc_that_fits() {
    names_the_misfit clang 'Clang [.0-9]+: use GCC [.0-9]+, since no other compiler loads a GCC plugin'
}

test_lines_carry_what_a_shell_would_misread() {
    write_sample
    install_into 'two words'
    expect 0 'two words/bin/holdfast' cflags --lines --record 'a;b c'
    mapfile -t flags <out
    gcc "${flags[@]}" -c squeeze.c
    expect 0 holdfast report --format json 'a;b c'
    json '.summary.loops.checked > 0'
}

run_tests "$@"
