/* Turns a saved text file into plain lines. Bytes that are not UTF-8 stay as they are, since a path may hold any. */
#include "common/text_file.h"

#include "common/alloc.h"
#include "common/fs.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool starts_with(const char *bytes, const char *mark) {
    return strncmp(bytes, mark, strlen(mark)) == 0;
}

/* Windows PowerShell writes UTF-16. NULL when the bytes are not what their byte order mark says. */
static char *from_utf16(char *bytes, size_t *size) {
    size_t unread = *size;
    size_t room = 2 * *size;
    char *text = alloc_zeroed(room + 1);
    char *end = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    size_t outcome = iconv(converter, &bytes, &unread, &end, &room);
    if (converter != (iconv_t)-1) // NOLINT(performance-no-int-to-ptr)
        iconv_close(converter);
    if (outcome == (size_t)-1) {
        free(text);
        return NULL;
    }
    *size = (size_t)(end - text);
    return text;
}

static void make_plain(char *text) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    char *to = text;
    for (const char *from = text + (starts_with(text, byte_order_mark) ? strlen(byte_order_mark) : 0); *from; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    *to = '\0';
}

char *text_file_read(const char *path, size_t most_megabytes, char **defect) {
    *defect = NULL;
    struct stat status;
    if (stat(path, &status) == 0 && (size_t)status.st_size > most_megabytes << 20) {
        *defect = alloc_format("it is larger than the limit of %zu MB", most_megabytes);
        return NULL;
    }
    size_t size;
    char *text = fs_read_file(path, &size);
    if (!text) {
        *defect = alloc_copy(strerror(errno));
        return NULL;
    }
    if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff")) {
        char *bytes = text;
        text = from_utf16(bytes, &size);
        free(bytes);
        if (!text) {
            *defect = alloc_copy("it starts as UTF-16 but cannot be decoded as that; save it as UTF-8");
            return NULL;
        }
    }
    if (strlen(text) != size) {
        *defect = alloc_copy("this is not a text file");
        free(text);
        return NULL;
    }
    make_plain(text);
    return text;
}
