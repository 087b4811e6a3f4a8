/* Paths and whole files: the few operations that the settings, the cache and the commands share. */
#include "common/fs.h"

#include "common/alloc.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

/* As many as Linux follows in one path. */
enum { MOST_LINKS = 40 };

char *fs_join(const char *folder, const char *path) {
    if (path[0] == '/')
        return alloc_copy(path);
    return alloc_format("%s%s%s", folder, fs_has_suffix(folder, "/") ? "" : "/", path);
}

char *fs_parent(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return alloc_copy(".");
    return alloc_prefix(path, slash == path ? 1 : (size_t)(slash - path));
}

const char *fs_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool fs_has_suffix(const char *path, const char *suffix) {
    size_t length = strlen(path);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(path + length - suffix_length, suffix) == 0;
}

/* realpath gives up on a path that does not exist yet, though `new/../../x` or a dangling link says well enough where a
 * file would be made. So the parent is resolved first, and the last name is then followed by hand. */
static char *resolve(const char *path, int *links_left) {
    char *resolved = realpath(path, NULL);
    if (resolved)
        return resolved;
    if (strcmp(path, ".") == 0 || strcmp(path, "/") == 0)
        return alloc_copy("/"); /* The current folder has been deleted. */

    char *parent = fs_parent(path);
    char *folder = resolve(parent, links_left);
    free(parent);
    const char *name = fs_base_name(path);
    if (name[0] == '\0' || strcmp(name, ".") == 0)
        return folder;
    resolved = strcmp(name, "..") == 0 ? fs_parent(folder) : fs_join(folder, name);

    char target[PATH_MAX] = "";
    if (readlink(resolved, target, sizeof target - 1) > 0 && (*links_left)-- > 0) {
        char *linked = fs_join(folder, target);
        free(resolved);
        resolved = resolve(linked, links_left);
        free(linked);
    }
    free(folder);
    return resolved;
}

char *fs_resolve(const char *path) {
    int links_left = MOST_LINKS;
    return resolve(path, &links_left);
}

const char *fs_below(const char *folder, const char *path) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(folder, path, length) != 0 || path[length] != '/')
        return NULL;
    return path + length + 1;
}

bool fs_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool make_folder(const char *path) {
    if (mkdir(path, 0777) == 0)
        return true;
    int cause = errno;
    bool exists = fs_is_folder(path);
    errno = cause == EEXIST ? ENOTDIR : cause;
    return exists;
}

bool fs_make_folders(const char *path) {
    if (make_folder(path))
        return true;
    if (errno != ENOENT || !strchr(path, '/'))
        return false;
    char *parent = fs_parent(path);
    bool made = fs_make_folders(parent) && make_folder(path);
    free(parent);
    return made;
}

char *fs_read_descriptor(int descriptor, size_t *size) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return NULL;
    if (!S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
        return NULL;
    }
    size_t expected = (size_t)status.st_size;
    char *bytes = malloc(expected + 1);
    if (!bytes)
        return NULL;

    size_t filled = 0;
    while (filled < expected) {
        ssize_t count = read(descriptor, bytes + filled, expected - filled);
        if (count == 0)
            break;
        if (count > 0) {
            filled += (size_t)count;
        } else if (errno != EINTR) {
            free(bytes);
            return NULL;
        }
    }
    bytes[filled] = '\0';
    if (size)
        *size = filled;
    return bytes;
}

char *fs_read_file(const char *path, size_t *size) {
    /* Without O_NONBLOCK, a FIFO in the file's place would hang the build. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return NULL;
    char *bytes = fs_read_descriptor(descriptor, size);
    int cause = errno;
    close(descriptor);
    errno = cause;
    return bytes;
}

bool fs_size_is_allowed(size_t size) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= limit.rlim_cur)
        return true;
    errno = EFBIG;
    return false;
}

static bool write_and_close(int descriptor, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t count = write(descriptor, bytes, size);
        if (count >= 0) {
            bytes += count;
            size -= (size_t)count;
        } else if (errno != EINTR) {
            int cause = errno;
            close(descriptor);
            errno = cause;
            return false;
        }
    }
    return close(descriptor) == 0;
}

static bool copy_permissions(const char *path, const struct stat *status, const char *copy) {
    static const char access_list[] = "system.posix_acl_access";
    /* Only root may give a file away, but anyone may give it to a group of their own. */
    if (chown(copy, status->st_uid, status->st_gid) != 0 && chown(copy, (uid_t)-1, status->st_gid) != 0)
        errno = 0;
    char entries[XATTR_SIZE_MAX];
    ssize_t size = getxattr(path, access_list, entries, sizeof entries);
    if (size < 0)
        removexattr(copy, access_list); /* It may have got its folder's default list. */
    else if (setxattr(copy, access_list, entries, (size_t)size, 0) != 0)
        return false;
    return chmod(copy, status->st_mode & ALLPERMS) == 0;
}

/* `old` is the status of the file whose permissions are to be kept, or NULL. */
static bool write_and_rename(const char *path, const void *bytes, size_t size, const struct stat *old) {
    if (!fs_size_is_allowed(size))
        return false;

    /* Containers that share a folder can share a process id too; mkstemp would ignore the umask. */
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char *temporary = alloc_format("%s.tmp-%x-%lx", path, (unsigned)getpid(), (unsigned long)now.tv_nsec);
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666);
    bool written = descriptor >= 0 && write_and_close(descriptor, bytes, size) &&
                   (!old || copy_permissions(path, old, temporary)) && rename(temporary, path) == 0;
    int cause = errno;
    if (!written && descriptor >= 0)
        unlink(temporary);
    free(temporary);
    errno = cause;
    return written;
}

bool fs_write_atomically(const char *path, const void *bytes, size_t size) {
    return write_and_rename(path, bytes, size, NULL);
}

bool fs_replace(const char *path, const void *bytes, size_t size) {
    struct stat status;
    return write_and_rename(path, bytes, size, stat(path, &status) == 0 ? &status : NULL);
}
