/* Sends requests to the server: as many at once as the build has seats and tokens for, again after a passing failure,
 * and no more once the server has failed or the build's time is spent. */
#include "common/alloc.h"
#include "engine/llm_client/private.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_RETRIES = 3,
    FIRST_BACKOFF_MS = 250,
    CONNECT_TIMEOUT_MS = 5000,
    AFTER_STALL_TIMEOUT_MS = 1000,
    TICK_MS = 50,
    LOADING_POLL_MS = 500,
    LARGEST_REPLY = 1 << 20,
    LONGEST_SECONDS = 1 << 30,
};

typedef enum { JOB_WAITING, JOB_RUNNING, JOB_OVER } JobState;

typedef struct {
    LlmRequest *request;
    JobState state;
    int retries, seat;
    Dialect dialect;     /* as it was last sent */
    int most_tokens;     /* what the server's window leaves for the reply to this prompt, or 0 */
    bool is_testing_cut; /* the request has its reply in `doubtful`, and `cut_test` is sent in its place */
    ChatReply doubtful;
    LlmRequest cut_test;
    double seconds; /* that the reply took */
    int64_t first_sent_at, sent_at, not_before, reserved_tokens;
} Job;

typedef struct {
    LlmClient *client;
    LIST(Job) jobs;
    int running, unfinished;
    int64_t began_at;
    bool follows_stall;
    const char *server; /* as messages name it */
    Account *account;   /* valid while the ledger is locked */
} Batch;

void client_note(LlmClient *client, const char *cause) {
    if (!client->problem)
        client->problem = alloc_printable(arena_format("%s; going on without some of the model's replies", cause));
}

static int64_t setting_ms(const Batch *batch, const char *name) {
    uint64_t seconds = settings_number(batch->client->settings, name);
    return 1000 * (int64_t)(seconds < LONGEST_SECONDS ? seconds : LONGEST_SECONDS);
}

static int64_t time_left(const Batch *batch) {
    return setting_ms(batch, "llm-seconds") - batch->account->waited_ms;
}

/* Processes that wait at the same time are charged once. */
static void charge_time(Batch *batch) {
    Account *account = batch->account;
    int64_t now = http_now();
    account->waited_ms += now - (account->waited_until > batch->began_at ? account->waited_until : batch->began_at);
    account->waited_until = now;
}

static void end_job(Batch *batch, Job *job) {
    job->state = JOB_OVER;
    batch->unfinished--;
}

static void fail_job(Batch *batch, Job *job, const char *cause) {
    client_note(batch->client, arena_format("%s %s", batch->server, cause));
    end_job(batch, job);
}

static void give_up_on_server(Batch *batch, Job *job, const char *cause) {
    Account *account = batch->account;
    if (!*account->failure)
        snprintf(account->failure, sizeof account->failure, "%s %s", batch->server, cause);
    fail_job(batch, job, cause);
}

/* A server that has answered others meanwhile is only having trouble with this request. */
static void fail_or_give_up(Batch *batch, Job *job, const char *cause) {
    if (batch->account->answered_at > job->first_sent_at)
        fail_job(batch, job, cause);
    else
        give_up_on_server(batch, job, cause);
}

static const LlmRequest *request_to_send(const Job *job) {
    return job->is_testing_cut ? &job->cut_test : job->request;
}

/* A test for a cut keeps the form of the prompt, so that the counts can be compared, and needs no room to think. */
static Dialect dialect_to_send(const Job *job) {
    return job->is_testing_cut ? (Dialect){.quirks = job->dialect.quirks} : job->dialect;
}

static int token_limit(const Job *job) {
    return dialect_token_limit(dialect_to_send(job), request_to_send(job)->max_tokens);
}

static void choose_dialect(const Batch *batch, Job *job) {
    job->dialect = batch->account->dialect;
    if (job->most_tokens > 0 && job->most_tokens < token_limit(job))
        job->dialect.most_tokens = job->most_tokens;
}

