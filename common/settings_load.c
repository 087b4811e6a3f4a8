/* Reads settings from the environment and from holdfast.conf: the project's, at its root, and the user's. A bad line or
 * variable is reported and skipped, and the rest still apply. */
#include "common/alloc.h"
#include "common/fs.h"
#include "common/settings_private.h"
#include "common/spelling.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char conf_name[] = "holdfast.conf";
static const char conf_version[] = "1";
static const char variable_prefix[] = "HOLDFAST_";

/* Other tools and scripts use HOLDFAST_ names too, so only one that is nearly a setting is a mistake. */
static bool load_variable(Settings *settings, const char *variable, const char *value) {
    Spelling spelling = {.given = variable + strlen(variable_prefix)};
    for (size_t i = 0; i < setting_count; i++)
        spelling_offer(&spelling, setting_specs[i].name);
    if (!spelling_is_near(&spelling))
        return true;

    char *real = setting_variable(setting_find(spelling.nearest));
    SettingSource source = {.strength = FROM_VARIABLE, .place = variable, .folder = "."};
    bool valid;
    if (strcmp(real, variable) == 0)
        valid = settings_assign(settings, spelling.nearest, value, &source);
    else
        valid = settings_fail(settings, NULL, "unknown variable %s; did you mean %s?", variable, real);
    free(real);
    return valid;
}

static bool load_environment(Settings *settings) {
    bool valid = true;
    for (char **entry = environ; entry && *entry; entry++) {
        if (strncmp(*entry, variable_prefix, strlen(variable_prefix)) != 0)
            continue;
        const char *equals = strchr(*entry, '=');
        if (!equals || equals[1] == '\0')
            continue;
        char *variable = alloc_prefix(*entry, (size_t)(equals - *entry));
        valid &= load_variable(settings, variable, equals + 1);
        free(variable);
    }
    return valid;
}

typedef enum { LINE_VALID, LINE_INVALID, LINE_FOREIGN_VERSION } LineResult;

/* A '#' starts a comment at the start of a line or after a blank, so a path may contain one. */
static size_t length_before_comment(const char *line) {
    size_t length = 0;
    for (; line[length]; length++)
        if (line[length] == '#' && (length == 0 || line[length - 1] == ' ' || line[length - 1] == '\t'))
            break;
    return length;
}

static LineResult load_assignment(Settings *settings, const char *line, const SettingSource *source) {
    const char *equals = strchr(line, '=');
    if (!equals || equals == line) {
        settings_fail(settings, source->place, "expected NAME = VALUE, found '%s'", line);
        return LINE_INVALID;
    }
    char *name = setting_trimmed(line, (size_t)(equals - line));
    char *value = setting_trimmed(equals + 1, strlen(equals + 1));
    LineResult result = LINE_VALID;
    if (strcmp(name, "version") != 0) {
        result = settings_assign(settings, name, value, source) ? LINE_VALID : LINE_INVALID;
    } else if (strcmp(value, conf_version) != 0) {
        settings_fail(settings, source->place, "this file has version '%s', but this Holdfast reads version %s", value,
                      conf_version);
        result = LINE_FOREIGN_VERSION;
    }
    free(name);
    free(value);
    return result;
}

static bool load_lines(Settings *settings, char *text, const char *path, SettingSource source) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        text += strlen(byte_order_mark);

    bool valid = true;
    LineResult result = LINE_VALID;
    for (int number = 1; text && result != LINE_FOREIGN_VERSION; number++) {
        const char *whole_line = strsep(&text, "\n");
        char *line = setting_trimmed(whole_line, length_before_comment(whole_line));
        char *place = alloc_format("%s:%d", path, number);
        source.place = place;
        result = *line ? load_assignment(settings, line, &source) : LINE_VALID;
        valid &= result == LINE_VALID;
        free(place);
        free(line);
    }
    return valid;
}

static bool load_conf(Settings *settings, const char *folder, SettingStrength strength) {
    char *path = fs_join(folder, conf_name);
    bool valid = true;
    /* A home folder that this user cannot enter, as under sudo, has no settings for them. */
    if (access(path, F_OK) == 0) {
        size_t size;
        char *text = fs_read_file(path, &size);
        if (!text)
            valid = settings_fail(settings, path, "cannot read it: %s", strerror(errno));
        else if (strlen(text) != size)
            valid = settings_fail(settings, path, "this is not a text file");
        else
            valid = load_lines(settings, text, path, (SettingSource){.strength = strength, .folder = folder});
        free(text);
    }
    free(path);
    return valid;
}

static bool holds(const char *folder, const char *name) {
    char *path = fs_join(folder, name);
    bool found = access(path, F_OK) == 0;
    free(path);
    return found;
}

/* With no marked root the source's own folder serves, so that paths in checks do not depend on where make ran. */
static void find_root(Settings *settings, const char *source_path) {
    char *resolved = fs_resolve(source_path ? source_path : ".");
    free(settings->root);
    settings->root = fs_is_folder(resolved) ? alloc_copy(resolved) : fs_parent(resolved);
    free(resolved);

    char *folder = alloc_copy(settings->root);
    for (;;) {
        settings->root_is_marked = holds(folder, conf_name) || holds(folder, ".git");
        if (settings->root_is_marked || strcmp(folder, "/") == 0)
            break;
        char *parent = fs_parent(folder);
        free(folder);
        folder = parent;
    }
    if (settings->root_is_marked) {
        free(settings->root);
        settings->root = folder;
    } else {
        free(folder);
    }
}

static bool is_same_folder(const char *folder, const char *resolved) {
    char *own = fs_resolve(folder);
    bool same = strcmp(own, resolved) == 0;
    free(own);
    return same;
}

bool settings_load(Settings *settings, const char *source_path) {
    find_root(settings, source_path);
    bool valid = load_environment(settings);
    char *user_folder = settings_xdg_folder("XDG_CONFIG_HOME", ".config");
    if (settings->root_is_marked && !(user_folder && is_same_folder(user_folder, settings->root)))
        valid &= load_conf(settings, settings->root, FROM_PROJECT_CONF);
    if (user_folder)
        valid &= load_conf(settings, user_folder, FROM_USER_CONF);
    free(user_folder);
    return valid;
}
