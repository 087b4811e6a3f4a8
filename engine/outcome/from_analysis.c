/* Makes the outcome of an analysis: its terms become text and expressions, and its statements numbers. */
#include "engine/outcome/outcome.h"

static Expression *condition_of(const Analysis *analysis, const Check *check) {
    if (check->sweep)
        return expression_of_sweep(analysis, check->sweep);
    if (check->alternatives.count < 2)
        return expression_of_formula(analysis, check->formula);
    Expression *either = expression_new(EXPRESSION_OR, NULL, NULL);
    EACH(alternative, check->alternatives)
        PUSH(either->parts, expression_of_formula(analysis, *alternative));
    return either;
}

static PrintedValueList values_of(const Analysis *analysis, const Check *check) {
    PrintedValueList values = {0};
    Printer printer = check_printer(analysis);
    TermList symbols = term_collect(check->formula, TERM_SYMBOL);
    if (check->sweep)
        printed_value_add(&values, analysis, print_number(&printer, term_bound(0)), check->sweep->index);
    EACH(symbol, symbols) {
        if ((*symbol)->role != ROLE_ENTRY && (*symbol)->role != ROLE_BOUND && !(*symbol)->is_array)
            printed_value_add(&values, analysis, print_number(&printer, *symbol), *symbol);
    }
    EACH(extra, check->extra_values)
        printed_value_add(&values, analysis, extra->name, extra->value);
    return values;
}

static OutcomeFactList facts_of(const Analysis *analysis, CheckList checks, int loop) {
    OutcomeFactList facts = {0};
    EACH(check, checks) {
        if (check->loop != loop)
            continue;
        OutcomeFact fact = {check->text, check->grade, check->role, check->is_relational, .points = check->points};
        if (check->points.count > 0) {
            fact.condition = condition_of(analysis, check);
            fact.is_plain = check_is_plain(analysis, check->formula) && check->formula->kind != TERM_FALSE;
            fact.entries = loop == NONE ? (EdgeList){0} : analysis->flow->loops.at[loop].entries;
            fact.values = values_of(analysis, check);
        }
        PUSH(facts, fact);
    }
    return facts;
}

static OutcomeObligation obligation_of(const Analysis *analysis, const Finding *finding) {
    OutcomeObligation obligation = {finding->statement->id, finding->kind, finding->verdict,
                                    .support = finding->support ? finding->support->id : NONE, .explained_at = NONE};
    if (finding->verdict != VERDICT_PROVED)
        obligation.blame = blame(analysis, finding->obligation);
    if (finding->verdict == VERDICT_UNKNOWN && finding->explanation) {
        obligation.explanation = finding->explanation;
        obligation.explained_at = finding->explained_at;
    }
    if (finding->verdict != VERDICT_REFUTED)
        return obligation;
    obligation.is_certain = finding->failure.is_certain && !finding->statement->advisory;
    obligation.has_index = finding->failure.has_index;
    obligation.index = finding->failure.index;
    obligation.limit = finding->failure.limit;
    EACH(given, finding->inputs) {
        int source = given->statement ? given->statement->id : NONE;
        PUSH(obligation.inputs,
             ((OutcomeInput){given->variable, source, {given->indexes[0], given->indexes[1]}, given->value}));
    }
    return obligation;
}

static Outcome outcome_of_variant(Analysis *analysis) {
    Outcome outcome = {analysis->function, .is_analysed = true};
    EACH(finding, analysis->findings)
        PUSH(outcome.obligations, obligation_of(analysis, finding));
    if (analysis->options.guesses)
        outcome.guesses = abduce(analysis);
    return outcome;
}

Outcome outcome_of_analysis(Analysis *analysis) {
    if (analysis->options.is_variant)
        return outcome_of_variant(analysis);
    CheckList checks = checks_choose(analysis);
    Outcome outcome = {analysis->function, .is_analysed = true};
    for (int number = 0; number < analysis->flow->loops.count; number++) {
        OutcomeLoop loop = {.head = analysis->flow->loops.at[number].head};
        loop.reason = loop_reason(analysis, number, checks);
        loop.facts = facts_of(analysis, checks, number);
        PUSH(outcome.loops, loop);
    }
    outcome.facts = facts_of(analysis, checks, NONE);
    EACH(finding, analysis->findings)
        PUSH(outcome.obligations, obligation_of(analysis, finding));
    if (outcome.loops.count > 0 && links_are_few(analysis))
        outcome.links = links_of_analysis(analysis);
    for (int i = 0; analysis->options.contracts && i < analysis->graph->calls.count; i++) {
        const CallSite *site = &analysis->graph->calls.at[i];
        PUSH(outcome.calls, ((OutcomeCall){site->statement->id, call_site_facts(analysis, site)}));
    }
    return outcome;
}
