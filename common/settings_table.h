/* What each setting is. Parsing, validation, help and `holdfast config` all read this table. */
#ifndef HOLDFAST_COMMON_SETTINGS_TABLE_H
#define HOLDFAST_COMMON_SETTINGS_TABLE_H

#include "common/settings.h"

typedef enum {
    SETTING_FLAG,
    SETTING_CHOICE,
    SETTING_CHOICES,
    SETTING_LIST,
    SETTING_SIZE,
    SETTING_COUNT,
    SETTING_PATH,
    SETTING_PROGRAM,
    SETTING_URL,
} SettingKind;

typedef struct {
    const char *name;
    SettingKind kind;
    bool shapes_object;   /* Changing it can change what the compiler writes. */
    const char *form;     /* The value in help; for a choice, the choices between bars. */
    const char *fallback; /* The default, or NULL. */
    const char *help;
} SettingSpec;

extern const SettingSpec setting_specs[];
extern const size_t setting_count;

const SettingSpec *setting_find(const char *name);

/* Checks `value` and stores its canonical spelling, malloc'd, in `parsed`: NULL for an empty value, and an absolute
 * path for one relative to `folder`. Returns NULL, or a malloc'd sentence on what is wrong. */
char *setting_parse(const SettingSpec *spec, const char *value, const char *folder, char **parsed);
bool setting_parse_size(const char *text, uint64_t *bytes);

/* The next item of a list split at `separator`, malloc'd and trimmed, or NULL at the end. */
char *setting_next_item(const char **cursor, char separator);
char *setting_trimmed(const char *text, size_t length);

/* A value as it may be shown, malloc'd: a URL has *** for its user and password, and from its token on. */
char *setting_without_secrets(const SettingSpec *spec, const char *value);

/* Whether a distcc worker takes the client's value for it. */
bool setting_travels(const SettingSpec *spec);

/* HOLDFAST_CACHE_DIR for cache-dir; malloc'd. */
char *setting_variable(const SettingSpec *spec);

#endif
