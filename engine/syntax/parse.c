/* A recursive-descent parser for expressions. After the first error it only unwinds. */
#include "engine/syntax/syntax.h"

#include <string.h>

typedef struct {
    const SyntaxToken *next;
    const char *error;
    int nesting;
} Parser;

/* Loosest first. */
static const char *const BINARY_LEVELS[] = {
    " || ", " && ", " | ", " ^ ", " & ", " == != ", " < <= > >= ", " << >> >>> ", " + - ", " * / % ", NULL};
static const char TYPE_WORDS[] = " char short int long signed unsigned byte _Bool ";

static bool is_listed(const char *list, const char *word) {
    return *word && strstr(list, arena_format(" %s ", word));
}

static bool is_mark(const SyntaxToken *token, const char *mark) {
    return token->kind == TOKEN_MARK && strcmp(token->text, mark) == 0;
}

static bool take(Parser *parser, const char *mark) {
    bool is_there = !parser->error && is_mark(parser->next, mark);
    parser->next += is_there;
    return is_there;
}

static void expected(Parser *parser, const char *what) {
    if (parser->error)
        return;
    parser->error = parser->next->kind == TOKEN_END ? arena_format("expected %s at the end", what)
                                                    : arena_format("expected %s before '%s'", what, parser->next->text);
}

static void require(Parser *parser, const char *mark) {
    if (!take(parser, mark))
        expected(parser, arena_format("'%s'", mark));
}

static void limit_depth(Parser *parser, int depth) {
    if (depth > SYNTAX_MAX_DEPTH && !parser->error)
        parser->error = arena_format("it is nested more than %d deep", SYNTAX_MAX_DEPTH);
}

static void add_part(Parser *parser, Syntax *whole, const Syntax *part) {
    PUSH(whole->parts, part);
    whole->depth = part->depth >= whole->depth ? part->depth + 1 : whole->depth;
    limit_depth(parser, whole->depth);
}

static Syntax *node(Parser *parser, SyntaxKind kind, const char *text, const Syntax *first) {
    Syntax *syntax = NEW(Syntax, 1);
    *syntax = (Syntax){.kind = kind, .text = text};
    if (first)
        add_part(parser, syntax, first);
    return syntax;
}

static Syntax *name(Parser *parser) {
    if (parser->next->kind != TOKEN_NAME)
        expected(parser, "a name or a number");
    return node(parser, SYNTAX_NAME, parser->error ? "" : (parser->next++)->text, NULL);
}

static const Syntax *expression(Parser *parser);

static const Syntax *primary(Parser *parser) {
    if (take(parser, "(")) {
        const Syntax *inside = expression(parser);
        require(parser, ")");
        return inside;
    }
    if (parser->next->kind != TOKEN_NUMBER)
        return name(parser);
    Syntax *number = node(parser, SYNTAX_NUMBER, parser->next->text, NULL);
    number->value = (parser->next++)->value;
    return number;
}

static const Syntax *call(Parser *parser, const Syntax *callee) {
    Syntax *whole = node(parser, SYNTAX_CALL, "", callee);
    if (take(parser, ")"))
        return whole;
    do
        add_part(parser, whole, expression(parser));
    while (take(parser, ","));
    require(parser, ")");
    return whole;
}

static const Syntax *postfix(Parser *parser) {
    const Syntax *syntax = primary(parser);
    for (;;) {
        const char *mark = parser->next->text;
        if (take(parser, ".") || take(parser, "->")) {
            syntax = node(parser, SYNTAX_MEMBER, arena_format("%s%s", mark, name(parser)->text), syntax);
        } else if (take(parser, "[")) {
            Syntax *element = node(parser, SYNTAX_INDEX, "", syntax);
            add_part(parser, element, expression(parser));
            require(parser, "]");
            syntax = element;
        } else if (take(parser, "(")) {
            syntax = call(parser, syntax);
        } else {
            return syntax;
        }
    }
}

