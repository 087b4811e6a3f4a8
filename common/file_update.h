/* Updates a file that people also edit and commit, such as the facts file. Two updates take turns, and the file keeps
 * its symbolic link, its owner and its permissions. Errors are sentences in the current arena. */
#ifndef HOLDFAST_COMMON_FILE_UPDATE_H
#define HOLDFAST_COMMON_FILE_UPDATE_H

#include <stddef.h>

typedef struct {
    const char *path, *target; /* as it was named, and where its links lead */
    int lock;
    const char *before; /* NULL when there was no file */
    size_t size_before;
} FileUpdate;

/* Waits for other updates, so call it before reading the file. */
FileUpdate file_update_begin(const char *path);
/* Returns an error, or NULL. It refuses to write over what someone else has saved since the beginning. */
const char *file_update_write(const FileUpdate *update, const char *text);
void file_update_end(FileUpdate *update);

#endif
