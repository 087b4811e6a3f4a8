/* Tells an object that a build has moved away from one that `make clean` has deleted. */
#ifndef HOLDFAST_ENGINE_DRIVER_MOVED_OBJECT_H
#define HOLDFAST_ENGINE_DRIVER_MOVED_OBJECT_H

#include <json-c/json.h>
#include <stdbool.h>

/* Whether the object of `record`, which is the file `path` in `folder`, lives on under another name. */
bool object_was_moved(const char *folder, const char *path, json_object *record);

#endif
