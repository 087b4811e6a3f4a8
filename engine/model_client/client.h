/* The client for an OpenAI-compatible chat server. Replies come from the local cache when they can, and otherwise from
 * the server, within a budget that all the compiler runs of one build share. No failure is fatal or kept. */
#ifndef HOLDFAST_ENGINE_MODEL_CLIENT_CLIENT_H
#define HOLDFAST_ENGINE_MODEL_CLIENT_CLIENT_H

#include "common/arena.h"
#include "common/json_fields.h"
#include "common/settings.h"

typedef struct {
    const char *role, *content;
} ModelMessage;

typedef struct {
    LIST(ModelMessage) messages;
    json_object *schema; /* of the reply, or NULL for plain text; a server need not obey it */
    int max_tokens;
    double temperature;
    bool can_shrink;   /* if it is too long, a shorter one follows */
    const char *label; /* names it in a dry run, and is not sent */

    /* What model_ask fills in, from the current arena. A cached reply has the costs of the request that got it. */
    const char *reply; /* without the model's thinking; NULL when there is none */
    bool truncated;    /* the reply ran out of tokens */
    bool too_long;     /* the server refused or cut a prompt that exceeds its context */
    int prompt_tokens, completion_tokens;
    double seconds;
} ModelRequest;

typedef struct ModelClient ModelClient;

/* NULL without `llm-model`. Loads and opens nothing. */
ModelClient *model_client_new(const Settings *settings);
void model_client_free(ModelClient *client);

/* Nothing is awaited for longer than this many seconds from now, whatever the budget. */
void model_limit_time(ModelClient *client, double seconds);

/* Runs the requests side by side, starting them in order. */
void model_ask(ModelClient *client, ModelRequest *requests, int count);

/* The one line about the first request that got no reply, or NULL. `client` may be NULL here and below. */
const char *model_problem(const ModelClient *client);

/* With `dry-run`, the text of the requests that were not sent, or NULL. */
const char *model_dry_run(const ModelClient *client);

/* The JSON object in a reply, which may stand in a code fence or among prose; or NULL. The caller owns it. */
json_object *model_reply_object(const char *reply);

#endif
