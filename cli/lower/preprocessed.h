/* Reads the preprocessor's output: which files it read, and whether a change of macros or headers changed the program.
 */
#ifndef HOLDFAST_CLI_LOWER_PREPROCESSED_H
#define HOLDFAST_CLI_LOWER_PREPROCESSED_H

#include "cli/words.h"

#include <stdbool.h>

/* What a comparison passes over. */
typedef struct {
    bool system_text;   /* All that system headers and their macros supply. */
    bool hints;         /* Attributes that only serve warnings and optimisation. */
    const char *header; /* The system header of this name, with those that it includes; or NULL. */
} Disregard;

/* NULL when both have the same tokens. Otherwise the malloc'd FILE:LINE in the first where they part. */
char *preprocessed_difference(const char *first, const char *second, Disregard disregard);

/* The source, and each header that the preprocessor entered, as its line markers spell them. */
Words preprocessed_files(const char *text);

#endif
