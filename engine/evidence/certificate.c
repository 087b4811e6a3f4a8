/* A proof that another solver can confirm: the establishment and preservation of every lemma, and every proved
 * obligation, each as a query of its own that must be unsatisfiable. Nothing is sliced away. Each query stands
 * after a `push`, which keeps z3 from solving bounded integers bit by bit. */
#include "engine/evidence/annotations.h"
#include "engine/evidence/formats.h"
#include "engine/solver/smtlib.h"

#define END_OF_CHECK "(check-sat)\n(reset)\n(push 1)\n"

/* A number that wraps at most once is written as a choice, which z3 finds far easier than a remainder of one. */
static Term wrap_as_choice(Term x, void *context) {
    (void)context;
    if (x->kind != TERM_MOD || x->constant < INT32_MAX || x->parts[0]->low < -x->constant ||
        x->parts[0]->high >= 2 * x->constant)
        return NULL;
    Term inside = x->parts[0];
    Term above = term_ite(term_lt(inside, term_constant(x->constant)), inside, term_offset(inside, -x->constant));
    return term_ite(term_lt(inside, term_constant(0)), term_offset(inside, x->constant), above);
}

static void write_check(FILE *out, Query query) {
    query.hypotheses.count -= query.congruence_count;
    TermList roots = {0};
    EACH(hypothesis, query.hypotheses)
        PUSH(roots, *hypothesis);
    PUSH(roots, term_not(query.goals.at[0]));
    if (!query.products_are_unknowns)
        term_rewrite_all(roots, wrap_as_choice, NULL);
    smtlib_define(out, roots, query.products_are_unknowns);
    EACH(root, roots) {
        fputs("(assert ", out);
        smtlib_name(out, *root);
        fputs(")\n", out);
    }
    fputs(END_OF_CHECK, out);
}

/* The laws that engine/solver/products.c makes instances of. */
static void write_laws(FILE *out) {
    static const char *const laws[] = {
        "(=> (or (= x 0) (= y 0)) (= (* x y) 0))",
        "(and (<= x (* x x)) (<= (- x) (* x x)))",
        "(=> (and (>= x 0) (>= y 0)) (>= (* x y) 0))",
        "(=> (and (>= x 1) (>= y 1)) (<= (+ x y) (+ (* x y) 1)))",
        "(=> (and (>= z 0) (<= (+ x 1) y)) (<= (+ (* z x) z) (* z y)))",
        "(=> (= x y) (= (* z x) (* z y)))",
    };
    static bool are_written;
    for (size_t i = 0; !are_written && i < sizeof laws / sizeof *laws; i++) {
        fprintf(out,
                "; a law of products\n(declare-const x Int)(declare-const y Int)(declare-const z Int)\n"
                "(assert (not %s))\n" END_OF_CHECK,
                laws[i]);
    }
    are_written = true;
}

static void write_expansions(FILE *out, TermList multiplied) {
    TermList roots = {0};
    for (int i = 0; i < multiplied.count; i += 2) {
        PUSH(roots, multiplied.at[i]);
        PUSH(roots, multiplied.at[i + 1]);
        PUSH(roots, term_multiply(multiplied.at[i], multiplied.at[i + 1]));
    }
    if (roots.count == 0)
        return;
    fputs("; products that the next step multiplies out\n", out);
    smtlib_define(out, roots, false);
    fputs("(assert (not (and true", out);
    for (int i = 0; i < roots.count; i++) {
        static const char *const before[] = {"\n  (= 0 (- (* ", " ", ") "};
        fputs(before[i % 3], out);
        smtlib_name(out, roots.at[i]);
        fputs(i % 3 == 2 ? "))" : "", out);
    }
    fputs(")))\n" END_OF_CHECK, out);
}

/* A step that cvc5 took with monomials as unknowns is written so, after what justifies its facts about them. */
static bool write_linearised(FILE *out, Analysis *analysis, Query query) {
    Query linear;
    if (!teacher_linear_proof(analysis, query_split_products(query), &linear))
        return false;
    write_laws(out);
    write_expansions(out, linear.multiplied);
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
    int head = analysis->flow->loops.at[loop].head;
    const char *place = evidence_place(loop_site(analysis->function, head));
    TextList facts = annotation_facts(analysis, loop, analysis->language);
    EACH(fact, facts)
        fprintf(out, "; %s: invariant %s\n", place, *fact);
    EACH(lemma, analysis->loops[loop].lemmas) {
        for (int is_preservation = 0; is_preservation < 2; is_preservation++) {
            Question question = question_of_loop(analysis, loop, is_preservation);
            if (!question.path)
                continue;
            PUSH(question.goals, goal_of_lemma(analysis, loop, is_preservation, lemma->formula));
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
        const char *title = arena_format("%s: %s", evidence_place(site), CHECK_NAMES[finding->kind]);
        if (finding->verdict != VERDICT_PROVED)
            fprintf(out, "; %s is %s, and not certified\n", title, VERDICT_NAMES[finding->verdict]);
        else if (finding->obligation)
            write_step(out, analysis, question_of_obligation(analysis, finding->obligation), title);
        else
            fprintf(out, "; %s lies behind a condition that is constantly false\n(assert false)\n" END_OF_CHECK, title);
    }
}
