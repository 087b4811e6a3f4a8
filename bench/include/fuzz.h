/* What generated programs use. With REHEARSAL, each call is first tried in a child process and left out if it is
 * undefined or too long, and each probe records its range. With TRACE too, the calls that are left print
 * their states. Otherwise the macros leave plain C behind. */
#include <assert.h>

int printf(const char *format, ...);
int chosen_assert(void);

enum { LENGTH = 12 };

#ifdef REHEARSAL
#include <sys/wait.h>
#include <unistd.h>

static int ticks, is_trial;
static struct {
    long long low, high;
    int count;
} probes[256];

static long long within(long long value, long long limit) {
    if (value < 0 || value >= limit)
        _exit(1);
    return value;
}

static void probe(int id, long long value) {
    if (probes[id].count == 0 || value < probes[id].low)
        probes[id].low = value;
    if (probes[id].count++ == 0 || value > probes[id].high)
        probes[id].high = value;
}

static void print_probes(void) {
    for (int id = 0; id < 256; id++) {
        if (probes[id].count > 0)
            printf("probe %d %lld %lld\n", id, probes[id].low, probes[id].high);
    }
}

#define TICK within(++ticks, MOST_TICKS);
#define INDEX(i) within(i, LENGTH)
#define DEREF(cursor, base) (*(within((cursor) - (base), LENGTH), (cursor)))
#define POINTS(cursor, base) within((cursor) - (base), LENGTH);
#define MOVED(cursor, base) within((cursor) - (base), LENGTH + 1);
#define TRY(id, call)                                                                                                  \
    do {                                                                                                               \
        int status;                                                                                                    \
        ticks = 0;                                                                                                     \
        if (fork() == 0) {                                                                                             \
            is_trial = 1;                                                                                              \
            call;                                                                                                      \
            _exit(0);                                                                                                  \
        }                                                                                                              \
        if (wait(&status) > 0 && status == 0) {                                                                        \
            call;                                                                                                      \
            printf("kept %d\n", id);                                                                                   \
        }                                                                                                              \
    } while (0)
#else
#define TICK
#define INDEX(i) (i)
#define DEREF(cursor, base) (*(cursor))
#define POINTS(cursor, base)
#define MOVED(cursor, base)
#endif

#ifdef TRACE
#include "trace.h"
#define MOST_TICKS 100
#else
#define MOST_TICKS 20000
#define START
#define ENTER
#define HEAD
#define RESULT(value) (value)
#define CLOSED(function) function()
#endif
