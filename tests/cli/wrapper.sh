#!/usr/bin/env bash
# holdfast-cc: it behaves as gcc does, adds the plugin only where C is compiled, and never calls itself.
# shellcheck disable=SC2016 # The scripts that these tests write expand their own variables.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

use_logging_compiler() {
    script logging-cc 'echo "$*" >>calls' 'exec gcc "$@"'
    export HOLDFAST_CC=./logging-cc
}

test_compiles_and_links() {
    write_sample
    CC=holdfast-cc HOLDFAST_CC=holdfast-cc expect 0 holdfast-cc -O2 -c squeeze.c
    is_empty err
    [[ $(counter misses) -gt 0 ]] || fail "the engine did not run"
    holdfast-cc squeeze.o -o squeeze
    equal "$(./squeeze)" abc
}

test_other_uses_reach_gcc_unchanged() {
    write_sample
    gcc -c squeeze.c
    echo 'int main() {}' >other.cpp
    use_logging_compiler
    for use in --version -dumpmachine '-E squeeze.c' '-MM squeeze.c' 'squeeze.o -o out.c' '-c other.cpp'; do
        rm -f calls
        # shellcheck disable=SC2086 # Each use is several words.
        expect 0 holdfast-cc $use
        equal "$(cat calls)" "$use"
    done
    expect 1 holdfast-cc -c absent.c
}

test_a_link_gets_the_plugin_only_with_lto() {
    write_sample
    expect 0 holdfast-cc -O2 -flto -c squeeze.c
    expect 0 holdfast-cc -v -O2 -flto squeeze.o -o squeeze
    has err 'lto1 .*-fplugin=.*holdfast.so'
    equal "$(./squeeze)" abc
    expect 0 holdfast-cc -v -O2 squeeze.o -o squeeze
    lacks err 'holdfast.so'
}

test_probes_once_for_each_compiler() {
    write_sample
    use_logging_compiler
    holdfast-cc -c squeeze.c
    holdfast-cc -c squeeze.c
    equal "$(wc -l <calls)" 3
    echo '# upgraded' >>logging-cc
    holdfast-cc -c squeeze.c
    equal "$(wc -l <calls)" 5
}

test_finds_c_that_is_not_named_c() {
    write_sample
    echo '-c squeeze.c' >options
    HOLDFAST_RECORD=first holdfast-cc @options
    HOLDFAST_RECORD=second holdfast-cc -x c -c - -o piped.o <squeeze.c
    for records in first second; do
        expect 0 holdfast report "$records"
        has out 'w <= r'
    done
}

test_the_skip_macro_survives_a_precompiled_header() {
    echo '#include <holdfast.h>' >all.h
    printf '%s\n' '#include "all.h"' 'int a[8];' 'HOLDFAST_SKIP void f(int n) { while (n--) a[n] = 0; }' >test.c
    for language in none c-header; do
        expect 0 holdfast-cc "-I$build/include" -x $language all.h
        expect 0 holdfast-cc -H -Wall -c test.c
        has err '^! all.h.gch'
        lacks test.o 'check failed'
    done
}

test_does_not_load_the_plugin_twice() {
    write_sample
    use_logging_compiler
    holdfast-cc "-fplugin=$build/lib/holdfast/holdfast.so" -c squeeze.c
    equal "$(grep -o -e -fplugin= calls | wc -l)" 1
}

test_does_not_call_itself() {
    write_sample
    mkdir links
    ln -s "$build/bin/holdfast-cc" links/gcc
    PATH=$PWD/links:$PATH expect 0 gcc -c squeeze.c
    script scripts/gcc 'exec holdfast-cc "$@"'
    HOLDFAST_CC=scripts/gcc expect 0 holdfast-cc -c squeeze.c
    is_empty err
    PATH=$PWD/scripts:$PATH expect 2 holdfast-cc --version
    says 'leads back'
}

test_builds_without_a_plugin_that_does_not_load() {
    write_sample
    install_into 'a copy'
    expect 0 'a copy/bin/holdfast-cc' -c squeeze.c
    is_empty err
    rm 'a copy/lib/holdfast/holdfast.so'
    expect 0 'a copy/bin/holdfast-cc' -fplugin-arg-holdfast-effort=deep squeeze.c -o squeeze
    says 'plugin.*without checks'
    equal "$(./squeeze)" abc
    HOLDFAST_STRICT=1 expect 2 'a copy/bin/holdfast-cc' -c squeeze.c
    says strict
    HOLDFAST_CC=absent-cc expect 2 holdfast-cc --version
    says 'cannot run absent-cc'
}

test_disable_gives_the_plain_object() {
    write_sample
    gcc -O2 -c squeeze.c -o plain.o
    HOLDFAST_DISABLE=1 holdfast-cc -O2 -c squeeze.c
    cmp plain.o squeeze.o
}

test_a_misspelt_setting_is_said_once() {
    write_sample
    HOLDFAST_EFORT=deep expect 0 holdfast-cc -c squeeze.c
    says 'did you mean HOLDFAST_EFFORT'
    expect 0 holdfast-cc -fplugin-arg-holdfast-efort=deep -c squeeze.c
    says "did you mean 'effort'"
}

run_tests "$@"
