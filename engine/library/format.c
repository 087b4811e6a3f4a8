/* Reads the conversions of a format. Whatever is unusual counts as unknown. */
#include "engine/library/format.h"

#include <stdlib.h>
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

/* Reads a width or a precision. */
static int read_count(const char **at) {
    enum { LARGEST = 1 << 20 };
    if (**at == '*') {
        ++*at;
        return FROM_ARGUMENT;
    }
    char *end;
    long count = strchr(DIGITS, **at) && **at ? strtol(*at, &end, 10) : NONE;
    *at = count == NONE || count > LARGEST ? *at : end;
    return count > LARGEST ? NONE : (int)count;
}

PrintFormat format_of_print(const char *format, int pointer_size) {
    PrintFormat pieces = {0};
    for (const char *at = format; at;) {
        size_t length = strcspn(at, "%");
        PrintPiece piece = {arena_format("%.*s", (int)length, at), "", NONE, NONE, 0, 0};
        at += length;
        if (!*at++) {
            PUSH(pieces, piece);
            break;
        }
        piece.flags = arena_format("%.*s", (int)strspn(at, "-+ #0"), at);
        at += strlen(piece.flags);
        piece.width = read_count(&at);
        if (*at == '.') {
            at++;
            piece.precision = read_count(&at);
            piece.precision = piece.precision == NONE ? 0 : piece.precision;
        }
        size_t modifier = strspn(at, "hljzt");
        piece.size = integer_size(at, modifier, pointer_size);
        piece.conversion = at[modifier];
        const char *allowed = modifier > 0 ? "diuxXofegFEG" : "diuxXofegFEGscp%";
        if (!piece.conversion || !strchr(allowed, piece.conversion) || piece.size == NONE)
            return (PrintFormat){0};
        PUSH(pieces, piece);
        at += modifier + 1;
    }
    return pieces;
}

static Conversion conversion_of_scan(const char *width, const char *modifier, const char *letter, int pointer_size) {
    size_t length = (size_t)(letter - modifier);
    int count = read_count(&width);
    if (strchr("diuxXon", *letter)) {
        int size = integer_size(modifier, length, pointer_size);
        return (Conversion){size, .is_free = *letter != 'n' && size != NONE && count == NONE};
    }
    if (strchr("feg", *letter))
        return (Conversion){.size = length == 0 ? (int)sizeof(float) : *modifier == 'l' ? (int)sizeof(double) : NONE};
    if (length > 0 || count == 0)
        return (Conversion){.size = NONE};
    if (*letter == 'c')
        return (Conversion){.size = count == NONE ? 1 : count};
    return (Conversion){count == NONE ? NONE : count + 1, .is_string = true};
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
        Conversion conversion = conversion_of_scan(width, modifier, at, pointer_size);
        conversion.is_first_word = *at == 's' && width == format + 1;
        if (!is_skipped && *at != '%')
            PUSH(scan.conversions, conversion);
        if (*at == '[' && !(at = end_of_set(at)))
            return (ScanFormat){0};
    }
    scan.has_free_result &= scan.conversions.count > 0;
    return scan;
}