/* Without the declarations, `(T) -x` cannot be told from a subtraction, and is taken for one. */
static const char *take_cast(Parser *parser) {
    const SyntaxToken *first = parser->next + 1;
    if (!is_mark(parser->next, "(") || first->kind != TOKEN_NAME)
        return NULL;
    const char *type = first->text;
    const SyntaxToken *end = first + 1;
    for (; end->kind == TOKEN_NAME; end++)
        type = arena_format("%s %s", type, end->text);
    for (; is_mark(end, "*"); end++)
        type = arena_format("%s *", type);
    if (!is_mark(end, ")"))
        return NULL;
    const SyntaxToken *after = end + 1;
    bool starts_operand = after->kind == TOKEN_NAME || after->kind == TOKEN_NUMBER || is_listed(" ( ! ~ ", after->text);
    if (end == first + 1 && !starts_operand && !is_listed(TYPE_WORDS, type))
        return NULL;
    parser->next = after;
    return type;
}

static const Syntax *unary(Parser *parser) {
    limit_depth(parser, ++parser->nesting);
    const char *mark = parser->next->text;
    const char *type = parser->error ? NULL : take_cast(parser);
    const Syntax *syntax;
    if (parser->error)
        syntax = name(parser);
    else if (type)
        syntax = node(parser, SYNTAX_CAST, type, unary(parser));
    else if (is_listed(" ! ~ - + * & ", mark) && take(parser, mark))
        syntax = node(parser, SYNTAX_UNARY, mark, unary(parser));
    else
        syntax = postfix(parser);
    parser->nesting--;
    return syntax;
}

static const Syntax *binary(Parser *parser, const char *const *level) {
    if (!*level)
        return unary(parser);
    const Syntax *left = binary(parser, level + 1);
    for (const char *mark = parser->next->text; is_listed(*level, mark) && take(parser, mark);
         mark = parser->next->text) {
        Syntax *both = node(parser, SYNTAX_BINARY, mark, left);
        add_part(parser, both, binary(parser, level + 1));
        left = both;
    }
    return left;
}

static const Syntax *quantified(Parser *parser) {
    Syntax *whole = node(parser, SYNTAX_FORALL, (parser->next++)->text, NULL);
    do
        add_part(parser, whole, name(parser));
    while (take(parser, ","));
    require(parser, ";");
    add_part(parser, whole, expression(parser));
    return whole;
}

static const Syntax *conditional_or_implication(Parser *parser) {
    const Syntax *first = binary(parser, BINARY_LEVELS);
    Syntax *whole;
    if (take(parser, "==>")) {
        whole = node(parser, SYNTAX_BINARY, "==>", first);
    } else if (take(parser, "?")) {
        whole = node(parser, SYNTAX_CONDITIONAL, "?", first);
        add_part(parser, whole, expression(parser));
        require(parser, ":");
    } else {
        return first;
    }
    add_part(parser, whole, expression(parser));
    return whole;
}

static const Syntax *expression(Parser *parser) {
    limit_depth(parser, ++parser->nesting);
    bool is_quantified = !parser->error && strcmp(parser->next->text, "\\forall") == 0;
    const Syntax *syntax = is_quantified ? quantified(parser) : conditional_or_implication(parser);
    parser->nesting--;
    return syntax;
}

const Syntax *syntax_parse(const char *text, const char **error) {
    SyntaxTokenList tokens = syntax_tokens(text, error);
    if (tokens.count == 0)
        return NULL;
    Parser parser = {.next = tokens.at};
    const Syntax *syntax = expression(&parser);
    if (parser.next->kind != TOKEN_END)
        expected(&parser, "the end");
    *error = parser.error;
    return parser.error ? NULL : syntax;
}

bool syntax_is(const Syntax *syntax, SyntaxKind kind, const char *text) {
    return syntax->kind == kind && strcmp(syntax->text, text) == 0;
}

const char *syntax_key(const Syntax *syntax) {
    if (syntax->parts.count == 0)
        return syntax->text;
    const char *key = arena_format("(%d%s", syntax->kind, syntax->text);
    EACH(part, syntax->parts)
        key = arena_format("%s %s", key, syntax_key(*part));
    return arena_format("%s)", key);
}
