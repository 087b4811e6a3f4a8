/* The `remote-cache` setting, in ccache's syntax: URL|ATTRIBUTE|ATTRIBUTE=VALUE... */
#ifndef HOLDFAST_CACHE_ADDRESS_H
#define HOLDFAST_CACHE_ADDRESS_H

#include "cache/cache.h"

typedef enum { LAYOUT_SUBDIRS, LAYOUT_FLAT, LAYOUT_BAZEL } RemoteLayout;

typedef struct {
    char *url; /* With any user and password, and without a last slash. */
    char *bearer_token;
    RemoteLayout layout;
    bool is_read_only;
    int connect_timeout_ms, operation_timeout_ms;
} RemoteAddress;

/* Returns NULL, or a constant phrase on what is wrong, which quotes nothing. Free the address either way. */
const char *remote_address_parse(const char *text, RemoteAddress *address);
void remote_address_free(RemoteAddress *address);

/* The malloc'd URL of an entry. */
char *remote_address_of_entry(const RemoteAddress *address, const uint8_t key[CACHE_KEY_SIZE]);

#endif
