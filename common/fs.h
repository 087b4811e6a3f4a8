/* Paths and whole files. Returned strings are malloc'd; a failure leaves its cause in errno. */
#ifndef HOLDFAST_COMMON_FS_H
#define HOLDFAST_COMMON_FS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* `path` itself when it is absolute. */
char *fs_join(const char *folder, const char *path);
char *fs_parent(const char *path);
const char *fs_base_name(const char *path);
bool fs_has_suffix(const char *path, const char *suffix);

/* Absolute, with no `..` and no symbolic link, even where the path does not exist yet. */
char *fs_resolve(const char *path);

/* The part of `path` below `folder`, or NULL when it lies outside. Both are resolved paths. */
const char *fs_below(const char *folder, const char *path);

bool fs_is_folder(const char *path);
bool fs_make_folders(const char *path);

/* A regular file's bytes with a NUL after them, or NULL. `size` may be NULL. */
char *fs_read_file(const char *path, size_t *size);
char *fs_read_descriptor(int descriptor, size_t *size);

/* Writes `path`.tmp-XXX and renames it, so that a reader sees the whole file or none of it. */
bool fs_write_atomically(const char *path, const void *bytes, size_t size);

/* The same, but a file that is there keeps its permissions and, as far as this process may give them, its owners. */
bool fs_replace(const char *path, const void *bytes, size_t size);

/* Whether a file may grow to `size`. Writing past `ulimit -f` would kill the process instead of failing. */
bool fs_size_is_allowed(size_t size);

#ifdef __cplusplus
}
#endif

#endif
