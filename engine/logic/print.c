/* Writes numbers, places in memory and conditions. arrange.c lays out the sums among them. */
#include "engine/logic/arrange.h"

#include <string.h>

/* Terms share their parts, so a small one can have an endless text. */
enum { LONGEST_TEXT = 2000 };

static const char *condition_text(const Printer *printer, Term x);

static const Variable *variable_of(const Printer *printer, Term symbol) {
    return &printer->function->variables.at[symbol->variable];
}

static const char *joined(const char *left, const char *mark, const char *right) {
    bool fits = left && right && strlen(left) + strlen(right) < LONGEST_TEXT;
    return fits ? arena_format("%s %s %s", left, mark, right) : NULL;
}

static const char *widened(const Printer *printer, const char *text) {
    const char *type = printer->language->widened;
    return type && text ? arena_format("(%s) %s", type, text) : text;
}

/* A number as the operand of an operator or a cast. */
static const char *operand_text(const Printer *printer, Term x) {
    const char *text = print_number(printer, x);
    return x->kind == TERM_SYMBOL && printer->language->widened ? text : bracketed(text);
}

/* `a[i >> 1]` needs no further brackets. */
static const char *index_text(const Printer *printer, Term x) {
    const char *text = print_number(printer, x);
    bool is_enclosed = text && text[0] == '(' && x->kind != TERM_SUM && !term_is_leaf(x) && bracketed(text) == text;
    return is_enclosed ? arena_format("%.*s", (int)strlen(text) - 2, text + 1) : text;
}

static const char *at_time(const Printer *printer, Role role, const char *text) {
    if (!text || role == ROLE_VARIABLE)
        return text;
    const char *word = role == ROLE_ENTRY ? "\\entry" : role == ROLE_NEXT ? printer->later : NULL;
    return word ? arena_format("%s(%s)", word, text) : NULL;
}

static const char *symbol_text(const Printer *printer, Term x) {
    if (x->role == ROLE_BOUND)
        return x->constant == 0 ? "_p" : "_q";
    if (x->role == ROLE_RESULT)
        return operand_name((int)x->constant);
    if (x->variable == NONE)
        return NULL;
    /* What a call returned has a value only afterwards, and its name says so. */
    if (variable_of(printer, x)->is_result)
        return x->role == ROLE_NEXT ? printer->name(printer->context, x->variable, NAME_AT_HEAD) : NULL;
    const char *name = printer->name(printer->context, x->variable, x->role == ROLE_NEXT ? NAME_LATER : NAME_AT_HEAD);
    return widened(printer, at_time(printer, x->role, name));
}

/* `a[i]`, where the elements are a variable of their own. */
static const char *element_text(const Printer *printer, Term x) {
    Term array = x->parts[0];
    const char *text = at_time(printer, array->role, printer->name(printer->context, array->variable, NAME_OF_ARRAY));
    for (int i = 1; text && i < x->count; i++) {
        const char *index = index_text(printer, x->parts[i]);
        text = index ? arena_format("%s[%s]", text, index) : NULL;
    }
    return text ? arena_format("%s%s", text, element_fields(variable_of(printer, array))) : NULL;
}

