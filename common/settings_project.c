/* Building a checkout must not hand the machine to its author. So a project's holdfast.conf may tighten what the user
 * chose but never loosen it, and its paths stay inside the project. The table gives each setting's ProjectRight. */
#include "common/alloc.h"
#include "common/fs.h"
#include "common/settings_private.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* .git can hold the token that cloned the project, and the hooks that git runs. */
static bool is_in_git_folder(const char *below_root) {
    char *components = alloc_format("/%s/", below_root);
    bool found = strstr(components, "/.git/") != NULL;
    free(components);
    return found;
}

bool settings_leaves_project(const Settings *settings, const char *path) {
    char *resolved = fs_resolve(path);
    const char *below = fs_below(settings->root, resolved);
    bool leaves = below ? is_in_git_folder(below) : strcmp(resolved, settings->root) != 0;
    free(resolved);
    return leaves;
}

/* The folder may lie inside and a file in it not, as with prompts/assert-system.txt -> ~/.netrc. Gives such a link. */
static char *link_that_leaves(const Settings *settings, const char *folder) {
    DIR *listing = opendir(folder);
    char *found = NULL;
    for (const struct dirent *item; listing && !found && (item = readdir(listing));) {
        if ((item->d_type != DT_LNK && item->d_type != DT_UNKNOWN) || item->d_name[0] == '.')
            continue;
        char *path = fs_join(folder, item->d_name);
        if (settings_leaves_project(settings, path))
            found = path;
        else
            free(path);
    }
    if (listing)
        closedir(listing);
    return found;
}

static bool refuse_path(Settings *settings, const char *name, const char *path, const char *place) {
    return settings_fail(settings, place,
                         "%s leads outside the project; to allow that, set %s by flag, by variable or in your own "
                         "holdfast.conf",
                         path, name);
}

static bool confine_path(Settings *settings, const char *name, char **path, const char *place) {
    char *outside = settings_leaves_project(settings, *path) ? alloc_copy(*path) : link_that_leaves(settings, *path);
    if (outside) {
        refuse_path(settings, name, outside, place);
        free(outside);
        return false;
    }
    /* As it was written, the path might pass through folders outside, and making it would make those. */
    char *resolved = fs_resolve(*path);
    free(*path);
    *path = resolved;
    return true;
}

/* Choices stand in the table from the least to the most, and a flag is 0 or 1. */
static uint64_t amount(const SettingSpec *spec, const char *value) {
    uint64_t number = 0;
    if (spec->kind == SETTING_CHOICE)
        return (uint64_t)(strstr(spec->form, value) - spec->form);
    setting_parse_size(value, &number);
    return number;
}

/* NULL means the default, and where there is none, no limit. */
static bool is_at_most(const SettingSpec *spec, const char *value, const char *limit) {
    value = value ? value : spec->fallback;
    return !limit || (value && amount(spec, value) <= amount(spec, limit));
}

static void put_users_list_first(const char *users, const char *joint, char **list) {
    if (!users)
        return;
    char *both = *list ? alloc_format("%s%s%s", users, joint, *list) : alloc_copy(users);
    free(*list);
    *list = both;
}

static bool keeps_users_choice(const SettingSpec *spec, const char *users, char **value) {
    switch (spec->project) {
    case PROJECT_FREE:
        return true;
    case PROJECT_NEVER:
        return false;
    case PROJECT_IF_UNSET:
        return !users || (*value && strcmp(*value, users) == 0);
    case PROJECT_KEEPS_ON:
        return !users || amount(spec, users) <= amount(spec, *value ? *value : spec->fallback);
    case PROJECT_AT_MOST:
    case PROJECT_OWNS_CACHE:
        return is_at_most(spec, *value, users);
    case PROJECT_LOWERS:
        return is_at_most(spec, *value, users ? users : spec->fallback);
    case PROJECT_ADDS:
        /* A list that must match as well would take away from the user's. */
        if (*value && strstr(*value, SETTINGS_AND) && users)
            return false;
        put_users_list_first(users, ",", value);
        return true;
    case PROJECT_NARROWS:
        put_users_list_first(users, "," SETTINGS_AND ",", value);
        return true;
    }
    return false;
}

static void overrule(SettingValue *slot, const char *place) {
    free(slot->overruled);
    slot->overruled = alloc_copy(place);
}

bool settings_bound_project(Settings *settings, const SettingSpec *spec, char **value, const char *place, bool *valid) {
    SettingValue *slot = settings_value(settings, spec->name);
    if (spec->project == PROJECT_NEVER) {
        /* The line as `holdfast config` prints it names nothing. */
        *valid = !*value || settings_fail(settings, place,
                                          "a project's holdfast.conf cannot name a program or URL; set %s by flag, by "
                                          "variable or in your own holdfast.conf",
                                          spec->name);
        return false;
    }
    if (slot->strength > FROM_PROJECT_CONF)
        return false;
    if (spec->kind == SETTING_PATH && *value) {
        *valid = confine_path(settings, spec->name, value, place);
        return *valid;
    }
    if (keeps_users_choice(spec, slot->users, value))
        return true;
    overrule(slot, place);
    return false;
}

/* A small limit would empty the cache that all the user's projects share, and a large one would fill their disk. */
static void keep_size_of_users_cache(Settings *settings) {
    const SettingValue *folder = settings_value(settings, "cache-dir");
    SettingValue *size = settings_value(settings, "cache-size");
    if (size->strength != FROM_PROJECT_CONF || (folder->strength == FROM_PROJECT_CONF && folder->text))
        return;
    overrule(size, size->origin);
    free(size->text);
    free(size->origin);
    size->text = size->users ? alloc_copy(size->users) : NULL;
    size->origin = size->users ? alloc_copy("your own holdfast.conf") : NULL;
    size->strength = size->users ? FROM_USER_CONF : FROM_DEFAULT;
}

/* The checkout chooses where these files lead even when no setting names them. */
static bool confine_default_file(Settings *settings, const char *name, const char *file) {
    if (settings_text(settings, name))
        return true;
    char *path = fs_join(settings->root, file);
    struct stat status;
    bool is_link = lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
    bool valid = !is_link || !settings_leaves_project(settings, path) || refuse_path(settings, name, path, NULL);
    free(path);
    return valid;
}

bool settings_finish_project(Settings *settings) {
    keep_size_of_users_cache(settings);
    bool valid = confine_default_file(settings, "baseline", SETTINGS_FACTS_NAME);
    return confine_default_file(settings, "suppressions", "holdfast.suppressions") && valid;
}
