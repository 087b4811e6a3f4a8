/* `length >= 0` and `start <= end` tell a reader what a private function is meant for, even where no access depends on
 * them. `flags <= length` may hold at every call too, and tells nothing. Only the names show the difference. */
#include "engine/project/assertions/assertions.h"

#include <ctype.h>
#include <string.h>

enum { MOST_PARAMETERS = 8 };

static const char *const COUNTS[] = {"n",   "len", "length",   "size",  "sz",     "count",  "cnt",
                                     "num", "cap", "capacity", "width", "height", "stride", NULL};
static const char *const PLACES[] = {"index", "idx",  "pos", "position", "off",   "offset", "start",
                                     "begin", "from", "lo",  "low",      "depth", "level",  NULL};
static const char *const ENDS[][2] = {{"start", "end"},  {"begin", "end"},   {"from", "to"},      {"lo", "hi"},
                                      {"low", "high"},   {"lower", "upper"}, {"min", "max"},      {"first", "last"},
                                      {"left", "right"}, {"pos", "limit"},   {"index", "length"}, {"index", "size"}};

static const char *const FILLED[] = {"len", "length", "count", "used",   "entries", "size",
                                     "pos", "offset", "index", "cursor", "top",     NULL};
static const char *const ROOMS[] = {"cap",   "capacity", "size",  "length",    "len",
                                    "limit", "max",      "alloc", "allocated", NULL};

/* Whether the word is one of those that the name is made of, as `pos` is of `in_pos` and `srcPos`. */
static bool has_word(const char *name, const char *word) {
    size_t length = strlen(word);
    for (const char *at = name; (at = strcasestr(at, word)); at++) {
        bool starts =
            at == name || strchr("_.", at[-1]) || (isupper((unsigned char)*at) && islower((unsigned char)at[-1]));
        if (starts && !islower((unsigned char)at[length]) && (length > 1 || !name[1]))
            return true;
    }
    return false;
}

static bool has_any_word(const char *name, const char *const *words) {
    while (*words && !has_word(name, *words))
        words++;
    return *words != NULL;
}

static bool are_named_like_ends(const Variable *first, const Variable *second) {
    for (size_t i = 0; i < sizeof ENDS / sizeof *ENDS; i++) {
        if (has_word(first->name, ENDS[i][0]) && has_word(second->name, ENDS[i][1]))
            return true;
    }
    return false;
}

static const Variable *declared_at(const Node *node, int position) {
    const Variable *parameter = node_parameter(node, position);
    return parameter && parameter->name && position_measured_by(node, parameter) == NONE && parameter->type.bits > 1
               ? parameter
               : NULL;
}

static void guess(Project *project, Node *node, Predicate predicate) {
    Clause clause = {.source = SOURCE_CALLERS, .predicate = predicate, .is_customary = true, .round = NONE};
    clause.holds[TRUST_NOTHING] = true;
    clause_add(project, node, clause);
}

static void guess_orders(Project *project, Node *node, const Variable *first) {
    for (int position = 0; position < MOST_PARAMETERS; position++) {
        const Variable *second = declared_at(node, position);
        bool has_order = !first->type.is_pointer || node->function->unit->language.pointer_arithmetic;
        if (!second || second == first || !has_order || !type_equal(first->type, second->type) ||
            !are_named_like_ends(first, second))
            continue;
        guess(project, node, predicate_of_parameters("_0 <= _1", first->position, position));
        guess(project, node, predicate_of_parameters("_0 < _1", first->position, position));
    }
}

static bool is_number_field(const Variable *variable, const Variable *object) {
    const View *view = variable->view;
    return view && view->object == NONE && view->strides.count == 0 && !variable->type.is_pointer &&
           strchr(view->path, '.') && strcmp(view->of, object->pointee) == 0;
}

/* A function that changes `b->len`, and looks at `b->cap`, most likely keeps the one below the other. */
static void guess_invariants(Project *project, const Node *node, const Variable *object) {
    EACH(filled, node->addressed->variables) {
        if (!is_number_field(filled, object) || !has_any_word(filled->view->path, FILLED))
            continue;
        EACH(room, node->addressed->variables) {
            if (room == filled || !is_number_field(room, object) || !has_any_word(room->view->path, ROOMS))
                continue;
            Predicate order = predicate_of_parameters("_0 <= _1", object->position, object->position);
            PUSH(order.paths.at[0].views, filled);
            PUSH(order.paths.at[1].views, room);
            invariant_propose(project, node, order, 0);
        }
    }
}

void customs_guess(Project *project, Node *node) {
    EACH(object, node->addressed->variables) {
        if (object->kind == VARIABLE_PARAMETER && object->type.is_pointer && *object->pointee)
            guess_invariants(project, node, object);
    }
    for (int position = 0; !node->is_public && position < MOST_PARAMETERS; position++) {
        const Variable *parameter = declared_at(node, position);
        if (parameter)
            guess_orders(project, node, parameter);
        if (!parameter || parameter->type.is_pointer)
            continue;
        guess(project, node, predicate_of_parameters("_0 > 0", position, NONE));
        if (parameter->type.is_signed)
            guess(project, node, predicate_of_parameters("_0 >= 0", position, NONE));
    }
    EACH(slice, node->addressed->slices) {
        if (!node->is_public)
            guess(project, node, predicate_of_slice(*slice));
    }
}

bool customs_include(const Candidate *candidate) {
    const Clause *clause = candidate->clause;
    const AccessPath *paths = clause->predicate.paths.at;
    Linear linear = candidate->linear;
    if (clause->invariant)
        return linear.terms == 2 && linear.relation == AT_MOST_ZERO;
    for (int i = 0; i < linear.terms; i++) {
        if (paths[i].views.count > 0)
            return false;
    }
    if (linear.relation != AT_MOST_ZERO || linear.constant < 0 || linear.constant > 1)
        return false;
    const Variable *first = node_parameter(clause->node, paths[0].position);
    if (linear.terms == 1)
        return linear.coefficients[0] < 0 && position_measured_by(clause->node, first) == NONE &&
               (has_any_word(first->name, COUNTS) || (linear.constant == 0 && has_any_word(first->name, PLACES)));
    const Variable *second = node_parameter(clause->node, paths[1].position);
    if (linear.terms > 2)
        return clause->is_customary;
    return linear.coefficients[0] > 0 ? are_named_like_ends(first, second) : are_named_like_ends(second, first);
}
