/* The one table of settings. Each is a flag, a plugin argument, a HOLDFAST_ variable and a line of holdfast.conf,
 * in that order of strength. */
#ifndef HOLDFAST_COMMON_SETTINGS_H
#define HOLDFAST_COMMON_SETTINGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Settings Settings;

Settings *settings_new(void);
void settings_free(Settings *settings);

/* Sets one flag or plugin argument; a NULL value turns a 0-or-1 setting on. On false, see settings_error. */
bool settings_set(Settings *settings, const char *name, const char *value);

/* Fills in what no flag set, from the environment and the holdfast.conf files that govern `source_path` (a file or
 * folder; NULL for the current folder). On false the valid settings are still loaded. */
bool settings_load(Settings *settings, const char *source_path);

/* The first error, as one line without the "holdfast:" prefix, or NULL. */
const char *settings_error(const Settings *settings);

/* The value, the default, or NULL. `effort` has no default here: it depends on the command. */
const char *settings_text(const Settings *settings, const char *name);
bool settings_flag(const Settings *settings, const char *name);
uint64_t settings_number(const Settings *settings, const char *name);
bool settings_list_has(const Settings *settings, const char *name, const char *item);

/* Whether a list of patterns takes in `subject`. */
typedef bool SettingsMatcher(const char *pattern, const void *subject);
bool settings_list_matches(const Settings *settings, const char *name, SettingsMatcher *matches, const void *subject);

/* Where the value came from: "flag", a variable's name, FILE:LINE or "default". */
const char *settings_origin(const Settings *settings, const char *name);
bool settings_is_from_flag(const Settings *settings, const char *name);

/* The FILE:LINE of a project's line that would have loosened the user's choice and was not followed, or NULL. */
const char *settings_overruled(const Settings *settings, const char *name);

/* The project's root, and `path` relative to it (malloc'd; absolute when it lies outside). */
const char *settings_root(const Settings *settings);
char *settings_relative_path(const Settings *settings, const char *path);
bool settings_root_is_marked(const Settings *settings);

/* On a distcc worker, this variable names a file with the client's settings and paths, which override all others. */
#define SETTINGS_CLIENT "HOLDFAST_WRAPPER_CLIENT"

/* There, the SHA-256 that a source file has on the client; else NULL. */
const char *settings_client_digest(const Settings *settings, const char *path);

/* The malloc'd path of the facts file. There is a baseline when the setting names that file, or when it exists. */
char *settings_baseline_path(const Settings *settings);
bool settings_has_baseline(const Settings *settings);

/* Whether the include and exclude patterns let Holdfast work on a file or a function. */
bool settings_wants_file(const Settings *settings, const char *path);
bool settings_wants_function(const Settings *settings, const char *name);

#ifdef __cplusplus
}
#endif

#endif
