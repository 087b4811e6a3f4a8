/* Records of version 1 hold each function twice. Their `detailed` bodies are today's, except that the front end listed
 * the variables that each write may change, where today it says what the write is and the engine works that out. */
#include "common/ir.h"

#include "common/json_fields.h"

#include <string.h>

enum { CALL_CALLEE = 2, CALL_ARGUMENTS = 3, CALL_WRITES = 4 };

typedef struct {
    json_object *variables, *groups;
    bool has_kinds; /* a view says what it may overlap; Java's did not */
} Body;

static bool is_statement(json_object *statement, const char *op) {
    return strcmp(json_text(json_item(statement, 0), ""), op) == 0;
}

static json_object *view_of(const Body *body, json_object *number) {
    return json_field(json_item(body->variables, json_int(number, NONE)), "view");
}

static json_object *members_of(const Body *body, json_object *group) {
    return json_field(json_item(body->groups, json_int(group, NONE)), "variables");
}

static bool is_in_some_group(const Body *body, int variable) {
    for (int g = 0; g < json_count(body->groups); g++) {
        json_object *members = json_field(json_item(body->groups, g), "variables");
        for (int i = 0; i < json_count(members); i++) {
            if (json_int(json_item(members, i), NONE) == variable)
                return true;
        }
    }
    return false;
}

/* Each field is a kind, and so are the elements of each primitive type and those of all references. A CharSequence may
 * change with any of them. */
static void give_kind(const Body *body, int number) {
    json_object *variable = json_item(body->variables, number);
    json_object *view = json_field(variable, "view");
    if (!view || strcmp(json_text(json_field(view, "of"), ""), "CharSequence") == 0)
        return;
    json_set_text(
        view, "kind",
        arena_format("%s%s;", json_text(json_field(variable, "type"), ""), json_text(json_field(view, "path"), "")));
    json_set_flag(view, "constant", !is_in_some_group(body, number));
}

/* A write that spared every view with a kind is of a kind of its own. */
static const char *kind_of_write(const Body *body, json_object *group) {
    json_object *members = members_of(body, group);
    for (int i = 0; body->has_kinds && i < json_count(members); i++) {
        if (*json_text(json_field(view_of(body, json_item(members, i)), "kind"), ""))
            return "";
    }
    return "other;";
}

/* In C, the call before it told a run where the write went. */
static json_object *pointer_of_write(const Body *body, json_object *before) {
    bool is_effect = body->has_kinds && is_statement(before, "call") && !json_item(before, 1) &&
                     json_item(before, CALL_CALLEE) && !json_object_get_boolean(json_item(before, CALL_WRITES));
    return is_effect ? json_object_get(json_item(json_item(before, CALL_ARGUMENTS), 0)) : NULL;
}

/* A store now implies its forget. That stays as a write of nothing, since lines go by the statements' places. */
static json_object *migrated_forget(const Body *body, json_object *forget, json_object *before) {
    bool is_barrier = strcmp(json_text(json_item(forget, 2), ""), "barrier") == 0;
    bool is_implied = is_statement(before, "store");
    json_object *now = json_object_new_array();
    json_object_array_add(now, json_object_new_string("forget"));
    json_object_array_add(now, json_object_new_string(CAUSE_NAMES[is_barrier ? CAUSE_BARRIER : CAUSE_WRITE]));
    json_object_array_add(now, is_barrier ? NULL : pointer_of_write(body, before));
    json_object_array_add(now, is_implied && !is_barrier ? json_object_new_string("0") : NULL);
    json_object_array_add(now, json_object_new_int(0));
    json_object_array_add(now, json_object_new_string(is_barrier ? "" : kind_of_write(body, json_item(forget, 1))));
    return now;
}

/* An object of the frame is private unless its address serves for more than reaching it by name. */
static void note_uses(const Body *body, json_object *operands, int first, bool *is_used) {
    for (int i = first; i < json_count(operands); i++) {
        int variable = json_int(json_item(operands, i), NONE);
        if (variable >= 0 && variable < json_count(body->variables))
            is_used[variable] = true;
    }
}

static void migrate_code(const Body *body, json_object *code, bool *is_used) {
    for (int s = 0; s < json_count(code); s++) {
        json_object *statement = json_item(code, s);
        if (is_statement(statement, "forget")) {
            json_object_array_put_idx(code, (size_t)s, migrated_forget(body, statement, json_item(code, s - 1)));
        } else if (is_statement(statement, "call")) {
            bool writes = json_item(statement, CALL_WRITES) != NULL;
            json_object_array_put_idx(statement, CALL_WRITES, json_object_new_boolean(writes));
            if (json_text(json_item(statement, CALL_CALLEE), "")[0] != '\\')
                note_uses(body, json_item(statement, CALL_ARGUMENTS), 0, is_used);
        } else if (is_statement(statement, "store")) {
            int stored = json_int(json_item(statement, 2), NONE);
            if (stored >= 0 && stored < json_count(body->variables))
                is_used[stored] = true;
        } else if (!is_statement(statement, "load")) {
            note_uses(body, statement, 2, is_used);
        }
    }
}

static void migrate_function(json_object *function, bool has_kinds) {
    Body body = {json_field(function, "variables"), json_field(function, "groups"), has_kinds};
    int count = json_count(body.variables);
    for (int v = 0; !has_kinds && v < count; v++)
        give_kind(&body, v);
    bool *is_used = NEW(bool, count);
    json_object *blocks = json_field(function, "blocks");
    for (int b = 0; b < json_count(blocks); b++)
        migrate_code(&body, json_field(json_item(blocks, b), "code"), is_used);
    for (int v = 0; v < count; v++) {
        json_object *object = json_field(json_item(body.variables, v), "object");
        if (json_object_is_type(object, json_type_object) && !json_field(object, "key"))
            json_set_flag(object, "private", !is_used[v]);
    }
    if (body.groups)
        json_object_object_del(function, "groups");
}

void ir_migrate(json_object *unit) {
    if (json_int(json_field(unit, "version"), 0) != 1)
        return;
    json_object *detailed = json_field(unit, "detailed");
    if (detailed)
        json_object_object_add(unit, "functions", json_object_get(detailed));
    json_object_object_del(unit, "detailed");
    json_set_int(unit, "version", IR_VERSION);
    json_object *language = json_field(unit, "language");
    bool has_kinds = !json_field(language, "pointer_arithmetic") || json_flag(language, "pointer_arithmetic");
    json_object *functions = json_field(unit, "functions");
    for (int f = 0; f < json_count(functions); f++)
        migrate_function(json_item(functions, f), has_kinds);
}
