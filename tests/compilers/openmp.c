/* Variables that OpenMP regions change behind the back of the function that owns them. Each assert is false, and is
 * run by `openmp N`; without an argument the program only prints its sums. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static int chosen;
static int cells[64];
static int own;
#pragma omp threadprivate(own)

int reduction(int n) {
    int sum = 0, rounds = 0;
    for (int round = 0; round < 3; round++, rounds += 2) {
#pragma omp parallel for reduction(+ : sum)
        for (int i = 0; i < n; i++)
            sum += i;
    }
    assert(chosen != 1 || sum == 0);
    return sum + rounds;
}

int shared_bound(void) {
    int limit = 100, i;
    for (i = 0; i < limit; i++) {
        cells[i] = i;
#pragma omp parallel shared(limit)
#pragma omp single
        limit = 10;
    }
    assert(chosen != 2 || i == 100);
    return i;
}

int task(void) {
    int done = 0;
    for (int i = 0; i < 4; i++) {
#pragma omp task shared(done)
        done += 3;
#pragma omp taskwait
    }
    assert(chosen != 3 || done == 0);
    return done;
}

/* Outside a region's own text, a worksharing loop stays in its function and gets its bounds from the library. */
int orphan(int n) {
    int count = 0;
#pragma omp for schedule(dynamic, 3)
    for (int i = 0; i < n; i++)
        count++;
    assert(chosen != 4 || count == 0);
    return count;
}

int thread_private(void) {
    own = 0;
    for (int i = 0; i < 4; i++) {
#pragma omp parallel
        own++;
    }
    assert(chosen != 5 || own == 0);
    return own;
}

int main(int count, char **arguments) {
    chosen = count > 1 ? atoi(arguments[1]) : 0;
    printf("%d %d %d %d %d\n", reduction(10), shared_bound(), task(), orphan(10), thread_private());
    return 0;
}
