/* The statements and scopes of a function, from its tokens. Macros and directives are not expanded, so where one hides
 * the structure, several statements count as one. */
#include "gcc-plugin/source/source.h"

namespace holdfast {

static const int DEEPEST_NESTING = 200;

struct Scanner {
    const Tokens *tokens;
    size_t last; /* the function's closing brace */
    Outline outline;
    int depth;
};

static bool is_any(const Scanner &scanner, size_t position, std::initializer_list<const char *> spellings) {
    for (const char *spelling : spellings) {
        if (tokens_are(scanner.tokens, position, spelling))
            return true;
    }
    return false;
}

static bool has_any(const Scanner &scanner, size_t first, size_t last, std::initializer_list<const char *> spellings) {
    for (size_t i = first; i <= last; i++) {
        if (is_any(scanner, i, spellings))
            return true;
    }
    return false;
}

static size_t closer(const Scanner &scanner, size_t position) {
    return MIN(tokens_closer(scanner.tokens, position), scanner.last);
}

static Span span_of(const Scanner &scanner, size_t first, size_t last) {
    return Span{(int)scanner.tokens->items[first].start, (int)scanner.tokens->items[MIN(last, scanner.last)].end};
}

static size_t skip_labels(const Scanner &scanner, size_t position) {
    const Tokens *tokens = scanner.tokens;
    while (position < scanner.last) {
        if (tokens_are_kind(tokens, position, TOKEN_DIRECTIVE))
            position++;
        else if (tokens_are(tokens, position, "case") ||
                 (tokens_are_kind(tokens, position, TOKEN_WORD) && tokens_are(tokens, position + 1, ":")))
            position = tokens_find(tokens, position, ":") + 1;
        else
            break;
    }
    return MIN(position, scanner.last);
}

static size_t scan_statement(Scanner &scanner, size_t position, int silent_loop);

static bool starts_with_macro_head(const Scanner &scanner, size_t position) {
    if (!tokens_are_kind(scanner.tokens, position, TOKEN_WORD) ||
        is_any(scanner, position, {"if", "for", "while", "do", "switch", "return", "struct", "union", "enum"}))
        return false;
    size_t after = is_any(scanner, position + 1, {"("}) ? closer(scanner, position + 1) + 1 : position + 1;
    return is_any(scanner, after, {"{"});
}

static void scan_block(Scanner &scanner, size_t open, int silent_loop) {
    size_t close = closer(scanner, open);
    for (size_t first = skip_labels(scanner, open + 1); first < close;) {
        size_t index = scanner.outline.phrases.size();
        scanner.outline.phrases.emplace_back();
        size_t last = MIN(scan_statement(scanner, first, silent_loop), close - 1);
        Phrase &phrase = scanner.outline.phrases[index];
        phrase.span = span_of(scanner, first, last);
        phrase.silent_loop = silent_loop;
        phrase.is_loop = is_any(scanner, first, {"for", "while", "do"}) && !has_any(scanner, first, last, {"goto"});
        phrase.is_plain = !is_any(scanner, first, {"{", "else"}) && !starts_with_macro_head(scanner, first);
        bool holds_breaks = phrase.is_loop || is_any(scanner, first, {"switch"});
        phrase.ends_plainly = !has_any(scanner, first, last, {"return", "goto"}) &&
                              (holds_breaks || !has_any(scanner, first, last, {"break"})) &&
                              (phrase.is_loop || !has_any(scanner, first, last, {"continue"}));
        if (last + 1 == close && !is_any(scanner, open - 1, {"("}))
            phrase.closing_brace = (int)scanner.tokens->items[close].start;
        first = skip_labels(scanner, last + 1);
    }
}

/* A test that is one word or number may be a constant, which leaves no code. */
static bool has_running_test(const Scanner &scanner, size_t keyword) {
    size_t first = keyword + 2;
    size_t end = closer(scanner, keyword + 1);
    if (is_any(scanner, keyword, {"for"})) {
        first = tokens_find(scanner.tokens, first, ";") + 1;
        end = MIN(end, tokens_find(scanner.tokens, first, ";"));
    }
    return end > first + 1;
}

static size_t scan_simple(const Scanner &scanner, size_t position) {
    for (size_t i = position; i < scanner.last; i++) {
        if (is_any(scanner, i, {";"}))
            return i;
        if (is_any(scanner, i, {"}"}))
            return MAX(position, i - 1);
        if (is_any(scanner, i, {"(", "[", "{"}))
            i = closer(scanner, i);
    }
    return scanner.last;
}

static size_t scan_compound(Scanner &scanner, size_t position, int silent_loop) {
    int from_here = (int)scanner.tokens->items[position].start;
    if (is_any(scanner, position, {"{"})) {
        scan_block(scanner, position, silent_loop);
        return closer(scanner, position);
    }
    if (is_any(scanner, position, {"do"}))
        return scan_simple(scanner, scan_statement(scanner, position + 1, from_here) + 1);
    if (is_any(scanner, position, {"else"}))
        return scan_statement(scanner, position + 1, silent_loop);
    size_t body = is_any(scanner, position + 1, {"("}) ? closer(scanner, position + 1) + 1 : position + 1;
    if (starts_with_macro_head(scanner, position))
        return scan_statement(scanner, body, from_here);
    if (is_any(scanner, position, {"for", "while"})) {
        size_t last = scan_statement(scanner, body, has_running_test(scanner, position) ? NONE : from_here);
        scanner.outline.scopes.push_back(span_of(scanner, position, last));
        return last;
    }
    if (!is_any(scanner, position, {"if", "switch"}))
        return scan_simple(scanner, position);
    size_t last = scan_statement(scanner, body, silent_loop);
    bool goes_on = is_any(scanner, position, {"if"}) && is_any(scanner, last + 1, {"else"});
    return goes_on ? scan_statement(scanner, last + 1, silent_loop) : last;
}

/* Returns its last token. */
static size_t scan_statement(Scanner &scanner, size_t position, int silent_loop) {
    position = skip_labels(scanner, position);
    if (position >= scanner.last || scanner.depth == DEEPEST_NESTING)
        return scanner.last;
    scanner.depth++;
    size_t last = scan_compound(scanner, position, silent_loop);
    scanner.depth--;
    return last;
}

Outline outline_of(const Definition &definition) {
    Scanner scanner = {&definition.file->tokens, definition.last, Outline(), 0};
    scan_block(scanner, definition.brace, NONE);
    for (size_t i = definition.brace; i < definition.last; i++) {
        if (is_any(scanner, i, {"{"}))
            scanner.outline.scopes.push_back(span_of(scanner, i, closer(scanner, i)));
    }
    return scanner.outline;
}

} // namespace holdfast
