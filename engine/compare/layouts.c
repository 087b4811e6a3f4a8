/* Runs give both versions the same bytes. That is the same input only where both keep the same thing in those bytes, so
 * a field that has moved, or that only one version has, is neither given a value nor compared. */
#include "engine/compare/private.h"

#include "common/fnv.h"

#include <string.h>

static uint64_t key_of(const char *first, const char *second) {
    return fnv_add(fnv_add(FNV_START, first, strlen(first) + 1), second, strlen(second));
}

/* Java's fields lie where their names say, and their kinds have their classes. */
static bool has_layouts(const Comparison *comparison) {
    return comparison->language->pointer_arithmetic;
}

static uint64_t key_of_view(const Comparison *comparison, const View *view) {
    return has_layouts(comparison) ? key_of(view->of, view->path) : key_of(view->kind, view->path);
}

static void survey_variable(const Comparison *comparison, Tree *tree, const Variable *variable) {
    if (variable->view) {
        table_slot(&tree->views, key_of_view(comparison, variable->view))->item = (void *)variable;
        table_slot(&tree->types, key_of(variable->view->of, ""))->number = variable->view->element;
    }
    if (variable->object && variable->object->key)
        table_slot(&tree->objects, key_of(variable->object->key, ""))->item = (void *)variable->object;
}

static bool lie_alike(const Variable *first, const Variable *second) {
    const View *x = first->view;
    const View *y = second->view;
    bool has_same_steps = x->strides.count == y->strides.count;
    for (int i = 0; has_same_steps && i < x->strides.count; i++)
        has_same_steps = x->strides.at[i] == y->strides.at[i];
    return has_same_steps && x->offset == y->offset && x->size == y->size &&
           first->type.is_pointer == second->type.is_pointer;
}

static bool is_field(const View *view) {
    return strchr(view->path, '.') != NULL;
}

void layouts_survey(Comparison *comparison) {
    for (Side side = OLD; side < SIDES; side++) {
        EACH(node, comparison->trees[side].project->nodes) {
            EACH(variable, node->addressed->variables)
                survey_variable(comparison, &comparison->trees[side], variable);
        }
    }
    Tree *old = &comparison->trees[OLD];
    EACH(node, comparison->trees[NEW].project->nodes) {
        EACH(variable, node->addressed->variables) {
            const View *view = variable->view;
            if (!view || !is_field(view))
                continue;
            const Variable *earlier = table_find(&old->views, key_of_view(comparison, view));
            int size = table_slot(&old->types, key_of(view->of, ""))->number;
            if (has_layouts(comparison) &&
                ((earlier && !lie_alike(earlier, variable)) || (size != 0 && size != view->element)))
                table_slot(&comparison->moved_types, key_of(view->of, ""))->item = (void *)view;
        }
    }
}

bool layout_is_shared(const Comparison *comparison, const Variable *through, bool is_view, const Object *object) {
    const Tree *trees = comparison->trees;
    uint64_t name = object && object->key ? key_of(object->key, "") : 0;
    bool is_own = object && (object->is_static || !has_layouts(comparison));
    if (name && is_own && (!table_find(&trees[OLD].objects, name) || !table_find(&trees[NEW].objects, name)))
        return false;
    if (!through || !is_view)
        return !through || !table_find(&comparison->moved_types, key_of(through->pointee, ""));
    const View *view = through->view;
    const Variable *old = table_find(&trees[OLD].views, key_of_view(comparison, view));
    const Variable *new = table_find(&trees[NEW].views, key_of_view(comparison, view));
    /* Views that neither has are the library's. */
    if (!is_field(view) || (!old && !new) || (old && new &&lie_alike(old, new)))
        return true;
    bool is_of_class = !has_layouts(comparison) && strchr(view->kind, '/');
    return !is_of_class && !table_find(&comparison->moved_types, key_of(view->of, ""));
}

const char *layout_moved_under(const Comparison *comparison, const Change *change) {
    EACH(variable, change->nodes[NEW]->addressed->variables) {
        if (variable->view && table_find(&comparison->moved_types, key_of(variable->view->of, "")))
            return variable->view->of;
    }
    return NULL;
}
