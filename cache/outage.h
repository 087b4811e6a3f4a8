/* Remembers, for the other compiler runs of one build, that a server failed. */
#ifndef HOLDFAST_CACHE_OUTAGE_H
#define HOLDFAST_CACHE_OUTAGE_H

#include "cache/cache.h"

/* `subject` is any text that tells this server, and this use of it, from others. Only its hash is kept. */
void outage_begin(Cache *cache, const char *subject, const char *cause);
void outage_end(Cache *cache, const char *subject);

/* The malloc'd cause, if the outage began in this build; else NULL. */
char *outage_cause(Cache *cache, const char *subject);

#endif
