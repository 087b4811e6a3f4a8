/* Translates a formula into the plan's expressions. They compute in wrapping arithmetic, so a check has no undefined
 * behaviour; the type of each comparison is chosen wide enough that it gives the mathematical answer. */
#include "engine/checks/checks.h"

#include "common/json_fields.h"

static json_object *node(const char *op, json_object *first, json_object *second) {
    json_object *list = json_object_new_array_ext(4);
    json_object_array_add(list, json_object_new_string(op));
    if (first)
        json_object_array_add(list, first);
    if (second)
        json_object_array_add(list, second);
    return list;
}

static json_object *number_text(Wide value) {
    return json_object_new_string(wide_text(value));
}

static json_object *constant(Wide value) {
    return node("const", number_text(value), NULL);
}

typedef struct {
    const Analysis *analysis;
    bool reads_elements;
    bool failed;
} Translator;

static const char *type_holding(Translator *translator, Wide low, Wide high, int widest) {
    if (low >= INT32_MIN && high <= INT32_MAX)
        return "i32";
    if (low >= INT64_MIN && high <= INT64_MAX)
        return "i64";
    if (low >= 0 && high <= UINT64_MAX)
        return "u64";
    translator->failed |= widest < 128 || low <= -WIDE_INFINITY || high >= WIDE_INFINITY;
    return "i128";
}

static json_object *number(Translator *translator, Term x, bool is_in_entry);

static json_object *sum(Translator *translator, Term x, bool is_in_entry) {
    json_object *result = NULL;
    translator->failed |= wide_abs(x->constant) > UINT64_MAX;
    for (int i = 0; i < x->count; i++) {
        json_object *part = number(translator, x->parts[i], is_in_entry);
        Wide factor = result ? wide_abs(x->coefficients[i]) : x->coefficients[i];
        translator->failed |= wide_abs(factor) > UINT64_MAX;
        if (factor != 1)
            part = node("mul", constant(factor), part);
        result = result ? node(x->coefficients[i] > 0 ? "add" : "sub", result, part) : part;
    }
    if (!result)
        return constant(x->constant);
    return x->constant == 0 ? result : node("add", result, constant(x->constant));
}

/* Truncating and rounding down agree on natural numbers, and on whether the remainder is zero. */
static json_object *division(Translator *translator, const char *op, Term x, Wide divisor, bool is_in_entry) {
    const char *type = type_holding(translator, x->low, wide_max(x->high, divisor), 64);
    return node("wrap", json_object_new_string(type),
                node(op, number(translator, x, is_in_entry), number_text(divisor)));
}

static Term entry_part(Term x) {
    Term part = term_constant(0);
    for (int i = 0; i < sum_count(x); i++) {
        if (sum_part(x, i)->roles == 1U << ROLE_ENTRY)
            part = term_combine(part, sum_coefficient(x, i), sum_part(x, i));
    }
    return part;
}

static json_object *number(Translator *translator, Term x, bool is_in_entry) {
    /* All entry values of a sum are saved as one, to spare registers. */
    Term saved = is_in_entry ? term_constant(0) : entry_part(x);
    if (!term_is_constant(saved)) {
        json_object *entry = node("entry", number(translator, saved, true), NULL);
        return saved == x ? entry : node("add", number(translator, term_subtract(x, saved), false), entry);
    }
    int bits = x->kind == TERM_MOD ? wide_log2(x->constant) : NONE;
    if (bits == 8 || bits == 16 || bits == 32 || bits == 64)
        return node("wrap", json_object_new_string(arena_format("u%d", bits)),
                    number(translator, x->parts[0], is_in_entry));
    if (x->kind == TERM_SYMBOL && (x->role == ROLE_VARIABLE || x->role == ROLE_ENTRY))
        return node("var", json_object_new_int(x->variable), NULL);
    if (x->role == ROLE_BOUND && x->variable != NONE)
        return node("past", NULL, NULL);
    if (x->kind == TERM_SELECT && translator->reads_elements)
        return node("element", json_object_new_int(x->parts[0]->variable), number(translator, x->parts[1], false));
    if (x->role == ROLE_RESULT)
        return node("result", NULL, NULL);
    if (x->kind == TERM_SUM)
        return sum(translator, x, is_in_entry);
    if ((x->kind == TERM_DIV || x->kind == TERM_MOD) && x->parts[0]->low >= 0)
        return division(translator, x->kind == TERM_DIV ? "div" : "rem", x->parts[0], x->constant, is_in_entry);
    translator->failed |= x->kind != TERM_PRODUCT;
    json_object *product = x->kind == TERM_PRODUCT ? number(translator, x->parts[0], is_in_entry) : constant(0);
    for (int i = 1; x->kind == TERM_PRODUCT && i < x->count; i++)
        product = node("mul", product, number(translator, x->parts[i], is_in_entry));
    return product;
}

