/* An outage is a mark in the local cache with three lines: which build saw it, when, and the cause. Where no build
 * tool is in sight, as in a script or on a distcc worker, the process group stands for the build, for a minute. */
#include "cache/outage.h"

#include "cache/private.h"
#include "common/alloc.h"
#include "common/arena.h"
#include "common/fs.h"
#include "common/lineage.h"

#include <nettle/sha2.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { SECONDS_WITHOUT_BUILD_TOOL = 60 };

static const char group_prefix[] = "group ";

static char *this_build(void) {
    Arena *scratch = arena_new();
    Arena *outer = arena_switch(scratch);
    bool is_whole;
    const char *identity = build_identity(&is_whole);
    char *build = is_whole ? alloc_copy(identity) : alloc_format("%s%d", group_prefix, (int)getpgrp());
    arena_switch(outer);
    arena_free(scratch);
    return build;
}

static void key_of(const char *subject, uint8_t key[CACHE_KEY_SIZE]) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, strlen(subject), (const uint8_t *)subject);
    sha256_digest(&hash, CACHE_KEY_SIZE, key);
}

static char *path_of(const Cache *cache, const char *subject) {
    uint8_t key[CACHE_KEY_SIZE];
    key_of(subject, key);
    return cache_path_of(cache, key, CACHE_MARK_SUFFIX);
}

void outage_begin(Cache *cache, const char *subject, const char *cause) {
    uint8_t key[CACHE_KEY_SIZE];
    key_of(subject, key);
    char *build = this_build();
    char *text = alloc_format("%s\n%lld\n%s", build, (long long)time(NULL), cause);
    cache_write_file(cache, key, CACHE_MARK_SUFFIX, text, strlen(text));
    free(text);
    free(build);
}

void outage_end(Cache *cache, const char *subject) {
    if (!cache->folder)
        return;
    char *path = path_of(cache, subject);
    unlink(path);
    free(path);
}

static bool lasts(const char *build, const char *began) {
    long long age = (long long)time(NULL) - strtoll(began, NULL, 10);
    if (strncmp(build, group_prefix, strlen(group_prefix)) == 0 && (age < 0 || age > SECONDS_WITHOUT_BUILD_TOOL))
        return false;
    char *own = this_build();
    bool is_same = strcmp(own, build) == 0;
    free(own);
    return is_same;
}

char *outage_cause(Cache *cache, const char *subject) {
    if (!cache->folder)
        return NULL;
    char *path = path_of(cache, subject);
    char *text = fs_read_file(path, NULL);
    char *rest = text;
    const char *build = strsep(&rest, "\n");
    const char *began = strsep(&rest, "\n");
    char *cause = rest && lasts(build, began) ? alloc_copy(rest) : NULL;
    free(text);
    free(path);
    return cause;
}
