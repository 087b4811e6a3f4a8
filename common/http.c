/* The queue of HTTP requests: which run now, which wait, and which has finished. Also reads a reply's headers. */
#include "common/alloc.h"
#include "common/http_private.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

enum { POLL_MS = 100 };

#define LONGEST_WAIT_MS 1e12

struct Http {
    CURLM *multi; /* Made by the first request. It holds the connections. */
    HttpTransfer *first, **end;
    int parallel, running;
};

int64_t http_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

Http *http_open(int parallel) {
    Http *http = alloc_zeroed(sizeof *http);
    http->parallel = parallel > 0 ? parallel : 1;
    http->end = &http->first;
    return http;
}

void http_start(Http *http, const HttpRequest *request) {
    HttpTransfer *transfer = http_transfer_new(request);
    if (!transfer->refusal && !http->multi) {
        signal(SIGPIPE, SIG_IGN); /* A TLS library may write to a connection that the server has closed. */
        http->multi = LIBCURL(multi_init)();
        LIBCURL(multi_setopt)(http->multi, CURLMOPT_MAXCONNECTS, (long)http->parallel);
    }
    *http->end = transfer;
    http->end = &transfer->next;
}

static void finish(Http *http, HttpTransfer **link, CURLcode code, HttpReply *reply) {
    HttpTransfer *transfer = *link;
    *link = transfer->next;
    if (!*link)
        http->end = link;
    if (transfer->running) {
        LIBCURL(multi_remove_handle)(http->multi, transfer->handle);
        http->running--;
    }
    http_transfer_finish(transfer, code, reply);
}

/* Lets waiting requests run. True when one of them is over without running, and is in `reply`. */
static bool admit(Http *http, HttpReply *reply) {
    for (HttpTransfer **link = &http->first; *link && http->running < http->parallel; link = &(*link)->next) {
        HttpTransfer *transfer = *link;
        if (transfer->running)
            continue;
        int64_t left = transfer->deadline - http_now();
        if (transfer->refusal || (transfer->deadline && left <= 0)) {
            finish(http, link, CURLE_OPERATION_TIMEDOUT, reply);
            return true;
        }
        bool deadline_is_first = transfer->deadline && (!transfer->timeout_ms || left < transfer->timeout_ms);
        long timeout = (long)(deadline_is_first ? left : transfer->timeout_ms);
        LIBCURL(easy_setopt)(transfer->handle, CURLOPT_TIMEOUT_MS, timeout);
        if (LIBCURL(multi_add_handle)(http->multi, transfer->handle) != CURLM_OK) {
            finish(http, link, CURLE_FAILED_INIT, reply);
            return true;
        }
        transfer->running = true;
        http->running++;
    }
    return false;
}

static bool collect(Http *http, HttpReply *reply) {
    int unused;
    LIBCURL(multi_perform)(http->multi, &unused);
    const CURLMsg *message = LIBCURL(multi_info_read)(http->multi, &unused);
    if (!message || message->msg != CURLMSG_DONE)
        return false;
    HttpTransfer **link = &http->first;
    while (*link && (*link)->handle != message->easy_handle)
        link = &(*link)->next;
    if (!*link)
        return false;
    finish(http, link, message->data.result, reply);
    return true;
}

bool http_next(Http *http, int64_t until, HttpReply *reply) {
    while (http->first) {
        if (admit(http, reply) || collect(http, reply))
            return true;
        int64_t left = until ? until - http_now() : POLL_MS;
        if (left <= 0)
            break;
        LIBCURL(multi_poll)(http->multi, NULL, 0, left < POLL_MS ? (int)left : POLL_MS, NULL);
    }
    return false;
}

void http_run(Http *http, const HttpRequest *requests, HttpReply *replies, int count) {
    for (int i = 0; i < count; i++) {
        HttpRequest numbered = requests[i];
        numbered.tag = i;
        http_start(http, &numbered);
    }
    HttpReply reply;
    while (http_next(http, 0, &reply)) {
        replies[reply.tag] = reply;
        replies[reply.tag].tag = requests[reply.tag].tag;
    }
}

void http_cancel(Http *http) {
    while (http->first) {
        HttpReply unwanted;
        finish(http, &http->first, CURLE_ABORTED_BY_CALLBACK, &unwanted);
        http_reply_free(&unwanted);
    }
}

void http_close(Http *http) {
    if (!http)
        return;
    http_cancel(http);
    if (http->multi)
        LIBCURL(multi_cleanup)(http->multi);
    free(http);
}

void http_reply_free(HttpReply *reply) {
    free(reply->headers);
    free(reply->body);
    reply->headers = reply->body = NULL;
}

/* Malloc'd, or NULL. */
static char *header_value(const HttpReply *reply, const char *name) {
    size_t length = strlen(name);
    for (const char *line = strchr(reply->headers, '\n'); line; line = strchr(line, '\n')) {
        line++;
        if (strncasecmp(line, name, length) == 0 && line[length] == ':') {
            const char *value = line + length + 1 + strspn(line + length + 1, " \t");
            return alloc_prefix(value, strcspn(value, "\r\n"));
        }
    }
    return NULL;
}

static int64_t header_wait(const HttpReply *reply, const char *name, double unit_ms) {
    char *value = header_value(reply, name);
    if (!value)
        return -1;
    char *end;
    double wait = strtod(value, &end) * unit_ms;
    if (end == value || end[strspn(end, " \t")] != '\0') {
        time_t date = LIBCURL(getdate)(value, NULL);
        time_t now = time(NULL);
        wait = date < 0 ? -1 : date < now ? 0 : 1000.0 * (double)(date - now);
    }
    free(value);
    return wait > LONGEST_WAIT_MS ? (int64_t)LONGEST_WAIT_MS : wait >= 0 ? (int64_t)wait : -1;
}

int64_t http_retry_after(const HttpReply *reply) {
    int64_t wait = header_wait(reply, "retry-after-ms", 1);
    return wait >= 0 ? wait : header_wait(reply, "retry-after", 1000);
}

char *http_origin(const char *url) {
    const char *separator = strstr(url, "://");
    const char *host = separator ? separator + 3 : url;
    int scheme_length = (int)(host - url);
    /* The last `@` of all, since a password with a slash in it is malformed but still secret. */
    const char *at = strrchr(host, '@');
    if (at)
        host = at + 1;
    char *origin = alloc_format("%.*s%.*s", scheme_length, url, (int)strcspn(host, "/?#"), host);
    char *printable = alloc_printable(origin);
    free(origin);
    return printable;
}
