/* How a dialect changes. Requests run side by side, so several may teach the same lesson: each step starts from what
 * the failed request was sent with, and so is taken only once. */
#include "engine/llm_client/dialect.h"

enum { FEWEST_TOKENS = 256, THINKING_TOKENS = 4096, LONG_THINKING_TOKENS = 16384 };

int dialect_token_limit(Dialect dialect, int reply_tokens) {
    int limit = reply_tokens + dialect.thinking_tokens;
    return dialect.most_tokens > 0 && dialect.most_tokens < limit ? dialect.most_tokens : limit;
}

static void allow_at_least(Dialect *dialect, int thinking_tokens) {
    if (dialect->thinking_tokens < thinking_tokens)
        dialect->thinking_tokens = thinking_tokens;
}

void dialect_add_quirk(Dialect *dialect, unsigned quirk) {
    dialect->quirks |= quirk;
    /* The servers that insist on that name do so for models that think. */
    if (quirk & QUIRK_COMPLETION_TOKENS)
        allow_at_least(dialect, THINKING_TOKENS);
}

bool dialect_lower_limit(Dialect *dialect, int refused_limit) {
    int half = refused_limit / 2;
    if (half < FEWEST_TOKENS)
        return false;
    if (dialect->most_tokens == 0 || half < dialect->most_tokens)
        dialect->most_tokens = half;
    return true;
}

bool dialect_allow_thinking(Dialect *dialect, Dialect sent, int reply_tokens, int spent_tokens) {
    int limit = dialect_token_limit(sent, reply_tokens);
    if (limit == sent.most_tokens || sent.thinking_tokens >= LONG_THINKING_TOKENS)
        return false;
    /* Not every server counts thinking where we can see it, so the first step needs no evidence. The second does. */
    if (sent.thinking_tokens > 0 && spent_tokens < sent.thinking_tokens)
        return false;
    allow_at_least(dialect, sent.thinking_tokens > 0 ? LONG_THINKING_TOKENS : THINKING_TOKENS);
    return true;
}
