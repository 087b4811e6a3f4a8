/* Local search for counterexamples. It picks a condition that has the wrong value, walks down to a leaf, and gives the
 * leaf the value that would put it right. A counterexample costs microseconds this way, and milliseconds from cvc5. */
#include "engine/solver/solver.h"

#include <string.h>

enum { MOVES_PER_GOAL = 10, MOVES_PER_START = 120 };

typedef struct {
    Term term;
    int *parts;
    int count; /* 0 for a leaf */
} Node;

typedef struct {
    Node *nodes; /* parts first */
    int count;
    Wide *values, *scratch;
    bool *changed;
    int *hypotheses, *goals;
    Random *random;
    int last_moved;
    bool overflowed;
} Search;

static TermMap node_of;

static void propagate(Search *search, int from, bool everything) {
    for (int n = from; n < search->count; n++) {
        const Node *node = &search->nodes[n];
        bool is_stale = everything && !term_is_leaf(node->term) && !node->term->is_array;
        for (int i = 0; i < node->count && !is_stale; i++)
            is_stale = search->changed[node->parts[i]];
        if (!is_stale)
            continue;
        for (int i = 0; i < node->count; i++)
            search->scratch[i] = search->values[node->parts[i]];
        Wide value;
        if (!term_apply(node->term, search->scratch, &value)) {
            search->overflowed = true;
            value = 0;
        }
        search->changed[n] = value != search->values[n];
        search->values[n] = value;
    }
    memset(search->changed + from, 0, (size_t)(search->count - from));
}

static Wide clamp(Term x, Wide value) {
    return wide_min(wide_max(value, x->low), x->high);
}

static void restart(Search *search) {
    int spread = 2 << random_below(search->random, 6);
    /* Fair coins would hardly ever reach the end of a long `else if` chain, where most flags must agree. So each
     * restart sets flags with a chance of 10, 50 or 90 percent. */
    int flags_set_of_ten = 1 + 4 * random_below(search->random, 3);
    for (int n = 0; n < search->count; n++) {
        Term term = search->nodes[n].term;
        Wide value = term->kind == TERM_FLAG ? random_below(search->random, 10) < flags_set_of_ten
                                             : random_below(search->random, spread);
        if (term->low < 0 && random_one_in(search->random, 5))
            value = -value;
        if (term_is_leaf(term))
            search->values[n] = clamp(term, value);
    }
    search->overflowed = false;
    search->last_moved = NONE;
    propagate(search, 0, true);
}

static Wide nudge(Search *search) {
    return random_one_in(search->random, 4) ? random_below(search->random, 5) : 0;
}

static bool pursue(Search *search, int number, Wide wanted);

static bool pursue_sum(Search *search, const Node *node, Wide gap) {
    int start = random_below(search->random, node->count);
    for (int tried = 0; tried < 2 * node->count; tried++) {
        int i = (start + tried) % node->count;
        Wide coefficient = node->term->coefficients[i];
        Wide step = gap / coefficient;
        bool is_exact = step * coefficient == gap;
        if (!is_exact)
            step += (gap < 0) == (coefficient < 0) ? 1 : -1;
        Term part = node->term->parts[i];
        Wide wanted = search->values[node->parts[i]] + step;
        bool suits = is_exact && wanted == clamp(part, wanted) && node->parts[i] != search->last_moved;
        if (suits || tried >= node->count)
            return pursue(search, node->parts[i], clamp(part, wanted));
    }
    return false;
}

static bool pursue_choice(Search *search, const Node *node, Wide wanted) {
    bool condition = search->values[node->parts[0]];
    int taken = node->parts[condition ? 1 : 2];
    int other = node->parts[condition ? 2 : 1];
    Term arm = search->nodes[taken].term;
    int odds = search->values[other] == wanted ? 2 : 4;
    if (wanted != clamp(arm, wanted) || random_one_in(search->random, odds))
        return pursue(search, node->parts[0], !condition);
    return pursue(search, taken, wanted);
}

static bool pursue_junction(Search *search, const Node *node, Wide wanted) {
    int start = random_below(search->random, node->count);
    for (int tried = 0; tried < node->count; tried++) {
        int part = node->parts[(start + tried) % node->count];
        if (search->values[part] != wanted && pursue(search, part, wanted))
            return true;
        if (search->values[part] != wanted && random_one_in(search->random, 2))
            break;
    }
    return false;
}

static bool pursue_product(Search *search, const Node *node, Wide now, Wide wanted) {
    int part = node->parts[random_below(search->random, node->count)];
    Wide factor = search->values[part];
    Wide others = factor != 0 ? now / factor : 0;
    if (node->term->kind == TERM_PRODUCT && others != 0 && wanted % others == 0 && random_one_in(search->random, 2))
        return pursue(search, part, wanted / others);
    Wide step = 1 + nudge(search);
    return pursue(search, part, random_one_in(search->random, 2) ? factor + step : factor - step);
}

