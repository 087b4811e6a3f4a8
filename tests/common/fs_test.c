/* Paths, whole files, and text made safe to print. */
#include "common/alloc.h"
#include "common/fs.h"
#include "tests/support/sandbox.h"

#include <errno.h>
#include <sys/stat.h>

static void handles_paths(void **state) {
    (void)state;
    assert_owned_equal(fs_join("/", "a"), "/a");
    assert_owned_equal(fs_join("x", "/a"), "/a");
    assert_owned_equal(fs_parent("/a"), "/");
    assert_owned_equal(fs_parent("a"), ".");
    assert_owned_equal(fs_resolve("./absent/./b/"), sandbox_path("absent/b"));
    assert_string_equal(fs_below("/", "/a/b"), "a/b");
    assert_null(fs_below("/a", "/ab/c"));
}

static void reads_only_regular_files(void **state) {
    (void)state;
    sandbox_write("a/b/file", "text");
    assert_owned_equal(fs_read_file("a/b/file", NULL), "text");
    assert_null(fs_read_file("a", NULL));
    assert_int_equal(errno, EISDIR);
    assert_int_equal(mkfifo("fifo", 0600), 0);
    assert_null(fs_read_file("fifo", NULL));
    assert_false(fs_make_folders("a/b/file"));
    assert_int_equal(errno, ENOTDIR);
}

static void keeps_text_but_not_controls(void **state) {
    (void)state;
    assert_owned_equal(alloc_printable("größe € \xf0\x9f\x98\x80"), "größe € \xf0\x9f\x98\x80");
    assert_owned_equal(alloc_printable("a\033[2J\n\x7f"), "a?[2J??");
    assert_owned_equal(alloc_printable("\xc2\x9b|\xc0\x9b|\xed\xa0\x80|\xe2\x82"), "??|??|???|??");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandboxed_test(handles_paths),
        sandboxed_test(reads_only_regular_files),
        sandboxed_test(keeps_text_but_not_controls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
