/* What a check may read, and on what it may branch. */
#include "tests/engine/fixture.h"

static const char VARIABLES[] = "c parameter u1; p parameter ptr; x local i32; y local i32; "
                                "len memory i32 ,'base': $p; key array u8; h parameter i32 ,'hidden': true";
static const char READ[] = "['copy', $x, $len]";
static const char CALL[] = "['call', null, 'g', [], true, 'input', true]";

static bool is_readable_at_block_1(const char *name, const char *blocks) {
    const Readable *readable = readable_find(fixture_flow(VARIABLES, blocks));
    return readable_at(readable, (Edge){NONE, 1}, variable_named(name));
}

static bool is_readable_between(const char *name, const char *before, const char *after) {
    return is_readable_at_block_1(name, arena_format("[%s], ['goto', 1] | [%s], ['stop']", before, after));
}

TEST(a_local_must_be_initialised_on_every_path) {
    assert_true(is_readable_between("x", "['copy', $x, '1']", ""));
    assert_false(is_readable_between("x", "['copy', $x, $y]", ""));
    assert_false(is_readable_between("x", "['copy', $x, '1'], ['any', $x, 'uninit']", ""));
    assert_false(
        is_readable_at_block_1("x", "[], ['branch', $c, 1, 2] | [], ['stop'] | [['copy', $x, '1']], ['goto', 1]"));
    assert_false(is_readable_between("h", "", ""));
}

TEST(memory_must_have_been_accessed_since_the_last_barrier) {
    assert_false(is_readable_between("len", "", ""));
    assert_true(is_readable_between("len", READ, ""));
    assert_true(is_readable_between("len", arena_format("%s, ['forget', 'write']", READ), ""));
    assert_false(is_readable_between("len", arena_format("%s, %s", READ, CALL), ""));
    assert_false(is_readable_between("len", arena_format("%s, ['add', $p, $p, '4']", READ), ""));
}

TEST(or_be_certain_to_be_read_next) {
    assert_true(is_readable_between("len", "", READ));
    assert_false(is_readable_between("len", "", arena_format("%s, %s", CALL, READ)));
    assert_false(is_readable_between("len", "", arena_format("['assume', $c], %s", READ)));
    assert_false(is_readable_between("len", "", arena_format("['copy', $len, '0'], %s", READ)));
    const char *after_spinning = "[], ['goto', 1] | [], ['branch', $c, 1, 2] | [['copy', $x, $len]], ['stop']";
    assert_false(is_readable_at_block_1("len", after_spinning));
}

static bool is_secret(const char *end) {
    const char *blocks = arena_format("[['load', $x, $key, '0'], ['add', $y, $x, '1']], %s | [], ['stop']", end);
    Bits secrets = flow_find_secrets(fixture_function(VARIABLES, blocks));
    return bits_has(secrets, variable_named("y"));
}

TEST(an_element_is_secret_until_the_program_branches_on_it) {
    assert_true(is_secret("['goto', 1]"));
    assert_false(is_secret("['branch', $y, 1, 1]"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        engine_test(a_local_must_be_initialised_on_every_path),
        engine_test(memory_must_have_been_accessed_since_the_last_barrier),
        engine_test(or_be_certain_to_be_read_next),
        engine_test(an_element_is_secret_until_the_program_branches_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
