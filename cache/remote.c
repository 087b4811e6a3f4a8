/* Gets and puts entries over HTTP, in the same envelope as on disk. Messages show the server's scheme, host and port,
 * and nothing that the server said, so no secret can come back in one. */
#include "cache/remote.h"

#include "cache/address.h"
#include "cache/entry.h"
#include "cache/outage.h"
#include "cache/private.h"
#include "common/alloc.h"
#include "common/http.h"

#include <stdlib.h>
#include <string.h>

enum { ENVELOPE_ALLOWANCE = 4096, SLOW_SHARE_OF_TIMEOUT = 4, MOST_SLOW_ANSWERS = 3 };
enum { STATUS_OK = 200, STATUS_UNAUTHORIZED = 401, STATUS_FORBIDDEN = 403, STATUS_NOT_FOUND = 404 };

/* One small entry under a fixed key, which shows whether the server can be read at all. */
static const uint8_t TRIAL_KEY[CACHE_KEY_SIZE] = {0};
static const char TRIAL_CONTENT[] = "holdfast doctor";

/* A server that refuses to be written may still be read. */
typedef enum { USE_ANY, USE_WRITING, USE_COUNT } Use;

struct RemoteCache {
    Cache *local;
    RemoteAddress address;
    char *origin, *authorization;
    Http *http;
    char *subjects[USE_COUNT];
    bool has_failed[USE_COUNT];
    bool takes_403_for_a_miss;
    int slow_answers; /* in a row */
};

RemoteCache *remote_open(const Settings *settings, Cache *local) {
    const char *text = settings_text(settings, "remote-cache");
    if (!text)
        return NULL;
    RemoteCache *remote = alloc_zeroed(sizeof *remote);
    const char *problem = remote_address_parse(text, &remote->address);
    if (problem) {
        cache_note(local, "remote-cache is malformed: %s", problem);
        remote_close(remote);
        return NULL;
    }
    const char *token = remote->address.bearer_token ? remote->address.bearer_token : getenv("HOLDFAST_REMOTE_TOKEN");
    if (token && *token && !remote_address_has_header(&remote->address, "Authorization"))
        remote->authorization = alloc_format("Authorization: Bearer %s", token);
    remote->local = local;
    remote->address.is_read_only |= settings_flag(settings, "remote-read-only");
    remote->origin = http_origin(remote->address.url);
    remote->http = http_open(1);
    for (Use use = USE_ANY; use < USE_COUNT; use++)
        remote->subjects[use] = alloc_format("outage %d of %s with %s", use, text, token ? token : "");
    return remote;
}

void remote_close(RemoteCache *remote) {
    if (!remote)
        return;
    if (remote->http)
        http_close(remote->http);
    remote_address_free(&remote->address);
    for (Use use = USE_ANY; use < USE_COUNT; use++)
        free(remote->subjects[use]);
    free(remote->origin);
    free(remote->authorization);
    free(remote);
}

static void stop_using(RemoteCache *remote, Use use, const char *cause) {
    remote->has_failed[use] = true;
    cache_note(remote->local, "the remote cache %s %s; %s", remote->origin, cause,
               use == USE_ANY ? "building without it" : "new results are not shared");
}

static void fail(RemoteCache *remote, Use use, char *cause) {
    remote->local->pending_remote.errors++;
    stop_using(remote, use, cause);
    outage_begin(remote->local, remote->subjects[use], cause);
    free(cause);
}

static bool is_usable(RemoteCache *remote, Use use) {
    char *cause = remote->has_failed[use] ? NULL : outage_cause(remote->local, remote->subjects[use]);
    if (cause)
        stop_using(remote, use, cause);
    free(cause);
    return !remote->has_failed[use];
}

static char *status_cause(int status, const char *action) {
    bool is_refusal = status == STATUS_UNAUTHORIZED || status == STATUS_FORBIDDEN;
    return alloc_format("%s %s (HTTP %d)%s", is_refusal ? "refused" : "failed at", action, status,
                        is_refusal ? ": check the password or token" : "");
}

/* A malloc'd list that ends with NULL. Its lines are not copies. */
static const char **headers_for(const RemoteCache *remote, HttpMethod method) {
    const RemoteAddress *address = &remote->address;
    const char **headers = alloc_resize(NULL, (size_t)address->header_count + 3, sizeof *headers);
    const char **end = headers;
    for (int i = 0; i < address->header_count; i++)
        *end++ = address->headers[i];
    if (remote->authorization)
        *end++ = remote->authorization;
    if (method == HTTP_PUT && !remote_address_has_header(address, "Content-Type"))
        *end++ = "Content-Type: application/octet-stream";
    *end = NULL;
    return headers;
}

