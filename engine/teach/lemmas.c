/* A loop's list of lemmas: adding, dropping, and finding the ones that others make needless. */
#include "engine/teach/teach.h"

/* Queries about products leave tables out, so what follows from one is still worth having. */
static bool makes_needless(Term known, Term formula) {
    return term_is_table(known) ? known == formula : term_subsumes(known, formula);
}

bool lemma_propose(Analysis *analysis, int loop, Term formula) {
    LoopFacts *facts = &analysis->loops[loop];
    if (formula->kind == TERM_TRUE || !term_is_over_variables(formula))
        return false;
    EACH(known, facts->lemmas) {
        if (known->status == LEMMA_PROVED ? makes_needless(known->formula, formula)
                                          : known->status == LEMMA_CANDIDATE && known->formula == formula)
            return false;
    }
    Term at_head = graph_instantiate(analysis->graph, loop, analysis->graph->loops[loop].head, formula);
    if (at_head->kind == TERM_TRUE)
        return false;
    PUSH(facts->lemmas, ((Lemma){.formula = formula, .at_head = at_head}));
    return true;
}

void lemma_drop(Analysis *analysis, int loop, Lemma *lemma) {
    lemma->status = LEMMA_DROPPED;
    analysis->loops[loop].revision++;
    if (analysis->budget.effort->pursues_obligations)
        term_list_add_once(&analysis->loops[loop].reserve, lemma->formula);
}

int lemmas_promote(LoopFacts *facts) {
    int proved = 0;
    int kept = 0;
    EACH(lemma, facts->lemmas) {
        if (lemma->status == LEMMA_DROPPED || lemma->is_implied)
            continue;
        proved += lemma->status == LEMMA_CANDIDATE;
        lemma->status = LEMMA_PROVED;
        facts->lemmas.at[kept++] = *lemma;
    }
    facts->lemmas.count = kept;
    return proved;
}

int lemma_cost(Term formula) {
    int cost = 0;
    TermList all = term_closure((TermList){&formula, 1, 1});
    EACH(part, all) {
        Term x = *part;
        if (x->kind == TERM_SYMBOL)
            cost += x->role == ROLE_ENTRY ? 5 : 3;
        else if (x->kind == TERM_SUM)
            cost += x->count + (wide_abs(x->constant) > 1);
        else if (x->kind != TERM_NOT)
            cost += x->kind == TERM_EQ ? -3 : x->kind == TERM_LE ? 1 : 8;
    }
    return cost;
}

/* Local search often misses counterexamples that involve quantifiers, products or long lists of cases, so its finding
 * none is trusted only for formulas without them. */
static bool is_plain(Term formula) {
    return !term_has_role(formula, ROLE_BOUND) && term_collect(formula, TERM_PRODUCT).count == 0 &&
           !term_is_table(formula);
}

static bool follows_from_others(Analysis *analysis, const LoopFacts *facts, const Lemma *lemma) {
    TermList others = {0};
    bool is_congruence = term_collect(lemma->formula, TERM_MOD).count > 0;
    EACH(other, facts->lemmas) {
        /* Given a hypothesis such as `i % 4 == 0`, local search seldom finds a state that meets it and breaks a bound,
         * so the bound would wrongly seem implied. Congruences are assumed only for other congruences. */
        if (!is_congruence && term_collect(other->formula, TERM_MOD).count > 0)
            continue;
        if (other != lemma && other->status != LEMMA_DROPPED && !other->is_implied && is_plain(other->formula))
            PUSH(others, other->formula);
    }
    return others.count > 0 && teacher_finds_plausible(analysis, others, lemma->formula);
}

/* Marks the candidates that others seem to imply, the hardest to read first, so that cvc5 need not prove them. Guessing
 * is safe: a marked candidate is neither assumed nor called proved, so a mistake only loses it. */
void lemmas_mark_implied(Analysis *analysis, int loop) {
    LoopFacts *facts = &analysis->loops[loop];
    EACH(lemma, facts->lemmas)
        lemma->is_implied = false;
    IntList costs = {0};
    EACH(lemma, facts->lemmas) {
        for (int i = 0; lemma->status == LEMMA_CANDIDATE && !lemma->is_implied && i < facts->lemmas.count; i++) {
            const Lemma *other = &facts->lemmas.at[i];
            lemma->is_implied = other != lemma && other->status != LEMMA_DROPPED && !other->is_implied &&
                                makes_needless(other->formula, lemma->formula);
        }
        bool is_open = lemma->status == LEMMA_CANDIDATE && !lemma->is_implied && is_plain(lemma->formula);
        PUSH(costs, is_open ? 100 + lemma_cost(lemma->formula) : 0);
    }
    for (;;) {
        int worst = 0;
        for (int i = 0; i < costs.count; i++)
            worst = costs.at[i] >= costs.at[worst] ? i : worst;
        if (costs.count == 0 || costs.at[worst] == 0)
            break;
        costs.at[worst] = 0;
        facts->lemmas.at[worst].is_implied = follows_from_others(analysis, facts, &facts->lemmas.at[worst]);
    }
}
