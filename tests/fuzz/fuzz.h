/* What the fuzz targets share. Each reads one kind of input, and then uses what it read as the product would. */
#ifndef HOLDFAST_TESTS_FUZZ_FUZZ_H
#define HOLDFAST_TESTS_FUZZ_FUZZ_H

#include "engine/driver/driver.h"

/* Each target has this. It runs in an arena of its own, and the bytes end with a NUL. */
void fuzz_one(const char *bytes, size_t size);

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A driver with no solver, whose program is the unit in ./unit.json, read anew. */
Driver *fuzz_driver(void);
/* Writes a file in the current folder. */
void fuzz_write(const char *name, const char *bytes, size_t size);

#endif
