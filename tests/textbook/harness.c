// Runs one textbook program on seeded inputs, each in a child process so that its globals start afresh.
//
//     harness PROGRAM.so RUNS [LIMIT]...
//
// Prints "reached LINE" for each assert that a run reaches, and stops at the first that fails with "failed LINE".
// Exits 1 if a run ends in any other way than those. The limits are the constants that the program compares its inputs
// with: overflows hide there.
#include "assert.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_LINES = 200, SECONDS_PER_RUN = 20 };

static struct outcome {
    bool reached[MAX_LINES];
    int failed_line;
} * outcome;

struct range {
    int low, high;
};

// Programs reject inputs out of range, so a run draws all its data from one range, mostly a narrow one.
static const struct range size_ranges[] = {{0, 3}, {2, 5}, {3, 8}, {1, 12}, {1, 40}, {1, 400}};
static const struct range data_ranges[] = {{0, 1},  {0, 2},   {0, 4},    {1, 6},
                                           {-5, 5}, {0, 100}, {1, 1000}, {INT_MIN, INT_MAX}};

static uint64_t state;
static char **limits;
static int limit_count;

static struct range sizes, data;
static int sizes_left, previous;
static bool at_limits, ascending;

// Knuth's linear congruential generator, whose high bits are the good ones.
static uint32_t next(void) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 32);
}

static int within(struct range range) {
    return (int)(range.low + next() % ((int64_t)range.high - range.low + 1));
}

#define PICK(array) (array)[next() % (sizeof(array) / sizeof *(array))]

static void choose_inputs(int seed) {
    state = seed * 0x9e3779b97f4a7c15U;
    sizes = PICK(size_ranges);
    data = PICK(data_ranges);
    sizes_left = within((struct range){1, 3});
    at_limits = limit_count > 0 && next() % 6 == 0;
    ascending = next() % 6 == 0;
}

int unknown(void) {
    if (sizes_left > 0) {
        sizes_left--;
        return at_limits ? atoi(limits[next() % limit_count]) : within(sizes);
    }
    if (ascending)
        return previous += within((struct range){0, 2});
    return within(data);
}

void harness_assert(int holds, int line) {
    if (line >= MAX_LINES)
        abort();
    outcome->reached[line] = true;
    if (!holds) {
        outcome->failed_line = line;
        _exit(0);
    }
}

static bool run(int (*program)(void), int seed) {
    pid_t child = fork();
    if (child == 0) {
        alarm(SECONDS_PER_RUN);
        choose_inputs(seed);
        _exit(program());
    }
    int status;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("usage: harness PROGRAM.so RUNS [LIMIT]...\n", stderr);
        return 2;
    }
    void *library = dlopen(argv[1], RTLD_NOW);
    int (*program)(void) = library ? (int (*)(void))dlsym(library, "main") : NULL;
    if (!program) {
        fprintf(stderr, "%s\n", dlerror());
        return 2;
    }
    outcome = mmap(NULL, sizeof *outcome, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (outcome == MAP_FAILED) {
        perror("mmap");
        return 2;
    }
    limits = argv + 3;
    limit_count = argc - 3;

    int runs = atoi(argv[2]);
    for (int seed = 1; seed <= runs && !outcome->failed_line; seed++) {
        if (!run(program, seed)) {
            fprintf(stderr, "%s: seed %d crashed or hung\n", argv[1], seed);
            return 1;
        }
    }
    for (int line = 0; line < MAX_LINES; line++)
        if (outcome->reached[line])
            printf("reached %d\n", line);
    if (outcome->failed_line)
        printf("failed %d\n", outcome->failed_line);
    return 0;
}
