/* Cuts a query down to what concerns its goals. A comparison is kept when it shares a value with the goals, or with
 * one already kept; any other becomes an arbitrary truth value. So what proves the slice proves the whole. */
#include "engine/solver/solver.h"

enum { SEEN_AS_CONTROL = 1, KEPT = 2 };

typedef struct {
    SliceLimits limits;
    TermList waiting; /* comparisons and flags not yet kept */
    int size, frontier;
    bool is_in_goal;
} Slicer;

static TermMap status;
static TermMap touches;
static TermMap truths;

static bool is_opaque(const Slicer *slicer, Term x) {
    if (slicer->limits.is_exact)
        return false;
    bool is_mixing =
        x->kind == TERM_OPERATION && (x->constant == OP_XOR || x->constant == OP_OR || x->constant == OP_SHL);
    return is_mixing || (x->kind == TERM_ITE && x->id < slicer->frontier) || x->kind == TERM_PRODUCT ||
           x->kind == TERM_SELECT;
}

static bool is_atom(Term x) {
    return term_is_comparison(x) || x->kind == TERM_FLAG;
}

static void offer(Slicer *slicer, Term condition) {
    if (term_map_get(&status, condition) != NONE)
        return;
    term_map_set(&status, condition, SEEN_AS_CONTROL);
    if (is_atom(condition))
        PUSH(slicer->waiting, condition);
    for (int i = 0; !is_atom(condition) && i < condition->count; i++)
        offer(slicer, condition->parts[i]);
}

/* Keeps a term with the values that flow into it. The conditions that choose between them are only offered. */
static void keep(Slicer *slicer, Term x) {
    if (term_map_get(&status, x) == KEPT)
        return;
    term_map_set(&status, x, KEPT);
    slicer->size++;
    for (int i = 0; i < x->count && !is_opaque(slicer, x); i++) {
        if (x->kind == TERM_ITE && i == 0 && !(slicer->is_in_goal && slicer->size < slicer->limits.size))
            offer(slicer, x->parts[0]);
        else
            keep(slicer, x->parts[i]);
    }
}

static bool touches_kept(const Slicer *slicer, Term x) {
    if (x->roles == 0)
        return false;
    if (term_map_get(&status, x) == KEPT)
        return true;
    int known = term_map_get(&touches, x);
    if (known != NONE)
        return known;
    bool found = false;
    for (int i = x->kind == TERM_ITE; !found && i < x->count && !is_opaque(slicer, x); i++)
        found = touches_kept(slicer, x->parts[i]);
    term_map_set(&touches, x, found);
    return found;
}

static bool spread(Slicer *slicer) {
    TermList relevant = {0};
    int still_waiting = 0;
    term_map_clear(&touches);
    EACH(atom, slicer->waiting) {
        if ((*atom)->kind == TERM_FLAG || touches_kept(slicer, *atom))
            PUSH(relevant, *atom);
        else
            slicer->waiting.at[still_waiting++] = *atom;
    }
    slicer->waiting.count = still_waiting;
    EACH(atom, relevant) {
        if (slicer->size < slicer->limits.size)
            keep(slicer, *atom);
    }
    return relevant.count > 0;
}

/* `p == end ==> *p == 0` says something of p only together with what is known of `*p`. */
static void keep_other_cases(Slicer *slicer, TermList hypotheses) {
    enum { LARGEST_CLAUSE = 24 };
    EACH(hypothesis, hypotheses) {
        if (is_atom(term_atom(*hypothesis)) || term_size(*hypothesis) > LARGEST_CLAUSE)
            continue;
        TermList equations = term_collect(*hypothesis, TERM_EQ);
        bool has_kept = false;
        EACH(equation, equations)
            has_kept |= term_map_get(&status, *equation) == KEPT;
        for (int i = 0; has_kept && i < equations.count && slicer->size < slicer->limits.size; i++)
            keep(slicer, equations.at[i]);
    }
}

static bool has_kept_comparison(Term condition) {
    if (is_atom(condition))
        return condition->kind != TERM_FLAG && term_map_get(&status, condition) == KEPT;
    int known = term_map_get(&touches, condition);
    if (known != NONE)
        return known;
    bool found = false;
    for (int i = 0; !found && i < condition->count; i++)
        found = has_kept_comparison(condition->parts[i]);
    term_map_set(&touches, condition, found);
    return found;
}

