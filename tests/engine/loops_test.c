/* Finding cycles, and what each of them may change. */
#include "tests/engine/fixture.h"

TEST(a_nest) {
    Flow *flow =
        fixture_flow("c parameter u1", "[], ['goto', 1] | [], ['branch', $c, 2, 4] | [], ['branch', $c, 2, 3] |"
                                       "[], ['goto', 1] | [], ['stop'] | [], ['goto', 5]");
    assert_int_equal(flow->loops.count, 2);
    assert_int_equal(flow->loops.at[0].head, 1);
    assert_int_equal(flow->loops.at[0].parent, NONE);
    assert_int_equal(flow->loops.at[1].head, 2);
    assert_int_equal(flow->loops.at[1].parent, 0);
    assert_int_equal(flow->loops.at[0].exits.count, 1);
    assert_int_equal(flow->position[5], NONE);
}

TEST(an_irreducible_cycle) {
    Flow *flow = fixture_flow("c parameter u1",
                              "[], ['branch', $c, 1, 2] | [], ['goto', 2] | [], ['branch', $c, 1, 3] | [], ['stop']");
    assert_int_equal(flow->loops.count, 1);
    assert_true(flow->loops.at[0].irreducible);
    assert_int_equal(flow->loops.at[0].entries.count, 2);
}

TEST(moving_a_pointer_changes_what_is_under_it) {
    Flow *flow = fixture_flow("p parameter ptr; len memory i32 ,'base': $p; g memory i32",
                              "[], ['goto', 1] | [['add', $p, $p, '8']], ['goto', 1]");
    const Loop *loop = &flow->loops.at[0];
    assert_true(bits_has(loop->written, variable_named("len")));
    assert_false(bits_has(loop->assigned, variable_named("len")));
    assert_false(bits_has(loop->written, variable_named("g")));
}

static void assert_well_ordered(const Flow *flow, int from, int to) {
    if (flow->position[to] > flow->position[from])
        return;
    assert_int_not_equal(flow->loop_of[to], NONE);
    const Loop *loop = &flow->loops.at[flow->loop_of[to]];
    assert_int_equal(loop->head, to);
    assert_int_equal(loop->first, flow->position[to]);
    assert_true(loop_contains(flow, loop, from));
}

TEST(only_edges_to_a_head_go_backwards) {
    enum { BLOCKS = 9 };
    Random random = {3};
    for (int round = 0; round < 300; round++) {
        const char *blocks = "[], ['branch', $c, 1, 2]";
        for (int b = 1; b < BLOCKS; b++) {
            int then = 1 + random_below(&random, BLOCKS);
            blocks = arena_format("%s | [], ['branch', $c, %d, %d]", blocks, then, 1 + random_below(&random, BLOCKS));
        }
        Flow *flow = fixture_flow("c parameter u1", arena_format("%s | [], ['stop']", blocks));
        EACH(block, flow->order) {
            EACH(next, flow->function->blocks.at[*block].successors)
                assert_well_ordered(flow, *block, *next);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        engine_test(a_nest),
        engine_test(an_irreducible_cycle),
        engine_test(moving_a_pointer_changes_what_is_under_it),
        engine_test(only_edges_to_a_head_go_backwards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
