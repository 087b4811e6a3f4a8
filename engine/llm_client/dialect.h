/* The ways in which a server departs from the plain request. A build learns them from its refusals and replies. */
#ifndef HOLDFAST_ENGINE_LLM_CLIENT_DIALECT_H
#define HOLDFAST_ENGINE_LLM_CLIENT_DIALECT_H

#include <stdbool.h>

enum {
    QUIRK_COMPLETION_TOKENS = 1, /* the limit is called max_completion_tokens */
    QUIRK_NO_TEMPERATURE = 2,
    QUIRK_NO_SCHEMA = 4,
    QUIRK_NO_SYSTEM = 8,
};

typedef struct {
    unsigned quirks;
    int thinking_tokens; /* added to a reply's limit, for a model whose thinking counts against that */
    int most_tokens;     /* the highest limit that the server may take, or 0 */
} Dialect;

/* The limit to send for a reply of `reply_tokens`. */
int dialect_token_limit(Dialect dialect, int reply_tokens);

void dialect_add_quirk(Dialect *dialect, unsigned quirk);

/* Keeps later limits well under one that was refused. False when that would leave too little for a reply. */
bool dialect_lower_limit(Dialect *dialect, int refused_limit);

/* Leaves more room for thinking than a request had that was `sent`, and ran out after `spent_tokens`. False when more
 * cannot be had, or would not help. */
bool dialect_allow_thinking(Dialect *dialect, Dialect sent, int reply_tokens, int spent_tokens);

#endif
