#!/usr/bin/env bash
# Under a real distcc, with a worker on loopback. The worker cannot see the project: its holdfast-cc moves the project
# away while it compiles. It also has settings of its own, which must not count.
# shellcheck source=tests/remote/support.sh
source "$(dirname "$0")/support.sh"

# start_worker [VARIABLE=VALUE]...
start_worker() {
    local port as_user=()
    port=$(free_port)
    worker=$sandbox/worker
    install_into "$worker"
    mkdir "$worker/tmp"
    script "$worker/allowed/holdfast-cc" "mv $sandbox/project $sandbox/hidden/project" "$worker/bin/holdfast-cc \"\$@\"" \
        'status=$?' "mv $sandbox/hidden/project $sandbox/project" "exit \$status"
    echo "$worker/allowed/holdfast-cc" >"$worker/commands"
    mkdir "$sandbox"/{hidden,distcc}
    # distccd does not run as root.
    if [[ $EUID == 0 ]]; then
        as_user=(--user nobody)
        chown nobody "$sandbox" "$sandbox"/{hidden,project}
        chown -R nobody "$worker"
    fi
    serve "$worker/pid" env HOLDFAST_CACHE_DIR="$worker/cache" HOME="$worker" TMPDIR="$worker/tmp" \
        HOLDFAST_EXCLUDE_FUNCTIONS='*' DISTCC_CMDLIST="$worker/commands" "$@" \
        distccd --daemon --no-detach "${as_user[@]}" --listen 127.0.0.1 --allow 127.0.0.1 --port "$port" --jobs 1 \
        --pid-file "$worker/pid" --log-file "$worker/log" --log-level info
    export DISTCC_HOSTS=127.0.0.1:$port/1 DISTCC_FALLBACK=0 DISTCC_BACKOFF_PERIOD=0 DISTCC_DIR=$sandbox/distcc
}

worker_counter() {
    HOLDFAST_CACHE_DIR=$worker/cache counter "$1"
}

distcc_in_front() {
    distcc holdfast-cc "$@"
}

distcc_behind() {
    HOLDFAST_CC="distcc gcc" holdfast-cc "$@"
}

ccache_and_distcc_behind() {
    HOLDFAST_CC="ccache gcc" CCACHE_PREFIX=distcc holdfast-cc "$@"
}

distcc_as_gcc() {
    mkdir -p "$sandbox/links"
    ln -sf "$(command -v distcc)" "$sandbox/links/gcc"
    PATH=$sandbox/links:$PATH holdfast-cc "$@"
}

write_project() {
    mkdir -p src include objects
    cp "$repository/tests/remote/functions.c" 'include/all*.h'
    printf '#include "../include/all*.h"\n' | cat - "$repository/examples/demo/squeeze.c" >src/squeeze.c
    printf '%s\n' 'on-fail = log' 'exclude-functions = count_heavy' >holdfast.conf
}

