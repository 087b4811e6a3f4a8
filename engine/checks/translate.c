/* Translates a formula into the plan's expressions. They compute in wrapping arithmetic, so a check has no undefined
 * behaviour; the type of each comparison is chosen wide enough that it gives the mathematical answer. */
#include "engine/checks/checks.h"

static const Type I32 = {32, true, false}, I64 = {64, true, false}, U64 = {64, false, false}, I128 = {128, true, false};

typedef struct {
    const Analysis *analysis;
    bool reads_elements;
    bool failed;
} Translator;

static Type type_holding(Translator *translator, Wide low, Wide high, int widest) {
    if (low >= INT32_MIN && high <= INT32_MAX)
        return I32;
    if (low >= INT64_MIN && high <= INT64_MAX)
        return I64;
    if (low >= 0 && high <= UINT64_MAX)
        return U64;
    translator->failed |= widest < 128 || low <= -WIDE_INFINITY || high >= WIDE_INFINITY;
    return I128;
}

static Expression *number(Translator *translator, Term x, bool is_in_entry);

static Expression *sum(Translator *translator, Term x, bool is_in_entry) {
    Expression *result = NULL;
    translator->failed |= wide_abs(x->constant) > UINT64_MAX;
    for (int i = 0; i < x->count; i++) {
        Expression *part = number(translator, x->parts[i], is_in_entry);
        Wide factor = result ? wide_abs(x->coefficients[i]) : x->coefficients[i];
        translator->failed |= wide_abs(factor) > UINT64_MAX;
        if (factor != 1)
            part = expression_new(EXPRESSION_MUL, expression_constant(factor), part);
        result = result ? expression_new(x->coefficients[i] > 0 ? EXPRESSION_ADD : EXPRESSION_SUB, result, part) : part;
    }
    if (!result)
        return expression_constant(x->constant);
    return x->constant == 0 ? result : expression_new(EXPRESSION_ADD, result, expression_constant(x->constant));
}

/* Truncating and rounding down agree on natural numbers, and on whether the remainder is zero. */
static Expression *division(Translator *translator, ExpressionOp op, Term x, Wide divisor, bool is_in_entry) {
    Type type = type_holding(translator, x->low, wide_max(x->high, divisor), 64);
    Expression *result = expression_new(op, number(translator, x, is_in_entry), NULL);
    result->constant = divisor;
    return expression_typed(EXPRESSION_WRAP, type, result, NULL);
}

static Term entry_part(Term x) {
    Term part = term_constant(0);
    for (int i = 0; i < sum_count(x); i++) {
        if (sum_part(x, i)->roles == 1U << ROLE_ENTRY)
            part = term_combine(part, sum_coefficient(x, i), sum_part(x, i));
    }
    return part;
}

static Expression *number(Translator *translator, Term x, bool is_in_entry) {
    /* All entry values of a sum are saved as one, to spare registers. */
    Term saved = is_in_entry ? term_constant(0) : entry_part(x);
    if (!term_is_constant(saved)) {
        Expression *entry = expression_new(EXPRESSION_ENTRY, number(translator, saved, true), NULL);
        return saved == x ? entry
                          : expression_new(EXPRESSION_ADD, number(translator, term_subtract(x, saved), false), entry);
    }
    int bits = x->kind == TERM_MOD ? wide_log2(x->constant) : NONE;
    if (bits == 8 || bits == 16 || bits == 32 || bits == 64)
        return expression_typed(EXPRESSION_WRAP, (Type){.bits = bits}, number(translator, x->parts[0], is_in_entry),
                                NULL);
    if (x->kind == TERM_SYMBOL && (x->role == ROLE_VARIABLE || x->role == ROLE_ENTRY))
        return expression_variable(x->variable);
    if (x->role == ROLE_BOUND && x->variable != NONE)
        return expression_new(EXPRESSION_PAST, NULL, NULL);
    if (x->kind == TERM_SELECT && translator->reads_elements) {
        Expression *element = expression_new(EXPRESSION_ELEMENT, number(translator, x->parts[1], false), NULL);
        element->variable = x->parts[0]->variable;
        return element;
    }
    if (x->role == ROLE_RESULT)
        return expression_new(EXPRESSION_RESULT, NULL, NULL);
    if (x->kind == TERM_SUM)
        return sum(translator, x, is_in_entry);
    if ((x->kind == TERM_DIV || x->kind == TERM_MOD) && x->parts[0]->low >= 0)
        return division(translator, x->kind == TERM_DIV ? EXPRESSION_DIV : EXPRESSION_REM, x->parts[0], x->constant,
                        is_in_entry);
    translator->failed |= x->kind != TERM_PRODUCT;
    Expression *product =
        x->kind == TERM_PRODUCT ? number(translator, x->parts[0], is_in_entry) : expression_constant(0);
    for (int i = 1; x->kind == TERM_PRODUCT && i < x->count; i++)
        product = expression_new(EXPRESSION_MUL, product, number(translator, x->parts[i], is_in_entry));
    return product;
}

