/* The graph's states: what each operation computes, and what a loop's cut keeps. */
#include "tests/engine/formulas.h"

/* What the function's one obligation compares, or false when its run is undefined. */
static bool run_with(const Flow *flow, const Model *model, Wide *value) {
    Random random = {0};
    RunPlan plan = {.random = &random, .steps = 100};
    for (int i = 0; i < model->leaves.count; i++)
        PUSH(plan.script, ((Given){.variable = model->leaves.at[i]->variable, .value = model->values.at[i]}));
    Run run = run_function(flow, plan);
    EACH(failure, run.failures) {
        *value = failure->index;
        if (failure->kind == CHECK_INDEX)
            return true;
    }
    return false;
}

static void compare_with_runs(const char *variables, Op op) {
    const char *operands = op == OP_SELECT ? "$x, $y, $x" : op >= OP_ADD ? "$x, $y" : "$x";
    const char *blocks =
        arena_format("[['%s', $r, %s], ['check', 'index', $r, '0']], ['stop']", OP_NAMES[op], operands);
    terms_begin();
    Flow *flow = fixture_flow(variables, blocks);
    Graph *graph = graph_of_function(flow);
    Term result = graph->obligations.at[graph->obligations.count - 1].index;
    Term symbols[] = {symbol_named(ROLE_INITIAL, "x"), symbol_named(ROLE_INITIAL, "y")};
    ModelList models = every_model((TermList){symbols, 2, 2});
    EACH(model, models) {
        Wide expected = 0;
        Wide value = 0;
        if (run_with(flow, model, &expected) && !(model_evaluate(model, result, &value) && value == expected))
            fail_msg("%s with %s gives %s, not %s", OP_NAMES[op], variables, wide_text(value), wide_text(expected));
    }
    graph_free(graph);
}

TEST(terms_and_runs_agree_on_every_operation) {
    for (int op = OP_COPY; op <= OP_SELECT; op++) {
        compare_with_runs("x parameter i4; y parameter i4; r local i4", (Op)op);
        compare_with_runs("x parameter u4; y parameter u4; r local u4", (Op)op);
        compare_with_runs("x parameter i4; y parameter u4; r local i3 ,'overflow': 'wraps'", (Op)op);
    }
}

TEST(a_head_forgets_only_what_the_loop_writes) {
    Graph *graph = graph_of_function(fixture_flow("i local i32; n local i32",
                                                  "[['copy', $i, '0'], ['copy', $n, '5']], ['goto', 1] |"
                                                  "[['add', $i, $i, $n]], ['goto', 1]"));
    const LoopNode *node = &graph->loops[0];
    Term at_head = state_peek(graph, node->head, variable_named("i"));
    assert_int_equal(at_head->role, ROLE_HEAD);
    assert_ptr_equal(state_peek(graph, node->start, variable_named("i")), term_constant(0));
    assert_ptr_equal(state_peek(graph, node->back, variable_named("i")), term_offset(at_head, 5));
    graph_free(graph);
}

/* Three ways into one cycle, of which the last joins two paths. Each sets `x` to its own number. */
static void assert_entry_values_are_right(int targets) {
    const char *blocks = "[], ['branch', $a, 1, 2] | [], ['branch', $b, 3, 5] | [], ['branch', $b, 4, 5]";
    for (int way = 0; way < 3; way++)
        blocks = arena_format("%s | [['copy', $x, '%d']], ['goto', %d]", blocks, way, 6 + (targets >> way & 1));
    blocks = arena_format("%s | [['add', $x, $x, '1']], ['goto', 7] | [['add', $x, $x, '1']], ['goto', 6]", blocks);
    terms_begin();
    Graph *graph = graph_of_function(fixture_flow("a parameter u1; b parameter u1; x local i32", blocks));
    Term entered_with = state_peek(graph, graph->loops[0].entry, variable_named("x"));
    Term a = symbol_named(ROLE_INITIAL, "a");
    Term b = symbol_named(ROLE_INITIAL, "b");
    Term expected = term_ite(term_nonzero(b), term_subtract(term_constant(1), a), term_constant(2));
    TermList leaves = term_collect(entered_with, TERM_FLAG);
    PUSH(leaves, a);
    PUSH(leaves, b);
    ModelList models = every_model(leaves);
    EACH(model, models)
        assert_true(model_satisfies(model, term_eq(entered_with, expected)));
    graph_free(graph);
}

TEST(entry_values_are_right_on_the_way_to_the_head) {
    for (int targets = 0; targets < 8; targets++)
        assert_entry_values_are_right(targets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        engine_test(terms_and_runs_agree_on_every_operation),
        engine_test(a_head_forgets_only_what_the_loop_writes),
        engine_test(entry_values_are_right_on_the_way_to_the_head),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
