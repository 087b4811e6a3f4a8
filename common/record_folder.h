/* Finds and reads the records of a build. Each function returns NULL, or an error in the current arena. */
#ifndef HOLDFAST_COMMON_RECORD_FOLDER_H
#define HOLDFAST_COMMON_RECORD_FOLDER_H

#include "common/arena.h"

#include <json-c/json.h>

enum { RECORD_VERSION = 1 };

typedef LIST(const char *) RecordPaths;

/* Sorted by name. An empty folder is an error. */
const char *records_list(const char *folder, RecordPaths *paths);

/* Checks its format, its version and that it names a file. */
const char *record_read(const char *path, json_object **record);

#endif
