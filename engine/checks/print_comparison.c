/* Arranges one comparison as a person would: no negative terms, `<` rather than `+ 1 <=`, pointers counted in elements,
 * and a conserved sum beside its own entry value. */
#include "engine/checks/checks.h"

#include <string.h>

typedef struct {
    const char *text;
    Wide coefficient;
    Term term; /* NULL for a difference of pointers */
    bool is_pointer, leads;
} Item;

typedef struct {
    const Analysis *analysis;
    LIST(Item) items;
    Wide constant;
    Wide modulus; /* for a congruence; otherwise 0 */
    bool is_inequality;
    bool is_strict; /* the constant is already that of `<` */
} Arrangement;

static int stride_of(const Arrangement *arrangement, const Item *item) {
    return analysis_variable(arrangement->analysis, item->term->variable)->stride;
}

static bool is_pointer(const Analysis *analysis, Term x) {
    return x->kind == TERM_SYMBOL && x->variable != NONE && analysis_variable(analysis, x->variable)->type.is_pointer;
}

static bool list_items(Arrangement *arrangement, Bits leading, Term sum) {
    arrangement->constant = sum_constant(sum);
    for (int pointers = 1; pointers >= 0; pointers--) {
        for (int i = 0; i < sum_count(sum); i++) {
            Term part = sum_part(sum, i);
            if (is_pointer(arrangement->analysis, part) != pointers)
                continue;
            bool leads = part->role == ROLE_BOUND || part->role == ROLE_RESULT ||
                         (leading && part->role == ROLE_VARIABLE && bits_has(leading, part->variable));
            Item item = {print_number(arrangement->analysis, part), sum_coefficient(sum, i), part, pointers, leads};
            if (!item.text)
                return false;
            PUSH(arrangement->items, item);
        }
    }
    return true;
}

static Item *partner_of(Arrangement *arrangement, const Item *item) {
    Item *partner = NULL;
    EACH(other, arrangement->items) {
        if (other->is_pointer && other->coefficient == -item->coefficient &&
            (!partner || other->term->variable == item->term->variable))
            partner = other;
    }
    return partner;
}

static bool divides_integers(const Arrangement *arrangement, Wide size) {
    EACH(item, arrangement->items) {
        if (!item->is_pointer && item->coefficient % size != 0)
            return false;
    }
    return arrangement->constant % size == 0 || (arrangement->is_inequality && (arrangement->constant - 1) % size == 0);
}

static void count_in_elements(Arrangement *arrangement, Item *first, Item *second) {
    int stride = stride_of(arrangement, first);
    if (stride != stride_of(arrangement, second) ||
        !divides_integers(arrangement, stride * wide_abs(first->coefficient))) {
        first->text = stride == 1 ? first->text : arena_format("(char *) %s", first->text);
        second->text = stride_of(arrangement, second) == 1 ? second->text : arena_format("(char *) %s", second->text);
        stride = 1;
    }
    /* Pointers need not lie whole elements apart, so `p < q + 1` must not become `p <= q`. */
    if (arrangement->is_inequality && stride > 1 && arrangement->constant % stride != 0) {
        arrangement->constant--;
        arrangement->is_strict = true;
    }
    first->coefficient *= stride;
    second->coefficient *= stride;
}

/* One pair of pointers is compared directly. Otherwise each pair becomes a difference. */
static bool arrange_pointers(Arrangement *arrangement) {
    int count = 0;
    EACH(item, arrangement->items)
        count += item->is_pointer;
    EACH(item, arrangement->items) {
        if (!item->is_pointer)
            continue;
        Item *partner = partner_of(arrangement, item);
        if (!partner)
            return false;
        if (count == 2 && arrangement->modulus == 0 && wide_abs(item->coefficient) == 1) {
            count_in_elements(arrangement, item, partner);
            return true;
        }
        Item *later = item->term->role == ROLE_ENTRY || (partner->leads && !item->leads) ? partner : item;
        Item *earlier = later == item ? partner : item;
        int stride = stride_of(arrangement, later);
        bool is_mixed = stride != stride_of(arrangement, earlier);
        const char *format = is_mixed ? "((char *) %s - (char *) %s)" : "(%s - %s)";
        *later = (Item){arena_format(format, later->text, earlier->text), later->coefficient * (is_mixed ? 1 : stride),
                        NULL, false, later->leads};
        *earlier = (Item){0};
    }
    return true;
}

