/* A cache on an HTTP server, which many machines share. What it returns is undamaged but not trusted. No failure is
 * fatal: the first is kept as the local cache's problem, and the server is left alone for the rest of the build. */
#ifndef HOLDFAST_CACHE_REMOTE_H
#define HOLDFAST_CACHE_REMOTE_H

#include "cache/cache.h"
#include "common/settings.h"

typedef struct RemoteCache RemoteCache;

/* NULL when the settings name none, or a malformed one. Loads and sends nothing. `local` must outlive it. */
RemoteCache *remote_open(const Settings *settings, Cache *local);
void remote_close(RemoteCache *remote);

/* Returns at most `largest` malloc'd bytes with a NUL after them, or NULL. The caller then says what they were. */
char *remote_get(RemoteCache *remote, const uint8_t key[CACHE_KEY_SIZE], size_t largest, size_t *size);

typedef enum { REMOTE_ENTRY_USED, REMOTE_ENTRY_UNUSED, REMOTE_ENTRY_MALFORMED, REMOTE_ENTRY_FALSE } RemoteEntry;

void remote_judge(RemoteCache *remote, RemoteEntry entry);

/* False when read-only, or when the server has failed or refused an entry in this build. */
bool remote_takes_entries(RemoteCache *remote);
void remote_put(RemoteCache *remote, const uint8_t key[CACHE_KEY_SIZE], const void *bytes, size_t size);

/* Tries the server whatever happened before: reads one small entry, and then writes it unless read-only. Returns a
 * malloc'd line on what works, or NULL after noting the problem. */
char *remote_try(RemoteCache *remote);

#endif