/* Changes one leaf so that the node is likely to get the wanted value. False when it changed nothing. */
static bool pursue(Search *search, int number, Wide wanted) {
    const Node *node = &search->nodes[number];
    Term term = node->term;
    Wide now = search->values[number];
    wanted = clamp(term, wanted);
    if (now == wanted || (node->count == 0 && !term_is_leaf(term)))
        return false;
    if (term_is_leaf(term)) {
        search->values[number] = wanted;
        search->changed[number] = true;
        search->last_moved = number;
        propagate(search, number + 1, false);
        search->changed[number] = false;
        return true;
    }
    int first = node->parts[0];
    Wide target;
    switch (term->kind) {
    case TERM_SUM:
        return pursue_sum(search, node, wanted - now);
    case TERM_ITE:
        return pursue_choice(search, node, wanted);
    case TERM_AND:
    case TERM_OR:
        return pursue_junction(search, node, wanted);
    case TERM_NOT:
        return pursue(search, first, !wanted);
    case TERM_LE:
        return pursue(search, first, wanted ? -nudge(search) : 1 + nudge(search));
    case TERM_EQ:
        target = wanted ? 0 : 1 + nudge(search);
        return pursue(search, first, random_one_in(search->random, 2) ? target : -target);
    case TERM_DIV:
        if (!wide_multiply(wanted, term->constant, &target))
            return false;
        return pursue(search, first, target + (random_one_in(search->random, 2) ? 0 : term->constant - 1));
    case TERM_MOD:
        target = search->values[first] + wanted - now;
        /* Now and then, go round: wrap-around is what breaks most false lemmas about unsigned numbers. */
        if (target != clamp(term->parts[0], target) || random_one_in(search->random, 3))
            target +=
                target >= term->constant || (target >= 0 && term->parts[0]->low < 0) ? -term->constant : term->constant;
        return pursue(search, first, target);
    default:
        return pursue_product(search, node, now, wanted);
    }
}

static int *nodes_of(TermList terms) {
    int *numbers = NEW(int, terms.count);
    for (int i = 0; i < terms.count; i++)
        numbers[i] = term_map_get(&node_of, terms.at[i]);
    return numbers;
}

static Search prepare(Query query, Random *random) {
    TermList all = term_closure(query_terms(query));
    Search search = {.nodes = NEW(Node, all.count),
                     .count = all.count,
                     .values = NEW(Wide, all.count),
                     .scratch = NEW(Wide, all.count + 16),
                     .changed = NEW(bool, all.count + 1),
                     .random = random};
    term_map_clear(&node_of);
    for (int n = 0; n < all.count; n++) {
        Term term = all.at[n];
        int count = term_is_leaf(term) ? 0 : term->count;
        term_map_set(&node_of, term, n);
        search.nodes[n] = (Node){term, nodes_of((TermList){term->parts, count, count}), count};
    }
    search.hypotheses = nodes_of(query.hypotheses);
    search.goals = nodes_of(query.goals);
    return search;
}

static int pick_false_hypothesis(Search *search, Query query, const bool *failed) {
    int start = random_below(search->random, query.hypotheses.count + 1);
    for (int tried = 0; tried < query.hypotheses.count; tried++) {
        int i = (start + tried) % query.hypotheses.count;
        bool has_fallen = i < query.owners.count && query.owners.at[i] != NONE && failed[query.owners.at[i]];
        if (!search->values[search->hypotheses[i]] && !has_fallen)
            return search->hypotheses[i];
    }
    return NONE;
}

static int note_failures(const Search *search, Query query, bool *failed) {
    int found = 0;
    for (int i = 0; i < query.goals.count; i++) {
        if (!failed[i] && !search->values[search->goals[i]]) {
            failed[i] = true;
            found++;
        }
    }
    return found;
}

static int next_open_goal(Query query, const bool *failed, int after) {
    for (int tried = 1; tried <= query.goals.count; tried++) {
        int i = (after + tried) % query.goals.count;
        if (!failed[i] && query.goals.at[i]->kind != TERM_TRUE)
            return i;
    }
    return NONE;
}

static void export_model(const Search *search, Model *model, Arena *arena) {
    Arena *scratch = arena_switch(arena);
    *model = (Model){0};
    for (int n = 0; n < search->count; n++) {
        if (term_is_leaf(search->nodes[n].term)) {
            PUSH(model->leaves, search->nodes[n].term);
            PUSH(model->values, search->values[n]);
        }
    }
    arena_switch(scratch);
}

int search_counterexamples(Query query, int idle_moves, Random *random, bool *failed, Model *model) {
    Arena *scratch = arena_new();
    Arena *outer = arena_switch(scratch);
    Search search = prepare(query, random);
    int total = 0;
    int goal = next_open_goal(query, failed, NONE);
    for (int idle = 0, moves = 0; idle < idle_moves && goal != NONE; idle++, moves++) {
        if (moves % (MOVES_PER_START + 2 * query.hypotheses.count) == 0 || search.overflowed)
            restart(&search);
        int broken = pick_false_hypothesis(&search, query, failed);
        int found = broken == NONE && !search.overflowed ? note_failures(&search, query, failed) : 0;
        total += found;
        if (found > 0 && model) {
            export_model(&search, model, outer);
            break;
        }
        if (found > 0)
            idle = 0;
        if (found > 0 || moves % MOVES_PER_GOAL == MOVES_PER_GOAL - 1)
            goal = next_open_goal(query, failed, goal);
        if (broken != NONE)
            pursue(&search, broken, 1);
        else if (goal != NONE)
            pursue(&search, search.goals[goal], 0);
    }
    arena_switch(outer);
    arena_free(scratch);
    return total;
}
