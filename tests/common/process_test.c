/* Child processes: large exchanges, children that misbehave, and finding Holdfast's own files. */
#include "common/alloc.h"
#include "common/process.h"
#include "tests/support/sandbox.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MORE_THAN_A_PIPE_HOLDS = 3 << 20 };

static ProcessResult run_script(const char *script, size_t input_size, int timeout_seconds) {
    char *input = alloc_zeroed(input_size);
    memset(input, 'x', input_size);
    const char *argv[] = {"sh", "-c", script, NULL};
    ProcessResult result;
    bool succeeded = process_run(&(ProcessRequest){argv, input, input_size, timeout_seconds}, &result);
    assert_int_equal(succeeded, result.exit_code == 0);
    free(input);
    return result;
}

static void assert_failure(ProcessResult result, const char *expected) {
    char *failure = process_failure(&result);
    assert_contains(failure, expected);
    free(failure);
    process_result_free(&result);
}

static void serves_all_three_pipes_at_once(void **state) {
    (void)state;
    ProcessResult result = run_script("head -c 200000 /dev/zero >&2; cat", MORE_THAN_A_PIPE_HOLDS, 0);
    assert_int_equal(result.exit_code, 0);
    assert_int_equal(strlen(result.output), MORE_THAN_A_PIPE_HOLDS);
    assert_int_equal(result.errors_size, 200000);
    process_result_free(&result);
}

static void survives_a_child_that_reads_nothing(void **state) {
    (void)state;
    assert_failure(run_script("printf 'first\\nsecond\\n' >&2; exit 3", MORE_THAN_A_PIPE_HOLDS, 0),
                   "exited with status 3: first");
}

static void says_how_a_child_ended(void **state) {
    (void)state;
    assert_failure(run_script("kill -KILL $$", 0, 0), "killed by signal 9");
    assert_failure(run_script("exec sleep 600", 0, 1), "did not finish in time");

    const char *argv[] = {"./absent", NULL};
    ProcessResult result;
    assert_false(process_run(&(ProcessRequest){.argv = argv}, &result));
    assert_failure(result, "could not be run: No such file");
}

static void does_not_wait_for_a_grandchild(void **state) {
    (void)state;
    ProcessResult result = run_script("sleep 600 & echo $!", 0, 0);
    pid_t grandchild = (pid_t)strtol(result.output, NULL, 10);
    assert_true(grandchild > 1);
    assert_int_equal(kill(grandchild, SIGKILL), 0);
    process_result_free(&result);
}

static void works_in_a_hostile_parent(void **state) {
    (void)state;
    int standard_input = dup(STDIN_FILENO);
    close(STDIN_FILENO);
    signal(SIGCHLD, SIG_IGN);
    ProcessResult result = run_script("cat; exit 4", 2, 0);
    assert_true(signal(SIGCHLD, SIG_DFL) == SIG_IGN);
    dup2(standard_input, STDIN_FILENO);
    close(standard_input);
    assert_string_equal(result.output, "xx");
    assert_failure(result, "status 4");
}

static void finds_own_files_through_links(void **state) {
    (void)state;
    sandbox_write("prefix/bin/holdfast", "");
    sandbox_write("prefix/lib/holdfast/holdfast.so", "");
    assert_int_equal(symlink("prefix/bin/holdfast", "link"), 0);
    assert_owned_equal(process_own_file("link", "lib/x"), sandbox_path("prefix/lib/x"));
    assert_owned_equal(process_own_file("prefix/lib/holdfast/holdfast.so", "bin/x"), sandbox_path("prefix/bin/x"));
    assert_null(process_find_program("prefix/bin/holdfast"));
    assert_null(process_find_program("./prefix"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandboxed_test(serves_all_three_pipes_at_once), sandboxed_test(survives_a_child_that_reads_nothing),
        sandboxed_test(says_how_a_child_ended),         sandboxed_test(does_not_wait_for_a_grandchild),
        sandboxed_test(works_in_a_hostile_parent),      sandboxed_test(finds_own_files_through_links),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
