/* Writes terms of a detailed body as text that logic/read.c reads back. No offset of a field appears in it, so a fact
 * outlives a change to a struct's layout. */
#include "engine/baseline/procedure/procedure.h"

#include <string.h>

enum { LONGEST_TEXT = 240, LARGEST_TERM = 120 };

typedef struct {
    const char *text;
    Wide coefficient;
} Piece;

/* A sum, with each part already written. */
typedef struct {
    LIST(Piece) pieces;
    Wide constant;
} Pieces;

static const char *any_text(const Printer *printer, Term x);
static const char *condition_text(const Printer *printer, Term x);

static const Variable *variable_of(const Printer *printer, Term symbol) {
    return analysis_variable(printer->procedure->analysis, symbol->variable);
}

const Variable *pointer_variable(const Procedure *procedure, Term x) {
    Term symbol = x->kind == TERM_SELECT ? x->parts[0] : x;
    if (symbol->kind != TERM_SYMBOL || symbol->variable == NONE)
        return NULL;
    const Variable *variable = analysis_variable(procedure->analysis, symbol->variable);
    return variable->type.is_pointer ? variable : NULL;
}

/* Brackets it unless it binds as tightly as a name. */
static const char *tight(const char *text) {
    int depth = 0;
    bool is_loose = text && (*text == '-' || *text == '*' || *text == '&' || *text == '!');
    for (const char *letter = text; text && *letter; letter++) {
        depth += (*letter == '(' || *letter == '[') - (*letter == ')' || *letter == ']');
        is_loose |= depth == 0 && *letter == ' ';
    }
    return is_loose ? arena_format("(%s)", text) : text;
}

static const char *joined(const char *left, const char *mark, const char *right) {
    return left && right && strlen(left) + strlen(right) < LONGEST_TEXT ? arena_format("%s %s %s", left, mark, right)
                                                                        : NULL;
}

static const char *at_time(const Printer *printer, Role role, const char *text) {
    if (!text || role == ROLE_VARIABLE)
        return text;
    return role == ROLE_NEXT ? arena_format("%s(%s)", printer->later, text) : NULL;
}

static const char *symbol_text(const Printer *printer, Term x) {
    if (x->role == ROLE_RESULT)
        return operand_name((int)x->constant);
    const char *key = x->variable == NONE ? NULL : printer->procedure->keys[x->variable];
    int loop = key && x->role == ROLE_NEXT && !variable_of(printer, x)->is_result ? printer->later_loop : printer->loop;
    if (!key || procedure_variable(printer->procedure, loop, key) != x->variable)
        return NULL;
    const Variable *variable = variable_of(printer, x);
    if (variable->is_result)
        return x->role == ROLE_NEXT ? variable->name : NULL;
    return x->role == ROLE_ENTRY ? arena_format("\\entry(%s)", variable->name)
                                 : at_time(printer, x->role, variable->name);
}

/* Splits an address into its one pointer and a count of elements of `stride` bytes, or of that pointer's own with 0. */
static Term split_address(const Printer *printer, Term address, int stride, Term *count) {
    Term pointer = NULL;
    for (int i = 0; i < sum_count(address); i++) {
        if (pointer_variable(printer->procedure, sum_part(address, i)) && sum_coefficient(address, i) == 1 && !pointer)
            pointer = sum_part(address, i);
    }
    if (!pointer)
        return NULL;
    stride = stride ? stride : pointer_variable(printer->procedure, pointer)->stride;
    Term rest = term_subtract(address, pointer);
    if (sum_gcd(rest) % stride != 0 || sum_constant(rest) % stride != 0)
        return NULL;
    *count = sum_divide_exactly(rest, stride);
    return pointer;
}

/* The share of a byte offset that goes to an index with this stride. */
static Term index_within(Term offset, int stride) {
    Term index = term_constant(sum_constant(offset) / stride);
    for (int i = 0; i < sum_count(offset); i++) {
        if (sum_coefficient(offset, i) % stride == 0)
            index = term_combine(index, sum_coefficient(offset, i) / stride, sum_part(offset, i));
    }
    return index;
}

