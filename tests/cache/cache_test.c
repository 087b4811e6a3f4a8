/* Storing and finding entries: when all is well, when files are damaged, and when processes race or are killed. */
#include "cache/entry.h"
#include "common/fs.h"
#include "tests/cache/fixture.h"

#include <endian.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

static char *stored_entry(unsigned number, size_t *size) {
    Cache *cache = cache_open("cache", ROOMY);
    put(cache, number);
    cache_close(cache);
    char *bytes = fs_read_file(entry_path(number), size);
    assert_non_null(bytes);
    return bytes;
}

static void assert_corrupt(unsigned number, const char *bytes, size_t size) {
    assert_true(fs_write_atomically(entry_path(number), bytes, size));
    Cache *cache = cache_open("cache", ROOMY);
    assert_false(get(cache, number));
    assert_contains(cache_problem(cache), "corrupt");
    assert_false(sandbox_has(entry_path(number)));
    cache_close(cache);
}

static void stores_and_counts(void **state) {
    (void)state;
    Cache *cache = cache_open("cache", ROOMY);
    cache_flush(cache);
    assert_false(sandbox_has("cache"));
    assert_false(get(cache, 1));
    put(cache, 1);
    assert_true(get(cache, 1));
    cache_put(cache, key_of(2), "", 0);
    size_t size = 1;
    assert_owned_equal(cache_get(cache, key_of(2), &size), "");
    assert_int_equal(size, 0);
    assert_false(cache_has_mark(cache, key_of(1)));
    cache_put_mark(cache, key_of(1));
    assert_true(cache_has_mark(cache, key_of(1)));
    assert_null(cache_problem(cache));
    cache_close(cache);

    CacheStats stats = current_stats();
    assert_int_equal(stats.hits, 2);
    assert_int_equal(stats.misses, 1);
    assert_int_equal(stats.entries, 2);
    assert_int_equal(stats.bytes, 2 * ENTRY_DISK_SIZE); /* Uncompressed, entry 1 would take three blocks. */
    assert_true(sandbox_has("cache/CACHEDIR.TAG"));
}

static void notices_any_changed_or_missing_byte(void **state) {
    (void)state;
    size_t size;
    char *bytes = stored_entry(1, &size);
    for (size_t i = 0; i < size; i++) {
        assert_corrupt(1, bytes, i);
        bytes[i] ^= 1;
        assert_corrupt(1, bytes, size);
        bytes[i] ^= 1;
    }
    free(bytes);
}

static void refuses_an_entry_under_another_key(void **state) {
    (void)state;
    size_t size;
    free(stored_entry(2, &size));
    char *bytes = stored_entry(1, &size);
    assert_corrupt(2, bytes, size);
    free(bytes);
}

static void misses_another_version_silently(void **state) {
    (void)state;
    size_t size;
    char *bytes = stored_entry(1, &size);
    bytes[CACHE_ENTRY_VERSION_AT]++;
    const Bytef *covered = (const Bytef *)bytes + CACHE_ENTRY_VERSION_AT;
    uint32_t checksum = htole32((uint32_t)crc32_z(0, covered, size - CACHE_ENTRY_VERSION_AT));
    memcpy(bytes + CACHE_ENTRY_CHECKSUM_AT, &checksum, sizeof checksum);
    assert_true(fs_write_atomically(entry_path(1), bytes, size));
    free(bytes);

    Cache *cache = cache_open("cache", ROOMY);
    assert_false(get(cache, 1));
    assert_null(cache_problem(cache));
    cache_close(cache);
}

static void counts_a_rejected_entry_as_a_miss(void **state) {
    (void)state;
    Cache *cache = cache_open("cache", ROOMY);
    put(cache, 1);
    assert_true(get(cache, 1));
    cache_reject(cache, key_of(1));
    assert_contains(cache_problem(cache), "corrupt");
    cache_close(cache);
    CacheStats stats = current_stats();
    assert_int_equal(stats.hits, 0);
    assert_int_equal(stats.misses, 1);
    assert_int_equal(stats.entries, 0);
}

static void names_what_stops_a_write(void **state) {
    (void)state;
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    Cache *cache = cache_open("cache", ROOMY);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, before.rlim_max});
    put(cache, 1);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_contains(cache_problem(cache), "is full");
    cache_close(cache);

    sandbox_write("file", "");
    cache = cache_open("file", ROOMY);
    put(cache, 1);
    assert_contains(cache_problem(cache), "Not a directory");
    cache_close(cache);

    cache = cache_open(NULL, ROOMY);
    assert_false(get(cache, 1));
    put(cache, 1);
    assert_contains(cache_problem(cache), "no cache folder");
    cache_close(cache);
}

/* Like a compiler run: looks for an entry, and stores it. */
static bool compile(unsigned number) {
    Cache *cache = cache_open("cache", ROOMY);
    get(cache, number);
    put(cache, number);
    cache_flush(cache);
    bool clean = !cache_problem(cache);
    cache_close(cache);
    return clean;
}

static void counts_exactly_in_parallel(void **state) {
    (void)state;
    enum { WORKERS = 8, RUNS = 100, KEYS = 10 };
    for (int worker = 0; worker < WORKERS; worker++) {
        if (fork() == 0) {
            for (unsigned run = 0; run < RUNS; run++)
                if (!compile(run % KEYS))
                    _exit(1);
            _exit(0);
        }
    }
    for (int worker = 0; worker < WORKERS; worker++) {
        int status;
        assert_true(wait(&status) > 0);
        assert_int_equal(status, 0);
    }
    CacheStats stats = current_stats();
    assert_int_equal(stats.hits + stats.misses, WORKERS * RUNS);
    assert_int_equal(stats.entries, KEYS);
}

static void survives_being_killed(void **state) {
    (void)state;
    for (unsigned round = 0; round < 50; round++) {
        pid_t writer = fork();
        assert_true(writer >= 0);
        if (writer == 0)
            for (;;)
                compile(1);
        usleep(100 * round);
        kill(writer, SIGKILL);
        waitpid(writer, NULL, 0);
        assert_true(compile(1));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandboxed_test(stores_and_counts),
        sandboxed_test(notices_any_changed_or_missing_byte),
        sandboxed_test(refuses_an_entry_under_another_key),
        sandboxed_test(misses_another_version_silently),
        sandboxed_test(counts_a_rejected_entry_as_a_miss),
        sandboxed_test(names_what_stops_a_write),
        sandboxed_test(counts_exactly_in_parallel),
        sandboxed_test(survives_being_killed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
