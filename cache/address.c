/* Reads the address of a remote cache, and lays entries out on it as ccache does. */
#include "cache/address.h"

#include "cache/private.h"
#include "common/alloc.h"
#include "common/settings_table.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { CONNECT_TIMEOUT_MS = 250, OPERATION_TIMEOUT_MS = 2000, LONGEST_TIMEOUT_MS = 3600 * 1000 };

static char *percent_decoded(const char *text) {
    char *decoded = alloc_copy(text);
    char *end = decoded;
    for (; *text; text++) {
        bool is_escape = text[0] == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
        *end++ = is_escape ? (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16) : *text;
        text += is_escape ? 2 : 0;
    }
    *end = '\0';
    return decoded;
}

static const char *read_timeout(const char *value, int *milliseconds) {
    char *end;
    long number = strtol(value, &end, 10);
    if (*end || number <= 0 || number > LONGEST_TIMEOUT_MS)
        return "a timeout must be from 1 to 3600000 milliseconds";
    *milliseconds = (int)number;
    return NULL;
}

static const char *read_layout(const char *value, RemoteLayout *layout) {
    static const char *const names[] = {[LAYOUT_SUBDIRS] = "subdirs", [LAYOUT_FLAT] = "flat", [LAYOUT_BAZEL] = "bazel"};
    for (*layout = LAYOUT_SUBDIRS; *layout <= LAYOUT_BAZEL; ++*layout) {
        if (strcmp(value, names[*layout]) == 0)
            return NULL;
    }
    return "layout must be subdirs, flat or bazel";
}

static const char *read_attribute(const char *name, const char *value, RemoteAddress *address) {
    if (strcmp(name, "layout") == 0)
        return read_layout(value, &address->layout);
    if (strcmp(name, "connect-timeout") == 0)
        return read_timeout(value, &address->connect_timeout_ms);
    if (strcmp(name, "operation-timeout") == 0)
        return read_timeout(value, &address->operation_timeout_ms);
    if (strcmp(name, "bearer-token") == 0) {
        free(address->bearer_token);
        address->bearer_token = percent_decoded(value);
        return NULL;
    }
    if (strcmp(name, "read-only") == 0) {
        address->is_read_only = strcmp(value, "false") != 0;
        return !address->is_read_only || strcmp(value, "true") == 0 ? NULL : "read-only must be true or false";
    }
    if (strcmp(name, "keep-alive") == 0)
        return NULL; /* Connections are always kept. */
    return "an attribute is none of bearer-token, connect-timeout, keep-alive, layout, operation-timeout and read-only";
}

const char *remote_address_parse(const char *text, RemoteAddress *address) {
    *address = (RemoteAddress){.url = setting_next_item(&text, '|'),
                               .connect_timeout_ms = CONNECT_TIMEOUT_MS,
                               .operation_timeout_ms = OPERATION_TIMEOUT_MS};
    if (!address->url || strpbrk(address->url, " ?#"))
        return "it must be one URL with no blank, ? or #; percent-encode those in a password";
    for (size_t length = strlen(address->url); length > 0 && address->url[length - 1] == '/'; length--)
        address->url[length - 1] = '\0';

    const char *problem = NULL;
    char *attribute;
    while (!problem && (attribute = setting_next_item(&text, '|'))) {
        char *value = attribute;
        const char *name = strsep(&value, "=");
        problem = read_attribute(name, value ? value : "true", address);
        free(attribute);
    }
    return problem;
}

void remote_address_free(RemoteAddress *address) {
    free(address->url);
    free(address->bearer_token);
}

char *remote_address_of_entry(const RemoteAddress *address, const uint8_t key[CACHE_KEY_SIZE]) {
    CacheName name = cache_name_of(key);
    if (address->layout == LAYOUT_SUBDIRS)
        return alloc_format("%s/%.2s/%s", address->url, name.hex, name.hex + 2);
    return alloc_format("%s/%s%s", address->url, address->layout == LAYOUT_BAZEL ? "ac/" : "", name.hex);
}
