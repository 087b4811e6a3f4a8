/* The values of the settings: each remembers how strong its source was, so sources can be read in any order. */
#include "common/alloc.h"
#include "common/fs.h"
#include "common/settings_private.h"
#include "common/spelling.h"

#include <assert.h>
#include <fnmatch.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *settings_xdg_folder(const char *variable, const char *under_home) {
    const char *base = getenv(variable);
    if (base && base[0] == '/')
        return fs_join(base, "holdfast");
    const char *home = getenv("HOME");
    if (!home || !*home) {
        const struct passwd *user = getpwuid(getuid());
        home = user ? user->pw_dir : NULL;
    }
    return home ? alloc_format("%s/%s/holdfast", home, under_home) : NULL;
}

Settings *settings_new(void) {
    Settings *settings = alloc_zeroed(sizeof *settings);
    settings->values = alloc_zeroed(setting_count * sizeof *settings->values);
    settings->default_cache = settings_xdg_folder("XDG_CACHE_HOME", ".cache");
    settings->root = fs_resolve(".");
    return settings;
}

void settings_free(Settings *settings) {
    if (!settings)
        return;
    for (size_t i = 0; i < setting_count; i++) {
        free(settings->values[i].text);
        free(settings->values[i].origin);
        free(settings->values[i].users);
        free(settings->values[i].overruled);
    }
    free(settings->values);
    free(settings->default_cache);
    free(settings->root);
    free(settings->error);
    free(settings->client_folder);
    json_object_put(settings->client_files);
    free(settings);
}

