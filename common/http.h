/* HTTP requests, several side by side, over reused connections. Only http and https are spoken, no redirect is
 * followed, and a loopback address is never reached through a proxy. libcurl is loaded by the first request. */
#ifndef HOLDFAST_COMMON_HTTP_H
#define HOLDFAST_COMMON_HTTP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { HTTP_GET, HTTP_PUT, HTTP_POST } HttpMethod;

/* Everything is copied when the request is started. */
typedef struct {
    HttpMethod method;
    const char *url;            /* `user:password@` in it is sent as Basic authentication. */
    const char *const *headers; /* "Name: value" lines ending with NULL, or NULL. */
    const void *body;
    size_t body_size;
    size_t max_reply_size;      /* 0 for 16 MB. */
    int64_t timeout_ms;         /* From when its turn comes; 0 for no limit. */
    int64_t connect_timeout_ms; /* 0 for libcurl's default. */
    int64_t deadline;           /* A time of http_now, which waiting for its turn does not move; 0 for none. */
    int tag;                    /* Comes back in the reply. */
} HttpRequest;

typedef enum {
    HTTP_ANSWERED,    /* With any status. */
    HTTP_UNREACHABLE, /* No such host, no connection, or no trusted certificate. */
    HTTP_TIMED_OUT,
    HTTP_TOO_LARGE,
    HTTP_BROKEN,   /* The connection failed midway, or the server does not speak HTTP. */
    HTTP_NOT_SENT, /* libcurl is missing, or the URL or a header is malformed. */
} HttpOutcome;

typedef struct {
    int tag;
    HttpOutcome outcome;
    const char *problem; /* A constant phrase that quotes nothing, such as "cannot connect"; NULL when answered. */
    int status;          /* 0 unless answered. */
    char *headers;       /* Both are always strings, with a NUL after the bytes. */
    char *body;
    size_t body_size;
} HttpReply;

typedef struct Http Http;

/* At most `parallel` requests run at once; the others wait in order. Never NULL, and loads and opens nothing. */
Http *http_open(int parallel);

/* Abandons the requests that are not finished. Closing does too. */
void http_cancel(Http *http);
void http_close(Http *http);

void http_start(Http *http, const HttpRequest *request);

/* Waits for any started request to finish. False when none is left, or at the time `until` (0 for no limit). */
bool http_next(Http *http, int64_t until, HttpReply *reply);

/* Runs requests to their end, when no others are started. The replies are in the order of the requests. */
void http_run(Http *http, const HttpRequest *requests, HttpReply *replies, int count);

void http_reply_free(HttpReply *reply);

/* The milliseconds that `retry-after-ms` or `Retry-After` asks to wait, or -1. */
int64_t http_retry_after(const HttpReply *reply);

/* The malloc'd scheme, host and port of a URL: all that a message may show of it. */
char *http_origin(const char *url);

/* Milliseconds of a clock that never goes back. */
int64_t http_now(void);

#endif
