/* Writes an analysis as an outcome. Blocks and statements go by their numbers in the linked function, and text has {N}
 * for the name of variable N, so an outcome fits every function with the same method hash. */
#include "engine/driver/driver.h"

static json_object *expression_json(const Analysis *analysis, const Check *check) {
    if (check->sweep)
        return expression_of_sweep(analysis, check->sweep);
    if (check->alternatives.count < 2)
        return expression_of_formula(analysis, check->formula);
    json_object *either = json_object_new_array();
    json_object_array_add(either, json_object_new_string("or"));
    EACH(alternative, check->alternatives)
        json_object_array_add(either, expression_of_formula(analysis, *alternative));
    return either;
}

static void add_value(const Analysis *analysis, json_object *values, const char *name, Term x) {
    json_object *value = expression_of_value(analysis, name, x);
    if (value)
        json_object_array_add(values, value);
}

static void add_injection(const Analysis *analysis, const Check *check, json_object *json) {
    json_object_object_add(json, "points", edges_json(check->points));
    json_object_object_add(json, "expr", expression_json(analysis, check));
    json_set_flag(json, "plain", print_is_plain(analysis, check->formula) && check->formula->kind != TERM_FALSE);
    if (check->loop != NONE)
        json_object_object_add(json, "entries", edges_json(analysis->flow->loops.at[check->loop].entries));
    json_object *values = json_set_array(json, "values");
    TermList symbols = term_collect(check->formula, TERM_SYMBOL);
    if (check->sweep)
        add_value(analysis, values, print_number(analysis, term_bound(0)), check->sweep->index);
    EACH(symbol, symbols) {
        if ((*symbol)->role != ROLE_ENTRY && (*symbol)->role != ROLE_BOUND && !(*symbol)->is_array)
            add_value(analysis, values, print_number(analysis, *symbol), *symbol);
    }
    EACH(extra, check->extra_values)
        add_value(analysis, values, extra->name, extra->value);
}

static void add_checks(const Analysis *analysis, CheckList checks, int loop, json_object *list) {
    EACH(check, checks) {
        if (check->loop != loop)
            continue;
        json_object *json = json_append_object(list);
        json_set_text(json, "text", check->text);
        json_set_text(json, "grade", check->grade == GRADE_PROVED ? "proved" : "necessary");
        json_set_flag(json, "relational", check->is_relational);
        if (check->role)
            json_set_text(json, "role", check->role);
        if (check->points.count > 0)
            add_injection(analysis, check, json);
    }
}

static void add_input(const Analysis *analysis, const Given *given, json_object *inputs) {
    const Variable *variable = analysis_variable(analysis, given->variable);
    json_object *json = json_append_object(inputs);
    json_set_int(json, "variable", given->variable);
    json_set_text(json, "value", wide_text(given->value));
    if (given->statement) {
        json_set_int(json, "statement", given->statement->id);
        json_set_int(json, "occurrence", given->occurrence);
    }
    const char *indexes = "";
    for (int i = 0; variable->kind == VARIABLE_ARRAY && i < variable->rank; i++)
        indexes = arena_format("%s[%s]", indexes, wide_text(given->indexes[i]));
    json_set_text(json, "indexes", indexes);
}

static void add_finding(const Analysis *analysis, const Finding *finding, json_object *list) {
    json_object *json = json_append_object(list);
    json_set_int(json, "statement", finding->statement->id);
    json_set_int(json, "kind", (int)finding->kind);
    json_set_int(json, "verdict", (int)finding->verdict);
    if (finding->verdict == VERDICT_UNKNOWN && finding->explanation) {
        json_set_text(json, "explanation", finding->explanation);
        json_set_int(json, "explained_at", finding->explained_at);
    }
    if (finding->verdict != VERDICT_REFUTED)
        return;
    json_set_flag(json, "certain", finding->failure.is_certain && !finding->statement->advisory);
    if (finding->failure.has_index) {
        json_set_text(json, "index", wide_text(finding->failure.index));
        json_set_text(json, "limit", wide_text(finding->failure.limit));
    }
    json_object *inputs = json_set_array(json, "inputs");
    EACH(given, finding->inputs)
        add_input(analysis, given, inputs);
}

static void add_call_sites(Analysis *analysis, json_object *list) {
    EACH(site, analysis->graph->calls) {
        json_object *json = json_append_object(list);
        json_set_int(json, "statement", site->statement->id);
        json_object *holding = json_set_array(json, "facts");
        ArgumentFacts facts = call_site_facts(analysis, site);
        EACH(fact, facts)
            json_object_array_add(holding, json_object_new_string(argument_fact_key(*fact)));
    }
}

json_object *outcome_of_analysis(Analysis *analysis) {
    CheckList checks = checks_choose(analysis);
    json_object *outcome = json_object_new_object();
    json_object *loops = json_set_array(outcome, "loops");
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        json_object *json = json_append_object(loops);
        const char *reason = loop_reason(analysis, loop, checks);
        json_set_int(json, "head", analysis->flow->loops.at[loop].head);
        if (reason)
            json_set_text(json, "reason", reason);
        add_checks(analysis, checks, loop, json_set_array(json, "facts"));
    }
    add_checks(analysis, checks, NONE, json_set_array(outcome, "facts"));
    json_object *obligations = json_set_array(outcome, "obligations");
    EACH(finding, analysis->findings)
        add_finding(analysis, finding, obligations);
    json_object_object_add(outcome, "links", outcome_links(analysis));
    if (analysis->options.contracts)
        add_call_sites(analysis, json_set_array(outcome, "calls"));
    return outcome;
}
