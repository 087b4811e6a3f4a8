/* Expressions as C and Java write them, parsed but not yet given a meaning. Facts files and a model's replies both come
 * this way. There is no syntax for a side effect other than a call, which each reader must accept or refuse. */
#ifndef HOLDFAST_ENGINE_SYNTAX_SYNTAX_H
#define HOLDFAST_ENGINE_SYNTAX_SYNTAX_H

#include "common/wide.h"

enum { SYNTAX_MAX_LENGTH = 4000, SYNTAX_MAX_DEPTH = 100 };

typedef enum {
    SYNTAX_NUMBER,      /* an integer or a character; `text` keeps its base and suffix */
    SYNTAX_NAME,        /* may begin with a backslash, as \result does */
    SYNTAX_UNARY,       /* `text` is one of ! ~ - + * & */
    SYNTAX_BINARY,      /* `text` is the operator; ==> is implication */
    SYNTAX_CONDITIONAL, /* three parts */
    SYNTAX_CAST,        /* `text` is the type, with single spaces: "unsigned char *" */
    SYNTAX_MEMBER,      /* `text` is ".name" or "->name" */
    SYNTAX_INDEX,       /* the array, then the index */
    SYNTAX_CALL,        /* what is called, then the arguments; \entry(x) is one */
    SYNTAX_FORALL,      /* the bound names, then the body */
} SyntaxKind;

typedef struct Syntax {
    SyntaxKind kind;
    const char *text;
    Wide value;
    LIST(const struct Syntax *) parts;
    int depth;
} Syntax;

/* Parses exactly one expression into the current arena. On NULL, *error names the cause. */
const Syntax *syntax_parse(const char *text, const char **error);

bool syntax_is(const Syntax *syntax, SyntaxKind kind, const char *text);

/* One spelling for all ways to space and bracket an expression. */
const char *syntax_key(const Syntax *syntax);

typedef enum { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_MARK } SyntaxTokenKind;

typedef struct {
    SyntaxTokenKind kind;
    const char *text;
    Wide value;
    int start; /* in bytes */
} SyntaxToken;

typedef LIST(SyntaxToken) SyntaxTokenList;

/* The list ends with TOKEN_END. It is empty after an error. */
SyntaxTokenList syntax_tokens(const char *text, const char **error);

#endif
