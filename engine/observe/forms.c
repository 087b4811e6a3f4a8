/* Chooses what each probe notes. A test may pass a loop's head a billion times, so its states cannot all be kept, and
 * a sample would miss the one state that breaks a fact. So the sums that facts will be about are chosen beforehand, and
 * the probe notes the sign and size of each. */
#include "engine/observe/subject.h"

#include "common/fnv.h"

#include <string.h>

enum { MOST_VALUES_AT_A_LOOP = 10, MOST_PARTS = 3, LARGEST_FACTOR = 16, MOST_VARIABLES = 12 };

static const Variable *variable_of(const Subject *subject, Term symbol) {
    return &subject->function->variables.at[symbol->variable];
}

/* A narrow number is mostly a letter, a flag or a piece of some data, which is nobody's business. */
static bool is_worth_noting(const Watch *watch, Term symbol) {
    return symbol->kind == TERM_SYMBOL && variable_of(watch->subject, symbol)->type.bits > 16 &&
           watch_may_read(watch, symbol);
}

bool sum_is_like(Term sum, Term value, int *sign, Wide *offset) {
    for (*sign = 1; *sign >= -1; *sign -= 2) {
        Term rest = term_combine(sum, -*sign, value);
        *offset = sum_constant(rest);
        if (term_is_constant(rest))
            return true;
    }
    return false;
}

static bool is_noted(const Watch *watch, Term sum) {
    int sign;
    Wide offset;
    EACH(value, watch->values) {
        if (sum_is_like(sum, *value, &sign, &offset) && wide_abs(offset) <= 1)
            return true;
    }
    return false;
}

/* Adds the sum with its variables, by which a wrap is noticed. Returns whether it is noted now. */
static bool add_value(Watch *watch, Term sum) {
    if (wide_abs(sum_constant(sum)) <= 1)
        sum = term_offset(sum, -sum_constant(sum));
    if (is_noted(watch, sum))
        return true;
    int count = sum_count(sum);
    if (count == 0 || count > MOST_PARTS || wide_abs(sum_constant(sum)) > INT32_MAX)
        return false;
    TermList values = watch->values;
    UNSHARE(values);
    for (int i = 0; i < count; i++) {
        if (!is_worth_noting(watch, sum_part(sum, i)) || wide_abs(sum_coefficient(sum, i)) > LARGEST_FACTOR)
            return false;
        term_list_add_once(&values, sum_part(sum, i));
    }
    if (count > 1 || sum_constant(sum) != 0) {
        if (!is_address_free(watch->subject->analysis, sum) || !watch_value(watch, sum).expression)
            return false;
        PUSH(values, sum);
    }
    if (values.count > (watch->loop == NONE ? TRACE_MOST_VALUES : MOST_VALUES_AT_A_LOOP))
        return false;
    watch->values = values;
    return true;
}

static TermList variables_at(const Watch *watch) {
    const Subject *subject = watch->subject;
    TermList symbols = {0};
    if (watch->kind == FACT_RETURN && subject->result != NONE)
        PUSH(symbols, analysis_symbol(subject->analysis, ROLE_VARIABLE, subject->result));
    for (int v = 0; v < subject->function->variables.count && symbols.count < MOST_VARIABLES; v++) {
        Term symbol = subject->keys[v] ? analysis_symbol(subject->analysis, ROLE_VARIABLE, v) : NULL;
        if (symbol && is_worth_noting(watch, symbol))
            term_list_add_once(&symbols, symbol);
    }
    return symbols;
}

static bool is_among(TermList conditions, Term sum) {
    int sign;
    Wide offset;
    EACH(condition, conditions) {
        Term atom = term_atom(*condition);
        if (term_is_comparison(atom) && sum_is_like(atom->parts[0], sum, &sign, &offset))
            return true;
    }
    return false;
}

/* Two fields of one struct, such as a length and a capacity, may be related where the function does not show it. A
 * long function uses its counters for one thing after another, so in a loop only its own tests or an index
 * relate two. */
static bool are_comparable(const Watch *watch, const Beliefs *beliefs, Term x, Term y) {
    const Subject *subject = watch->subject;
    const Variable *first = variable_of(subject, x);
    const Variable *second = variable_of(subject, y);
    if (!vocabulary_is_numeric(subject->analysis, x) || first->type.is_pointer != second->type.is_pointer)
        return false;
    if (first->base != NONE && first->base == second->base && type_equal(first->type, second->type) &&
        !first->type.is_pointer && !first->type.is_signed)
        return true;
    if (watch->kind == FACT_INVARIANT && !first->type.is_pointer)
        return is_among(beliefs->needs, term_subtract(x, y));
    return beliefs->kinds[x->variable] == beliefs->kinds[y->variable];
}

