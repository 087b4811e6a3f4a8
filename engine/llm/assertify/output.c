/* Writes suggestions out: as questions for a front end, as checks in the plan, and with their fates in the results. */
#include "engine/llm/assertify/inquiry.h"

static const char *const STATUS_NAMES[] = {"pending", "invalid", "suggested",  "proved",
                                           "false",   "implied", "suppressed", "contradicted"};
static const char *const REPLY_NAMES[] = {"none", "read", "malformed", "truncated", "too long"};

static int slot_line(const Inquiry *inquiry, int slot) {
    json_object *slots = json_field(inquiry->source, "slots");
    return json_int(json_field(json_item(slots, slot), "line"), inquiry->function->line);
}

json_object *assertify_questions(const Assertify *assertify) {
    if (!assertify)
        return NULL;
    json_object *reply = plan_of_outcomes(assertify->driver, (OutcomeList){0}, (WarningList){0});
    json_object *questions = json_set_array(reply, "suggestions");
    EACH(inquiry, assertify->inquiries) {
        EACH(suggestion, inquiry->suggestions) {
            if (suggestion->status != SUGGESTION_PENDING)
                continue;
            json_object *question = json_append_object(questions);
            json_set_int(question, "function", index_in_unit(inquiry->function));
            json_set_int(question, "slot", suggestion->slot);
            json_set_text(question, "text", suggestion->text);
        }
    }
    if (json_count(questions) == 0) {
        json_object_put(reply);
        return NULL;
    }
    json_set_text(reply, "state", state_text(assertify));
    return reply;
}

/* Results list the unit's functions in order, without its helpers. */
static int place_in_results(const Assertify *assertify, const Inquiry *inquiry) {
    int place = 0;
    for (const Function *before = assertify->unit->functions.at; before < inquiry->function; before++)
        place += !before->helper;
    return place;
}

static bool is_planned(const Suggestion *suggestion) {
    return suggestion->status == SUGGESTION_SUGGESTED || suggestion->status == SUGGESTION_PROVED;
}

static void add_check(const Assertify *assertify, const Inquiry *inquiry, const Suggestion *suggestion,
                      json_object *checks) {
    const Function *function = inquiry->function;
    int line = slot_line(inquiry, suggestion->slot);
    json_object *check = json_append_object(checks);
    json_set_int(check, "function", index_in_unit(function));
    json_set_text(check, "grade", STATUS_NAMES[suggestion->status]);
    json_set_int(check, "slot", suggestion->slot);
    json_set_int(check, "line", line);
    json_set_text(check, "text", suggestion->text);
    json_set_text(check, "where",
                  arena_format("%s:%d: %s", relative_file(assertify->driver, function), line, function->name));
    json_object_object_add(check, "head", NULL);
    json_set_array(check, "entries");
    json_set_array(check, "points");
    json_set_flag(check, "plain", true);
    json_set_text(check, "result",
                  arena_format("/functions/%d/suggestions/%d", place_in_results(assertify, inquiry),
                               (int)(suggestion - inquiry->suggestions.at)));
    if (!suggestion->check)
        return;
    json_object_object_foreach(suggestion->check, key, value)
        json_object_object_add(check, key, json_object_get(value));
}

void assertify_add_to_plan(const Assertify *assertify, json_object *plan) {
    if (!assertify)
        return;
    EACH(inquiry, assertify->inquiries) {
        EACH(suggestion, inquiry->suggestions) {
            if (is_planned(suggestion))
                add_check(assertify, inquiry, suggestion, json_field(plan, "checks"));
        }
    }
    if (unsent_requests(assertify))
        json_set_text(plan, "dry_run", unsent_requests(assertify));
}

static void add_inquiry(const Inquiry *inquiry, json_object *function) {
    json_object *list = json_set_array(function, "suggestions");
    EACH(suggestion, inquiry->suggestions) {
        json_object *json = json_append_object(list);
        json_set_int(json, "slot", suggestion->slot);
        json_set_int(json, "line", slot_line(inquiry, suggestion->slot));
        json_set_text(json, "expr", suggestion->text);
        json_set_int(json, "round", suggestion->round);
        json_set_text(json, "status", STATUS_NAMES[suggestion->status]);
        if (is_planned(suggestion))
            json_set_flag(json, "injected", true);
        if (suggestion->status == SUGGESTION_INVALID) {
            json_set_text(json, "cause", suggestion->cause);
            json_set_text(json, "reason", suggestion->reason);
        }
    }
    json_object *model = json_object_new_object();
    json_object_object_add(function, "model", model);
    json_set_text(model, "reply", REPLY_NAMES[inquiry->reply]);
    json_set_int(model, "examples", inquiry->examples.count);
    json_set_int(model, "requests", inquiry->requests);
    json_set_int(model, "unanswered", inquiry->unanswered);
    json_set_int(model, "prompt_tokens", inquiry->prompt_tokens);
    json_set_int(model, "completion_tokens", inquiry->completion_tokens);
    json_object_object_add(model, "seconds",
                           json_object_new_double_s(inquiry->seconds, arena_format("%.3f", inquiry->seconds)));
}

void assertify_add_to_results(const Assertify *assertify, json_object *results) {
    if (!assertify)
        return;
    EACH(inquiry, assertify->inquiries)
        add_inquiry(inquiry, json_item(json_field(results, "functions"), place_in_results(assertify, inquiry)));
}
