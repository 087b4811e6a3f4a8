#!/usr/bin/env bash
# Under a real ccache, in each arrangement: a hit when nothing changed, no stale hit, and no hole in the record.
# shellcheck source=tests/remote/support.sh
source "$(dirname "$0")/support.sh"

# Releases differ in what turns direct mode off. The argument names one that scripts/setup put in the build folder.
if [[ ${1:-} == ccache-* ]]; then
    [[ -x $build/$1/bin/ccache ]] || skip "there is no $1 in the build folder; scripts/setup test installs it"
    PATH=$build/$1/bin:$PATH
    shift
fi

ccache_in_front() {
    ccache holdfast-cc "$@"
}

ccache_behind() {
    HOLDFAST_CC="ccache gcc" holdfast-cc "$@"
}

# The flags are worked out once, as configure does.
frozen_flags() {
    [[ -e flags ]] || holdfast cflags >flags
    # shellcheck disable=SC2046
    ccache gcc $(<flags) "$@"
}

hits() {
    ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { sum += $2 } END { print sum }'
}

# compiles hit|miss [FLAG]...
compiles() {
    local wanted=$1 before
    shift
    before=$(hits)
    expect 0 "$compiler" -O2 -c squeeze.c "$@"
    [[ $(($(hits) - before)) == "$([[ $wanted == hit ]] && echo 1 || echo 0)" ]] || fail "no $wanted at line ${BASH_LINENO[0]}"
}

follows_every_change() {
    compiler=$1
    install_into "$sandbox/prefix"
    PATH=$sandbox/prefix/bin:$PATH
    write_sample
    touch -d yesterday squeeze.c # ccache's direct mode passes over a file that is new
    compiles miss
    is_empty err
    has squeeze.o 'w <= r'
    compiles hit

    HOLDFAST_DISABLE=1 compiles miss
    lacks squeeze.o 'w <= r'
    echo 'exclude-functions = squeeze' >holdfast.conf
    compiles miss
    lacks squeeze.o 'w <= r'
    : >holdfast.conf
    compiles hit
    has squeeze.o 'w <= r'

    : >holdfast.facts
    compiles miss
    compiles hit
    echo '# changed' >>holdfast.facts
    compiles miss
    : >other.facts
    HOLDFAST_BASELINE=other.facts compiles miss
    echo '# changed' >>other.facts
    HOLDFAST_BASELINE=other.facts compiles miss
    rm holdfast.facts

    for part in holdfast-engine holdfast.so; do
        echo >>"$sandbox/prefix/lib/holdfast/$part"
        compiles miss
    done
    compiles hit

    for _ in first second; do
        rm -rf records
        HOLDFAST_RECORD=records compiles miss
        has records/squeeze.c-*.json 'w <= r'
    done
}

test_ccache_in_front() {
    follows_every_change ccache_in_front
}

test_ccache_behind() {
    follows_every_change ccache_behind
    [[ $(ccache --print-stats | awk '/^direct_cache_hit/ { print $2 }') -gt 0 ]] || fail "direct mode was lost"
}

test_flags_that_configure_froze() {
    follows_every_change frozen_flags
}

sloppy_by_variable() {
    CCACHE_SLOPPINESS=time_macros,file_stat_matches,system_headers ccache holdfast-cc "$@"
}

sloppy_by_argument() {
    ccache sloppiness=time_macros holdfast-cc "$@"
}

test_a_sloppy_ccache_gives_no_stale_hit() {
    write_sample
    touch -d yesterday squeeze.c
    local compilers=(sloppy_by_variable)
    # Before 4.8, ccache takes no setting among its arguments.
    ! ccache sloppiness=time_macros gcc --version &>/dev/null || compilers+=(sloppy_by_argument)
    for compiler in "${compilers[@]}"; do
        expect 0 "$compiler" -O2 -c squeeze.c
        has squeeze.o 'w <= r'
        HOLDFAST_EXCLUDE_FUNCTIONS=squeeze expect 0 "$compiler" -O2 -c squeeze.c
        lacks squeeze.o 'w <= r'
    done
}

test_another_compiler_behind_holdfast_cc_misses() {
    compiler=ccache_in_front
    write_sample
    compiles miss
    HOLDFAST_CC="gcc -fno-inline" compiles miss
}

# A check names its file from the project's root, which ccache does not see.
test_a_twin_in_another_folder_gets_its_own_path() {
    for compiler in ccache_in_front ccache_behind frozen_flags; do
        for folder in "$compiler"/{left,right}; do
            mkdir -p "$folder"
            (cd "$folder" && write_sample && compiles miss)
            has "$folder/squeeze.o" "$folder/squeeze.c"
        done
    done
}

test_a_source_in_a_response_file_follows_its_own_project() {
    mkdir library
    (cd library && write_sample && touch holdfast.conf && touch -d yesterday squeeze.c)
    echo '-c library/squeeze.c' >options
    for compiler in ccache_in_front ccache_behind; do
        : >library/holdfast.conf
        expect 0 "$compiler" @options
        has squeeze.o 'w <= r'
        echo 'exclude-functions = squeeze' >library/holdfast.conf
        expect 0 "$compiler" @options
        lacks squeeze.o 'w <= r'
    done
}

test_a_users_own_preprocessing_gets_no_stamp() {
    write_sample
    gcc -E squeeze.c >plain
    for compiler in ccache_in_front ccache_behind frozen_flags; do
        expect 0 "$compiler" -E squeeze.c
        same out plain
    done
}

run_tests "$@"
