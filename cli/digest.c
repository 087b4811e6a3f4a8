/* SHA-256 fingerprints of the tools and settings behind a compilation. */
#include "cli/digest.h"

#include "cli/compiler.h"
#include "common/alloc.h"
#include "common/process.h"
#include "common/settings_table.h"

#include <fcntl.h>
#include <nettle/sha2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SETUP_DIGEST_SIZE = 8 };

static void add_text(struct sha256_ctx *hash, const char *text) {
    text = text ? text : "";
    sha256_update(hash, strlen(text) + 1, (const uint8_t *)text);
}

static void add_number(struct sha256_ctx *hash, int64_t number) {
    sha256_update(hash, sizeof number, (const uint8_t *)&number);
}

static void add_program(struct sha256_ctx *hash, char *owned_path) {
    char *fingerprint = process_fingerprint(owned_path);
    add_text(hash, fingerprint);
    free(fingerprint);
    free(owned_path);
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

char *digest_of_setup(const Settings *settings) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    add_text(&hash, HOLDFAST_VERSION);
    add_program(&hash, process_own_file(NULL, ENGINE_FILE));
    add_program(&hash, process_find_program(solver_name(settings)));
    for (size_t i = 0; i < setting_count; i++)
        if (setting_specs[i].shapes_object && setting_specs[i].kind != SETTING_PROGRAM)
            add_text(&hash, settings_text(settings, setting_specs[i].name));

    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_digest(&hash, sizeof digest, digest);
    char *hex = alloc_zeroed(2 * SETUP_DIGEST_SIZE + 1);
    for (size_t i = 0; i < SETUP_DIGEST_SIZE; i++)
        snprintf(hex + 2 * i, 3, "%02x", digest[i]);
    return hex;
}

void digest_of_probe(const Words *compiler, const char *plugin, uint8_t key[CACHE_KEY_SIZE]) {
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
