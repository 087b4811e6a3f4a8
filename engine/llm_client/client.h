/* The client for an OpenAI-compatible chat server. Replies come from the local cache when they can, and otherwise from
 * the server, within a budget that all the compiler runs of one build share. No failure is fatal or kept. */
#ifndef HOLDFAST_ENGINE_LLM_CLIENT_CLIENT_H
#define HOLDFAST_ENGINE_LLM_CLIENT_CLIENT_H

#include "common/arena.h"
#include "common/json_fields.h"
#include "common/settings.h"

typedef struct {
    const char *role, *content;
} LlmMessage;

typedef struct {
    LIST(LlmMessage) messages;
    json_object *schema; /* of the reply, or NULL for plain text; a server need not obey it */
    int max_tokens;
    double temperature;
    bool can_shrink;   /* if it is too long, a shorter one follows */
    const char *label; /* names it in a dry run, and is not sent */

    /* What llm_ask fills in, from the current arena. A cached reply has the costs of the request that got it. */
    const char *reply; /* without the model's thinking; NULL when there is none */
    bool truncated;    /* the reply ran out of tokens */
    bool too_long;     /* the server refused or cut a prompt that exceeds its context */
    int prompt_tokens, completion_tokens;
    double seconds;
} LlmRequest;

typedef struct LlmClient LlmClient;

/* NULL without `llm-model`. Loads and opens nothing. */
LlmClient *llm_client_new(const Settings *settings);
void llm_client_free(LlmClient *client);

/* Nothing is awaited for longer than this many seconds from now, whatever the budget. */
void llm_limit_time(LlmClient *client, double seconds);

/* Runs the requests side by side, starting them in order. */
void llm_ask(LlmClient *client, LlmRequest *requests, int count);

/* The one line about the first request that got no reply, or NULL. `client` may be NULL here and below. */
const char *llm_problem(const LlmClient *client);

/* With `dry-run`, the text of the requests that were not sent, or NULL. */
const char *llm_dry_run(const LlmClient *client);

/* The JSON object in a reply, which may stand in a code fence or among prose; or NULL. The caller owns it. */
json_object *llm_reply_object(const char *reply);

#endif
