/* Abduction: guesses what a function's callers or callees would have to promise for an open obligation to hold. For
 * `a[i]` in a loop with `i < n`, the goal `i < 8` less that hypothesis leaves `n <= 8`. Nothing here is trusted. */
#include "engine/explain/abduce.h"

#include "engine/explain/extents.h"
#include "engine/logic/print.h"

#include <string.h>

enum { MOST_FINDINGS = 200, MOST_GUESSES = 12, MOST_HYPOTHESES = 40, MOST_GUARDS = 2, MOST_CASES = 3 };
enum { DEEPEST = 3, STEPS_PER_GOAL = 60, LARGEST_GUESS = 24, LARGEST_GOAL = 200, SMALL_RANGE = 1 << 16 };

typedef struct {
    Analysis *analysis;
    const Statement **calls; /* by variable: the call of one of the program's functions that assigns it */
    TermList hypotheses;     /* numbers that are at most 0 */
    TermList hoped;          /* those of them that only say `<` for a test of `!=` */
    int steps_left;
    GuessList guesses;
    bool is_about_a_span;   /* it is a callee's or a library's, which has its bound given */
    int check, first_guess; /* of the present obligation */
} Abducer;

static const Variable *variable_of(const Abducer *abducer, Term symbol) {
    return analysis_variable(abducer->analysis, symbol->variable);
}

/* A field's value at any time may stand for the one at the entry, since a type's invariant holds at most times. */
static bool is_known_to_callers(const Abducer *abducer, Term symbol) {
    if (symbol->kind != TERM_SYMBOL || symbol->variable == NONE || symbol->is_array)
        return false;
    const Variable *variable = variable_of(abducer, symbol);
    if (variable->kind == VARIABLE_PARAMETER)
        return symbol->role == ROLE_INITIAL && variable->frame == 0;
    while (variable->base != NONE)
        variable = analysis_variable(abducer->analysis, variable->base);
    bool is_static_storage = variable->kind == VARIABLE_MEMORY && !variable->automatic;
    return variable_of(abducer, symbol)->kind == VARIABLE_MEMORY && variable->frame == 0 &&
           (variable->kind == VARIABLE_PARAMETER || is_static_storage);
}

static const Statement *call_behind(const Abducer *abducer, Term x) {
    return x->kind == TERM_SYMBOL && x->role == ROLE_FRESH && x->variable != NONE ? abducer->calls[x->variable] : NULL;
}

static bool speaks_only_of_entry(const Abducer *abducer, Term x) {
    TermList all = term_closure((TermList){&x, 1, 1});
    EACH(part, all) {
        TermKind kind = (*part)->kind;
        if (kind == TERM_FLAG || kind == TERM_SELECT || (kind == TERM_SYMBOL && !is_known_to_callers(abducer, *part)))
            return false;
    }
    return x->roles != 0;
}

static bool is_pointer(const Abducer *abducer, Term x) {
    return x->kind == TERM_SYMBOL && x->variable != NONE && variable_of(abducer, x)->type.is_pointer;
}

/* A contract is compiled without pointer arithmetic, so it may only compare a pointer with null or with another. */
static bool computes_with_pointers(const Abducer *abducer, Term formula) {
    TermList all = term_closure((TermList){&formula, 1, 1});
    EACH(term, all) {
        Term x = *term;
        int pointers = 0;
        for (int i = 0; i < x->count; i++)
            pointers += is_pointer(abducer, x->parts[i]);
        bool is_difference = x->kind == TERM_SUM && x->count == 2 && pointers == 2 && x->constant >= 0 &&
                             x->constant <= 1 && x->coefficients[0] == -x->coefficients[1];
        if (pointers > 0 && !is_difference && x->kind != TERM_EQ)
            return true;
    }
    return false;
}

static bool is_null_test(const Abducer *abducer, Term literal) {
    return literal->kind == TERM_EQ && is_pointer(abducer, literal->parts[0]);
}

/* Nobody would write a precondition that has many cases, or that wants a pointer to be null. */
static bool is_plain(const Abducer *abducer, Term formula) {
    TermList symbols = term_collect(formula, TERM_SYMBOL);
    EACH(symbol, symbols) {
        if (variable_ghost(variable_of(abducer, *symbol)))
            return false;
    }
    return term_members(TERM_OR, formula).count <= MOST_CASES && term_collect(formula, TERM_ITE).count == 0 &&
           !is_null_test(abducer, formula);
}

