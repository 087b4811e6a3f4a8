/* Forking and joining of path conditions. */
#include "engine/graph/path.h"

struct Junction {
    const Path *node;
    int arrival; /* which of the joined paths ends here, or NONE */
    uint64_t weight;
    Term reached;  /* given `node`, that one of the joined paths below it is taken */
    Term selector; /* tells this branch from its siblings */
    LIST(Junction *) branches;
};

static Random shares;
static int fork_count;

const Path *path_root(void) {
    Path *root = NEW(Path, 1);
    root->condition = term_truth(true);
    root->weight = 1;
    root->opening = root;
    root->branch = NEW(Junction *, 1);
    shares = (Random){1};
    return root;
}

static Path *extend(const Path *parent, Term condition, uint64_t weight) {
    Path *path = NEW(Path, 1);
    *path = (Path){parent, condition, parent->depth + 1, fork_count,         false,
                   false,  weight,    parent->opening,   NEW(Junction *, 1), NULL};
    if (path->depth < WINDOW_OPENING)
        path->opening = path;
    return path;
}

const Path *path_assume(const Path *path, Term condition) {
    if (condition->kind == TERM_TRUE)
        return path;
    fork_count++;
    Path *assumed = extend(path, condition, path->weight);
    assumed->is_assumption = true;
    return assumed;
}

const Path *path_assume_for_good(const Path *path, Term condition) {
    if (condition->kind == TERM_TRUE)
        return path;
    fork_count++;
    Path *assumed = extend(path, condition, random_next(&shares));
    assumed->is_assumption = assumed->outlasts_joins = true;
    return assumed;
}

/* An inequality is `part <= 0`, or its negation. */
static bool says(Term condition, Term literal) {
    if (condition == literal)
        return true;
    for (int i = 0; condition->kind == TERM_AND && i < condition->count; i++) {
        if (says(condition->parts[i], literal))
            return true;
    }
    bool are_alike = condition->kind == literal->kind && term_atom(condition)->kind == TERM_LE &&
                     term_atom(literal)->kind == TERM_LE;
    Term known = are_alike ? term_atom(condition)->parts[0] : NULL;
    Term wanted = are_alike ? term_atom(literal)->parts[0] : NULL;
    if (!are_alike || sum_count(known) != sum_count(wanted))
        return false;
    for (int i = 0; i < sum_count(known); i++) {
        if (sum_part(known, i) != sum_part(wanted, i) || sum_coefficient(known, i) != sum_coefficient(wanted, i))
            return false;
    }
    return literal->kind == TERM_LE ? sum_constant(known) >= sum_constant(wanted)
                                    : sum_constant(known) <= sum_constant(wanted);
}

const Path *path_find(const Path *path, Term literal) {
    for (int looked = 0; path;
         path = ++looked == WINDOW_NEAREST && path->depth > WINDOW_OPENING ? path->opening : path->parent) {
        if (says(path->condition, literal))
            return path;
    }
    return NULL;
}

/* Each access assumes that it has succeeded, and most repeat an earlier one. */
const Path *path_assume_at(const Path *path, Term condition, const Statement *assume) {
    if (condition->kind == TERM_TRUE || (assume->safety && path_find(path, condition)))
        return path;
    Path *assumed = (Path *)(assume->outlasts_joins ? path_assume_for_good : path_assume)(path, condition);
    assumed->source = assume;
    return assumed;
}

void path_fork(const Path *path, TermList conditions, const Path **arms) {
    int remaining = 0;
    EACH(condition, conditions)
        remaining += (*condition)->kind != TERM_FALSE;
    bool is_forced = remaining == 1;
    uint64_t unshared = path->weight;
    fork_count++;
    for (int i = 0; i < conditions.count; i++) {
        if (conditions.at[i]->kind == TERM_FALSE) {
            arms[i] = NULL;
            continue;
        }
        uint64_t share = --remaining == 0 ? unshared : random_next(&shares);
        unshared -= share;
        arms[i] = is_forced ? path : extend(path, conditions.at[i], share);
    }
}

