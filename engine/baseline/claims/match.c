/* Reads a section's facts as claims about today's function. An equal fingerprint settles what each name means.
 * Otherwise names and order decide, and where that leaves a choice the match is a guess, against which no fact is
 * called broken.
 */
#include "engine/baseline/claims/claims.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *from, *to;
    bool is_guess;
} Renaming;

typedef LIST(Renaming) RenamingList;

static bool is_declared(DeclarationList declarations, const char *name) {
    EACH(declaration, declarations) {
        if (strcmp(declaration->name, name) == 0)
            return true;
    }
    return false;
}

/* Those of a type whose names the other side lacks. */
static DeclarationList strangers(DeclarationList own, DeclarationList other, const char *type) {
    DeclarationList found = {0};
    EACH(declaration, own) {
        if (strcmp(declaration->type, type) == 0 && !is_declared(other, declaration->name) &&
            !is_declared(found, declaration->name))
            PUSH(found, *declaration);
    }
    return found;
}

static RenamingList guess_renamings(DeclarationList old, DeclarationList now) {
    RenamingList renamings = {0};
    EACH(declaration, old) {
        DeclarationList gone = strangers(old, now, declaration->type);
        DeclarationList come = strangers(now, old, declaration->type);
        for (int i = 0; i < gone.count && gone.count == come.count; i++) {
            if (strcmp(gone.at[i].name, declaration->name) == 0)
                PUSH(renamings, ((Renaming){declaration->name, come.at[i].name, true}));
        }
    }
    return renamings;
}

/* A name that several variables shared may have become several names. It is the one that this loop can see. */
static RenamingList renamings_by_place(Subject *subject, int loop, DeclarationList old, DeclarationList now) {
    RenamingList renamings = {0};
    for (int relevance = 2; relevance >= 0; relevance--) {
        for (int i = old.count - 1; i >= 0; i--) {
            int variable = now.at[i].variable;
            const Loop *shape = loop == NONE ? NULL : &subject->analysis->flow->loops.at[loop];
            bool is_meant =
                subject_variable(subject, loop, subject->keys[variable] ? subject->keys[variable] : "") == variable;
            if (is_meant + (is_meant && shape && bits_has(shape->mentioned, variable)) == relevance)
                PUSH(renamings, ((Renaming){old.at[i].name, now.at[i].name, false}));
        }
    }
    return renamings;
}

static const char *renamed(const char *text, RenamingList renamings, bool *is_guess) {
    const char *error;
    TokenList tokens = renamings.count > 0 ? syntax_tokens(text, &error) : (TokenList){0};
    const char *result = "";
    int done = 0;
    for (int i = 0; i + 1 < tokens.count; i++) {
        const Token *token = &tokens.at[i];
        const char *before = i > 0 ? tokens.at[i - 1].text : "";
        bool is_variable = token->kind == TOKEN_NAME && strcmp(before, ".") != 0 && strcmp(before, "->") != 0 &&
                           (i < 2 || strcmp(tokens.at[i - 2].text, "\\writes") != 0) &&
                           strcmp(tokens.at[i + 1].text, "(") != 0;
        for (int r = 0; r < renamings.count && is_variable; r++) {
            if (strcmp(renamings.at[r].from, token->text) != 0)
                continue;
            result = arena_format("%s%.*s%s", result, token->start - done, text + done, renamings.at[r].to);
            done = token->start + (int)strlen(token->text);
            *is_guess |= renamings.at[r].is_guess;
            break;
        }
    }
    return arena_format("%s%s", result, text + done);
}

typedef struct {
    Subject *subject;
    const Section *section;
    const LoopMatch *matches;
    bool is_same_shape, is_guess;
    bool has_same_heads;
    bool has_new_call;
} Matching;

static RenamingList renamings_for(const Matching *matching, int loop) {
    DeclarationList old = matching->section->variables;
    DeclarationList now = function_declarations(matching->subject->function);
    return matching->is_same_shape ? renamings_by_place(matching->subject, loop, old, now) : guess_renamings(old, now);
}

