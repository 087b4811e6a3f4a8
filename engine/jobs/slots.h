/* How many processors the engine may use besides its own: those that make's jobserver lends, or else those that the
 * `jobs` setting names, or else, for a large file, those that are idle. */
#ifndef HOLDFAST_ENGINE_JOBS_SLOTS_H
#define HOLDFAST_ENGINE_JOBS_SLOTS_H

#include <stdbool.h>

enum { MOST_JOBS = 64 };

typedef struct {
    int most;        /* extra slots; 0 when the engine must work alone */
    int taken;       /* extra slots */
    int jobserver;   /* a descriptor that never blocks, or -1 */
    bool needs_idle; /* a slot is taken only while a processor has nothing to do */
    char tokens[MOST_JOBS];
} Slots;

/* `jobs` is the setting, or 0 when it is unset. */
Slots slots_open(int jobs, bool is_large);
void slots_close(Slots *slots);

/* Never waits. */
bool slots_take(Slots *slots);
void slots_give_back(Slots *slots);

#endif
