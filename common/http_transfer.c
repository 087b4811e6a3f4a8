/* One HTTP request as libcurl sees it: loading the library, the options that keep a request safe, and what came of it.
 * libcurl's own error texts can quote a URL, so none is passed on. */
#include "common/alloc.h"
#include "common/http_private.h"

#include <arpa/inet.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DEFAULT_REPLY_SIZE = 16 << 20, MAX_HEADERS_SIZE = 256 << 10 };

static void *library;

void *http_library_function(const char *name) {
    return dlsym(library, name);
}

bool http_load_library(void) {
    static bool tried;
    if (!tried) {
        tried = true;
        library = dlopen("libcurl.so.4", RTLD_LAZY);
        if (library && (!LIBCURL(multi_poll) || LIBCURL(global_init)(CURL_GLOBAL_DEFAULT) != CURLE_OK))
            library = NULL;
    }
    return library != NULL;
}

static void buffer_open(HttpBuffer *buffer, size_t room) {
    buffer->room = room;
    buffer->stream = open_memstream(&buffer->bytes, &buffer->size);
}

static size_t buffer_add(char *bytes, size_t one, size_t count, void *target) {
    HttpBuffer *buffer = target;
    buffer->overflowed = count > buffer->room;
    if (buffer->overflowed || !buffer->stream)
        return 0;
    buffer->room -= count;
    return fwrite(bytes, one, count, buffer->stream);
}

static char *buffer_close(HttpBuffer *buffer) {
    if (buffer->stream)
        fclose(buffer->stream);
    return buffer->bytes ? buffer->bytes : alloc_copy("");
}

static bool is_loopback_name(const char *host) {
    static const char name[] = "localhost";
    size_t length = strlen(host);
    if (length > 0 && host[length - 1] == '.')
        length--;
    if (length < strlen(name))
        return false;
    size_t start = length - strlen(name);
    return strncasecmp(host + start, name, strlen(name)) == 0 && (start == 0 || host[start - 1] == '.');
}

/* The unspecified addresses count, since connecting to them reaches this machine too. */
static bool is_loopback(const char *host) {
    struct in_addr four;
    if (inet_aton(host, &four))
        return ntohl(four.s_addr) >> 24 == 127 || four.s_addr == INADDR_ANY;
    if (host[0] != '[')
        return is_loopback_name(host);
    struct in6_addr six;
    char *address = alloc_prefix(host + 1, strcspn(host + 1, "]%"));
    bool parsed = inet_pton(AF_INET6, address, &six) == 1;
    free(address);
    return parsed && (IN6_IS_ADDR_LOOPBACK(&six) || IN6_IS_ADDR_UNSPECIFIED(&six) ||
                      (IN6_IS_ADDR_V4MAPPED(&six) && six.s6_addr[12] == 127));
}

static bool set_url(CURL *handle, const char *url) {
    if (strncmp(url, "http://", 7) != 0 && strncmp(url, "https://", 8) != 0)
        return false;
    CURLU *parts = LIBCURL(url)();
    char *host = NULL;
    bool valid = LIBCURL(url_set)(parts, CURLUPART_URL, url, 0) == CURLUE_OK &&
                 LIBCURL(url_get)(parts, CURLUPART_HOST, &host, 0) == CURLUE_OK;
    if (valid && is_loopback(host))
        LIBCURL(easy_setopt)(handle, CURLOPT_PROXY, "");
    LIBCURL(free)(host);
    LIBCURL(url_cleanup)(parts);
    return valid && LIBCURL(easy_setopt)(handle, CURLOPT_URL, url) == CURLE_OK;
}

static bool set_headers(HttpTransfer *transfer, const char *const *headers) {
    /* Without this, libcurl waits a second before a large body for a go-ahead that many servers never give. */
    transfer->header_list = LIBCURL(slist_append)(NULL, "Expect:");
    bool typed = false;
    for (; headers && *headers; headers++) {
        if (strpbrk(*headers, "\r\n"))
            return false;
        typed |= strncasecmp(*headers, "Content-Type:", 13) == 0;
        transfer->header_list = LIBCURL(slist_append)(transfer->header_list, *headers);
    }
    if (!typed)
        transfer->header_list = LIBCURL(slist_append)(transfer->header_list, "Content-Type:");
    return LIBCURL(easy_setopt)(transfer->handle, CURLOPT_HTTPHEADER, transfer->header_list) == CURLE_OK;
}

static void set_method(CURL *handle, const HttpRequest *request) {
    if (request->method == HTTP_PUT)
        LIBCURL(easy_setopt)(handle, CURLOPT_CUSTOMREQUEST, "PUT");
    if (request->method == HTTP_PUT || request->method == HTTP_POST) {
        LIBCURL(easy_setopt)(handle, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body_size);
        LIBCURL(easy_setopt)(handle, CURLOPT_COPYPOSTFIELDS, request->body ? request->body : "");
    }
}

