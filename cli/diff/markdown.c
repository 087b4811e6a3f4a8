/* A short summary for a pull request's comment or a job's page. Users' text stands only inside code spans. */
#include "cli/diff/diff.h"
#include "common/json_fields.h"

#include <stdio.h>
#include <string.h>

/* A comment has a limit on its size, and a reviewer a lower one. */
enum { MOST_LINES = 30 };

static const char *code_span(const char *text) {
    char *span = arena_format("`%s`", text);
    for (char *at = span + 1; at[1]; at++)
        *at = (char)(*at == '`' ? '\'' : *at);
    return span;
}

/* Outside its spans a sentence has the engine's words, and values such as a string's letters. */
static const char *escaped(const char *sentence) {
    char *text = NEW(char, 2 * strlen(sentence) + 1);
    bool is_in_span = false;
    for (char *out = text; *sentence; sentence++) {
        bool opens_or_closes = *sentence == '`' && (is_in_span || strchr(sentence + 1, '`'));
        is_in_span ^= opens_or_closes;
        if (!is_in_span && !opens_or_closes && strchr("\\`*_[]<>&~@#|!$", *sentence))
            *out++ = '\\';
        *out++ = *sentence;
    }
    return text;
}

static bool deserves_line(json_object *change) {
    return !results_text(change, "cause") &&
           (json_field(change, "inputs") || results_text_is(change, "status", "undecided"));
}

static void print_names(json_object *changes, const char *status) {
    const char *names = NULL;
    int count = 0;
    for (int i = 0; i < json_count(changes); i++) {
        json_object *change = json_item(changes, i);
        if (!results_text_is(change, "status", status) || results_text(change, "cause") || count++ >= MOST_LINES)
            continue;
        const char *name = code_span(results_text(change, "function"));
        names = names ? arena_format("%s, %s", names, name) : name;
    }
    if (names)
        print_line("- **%s**: %s%s", status, names,
                   count > MOST_LINES ? arena_format(" and %d more", count - MOST_LINES) : "");
}

void changes_print_markdown(json_object *answer) {
    json_object *changes = json_field(answer, "changes");
    print_line("### Holdfast: %s", changes_total(answer));
    putchar('\n');
    int count = 0;
    for (int i = 0; i < json_count(changes); i++) {
        json_object *change = json_item(changes, i);
        if (!deserves_line(change) || count++ >= MOST_LINES)
            continue;
        json_object *place = json_field(change, "failure") ? json_field(change, "failure") : change;
        print_line("- **%s** %s: %s", results_text(change, "status"),
                   code_span(arena_format("%s:%d", results_text(place, "file"), results_line(place))),
                   escaped(change_sentence(change)));
    }
    if (count > MOST_LINES)
        print_line("- and %d more", count - MOST_LINES);
    print_names(changes, "added");
    print_names(changes, "removed");
    print_names(changes, "same");
    TextList left_out = changes_left_out(answer);
    for (int i = 0; i < left_out.count && i < MOST_LINES; i++)
        print_line("- **not compared**: %s", code_span(left_out.at[i]));
    int broken = json_int(json_field(json_field(answer, "summary"), "broken"), 0);
    if (broken > 0)
        print_line("- **broken**: %d pinned fact%s", broken, broken == 1 ? "" : "s");
}
