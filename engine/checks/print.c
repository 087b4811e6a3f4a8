/* Writes a formula as source text, and tells whether that text can be compiled as it stands. */
#include "engine/checks/checks.h"

static const char *print_condition(const Analysis *analysis, Bits leading, Term x, bool is_nested) {
    if (x->kind == TERM_TRUE || x->kind == TERM_FALSE)
        return x->kind == TERM_TRUE ? "0 == 0" : "0 != 0";
    TermList members = term_members(TERM_OR, x);
    const char *joint = "||";
    if (members.count == 1) {
        members = term_members(TERM_AND, x);
        joint = "&&";
    }
    if (members.count == 1)
        return print_comparison(analysis, leading, x);
    /* Equalities go last, since they are usually the special case, as in `i <= n || i == 0`. */
    const char *text = NULL;
    for (int equalities = 0; equalities < 2; equalities++) {
        EACH(member, members) {
            const char *part =
                ((*member)->kind == TERM_EQ) == equalities ? print_condition(analysis, leading, *member, true) : "";
            if (!part)
                return NULL;
            if (*part)
                text = text ? arena_format("%s %s %s", text, joint, part) : part;
        }
    }
    return is_nested ? arena_format("(%s)", text) : text;
}

/* A quantified lemma is a clause; the literals without elements say which range it is about. */
static const char *print_quantified(const Analysis *analysis, Bits leading, Term formula) {
    TermList members = term_members(TERM_OR, formula);
    TermList range = {0};
    TermList claim = {0};
    EACH(member, members) {
        if (term_collect(*member, TERM_SELECT).count == 0)
            PUSH(range, term_not(*member));
        else
            PUSH(claim, *member);
    }
    const char *when = print_condition(analysis, NULL, term_junction(TERM_AND, range), false);
    const char *what = print_condition(analysis, leading, term_junction(TERM_OR, claim), false);
    const char *bound = term_contains(formula, term_bound(1)) ? "_p, _q" : "_p";
    return when && what ? arena_format("\\forall %s; %s ==> %s", bound, when, what) : NULL;
}

const char *print_formula(const Analysis *analysis, Bits leading, Term formula) {
    if (term_has_role(formula, ROLE_BOUND))
        return print_quantified(analysis, leading, formula);
    return print_condition(analysis, leading, formula, false);
}

/* Plain text needs no entry value, and no side of a comparison can overflow or change sign as written. */
bool print_is_plain(const Analysis *analysis, Term formula) {
    if (term_has_role(formula, ROLE_ENTRY) || term_has_role(formula, ROLE_BOUND))
        return false;
    TermList all = term_closure((TermList){&formula, 1, 1});
    EACH(term, all) {
        Term x = *term;
        if (x->kind == TERM_PRODUCT || x->kind == TERM_OPERATION || x->kind == TERM_SELECT || x->kind == TERM_DIV)
            return false;
        /* A variable without a name is printed as `size`, which in the source may mean something else. */
        if (x->kind == TERM_SYMBOL && x->role == ROLE_VARIABLE && !analysis_variable(analysis, x->variable)->name)
            return false;
        if (x->kind == TERM_MOD && x->parts[0]->kind != TERM_SYMBOL)
            return false;
        if (!term_is_comparison(x))
            continue;
        Term sum = x->parts[0];
        bool has_signed = false;
        bool has_unsigned = false;
        Wide weight = 0;
        for (int i = 0; i < sum_count(sum); i++) {
            Term part = sum_part(sum, i);
            has_signed |= part->low < 0 || (part->kind == TERM_MOD && part->parts[0]->low < 0);
            has_unsigned |= part->low >= 0 && part->high > INT32_MAX;
            weight += wide_abs(sum_coefficient(sum, i));
        }
        Wide constant = sum_constant(sum);
        bool is_bare = weight == 1 || (weight == 2 && sum_count(sum) == 2 && sum_coefficient(sum, 1) < 0 &&
                                       (constant == 0 || (x->kind == TERM_LE && constant == 1)));
        /* An equality of signed numbers that wrap still holds after wrapping. */
        bool survives_wrap = formula == x && x->kind == TERM_EQ && analysis->language->signed_wraps;
        if ((has_signed && has_unsigned) || wide_abs(constant) > INT32_MAX || !(is_bare || survives_wrap))
            return false;
    }
    return true;
}
