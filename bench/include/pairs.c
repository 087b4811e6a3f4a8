/* The end of a program of bench/pairs. With TESTS, it prints the status of each reproducer. With FUNCTIONS and
 * REHEARSAL, it prints a digest of each call that is defined; without REHEARSAL, it makes the calls that it reads. */
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef TESTS
static void try_test(int test(void)) {
    int status;
    fflush(stdout);
    if (fork() == 0) {
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 200000}, NULL);
        _exit(test());
    }
    wait(&status);
    printf("%d\n", status);
}

int main(void) {
#define EACH(test) try_test(test);
    TESTS
}
#else
enum { INPUTS = 100, MOST_BLOCKS = 3000000 };

static sigjmp_buf way_out;
static long blocks;

void leave(int status) {
    siglongjmp(way_out, 1);
}

__attribute__((no_sanitize_coverage)) void __sanitizer_cov_trace_pc(void) {
    if (++blocks == MOST_BLOCKS)
        leave(1);
}

static unsigned long draw(unsigned long *state, unsigned long count) {
    *state = *state * 6364136223846793005UL + 1442695040888963407UL;
    return (*state >> 33) % count;
}

#define ONE_OF(choices) choices[draw(&state, sizeof choices / sizeof *choices)]

static long call(int function, int input) {
    static const long numbers[] = {0, 0, 1, 1, 2, 2, 3, 4, 5, 8, 11, 12, 13, -1, -2, 127, 255, 2147483647, -2147483648};
    static int *const arrays[] = {ga, ga + 1, gb, s0.buf};
    static int *const cells[] = {&g0, &g1, &ga[1], &gb[0], &s0.len, &s1.len, &pa[1].x, &pa[0].y};
    static struct S *const states[] = {&s0, &s1};
    static struct P *const records[] = {pa, pa + 1, pb};
    unsigned long state = 1000UL * function + input;
    long n = ONE_OF(numbers);
    long k = ONE_OF(numbers);
    int *p = ONE_OF(arrays);
    int *q = ONE_OF(cells);
    struct S *s = ONE_OF(states);
    struct P *r = ONE_OF(records);
#define EACH(work)                                                                                                     \
    if (function-- == 0)                                                                                               \
        return work(n, k, p, q, s, r);
    FUNCTIONS
    return 0;
}

static unsigned long with_bytes(unsigned long digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        digest = digest * 31 + ((const unsigned char *)bytes)[i];
    return digest;
}

#define WITH(object) digest = with_bytes(digest, &object, sizeof object)

/* Returns 0 when the call is undefined or too long. */
static int print_call(int function, int input) {
    blocks = 0;
    if (sigsetjmp(way_out, 1))
        return 0;
    reset(input);
    unsigned long digest = call(function, input);
    WITH(g0), WITH(g1), WITH(g2), WITH(ga), WITH(gb), WITH(s0), WITH(s1), WITH(pa), WITH(pb);
    printf("%d %d %lu\n", function, input, digest);
    return 1;
}

int main(void) {
    signal(SIGILL, leave);
    signal(SIGFPE, leave);
    signal(SIGSEGV, leave);
#ifdef REHEARSAL
#undef EACH
#define EACH(work) +1
    for (int function = 0; function < 0 FUNCTIONS; function++) {
        for (int input = 0; input < INPUTS; input++) {
            ticks = MOST_TICKS - 500;
            print_call(function, input);
        }
    }
#else
    for (int function, input; scanf("%d %d %*s", &function, &input) == 2;) {
        if (!print_call(function, input))
            printf("%d %d fails\n", function, input);
    }
#endif
}
#endif
