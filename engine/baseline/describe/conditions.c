/* Turns the terms of an iteration into ones that can be said: names what calls and inner loops leave behind, drops the
 * conditions that remain opaque, and splits a value into its cases. */
#include "engine/baseline/describe/describe.h"

enum { MOST_CASES = 40, DEEPEST_SPLIT = 2, LARGEST_CONDITION = 1500, MOST_LEAVES = 12, DEEPEST_CHOICE = 5 };

typedef struct {
    TermList opaque, names;
} Naming;

static bool is_opaque(Term x) {
    return term_has_role(x, ROLE_FRESH) || term_has_role(x, ROLE_HEAD);
}

static void add_name(Naming *naming, Term value, Term name) {
    if (!value->is_array && sum_count(value) == 1 && sum_coefficient(value, 0) == 1) {
        name = term_offset(name, -sum_constant(value));
        value = sum_part(value, 0);
    }
    if (is_opaque(value) && term_list_find(naming->opaque, value) == NONE) {
        PUSH(naming->opaque, value);
        PUSH(naming->names, name);
    }
}

/* A call that only some paths make leaves its result in one arm of a choice. */
static void add_arms(Naming *naming, Term value, Term name, int *budget) {
    if (value->kind != TERM_ITE)
        add_name(naming, value, name);
    for (int arm = 1; value->kind == TERM_ITE && arm < 3 && --*budget > 0; arm++)
        add_arms(naming, value->parts[arm], name, budget);
}

static Term replace_opaque(Term x, void *context) {
    const Naming *naming = context;
    int place = is_opaque(x) ? term_list_find(naming->opaque, x) : NONE;
    return place != NONE ? naming->names.at[place] : is_opaque(x) ? NULL : x;
}

/* A dead variable may be reused or removed without harm, so only a live one gives a name. */
static bool may_give_name(const Describer *describer, const Point *point, int number, Term x) {
    Procedure *procedure = describer->procedure;
    const Variable *variable = &procedure->function->variables.at[number];
    if (variable->view)
        return term_has_role(x, ROLE_FRESH);
    bool is_at_head = !point->statement && describer->kind != FACT_EXIT && describer->kind != FACT_RETURN;
    if (!procedure->keys[number] ||
        (is_at_head && !variable->is_result && !flow_is_live(procedure->analysis->flow, point->block, number)))
        return false;
    return procedure_variable(procedure, variable->is_result ? describer->loop : describer->later_loop,
                              procedure->keys[number]) == number;
}

Term named_at(const Describer *describer, const Point *point, Term x, int except) {
    const Procedure *procedure = describer->procedure;
    Naming naming = {0};
    /* The results of calls go first, since they make better names than the variables that hold them. */
    for (int results = 1; results >= 0 && is_opaque(x); results--) {
        for (int v = 0; v < procedure->function->variables.count; v++) {
            const Variable *variable = &procedure->function->variables.at[v];
            Term value =
                v != except && variable->is_result == results ? state_peek(point->graph, point->state, v) : NULL;
            if (!value || !is_opaque(value) || !may_give_name(describer, point, v, x))
                continue;
            Term name = analysis_symbol(procedure->analysis, ROLE_NEXT, v);
            int budget = MOST_LEAVES;
            if (variable->is_result)
                add_arms(&naming, value, name, &budget);
            else
                add_name(&naming, value, name);
        }
    }
    return term_rewrite(x, replace_opaque, &naming);
}

static bool can_say(const Describer *describer, Term x) {
    FactScope scope = describer_scope(describer, false);
    return fact_print(&scope, x) != NULL;
}

/* The outermost choice in a number. A truncating division is none, though it is stored as one. */
static Term outer_choice(Term x, int depth) {
    if (x->kind == TERM_ITE) {
        Term inner = x->parts[1]->kind == TERM_DIV || x->parts[1]->kind == TERM_MOD ? x->parts[1] : x->parts[2];
        if (inner->kind != TERM_DIV && inner->kind != TERM_MOD)
            return x;
        Term divisor = term_constant(inner->constant);
        return x == term_quotient(inner->parts[0], divisor) || x == term_remainder(inner->parts[0], divisor) ? NULL : x;
    }
    Term found = NULL;
    for (int i = 0; i < x->count && !found && depth > 0; i++)
        found = outer_choice(x->parts[i], depth - 1);
    return found;
}

static Term weaken(const Describer *describer, Term x, int splits, int *budget) {
    if (x->kind == TERM_TRUE || x->kind == TERM_FALSE)
        return x;
    if (--*budget < 0)
        return term_truth(true);
    Term atom = x->kind == TERM_NOT ? x->parts[0] : x;
    if (atom->kind == TERM_AND || atom->kind == TERM_OR) {
        TermKind kind = (atom->kind == TERM_AND) == (atom == x) ? TERM_AND : TERM_OR;
        TermList members = term_members(kind, x);
        EACH(member, members)
            *member = weaken(describer, *member, splits, budget);
        return term_junction(kind, members);
    }
    if (can_say(describer, x))
        return x;
    Term choice = splits > 0 && term_size(x) < LARGEST_CONDITION ? outer_choice(atom, DEEPEST_CHOICE) : NULL;
    if (!choice)
        return term_truth(true);
    Term then = term_and(choice->parts[0], term_replace(x, choice, choice->parts[1]));
    Term otherwise = term_and(term_not(choice->parts[0]), term_replace(x, choice, choice->parts[2]));
    return weaken(describer, term_or(then, otherwise), splits - 1, budget);
}

/* A condition that follows from it and can be said. */
static Term weakened(const Describer *describer, Term condition) {
    int budget = LARGEST_CONDITION / 10;
    return weaken(describer, condition, DEEPEST_SPLIT, &budget);
}

Term reach_condition(const Describer *describer, const Point *point) {
    TermList conditions = {0};
    for (const Path *path = point->state.path; path; path = path->parent) {
        if (!path->is_assumption && term_list_find(describer->going_on, path->condition) == NONE)
            PUSH(conditions, path->condition);
    }
    return weakened(describer, named_at(describer, point, term_junction(TERM_AND, conditions), NONE));
}

bool cases_add(const Describer *describer, Case whole, CaseList *cases) {
    Term choice = cases->count < MOST_CASES ? outer_choice(whole.value, DEEPEST_CHOICE) : NULL;
    if (!choice) {
        whole.value = can_say(describer, whole.value) ? whole.value : NULL;
        PUSH(*cases, whole);
        return cases->count <= MOST_CASES;
    }
    Term if_then = weakened(describer, choice->parts[0]);
    Term if_otherwise = weakened(describer, term_not(choice->parts[0]));
    /* Part of a condition may be impossible to say. Of `a && b` with b unsayable, `a` is still known where it holds,
     * but nothing where it fails; of `a || b`, the reverse. `likely` is taken from the side that says something. */
    Term likely = choice->parts[0]->kind == TERM_OR || if_then->kind == TERM_TRUE ? term_not(if_otherwise) : if_then;
    bool is_unknown = if_then->kind == TERM_TRUE && if_otherwise->kind == TERM_TRUE;
    Case then = {is_unknown ? likely : term_and(whole.likely, likely), term_and(whole.sure, term_not(if_otherwise)),
                 term_replace(whole.value, choice, choice->parts[1])};
    Case otherwise = {is_unknown ? likely : term_and(whole.likely, term_not(likely)),
                      term_and(whole.sure, term_not(if_then)), term_replace(whole.value, choice, choice->parts[2])};
    return cases_add(describer, then, cases) && cases_add(describer, otherwise, cases);
}
