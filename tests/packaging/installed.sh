#!/usr/bin/env bash
# The tarball and the .deb, and what they hold besides the programs. bench/packages also runs the Maven example.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

packages=$(mktemp -d)
trap 'rm -rf "$packages"' EXIT
cpack --config "$build/CPackConfig.cmake" -B "$packages" >"$packages/log" || {
    cat "$packages/log"
    exit 1
}
PATH=${PATH#"$build/bin:"}

unpack_tarball() {
    prefix=$PWD/${1:-prefix}
    mkdir "$prefix"
    tar -xf "$packages"/holdfast-*.tar.gz -C "$prefix" --strip-components 1
}

runs_the_c_example() {
    cp -r "$prefix/share/doc/holdfast/examples/make" example
    PATH=$prefix/bin:$PATH HOLDFAST_STRICT=1 HOLDFAST_RECORD=$PWD/records expect 0 make -C example CC=holdfast-cc check
    expect 0 "$prefix/bin/holdfast" report --format json records
    json '.summary.loops.checked > 0'
}

test_the_tarball() {
    unpack_tarball
    runs_the_c_example
}

test_the_deb() {
    dpkg-deb --field "$packages"/holdfast_*.deb Depends | tr , '\n' >depends
    for package in "gcc-$(gcc -dumpversion) \(<<" cvc5 libflint libcurl libexpat libjson-c libnettle; do
        has depends "^ ?$package"
    done
    dpkg-deb --extract "$packages"/holdfast_*.deb root
    prefix=$PWD/root/usr
    gzip --test "$prefix/share/man/man1/holdfast.1.gz"
    runs_the_c_example
}

write_cmake_project() {
    write_sample
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.20)
project(sample C)
find_package(Holdfast 0.1 REQUIRED)
add_executable(plain squeeze.c)
add_executable(checked squeeze.c)
holdfast_enable(checked SETTINGS $1)
target_link_libraries(checked PRIVATE Holdfast::runtime_static)
END
}

test_the_cmake_package() {
    unpack_tarball 'two words'
    write_cmake_project '"record=a, b>c" strict=1'
    expect 0 cmake -B build "-DCMAKE_PREFIX_PATH=$prefix"
    expect 0 cmake --build build
    is_empty err
    equal "$(build/checked)" abc
    has build/checked 'proved check failed'
    lacks build/plain 'check failed'
    expect 0 "$prefix/bin/holdfast" report 'a, b>c'

    echo 'exclude-functions = *' >holdfast.conf
    expect 0 cmake --build build
    lacks build/checked 'proved check failed'
}

test_the_cmake_package_when_something_is_wrong() {
    unpack_tarball
    write_cmake_project efort=deep
    expect 1 cmake -B build "-DCMAKE_PREFIX_PATH=$prefix"
    has err "'--effort'"

    write_cmake_project effort=quick
    rm -r "$prefix"/lib/holdfast/{holdfast.so,gcc} 2>/dev/null || true
    expect 0 cmake -B build
    has err 'holdfast: cannot read the plugin'
    expect 0 cmake --build build
    equal "$(build/checked)" abc
}

test_pkg_config() {
    unpack_tarball
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
    write_sample
    equal "holdfast $(pkg-config --modversion holdfast)" "$("$prefix/bin/holdfast" --version)"
    # shellcheck disable=SC2046 # several flags
    "$(pkg-config --variable=cc holdfast)" -include holdfast.h squeeze.c -Wl,--no-as-needed \
        $(pkg-config --cflags --libs holdfast)
    has a.out 'proved check failed'
    has a.out 'libholdfast.so.0'
    equal "$(LD_LIBRARY_PATH=$prefix/lib ./a.out)" abc
}

commands() {
    "$prefix/bin/holdfast" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p'
}

test_man_pages_cover_every_command_and_setting() {
    unpack_tarball
    for page in "$prefix"/share/man/man?/*; do
        expect 0 groff -man -Tascii -P-cbou -rLL=200n -ww "$page"
        is_empty err
        mv out "$(basename "$page").txt"
    done
    for command in $(commands); do
        has holdfast.1.txt "holdfast-$command\(1\)"
        for option in $("$prefix/bin/holdfast" "$command" --help | sed '/^Settings,/,$d' | grep -oE '^  --\S+'); do
            has "holdfast-$command.1.txt" "^ +$option\b"
        done
    done
    for setting in $("$prefix/bin/holdfast" config --json | jq -r '.settings | keys[]'); do
        has holdfast.conf.5.txt "^ +$setting = "
    done
    has holdfast-prove.1.txt 'holdfast prove \[OPTION\]\.\.\. FILE\.\.\. \[-- COMPILER FLAGS\]'
    expect 2 "$prefix/bin/holdfast" manual holdfast.conf
    says 'cannot write holdfast.conf/man1'
}

# offers WORD...: what bash would offer for the last word.
offers() {
    local COMP_WORDS=(holdfast "$@") COMP_CWORD=$# COMPREPLY
    _holdfast holdfast "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

test_bash_completion() {
    unpack_tarball
    # shellcheck source=/dev/null
    source "$prefix/share/bash-completion/completions/holdfast"
    for command in $(commands); do
        [[ " $(offers '') " == *" $command "* ]] || fail "$command is not offered"
    done
    equal "$(offers prov)" prove
    equal "$(offers prove --ent)" --entry
    equal "$(offers config --ent)" ""
    equal "$(offers prove --cache-d)" --cache-dir
    equal "$(offers prove --effort '')" "quick deep"
    equal "$(offers prove --effort =)" "quick deep"
    equal "$(offers prove --on-fail = l)" log
    equal "$(offers report --format j)" json
    equal "$(offers cache tr)" trim
    equal "$(offers prove --record '')" ""
    equal "$(offers prove a.c -- --ent)" ""
}

run_tests "$@"
