/* Answers requests from the cache of replies, or shows them in a dry run, and hands the rest on to be sent. */
#include "common/alloc.h"
#include "common/llm_failure.h"
#include "engine/llm_client/private.h"

#include <stdlib.h>
#include <string.h>

LlmClient *llm_client_new(const Settings *settings) {
    if (!settings_text(settings, "llm-model"))
        return NULL;
    LlmClient *client = alloc_zeroed(sizeof *client);
    client->settings = settings;
    client->cache = cache_open(settings_text(settings, "cache-dir"), settings_number(settings, "cache-size"));
    return client;
}

void llm_client_free(LlmClient *client) {
    if (!client)
        return;
    http_close(client->http);
    ledger_close(client->ledger);
    cache_close(client->cache);
    free(client->problem);
    free(client->dry_run);
    free(client);
}

void llm_limit_time(LlmClient *client, double seconds) {
    client->deadline = http_now() + (int64_t)(seconds * 1000);
}

const char *llm_problem(const LlmClient *client) {
    if (!client)
        return NULL;
    return client->problem ? client->problem : cache_problem(client->cache);
}

const char *llm_dry_run(const LlmClient *client) {
    return client ? client->dry_run : NULL;
}

static void show_lines(LlmClient *client, const char *text) {
    size_t size = client->dry_run ? strlen(client->dry_run) : 0;
    for (char *rest = arena_format("%s", text); rest;) {
        char *raw = strsep(&rest, "\n");
        for (char *blank = strpbrk(raw, "\t\r"); blank; blank = strpbrk(blank, "\t\r"))
            *blank = ' ';
        char *line = alloc_printable(raw);
        client->dry_run = alloc_resize(client->dry_run, size + strlen(line) + 2, 1);
        size = (size_t)(stpcpy(stpcpy(client->dry_run + size, line), "\n") - client->dry_run);
        free(line);
    }
}

static void show(LlmClient *client, const LlmRequest *request) {
    const char *url = settings_text(client->settings, "llm-url");
    char *origin = url ? http_origin(url) : alloc_copy("no server");
    show_lines(client, arena_format("=== %s (model %s at %s, up to %d tokens back)",
                                    request->label ? request->label : "request",
                                    settings_text(client->settings, "llm-model"), origin, request->max_tokens));
    free(origin);
    EACH(message, request->messages)
        show_lines(client, arena_format("--- %s\n%s", message->role, message->content));
    if (request->schema)
        show_lines(client, arena_format("--- schema\n%s", json_object_to_json_string(request->schema)));
}

static void copy_reply(LlmRequest *to, const LlmRequest *from) {
    LlmRequest copy = *from;
    copy.messages = to->messages;
    copy.schema = to->schema;
    copy.label = to->label;
    copy.can_shrink = to->can_shrink;
    *to = copy;
}

/* Equal requests are sent once: the cache can hold only one reply, and a second build must see what this one saw. */
static void send_distinct(LlmClient *client, RequestList requests) {
    json_object *first_with_body = json_object_new_object();
    int *original = NEW(int, requests.count);
    RequestList distinct = {0};
    for (int i = 0; i < requests.count; i++) {
        const char *body = client_plain_body(client, requests.at[i]);
        original[i] = json_int(json_field(first_with_body, body), i);
        json_set_int(first_with_body, body, original[i]);
        if (original[i] == i)
            PUSH(distinct, requests.at[i]);
    }
    json_object_put(first_with_body);
    client_send(client, distinct);
    for (int i = 0; i < requests.count; i++)
        copy_reply(requests.at[i], requests.at[original[i]]);
}

void llm_ask(LlmClient *client, LlmRequest *requests, int count) {
    RequestList missing = {0};
    for (LlmRequest *request = requests; request < requests + count; request++) {
        copy_reply(request, &(LlmRequest){.max_tokens = request->max_tokens, .temperature = request->temperature});
        if (!client_find_reply(client, request))
            PUSH(missing, request);
    }
    if (settings_flag(client->settings, "dry-run")) {
        EACH(request, missing)
            show(client, *request);
    } else if (missing.count > 0 && !settings_text(client->settings, "llm-url")) {
        client_note(client, "llm-url is not set, and the cache lacks a reply");
    } else if (missing.count > 0) {
        send_distinct(client, missing);
    }
    cache_flush(client->cache); /* which also makes its folder */
    if (client->problem && client->ledger)
        llm_failure_note(client->settings);
}
