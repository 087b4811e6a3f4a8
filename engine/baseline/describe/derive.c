/* Finds the facts to accept for a function: of each proposal, the first wording that can be proved. */
#include "engine/baseline/describe/describe.h"

#include <stdlib.h>
#include <string.h>

/* Invariants arrive as text, where `a == b` may mean equal modulo 2^32 or 2^64, because the variables wrap at that
 * width. This spells out that reading, with casts. */
static const char *as_congruence(const Procedure *procedure, const char *text, int bits) {
    const char *equals = strstr(text, " == ");
    const char *cast = language_wrapping_cast(procedure->analysis->language, bits);
    if (!equals || !cast || strpbrk(text, "|&"))
        return NULL;
    return arena_format("(%s) (%.*s) == (%s) (%s)", cast, (int)(equals - text), text, cast, equals + strlen(" == "));
}

static void propose_invariants(Procedure *procedure, int loop, InvariantList invariants, ProposalList *proposals) {
    Describer describer = {procedure, loop, loop, FACT_INVARIANT, "", proposals, {0}, false};
    int line = loop_line(procedure->function, procedure->analysis->flow->loops.at[loop].head);
    EACH(invariant, invariants) {
        /* A distance in bytes between pointers of two types would tie the fact to a struct's layout. */
        if (invariant->line != line || strstr(invariant->text, "(char *)"))
            continue;
        Proposal *proposal = proposal_begin(&describer);
        proposal_add(proposal, invariant->text);
        proposal_add(proposal, as_congruence(procedure, invariant->text, 32));
        proposal_add(proposal, as_congruence(procedure, invariant->text, 64));
    }
}

static int by_points(const void *left, const void *right) {
    const Proposal *x = left;
    const Proposal *y = right;
    int order = x->loop != y->loop ? x->loop - y->loop : (int)x->kind - (int)y->kind;
    order = order ? order : strcmp(x->topic, y->topic);
    return order ? order : strcmp(x->wordings.at[0], y->wordings.at[0]);
}

/* Round N tries the Nth wording of each proposal that is still unproved. Invariants may need each other to be
 * inductive, so all their wordings are tried in the first round. */
static void prove_proposals(Procedure *procedure, ProposalList all, FactLineList *facts) {
    ProposalList open = {0};
    EACH(proposal, all) {
        if (proposal->wordings.count > 0)
            PUSH(open, *proposal);
    }
    if (open.count > 1)
        qsort(open.at, (size_t)open.count, sizeof *open.at, by_points);
    for (int round = 0; open.count > 0; round++) {
        ClaimList claims = {0};
        IntList owners = {0};
        for (int i = 0; i < open.count; i++) {
            const Proposal *proposal = &open.at[i];
            int end = proposal->kind == FACT_INVARIANT ? proposal->wordings.count : round + 1;
            for (int w = round; w < end; w++) {
                FactLine fact = {proposal->kind, proposal->topic, proposal->wordings.at[w], 0};
                PUSH(claims, claim_read(procedure, proposal->loop, fact));
                PUSH(owners, i);
            }
        }
        claims_prove(procedure, claims);
        bool *is_done = NEW(bool, open.count);
        for (int i = 0; i < claims.count; i++) {
            const Claim *claim = &claims.at[i];
            if (claim->status != FACT_KEPT || is_done[owners.at[i]])
                continue;
            is_done[owners.at[i]] = true;
            if (claim->formula->kind != TERM_TRUE)
                PUSH(facts[claim->loop], claim->fact);
        }
        int kept = 0;
        for (int i = 0; i < open.count; i++) {
            if (!is_done[i] && open.at[i].kind != FACT_INVARIANT && round + 1 < open.at[i].wordings.count)
                open.at[kept++] = open.at[i];
        }
        open.count = kept;
    }
}

/* A person, or an earlier release, may have worded a fact differently. It is no new fact for that. */
static void keep_wording(Procedure *procedure, int loop, KeptFactList kept, FactLine *fact) {
    int head = loop == NONE ? NONE : procedure->analysis->flow->loops.at[loop].head;
    int later_loop = later_loop_of(procedure, loop, fact->kind, fact->topic);
    Term meaning = fact_read(procedure, loop, later_loop, fact->text);
    EACH(old, kept) {
        if (old->head == head && old->fact.kind == fact->kind && strcmp(old->fact.topic, fact->topic) == 0 &&
            fact_read(procedure, loop, later_loop, old->fact.text) == meaning) {
            fact->text = old->fact.text;
            return;
        }
    }
}

static void add_obligations(Procedure *procedure, int loop, FactLineList *facts) {
    for (int kind = CHECK_ASSERT; kind <= CHECK_LENGTH; kind++) {
        ObligationCount count = obligations_count(procedure, loop, (CheckKind)kind);
        if (count.proved > 0)
            PUSH(*facts, ((FactLine){FACT_OBLIGATION, CHECK_NAMES[kind], obligation_count_text(count), 0}));
    }
}

static bool has_shape(const Section *section, const char *shape) {
    for (int i = 0; section && i < section->loops.count; i++) {
        if (strcmp(section->loops.at[i].shape, shape) == 0)
            return true;
    }
    return false;
}

Section section_derive(Procedure *procedure, InvariantList invariants, KeptFactList kept, const Section *unchanged) {
    const Flow *flow = procedure->analysis->flow;
    ProposalList proposals = {0};
    bool *is_left_out = NEW(bool, flow->loops.count + 1) + 1;
    describe_results(procedure, &proposals);
    for (int loop = 0; loop < flow->loops.count; loop++) {
        is_left_out[loop] = has_shape(unchanged, loop_shape(flow, loop));
        if (!is_left_out[loop]) {
            propose_invariants(procedure, loop, invariants, &proposals);
            describe_loop(procedure, loop, &proposals);
        }
    }
    FactLineList *facts = NEW(FactLineList, flow->loops.count + 1) + 1; /* facts[NONE] are the function's own */
    prove_proposals(procedure, proposals, facts);
    for (int loop = NONE; loop < flow->loops.count; loop++) {
        EACH(fact, facts[loop])
            keep_wording(procedure, loop, kept, fact);
        if (!is_left_out[loop])
            add_obligations(procedure, loop, &facts[loop]);
        facts_sort(&facts[loop]);
    }
    Section section = {.shape = function_shape(procedure->function),
                       .variables = function_declarations(procedure->function),
                       .callees = function_callees(procedure->function),
                       .facts = facts[NONE]};
    IntList order = loops_in_source_order(flow);
    EACH(loop, order)
        PUSH(section.loops, ((LoopSection){loop_shape(flow, *loop), loop_depth(flow, *loop), loop_tests(flow, *loop),
                                           facts[*loop], 0}));
    return section;
}