bool may_be_new(const Watch *watch, Term sum) {
    const Subject *subject = watch->subject;
    bool is_new = watch->kind == FACT_REQUIRES;
    for (int i = 0; i < sum_count(sum); i++) {
        int variable = sum_part(sum, i)->variable;
        is_new |= watch->loop == NONE ? subject->assignments[variable] > 0
                                      : bits_has(subject->analysis->flow->loops.at[watch->loop].assigned, variable);
    }
    return is_new;
}

static void add_pairs(Watch *watch, const Beliefs *beliefs, TermList symbols) {
    for (int i = 0; i < symbols.count; i++) {
        for (int j = i + 1; j < symbols.count; j++) {
            bool is_new = may_be_new(watch, symbols.at[i]) || may_be_new(watch, symbols.at[j]);
            if (is_new && are_comparable(watch, beliefs, symbols.at[i], symbols.at[j]))
                add_value(watch, term_subtract(symbols.at[i], symbols.at[j]));
        }
    }
}

static void add_need(Watch *watch, Term need) {
    TermList symbols = term_collect(need, TERM_SYMBOL);
    EACH(symbol, symbols) {
        if (watch->subject->assignments[(*symbol)->variable] > 0)
            return;
    }
    if (term_is_comparison(term_atom(need)) && add_value(watch, term_atom(need)->parts[0]))
        PUSH(watch->needs, need);
}

static Term parameter_at(const Subject *subject, int position) {
    for (int v = 0; v < subject->function->variables.count; v++) {
        const Variable *variable = &subject->function->variables.at[v];
        if (variable->kind == VARIABLE_PARAMETER && variable->frame == 0 && variable->position == position)
            return analysis_symbol(subject->analysis, ROLE_VARIABLE, v);
    }
    return term_constant(0);
}

static void add_needs(Watch *watch, const Beliefs *beliefs) {
    const Subject *subject = watch->subject;
    EACH(need, beliefs->needs)
        add_need(watch, *need);
    EACH(slice, subject->function->slices) {
        Term end = term_add(parameter_at(subject, slice->offset), parameter_at(subject, slice->length));
        add_need(watch, term_le(end, parameter_at(subject, slice->whole)));
    }
}

/* The learner that reads a loop's tests knows its counters and their bounds. What it cannot prove, runs may show. */
static void add_guesses_of_learners(Watch *watch) {
    EACH(lemma, watch->subject->analysis->loops[watch->loop].lemmas) {
        Term atom = term_atom(lemma->formula);
        if (term_is_comparison(atom) && !term_has_role(atom, ROLE_ENTRY))
            add_value(watch, atom->parts[0]);
    }
}

void subject_choose_values(Subject *subject, const Beliefs *beliefs) {
    static const Learner LEARNERS[] = {{"comparisons", learn_comparisons}, {NULL, NULL}};
    learners_propose(subject->analysis, LEARNERS);
    EACH(watch, subject->watches) {
        TermList symbols = variables_at(watch);
        if (watch->kind == FACT_INVARIANT)
            add_guesses_of_learners(watch);
        EACH(symbol, symbols) {
            bool is_cursor = watch->kind == FACT_INVARIANT && is_pointer_symbol(subject, *symbol);
            if (may_be_new(watch, *symbol) && !is_cursor)
                add_value(watch, *symbol);
        }
        if (watch->kind == FACT_REQUIRES)
            add_needs(watch, beliefs);
        add_pairs(watch, beliefs, symbols);
        /* The arguments tell calls apart, and a result may be a sum of them. */
        for (int i = 0; watch->kind == FACT_RETURN && watch->values.count > 0 && i < symbols.count; i++) {
            if (!is_pointer_symbol(subject, symbols.at[i]))
                add_value(watch, symbols.at[i]);
        }
    }
}

static uint64_t add_text(uint64_t key, const char *text) {
    return fnv_add(key, text, strlen(text) + 1);
}

static uint64_t key_of_place(const Watch *watch) {
    const Subject *subject = watch->subject;
    return add_text(FNV_START, arena_format("%s\n%s\n%s\n%d %d", subject->file, subject->function->symbol,
                                            subject->shape, watch->kind, watch->place));
}

ProbeHeader probe_of_values(const Watch *watch) {
    uint64_t key = key_of_place(watch);
    EACH(value, watch->values) {
        key = add_text(key, wide_text(sum_constant(*value)));
        for (int i = 0; i < sum_count(*value); i++) {
            key = add_text(key, wide_text(sum_coefficient(*value, i)));
            key = add_text(key, watch->subject->keys[sum_part(*value, i)->variable]);
        }
    }
    return (ProbeHeader){key, watch->values.count};
}

ProbeHeader probe_of_fact(const Watch *watch, const FactLine *fact) {
    return (ProbeHeader){add_text(key_of_place(watch), fact->text), 0};
}
