/* Writes formulas and numbers as source text. The text is read as mathematics: only a cast wraps. */
#include "engine/checks/checks.h"

#include <string.h>

static const char *print_factor(const Analysis *analysis, Term x) {
    const char *text = print_number(analysis, x);
    bool is_simple = x->kind == TERM_SYMBOL || x->kind == TERM_SELECT || (term_is_constant(x) && x->constant >= 0);
    return text && !is_simple ? arena_format("(%s)", text) : text;
}

static const char *print_sum(const Analysis *analysis, Term x) {
    const char *text = "";
    Wide constant = x->constant;
    /* Terms that are added come first, so that the sum does not open with a minus. */
    for (int sign = 1; sign >= -1; sign -= 2) {
        for (int i = 0; i < x->count; i++) {
            const char *part = print_number(analysis, x->parts[i]);
            Wide size = x->coefficients[i] * sign;
            if (!part)
                return NULL;
            if (size < 0)
                continue;
            bool needs_brackets = size != 1 && term_is_division(x->parts[i]);
            const char *joint = sign > 0 ? (*text ? " + " : "") : (*text ? " - " : "-");
            text = arena_format(needs_brackets ? "%s%s%s%s(%s)" : "%s%s%s%s%s", text, joint,
                                size == 1 ? "" : wide_text(size), size == 1 ? "" : " * ", part);
        }
        if (!*text && (constant > 0 || sign < 0)) {
            text = wide_text(constant);
            constant = 0;
        }
    }
    return constant == 0 ? text
                         : arena_format("%s %c %s", text, constant > 0 ? '+' : '-', wide_text(wide_abs(constant)));
}

static const char *widened(const Analysis *analysis, const char *text) {
    const char *type = analysis->language->widened;
    return type ? arena_format("(%s) %s", type, text) : text;
}

static const char *print_modulo(const Analysis *analysis, Term x) {
    const char *inside = print_factor(analysis, x->parts[0]);
    int bits = wide_log2(x->constant);
    const char *cast = language_cast(analysis->language, bits, false);
    if (!inside)
        return NULL;
    if (cast)
        return widened(analysis, arena_format("(%s) %s", cast, inside));
    if (x->parts[0]->low >= 0)
        return arena_format("%s %% %s", inside, wide_text(x->constant));
    return bits >= 0 ? arena_format("(%s & %s)", inside, wide_text(x->constant - 1)) : NULL;
}

static const char *print_joined(const Analysis *analysis, Term x, const char *joint) {
    const char *text = print_factor(analysis, x->parts[0]);
    for (int i = 1; text && i < x->count; i++) {
        const char *part = print_factor(analysis, x->parts[i]);
        text = part ? arena_format("%s %s %s", text, joint, part) : NULL;
    }
    return text;
}

static const char *print_element(const Analysis *analysis, Term x) {
    const char *text = arena_format("{%d}", x->parts[0]->variable);
    if (x->parts[0]->role == ROLE_ENTRY)
        text = arena_format("\\entry(%s)", text);
    for (int i = 1; text && i < x->count; i++) {
        const char *index = print_number(analysis, x->parts[i]);
        text = index ? arena_format("%s[%s]", text, index) : NULL;
    }
    return text ? arena_format("%s%s", text, element_fields(analysis_variable(analysis, x->parts[0]->variable))) : NULL;
}

const char *print_number(const Analysis *analysis, Term x) {
    const char *inside;
    switch (x->kind) {
    case TERM_SYMBOL:
        if (x->role == ROLE_BOUND)
            return x->constant == 0 ? "_p" : "_q";
        if (x->role == ROLE_RESULT)
            return "\\result";
        return widened(analysis, arena_format(x->role == ROLE_ENTRY ? "\\entry({%d})" : "{%d}", x->variable));
    case TERM_SUM:
        return print_sum(analysis, x);
    case TERM_PRODUCT:
        return print_joined(analysis, x, "*");
    case TERM_SELECT:
        return print_element(analysis, x);
    case TERM_MOD:
        return print_modulo(analysis, x);
    case TERM_DIV:
        inside = print_factor(analysis, x->parts[0]);
        if (inside && x->parts[0]->low >= 0)
            return arena_format("%s / %s", inside, wide_text(x->constant));
        return inside && wide_log2(x->constant) > 0 ? arena_format("(%s >> %d)", inside, wide_log2(x->constant)) : NULL;
    case TERM_OPERATION:
        return x->constant == OP_DIV || x->constant == OP_REM
                   ? print_joined(analysis, x, x->constant == OP_DIV ? "/" : "%")
                   : NULL;
    default:
        return NULL;
    }
}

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
    /* The exception, usually an equality, reads best last. */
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
        /* It is shown as `size`, which in the source may be something else. */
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
