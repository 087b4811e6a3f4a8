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

/* A checkout is often someone else's work. This is what its holdfast.conf may do to a setting. */
typedef enum {
    PROJECT_FREE,       /* Anything. A path must stay inside the project. */
    PROJECT_NEVER,      /* Nothing: it names what Holdfast runs, or where code is sent. */
    PROJECT_IF_UNSET,   /* Choose it, unless the user has. */
    PROJECT_KEEPS_ON,   /* Anything but turn off what the user turned on. */
    PROJECT_AT_MOST,    /* Stay at or below what the user chose. */
    PROJECT_LOWERS,     /* Stay at or below that, and else the default, since it is the user who pays. */
    PROJECT_ADDS,       /* Add to the user's list of what is left out. */
    PROJECT_NARROWS,    /* Choose among what the user's list lets in. */
    PROJECT_OWNS_CACHE, /* As PROJECT_AT_MOST, and only for a cache that lies in the project. */
} ProjectRight;

typedef struct {
    const char *name;
    SettingKind kind;
    ProjectRight project;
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

/* What stands between a URL and its attributes, and between those. */
#define SETTING_URL_SEPARATORS " \t\r|"

/* Whether a distcc worker takes the client's value for it. */
bool setting_travels(const SettingSpec *spec);

/* HOLDFAST_CACHE_DIR for cache-dir; malloc'd. */
char *setting_variable(const SettingSpec *spec);

#endif
