/* Proves claims. Invariants go first, as lemmas, so that the other facts can rest on them. */
#include "engine/baseline/claims/claims.h"
#include "engine/schedule/schedule.h"

#include <string.h>

enum { QUESTIONS = 2000 };

const char *const FACT_STATUS_NAMES[] = {"broken", "unproved", "unmatched", "gained", "kept"};

static bool suits_kind(Term formula, FactKind kind) {
    return kind != FACT_INVARIANT || term_is_over_variables(formula);
}

Claim claim_read(Procedure *procedure, int loop, FactLine fact) {
    Claim claim = {fact, loop, FACT_UNMATCHED, .block = NONE};
    if (fact.kind == FACT_OBLIGATION) {
        claim.status = obligation_kind(fact.topic) == NONE ? FACT_UNMATCHED : FACT_UNPROVED;
        return claim;
    }
    claim.later_loop = later_loop_of(procedure, loop, fact.kind, fact.topic);
    if (claim.later_loop == NONE && loop != NONE)
        return claim;
    claim.formula = fact_read(procedure, loop, claim.later_loop, fact.text);
    if (!claim.formula || !suits_kind(claim.formula, fact.kind))
        return claim;
    claim.points = points_find(procedure, loop, fact.kind, fact.topic);
    bool has_operands = true;
    EACH(point, claim.points)
        has_operands &= point_instance(procedure->analysis, point, claim.formula) != NULL;
    if (has_operands && (claim.points.count > 0 || !*fact.topic))
        claim.status = FACT_UNPROVED;
    return claim;
}

static bool share_points(const Claim *x, const Claim *y) {
    return x->loop == y->loop && x->fact.kind == y->fact.kind && strcmp(x->fact.topic, y->fact.topic) == 0;
}

static void prove_group(Procedure *procedure, ClaimList group) {
    bool *holds = NEW(bool, group.count);
    PointList points = {0};
    TermList formulas = {0};
    for (int i = 0; i < group.count; i++) {
        holds[i] = group.at[i].status == FACT_UNPROVED;
        points = holds[i] ? group.at[i].points : points;
        PUSH(formulas, group.at[i].formula);
    }
    points_prove(procedure->analysis, points, formulas, holds);
    for (int i = 0; i < group.count; i++)
        group.at[i].status = holds[i] ? FACT_KEPT : group.at[i].status;
}

static void settle_invariants(Procedure *procedure, ClaimList claims) {
    Analysis *analysis = procedure->analysis;
    bool has_candidate = false;
    bool is_plain = true;
    EACH(claim, claims) {
        if (claim->fact.kind != FACT_INVARIANT || claim->status != FACT_UNPROVED || claim->points.count == 0)
            continue;
        /* `p + n == \entry(p + n)` is inductive as plain arithmetic, but not under the premise that `n` is small. */
        Term stronger = fact_read_without_premises(procedure, claim->loop, claim->fact.text);
        if (stronger && stronger != claim->formula)
            has_candidate |= lemma_propose(analysis, claim->loop, stronger);
        has_candidate |= lemma_propose(analysis, claim->loop, claim->formula);
        is_plain &= term_collect(claim->formula, TERM_SELECT).count == 0 &&
                    term_collect(claim->formula, TERM_PRODUCT).count == 0;
    }
    /* Only deep effort keeps elements and products in its queries. */
    analysis->budget.effort = is_plain && !procedure->has_searched ? &EFFORT_QUICK : &EFFORT_DEEP;
    analysis->budget.questions_left = QUESTIONS;
    if (has_candidate)
        teacher_settle(analysis);
    analysis->budget.effort = &EFFORT_QUICK;
}

void claims_prove(Procedure *procedure, ClaimList claims) {
    settle_invariants(procedure, claims);
    Budget own = procedure->analysis->budget;
    procedure->analysis->budget = budget_unmetered(own, &EFFORT_BASELINE);
    for (int first = 0, end = 1; first < claims.count; first = end++) {
        while (end < claims.count && share_points(&claims.at[first], &claims.at[end]))
            end++;
        if (claims.at[first].fact.kind != FACT_OBLIGATION)
            prove_group(procedure, (ClaimList){claims.at + first, end - first, 0});
    }
    procedure->analysis->budget = own;
    EACH(claim, claims) {
        if (claim->fact.kind == FACT_OBLIGATION)
            obligations_judge(procedure, claim);
    }
}

void claims_prove_with_learners(Procedure *procedure, ClaimList claims) {
    bool has_open = false;
    EACH(claim, claims)
        has_open |= claim->status == FACT_UNPROVED &&
                    (claim->fact.kind == FACT_INVARIANT || claim->fact.kind == FACT_OBLIGATION);
    if (has_open && !procedure->has_searched) {
        procedure->has_searched = true;
        procedure->analysis->budget.questions_left = QUESTIONS;
        analysis_search(procedure->analysis);
        claims_prove(procedure, claims);
    }
}
