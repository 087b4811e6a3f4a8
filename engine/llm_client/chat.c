/* The chat API's JSON: writing a request in a server's dialect, and reading a reply. Whatever a server says goes
 * through chat_without_key, which removes an echo of the key. */
#include "common/alloc.h"
#include "engine/llm_client/private.h"

#include <stdlib.h>
#include <string.h>

enum {
    BYTES_PER_TOKEN = 3,
    SHORTEST_SECRET = 8, /* local servers take any key, and "x" must not be cut out of replies */
    MOST_OBJECT_STARTS = 64,
};

static const char BLANKS[] = " \t\r\n";

/* A pasted key often has a blank at one end, which a server drops before it echoes the key. */
const char *chat_key(void) {
    const char *key = getenv("HOLDFAST_LLM_KEY");
    key = key ? key + strspn(key, BLANKS) : "";
    int length = (int)strlen(key);
    while (length > 0 && strchr(BLANKS, key[length - 1]))
        length--;
    return length > 0 ? arena_format("%.*s", length, key) : NULL;
}

const char *chat_without_key(const char *text) {
    char *copy = arena_format("%s", text);
    const char *key = chat_key();
    size_t length = key ? strlen(key) : 0;
    for (char *echo = copy; length >= SHORTEST_SECRET && (echo = strstr(echo, key)); echo += length)
        memset(echo, '*', length);
    return copy;
}

const char *chat_url(const char *base) {
    int query = (int)strcspn(base, "?#");
    int end = query;
    while (end > 0 && base[end - 1] == '/')
        end--;
    return arena_format("%.*s/chat/completions%s", end, base, base + query);
}

/* Servers refuse JSON that is not UTF-8, and old source files are often in Latin-1. */
static const char *as_utf8(const char *text) {
    char *copy = arena_format("%s", text);
    char *end = copy;
    while (*text) {
        size_t run = 0;
        while ((unsigned char)text[run] >= 0x80)
            run++;
        if (run == 0) {
            *end++ = *text++;
            continue;
        }
        char *valid = alloc_printable(arena_format("%.*s", (int)run, text));
        end = stpcpy(end, valid);
        text += run;
        free(valid);
    }
    *end = '\0';
    return copy;
}

static void add_messages(json_object *list, const LlmRequest *request, Dialect dialect) {
    const char *preface = "";
    EACH(message, request->messages) {
        if ((dialect.quirks & QUIRK_NO_SYSTEM) && strcmp(message->role, "system") == 0) {
            preface = arena_format("%s%s\n\n", preface, message->content);
            continue;
        }
        json_object *json = json_append_object(list);
        json_set_text(json, "role", message->role);
        json_set_text(json, "content", as_utf8(arena_format("%s%s", preface, message->content)));
        preface = "";
    }
}

static json_object *response_format(json_object *schema) {
    json_object *named = json_object_new_object();
    json_set_text(named, "name", "reply");
    json_object_object_add(named, "schema", json_object_get(schema));
    json_object *format = json_object_new_object();
    json_set_text(format, "type", "json_schema");
    json_object_object_add(format, "json_schema", named);
    return format;
}

const char *chat_body(const char *model, const LlmRequest *request, Dialect dialect) {
    json_object *body = json_object_new_object();
    json_set_text(body, "model", model);
    add_messages(json_set_array(body, "messages"), request, dialect);
    json_set_int(body, dialect.quirks & QUIRK_COMPLETION_TOKENS ? "max_completion_tokens" : "max_tokens",
                 dialect_token_limit(dialect, request->max_tokens));
    if (!(dialect.quirks & QUIRK_NO_TEMPERATURE))
        json_object_object_add(
            body, "temperature",
            json_object_new_double_s(request->temperature, arena_format("%g", request->temperature)));
    if (request->schema && !(dialect.quirks & QUIRK_NO_SCHEMA))
        json_object_object_add(body, "response_format", response_format(request->schema));
    int style = JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE;
    const char *text = arena_format("%s", json_object_to_json_string_ext(body, style));
    json_object_put(body);
    return text;
}

int64_t chat_prompt_bytes(const LlmRequest *request) {
    size_t bytes = 0;
    EACH(message, request->messages)
        bytes += strlen(message->role) + strlen(message->content);
    return (int64_t)bytes;
}

