/* The `remote-cache` setting, in ccache's syntax: a URL and then attributes, as in `URL read-only @layout=flat`.
 * Before 4.13 ccache wrote that as `URL|read-only|layout=flat`, and it still reads both. */
#ifndef HOLDFAST_CACHE_ADDRESS_H
#define HOLDFAST_CACHE_ADDRESS_H

#include "cache/cache.h"

typedef enum { LAYOUT_SUBDIRS, LAYOUT_FLAT, LAYOUT_BAZEL } RemoteLayout;

typedef struct {
    char *url; /* With any user and password, and without a last slash. */
    char *bearer_token;
    char **headers; /* "Name: value" lines, whose values are secrets. */
    int header_count;
    RemoteLayout layout;
    bool is_read_only;
    int connect_timeout_ms, operation_timeout_ms;
} RemoteAddress;

/* Returns NULL, or a constant phrase on what is wrong, which quotes nothing. Free the address either way. */
const char *remote_address_parse(const char *text, RemoteAddress *address);
void remote_address_free(RemoteAddress *address);

bool remote_address_has_header(const RemoteAddress *address, const char *name);

/* The malloc'd URL of an entry. */
char *remote_address_of_entry(const RemoteAddress *address, const uint8_t key[CACHE_KEY_SIZE]);

#endif
