/* Finds the plugin that fits a compiler, by trying each of the installation's in it. A plugin that does not load fails
 * the compilation before any of its code runs, so only a trial beforehand can keep the build working. */
#include "cli/plugin.h"

#include "cli/compiler.h"
#include "common/alloc.h"
#include "common/fs.h"
#include "common/process.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The plugin for the GCC that built Holdfast comes first. Each other lies in a folder named TARGET-VERSION. */
static Words installed_plugins(void) {
    Words plugins = {0};
    words_take(&plugins, process_own_file(NULL, PLUGIN_FILE));

    char *folder = process_own_file(NULL, "lib/holdfast/gcc");
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.')
            words_add_format(&plugins, "%s/%s/holdfast.so", folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    free(folder);
    return plugins;
}

/* NULL when the plugin loads, else a malloc'd line on why not. */
static char *try_plugin(const Words *compiler, const char *plugin) {
    if (access(plugin, R_OK) != 0)
        return alloc_format("cannot read the plugin %s: %s", plugin, strerror(errno));

    Words command = {0};
    words_add_all(&command, compiler);
    words_add_format(&command, "-fplugin=%s", plugin);
    words_add_split(&command, PLUGIN_ARGUMENT "disable=1 " PLUGIN_ARGUMENT "strict=0 -w -S -xc - -o /dev/null");

    static const char source[] = "int probe;\n";
    ProcessRequest request = {.argv = words_argv(&command), .input = source, .input_size = strlen(source)};
    ProcessResult result;
    bool compiled = process_run(&request, &result);

    /* In another GCC that can load it at all, the plugin says so and lets the compilation go on. */
    const char *mismatch = strstr(result.errors, "built for GCC");
    char *name = words_joined(compiler);
    char *problem = NULL;
    if (mismatch) {
        problem = alloc_format("the plugin does not load into %s: it was %.*s", name, (int)strcspn(mismatch, ";\n"),
                               mismatch);
    } else if (!compiled) {
        char *failure = process_failure(&result);
        problem = alloc_format("the plugin does not load into %s, which %s", name, failure);
        free(failure);
    }
    free(name);
    process_result_free(&result);
    words_free(&command);
    return problem;
}

static char *remembered(const Words *compiler, const Words *plugins, Cache *cache) {
    for (size_t i = 0; i < plugins->count; i++) {
        uint8_t key[CACHE_KEY_SIZE];
        plugin_key(compiler, plugins->items[i], key);
        if (cache_has_mark(cache, key))
            return alloc_copy(plugins->items[i]);
    }
    return NULL;
}

static void remember(const Words *compiler, const char *plugin, Cache *cache) {
    uint8_t key[CACHE_KEY_SIZE];
    plugin_key(compiler, plugin, key);
    cache_put_mark(cache, key);
}

static char *first_that_loads(const Words *compiler, const Words *plugins, char **problem) {
    char *first_problem = try_plugin(compiler, plugins->items[0]);
    char *found = first_problem ? NULL : alloc_copy(plugins->items[0]);
    Words others = {0};
    for (size_t i = 1; i < plugins->count && !found; i++) {
        char *own_problem = try_plugin(compiler, plugins->items[i]);
        if (!own_problem)
            found = alloc_copy(plugins->items[i]);
        free(own_problem);
        char *folder = fs_parent(plugins->items[i]);
        words_add(&others, fs_base_name(folder));
        free(folder);
    }
    char *names = words_joined(&others);
    if (!found)
        *problem = alloc_format("%s%s%s", first_problem, *names ? "; nor do those for " : "", names);
    free(names);
    words_free(&others);
    free(first_problem);
    return found;
}

/* A cache that does not work only makes this slower, and the engine is about to report it. */
char *plugin_find(const Words *compiler, const Settings *settings, char **problem) {
    *problem = NULL;
    Words plugins = installed_plugins();
    Cache *cache = NULL;
    if (settings)
        cache = cache_open(settings_text(settings, "cache-dir"), settings_number(settings, "cache-size"));

    char *found = cache ? remembered(compiler, &plugins, cache) : NULL;
    if (!found) {
        found = first_that_loads(compiler, &plugins, problem);
        if (found && cache)
            remember(compiler, found, cache);
    }
    if (cache)
        cache_close(cache);
    words_free(&plugins);
    return found;
}

char *plugin_guess(const Words *compiler, const Settings *settings, char **problem) {
    *problem = NULL;
    Words plugins = installed_plugins();
    char *path = plugins.count == 1 ? alloc_copy(plugins.items[0]) : plugin_find(compiler, settings, problem);
    words_free(&plugins);
    return path;
}
