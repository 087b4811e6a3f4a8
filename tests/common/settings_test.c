/* The settings: strength of sources, syntax of values, messages, roots and patterns. */
#include "common/settings_table.h"
#include "tests/support/sandbox.h"

#include <stdlib.h>

static Settings *loaded(const char *source_path) {
    Settings *settings = settings_new();
    settings_load(settings, source_path);
    return settings;
}

static void assert_load_error(const char *expected) {
    Settings *settings = settings_new();
    assert_false(settings_load(settings, NULL));
    assert_contains(settings_error(settings), expected);
    settings_free(settings);
}

static void assert_rejected(const char *name, const char *value, const char *expected) {
    Settings *settings = settings_new();
    assert_false(settings_set(settings, name, value));
    assert_contains(settings_error(settings), expected);
    settings_free(settings);
}

static void has_defaults(void **state) {
    (void)state;
    Settings *settings = loaded(NULL);
    assert_null(settings_error(settings));
    assert_null(settings_text(settings, "effort"));
    assert_false(settings_flag(settings, "strict"));
    assert_int_equal(settings_number(settings, "cache-size"), 512 << 20);
    assert_string_equal(settings_text(settings, "cache-dir"), sandbox_path(".cache/holdfast"));
    settings_free(settings);

    setenv("XDG_CACHE_HOME", "/elsewhere", 1);
    settings = loaded(NULL);
    assert_string_equal(settings_text(settings, "cache-dir"), "/elsewhere/holdfast");
    settings_free(settings);
}

static void stronger_sources_win(void **state) {
    (void)state;
    sandbox_write(".config/holdfast/holdfast.conf", "record=/user\ncache-size=1K\non-fail=trap\neffort=deep\n");
    sandbox_write("project/holdfast.conf", "record=project\ncache-size=2K\non-fail=log\n");
    setenv("HOLDFAST_RECORD", "/variable", 1);
    setenv("HOLDFAST_CACHE_SIZE", "3k", 1);
    setenv("HOLDFAST_ON_FAIL", "", 1);

    Settings *settings = settings_new();
    assert_true(settings_set(settings, "record", "/flag"));
    assert_true(settings_load(settings, "project/src/a.c"));
    assert_string_equal(settings_text(settings, "record"), "/flag");
    assert_int_equal(settings_number(settings, "cache-size"), 3072);
    assert_string_equal(settings_text(settings, "on-fail"), "log");
    assert_string_equal(settings_text(settings, "effort"), "deep");
    assert_string_equal(settings_origin(settings, "cache-size"), "HOLDFAST_CACHE_SIZE");
    assert_string_equal(settings_origin(settings, "on-fail"), sandbox_path("project/holdfast.conf:3"));
    settings_free(settings);
}

static void reads_conf_syntax(void **state) {
    (void)state;
    sandbox_write("project/holdfast.conf",
                  "\xef\xbb\xbf# comment\r\nversion = 1\r\n\r\n"
                  " record = out#1  # why\r\ncache-dir = ~/project/c\nchecks = overflow , necessary,");
    Settings *settings = loaded("project");
    assert_null(settings_error(settings));
    assert_string_equal(settings_text(settings, "record"), sandbox_path("project/out#1"));
    assert_string_equal(settings_text(settings, "cache-dir"), sandbox_path("project/c"));
    assert_true(settings_list_has(settings, "checks", "necessary"));
    assert_false(settings_list_has(settings, "checks", "over"));
    settings_free(settings);
}

static void only_the_users_conf_names_a_program(void **state) {
    (void)state;
    sandbox_write("project/holdfast.conf", "solver = ./theirs\nstrict = 1\n");
    sandbox_write(".config/holdfast/holdfast.conf", "solver = /mine\n");
    Settings *settings = loaded("project");
    assert_contains(settings_error(settings), "holdfast.conf:1: a project's holdfast.conf cannot name a program");
    assert_string_equal(settings_text(settings, "solver"), "/mine");
    assert_true(settings_flag(settings, "strict"));
    settings_free(settings);
}

static void names_the_nearest_setting(void **state) {
    (void)state;
    assert_rejected("cahce-dir", "x", "unknown setting 'cahce-dir'; did you mean 'cache-dir'?");
    sandbox_write("holdfast.conf", "\nefort = deep\n");
    assert_load_error("holdfast.conf:2: unknown setting 'efort'; did you mean 'effort'?");
    setenv("HOLDFAST_CACHEDIR", "x", 1);
    assert_load_error("unknown variable HOLDFAST_CACHEDIR; did you mean HOLDFAST_CACHE_DIR?");
}

static void ignores_unrelated_variables(void **state) {
    (void)state;
    setenv("HOLDFAST_CC", "gcc", 1);
    setenv("HOLDFAST_BIN_DIR", "x", 1);
    setenv("HOLDFAST_ROOT", "x", 1);
    Settings *settings = loaded(NULL);
    assert_null(settings_error(settings));
    settings_free(settings);
}

static void rejects_bad_values(void **state) {
    (void)state;
    assert_rejected("effort", "fast", "effort must be quick|deep, not 'fast'");
    assert_rejected("effort", "quick|deep", "effort must be");
    assert_rejected("effort", NULL, "needs a value");
    assert_rejected("effort", "a\nb\033", "'a?b?'");
    assert_rejected("strict", "2", "0 or 1");
    assert_rejected("checks", "necessary,all", "not 'all'");
    const char *sizes[] = {"0", "-1", "1T", "1KK", "K", "17179869184G", "99999999999999999999"};
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++)
        assert_rejected("cache-size", sizes[i], "number of bytes");
}

