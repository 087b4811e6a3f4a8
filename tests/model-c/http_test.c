/* What the HTTP layer does without a server: the requests that it refuses, and how it reads URLs and headers. */
#include "common/http.h"
#include "tests/support/sandbox.h"

static void malformed_requests_are_not_sent(void **state) {
    (void)state;
    const char *const split[] = {"Authorization: a\r\nHost: b", NULL};
    HttpRequest requests[] = {{.url = "file:///nothing", .tag = 7},
                              {.url = "http://", .tag = 8},
                              {.url = "http://example.invalid/", .headers = split, .tag = 9}};
    HttpReply replies[3];
    Http *http = http_open(2);
    http_run(http, requests, replies, 3);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(replies[i].outcome, HTTP_NOT_SENT);
        assert_int_equal(replies[i].tag, 7 + i);
        http_reply_free(&replies[i]);
    }
    http_close(http);
}

static void an_origin_has_no_secret(void **state) {
    (void)state;
    assert_owned_equal(http_origin("https://me:pa/ss@host:81/v1?key=secret"), "https://host:81");
    assert_owned_equal(http_origin("http://host?key=secret"), "http://host");
}

static void the_finer_wait_wins(void **state) {
    (void)state;
    char both[] = "HTTP/1.1 429 \r\nRETRY-AFTER: 2\r\nretry-after-ms: 1500.5\r\n\r\n";
    char seconds[] = "HTTP/1.1 429 \r\nRetry-After:  2 \r\n\r\n";
    char neither[] = "HTTP/1.1 429 \r\nX-Retry-After: 2\r\n\r\n";
    assert_int_equal(http_retry_after(&(HttpReply){.headers = both}), 1500);
    assert_int_equal(http_retry_after(&(HttpReply){.headers = seconds}), 2000);
    assert_int_equal(http_retry_after(&(HttpReply){.headers = neither}), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(malformed_requests_are_not_sent),
                                       cmocka_unit_test(an_origin_has_no_secret),
                                       cmocka_unit_test(the_finer_wait_wins)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
