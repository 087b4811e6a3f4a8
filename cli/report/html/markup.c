/* The one way text gets into the page: escaped, and free of control characters and malformed UTF-8. */
#include "cli/report/html/html.h"
#include "common/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_escaped(const char *text) {
    char *printable = alloc_printable(text);
    for (size_t i = 0; printable[i]; i++) {
        switch (printable[i]) {
        case '&':
            fputs("&amp;", stdout);
            break;
        case '<':
            fputs("&lt;", stdout);
            break;
        case '>':
            fputs("&gt;", stdout);
            break;
        case '"':
            fputs("&quot;", stdout);
            break;
        default:
            putchar(text[i] == '\t' ? '\t' : printable[i]);
        }
    }
    free(printable);
}

void html(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (; *format; format++) {
        if (*format != '%')
            putchar(*format);
        else if (*++format == 's')
            write_escaped(va_arg(arguments, const char *));
        else
            printf("%d", va_arg(arguments, int));
    }
    va_end(arguments);
}
