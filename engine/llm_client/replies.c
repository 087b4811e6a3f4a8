/* The cache of replies, by the hash of each request. */
#include "engine/llm_client/private.h"

#include <nettle/sha2.h>
#include <stdlib.h>
#include <string.h>

#define REPLY_FORMAT "holdfast-reply 1\n"

const char *client_plain_body(const LlmClient *client, const LlmRequest *request) {
    return chat_body(settings_text(client->settings, "llm-model"), request, (Dialect){0});
}

/* The URL and the dialect stay out of the key, so that replies can be used with no server at all. */
static void reply_key(const LlmClient *client, const LlmRequest *request, uint8_t key[CACHE_KEY_SIZE]) {
    const char *text = arena_format(REPLY_FORMAT "%s", client_plain_body(client, request));
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, strlen(text), (const uint8_t *)text);
    sha256_digest(&hash, CACHE_KEY_SIZE, key);
}

void client_keep_reply(LlmClient *client, const LlmRequest *request) {
    json_object *entry = json_object_new_object();
    json_set_text(entry, "reply", request->too_long ? "" : request->reply);
    json_set_flag(entry, "too_long", request->too_long);
    json_set_flag(entry, "truncated", request->truncated);
    json_set_int(entry, "prompt_tokens", request->prompt_tokens);
    json_set_int(entry, "completion_tokens", request->completion_tokens);
    json_set_int(entry, "milliseconds", (int)(request->seconds * 1000 + 0.5));
    const char *text = json_object_to_json_string_ext(entry, JSON_C_TO_STRING_PLAIN);
    uint8_t key[CACHE_KEY_SIZE];
    reply_key(client, request, key);
    cache_put(client->cache, key, text, strlen(text));
    json_object_put(entry);
}

bool client_find_reply(LlmClient *client, LlmRequest *request) {
    uint8_t key[CACHE_KEY_SIZE];
    reply_key(client, request, key);
    char *text = cache_get(client->cache, key, NULL);
    if (!text)
        return false;
    json_object *entry = json_tokener_parse(text);
    const char *reply = json_text(json_field(entry, "reply"), NULL);
    bool is_valid = reply != NULL;
    if (is_valid) {
        request->too_long = json_flag(entry, "too_long");
        request->reply = request->too_long ? NULL : arena_format("%s", reply);
        request->truncated = json_flag(entry, "truncated");
        request->prompt_tokens = json_int(json_field(entry, "prompt_tokens"), 0);
        request->completion_tokens = json_int(json_field(entry, "completion_tokens"), 0);
        request->seconds = json_int(json_field(entry, "milliseconds"), 0) / 1000.0;
    } else {
        cache_reject(client->cache, key);
    }
    json_object_put(entry);
    free(text);
    return is_valid;
}
