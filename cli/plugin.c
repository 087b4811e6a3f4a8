/* Finds the plugin that fits a compiler, by trying each of the installation's in it. A plugin that does not load fails
 * the compilation before any of its code runs, so only a trial beforehand can keep the build working. */
#include "cli/plugin.h"

#include "cli/compiler.h"
#include "cli/message.h"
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

/* The compiler proper in a command such as `ccache gcc-11 -m32`. */
static const char *program_of(const Words *compiler) {
    size_t last = 0;
    while (last + 1 < compiler->count && compiler->items[last + 1][0] != '-')
        last++;
    return compiler->items[last];
}

/* What another compiler says of the plugin, such as "undefined symbol: _Z16suppress_warning…", does not tell the user
 * that it is the wrong compiler. So this compares the two. NULL when they are alike, or the compiler does not tell. */
static char *describe_misfit(const Words *compiler, const char *others) {
    char *release = compiler_release(compiler);
    if (!release)
        return NULL;
    char *target = compiler_target(compiler);
    char *name = words_joined(compiler);
    bool is_gcc = word_starts_with(release, "GCC ");
    bool has_other_target = is_gcc && strcmp(target, HOLDFAST_GCC_TARGET) != 0;
    char *misfit = NULL;
    if (has_other_target || strcmp(release, "GCC " HOLDFAST_GCC_VERSION) != 0) {
        char *remedy = is_gcc ? alloc_format(", or build Holdfast with -DHOLDFAST_COMPILERS=%s", program_of(compiler))
                              : alloc_copy(", since no other compiler loads a GCC plugin");
        char *actual = has_other_target ? alloc_format("%s on %s", release, target) : alloc_copy(release);
        misfit = alloc_format("the plugin was built for GCC " HOLDFAST_GCC_VERSION "%s%s%s, but %s is %s: use %s%s",
                              has_other_target ? " on " HOLDFAST_GCC_TARGET : "", *others ? " and for " : "", others,
                              name, actual, *others ? "one of the former" : "GCC " HOLDFAST_GCC_VERSION, remedy);
        free(actual);
        free(remedy);
    }
    free(name);
    free(target);
    free(release);
    return misfit;
}

/* The malloc'd line for a compiler that loads no plugin. `others` are the folders of all plugins but the first. */
static char *explain(const Words *compiler, const char *first_failure, const Words *others) {
    char *names = words_joined(others);
    char *problem = describe_misfit(compiler, names);
    if (!problem)
        problem = alloc_format("%s%s%s", first_failure, *names ? "; nor do those for " : "", names);
    free(names);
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
    char *first_failure = try_plugin(compiler, plugins->items[0]);
    char *found = first_failure ? NULL : alloc_copy(plugins->items[0]);
    Words others = {0};
    for (size_t i = 1; i < plugins->count && !found; i++) {
        char *failure = try_plugin(compiler, plugins->items[i]);
        if (!failure)
            found = alloc_copy(plugins->items[i]);
        free(failure);
        char *folder = fs_parent(plugins->items[i]);
        words_add(&others, fs_base_name(folder));
        free(folder);
    }
    if (first_failure && !found)
        *problem = explain(compiler, first_failure, &others);
    words_free(&others);
    free(first_failure);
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

PluginOutcome plugin_add(Words *command, const Words *compiler, const Settings *settings) {
    if (settings_flag(settings, "disable"))
        return PLUGIN_LEFT_OUT;
    char *problem;
    char *plugin = plugin_find(compiler, settings, &problem);
    if (!plugin) {
        bool strict = settings_flag(settings, "strict");
        complain("%s; %s", problem, strict ? "stopping, as strict is set" : "compiling without checks");
        free(problem);
        return strict ? PLUGIN_REQUIRED : PLUGIN_LEFT_OUT;
    }
    compiler_add_plugin(command, plugin, settings);
    free(plugin);
    return PLUGIN_ADDED;
}
