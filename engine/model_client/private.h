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

/* client.c */
void client_note(ModelClient *client, const char *cause);
void client_keep_reply(ModelClient *client, const ModelRequest *request);

/* send.c */
void client_send(ModelClient *client, RequestList requests);

/* chat.c. A dialect is a set of the ways in which a server departs from the plain request. */
enum {
    DIALECT_COMPLETION_TOKENS = 1,
    DIALECT_NO_TEMPERATURE = 2,
    DIALECT_NO_SCHEMA = 4,
    DIALECT_NO_SYSTEM = 8,
};

const char *chat_url(const char *base);
const char *chat_body(const char *model, const ModelRequest *request, unsigned dialect);
/* An estimate of the most that the request can cost. */
int64_t chat_token_bound(const ModelRequest *request, unsigned dialect);
/* Fills in the request from a 200's body. Returns why it holds no reply, or NULL. */
const char *chat_read_reply(const char *body, ModelRequest *request);

typedef struct {
    const char *message; /* the server's own words, shortened; may be empty */
    unsigned dialect;    /* what would satisfy it */
    bool too_long;
} ChatError;

ChatError chat_read_error(const char *body);

/* HOLDFAST_LLM_KEY, or NULL. */
const char *chat_key(void);

#endif
