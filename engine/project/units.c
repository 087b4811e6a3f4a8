/* Gathers the units of a project. */
#include "engine/project/project.h"

#include "common/fnv.h"

#include <string.h>

static uint64_t add_json(uint64_t digest, json_object *json) {
    json_object *holder = json_object_new_array(); /* which owns the text */
    json_object_array_add(holder, json_object_get(json));
    const char *text = json_object_to_json_string_ext(holder, JSON_C_TO_STRING_PLAIN);
    digest = fnv_add(digest, text, strlen(text));
    json_object_put(holder);
    return digest;
}

void unit_drop_json_bodies(Unit *unit) {
    static const char *const PARTS[] = {"name", "symbol", "variables", "blocks", "promises", "digest"};
    json_object *functions = json_field(unit->json, "functions");
    unit->code_digest = add_json(FNV_START, json_field(unit->json, "language"));
    for (int f = 0; f < json_count(functions); f++) {
        json_object *function = json_item(functions, f);
        for (size_t i = 0; i < sizeof PARTS / sizeof *PARTS; i++)
            unit->code_digest = add_json(unit->code_digest, json_field(function, PARTS[i]));
        json_object_object_del(function, "blocks");
        if (json_object_is_type(json_field(function, "side"), json_type_object)) {
            json_object_object_del(json_field(function, "side"), "lines");
            json_object_object_del(json_field(function, "side"), "columns");
        }
    }
}

static const char *from_root(const RecordSet *records, const char *path) {
    return path[0] == '/' ? path : arena_format("%s/%s", records->root, path);
}

const char *unit_of_record(const RecordSet *records, const RecordEntry *entry, Unit **read) {
    json_object *record;
    const char *error = record_entry_read(records, entry, &record);
    if (error)
        return error;
    json_object *json = json_object_get(json_field(record, "unit"));
    json_object_put(record);
    ir_migrate(json);
    Unit *unit = ir_read_unit(json, &error);
    if (!unit)
        return arena_format("%s is not a usable record: %s", entry->path, error);
    unit_drop_json_bodies(unit);
    unit->file = from_root(records, unit->file);
    for (int f = 0; f < unit->functions.count; f++) {
        Function *function = &unit->functions.at[f];
        function->file = from_root(records, function->file);
        function->helper &= !json_flag(json_item(json_field(json, "functions"), f), "idle");
    }
    *read = unit;
    return NULL;
}

const char *units_of_records(const RecordSet *records, UnitList *units) {
    EACH(entry, records->entries) {
        if (!record_entry_counts(entry) || entry->is_test)
            continue;
        Unit *unit = NULL;
        const char *error = unit_of_record(records, entry, &unit);
        if (error)
            return error;
        PUSH(*units, unit);
    }
    return units->count > 0 ? NULL : "there are no records but those of tests";
}

UnitList units_without_helpers(UnitList units) {
    UnitList named = {0};
    EACH(unit, units) {
        if (!json_flag((*unit)->json, "helper") || unit == units.at)
            PUSH(named, *unit);
    }
    return named;
}

UnitList units_with_helpers_last(UnitList units) {
    UnitList sorted = {0};
    for (int is_helper = 0; is_helper < 2; is_helper++) {
        EACH(unit, units) {
            if (json_flag((*unit)->json, "helper") == is_helper)
                PUSH(sorted, *unit);
        }
    }
    return sorted;
}

UnitList units_of_same_files(UnitList units, UnitList others) {
    UnitList kept = {0};
    EACH(unit, units) {
        bool is_among = false;
        EACH(other, others)
            is_among |= strcmp((*unit)->file, (*other)->file) == 0;
        if (is_among)
            PUSH(kept, *unit);
    }
    return kept;
}

static bool have_same_code(const Unit *first, const Unit *second) {
    return first->code_digest == second->code_digest && strcmp(first->file, second->file) == 0 &&
           first->functions.count == second->functions.count;
}

/* What is proved of the one that stays must hold of both. */
static void weaken(Unit *kept, const Unit *repeat) {
    kept->omits_functions |= repeat->omits_functions;
    for (int f = 0; f < kept->functions.count; f++) {
        Function *function = &kept->functions.at[f];
        const Function *other = &repeat->functions.at[f];
        function->replaceable |= other->replaceable;
        function->escapes |= other->escapes;
        function->is_static &= other->is_static;
        function->is_internal &= other->is_internal;
        function->is_typed &= other->is_typed;
    }
}

UnitList units_without_repeats(UnitList units) {
    UnitList distinct = {0};
    EACH(unit, units) {
        int same = 0;
        while (same < distinct.count && !have_same_code(distinct.at[same], *unit))
            same++;
        if (same < distinct.count)
            weaken(distinct.at[same], *unit);
        else
            PUSH(distinct, *unit);
    }
    return distinct;
}
