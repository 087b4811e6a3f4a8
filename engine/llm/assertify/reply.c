/* The form of a reply, and reading one. Nothing in it is trusted: a server need not obey the schema. */
#include "common/alloc.h"
#include "engine/llm/assertify/inquiry.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_CONDITION = 240 };

json_object *reply_schema(const Assertify *assertify, const Inquiry *inquiry) {
    const char *slots = "";
    EACH(slot, inquiry->slots)
        slots = arena_format("%s%s%d", slots, *slots ? ", " : "", *slot);
    const char *item =
        arena_format("{\"type\": \"object\", \"properties\": {\"slot\": {\"type\": \"integer\", \"enum\": "
                     "[%s]}, \"condition\": {\"type\": \"string\", \"maxLength\": %d}}, \"required\": "
                     "[\"slot\", \"condition\"], \"additionalProperties\": false}",
                     slots, LONGEST_CONDITION);
    return json_tokener_parse(
        arena_format("{\"type\": \"object\", \"properties\": {\"assertions\": {\"type\": \"array\", "
                     "\"items\": %s, \"maxItems\": %d}}, \"required\": [\"assertions\"], "
                     "\"additionalProperties\": false}",
                     item, assertify->most_assertions));
}

const char *reply_text(SuggestionList suggestions) {
    json_object *reply = json_object_new_object();
    json_object *list = json_set_array(reply, "assertions");
    EACH(suggestion, suggestions) {
        json_object *item = json_append_object(list);
        json_set_int(item, "slot", suggestion->slot);
        json_set_text(item, "condition", suggestion->text);
    }
    const char *text = arena_format("%s", json_object_to_json_string_ext(reply, JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(reply);
    return text;
}

const char *one_line(const char *text, size_t limit) {
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strnlen(text, limit);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    char *start = arena_format("%.*s", (int)length, text);
    for (char *letter = start; *letter; letter++) {
        if (isspace((unsigned char)*letter))
            *letter = ' ';
    }
    char *printable = alloc_printable(start);
    const char *line = arena_format("%s", printable);
    free(printable);
    return line;
}

/* Models often write the whole statement, or end the expression with a semicolon. Comments go too. */
static const char *bare_condition(const char *text, bool java_tokens) {
    const char *statement = arena_format("%s;", text);
    Tokens tokens = tokens_read(statement, strlen(statement), java_tokens);
    size_t end = tokens.count;
    for (int i = 0; i < 2 && end > 0 && tokens_are(&tokens, end - 1, ";"); i++)
        end--;
    SourceAssertionList found = source_assertions(&tokens, 0, 0);
    bool is_statement = found.count == 1 && found.at[0].last == end && tokens_are(&tokens, 0, "assert");
    const char *condition = end > 0 ? source_spelling(&tokens, 0, end - 1) : "";
    if (is_statement)
        condition = source_spelling(&tokens, found.at[0].condition_first, found.at[0].condition_last);
    tokens_free(&tokens);
    return condition;
}

/* What can be told without knowing the language's grammar. */
static const char *defect_of(const Inquiry *inquiry, const Suggestion *suggestion, const char *bare, size_t size) {
    if (int_list_find(inquiry->slots, suggestion->slot) < 0)
        return "there is no such slot";
    if (size > LONGEST_CONDITION)
        return "it is too long";
    if (strcmp(bare, suggestion->text) != 0 || strstr(bare, "\\u"))
        return "it has a character that is not allowed";
    return *bare ? NULL : "it is empty";
}

static bool is_repeat(const Assertify *assertify, const Inquiry *inquiry, const Suggestion *suggestion) {
    const char *canonical = source_canonical(suggestion->text, assertify->language->java_tokens);
    EACH(known, inquiry->suggestions) {
        if (known->slot == suggestion->slot &&
            strcmp(source_canonical(known->text, assertify->language->java_tokens), canonical) == 0)
            return true;
    }
    return false;
}

static void add_suggestion(const Assertify *assertify, Inquiry *inquiry, json_object *item) {
    json_object *condition = json_field(item, "condition");
    size_t size = (size_t)json_object_get_string_len(condition);
    const char *written = arena_format("%.*s", LONGEST_CONDITION, json_text(condition, ""));
    const char *bare = bare_condition(written, assertify->language->java_tokens);
    Suggestion suggestion = {.slot = json_int(json_field(item, "slot"), NONE),
                             .text = one_line(bare, LONGEST_CONDITION),
                             .round = assertify->round};
    suggestion.reason = defect_of(inquiry, &suggestion, bare, size);
    if (suggestion.reason) {
        suggestion.status = SUGGESTION_INVALID;
        suggestion.cause = "syntax";
    }
    if (!is_repeat(assertify, inquiry, &suggestion))
        PUSH(inquiry->suggestions, suggestion);
}

static int room_for_suggestions(const Assertify *assertify, const Inquiry *inquiry) {
    int room = assertify->most_assertions;
    EACH(suggestion, inquiry->suggestions)
        room -= suggestion->status != SUGGESTION_INVALID;
    return room;
}

ReplyKind reply_read(const Assertify *assertify, Inquiry *inquiry, const LlmRequest *request) {
    if (request->too_long)
        return REPLY_TOO_LONG;
    if (request->truncated)
        return REPLY_TRUNCATED;
    if (!request->reply)
        return REPLY_NONE;
    json_object *reply = llm_reply_object(request->reply);
    json_object *items = json_field(reply, "assertions");
    ReplyKind kind = json_object_is_type(items, json_type_array) ? REPLY_READ : REPLY_MALFORMED;
    int limit = inquiry->suggestions.count + room_for_suggestions(assertify, inquiry);
    for (int i = 0; i < json_count(items) && i < assertify->most_assertions && inquiry->suggestions.count < limit; i++)
        add_suggestion(assertify, inquiry, json_item(items, i));
    json_object_put(reply);
    return kind;
}