static const char *placeholder(const void *context, int variable, NameUse use) {
    (void)context;
    return use == NAME_AT_HEAD ? arena_format("_%d", variable) : NULL;
}

static Term as_variable(Term x, void *analysis) {
    return x->kind == TERM_SYMBOL && x->variable != NONE ? analysis_symbol(analysis, ROLE_VARIABLE, x->variable) : NULL;
}

static void add_guess(Abducer *abducer, GuessKind kind, int call, const char *text) {
    for (int i = abducer->first_guess; i < abducer->guesses.count; i++) {
        const Guess *known = &abducer->guesses.at[i];
        if (known->kind == kind && known->call == call && strcmp(known->text, text) == 0)
            return;
    }
    if (abducer->guesses.count - abducer->first_guess < MOST_GUESSES)
        PUSH(abducer->guesses, ((Guess){kind, call, abducer->check, text}));
}

static const char *text_of(const Abducer *abducer, Term formula) {
    Analysis *analysis = abducer->analysis;
    formula = term_rewrite(formula, as_variable, analysis);
    if (formula->roles == 0 || term_size(formula) > LARGEST_GUESS)
        return NULL;
    return print_formula(&(Printer){analysis->function, analysis->language, placeholder, .reads_back = true}, formula);
}

static void guess_of_entry(Abducer *abducer, GuessKind kind, Term formula) {
    bool is_sayable = speaks_only_of_entry(abducer, formula) && !computes_with_pointers(abducer, formula) &&
                      is_plain(abducer, formula);
    const char *text = is_sayable ? text_of(abducer, formula) : NULL;
    /* What held at the entry says nothing of a value that has been forgotten since. */
    if (text)
        add_guess(abducer, term_has_role(formula, ROLE_FRESH) ? GUESS_INVARIANT : kind, NONE, text);
}

/* An empty text asks for the usual bounds. */
static void guess_of_results(Abducer *abducer, Term formula) {
    TermList symbols = term_collect(formula, TERM_SYMBOL);
    EACH(symbol, symbols) {
        const Variable *room = (*symbol)->variable != NONE ? variable_of(abducer, *symbol) : NULL;
        if (room && variable_ghost(room) && room->base != NONE && abducer->calls[room->base])
            add_guess(abducer, GUESS_RESULT, abducer->calls[room->base]->id, "");
        const Statement *call = call_behind(abducer, *symbol);
        if (!call)
            continue;
        add_guess(abducer, GUESS_RESULT, call->id, "");
        Term about_result = term_replace(formula, *symbol, operand_symbol(OPERAND_RESULT));
        const char *text = symbols.count == 1 ? text_of(abducer, about_result) : NULL;
        if (text)
            add_guess(abducer, GUESS_RESULT, call->id, text);
    }
}

/* What a function says of an array by the way it walks it: up to `n`, from `off` for `len`, or at constant indexes. */
static void guess_shape(Abducer *abducer, Term side, bool is_from_loop) {
    int lengths = 0;
    for (int i = 0; i < sum_count(side); i++) {
        Term part = sum_part(side, i);
        if (part->kind != TERM_SYMBOL || variable_of(abducer, part)->kind != VARIABLE_PARAMETER)
            return;
        bool is_length = variable_of(abducer, part)->length_of != NONE;
        if (sum_coefficient(side, i) != (is_length ? -1 : 1))
            return;
        lengths += is_length;
    }
    if (lengths != 1 || (sum_count(side) > 1 && !is_from_loop))
        return;
    side = sum_count(side) > 1 ? term_offset(side, -sum_constant(side)) : side;
    guess_of_entry(abducer, GUESS_SHAPE, term_le(side, term_constant(0)));
    for (int i = 0; i < sum_count(side); i++) {
        if (sum_coefficient(side, i) > 0)
            guess_of_entry(abducer, GUESS_SHAPE, term_le(term_constant(0), sum_part(side, i)));
    }
}

