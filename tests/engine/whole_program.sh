#!/usr/bin/env bash
# `holdfast prove --entry`: what follows from having the whole program, and what does not.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# verdict PATTERN TEXT...: the program whose files are these texts gets a verdict that matches.
verdict() {
    local pattern=$1 files=() text
    shift
    for text in "$@"; do
        files+=("file${#files[@]}.c")
        printf '#include <assert.h>\n#include <stdlib.h>\n%s\n' "$text" >"${files[-1]}"
    done
    # shellcheck disable=SC2086 # several flags
    holdfast prove --json --entry main "${files[@]}" -- ${flags:-} >out || true
    [[ $(jq -r .verdict out) =~ ^($pattern)$ ]] || fail "not $pattern: $*"
}

test_values_cross_files() {
    local library='int total = 2; void add(int n) { while (n-- > 0) total++; }'
    verdict proved 'extern int total; void add(int); int main(void) { add(3); assert(total == 5); }' "$library"
    verdict refuted 'extern int total; void add(int); int main(void) { add(3); assert(total == 3); }' "$library"
}

test_statics_of_one_name_stay_apart() {
    verdict proved 'static int x; void set(void); int main(void) { set(); assert(x == 0); }' \
        'static int x; void set(void) { x = 1; }'
}

test_a_static_is_itself_after_a_call_through_another_file() {
    local relay='void set(void); void relay(void) { set(); }'
    local own='static int x; void relay(void); void set(void) { x = 1; }'
    verdict refuted "$own int main(void) { x = 0; relay(); assert(x == 0); }" "$relay"
    verdict proved "$own int main(void) { x = 0; relay(); assert(x == 1); }" "$relay"
}

test_static_storage_is_no_input() {
    verdict 'proved|unknown' 'static struct { int a; } s; int main(void) { assert(s.a == 0); }'
    verdict 'proved|unknown' 'static __thread int t; int main(void) { assert(t == 0); }'
}

test_a_function_with_no_body_reaches_what_it_is_given() {
    verdict proved 'static int g = 1; int get(void); int main(void) { get(); assert(g == 1); }'
    verdict refuted 'void get(int *); int main(void) { int x = 0; get(&x); assert(x == 0); }'
    verdict 'refuted|unknown' 'void get(long); int main(void) { int x = 0; get((long)&x); assert(x == 0); }'
}

test_and_its_own_memory() {
    verdict 'refuted|unknown' 'extern int now; void tick(void); int main(void) { now = 1; tick(); assert(now == 1); }'
    verdict 'refuted|unknown' 'int *get(void); void tick(void);
        int main(void) { int *p = get(); *p = 1; tick(); assert(*p == 1); }'
}

test_but_what_it_is_not_given_is_no_input() {
    verdict 'proved|unknown' 'int g, *kept; void get(int *);
        int main(void) { int x; kept = &g; get(&x); assert(g == 0); }'
    verdict 'proved|unknown' 'static int g; static void idle(void) {} void run(void (*)(void));
        int main(void) { g = 1; run(idle); assert(g == 1); }'
}

test_an_indirect_call_may_not_return() {
    verdict 'proved|unknown' 'static void quit(void) { exit(0); }
        int main(void) { void (*f)(void) = quit; int x = 1; f(); assert(x == 0); }'
}

# fails_unseen TEXT...: the program fails an assert when it runs, so it must not be proved. UNSEEN is linked in too.
fails_unseen() {
    rm -f file*.c
    verdict 'unknown|refuted' "$@"
    echo "${unseen:-}" >unseen.c
    # shellcheck disable=SC2086
    gcc -w file*.c unseen.c ${flags:-} ${link_flags:-}
    expect 134 ./a.out -x
    has err 'Assertion .* failed'
}

test_the_c_library_calls_the_functions_that_replace_its_own() {
    fails_unseen 'int puts(const char *); void *__libc_malloc(size_t); static int calls;
        void *malloc(size_t n) { calls++; return __libc_malloc(n); }
        int main(void) { puts("hello"); assert(calls == 0); }'
    fails_unseen 'int puts(const char *); void *__libc_malloc(size_t);
        void *mine(size_t n) __asm__("malloc"); void *mine(size_t n) { assert(n < 1000); return __libc_malloc(n); }
        int main(void) { puts("hello"); }'
}

