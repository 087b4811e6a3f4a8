/* Finds programs on PATH, and Holdfast's own files relative to one another, so that an installation can be moved. */
#include "common/alloc.h"
#include "common/fnv.h"
#include "common/fs.h"
#include "common/process.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_executable(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

char *process_find_program_if(const char *name, bool (*accepts)(const char *path)) {
    if (strchr(name, '/'))
        return is_executable(name) && (!accepts || accepts(name)) ? alloc_copy(name) : NULL;

    const char *search_path = getenv("PATH");
    char *folders = alloc_copy(search_path ? search_path : "/usr/bin:/bin");
    char *found = NULL;
    for (char *rest = folders; rest && !found;) {
        const char *folder = strsep(&rest, ":");
        char *path = fs_join(*folder ? folder : ".", name);
        if (is_executable(path) && (!accepts || accepts(path)))
            found = path;
        else
            free(path);
    }
    free(folders);
    return found;
}

char *process_find_program(const char *name) {
    return process_find_program_if(name, NULL);
}

/* A program's first page holds its build id, a hash of the rest. This is the page's hash, and the size. */
char *process_fingerprint(const char *path) {
    int descriptor = path ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return alloc_copy("none");
    uint8_t page[4096];
    ssize_t size = read(descriptor, page, sizeof page);
    uint64_t hash = fnv_add(FNV_START, page, size > 0 ? (size_t)size : 0);
    char *fingerprint = alloc_format("%016" PRIx64 "-%lld", hash, (long long)lseek(descriptor, 0, SEEK_END));
    close(descriptor);
    return fingerprint;
}

char *process_self(void) {
    char *self = realpath("/proc/self/exe", NULL);
    if (self)
        return self;
    /* A chroot may have no /proc. NOLINTNEXTLINE(performance-no-int-to-ptr) */
    const char *started_as = (const char *)getauxval(AT_EXECFN);
    return fs_resolve(started_as ? started_as : program_invocation_name);
}

char *process_own_file(const char *member, const char *relative) {
    char *file = member ? fs_resolve(member) : process_self();
    char *folder = fs_parent(file);
    char *above = fs_parent(folder);
    char *prefix = fs_has_suffix(folder, "/lib/holdfast") ? fs_parent(above) : alloc_copy(above);
    char *path = fs_join(prefix, relative);
    free(prefix);
    free(above);
    free(folder);
    free(file);
    return path;
}
