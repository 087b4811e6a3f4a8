/* Finds where in the text an assert goes, and how it is indented. A place that already has an assert takes no more,
 * which is why a second run adds nothing. */
#include "cli/annotate/annotate.h"
#include "common/alloc.h"

#include <stdlib.h>
#include <string.h>

static size_t start_of_line(const Tokens *tokens, size_t position) {
    size_t offset = tokens->items[position].start;
    while (offset > 0 && tokens->text[offset - 1] != '\n')
        offset--;
    return offset;
}

char *site_indent_of(const Tokens *tokens, size_t position) {
    const char *line = tokens->text + start_of_line(tokens, position);
    return alloc_prefix(line, strspn(line, " \t"));
}

static bool begins_line(const Tokens *tokens, size_t position) {
    size_t start = start_of_line(tokens, position);
    return start + strspn(tokens->text + start, " \t") == tokens->items[position].start;
}

size_t site_line_after(const Tokens *tokens, size_t position) {
    const char *rest = tokens->text + tokens->items[position].end;
    const char *end = strchr(rest, '\n');
    if (!end || (position + 1 < tokens->count && tokens->items[position + 1].line == tokens->items[position].line))
        return 0;
    for (; rest < end; rest++) {
        bool opens_comment = strncmp(rest, "/*", 2) == 0 && !memmem(rest + 2, (size_t)(end - rest - 2), "*/", 2);
        if (opens_comment || *rest == '\\')
            return 0;
    }
    return (size_t)(end + 1 - tokens->text);
}

/* Labels and directives are indented by rules of their own. */
static size_t first_plain_statement(const Tokens *tokens, size_t position) {
    while (tokens_are_kind(tokens, position, TOKEN_DIRECTIVE) || tokens_are(tokens, position + 1, ":"))
        position += tokens_are_kind(tokens, position, TOKEN_DIRECTIVE) ? 1 : 2;
    return position;
}

/* Without the types, a declaration is known by its shape: a keyword, `T x`, or `T *x` before one of `= ; , [`. */
static bool starts_declaration(const Tokens *tokens, size_t position) {
    if (tokens->is_java || !tokens_are_kind(tokens, position, TOKEN_WORD) ||
        syntax_is_any(tokens, position, "return goto else do case sizeof asm __asm__"))
        return false;
    if (syntax_is_any(tokens, position,
                      "void char short int long float double signed unsigned const struct union enum"))
        return true;
    size_t name = position + 1;
    while (syntax_is_any(tokens, name, "* const"))
        name++;
    if (name == position + 1)
        return tokens_are_kind(tokens, name, TOKEN_WORD) &&
               !syntax_is_any(tokens, name, "if for while do switch return");
    return tokens_are_kind(tokens, name, TOKEN_WORD) && syntax_is_any(tokens, name + 1, "= ; , [");
}

static size_t after_declarations(const Tokens *tokens, size_t position) {
    while (starts_declaration(tokens, position))
        position = syntax_find(tokens, (Range){position, tokens->count}, ";") + 1;
    return position;
}

/* The place after a token, for a statement like the one that follows it. */
static bool site_after(const Tokens *tokens, size_t position, Site *site) {
    size_t next = first_plain_statement(tokens, position + 1);
    if (next >= tokens->count || syntax_starts_assert(tokens, after_declarations(tokens, position + 1)) ||
        tokens_are(tokens, next, "}"))
        return false;
    size_t line = site_line_after(tokens, position);
    *site = (Site){.offset = line ? line : tokens->items[position].end,
                   .indent = line ? site_indent_of(tokens, next) : NULL};
    return true;
}

bool site_after_declarations(const Tokens *tokens, const Site *site, Site *later, Range *declarations) {
    size_t first = syntax_position_at(tokens, site->offset);
    *declarations = (Range){first, after_declarations(tokens, first)};
    if (declarations->end == first || !site_after(tokens, declarations->end - 1, later))
        return false;
    const char *rest = tokens->text + later->offset + strspn(tokens->text + later->offset, " \t\r");
    later->is_paragraph = later->indent && *rest == '\n';
    later->offset = later->is_paragraph ? (size_t)(rest + 1 - tokens->text) : later->offset;
    return true;
}

