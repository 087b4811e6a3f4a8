/* Reads and prints facts with the names that a procedure has in one of its loops. */
#include "engine/baseline/procedure/procedure.h"

#include <string.h>

enum { LONGEST_TEXT = 260, LARGEST_TERM = 120, TIMES_LONGER = 8 };

static int find_name(const void *context, const char *key, NameUse use) {
    const FactScope *scope = context;
    if (use == NAME_OF_ARRAY)
        return NONE;
    return procedure_variable(scope->procedure, use == NAME_LATER ? scope->later_loop : scope->loop, key);
}

Term fact_read(Procedure *procedure, int loop, int later_loop, const char *text) {
    Names names = {procedure->function, find_name, &(FactScope){procedure, loop, .later_loop = later_loop},
                   .is_in_loop = loop != NONE};
    return read_fact(&names, text, NULL);
}

Term fact_read_without_premises(Procedure *procedure, int loop, const char *text) {
    FactScope scope = {procedure, loop, .later_loop = loop};
    return read_fact(&(Names){procedure->function, find_name, &scope, true, .has_no_premises = true}, text, NULL);
}

Term fact_read_number(Procedure *procedure, int loop, const Syntax *syntax) {
    Names names = {procedure->function, find_name, &(FactScope){procedure, loop, .later_loop = loop},
                   .is_in_loop = loop != NONE};
    return read_term(&names, syntax);
}

/* Another variable may hide it. */
static const char *name_of(const void *context, int variable, NameUse use) {
    const Procedure *procedure = ((const FactScope *)context)->procedure;
    const char *key = procedure->keys[variable];
    return key && find_name(context, key, use) == variable ? procedure->function->variables.at[variable].name : NULL;
}

/* The reader gives an offset its wrap back. */
static Term without_hidden_wrap(Term x, void *context) {
    const FactScope *scope = context;
    if (scope->hides_wraps && x->kind == TERM_MOD && x->constant > INT32_MAX)
        return term_open_wrap(x);
    const Function *function = scope->procedure->function;
    Term written = sum_has_pointer(function, x) ? address_as_written(function, x) : x;
    return written != x ? written : NULL;
}

const char *fact_print(const FactScope *scope, Term x) {
    unsigned sayable = 1U << ROLE_VARIABLE | 1U << ROLE_ENTRY | 1U << ROLE_NEXT | 1U << ROLE_RESULT;
    int times = scope->may_be_long ? TIMES_LONGER : 1;
    if ((x->roles & ~sayable) != 0 || term_size(x) > times * LARGEST_TERM)
        return NULL;
    for (Term before = NULL; x != before;) {
        before = x;
        x = term_rewrite(x, without_hidden_wrap, (void *)scope);
    }
    if (x->kind == TERM_TRUE || x->kind == TERM_FALSE)
        return NULL;
    const Analysis *analysis = scope->procedure->analysis;
    Printer printer = {analysis->function,    analysis->language,   name_of,           scope,
                       .later = scope->later, .is_ascending = true, .reads_back = true};
    const char *text = term_is_condition(x) ? print_formula(&printer, x) : print_number(&printer, x);
    return text && strlen(text) < (size_t)times * LONGEST_TEXT ? text : NULL;
}
