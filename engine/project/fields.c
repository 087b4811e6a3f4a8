/* Which fields and globals the project's code reads and writes, and which of them are its own state. A stack's `top` is
 * state: a run that starts from `top = -1` shows nothing. A field of options that only users set is an input. */
#include "engine/project/private.h"

#include "common/fnv.h"

#include <string.h>

static uint64_t add_text(uint64_t key, const char *text) {
    return fnv_add(key, text, strlen(text) + 1);
}

static uint64_t key_of_object(const Unit *unit, const Object *object) {
    return add_text(add_text(FNV_START, object->is_static ? unit->file : ""), object->key);
}

/* A field goes by its own name alone, since `s->inner.top` and `p->top` may be one. 0 for what is no field. */
static uint64_t key_of(const Unit *unit, const Variable *view, const Variable *address) {
    if (address)
        return address->object->key ? key_of_object(unit, address->object) : 0;
    const char *name = strrchr(view->view->path, '.');
    if (!name || view->view->is_endless || view->view->is_derived ||
        (view->view->is_constant && !view->view->is_guarded))
        return 0;
    return unit->language.pointer_arithmetic ? fnv_add(FNV_START, name, strcspn(name, "["))
                                             : add_text(FNV_START, view->view->kind);
}

static int number_for(const Project *project, uint64_t key) {
    const int *number = key ? table_find(&project->field_numbers, key) : NULL;
    return number ? *number : NONE;
}

int field_number(const Project *project, const Unit *unit, const Variable *view, const Variable *address) {
    return number_for(project, key_of(unit, view, address));
}

static const Variable *address_of(const Function *function, const Variable *view) {
    return view->view->object == NONE ? NULL : &function->variables.at[view->view->object];
}

int field_of_access(const Project *project, const Function *function, const Statement *access) {
    const Variable *view = &function->variables.at[accessed_array(access)];
    return field_number(project, function->unit, view, address_of(function, view));
}

bool field_is_input(const Project *project, int field) {
    return field == NONE || !project->fields.at[field].is_state;
}

bool type_has_state(const Project *project, const char *type) {
    EACH(field, project->fields) {
        if (field->is_state && field->view->view && strcmp(field->view->view->of, type) == 0)
            return true;
    }
    return false;
}

bool fields_meet(const Project *project, Bits first, Bits second) {
    for (int word = 0; word < bits_words(project->fields.count); word++) {
        if (first[word] & second[word])
            return true;
    }
    return false;
}

bool node_names_any(const Project *project, const Node *node, Bits fields) {
    return fields_meet(project, fields, node->reads) || fields_meet(project, fields, node->stores);
}

bool object_is_never_written(const Project *project, const Unit *unit, const Object *object) {
    if (!object->key || !object->is_static || !object->is_private || !unit->language.pointer_arithmetic)
        return false;
    int field = number_for(project, key_of_object(unit, object));
    return field != NONE && !project->fields.at[field].is_written && unit_is_in_sight(unit);
}

static void number_fields(Project *project, const Function *function) {
    EACH(variable, function->variables) {
        const Variable *address = variable->view ? address_of(function, variable) : variable->object ? variable : NULL;
        uint64_t key = variable->view || address ? key_of(function->unit, variable, address) : 0;
        int known = number_for(project, key);
        /* A static field's address comes before the view that says who guards it. */
        if (known != NONE && variable->view)
            project->fields.at[known].is_state |= variable->view->is_guarded;
        if (key == 0 || known != NONE)
            continue;
        table_slot(&project->field_numbers, key)->item = arena_copy(NULL, &project->fields.count, sizeof(int));
        const Object *object = address ? address->object : NULL;
        bool is_state = (object && object->is_static) || (variable->view && variable->view->is_guarded);
        PUSH(project->fields, ((Field){variable, object, .is_state = is_state}));
    }
}

