/* A corpus: a project's functions that have assertions, kept as examples for a model. docs/models.md has the format. */
#ifndef HOLDFAST_COMMON_CORPUS_H
#define HOLDFAST_COMMON_CORPUS_H

#include "common/json_fields.h"
#include "common/tokens.h"

json_object *corpus_new(void);

/* Adds the definitions among these tokens that have assertions. */
void corpus_add(json_object *corpus, const char *file, const Tokens *tokens);

/* On NULL, *problem says why, in the current arena. */
json_object *corpus_read(const char *path, const char **problem);

#endif