/* Notes a server that does not answer, or that keeps taking much of the time allowed. */
static HttpReply exchange(RemoteCache *remote, const uint8_t key[CACHE_KEY_SIZE], HttpRequest request) {
    char *url = remote_address_of_entry(&remote->address, key);
    const char **headers = headers_for(remote, request.method);
    request.url = url;
    request.headers = headers;
    request.timeout_ms = remote->address.operation_timeout_ms;
    request.connect_timeout_ms = remote->address.connect_timeout_ms;
    HttpReply reply;
    int64_t started = http_now();
    http_run(remote->http, &request, &reply, 1);
    free(headers);
    free(url);

    bool was_slow = http_now() - started > request.timeout_ms / SLOW_SHARE_OF_TIMEOUT;
    remote->slow_answers = was_slow ? remote->slow_answers + 1 : 0;
    if (reply.outcome != HTTP_ANSWERED && reply.outcome != HTTP_TOO_LARGE)
        fail(remote, USE_ANY, alloc_format("failed (%s)", reply.problem));
    else if (remote->slow_answers >= MOST_SLOW_ANSWERS)
        fail(remote, USE_ANY, alloc_copy("is too slow"));
    return reply;
}

static void note_bad_entry(RemoteCache *remote, const char *kind) {
    remote->local->pending_remote.errors++;
    cache_note(remote->local, "the remote cache %s served %s; analysing again", remote->origin, kind);
}

void remote_judge(RemoteCache *remote, RemoteEntry entry) {
    if (entry == REMOTE_ENTRY_USED)
        remote->local->pending_remote.hits++;
    else if (entry == REMOTE_ENTRY_UNUSED)
        remote->local->pending_remote.misses++;
    else
        note_bad_entry(remote, entry == REMOTE_ENTRY_FALSE ? "a false entry" : "a corrupt entry");
}

static CacheBytes unpack(RemoteCache *remote, const uint8_t key[CACHE_KEY_SIZE], const HttpReply *reply,
                         size_t largest) {
    CacheBytes content = {0};
    CacheBytes entry = {(uint8_t *)reply->body, reply->body_size};
    CacheEntryState state = cache_entry_decode_within(key, entry, largest, &content);
    if (state == CACHE_ENTRY_OVERSIZED)
        note_bad_entry(remote, "an oversized entry");
    else if (state != CACHE_ENTRY_VALID)
        remote_judge(remote, state == CACHE_ENTRY_FOREIGN ? REMOTE_ENTRY_UNUSED : REMOTE_ENTRY_MALFORMED);
    return content;
}

bool remote_takes_entries(RemoteCache *remote) {
    return !remote->address.is_read_only && is_usable(remote, USE_ANY) && is_usable(remote, USE_WRITING);
}

/* Returns the server's status, or 0 when nothing was sent or answered. */
static int write_entry(RemoteCache *remote, const uint8_t key[CACHE_KEY_SIZE], const void *bytes, size_t size) {
    CacheBytes entry = remote_takes_entries(remote) ? cache_entry_encode(key, bytes, size) : (CacheBytes){0};
    if (!entry.bytes)
        return 0;
    HttpRequest request = {.method = HTTP_PUT, .body = entry.bytes, .body_size = entry.size};
    HttpReply reply = exchange(remote, key, request);
    http_reply_free(&reply);
    free(entry.bytes);
    return reply.status;
}

/* Notes a refusal. */
static bool was_written(RemoteCache *remote, int status) {
    bool is_success = status / 100 == STATUS_OK / 100;
    if (status && !is_success && !remote->has_failed[USE_ANY])
        fail(remote, USE_WRITING, status_cause(status, "writing"));
    return is_success;
}

void remote_put(RemoteCache *remote, const uint8_t key[CACHE_KEY_SIZE], const void *bytes, size_t size) {
    if (was_written(remote, write_entry(remote, key, bytes, size)))
        remote->local->pending_remote.writes++;
}

static HttpReply read_entry(RemoteCache *remote, const uint8_t key[CACHE_KEY_SIZE], size_t largest) {
    return exchange(remote, key, (HttpRequest){.method = HTTP_GET, .max_reply_size = largest + ENVELOPE_ALLOWANCE});
}

/* Notes any answer to a GET but those that can mean a hit or a miss. */
static void note_read_status(RemoteCache *remote, int status) {
    if (status && status != STATUS_OK && status != STATUS_NOT_FOUND && status != STATUS_FORBIDDEN)
        fail(remote, USE_ANY, status_cause(status, "reading"));
}

