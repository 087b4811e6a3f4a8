/* A stale unit would give verdicts on code that is gone, so its key covers all that lowering reads. A list of the
 * headers of last time would miss a new one that hides an old one, so the preprocessor runs every time. Its output
 * drops comments and columns, which the IR may hold, so the bytes of each file that it names go in as well. */
#include "cli/lower/unit_cache.h"

#include "cli/lower/preprocessed.h"
#include "cli/plugin.h"
#include "common/fs.h"
#include "common/settings_table.h"

#include <nettle/sha2.h>
#include <stdlib.h>
#include <string.h>

typedef struct sha256_ctx Hash;

static void add_bytes(Hash *hash, const void *bytes, size_t size) {
    sha256_update(hash, sizeof size, (const uint8_t *)&size);
    sha256_update(hash, size, bytes);
}

static void add_text(Hash *hash, const char *text) {
    add_bytes(hash, text ? text : "", text ? strlen(text) + 1 : 0);
}

static void add_settings(Hash *hash, const Settings *settings) {
    add_text(hash, settings_root(settings));
    for (size_t i = 0; i < setting_count; i++)
        add_text(hash, settings_text(settings, setting_specs[i].name));
    add_text(hash, settings_has_baseline(settings) ? "with a baseline" : NULL);
}

/* False when a flag brings in more flags from a file. */
static bool add_command(Hash *hash, const Recipe *recipe) {
    uint8_t tools[CACHE_KEY_SIZE];
    plugin_key(&recipe->compiler, recipe->plugin, tools);
    add_bytes(hash, tools, sizeof tools);
    char *folder = fs_resolve(".");
    add_text(hash, folder);
    free(folder);

    /* The plugin also reads the holdfast.conf that governs the source, which may be a nested project's. */
    Settings *nearest = settings_new();
    settings_load(nearest, recipe->source);
    add_settings(hash, nearest);
    settings_free(nearest);
    add_settings(hash, recipe->settings);

    bool is_whole = true;
    for (size_t i = 0; i < recipe->flags.count; i++) {
        const char *flag = recipe->flags.items[i];
        add_text(hash, flag);
        is_whole &= !strchr(flag, '@') && !strstr(flag, "-specs");
    }
    return is_whole;
}

/* False when one of them cannot be read, as when a marker spells its name with escapes. */
static bool add_sources(Hash *hash, const Recipe *recipe) {
    char *text = recipe_preprocess(recipe, WITH_ASSERTS, recipe->source);
    if (!text)
        return false;
    add_text(hash, text);
    Words files = preprocessed_files(text);
    bool is_whole = files.count > 0;
    for (size_t i = 0; i < files.count && is_whole; i++) {
        size_t size;
        char *bytes = fs_read_file(files.items[i], &size);
        is_whole = bytes != NULL;
        if (bytes)
            add_bytes(hash, bytes, size);
        free(bytes);
    }
    words_free(&files);
    free(text);
    return is_whole;
}

/* False when no key would be safe. */
static bool find_key(const Recipe *recipe, uint8_t key[CACHE_KEY_SIZE]) {
    Hash hash;
    sha256_init(&hash);
    add_text(&hash, "the IR of a C file");
    bool is_whole = add_command(&hash, recipe) && add_sources(&hash, recipe);
    sha256_digest(&hash, CACHE_KEY_SIZE, key);
    return is_whole;
}

static bool fetch(Cache *cache, const uint8_t key[CACHE_KEY_SIZE], const char *unit) {
    size_t size;
    char *bytes = cache_get(cache, key, &size);
    bool is_fetched = bytes && fs_write_atomically(unit, bytes, size);
    free(bytes);
    return is_fetched;
}

/* The source may have been saved again while it was being lowered. */
static void store(Cache *cache, const uint8_t key[CACHE_KEY_SIZE], const Recipe *recipe, const char *unit) {
    uint8_t key_now[CACHE_KEY_SIZE];
    if (!find_key(recipe, key_now) || memcmp(key, key_now, CACHE_KEY_SIZE) != 0)
        return;
    size_t size;
    char *bytes = fs_read_file(unit, &size);
    if (bytes)
        cache_put(cache, key, bytes, size);
    free(bytes);
}

/* A cache that does not work only makes this slower, and the engine is about to report it. */
bool unit_cache_lower(const Recipe *recipe, const char *unit) {
    uint8_t key[CACHE_KEY_SIZE];
    if (!find_key(recipe, key))
        return recipe_lower_into(recipe, recipe->source, unit);

    const Settings *settings = recipe->settings;
    Cache *cache = cache_open(settings_text(settings, "cache-dir"), settings_number(settings, "cache-size"));
    bool is_lowered = fetch(cache, key, unit);
    if (!is_lowered) {
        is_lowered = recipe_lower_into(recipe, recipe->source, unit);
        if (is_lowered)
            store(cache, key, recipe, unit);
    }
    cache_close(cache);
    return is_lowered;
}
