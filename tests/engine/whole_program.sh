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
    holdfast prove --json --entry main "${files[@]}" >out || true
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
    verdict proved 'int g = 1; int get(void); int main(void) { get(); assert(g == 1); }'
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

run_tests "$@"
