/* Arranges one comparison as a person would: no negative terms, `<` rather than `+ 1 <=`, pointers counted in elements,
 * and a conserved sum beside its own entry value. */
#include "engine/logic/arrange.h"

#include <string.h>

typedef struct {
    const Printer *printer;
    LIST(Item) items;
    Wide constant;
    Wide modulus; /* for a congruence; otherwise 0 */
    bool is_inequality;
    bool keeps_constant; /* `x + 1 <= y` must not become `x < y` */
    bool is_strict;      /* the constant is already that of `<` */
} Arrangement;

static Item *partner_of(Arrangement *arrangement, const Item *item) {
    Item *partner = NULL;
    EACH(other, arrangement->items) {
        if (other->stride > 0 && other->coefficient == -item->coefficient &&
            (!partner || other->term->variable == item->term->variable))
            partner = other;
    }
    return partner;
}

static bool divides_integers(const Arrangement *arrangement, Wide size) {
    EACH(item, arrangement->items) {
        if (item->stride == 0 && item->coefficient % size != 0)
            return false;
    }
    return arrangement->constant % size == 0 || (arrangement->is_inequality && (arrangement->constant - 1) % size == 0);
}

static const char *as_bytes(const Item *pointer) {
    return pointer->stride == 1 ? pointer->text : arena_format("(char *) %s", pointer->text);
}

static bool count_in_elements(Arrangement *arrangement, Item *first, Item *second) {
    int stride = first->stride;
    if (stride != second->stride || !divides_integers(arrangement, stride)) {
        first->text = as_bytes(first);
        second->text = as_bytes(second);
        return !arrangement->printer->reads_back; /* a count of bytes would tie a stored fact to a layout */
    }
    /* Pointers need not lie whole elements apart, so `p < q + 1` must not become `p <= q`. */
    if (arrangement->is_inequality && stride > 1 && arrangement->constant % stride != 0) {
        arrangement->constant--;
        arrangement->is_strict = true;
    }
    arrangement->keeps_constant = arrangement->is_strict || (stride > 1 && arrangement->printer->reads_back);
    first->coefficient *= stride;
    second->coefficient *= stride;
    return true;
}

