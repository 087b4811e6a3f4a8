/* Adds a function's accepted facts to those that were just found for it. The file does not say which of them a person
 * wrote, so any that still holds stays, and each that goes is named. */
#include "engine/baseline/compare/comparison.h"

#include "common/text.h"

#include <string.h>

typedef struct {
    Compiled *compiled;
    Pair pair; /* with the section that is being made */
    Section section;
    const Section *old;
    bool is_same_code;
    NameList *notices;
} Inheritance;

static void drop(const Inheritance *inheritance, const FactLine *fact, const char *cause) {
    PUSH(*inheritance->notices,
         section_notice(inheritance->old, arena_format("dropped, %s", cause), fact_line_text(fact)));
}

static void drop_for_status(const Inheritance *inheritance, const FactLine *fact, FactStatus status) {
    drop(inheritance, fact, FACT_STATUS_NAMES[status]);
}

/* A loop has one count for each kind of obligation, so two counts of a kind are versions of one fact. */
static FactLine *find_version(FactLineList facts, const FactLine *fact) {
    EACH(other, facts) {
        if (other->kind == fact->kind && strcmp(other->topic, fact->topic) == 0 &&
            (fact->kind == FACT_OBLIGATION || text_is_same_but_for_blanks(other->text, fact->text)))
            return other;
    }
    return NULL;
}

/* Whether a fact of that kind was found which the accepted ones lack. */
static bool has_new_of_kind(FactLineList found, FactLineList accepted, FactKind kind) {
    EACH(fact, found) {
        if (fact->kind == kind && !find_version(accepted, fact))
            return true;
    }
    return false;
}

static void insert_in_order(FactLineList *facts, FactLine fact) {
    int place = 0;
    while (place < facts->count && facts_compare(&facts->at[place], &fact) < 0)
        place++;
    PUSH(*facts, fact);
    memmove(&facts->at[place + 1], &facts->at[place], sizeof fact * (size_t)(facts->count - 1 - place));
    facts->at[place] = fact;
}

/* One loop's accepted facts with today's names, and what a comparison said of each. */
typedef struct {
    FactLineList facts;
    FactStatus *statuses;
} Judged;

static Judged take_judgements(FactLineList facts, JudgementList judgements, int *place) {
    Judged judged = {.statuses = NEW(FactStatus, facts.count)};
    for (int i = 0; i < facts.count; i++) {
        const Judgement *judgement = &judgements.at[(*place)++];
        FactLine today = judgement->fact;
        today.line = facts.at[i].line;
        PUSH(judged.facts, today);
        judged.statuses[i] = judgement->status;
    }
    return judged;
}

/* The accepted facts keep their order, which may be a person's, and the new ones go among them. */
static FactLineList merge(const Inheritance *inheritance, Judged accepted, FactLineList found) {
    FactLineList merged = {0};
    for (int i = 0; i < accepted.facts.count; i++) {
        FactLine fact = accepted.facts.at[i];
        const FactLine *version = find_version(found, &fact);
        /* A field can be renamed without a change of the fingerprint. Its facts are then found under the new name. */
        bool is_superseded =
            accepted.statuses[i] == FACT_UNMATCHED && has_new_of_kind(found, accepted.facts, fact.kind);
        if (fact.kind == FACT_OBLIGATION && (version || !inheritance->is_same_code)) {
            if (!version || !text_is_same_but_for_blanks(version->text, fact.text))
                drop(inheritance, &fact, "counted anew");
            if (version)
                PUSH(merged, ((FactLine){fact.kind, fact.topic, version->text, fact.line}));
        } else if (!version && (accepted.statuses[i] == FACT_BROKEN || is_superseded)) {
            drop_for_status(inheritance, &fact, accepted.statuses[i]);
        } else {
            PUSH(merged, fact);
        }
    }
    EACH(fact, found) {
        if (!find_version(merged, fact))
            insert_in_order(&merged, *fact);
    }
    return merged;
}

/* The loop of the new section that each old one has become, or NULL. */
static LoopSection **match_loops(const Inheritance *inheritance) {
    const Flow *flow = flow_find_loops(inheritance->pair.function);
    bool has_same_heads;
    bool is_same_shape =
        inheritance->is_same_code && inheritance->old->variables.count == inheritance->section.variables.count;
    const LoopMatch *matches = loops_match(flow, inheritance->old, is_same_shape, &has_same_heads);
    IntList order = loops_in_source_order(flow);
    LoopSection **loops = NEW(LoopSection *, inheritance->old->loops.count);
    for (int i = 0; i < inheritance->old->loops.count; i++) {
        int place = int_list_find(order, matches[i].loop);
        if (place >= 0 && place < inheritance->section.loops.count)
            loops[i] = &inheritance->section.loops.at[place];
    }
    return loops;
}

