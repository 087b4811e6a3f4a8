# shellcheck shell=bash
# Support for tests that drive the built programs. A script defines functions named test_* and ends with run_tests "$@".
# Each runs under `set -e` in an empty project of its own, with its own cache and home.

: "${HOLDFAST_BUILD:?must name the build folder; ctest sets it}"
build=$HOLDFAST_BUILD
# shellcheck disable=SC2034 # for the scripts
repository=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")

unset "${!HOLDFAST_@}" "${!XDG_@}" "${!CCACHE_@}" CC CFLAGS CPPFLAGS LDFLAGS MAKEFLAGS
export PATH=$build/bin:$PATH LC_ALL=C

fail() {
    echo "failed: $*" >&2
    for stream in out err; do
        [[ ! -s $stream ]] || sed "s/^/  $stream: /" "$stream" >&2
    done
    exit 1
}

# expect STATUS COMMAND...: runs the command, leaving its output in the files out and err.
expect() {
    local wanted=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    [[ $status == "$wanted" ]] || fail "'$*' exited $status, not $wanted"
}

has() {
    grep -qE -- "$2" "$1" || fail "$1 lacks /$2/"
}

lacks() {
    ! grep -qE -- "$2" "$1" || fail "$1 has /$2/"
}

is_empty() {
    [[ ! -s $1 ]] || fail "$1 is not empty"
}

equal() {
    [[ $1 == "$2" ]] || fail "got '$1', not '$2'"
}

# says PATTERN: standard error is exactly one line from Holdfast.
says() {
    [[ $(wc -l <err) == 1 ]] || fail "standard error is not one line"
    has err "^holdfast: .*($1)"
}

# json FILTER: the jq filter is true of standard output.
json() {
    [[ $(jq "$1" out) == true ]] || fail "not true: $1"
}

counter() {
    holdfast cache stats --json | jq ".$1"
}

# readme_command PURPOSE: prints the command that the README's table gives for it.
readme_command() {
    sed -n "s/^| $1 | .\(.*\). |\$/\1/p" "$repository/README.md" | grep . || echo false
}

# script FILE LINE...: writes an executable shell script.
script() {
    local file=$1
    shift
    mkdir -p "$(dirname "$file")"
    printf '%s\n' '#!/bin/sh' "$@" >"$file"
    chmod +x "$file"
}

# Copies the built programs to another prefix.
install_into() {
    mkdir -p "$1"
    cp -r "$build/bin" "$build/lib" "$1"
}

# Writes squeeze.c, a program with one relational invariant, which prints "abc".
write_sample() {
    cp "$repository/examples/demo/squeeze.c" .
}

run_in_sandbox() {
    set -euo pipefail
    sandbox=$(realpath "$(mktemp -d)")
    trap 'chmod -R u+w "$sandbox"; rm -rf "$sandbox"' EXIT
    mkdir "$sandbox"/{home,project,tmp}
    export HOME=$sandbox/home TMPDIR=$sandbox/tmp HOLDFAST_CACHE_DIR=$sandbox/cache
    cd "$sandbox/project"
    touch holdfast.conf
    "$1"
}

# Runs the named tests, or all of them.
run_tests() {
    local names=("$@") name status failures=0
    [[ $# -gt 0 ]] || mapfile -t names < <(compgen -A function test_)
    for name in "${names[@]}"; do
        # In a condition, bash would switch `set -e` off inside the test.
        (run_in_sandbox "$name")
        status=$?
        if [[ $status == 0 ]]; then
            echo "ok     $name"
        else
            echo "FAILED $name"
            failures=$((failures + 1))
        fi
    done
    [[ $failures == 0 ]]
}
