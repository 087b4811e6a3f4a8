/* A comparison breaks a fact only by a run of its own. It makes none where an edit has added or removed a loop, and its
 * search misses the inputs that fail `assert(3 * a + 7 * b != 1234567)`. The build's analysis may have refuted such an
 * obligation all the same, with a real input. This carries that over to the accepted fact. */
#include "engine/baseline/compare/comparison.h"

#include <string.h>

/* What the build found of the obligations of one kind in one place. */
typedef struct {
    int proved, refuted;
    const Decided *failure; /* the first refuted one */
    int block;              /* where that lies */
} Tally;

enum { ANY_LOOP = NONE - 1 };

/* The block of an obligation, if it lies directly in the loop with that head. Else NONE. */
static int block_of(const Flow *flow, int head, const Decided *obligation) {
    EACH(block, flow->function->blocks) {
        EACH(statement, block->code) {
            if (statement->op != OP_CHECK || statement->check != obligation->kind ||
                statement->site.line != obligation->line)
                continue;
            int loop = flow->loop_of[statement->block];
            if (head == ANY_LOOP || head == (loop == NONE ? NONE : flow->loops.at[loop].head))
                return statement->block;
        }
    }
    return NONE;
}

static Tally tally_of(const Flow *flow, int head, int kind, DecidedList obligations) {
    Tally tally = {0};
    EACH(obligation, obligations) {
        int block = (int)obligation->kind == kind ? block_of(flow, head, obligation) : NONE;
        if (block == NONE)
            continue;
        tally.proved += obligation->verdict == VERDICT_PROVED;
        if (obligation->verdict == VERDICT_REFUTED && tally.refuted++ == 0) {
            tally.failure = obligation;
            tally.block = block;
        }
    }
    return tally;
}

/* Of the whole function. */
static ObligationCount accepted_in_all(FactLineList facts, const char *kind) {
    ObligationCount sum = {0};
    EACH(fact, facts) {
        ObligationCount count;
        if (fact->kind == FACT_OBLIGATION && strcmp(fact->topic, kind) == 0 &&
            obligation_count_parse(fact->text, &count)) {
            sum.proved += count.proved;
            sum.open += count.open;
        }
    }
    return sum;
}

static void mark_broken(Judgement *judgement, Tally tally) {
    judgement->status = FACT_BROKEN;
    judgement->block = tally.block;
    judgement->line = tally.failure->line;
    judgement->inputs = tally.failure->inputs;
}

/* Obligations have no names, only counts. A proved one is among the refuted when more are refuted than were open, and
 * is taken to be when a proof has been lost too. Where the loop is gone or was guessed, the function's counts serve. */
void pair_add_refutations(const Pair *pair, JudgementList judgements) {
    FactLineList facts = section_facts(pair->section);
    for (int i = 0; i < facts.count && !pair->is_guess; i++) {
        Judgement *judgement = &judgements.at[i];
        FactStatus status = judgement->status;
        ObligationCount accepted;
        if (facts.at[i].kind != FACT_OBLIGATION || (status != FACT_UNPROVED && status != FACT_UNMATCHED) ||
            !obligation_count_parse(facts.at[i].text, &accepted) || accepted.proved == 0)
            continue;
        const char *kind = facts.at[i].topic;
        int head = judgement->head;
        if (status == FACT_UNMATCHED || judgement->is_guess) {
            head = ANY_LOOP;
            accepted = accepted_in_all(facts, kind);
        }
        Tally today = tally_of(flow_find_loops(pair->function), head, obligation_kind(kind), pair->obligations);
        bool has_lost_proof = status == FACT_UNPROVED && today.proved < accepted.proved;
        if (today.failure && (today.refuted > accepted.open || has_lost_proof))
            mark_broken(judgement, today);
    }
}