/* The solver, started later, must not inherit a connection. */
static int close_on_exec(void *unused, curl_socket_t socket, curlsocktype purpose) {
    (void)unused;
    (void)purpose;
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    return CURL_SOCKOPT_OK;
}

static const char *prepare(HttpTransfer *transfer, const HttpRequest *request) {
    if (!http_load_library() || !(transfer->handle = LIBCURL(easy_init)()))
        return "libcurl.so.4 cannot be loaded";
    CURL *handle = transfer->handle;
    if (!set_url(handle, request->url))
        return "the URL is malformed";
    if (!set_headers(transfer, request->headers))
        return "a header or credential holds a line break";
    set_method(handle, request);
    __auto_type set = LIBCURL(easy_setopt);
    set(handle, CURLOPT_USERAGENT, "holdfast/" HOLDFAST_VERSION);
    set(handle, CURLOPT_NOSIGNAL, 1L);
    set(handle, CURLOPT_CONNECTTIMEOUT_MS, (long)request->connect_timeout_ms);
    set(handle, CURLOPT_SOCKOPTFUNCTION, close_on_exec);
    set(handle, CURLOPT_WRITEFUNCTION, buffer_add);
    set(handle, CURLOPT_WRITEDATA, &transfer->body);
    set(handle, CURLOPT_HEADERFUNCTION, buffer_add);
    set(handle, CURLOPT_HEADERDATA, &transfer->headers);
#if LIBCURL_VERSION_NUM >= 0x075700
    set(handle, CURLOPT_QUICK_EXIT, 1L); /* Otherwise a stalled name lookup outlasts every timeout. */
#endif
    return NULL;
}

HttpTransfer *http_transfer_new(const HttpRequest *request) {
    HttpTransfer *transfer = alloc_zeroed(sizeof *transfer);
    transfer->tag = request->tag;
    transfer->timeout_ms = request->timeout_ms;
    transfer->deadline = request->deadline;
    buffer_open(&transfer->headers, MAX_HEADERS_SIZE);
    buffer_open(&transfer->body, request->max_reply_size ? request->max_reply_size : DEFAULT_REPLY_SIZE);
    transfer->refusal = prepare(transfer, request);
    return transfer;
}

static HttpReply classify(const HttpTransfer *transfer, CURLcode code) {
    if (transfer->refusal)
        return (HttpReply){.outcome = HTTP_NOT_SENT, .problem = transfer->refusal};
    if (transfer->body.overflowed || transfer->headers.overflowed)
        return (HttpReply){.outcome = HTTP_TOO_LARGE, .problem = "the reply is too large"};
    switch (code) {
    case CURLE_OK:
        return (HttpReply){.outcome = HTTP_ANSWERED};
    case CURLE_OPERATION_TIMEDOUT:
        return (HttpReply){.outcome = HTTP_TIMED_OUT, .problem = "no answer in time"};
    case CURLE_COULDNT_RESOLVE_HOST:
        return (HttpReply){.outcome = HTTP_UNREACHABLE, .problem = "no such host"};
    case CURLE_COULDNT_RESOLVE_PROXY:
        return (HttpReply){.outcome = HTTP_UNREACHABLE, .problem = "no such proxy"};
    case CURLE_COULDNT_CONNECT:
        return (HttpReply){.outcome = HTTP_UNREACHABLE, .problem = "cannot connect"};
    case CURLE_PEER_FAILED_VERIFICATION:
        return (HttpReply){.outcome = HTTP_UNREACHABLE, .problem = "its certificate is not trusted"};
    case CURLE_SSL_CONNECT_ERROR:
        return (HttpReply){.outcome = HTTP_UNREACHABLE, .problem = "the TLS handshake failed"};
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_WEIRD_SERVER_REPLY:
        return (HttpReply){.outcome = HTTP_BROKEN, .problem = "the reply is not HTTP"};
    default:
        return (HttpReply){.outcome = HTTP_BROKEN, .problem = "the connection broke"};
    }
}

void http_transfer_finish(HttpTransfer *transfer, CURLcode code, HttpReply *reply) {
    *reply = classify(transfer, code);
    reply->tag = transfer->tag;
    reply->headers = buffer_close(&transfer->headers);
    reply->body = buffer_close(&transfer->body);
    reply->body_size = transfer->body.size;
    if (reply->outcome == HTTP_ANSWERED) {
        long status = 0;
        LIBCURL(easy_getinfo)(transfer->handle, CURLINFO_RESPONSE_CODE, &status);
        reply->status = (int)status;
    }
    if (transfer->handle) {
        LIBCURL(easy_cleanup)(transfer->handle);
        LIBCURL(slist_free_all)(transfer->header_list);
    }
    free(transfer);
}