static void merge_all(Inheritance *inheritance, JudgementList judgements) {
    const Section *old = inheritance->old;
    Section *section = &inheritance->section;
    int place = 0;
    section->line = old->line;
    section->facts = merge(inheritance, take_judgements(old->facts, judgements, &place), section->facts);
    LoopSection **loops = match_loops(inheritance);
    for (int i = 0; i < old->loops.count; i++) {
        Judged accepted = take_judgements(old->loops.at[i].facts, judgements, &place);
        if (loops[i]) {
            loops[i]->line = old->loops.at[i].line;
            loops[i]->facts = merge(inheritance, accepted, loops[i]->facts);
            continue;
        }
        EACH(fact, accepted.facts)
            drop(inheritance, fact, "its loop is gone");
    }
}

/* `accept` adds only proved facts. So if the code is unchanged, an unproved fact in the file was written by a person,
 * and stays unless it is broken. Once the code has changed, every unproved fact goes. */
static bool must_go(const Inheritance *inheritance, const FactLine *fact, FactStatus status) {
    bool is_accepted = fact->line > 0;
    return status == FACT_BROKEN || (status != FACT_KEPT && !(is_accepted && inheritance->is_same_code));
}

/* Removes the facts that must go, or only the broken ones. Their judgements begin at `*place`, which moves past them.
 */
static void sift_facts(const Inheritance *inheritance, FactLineList *facts, JudgementList judgements, int *place,
                       bool only_broken) {
    FactLineList left = {0};
    EACH(fact, *facts) {
        FactStatus status = judgements.at[(*place)++].status;
        if (only_broken ? status != FACT_BROKEN : !must_go(inheritance, fact, status))
            PUSH(left, *fact);
        else if (fact->line > 0)
            drop_for_status(inheritance, fact, status);
    }
    *facts = left;
}

static void note_open_facts(const Inheritance *inheritance, JudgementList judgements) {
    FactLineList facts = section_facts(&inheritance->section);
    for (int i = 0; i < facts.count; i++) {
        FactStatus status = judgements.at[i].status;
        if (status == FACT_KEPT)
            continue;
        const char *event = arena_format("stays, though %s", FACT_STATUS_NAMES[status]);
        PUSH(*inheritance->notices, section_notice(inheritance->old, event, fact_line_text(&facts.at[i])));
    }
}

/* Compares the new section as `diff` will, and returns whether every fact may stay. A comparison that finds a broken
 * fact does not try its hardest to prove the others, so broken ones go first. */
static bool sift(Inheritance *inheritance) {
    Section *section = &inheritance->section;
    JudgementList judgements = pair_compare(inheritance->compiled, &inheritance->pair, false);
    bool has_broken = false;
    for (int i = 0; i < judgements.count; i++)
        has_broken |= judgements.at[i].status == FACT_BROKEN;
    int place = 0;
    sift_facts(inheritance, &section->facts, judgements, &place, has_broken);
    EACH(loop, section->loops)
        sift_facts(inheritance, &loop->facts, judgements, &place, has_broken);
    bool is_stable = section_facts(section).count == place;
    if (is_stable)
        note_open_facts(inheritance, judgements);
    return is_stable;
}

static void forget_lines(Section *section) {
    section->line = 0;
    EACH(fact, section->facts)
        fact->line = 0;
    EACH(loop, section->loops) {
        loop->line = 0;
        EACH(fact, loop->facts)
            fact->line = 0;
    }
}

Section pair_inherit(Compiled *compiled, const Pair *pair, NameList *notices) {
    Inheritance inheritance = {compiled, *pair, pair_derive(compiled, pair, NULL), pair->section, .notices = notices};
    forget_lines(&inheritance.section);
    if (!pair->section)
        return inheritance.section;
    inheritance.is_same_code = strcmp(pair->section->shape, pair->shape) == 0;
    JudgementList judgements = pair_compare(compiled, pair, false);
    merge_all(&inheritance, judgements);
    inheritance.pair.section = &inheritance.section;
    inheritance.pair.is_guess = false;
    while (!sift(&inheritance))
        continue;
    return inheritance.section;
}
