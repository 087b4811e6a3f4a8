/* The text of a check, and whether that text can be compiled as it stands. */
#include "engine/checks/checks.h"

/* An outcome is cached without names, so they are filled in when it is shown. */
static const char *placeholder(const void *context, int variable, NameUse use) {
    (void)context;
    (void)use;
    return arena_format("{%d}", variable);
}

Printer check_printer(const Analysis *analysis) {
    return (Printer){analysis->function, analysis->language, .name = placeholder};
}

/* A choice or an operation on bits retells the code, and tells a reader nothing new. */
static bool is_worth_reading(Term formula) {
    TermList all = term_closure((TermList){&formula, 1, 1});
    EACH(part, all) {
        if ((*part)->kind == TERM_ITE || ((*part)->kind == TERM_OPERATION && !term_is_division(*part)))
            return false;
    }
    return true;
}

const char *check_text(const Analysis *analysis, Bits leading, Term formula) {
    Printer printer = check_printer(analysis);
    printer.leading = leading;
    return is_worth_reading(formula) ? print_formula(&printer, formula) : NULL;
}

/* Plain text needs no entry value, and no side of a comparison can overflow or change sign as written. */
bool check_is_plain(const Analysis *analysis, Term formula) {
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
