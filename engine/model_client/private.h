/* What the files of the model client share. */
#ifndef HOLDFAST_ENGINE_MODEL_CLIENT_PRIVATE_H
#define HOLDFAST_ENGINE_MODEL_CLIENT_PRIVATE_H

#include "cache/cache.h"
#include "common/http.h"
#include "engine/model_client/client.h"
#include "engine/model_client/ledger.h"

struct ModelClient {
    const Settings *settings;
    Cache *cache; /* its own, so that no reply reaches a remote cache */
    Http *http;   /* these two are made by the first request that is sent */
    Ledger *ledger;
    int64_t deadline; /* a time of http_now, or 0 */
    char *problem, *dry_run;
};

typedef LIST(ModelRequest *) RequestList;

/* replies.c */
const char *client_plain_body(const ModelClient *client, const ModelRequest *request);
bool client_find_reply(ModelClient *client, ModelRequest *request);
void client_keep_reply(ModelClient *client, const ModelRequest *request);

/* send.c */
void client_note(ModelClient *client, const char *cause);
void client_send(ModelClient *client, RequestList requests);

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
const char *chat_body(const char *model, const ModelRequest *request, Dialect dialect);
int64_t chat_prompt_bytes(const ModelRequest *request);
/* In tokens, and rather too many than too few. */
int chat_prompt_estimate(const ModelRequest *request);
/* Reads the body of a 200. */
ChatReply chat_read_reply(const char *body, const ModelRequest *request);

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
bool cut_is_possible(const ModelRequest *request, const ChatReply *reply);
ModelRequest cut_test_request(const ModelRequest *request);
bool cut_is_shown(const ChatReply *reply, const ChatReply *test_reply);

#endif
