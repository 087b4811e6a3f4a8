/* A cache entry is data: every number in it must name something that the function has. */
#include "engine/driver/driver.h"

#include <string.h>

static bool is_index(json_object *json, int count) {
    return json_int(json, NONE) >= 0 && json_int(json, NONE) < count;
}

static bool is_valid_text(const Function *function, json_object *json) {
    return json_text(json, NULL) && text_with_names(function, json_text(json, NULL));
}

static bool is_valid_expression(const Function *function, json_object *json) {
    const char *word = json_text(json_item(json, 0), "");
    bool names_variable = strcmp(word, "var") == 0 || strcmp(word, "element") == 0;
    if (names_variable && !is_index(json_item(json, 1), function->variables.count))
        return false;
    for (int i = 1; i < json_count(json); i++) {
        if (json_count(json_item(json, i)) > 0 && !is_valid_expression(function, json_item(json, i)))
            return false;
    }
    return json_text(json_item(json, 0), NULL);
}

static bool are_valid_points(const Function *function, json_object *points) {
    for (int i = 0; i < json_count(points); i++) {
        json_object *point = json_item(points, i);
        json_object *from = json_item(point, 0);
        json_object *to = json_item(point, 1);
        if (json_count(point) > 2 || !is_index(from, function->blocks.count))
            return false;
        if (json_count(point) == 2 &&
            int_list_find(function->blocks.at[json_int(from, 0)].successors, json_int(to, NONE)) < 0)
            return false;
    }
    return true;
}

static bool are_valid_facts(const Function *function, json_object *facts) {
    for (int i = 0; i < json_count(facts); i++) {
        json_object *fact = json_item(facts, i);
        json_object *values = json_field(fact, "values");
        if (!is_valid_text(function, json_field(fact, "text")) || !json_text(json_field(fact, "grade"), NULL) ||
            !are_valid_points(function, json_field(fact, "points")) ||
            !are_valid_points(function, json_field(fact, "entries")) ||
            (json_field(fact, "points") && !is_valid_expression(function, json_field(fact, "expr"))))
            return false;
        for (int v = 0; v < json_count(values); v++) {
            if (!is_valid_text(function, json_field(json_item(values, v), "name")) ||
                !is_valid_expression(function, json_field(json_item(values, v), "expr")))
                return false;
        }
    }
    return true;
}

static bool is_valid_obligation(const Function *function, json_object *json) {
    json_object *inputs = json_field(json, "inputs");
    for (int i = 0; i < json_count(inputs); i++) {
        json_object *statement = json_field(json_item(inputs, i), "statement");
        if (!is_index(json_field(json_item(inputs, i), "variable"), function->variables.count) ||
            (statement && !is_index(statement, function->statement_count)))
            return false;
    }
    if (json_field(json, "explanation") && !is_valid_text(function, json_field(json, "explanation")))
        return false;
    return is_index(json_field(json, "statement"), function->statement_count) &&
           json_int(json_field(json, "explained_at"), NONE) < function->blocks.count &&
           is_index(json_field(json, "kind"), CHECK_NULL) && is_index(json_field(json, "verdict"), VERDICT_REFUTED + 1);
}

bool outcome_is_valid(const Function *function, json_object *outcome) {
    json_object *loops = json_field(outcome, "loops");
    json_object *obligations = json_field(outcome, "obligations");
    for (int i = 0; i < json_count(loops); i++) {
        if (!is_index(json_field(json_item(loops, i), "head"), function->blocks.count) ||
            !are_valid_facts(function, json_field(json_item(loops, i), "facts")))
            return false;
    }
    for (int i = 0; i < json_count(obligations); i++) {
        if (!is_valid_obligation(function, json_item(obligations, i)))
            return false;
    }
    return loops && obligations && are_valid_facts(function, json_field(outcome, "facts"));
}
