/* Shares numbered jobs among forked workers, as many at a time as there are slots. */
#ifndef HOLDFAST_ENGINE_JOBS_POOL_H
#define HOLDFAST_ENGINE_JOBS_POOL_H

#include "engine/jobs/slots.h"

typedef struct {
    int count;
    void *context;
    /* In a worker: once, then for each job that it gets, then once. A result is one line, without its newline. */
    void (*begin)(void *context);
    const char *(*work)(void *context, int job);
    void (*end)(void *context);
    /* In the calling process, in any order. */
    void (*receive)(void *context, int job, const char *result);
} Jobs;

/* Jobs are begun in order. One whose worker died, or could not be started, has no result. */
void pool_run(const Jobs *jobs, Slots *slots);

#endif
