#include "engine/learn/examples.h"
void learn_arrays(Analysis *analysis, int loop) {
    (void)analysis;
    (void)loop;
}
