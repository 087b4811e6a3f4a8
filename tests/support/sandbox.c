/* The fixture that keeps unit tests away from the user's own settings, cache and files. */
#include "tests/support/sandbox.h"

#include "common/alloc.h"
#include "common/fs.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *folder;

static void unset_starting_with(const char *prefix) {
    char **entry = environ;
    while (*entry) {
        if (strncmp(*entry, prefix, strlen(prefix)) == 0) {
            char *name = alloc_prefix(*entry, strcspn(*entry, "="));
            unsetenv(name);
            free(name);
            entry = environ;
        } else {
            entry++;
        }
    }
}

int sandbox_enter(void **state) {
    (void)state;
    char pattern[] = "/tmp/holdfast-test-XXXXXX";
    if (!mkdtemp(pattern))
        return -1;
    folder = fs_resolve(pattern);
    unset_starting_with("HOLDFAST_");
    unset_starting_with("XDG_");
    setenv("HOME", folder, 1);
    return chdir(folder);
}

static int remove_item(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

int sandbox_leave(void **state) {
    (void)state;
    int failed = chdir("/") || nftw(folder, remove_item, 8, FTW_DEPTH | FTW_PHYS);
    free(folder);
    return failed;
}

const char *sandbox_path(const char *relative) {
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, relative);
    return path;
}

void sandbox_write(const char *path, const char *text) {
    char *parent = fs_parent(path);
    assert_true(fs_make_folders(parent));
    free(parent);
    assert_true(fs_write_atomically(path, text, strlen(text)));
}

bool sandbox_has(const char *path) {
    return access(path, F_OK) == 0;
}

void assert_contains(const char *text, const char *part) {
    if (!text || !strstr(text, part))
        fail_msg("expected \"%s\" in \"%s\"", part, text ? text : "(nothing)");
}

void assert_owned_equal(char *actual, const char *expected) {
    assert_non_null(actual);
    assert_string_equal(actual, expected);
    free(actual);
}
