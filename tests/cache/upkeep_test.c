/* Trimming and clearing: what goes, and above all what stays. */
#include "common/alloc.h"
#include "tests/cache/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

static void make_old(const char *path, long seconds_since_epoch) {
    struct timeval times[] = {{.tv_sec = seconds_since_epoch}, {.tv_sec = seconds_since_epoch}};
    assert_int_equal(utimes(path, times), 0);
}

static void fill(unsigned count) {
    Cache *cache = cache_open("cache", ROOMY);
    for (unsigned number = 0; number < count; number++) {
        put(cache, number);
        make_old(entry_path(number), 1000 + number);
    }
    cache_close(cache);
}

static void evicts_what_was_used_longest_ago(void **state) {
    (void)state;
    fill(10);
    Cache *cache = cache_open("cache", (uint64_t)10 * ENTRY_DISK_SIZE);
    assert_true(get(cache, 0));
    cache_flush(cache);
    assert_int_equal(current_stats().entries, 10);

    put(cache, 10);
    cache_close(cache);
    for (unsigned number = 0; number <= 10; number++)
        assert_int_equal(sandbox_has(entry_path(number)), number != 1 && number != 2);
}

static void removes_only_abandoned_temporaries(void **state) {
    (void)state;
    fill(1);
    char *abandoned = alloc_format("%s.tmp-1-1", entry_path(0));
    char *in_use = alloc_format("%s.tmp-2-2", entry_path(0));
    sandbox_write(abandoned, "half");
    sandbox_write(in_use, "half");
    make_old(abandoned, 1000);

    Cache *cache = cache_open("cache", ROOMY);
    assert_true(cache_trim(cache));
    assert_false(sandbox_has(abandoned));
    assert_true(sandbox_has(in_use));
    assert_true(get(cache, 0));
    cache_close(cache);
    free(abandoned);
    free(in_use);
}

static void leaves_other_files_alone(void **state) {
    (void)state;
    const char *others[] = {"cache/notes.txt", "cache/00/notes.entry", "cache/src/main.c"};
    for (size_t i = 0; i < 3; i++)
        sandbox_write(others[i], "mine");
    fill(3);
    assert_int_equal(rename("cache/02", "outside"), 0);
    assert_int_equal(symlink("../outside", "cache/02"), 0);

    Cache *cache = cache_open("cache", 1);
    assert_true(cache_trim(cache));
    assert_true(cache_clear(cache));
    cache_close(cache);
    for (size_t i = 0; i < 3; i++)
        assert_true(sandbox_has(others[i]));
    assert_false(sandbox_has(entry_path(0)));
    assert_true(sandbox_has(entry_path(2)));
    assert_false(sandbox_has("cache/CACHEDIR.TAG"));
}

static void clears_entries_and_counters(void **state) {
    (void)state;
    Cache *cache = cache_open("cache", ROOMY);
    assert_true(cache_clear(cache));
    assert_false(sandbox_has("cache"));
    fill(3);
    assert_true(get(cache, 0));
    cache_flush(cache);
    assert_true(cache_clear(cache));
    cache_close(cache);
    CacheStats stats = current_stats();
    assert_int_equal(stats.hits + stats.misses + stats.entries + stats.bytes, 0);
}

static void repairs_damaged_counters(void **state) {
    (void)state;
    fill(1);
    sandbox_write("cache/holdfast.counters", "hits=many");
    Cache *cache = cache_open("cache", ROOMY);
    assert_true(get(cache, 0));
    cache_flush(cache);
    assert_contains(cache_problem(cache), "corrupt counters");
    cache_close(cache);
    assert_int_equal(current_stats().hits, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandboxed_test(evicts_what_was_used_longest_ago), sandboxed_test(removes_only_abandoned_temporaries),
        sandboxed_test(leaves_other_files_alone),         sandboxed_test(clears_entries_and_counters),
        sandboxed_test(repairs_damaged_counters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
