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

/* Windows PowerShell writes UTF-16. Bytes that cannot be converted are returned as they are. */
static char *from_utf16(char *bytes, size_t *size) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (converter == (iconv_t)-1) // NOLINT(performance-no-int-to-ptr)
        return bytes;
    size_t unread = *size;
    size_t room = 2 * *size;
    char *text = alloc_zeroed(room + 1);
    char *from = bytes;
    char *to = text;
    bool converted = iconv(converter, &from, &unread, &to, &room) != (size_t)-1;
    iconv_close(converter);
    if (converted)
        *size = (size_t)(to - text);
    free(converted ? bytes : text);
    return converted ? text : bytes;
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
    if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff"))
        text = from_utf16(text, &size);
    if (strlen(text) != size) {
        *defect = alloc_copy("this is not a text file");
        free(text);
        return NULL;
    }
    make_plain(text);
    return text;
}
