/* Which of an installation's plugins a compiler can load. */
#ifndef HOLDFAST_CLI_PLUGIN_H
#define HOLDFAST_CLI_PLUGIN_H

#include "cache/cache.h"
#include "cli/words.h"
#include "common/settings.h"

/* The malloc'd path of the plugin that loads into `compiler`; or NULL, with a malloc'd line on why in `problem`.
 * A success is remembered in the cache folder of `settings`. Without settings, the compiler is always asked. */
char *plugin_find(const Words *compiler, const Settings *settings, char **problem);

/* The same for a caller that can explain a failure afterwards: the only plugin of an installation is not tried. */
char *plugin_guess(const Words *compiler, const Settings *settings, char **problem);

typedef enum { PLUGIN_ADDED, PLUGIN_LEFT_OUT, PLUGIN_REQUIRED } PluginOutcome;

/* For a build: adds the flags that load the plugin for `compiler`, or says why there is none. Under `strict` the build
 * must then stop. */
PluginOutcome plugin_add(Words *command, const Words *compiler, const Settings *settings);

void plugin_key(const Words *compiler, const char *plugin, uint8_t key[CACHE_KEY_SIZE]);

#endif
