/* Reads why a server refused a request. The chat API fixes no codes for most causes, so each server has its own words,
 * and the patterns here are meant for any wording of a cause. */
#include "engine/llm_client/private.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_QUOTE = 160, LONGEST_READ = 2000, STATUS_CONTENT_TOO_LARGE = 413 };

static const double LONGEST_WAIT_MS = 1e12;

/* As in "context_length_exceeded", "prompt is too long: 208310 tokens" and "The input token count exceeds…". */
static const char PROMPT_TOO_LONG[] =
    "context[ _-]?(length|size|window|limit)"
    "|(prompt|input|message|request|payload).{0,40}too[ _](long|large)"
    "|(prompt|input).{0,30}(token|length).{0,60}(exceed|longer|must be <)"
    "|maximum (prompt|input|model|sequence) length"
    "|too many (input |prompt )?tokens|model token limit|input length|inputs.{0,20}less than";

/* As in "max_tokens=2048 cannot be greater than…" and "you requested 5060 tokens (… 1024 in the completion)". */
static const char REPLY_LIMIT[] =
    "max_?(completion_|new_|output_?)?tokens|(output|completion) tokens|in the (completion|output)";
static const char TOO_HIGH[] = "too (large|high|big)|(greater|larger|less|more) than|exceed|at most|maximum|range|[<>]";

static const char WRONG_KEY[] =
    "api[ _-]?key.{0,20}(not valid|invalid|expired)|(invalid|incorrect|valid)[ _]api[ _-]?key";
static const char STILL_LOADING[] = "loading|starting|warming|initiali[sz]ing|not (yet )?ready";
static const char NO_SYSTEM_ROLE[] =
    "]\\.role|(system|developer)[ _](role|instruction|message|prompt)|roles must alternate";

/* What follows the first match of the pattern, in any case; or NULL. */
static const char *after_match(const char *text, const char *pattern) {
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_ICASE | REG_NEWLINE) != 0)
        return NULL;
    regmatch_t match;
    bool is_found = regexec(&compiled, text, 1, &match, 0) == 0;
    regfree(&compiled);
    return is_found ? text + match.rm_eo : NULL;
}

static bool mentions(const char *text, const char *pattern) {
    return after_match(text, pattern) != NULL;
}

/* The milliseconds in a text that starts like "7.9s", "1m30s", "250ms" or "20 seconds"; or -1. */
static int64_t read_duration(const char *text) {
    static const struct {
        const char *pattern;
        double milliseconds;
    } units[] = {{"^ ?(ms|milliseconds?)", 1},
                 {"^ ?s(ec(ond)?s?)?", 1000},
                 {"^ ?m(in(ute)?s?)?", 60 * 1000},
                 {"^ ?h(ours?)?", 3600 * 1000}};
    double total = -1;
    while (text && *text >= '0' && *text <= '9') {
        char *unit;
        double amount = strtod(text, &unit);
        text = NULL;
        for (size_t i = 0; i < sizeof units / sizeof units[0] && !text; i++) {
            text = after_match(arena_format("%.*s", (int)strcspn(unit, "\n"), unit), units[i].pattern);
            if (text)
                total = (total < 0 ? 0 : total) + amount * units[i].milliseconds;
        }
    }
    return (int64_t)(total < LONGEST_WAIT_MS ? total : LONGEST_WAIT_MS);
}

/* Gemini rounds the `retryDelay` among its details down, and has the exact time in its message. */
static int64_t asked_wait(json_object *error, const char *message) {
    int64_t longest = read_duration(after_match(message, "(retry|try again) (in|after) "));
    json_object *details = json_field(error, "details");
    for (int i = 0; i < json_count(details); i++) {
        int64_t wait = read_duration(json_text(json_field(json_item(details, i), "retryDelay"), NULL));
        longest = wait > longest ? wait : longest;
    }
    return longest;
}

static unsigned quirk_for(const char *complaint) {
    if (mentions(complaint, "max_tokens"))
        return QUIRK_COMPLETION_TOKENS;
    if (mentions(complaint, "temperature"))
        return QUIRK_NO_TEMPERATURE;
    if (mentions(complaint, "response_?(format|schema)|json[_ ](schema|mode)"))
        return QUIRK_NO_SCHEMA;
    return mentions(complaint, NO_SYSTEM_ROLE) ? QUIRK_NO_SYSTEM : 0;
}

/* The error is the body or a field of it, and is an object or only a text. Gemini puts the body in an array. */
static json_object *error_in(json_object *body) {
    if (json_count(body) > 0)
        body = json_item(body, 0);
    if (json_field(body, "error"))
        return json_field(body, "error");
    return json_field(body, "detail") ? json_field(body, "detail") : body;
}

static const char *text_in(json_object *error, const char *name) {
    return json_text(json_field(error, name), "");
}

ChatError chat_read_error(const HttpReply *reply) {
    json_object *json = json_tokener_parse(reply->body);
    json_object *error = error_in(json);
    const char *said = chat_without_key(json_text(json_field(error, "message"), json_text(error, "")));
    const char *message = arena_format("%.*s", LONGEST_READ, said);
    const char *parameter = arena_format("%.*s", LONGEST_QUOTE, text_in(error, "param"));
    const char *all = arena_format("%s\n%s\n%.*s\n%.*s", message, parameter, LONGEST_QUOTE, text_in(error, "code"),
                                   LONGEST_QUOTE, text_in(error, "type"));
    int64_t header_wait = http_retry_after(reply);
    ChatError refusal = {
        .message = arena_format("%.*s", LONGEST_QUOTE, message),
        .wait_ms = header_wait >= 0 ? header_wait : asked_wait(error, message),
        .is_about_key = mentions(all, WRONG_KEY),
        .is_loading = mentions(message, STILL_LOADING),
        .prompt_is_too_long = reply->status == STATUS_CONTENT_TOO_LARGE || mentions(all, PROMPT_TOO_LONG),
        .limit_is_too_high = mentions(all, REPLY_LIMIT) && mentions(message, TOO_HIGH),
    };
    if (!refusal.prompt_is_too_long && !refusal.limit_is_too_high)
        refusal.quirk = quirk_for(parameter) ? quirk_for(parameter) : quirk_for(message);
    json_object_put(json);
    return refusal;
}
