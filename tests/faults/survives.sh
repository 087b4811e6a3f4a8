# shellcheck shell=bash
# What must hold under every fault.

# survives CAUSE [COMMAND PREFIX]...: the build succeeds even under -Werror, one line names the cause, and the program is
# right.
survives() {
    local cause=$1
    shift
    write_sample
    expect 0 "$@" holdfast-cc -O2 -Wall -Werror squeeze.c -o squeeze
    says "$cause"
    expect 0 ./squeeze
    equal "$(cat out err)" abc
}

# fails_when_strict CAUSE [COMMAND PREFIX]...
fails_when_strict() {
    local cause=$1
    shift
    HOLDFAST_STRICT=1 expect 1 "$@" holdfast-cc -O2 -c squeeze.c -o strict.o
    has err "holdfast: .*($cause)"
    [[ ! -e strict.o ]] || fail "a strict build left an object"
}
