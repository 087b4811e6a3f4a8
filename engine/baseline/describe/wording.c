/* Writes proposals: a formula, the condition for reaching some points, or the cases of a value. */
#include "engine/baseline/describe/describe.h"

enum { MOST_ALTERNATIVES = 6 };

Proposal *proposal_begin(const Describer *describer) {
    PUSH(*describer->proposals, ((Proposal){describer->loop, describer->kind, describer->topic, {0}}));
    return &describer->proposals->at[describer->proposals->count - 1];
}

void proposal_add(Proposal *proposal, const char *wording) {
    if (wording && !names_include(proposal->wordings, wording))
        PUSH(proposal->wordings, wording);
}

void propose_formula(const Describer *describer, Term formula) {
    Proposal *proposal = proposal_begin(describer);
    for (int hides_wraps = 1; hides_wraps >= 0; hides_wraps--) {
        FactScope scope = describer_scope(describer, hides_wraps);
        proposal_add(proposal, fact_print(&scope, formula));
    }
}

/* Leaves out the members of a conjunction that others imply. */
static Term shortened(Term guard) {
    TermList members = term_members(TERM_AND, term_propagated(guard));
    TermList kept = {0};
    for (int i = 0; i < members.count; i++) {
        bool is_implied = false;
        for (int j = i + 1; j < members.count; j++)
            is_implied |= term_subsumes(members.at[j], members.at[i]);
        EACH(other, kept)
            is_implied |= term_subsumes(*other, members.at[i]);
        if (!is_implied)
            PUSH(kept, members.at[i]);
    }
    return term_junction(TERM_AND, kept);
}

/* `\next(p) == \next(p->next)` would read as a node that points to itself. */
static const char *right_side(FactScope scope, Term value) {
    TermList symbols = term_collect(value, TERM_SYMBOL);
    EACH(symbol, symbols) {
        if ((*symbol)->role == ROLE_NEXT && (*symbol)->is_array)
            scope.later = later_word(FACT_EXIT);
    }
    return fact_print(&scope, value);
}

void add_equalities(const Describer *describer, Proposal *proposal, Term guard, Term left, TermList values) {
    for (int hides_wraps = 1; hides_wraps >= 0 && guard->kind != TERM_FALSE; hides_wraps--) {
        FactScope scope = describer_scope(describer, hides_wraps);
        const char *name = fact_print(&scope, left);
        const char *text = guard->kind == TERM_TRUE ? "" : fact_print(&scope, shortened(guard));
        const char *joint = text && *text ? " ==> " : "";
        EACH(value, values) {
            const char *right = right_side(scope, *value);
            text = text && name && right ? arena_format("%s%s%s == %s", text, joint, name, right) : NULL;
            joint = " || ";
        }
        proposal_add(proposal, text);
    }
}

TermList all_values(CaseList cases) {
    TermList values = {0};
    EACH(one, cases) {
        if (!one->value)
            return (TermList){0};
        term_list_add_once(&values, one->value);
    }
    return values.count <= MOST_ALTERNATIVES ? values : (TermList){0};
}

void propose_cases(const Describer *describer, Term left, CaseList cases, bool is_complete) {
    TermList values = is_complete ? all_values(cases) : (TermList){0};
    bool is_exact = true;
    EACH(one, cases)
        is_exact &= one->likely == one->sure && one->sure->kind != TERM_FALSE;
    if (values.count == 1 || (values.count > 1 && !is_exact))
        add_equalities(describer, proposal_begin(describer), term_truth(true), left, values);
    for (int i = 0; i < cases.count && values.count != 1; i++) {
        Case one = cases.at[i];
        if (!one.value)
            continue;
        Proposal *proposal = proposal_begin(describer);
        add_equalities(describer, proposal, one.likely, left, (TermList){&one.value, 1, 1});
        add_equalities(describer, proposal, one.sure, left, (TermList){&one.value, 1, 1});
    }
}

void propose_reach(const Describer *describer, PointList points) {
    TermList ways = {0};
    EACH(point, points)
        PUSH(ways, reach_condition(describer, point));
    TermList needs = term_members(TERM_AND, shortened(term_junction(TERM_OR, ways)));
    EACH(need, needs)
        propose_formula(describer, *need);
}

const char *guarded_text(const Describer *describer, Term guard, const char *text) {
    if (guard->kind == TERM_TRUE)
        return text;
    FactScope scope = describer_scope(describer, false);
    const char *when = guard->kind == TERM_FALSE ? NULL : fact_print(&scope, shortened(guard));
    return when ? arena_format("%s ==> %s", when, text) : NULL;
}