/* Splits an address into its one pointer and a count of elements of `stride` bytes, or of that pointer's own with 0. */
static Term split_address(const Printer *printer, Term address, int stride, Term *count) {
    Term pointer = address_base(printer->function, address);
    if (!pointer)
        return NULL;
    stride = stride ? stride : pointer_variable(printer->function, pointer)->stride;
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
    offset = address_as_written(printer->function, offset);
    EACH(stride, view->strides) {
        Term index = index_within(offset, *stride);
        const char *inside = index_text(printer, index);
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
    Term pointer = split_address(printer, x->parts[1], view->element, &count);
    const char *base = pointer ? print_number(printer, pointer) : NULL;
    const char *path = base ? path_text(printer, view, x->count > 2 ? x->parts[2] : term_constant(0)) : NULL;
    if (!path)
        return NULL;
    if (view->object != NONE || !printer->language->pointer_arithmetic)
        return arena_format("%s%s", base + (base[0] == '&'), path);
    if (strcmp(pointer_variable(printer->function, pointer)->pointee, view->of) != 0) {
        /* Behind a cast, a constant may be a field's offset. */
        if (strpbrk(view->of, "{[") || sum_constant(count) != 0)
            return NULL;
        base = arena_format("(%s *) %s", view->of, bracketed(base));
    }
    if (count == term_constant(0) && path[0] == '.')
        return arena_format("%s->%s", bracketed(base), path + 1);
    const char *index = index_text(printer, count);
    return index ? arena_format("%s[%s]%s", bracketed(base), index, path) : NULL;
}

static const char *cast_text(const Printer *printer, const char *cast, Term x) {
    const char *inside = operand_text(printer, x);
    return inside ? widened(printer, arena_format("(%s) %s", cast, inside)) : NULL;
}

/* TERM_DIV and TERM_MOD round down, as `>>` and `&` do. `/` and `%` agree with them only from zero up, so a
 * stored fact, whose variables may yet change their types, does without them. */
static const char *division_text(const Printer *printer, Term x) {
    int bits = wide_log2(x->constant);
    const char *cast = x->kind == TERM_MOD ? language_cast(printer->language, bits, false) : NULL;
    if (cast)
        return cast_text(printer, cast, x->parts[0]);
    const char *inside = operand_text(printer, x->parts[0]);
    bool is_power = bits > 0 && bits <= 64;
    if (x->parts[0]->low >= 0 && !(is_power && printer->reads_back))
        return joined(inside, x->kind == TERM_MOD ? "%" : "/", wide_text(x->constant));
    if (!is_power)
        return NULL;
    return bracketed(x->kind == TERM_MOD ? joined(inside, "&", wide_text(x->constant - 1))
                                         : joined(inside, ">>", wide_text(bits)));
}

/* NULL unless `x` is two pointers of this stride, one less the other, and perhaps some elements more. */
static const char *distance_text(const Printer *printer, Term x, Wide stride) {
    Term count;
    Term earlier = NULL;
    for (int i = 0; i < sum_count(x); i++) {
        const Variable *pointer = pointer_variable(printer->function, sum_part(x, i));
        earlier = pointer && pointer->stride == stride && sum_coefficient(x, i) == -1 ? sum_part(x, i) : earlier;
    }
    Term later = earlier ? split_address(printer, term_add(x, earlier), 0, &count) : NULL;
    if (!later || pointer_variable(printer->function, later)->stride != stride)
        return NULL;
    return bracketed(joined(print_number(printer, term_add(x, earlier)), "-", operand_text(printer, earlier)));
}

/* Division that truncates is stored as a choice between two that round down. */
static const char *choice_text(const Printer *printer, Term x) {
    for (int i = 1; i < 3; i++) {
        Term part = x->parts[i];
        if (part->kind != TERM_DIV && part->kind != TERM_MOD)
            continue;
        Term divisor = term_constant(part->constant);
        bool is_quotient = x == term_quotient(part->parts[0], divisor);
        if (!is_quotient && x != term_remainder(part->parts[0], divisor))
            continue;
        const char *distance = is_quotient ? distance_text(printer, part->parts[0], part->constant) : NULL;
        if (distance)
            return distance;
        return joined(operand_text(printer, part->parts[0]), is_quotient ? "/" : "%", wide_text(part->constant));
    }
    const char *text = condition_text(printer, x->parts[0]);
    for (int i = 1; text && i < 3; i++)
        text = joined(text, i == 1 ? "?" : ":", operand_text(printer, x->parts[i]));
    return bracketed(text);
}

static const char *operation_text(const Printer *printer, Term x) {
    static const char *const MARKS[] = {[OP_DIV] = "/", [OP_REM] = "%",  [OP_AND] = "&", [OP_OR] = "|",
                                        [OP_XOR] = "^", [OP_SHL] = "<<", [OP_SHR] = ">>"};
    const char *text = operand_text(printer, x->parts[0]);
    for (int i = 1; text && i < x->count; i++)
        text = joined(text, x->kind == TERM_PRODUCT ? "*" : MARKS[x->constant], operand_text(printer, x->parts[i]));
    return x->kind == TERM_PRODUCT || term_is_division(x) ? text : bracketed(text);
}

/* The text binds at least as tightly as a product, so that it can stand in a sum. */
static const char *part_text(const Printer *printer, Term x) {
    switch (x->kind) {
    case TERM_SYMBOL:
        return symbol_text(printer, x);
    case TERM_SELECT:
        if (!variable_of(printer, x->parts[0])->view)
            return element_text(printer, x);
        /* `\entry(p[i])` would mean the `p` and the `i` of that time too. */
        return x->parts[0]->role == ROLE_ENTRY ? NULL : at_time(printer, x->parts[0]->role, place_text(printer, x));
    case TERM_MOD:
    case TERM_DIV:
        return division_text(printer, x);
    case TERM_ITE:
        return choice_text(printer, x);
    case TERM_PRODUCT:
    case TERM_OPERATION:
        return operation_text(printer, x);
    default:
        return NULL;
    }
}

static bool write_parts(const Printer *printer, Term x, Sum *sum) {
    *sum = (Sum){.constant = sum_constant(x)};
    for (int i = 0; i < sum_count(x); i++) {
        Term part = sum_part(x, i);
        Item item = {.coefficient = sum_coefficient(x, i), .term = part};
        const char *cast =
            term_is_signed_wrap(part) ? language_cast(printer->language, wide_log2(part->constant), true) : NULL;
        if (cast) {
            item.text = cast_text(printer, cast, term_offset(term_open_wrap(part), -part->constant / 2));
            sum->constant += item.coefficient * (part->constant / 2);
        } else {
            item.text = part_text(printer, part);
        }
        if (!item.text || strlen(item.text) > LONGEST_TEXT)
            return false;
        /* To the reader a pointer to bytes is a number like any other, though not to a compiler. */
        const Variable *pointer = pointer_variable(printer->function, part);
        item.stride = pointer && (pointer->stride > 1 || !printer->reads_back) ? pointer->stride : 0;
        item.leads = part->role == ROLE_BOUND || part->role == ROLE_RESULT ||
                     (printer->leading && part->role == ROLE_VARIABLE && bits_has(printer->leading, part->variable));
        PUSH(sum->items, item);
    }
    return true;
}

/* Terms count in bytes, but the text `p + 1` counts in elements. So a sum has at most one pointer to anything larger.
 */
const char *print_number(const Printer *printer, Term x) {
    Term count;
    Term pointer = split_address(printer, x, 0, &count);
    const char *start = pointer ? part_text(printer, pointer) : "";
    Sum sum;
    if (!start || !write_parts(printer, pointer ? count : x, &sum))
        return NULL;
    EACH(item, sum.items) {
        if (item->stride > 1)
            return NULL;
    }
    return arrange_sum(start, sum);
}

/* `!done` or `p != NULL`. NULL for any other comparison. */
static const char *test_text(const Printer *printer, Term literal, Term sum) {
    if (sum_count(sum) != 1)
        return NULL;
    Term only = sum_part(sum, 0);
    bool is_flag = only->kind == TERM_SYMBOL && only->variable != NONE && variable_of(printer, only)->type.bits == 1;
    if (!is_flag && !pointer_variable(printer->function, only))
        return NULL;
    bool holds_of_zero = term_replace(literal, only, term_constant(0))->kind == TERM_TRUE;
    Term test = holds_of_zero ? term_not(literal) : literal;
    bool is_reworded = !printer->reads_back && (is_flag || test == term_lt(term_constant(0), only));
    const char *name = test == term_nonzero(only) || is_reworded ? part_text(printer, only) : NULL;
    if (is_flag)
        return name && holds_of_zero ? arena_format("!%s", name) : name;
    return joined(name, holds_of_zero ? "==" : "!=", printer->language->null);
}

static const char *comparison_text(const Printer *printer, Term literal) {
    Term atom = term_atom(literal);
    if (!term_is_comparison(atom))
        return NULL;
    Relation relation = atom->kind == TERM_LE ? RELATION_AT_MOST : literal == atom ? RELATION_EQUAL : RELATION_UNEQUAL;
    Term x = relation == RELATION_AT_MOST ? term_inequality_side(literal) : atom->parts[0];
    const char *test = test_text(printer, literal, x);
    if (test)
        return test;
    /* `(i & 3) == 1` is better known as a congruence. */
    Term only = sum_part(x, 0);
    Wide modulus = 0;
    if (relation != RELATION_AT_MOST && !printer->reads_back && sum_count(x) == 1 && only->kind == TERM_MOD &&
        (x == only || only->parts[0]->low < 0)) {
        modulus = only->constant;
        x = term_offset(only->parts[0], sum_constant(x));
    }
    Sum sum;
    return write_parts(printer, x, &sum) ? arrange_comparison(printer, sum, relation, modulus) : NULL;
}

static const char *condition_text(const Printer *printer, Term x) {
    if (x->kind == TERM_TRUE || x->kind == TERM_FALSE)
        return x->kind == TERM_TRUE ? "0 == 0" : "0 != 0";
    TermList members = term_members(TERM_OR, x);
    const char *joint = members.count > 1 ? "||" : "&&";
    members = members.count > 1 ? members : term_members(TERM_AND, x);
    if (members.count == 1)
        return comparison_text(printer, x);
    /* Equalities go last, since they are usually the special case, as in `i <= n || i == 0`. */
    const char *text = "";
    for (int equalities = 0; equalities < 2; equalities++) {
        EACH(member, members) {
            if (!text || ((*member)->kind == TERM_EQ) != equalities)
                continue;
            const char *part = condition_text(printer, *member);
            part = term_is_comparison(term_atom(*member)) ? part : bracketed(part);
            text = *text ? joined(text, joint, part) : part;
        }
    }
    return text;
}

/* A quantified formula is a clause; the literals without elements say which range it is about. */
const char *print_formula(const Printer *printer, Term formula) {
    if (!term_has_role(formula, ROLE_BOUND))
        return condition_text(printer, formula);
    TermList members = term_members(TERM_OR, formula);
    TermList range = {0};
    TermList claim = {0};
    EACH(member, members) {
        if (term_collect(*member, TERM_SELECT).count == 0)
            PUSH(range, term_not(*member));
        else
            PUSH(claim, *member);
    }
    Printer of_range = *printer;
    of_range.leading = NULL; /* so that the bound names lead */
    const char *text = joined(condition_text(&of_range, term_junction(TERM_AND, range)), "==>",
                              condition_text(printer, term_junction(TERM_OR, claim)));
    const char *bound = term_contains(formula, term_bound(1)) ? "_p, _q" : "_p";
    return text ? arena_format("\\forall %s; %s", bound, text) : NULL;
}