static void send_job(Batch *batch, Job *job) {
    const Settings *settings = batch->client->settings;
    const char *key = chat_key();
    const char *headers[] = {"Content-Type: application/json",
                             key ? arena_format("Authorization: Bearer %s", key) : NULL, NULL};
    const char *body = chat_body(settings_text(settings, "llm-model"), request_to_send(job), dialect_to_send(job));
    HttpRequest request = {
        .method = HTTP_POST,
        .url = chat_url(settings_text(settings, "llm-url")),
        .headers = headers,
        .body = body,
        .body_size = strlen(body),
        .max_reply_size = LARGEST_REPLY,
        .timeout_ms = batch->follows_stall ? AFTER_STALL_TIMEOUT_MS : setting_ms(batch, "llm-timeout"),
        .connect_timeout_ms = CONNECT_TIMEOUT_MS,
        .tag = (int)(job - batch->jobs.at),
    };
    http_start(batch->client->http, &request);
    job->state = JOB_RUNNING;
    job->sent_at = http_now();
    job->first_sent_at = job->first_sent_at ? job->first_sent_at : job->sent_at;
    batch->running++;
}

static void start_jobs(Batch *batch) {
    Account *account = batch->account;
    uint64_t budget = settings_number(batch->client->settings, "llm-tokens");
    EACH(job, batch->jobs) {
        if (job->state != JOB_WAITING || http_now() < job->not_before || http_now() < account->quiet_until)
            continue;
        if (!job->is_testing_cut)
            choose_dialect(batch, job);
        job->reserved_tokens = (int64_t)chat_prompt_estimate(request_to_send(job)) + token_limit(job);
        if ((uint64_t)(account->tokens + job->reserved_tokens) > budget) {
            if (batch->running > 0)
                return; /* they will give back what they do not use */
            client_note(batch->client, arena_format("this build's budget of %llu tokens (llm-tokens) is spent",
                                                    (unsigned long long)budget));
            end_job(batch, job);
            continue;
        }
        job->seat = ledger_take_seat(batch->client->ledger);
        if (job->seat < 0)
            return;
        account->tokens += job->reserved_tokens;
        send_job(batch, job);
    }
}

static void retry(Batch *batch, Job *job, int64_t asked_wait, const char *cause) {
    int64_t backoff = (int64_t)FIRST_BACKOFF_MS << job->retries;
    int64_t jitter = (http_now() * 7919 + getpid() * 31L + (job - batch->jobs.at) * 101) % (backoff / 2);
    int64_t wait = (asked_wait >= 0 ? asked_wait : backoff / 2) + jitter;
    if (asked_wait >= time_left(batch) || asked_wait > setting_ms(batch, "llm-timeout")) {
        give_up_on_server(batch, job, arena_format("%s and asked to wait %lld s", cause, (long long)asked_wait / 1000));
    } else if (job->retries++ == MOST_RETRIES || wait >= time_left(batch)) {
        fail_or_give_up(batch, job, cause);
    } else {
        job->not_before = http_now() + wait;
        if (http_now() + asked_wait > batch->account->quiet_until)
            batch->account->quiet_until = http_now() + asked_wait;
    }
}

static void keep_and_end(Batch *batch, Job *job) {
    client_keep_reply(batch->client, job->request);
    end_job(batch, job);
}

/* A model can take minutes to load, which three retries would not outlast. */
static void wait_for_loading(Batch *batch, Job *job, const char *cause) {
    int64_t waited = http_now() - job->first_sent_at;
    if (waited >= setting_ms(batch, "llm-timeout"))
        give_up_on_server(batch, job, arena_format("%s for %lld s (llm-timeout)", cause, (long long)waited / 1000));
    else
        job->not_before = http_now() + LOADING_POLL_MS;
}

static void end_as_too_long(Batch *batch, Job *job, const char *cause) {
    job->request->too_long = true;
    if (job->request->can_shrink)
        keep_and_end(batch, job); /* so that the next build goes straight to the shorter prompt */
    else
        fail_job(batch, job, cause);
}

/* A reply that used all its tokens would end the same way again. One that was cut off sooner, or that had to share them
 * with the model's thinking, might not. */
static bool lacked_room(const LlmRequest *request, const ChatReply *reply) {
    return reply->truncated &&
           (reply->problem || reply->shows_thinking || reply->completion_tokens < request->max_tokens);
}

