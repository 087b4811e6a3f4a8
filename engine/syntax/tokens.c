/* Splits an expression into names, numbers and marks, and says why anything else cannot be part of one. */
#include "engine/syntax/syntax.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

/* Longest first. */
static const char *const MARKS[] = {
    ">>>=", "==>", ">>>", "<<=", ">>=", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
    "+=",   "-=",  "*=",  "/=",  "%=",  "&=", "|=", "^=", "+",  "-",  "*",  "/",  "%",  "&",  "|",  "^",
    "~",    "!",   "<",   ">",   "(",   ")",  "[",  "]",  ".",  ",",  "?",  ":",  ";",  "=",  NULL};

static bool is_name_letter(char letter) {
    return isalnum((unsigned char)letter) || letter == '_' || letter == '$' || (unsigned char)letter >= 0x80;
}

static bool changes_a_variable(const char *mark) {
    size_t length = strlen(mark);
    bool compares = length == 2 && strchr("=!<>", mark[0]);
    return (mark[length - 1] == '=' && !compares) || strcmp(mark, "++") == 0 || strcmp(mark, "--") == 0;
}

static int digit_value(char letter) {
    if (!isxdigit((unsigned char)letter))
        return INT32_MAX;
    return isdigit((unsigned char)letter) ? letter - '0' : tolower((unsigned char)letter) - 'a' + 10;
}

static bool read_integer(const char *text, Wide *value) {
    int base = text[0] == '0' ? 8 : 10;
    if (base == 8 && text[1] && strchr("xXbB", text[1])) {
        base = tolower((unsigned char)text[1]) == 'x' ? 16 : 2;
        text += 2;
    }
    const char *digits = text;
    for (*value = 0; digit_value(*text) < base || (*text == '_' && text > digits); text++) {
        if (*text != '_' && (!wide_multiply(*value, base, value) || !wide_add(*value, digit_value(*text), value)))
            return false;
    }
    return text > digits && strlen(text) <= 3 && strspn(text, "uUlL") == strlen(text);
}

/* Returns the literal's length, or 0. */
static int read_character(const char *text, Wide *value) {
    static const char letters[] = "ntr0\\'\"fb";
    static const char meanings[] = "\n\t\r\0\\'\"\f\b";
    const char *escape = text[1] == '\\' && text[2] ? strchr(letters, text[2]) : NULL;
    if (escape && text[3] == '\'') {
        *value = (unsigned char)meanings[escape - letters];
        return 4;
    }
    *value = (unsigned char)text[1];
    return *value >= ' ' && *value <= '~' && !strchr("\\'", text[1]) && text[2] == '\'' ? 3 : 0;
}

static const char *read_word(const char *text, SyntaxToken *token) {
    bool is_number = isdigit((unsigned char)text[0]);
    int length = 1;
    while (is_name_letter(text[length]) || (is_number && text[length] == '.'))
        length++;
    token->kind = is_number ? TOKEN_NUMBER : TOKEN_NAME;
    token->text = arena_format("%.*s", length, text);
    if (is_number && !read_integer(token->text, &token->value))
        return arena_format("%s is not an integer of a usable size", token->text);
    return NULL;
}

/* Returns an error, or NULL. */
static const char *read_token(const char *text, SyntaxToken *token) {
    if (is_name_letter(text[0]) || (text[0] == '\\' && isalpha((unsigned char)text[1])))
        return read_word(text, token);
    if (text[0] == '\'') {
        int length = read_character(text, &token->value);
        token->kind = TOKEN_NUMBER;
        token->text = arena_format("%.*s", length, text);
        return length == 0 ? "a character literal is malformed or not plain ASCII" : NULL;
    }
    for (const char *const *mark = MARKS; *mark; mark++) {
        if (strncmp(text, *mark, strlen(*mark)) == 0) {
            token->kind = TOKEN_MARK;
            token->text = *mark;
            return changes_a_variable(*mark) ? arena_format("'%s' changes a variable", *mark) : NULL;
        }
    }
    if (text[0] == '"')
        return "it has a string literal";
    return isgraph((unsigned char)text[0]) ? arena_format("'%c' is no part of an expression", text[0])
                                           : "it has a control character";
}

SyntaxTokenList syntax_tokens(const char *text, const char **error) {
    SyntaxTokenList tokens = {0};
    *error = strlen(text) > SYNTAX_MAX_LENGTH ? arena_format("it is longer than %d bytes", SYNTAX_MAX_LENGTH) : NULL;
    for (const char *rest = text; !*error;) {
        rest += strspn(rest, " \t\r\n");
        SyntaxToken token = {TOKEN_END, "", 0, (int)(rest - text)};
        *error = *rest ? read_token(rest, &token) : NULL;
        PUSH(tokens, token);
        if (!*rest)
            return tokens;
        rest += strlen(token.text);
    }
    return (SyntaxTokenList){0};
}