/* Whatever is done with an object's address, other than to load from it, may write it. */
static void note_addresses(Project *project, Node *node, const Statement *statement) {
    const Function *function = node->addressed;
    for (int i = 0; i < statement->operands.count; i++) {
        int operand = statement->operands.at[i].variable;
        const Object *object = operand >= 0 ? function->variables.at[operand].object : NULL;
        bool is_access = i == 1 && (statement->op == OP_LOAD || statement->op == OP_STORE);
        if (!object || !object->key || object->is_constant || (is_access && statement->op == OP_LOAD))
            continue;
        int field = number_for(project, key_of_object(function->unit, object));
        if (field != NONE)
            bits_add(node->stores, field);
    }
}

static void note_accesses(Project *project, Node *node) {
    int count = project->fields.count;
    node->loads = bits_new(count);
    node->stores = bits_new(count);
    EACH(block, node->addressed->blocks) {
        EACH(statement, block->code) {
            note_addresses(project, node, statement);
            bool is_access = statement->op == OP_LOAD || statement->op == OP_STORE;
            int field = is_access ? field_of_access(project, node->addressed, statement) : NONE;
            if (field != NONE)
                bits_add(statement->op == OP_LOAD ? node->loads : node->stores, field);
        }
    }
    EACH_BIT(field, node->stores, count)
    project->fields.at[field].is_written = true;
    node->reads = bits_new(count);
    node->writes = bits_new(count);
    bits_assign(node->reads, node->loads, count);
    bits_assign(node->writes, node->stores, count);
}

static uint64_t key_of_type(const char *type) {
    return add_text(FNV_START, type);
}

/* Some function makes an object of the type, clears one, or sets a field without looking at it. */
static void note_constructed_types(Project *project, const Node *node, Table *types) {
    const Function *function = node->addressed;
    const Variable *result = node_result(node);
    if (result && result->type.is_pointer)
        table_slot(types, key_of_type(result->pointee))->number = true;
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            int pointer = statement->effect ? statement->operands.at[0].variable : NONE;
            if (pointer >= 0 && statement->effect->cause == CAUSE_ZERO)
                table_slot(types, key_of_type(function->variables.at[pointer].pointee))->number = true;
            int field = statement->op == OP_STORE && !statement->advisory
                            ? field_of_access(project, function, statement)
                            : NONE;
            if (field == NONE || bits_has(node->loads, field))
                continue;
            const View *view = function->variables.at[statement->target].view;
            project->fields.at[field].is_state |= view->strides.count == 0;
            if (view->object == NONE && view->strides.count == 0)
                table_slot(types, key_of_type(view->of))->number = true;
        }
    }
}

static void find_state(Project *project) {
    Table types = {0};
    EACH(node, project->nodes)
        note_constructed_types(project, node, &types);
    EACH(node, project->nodes) {
        const Function *function = node->addressed;
        EACH(view, function->variables) {
            int field =
                view->view && view->view->object == NONE ? field_number(project, function->unit, view, NULL) : NONE;
            if (field != NONE && project->fields.at[field].is_written && *view->view->of)
                project->fields.at[field].is_state |= table_slot(&types, key_of_type(view->view->of))->number;
        }
    }
}

static bool add_all(Bits bits, Bits more, int count) {
    bool has_grown = false;
    for (int word = 0; word < bits_words(count); word++) {
        has_grown |= (more[word] & ~bits[word]) != 0;
        bits[word] |= more[word];
    }
    return has_grown;
}

void fields_survey(Project *project) {
    EACH(node, project->nodes)
        number_fields(project, node->addressed);
    EACH(node, project->nodes)
        note_accesses(project, node);
    find_state(project);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        EACH(node, project->nodes) {
            EACH(callee, node->callees) {
                has_grown |= add_all(node->reads, (*callee)->reads, project->fields.count);
                has_grown |= add_all(node->writes, (*callee)->writes, project->fields.count);
            }
        }
    }
    EACH(node, project->nodes) {
        EACH_BIT(field, node->writes, project->fields.count) {
            project->fields.at[field].is_written_unseen |= node->function->escapes;
        }
    }
}
