/* Turns each proved failure condition into a check before its loop, written with what is known there. */
#include "engine/checks/failure_conditions.h"

typedef struct {
    const Analysis *analysis;
    int loop;
    State start;
} Entry;

static Term constant_at_entry(Term x, void *context) {
    const Entry *entry = context;
    Term value = x->role == ROLE_VARIABLE ? state_peek(entry->analysis->graph, entry->start, x->variable) : NULL;
    return value && term_is_constant(value) ? value : NULL;
}

/* Memory that the body reads may be read before the loop, once the loop is known to run. */
static bool may_read_if_running(const Chooser *chooser, int number, TermList known, Term literal) {
    const Analysis *analysis = chooser->analysis;
    const Loop *loop = &analysis->flow->loops.at[number];
    const Block *head = &analysis->function->blocks.at[loop->head];
    const LoopNode *node = &analysis->loops[number].iteration->loops[number];
    if (head->end != END_BRANCH)
        return false;
    int side = loop_contains(analysis->flow, loop, head->successors.at[0]) ? 0 : 1;
    Entry entry = {analysis, number, analysis->graph->loops[number].start};
    Term runs = term_rewrite(side == 0 ? node->tests.at[0] : term_not(node->tests.at[0]), constant_at_entry, &entry);
    TermList symbols = term_collect(literal, TERM_SYMBOL);
    EACH(symbol, symbols) {
        if (bits_has(chooser->secrets, (*symbol)->variable) ||
            !readable_before(chooser->readable, (Edge){loop->head, head->successors.at[side]}, (*symbol)->variable))
            return false;
    }
    return teacher_implies(chooser->analysis, known, runs);
}

/* The check is the disjunction of the negated literals. One that reads `s->len` may be safe only if the loop runs, so
 * it goes after those that are always safe, which must show that it does. False when they do not. */
static bool order_alternatives(const Chooser *chooser, int loop, TermList literals, Check *check) {
    Edge head = {NONE, chooser->analysis->flow->loops.at[loop].head};
    TermList known = {0};
    EACH(literal, literals) {
        if (check_may_read(chooser, loop, head, *literal)) {
            PUSH(known, *literal);
            PUSH(check->alternatives, term_not(*literal));
        }
    }
    EACH(literal, literals) {
        if (term_list_find(known, *literal) != NONE)
            continue;
        if (!may_read_if_running(chooser, loop, known, *literal))
            return false;
        PUSH(check->alternatives, term_not(*literal));
    }
    return true;
}

/* An unnamed value, such as the size that a variable-length array was declared with, may equal a named one. */
static Term named_at_entry(Term x, void *context) {
    const Entry *entry = context;
    if (x->role != ROLE_VARIABLE || x->is_array || check_is_visible(entry->analysis, entry->loop, x))
        return NULL;
    Term value = state_peek(entry->analysis->graph, entry->start, x->variable);
    return value ? entry_express(entry->analysis, entry->loop, value) : NULL;
}

/* Any variable without a name is printed as `size`. That is right only for the array's size, so no other may occur. */
static bool can_be_named(const Analysis *analysis, FailureCondition condition, Term formula) {
    TermList symbols = term_collect(formula, TERM_SYMBOL);
    EACH(symbol, symbols) {
        if (*symbol != condition.limit && !analysis_variable(analysis, (*symbol)->variable)->name)
            return false;
    }
    return true;
}

static void describe(const Analysis *analysis, FailureCondition condition, Entry *entry, Check *check) {
    check->text = check->alternatives.count == 0 ? NULL : "";
    EACH(alternative, check->alternatives) {
        const char *text = check_text(analysis, NULL, *alternative);
        if (!text || !check->text) {
            check->text = NULL;
            return;
        }
        check->text = *check->text ? arena_format("%s || %s", check->text, text) : text;
    }
    Term index = condition.index ? term_rewrite(condition.index, constant_at_entry, entry) : NULL;
    Term limit = condition.limit ? term_rewrite(condition.limit, constant_at_entry, entry) : NULL;
    if (check->alternatives.count > 0)
        return;
    /* It fails in every run, so there is no variable to blame. */
    check->text = condition.obligation->kind == CHECK_DIVISOR ? "divisor != 0" : "index >= 0 && index < size";
    if (condition.obligation->kind == CHECK_DIVISOR)
        PUSH(check->extra_values, ((NamedValue){"divisor", term_constant(0)}));
    if (index && term_is_constant(index))
        PUSH(check->extra_values, ((NamedValue){"index", index}));
    if (limit && term_is_constant(limit))
        PUSH(check->extra_values, ((NamedValue){"size", limit}));
}

static bool is_necessary_for(const Check *check, int loop) {
    return check->loop == loop && check->grade == GRADE_NECESSARY;
}

/* An unrolled body asks for `n <= 4096`, then for `n <= 4095`, and only the last is worth testing. */
static void drop_weaker_checks(CheckList *checks, const Check *stronger) {
    int kept = 0;
    EACH(check, *checks) {
        if (!is_necessary_for(check, stronger->loop) || !term_subsumes(stronger->formula, check->formula))
            checks->at[kept++] = *check;
    }
    checks->count = kept;
}

static void add_check(Chooser *chooser, int loop, FailureCondition condition) {
    Analysis *analysis = chooser->analysis;
    Entry entry = {analysis, loop, analysis->graph->loops[loop].start};
    TermList literals = {0};
    EACH(literal, condition.literals) {
        Term named = term_rewrite(*literal, named_at_entry, &entry);
        PUSH(literals, term_rewrite(named, constant_at_entry, &entry));
    }
    Check check = {.loop = loop, .grade = GRADE_NECESSARY};
    if (!literals_simplify(&literals) || !order_alternatives(chooser, loop, literals, &check))
        return;
    check.formula = term_junction(TERM_OR, check.alternatives);
    TermList earlier = {0};
    EACH(other, chooser->checks) {
        if (is_necessary_for(other, loop))
            PUSH(earlier, other->formula);
    }
    if (earlier.count > 0 && teacher_finds_plausible(analysis, earlier, check.formula))
        return;
    describe(analysis, condition, &entry, &check);
    if (!check.text || !can_be_named(analysis, condition, check.formula) ||
        !expression_of_formula(analysis, check.formula))
        return;
    check.points = analysis->flow->loops.at[loop].entries;
    drop_weaker_checks(&chooser->checks, &check);
    PUSH(chooser->checks, check);
}

void choose_necessary(Chooser *chooser) {
    Analysis *analysis = chooser->analysis;
    LoopFailures *all = NEW(LoopFailures, analysis->flow->loops.count);
    for (int loop = analysis->flow->loops.count - 1; loop >= 0; loop--)
        failure_conditions_find(analysis, loop, all);
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        EACH(condition, all[loop].conditions)
            add_check(chooser, loop, *condition);
    }
}
