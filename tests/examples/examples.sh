#!/usr/bin/env bash
# Builds and runs each example as its opening comment says, and confirms from the records that it got checks.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

copy_example() {
    cp -r "$repository/examples/$1/." .
    export HOLDFAST_RECORD=$PWD/records HOLDFAST_STRICT=1
}

has_checks_in() {
    expect 0 holdfast report --format json records
    json "any(.functions[] | select(.name == \"$1\") | .loops[].invariants[]; .injected and .relational)"
}

test_make() {
    copy_example make
    expect 0 make -j2 CC=holdfast-cc check
    is_empty err
    has_checks_in encode_runs
}

test_cmake() {
    copy_example cmake
    CFLAGS="-O2 $(holdfast cflags)" expect 0 cmake -B build
    expect 0 cmake --build build
    is_empty err
    expect 0 ctest --test-dir build
    has_checks_in count_below
}

test_autoconf() {
    copy_example autoconf
    expect 0 autoreconf -i
    expect 0 ./configure CFLAGS=-O2
    mv config.h plain-config.h
    expect 0 ./configure CFLAGS="-O2 $(holdfast cflags)"
    cmp config.h plain-config.h
    expect 0 make check
    is_empty err
    has_checks_in fletcher16
}

test_demo() {
    expect 0 "$repository/examples/demo/run"
    has out 'w <= r'
    has out 'assert proved'
    has out '^balance: 0$'
    has out '^holdfast: account.c:[0-9]+: reset_days: necessary check failed: .*days = 9'
}

run_tests "$@"