/* Returns false when a congruence is left with nothing to say. */
static bool reduce(Arrangement *arrangement) {
    Wide gcd = arrangement->modulus;
    EACH(item, arrangement->items)
        gcd = wide_gcd(gcd, item->coefficient);
    if (!arrangement->is_inequality)
        gcd = wide_gcd(gcd, arrangement->constant);
    EACH(item, arrangement->items)
        item->coefficient /= gcd;
    arrangement->constant = -wide_floor_divide(-arrangement->constant, gcd);
    arrangement->modulus /= gcd;
    return arrangement->modulus != 1;
}

static const char *unbracketed(const Item *item) {
    return item->term ? item->text : arena_format("%.*s", (int)strlen(item->text) - 2, item->text + 1);
}

static const char *append(const char *text, const Item *item, Wide coefficient) {
    const char *joint = coefficient > 0 ? (*text ? " + " : "") : (*text ? " - " : "-");
    if (wide_abs(coefficient) == 1)
        return arena_format("%s%s%s", text, joint, !*text && coefficient > 0 ? unbracketed(item) : item->text);
    bool needs_brackets = item->term && term_is_division(item->term);
    return arena_format(needs_brackets ? "%s%s%s * (%s)" : "%s%s%s * %s", text, joint, wide_text(wide_abs(coefficient)),
                        item->text);
}

static const char *with_constant(const char *text, Wide constant) {
    if (!*text || constant == 0)
        return *text ? text : wide_text(constant);
    return arena_format("%s %c %s", text, constant > 0 ? '+' : '-', wide_text(wide_abs(constant)));
}

/* Whether the items are some sum minus that same sum at entry. */
static bool is_conserved_form(const Arrangement *arrangement) {
    int pointers = 0;
    EACH(item, arrangement->items) {
        bool has_mirror = false;
        EACH(other, arrangement->items) {
            has_mirror |= item->term && other->term && other != item && other->term->variable == item->term->variable &&
                          other->term->variable != NONE && other->coefficient == -item->coefficient;
        }
        if (!has_mirror)
            return false;
        pointers += item->is_pointer;
    }
    return arrangement->items.count > 2 && pointers <= 2;
}

static void negate(Arrangement *arrangement) {
    EACH(item, arrangement->items)
        item->coefficient = -item->coefficient;
    arrangement->constant = -arrangement->constant;
}

static bool should_turn(const Arrangement *arrangement) {
    const Item *first = NULL;
    /* A variable goes opposite its own entry value. */
    EACH(item, arrangement->items) {
        EACH(other, arrangement->items) {
            if (item->term && item->term->role == ROLE_ENTRY && (item->coefficient > 0) != (other->coefficient > 0) &&
                other->coefficient != 0 && !is_conserved_form(arrangement))
                return item->coefficient > 0;
        }
    }
    EACH(item, arrangement->items) {
        if (item->coefficient != 0 && (!first || (item->leads && !first->leads)))
            first = item;
    }
    return first && first->coefficient < 0;
}

static void write_sides(const Arrangement *arrangement, const char **left, const char **right) {
    bool is_conserved = is_conserved_form(arrangement);
    *left = *right = "";
    EACH(item, arrangement->items) {
        if (item->coefficient == 0 || (is_conserved && item->term->role == ROLE_ENTRY))
            continue;
        if (item->coefficient > 0 || is_conserved)
            *left = append(*left, item, item->coefficient);
        else
            *right = append(*right, item, -item->coefficient);
    }
    if (is_conserved)
        *right = arena_format("\\entry(%s)", *left);
}

static const char *bracketed(const char *text) {
    bool is_call = strncmp(text, "\\entry(", 7) == 0 && strchr(text, ')') == text + strlen(text) - 1;
    return strchr(text, ' ') && !is_call ? arena_format("(%s)", text) : text;
}

