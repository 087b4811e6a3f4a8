/* What the parts of libholdfast share. None of them allocates or takes a lock: a check can fail in a signal handler, or
 * with the heap corrupt. */
#ifndef HOLDFAST_RUNTIME_RUNTIME_H
#define HOLDFAST_RUNTIME_RUNTIME_H

#include "runtime/holdfast.h"

#include <stddef.h>

/* Longer messages are cut to this in the handler's argument and the log. */
enum { HOLDFAST_LONGEST_MESSAGE = 1024 };

/* Splits `text`, a message without its newline, in place. A part that is missing becomes an empty string. */
void holdfast_split_message(char *text, HoldfastFailure *failure);

/* Writes as much as it can; there is nobody left to tell of a failure. */
void holdfast_write(int file, const char *text, size_t length);

/* Appends one line of JSON to the file, and stays silent if it cannot. */
void holdfast_append_to_log(const char *path, const HoldfastFailure *failure);

#endif