bool settings_fail(Settings *settings, const char *place, const char *format, ...) {
    if (settings->error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    char *cause = alloc_vformat(format, arguments);
    va_end(arguments);
    char *line = place ? alloc_format("%s: %s", place, cause) : alloc_copy(cause);
    settings->error = alloc_printable(line);
    free(line);
    free(cause);
    return false;
}

static const char *nearest_setting(const char *name) {
    Spelling spelling = {.given = name};
    for (size_t i = 0; i < setting_count; i++)
        spelling_offer(&spelling, setting_specs[i].name);
    return spelling.nearest;
}

static bool has_secret(const SettingSpec *spec, const char *value) {
    char *shown = setting_without_secrets(spec, value);
    bool differs = strcmp(shown, value) != 0;
    free(shown);
    return differs;
}

bool settings_assign(Settings *settings, const char *name, const char *value, const SettingSource *source) {
    const SettingSpec *spec = setting_find(name);
    if (!spec)
        return settings_fail(settings, source->place, "unknown setting '%s'; did you mean '%s'?", name,
                             nearest_setting(name));
    if (!value && spec->kind != SETTING_FLAG)
        return settings_fail(settings, source->place, "%s needs a value: %s=%s", name, name, spec->form);

    /* Flags show in build logs and lists of processes, and GCC copies a plugin's arguments into debug information. */
    if (source->strength == FROM_FLAG && value && has_secret(spec, value))
        return settings_fail(settings, source->place,
                             "a flag cannot hold a password or token; set %s by variable or in your own holdfast.conf",
                             name);

    char *parsed;
    char *complaint = setting_parse(spec, value ? value : "1", source->folder, &parsed);
    if (complaint) {
        settings_fail(settings, source->place, "%s", complaint);
        free(complaint);
        return false;
    }

    SettingValue *slot = &settings->values[spec - setting_specs];
    if (source->strength == FROM_USER_CONF) {
        free(slot->users);
        slot->users = parsed ? alloc_copy(parsed) : NULL;
    }
    bool valid = true;
    bool is_allowed =
        source->strength != FROM_PROJECT_CONF || settings_bound_project(settings, spec, &parsed, source->place, &valid);
    if (!is_allowed || slot->strength > source->strength) {
        free(parsed);
        return valid;
    }
    free(slot->text);
    free(slot->origin);
    slot->text = parsed;
    slot->origin = alloc_copy(source->place ? source->place : "flag");
    slot->strength = source->strength;
    return true;
}

bool settings_set(Settings *settings, const char *name, const char *value) {
    SettingSource source = {.strength = FROM_FLAG, .folder = "."};
    return settings_assign(settings, name, value, &source);
}

const char *settings_error(const Settings *settings) {
    return settings->error;
}

static size_t index_of(const char *name) {
    const SettingSpec *spec = setting_find(name);
    assert(spec && "the program asked for a setting that is not in the table");
    return (size_t)(spec - setting_specs);
}

SettingValue *settings_value(const Settings *settings, const char *name) {
    return &settings->values[index_of(name)];
}

const char *settings_text(const Settings *settings, const char *name) {
    size_t index = index_of(name);
    if (settings->values[index].text)
        return settings->values[index].text;
    return strcmp(name, "cache-dir") == 0 ? settings->default_cache : setting_specs[index].fallback;
}

const char *settings_origin(const Settings *settings, const char *name) {
    const char *origin = settings->values[index_of(name)].origin;
    return origin ? origin : "default";
}

const char *settings_overruled(const Settings *settings, const char *name) {
    return settings_value(settings, name)->overruled;
}

bool settings_is_from_flag(const Settings *settings, const char *name) {
    return settings->values[index_of(name)].strength == FROM_FLAG;
}

bool settings_flag(const Settings *settings, const char *name) {
    const char *text = settings_text(settings, name);
    return text && strcmp(text, "1") == 0;
}

uint64_t settings_number(const Settings *settings, const char *name) {
    const char *text = settings_text(settings, name);
    uint64_t number;
    return text && setting_parse_size(text, &number) ? number : 0;
}

bool settings_list_matches(const Settings *settings, const char *name, SettingsMatcher *matches, const void *subject) {
    const char *cursor = settings_text(settings, name);
    bool found_in_earlier = true;
    bool found = false;
    for (char *item; (item = setting_next_item(&cursor, ',')); free(item)) {
        if (strcmp(item, SETTINGS_AND) == 0) {
            found_in_earlier &= found;
            found = false;
        } else {
            found = found || matches(item, subject);
        }
    }
    return found_in_earlier && found;
}

static bool is_same(const char *item, const void *subject) {
    return strcmp(item, subject) == 0;
}

bool settings_list_has(const Settings *settings, const char *name, const char *item) {
    return settings_list_matches(settings, name, is_same, item);
}

const char *settings_root(const Settings *settings) {
    return settings->root;
}

bool settings_root_is_marked(const Settings *settings) {
    return settings->root_is_marked;
}

char *settings_relative_path(const Settings *settings, const char *path) {
    char *resolved = settings_resolve(settings, path);
    const char *below = fs_below(settings->root, resolved);
    char *relative = alloc_copy(below ? below : resolved);
    free(resolved);
    return relative;
}

static bool matches_name(const char *pattern, const void *name) {
    return fnmatch(pattern, name, 0) == 0;
}

/* A pattern matches any run of whole components; one that starts with "./" only from the first. */
static bool matches_path(const char *pattern, const char *path) {
    bool anchored = strncmp(pattern, "./", 2) == 0;
    if (anchored)
        pattern += 2;
    char *glob = alloc_prefix(pattern, strlen(pattern) - fs_has_suffix(pattern, "/"));
    bool found = fnmatch(glob, path, FNM_LEADING_DIR) == 0;
    for (const char *slash = strchr(path, '/'); slash && !found && !anchored; slash = strchr(slash + 1, '/'))
        found = fnmatch(glob, slash + 1, FNM_LEADING_DIR) == 0;
    free(glob);
    return found;
}

typedef struct {
    const char *absolute;
    const char *relative;
} FilePaths;

static bool matches_file(const char *pattern, const void *file) {
    const FilePaths *paths = file;
    return matches_path(pattern, paths->relative) || (pattern[0] == '/' && matches_path(pattern, paths->absolute));
}

static bool lists_file(const Settings *settings, const char *name, const char *path) {
    char *resolved = settings_resolve(settings, path);
    const char *known_base = settings->root_is_marked ? settings->root : settings->client_folder;
    char *base = known_base ? alloc_copy(known_base) : fs_resolve(".");
    const char *below = fs_below(base, resolved);
    bool listed = settings_list_matches(settings, name, matches_file, &(FilePaths){resolved, below ? below : resolved});
    free(base);
    free(resolved);
    return listed;
}

/* A holdfast.conf in secret/ makes that folder the root, and paths below it no longer say "secret". The user's own
 * patterns must still match, so they also see the path from the top of the checkout. */
static bool user_excludes_from_checkout(const Settings *settings, const char *path) {
    const SettingValue *slot = settings_value(settings, "exclude-files");
    bool applies = slot->users && slot->strength <= FROM_PROJECT_CONF;
    char *checkout = applies ? settings_checkout(settings) : NULL;
    if (!checkout)
        return false;
    char *resolved = settings_resolve(settings, path);
    const char *below = fs_below(checkout, resolved);
    const char *cursor = slot->users;
    bool found = false;
    for (char *pattern; (pattern = setting_next_item(&cursor, ',')); free(pattern))
        found |= below && matches_path(pattern, below);
    free(resolved);
    free(checkout);
    return found;
}

bool settings_wants_file(const Settings *settings, const char *path) {
    if (user_excludes_from_checkout(settings, path))
        return false;
    if (settings_text(settings, "include-files") && !lists_file(settings, "include-files", path))
        return false;
    return !settings_text(settings, "exclude-files") || !lists_file(settings, "exclude-files", path);
}

bool settings_wants_function(const Settings *settings, const char *name) {
    if (settings_text(settings, "include-functions") &&
        !settings_list_matches(settings, "include-functions", matches_name, name))
        return false;
    return !settings_list_matches(settings, "exclude-functions", matches_name, name);
}

char *settings_baseline_path(const Settings *settings) {
    const char *named = settings_text(settings, "baseline");
    return named ? alloc_copy(named) : fs_join(settings->root, SETTINGS_FACTS_NAME);
}

bool settings_has_baseline(const Settings *settings) {
    char *path = settings_baseline_path(settings);
    bool has_one = settings_text(settings, "baseline") ||
                   (!settings->client_folder && access(path, F_OK) == 0 && !settings_leaves_project(settings, path));
    free(path);
    return has_one;
}