static const char *write_congruence(const Arrangement *arrangement, const char *relation) {
    const char *left;
    const char *right;
    write_sides(arrangement, &left, &right);
    int bits = wide_log2(arrangement->modulus);
    const Language *language = arrangement->analysis->language;
    const char *cast = language_wrapping_cast(language, bits);
    if (!cast || !*right) {
        const char *whole =
            with_constant(*right ? arena_format("%s - %s", left, bracketed(right)) : left, arrangement->constant);
        return arena_format("%s %% %s %s 0", bracketed(whole), wide_text(arrangement->modulus), relation);
    }
    right = with_constant(right, -arrangement->constant);
    bool wraps_anyway = true;
    EACH(item, arrangement->items) {
        const Variable *variable = item->term && item->term->variable != NONE
                                       ? analysis_variable(arrangement->analysis, item->term->variable)
                                       : NULL;
        wraps_anyway &=
            item->coefficient == 0 || (variable && bits >= 32 && variable->type.bits == bits && !variable->no_overflow);
    }
    bool is_of_pointers =
        bits == language->pointer_bits && language->pointer_arithmetic && !arrangement->items.at[0].term;
    if ((wraps_anyway || is_of_pointers) && !language->spells_wraps)
        return arena_format("%s %s %s", left, relation, right);
    return arena_format("(%s) %s %s (%s) %s", cast, bracketed(left), relation, cast, bracketed(right));
}

static const char *print_special(const Analysis *analysis, Term literal, Term sum) {
    Term only = sum_count(sum) == 1 ? sum_part(sum, 0) : NULL;
    if (!only || only->kind != TERM_SYMBOL || only->variable == NONE)
        return NULL;
    const char *name = print_number(analysis, only);
    Term is_zero = term_replace(literal, only, term_constant(0));
    if (analysis_variable(analysis, only->variable)->type.bits == 1)
        return is_zero->kind == TERM_TRUE ? arena_format("!%s", name) : name;
    bool is_null_test = term_subsumes(literal, term_nonzero(only))
                            ? literal == term_nonzero(only) || literal == term_lt(term_constant(0), only)
                            : literal == term_not(term_nonzero(only));
    if (is_pointer(analysis, only) && is_null_test)
        return arena_format("%s %s %s", name, is_zero->kind == TERM_TRUE ? "==" : "!=", analysis->language->null);
    return NULL;
}

const char *print_comparison(const Analysis *analysis, Bits leading, Term literal) {
    Term atom = term_atom(literal);
    if (!term_is_comparison(atom))
        return NULL;
    Arrangement arrangement = {analysis, .is_inequality = atom->kind == TERM_LE};
    Term sum = arrangement.is_inequality ? term_inequality_side(literal) : atom->parts[0];
    const char *special = print_special(analysis, literal, sum);
    if (special)
        return special;
    Term only = sum_part(sum, 0);
    if (!arrangement.is_inequality && sum_count(sum) == 1 && only->kind == TERM_MOD &&
        (sum == only || only->parts[0]->low < 0)) {
        arrangement.modulus = only->constant;
        sum = term_offset(only->parts[0], sum_constant(sum));
    }
    if (!list_items(&arrangement, leading, sum) || !arrange_pointers(&arrangement) || !reduce(&arrangement))
        return NULL;
    bool is_turned = should_turn(&arrangement);
    if (is_turned)
        negate(&arrangement);
    const char *relation = literal == atom ? "==" : "!=";
    if (arrangement.modulus != 0)
        return write_congruence(&arrangement, relation);
    const char *left;
    const char *right;
    write_sides(&arrangement, &left, &right);
    if (arrangement.is_inequality) {
        bool saves_a_one =
            !arrangement.is_strict && arrangement.constant == (is_turned ? -1 : 1) && (*right || is_turned);
        bool is_strict = saves_a_one || arrangement.is_strict;
        arrangement.constant = saves_a_one ? 0 : arrangement.constant;
        relation = is_turned ? (is_strict ? ">" : ">=") : (is_strict ? "<" : "<=");
    }
    return arena_format("%s %s %s", left, relation, with_constant(right, -arrangement.constant));
}