# Preprocessing moves columns, by which the text of an assert is found.
same_records() {
    local filter='del(.. | .columns?, .column?) | del(.. | objects | select(.kind == "assert") | .expr)'
    diff <(jq "$filter" "$1"/*) <(jq "$filter" "$2"/*) >out || fail "the records in $1 and $2 differ"
}

test_the_skip_macro_reaches_the_worker() {
    printf '%s\n' '#include <holdfast.h>' 'int a[8];' 'HOLDFAST_SKIP void skipped(int n) { while (n--) a[n] = 0; }' \
        'void checked(int n) { while (n--) a[n] = 0; }' >test.c
    start_worker
    for compiler in distcc_in_front distcc_behind ccache_and_distcc_behind; do
        expect 0 "$compiler" "-I$build/include" -Wall -c test.c
        is_empty err
        has test.o 'checked: .* check failed'
        lacks test.o 'skipped: .* check failed'
    done
}

test_objects_and_records_are_those_of_a_local_build() {
    write_project
    start_worker
    cd objects
    for source in ../src/squeeze.c "$sandbox/project/src/squeeze.c"; do
        HOLDFAST_RECORD=../local expect 0 holdfast-cc -O2 -Wall -Werror -c "$source" -o squeeze.lo
        mv squeeze.lo local.o
        has local.o 'include/all\*.h:[0-9]+: count_kept'
        for compiler in distcc_in_front distcc_behind ccache_and_distcc_behind distcc_as_gcc; do
            HOLDFAST_RECORD=../sent expect 0 "$compiler" -O2 -Wall -Werror -c "$source" -o squeeze.lo
            is_empty out
            is_empty err
            same local.o squeeze.lo
            equal "$(ls ../sent)" "$(ls ../local)"
            same_records ../local ../sent
            rm -r ../sent
        done
    done
    equal "$(grep -c COMPILE_OK "$worker/log")" 8
    equal "$(find "$worker/tmp" -name 'holdfast-*')" ""
}

test_the_worker_does_the_analysis_and_shares_it() {
    write_project
    serve_nginx
    start_worker
    HOLDFAST_RECORD=records expect 0 distcc_behind -c src/squeeze.c -o first.o
    equal "$(counter misses)" 0
    local analysed
    analysed=$(worker_counter misses)
    [[ $analysed -gt 0 ]] || fail "the worker analysed nothing"
    equal "$(requests '^PUT')" "$analysed"

    rm -r "$worker/cache"
    expect 0 distcc_behind -c src/squeeze.c -o second.o
    equal "$(worker_counter remote_hits) $(worker_counter misses)" "$analysed 0"
    same first.o second.o
}

test_the_baseline_travels() {
    write_project
    HOLDFAST_RECORD=accepted expect 0 holdfast-cc -c src/squeeze.c
    expect 0 holdfast accept accepted
    sed -i 's/kept++/kept += 2/' include/*.h
    HOLDFAST_RECORD=local expect 0 holdfast-cc -fno-diagnostics-show-caret -c src/squeeze.c -o squeeze.o
    mv squeeze.o local.o
    mv err warnings
    has warnings 'holdfast:broken'
    start_worker
    for compiler in distcc_in_front distcc_behind; do
        HOLDFAST_RECORD=$compiler expect 0 "$compiler" -fno-diagnostics-show-caret -c src/squeeze.c -o squeeze.o
        # Preprocessing moves columns.
        diff <(cut -d: -f1,2,4- warnings) <(cut -d: -f1,2,4- err) >out || fail "the warnings differ"
        same local.o squeeze.o
        same_records local "$compiler"
    done
    echo '<<<<<<< ours' >>holdfast.facts
    expect 0 distcc_behind -c src/squeeze.c
    says "$sandbox/project/holdfast.facts:[0-9]+"
}

test_variables_flags_and_mistakes_travel() {
    write_project
    start_worker
    for compiler in distcc_in_front distcc_behind; do
        HOLDFAST_DISABLE=1 expect 0 "$compiler" -c src/squeeze.c
        lacks squeeze.o 'check failed'
        expect 0 "$compiler" -c src/squeeze.c -fplugin-arg-holdfast-exclude-files=include
        has squeeze.o 'w <= r'
        lacks squeeze.o ': count_kept'
        HOLDFAST_EFORT=deep expect 0 "$compiler" -c src/squeeze.c
        says 'HOLDFAST_EFORT'
    done
}

test_a_client_chooses_no_program_or_folder_on_the_worker() {
    write_project
    start_worker
    expect 0 distcc_in_front -c src/squeeze.c -fplugin-arg-holdfast-solver=/absent/cvc5 \
        "-fplugin-arg-holdfast-cache-dir=$worker/chosen"
    is_empty err
    has squeeze.o 'w <= r'
    # The client itself notes there that the plugin loads, but analyses nothing.
    equal "$(HOLDFAST_CACHE_DIR=$worker/chosen counter misses)" 0
    [[ $(worker_counter misses) -gt 0 ]] || fail "the worker did not use its own cache"
}

test_an_unfit_worker_leaves_the_file_to_the_client() {
    write_project
    script "$sandbox/other-gcc" 'echo riscv64-linux-gnu'
    start_worker HOLDFAST_CC="$sandbox/other-gcc"
    DISTCC_FALLBACK=1 HOLDFAST_RECORD=records expect 0 distcc_behind -c src/squeeze.c
    has squeeze.o 'w <= r'
    has records/squeeze.c-*.json 'w <= r'
    has "$worker/log" COMPILE_ERROR
}

test_errors_links_and_preprocessing_pass_through() {
    write_sample
    start_worker
    for compiler in distcc_in_front distcc_behind; do
        expect 0 "$compiler" -E squeeze.c
        lacks out holdfast-context
        DISTCC_FALLBACK=1 HOLDFAST_RECORD=records expect 0 "$compiler" squeeze.c -o squeeze
        equal "$(./squeeze)" abc
        echo 'int broken = ;' >broken.c
        HOLDFAST_RECORD=records expect 1 "$compiler" -c broken.c
        has err 'broken.c:1:.*error'
    done
}

run_tests "$@"
