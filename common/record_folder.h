/* Finds and reads the records of a build. Each function returns NULL, or an error in the current arena. */
#ifndef HOLDFAST_COMMON_RECORD_FOLDER_H
#define HOLDFAST_COMMON_RECORD_FOLDER_H

#include "common/arena.h"
#include "common/settings.h"

#include <json-c/json.h>

enum { RECORD_VERSION = 1 };

typedef LIST(const char *) RecordPaths;

/* What `holdfast run` keeps at a project's root. */
#define PROJECT_FOLDER ".holdfast"

/* Not an error, but the resolved folder that the `record` setting names, or else the one in the project at `root`. */
const char *records_default_folder(const Settings *settings, const char *root);

/* Sorted by name. An empty folder is an error. */
const char *records_list(const char *folder, RecordPaths *paths);

/* Checks its format, its version and that it names a file. */
const char *record_read(const char *path, json_object **record);

/* Paths in the current arena: the resolved one that `path` means in `folder`, and the relative way, such as "../src",
 * between two resolved ones. */
const char *record_path_from(const char *folder, const char *path);
const char *record_way_between(const char *from, const char *to);

#endif
