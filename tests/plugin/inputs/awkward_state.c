/* Correct loops in which a careless check would read what it must not, overflow, or keep a stale fact. */
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

struct counter {
    int left;
    int done;
};

static atomic_int turn;
static struct counter shared;

static int set_only_in_the_loop(int n) {
    int last;
    for (int i = 0; i < n; i++)
        last = i;
    return n > 0 ? last : -1;
}

static int null_when_unused(struct counter *c, int n) {
    int i = 0;
    for (; i < n; i++) {
        c->left--;
        c->done++;
    }
    return i;
}

static int unmapped_in_the_last_round(void) {
    struct counter *c = mmap(NULL, sizeof *c, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    int rounds = 0;
    c->left = 3;
    for (int more = 1; more; rounds++) {
        c->done++;
        more = --c->left > 0;
        if (!more)
            munmap(c, sizeof *c);
    }
    return rounds;
}

static long near_the_limits(int from, long to) {
    long steps = 0;
    for (; from < INT_MAX && to > LONG_MIN; from++, to--)
        steps++;
    return steps;
}

static unsigned wraps_around(unsigned at, unsigned end) {
    unsigned steps = 0;
    for (; at != end; at++)
        steps++;
    return steps;
}

static void *take_turn(void *unused) {
    while (atomic_load(&turn) != 1) {
    }
    shared.done = -50;
    atomic_store(&turn, 2);
    return unused;
}

static int handed_to_another_thread(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, take_turn, NULL);
    for (shared.done = 0, shared.left = 2; shared.left > 0; shared.left--, shared.done++) {
        if (shared.left == 2)
            atomic_store(&turn, 1);
        while (atomic_load(&turn) != 2) {
        }
    }
    pthread_join(thread, NULL);
    return shared.done;
}

static int duff(const char *from, int count) {
    int sum = 0;
    int rounds = (count + 2) / 3;
    switch (count % 3) {
    case 0:
        do {
            sum += *from++;
            __attribute__((fallthrough));
        case 2:
            sum += *from++;
            __attribute__((fallthrough));
        case 1:
            sum += *from++;
        } while (--rounds > 0);
    }
    return sum;
}

static int aliased_counters(int *up, int *down, int n) {
    for (int i = 0; i < n; i++) {
        ++*up;
        *down -= 2;
    }
    return *up;
}

static int shadowed(int i) {
    int sum = 0;
    for (int n = i; n > 0; n--) {
        for (int i = 0; i < n; i++)
            sum += i;
    }
    return sum + i;
}

int main(int count, char **arguments) {
    (void)arguments;
    int both = 0;
    errno = EDOM;
    printf("%d %d %d\n", set_only_in_the_loop(count - 1), set_only_in_the_loop(-count), set_only_in_the_loop(count));
    printf("%d %d\n", null_when_unused(NULL, count - 1), unmapped_in_the_last_round());
    printf("%ld %ld\n", near_the_limits(INT_MAX - 3 * count, LONG_MAX), near_the_limits(INT_MIN, LONG_MIN + count));
    printf("%u %d\n", wraps_around(UINT_MAX - count, 3), handed_to_another_thread());
    printf("%d %d %d\n", duff("abcdefg", 6 + count), duff("abcdefg", 4 + count), duff("abc", 2 + count));
    printf("%d %d %d\n", aliased_counters(&both, &both, 4 + count), shadowed(3 + count), errno == EDOM);
    return 0;
}
