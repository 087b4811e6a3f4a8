/* Run-length encoding. */
#ifndef RUNS_H
#define RUNS_H

#include <stddef.h>

/* Writes a digit and a letter for each run, so `out` needs room for 2 * length bytes. Returns how many it wrote. */
size_t encode_runs(const char *in, size_t length, char *out);

#endif
