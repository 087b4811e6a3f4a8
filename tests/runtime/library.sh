#!/usr/bin/env bash
# The optional libholdfast: a handler of the program's own, the log and backtraces.
# shellcheck source=tests/plugin/support.sh
source "$(dirname "$0")/../plugin/support.sh"

write_program_with_handler() {
    cat >main.c <<'END'
#include <holdfast.h>
#include <stdio.h>
int count(int);
static int failures;
static HoldfastAction handle(const HoldfastFailure *f) {
    printf("%s|%u|%s|%s|%s|%s|%d\n", f->file, f->line, f->function, f->grade, f->condition, f->values,
           f->action == HOLDFAST_ABORT);
    failures++;
    return HOLDFAST_LOG;
}
int main(void) {
    return holdfast_set_handler(handle) != NULL || count(6) != 15 || failures != 1;
}
END
}

test_a_handler_gets_the_parts_and_decides() {
    write_failing_check
    write_program_with_handler
    for library in "$build/lib/libholdfast.a" -lholdfast; do
        expect 0 scripted_gcc -O2 -DLIBRARY "-I$build/include" main.c count.c "-L$build/lib" "$library"
        expect 0 env "LD_LIBRARY_PATH=$build/lib" ./a.out
        is_empty err
        equal "$(cat out)" "text.c|3|count|proved|i <= 2|i = 3, n = 6|1"
    done
}

test_punctuation_does_not_confuse_the_parts() {
    cp "$inputs/count.c" .
    write_program_with_handler
    expect 0 gcc "-I$build/include" -c main.c
    local check='"in": "count", "where": "a: b:7.c:12: count", "expr": ["false"], "text": "x == (y + 1)"'
    for values in '|' '(*p)->n = 0|{"name": "(*p)->n", "type": "i32", "expr": ["var", "i"]}'; do
        plan "{$check, \"values\": [${values#*|}]}"
        expect 0 scripted_gcc -DLIBRARY main.o count.c "$build/lib/libholdfast.a"
        expect 0 ./a.out
        equal "$(cat out)" "a: b:7.c|12|count|proved|x == (y + 1)|${values%|*}|1"
    done
}

test_the_log_gets_one_json_line_for_each_failure() {
    grade=baseline write_failing_check
    sed -i 's/text.c/a\\"b\\\\.c/' plan.json
    expect 0 scripted_gcc -O2 count.c -Wl,-u,holdfast_report_failure "$build/lib/libholdfast.a"
    expect 0 env HOLDFAST_LOG=log.jsonl ./a.out
    expect 0 env HOLDFAST_LOG=log.jsonl ./a.out
    says "i <= 2"
    equal "$(wc -l <log.jsonl)" 2
    jq -s . log.jsonl >out
    json '.[1] | .pid > 0 and .time > 0 and del(.pid, .time) == {file: "a\"b\\.c", line: 3, function: "count",
          grade: "baseline", condition: "i <= 2", values: "i = 3, n = 6", action: "log"}'
    expect 0 env HOLDFAST_LOG=missing/log.jsonl ./a.out
    says "i <= 2"
}

test_a_preloaded_library_adds_a_backtrace() {
    write_failing_check
    expect 0 scripted_gcc -O0 -rdynamic count.c
    expect "$aborted" env "LD_PRELOAD=$build/lib/libholdfast.so" HOLDFAST_BACKTRACE=1 ./a.out
    reports_failing_check
    has err 'a.out\(count\+'
    has err 'a.out\(main\+'
}

test_the_library_exports_only_its_interface() {
    equal "$(nm -D --defined-only --just-symbols "$build/lib/libholdfast.so" | xargs)" \
        "holdfast_report_failure holdfast_set_handler"
}

run_tests "$@"
