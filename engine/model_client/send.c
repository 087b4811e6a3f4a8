/* Sends requests to the server: as many at once as the build has seats and tokens for, again after a passing failure,
 * and no more once the server has failed or the build's time is spent. */
#include "engine/model_client/private.h"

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
    LARGEST_REPLY = 1 << 20,
    LONGEST_SECONDS = 1 << 30,
};

typedef enum { JOB_WAITING, JOB_RUNNING, JOB_OVER } JobState;

typedef struct {
    ModelRequest *request;
    JobState state;
    int retries, seat;
    unsigned dialect;
    int64_t first_sent_at, sent_at, not_before, reserved_tokens;
} Job;

typedef struct {
    ModelClient *client;
    LIST(Job) jobs;
    int running, unfinished;
    int64_t began_at;
    bool follows_stall;
    const char *server; /* as messages name it */
    Account *account;   /* valid while the ledger is locked */
} Batch;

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

static void send_job(Batch *batch, Job *job) {
    const Settings *settings = batch->client->settings;
    const char *key = chat_key();
    const char *headers[] = {"Content-Type: application/json",
                             key ? arena_format("Authorization: Bearer %s", key) : NULL, NULL};
    const char *body = chat_body(settings_text(settings, "llm-model"), job->request, job->dialect);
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
        job->dialect = account->dialect;
        job->reserved_tokens = chat_token_bound(job->request, job->dialect);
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

static void take_answer(Batch *batch, Job *job, const HttpReply *reply) {
    ModelRequest *request = job->request;
    const char *problem = chat_read_reply(reply->body, request);
    request->seconds = (double)(http_now() - job->sent_at) / 1000;
    batch->account->tokens += (int64_t)request->prompt_tokens + request->completion_tokens;
    batch->account->answered_at = http_now();
    batch->follows_stall = false;
    ledger_note_stall(batch->client->ledger, false);
    /* A reply that used all its tokens would end the same way again; one cut off sooner is the server's failure. */
    if (!problem && request->truncated && request->completion_tokens < request->max_tokens)
        problem = "cut a reply short";
    if (problem) {
        fail_job(batch, job, problem);
        return;
    }
    keep_and_end(batch, job);
}

static void take_error(Batch *batch, Job *job, const HttpReply *reply) {
    int status = reply->status;
    ChatError error = chat_read_error(reply->body);
    const char *cause = arena_format("answered %d", status);
    if (status == 401 || status == 403) { /* such a message may quote part of the key */
        give_up_on_server(batch, job,
                          arena_format("%s: %s HOLDFAST_LLM_KEY", cause, chat_key() ? "check" : "it needs a key in"));
        return;
    }
    cause = *error.message ? arena_format("%s (%s)", cause, error.message) : cause;
    bool is_about_request = status == 400 || status == 413 || status == 422;
    job->request->too_long = is_about_request && error.too_long;
    if (status == 408 || status == 409 || status == 429 || status >= 500)
        retry(batch, job, http_retry_after(reply), cause);
    else if (job->request->too_long && job->request->can_shrink)
        keep_and_end(batch, job); /* so that the next build goes straight to the shorter prompt */
    else if (is_about_request && (error.dialect & ~job->dialect))
        batch->account->dialect |= error.dialect;
    else if (is_about_request)
        fail_job(batch, job, error.too_long ? arena_format("%s: lower llm-context", cause) : cause);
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

void client_send(ModelClient *client, RequestList requests) {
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
