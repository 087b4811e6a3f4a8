/* What the files of the HTTP layer share: libcurl's functions, and one request in progress. */
#ifndef HOLDFAST_COMMON_HTTP_PRIVATE_H
#define HOLDFAST_COMMON_HTTP_PRIVATE_H

#include "common/http.h"

#include <curl/curl.h>
#include <stdio.h>

/* Loading libcurl takes longer than a whole warm run of the engine. LIBCURL may be used once this returned true. */
bool http_load_library(void);
void *http_library_function(const char *name);
#define LIBCURL(name) ((__typeof__(curl_##name) *)http_library_function("curl_" #name))

typedef struct {
    FILE *stream;
    char *bytes;
    size_t size, room;
    bool overflowed;
} HttpBuffer;

typedef struct HttpTransfer {
    struct HttpTransfer *next;
    CURL *handle;
    struct curl_slist *header_list;
    HttpBuffer headers, body;
    int64_t timeout_ms, deadline;
    int tag;
    bool running;
    const char *refusal; /* Why it cannot be sent, or NULL. */
} HttpTransfer;

HttpTransfer *http_transfer_new(const HttpRequest *request);

/* Frees the transfer, and describes it in `reply`. */
void http_transfer_finish(HttpTransfer *transfer, CURLcode code, HttpReply *reply);

#endif
