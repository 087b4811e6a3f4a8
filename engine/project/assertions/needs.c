/* Many guesses hold at every call, and few matter. `at < b.length` says nothing beside `at + 1 < b.length`, and
 * `mode <= 3` only reflects today's callers. So a function is analysed again without each, and one that costs no
 * obligation its proof stays out. */
#include "engine/project/assertions/assertions.h"

#include <stdlib.h>

enum { MOST_TRIALS = 8 };

typedef struct {
    ClauseList left_out;
    int first_tried; /* among the candidates */
    int proved;      /* obligations, with those left out */
} Trials;

typedef struct {
    CandidateList *candidates; /* by node */
    Trials *trials;            /* by node */
    int round;
} Search;

/* Of two that can stand in for each other, the one that is tried first goes: the longer, or else the stronger. */
static int by_order_of_trial(const void *left, const void *right) {
    const Candidate *x = left;
    const Candidate *y = right;
    if (x->linear.terms != y->linear.terms)
        return y->linear.terms - x->linear.terms;
    if (x->linear.constant != y->linear.constant)
        return x->linear.constant > y->linear.constant ? -1 : 1;
    return strcmp(x->text, y->text);
}

static bool stands(const Clause *clause) {
    return !clause->is_postcondition && clause->holds[TRUST_ALL];
}

static bool may_be_written(const Candidate *candidate) {
    const Clause *clause = candidate->clause;
    return clause->invariant ? clause->invariant->holds[TRUST_ALL] && linear_holds_of_zeros(candidate->linear)
                             : !clause->node->is_public;
}

/* What no assert can say would hide the need for what one can, unless it is about pointers and their objects. */
static void sort_clauses(const Node *node, CandidateList *candidates, Trials *trials) {
    EACH(clause, node->clauses) {
        Candidate candidate;
        if (!stands(*clause) || clause_is_non_null(*clause) || predicate_names_room(&(*clause)->predicate))
            continue;
        if (candidate_of(*clause, &candidate) && may_be_written(&candidate))
            PUSH(*candidates, candidate);
        else if (!node->is_public && !(*clause)->invariant)
            PUSH(trials->left_out, *clause);
    }
    if (candidates->count > 1)
        qsort(candidates->at, (size_t)candidates->count, sizeof *candidates->at, by_order_of_trial);
    for (; candidates->count - trials->first_tried > MOST_TRIALS; trials->first_tried++)
        PUSH(trials->left_out, candidates->at[trials->first_tried].clause);
}

/* NULL in round 0, which leaves out no further one. */
static Candidate *tried_in(const Search *search, int node) {
    int number = search->trials[node].first_tried + search->round - 1;
    return search->round > 0 && number < search->candidates[node].count ? &search->candidates[node].at[number] : NULL;
}

static void take_trial(Project *project, Variant *variant, void *context) {
    const Search *search = context;
    int node = (int)(variant->node - project->nodes.at);
    int proved = 0;
    /* What an inlined callee needs is for that one to assert. */
    EACH(obligation, variant->outcome.obligations) {
        const Function *home = statement_by_id(variant->function, obligation->statement)->site.function;
        proved += obligation->verdict == VERDICT_PROVED && obligation->kind != CHECK_PROGRESS &&
                  node_of(project, home) == variant->node;
    }
    Candidate *tried = tried_in(search, node);
    if (tried && proved < search->trials[node].proved) {
        tried->is_needed = true;
    } else {
        search->trials[node].proved = proved;
        search->trials[node].left_out = variant->left_out;
    }
}

CandidateList *candidates_find(Project *project) {
    Search search = {NEW(CandidateList, project->nodes.count), NEW(Trials, project->nodes.count), 0};
    for (int n = 0; n < project->nodes.count; n++) {
        if (project->nodes.at[n].outcome)
            sort_clauses(&project->nodes.at[n], &search.candidates[n], &search.trials[n]);
    }
    for (; search.round <= MOST_TRIALS; search.round++) {
        VariantList variants = {0};
        for (int n = 0; n < project->nodes.count; n++) {
            Variant variant = {&project->nodes.at[n], TO_DECIDE, TRUST_ALL, .left_out = search.trials[n].left_out};
            const Candidate *tried = tried_in(&search, n);
            UNSHARE(variant.left_out);
            if (tried)
                PUSH(variant.left_out, tried->clause);
            if (search.round == 0 ? search.candidates[n].count > 0 : tried && search.trials[n].proved > 0)
                PUSH(variants, variant);
        }
        variants_analyse(project, variants, &EFFORT_CONTRACTS, (Consumer){"weighing asserts", take_trial, &search});
    }
    return search.candidates;
}
