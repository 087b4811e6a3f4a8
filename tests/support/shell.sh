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

# skip REASON: ends a test that cannot run on this machine or, outside a test, the whole script. ctest lists a script that
# skipped anything under "did not run".
readonly SKIPPED=77
skip() {
    echo "skipped: $*"
    [[ -z ${skip_mark:-} ]] || echo skipped >"$skip_mark"
    exit "$SKIPPED"
}

needs_java() {
    [[ -f $build/lib/holdfast/holdfast-javac.jar ]] || skip "Holdfast was built without a JDK 17 or later"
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

# lacks PATH PATTERN: nothing in the file or folder matches. A missing file or a bad pattern would match nothing too, so
# only grep's own "not found" passes.
lacks() {
    local status=0
    grep -rqE -- "$2" "$1" || status=$?
    [[ $status != 0 ]] || fail "$1 has /$2/"
    [[ $status == 1 ]] || fail "$1 cannot be searched for /$2/"
}

is_empty() {
    [[ -f $1 ]] || fail "$1 is not a file"
    [[ ! -s $1 ]] || fail "$1 is not empty"
}

# differ FILE FILE: both can be read, and their bytes are not the same.
differ() {
    local status=0
    cmp -s "$1" "$2" || status=$?
    [[ $status != 0 ]] || fail "$1 and $2 are the same"
    [[ $status == 1 ]] || fail "$1 and $2 cannot be compared"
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
    local names=("$@") name status failures=0 skips=0 skip_mark
    [[ $# -gt 0 ]] || mapfile -t names < <(compgen -A function test_)
    [[ ${#names[@]} -gt 0 ]] || fail "$0 defines no test"
    # Any command may exit with the status of a skip, so a skip also leaves a mark.
    skip_mark=$(mktemp)
    for name in "${names[@]}"; do
        : >"$skip_mark"
        # In a condition, bash would switch `set -e` off inside the test.
        (run_in_sandbox "$name")
        status=$?
        if [[ $status == 0 && ! -s $skip_mark ]]; then
            echo "ok     $name"
        elif [[ $status == "$SKIPPED" && -s $skip_mark ]]; then
            echo "skip   $name"
            skips=$((skips + 1))
        else
            echo "FAILED $name"
            failures=$((failures + 1))
        fi
    done
    rm -f "$skip_mark"
    [[ $failures == 0 ]] || return 1
    [[ $skips == 0 ]] || return "$SKIPPED"
}
