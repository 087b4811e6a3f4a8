/* Asserts that would hold if control went only where it seems to. */
#include "suite.h"

#include <pthread.h>
#include <setjmp.h>

CASE(loop_never_runs, (int n), (-1)) {
    int i = 0;
    while (i < n)
        i++;
    HOLDS(n < 0 || i == n);
    FAILS(i == n);
}

CASE(loop_steps_over, (int n), (3)) {
    int i = 0;
    if (n < 0)
        return;
    while (i < n)
        i += 2;
    HOLDS(i <= n + 1);
    FAILS(i == n);
}

CASE(loop_breaks, (int n), (9)) {
    int i = 0;
    for (; i < n; i++) {
        if (i == 5)
            break;
    }
    HOLDS(i <= 5);
    FAILS(i >= n);
}

CASE(body_runs_once, (int n), (0)) {
    int i = 0;
    do {
        i++;
    } while (i < n);
    HOLDS(i >= 1);
    FAILS(i <= n);
}

CASE(late_iteration, (int n), (100000)) {
    for (int i = 0; i < n; i++)
        FAILS(i != 99999);
}

CASE(case_falls_through, (int a), (1)) {
    int b = 0;
    switch (a) {
    case 1:
        b++; /* fall through */
    case 2:
        b++;
    }
    HOLDS(b <= 2);
    FAILS(b <= 1);
}

CASE(case_range, (unsigned a), (UINT_MAX)) {
    int b = 0;
    switch (a) {
    case INT_MAX ... UINT_MAX:
        b = 1;
    }
    HOLDS(b == 0 || a > 9);
    FAILS(b == 0);
}

CASE(jump_into_loop, (int n), (3)) {
    int a = 0, b = 0;
    if (n % 2)
        goto middle;
    while (a < n) {
        a++;
    middle:
        b++;
    }
    HOLDS(b >= a);
    FAILS(a == b);
}

CASE(computed_goto, (int which), (1)) {
    void *targets[] = {&&first, &&second};
    int a = 0;
    goto *targets[which];
first:
    a = 1;
second:
    HOLDS(a <= 1);
    FAILS(a == 1);
}

CASE(nested_function_writes, (void), ()) {
    int a = 1;
    void change(void) {
        a = 2;
    }
    change();
    FAILS(a == 1);
}

CASE(non_local_goto, (void), ()) {
    __label__ out;
    volatile int a = 1;
    void leave(void) {
        goto out;
    }
    leave();
    a = 2;
out:
    FAILS(a == 2);
}

static jmp_buf back;
static int jumps;

CASE(setjmp_returns_twice, (void), ()) {
    jumps = 0;
    if (setjmp(back) == 0) {
        jumps = 1;
        longjmp(back, 1);
    }
    FAILS(jumps == 0);
}

static void quit(void) {
    pthread_exit(NULL);
}

static inline __attribute__((always_inline)) void require_finished(const int *finished) {
    FAILS(*finished);
}

CASE(cleanup_runs_on_unwinding, (void), ()) {
    int finished __attribute__((cleanup(require_finished))) = 0;
    quit();
    finished = 1;
}

#ifdef __aarch64__
#define JUMP "b %l0"
#define CHANGE_TARGET "str wzr, [%0]"
#else
#define JUMP "jmp %l0"
#define CHANGE_TARGET "incl (%0)"
#endif

CASE(asm_goto, (void), ()) {
    int a = 0;
    __asm__ goto(JUMP : : : : out);
    a = 1;
out:
    FAILS(a == 1);
}

CASE(asm_clobbers_memory, (void), ()) {
    int a = 1;
    __asm__ volatile(CHANGE_TARGET : : "r"(&a) : "memory");
    FAILS(a == 1);
}
