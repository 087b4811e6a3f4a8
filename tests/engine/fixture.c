/* Expands the tests' short notation into units, and frees what a test made. */
#include "tests/engine/fixture.h"

#include "common/json_fields.h"

#include "engine/driver/driver.h"

#include <ctype.h>
#include <string.h>

static struct {
    Arena *arena;
    json_object *parsed;
    Solver *solver;
    Function *function;
    LIST(const char *) names;
} fixture;

int fixture_enter(void **state __attribute__((unused))) {
    fixture.arena = arena_new();
    fixture.parsed = json_object_new_array();
    fixture.solver = solver_new(NULL);
    arena_switch(fixture.arena);
    terms_begin();
    return 0;
}

int fixture_leave(void **state __attribute__((unused))) {
    solver_free(fixture.solver);
    json_object_put(fixture.parsed);
    arena_switch(NULL);
    arena_free(fixture.arena);
    memset(&fixture, 0, sizeof fixture);
    return 0;
}

json_object *fixture_json(const char *text) {
    json_object *json = json_tokener_parse(text);
    if (!json)
        fail_msg("not JSON: %s", text);
    json_object_array_add(fixture.parsed, json);
    return json;
}

int variable_named(const char *name) {
    for (int v = 0; v < fixture.names.count; v++) {
        if (strcmp(fixture.names.at[v], name) == 0)
            return v;
    }
    fail_msg("no variable is named %s", name);
    return NONE;
}

Term symbol_named(Role role, const char *name) {
    int number = variable_named(name);
    return term_symbol(role, number, &fixture.function->variables.at[number]);
}

const char *with_names(const char *text) {
    return text ? text_with_names(fixture.function, text) : "(nothing)";
}

static const char *with_numbers(const char *text) {
    for (const char *mark = strchr(text, '$'); mark; mark = strchr(text, '$')) {
        const char *end = mark + 1;
        while (isalnum((unsigned char)*end))
            end++;
        int number = variable_named(arena_format("%.*s", (int)(end - mark - 1), mark + 1));
        text = arena_format("%.*s%d%s", (int)(mark - text), text, number, end);
    }
    return text;
}

static const char *appended(const char *list, const char *item) {
    return *list ? arena_format("%s, %s", list, item) : item;
}

/* A front end has no variables in memory, so they are read as locals, and `promote` then gives them their kind. */
static const char *declarations(const char *variables) {
    const char *objects = "";
    const char *names = "";
    fixture.names.count = 0;
    for (char *rest = arena_format("%s", variables); rest;) {
        char *fields = strsep(&rest, ";");
        const char *name = strtok_r(fields, " ", &fields);
        const char *kind = strtok_r(NULL, " ", &fields);
        const char *type = strtok_r(NULL, " ", &fields);
        const char *overflow = type[0] == 'u' ? "wraps" : "undefined";
        const char *array = fields && strstr(fields, "'rank': 2") ? "'array', 'view': {'size': 1, 'path': '[]'}"
                                                                  : "'array', 'view': {'size': 1}";
        const char *own = strcmp(kind, "array") == 0    ? array
                          : strcmp(kind, "memory") == 0 ? "'local', 'memory': true"
                                                        : arena_format("'%s'", kind);
        objects = appended(objects, arena_format("{'kind': %s, 'type': '%s', 'overflow': '%s' %s}", own, type, overflow,
                                                 fields ? fields : ""));
        names = appended(names, strcmp(kind, "temporary") == 0 ? "null" : arena_format("'%s'", name));
        PUSH(fixture.names, name);
    }
    return arena_format("'variables': [%s], 'side': {'names': [%s]}", objects, names);
}

static void promote(Function *function, json_object *declared) {
    Group all = {.shared = true};
    for (int v = 0; v < function->variables.count; v++) {
        Variable *variable = &function->variables.at[v];
        json_object *json = json_item(declared, v);
        variable->kind = json_flag(json, "memory") ? VARIABLE_MEMORY : variable->kind;
        variable->base = json_int(json_field(json, "base"), NONE);
        variable->approximate = json_flag(json, "approximate");
        variable->stable = json_flag(json, "stable");
        variable->view = NULL;
        if (variable_in_memory(variable))
            PUSH(all.variables, v);
    }
    PUSH(function->groups, all);
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            statement->group = statement->barrier || statement->effect ? 0 : NONE;
            statement->operands.count = statement->effect ? 0 : statement->operands.count;
            statement->effect = NULL;
        }
    }
    function->addressed = function;
}

static const char *block_objects(const char *blocks) {
    const char *objects = "";
    for (char *rest = arena_format("%s", blocks); rest;) {
        const char *block = strsep(&rest, "|");
        const char *end = block;
        for (int depth = 0; *end && (depth > 0 || *end != ','); end++)
            depth += (*end == '[') - (*end == ']');
        objects = appended(objects, arena_format("{'code': %.*s, 'end': %s}", (int)(end - block), block, end + 1));
    }
    return objects;
}

Function *fixture_function(const char *variables, const char *blocks) {
    static const char language[] = "{'widest': 128, 'placement': 'edges', 'null': 'NULL', "
                                   "'casts': {'u8': 'unsigned char', 'u32': 'unsigned'}}";
    const char *text = arena_format("{'format': 'holdfast-ir', 'version': 2, 'language': %s, "
                                    "'functions': [{'name': 'f', %s, 'blocks': [%s]}]}",
                                    language, declarations(variables), block_objects(blocks));
    const char *error = NULL;
    Unit *unit = ir_read_unit(fixture_json(with_numbers(text)), &error);
    if (!unit) {
        fail_msg("%s", error);
        return NULL;
    }
    fixture.function = &unit->functions.at[0];
    promote(fixture.function, json_field(json_item(json_field(unit->json, "functions"), 0), "variables"));
    link_finish(fixture.function);
    return fixture.function;
}

Flow *fixture_flow(const char *variables, const char *blocks) {
    Flow *flow = flow_find_loops(fixture_function(variables, blocks));
    flow_find_live(flow);
    return flow;
}

Solver *fixture_solver(void) {
    return fixture.solver;
}

Analysis *fixture_bare_analysis(const char *variables) {
    Analysis *analysis = NEW(Analysis, 1);
    analysis->function = fixture_function(variables, "[], ['stop']");
    analysis->language = &analysis->function->unit->language;
    return analysis;
}
