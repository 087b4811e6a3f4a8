/* Sends the requests for assertions, those of all functions side by side, and notes what each cost. */
#include "engine/llm/assertify/inquiry.h"

typedef struct {
    LIST(LlmRequest) requests;
    LIST(Inquiry *) askers;
} Batch;

const char *request_label(const Assertify *assertify, const Inquiry *inquiry, const char *purpose) {
    const Function *function = inquiry->function;
    return arena_format("%s:%d: %s: %s", relative_file(assertify->driver, function), function->line, function->name,
                        purpose);
}

void inquiry_charge(Inquiry *inquiry, const LlmRequest *request) {
    inquiry->requests += request->reply != NULL;
    inquiry->unanswered += !request->reply && !request->too_long && !request->truncated;
    inquiry->prompt_tokens += request->prompt_tokens;
    inquiry->completion_tokens += request->completion_tokens;
    inquiry->seconds += request->seconds;
}

static void add_request(const Assertify *assertify, Batch *batch, Inquiry *inquiry, LlmRequest request) {
    request.schema = reply_schema(assertify, inquiry);
    request.can_shrink = assertify->round == 1 && inquiry->examples.count > 0;
    request.max_tokens = assertify->reply_tokens;
    request.label = request_label(assertify, inquiry, assertify->round == 1 ? "assertions" : "second try");
    PUSH(batch->requests, request);
    PUSH(batch->askers, inquiry);
}

static void send_batch(const Assertify *assertify, Batch batch) {
    llm_ask(assertify->driver->llm, batch.requests.at, batch.requests.count);
    for (int i = 0; i < batch.requests.count; i++) {
        Inquiry *inquiry = batch.askers.at[i];
        inquiry_charge(inquiry, &batch.requests.at[i]);
        ReplyKind reply = reply_read(assertify, inquiry, &batch.requests.at[i]);
        if (assertify->round == 1)
            inquiry->reply = reply;
        json_object_put(batch.requests.at[i].schema);
    }
}

/* Only the server can count tokens exactly, so a prompt that it refuses loses an example and goes again. */
void ask_for_assertions(Assertify *assertify) {
    Batch batch = {0};
    EACH(inquiry, assertify->inquiries) {
        if (messages_of_first_request(assertify, inquiry))
            add_request(assertify, &batch, inquiry, inquiry->request);
    }
    while (batch.requests.count > 0) {
        send_batch(assertify, batch);
        Batch shorter = {0};
        EACH(asker, batch.askers) {
            if ((*asker)->reply != REPLY_TOO_LONG || (*asker)->examples.count == 0)
                continue;
            (*asker)->examples.count--;
            if (messages_of_first_request(assertify, *asker))
                add_request(assertify, &shorter, *asker, (*asker)->request);
        }
        batch = shorter;
    }
}

void ask_again(Assertify *assertify) {
    Batch batch = {0};
    EACH(inquiry, assertify->inquiries) {
        LlmRequest request = {0};
        if (messages_of_second_request(assertify, inquiry, &request))
            add_request(assertify, &batch, inquiry, request);
    }
    send_batch(assertify, batch);
}
