/* A comparison breaks a fact only by a run of its own. It makes none where an edit has added or removed a loop, and its
 * search misses the inputs that fail `assert(3 * a + 7 * b != 1234567)`. The build's analysis may have refuted such an
 * obligation all the same, with a real input. This carries that over to the accepted fact. */
#include "engine/baseline/compare/comparison.h"

#include <string.h>

/* What the build found of the obligations of one kind in one place. */
typedef struct {
    int proved, refuted;
    json_object *failure; /* the first refuted one */
    int block;            /* where that lies */
} Tally;

enum { ANY_LOOP = NONE - 1 };

/* The block of an obligation in the results, if it lies directly in the loop with that head. Else NONE. */
static int block_of(const Flow *flow, int head, int kind, json_object *obligation) {
    EACH(block, flow->function->blocks) {
        EACH(statement, block->code) {
            if (statement->op != OP_CHECK || (int)statement->check != kind ||
                statement->site.line != json_int(json_field(obligation, "line"), 0))
                continue;
            int loop = flow->loop_of[statement->block];
            if (head == ANY_LOOP || head == (loop == NONE ? NONE : flow->loops.at[loop].head))
                return statement->block;
        }
    }
    return NONE;
}

static bool has_text(json_object *object, const char *key, const char *text) {
    return strcmp(json_text(json_field(object, key), ""), text) == 0;
}

static Tally tally_of(const Flow *flow, int head, const char *kind, json_object *obligations) {
    Tally tally = {0};
    for (int i = 0; i < json_count(obligations); i++) {
        json_object *obligation = json_item(obligations, i);
        int block = has_text(obligation, "kind", kind) ? block_of(flow, head, obligation_kind(kind), obligation) : NONE;
        if (block == NONE)
            continue;
        tally.proved += has_text(obligation, "verdict", "proved");
        if (has_text(obligation, "verdict", "refuted") && tally.refuted++ == 0) {
            tally.failure = obligation;
            tally.block = block;
        }
    }
    return tally;
}

/* Of the whole function. */
static ObligationCount accepted_in_all(FactList facts, const char *kind) {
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

static void mark_broken(json_object *verdict, Tally tally) {
    json_set_int(verdict, "status", FACT_BROKEN);
    json_set_int(verdict, "block", tally.block);
    json_set_int(verdict, "line", json_int(json_field(tally.failure, "line"), 0));
    json_set_object(verdict, "values");
    json_object_object_add(verdict, "inputs", json_object_get(json_field(tally.failure, "inputs")));
}

/* Obligations have no names, only counts. A proved one is among the refuted when more are refuted than were open, and
 * is taken to be when a proof has been lost too. Where the loop is gone or was guessed, the function's counts serve. */
void pair_add_refutations(const Compiled *compiled, const Pair *pair, json_object *verdicts) {
    json_object *results = json_item(json_field(compiled->results, "functions"), (int)(pair - compiled->pairs.at));
    FactList facts = section_facts(pair->section);
    for (int i = 0; i < facts.count && !pair->is_guess; i++) {
        json_object *verdict = json_item(verdicts, i);
        FactStatus status = verdict_status(verdict);
        ObligationCount accepted;
        if (facts.at[i].kind != FACT_OBLIGATION || (status != FACT_UNPROVED && status != FACT_UNMATCHED) ||
            !obligation_count_parse(facts.at[i].text, &accepted) || accepted.proved == 0)
            continue;
        const char *kind = facts.at[i].topic;
        int head = json_int(json_field(verdict, "head"), NONE);
        if (status == FACT_UNMATCHED || json_flag(verdict, "guess")) {
            head = ANY_LOOP;
            accepted = accepted_in_all(facts, kind);
        }
        Tally today = tally_of(flow_find_loops(pair->function), head, kind, json_field(results, "obligations"));
        bool has_lost_proof = status == FACT_UNPROVED && today.proved < accepted.proved;
        if (today.refuted > accepted.open || (today.refuted > 0 && has_lost_proof))
            mark_broken(verdict, today);
    }
}