static void rejects_bad_conf_files(void **state) {
    (void)state;
    sandbox_write("holdfast.conf", "strict\n");
    assert_load_error(":1: expected NAME = VALUE");
    sandbox_write("holdfast.conf", "version = 2\nstrict = 1\n");
    Settings *settings = loaded(NULL);
    assert_contains(settings_error(settings), "version '2'");
    assert_false(settings_flag(settings, "strict"));
    settings_free(settings);
}

static void does_not_repeat_a_bad_url(void **state) {
    (void)state;
    const SettingSpec spec = {.name = "server", .kind = SETTING_URL};
    char *parsed;
    assert_owned_equal(setting_parse(&spec, "ftp://me:secret@example", ".", &parsed),
                       "server must start with http:// or https://");
    assert_null(setting_parse(&spec, "https://example/v1", ".", &parsed));
    assert_owned_equal(parsed, "https://example/v1");
}

static void finds_the_nearest_root(void **state) {
    (void)state;
    sandbox_write("outer/holdfast.conf", "strict = 1\n");
    sandbox_write("outer/inner/.git", "");
    Settings *settings = loaded("outer/inner/src/a.c");
    assert_string_equal(settings_root(settings), sandbox_path("outer/inner"));
    assert_false(settings_flag(settings, "strict"));
    assert_owned_equal(settings_relative_path(settings, "outer/inner/../inner/src/a.c"), "src/a.c");
    assert_owned_equal(settings_relative_path(settings, "outer/inner2/a.c"), sandbox_path("outer/inner2/a.c"));
    settings_free(settings);
}

static void assert_root(const char *source, const char *root) {
    Settings *settings = loaded(source);
    assert_string_equal(settings_root(settings), sandbox_path(root));
    settings_free(settings);
}

static void a_nested_checkout_belongs_to_the_one_that_claims_it(void **state) {
    (void)state;
    sandbox_write("outer/.git/HEAD", "");
    sandbox_write("outer/module/.git", "gitdir: ../.git/modules/module\n");
    sandbox_write("outer/module/deeper/.git", "gitdir: ../../.git/modules/module/modules/deeper\n");
    sandbox_write("outer/clone/.git/HEAD", "");
    sandbox_write("outer/tree/.git", "gitdir: ../.git/worktrees/tree\n");
    assert_root("outer/module/a.c", "outer");
    assert_root("outer/module/deeper/a.c", "outer");
    assert_root("outer/clone/a.c", "outer/clone");

    sandbox_write("outer/holdfast.conf", "");
    assert_root("outer/clone/a.c", "outer");
    assert_root("outer/tree/a.c", "outer/tree");
    sandbox_write("outer/module/holdfast.conf", "");
    assert_root("outer/module/deeper/a.c", "outer/module");

    sandbox_write("outer/holdfast.conf", "exclude-files = module\n");
    assert_root("outer/module/a.c", "outer");
    assert_root("outer/module/deeper/a.c", "outer");
}

static void the_facts_file_marks_a_tree_without_git(void **state) {
    (void)state;
    sandbox_write("tree/part/holdfast.facts", "");
    assert_root("tree/part/src/a.c", "tree/part");
    sandbox_write("tree/holdfast.conf", "baseline = part/holdfast.facts\n");
    assert_root("tree/part/src/a.c", "tree");
}

static void matches_patterns(void **state) {
    (void)state;
    sandbox_write("vendor/project/holdfast.conf", "exclude-files = vendor/, *_test.c, ./gen\n"
                                                  "include-functions = parse_*, main\nexclude-functions = *_slow\n");
    Settings *settings = loaded("vendor/project");
    assert_true(settings_wants_file(settings, "vendor/project/src/a.c"));
    assert_true(settings_wants_file(settings, "vendor/project/myvendor/a.c"));
    assert_true(settings_wants_file(settings, "vendor/project/src/gen/a.c"));
    assert_false(settings_wants_file(settings, "vendor/project/gen/a.c"));
    assert_false(settings_wants_file(settings, "vendor/project/src/vendor/z/a.c"));
    assert_false(settings_wants_file(settings, "vendor/project/src/a_test.c"));
    assert_true(settings_set(settings, "include-files", sandbox_path("vendor/project/lib")));
    assert_true(settings_wants_file(settings, "vendor/project/lib/a.c"));
    assert_false(settings_wants_file(settings, "vendor/project/src/a.c"));

    assert_true(settings_wants_function(settings, "parse_line"));
    assert_false(settings_wants_function(settings, "parse_slow"));
    assert_false(settings_wants_function(settings, "domain"));
    settings_free(settings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandboxed_test(has_defaults),
        sandboxed_test(stronger_sources_win),
        sandboxed_test(reads_conf_syntax),
        sandboxed_test(only_the_users_conf_names_a_program),
        sandboxed_test(names_the_nearest_setting),
        sandboxed_test(ignores_unrelated_variables),
        sandboxed_test(rejects_bad_values),
        sandboxed_test(rejects_bad_conf_files),
        sandboxed_test(does_not_repeat_a_bad_url),
        sandboxed_test(finds_the_nearest_root),
        sandboxed_test(a_nested_checkout_belongs_to_the_one_that_claims_it),
        sandboxed_test(the_facts_file_marks_a_tree_without_git),
        sandboxed_test(matches_patterns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