int chat_prompt_estimate(const LlmRequest *request) {
    return (int)(chat_prompt_bytes(request) / BYTES_PER_TOKEN) + 1;
}

/* `reasoning` and `reasoning_content` are not part of the text. A chat template may have opened <think> in the prompt.
 */
static const char *without_thinking(const char *text) {
    const char *end = strstr(text, "</think>");
    if (end)
        text = end + strlen("</think>");
    text += strspn(text, " \t\r\n");
    return strncmp(text, "<think>", strlen("<think>")) == 0 ? "" : text;
}

static const char *content_text(json_object *content) {
    const char *text = json_text(content, "");
    for (int i = 0; i < json_count(content); i++) {
        json_object *part = json_item(content, i);
        if (strcmp(json_text(json_field(part, "type"), ""), "text") == 0)
            text = arena_format("%s%s", text, json_text(json_field(part, "text"), ""));
    }
    return text;
}

static int token_count(json_object *usage, const char *name, int estimate) {
    int count = json_int(json_field(usage, name), 0);
    return count > 0 ? count : estimate;
}

static bool is_orderly_end(const char *finish) {
    static const char ORDERLY[] = "  stop length eos eos_token end_turn stop_sequence complete ";
    return strcasestr(ORDERLY, arena_format(" %s ", finish)) != NULL;
}

static bool has_text(json_object *object, const char *name) {
    return *json_text(json_field(object, name), "") != '\0';
}

/* OpenAI counts thinking among the completion's tokens. Gemini counts it only in the total. */
static void read_usage(json_object *usage, const LlmRequest *request, const char *content, ChatReply *reply) {
    reply->has_counts = token_count(usage, "prompt_tokens", 0) > 0;
    reply->prompt_tokens = token_count(usage, "prompt_tokens", chat_prompt_estimate(request));
    reply->completion_tokens = token_count(usage, "completion_tokens", (int)(strlen(content) / BYTES_PER_TOKEN));
    int beyond_prompt = token_count(usage, "total_tokens", 0) - reply->prompt_tokens;
    if (reply->has_counts && beyond_prompt > reply->completion_tokens) {
        reply->completion_tokens = beyond_prompt;
        reply->shows_thinking = true;
    }
    reply->shows_thinking |= token_count(json_field(usage, "completion_tokens_details"), "reasoning_tokens", 0) > 0;
}

ChatReply chat_read_reply(const char *body, const LlmRequest *request) {
    json_object *json = json_tokener_parse(body);
    json_object *choice = json_item(json_field(json, "choices"), 0);
    json_object *message = json_field(choice, "message");
    const char *content = chat_without_key(content_text(json_field(message, "content")));
    const char *finish = json_text(json_field(choice, "finish_reason"), "");
    ChatReply reply = {
        .text = without_thinking(content),
        .is_chat = choice != NULL,
        .truncated = strcmp(finish, "length") == 0,
        .shows_thinking =
            has_text(message, "reasoning") || has_text(message, "reasoning_content") || strstr(content, "think>"),
        .is_from_ollama = strcmp(json_text(json_field(json, "system_fingerprint"), ""), "fp_ollama") == 0,
    };
    if (choice)
        read_usage(json_field(json, "usage"), request, content, &reply);
    if (!choice)
        reply.problem = "sent something that is no chat reply";
    else if (!is_orderly_end(finish))
        reply.problem = "broke off a reply";
    else if (*reply.text == '\0')
        reply.problem = reply.truncated ? "ran out of tokens before it began a reply" : "sent an empty reply";
    json_object_put(json);
    return reply;
}

json_object *llm_reply_object(const char *reply) {
    json_tokener *tokener = json_tokener_new();
    json_object *object = NULL;
    const char *start = reply ? strchr(reply, '{') : NULL;
    for (int tries = 0; start && !object && tries < MOST_OBJECT_STARTS; tries++) {
        json_tokener_reset(tokener);
        object = json_tokener_parse_ex(tokener, start, (int)strlen(start));
        /* Going on from where it failed keeps a part of a broken object from passing for the whole. */
        size_t read = json_tokener_get_parse_end(tokener);
        start = strchr(start + (read > 0 ? read : 1), '{');
    }
    json_tokener_free(tokener);
    return object;
}
