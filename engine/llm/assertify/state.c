/* Carries the inquiries from one run of the engine to the next, through a front end that validates in between. Nothing
 * is then asked twice, even when the cache cannot be written or the server never answers the same. */
#include "engine/llm/assertify/inquiry.h"

const char *unsent_requests(const Assertify *assertify) {
    const char *earlier = assertify->earlier_dry_run;
    const char *own = llm_dry_run(assertify->driver->llm);
    return earlier && own ? arena_format("%s%s", earlier, own) : earlier ? earlier : own;
}

enum { LONGEST_REASON = 200 };

static void set_text_if_any(json_object *object, const char *key, const char *text) {
    if (text)
        json_set_text(object, key, text);
}

static void save_inquiry(const Assertify *assertify, const Inquiry *inquiry, json_object *json) {
    json_set_int(json, "reply", (int)inquiry->reply);
    json_set_int(json, "examples", inquiry->examples.count);
    json_set_int(json, "requests", inquiry->requests);
    json_set_int(json, "unanswered", inquiry->unanswered);
    json_set_int(json, "prompt_tokens", inquiry->prompt_tokens);
    json_set_int(json, "completion_tokens", inquiry->completion_tokens);
    json_object_object_add(json, "seconds", json_object_new_double(inquiry->seconds));
    json_object *messages = json_set_array(json, "messages");
    for (int i = 0; assertify->round == 1 && i < inquiry->request.messages.count; i++) {
        json_object *message = json_append_object(messages);
        json_set_text(message, "role", inquiry->request.messages.at[i].role);
        set_text_if_any(message, "content", inquiry->request.messages.at[i].content);
    }
    json_object *suggestions = json_set_array(json, "suggestions");
    EACH(suggestion, inquiry->suggestions) {
        json_object *saved = json_append_object(suggestions);
        json_set_int(saved, "slot", suggestion->slot);
        json_set_text(saved, "text", suggestion->text);
        json_set_int(saved, "round", suggestion->round);
        json_set_flag(saved, "pending", suggestion->status == SUGGESTION_PENDING);
        json_set_flag(saved, "valid", suggestion->status == SUGGESTION_SUGGESTED);
        set_text_if_any(saved, "cause", suggestion->cause);
        set_text_if_any(saved, "reason", suggestion->reason);
    }
}

const char *state_text(const Assertify *assertify) {
    json_object *state = json_object_new_object();
    json_set_int(state, "round", assertify->round);
    set_text_if_any(state, "notice", driver_notice(assertify->driver));
    set_text_if_any(state, "dry_run", unsent_requests(assertify));
    json_object *inquiries = json_set_array(state, "inquiries");
    EACH(inquiry, assertify->inquiries)
        save_inquiry(assertify, inquiry, json_append_object(inquiries));
    const char *text = arena_format("%s", json_object_to_json_string_ext(state, JSON_C_TO_STRING_PLAIN));
    json_object_put(state);
    return text;
}

static const char *copied_text(json_object *object, const char *key) {
    const char *text = json_text(json_field(object, key), NULL);
    return text ? arena_format("%s", text) : NULL;
}

static Suggestion restored_suggestion(json_object *saved, json_object *verdict) {
    Suggestion suggestion = {.slot = json_int(json_field(saved, "slot"), NONE),
                             .text = arena_format("%s", json_text(json_field(saved, "text"), "")),
                             .round = json_int(json_field(saved, "round"), 1),
                             .status = json_flag(verdict, "valid") ? SUGGESTION_SUGGESTED : SUGGESTION_INVALID};
    if (suggestion.status == SUGGESTION_INVALID) {
        suggestion.cause = arena_format("%s", json_text(json_field(verdict, "cause"), "other"));
        suggestion.reason = one_line(json_text(json_field(verdict, "reason"), "it is not valid"), LONGEST_REASON);
    }
    return suggestion;
}

static void restore_inquiry(Inquiry *inquiry, json_object *json, json_object *verdicts, int *used) {
    int reply = json_int(json_field(json, "reply"), 0);
    inquiry->reply = reply >= 0 && reply <= REPLY_TOO_LONG ? (ReplyKind)reply : REPLY_NONE;
    inquiry->examples.count = json_int(json_field(json, "examples"), 0); /* only their number is needed again */
    inquiry->requests = json_int(json_field(json, "requests"), 0);
    inquiry->unanswered = json_int(json_field(json, "unanswered"), 0);
    inquiry->prompt_tokens = json_int(json_field(json, "prompt_tokens"), 0);
    inquiry->completion_tokens = json_int(json_field(json, "completion_tokens"), 0);
    inquiry->seconds = json_object_get_double(json_field(json, "seconds"));
    json_object *messages = json_field(json, "messages");
    for (int i = 0; i < json_count(messages); i++) {
        json_object *message = json_item(messages, i);
        PUSH(inquiry->request.messages, ((LlmMessage){copied_text(message, "role"), copied_text(message, "content")}));
    }
    json_object *suggestions = json_field(json, "suggestions");
    for (int i = 0; i < json_count(suggestions); i++) {
        json_object *saved = json_item(suggestions, i);
        json_object *verdict = json_flag(saved, "pending") ? json_item(verdicts, (*used)++) : saved;
        PUSH(inquiry->suggestions, restored_suggestion(saved, verdict));
    }
}

bool state_restore(Assertify *assertify, const char *text, json_object *verdicts) {
    json_object *state = json_tokener_parse(text);
    json_object *inquiries = json_field(state, "inquiries");
    bool is_sound = inquiries && json_count(inquiries) == assertify->inquiries.count;
    int used = 0;
    for (int i = 0; is_sound && i < assertify->inquiries.count; i++)
        restore_inquiry(&assertify->inquiries.at[i], json_item(inquiries, i), verdicts, &used);
    assertify->round = json_int(json_field(state, "round"), 2);
    assertify->earlier_dry_run = copied_text(state, "dry_run");
    if (json_field(state, "notice"))
        assertify->driver->notice = copied_text(state, "notice");
    json_object_put(state);
    return is_sound && used == json_count(verdicts);
}