/* One pair of pointers is compared directly. Otherwise each pair becomes a difference. */
static bool arrange_pointers(Arrangement *arrangement) {
    int count = 0;
    EACH(item, arrangement->items)
        count += item->stride > 0;
    EACH(item, arrangement->items) {
        if (item->stride == 0)
            continue;
        Item *partner = partner_of(arrangement, item);
        if (!partner)
            return false;
        if (count == 2 && arrangement->modulus == 0 && wide_abs(item->coefficient) == 1)
            return count_in_elements(arrangement, item, partner);
        if (arrangement->printer->reads_back)
            return false;
        Item *later = item->term->role == ROLE_ENTRY || (partner->leads && !item->leads) ? partner : item;
        Item *earlier = later == item ? partner : item;
        int stride = later->stride;
        bool is_mixed = stride != earlier->stride;
        const char *format = is_mixed ? "((char *) %s - (char *) %s)" : "(%s - %s)";
        *later = (Item){arena_format(format, later->text, earlier->text), later->coefficient * (is_mixed ? 1 : stride),
                        NULL, 0, later->leads};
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

static bool is_tight(const char *text) {
    if (strchr("-*&!", *text))
        return false;
    int depth = 0;
    for (const char *letter = text; *letter; letter++) {
        depth += (*letter == '(' || *letter == '[') - (*letter == ')' || *letter == ']');
        if (depth == 0 && *letter == ' ')
            return false;
    }
    return true;
}

const char *bracketed(const char *text) {
    return !text || is_tight(text) ? text : arena_format("(%s)", text);
}

static const char *unbracketed(const Item *item) {
    return item->term ? item->text : arena_format("%.*s", (int)strlen(item->text) - 2, item->text + 1);
}

static const char *append(const char *text, const Item *item, Wide coefficient) {
    const char *joint = coefficient > 0 ? (*text ? " + " : "") : (*text ? " - " : "-");
    bool has_factor = wide_abs(coefficient) != 1;
    if (!has_factor && !*text && coefficient > 0)
        return unbracketed(item);
    /* `2 * i / n` and `-i / n` would divide last. */
    bool divides = item->term && (term_is_division(item->term) || item->term->kind == TERM_ITE);
    bool needs_brackets = divides && (has_factor || !*text) && !is_tight(item->text);
    const char *factor = has_factor ? arena_format("%s * ", wide_text(wide_abs(coefficient))) : "";
    return arena_format(needs_brackets ? "%s%s%s(%s)" : "%s%s%s%s", text, joint, factor, item->text);
}

static const char *with_constant(const char *text, Wide constant) {
    if (!*text || constant == 0)
        return *text ? text : wide_text(constant);
    return arena_format("%s %c %s", text, constant > 0 ? '+' : '-', wide_text(wide_abs(constant)));
}

/* What is added comes first, so that the sum does not open with a minus. */
const char *arrange_sum(const char *start, Sum sum) {
    const char *text = start;
    EACH(item, sum.items)
        text = item->coefficient > 0 ? append(text, item, item->coefficient) : text;
    if (!*text && sum.constant > 0) {
        text = wide_text(sum.constant);
        sum.constant = 0;
    }
    EACH(item, sum.items)
        text = item->coefficient < 0 ? append(text, item, item->coefficient) : text;
    return with_constant(text, sum.constant);
}

static bool is_entry_value_of(const Item *entry, const Item *now) {
    return entry->term && now->term && entry->term->role == ROLE_ENTRY && now->term->role == ROLE_VARIABLE &&
           entry->term->variable == now->term->variable && entry->coefficient == -now->coefficient;
}

/* Whether the items are some sum minus that same sum at entry. */
static bool is_conserved_form(const Arrangement *arrangement) {
    int pointers = 0;
    EACH(item, arrangement->items) {
        bool has_mirror = false;
        EACH(other, arrangement->items)
            has_mirror |= is_entry_value_of(item, other) || is_entry_value_of(other, item);
        if (!has_mirror)
            return false;
        pointers += item->stride > 0;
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
    bool has_left = false;
    EACH(item, arrangement->items)
        has_left |= item->coefficient > 0;
    if (arrangement->printer->is_ascending)
        return !has_left;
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

static const char *write_congruence(const Arrangement *arrangement, const char *relation) {
    const char *left;
    const char *right;
    write_sides(arrangement, &left, &right);
    int bits = wide_log2(arrangement->modulus);
    const Language *language = arrangement->printer->language;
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
                                       ? &arrangement->printer->function->variables.at[item->term->variable]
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

const char *arrange_comparison(const Printer *printer, Sum sum, Relation relation, Wide modulus) {
    Arrangement arrangement = {printer, .constant = sum.constant, modulus, relation == RELATION_AT_MOST};
    for (int pointers = 1; pointers >= 0; pointers--) {
        EACH(item, sum.items) {
            if ((item->stride > 0) == pointers)
                PUSH(arrangement.items, *item);
        }
    }
    if (!arrange_pointers(&arrangement) || !reduce(&arrangement))
        return NULL;
    bool is_turned = should_turn(&arrangement);
    if (is_turned)
        negate(&arrangement);
    const char *mark = relation == RELATION_EQUAL ? "==" : "!=";
    if (arrangement.modulus != 0)
        return write_congruence(&arrangement, mark);
    const char *left;
    const char *right;
    write_sides(&arrangement, &left, &right);
    if (arrangement.is_inequality) {
        bool saves_a_one = !arrangement.keeps_constant && arrangement.constant == (is_turned ? -1 : 1);
        bool is_strict = saves_a_one || arrangement.is_strict;
        arrangement.constant = saves_a_one ? 0 : arrangement.constant;
        mark = is_turned ? (is_strict ? ">" : ">=") : (is_strict ? "<" : "<=");
    }
    return arena_format("%s %s %s", left, mark, with_constant(right, -arrangement.constant));
}