bool site_has_late_declaration(const Tokens *tokens) {
    for (size_t open = 0; (open = tokens_find(tokens, open, "{")) < tokens->count; open++) {
        size_t close = tokens_are(tokens, open - 1, ")") ? tokens_closer(tokens, open) : open;
        for (size_t i = after_declarations(tokens, open + 1); i < close; i = tokens_statement_end(tokens, i) + 1)
            if (starts_declaration(tokens, i))
                return true;
    }
    return false;
}

bool site_prefers_declarations_first(const Tokens *tokens) {
    for (size_t i = 0; i < tokens->count; i++)
        if (tokens_are(tokens, i, "for") && starts_declaration(tokens, i + 2))
            return false;
    return true;
}

bool site_in_loop(const Tokens *tokens, size_t keyword, Site *site) {
    bool is_do = tokens_are(tokens, keyword, "do");
    size_t header_end = is_do ? keyword : tokens_closer(tokens, keyword + 1);
    if (tokens_are(tokens, header_end + 1, "{"))
        return site_after(tokens, header_end + 1, site);

    size_t body_end = tokens_statement_end(tokens, header_end + 1);
    if (is_do || body_end >= tokens->count || body_end == header_end + 1 || !site_after(tokens, header_end, site))
        return false;
    size_t line = site->indent ? site_line_after(tokens, body_end) : 0;
    site->open_offset = tokens->items[header_end].end;
    site->close_offset = line ? line : tokens->items[body_end].end;
    site->close_indent = line ? site_indent_of(tokens, keyword) : NULL;
    return true;
}

static bool follows_assert(const Tokens *tokens, size_t statement) {
    if (!tokens_are(tokens, statement - 1, ";"))
        return false;
    size_t first = statement - 1;
    while (first > 0 && !tokens_are(tokens, first - 1, ";") && !tokens_are(tokens, first - 1, "{") &&
           !tokens_are(tokens, first - 1, "}") && !syntax_starts_assert(tokens, first))
        first--;
    return syntax_starts_assert(tokens, first);
}

static void place_before(const Tokens *tokens, size_t statement, Site *site) {
    if (begins_line(tokens, statement))
        *site = (Site){.offset = start_of_line(tokens, statement), .indent = site_indent_of(tokens, statement)};
    else
        *site = (Site){.offset = tokens->items[statement - 1].end};
}

/* After anything but these, the statement may be the whole body of an if or a loop, or have a label. */
bool site_before(const Tokens *tokens, size_t statement, Site *site) {
    bool is_in_block = tokens_are(tokens, statement - 1, ";") || tokens_are(tokens, statement - 1, "{") ||
                       tokens_are(tokens, statement - 1, "}");
    if (!is_in_block || follows_assert(tokens, statement))
        return false;
    place_before(tokens, statement, site);
    return true;
}

/* The last statement of a block that begins a line; the closing brace when there is none. */
static size_t sibling_in_block(const Tokens *tokens, size_t closer) {
    int depth = 0;
    for (size_t i = closer; i-- > 1 && depth >= 0;) {
        bool follows_statement =
            tokens_are(tokens, i - 1, ";") || tokens_are(tokens, i - 1, "{") || tokens_are(tokens, i - 1, "}");
        depth += tokens_are(tokens, i, "}") - tokens_are(tokens, i, "{");
        if (depth == 0 && follows_statement && begins_line(tokens, i))
            return first_plain_statement(tokens, i);
    }
    return closer;
}

bool site_at_slot(const Tokens *tokens, size_t next, Site *site) {
    if (follows_assert(tokens, next) || syntax_starts_assert(tokens, next))
        return false;
    place_before(tokens, next, site);
    if (site->indent && tokens_are(tokens, next, "}")) {
        free(site->indent);
        site->indent = site_indent_of(tokens, sibling_in_block(tokens, next));
    }
    return true;
}

bool site_at_entry(const Tokens *tokens, size_t brace, Site *site) {
    bool calls_constructor = tokens->is_java && tokens_are(tokens, brace + 2, "(") &&
                             (tokens_are(tokens, brace + 1, "this") || tokens_are(tokens, brace + 1, "super"));
    if (!calls_constructor)
        return site_after(tokens, brace, site);

    /* The call's arguments could assign a parameter. */
    size_t closer = tokens_closer(tokens, brace + 2);
    bool is_plain = tokens_find(tokens, brace, "=") > closer && tokens_find(tokens, brace, "+") > closer &&
                    tokens_find(tokens, brace, "-") > closer;
    return is_plain && site_after(tokens, closer + 1, site);
}
