/* Prints lines and JSON. Names come from source files and records, so nothing in them may reach a terminal raw. */
#include "cli/message.h"

#include "common/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_line(FILE *stream, const char *prefix, char *owned_text) {
    char *printable = alloc_printable(owned_text);
    fprintf(stream, "%s%s\n", prefix, printable);
    free(printable);
    free(owned_text);
}

void print_line(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_line(stdout, "", alloc_vformat(format, arguments));
    va_end(arguments);
}

Status complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_line(stderr, "holdfast: ", alloc_vformat(format, arguments));
    va_end(arguments);
    return STATUS_ERROR;
}

void print_json(json_object *value) {
    int style = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    char *text = alloc_copy(json_object_to_json_string_ext(value, style));
    /* json-c escapes control characters but passes malformed UTF-8, which other parsers refuse. */
    for (char *rest = text; rest;)
        print_line("%s", strsep(&rest, "\n"));
    free(text);
}
