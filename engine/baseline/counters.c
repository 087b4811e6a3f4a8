/* Notices that a loop counts in another way now. The facts about its old counter then no longer apply. */
#include "engine/baseline/claims.h"

static bool names_variable(const Claim *claim, int variable, Role role) {
    TermList symbols = claim->formula ? term_collect(claim->formula, TERM_SYMBOL) : (TermList){0};
    EACH(symbol, symbols) {
        if ((*symbol)->variable == variable && (role == ROLE_NONE || (*symbol)->role == role))
            return true;
    }
    return false;
}

/* One slip changes where a counter starts, or how it goes on. When both differ, it counts something else now. */
static bool is_redefined(ClaimList claims, int loop, int variable) {
    bool starts_elsewhere = false;
    bool goes_on_otherwise = false;
    EACH(claim, claims) {
        FactKind kind = claim->fact.kind;
        if (claim->loop != loop || claim->status != FACT_UNPROVED)
            continue;
        starts_elsewhere |= kind == FACT_INVARIANT && claim->formula->kind == TERM_EQ &&
                            names_variable(claim, variable, ROLE_ENTRY) &&
                            !names_variable(claim, variable, ROLE_VARIABLE);
        goes_on_otherwise |= (kind == FACT_STEP || kind == FACT_CONTINUE || kind == FACT_EXIT) &&
                             names_variable(claim, variable, ROLE_NONE);
    }
    return starts_elsewhere && goes_on_otherwise;
}

/* One slip can drop a counter's update or its test, but not both. */
static bool is_retired(ClaimList claims, int loop, int variable) {
    bool had_step = false;
    bool had_test = false;
    EACH(claim, claims) {
        had_step |= claim->loop == loop && claim->fact.kind == FACT_STEP && names_variable(claim, variable, ROLE_NEXT);
        had_test |=
            claim->loop == loop && claim->fact.kind == FACT_CONTINUE && names_variable(claim, variable, ROLE_VARIABLE);
    }
    return had_step && had_test;
}

static bool has_other_meaning(const Subject *subject, ClaimList claims, int loop, int variable) {
    const Loop *shape = &subject->analysis->flow->loops.at[loop];
    if (!bits_has(shape->mentioned, variable))
        return is_retired(claims, loop, variable);
    return bits_has(shape->assigned, variable) && is_redefined(claims, loop, variable);
}

void claims_drop_redefined(Subject *subject, ClaimList claims) {
    const Flow *flow = subject->analysis->flow;
    for (int loop = 0; loop < flow->loops.count; loop++) {
        for (int v = 0; v < subject->function->variables.count; v++) {
            if (!subject->keys[v] || !has_other_meaning(subject, claims, loop, v))
                continue;
            EACH(claim, claims) {
                if (claim->status == FACT_UNPROVED && claim->loop != NONE &&
                    loop_outermost(flow, claim->loop) == loop_outermost(flow, loop) &&
                    names_variable(claim, v, ROLE_NONE))
                    claim->status = FACT_UNMATCHED;
            }
        }
    }
}
