/* Tells which functions an edit has touched, directly or through a macro, a type or a table, and in which blocks. */
#include "engine/compare/private.h"

#include "common/fnv.h"

#include <string.h>

/* An object of static storage whose first value has changed. */
typedef struct {
    const char *key;
    const Unit *unit; /* that defines it in the new version */
    bool is_named;    /* by some function in sight */
} ChangedObject;

typedef LIST(ChangedObject) ChangedObjects;

static uint64_t add_text(uint64_t hash, const char *text) {
    return fnv_add(hash, text ? text : "", text ? strlen(text) + 1 : 0);
}

static uint64_t add_operand(uint64_t hash, const Function *function, Operand operand) {
    if (operand.variable < 0)
        return add_text(hash, wide_text(operand.constant));
    const Variable *variable = &function->variables.at[operand.variable];
    return add_text(add_text(hash, variable->view ? variable->view->path : variable->name), type_name(variable->type));
}

/* Temporaries and blocks are numbered anew after each edit, so their numbers stay out. */
static uint64_t shape_of(const Function *function, const Block *block) {
    uint64_t hash = add_text(FNV_START, END_NAMES[block->end]);
    EACH(statement, block->code) {
        hash = add_text(add_text(hash, OP_NAMES[statement->op]), statement->callee);
        hash = statement->target == NONE ? hash : add_operand(hash, function, operand_of(statement->target));
        EACH(operand, statement->operands)
            hash = add_operand(hash, function, *operand);
    }
    EACH(range, block->cases)
        hash = add_text(hash, wide_text(range->low));
    return add_operand(hash, function, block->operand);
}

static void mark_new_blocks(Change *change) {
    Table counts = {0};
    for (int is_marking = 0; is_marking < 2; is_marking++) {
        for (Side side = OLD; side < SIDES; side++) {
            const Function *function = change->nodes[side] ? change->nodes[side]->addressed : &(Function){0};
            change->is_new_block[side] = NEW(bool, function->blocks.count);
            for (int b = 0; b < function->blocks.count; b++) {
                TableSlot *slot = table_slot(&counts, shape_of(function, &function->blocks.at[b]));
                slot->number += is_marking ? 0 : side == OLD ? -1 : 1;
                change->is_new_block[side][b] = side == OLD ? slot->number < 0 : slot->number > 0;
            }
        }
    }
}

static json_object *earlier_data(const Comparison *comparison, const Unit *unit, const char *key) {
    const Unit *earlier = table_find(&comparison->earlier_units, (uintptr_t)unit->json);
    json_object *digest = earlier ? json_field(json_field(earlier->json, "data"), key) : NULL;
    EACH(other, comparison->trees[OLD].program.units)
        digest = digest ? digest : json_field(json_field((*other)->json, "data"), key);
    return digest;
}

/* C has the first values as data, and Java computes them in initialisers. */
static ChangedObjects changed_objects(const Comparison *comparison) {
    ChangedObjects objects = {0};
    EACH(unit, comparison->trees[NEW].program.units) {
        json_object *data = json_field((*unit)->json, "data");
        if (!json_object_is_type(data, json_type_object))
            continue;
        json_object_iter object;
        json_object_object_foreachC(data, object) {
            json_object *earlier = earlier_data(comparison, *unit, object.key);
            if (earlier && !json_object_equal(earlier, object.val))
                PUSH(objects, ((ChangedObject){object.key, *unit, false}));
        }
    }
    EACH(change, comparison->changes) {
        const Node *node = (*change)->nodes[side_shown(*change)];
        if (!(*change)->is_edited || !is_class_initialiser(node->function))
            continue;
        /* One that stores no field may fill the table that a field holds. */
        const Project *project = comparison->trees[side_shown(*change)].project;
        bool stores_any = fields_meet(project, node->stores, node->stores);
        EACH_BIT(field, stores_any ? node->stores : node->loads, project->fields.count) {
            if (project->fields.at[field].object)
                PUSH(objects, ((ChangedObject){project->fields.at[field].object->key, node->function->unit, true}));
        }
    }
    return objects;
}

/* A body has no variable for some objects that its code names, such as a float or a weak one. */
static bool lists_object(const Function *function, const ChangedObject *object) {
    for (int is_static = 0; is_static <= (object->unit->json == function->unit->json); is_static++) {
        json_object *keys = function_field(function, is_static ? "static_objects" : "objects");
        for (int i = 0; i < json_count(keys); i++) {
            if (strcmp(json_text(json_item(keys, i), ""), object->key) == 0)
                return true;
        }
    }
    return false;
}

static void mark_users(Change *change, ChangedObjects objects) {
    const Function *function = change->nodes[NEW]->addressed;
    EACH(variable, function->variables) {
        EACH(object, objects) {
            const Object *named = variable->object;
            if (!named || !named->key || strcmp(named->key, object->key) != 0 ||
                (named->is_static && object->unit->json != function->unit->json))
                continue;
            object->is_named = true;
            change->changed_object = change->changed_object || is_class_initialiser(function) ? change->changed_object
                                     : variable->name                                         ? variable->name
                                                                                              : named->key;
            change->is_edited |= change->changed_object != NULL;
        }
    }
    EACH(object, objects) {
        if (!lists_object(change->nodes[NEW]->function, object))
            continue;
        object->is_named = change->is_edited = true;
        change->changed_object = change->changed_object ? change->changed_object : object->key;
    }
}

/* A record of the first release has no digests, so any of its functions may have changed. */
static bool has_other_code(const Change *change) {
    const char *digests[SIDES] = {function_text(change->nodes[OLD]->function, "digest"),
                                  function_text(change->nodes[NEW]->function, "digest")};
    return !digests[OLD] || !digests[NEW] || strcmp(digests[OLD], digests[NEW]) != 0;
}

/* Users look for a function that they have rewritten, even if the compiler makes the same of it. */
static bool is_written_otherwise(const Comparison *comparison, const Change *change) {
    const Function *old = change->nodes[OLD]->addressed;
    const Function *new = change->nodes[NEW]->addressed;
    if (strcmp(old->name, new->name) != 0 ||
        strcmp(file_in(comparison, OLD, old->file), file_in(comparison, NEW, new->file)) != 0)
        return true;
    if (change->definitions[OLD].tokens && change->definitions[NEW].tokens)
        return strcmp(change->definitions[OLD].tokens, change->definitions[NEW].tokens) != 0;
    for (int v = 0; v < old->variables.count && v < new->variables.count; v++) {
        if (add_text(0, old->variables.at[v].name) != add_text(0, new->variables.at[v].name))
            return true;
    }
    return false;
}

void changes_find_edits(Comparison *comparison) {
    EACH(change, comparison->changes)
        (*change)->is_edited = !is_paired(*change) || has_other_code(*change);
    ChangedObjects objects = changed_objects(comparison);
    EACH(item, comparison->changes) {
        Change *change = *item;
        if (is_paired(change))
            mark_users(change, objects);
        if (change->is_edited)
            mark_new_blocks(change);
        if (!is_paired(change))
            change->status = change->nodes[NEW] ? ADDED : REMOVED;
        else if (change->is_edited || is_written_otherwise(comparison, change))
            change->status = SAME;
    }
    EACH(object, objects) {
        if (!object->is_named)
            note_not_compared(
                comparison, file_in(comparison, NEW, object->unit->file), NULL,
                arena_format("the first value of `%s` has changed, and no function that was compared names it",
                             object->key));
    }
}