test_such_a_function_has_obligations_of_its_own() {
    verdict refuted 'int atoi(const char *text) { assert(text); return 0; } int main(void) { return atoi(0); }'
    json '.functions[0] | .name == "atoi" and .file == "file0.c" and .line == 3'
}

test_and_so_does_the_compiler() {
    fails_unseen 'extern int calls; struct { char bytes[100000]; } from, to;
        int main(void) { calls = 0; to = from; assert(calls == 0); }' \
        'int calls; void *memcpy(void *to, const void *from, size_t n) { calls++; return to; }'
}

test_the_c_library_writes_the_globals_that_replace_its_own() {
    fails_unseen 'int getopt(int, char **, const char *); int optind = 1;
        int main(int count, char **words) { getopt(count, words, "x"); assert(optind == 1); }'
    fails_unseen 'int getopt(int, char **, const char *); int optopt;
        int main(int count, char **words) { getopt(count, words, "y"); assert(optopt == 0); }'
}

test_but_it_reaches_no_other_name() {
    verdict proved 'int puts(const char *); int g = 1, sync = 2; void check(int x) { assert(x == 3); }
        int main(void) { puts("hello"); check(g + sync); }'
    verdict proved 'int __VERIFIER_nondet_int(void); int g = 1;
        int main(void) { __VERIFIER_nondet_int(); assert(g == 1); }'
}

test_the_linker_redirects_calls() {
    local link_flags=-Wl,--wrap=puts,--wrap=one
    fails_unseen 'int puts(const char *); static int g; int __wrap_puts(const char *s) { return g = 1; }
        int main(void) { puts("x"); assert(g == 0); }'
    fails_unseen 'int one(void); int __wrap_one(void) { return 2; } int main(void) { assert(one() == 1); }' \
        'int one(void) { return 1; }'
    flags=-Wl,-init,early fails_unseen 'static int g; void early(void) { g = 1; } int main(void) { assert(g == 0); }'
}

test_other_code_reaches_every_public_name() {
    local check='void check(int x) { assert(x > 0); }'
    local unseen='int g; void check(int); void run(void) { check(0); }'
    fails_unseen "$check void run(void); int main(void) { check(1); run(); }"
    fails_unseen "$check void run(void); void (*hook)(void) = run; int main(void) { hook(); }"
    unseen='extern int g; void run(void) { g = 2; }' \
        fails_unseen 'int g = 1; void run(void); int main(void) { run(); assert(g == 1); }'
    unseen='int one(void) { return 2; } void run(void) {}' fails_unseen \
        'void run(void); __attribute__((weak)) int one(void) { return 1; } int main(void) { run(); assert(one() == 1); }'
    unseen='' link_flags=-rdynamic fails_unseen "$check void *dlsym(void *, const char *);
        int main(void) { ((void (*)(int))dlsym(0, \"check\"))(0); }"
}

test_a_function_that_reports_failures_may_be_defined() {
    local count='int main(void) { int i = 0; while (i < 10) i++; check(i == LAST); }'
    local own='void reach_error(void) { assert(0); } void check(int c) { if (!c) reach_error(); }'
    flags=-DLAST=10 verdict proved "$own $count"
    flags=-DLAST=9 verdict refuted "$own $count"
    verdict unknown 'void reach_error(void) { assert(0); } int main(void) { void (*f)(void) = reach_error; f(); }'

    export HOLDFAST_ASSERT_FUNCTIONS=fatal
    own='static int failures; void fatal(int line) { failures++; abort(); } void check(int c) { if (!c) fatal(7); }'
    flags=-DLAST=10 verdict proved "$own $count"
    flags=-DLAST=9 verdict refuted "$own $count"
}

test_what_such_a_function_calls_is_not_taken_for_dead_code() {
    HOLDFAST_ASSERT_FUNCTIONS=fatal verdict refuted 'void undo(int x) { assert(x); }
        _Noreturn void fatal(void) { undo(0); exit(1); } int main(void) { fatal(); }'
    json '.functions[] | select(.name == "undo") | .obligations[0].verdict != "proved"'
}

run_tests "$@"