static void end_with_reply(Batch *batch, Job *job, const ChatReply *reply) {
    LlmRequest *request = job->request;
    request->truncated = reply->truncated;
    request->prompt_tokens = reply->prompt_tokens;
    request->completion_tokens = reply->completion_tokens;
    request->seconds = job->seconds;
    request->reply = reply->problem ? NULL : reply->text;
    if (reply->problem)
        fail_job(batch, job, reply->problem);
    else if (lacked_room(request, reply))
        fail_job(batch, job, reply->shows_thinking ? "cut a reply short, after thinking" : "cut a reply short");
    else
        keep_and_end(batch, job);
}

/* For a reply to a prompt that the server read whole. A job that is left waiting is sent again. */
static void judge_reply(Batch *batch, Job *job, const ChatReply *reply) {
    job->is_testing_cut = false;
    if (!lacked_room(job->request, reply) ||
        !dialect_allow_thinking(&batch->account->dialect, job->dialect, job->request->max_tokens,
                                reply->completion_tokens))
        end_with_reply(batch, job, reply);
}

static void take_test_answer(Batch *batch, Job *job, const ChatReply *reply) {
    if (!reply->is_chat) {
        fail_job(batch, job, reply->problem);
    } else if (cut_is_shown(&job->doubtful, reply)) {
        end_as_too_long(batch, job,
                        arena_format("cut a prompt to %d tokens: lower llm-context, or widen the server's window%s",
                                     job->doubtful.prompt_tokens,
                                     reply->is_from_ollama ? " with OLLAMA_CONTEXT_LENGTH" : ""));
    } else {
        judge_reply(batch, job, &job->doubtful);
    }
}

static void take_answer(Batch *batch, Job *job, const HttpReply *answer) {
    ChatReply reply = chat_read_reply(answer->body, request_to_send(job));
    batch->account->tokens += (int64_t)reply.prompt_tokens + reply.completion_tokens;
    batch->account->answered_at = http_now();
    batch->follows_stall = false;
    ledger_note_stall(batch->client->ledger, false);
    if (job->is_testing_cut) {
        take_test_answer(batch, job, &reply);
        return;
    }
    job->seconds = (double)(http_now() - job->sent_at) / 1000;
    job->is_testing_cut = cut_is_possible(job->request, &reply);
    if (job->is_testing_cut) {
        job->doubtful = reply;
        job->cut_test = cut_test_request(job->request);
    } else {
        judge_reply(batch, job, &reply);
    }
}

/* True when the request should go again, with a lower limit for its reply. */
static bool lower_limit(Batch *batch, Job *job, const ChatError *refusal) {
    if (!refusal->prompt_is_too_long)
        return dialect_lower_limit(&batch->account->dialect, token_limit(job));
    /* It is this prompt that leaves too little room, so other requests keep their limit. */
    Dialect own = job->dialect;
    bool is_lowered = dialect_lower_limit(&own, token_limit(job));
    job->most_tokens = own.most_tokens;
    return is_lowered;
}

/* The server found fault with the request itself. A job that is left waiting is sent again. */
static void take_objection(Batch *batch, Job *job, const ChatError *refusal, const char *cause) {
    if (job->is_testing_cut) {
        /* A server that refuses the longer prompt has not cut the shorter one. Another may refuse so short a reply. */
        judge_reply(batch, job, &job->doubtful);
        return;
    }
    if (refusal->limit_is_too_high && lower_limit(batch, job, refusal))
        return;
    if (refusal->prompt_is_too_long)
        end_as_too_long(batch, job, arena_format("%s: lower llm-context", cause));
    else if (refusal->quirk & ~job->dialect.quirks)
        dialect_add_quirk(&batch->account->dialect, refusal->quirk);
    else
        fail_job(batch, job, cause);
}

static void take_error(Batch *batch, Job *job, const HttpReply *reply) {
    int status = reply->status;
    ChatError refusal = chat_read_error(reply);
    const char *cause = arena_format("answered %d", status);
    /* Such a message may quote part of the key, so it is not shown. */
    if (status == 401 || status == 403 || (status == 400 && refusal.is_about_key)) {
        give_up_on_server(batch, job,
                          arena_format("%s: %s HOLDFAST_LLM_KEY", cause, chat_key() ? "check" : "it needs a key in"));
        return;
    }
    cause = *refusal.message ? arena_format("%s (%s)", cause, refusal.message) : cause;
    if (status == 503 && refusal.is_loading)
        wait_for_loading(batch, job, cause);
    else if (status == 408 || status == 409 || status == 429 || status >= 500)
        retry(batch, job, refusal.wait_ms, cause);
    else if (status == 400 || status == 413 || status == 422)
        take_objection(batch, job, &refusal, cause);
    else
        give_up_on_server(batch, job, cause);
}

