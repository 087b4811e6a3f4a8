/* Finds the text of a file that records name. Facts stand only beside the text that was compiled, and since reports
 * get published, nothing outside the project's root is read. */
#include "cli/report/report.h"
#include "common/fs.h"
#include "common/sha256_hex.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* As compilers count them: a line ends at LF, CR LF or CR. */
void source_file_split(SourceFile *file, const char *bytes, size_t size) {
    char *text = arena_copy(NULL, bytes, size + 1);
    char *start = text;
    for (char *at = text; at < text + size; at++) {
        if (*at == '\0')
            *at = '?';
        if (*at != '\n' && *at != '\r')
            continue;
        if (at[0] == '\r' && at[1] == '\n')
            *at++ = '\0';
        *at = '\0';
        PUSH(file->lines, start);
        start = at + 1;
    }
    if (*start)
        PUSH(file->lines, start);
}

static const char *read_lines(SourceFile *file, const char *path, const char *digest) {
    size_t size;
    char *bytes = fs_read_file(path, &size);
    if (!bytes)
        return arena_format("The source is not shown, because it cannot be read: %s.", strerror(errno));
    bool has_changed = digest && strcmp(digest, sha256_hex(bytes, size)) != 0;
    if (!has_changed)
        source_file_split(file, bytes, size);
    free(bytes);
    return has_changed ? "The source is not shown, because it has changed since it was compiled." : NULL;
}

static void read_within(SourceFile *file, const char *root, const char *digest) {
    char *joined = fs_join(root, file->path);
    char *path = fs_resolve(joined);
    file->caution = fs_below(root, path) ? read_lines(file, path, digest)
                                         : "The source is not shown, because it lies outside the project.";
    free(path);
    free(joined);
}

void source_file_read(SourceFile *file, const char *root, const char *digest) {
    read_within(file, root, digest);
    if (!file->caution && !digest)
        file->caution = "The record does not say which text was compiled, so lines may have moved since.";
}

void source_file_read_current(SourceFile *file, const char *root) {
    read_within(file, root, NULL);
}

const char *source_file_line(const SourceFile *file, int line) {
    return line >= 1 && line <= file->lines.count ? file->lines.at[line - 1] : NULL;
}
