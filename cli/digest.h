/* Fingerprints of tools and settings. Both are cheap enough to compute for every compilation. */
#ifndef HOLDFAST_CLI_DIGEST_H
#define HOLDFAST_CLI_DIGEST_H

#include "cache/cache.h"
#include "cli/words.h"
#include "common/settings.h"

/* Malloc'd hex that changes with whatever shapes an object and ccache cannot see: see common/stamp.h. */
char *digest_of_setup(const Settings *settings);

/* The cache key under which it is remembered that `plugin` loads into `compiler`. */
void digest_of_probe(const Words *compiler, const char *plugin, uint8_t key[CACHE_KEY_SIZE]);

#endif
