#!/usr/bin/env bash
# holdfast run on C builds, and the record folder that other commands then find. tests/java has Maven and Gradle.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

recorded() {
    equal "$(jq -r .file .holdfast/records/*.json | sort | xargs)" "$1"
}

has_checks() {
    grep -q 'check failed' "$1" || fail "$1 has no checks"
}

test_a_makefile_that_fixes_its_compiler() {
    local compiler
    cp -r "$repository/examples/make/." .
    for compiler in gcc cc "$(realpath "$(command -v gcc)")"; do
        rm -rf .holdfast
        { echo "override CC = $compiler" && cat "$repository/examples/make/Makefile"; } >Makefile
        expect 0 holdfast run -- make -j2 check
        says 'recorded 2 compilations; .holdfast/records holds 2 records$'
        recorded 'main.c runs.c'
        has_checks runs
    done
    git init --quiet
    git status --porcelain >out
    lacks out '\.holdfast'
}

test_a_tree_that_is_already_built() {
    cp -r "$repository/examples/make/." .
    make --silent
    expect 0 holdfast run -- make
    recorded 'main.c runs.c'
    has_checks runs

    expect 0 holdfast run -- make
    says 'nothing was compiled; .holdfast/records holds 2 records'
    echo >>runs.c
    expect 0 holdfast run -- make
    says 'recorded 1 compilation;'

    # A plain build in between leaves an object that is up to date, and a record that is not.
    echo >>runs.c
    make --silent
    expect 0 holdfast run -- make
    says 'recorded 1 compilation;'
    has_checks runs

    rm .holdfast/records/main.c-*
    expect 0 holdfast run -- make
    recorded 'main.c runs.c'
    expect 0 holdfast run --on-fail=log -- make
    says 'recorded 2 compilations'
}

test_what_is_not_rebuilt_is_named_and_left_as_it_was() {
    cp -r "$repository/examples/make/." .
    write_sample
    gcc -c squeeze.c
    echo notes >notes.o
    stat -c '%n %y %s' squeeze.o notes.o >before
    expect 0 holdfast run -- make
    has err '^holdfast: no record covers squeeze.o; clean'
    stat -c '%n %y %s' squeeze.o notes.o | diff before -

    echo >>runs.c
    expect 0 holdfast run -- true
    has err '^holdfast: 1 record is stale: runs.c'
}

test_a_stripped_program_with_no_objects() {
    write_sample
    printf 'squeeze: squeeze.c\n\tgcc -s -O2 -flto -o $@ $<\n' >Makefile
    make --silent
    expect 0 holdfast run -- make
    says 'recorded 1 compilation'
    has_checks squeeze
}

test_cmake_and_ninja() {
    command -v ninja >/dev/null || skip "there is no ninja"
    mkdir 'my project'
    mv holdfast.conf 'my project'
    cd 'my project'
    cp -r "$repository/examples/cmake/." .
    printf '%s\n' 'include(CheckIncludeFile)' 'check_include_file(stdio.h HAS_STDIO)' >>CMakeLists.txt
    expect 0 holdfast run -- cmake -G Ninja -B ../build
    says 'nothing was compiled with Holdfast'
    lacks ../build/build.ninja 'holdfast\.so|shims'
    expect 0 ninja -C ../build
    expect 0 holdfast run -- ninja -C ../build
    says 'recorded 2 compilations'
    recorded 'main.c search.c'
    expect 0 holdfast run -- cmake --build ../build
    says 'nothing was compiled;'
}

test_meson() {
    command -v meson >/dev/null || skip "there is no meson"
    write_sample
    printf '%s\n' "project('p', 'c')" "meson.get_compiler('c').has_function('puts')" \
        "executable('squeeze', 'squeeze.c')" >meson.build
    expect 0 holdfast run -- sh -c 'meson setup build && ninja -C build'
    says 'recorded 1 compilation'
    recorded squeeze.c
    has_checks build/squeeze
}

test_autotools() {
    cp -r "$repository/examples/autoconf/." .
    expect 0 autoreconf -i
    expect 0 holdfast run -- sh -c './configure && make'
    says 'recorded 1 compilation'
    recorded checksum.c
    lacks Makefile 'holdfast\.so|shims'
}

