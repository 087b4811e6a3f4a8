/* Notices that a loop counts in another way now. The facts about its old counter then no longer apply. */
#include "engine/baseline/claims/claims.h"

static bool names_variable(const Claim *claim, int variable, Role role) {
    TermList symbols = claim->formula ? term_collect(claim->formula, TERM_SYMBOL) : (TermList){0};
    EACH(symbol, symbols) {
        if ((*symbol)->variable == variable && (role == ROLE_NONE || (*symbol)->role == role))
            return true;
    }
    return false;
}

/* Rewriting `for (i = 0; i < n; i++)` as `for (i = n; i > 0; i--)` breaks the facts about i, but is no bug. A bug
 * usually changes where a counter starts or how it goes on. If both changed, it is taken to be a new counter. */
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

/* Whether the accepted facts both step and test the variable. A bug may lose a counter's update or its test; a loop
 * that has lost both is taken to have been rewritten. */
static bool was_counter(ClaimList claims, int loop, int variable) {
    bool had_step = false;
    bool had_test = false;
    EACH(claim, claims) {
        had_step |= claim->loop == loop && claim->fact.kind == FACT_STEP && names_variable(claim, variable, ROLE_NEXT);
        had_test |=
            claim->loop == loop && claim->fact.kind == FACT_CONTINUE && names_variable(claim, variable, ROLE_VARIABLE);
    }
    return had_step && had_test;
}

static bool is_tested(Procedure *procedure, int loop, int variable) {
    Term symbol = analysis_symbol(procedure->analysis, ROLE_VARIABLE, variable);
    PointList exits = points_find(procedure, loop, FACT_EXIT, "");
    EACH(exit, exits) {
        for (const Path *path = exit->state.path; path; path = path->parent) {
            if (!path->is_assumption && term_list_find(term_collect(path->condition, TERM_SYMBOL), symbol) != NONE)
                return true;
        }
    }
    return false;
}

/* Marks the nest's unproved facts about a variable as unmatched; with NONE, all its unproved facts. */
static void drop_facts(const Flow *flow, ClaimList claims, int loop, int variable) {
    EACH(claim, claims) {
        if (claim->status == FACT_UNPROVED && claim->loop != NONE &&
            loop_outermost(flow, claim->loop) == loop_outermost(flow, loop) &&
            (variable == NONE || names_variable(claim, variable, ROLE_NONE)))
            claim->status = FACT_UNMATCHED;
    }
}

void claims_drop_redefined(Procedure *procedure, ClaimList claims) {
    const Flow *flow = procedure->analysis->flow;
    /* Inner loops go first. Where an inner counter starts may name the outer one, and a fact that has been dropped with
     * that one would no longer show that the inner one is redefined too. */
    for (int loop = flow->loops.count - 1; loop >= 0; loop--) {
        for (int v = 0; v < procedure->function->variables.count; v++) {
            bool is_assigned = bits_has(flow->loops.at[loop].assigned, v);
            if (procedure->keys[v] && is_assigned && is_redefined(claims, loop, v))
                drop_facts(flow, claims, loop, v);
            else if (procedure->keys[v] && !is_assigned && was_counter(claims, loop, v) &&
                     !is_tested(procedure, loop, v))
                drop_facts(flow, claims, loop, NONE);
        }
    }
}
