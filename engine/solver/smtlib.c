/* Writes terms as SMT-LIB, and reads values back. Terms are numbered in the order written, so the text depends on the
 * query alone. An array is an uninterpreted function, and an operation a plain constant. */
#include "engine/solver/smtlib.h"

#include <ctype.h>
#include <string.h>

static TermMap number_of;

void smtlib_number(FILE *out, Wide value) {
    char buffer[WIDE_TEXT_SIZE];
    fprintf(out, value < 0 ? "(- %s)" : "%s", wide_format(wide_abs(value), buffer));
}

void smtlib_name(FILE *out, Term x) {
    if (term_is_constant(x))
        smtlib_number(out, x->constant);
    else if (x->kind == TERM_TRUE || x->kind == TERM_FALSE)
        fputs(x->kind == TERM_TRUE ? "true" : "false", out);
    else
        fprintf(out, "t%d", term_map_get(&number_of, x));
}

static void write_sum(FILE *out, Term x) {
    fputs("(+ ", out);
    smtlib_number(out, x->constant);
    for (int i = 0; i < x->count; i++) {
        fputs(x->coefficients[i] == 1 ? " " : " (* ", out);
        if (x->coefficients[i] != 1) {
            smtlib_number(out, x->coefficients[i]);
            fputc(' ', out);
        }
        smtlib_name(out, x->parts[i]);
        fputs(x->coefficients[i] == 1 ? "" : ")", out);
    }
    fputc(')', out);
}

static void write_application(FILE *out, Term x) {
    static const char *const operators[] = {
        [TERM_PRODUCT] = "*", [TERM_DIV] = "div", [TERM_MOD] = "mod", [TERM_ITE] = "ite", [TERM_LE] = "<=",
        [TERM_EQ] = "=",      [TERM_NOT] = "not", [TERM_AND] = "and", [TERM_OR] = "or"};
    fprintf(out, "(%s", operators[x->kind]);
    for (int i = 0; i < x->count; i++) {
        fputc(' ', out);
        smtlib_name(out, x->parts[i]);
    }
    if (x->kind == TERM_DIV || x->kind == TERM_MOD || term_is_comparison(x)) {
        fputc(' ', out);
        smtlib_number(out, x->constant);
    }
    fputc(')', out);
}

void smtlib_expression(FILE *out, Term x) {
    if (x->kind == TERM_SUM)
        write_sum(out, x);
    else
        write_application(out, x);
}

TermList smtlib_number_terms(TermList roots) {
    TermList all = term_closure(roots);
    term_map_clear(&number_of);
    for (int n = 0; n < all.count; n++)
        term_map_set(&number_of, all.at[n], n);
    return all;
}

static void write_bound(FILE *out, const char *relation, int number, Wide bound) {
    if (wide_abs(bound) >= WIDE_INFINITY)
        return;
    fprintf(out, "(assert (%s t%d ", relation, number);
    smtlib_number(out, bound);
    fputs("))", out);
}

static void write_element(FILE *out, Term x, Declared *declared, TermList *arrays) {
    if (term_list_find(*arrays, x->parts[0]) == NONE) {
        PUSH(*arrays, x->parts[0]);
        fprintf(out, "(declare-fun t%d (%s) Int)", term_map_get(&number_of, x->parts[0]),
                x->count == 2 ? "Int" : "Int Int");
    }
    declared->has_arrays = true;
    fprintf(out, "(assert (= t%d (", term_map_get(&number_of, x));
    for (int i = 0; i < x->count; i++) {
        smtlib_name(out, x->parts[i]);
        fputs(i + 1 < x->count ? " " : ")))", out);
    }
}

Declared smtlib_define(FILE *out, TermList roots, bool products_are_unknowns) {
    Declared declared = {0};
    TermList arrays = {0};
    TermList all = smtlib_number_terms(roots);
    for (int n = 0; n < all.count; n++) {
        Term x = all.at[n];
        if (x->is_array || term_is_constant(x) || x->kind == TERM_TRUE || x->kind == TERM_FALSE)
            continue;
        const char *sort = term_is_condition(x) ? "Bool" : "Int";
        declared.is_nonlinear |= x->kind == TERM_PRODUCT && !products_are_unknowns;
        if (x->kind == TERM_PRODUCT && products_are_unknowns) {
            fprintf(out, "(declare-const t%d Int)", n);
        } else if (term_is_leaf(x) || x->kind == TERM_OPERATION) {
            fprintf(out, "(declare-const t%d %s)", n, sort);
            write_bound(out, ">=", n, x->kind == TERM_FLAG ? WIDE_INFINITY : x->low);
            write_bound(out, "<=", n, x->kind == TERM_FLAG ? WIDE_INFINITY : x->high);
            PUSH(declared.leaves, x);
            if (x->kind == TERM_SELECT)
                write_element(out, x, &declared, &arrays);
        } else {
            fprintf(out, "(define-fun t%d () %s ", n, sort);
            smtlib_expression(out, x);
            fputc(')', out);
        }
        fputc('\n', out);
    }
    return declared;
}

static const char *skip_space(const char *text) {
    while (isspace((unsigned char)*text))
        text++;
    return text;
}

/* Returns the text after the value, or NULL. */
static const char *read_value(const char *text, Wide *value) {
    bool negative = strncmp(text, "(- ", 3) == 0;
    text += negative ? 3 : 0;
    size_t length = strcspn(text, " ()\n");
    char word[WIDE_TEXT_SIZE] = {0};
    memcpy(word, text, length < sizeof word ? length : sizeof word - 1);
    if (strcmp(word, "true") == 0 || strcmp(word, "false") == 0)
        *value = word[0] == 't';
    else if (length == 0 || strspn(text, "0123456789") != length)
        return NULL;
    else if (!wide_parse(word, value))
        *value = WIDE_INFINITY - 1;
    *value = negative ? -*value : *value;
    return negative && text[length] != ')' ? NULL : text + length + negative;
}

bool smtlib_read_values(const char *reply, int count, Wide *values) {
    const char *text = skip_space(reply);
    if (*text++ != '(')
        return false;
    for (int i = 0; i < count; i++) {
        text = skip_space(text);
        if (*text++ != '(')
            return false;
        text = read_value(skip_space(text + strcspn(text, " ()")), &values[i]);
        if (!text || *text++ != ')')
            return false;
    }
    return *skip_space(text) == ')';
}