static const char *path_text(const Printer *printer, const View *view, Term offset) {
    const char *text = "";
    const char *rest = view->path;
    EACH(stride, view->strides) {
        Term index = index_within(offset, *stride);
        const char *inside = any_text(printer, index);
        const char *brackets = strstr(rest, "[]");
        if (!inside)
            return NULL;
        text = arena_format("%s%.*s[%s]", text, (int)(brackets - rest), rest, inside);
        offset = term_combine(offset, -*stride, index);
        rest = brackets + 2;
    }
    return offset == term_constant(0) ? arena_format("%s%s", text, rest) : NULL;
}

static const char *place_text(const Printer *printer, Term x) {
    const View *view = variable_of(printer, x->parts[0])->view;
    Term count;
    Term pointer = view ? split_address(printer, x->parts[1], view->element, &count) : NULL;
    const char *base = pointer ? any_text(printer, pointer) : NULL;
    const char *path = base ? path_text(printer, view, x->count > 2 ? x->parts[2] : term_constant(0)) : NULL;
    if (!path)
        return NULL;
    if (view->object != NONE || !printer->procedure->analysis->language->pointer_arithmetic)
        return arena_format("%s%s", base + (base[0] == '&'), path);
    if (strcmp(pointer_variable(printer->procedure, pointer)->pointee, view->of) != 0) {
        /* Behind a cast, a constant may be a field's offset. */
        if (strpbrk(view->of, "{[") || sum_constant(count) != 0)
            return NULL;
        base = arena_format("(%s *) %s", view->of, tight(base));
    }
    if (count == term_constant(0) && path[0] == '.')
        return arena_format("%s->%s", tight(base), path + 1);
    const char *index = any_text(printer, count);
    return index ? arena_format("%s[%s]%s", tight(base), index, path) : NULL;
}

static const char *cast_name(const Printer *printer, int bits, bool is_signed) {
    return language_cast(printer->procedure->analysis->language, bits, is_signed);
}

static const char *cast_text(const Printer *printer, const char *cast, Term x) {
    const char *inside = tight(any_text(printer, x));
    return inside ? arena_format("(%s) %s", cast, inside) : NULL;
}

/* A signed wrap is a remainder shifted by half the period. */
static bool is_signed_wrap(Term x) {
    return term_open_wrap(x) && wide_abs(sum_constant(x->parts[0])) > x->constant / 4;
}

static const char *modulo_text(const Printer *printer, Term x) {
    int bits = x->constant <= wide_power_of_two(64) ? wide_log2(x->constant) : NONE;
    const char *cast = bits == NONE ? NULL : cast_name(printer, bits, false);
    if (cast)
        return cast_text(printer, cast, x->parts[0]);
    const char *inside = tight(any_text(printer, x->parts[0]));
    if (bits != NONE)
        return joined(inside, "&", wide_text(x->constant - 1));
    if (x->parts[0]->low >= 0)
        return joined(inside, "%", wide_text(x->constant));
    const char *modulus = wide_text(x->constant);
    return joined(tight(joined(joined(inside, "%", modulus), "+", modulus)), "%", modulus);
}

/* NULL unless `x` is two pointers of this stride, one less the other, and perhaps some elements more. */
static const char *distance_text(const Printer *printer, Term x, Wide stride) {
    Term count;
    Term earlier = NULL;
    for (int i = 0; i < sum_count(x); i++) {
        const Variable *pointer = pointer_variable(printer->procedure, sum_part(x, i));
        earlier = pointer && pointer->stride == stride && sum_coefficient(x, i) == -1 ? sum_part(x, i) : earlier;
    }
    Term later = earlier ? split_address(printer, term_add(x, earlier), 0, &count) : NULL;
    if (!later || pointer_variable(printer->procedure, later)->stride != stride)
        return NULL;
    return joined(any_text(printer, term_add(x, earlier)), "-", tight(any_text(printer, earlier)));
}

