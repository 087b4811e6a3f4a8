/* Reads a text file that a person or another tool saved, in whatever way their editor had. */
#ifndef HOLDFAST_COMMON_TEXT_FILE_H
#define HOLDFAST_COMMON_TEXT_FILE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The malloc'd text, without a byte order mark, in UTF-8 if it was in UTF-16, and with \n for each kind of line end.
 * Otherwise NULL, with a malloc'd phrase in `defect`. A file over the limit is refused unread. */
char *text_file_read(const char *path, size_t most_megabytes, char **defect);

#ifdef __cplusplus
}
#endif

#endif
