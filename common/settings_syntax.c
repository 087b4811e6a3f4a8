/* The syntax of each kind of value: how it is checked and spelt, and how it may be shown. */
#include "common/alloc.h"
#include "common/fs.h"
#include "common/settings_table.h"
#include "common/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

char *setting_trimmed(const char *text, size_t length) {
    while (length > 0 && strchr(TEXT_BLANKS, text[0])) {
        text++;
        length--;
    }
    while (length > 0 && strchr(TEXT_BLANKS, text[length - 1]))
        length--;
    return alloc_prefix(text, length);
}

char *setting_next_item(const char **cursor, char separator) {
    while (*cursor && **cursor) {
        const char *end = strchrnul(*cursor, separator);
        char *item = setting_trimmed(*cursor, (size_t)(end - *cursor));
        *cursor = *end ? end + 1 : end;
        if (*item)
            return item;
        free(item);
    }
    return NULL;
}

static bool is_one_of(const char *value, const char *choices) {
    bool found = false;
    char *choice;
    while (!found && (choice = setting_next_item(&choices, '|'))) {
        found = strcmp(choice, value) == 0;
        free(choice);
    }
    return found;
}

static const char NAME_LETTERS[] = "abcdefghijklmnopqrstuvwxyz-";

static bool begins_word(const char *letter) {
    return strchr(SETTING_URL_SEPARATORS, letter[-1]) && !strchr(SETTING_URL_SEPARATORS, *letter);
}

/* Whether an attribute such as `@layout=flat` is known to hold no secret. A misspelt `heder=…` may hold one. */
static bool is_public_attribute(const char *word) {
    word += *word == '@';
    char *name = alloc_prefix(word, strspn(word, NAME_LETTERS));
    bool is_public = strchr(SETTING_URL_SEPARATORS, word[strlen(name)]) ||
                     is_one_of(name, "layout|read-only|keep-alive|helper|shards") || fs_has_suffix(name, "-timeout");
    free(name);
    return is_public;
}

/* Where the first attribute that may hold a secret begins, or NULL. `name_length` is how much of it may be shown. */
static const char *find_secret_attribute(const char *host, int *name_length) {
    static const char *const names[] = {"bearer-token", "header=", "@bearer-token", "@header="};
    for (const char *letter = host; *letter; letter++) {
        for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
            *name_length = (int)strcspn(names[i], "=");
            if (strncasecmp(letter, names[i], strlen(names[i])) == 0)
                return letter;
        }
        *name_length = 0;
        if (begins_word(letter) && !is_public_attribute(letter))
            return letter;
    }
    return NULL;
}

/* The @ of `@layout=flat`, as opposed to that of `user:password@host`. */
static bool marks_attribute(const char *at) {
    bool has_value = at[1 + strspn(at + 1, NAME_LETTERS)] == '=';
    return begins_word(at) && (has_value || strstr(at, "@keep-alive") == at || strstr(at, "@read-only") == at);
}

/* The last @ of all, since a password that should have been percent-encoded is a secret all the same; or NULL. */
static const char *find_user_end(const char *host) {
    const char *end = NULL;
    for (const char *at = strchr(host, '@'); at; at = strchr(at + 1, '@')) {
        if (!marks_attribute(at))
            end = at;
    }
    return end;
}

char *setting_without_secrets(const SettingSpec *spec, const char *value) {
    const char *scheme_end = spec->kind == SETTING_URL ? strstr(value, "://") : NULL;
    if (!scheme_end)
        return alloc_copy(value);
    const char *host = scheme_end + strlen("://");
    int scheme_length = (int)(host - value);
    const char *user_end = find_user_end(host);
    const char *rest = user_end ? user_end : host;
    const char *user = user_end ? "***" : "";
    int name_length;
    const char *secret = find_secret_attribute(host, &name_length);
    if (!secret)
        return alloc_format("%.*s%s%s", scheme_length, value, user, rest);
    if (secret < rest)
        return alloc_format("%.*s***", scheme_length, value);
    /* All that follows is hidden too: it may be the rest of a secret with a separator in it. */
    return alloc_format("%.*s%s%.*s%s***", scheme_length, value, user, (int)(secret - rest) + name_length, rest,
                        name_length > 0 ? "=" : "");
}

