/* The arrays that states share, against plain ones. */
#include "engine/graph/values.h"
#include "tests/engine/formulas.h"

#include <string.h>

enum { SIZE = 300, ARRAYS = 4, STEPS = 3000, TERMS = 5 };

typedef struct {
    Values *shared;
    Term plain[SIZE];
} Pair;

static Term some_term(Random *random) {
    int number = random_below(random, TERMS);
    return number == 0 ? NULL : term_constant(number);
}

static void change(Pair *pair, Pair *other, Random *random) {
    Term term = some_term(random);
    if (random_one_in(random, 20)) {
        pair->shared = values_copy(arena_current(), other->shared);
        memcpy(pair->plain, other->plain, sizeof pair->plain);
    } else if (random_one_in(random, 200)) {
        values_clear(pair->shared, other->shared);
        for (int slot = 0; slot < SIZE; slot++)
            pair->plain[slot] = other->plain[slot] ? NULL : pair->plain[slot];
    } else if (random_one_in(random, 100)) {
        values_replace(pair->shared, term_constant(1), term);
        for (int slot = 0; slot < SIZE; slot++)
            pair->plain[slot] = pair->plain[slot] == term_constant(1) ? term : pair->plain[slot];
    } else {
        int slot = random_below(random, SIZE);
        values_set(pair->shared, slot, term);
        pair->plain[slot] = term;
    }
}

static void assert_agrees(const Pair *pair, const Pair *other) {
    IntList differences = {0};
    values_list_differences(pair->shared, other->shared, &differences);
    for (int slot = 0; slot < SIZE; slot++) {
        assert_ptr_equal(values_get(pair->shared, slot), pair->plain[slot]);
        assert_int_equal(int_list_find(differences, slot) >= 0, pair->plain[slot] != other->plain[slot]);
    }
}

TEST(a_change_to_one_copy_reaches_no_other) {
    Random random = {1};
    Pair *pairs = NEW(Pair, ARRAYS);
    for (int i = 0; i < ARRAYS; i++)
        pairs[i].shared = values_new(arena_current(), SIZE);
    for (int step = 0; step < STEPS; step++) {
        int changed = random_below(&random, ARRAYS);
        change(&pairs[changed], &pairs[(changed + 1) % ARRAYS], &random);
        for (int i = 0; i < ARRAYS; i++)
            assert_agrees(&pairs[i], &pairs[(i + 1) % ARRAYS]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {engine_test(a_change_to_one_copy_reaches_no_other)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
