/* A proof that another solver can confirm: the establishment and preservation of every lemma, and every proved
 * obligation, each as a query of its own that must be unsatisfiable. Nothing is sliced away. */
#include "engine/evidence/evidence.h"
#include "engine/solver/smtlib.h"

static void write_check(FILE *out, Query query) {
    TermList roots = {0};
    EACH(hypothesis, query.hypotheses)
        PUSH(roots, *hypothesis);
    PUSH(roots, term_not(query.goals.at[0]));
    smtlib_define(out, roots, query.products_are_unknowns);
    EACH(root, roots) {
        fputs("(assert ", out);
        smtlib_name(out, *root);
        fputs(")\n", out);
    }
    fputs("(check-sat)\n(reset)\n", out);
}

/* A nonlinear step that cvc5 took with products as unknowns is written so, after a check of each identity it used. */
static bool write_linearised(FILE *out, Analysis *analysis, Query query) {
    Query split = query_split_products(query);
    Query linear;
    if (!teacher_linear_proof(analysis, split, &linear))
        return false;
    TermList identities = linear.hypotheses;
    identities.count -= split.hypotheses.count;
    EACH(identity, identities) {
        if ((*identity)->kind != TERM_TRUE)
            write_check(out, (Query){.goals = {identity, 1, 1}});
    }
    write_check(out, linear);
    return true;
}

static void write_step(FILE *out, Analysis *analysis, Question question, const char *title) {
    Query query = question_in_full(analysis, &question);
    instantiate_quantifiers(&query);
    query_add_facts(&query, true);
    fprintf(out, "; %s\n", title);
    if (!query_is_nonlinear(query) || !write_linearised(out, analysis, query))
        write_check(out, query);
}

static void write_loop(FILE *out, Analysis *analysis, int loop) {
    const LoopNode *node = &analysis->graph->loops[loop];
    int head = analysis->flow->loops.at[loop].head;
    const char *place = evidence_place(analysis->function->blocks.at[head].site, loop_line(analysis->function, head));
    TextList facts = evidence_facts(analysis, loop);
    EACH(fact, facts)
        fprintf(out, "; %s: invariant %s\n", place, *fact);
    EACH(lemma, analysis->loops[loop].lemmas) {
        for (int is_preservation = 0; is_preservation < 2; is_preservation++) {
            Question question = question_of_loop(analysis, loop, is_preservation);
            if (!question.path)
                continue;
            PUSH(question.goals,
                 graph_instantiate(analysis->graph, loop, is_preservation ? node->back : node->start, lemma->formula));
            int number = (int)(lemma - analysis->loops[loop].lemmas.at) + 1;
            if (is_preservation || question.goals.at[0]->kind != TERM_TRUE)
                write_step(out, analysis, question,
                           arena_format("%s: %s of lemma %d", place, is_preservation ? "preservation" : "establishment",
                                        number));
        }
    }
}

void emit_certificate(FILE *out, Analysis *analysis) {
    for (int loop = 0; loop < analysis->flow->loops.count; loop++)
        write_loop(out, analysis, loop);
    EACH(finding, analysis->findings) {
        Site site = finding->statement->site;
        const char *title = arena_format("%s: %s", evidence_place(site, site.line), CHECK_NAMES[finding->kind]);
        if (finding->verdict != VERDICT_PROVED)
            fprintf(out, "; %s is %s, and not certified\n", title, VERDICT_NAMES[finding->verdict]);
        else if (finding->obligation)
            write_step(out, analysis, question_of_obligation(analysis, finding->obligation), title);
        else
            fprintf(out,
                    "; %s lies behind a condition that is constantly false\n(assert false)\n(check-sat)\n(reset)\n",
                    title);
    }
}
