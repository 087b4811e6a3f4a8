/* A contract is mathematics, and an assert is computed in the types of its variables. `i <= n + 1` overflows at the
 * largest n, though it is true there. So a fact is written only with one name or number on its greater side: whatever
 * is added on the lesser side then stays below that. */
#include "engine/project/assertions/assertions.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TERMS = 3 };

static bool add_sum(const Syntax *sum, Wide factor, Linear *linear) {
    if (sum->kind == SYNTAX_NUMBER) {
        linear->constant += factor * sum->value;
        return true;
    }
    if (sum->kind == SYNTAX_NAME && sum->text[0] == '_') {
        linear->coefficients[strtol(sum->text + 1, NULL, 10)] += factor;
        return true;
    }
    if (syntax_is(sum, SYNTAX_UNARY, "-"))
        return add_sum(sum->parts.at[0], -factor, linear);
    bool adds = syntax_is(sum, SYNTAX_BINARY, "+");
    return (adds || syntax_is(sum, SYNTAX_BINARY, "-")) && add_sum(sum->parts.at[0], factor, linear) &&
           add_sum(sum->parts.at[1], adds ? factor : -factor, linear);
}

static bool linear_of(const Predicate *predicate, Linear *linear) {
    const Syntax *comparison = predicate->syntax;
    const char *sign = comparison->kind == SYNTAX_BINARY ? comparison->text : "";
    bool is_order = (sign[0] == '<' || sign[0] == '>') && (sign[1] == '=' || !sign[1]);
    if (!is_order && strcmp(sign, "==") != 0 && strcmp(sign, "!=") != 0)
        return false;
    *linear = (Linear){is_order ? AT_MOST_ZERO : IS_ZERO, NEW(Wide, predicate->paths.count), is_order && !sign[1], 0};
    if (sign[0] == '!')
        linear->relation = IS_NOT_ZERO;
    Wide factor = sign[0] == '>' ? -1 : 1;
    if (!add_sum(comparison->parts.at[0], factor, linear) || !add_sum(comparison->parts.at[1], -factor, linear))
        return false;
    for (int i = 0; i < predicate->paths.count; i++) {
        if (wide_abs(linear->coefficients[i]) != 1)
            return false;
    }
    linear->terms = predicate->paths.count;
    return linear->terms > 0 && linear->terms <= MOST_TERMS && wide_abs(linear->constant) < INT32_MAX;
}

bool linear_holds_of_zeros(Linear linear) {
    return linear.relation == AT_MOST_ZERO ? linear.constant <= 0
                                           : (linear.constant == 0) == (linear.relation == IS_ZERO);
}

bool clause_is_non_null(const Clause *clause) {
    const Predicate *predicate = &clause->predicate;
    return !clause->is_postcondition && predicate->paths.count == 1 && predicate->paths.at[0].views.count == 0 &&
           strcmp(predicate->text, arena_format("_0 != %s", clause->node->function->unit->language.null)) == 0;
}

int position_measured_by(const Node *node, const Variable *parameter) {
    size_t length = strcspn(parameter->name, ".");
    EACH(other, node->addressed->variables) {
        if (parameter->name[length] && other->kind == VARIABLE_PARAMETER && other->name &&
            strncmp(other->name, parameter->name, length) == 0 && !other->name[length])
            return other->position;
    }
    return NONE;
}

/* The variable or the view whose value the path has; NULL when an assert at the entry could not read it. That is a
 * parameter, a field under one, or in Java a field of `this` and the length of what it holds. */
static const Variable *value_at(const Node *node, const AccessPath *path) {
    const Variable *parameter = path->address || path->is_result ? NULL : node_parameter(node, path->position);
    if (!parameter || !parameter->name ||
        (strchr(parameter->name, '.') && position_measured_by(node, parameter) == NONE))
        return NULL;
    bool has_pointers = node->function->unit->language.pointer_arithmetic;
    bool is_receiver = node->function->has_receiver && path->position == 0;
    for (int i = 0; i < path->views.count; i++) {
        const View *view = path->views.at[i]->view;
        bool is_real = !view->ghost && !view->is_endless && !view->is_derived && !view->is_computed && view->bits == 0;
        bool is_own = has_pointers ? strcmp(view->of, parameter->pointee) == 0 : is_receiver;
        if (!is_real || view->strides.count > 0 || !(i == 0 ? is_own : i == 1 && !has_pointers && view->is_constant))
            return NULL;
    }
    return path->views.count > 0 ? path->views.at[path->views.count - 1] : parameter;
}

static bool fits_int(Type type) {
    return type_max(type) <= INT32_MAX;
}

/* Whether C converts neither to the other's sign. */
static bool are_comparable(const Variable *first, const Variable *second) {
    if (first->type.is_pointer || second->type.is_pointer)
        return first->type.is_pointer && second->type.is_pointer && strcmp(first->pointee, second->pointee) == 0;
    return (fits_int(first->type) && fits_int(second->type)) || first->type.is_signed == second->type.is_signed;
}

