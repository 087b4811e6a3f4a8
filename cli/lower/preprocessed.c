/* Walks the preprocessor's output. A line marker, `# 12 "a.h" 1 3`, says where the next line comes from: 1 enters a
 * header, 2 returns from one, and 3 stands for text from a system header. */
#include "cli/lower/preprocessed.h"

#include "common/alloc.h"
#include "common/fs.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *next;
    Disregard disregard;
    char *file;
    long line;
    bool has_entered; /* The last marker entered a header. */
    bool is_system_text;
    int depth_in_header; /* 0 outside the header that is disregarded. */
} Cursor;

static bool is_at_marker(const Cursor *cursor) {
    const char *text = cursor->next;
    return text[0] == '#' && text[1] == ' ' && isdigit((unsigned char)text[2]);
}

static void read_marker(Cursor *cursor) {
    char *marker = alloc_prefix(cursor->next, strcspn(cursor->next, "\n"));
    cursor->next += strlen(marker);
    char *open = strchr(marker, '"');
    char *close = strrchr(marker, '"');
    if (open != close) {
        const char *flags = close + 1;
        free(cursor->file);
        cursor->file = alloc_prefix(open + 1, (size_t)(close - open - 1));
        cursor->line = strtol(marker + 1, NULL, 10) - 1;
        cursor->has_entered = strchr(flags, '1') != NULL;
        cursor->is_system_text = strchr(flags, '3') != NULL;
        const char *header = cursor->disregard.header;
        bool is_header = header && cursor->is_system_text && strcmp(fs_base_name(cursor->file), header) == 0;
        if (cursor->has_entered && (is_header || cursor->depth_in_header > 0))
            cursor->depth_in_header++;
        else if (strchr(flags, '2') && cursor->depth_in_header > 0)
            cursor->depth_in_header--;
    }
    free(marker);
}

/* Moves to the next line that counts, or to the end. */
static void settle_on_line(Cursor *cursor) {
    while (*cursor->next) {
        if (is_at_marker(cursor))
            read_marker(cursor);
        else if (cursor->depth_in_header > 0 || (cursor->disregard.system_text && cursor->is_system_text))
            cursor->next += strcspn(cursor->next, "\n");
        else
            return;
        cursor->next += *cursor->next == '\n';
        cursor->line++;
    }
}

/* The length of the hint that the text starts with, such as `__attribute__((format(printf, 1, 2)))`, or 0. */
static size_t length_of_hint(const char *text) {
    static const char keyword[] = "__attribute__";
    static const char hint[] =
        "*( )[(]*( )[(]*( )?(__)@(alloc_size|alloc_align|always_inline|cold|deprecated|fallthrough|"
        "format|format_arg|hot|malloc|no_sanitize*([a-z_])|noclone|noinline|nonstring|sentinel|"
        "unused|warn_unused_result)?(__)*( )?([(]*([!()])[)])*( )[)]*( )[)]";
    if (strncmp(text, keyword, strlen(keyword)) != 0)
        return 0;
    const char *end = text + strlen(keyword);
    for (int depth = 0; *end && *end != '\n' && !(*end == ')' && depth == 1); end++)
        depth += (*end == '(') - (*end == ')');
    if (*end != ')')
        return 0;
    char *brackets = alloc_prefix(text + strlen(keyword), (size_t)(end + 1 - text) - strlen(keyword));
    bool is_hint = fnmatch(hint, brackets, FNM_EXTMATCH) == 0;
    free(brackets);
    return is_hint ? (size_t)(end + 1 - text) : 0;
}

/* Blanks are passed over, since the preprocessor spaces the same tokens in several ways. Returns 0 at the end. */
static char next_character(Cursor *cursor) {
    while (*cursor->next) {
        size_t hint = cursor->disregard.hints ? length_of_hint(cursor->next) : 0;
        char character = *cursor->next;
        cursor->next += hint > 0 ? hint : 1;
        if (character == '\n') {
            cursor->line++;
            settle_on_line(cursor);
        } else if (hint == 0 && !isspace((unsigned char)character)) {
            return character;
        }
    }
    return '\0';
}

char *preprocessed_difference(const char *first, const char *second, Disregard disregard) {
    Cursor one = {first, disregard, .file = alloc_copy("")};
    Cursor other = {second, disregard, .file = alloc_copy("")};
    settle_on_line(&one);
    settle_on_line(&other);
    char character;
    bool is_same;
    do {
        character = next_character(&one);
        is_same = character == next_character(&other);
    } while (is_same && character);
    char *place = is_same ? NULL : alloc_format("%s:%ld", one.file, one.line);
    free(one.file);
    free(other.file);
    return place;
}

Words preprocessed_files(const char *text) {
    Words files = {0};
    Cursor cursor = {text, .file = alloc_copy("")};
    while (*cursor.next) {
        if (is_at_marker(&cursor)) {
            read_marker(&cursor);
            if (files.count == 0 || (cursor.has_entered && !word_is_among(cursor.file, words_argv(&files))))
                words_add(&files, cursor.file);
        }
        cursor.next += strcspn(cursor.next, "\n");
        cursor.next += *cursor.next == '\n';
    }
    free(cursor.file);
    return files;
}
