/* A child process that answers S-expressions over a socket, under a watchdog. */
#ifndef HOLDFAST_ENGINE_SOLVER_CHILD_H
#define HOLDFAST_ENGINE_SOLVER_CHILD_H

#include <stddef.h>
#include <sys/types.h>

typedef struct {
    pid_t pid; /* 0 when not running */
    int socket;
    char *reply;
    size_t capacity;
    int wait_status; /* once stopped */
} Child;

typedef enum { CHILD_ANSWERED, CHILD_ENDED, CHILD_SILENT, CHILD_BUSY, CHILD_BABBLED } ChildOutcome;

/* Returns 0, or the errno that says why it could not be run. */
int child_start(Child *child, const char *const *argv);
void child_stop(Child *child);

/* Sends a request and waits for one word or S-expression, which is then in `reply`. */
ChildOutcome child_exchange(Child *child, const char *request, size_t size, double seconds);

#endif
