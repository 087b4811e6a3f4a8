/* Reads a section's facts as claims about today's function. An equal fingerprint settles what each name means.
 * Otherwise names and order decide, and where that leaves a choice the match is a guess, against which no fact is
 * called broken. `claim_today` has the reasons for a guess. */
#include "engine/baseline/claims/claims.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Procedure *procedure;
    const Section *section;
    const LoopMatch *matches;
    bool is_same_shape;
    bool is_guess;       /* that this section is the function's at all */
    bool has_same_heads; /* no loop has come, gone or been turned */
    bool has_new_call;
} Matching;

static RenamingList renamings_for(const Matching *matching, int loop) {
    DeclarationList old = matching->section->variables;
    DeclarationList now = function_declarations(matching->procedure->function);
    return matching->is_same_shape ? renamings_by_place(matching->procedure, loop, old, now)
                                   : renamings_by_guess(old, now);
}

/* A transition's topic, such as "+1", says how many loops further on in the facts file its target is. Loops may have
 * come or gone since, so this works out today's distance. */
static const char *transition_topic_today(const Matching *matching, int place, const char *topic, bool *is_guess) {
    long other = place + strtol(topic, NULL, 10) % (matching->section->loops.count + 1);
    if (other < 0 || other >= matching->section->loops.count || matching->matches[other].loop == NONE)
        return "gone";
    *is_guess |= matching->matches[other].is_guess;
    return transition_topic(matching->procedure, matching->matches[place].loop, matching->matches[other].loop);
}

/* Whether the loop carries a variable from one iteration to the next that the accepted function did not have. */
static bool has_new_state(const Matching *matching, int loop) {
    const Flow *flow = matching->procedure->analysis->flow;
    DeclarationList now = function_declarations(flow->function);
    bool has_any = false;
    EACH(declaration, now) {
        has_any |= !declarations_include(matching->section->variables, declaration->name) &&
                   bits_has(flow->loops.at[loop].assigned, declaration->variable) &&
                   flow_is_live(flow, flow->loops.at[loop].head, declaration->variable);
    }
    return has_any && !matching->is_same_shape;
}

static bool names_what_loop_lacks(const Flow *flow, const Claim *claim) {
    TermList symbols = claim->formula ? term_collect(claim->formula, TERM_SYMBOL) : (TermList){0};
    const Loop *loop = &flow->loops.at[claim->loop];
    EACH(symbol, symbols) {
        int variable = (*symbol)->variable;
        if (variable != NONE && !bits_has((*symbol)->role == ROLE_NEXT ? loop->assigned : loop->mentioned, variable))
            return true;
    }
    return false;
}

/* One loop's facts, or the function's own. */
typedef struct {
    int place; /* in the section, or NONE */
    LoopMatch match;
    RenamingList renamings;
    bool has_new_state;
} Part;

static FactLine reworded(const Matching *matching, const Part *part, FactLine fact, bool *is_guess) {
    if (fact.kind != FACT_OBLIGATION)
        fact.text = renamings_apply(part->renamings, fact.text, is_guess);
    if (fact.kind == FACT_INDEX || fact.kind == FACT_STORE)
        fact.topic = renamings_apply(part->renamings, fact.topic, is_guess);
    if (fact.kind == FACT_TRANSITION)
        fact.topic = transition_topic_today(matching, part->place, fact.topic, is_guess);
    return fact;
}

static Claim claim_today(const Matching *matching, const Part *part, FactLine accepted) {
    bool has_guessed_name = false;
    Claim claim =
        claim_read(matching->procedure, part->match.loop, reworded(matching, part, accepted, &has_guessed_name));
    bool has_guessed_place = matching->is_guess || part->match.is_guess;
    /* These kinds are about the code from one head to the next, which any loop can cut in another way. */
    bool covers_other_code = accepted.kind >= FACT_TRANSITION && !matching->has_same_heads;
    /* A write may now go to a new variable first, or happen in a new callee, where it is not counted. */
    bool may_miss_writes = strstr(accepted.text, "\\writes") && (part->has_new_state || matching->has_new_call);
    /* A new variable may have taken over from one, or from a field, that the loop no longer uses. */
    bool may_have_stand_in = part->has_new_state && names_what_loop_lacks(matching->procedure->analysis->flow, &claim);
    claim.is_guess = has_guessed_name || has_guessed_place || covers_other_code || may_miss_writes || may_have_stand_in;
    return claim;
}

static void add_claims(const Matching *matching, int place, FactLineList facts, ClaimList *claims) {
    LoopMatch match = place == NONE ? (LoopMatch){NONE, false} : matching->matches[place];
    if (place != NONE && match.loop == NONE) {
        EACH(fact, facts)
            PUSH(*claims, ((Claim){*fact, NONE, FACT_UNMATCHED, .block = NONE}));
        return;
    }
    Part part = {place, match, renamings_for(matching, match.loop),
                 place != NONE && has_new_state(matching, match.loop)};
    EACH(fact, facts)
        PUSH(*claims, claim_today(matching, &part, *fact));
}

static bool mark_new_calls(Procedure *procedure, const Section *section) {
    bool has_any = false;
    EACH(block, procedure->function->blocks) {
        EACH(statement, block->code) {
            const char *callee = listed_callee(statement);
            procedure->is_new_call[statement->id] = callee && !names_include(section->callees, callee);
            has_any |= procedure->is_new_call[statement->id];
        }
    }
    return has_any;
}

ClaimList claims_of_section(Procedure *procedure, const Section *section, bool is_guess) {
    bool is_same_shape = strcmp(section->shape, function_shape(procedure->function)) == 0 &&
                         function_declarations(procedure->function).count == section->variables.count;
    Matching matching = {procedure, section, .is_same_shape = is_same_shape, .is_guess = is_guess};
    matching.matches = loops_match(procedure->analysis->flow, section, is_same_shape, &matching.has_same_heads);
    matching.has_new_call = mark_new_calls(procedure, section);
    ClaimList claims = {0};
    add_claims(&matching, NONE, section->facts, &claims);
    for (int i = 0; i < section->loops.count; i++)
        add_claims(&matching, i, section->loops.at[i].facts, &claims);
    return claims;
}
