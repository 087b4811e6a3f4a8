/* Reads the address of a remote cache, and lays entries out on it as ccache does. */
#include "cache/address.h"

#include "cache/private.h"
#include "common/alloc.h"
#include "common/settings_table.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { CONNECT_TIMEOUT_MS = 250, OPERATION_TIMEOUT_MS = 2000, LONGEST_TIMEOUT_MS = 3600 * 1000 };

/* Decodes in place. False for a control character, which could end a header's line and begin another. */
static bool percent_decode(char *text) {
    char *end = text;
    for (; *text; text++) {
        bool is_escape = text[0] == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
        char byte = is_escape ? (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16) : *text;
        if (iscntrl((unsigned char)byte))
            return false;
        *end++ = byte;
        text += is_escape ? 2 : 0;
    }
    *end = '\0';
    return true;
}

static const char *read_timeout(const char *value, int *milliseconds) {
    static const struct {
        const char *suffix;
        int milliseconds;
    } units[] = {{"", 1}, {"ms", 1}, {"s", 1000}, {"m", 60 * 1000}, {"h", 3600 * 1000}, {"d", 24 * 3600 * 1000}};
    char *suffix;
    long number = strtol(value, &suffix, 10);
    for (size_t i = 0; number > 0 && i < sizeof units / sizeof units[0]; i++) {
        if (strcmp(suffix, units[i].suffix) == 0) {
            bool is_longest = number > LONGEST_TIMEOUT_MS / units[i].milliseconds;
            *milliseconds = is_longest ? LONGEST_TIMEOUT_MS : (int)number * units[i].milliseconds;
            return NULL;
        }
    }
    return "a timeout must be a positive number of milliseconds, or end in ms, s, m, h or d";
}

static const char *read_layout(const char *value, RemoteLayout *layout) {
    static const char *const names[] = {[LAYOUT_SUBDIRS] = "subdirs", [LAYOUT_FLAT] = "flat", [LAYOUT_BAZEL] = "bazel"};
    for (*layout = LAYOUT_SUBDIRS; *layout <= LAYOUT_BAZEL; ++*layout) {
        if (strcmp(value, names[*layout]) == 0)
            return NULL;
    }
    return "layout must be subdirs, flat or bazel";
}

static bool is_header_name(const char *name) {
    for (const char *letter = name; *letter; letter++) {
        if (!isalnum((unsigned char)*letter) && !strchr("!#$%&'*+-.^_`|~", *letter))
            return false;
    }
    return *name != '\0';
}

static const char *read_header(char *value, RemoteAddress *address) {
    const char *name = strsep(&value, "=");
    if (!value || !value[strspn(value, " ")] || !is_header_name(name))
        return "a header must be given as header=NAME=VALUE";
    /* With a wrong length, the server would take part of an entry for the next request. */
    if (strcasecmp(name, "Content-Length") == 0 || strcasecmp(name, "Transfer-Encoding") == 0)
        return "a header cannot be Content-Length or Transfer-Encoding";
    address->headers = alloc_resize(address->headers, (size_t)address->header_count + 1, sizeof *address->headers);
    address->headers[address->header_count++] = alloc_format("%s: %s", name, value);
    return NULL;
}

/* These tune how ccache itself keeps connections open. */
static bool is_for_ccache_alone(const char *name) {
    return strcmp(name, "keep-alive") == 0 || strcmp(name, "helper") == 0 || strcmp(name, "idle-timeout") == 0;
}

static const char *read_attribute(const char *name, char *value, RemoteAddress *address) {
    if (strcmp(name, "layout") == 0)
        return read_layout(value, &address->layout);
    if (strcmp(name, "header") == 0)
        return read_header(value, address);
    if (strcmp(name, "connect-timeout") == 0)
        return read_timeout(value, &address->connect_timeout_ms);
    if (strcmp(name, "operation-timeout") == 0 || strcmp(name, "request-timeout") == 0)
        return read_timeout(value, &address->operation_timeout_ms);
    if (strcmp(name, "data-timeout") == 0) {
        /* Entries are small, so the longest pause can stand for the whole request, unless that has a limit too. */
        int unused;
        return read_timeout(value, address->operation_timeout_ms ? &unused : &address->operation_timeout_ms);
    }
    if (strcmp(name, "bearer-token") == 0) {
        free(address->bearer_token);
        address->bearer_token = alloc_copy(value);
        return NULL;
    }
    if (strcmp(name, "read-only") == 0) {
        address->is_read_only = strcmp(value, "false") != 0;
        return !address->is_read_only || strcmp(value, "true") == 0 ? NULL : "read-only must be true or false";
    }
    if (is_for_ccache_alone(name))
        return NULL;
    if (strcmp(name, "shards") == 0 || strchr(name, ':'))
        return "it must be one URL, without shards; percent-encode a blank in a password";
    return "an attribute is none of bearer-token, connect-timeout, data-timeout, header, layout, operation-timeout, "
           "read-only and request-timeout; percent-encode a blank in a value";
}

/* `word` is NAME or NAME=VALUE, with or without ccache's @ in front. */
static const char *read_word(char *word, RemoteAddress *address) {
    char implied[] = "true";
    char *value = word + (word[0] == '@');
    const char *name = strsep(&value, "=");
    if (value && !percent_decode(value))
        return "an attribute holds a line break or another control character";
    return read_attribute(name, value ? value : implied, address);
}

static const char *read_url(const char *url, RemoteAddress *address) {
    if (!url || strpbrk(url, "?#"))
        return "it must be one URL with no ? or #; percent-encode those in a password";
    size_t length = strlen(url);
    while (length > 0 && url[length - 1] == '/')
        length--;
    address->url = alloc_prefix(url, length);
    return NULL;
}

const char *remote_address_parse(const char *text, RemoteAddress *address) {
    *address = (RemoteAddress){.connect_timeout_ms = CONNECT_TIMEOUT_MS};
    char *words = alloc_copy(text);
    char *rest;
    const char *problem = read_url(strtok_r(words, SETTING_URL_SEPARATORS, &rest), address);
    char *word;
    while (!problem && (word = strtok_r(NULL, SETTING_URL_SEPARATORS, &rest)))
        problem = read_word(word, address);
    free(words);
    if (!address->operation_timeout_ms)
        address->operation_timeout_ms = OPERATION_TIMEOUT_MS;
    return problem;
}

void remote_address_free(RemoteAddress *address) {
    for (int i = 0; i < address->header_count; i++)
        free(address->headers[i]);
    free(address->headers);
    free(address->url);
    free(address->bearer_token);
}

bool remote_address_has_header(const RemoteAddress *address, const char *name) {
    for (int i = 0; i < address->header_count; i++) {
        if (strncasecmp(address->headers[i], name, strlen(name)) == 0 && address->headers[i][strlen(name)] == ':')
            return true;
    }
    return false;
}

char *remote_address_of_entry(const RemoteAddress *address, const uint8_t key[CACHE_KEY_SIZE]) {
    CacheName name = cache_name_of(key);
    if (address->layout == LAYOUT_SUBDIRS)
        return alloc_format("%s/%.2s/%s", address->url, name.hex, name.hex + 2);
    return alloc_format("%s/%s%s", address->url, address->layout == LAYOUT_BAZEL ? "ac/" : "", name.hex);
}
