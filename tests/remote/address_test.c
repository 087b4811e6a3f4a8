/* The syntax of the remote-cache setting, where entries lie, and what of it may be shown. */
#include "cache/address.h"
#include "common/settings_table.h"
#include "tests/support/sandbox.h"

#include <stdlib.h>

static void assert_entry_at(const char *text, const char *expected) {
    static const uint8_t key[CACHE_KEY_SIZE] = {0xab, 0xcd, [CACHE_KEY_SIZE - 1] = 0xef};
    RemoteAddress address;
    assert_null(remote_address_parse(text, &address));
    char *url = remote_address_of_entry(&address, key);
    assert_string_equal(url, expected);
    free(url);
    remote_address_free(&address);
}

#define REST "cd0000000000000000000000000000000000000000000000000000000000ef"

static void layouts_are_ccaches(void **state) {
    (void)state;
    assert_entry_at("http://cache.invalid", "http://cache.invalid/ab/" REST);
    assert_entry_at("http://cache.invalid/team/|layout=flat", "http://cache.invalid/team/ab" REST);
    assert_entry_at("https://cache.invalid:8080/ | layout=bazel", "https://cache.invalid:8080/ac/ab" REST);
}

static void attributes_are_read(void **state) {
    (void)state;
    RemoteAddress address;
    assert_null(remote_address_parse(
        "http://cache.invalid|read-only|bearer-token=a%7Cb=%|connect-timeout=5|operation-timeout=6|keep-alive=true",
        &address));
    assert_true(address.is_read_only);
    assert_string_equal(address.bearer_token, "a|b=%");
    assert_int_equal(address.connect_timeout_ms, 5);
    assert_int_equal(address.operation_timeout_ms, 6);
    remote_address_free(&address);
}

static void the_newer_syntax_is_read(void **state) {
    (void)state;
    RemoteAddress address;
    assert_null(remote_address_parse("http://cache.invalid read-only\t@layout=flat request-timeout=1m data-timeout=10s "
                                     "idle-timeout=0s helper=x @header=X-Key=a%20b=c|header=Host=h @bearer-token=t",
                                     &address));
    assert_string_equal(address.url, "http://cache.invalid");
    assert_true(address.is_read_only);
    assert_int_equal(address.layout, LAYOUT_FLAT);
    assert_int_equal(address.operation_timeout_ms, 60000);
    assert_int_equal(address.header_count, 2);
    assert_string_equal(address.headers[0], "X-Key: a b=c");
    assert_string_equal(address.headers[1], "Host: h");
    assert_string_equal(address.bearer_token, "t");
    remote_address_free(&address);

    assert_null(remote_address_parse("http://cache.invalid data-timeout=10s", &address));
    assert_int_equal(address.operation_timeout_ms, 10000);
    remote_address_free(&address);
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"http://cache.invalid|readonly", "none of"},
        {"http://cache.invalid|read-only=perhaps", "true or false"},
        {"http://cache.invalid|layout=deep", "subdirs, flat or bazel"},
        {"http://cache.invalid|connect-timeout=0", "milliseconds"},
        {"http://cache.invalid|operation-timeout=2w", "milliseconds"},
        {"http://cache.invalid|header=X-Key", "NAME=VALUE"},
        {"http://cache.invalid|header==value", "NAME=VALUE"},
        {"http://cache.invalid|header=X%3A%20a=b", "NAME=VALUE"},
        {"http://cache.invalid|header=X-Key=a%0D%0AOther:%20b", "line break"},
        {"http://cache.invalid|header=X-Key=a\nOther:b", "line break"},
        {"http://cache.invalid|bearer-token=a%00b", "control character"},
        {"http://cache.invalid|header=content-length=0", "cannot be"},
        {"http://*.invalid shards=a,b", "without shards"},
        {"http://one.invalid http://two.invalid", "one URL"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        RemoteAddress address;
        assert_contains(remote_address_parse(cases[i][0], &address), cases[i][1]);
        remote_address_free(&address);
    }
}

static void secrets_are_not_shown(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"http://cache.invalid/a|layout=flat", "http://cache.invalid/a|layout=flat"},
        {"http://ada:p@s/s@cache.invalid/a|read-only", "http://***@cache.invalid/a|read-only"},
        {"http://ada:pw@cache.invalid|bearer-token=a|b", "http://***@cache.invalid|bearer-token=***"},
        {"http://cache.invalid|bearer-token=a@b", "http://***"},
        {"http://cache.invalid @layout=flat @keep-alive", "http://cache.invalid @layout=flat @keep-alive"},
        {"http://ada:pw@cache.invalid @layout=flat", "http://***@cache.invalid @layout=flat"},
        {"http://ada:pw @cache", "http://***@cache"},
        {"http://cache.invalid|header=X-Key=a b|read-only", "http://cache.invalid|header=***"},
        {"http://cache.invalid read-only @header=X-Key=a", "http://cache.invalid read-only @header=***"},
        {"http://cache.invalid @bearer-token=a", "http://cache.invalid @bearer-token=***"},
        {"http://cache.invalid @heder=X-Key=a", "http://cache.invalid ***"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *shown = setting_without_secrets(setting_find("remote-cache"), cases[i][0]);
        assert_string_equal(shown, cases[i][1]);
        free(shown);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(layouts_are_ccaches), cmocka_unit_test(attributes_are_read),
                                       cmocka_unit_test(the_newer_syntax_is_read), cmocka_unit_test(mistakes_are_named),
                                       cmocka_unit_test(secrets_are_not_shown)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
