/* The comment that opens a reproducer. Names and flags must stay text there: a star and a slash would end it, and Java
 * reads a backslash and a `u` as another character even in a comment. */
#include "cli/reproduce/draft.h"

#include <ctype.h>
#include <string.h>

static bool must_be_parted(const char *pair) {
    return (pair[0] == '*' && pair[1] == '/') || (pair[0] == '/' && pair[1] == '*') ||
           (pair[0] == '\\' && pair[1] == 'u') || (pair[0] == '?' && pair[1] == '?');
}

static bool is_control(char letter) {
    return isascii(letter) && iscntrl(letter);
}

const char *comment_text(const char *text) {
    char *safe = NEW(char, 2 * strlen(text) + 1);
    for (char *out = safe; *text; text++) {
        *out++ = (char)(is_control(*text) ? ' ' : *text);
        if (must_be_parted(text))
            *out++ = ' ';
    }
    return safe;
}

const char *shell_word(Draft *draft, const char *word) {
    static const char QUOTE[] = "'\\''";
    bool is_plain = *word != '\0';
    char *quoted = NEW(char, strlen(QUOTE) * strlen(word) + 1);
    char *out = quoted;
    for (const char *at = word; *at; at++) {
        if (is_control(*at))
            draft_give_up(draft, "a path or a flag has a control character, which a comment cannot hold");
        is_plain &= isascii(*at) && (isalnum(*at) || strchr("-_=+./,:@%", *at));
        if (*at == '\'')
            out = stpcpy(out, QUOTE);
        else
            *out++ = *at;
        if (must_be_parted(at))
            out = stpcpy(out, "''");
    }
    return is_plain ? arena_format("%s", word) : arena_format("'%s'", quoted);
}

static const char *what_it_shows(const Draft *draft) {
    if (draft->change)
        return arena_format("a change in %s: %s", results_text(draft->change, "file"),
                            results_text(draft->change, "message"));
    json_object *obligation = draft->obligation;
    const char *failure = results_failure(obligation);
    const char *text = arena_format("%s:%d: %s: %s", results_text(draft->function, "file"), results_line(obligation),
                                    results_text(draft->function, "name"), failure ? failure : "an assert fails");
    if (results_text(obligation, "expr"))
        text = arena_format("%s in %s", text, results_text(obligation, "expr"));
    return results_bad_index(obligation) ? arena_format("%s: %s", text, results_bad_index(obligation)) : text;
}

const char *draft_text(const Draft *draft) {
    TextList lines = {0};
    lines_add(&lines, "%s\n *", DRAFT_MARK);
    lines_add(&lines, " * Shows %s", comment_text(what_it_shows(draft)));
    lines_add(&lines, " * %s", draft->change ? "It passes on the old code, and fails on the new." : draft->outcome);
    if (results_text(draft->obligation, "reproducer_doubt"))
        lines_add(&lines, " * It may not fail: %s.", comment_text(results_text(draft->obligation, "reproducer_doubt")));
    lines_add(&lines, " *\n * Build and run it with:\n *\n *     %s\n */", draft->command);
    lines_add_all(&lines, draft->lines);
    return arena_format("%s\n", texts_joined(lines, "\n"));
}
