/* What the files of the model client share. */
#ifndef HOLDFAST_ENGINE_LLM_CLIENT_PRIVATE_H
#define HOLDFAST_ENGINE_LLM_CLIENT_PRIVATE_H

#include "cache/cache.h"
#include "common/http.h"
#include "engine/llm_client/client.h"
#include "engine/llm_client/ledger.h"

struct LlmClient {
    const Settings *settings;
    Cache *cache; /* its own, so that no reply reaches a remote cache */
    Http *http;   /* these two are made by the first request that is sent */
    Ledger *ledger;
    int64_t deadline; /* a time of http_now, or 0 */
    char *problem, *dry_run;
};

typedef LIST(LlmRequest *) RequestList;

/* replies.c */
const char *client_plain_body(const LlmClient *client, const LlmRequest *request);
bool client_find_reply(LlmClient *client, LlmRequest *request);
void client_keep_reply(LlmClient *client, const LlmRequest *request);

/* send.c */
void client_note(LlmClient *client, const char *cause);
void client_send(LlmClient *client, RequestList requests);

/* chat.c */
typedef struct {
    const char *text;    /* without the model's thinking */
    const char *problem; /* why the text is no reply, or NULL */
    bool is_chat;        /* false for a body of another shape */
    bool truncated;
    bool shows_thinking;
    bool is_from_ollama;
    bool has_counts;                      /* else the two below are estimates */
    int prompt_tokens, completion_tokens; /* the latter with the thinking */
} ChatReply;

const char *chat_url(const char *base);
const char *chat_body(const char *model, const LlmRequest *request, Dialect dialect);
int64_t chat_prompt_bytes(const LlmRequest *request);
/* In tokens, and rather too many than too few. */
int chat_prompt_estimate(const LlmRequest *request);
/* Reads the body of a 200. */
ChatReply chat_read_reply(const char *body, const LlmRequest *request);

/* HOLDFAST_LLM_KEY, or NULL. */
const char *chat_key(void);
const char *chat_without_key(const char *text);

/* chat_error.c */
typedef struct {
    const char *message; /* the server's own words, shortened; may be empty */
    int64_t wait_ms;     /* how long it asks to wait, or -1 */
    bool is_about_key, is_loading;
    bool prompt_is_too_long, limit_is_too_high; /* both, when it is their sum that does not fit */
    unsigned quirk;                             /* what would satisfy it otherwise, or 0 */
} ChatError;

ChatError chat_read_error(const HttpReply *reply);

/* cut_prompt.c: when a cut is possible, the reply to the test request shows whether there was one. */
bool cut_is_possible(const LlmRequest *request, const ChatReply *reply);
LlmRequest cut_test_request(const LlmRequest *request);
bool cut_is_shown(const ChatReply *reply, const ChatReply *test_reply);

#endif
