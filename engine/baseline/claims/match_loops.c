/* Matches a section's loops with those of today's function: by fingerprint, and the rest by order and depth. */
#include "engine/baseline/claims/claims.h"

#include <string.h>

/* In order, each takes the next free loop of its depth. That is a guess if the counts differ or one is skipped. */
static void match_remaining(const Flow *flow, const Section *section, IntList free_loops, LoopMatch *matches) {
    int left = 0;
    for (int i = 0; i < section->loops.count; i++)
        left += matches[i].loop == NONE;
    bool is_guess = left != free_loops.count;
    int next = 0;
    for (int i = 0; i < section->loops.count; i++) {
        int place = next;
        while (place < free_loops.count && loop_depth(flow, free_loops.at[place]) != section->loops.at[i].depth)
            place++;
        if (matches[i].loop != NONE)
            continue;
        is_guess |= place != next;
        if (place < free_loops.count) {
            matches[i] = (LoopMatch){free_loops.at[place], is_guess};
            next = place + 1;
        }
    }
}

static int count_shape(const Section *section, const char *shape) {
    int count = 0;
    EACH(loop, section->loops)
        count += strcmp(loop->shape, shape) == 0;
    return count;
}

/* A fingerprint matches a loop only if it is unique on both sides. Of two identical loops, the first may have been
 * edited, and its facts would then go to the second. So those are matched by order. */
static LoopMatch *match_by_shape_and_order(const Flow *flow, const Section *section, bool is_same_shape) {
    LoopMatch *matches = NEW(LoopMatch, section->loops.count);
    IntList order = loops_in_source_order(flow);
    const char **shapes = NEW(const char *, order.count);
    for (int i = 0; i < order.count; i++)
        shapes[i] = loop_shape(flow, order.at[i]);
    bool *is_taken = NEW(bool, order.count);
    for (int i = 0; i < section->loops.count; i++) {
        IntList alike = {0};
        for (int j = 0; j < order.count; j++) {
            if (strcmp(shapes[j], section->loops.at[i].shape) == 0)
                PUSH(alike, j);
        }
        bool is_unique = !is_same_shape && alike.count == 1 && count_shape(section, section->loops.at[i].shape) == 1;
        matches[i].loop = is_unique ? order.at[alike.at[0]] : NONE;
        if (is_unique)
            is_taken[alike.at[0]] = true;
    }
    IntList free_loops = {0};
    for (int j = 0; j < order.count; j++) {
        if (!is_taken[j])
            PUSH(free_loops, order.at[j]);
    }
    match_remaining(flow, section, free_loops, matches);
    return matches;
}

/* When `while` becomes `do ... while`, the head is at another moment of the iteration, and its facts may not apply. A
 * `while` whose body was only emptied seems to test at both ends, and does not count as turned. */
static bool is_turned(LoopTests old, LoopTests now) {
    return old != now && !(old == TESTS_FIRST && now == TESTS_BOTH);
}

static void add_words(NameList *words, const char *text) {
    const char *error;
    SyntaxTokenList tokens = syntax_tokens(text, &error);
    EACH(token, tokens) {
        if (token->kind == TOKEN_NAME && !names_include(*words, token->text))
            PUSH(*words, token->text);
    }
}

/* How many of the names in the old loop's facts today's loop has too. */
static int affinity(const Flow *flow, const LoopSection *old, int loop) {
    NameList said = {0};
    NameList used = {0};
    EACH(fact, old->facts)
        add_words(&said, fact->text);
    for (int v = 0; v < flow->function->variables.count; v++) {
        const Variable *variable = &flow->function->variables.at[v];
        const char *name = variable->view ? counted_field(variable->view) : variable->name;
        if (name && bits_has(flow->loops.at[loop].mentioned, v))
            add_words(&used, name);
    }
    int shared = 0;
    EACH(word, said)
        shared += names_include(used, *word);
    return shared;
}

/* Edited loops are matched by order, which is wrong if they also changed places. So where one's old facts share more
 * names with the other loop, both matches are marked as guesses. */
static void doubt_swaps(const Flow *flow, const Section *section, LoopMatch *matches) {
    IntList edited = {0};
    for (int i = 0; i < section->loops.count; i++) {
        if (matches[i].loop != NONE && strcmp(section->loops.at[i].shape, loop_shape(flow, matches[i].loop)) != 0)
            PUSH(edited, i);
    }
    EACH(one, edited) {
        const LoopSection *old = &section->loops.at[*one];
        int own = affinity(flow, old, matches[*one].loop);
        EACH(other, edited) {
            if (other != one && section->loops.at[*other].depth == old->depth &&
                affinity(flow, old, matches[*other].loop) > own)
                matches[*one].is_guess = matches[*other].is_guess = true;
        }
    }
}

/* Its fingerprint does not show whether a part of a loop has become a loop of its own. */
static bool has_same_nest(const Flow *flow, const Section *section, int place, int loop) {
    int inner_before = 0;
    for (int i = place + 1; i < section->loops.count && section->loops.at[i].depth > section->loops.at[place].depth;
         i++)
        inner_before++;
    int inner_now = 0;
    EACH(other, flow->loops)
        inner_now += other != &flow->loops.at[loop] && loop_contains(flow, &flow->loops.at[loop], other->head);
    return inner_before == inner_now;
}

LoopMatch *loops_match(const Flow *flow, const Section *section, bool is_same_shape, bool *has_same_heads) {
    LoopMatch *matches = match_by_shape_and_order(flow, section, is_same_shape);
    if (!is_same_shape)
        doubt_swaps(flow, section, matches);
    *has_same_heads = flow->loops.count == section->loops.count;
    for (int i = 0; i < section->loops.count; i++) {
        if (matches[i].loop == NONE)
            continue;
        if (flow->loops.count != section->loops.count && !has_same_nest(flow, section, i, matches[i].loop))
            matches[i].is_guess = true;
        if (is_turned(section->loops.at[i].tests, loop_tests(flow, matches[i].loop))) {
            matches[i].is_guess = true;
            *has_same_heads = false;
        }
    }
    return matches;
}
