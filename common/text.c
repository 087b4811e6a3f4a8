/* Trims and compares text in which blanks do not count. */
#include "common/text.h"

#include <string.h>

char *text_trim(char *line) {
    line += strspn(line, TEXT_BLANKS);
    for (size_t length = strlen(line); length > 0 && strchr(TEXT_BLANKS, line[length - 1]); length--)
        line[length - 1] = '\0';
    return line;
}

bool text_is_same_but_for_blanks(const char *x, const char *y) {
    for (;; x++, y++) {
        x += strspn(x, TEXT_BLANKS);
        y += strspn(y, TEXT_BLANKS);
        if (*x != *y || *x == '\0')
            return *x == *y;
    }
}
