/* Chooses which of a loop's proved lemmas to show, best first, and which of them are relations. */
#include "engine/checks/checks.h"

enum { MAX_SHOWN = 12 };

bool check_is_visible(const Analysis *analysis, int loop, Term formula) {
    TermList symbols = term_collect(formula, TERM_SYMBOL);
    EACH(symbol, symbols) {
        if ((*symbol)->variable != NONE &&
            !vocabulary_is_visible(analysis, analysis->flow->loops.at[loop].head, (*symbol)->variable))
            return false;
    }
    return true;
}

static int count_variables(Term formula) {
    IntList variables = {0};
    TermList symbols = term_collect(formula, TERM_SYMBOL);
    EACH(symbol, symbols) {
        if ((*symbol)->variable != NONE)
            int_list_add_once(&variables, (*symbol)->variable);
    }
    return variables.count;
}

/* What the code before the loop says of a steady variable on its own. */
static void add_facts_of_steady(const Analysis *analysis, int loop, Term symbol, TermList *facts) {
    State head = analysis->graph->loops[loop].head;
    Term value = state_peek(analysis->graph, head, symbol->variable);
    if (!value || symbol->is_array || bits_has(analysis->flow->loops.at[loop].written, symbol->variable))
        return;
    PUSH(*facts, term_within(symbol, value->low, value->high));
    Term storage[WINDOW_SIZE];
    TermList conjuncts = term_conjuncts(path_window(head.path, storage));
    EACH(conjunct, conjuncts) {
        if ((*conjunct)->roles & ~value->roles & ~(1U << ROLE_VARIABLE))
            continue; /* some symbol would be left */
        Term renamed = term_size(*conjunct) < 40 ? term_replace(*conjunct, value, symbol) : *conjunct;
        if (term_is_over_variables(renamed))
            PUSH(*facts, renamed);
    }
}

/* `i <= n` is no real relation if `i <= 9` and `n >= 10` are known. So a relation must name two variables, and must not
 * follow from the facts about each one alone. */
static bool is_relational(Analysis *analysis, int loop, Term formula) {
    if (count_variables(formula) < 2)
        return false;
    if (term_has_role(formula, ROLE_BOUND))
        return true;
    TermList singles = {0};
    EACH(lemma, analysis->loops[loop].lemmas) {
        if (count_variables(lemma->formula) == 1 && !term_has_role(lemma->formula, ROLE_BOUND))
            PUSH(singles, lemma->formula);
    }
    TermList symbols = term_collect(formula, TERM_SYMBOL);
    EACH(symbol, symbols) {
        if ((*symbol)->role == ROLE_VARIABLE)
            add_facts_of_steady(analysis, loop, *symbol, &singles);
    }
    return !teacher_finds_plausible(analysis, singles, formula);
}

/* `i + n == \entry(i + n)` adds nothing for a reader of `i + n == len`. */
static bool restates_another(const Analysis *analysis, int loop, Term formula) {
    if (formula->kind != TERM_EQ || !term_has_role(formula, ROLE_ENTRY))
        return false;
    EACH(other, analysis->loops[loop].lemmas) {
        bool is_same = other->formula->kind == TERM_EQ && !term_has_role(other->formula, ROLE_ENTRY) &&
                       check_is_visible(analysis, loop, other->formula);
        EACH(changing, analysis->loops[loop].changing) {
            is_same = is_same && wide_abs(sum_coefficient_of(formula->parts[0], changing->symbol)) ==
                                     wide_abs(sum_coefficient_of(other->formula->parts[0], changing->symbol));
        }
        if (is_same && formula->parts[0]->kind == TERM_SUM)
            return true;
    }
    return false;
}

typedef struct {
    Check check;
    int rank;
} Shown;

void choose_invariants(Chooser *chooser, int loop) {
    Analysis *analysis = chooser->analysis;
    LIST(Shown) shown = {0};
    EACH(lemma, analysis->loops[loop].lemmas) {
        Term formula = lemma->formula;
        const char *text = check_is_visible(analysis, loop, formula)
                               ? check_text(analysis, analysis->flow->loops.at[loop].written, formula)
                               : NULL;
        if (!text || lemma->is_leftover || term_is_table(formula) || restates_another(analysis, loop, formula) ||
            lemma_cost(formula) > analysis->budget.effort->shown_cost)
            continue;
        Shown item = {{.loop = loop, .grade = GRADE_PROVED, .formula = formula, .text = text}, lemma_cost(formula)};
        item.check.is_relational = is_relational(analysis, loop, formula);
        item.rank += item.check.is_relational ? 0 : 1000;
        PUSH(shown, item);
        int place = shown.count - 1;
        for (; place > 0 && shown.at[place - 1].rank > item.rank; place--)
            shown.at[place] = shown.at[place - 1];
        shown.at[place] = item;
    }
    for (int i = 0; i < shown.count && i < MAX_SHOWN; i++)
        PUSH(chooser->checks, shown.at[i].check);
}
