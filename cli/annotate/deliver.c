/* Hands over an annotated file: as a diff, or in the place of the original. */
#include "cli/annotate/annotate.h"
#include "common/alloc.h"
#include "common/fs.h"
#include "common/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DIFF_DIFFERS = 1 };

bool deliver_as_diff(const Document *document) {
    char *here = fs_resolve(".");
    const char *name = fs_below(here, document->resolved) ? fs_below(here, document->resolved) : document->path;
    /* In a diff's header, a tab ends a name that has spaces. */
    char *before = alloc_format("a/%s%s", name, strchr(name, ' ') ? "\t" : "");
    char *after = alloc_format("b%s", before + 1);
    const char *argv[] = {"diff",    "--text", "--unified", "--label",      before,
                          "--label", after,    "-",         document->copy, NULL};
    ProcessResult result;
    process_run(&(ProcessRequest){argv, document->original.bytes, document->original.size, 0}, &result);
    bool printed = result.exit_code == DIFF_DIFFERS;
    if (printed) {
        fwrite(result.output, 1, result.output_size, stdout);
    } else {
        char *failure = process_failure(&result);
        complain("diff %s", failure);
        free(failure);
    }
    process_result_free(&result);
    free(after);
    free(before);
    free(here);
    return printed;
}

static bool write_at(int descriptor, const char *bytes, size_t first, size_t end) {
    for (ssize_t count; first < end; first += (size_t)count) {
        count = pwrite(descriptor, bytes + first, end - first, (off_t)first);
        if (count <= 0)
            return false;
    }
    return true;
}

/* A new file would leave the other hard links with the old text. The text only grows, so its end is written first: if
 * the disk is full, no byte of the original has changed yet. */
static bool overwrite(const Document *document, const char *target) {
    int descriptor = fs_size_is_allowed(document->accepted.size) ? open(target, O_WRONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return false;
    size_t old_size = document->original.size;
    bool has_room = write_at(descriptor, document->accepted.bytes, old_size, document->accepted.size);
    int cause = errno;
    if (!has_room && ftruncate(descriptor, (off_t)old_size) == 0)
        errno = cause;
    bool written = has_room && write_at(descriptor, document->accepted.bytes, 0, old_size);
    return close(descriptor) == 0 && written;
}

bool deliver_in_place(const Document *document) {
    char *target = fs_resolve(document->path);
    Text now = {0};
    now.bytes = fs_read_file(target, &now.size);
    struct stat status;
    bool written = false;
    if (!now.bytes || now.size != document->original.size ||
        memcmp(now.bytes, document->original.bytes, now.size) != 0) {
        complain("%s changed meanwhile, so it is left as it is", document->path);
    } else {
        written = access(target, W_OK) == 0 && stat(target, &status) == 0 &&
                  (status.st_nlink > 1 ? overwrite(document, target)
                                       : fs_replace(target, document->accepted.bytes, document->accepted.size));
        if (!written)
            complain("cannot write %s: %s", document->path, strerror(errno));
    }
    free(now.bytes);
    free(target);
    return written;
}
