/* Reads, prints and compiles a fact with the names that a function has at one watch. */
#include "engine/observe/subject.h"

#include <string.h>

static const Variable *variable_at(const Watch *watch, int number) {
    return &watch->subject->function->variables.at[number];
}

bool is_pointer_symbol(const Subject *subject, Term x) {
    return x->kind == TERM_SYMBOL && subject->function->variables.at[x->variable].type.is_pointer;
}

/* What callers know of. At a return a parameter must still be what they passed. */
static bool is_in_interface(const Watch *watch, int number) {
    const Variable *variable = variable_at(watch, number);
    if (variable->kind == VARIABLE_PARAMETER)
        return watch->kind == FACT_REQUIRES || watch->subject->assignments[number] == 0;
    if (variable->kind == VARIABLE_MEMORY)
        return !variable->automatic && (variable->base == NONE || is_in_interface(watch, variable->base));
    return number == watch->subject->result && watch->kind == FACT_RETURN;
}

static bool is_in_scope(const Watch *watch, int number) {
    if (watch->loop == NONE)
        return is_in_interface(watch, number);
    return number != watch->subject->result &&
           vocabulary_is_visible(watch->subject->analysis, watch->points.at[0].to, number);
}

/* Of several variables with one name, the innermost hides the others. */
static int find_name(const void *context, const char *key, NameUse use) {
    const Watch *watch = context;
    const Subject *subject = watch->subject;
    int found = NONE;
    int innermost = NONE - 1;
    for (int v = 0; use != NAME_OF_ARRAY && v < subject->function->variables.count; v++) {
        if (!subject->keys[v] || strcmp(subject->keys[v], key) != 0 || !is_in_scope(watch, v))
            continue;
        int scope = variable_at(watch, v)->scope_first;
        if (scope >= innermost)
            found = scope > innermost ? v : NONE;
        innermost = scope > innermost ? scope : innermost;
    }
    return found;
}

bool watch_names(const Watch *watch, int variable) {
    const char *key = watch->subject->keys[variable];
    return key && is_in_scope(watch, variable) && find_name(watch, key, NAME_AT_HEAD) == variable;
}

static const char *name_of(const void *context, int variable, NameUse use) {
    (void)use;
    return watch_names(context, variable) ? variable_at(context, variable)->name : NULL;
}

bool watch_may_read(const Watch *watch, Term x) {
    const Subject *subject = watch->subject;
    if (!term_is_over_variables(x) || term_has_role(x, ROLE_BOUND))
        return false;
    TermList symbols = term_collect(x, TERM_SYMBOL);
    EACH(symbol, symbols) {
        /* Java's checks read only locals. */
        bool is_field = variable_in_memory(variable_at(watch, (*symbol)->variable));
        if (!watch_names(watch, (*symbol)->variable) || (is_field && !subject->analysis->language->pointer_arithmetic))
            return false;
    }
    EACH(point, watch->points) {
        if (!check_may_read(&subject->chooser, watch->loop, *point, x))
            return false;
    }
    return true;
}

Term watch_read(const Watch *watch, const char *text) {
    Names names = {watch->subject->function, find_name, watch, watch->loop != NONE, .has_no_premises = true};
    Term formula = read_fact(&names, text, NULL);
    return formula && term_is_over_variables(formula) ? formula : NULL;
}

const char *watch_print(const Watch *watch, Term formula) {
    const Subject *subject = watch->subject;
    Printer printer = {subject->function, subject->analysis->language, name_of, watch, .reads_back = true};
    if (subject->result != NONE) {
        printer.leading = bits_new(subject->function->variables.count);
        bits_add(printer.leading, subject->result);
    }
    TermList symbols = term_collect(formula, TERM_SYMBOL);
    printer.is_ascending = symbols.count > 1;
    EACH(symbol, symbols)
        printer.is_ascending &= (*symbol)->variable != subject->result;
    const char *text = print_formula(&printer, formula);
    return text && watch_check(watch, formula).condition && watch_read(watch, text) == formula ? text : NULL;
}

/* The front end has no variable for the result. */
static Expression *with_result_word(const Subject *subject, Expression *expression) {
    if (expression->op == EXPRESSION_VARIABLE && expression->variable == subject->result)
        expression->op = EXPRESSION_RESULT;
    EACH(part, expression->parts)
        with_result_word(subject, *part);
    return expression;
}

PrintedValue watch_value(const Watch *watch, Term x) {
    const Subject *subject = watch->subject;
    const char *name = x->kind != TERM_SYMBOL ? "" : arena_format("{%d}", x->variable);
    PrintedValueList values = {0};
    printed_value_add(&values, subject->analysis, x->role == ROLE_ENTRY ? arena_format("\\entry(%s)", name) : name, x);
    if (values.count == 0)
        return (PrintedValue){0};
    if (is_pointer_symbol(subject, x) && subject->analysis->language->pointer_arithmetic)
        values.at[0].type = variable_at(watch, x->variable)->type;
    with_result_word(subject, values.at[0].expression);
    return values.at[0];
}

OutcomeFact watch_check(const Watch *watch, Term formula) {
    const Subject *subject = watch->subject;
    OutcomeFact check = {.text = "", GRADE_OBSERVED, .points = watch->points};
    if (watch->loop == NONE)
        check.role = watch->kind == FACT_RETURN ? CONTRACT_RETURN : CONTRACT_PRECONDITION;
    else
        check.entries = subject->analysis->flow->loops.at[watch->loop].entries;
    if (watch_may_read(watch, formula))
        check.condition = expression_of_formula(subject->analysis, formula);
    if (check.condition)
        with_result_word(subject, check.condition);
    return check;
}
