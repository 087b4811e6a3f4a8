/* The clock that deadlines are measured by. */
#include "engine/solver/solver.h"

#include <time.h>

double solver_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bool deadline_has_passed(double deadline) {
    return deadline > 0 && solver_clock() >= deadline;
}