bool setting_parse_size(const char *text, uint64_t *bytes) {
    static const char units[] = "KkMmGg";
    if (text[0] < '0' || text[0] > '9')
        return false;
    char *end;
    errno = 0;
    uint64_t number = strtoull(text, &end, 10);
    unsigned shift = 0;
    if (*end) {
        const char *unit = strchr(units, *end);
        if (!unit || end[1])
            return false;
        shift = 10 * (1 + (unsigned)(unit - units) / 2);
    }
    *bytes = number << shift;
    return errno == 0 && number > 0 && number <= UINT64_MAX >> shift;
}

static char *expected(const SettingSpec *spec, const char *what, const char *value) {
    return alloc_format("%s must be %s, not '%s'", spec->name, what, value);
}

static char *parse_flag(const SettingSpec *spec, const char *value, char **parsed) {
    bool on = is_one_of(value, "1|true|yes|on");
    if (!on && !is_one_of(value, "0|false|no|off"))
        return expected(spec, "0 or 1", value);
    *parsed = alloc_copy(on ? "1" : "0");
    return NULL;
}

static char *parse_list(const SettingSpec *spec, const char *value, char **parsed) {
    char *list = NULL;
    char *item;
    while ((item = setting_next_item(&value, ','))) {
        if (spec->kind == SETTING_CHOICES && !is_one_of(item, spec->form)) {
            char *complaint = expected(spec, spec->form, item);
            free(item);
            free(list);
            return complaint;
        }
        char *longer = list ? alloc_format("%s,%s", list, item) : alloc_copy(item);
        free(list);
        free(item);
        list = longer;
    }
    *parsed = list;
    return NULL;
}

static char *absolute_path(const char *value, const char *folder) {
    const char *home = getenv("HOME");
    if (strncmp(value, "~/", 2) == 0 && home && *home)
        return alloc_format("%s%s", home, value + 1);
    if (value[0] == '/')
        return alloc_copy(value);
    char *base = fs_resolve(folder);
    char *path = fs_join(base, value);
    free(base);
    return path;
}

char *setting_parse(const SettingSpec *spec, const char *value, const char *folder, char **parsed) {
    uint64_t bytes;
    *parsed = NULL;
    if (*value == '\0')
        return NULL;

    switch (spec->kind) {
    case SETTING_FLAG:
        return parse_flag(spec, value, parsed);
    case SETTING_CHOICES:
    case SETTING_LIST:
        return parse_list(spec, value, parsed);
    case SETTING_CHOICE:
        if (!is_one_of(value, spec->form))
            return expected(spec, spec->form, value);
        break;
    case SETTING_SIZE:
        if (!setting_parse_size(value, &bytes))
            return expected(spec, "a positive number of bytes such as 800K, 512M or 2G", value);
        break;
    case SETTING_COUNT:
        if (!setting_parse_size(value, &bytes))
            return expected(spec, "a positive whole number", value);
        break;
    case SETTING_URL:
        /* A URL can hold a password, so it is not repeated. */
        if (strncmp(value, "http://", 7) != 0 && strncmp(value, "https://", 8) != 0)
            return alloc_format("%s must start with http:// or https://", spec->name);
        break;
    case SETTING_PROGRAM:
    case SETTING_PATH:
        if (spec->kind == SETTING_PROGRAM && !strchr(value, '/'))
            break; /* A bare name is looked up on PATH. */
        *parsed = absolute_path(value, folder);
        return NULL;
    }
    *parsed = alloc_copy(value);
    return NULL;
}
