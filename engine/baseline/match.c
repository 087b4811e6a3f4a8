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
    bool has_same_heads; /* no loop has come, gone or been turned */
} Matching;

/* When a test moves to the other end of the body, the head stands for another moment. A body that is merely emptied has
 * its one test at both ends. */
static bool is_turned(LoopTests old, LoopTests now) {
    return old != now && !(old == TESTS_FIRST && now == TESTS_BOTH);
}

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
        claim.is_guess = is_guess;
        PUSH(*claims, claim);
    }
}

ClaimList claims_of_section(Subject *subject, const Section *section, bool is_guess) {
    bool is_same_shape = strcmp(section->shape, function_shape(subject->function)) == 0 &&
                         function_declarations(subject->function).count == section->variables.count;
    const Flow *flow = subject->analysis->flow;
    LoopMatch *matches = match_loops(flow, section, is_same_shape);
    Matching matching = {subject, section, matches, is_same_shape, is_guess, flow->loops.count == section->loops.count};
    for (int i = 0; i < section->loops.count; i++) {
        if (matches[i].loop != NONE && is_turned(section->loops.at[i].tests, loop_tests(flow, matches[i].loop))) {
            matches[i].is_guess = true;
            matching.has_same_heads = false;
        }
    }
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
