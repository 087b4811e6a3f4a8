/* Forking and joining paths, against the conditions that they stand for. */
#include "engine/graph/path.h"
#include "tests/engine/formulas.h"

static void fork_on(const Path *path, Term condition, const Path *arms[2]) {
    path_fork(path, (TermList){(Term[]){condition, term_not(condition)}, 2, 2}, arms);
}

TEST(both_arms_join_in_their_parent) {
    const Path *root = path_root();
    const Path *arms[2];
    fork_on(root, term_fresh_flag(), arms);
    assert_ptr_equal(junction_path(junction_new((PathList){arms, 2, 2})), root);
}

TEST(an_impossible_arm_is_null) {
    const Path *root = path_root();
    const Path *arms[2];
    fork_on(root, term_truth(false), arms);
    assert_null(arms[0]);
    assert_ptr_equal(arms[1], root);
}

TEST(an_assumption_does_not_hold_for_the_other_arm) {
    const Path *arms[2];
    fork_on(path_root(), term_fresh_flag(), arms);
    arms[0] = path_assume(arms[0], term_fresh_flag());
    assert_int_equal(path_conjuncts(junction_path(junction_new((PathList){arms, 2, 2}))).count, 0);
}

static const Path *take_one(Random *random, PathList *open) {
    int place = random_below(random, open->count);
    const Path *path = open->at[place];
    open->at[place] = open->at[--open->count];
    return path;
}

static const Path *join_and_compare(PathList joined, ModelList models) {
    Term numbers[] = {term_constant(0), term_constant(1), term_constant(2)};
    Junction *junction = junction_new(joined);
    const Path *path = junction_path(junction);
    EACH(model, models) {
        int taken = NONE;
        for (int i = 0; i < joined.count; i++)
            taken = model_satisfies(model, path_condition(joined.at[i], NULL)) ? i : taken;
        assert_int_equal(model_satisfies(model, path_condition(path, NULL)), taken != NONE);
        Wide value = 0;
        assert_true(model_evaluate(model, junction_value(junction, numbers), &value));
        assert_true(taken == NONE || value == taken);
    }
    return path;
}

TEST(a_junction_has_the_value_of_the_path_taken) {
    Random random = {4};
    TermList flags = {0};
    while (flags.count < 5)
        PUSH(flags, term_fresh_flag());
    ModelList models = every_model(flags);
    for (int round = 0; round < 100; round++) {
        PathList open = {0};
        PUSH(open, path_root());
        for (int step = 0; step < 16; step++) {
            const Path *paths[3] = {take_one(&random, &open)};
            if (open.count < 2 || random_one_in(&random, 2)) {
                fork_on(paths[0], flags.at[random_below(&random, flags.count)], paths + 1);
                PUSH(open, paths[1]);
                PUSH(open, paths[2]);
                continue;
            }
            int count = 2 + random_below(&random, 2);
            for (int i = 1; i < count; i++)
                paths[i] = take_one(&random, &open);
            PUSH(open, join_and_compare((PathList){paths, count, count}, models));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        engine_test(both_arms_join_in_their_parent),
        engine_test(an_impossible_arm_is_null),
        engine_test(an_assumption_does_not_hold_for_the_other_arm),
        engine_test(a_junction_has_the_value_of_the_path_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
