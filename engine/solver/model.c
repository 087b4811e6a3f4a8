/* Evaluates any term in a model, also one that the model's query did not contain. */
#include "engine/solver/solver.h"

static TermMap place;

static Wide default_value(Term leaf) {
    return wide_min(wide_max(0, leaf->low), leaf->high);
}

static bool evaluate(const Model *model, Term x, WideList *values, Wide *value);

/* The model may lack `a[i]` but have `a[j]`. If it makes i and j equal, they are the same element. */
static bool evaluate_element(const Model *model, Term element, WideList *values, Wide *value) {
    *value = default_value(element);
    for (int i = 0; i < model->leaves.count; i++) {
        Term other = model->leaves.at[i];
        bool same = other->kind == TERM_SELECT && other->parts[0] == element->parts[0];
        for (int part = 1; same && part < element->count; part++) {
            Wide wanted;
            Wide known;
            if (!evaluate(model, element->parts[part], values, &wanted) ||
                !evaluate(model, other->parts[part], values, &known))
                return false;
            same = wanted == known;
        }
        if (same) {
            *value = model->values.at[i];
            break;
        }
    }
    return true;
}

static bool evaluate(const Model *model, Term x, WideList *values, Wide *value) {
    int known = term_map_get(&place, x);
    if (known != NONE) {
        *value = values->at[known];
        return true;
    }
    if (x->kind == TERM_SELECT) {
        if (!evaluate_element(model, x, values, value))
            return false;
    } else if (term_is_leaf(x)) {
        *value = default_value(x);
    } else {
        Wide few[8];
        Wide *parts = x->count <= 8 ? few : NEW(Wide, x->count);
        for (int i = 0; i < x->count; i++) {
            if (!evaluate(model, x->parts[i], values, &parts[i]))
                return false;
        }
        if (!term_apply(x, parts, value))
            return false;
    }
    term_map_set(&place, x, values->count);
    PUSH(*values, *value);
    return true;
}

bool model_evaluate(const Model *model, Term x, Wide *value) {
    Wide room[256];
    WideList values = {room, 0, 256};
    term_map_clear(&place);
    for (int i = 0; i < model->leaves.count; i++) {
        term_map_set(&place, model->leaves.at[i], values.count);
        PUSH(values, model->values.at[i]);
    }
    return evaluate(model, x, &values, value);
}

bool model_satisfies(const Model *model, Term condition) {
    Wide value;
    return model_evaluate(model, condition, &value) && value;
}
