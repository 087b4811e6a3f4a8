/* Formulas as JSON trees: [KIND, NUMBER, PART...]. A formula that is read is checked for its sorts and built by the
 * ordinary makers of terms, so its bounds and its normal form are worked out here and never taken from the writer. */
#include "engine/proof/proof.h"

#include <string.h>

enum { FIRST_PART = 2, BOUND_SYMBOLS = 2, ANY_COUNT = PROOF_MAX_NODES };

typedef enum { SORT_NUMBER, SORT_CONDITION, SORT_ARRAY } Sort;

typedef struct {
    const char *name;
    int fewest_parts, most_parts;
    Sort first, others;
} Shape;

static const Shape SHAPES[] = {
    [TERM_SUM] = {"sum", 0, ANY_COUNT, SORT_NUMBER, SORT_NUMBER},
    [TERM_PRODUCT] = {"product", 2, ANY_COUNT, SORT_NUMBER, SORT_NUMBER},
    [TERM_DIV] = {"div", 1, 1, SORT_NUMBER, SORT_NUMBER},
    [TERM_MOD] = {"mod", 1, 1, SORT_NUMBER, SORT_NUMBER},
    [TERM_OPERATION] = {"operation", 2, 2, SORT_NUMBER, SORT_NUMBER},
    [TERM_ITE] = {"if", 3, 3, SORT_CONDITION, SORT_NUMBER},
    [TERM_SELECT] = {"element", 2, 3, SORT_ARRAY, SORT_NUMBER},
    [TERM_TRUE] = {"true", 0, 0, SORT_NUMBER, SORT_NUMBER},
    [TERM_FALSE] = {"false", 0, 0, SORT_NUMBER, SORT_NUMBER},
    [TERM_LE] = {"le", 1, 1, SORT_NUMBER, SORT_NUMBER},
    [TERM_EQ] = {"eq", 1, 1, SORT_NUMBER, SORT_NUMBER},
    [TERM_NOT] = {"not", 1, 1, SORT_CONDITION, SORT_CONDITION},
    [TERM_AND] = {"and", 2, ANY_COUNT, SORT_CONDITION, SORT_CONDITION},
    [TERM_OR] = {"or", 2, ANY_COUNT, SORT_CONDITION, SORT_CONDITION},
};

static const char *const SYMBOLS[] = {[ROLE_VARIABLE] = "var", [ROLE_ENTRY] = "entry", [ROLE_BOUND] = "bound"};

json_object *number_write(Wide number) {
    return wide_abs(number) <= INT32_MAX ? json_object_new_int((int)number) : json_object_new_string(wide_text(number));
}

bool number_read(json_object *json, Wide *number) {
    if (!json_object_is_type(json, json_type_int))
        return wide_parse(json_text(json, ""), number);
    *number = json_object_get_int64(json);
    return wide_abs(*number) <= INT32_MAX;
}

int index_read(json_object *json, int limit) {
    Wide number;
    return number_read(json, &number) && number >= 0 && number < limit ? (int)number : NONE;
}

static bool can_be_written(Term x, int depth, int *nodes_left) {
    if (--*nodes_left < 0 || depth > PROOF_MAX_DEPTH || (x->kind != TERM_SYMBOL && !SHAPES[x->kind].name))
        return false;
    for (int i = 0; i < x->count; i++) {
        if (!can_be_written(x->parts[i], depth + 1, nodes_left))
            return false;
    }
    return true;
}

/* In a sum, each part follows its coefficient. */
static json_object *write_term(Term x) {
    bool is_symbol = x->kind == TERM_SYMBOL;
    json_object *json = json_object_new_array_ext(FIRST_PART + x->count);
    json_object_array_add(json, json_object_new_string(is_symbol ? SYMBOLS[x->role] : SHAPES[x->kind].name));
    json_object_array_add(json, number_write(is_symbol && x->role != ROLE_BOUND ? x->variable : x->constant));
    for (int i = 0; i < x->count; i++) {
        if (x->kind == TERM_SUM)
            json_object_array_add(json, number_write(x->coefficients[i]));
        json_object_array_add(json, write_term(x->parts[i]));
    }
    return json;
}