/* A leg names the other loop by how far off it is in the facts file. */
static const char *leg_topic_today(const Matching *matching, int place, const char *topic, bool *is_guess) {
    long other = place + strtol(topic, NULL, 10) % (matching->section->loops.count + 1);
    if (other < 0 || other >= matching->section->loops.count || matching->matches[other].loop == NONE)
        return "gone";
    *is_guess |= matching->matches[other].is_guess;
    return leg_topic(matching->subject, matching->matches[place].loop, matching->matches[other].loop);
}

/* Whether the loop carries a variable from one iteration to the next that the accepted function did not have. */
static bool has_new_state(const Matching *matching, int loop) {
    const Flow *flow = matching->subject->analysis->flow;
    DeclarationList now = function_declarations(flow->function);
    bool has_any = false;
    EACH(declaration, now) {
        has_any |= !is_declared(matching->section->variables, declaration->name) &&
                   bits_has(flow->loops.at[loop].assigned, declaration->variable) &&
                   bits_has(flow->live[flow->loops.at[loop].head], declaration->variable);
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

/* `place` is the loop's in the section, or NONE for the function's own facts. */
static void add_claims(const Matching *matching, int place, FactList facts, ClaimList *claims) {
    LoopMatch match = place == NONE ? (LoopMatch){NONE, false} : matching->matches[place];
    RenamingList renamings = renamings_for(matching, match.loop);
    /* A new variable may have taken over from a field, and a new callee may write one where it is not counted. */
    bool has_stand_in = match.loop != NONE && has_new_state(matching, match.loop);
    EACH(fact, facts) {
        bool reaches_next_head = fact->kind >= FACT_LEG;
        bool is_guess = matching->is_guess || match.is_guess || (reaches_next_head && !matching->has_same_heads);
        Fact today = *fact;
        if (fact->kind != FACT_OBLIGATION)
            today.text = renamed(fact->text, renamings, &is_guess);
        if (fact->kind == FACT_INDEX || fact->kind == FACT_STORE)
            today.topic = renamed(fact->topic, renamings, &is_guess);
        if (fact->kind == FACT_LEG)
            today.topic = leg_topic_today(matching, place, fact->topic, &is_guess);
        Claim claim = claim_read(matching->subject, match.loop, today);
        claim.is_guess = is_guess || ((has_stand_in || matching->has_new_call) && strstr(fact->text, "\\writes")) ||
                         (has_stand_in && names_what_loop_lacks(matching->subject->analysis->flow, &claim));
        PUSH(*claims, claim);
    }
}

static bool mark_new_calls(Subject *subject, const Section *section) {
    bool has_any = false;
    EACH(block, subject->function->blocks) {
        EACH(statement, block->code) {
            const char *callee = listed_callee(statement);
            subject->is_new_call[statement->id] = callee && !names_include(section->callees, callee);
            has_any |= subject->is_new_call[statement->id];
        }
    }
    return has_any;
}

ClaimList claims_of_section(Subject *subject, const Section *section, bool is_guess) {
    bool is_same_shape = strcmp(section->shape, function_shape(subject->function)) == 0 &&
                         function_declarations(subject->function).count == section->variables.count;
    Matching matching = {subject, section, .is_same_shape = is_same_shape, .is_guess = is_guess};
    matching.matches = loops_match(subject->analysis->flow, section, is_same_shape, &matching.has_same_heads);
    matching.has_new_call = mark_new_calls(subject, section);
    ClaimList claims = {0};
    add_claims(&matching, NONE, section->facts, &claims);
    for (int i = 0; i < section->loops.count; i++) {
        FactList facts = section->loops.at[i].facts;
        if (matching.matches[i].loop != NONE)
            add_claims(&matching, i, facts, &claims);
        for (int f = 0; matching.matches[i].loop == NONE && f < facts.count; f++)
            PUSH(claims, ((Claim){facts.at[f], NONE, FACT_UNMATCHED, .block = NONE}));
    }
    return claims;
}
