/* Writes a number as source text. The text is read as mathematics: only a cast wraps. */
#include "engine/checks/checks.h"

static const char *print_factor(const Analysis *analysis, Term x) {
    const char *text = print_number(analysis, x);
    bool is_simple = x->kind == TERM_SYMBOL || x->kind == TERM_SELECT || (term_is_constant(x) && x->constant >= 0);
    return text && !is_simple ? arena_format("(%s)", text) : text;
}

static const char *print_sum(const Analysis *analysis, Term x) {
    const char *text = "";
    Wide constant = x->constant;
    /* Terms that are added come first, so that the sum does not open with a minus. */
    for (int sign = 1; sign >= -1; sign -= 2) {
        for (int i = 0; i < x->count; i++) {
            const char *part = print_number(analysis, x->parts[i]);
            Wide size = x->coefficients[i] * sign;
            if (!part)
                return NULL;
            if (size < 0)
                continue;
            bool needs_brackets = size != 1 && term_is_division(x->parts[i]);
            const char *joint = sign > 0 ? (*text ? " + " : "") : (*text ? " - " : "-");
            text = arena_format(needs_brackets ? "%s%s%s%s(%s)" : "%s%s%s%s%s", text, joint,
                                size == 1 ? "" : wide_text(size), size == 1 ? "" : " * ", part);
        }
        if (!*text && (constant > 0 || sign < 0)) {
            text = wide_text(constant);
            constant = 0;
        }
    }
    return constant == 0 ? text
                         : arena_format("%s %c %s", text, constant > 0 ? '+' : '-', wide_text(wide_abs(constant)));
}

static const char *widened(const Analysis *analysis, const char *text) {
    const char *type = analysis->language->widened;
    return type ? arena_format("(%s) %s", type, text) : text;
}

static const char *print_modulo(const Analysis *analysis, Term x) {
    const char *inside = print_factor(analysis, x->parts[0]);
    int bits = wide_log2(x->constant);
    const char *cast = language_cast(analysis->language, bits, false);
    if (!inside)
        return NULL;
    if (cast)
        return widened(analysis, arena_format("(%s) %s", cast, inside));
    if (x->parts[0]->low >= 0)
        return arena_format("%s %% %s", inside, wide_text(x->constant));
    return bits >= 0 ? arena_format("(%s & %s)", inside, wide_text(x->constant - 1)) : NULL;
}

static const char *print_joined(const Analysis *analysis, Term x, const char *joint) {
    const char *text = print_factor(analysis, x->parts[0]);
    for (int i = 1; text && i < x->count; i++) {
        const char *part = print_factor(analysis, x->parts[i]);
        text = part ? arena_format("%s %s %s", text, joint, part) : NULL;
    }
    return text;
}

static const char *print_element(const Analysis *analysis, Term x) {
    const char *text = arena_format("{%d}", x->parts[0]->variable);
    if (x->parts[0]->role == ROLE_ENTRY)
        text = arena_format("\\entry(%s)", text);
    for (int i = 1; text && i < x->count; i++) {
        const char *index = print_number(analysis, x->parts[i]);
        text = index ? arena_format("%s[%s]", text, index) : NULL;
    }
    return text ? arena_format("%s%s", text, element_fields(analysis_variable(analysis, x->parts[0]->variable))) : NULL;
}

const char *print_number(const Analysis *analysis, Term x) {
    const char *inside;
    switch (x->kind) {
    case TERM_SYMBOL:
        if (x->role == ROLE_BOUND)
            return x->constant == 0 ? "_p" : "_q";
        if (x->role == ROLE_RESULT)
            return "\\result";
        return widened(analysis, arena_format(x->role == ROLE_ENTRY ? "\\entry({%d})" : "{%d}", x->variable));
    case TERM_SUM:
        return print_sum(analysis, x);
    case TERM_PRODUCT:
        return print_joined(analysis, x, "*");
    case TERM_SELECT:
        return print_element(analysis, x);
    case TERM_MOD:
        return print_modulo(analysis, x);
    case TERM_DIV:
        inside = print_factor(analysis, x->parts[0]);
        if (inside && x->parts[0]->low >= 0)
            return arena_format("%s / %s", inside, wide_text(x->constant));
        return inside && wide_log2(x->constant) > 0 ? arena_format("(%s >> %d)", inside, wide_log2(x->constant)) : NULL;
    case TERM_OPERATION:
        return x->constant == OP_DIV || x->constant == OP_REM
                   ? print_joined(analysis, x, x->constant == OP_DIV ? "/" : "%")
                   : NULL;
    default:
        return NULL;
    }
}