static void take_timeout(Batch *batch, Job *job) {
    batch->account->tokens += job->reserved_tokens; /* the server may well charge for it */
    if (batch->follows_stall) {
        give_up_on_server(batch, job, "stalled within the last minute, and still does not answer at once");
        return;
    }
    long long seconds = (http_now() - job->sent_at + 500) / 1000;
    fail_or_give_up(batch, job, arena_format("timed out after %lld s (llm-timeout)", seconds));
    ledger_note_stall(batch->client->ledger, *batch->account->failure);
}

static void take_reply(Batch *batch, const HttpReply *reply) {
    Job *job = &batch->jobs.at[reply->tag];
    job->state = JOB_WAITING;
    batch->running--;
    batch->account->tokens -= job->reserved_tokens;
    ledger_leave_seat(batch->client->ledger, job->seat);
    if (reply->outcome == HTTP_ANSWERED && reply->status == 200)
        take_answer(batch, job, reply);
    else if (reply->outcome == HTTP_ANSWERED)
        take_error(batch, job, reply);
    else if (reply->outcome == HTTP_TIMED_OUT)
        take_timeout(batch, job);
    else if (reply->outcome == HTTP_BROKEN)
        retry(batch, job, -1, arena_format("failed: %s", reply->problem));
    else if (reply->outcome == HTTP_TOO_LARGE)
        fail_job(batch, job, "sent a reply that is too large");
    else
        give_up_on_server(batch, job, arena_format("is unreachable: %s", reply->problem));
}

static const char *reason_to_stop(Batch *batch) {
    if (*batch->account->failure)
        return batch->account->failure;
    if (batch->client->deadline && http_now() >= batch->client->deadline)
        return arena_format("the time ran out while waiting for %s", batch->server);
    if (time_left(batch) > 0)
        return NULL;
    if (!batch->account->answered_at && !batch->follows_stall)
        ledger_note_stall(batch->client->ledger, true);
    return arena_format("this build's time budget of %lld s (llm-seconds) for %s is spent",
                        (long long)setting_ms(batch, "llm-seconds") / 1000, batch->server);
}

static void abandon_jobs(Batch *batch, const char *reason) {
    client_note(batch->client, reason);
    http_cancel(batch->client->http);
    EACH(job, batch->jobs) {
        if (job->state == JOB_RUNNING)
            ledger_leave_seat(batch->client->ledger, job->seat);
    }
    batch->unfinished = 0;
}

static void step(Batch *batch, const HttpReply *reply) {
    batch->account = ledger_begin(batch->client->ledger);
    charge_time(batch);
    if (reply)
        take_reply(batch, reply);
    const char *reason = batch->unfinished > 0 ? reason_to_stop(batch) : NULL;
    if (reason)
        abandon_jobs(batch, reason);
    else
        start_jobs(batch);
    ledger_commit(batch->client->ledger);
}

void client_send(LlmClient *client, RequestList requests) {
    if (!client->ledger) {
        client->ledger = ledger_open(client->settings);
        client->http = http_open(LEDGER_MOST_SEATS);
    }
    char *origin = http_origin(settings_text(client->settings, "llm-url"));
    Batch batch = {.client = client,
                   .unfinished = requests.count,
                   .began_at = http_now(),
                   .follows_stall = ledger_follows_stall(client->ledger),
                   .server = arena_format("the model server at %s", origin)};
    free(origin);
    batch.jobs.at = NEW(Job, requests.count);
    EACH(request, requests)
        batch.jobs.at[batch.jobs.count++].request = *request;
    step(&batch, NULL);
    while (batch.unfinished > 0) {
        HttpReply reply = {0};
        if (batch.running == 0)
            usleep(TICK_MS * 1000);
        step(&batch, http_next(client->http, http_now() + TICK_MS, &reply) ? &reply : NULL);
        http_reply_free(&reply);
    }
}
