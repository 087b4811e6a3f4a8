/* The state that the settings*.c files share. */
#ifndef HOLDFAST_COMMON_SETTINGS_PRIVATE_H
#define HOLDFAST_COMMON_SETTINGS_PRIVATE_H

#include "common/settings_table.h"

#include <json-c/json.h>

#define SETTINGS_CONF_NAME "holdfast.conf"
#define SETTINGS_FACTS_NAME "holdfast.facts"

/* In a list of patterns, this item starts a further list, and a name must match each of them. */
#define SETTINGS_AND "&"

typedef enum { FROM_DEFAULT, FROM_USER_CONF, FROM_PROJECT_CONF, FROM_VARIABLE, FROM_FLAG, FROM_CLIENT } SettingStrength;

typedef struct {
    SettingStrength strength;
    const char *place;  /* A variable's name or FILE:LINE; NULL for a flag. */
    const char *folder; /* Where relative paths start. */
} SettingSource;

typedef struct {
    char *text;
    char *origin;
    SettingStrength strength;
    char *users;     /* What the user's own holdfast.conf says, which bounds the project's. */
    char *overruled; /* The place of a project's line that was not followed. */
} SettingValue;

struct Settings {
    SettingValue *values; /* Parallel to setting_specs. */
    char *default_cache;
    char *root;
    bool root_is_marked; /* It holds holdfast.conf, .git or holdfast.facts. */
    char *error;
    /* On a distcc worker: the client's current folder, and what it said of each file. */
    char *client_folder;
    json_object *client_files;
};

/* Keeps the first error, after `place` if there is one. Returns false. */
bool settings_fail(Settings *settings, const char *place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Validates the value, and keeps it unless a stronger source has set one. */
bool settings_assign(Settings *settings, const char *name, const char *value, const SettingSource *source);

/* Holds a project's value to its ProjectRight: replaces the malloc'd `value` by what may be stored, or returns false
 * when the project's line is not followed. That is an error only where it could suit no user. */
bool settings_bound_project(Settings *settings, const SettingSpec *spec, char **value, const char *place, bool *valid);

/* The bounds that can be judged only once every source is read. */
bool settings_finish_project(Settings *settings);

/* Whether `path` leads out of the project, or into its .git, through `..` or a symbolic link. */
bool settings_leaves_project(const Settings *settings, const char *path);

/* The nearest folder with a .git from the root upwards, malloc'd, or NULL. */
char *settings_checkout(const Settings *settings);

void settings_find_root(Settings *settings, const char *source_path);

/* Reads the holdfast.conf in that folder, if there is one. */
bool settings_load_conf(Settings *settings, const char *folder, SettingStrength strength);

SettingValue *settings_value(const Settings *settings, const char *name);

bool settings_load_client(Settings *settings, const char *path);

/* As fs_resolve, but on a distcc worker it gives the path that the file has on the client. */
char *settings_resolve(const Settings *settings, const char *path);

/* Holdfast's folder under an XDG base folder, or NULL for a user with no home. */
char *settings_xdg_folder(const char *variable, const char *under_home);

#endif