/* `b[n]` alone says nothing of how large b is meant to be. A loop or a guard that bounds the index does. */
static void guess_extent(Abducer *abducer, Term side, int depth) {
    const char *text = extent_text(abducer->analysis, side);
    if (!text)
        return;
    bool is_forgotten = term_has_role(side, ROLE_FRESH);
    add_guess(abducer, is_forgotten ? GUESS_INVARIANT : GUESS_ENTRY, NONE, text);
    if (is_forgotten || (depth == 0 && sum_count(side) > 1 && !abducer->is_about_a_span))
        return;
    add_guess(abducer, GUESS_SHAPE, NONE, text);
    const char *order = extent_order_text(abducer->analysis, side);
    for (GuessKind kind = GUESS_ENTRY; order && kind <= GUESS_SHAPE; kind += GUESS_SHAPE)
        add_guess(abducer, kind, NONE, order);
}

static void eliminate(Abducer *abducer, Term side, int depth);

/* `row * width` is at most `(height - 1) * width`. */
static void eliminate_factor(Abducer *abducer, Term rest, Wide coefficient, Term product, int depth) {
    int changing = speaks_only_of_entry(abducer, product->parts[0]);
    EACH(hypothesis, abducer->hypotheses) {
        if (sum_coefficient_of(*hypothesis, product->parts[changing]) != 1)
            continue;
        Term bound = term_subtract(product->parts[changing], *hypothesis);
        eliminate(abducer, term_combine(rest, coefficient, term_multiply(bound, product->parts[1 - changing])),
                  depth + 1);
    }
}

static void eliminate_part(Abducer *abducer, Term side, Term part, int depth) {
    Wide coefficient = sum_coefficient_of(side, part);
    EACH(hypothesis, abducer->hypotheses) {
        Wide own = sum_coefficient_of(*hypothesis, part);
        if (own == 0 || (own > 0) != (coefficient > 0))
            continue;
        if (term_list_find(abducer->hoped, *hypothesis) != NONE) {
            Term weaker = term_le(*hypothesis, term_constant(1));
            guess_of_entry(abducer, GUESS_ENTRY, weaker);
        }
        eliminate(abducer, term_combine(term_scale(side, wide_abs(own)), -wide_abs(coefficient), *hypothesis),
                  depth + 1);
    }
    Term rest = term_combine(side, -coefficient, part);
    if (part->kind == TERM_ITE) {
        eliminate(abducer, term_combine(rest, coefficient, part->parts[1]), depth);
        eliminate(abducer, term_combine(rest, coefficient, part->parts[2]), depth);
    } else if (part->kind == TERM_OPERATION && part->constant == OP_REM) {
        Term bound = coefficient > 0 ? term_offset(part->parts[1], -1) : part->parts[0];
        eliminate(abducer, term_combine(rest, coefficient, bound), depth + 1);
    } else if (part->kind == TERM_PRODUCT && part->count == 2 && coefficient > 0) {
        eliminate_factor(abducer, rest, coefficient, part, depth);
    } else if (part->kind == TERM_DIV) {
        eliminate(abducer, term_combine(term_scale(rest, part->constant), coefficient, part->parts[0]), depth + 1);
    } else if (part->high - part->low < SMALL_RANGE && !speaks_only_of_entry(abducer, part)) {
        eliminate(abducer, term_offset(rest, coefficient * (coefficient > 0 ? part->high : part->low)), depth + 1);
    }
}

/* `side <= 0` is wanted. An index's bound is one short of the bound that a counter keeps, so that is guessed too. */
static void eliminate(Abducer *abducer, Term side, int depth) {
    Term wanted = term_le(side, term_constant(0));
    if (wanted->roles == 0 || depth > DEEPEST || abducer->steps_left-- <= 0)
        return;
    guess_of_results(abducer, wanted);
    for (int i = 0; i < sum_count(side); i++) {
        Term part = sum_part(side, i);
        if (!speaks_only_of_entry(abducer, part) ||
            (part->kind != TERM_SYMBOL && part->kind != TERM_MOD && part->kind != TERM_PRODUCT)) {
            guess_of_entry(abducer, GUESS_ENTRY, wanted);
            eliminate_part(abducer, side, part, depth);
            return;
        }
    }
    Term room = extent_in(abducer->analysis, side);
    if (room && sum_coefficient_of(side, room) == -1) {
        guess_extent(abducer, side, depth);
        for (int i = 0; depth < 2 && i < sum_count(side); i++) {
            if (sum_part(side, i) != room)
                eliminate_part(abducer, side, sum_part(side, i), DEEPEST - 1);
        }
        return;
    }
    guess_of_entry(abducer, GUESS_ENTRY, wanted);
    guess_of_entry(abducer, GUESS_INVARIANT, term_le(side, term_constant(1)));
    guess_shape(abducer, side, depth > 0);
    for (int i = 0; depth < 2 && i < sum_count(side); i++)
        eliminate_part(abducer, side, sum_part(side, i), DEEPEST - 1);
}