/* Division that truncates is stored as a choice between two that round down. */
static const char *choice_text(const Printer *printer, Term x) {
    for (int i = 1; i < 3; i++) {
        Term part = x->parts[i];
        if (part->kind != TERM_DIV && part->kind != TERM_MOD)
            continue;
        Term divisor = term_constant(part->constant);
        const char *distance = distance_text(printer, part->parts[0], part->constant);
        if (x == term_quotient(part->parts[0], divisor))
            return distance ? distance
                            : joined(tight(any_text(printer, part->parts[0])), "/", wide_text(part->constant));
        if (x == term_remainder(part->parts[0], divisor))
            return joined(tight(any_text(printer, part->parts[0])), "%", wide_text(part->constant));
    }
    const char *start = joined(condition_text(printer, x->parts[0]), "?", tight(any_text(printer, x->parts[1])));
    return tight(joined(start, ":", tight(any_text(printer, x->parts[2]))));
}

static const char *part_text(const Printer *printer, Term x) {
    static const char *const MARKS[] = {[OP_DIV] = "/", [OP_REM] = "%",  [OP_AND] = "&", [OP_OR] = "|",
                                        [OP_XOR] = "^", [OP_SHL] = "<<", [OP_SHR] = ">>"};
    const char *text;
    switch (x->kind) {
    case TERM_SYMBOL:
        return symbol_text(printer, x);
    case TERM_SELECT:
        return at_time(printer, x->parts[0]->role, place_text(printer, x));
    case TERM_MOD:
        return modulo_text(printer, x);
    case TERM_DIV:
        text = tight(any_text(printer, x->parts[0]));
        if (wide_log2(x->constant) > 0)
            return joined(text, ">>", wide_text(wide_log2(x->constant)));
        return x->parts[0]->low >= 0 ? joined(text, "/", wide_text(x->constant)) : NULL;
    case TERM_ITE:
        return choice_text(printer, x);
    case TERM_PRODUCT:
    case TERM_OPERATION:
        text = tight(any_text(printer, x->parts[0]));
        for (int i = 1; i < x->count; i++)
            text =
                joined(text, x->kind == TERM_PRODUCT ? "*" : MARKS[x->constant], tight(any_text(printer, x->parts[i])));
        return text;
    default:
        return NULL;
    }
}

/* Sums count in bytes, but the text `p + 1` counts in elements. So this fails on any pointer but one to bytes. */
static bool list_pieces(const Printer *printer, Term x, Pieces *sum) {
    *sum = (Pieces){.constant = sum_constant(x)};
    for (int i = 0; i < sum_count(x); i++) {
        Term part = sum_part(x, i);
        const Variable *pointer = pointer_variable(printer->procedure, part);
        const char *cast = is_signed_wrap(part) ? cast_name(printer, wide_log2(part->constant), true) : NULL;
        Piece piece = {NULL, sum_coefficient(x, i)};
        if (cast) {
            piece.text = cast_text(printer, cast, term_offset(term_open_wrap(part), -part->constant / 2));
            sum->constant += piece.coefficient * (part->constant / 2);
        } else if (!pointer || pointer->stride == 1) {
            piece.text = part_text(printer, part);
            bool is_cast = piece.text && part->kind == TERM_MOD && cast_name(printer, wide_log2(part->constant), false);
            piece.text = is_cast ? piece.text : tight(piece.text);
        }
        if (!piece.text)
            return false;
        PUSH(sum->pieces, piece);
    }
    return true;
}

/* Appends the pieces of one sign; with `is_side`, as if they were positive. */
static const char *append_pieces(const char *text, const Pieces *sum, int sign, bool is_side) {
    EACH(piece, sum->pieces) {
        Wide size = piece->coefficient * sign;
        if (size < 0 || !text)
            continue;
        const char *product = size == 1 ? piece->text : arena_format("%s * %s", wide_text(size), piece->text);
        if (*text)
            text = joined(text, sign > 0 || is_side ? "+" : "-", product);
        else
            text = arena_format(sign > 0 || is_side ? "%s" : "-%s", product);
    }
    return text;
}

static const char *with_constant(const char *text, Wide constant) {
    if (text && !*text)
        return wide_text(constant);
    return constant == 0 ? text : joined(text, constant > 0 ? "+" : "-", wide_text(wide_abs(constant)));
}

static const char *any_text(const Printer *printer, Term x) {
    if (x->kind != TERM_SUM && !is_signed_wrap(x))
        return part_text(printer, x);
    Term count;
    Term pointer = split_address(printer, x, 0, &count);
    const char *start = pointer ? tight(part_text(printer, pointer)) : "";
    Pieces sum;
    if (!list_pieces(printer, pointer ? count : x, &sum))
        return NULL;
    return with_constant(append_pieces(append_pieces(start, &sum, 1, false), &sum, -1, false), sum.constant);
}

