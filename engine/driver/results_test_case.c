/* Writes a test case, and the units that a program which follows it must be built from. */
#include "engine/driver/driver.h"
#include "engine/exec/test_case.h"

static void set_optional_text(json_object *json, const char *key, const char *text) {
    if (text && *text)
        json_set_text(json, key, text);
}

static void set_number(json_object *json, const char *key, Wide number) {
    json_object_object_add(json, key, number_json(number));
}

static void add_value(CaseValue value, json_object *json) {
    if (value.kind != CASE_ANY)
        json_set_text(json, "type", value.type.is_pointer ? "ptr" : type_name(value.type));
    if (value.kind == CASE_NUMBER)
        set_number(json, "number", value.number);
    if (value.kind == CASE_RESULT)
        json_set_int(json, "result", value.index);
    if (value.kind == CASE_OBJECT) {
        json_set_int(json, "object", value.index);
        set_number(json, "at", value.number);
    }
}

static void add_cells(CaseCells cells, json_object *holder) {
    json_object *list = json_set_array(holder, "cells");
    EACH(cell, cells) {
        json_object *json = json_append_object(list);
        set_optional_text(json, "name", cell->name);
        set_optional_text(json, "path", cell->path);
        if (cell->argument != NONE)
            json_set_int(json, "argument", cell->argument);
        set_number(json, "offset", cell->offset);
        json_set_int(json, "size", cell->size);
        add_value(cell->value, json);
    }
}

static void add_object(const CaseObject *object, json_object *json) {
    set_optional_text(json, "name", object->name);
    set_optional_text(json, "pointee", object->type);
    if (object->global) {
        json_set_text(json, "global", object->global->key ? object->global->key : "");
        if (object->global->is_static)
            json_set_text(json, "unit", object->unit->file);
    }
    if (object->size >= 0)
        set_number(json, "size", object->size);
    set_number(json, "low", object->low);
    set_number(json, "high", object->high);
    if (object->letters != NONE)
        set_number(json, "letters", object->letters);
    set_optional_text(json, "class", object->class_name);
    json_set_flag(json, "plain_constructor", object->has_plain_constructor);
    add_cells(object->cells, json);
}

static void add_call(const CaseCall *call, json_object *json) {
    const Function *function = call->function;
    json_set_text(json, "function", function->name);
    json_set_text(json, "symbol", function->symbol);
    json_set_text(json, "unit", function->unit->file);
    json_set_text(json, "source", function->file);
    json_set_int(json, "line", function->line);
    json_set_flag(json, "static", function->is_static);
    json_set_flag(json, "constructor", function->is_constructor);
    json_set_flag(json, "receiver", function->has_receiver);
    json_object *arguments = json_set_array(json, "arguments");
    EACH(argument, call->arguments) {
        json_object *item = json_append_object(arguments);
        if (argument->parameter) {
            set_optional_text(item, "name", argument->parameter->name);
            set_optional_text(item, "pointee", argument->parameter->pointee);
        }
        add_value(argument->value, item);
    }
}

static void add_reply(const CaseReply *reply, json_object *json) {
    set_optional_text(json, "callee", reply->callee);
    add_value(reply->result, json);
    add_cells(reply->cells, json);
    if (reply->filled != NONE) {
        json_set_int(json, "fills", reply->filled);
        set_number(json, "size", reply->filled_size);
    }
}

static void add_expectation(const TestCase *test_case, json_object *json) {
    static const char *const KINDS[] = {[EXPECTS_RETURN] = "return",
                                        [EXPECTS_EXCEPTION] = "exception",
                                        [EXPECTS_RESULT] = "result",
                                        [EXPECTS_MEMORY] = "memory"};
    json_set_text(json, "kind", KINDS[test_case->expected.kind]);
    set_optional_text(json, "text", test_case->expected.text);
    if (test_case->expected.kind >= EXPECTS_RESULT && !test_case->expected.text)
        add_cells((CaseCells){(CaseCell[]){test_case->expected_cell}, 1, 1}, json);
}

json_object *test_case_json(const TestCase *test_case) {
    json_object *json = json_object_new_object();
    if (test_case->obstacle) {
        json_set_text(json, "obstacle", test_case->obstacle);
        return json;
    }
    json_set_flag(json, "confirmed", test_case->is_confirmed);
    if (test_case->expected.kind != EXPECTS_NOTHING)
        add_expectation(test_case, json_set_object(json, "expects"));
    set_optional_text(json, "failing_callee", test_case->failing_callee);
    json_object *list = json_set_array(json, "objects");
    EACH(object, test_case->objects)
        add_object(object, json_append_object(list));
    list = json_set_array(json, "calls");
    EACH(call, test_case->calls)
        add_call(call, json_append_object(list));
    list = json_set_array(json, "replies");
    EACH(reply, test_case->replies)
        add_reply(reply, json_append_object(list));
    list = json_set_array(json, "uncontrolled");
    EACH(name, test_case->uncontrolled)
        json_object_array_add(list, json_object_new_string(*name));
    return json;
}

void units_add_json(UnitList units, json_object *list) {
    static const char *const KEPT[] = {"imports", "exports", "flags"};
    EACH(unit, units) {
        json_object *json = json_append_object(list);
        json_set_text(json, "file", (*unit)->file);
        for (size_t i = 0; i < sizeof KEPT / sizeof *KEPT; i++) {
            if (json_field((*unit)->json, KEPT[i]))
                json_object_object_add(json, KEPT[i], json_object_get(json_field((*unit)->json, KEPT[i])));
        }
    }
}
