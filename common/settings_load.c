/* Reads settings from the environment and from holdfast.conf: the project's, at its root, and the user's. A bad line or
 * variable is reported and skipped, and the rest still apply. */
#include "common/alloc.h"
#include "common/fs.h"
#include "common/settings_private.h"
#include "common/spelling.h"
#include "common/text_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_CONF_MEGABYTES = 1 };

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

static void make_lower_case(char *text) {
    for (; *text; text++)
        if (*text >= 'A' && *text <= 'Z')
            *text = (char)(*text - 'A' + 'a');
}

/* Text copied from a web page has no-break spaces where blanks are meant. Inside a word, one may be part of a path. */
static void blank_stray_spaces(char *line) {
    static const char no_break_space[] = "\xc2\xa0";
    const size_t width = strlen(no_break_space);
    for (char *space = line; (space = strstr(space, no_break_space));) {
        char *end = space;
        while (strncmp(end, no_break_space, width) == 0)
            end += width;
        if (space == line || strchr(" \t=,", space[-1]) || strchr(" \t=,#", *end))
            memset(space, ' ', (size_t)(end - space));
        space = end;
    }
}

/* Other formats want quotes around a value, so people write them here too. */
static void remove_quotes(char *value) {
    size_t length = strlen(value);
    if (length >= 2 && strchr("\"'", value[0]) && strchr(value + 1, value[0]) == value + length - 1) {
        memmove(value, value + 1, length - 2);
        value[length - 2] = '\0';
    }
}

/* Letter case matters only in paths, patterns and names of the user's own. */
static void spell_as_in_table(char *name, char *value) {
    make_lower_case(name);
    for (char *underscore = name; (underscore = strchr(underscore, '_'));)
        *underscore = '-';
    const SettingSpec *spec = setting_find(name);
    if (spec && (spec->kind == SETTING_FLAG || spec->kind == SETTING_CHOICE || spec->kind == SETTING_CHOICES))
        make_lower_case(value);
    /* Choices that are single capitals, as llm-level's are. */
    if (spec && spec->kind == SETTING_CHOICE && isupper((unsigned char)spec->form[0]))
        value[0] = (char)toupper((unsigned char)value[0]);
}

/* A URL can hold a password, so a message repeats a line only up to there. */
static int length_before_url(const char *line) {
    const char *scheme_end = strstr(line, "://");
    return (int)(scheme_end ? (size_t)(scheme_end - line) : strlen(line));
}

static LineResult load_assignment(Settings *settings, const char *line, const SettingSource *source) {
    const char *equals = strchr(line, '=');
    if (!equals || equals == line || equals > line + length_before_url(line)) {
        settings_fail(settings, source->place, "expected NAME = VALUE, found '%.*s'", length_before_url(line), line);
        return LINE_INVALID;
    }
    char *name = setting_trimmed(line, (size_t)(equals - line));
    char *value = setting_trimmed(equals + 1, strlen(equals + 1));
    remove_quotes(value);
    spell_as_in_table(name, value);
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
    bool valid = true;
    LineResult result = LINE_VALID;
    for (int number = 1; text && result != LINE_FOREIGN_VERSION; number++) {
        char *whole_line = strsep(&text, "\n");
        blank_stray_spaces(whole_line);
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

/* A message quotes the bad line, and a checkout's link could point at any file of the user's. */
static void hide_what_lies_outside(Settings *settings, const char *path) {
    if (!settings_leaves_project(settings, path))
        return;
    free(settings->error);
    settings->error = NULL;
    settings_fail(settings, path, "this links to a file outside the project, which has a mistake in it");
}

bool settings_load_conf(Settings *settings, const char *folder, SettingStrength strength) {
    char *path = fs_join(folder, SETTINGS_CONF_NAME);
    bool valid = true;
    /* A home folder that this user cannot enter, as under sudo, has no settings for them. */
    if (access(path, F_OK) == 0) {
        char *defect;
        char *text = text_file_read(path, MOST_CONF_MEGABYTES, &defect);
        if (text)
            valid = load_lines(settings, text, path, (SettingSource){.strength = strength, .folder = folder});
        else
            valid = settings_fail(settings, path, "cannot read it: %s", defect);
        if (!valid && strength == FROM_PROJECT_CONF)
            hide_what_lies_outside(settings, path);
        free(defect);
        free(text);
    }
    free(path);
    return valid;
}

static bool is_same_folder(const char *folder, const char *resolved) {
    char *own = fs_resolve(folder);
    bool same = strcmp(own, resolved) == 0;
    free(own);
    return same;
}

bool settings_load(Settings *settings, const char *source_path) {
    const char *client = getenv(SETTINGS_CLIENT);
    if (!client)
        settings_find_root(settings, source_path);
    bool valid = !client || settings_load_client(settings, client);
    valid &= load_environment(settings);
    char *user_folder = settings_xdg_folder("XDG_CONFIG_HOME", ".config");
    if (user_folder)
        valid &= settings_load_conf(settings, user_folder, FROM_USER_CONF);
    if (!client && settings->root_is_marked && !(user_folder && is_same_folder(user_folder, settings->root)))
        valid &= settings_load_conf(settings, settings->root, FROM_PROJECT_CONF);
    if (!client)
        valid &= settings_finish_project(settings);
    free(user_folder);
    return valid;
}
