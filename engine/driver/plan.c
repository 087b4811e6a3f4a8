/* Writes outcomes as the reply to a front end, in that front end's own numbers for blocks. */
#include "engine/driver/driver.h"

#include <string.h>

enum { PLAN_VERSION = 1 };

static json_object *original_points(const Function *function, json_object *points) {
    json_object *list = json_object_new_array();
    for (int i = 0; i < json_count(points); i++) {
        json_object *point = json_object_new_array_ext(2);
        for (int end = 0; end < json_count(json_item(points, i)); end++) {
            int block = json_int(json_item(json_item(points, i), end), 0);
            json_object_array_add(point, json_object_new_int(function->blocks.at[block].site.block));
        }
        json_object_array_add(list, point);
    }
    return list;
}

static void share(json_object *to, json_object *from, const char *key) {
    if (json_field(from, key))
        json_object_object_add(to, key, json_object_get(json_field(from, key)));
}

static void add_check(const Driver *driver, const Function *function, int head, json_object *fact,
                      json_object *checks) {
    int line = head == NONE ? function->line : loop_line(function, head);
    json_object *check = json_append_object(checks);
    json_set_int(check, "function", index_in_unit(function));
    json_set_int(check, "line", line);
    json_set_text(check, "text", text_with_names(function, json_text(json_field(fact, "text"), "")));
    json_set_text(check, "where", arena_format("%s:%d: %s", relative_file(driver, function), line, function->name));
    json_object_object_add(check, "head", head == NONE ? NULL : json_object_new_int(head));
    json_object_object_add(check, "entries", original_points(function, json_field(fact, "entries")));
    json_object *points = original_points(function, json_field(fact, "points"));
    if (strcmp(json_text(json_field(fact, "role"), ""), "return") == 0) {
        json_object *returns = json_set_array(check, "returns");
        for (int i = 0; i < json_count(points); i++)
            json_object_array_add(returns, json_object_get(json_item(json_item(points, i), 0)));
        json_object_array_del_idx(points, 0, (size_t)json_count(points));
    }
    json_object_object_add(check, "points", points);
    share(check, fact, "grade");
    share(check, fact, "role");
    share(check, fact, "plain");
    share(check, fact, "result");
    share(check, fact, "expr");
    json_object *values = json_set_array(check, "values");
    for (int i = 0; i < json_count(json_field(fact, "values")); i++) {
        json_object *stored = json_item(json_field(fact, "values"), i);
        json_object *value = json_append_object(values);
        json_set_text(value, "name", text_with_names(function, json_text(json_field(stored, "name"), "")));
        share(value, stored, "type");
        share(value, stored, "expr");
    }
}

static void add_checks(const Driver *driver, const Function *function, int head, json_object *facts,
                       json_object *checks) {
    for (int i = 0; i < json_count(facts); i++) {
        if (json_field(json_item(facts, i), "points"))
            add_check(driver, function, head, json_item(facts, i), checks);
    }
}

static const char *warning_text(json_object *obligation) {
    const char *index = json_text(json_field(obligation, "index"), NULL);
    const char *limit = json_text(json_field(obligation, "limit"), "");
    switch ((CheckKind)json_int(json_field(obligation, "kind"), 0)) {
    case CHECK_INDEX:
        return index ? arena_format("index %s is out of bounds (size %s)", index, limit) : "index is out of bounds";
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

static void add_warnings(const Function *function, json_object *obligations, json_object *warnings) {
    for (int i = 0; i < json_count(obligations); i++) {
        json_object *obligation = json_item(obligations, i);
        if (!json_flag(obligation, "certain"))
            continue;
        Site site = statement_by_id(function, json_int(json_field(obligation, "statement"), 0))->site;
        json_object *warning = json_append_object(warnings);
        json_set_int(warning, "function", index_in_unit(function));
        json_set_int(warning, "block", site.block);
        json_set_int(warning, "statement", site.statement);
        json_set_int(warning, "line", site.line);
        json_set_text(
            warning, "text",
            arena_format("%s in every call of %s [holdfast:refuted]", warning_text(obligation), function->name));
    }
}

json_object *plan_of_outcomes(const Driver *driver, OutcomeList outcomes) {
    json_object *plan = json_object_new_object();
    json_set_text(plan, "format", "holdfast-plan");
    json_set_int(plan, "version", PLAN_VERSION);
    json_object *warnings = json_set_array(plan, "warnings");
    json_object *checks = json_set_array(plan, "checks");
    EACH(outcome, outcomes) {
        json_object *loops = json_field(outcome->json, "loops");
        add_checks(driver, outcome->function, NONE, json_field(outcome->json, "facts"), checks);
        for (int i = 0; i < json_count(loops); i++) {
            int head = json_int(json_field(json_item(loops, i), "head"), 0);
            add_checks(driver, outcome->function, head, json_field(json_item(loops, i), "facts"), checks);
        }
        add_warnings(outcome->function, json_field(outcome->json, "obligations"), warnings);
    }
    return plan;
}