typedef struct {
    int status;
    bool is_whole;
} Trial;

static Trial read_trial(RemoteCache *remote) {
    HttpReply reply = read_entry(remote, TRIAL_KEY, sizeof TRIAL_CONTENT);
    note_read_status(remote, reply.status);
    CacheBytes entry = {(uint8_t *)reply.body, reply.body_size};
    CacheBytes content = {0};
    Trial trial = {.status = reply.status};
    trial.is_whole = reply.status == STATUS_OK &&
                     cache_entry_decode_within(TRIAL_KEY, entry, sizeof TRIAL_CONTENT, &content) == CACHE_ENTRY_VALID;
    free(content.bytes);
    http_reply_free(&reply);
    return trial;
}

static bool sends_credentials(const RemoteCache *remote) {
    return remote->authorization || remote->address.header_count > 0 || strchr(remote->address.url, '@');
}

/* Writes the trial entry, unless read-only, and reads it back. `before` is what reading it gave just now.
 *
 * S3 answers 403 for a missing key to whoever may not list the bucket, and many servers answer the same to a wrong
 * token. Only an entry that is known to be there tells the two apart. A client that sends no credentials has no wrong
 * ones, so where the entry cannot be written it takes the 403 for a miss, as ccache does. */
static Trial renew_trial(RemoteCache *remote, Trial before) {
    int status = write_entry(remote, TRIAL_KEY, TRIAL_CONTENT, strlen(TRIAL_CONTENT));
    if (before.status == STATUS_FORBIDDEN && status == STATUS_FORBIDDEN && sends_credentials(remote)) {
        fail(remote, USE_ANY, status_cause(status, "reading and writing"));
        return before;
    }
    if (was_written(remote, status)) {
        Trial after = read_trial(remote);
        if (after.status == STATUS_FORBIDDEN)
            fail(remote, USE_ANY, status_cause(after.status, "reading"));
        return after;
    }
    if (before.status == STATUS_FORBIDDEN && sends_credentials(remote) && !remote->has_failed[USE_ANY])
        fail(remote, USE_ANY,
             alloc_copy("refused reading (HTTP 403): check the password or token, or if the cache is new, run "
                        "holdfast doctor where it may be written"));
    return before;
}

static bool is_403_a_miss(RemoteCache *remote) {
    if (!remote->takes_403_for_a_miss && !remote->has_failed[USE_ANY]) {
        Trial trial = read_trial(remote);
        if (trial.status == STATUS_FORBIDDEN)
            renew_trial(remote, trial);
        remote->takes_403_for_a_miss = !remote->has_failed[USE_ANY];
    }
    return remote->takes_403_for_a_miss;
}

char *remote_get(RemoteCache *remote, const uint8_t key[CACHE_KEY_SIZE], size_t largest, size_t *size) {
    if (!is_usable(remote, USE_ANY))
        return NULL;
    HttpReply reply = read_entry(remote, key, largest);
    note_read_status(remote, reply.status);
    CacheBytes content = {0};
    if (reply.outcome == HTTP_TOO_LARGE)
        note_bad_entry(remote, "an oversized entry");
    else if (reply.status == STATUS_OK)
        content = unpack(remote, key, &reply, largest);
    else if (reply.status == STATUS_NOT_FOUND || (reply.status == STATUS_FORBIDDEN && is_403_a_miss(remote)))
        remote_judge(remote, REMOTE_ENTRY_UNUSED);
    http_reply_free(&reply);
    *size = content.size;
    return (char *)content.bytes;
}

char *remote_try(RemoteCache *remote) {
    for (Use use = USE_ANY; use < USE_COUNT; use++)
        outage_end(remote->local, remote->subjects[use]);
    CacheRemoteCounters counted = remote->local->pending_remote;
    Trial trial = renew_trial(remote, read_trial(remote));
    remote->local->pending_remote = counted;

    bool is_absent = trial.status == STATUS_NOT_FOUND || trial.status == STATUS_FORBIDDEN;
    if (!trial.is_whole && !remote->address.is_read_only)
        cache_note(remote->local, "the remote cache %s does not keep what it is given", remote->origin);
    else if (!trial.is_whole && !is_absent)
        cache_note(remote->local, "the remote cache %s answers with something that is no entry", remote->origin);
    if (cache_problem(remote->local))
        return NULL;
    if (trial.status == STATUS_FORBIDDEN)
        return alloc_format("%s is used read-only, and answers 403: it is still empty, or else it wants a token",
                            remote->origin);
    return alloc_format("%s can be read%s", remote->origin,
                        remote->address.is_read_only ? "; it is used read-only" : " and written");
}
