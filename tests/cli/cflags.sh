#!/usr/bin/env bash
# holdfast cflags: the flags work, follow the installation, and are withheld when they would break the build.
# shellcheck disable=SC2046 # Users split the flags in just this way.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

test_flags_build_a_checked_program() {
    write_sample
    expect 0 gcc -O2 -Werror $(holdfast cflags --record records) squeeze.c -o squeeze
    is_empty err
    equal "$(./squeeze)" abc
    expect 0 holdfast report --format json records
    json '.summary.loops.checked > 0'
}

test_a_moved_installation_is_found_through_a_link() {
    install_into moved
    ln -s moved/bin/holdfast link
    expect 0 ./link cflags
    has out "^-fplugin=$PWD/moved/lib/holdfast/holdfast.so "
}

test_a_foreign_compiler_gets_no_flag() {
    script other-cc 'echo "error: unable to load plugin" >&2' 'exit 1'
    holdfast cflags >/dev/null
    expect 0 env CC=./other-cc holdfast cflags
    is_empty out
    says 'does not load into ./other-cc.*unable to load plugin'
    expect 2 env CC=./other-cc holdfast cflags --strict
}

test_another_gcc_gets_no_flag() {
    script other-gcc 'echo "holdfast: the plugin was built for GCC 12, not 14; compiling without checks" >&2'
    expect 0 env CC=./other-gcc holdfast cflags
    is_empty out
    says 'built for GCC 12, not 14; adding no flag'
}

test_a_damaged_plugin_gets_no_flag() {
    install_into copy
    expect 0 copy/bin/holdfast cflags
    echo damaged >copy/lib/holdfast/holdfast.so
    expect 0 copy/bin/holdfast cflags
    is_empty out
    says 'does not load'
}

test_text_that_a_shell_would_misread_is_not_printed() {
    expect 2 holdfast cflags --record 'a;b'
    is_empty out
    says 'misread'
    install_into 'two words'
    expect 0 'two words/bin/holdfast' cflags
    is_empty out
    says 'holdfast-cc'
}

test_a_slip_in_the_conf_does_not_stop_the_build() {
    echo 'efort = deep' >holdfast.conf
    expect 0 holdfast cflags
    has out '^-fplugin='
    says "holdfast.conf:1: .*did you mean 'effort'"
}

test_the_digest_follows_what_shapes_objects() {
    script other-solver 'exit 0'
    local usual
    usual=$(holdfast cflags)
    equal "$(HOLDFAST_CACHE_DIR=$PWD/other holdfast cflags)" "$usual"
    for change in HOLDFAST_ON_FAIL=log HOLDFAST_SOLVER=./other-solver; do
        [[ $(env "$change" holdfast cflags) != "$usual" ]] || fail "$change kept the digest"
    done
    install_into copy
    usual=$(copy/bin/holdfast cflags)
    echo >>copy/lib/holdfast/holdfast-engine
    [[ $(copy/bin/holdfast cflags) != "$usual" ]] || fail "a new engine kept the digest"
}

run_tests "$@"
