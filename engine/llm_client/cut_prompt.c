/* Finds out whether a server read all of a prompt. Ollama fits a prompt into its window, 4K by default, by dropping the
 * earliest messages and then the start of the text, and answers as if nothing had happened.
 *
 * The only trace is a low count of prompt tokens, and only the server knows what the count should be. So a doubtful
 * count is put to a test: the prompt is sent again with a few more words in its first message. If the server reads it
 * all, the count rises. */
#include "engine/llm_client/private.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_WINDOW = 512,
    SMALLEST_OLLAMA_DEFAULT = 2048,
    KEPT_TOKENS = 8, /* how far from a window's size, or from half of it, a cut prompt's count may be */
    MOST_BYTES_PER_TOKEN = 5,
    TEST_REPLY_TOKENS = 16,
    LEAST_RISE = 8,
};

static const char PADDING[] = "\n1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12.";

static bool is_near_a_window(int tokens) {
    for (int64_t window = SMALLEST_WINDOW; window - KEPT_TOKENS <= tokens; window *= 2) {
        if (llabs(window - tokens) <= KEPT_TOKENS)
            return true;
    }
    return false;
}

bool cut_is_possible(const LlmRequest *request, const ChatReply *reply) {
    int64_t bytes = chat_prompt_bytes(request);
    int tokens = reply->prompt_tokens;
    if (!reply->has_counts || bytes <= tokens)
        return false;
    /* After dropping a message, Ollama's count can be anything. */
    if (reply->is_from_ollama && chat_prompt_estimate(request) >= SMALLEST_OLLAMA_DEFAULT)
        return true;
    return is_near_a_window(tokens) || (tokens >= SMALLEST_WINDOW && bytes > (int64_t)tokens * MOST_BYTES_PER_TOKEN);
}

LlmRequest cut_test_request(const LlmRequest *request) {
    LlmRequest test = {.schema = request->schema, .max_tokens = TEST_REPLY_TOKENS, .temperature = request->temperature};
    bool is_padded = false;
    EACH(message, request->messages) {
        LlmMessage copy = *message;
        /* A system message is never dropped. */
        if (!is_padded && strcmp(message->role, "system") != 0) {
            copy.content = arena_format("%s%s", message->content, PADDING);
            is_padded = true;
        }
        PUSH(test.messages, copy);
    }
    return test;
}

bool cut_is_shown(const ChatReply *reply, const ChatReply *test_reply) {
    return !test_reply->has_counts || test_reply->prompt_tokens < reply->prompt_tokens + LEAST_RISE;
}