typedef enum { IS_FALSE, IS_TRUE, IS_OPEN } Truth;

/* A lemma's hypothesis may be taken back later, so it settles nothing. */
static void note_truths(Query query) {
    term_map_clear(&truths);
    for (int i = 0; i < query.hypotheses.count; i++) {
        Term hypothesis = query.hypotheses.at[i];
        if (i >= query.owners.count || query.owners.at[i] == NONE)
            term_map_set(&truths, term_atom(hypothesis), hypothesis->kind == TERM_NOT ? IS_FALSE : IS_TRUE);
    }
}

/* What the hypotheses say outright. `p != 0` shares no value with a goal about `p->len` and is cut away, but it is what
 * makes `p == 0 || p->len >= 0` say anything. */
static Truth truth_of(Term condition) {
    if (condition->kind == TERM_NOT) {
        Truth opposite = truth_of(condition->parts[0]);
        return opposite == IS_OPEN ? IS_OPEN : opposite == IS_TRUE ? IS_FALSE : IS_TRUE;
    }
    int known = term_map_get(&truths, condition);
    if (known != NONE)
        return known;
    if (condition->kind != TERM_AND && condition->kind != TERM_OR)
        return IS_OPEN;
    Truth decisive = condition->kind == TERM_OR ? IS_TRUE : IS_FALSE;
    Truth truth = condition->kind == TERM_OR ? IS_FALSE : IS_TRUE;
    for (int i = 0; i < condition->count && truth != decisive; i++) {
        Truth part = truth_of(condition->parts[i]);
        truth = part == decisive || part == IS_OPEN ? part : truth;
    }
    term_map_set(&truths, condition, (int)truth);
    return truth;
}

static Term abstract(Term x, void *context) {
    if (x->roles == 0 || x->kind == TERM_FLAG)
        return x;
    if (is_opaque(context, x))
        return term_stand_in(x);
    if (!term_is_condition(x) || x->kind == TERM_NOT || term_map_get(&status, x) == KEPT)
        return NULL;
    if (has_kept_comparison(x))
        return NULL;
    Truth truth = truth_of(x);
    return truth == IS_OPEN ? term_stand_in(x) : term_truth(truth == IS_TRUE);
}

static bool fits_whole(Query query, SliceLimits limits) {
    Term parts[] = {term_junction(TERM_AND, query.hypotheses), term_junction(TERM_AND, query.goals)};
    return limits.is_exact && term_size(parts[0]) + term_size(parts[1]) <= limits.size;
}

Query query_slice(Query query, SliceLimits limits) {
    if (fits_whole(query, limits))
        return query;
    Slicer slicer = {.limits = limits, .frontier = query.frontier};
    term_map_clear(&status);
    slicer.is_in_goal = limits.keeps_choices;
    EACH(goal, query.goals)
        keep(&slicer, *goal);
    slicer.is_in_goal = false;
    /* The goal `false` (this point is unreachable) has no values to slice by, so the nearest condition is used. */
    if (query.goals.count == 1 && query.goals.at[0]->kind == TERM_FALSE && query.hypotheses.count > 0)
        keep(&slicer, query.hypotheses.at[0]);
    slicer.limits.size += slicer.size;
    EACH(hypothesis, query.hypotheses)
        offer(&slicer, *hypothesis);
    for (int round = 0; round < limits.rounds && spread(&slicer); round++) {
        if (limits.keeps_choices)
            keep_other_cases(&slicer, query.hypotheses);
    }

    Query slice = {0};
    term_map_clear(&touches);
    for (int i = 0; i < query.hypotheses.count; i++) {
        Term hypothesis = query.hypotheses.at[i];
        if (hypothesis->kind != TERM_FALSE && !has_kept_comparison(hypothesis))
            continue;
        PUSH(slice.hypotheses, hypothesis);
        PUSH(slice.owners, i < query.owners.count ? query.owners.at[i] : NONE);
    }
    EACH(goal, query.goals)
        PUSH(slice.goals, *goal);
    note_truths(query);
    term_rewrite_all(slice.hypotheses, abstract, &slicer);
    term_rewrite_all(slice.goals, abstract, &slicer);
    return slice;
}
