/* Lines, names and the parts of a test case, for either language. */
#include "cli/reproduce/draft.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 60 };

__attribute__((format(printf, 1, 0))) static const char *formatted(const char *format, va_list values) {
    char *owned;
    if (vasprintf(&owned, format, values) < 0)
        abort();
    const char *text = arena_format("%s", owned);
    free(owned);
    return text;
}

void lines_add(TextList *lines, const char *format, ...) {
    va_list values;
    va_start(values, format);
    PUSH(*lines, formatted(format, values));
    va_end(values);
}

void lines_add_all(TextList *lines, TextList more) {
    EACH(line, more)
        PUSH(*lines, *line);
}

bool texts_have(TextList texts, const char *text) {
    EACH(known, texts) {
        if (strcmp(*known, text) == 0)
            return true;
    }
    return false;
}

const char *texts_joined(TextList texts, const char *separator) {
    size_t size = 1;
    EACH(text, texts)
        size += strlen(*text) + strlen(separator);
    char *joined = NEW(char, size);
    char *end = joined;
    EACH(text, texts)
        end = stpcpy(text == texts.at ? end : stpcpy(end, separator), *text);
    return joined;
}

void draft_give_up(Draft *draft, const char *format, ...) {
    va_list values;
    va_start(values, format);
    if (!draft->obstacle)
        draft->obstacle = formatted(format, values);
    va_end(values);
}

static bool is_plain_letter(char letter) {
    return isascii(letter) && isalnum(letter);
}

const char *identifier_from(const char *text) {
    char *name = NEW(char, LONGEST_NAME + 2);
    int length = 0;
    for (const char *at = text; *at && length < LONGEST_NAME; at++) {
        if (!is_plain_letter(*at) || (length == 0 && isdigit(*at)))
            continue;
        if (length > 0 && !is_plain_letter(at[-1]))
            name[length++] = '_';
        name[length++] = *at;
    }
    return length > 0 ? name : "value";
}

const char *draft_symbol(Draft *draft, const char *text, bool is_dotted) {
    bool is_name = *text != '\0';
    for (const char *at = text; *at; at++)
        is_name &= !isascii(*at) || isalnum(*at) || *at == '_' || *at == '$' || (is_dotted && *at == '.');
    if (!is_name)
        draft_give_up(draft, "`%s` cannot be named in source", text);
    return text;
}

const char *draft_new_variable(Draft *draft, const char *wish) {
    const char *stem = identifier_from(wish);
    const char *name = stem;
    for (int number = draft->names.count; texts_have(draft->names, name); number++)
        name = arena_format("%s_%d", stem, number);
    PUSH(draft->names, name);
    return name;
}

void lines_add_repeats(TextList *lines, TextList statements, const char *indent, const char *loop_start,
                       const char *loop_end) {
    for (int i = 0; i < statements.count;) {
        int count = 1;
        while (i + count < statements.count && strcmp(statements.at[i], statements.at[i + count]) == 0)
            count++;
        if (count > 1)
            lines_add(lines, "%s%s%d%s", indent, loop_start, count, loop_end);
        lines_add(lines, "%s%s%s", indent, count > 1 ? "    " : "", statements.at[i]);
        i += count;
    }
}

json_object *draft_part(const Draft *draft, const char *list, int index) {
    return json_item(json_field(draft->test_case, list), index);
}

int64_t number_in(json_object *holder, const char *name) {
    return json_object_get_int64(json_field(holder, name));
}

bool draft_uses_result(const Draft *draft, int call) {
    for (int i = call + 1; draft_part(draft, "calls", i); i++) {
        json_object *arguments = json_field(draft_part(draft, "calls", i), "arguments");
        for (int j = 0; j < json_count(arguments); j++) {
            if (json_int(json_field(json_item(arguments, j), "result"), -1) == call)
                return true;
        }
    }
    return false;
}
