#!/usr/bin/env bash
# The handler that the plugin puts into each object: what it does on a failure, and that it links in every way.
# shellcheck source=tests/plugin/support.sh
source "$(dirname "$0")/../plugin/support.sh"

write_main() {
    echo 'int count(int); int main(void) { return count(6) != 15; }' >main.c
}

aborts() {
    expect "$aborted" "$@"
    reports_failing_check
}

test_the_grade_decides_by_default() {
    for outcome in proved:"$aborted" necessary:"$aborted" baseline:0 suggested:0; do
        local grade=${outcome%:*}
        write_failing_check
        expect 0 scripted_gcc -O2 -DNDEBUG count.c
        expect "${outcome#*:}" ./a.out
        reports_failing_check
    done
}

test_the_setting_decides_and_the_variable_overrides_it() {
    write_failing_check
    for built in abort:"$aborted" log:0 trap:"$trapped"; do
        expect 0 scripted_gcc -O2 "-fplugin-arg-holdfast-on-fail=${built%:*}" count.c
        for asked in "${built/*:/:}" "${built/*:/what:}" abort:"$aborted" log:0 trap:"$trapped"; do
            expect "${asked#*:}" env "HOLDFAST_ON_FAIL=${asked%:*}" ./a.out
            reports_failing_check
        done
    done
}

test_errno_survives_a_failed_write() {
    grade=baseline write_failing_check
    expect 0 scripted_gcc -O2 count.c
    ./a.out 2>&- || fail "errno changed"
}

test_it_links_without_a_flag() {
    write_failing_check
    for flags in -O0 "-O2 -static" "-O2 -static-pie" "-O2 -no-pie -fno-pie" "-O3 -flto -Wall" "-O2 -fno-plt" \
        "-O2 -flto -static" "-Os -fvisibility=hidden -ffunction-sections -Wl,--gc-sections" "-O2 -fuse-ld=gold" \
        "-O1 -g -fsanitize=undefined" "-O2 --coverage" "-Og -g -fexceptions -fstack-protector-all"; do
        # shellcheck disable=SC2086 # several flags
        expect 0 scripted_gcc $flags count.c
        is_empty err
        aborts ./a.out
    done
}

test_libraries_need_nothing_from_their_users() {
    write_failing_check
    write_main
    expect 0 scripted_gcc -O2 -fPIC -DLIBRARY -c count.c
    equal "$(nm --defined-only --extern-only --just-symbols count.o)" count
    ar rc libarchive.a count.o
    gcc main.c -Wl,--as-needed libarchive.a
    aborts ./a.out
    gcc -shared -Wl,-z,defs count.o -o libcount.so
    gcc main.c ./libcount.so
    aborts ./a.out
}

test_two_objects_link_under_lto() {
    write_failing_check
    write_main
    echo '#include <stdlib.h>
          void unused(void) { if (getenv("X")) abort(); }' >>main.c
    expect 0 scripted_gcc -O2 -flto -DLIBRARY -c count.c -o first.o
    sed -i 's/"in": "count"/"in": "other"/' plan.json
    expect 0 scripted_gcc -O2 -flto -DLIBRARY -Dcount=other -c count.c -o second.o
    expect 0 scripted_gcc -O2 -flto -Wall main.c first.o second.o
    is_empty err
    aborts ./a.out
}

test_without_a_c_library_it_traps() {
    write_failing_check
    echo 'int count(int); void _start(void) { count(6); for (;;); }' >start.c
    gcc -c start.c
    for flags in -O2 "-O2 -fstack-protector-strong" "-O2 -ffreestanding"; do
        # shellcheck disable=SC2086 # several flags
        expect 0 scripted_gcc $flags -DLIBRARY -c count.c
        gcc -nostdlib -static start.o count.o
        expect "$trapped" ./a.out
    done
    equal "$(nm --undefined-only count.o)" ""
}

test_the_programs_own_namesakes_are_not_called() {
    write_failing_check
    cat >>count.c <<'END'
void write(void) { __builtin_exit(1); }
void dprintf(void) { __builtin_exit(1); }
__attribute__((used)) static void getenv(void) { __builtin_exit(1); }
END
    expect 0 scripted_gcc -std=c11 -O2 count.c
    aborts ./a.out
}

test_it_works_in_a_signal_handler_while_stdio_is_locked() {
    write_failing_check
    cat >main.c <<'END'
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
int count(int);
static void on_signal(int number) { count(6); }
static void *interrupt(void *unused) { raise(SIGUSR1); return unused; }
int main(void) {
    pthread_t thread;
    signal(SIGUSR1, on_signal);
    flockfile(stderr);
    pthread_create(&thread, NULL, interrupt, NULL);
    return pthread_join(thread, NULL);
}
END
    expect 0 scripted_gcc -O2 -DLIBRARY -pthread count.c main.c
    aborts ./a.out
}

run_tests "$@"
