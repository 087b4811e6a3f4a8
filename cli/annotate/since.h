/* For `annotate --since`: the old version of the sources. It stands apart from annotate.h, whose names the parts of
 * `diff` use otherwise. All lives in the current arena. */
#ifndef HOLDFAST_CLI_ANNOTATE_SINCE_H
#define HOLDFAST_CLI_ANNOTATE_SINCE_H

#include "common/json_fields.h"
#include "common/source_text.h"

typedef struct Since Since;

/* `base` is a revision of git, or a folder with the old tree. NULL after a complaint. */
const Since *since_open(const char *base, const char *root);

/* The keys of the file's functions that are new or have other tokens than before, as a set that the caller owns. */
json_object *since_changed_functions(const Since *since, const char *resolved_path, const Tokens *tokens);

/* The key of the function that a byte lies in, which new asserts do not change; or "". */
const char *since_key_at(const Tokens *tokens, size_t offset);

#endif
