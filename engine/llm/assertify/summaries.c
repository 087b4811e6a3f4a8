/* Has the model sum up each function, and from level D the functions that it calls. A request depends on the pruned
 * text alone, so one summary serves a function and all of its callers. */
#include "engine/llm/assertify/inquiry.h"
#include "engine/llm/prompt.h"

#include <string.h>

enum { MOST_CALLEES = 8, LONGEST_SUMMARY = 160 };

typedef struct {
    const char *code;
    Inquiry *payer; /* the first to want it */
    const char *summary;
} Topic;

typedef struct {
    Synopsis *summary;
    int topic;
} Want;

typedef struct {
    LIST(Topic) topics;
    LIST(LlmRequest) requests; /* one for each topic */
    LIST(Want) wants;
} Agenda;

static json_object *summary_schema(void) {
    return json_tokener_parse(
        arena_format("{\"type\": \"object\", \"properties\": {\"summary\": {\"type\": \"string\", "
                     "\"maxLength\": %d}}, \"required\": [\"summary\"], "
                     "\"additionalProperties\": false}",
                     LONGEST_SUMMARY));
}

/* Of a long function the first lines must do: as many bytes as the context has tokens, which is a third of it. */
static const char *code_to_summarise(const Assertify *assertify, json_object *holder) {
    const char *code = source_pruned(json_text(json_field(holder, "text"), ""), assertify->language->java_tokens);
    if (strlen(code) <= (size_t)assertify->context)
        return code;
    const char *cut = memrchr(code, '\n', (size_t)assertify->context);
    return cut ? arena_format("%.*s\n...", (int)(cut - code), code) : one_line(code, (size_t)assertify->context);
}

static void want(const Assertify *assertify, Agenda *agenda, Inquiry *inquiry, Synopsis *summary, json_object *holder) {
    const char *code = code_to_summarise(assertify, holder);
    int topic = 0;
    while (topic < agenda->topics.count && strcmp(agenda->topics.at[topic].code, code) != 0)
        topic++;
    if (topic == agenda->topics.count) {
        const PromptField fields[] = {{"language", assertify->language->name}, {"code", code}, {0}};
        const char *rules = prompt_text(assertify->driver, "summary-system", fields);
        const char *question = prompt_text(assertify->driver, "summary-function", fields);
        if (!rules || !question)
            return;
        LlmRequest request = {.schema = summary_schema(), .max_tokens = assertify->reply_tokens};
        request.label = request_label(assertify, inquiry, arena_format("summary of %s", summary->name));
        PUSH(request.messages, ((LlmMessage){"system", rules}));
        PUSH(request.messages, ((LlmMessage){"user", question}));
        PUSH(agenda->requests, request);
        PUSH(agenda->topics, ((Topic){code, inquiry, NULL}));
    }
    PUSH(agenda->wants, ((Want){summary, topic}));
}

static void want_callees(const Assertify *assertify, Agenda *agenda, Inquiry *inquiry) {
    json_object *callees = json_field(inquiry->source, "callees");
    inquiry->callees.at = NEW(Synopsis, MOST_CALLEES);
    for (int i = 0; i < json_count(callees) && inquiry->callees.count < MOST_CALLEES; i++) {
        const char *name = json_text(json_field(json_item(callees, i), "name"), "");
        const char *last_part = strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
        /* What only a pruned assertion calls would give that assertion away. */
        if (!source_mentions(inquiry->code, last_part, assertify->language->java_tokens))
            continue;
        Synopsis *summary = &inquiry->callees.at[inquiry->callees.count++];
        summary->name = name;
        want(assertify, agenda, inquiry, summary, json_item(callees, i));
    }
}

static const char *summary_in(const Assertify *assertify, const LlmRequest *request) {
    if (!request->reply)
        return settings_flag(assertify->driver->settings, "dry-run") ? "(the model's summary)" : NULL;
    if (request->truncated)
        return NULL;
    json_object *json = llm_reply_object(request->reply);
    const char *text = json ? json_text(json_field(json, "summary"), "") : request->reply;
    const char *summary = one_line(text, LONGEST_SUMMARY);
    json_object_put(json);
    return *summary ? summary : NULL;
}

void summaries_add(Assertify *assertify) {
    Agenda agenda = {0};
    EACH(inquiry, assertify->inquiries) {
        inquiry->summary.name = inquiry->function->name;
        want(assertify, &agenda, inquiry, &inquiry->summary, inquiry->source);
    }
    EACH(inquiry, assertify->inquiries) {
        if (assertify->level >= LEVEL_CALLEES)
            want_callees(assertify, &agenda, inquiry);
    }
    llm_ask(assertify->driver->llm, agenda.requests.at, agenda.requests.count);
    for (int i = 0; i < agenda.topics.count; i++) {
        agenda.topics.at[i].summary = summary_in(assertify, &agenda.requests.at[i]);
        inquiry_charge(agenda.topics.at[i].payer, &agenda.requests.at[i]);
        json_object_put(agenda.requests.at[i].schema);
    }
    EACH(wanted, agenda.wants)
        wanted->summary->text = agenda.topics.at[wanted->topic].summary;
}