/* `x` is at most, or equal to, zero. NULL unless it compares two pointers, or one with null. */
static const char *pointer_comparison(const Printer *printer, Term x, const char *relation) {
    Term right = NULL;
    for (int i = 0; i < sum_count(x); i++) {
        if (pointer_variable(printer->procedure, sum_part(x, i)) && sum_coefficient(x, i) == -1)
            right = sum_part(x, i);
    }
    if (pointer_variable(printer->procedure, x) && relation[0] != '<')
        return joined(part_text(printer, x), relation, printer->procedure->analysis->language->null);
    int stride = right ? pointer_variable(printer->procedure, right)->stride : 1;
    if (stride == 1)
        return NULL;
    bool is_strict = relation[0] == '<' && sum_constant(x) % stride != 0;
    Term count;
    Term left = term_offset(term_add(x, right), -is_strict);
    if (!split_address(printer, left, 0, &count))
        return NULL;
    return joined(any_text(printer, left), is_strict ? "<" : relation, part_text(printer, right));
}

static const char *comparison_text(const Printer *printer, Term literal) {
    Term atom = literal->kind == TERM_NOT ? literal->parts[0] : literal;
    if (!term_is_comparison(atom))
        return NULL;
    Term x = atom->kind == TERM_LE ? term_inequality_side(literal) : atom->parts[0];
    const char *relation = atom->kind == TERM_LE ? "<=" : literal == atom ? "==" : "!=";
    const char *of_pointers = pointer_comparison(printer, x, relation);
    Pieces sum;
    if (of_pointers || !list_pieces(printer, x, &sum))
        return of_pointers;
    const char *left = append_pieces("", &sum, 1, true);
    const char *right = append_pieces("", &sum, -1, true);
    if (left && !*left)
        return joined(right, relation[0] == '<' ? ">=" : relation, wide_text(sum.constant));
    bool is_strict = relation[0] == '<' && sum.constant == 1;
    return joined(left, is_strict ? "<" : relation, with_constant(right, is_strict - sum.constant));
}

static const char *condition_text(const Printer *printer, Term x) {
    TermList members = term_members(TERM_OR, x);
    const char *joint = members.count > 1 ? "||" : "&&";
    members = members.count > 1 ? members : term_members(TERM_AND, x);
    if (members.count <= 1)
        return comparison_text(printer, x);
    const char *text = NULL;
    for (int i = 0; i < members.count && (text || i == 0); i++) {
        Term member = members.at[i];
        const char *part = condition_text(printer, member);
        bool is_literal = term_is_comparison(member->kind == TERM_NOT ? member->parts[0] : member);
        part = is_literal || !part ? part : arena_format("(%s)", part);
        text = i == 0 ? part : joined(text, joint, part);
    }
    return text;
}

static Term open_wide_wrap(Term x, void *has_changed) {
    Term inside = x->kind == TERM_MOD && x->constant > INT32_MAX ? term_open_wrap(x) : NULL;
    *(bool *)has_changed |= inside != NULL;
    return inside;
}

static Term prepared(const Printer *printer, Term x) {
    unsigned sayable = 1U << ROLE_VARIABLE | 1U << ROLE_ENTRY | 1U << ROLE_NEXT | 1U << ROLE_RESULT;
    if ((x->roles & ~sayable) != 0 || term_size(x) > LARGEST_TERM)
        return NULL;
    for (bool has_changed = printer->hides_wraps; has_changed;) {
        has_changed = false;
        x = term_rewrite(x, open_wide_wrap, &has_changed);
    }
    return x;
}

const char *number_text(const Printer *printer, Term x) {
    x = prepared(printer, x);
    const char *text = x ? any_text(printer, x) : NULL;
    bool is_bitwise = text && x->kind != TERM_SUM && (x->kind == TERM_OPERATION || strstr(text, " & "));
    return is_bitwise ? tight(text) : text;
}

const char *formula_text(const Printer *printer, Term condition) {
    condition = prepared(printer, condition);
    return condition ? condition_text(printer, condition) : NULL;
}