test_hand_written_probes() {
    write_sample
    script configure 'cp squeeze.c kept.c' 'gcc -c kept.c'
    script probe 'cp squeeze.c try.c' 'gcc -c try.c' 'rm try.c try.o' 'gcc -c squeeze.c -o /dev/null' \
        'gcc -xc -S - -o - <squeeze.c'
    expect 0 holdfast run -- sh -c 'sh configure && rm kept.o && ./probe'
    says 'nothing was compiled with Holdfast'
}

test_ccache_neither_hides_a_compilation_nor_keeps_its_checks() {
    command -v ccache >/dev/null || skip "there is no ccache"
    write_sample
    ccache gcc -c squeeze.c
    expect 0 holdfast run -- ccache gcc -c squeeze.c
    has_checks squeeze.o
    ccache gcc -c squeeze.c
    lacks squeeze.o 'check failed'
}

test_a_build_that_has_holdfast_on_already() {
    cp -r "$repository/examples/make/." .
    expect 0 holdfast run -- make CC=holdfast-cc
    says 'recorded 2 compilations'
    make --silent clean
    expect 0 holdfast run -- holdfast run -- make
    recorded 'main.c runs.c'
}

test_an_installation_that_was_moved() {
    install_into "$sandbox/my tools"
    write_sample
    expect 0 "$sandbox/my tools/bin/holdfast" run -- gcc -c squeeze.c
    has_checks squeeze.o
    # A build that kept the shim's path gets the plain tool afterwards.
    COMPILER_PATH="$sandbox/my tools/lib/holdfast/shims/gcc" expect 0 gcc -c squeeze.c
    lacks squeeze.o 'check failed'
}

test_a_compiler_that_it_cannot_reach() {
    command -v clang >/dev/null || skip "there is no clang"
    cp -r "$repository/examples/make/." .
    expect 0 holdfast run -- make CC=clang
    has err 'nothing was compiled with Holdfast'
    has err 'no record covers .*runs\.o'
    expect 0 holdfast run -- make
    recorded 'main.c runs.c'
}

test_status_streams_and_mistakes() {
    expect 7 holdfast run -- sh -c 'cat; exit 7' <<<'a b'
    equal "$(<out)" 'a b'
    says 'nothing was compiled'
    echo 'int broken(' >broken.c
    expect 1 holdfast run -- gcc -c broken.c
    has err 'broken.c:1.*error'
    expect 127 holdfast run -- ./absent
    says 'cannot run ./absent: No such file'
    expect 126 holdfast run -- ./broken.c
    expect 2 holdfast run make
    says 'after --'
    expect 2 holdfast run --
    says 'after --'
}

test_signals() {
    cp -r "$repository/examples/make/." .
    make --silent
    stat -c %y runs.o >before
    # Only a parent that is no shell can tell death by a signal from an exit status.
    expect 0 python3 - <<'END'
import signal, subprocess
dies = subprocess.run(["holdfast", "run", "--", "sh", "-c", "kill -USR1 $$"])
assert dies.returncode == -signal.SIGUSR1, dies.returncode
waits = subprocess.Popen(["holdfast", "run", "--", "sh", "-c", "echo; exec sleep 20"], stdout=subprocess.PIPE)
waits.stdout.readline()
waits.terminate()
assert waits.wait(10) == -signal.SIGTERM
END
    stat -c %y runs.o | diff before -
}

test_other_commands_find_the_records() {
    local command
    cp -r "$repository/examples/make/." .
    for command in report accept diff; do
        expect 2 holdfast "$command"
        says 'no records in .*/\.holdfast/records; make them with holdfast run'
    done
    expect 0 holdfast run -- make
    mkdir below
    (cd below && expect 0 holdfast report && has out '^encode_runs')
    expect 0 holdfast accept encode_runs
    has out 'about 1 function$'
    expect 0 holdfast accept
    expect 0 holdfast diff
    sed -i 's/end < length/end <= length/' runs.c
    expect 0 holdfast run -- make
    expect 1 holdfast diff
    has out 'broken: encode_runs'
}

test_the_record_setting_chooses_the_folder() {
    mkdir source
    (cd source && write_sample)
    expect 0 holdfast run --record=kept -- sh -c 'cd source && gcc -c squeeze.c'
    says 'kept holds 1 record$'
    HOLDFAST_RECORD=kept expect 0 holdfast report
    has out '^squeeze'
}

run_tests "$@"
