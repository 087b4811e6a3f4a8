/* What the parts of the pipeline share. An inquiry is all that is asked and learnt about one function. */
#ifndef HOLDFAST_ENGINE_LLM_ASSERTIFY_INQUIRY_H
#define HOLDFAST_ENGINE_LLM_ASSERTIFY_INQUIRY_H

#include "common/source_text.h"
#include "engine/llm/assertify/assertify.h"
#include "engine/llm/suggestion.h"
#include "engine/llm_client/client.h"

typedef enum { LEVEL_CODE, LEVEL_SUMMARY, LEVEL_INTERFACE, LEVEL_CALLEES, LEVEL_EXAMPLES } Level;
typedef enum { REPLY_NONE, REPLY_READ, REPLY_MALFORMED, REPLY_TRUNCATED, REPLY_TOO_LONG } ReplyKind;

typedef struct {
    const char *name;
    const char *text; /* NULL when the model gave none */
} Synopsis;

typedef struct {
    const char *name, *text;
    double similarity;
} Example;

typedef LIST(Example) ExampleList;

typedef struct {
    const Function *function;
    json_object *source;
    const char *code;  /* pruned, with its slots marked */
    IntList slots;     /* those that the code shows */
    const char *facts; /* proved and observed, a line each */
    Synopsis summary;
    LIST(Synopsis) callees;
    ExampleList examples; /* the most similar first */
    LlmRequest request;   /* the first, which a second continues */
    ReplyKind reply;      /* to the first */
    SuggestionList suggestions;
    int requests, unanswered, prompt_tokens, completion_tokens;
    double seconds;
} Inquiry;

struct Assertify {
    Driver *driver;
    const Unit *unit;
    const Language *language;
    Experience experience;
    Level level;
    int context, reply_tokens, most_assertions;
    int round;
    const char *earlier_dry_run; /* what an earlier run on this unit left unsent */
    LIST(Inquiry) inquiries;
};

/* asking.c */
const char *request_label(const Assertify *assertify, const Inquiry *inquiry, const char *purpose);
void inquiry_charge(Inquiry *inquiry, const LlmRequest *request);
void ask_for_assertions(Assertify *assertify);
void ask_again(Assertify *assertify);

/* summaries.c */
void summaries_add(Assertify *assertify);

/* examples.c */
void examples_add(Assertify *assertify);

/* messages.c: each is false when there is nothing to send. */
bool messages_of_first_request(const Assertify *assertify, Inquiry *inquiry);
bool messages_of_second_request(const Assertify *assertify, const Inquiry *inquiry, LlmRequest *request);

/* reply.c */
json_object *reply_schema(const Assertify *assertify, const Inquiry *inquiry);
const char *reply_text(SuggestionList suggestions);
ReplyKind reply_read(const Assertify *assertify, Inquiry *inquiry, const LlmRequest *request);
/* At most `limit` bytes of a model's or a compiler's text, as one harmless line. */
const char *one_line(const char *text, size_t limit);

/* state.c */
const char *state_text(const Assertify *assertify);
bool state_restore(Assertify *assertify, const char *text, json_object *verdicts);
/* With `dry-run`, the requests of every pass so far; otherwise NULL. */
const char *unsent_requests(const Assertify *assertify);

#endif