static Expression *congruence(Translator *translator, ExpressionOp op, Term x, Wide modulus) {
    int bits = wide_log2(modulus);
    if (bits < 0 || bits > 64)
        return expression_typed(op, I64, division(translator, EXPRESSION_REM, x, modulus, false),
                                expression_constant(0));
    /* `x % 2^bits == 0` exactly when x, shifted up until only those bits are left in the word, is zero. */
    int width = bits <= 32 ? 32 : 64;
    Expression *low_bits = number(translator, x, false);
    if (bits != width)
        low_bits = expression_new(EXPRESSION_MUL, expression_constant(wide_power_of_two(width - bits)), low_bits);
    return expression_typed(op, width == 32 ? I32 : I64, low_bits, expression_constant(0));
}

static Expression *comparison(Translator *translator, Term literal) {
    Term atom = term_atom(literal);
    ExpressionOp op = atom->kind == TERM_LE ? EXPRESSION_LE : literal == atom ? EXPRESSION_EQ : EXPRESSION_NE;
    Term x = atom->kind == TERM_LE ? term_inequality_side(literal) : atom->parts[0];
    if (atom->kind == TERM_EQ && sum_count(x) == 1 && sum_part(x, 0)->kind == TERM_MOD)
        return congruence(translator, op, term_offset(sum_part(x, 0)->parts[0], sum_constant(x)),
                          sum_part(x, 0)->constant);
    if (atom->kind == TERM_LE && sum_constant(x) > 0) {
        op = EXPRESSION_LT;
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
    /* A true equality stays true when both sides wrap, so testing it in 64 bits cannot raise a false alarm. */
    bool may_wrap = literal->kind == TERM_EQ && (low < INT64_MIN || high > INT64_MAX);
    Type type = may_wrap ? I64 : type_holding(translator, low, high, translator->analysis->language->widest);
    return expression_typed(op, type, number(translator, left, false), number(translator, right, false));
}

static Expression *condition(Translator *translator, Term x) {
    TermList members = term_members(TERM_OR, x);
    ExpressionOp op = members.count == 0 ? EXPRESSION_FALSE : EXPRESSION_OR;
    if (members.count == 1) {
        members = term_members(TERM_AND, x);
        op = EXPRESSION_AND;
    }
    if (members.count == 1 && term_is_comparison(term_atom(x)))
        return comparison(translator, x);
    translator->failed |= members.count == 1;
    Expression *junction = expression_new(op, NULL, NULL);
    for (int i = 0; i < members.count && !translator->failed; i++)
        PUSH(junction->parts, condition(translator, members.at[i]));
    return junction;
}

Expression *expression_of_formula(const Analysis *analysis, Term formula) {
    Translator translator = {.analysis = analysis};
    Expression *expression = condition(&translator, formula);
    return translator.failed ? NULL : expression;
}

Expression *expression_of_sweep(const Analysis *analysis, const Sweep *sweep) {
    Translator translator = {analysis, .reads_elements = true};
    Expression *either = expression_new(EXPRESSION_OR, NULL, NULL);
    EACH(literal, sweep->literals)
        PUSH(either->parts, condition(&translator, *literal));
    Expression *expression = expression_new(EXPRESSION_SWEEP, number(&translator, sweep->counter->symbol, false),
                                            expression_constant(sweep->counter->step));
    PUSH(expression->parts, either);
    return translator.failed ? NULL : expression;
}

void printed_value_add(PrintedValueList *values, const Analysis *analysis, const char *name, Term x) {
    Translator translator = {.analysis = analysis};
    bool is_wide = x->low < 0 && (x->low < INT64_MIN || x->high > INT64_MAX);
    Type type = is_wide ? I64 : type_holding(&translator, x->low, wide_min(x->high, UINT64_MAX), 64);
    Expression *expression = number(&translator, x, false);
    if (!translator.failed)
        PUSH(*values, ((PrintedValue){name, type, expression}));
}
