/* Writes outcomes as the reply to a front end, in that front end's own numbers for blocks. */
#include "engine/driver/driver.h"

#include <stdlib.h>

enum { PLAN_VERSION = 1 };

static void add_block(json_object *list, const Function *function, int block) {
    if (block != NONE)
        json_object_array_add(list, json_object_new_int(function->blocks.at[block].site.block));
}

static void add_points(json_object *list, const Function *function, EdgeList points) {
    EACH(edge, points) {
        json_object *point = json_object_new_array_ext(2);
        add_block(point, function, edge->from);
        add_block(point, function, edge->to);
        json_object_array_add(list, point);
    }
}

json_object *plan_add_check(const Driver *driver, const Function *function, int head, const OutcomeFact *fact,
                            json_object *checks) {
    int line = head == NONE ? function->line : loop_line(function, head);
    json_object *check = json_append_object(checks);
    json_set_int(check, "function", index_in_unit(function));
    json_set_int(check, "line", line);
    json_set_text(check, "text", text_with_names(function, fact->text));
    json_set_text(check, "where", arena_format("%s:%d: %s", relative_file(driver, function), line, function->name));
    json_object_object_add(check, "head", head == NONE ? NULL : json_object_new_int(head));
    add_points(json_set_array(check, "entries"), function, fact->entries);
    json_object *points = json_set_array(check, "points");
    if (fact->role == CONTRACT_RETURN) {
        json_object *returns = json_set_array(check, "returns");
        EACH(end, fact->points)
            add_block(returns, function, end->from);
    } else {
        add_points(points, function, fact->points);
    }
    json_set_text(check, "grade", GRADE_NAMES[fact->grade]);
    if (fact->role != CONTRACT_NONE)
        json_set_text(check, "role", CONTRACT_ROLE_NAMES[fact->role]);
    json_set_flag(check, "plain", fact->is_plain);
    if (fact->result)
        json_set_text(check, "result", fact->result);
    json_object_object_add(check, "expr", expression_json(function, fact->condition));
    json_object *values = json_set_array(check, "values");
    EACH(printed, fact->values) {
        json_object *value = json_append_object(values);
        json_set_text(value, "name", text_with_names(function, printed->name));
        json_set_text(value, "type", type_name(printed->type));
        json_object_object_add(value, "expr", expression_json(function, printed->expression));
    }
    return check;
}

static void add_checks(const Driver *driver, const Function *function, int head, OutcomeFactList facts,
                       json_object *checks) {
    EACH(fact, facts) {
        if (fact->points.count > 0)
            plan_add_check(driver, function, head, fact, checks);
    }
}

static const char *failure_text(const OutcomeObligation *obligation) {
    switch (obligation->kind) {
    case CHECK_INDEX:
        if (!obligation->has_index)
            return "index is out of bounds";
        return arena_format("index %s is out of bounds (size %s)", wide_text(obligation->index),
                            wide_text(obligation->limit));
    case CHECK_LENGTH:
        return "length exceeds the array";
    case CHECK_DIVISOR:
        return "division by zero";
    case CHECK_OVERFLOW:
        return "signed overflow";
    default:
        return "assertion fails";
    }
}

static void add_warning(const Warning *warning, json_object *warnings) {
    json_object *json = json_append_object(warnings);
    json_set_int(json, "function", index_in_unit(warning->site.function));
    json_set_int(json, "block", warning->site.block);
    if (warning->site.statement != NONE)
        json_set_int(json, "statement", warning->site.statement);
    json_set_int(json, "line", warning->site.line);
    json_set_text(json, "text", warning->text);
}

static void add_certain_failures(const Outcome *outcome, json_object *warnings) {
    EACH(obligation, outcome->obligations) {
        if (!obligation->is_certain)
            continue;
        Warning warning = {statement_by_id(outcome->function, obligation->statement)->site,
                           arena_format("%s in every call of %s [holdfast:refuted]", failure_text(obligation),
                                        outcome->function->name)};
        add_warning(&warning, warnings);
    }
}

/* The front end checks the accesses that are left. */
static void add_proved_accesses(const Outcome *outcome, json_object *list) {
    EACH(obligation, outcome->obligations) {
        if (obligation->verdict != VERDICT_PROVED ||
            (obligation->kind != CHECK_INDEX && obligation->kind != CHECK_LENGTH))
            continue;
        const Statement *check = statement_by_id(outcome->function, obligation->statement);
        if (outcome->function->blocks.at[check->block].frame != 0 || check->site.statement == NONE)
            continue;
        json_object *json = json_append_object(list);
        json_set_int(json, "function", index_in_unit(outcome->function));
        json_set_int(json, "block", check->site.block);
        json_set_int(json, "statement", check->site.statement);
    }
}

static int by_number(const void *left, const void *right) {
    return (*(const Variable *const *)left)->number - (*(const Variable *const *)right)->number;
}

/* The front end does not know the variables that promotion made, so it is told how to read each. */
static void add_memory(const Function *function, json_object *list) {
    LIST(const Variable *) readable = {0};
    EACH(variable, function->variables) {
        if (variable->access && variable->number != NONE && !variable->hidden)
            PUSH(readable, variable);
    }
    if (readable.count > 1)
        qsort(readable.at, (size_t)readable.count, sizeof(const Variable *), by_number);
    EACH(variable, readable) {
        const Access *access = (*variable)->access;
        json_object *json = json_append_object(list);
        json_set_int(json, "function", index_in_unit(function));
        json_set_int(json, "variable", (*variable)->number);
        json_set_int(json, "pointer", access->pointer);
        json_set_int(json, "rank", (*variable)->kind == VARIABLE_ARRAY ? (*variable)->rank : 0);
        json_set_int(json, "block", access->site.block);
        json_set_int(json, "statement", access->site.statement);
    }
}

void plan_describe_memory(const Unit *unit, json_object *plan) {
    bool *has_check = NEW(bool, unit->functions.count);
    json_object *checks = json_field(plan, "checks");
    for (int i = 0; i < json_count(checks); i++)
        has_check[json_int(json_field(json_item(checks, i), "function"), 0)] = true;
    json_object *list = json_set_array(plan, "memory");
    for (int f = 0; f < unit->functions.count; f++) {
        if (has_check[f])
            add_memory(&unit->functions.at[f], list);
    }
}

json_object *plan_of_outcomes(const Driver *driver, OutcomeList outcomes, WarningList further) {
    json_object *plan = json_object_new_object();
    json_set_text(plan, "format", "holdfast-plan");
    json_set_int(plan, "version", PLAN_VERSION);
    json_object *warnings = json_set_array(plan, "warnings");
    json_object *checks = json_set_array(plan, "checks");
    json_object *proved = json_set_array(plan, "proved");
    EACH(outcome, outcomes) {
        add_checks(driver, outcome->function, NONE, outcome->facts, checks);
        EACH(loop, outcome->loops)
            add_checks(driver, outcome->function, loop->head, loop->facts, checks);
        add_certain_failures(outcome, warnings);
        add_proved_accesses(outcome, proved);
    }
    EACH(warning, further)
        add_warning(warning, warnings);
    return plan;
}
