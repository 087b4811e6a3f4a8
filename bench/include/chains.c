/* Runs a program of bench/generators/array_chains.py, whose main is renamed, on many inputs. Exits 1 when it fails. */
#include <stdlib.h>

#undef main

enum { RUNS = 400, LEAST_SIZE = 4, SIZES = 9 };

int chain(void);

int nondet_int(void) {
    return rand() - RAND_MAX / 2;
}

int nondet_size(void) {
    return LEAST_SIZE + rand() % SIZES;
}

void reach_error(void) {
    exit(1);
}

int main(void) {
    for (int run = 0; run < RUNS; run++)
        chain();
    return 0;
}
