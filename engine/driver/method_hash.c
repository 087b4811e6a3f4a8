/* The key of a function's outcome: everything that shapes it, and nothing else. */
#include "engine/driver/driver.h"

#include <nettle/sha2.h>
#include <stdio_ext.h>
#include <string.h>

/* A digest of the engine's own sources, made when it is built. */
extern const char ENGINE_DIGEST[];

static ssize_t add_to_hash(void *hash, const char *bytes, size_t size) {
    sha256_update(hash, size, (const uint8_t *)bytes);
    return (ssize_t)size;
}

void method_hash(const Driver *driver, const Function *function, Options options, uint8_t key[CACHE_KEY_SIZE]) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    FILE *out = fopencookie(&hash, "w", (cookie_io_functions_t){.write = add_to_hash});
    __fsetlocking(out, FSETLOCKING_BYCALLER);
    fprintf(out, "engine %s solver %s\n", ENGINE_DIGEST, solver_identity(driver->solver));
    fprintf(out, "options %s %d %d %d %d %d %d %d %d %s\n", driver->budget.effort->name, options.necessary,
            options.overflow, options.contracts, options.quantified, options.every, options.annotate, options.is_entry,
            options.explain, options.without ? options.without : "");
    fprintf(out, "variant %d %d\n", options.is_variant, options.guesses);
    fprintf(out, "language %s\n", json_object_to_json_string(json_field(function->unit->json, "language")));
    ir_write_text(out, function, false);
    fclose(out);
    sha256_digest(&hash, CACHE_KEY_SIZE, key);
}

void key_extend(uint8_t key[CACHE_KEY_SIZE], const char *text) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, CACHE_KEY_SIZE, key);
    sha256_update(&hash, strlen(text), (const uint8_t *)text);
    sha256_digest(&hash, CACHE_KEY_SIZE, key);
}

void topic_hash(const Driver *driver, const char *topic, uint8_t key[CACHE_KEY_SIZE]) {
    memset(key, 0, CACHE_KEY_SIZE);
    key_extend(key, arena_format("engine %s solver %s\n%s", ENGINE_DIGEST, solver_identity(driver->solver), topic));
}
