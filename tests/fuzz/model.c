/* A model server's reply, at each depth: the body, the assertions in it, and a condition as a check and as a lemma. */
#include "engine/llm/assertify/inquiry.h"
#include "engine/llm/formula/formula.h"
#include "engine/llm/judge.h"
#include "engine/llm/learner/lesson.h"
#include "engine/llm_client/private.h"
#include "tests/fuzz/fuzz.h"

static void read_as_lemma(const Function *function, const char *text) {
    IntList variables = {0};
    for (int v = 0; v < function->variables.count; v++) {
        if (function->variables.at[v].name)
            PUSH(variables, v);
    }
    const char *problem;
    terms_begin(); /* as an analysis has, when a lemma is read for it */
    lemma_read(function, variables, text, &problem);
}

void fuzz_one(const char *bytes, size_t size) {
    (void)size;
    LlmRequest request = {.reply = bytes};
    chat_read_error(&(HttpReply){.headers = (char[]){""}, .body = arena_format("%s", bytes)});
    ChatReply reply = chat_read_reply(bytes, &request);
    if (!reply.problem)
        request.reply = reply.text;

    Driver *driver = fuzz_driver();
    Function *function = &driver->program.units.at[0]->functions.at[0];
    Inquiry inquiry = {.function = function};
    for (int slot = 0; slot < json_count(json_field(llm_source(function), "slots")); slot++)
        PUSH(inquiry.slots, slot);
    reply_read(&(Assertify){.language = &function->unit->language, .most_assertions = 4}, &inquiry, &request);
    EACH(suggestion, inquiry.suggestions) {
        if (suggestion->status == SUGGESTION_PENDING)
            suggestion_validate(driver, function, suggestion);
        json_object_put(suggestion->check);
        read_as_lemma(function, suggestion->text);
    }
}
