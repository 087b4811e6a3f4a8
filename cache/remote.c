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

/* A server that refuses to be written may still be read. */
typedef enum { USE_ANY, USE_WRITING, USE_COUNT } Use;

struct RemoteCache {
    Cache *local;
    RemoteAddress address;
    char *origin, *authorization;
    Http *http;
    char *subjects[USE_COUNT];
    bool has_failed[USE_COUNT];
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
    remote->authorization = token && *token ? alloc_format("Authorization: Bearer %s", token) : NULL;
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

/* Notes a server that does not answer, or that keeps taking much of the time allowed. */
static HttpReply exchange(RemoteCache *remote, const uint8_t key[CACHE_KEY_SIZE], HttpRequest request) {
    char *url = remote_address_of_entry(&remote->address, key);
    const char *headers[] = {"Content-Type: application/octet-stream", remote->authorization, NULL};
    request.url = url;
    request.headers = request.method == HTTP_PUT ? headers : headers + 1;
    request.timeout_ms = remote->address.operation_timeout_ms;
    request.connect_timeout_ms = remote->address.connect_timeout_ms;
    HttpReply reply;
    int64_t started = http_now();
    http_run(remote->http, &request, &reply, 1);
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

char *remote_get(RemoteCache *remote, const uint8_t key[CACHE_KEY_SIZE], size_t largest, size_t *size) {
    if (!is_usable(remote, USE_ANY))
        return NULL;
    HttpReply reply =
        exchange(remote, key, (HttpRequest){.method = HTTP_GET, .max_reply_size = largest + ENVELOPE_ALLOWANCE});
    CacheBytes content = {0};
    if (reply.outcome == HTTP_TOO_LARGE)
        note_bad_entry(remote, "an oversized entry");
    else if (reply.status == STATUS_OK)
        content = unpack(remote, key, &reply, largest);
    else if (reply.status == STATUS_NOT_FOUND)
        remote_judge(remote, REMOTE_ENTRY_UNUSED);
    else if (reply.outcome == HTTP_ANSWERED)
        fail(remote, USE_ANY, status_cause(reply.status, "reading"));
    http_reply_free(&reply);
    *size = content.size;
    return (char *)content.bytes;
}

bool remote_takes_entries(RemoteCache *remote) {
    return !remote->address.is_read_only && is_usable(remote, USE_ANY) && is_usable(remote, USE_WRITING);
}

void remote_put(RemoteCache *remote, const uint8_t key[CACHE_KEY_SIZE], const void *bytes, size_t size) {
    CacheBytes entry = remote_takes_entries(remote) ? cache_entry_encode(key, bytes, size) : (CacheBytes){0};
    if (!entry.bytes)
        return;
    HttpRequest request = {.method = HTTP_PUT, .body = entry.bytes, .body_size = entry.size};
    HttpReply reply = exchange(remote, key, request);
    if (reply.status / 100 == STATUS_OK / 100)
        remote->local->pending_remote.writes++;
    else if (!remote->has_failed[USE_ANY])
        fail(remote, USE_WRITING, status_cause(reply.status, "writing"));
    http_reply_free(&reply);
    free(entry.bytes);
}

char *remote_try(RemoteCache *remote) {
    static const uint8_t key[CACHE_KEY_SIZE] = {0};
    static const char trial[] = "holdfast doctor";
    for (Use use = USE_ANY; use < USE_COUNT; use++)
        outage_end(remote->local, remote->subjects[use]);
    CacheRemoteCounters counted = remote->local->pending_remote;
    remote_put(remote, key, trial, strlen(trial));
    size_t size;
    char *content = remote_get(remote, key, sizeof trial, &size);
    if (!content && !remote->address.is_read_only)
        cache_note(remote->local, "the remote cache %s does not keep what it is given", remote->origin);
    free(content);
    remote->local->pending_remote = counted;
    if (cache_problem(remote->local))
        return NULL;
    return alloc_format("%s can be read%s", remote->origin,
                        remote->address.is_read_only ? "; it is used read-only" : " and written");
}