json_object *formula_write(Term formula) {
    int nodes_left = PROOF_MAX_NODES;
    return term_is_over_variables(formula) && can_be_written(formula, 0, &nodes_left) ? write_term(formula) : NULL;
}

typedef struct {
    const Analysis *analysis;
    int nodes_left;
} Reader;

static Term read_symbol(const Reader *reader, Role role, json_object *json) {
    int limit = role == ROLE_BOUND ? BOUND_SYMBOLS : reader->analysis->function->variables.count;
    int number = index_read(json_item(json, 1), limit);
    if (number == NONE || json_count(json) != FIRST_PART)
        return NULL;
    return role == ROLE_BOUND ? term_bound(number) : analysis_symbol(reader->analysis, role, number);
}

static bool has_valid_number(const Reader *reader, const struct TermNode *model, const Term *parts) {
    Wide number = model->constant;
    switch (model->kind) {
    case TERM_SUM:
        return true;
    case TERM_DIV:
    case TERM_MOD:
        return number > 0;
    case TERM_OPERATION:
        return number == OP_DIV || number == OP_REM || (number >= OP_AND && number <= OP_SHR);
    case TERM_SELECT:
        return number == 0 && analysis_variable(reader->analysis, parts[0]->variable)->rank == model->count - 1;
    default:
        return number == 0;
    }
}

static Term read_term(Reader *reader, json_object *json, Sort sort, int depth);

static Term read_compound(Reader *reader, TermKind kind, json_object *json, int depth) {
    const Shape *shape = &SHAPES[kind];
    int stride = kind == TERM_SUM ? 2 : 1;
    struct TermNode model = {.kind = kind, .count = (json_count(json) - FIRST_PART) / stride};
    if (json_count(json) != FIRST_PART + stride * model.count || model.count < shape->fewest_parts ||
        model.count > shape->most_parts || !number_read(json_item(json, 1), &model.constant))
        return NULL;
    if (kind == TERM_TRUE || kind == TERM_FALSE)
        return term_truth(kind == TERM_TRUE);
    Term *parts = NEW(Term, model.count);
    model.coefficients = NEW(Wide, model.count);
    for (int i = 0; i < model.count; i++) {
        int place = FIRST_PART + stride * i;
        if (kind == TERM_SUM && !number_read(json_item(json, place++), &model.coefficients[i]))
            return NULL;
        parts[i] = read_term(reader, json_item(json, place), i == 0 ? shape->first : shape->others, depth + 1);
        if (!parts[i])
            return NULL;
    }
    return has_valid_number(reader, &model, parts) ? term_rebuild(&model, parts) : NULL;
}

static Sort sort_of(Term x) {
    if (x->is_array)
        return SORT_ARRAY;
    return term_is_condition(x) ? SORT_CONDITION : SORT_NUMBER;
}

static Term read_term(Reader *reader, json_object *json, Sort sort, int depth) {
    if (--reader->nodes_left < 0 || depth > PROOF_MAX_DEPTH)
        return NULL;
    const char *name = json_text(json_item(json, 0), "");
    Term x = NULL;
    for (Role role = ROLE_VARIABLE; role <= ROLE_BOUND; role++) {
        if (strcmp(name, SYMBOLS[role]) == 0)
            x = read_symbol(reader, role, json);
    }
    for (TermKind kind = TERM_SUM; kind <= TERM_OR; kind++) {
        if (SHAPES[kind].name && strcmp(name, SHAPES[kind].name) == 0)
            x = read_compound(reader, kind, json, depth);
    }
    /* A result that is too large becomes an arbitrary number, which is not over the variables. */
    return x && sort_of(x) == sort && term_is_over_variables(x) ? x : NULL;
}

Term formula_read(const Analysis *analysis, json_object *json) {
    Reader reader = {analysis, PROOF_MAX_NODES};
    return read_term(&reader, json, SORT_CONDITION, 0);
}