static json_object *compare(const char *op, const char *type, json_object *left, json_object *right) {
    json_object *comparison = node(op, json_object_new_string(type), left);
    json_object_array_add(comparison, right);
    return comparison;
}

static json_object *congruence(Translator *translator, const char *op, Term x, Wide modulus) {
    int bits = wide_log2(modulus);
    if (bits < 0 || bits > 64)
        return compare(op, "i64", division(translator, "rem", x, modulus, false), constant(0));
    /* Moving the low bits to the top drops the others. */
    int width = bits <= 32 ? 32 : 64;
    json_object *low_bits = number(translator, x, false);
    if (bits != width)
        low_bits = node("mul", constant(wide_power_of_two(width - bits)), low_bits);
    return compare(op, width == 32 ? "i32" : "i64", low_bits, constant(0));
}

static json_object *comparison(Translator *translator, Term literal) {
    Term atom = term_atom(literal);
    const char *op = atom->kind == TERM_LE ? "le" : literal == atom ? "eq" : "ne";
    Term x = atom->kind == TERM_LE ? term_inequality_side(literal) : atom->parts[0];
    if (atom->kind == TERM_EQ && sum_count(x) == 1 && sum_part(x, 0)->kind == TERM_MOD)
        return congruence(translator, op, term_offset(sum_part(x, 0)->parts[0], sum_constant(x)),
                          sum_part(x, 0)->constant);
    if (atom->kind == TERM_LE && sum_constant(x) > 0) {
        op = "lt";
        x = term_offset(x, -1);
    }
    Term right = term_scale(term_offset(entry_part(x), sum_constant(x)), -1);
    for (int i = 0; i < sum_count(x); i++) {
        if (sum_coefficient(x, i) < 0 && sum_part(x, i)->roles != 1U << ROLE_ENTRY)
            right = term_combine(right, -sum_coefficient(x, i), sum_part(x, i));
    }
    Term left = term_add(x, right);
    Wide low = wide_min(left->low, right->low);
    Wide high = wide_max(left->high, right->high);
    /* Equal numbers are equal in any width, so an equality needs no more than 64 bits. */
    bool may_wrap = literal->kind == TERM_EQ && (low < INT64_MIN || high > INT64_MAX);
    const char *type = may_wrap ? "i64" : type_holding(translator, low, high, translator->analysis->language->widest);
    return compare(op, type, number(translator, left, false), number(translator, right, false));
}

static json_object *condition(Translator *translator, Term x) {
    TermList members = term_members(TERM_OR, x);
    const char *op = members.count == 0 ? "false" : "or";
    if (members.count == 1) {
        members = term_members(TERM_AND, x);
        op = "and";
    }
    if (members.count == 1 && term_is_comparison(term_atom(x)))
        return comparison(translator, x);
    translator->failed |= members.count == 1;
    json_object *junction = node(op, NULL, NULL);
    for (int i = 0; i < members.count && !translator->failed; i++)
        json_object_array_add(junction, condition(translator, members.at[i]));
    return junction;
}

static json_object *unless_failed(const Translator *translator, json_object *json) {
    if (!translator->failed)
        return json;
    json_object_put(json);
    return NULL;
}

json_object *expression_of_formula(const Analysis *analysis, Term formula) {
    Translator translator = {.analysis = analysis};
    json_object *expression = condition(&translator, formula);
    return unless_failed(&translator, expression);
}

json_object *expression_of_sweep(const Analysis *analysis, const Sweep *sweep) {
    Translator translator = {analysis, .reads_elements = true};
    json_object *either = node("or", NULL, NULL);
    EACH(literal, sweep->literals)
        json_object_array_add(either, condition(&translator, *literal));
    json_object *expression =
        node("sweep", number(&translator, sweep->counter->symbol, false), constant(sweep->counter->step));
    json_object_array_add(expression, either);
    return unless_failed(&translator, expression);
}

bool expression_exists(const Analysis *analysis, Term formula) {
    json_object *expression = expression_of_formula(analysis, formula);
    json_object_put(expression);
    return expression != NULL;
}

json_object *expression_of_value(const Analysis *analysis, const char *name, Term x) {
    Translator translator = {.analysis = analysis};
    json_object *value = json_object_new_object();
    json_set_text(value, "name", name);
    bool is_wide = x->low < 0 && (x->low < INT64_MIN || x->high > INT64_MAX);
    json_set_text(value, "type",
                  is_wide ? "i64" : type_holding(&translator, x->low, wide_min(x->high, UINT64_MAX), 64));
    json_object_object_add(value, "expr", number(&translator, x, false));
    return unless_failed(&translator, value);
}

json_object *edges_json(EdgeList edges) {
    json_object *list = json_object_new_array();
    EACH(edge, edges) {
        json_object *point = json_object_new_array_ext(2);
        if (edge->from != NONE)
            json_object_array_add(point, json_object_new_int(edge->from));
        if (edge->to != NONE)
            json_object_array_add(point, json_object_new_int(edge->to));
        json_object_array_add(list, point);
    }
    return list;
}
