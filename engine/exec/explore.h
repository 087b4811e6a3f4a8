/* A search for the inputs that take a function to new places. Its runs enter calls, and end as soon as they would do
 * something undefined or rest on an approximation, so everything that an observer sees can really happen. */
#ifndef HOLDFAST_ENGINE_EXEC_EXPLORE_H
#define HOLDFAST_ENGINE_EXEC_EXPLORE_H

#include "engine/exec/exec.h"

/* Runs the function again and again, until the steps are spent. `is_opaque` marks, by statement, the calls within
 * which nothing is assumed of unknown functions. What the observer allocates lasts for one run only. */
void explore(const Function *function, Observer observer, const bool *is_opaque, long steps);
/* The same for a function that calls into a whole project. */
void explore_world(const Function *function, Observer observer, const World *world, long steps);

/* For the observer. Leaves the search at most so many steps. */
void explore_limit(Machine *machine, long steps);
/* Just so many, even if fewer are left. */
void explore_allow(Machine *machine, long steps);
/* The next runs are this one's with a smaller number for one of its inputs. */
void explore_simplify(Machine *machine);
/* The run has come to what is being looked for, so its inputs deserve more variation. */
void explore_note_progress(Machine *machine);
/* The same by degrees, as for each time that a loop comes to the place of interest. 0 is for none. */
void explore_note_stage(Machine *machine, int stage);

#endif
