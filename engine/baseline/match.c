/* Matches a section's variables and loops with those of today's function. An equal fingerprint settles both. Otherwise
 * names and order decide, and where that leaves a choice the match is a guess, against which no fact is called broken.
 */
#include "engine/baseline/claims.h"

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
    int loop;
    bool is_guess;
} LoopMatch;

static void match_remaining(const Flow *flow, const Section *section, IntList free_loops, LoopMatch *matches) {
    int left = 0;
    for (int i = 0; i < section->loops.count; i++)
        left += matches[i].loop == NONE;
    bool is_guess = left != free_loops.count;
    int next = 0;
    for (int i = 0; i < section->loops.count; i++) {
        int place = next;
        while (place < free_loops.count && loop_depth(flow, free_loops.at[place]) != section->loops.at[i].depth)
            place++;
        if (matches[i].loop != NONE)
            continue;
        is_guess |= place != next;
        if (place < free_loops.count) {
            matches[i] = (LoopMatch){free_loops.at[place], is_guess};
            next = place + 1;
        }
    }
}

static int count_shape(const Section *section, const char *shape) {
    int count = 0;
    EACH(loop, section->loops)
        count += strcmp(loop->shape, shape) == 0;
    return count;
}

/* Loops that look alike go by order, since an edit to one of them would shift the rest. */
static LoopMatch *match_loops(const Flow *flow, const Section *section, bool is_same_shape) {
    LoopMatch *matches = NEW(LoopMatch, section->loops.count);
    IntList order = loops_in_source_order(flow);
    const char **shapes = NEW(const char *, order.count);
    for (int i = 0; i < order.count; i++)
        shapes[i] = loop_shape(flow, order.at[i]);
    bool *is_taken = NEW(bool, order.count);
    for (int i = 0; i < section->loops.count; i++) {
        IntList alike = {0};
        for (int j = 0; j < order.count; j++) {
            if (strcmp(shapes[j], section->loops.at[i].shape) == 0)
                PUSH(alike, j);
        }
        bool is_unique = !is_same_shape && alike.count == 1 && count_shape(section, section->loops.at[i].shape) == 1;
        matches[i].loop = is_unique ? order.at[alike.at[0]] : NONE;
        if (is_unique)
            is_taken[alike.at[0]] = true;
    }
    IntList free_loops = {0};
    for (int j = 0; j < order.count; j++) {
        if (!is_taken[j])
            PUSH(free_loops, order.at[j]);
    }
    match_remaining(flow, section, free_loops, matches);
    return matches;
}

typedef struct {
    Subject *subject;
    const Section *section;
    const LoopMatch *matches;
    bool is_same_shape, is_guess;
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

/* `place` is the loop's in the section, or NONE for the function's own facts. */
static void add_claims(const Matching *matching, int place, FactList facts, ClaimList *claims) {
    LoopMatch match = place == NONE ? (LoopMatch){NONE, false} : matching->matches[place];
    RenamingList renamings = renamings_for(matching, match.loop);
    /* A fact that reaches up to the next loop's head changes its meaning when a loop comes or goes. */
    bool has_same_loops = matching->subject->order.count == matching->section->loops.count;
    EACH(fact, facts) {
        bool is_guess = matching->is_guess || match.is_guess || (!has_same_loops && fact->kind >= FACT_LEG);
        Fact today = *fact;
        if (fact->kind != FACT_OBLIGATION)
            today.text = renamed(fact->text, renamings, &is_guess);
        if (fact->kind == FACT_INDEX || fact->kind == FACT_STORE)
            today.topic = renamed(fact->topic, renamings, &is_guess);
        if (fact->kind == FACT_LEG)
            today.topic = leg_topic_today(matching, place, fact->topic, &is_guess);
        Claim claim = claim_read(matching->subject, match.loop, today);
        claim.is_guess = is_guess;
        PUSH(*claims, claim);
    }
}

ClaimList claims_of_section(Subject *subject, const Section *section, bool is_guess) {
    bool is_same_shape = strcmp(section->shape, function_shape(subject->function)) == 0 &&
                         function_declarations(subject->function).count == section->variables.count;
    Matching matching = {subject, section, match_loops(subject->analysis->flow, section, is_same_shape), is_same_shape,
                         is_guess};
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

void claims_drop_redefined(Subject *subject, ClaimList claims) {
    const Flow *flow = subject->analysis->flow;
    for (int loop = 0; loop < flow->loops.count; loop++) {
        for (int v = 0; v < subject->function->variables.count; v++) {
            if (!subject->keys[v] || !bits_has(flow->loops.at[loop].assigned, v) || !is_redefined(claims, loop, v))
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
