/* The table of settings, and the syntax of each kind of value. A new setting needs only a row here. */
#include "common/settings_table.h"

#include "common/alloc.h"
#include "common/fs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
const SettingSpec setting_specs[] = {
    {"effort",            SETTING_CHOICE,  true,  "quick|deep",     NULL,
     "How hard to search; quick in builds and deep in prove"},
    {"on-fail",           SETTING_CHOICE,  true,  "abort|log|trap", NULL,
     "What a failed check does; by default its grade decides"},
    {"checks",            SETTING_CHOICES, true,  "necessary|quantified|overflow|contracts|every", NULL,
     "What else to check, as a comma list"},
    {"without",           SETTING_CHOICES, true,
     "bounds|octagons|comparisons|affine|congruences|polynomials|goals|guards|phases|arrays|reserve|"
     "incremental|trees|propagation", NULL,
     "Parts of the engine to leave out, to measure what each adds"},
    {"cache-dir",         SETTING_PATH,    false, "FOLDER",         NULL,
     "Where results are kept; by default in the XDG cache folder"},
    {"cache-size",        SETTING_SIZE,    false, "BYTES",          "512M",
     "The cache's limit, with an optional K, M or G"},
    {"remote-cache",      SETTING_URL,     false, "URL",            NULL,
     "An HTTP server that machines share results through, in ccache's syntax"},
    {"remote-read-only",  SETTING_FLAG,    false, "0|1",            "0",
     "Use the remote cache, but send it nothing"},
    {"jobs",              SETTING_COUNT,   false, "COUNT",          NULL,
     "The most functions of a file to analyse at once; by default what make lends, or what is idle"},
    {"record",            SETTING_PATH,    false, "FOLDER",         NULL,
     "Write each compiled file's results here, for report"},
    {"baseline",          SETTING_PATH,    false, "FILE",           NULL,
     "The file of accepted facts; by default holdfast.facts at the root"},
    {"compile-commands",  SETTING_PATH,    false, "PATH",           NULL,
     "The compile_commands.json, or its folder, that gives prove and annotate their flags"},
    {"solver",            SETTING_PROGRAM, true,  "PROGRAM",        NULL,
     "The cvc5 to run; by default the one on PATH"},
    {"javac",             SETTING_PROGRAM, false, "PROGRAM",        NULL,
     "The javac to run; by default the one in JAVA_HOME, or on PATH"},
    {"unshared-heap",     SETTING_FLAG,    true,  "0|1",            "0",
     "Java: assume that no other thread writes a field or an element"},
    {"strict",            SETTING_FLAG,    true,  "0|1",            "0",
     "Fail the compilation when Holdfast cannot do its work"},
    {"disable",           SETTING_FLAG,    true,  "0|1",            "0",
     "Compile as if Holdfast were not there"},
    {"assert-functions",  SETTING_LIST,    true,  "NAMES",          NULL,
     "Functions that report a failed assertion, as a comma list"},
    {"include-files",     SETTING_LIST,    true,  "GLOBS",          NULL,
     "Work only on files that match"},
    {"exclude-files",     SETTING_LIST,    true,  "GLOBS",          NULL,
     "Leave alone the files that match"},
    {"include-functions", SETTING_LIST,    true,  "GLOBS",          NULL,
     "Work only on functions that match"},
    {"exclude-functions", SETTING_LIST,    true,  "GLOBS",          NULL,
     "Leave alone the functions that match"},
    {"llm-url",           SETTING_URL,     true,  "URL",            NULL,
     "An OpenAI-compatible server, such as http://127.0.0.1:8080/v1"},
    {"llm-model",         SETTING_LIST,    true,  "NAME",           NULL,
     "The model that suggests assertions; without llm-url, from cached replies alone"},
    {"llm-level",         SETTING_CHOICE,  true,  "A|B|C|D|E",      "E",
     "How much a prompt tells: A is the function alone, E adds summaries and examples"},
    {"llm-context",       SETTING_COUNT,   true,  "TOKENS",         "8K",
     "The model's context window, which a prompt and its reply must fit"},
    {"llm-assertions",    SETTING_COUNT,   true,  "COUNT",          "4",
     "The most assertions to ask for in one function"},
    {"llm-functions",     SETTING_LIST,    true,  "GLOBS",          NULL,
     "Ask for assertions only in functions that match, as NAME or NAME:LINE"},
    {"llm-corpus",        SETTING_PATH,    true,  "FILE",           NULL,
     "Examples for prompts, from holdfast corpus; by default those in the same file"},
    {"llm-prompts",       SETTING_PATH,    true,  "FOLDER",         NULL,
     "Prompt files to use in place of the installed ones"},
    {"llm-parallel",      SETTING_COUNT,   false, "COUNT",          "4",
     "The most requests that a build has at the model server at once"},
    {"llm-tokens",        SETTING_COUNT,   true,  "TOKENS",         "1M",
     "The tokens that one build may spend"},
    {"llm-seconds",       SETTING_COUNT,   true,  "SECONDS",        "300",
     "How long one build may wait for the model in all"},
    {"llm-timeout",       SETTING_COUNT,   true,  "SECONDS",        "60",
     "How long one request may take"},
    {"llm-build",         SETTING_LIST,    false, "NAME",           NULL,
     "Runs with the same name share one budget; by default those under one make, ninja or Maven"},
    {"suppressions",      SETTING_PATH,    true,  "FILE",           NULL,
     "Suggested checks to leave out; by default holdfast.suppressions at the project's root"},
    {"dry-run",           SETTING_FLAG,    true,  "0|1",            "0",
     "Print what would be sent to the model, and send nothing"},
};
/* clang-format on */

const size_t setting_count = sizeof setting_specs / sizeof setting_specs[0];

const SettingSpec *setting_find(const char *name) {
    for (size_t i = 0; i < setting_count; i++)
        if (strcmp(setting_specs[i].name, name) == 0)
            return &setting_specs[i];
    return NULL;
}

char *setting_variable(const SettingSpec *spec) {
    char *variable = alloc_format("HOLDFAST_%s", spec->name);
    for (char *letter = variable; *letter; letter++) {
        if (*letter == '-')
            *letter = '_';
        else if (*letter >= 'a' && *letter <= 'z')
            *letter = (char)(*letter - 'a' + 'A');
    }
    return variable;
}

char *setting_without_secrets(const SettingSpec *spec, const char *value) {
    static const char token[] = "bearer-token";
    const char *scheme_end = spec->kind == SETTING_URL ? strstr(value, "://") : NULL;
    if (!scheme_end)
        return alloc_copy(value);
    /* Up to the last @, since a password that should have been percent-encoded is a secret all the same. */
    const char *host = scheme_end + strlen("://");
    const char *user_end = strrchr(host, '@');
    const char *rest = user_end ? user_end : host;
    const char *secret = strcasestr(host, token);
    if (secret && secret < rest)
        return alloc_format("%.*s***", (int)(host - value), value);
    int shown = (int)(secret ? secret + strlen(token) - rest : (long)strlen(rest));
    return alloc_format("%.*s%s%.*s%s", (int)(host - value), value, user_end ? "***" : "", shown, rest,
                        secret ? "=***" : "");
}

char *setting_trimmed(const char *text, size_t length) {
    static const char blanks[] = " \t\r";
    while (length > 0 && strchr(blanks, text[0])) {
        text++;
        length--;
    }
    while (length > 0 && strchr(blanks, text[length - 1]))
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