/* `len != cap` is most often `len < cap`, which an invariant `len <= cap` would make it. */
static void add_hypothesis(Abducer *abducer, Term condition) {
    Term atom = term_atom(condition);
    for (int i = 0; (condition->kind == TERM_AND || condition->kind == TERM_OR) && i < condition->count; i++)
        add_hypothesis(abducer, condition->parts[i]);
    if (!term_is_comparison(atom) || abducer->hypotheses.count >= MOST_HYPOTHESES)
        return;
    if (atom->kind == TERM_LE) {
        term_list_add_once(&abducer->hypotheses, term_inequality_side(condition));
        return;
    }
    for (int sign = -1; sign <= 1; sign += 2) {
        Term side = term_scale(atom->parts[0], sign);
        term_list_add_once(&abducer->hypotheses, term_offset(side, condition != atom));
        if (condition != atom)
            PUSH(abducer->hoped, term_offset(side, 1));
    }
}

/* Whoever writes `capacity - length` believes that it does not wrap. */
static void guess_no_wraps(Abducer *abducer, Term formula) {
    TermList wraps = term_collect(formula, TERM_MOD);
    EACH(wrap, wraps) {
        Term difference = (*wrap)->parts[0];
        bool subtracts = false;
        for (int i = 0; i < sum_count(difference); i++)
            subtracts |= sum_coefficient(difference, i) < 0;
        if (subtracts && (*wrap)->constant > SMALL_RANGE && sum_count(difference) <= 2 &&
            sum_constant(difference) < (*wrap)->constant / 2)
            guess_of_entry(abducer, GUESS_ENTRY, term_le(term_constant(0), difference));
    }
}

static bool is_field(const Abducer *abducer, Term x) {
    return is_known_to_callers(abducer, x) && variable_of(abducer, x)->kind == VARIABLE_MEMORY &&
           !variable_ghost(variable_of(abducer, x));
}

/* Code that grows a buffer once `length + n > capacity` keeps `length <= capacity`, though no goal says just that. */
static void guess_order_of_fields(Abducer *abducer, Term formula) {
    TermList comparisons = term_collect(formula, TERM_LE);
    EACH(comparison, comparisons) {
        Term side = term_without_wraps((*comparison)->parts[0]);
        Term fields[2] = {NULL, NULL};
        int count = 0;
        for (int i = 0; i < sum_count(side); i++) {
            count += is_field(abducer, sum_part(side, i));
            if (is_field(abducer, sum_part(side, i)) && wide_abs(sum_coefficient(side, i)) == 1)
                fields[sum_coefficient(side, i) > 0] = sum_part(side, i);
        }
        for (int i = 0; count == 2 && fields[0] && fields[1] && i < 2; i++)
            guess_of_entry(abducer, GUESS_INVARIANT, term_le(fields[i], fields[1 - i]));
    }
}

static Term nearest_tests(const Path *path) {
    TermList tests = {0};
    for (int looked = 0; path && tests.count < MOST_GUARDS && looked < WINDOW_NEAREST; path = path->parent, looked++) {
        if (!path->is_assumption && term_size(path->condition) < LARGEST_GUESS)
            PUSH(tests, path->condition);
    }
    return term_junction(TERM_AND, tests);
}

