/* Reads the conversions of a format. Whatever is unusual counts as unknown. */
#include "engine/library/format.h"

#include <string.h>

static const char DIGITS[] = "0123456789";

bool format_may_store(const char *format) {
    for (const char *at = format; at && (at = strchr(at, '%')); at++) {
        at += 1 + strspn(at + 1, "0123456789$*.-+ #'IhlLqjzZt");
        if (*at == 'n' || *at == 'w') /* as in "%w32n" */
            return true;
        if (*at == '\0')
            break;
    }
    return !format;
}

static int integer_size(const char *modifier, size_t length, int pointer_size) {
    const struct {
        const char *modifier;
        int size;
    } sizes[] = {{"", 4},  {"hh", 1},           {"h", 2},           {"l", pointer_size}, {"ll", 8},
                 {"j", 8}, {"z", pointer_size}, {"t", pointer_size}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        if (strlen(sizes[i].modifier) == length && strncmp(sizes[i].modifier, modifier, length) == 0)
            return sizes[i].size;
    }
    return NONE;
}

/* In `[^]a]`, the first bracket that closes is one of the letters. Returns the last one, or NULL. */
static const char *end_of_set(const char *open) {
    const char *first = open + 1 + (open[1] == '^');
    return *first ? strchr(first + 1, ']') : NULL;
}

/* Only a number can fail to match while there is input left: "%s" never gives 0. And "%n" is not counted. */
ScanFormat format_of_scan(const char *format, int pointer_size) {
    ScanFormat scan = {.has_free_result = true};
    bool is_first = true;
    for (const char *at = format; at && (at = strchr(at, '%')); at++, is_first = false) {
        bool is_skipped = at[1] == '*';
        const char *width = at + 1 + is_skipped;
        const char *modifier = width + strspn(width, DIGITS);
        at = modifier + strspn(modifier, "hljztL");
        if (!*at || !strchr("diuxXofegscn[%", *at))
            return (ScanFormat){0};
        bool is_integer = strchr("diuxXo", *at) != NULL;
        scan.has_free_result &= *at != 'n' && (is_integer || !is_first);
        int size = is_integer || *at == 'n' ? integer_size(modifier, (size_t)(at - modifier), pointer_size) : NONE;
        if (!is_skipped && *at != '%')
            PUSH(scan.conversions, ((Conversion){size, is_integer && size != NONE && width == modifier}));
        if (*at == '[' && !(at = end_of_set(at)))
            return (ScanFormat){0};
    }
    scan.has_free_result &= scan.conversions.count > 0;
    return scan;
}