static const Path *common_ancestor(const Path *x, const Path *y) {
    while (x != y) {
        if (x->depth >= y->depth)
            x = x->parent;
        else
            y = y->parent;
    }
    return x;
}

Term path_condition(const Path *path, const Path *known) {
    const Path *shared = known ? common_ancestor(path, known) : NULL;
    TermList conditions = {0};
    for (; path != shared; path = path->parent)
        PUSH(conditions, path->condition);
    return term_junction(TERM_AND, conditions);
}

TermList path_conjuncts(const Path *path) {
    TermList conjuncts = {0};
    for (; path; path = path->parent) {
        TermList members = term_members(TERM_AND, path->condition);
        EACH(member, members)
            PUSH(conjuncts, *member);
    }
    return conjuncts;
}

TermList path_window(const Path *path, Term storage[WINDOW_SIZE]) {
    TermList conditions = {storage, 0, WINDOW_SIZE};
    for (; path; path = conditions.count == WINDOW_NEAREST && path->opening != path ? path->opening : path->parent)
        PUSH(conditions, path->condition);
    return conditions;
}

static Junction *branch_for(Junction *root, const Path *path) {
    if (path == root->node)
        return root;
    if (*path->branch)
        return *path->branch;
    Junction *parent = branch_for(root, path->parent);
    Junction *branch = *path->branch = NEW(Junction, 1);
    *branch = (Junction){.node = path, .arrival = NONE};
    PUSH(parent->branches, branch);
    return branch;
}

/* An assumption made on only some of the joined paths is dropped. That is sound: it only loses a fact, and the branch
 * conditions alone tell the paths apart. */
static Term own_condition(const Junction *branch) {
    return branch->node->is_assumption && !branch->node->outlasts_joins ? term_truth(true) : branch->node->condition;
}

static void settle(Junction *junction) {
    *junction->node->branch = NULL;
    TermList ways = {0};
    bool is_one_fork = true;
    junction->weight = junction->arrival == NONE ? 0 : junction->node->weight;
    EACH(branch, junction->branches) {
        settle(*branch);
        junction->weight += (*branch)->weight;
        is_one_fork &= (*branch)->node->fork == junction->branches.at[0]->node->fork;
        PUSH(ways, term_and(own_condition(*branch), (*branch)->reached));
    }
    for (int i = 0; i < ways.count; i++)
        junction->branches.at[i]->selector = is_one_fork ? own_condition(junction->branches.at[i]) : ways.at[i];
    /* `!a || (a && b)` is `!a || b`. */
    for (int i = 0; ways.count == 2 && i < 2; i++) {
        const Junction *other = junction->branches.at[1 - i];
        if (ways.at[i] == term_not(own_condition(other)))
            ways.at[1 - i] = other->reached;
    }
    junction->reached = junction->weight == junction->node->weight ? term_truth(true) : term_junction(TERM_OR, ways);
}

Junction *junction_new(PathList paths) {
    Junction *root = NEW(Junction, 1);
    *root = (Junction){.node = paths.at[0], .arrival = NONE};
    /* Neighbours in the list are near each other in the tree, so this walks each node about twice. */
    for (int i = 1; i < paths.count; i++) {
        const Path *shared = common_ancestor(paths.at[i - 1], paths.at[i]);
        root->node = shared->depth < root->node->depth ? shared : root->node;
    }
    for (int i = 0; i < paths.count; i++)
        branch_for(root, paths.at[i])->arrival = i;
    settle(root);
    return root;
}

const Path *junction_path(const Junction *junction) {
    if (junction->weight == junction->node->weight)
        return junction->node;
    fork_count++;
    return extend(junction->node, junction->reached, junction->weight);
}

Term junction_value(const Junction *junction, const Term *values) {
    if (junction->arrival != NONE)
        return values[junction->arrival];
    int last = junction->branches.count - 1;
    Term value = junction_value(junction->branches.at[last], values);
    for (int i = last - 1; i >= 0; i--) {
        const Junction *branch = junction->branches.at[i];
        value = term_ite(branch->selector, junction_value(branch, values), value);
    }
    return value;
}
