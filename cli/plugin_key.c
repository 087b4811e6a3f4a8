/* The key under which the cache remembers that a plugin loads into a compiler. It is computed for every compilation, so
 * it takes the sizes and times of files, not their bytes. */
#include "cli/plugin.h"
#include "common/process.h"

#include <nettle/sha2.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void add_text(struct sha256_ctx *hash, const char *text) {
    text = text ? text : "";
    sha256_update(hash, strlen(text) + 1, (const uint8_t *)text);
}

static void add_number(struct sha256_ctx *hash, int64_t number) {
    sha256_update(hash, sizeof number, (const uint8_t *)&number);
}

static void add_file_status(struct sha256_ctx *hash, const char *path) {
    struct stat status;
    if (!path || stat(path, &status) != 0)
        return;
    add_text(hash, path);
    add_number(hash, status.st_size);
    add_number(hash, status.st_ctim.tv_sec);
    add_number(hash, status.st_ctim.tv_nsec);
}

void plugin_key(const Words *compiler, const char *plugin, uint8_t key[CACHE_KEY_SIZE]) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    add_text(&hash, "the plugin loads");
    add_text(&hash, getenv("PATH")); /* A wrapper such as ccache finds the real compiler there. */
    add_file_status(&hash, plugin);
    for (size_t i = 0; i < compiler->count; i++) {
        char *program = process_find_program(compiler->items[i]);
        add_text(&hash, compiler->items[i]);
        add_file_status(&hash, program);
        free(program);
    }
    sha256_digest(&hash, CACHE_KEY_SIZE, key);
}