static bool is_never_negative(const Clause *clause, const AccessPath *path) {
    if (!value_at(clause->node, path)->type.is_signed)
        return true;
    const char *key = predicate_of_parameters("_0 >= 0", path->position, NONE).key;
    EACH(other, clause->node->clauses) {
        if (path->views.count == 0 && (*other)->holds[TRUST_NOTHING] && strcmp((*other)->predicate.key, key) == 0)
            return true;
    }
    return false;
}

typedef struct {
    IntList lesser, greater; /* paths, by the signs of their coefficients */
} Sides;

/* A sum must not be narrower than its bound, nor be able to fall below the least value of its type. */
static bool sum_is_safe(const Clause *clause, Sides sides) {
    const AccessPath *paths = clause->predicate.paths.at;
    const Variable *bound = sides.greater.count > 0 ? value_at(clause->node, &paths[sides.greater.at[0]]) : NULL;
    int may_be_negative = 0;
    EACH(path, sides.lesser) {
        Type type = value_at(clause->node, &paths[*path])->type;
        if (type.is_pointer || (bound && !fits_int(bound->type) && type.bits < bound->type.bits))
            return false;
        may_be_negative += !is_never_negative(clause, &paths[*path]);
    }
    return may_be_negative <= 1;
}

/* Such as `_0 >= 0`, `_0 > 0`, `_0 < 8` or `_0 != 0`. */
static const char *bound_text(Linear linear) {
    Wide value = -linear.constant * linear.coefficients[0];
    if (linear.relation != AT_MOST_ZERO)
        return arena_format("_0 %s %s", linear.relation == IS_ZERO ? "==" : "!=", wide_text(value));
    if (linear.coefficients[0] > 0)
        return arena_format("_0 <= %s", wide_text(value));
    return value == 1 ? "_0 > 0" : arena_format("_0 >= %s", wide_text(value));
}

/* NULL when it cannot be said safely. */
static const char *relation_text(const Clause *clause, Linear linear) {
    Sides sides = {0};
    for (int i = 0; i < linear.terms; i++)
        PUSH(*(linear.coefficients[i] > 0 ? &sides.lesser : &sides.greater), i);
    if (sides.lesser.count == 0 || sides.greater.count > 1)
        return NULL;
    if (linear.relation != AT_MOST_ZERO) {
        bool is_pair = linear.terms == 2 && sides.greater.count == 1 && linear.constant == 0;
        return !is_pair ? NULL : linear.relation == IS_ZERO ? "_0 == _1" : "_0 != _1";
    }
    bool has_sum = sides.lesser.count > 1 || linear.constant > 1;
    if ((sides.greater.count == 1 && linear.constant < 0) || (has_sum && !sum_is_safe(clause, sides)))
        return NULL;
    const char *text = "";
    EACH(path, sides.lesser)
        text = arena_format("%s%s_%d", text, *text ? " + " : "", *path);
    if (sides.greater.count == 0)
        return arena_format("%s <= %s", text, wide_text(-linear.constant));
    if (linear.constant > 1)
        text = arena_format("%s + %s", text, wide_text(linear.constant - 1));
    return arena_format("%s %s _%d", text, linear.constant > 0 ? "<" : "<=", sides.greater.at[0]);
}

static bool follows_from_type(Linear linear, Type type) {
    Wide largest = linear.coefficients[0] > 0 ? type_max(type) : -type_min(type);
    return linear.relation == AT_MOST_ZERO && largest + linear.constant <= 0;
}

bool candidate_of(Clause *clause, Candidate *candidate) {
    *candidate = (Candidate){.clause = clause};
    /* An invariant's own predicate lacks the test for null, and numbers its paths in the same way. */
    if (clause->is_postcondition ||
        !linear_of(clause->invariant ? &clause->invariant->predicate : &clause->predicate, &candidate->linear))
        return false;
    Linear linear = candidate->linear;
    const Variable *first = value_at(clause->node, &clause->predicate.paths.at[0]);
    for (int i = 0; i < linear.terms; i++) {
        const Variable *value = value_at(clause->node, &clause->predicate.paths.at[i]);
        if (!value || value->type.bits == 1)
            return false;
        for (int earlier = 0; earlier < i; earlier++) {
            if (!are_comparable(value_at(clause->node, &clause->predicate.paths.at[earlier]), value))
                return false;
        }
    }
    if (linear.terms == 1 && (first->type.is_pointer || follows_from_type(linear, first->type)))
        return false;
    Predicate worded = clause->predicate;
    worded.text = linear.terms == 1 ? bound_text(linear) : relation_text(clause, linear);
    candidate->text = worded.text ? predicate_text(clause->node, &worded) : NULL;
    return candidate->text != NULL;
}
