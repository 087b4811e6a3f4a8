#!/usr/bin/env bash
# Flags that change what C means or how it is linked. bench/compilers runs this with each GCC as `gcc`.
# shellcheck disable=SC2086 # $m32 is several flags.
# shellcheck source=tests/plugin/support.sh
source "$(dirname "$0")/../plugin/support.sh"

folder=$repository/tests/compilers

checks_change_nothing_with() {
    gcc "$@" -pthread "$inputs/awkward_bounds.c"
    ./a.out >expected
    expect 0 holdfast-cc -fchecking -Wall -Wextra "$@" -pthread "$inputs/awkward_bounds.c"
    is_empty err
    grep -q 'proved check failed' a.out* || fail "no check was compiled in"
    expect 0 ./a.out
    is_empty err
    cmp out expected
}

works_with() {
    checks_change_nothing_with "$@"
    expect 0 holdfast-cc -fchecking "$@" "$inputs/doomed.c"
    is_empty err
    expect 0 ./a.out up 10
    expect "$aborted" ./a.out up 11 2>/dev/null
    has err '^holdfast: .*doomed.c:[0-9]+: up: necessary check failed: .*n = 11'
}

verdict_is() {
    json "[.functions[] | select(.name == \"$1\").obligations[] | select(.kind == \"assert\").verdict] | $2"
}

# judges HOLDING FAILING FLAG...: the first function's assert is proved, and the second's fails when run and is not.
judges() {
    local holding=$1 failing=$2
    shift 2
    expect 1 holdfast prove --json --effort quick "$folder/dialects.c" -- "$@"
    verdict_is "$holding" '. == ["proved"]'
    verdict_is "$failing" 'length == 1 and . != ["proved"]'
    holdfast-cc -w "$@" "$folder/dialects.c"
    expect 0 ./a.out "$holding"
    expect "$aborted" ./a.out at-the-limit "$failing" 2>/dev/null
    lacks err '^holdfast:'
}

test_char_signedness() {
    works_with -O2 -funsigned-char
    judges char_is_unsigned char_is_signed -funsigned-char
    judges char_is_signed char_is_unsigned -fsigned-char
}

test_wrapv() {
    works_with -O2 -fwrapv
    judges long_is_wide counting_up_stays_positive -fwrapv
    judges counting_up_stays_positive char_is_signed -funsigned-char
}

test_m32() {
    works_with -O2 $m32
    judges char_is_signed long_is_wide $m32
}

test_lto() {
    works_with -O3 -flto
}

test_address_sanitizer() {
    works_with -O1 -fsanitize=address
}

# The sanitizer's own test of an index comes first, so there the report is the sanitizer's.
test_undefined_sanitizer() {
    checks_change_nothing_with -O1 -fsanitize=undefined -fno-sanitize-recover=all
    expect 0 holdfast-cc -O1 -fsanitize=undefined -fno-sanitize-recover=all "$inputs/doomed.c"
    expect 1 ./a.out up 11
    has err 'runtime error: index 10 out of bounds'
}

test_thread_sanitizer() {
    works_with -O1 -fsanitize=thread
}

test_nostdlib() {
    cat >start.c <<'END'
int values[10];
volatile int count = 11;
void _start(void) {
    int n = count;
    for (int i = 0; i < n; i++)
        values[i] = i;
    for (;;) {}
}
END
    for level in -O0 -O2; do
        expect 0 holdfast-cc $level -ffreestanding -nostdlib -static start.c
        is_empty err
        local status=0
        { timeout 20 ./a.out; } 2>/dev/null || status=$?
        # A trap is an illegal instruction on x86, and a breakpoint on Arm.
        [[ $(kill -l "$status") =~ ^(ILL|TRAP)$ ]] || fail "it exited $status at $level"
    done
}

test_openmp() {
    export OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive
    for level in -O0 -O2; do
        expect 0 holdfast-cc -fchecking $level -fopenmp "$folder/openmp.c"
        is_empty err
        expect 0 ./a.out
        equal "$(cat out err)" "141 10 12 10 4"
        expect 1 holdfast prove --json --effort quick "$folder/openmp.c" -- $level -fopenmp
        json '[.functions[].obligations[]? | select(.kind == "assert").verdict] | length == 5 and all(. != "proved")'
    done
    for chosen in 1 2 3 4 5; do
        expect "$aborted" ./a.out $chosen 2>/dev/null
        has err "chosen != $chosen"
    done
}

# GCC keeps the bounds of such a loop in variables that have no name.
test_openmp_loop_outside_a_region() {
    echo 'int a[16]; void f(int n) { _Pragma("omp for") for (int i = 0; i < n; i++) a[i] = i; }' >test.c
    expect 0 holdfast-cc -fchecking -fopenmp -c test.c
    is_empty err
    has test.o 'check failed'
    lacks test.o 'check failed: [^(]*size'
}

test_transactional_memory() {
    printf '%s\n' 'int a[16];' 'static void fill(int n) { for (int i = 0; i < n; i++) a[i] = i; }' \
        'void f(int n) { __transaction_atomic { fill(n); } }' >test.c
    expect 0 holdfast-cc -fgnu-tm -c test.c
    is_empty err
}

test_limits_on_sizes_do_not_count_the_handler() {
    echo 'int a[16]; void f(int n) { for (int i = 0; i < n; i++) a[i] = i; }' >test.c
    for flags in "-O0 -c" "-O2 -g -c" "-O2 -flto -shared -fPIC"; do
        expect 0 holdfast-cc $flags -Wstack-usage=100 -Wframe-larger-than=100 -Wlarger-than=100 -Werror test.c -o test.o
        is_empty err
        has test.o 'necessary check failed'
        lacks test.o '<built-in>'
    done
}

test_a_function_that_checks_made_too_large_to_inline_gives_no_warning() {
    cat >test.c <<'END'
static inline int find(const char *p, int n, char c) {
    int i = 0;
    while (i < n && p[i] != c)
        i++;
    return i;
}
int three(const char *p, int n) { return find(p, n, 'a') + find(p + 1, n, 'b') + find(p + 2, n, 'c'); }
int two(const char *p, int n) { return find(p, n, 'd') + find(p + 1, n, 'e'); }
END
    expect 0 holdfast-cc -Os -Winline -Werror -c test.c
    is_empty err
}

run_tests "$@"