static void gather_hypotheses(Abducer *abducer, const Obligation *obligation, const Path *path) {
    Analysis *analysis = abducer->analysis;
    abducer->hypotheses.count = abducer->hoped.count = 0;
    Question question = question_of_obligation(analysis, obligation);
    Term storage[WINDOW_SIZE];
    TermList conditions = path_window(path, storage);
    EACH(condition, conditions) {
        if (term_size(*condition) <= LARGEST_GOAL)
            add_hypothesis(abducer, term_without_wraps(*condition));
    }
    guess_no_wraps(abducer, obligation->holds);
    if (obligation->kind != CHECK_INDEX && obligation->kind != CHECK_LENGTH)
        return;
    guess_no_wraps(abducer, nearest_tests(path));
    guess_order_of_fields(abducer, term_and(obligation->holds, nearest_tests(path)));
    IntList loops = question_dependencies(analysis, &question);
    EACH(loop, loops) {
        EACH(lemma, analysis->loops[*loop].lemmas)
            add_hypothesis(abducer, term_without_wraps(lemma->at_head));
    }
}

/* The tests on the way that a caller could tell the outcome of. */
static Term guard_of(const Abducer *abducer, const Path *path) {
    TermList guards = {0};
    for (int looked = 0; path && guards.count < MOST_GUARDS && looked < WINDOW_NEAREST; path = path->parent, looked++) {
        if (!path->is_assumption && term_size(path->condition) < LARGEST_GUESS &&
            speaks_only_of_entry(abducer, path->condition) && !is_null_test(abducer, term_atom(path->condition)))
            PUSH(guards, path->condition);
    }
    return term_junction(TERM_AND, guards);
}

/* A callee's precondition has been taken apart there already. */
static void pursue(Abducer *abducer, Term goal, Term guard, bool is_contract) {
    guess_of_results(abducer, goal);
    guess_of_entry(abducer, GUESS_ENTRY, goal);
    TermList literals = term_members(TERM_OR, term_without_wraps(goal));
    if (is_contract && literals.count > 1)
        return;
    guess_of_entry(abducer, GUESS_ENTRY, term_implies(guard, goal));
    EACH(literal, literals) {
        Term atom = term_atom(*literal);
        abducer->steps_left = STEPS_PER_GOAL;
        if (atom->kind == TERM_LE)
            eliminate(abducer, term_inequality_side(*literal), 0);
        else if (atom->kind == TERM_EQ && atom != *literal && !is_null_test(abducer, atom))
            eliminate(abducer, term_offset(term_scale(atom->parts[0], -1), 1), 0);
        else if (literals.count > 1)
            guess_of_entry(abducer, GUESS_ENTRY, *literal);
    }
}

Term obligation_goal(const Obligation *obligation, const Path **path) {
    *path = obligation->path;
    if (obligation->holds->kind != TERM_FALSE)
        return obligation->holds;
    while ((*path)->parent && ((*path)->is_assumption || (*path)->condition->kind == TERM_TRUE))
        *path = (*path)->parent;
    Term goal = term_not((*path)->condition);
    *path = (*path)->parent ? (*path)->parent : *path;
    return goal;
}

GuessList abduce(Analysis *analysis) {
    Abducer abducer = {analysis, NEW(const Statement *, analysis->function->variables.count), .steps_left = 0};
    EACH(site, analysis->graph->calls) {
        if (site->statement->target != NONE)
            abducer.calls[site->statement->target] = site->statement;
    }
    int open = 0;
    EACH(finding, analysis->findings) {
        if (finding->verdict == VERDICT_PROVED || finding->kind == CHECK_OVERFLOW ||
            finding->statement->safety == SAFETY_PRESUMED || open++ >= MOST_FINDINGS)
            continue;
        const Path *path;
        Term goal = analysis_without_slack(analysis, obligation_goal(finding->obligation, &path));
        if (term_size(goal) > LARGEST_GOAL)
            continue;
        abducer.is_about_a_span = finding->kind == CHECK_LENGTH || finding->kind == CHECK_CONTRACT;
        abducer.check = finding->statement->id;
        abducer.first_guess = abducer.guesses.count;
        gather_hypotheses(&abducer, finding->obligation, path);
        TermList conjuncts = term_members(TERM_AND, goal);
        EACH(conjunct, conjuncts)
            pursue(&abducer, *conjunct, guard_of(&abducer, path), finding->kind == CHECK_CONTRACT);
    }
    return abducer.guesses;
}
