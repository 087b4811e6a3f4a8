/* The fingerprint by which GitHub's code scanning knows a result again: `primaryLocationLineHash`. */
#ifndef HOLDFAST_CLI_REPORT_LINE_HASH_H
#define HOLDFAST_CLI_REPORT_LINE_HASH_H

#include "common/arena.h"

typedef LIST(const char *) LineHashes;

/* One for each line of the file, in the current arena. None if it cannot be read, or is not UTF-8. */
LineHashes line_hashes_read(const char *path);

#endif
