/* Quotes a line of source in a finding:
 *
 *        7 |     stack[top++] = v;
 *          |     ~~~~~^~~~~~~
 */
#include "cli/excerpt.h"

#include "cli/message.h"
#include "common/arena.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { TAB_WIDTH = 8, LONGEST_ASSERT = 80 };

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* The place in the text of a column, or NULL when it has no such column. */
static const char *place_of(const char *text, int column) {
    return column >= 1 && (size_t)column <= strlen(text) ? text + column - 1 : NULL;
}

const char *excerpt_find(const char *text, int column, const char *expr) {
    const char *caret = place_of(text, column);
    const char *found = expr && *expr ? strstr(text, expr) : NULL;
    if (!caret)
        return found && !strstr(found + 1, expr) ? found : NULL;
    while (found && found + strlen(expr) <= caret)
        found = strstr(found + 1, expr);
    return found && found <= caret ? found : NULL;
}

void excerpt_print(const char *text, int line, int column, const char *expr) {
    const char *caret = place_of(text, column);
    const char *start = excerpt_find(text, column, expr);
    if (!caret)
        caret = start ? start : text + strspn(text, " \t");
    const char *last = start ? start + strlen(expr) - 1 : caret;

    /* Tabs become spaces in both lines, and a character of several bytes gets one mark, so that they line up. */
    char *shown = NEW(char, TAB_WIDTH *strlen(text) + 1);
    char *marks = NEW(char, TAB_WIDTH *strlen(text) + 1);
    size_t bytes = 0;
    size_t cells = 0;
    for (const char *at = text; *at; at++) {
        size_t width = *at == '\t' ? TAB_WIDTH - cells % TAB_WIDTH : 1;
        memset(shown + bytes, *at == '\t' ? ' ' : *at, width);
        bytes += width;
        if (continues_character(*at))
            continue;
        if (at <= last)
            memset(marks + cells, start && at >= start ? '~' : ' ', width);
        if (at == caret)
            marks[cells] = '^';
        cells += width;
    }
    const char *number = arena_format("%5d", line);
    print_line("%s | %s", number, shown);
    print_line("%*s | %s", (int)strlen(number), "", marks);
}

/* Up to the first semicolon outside a literal. */
static size_t length_of_statement(const char *text) {
    char quote = '\0';
    const char *at = text;
    for (; *at && (quote || *at != ';'); at++) {
        if (quote && *at == '\\' && at[1])
            at++;
        else if (*at == quote)
            quote = '\0';
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
    }
    return (size_t)(at - text);
}

static bool is_in_name(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

/* A project's own macro may be called lua_assert, Assert or anything else. When no one name stands out, the whole
 * line is quoted. */
const char *excerpt_of_assert(const char *text, int column) {
    const char *start = place_of(text, column);
    const char *word = strcasestr(text, "assert");
    if (!start && word && !strcasestr(word + 1, "assert"))
        start = word;
    while (start && start > text && is_in_name(start[-1]))
        start--;

    size_t length = start ? length_of_statement(start) : 0;
    bool goes_on = start && !start[length];
    if (!start) {
        start = text + strspn(text, " \t");
        length = strlen(start);
    }
    goes_on |= length > LONGEST_ASSERT;
    char *quoted =
        arena_format("%.*s%s", length < LONGEST_ASSERT ? (int)length : LONGEST_ASSERT, start, goes_on ? " ..." : "");
    for (char *tab = strchr(quoted, '\t'); tab; tab = strchr(tab, '\t'))
        *tab = ' ';
    return quoted;
}
