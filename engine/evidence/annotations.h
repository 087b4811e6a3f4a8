/* ACSL and witnesses attach facts to a loop statement of the source, where Holdfast has them at a cycle of the IR. */
#ifndef HOLDFAST_ENGINE_EVIDENCE_ANNOTATIONS_H
#define HOLDFAST_ENGINE_EVIDENCE_ANNOTATIONS_H

#include "engine/checks/checks.h"

typedef struct {
    int line, column; /* of its keyword */
    int last_line;
    int header_line;    /* the last line of `while (…)` or `for (…)`; 0 when that has no condition, and for `do` */
    int condition_line; /* of a `do` loop's `while`; otherwise 0 */
    bool has_label;
} SourceLoop;

/* source_loops.c: for each loop of a linked function its statement, or NULL for one made by a macro or by goto. */
const SourceLoop **source_loops_find(const Flow *flow);

typedef struct {
    Site site; /* with the line of the loop's keyword */
    int column;
    TextList facts;
} Annotation;

typedef LIST(Annotation) AnnotationList;

typedef TextList FactWriter(Analysis *analysis, int loop, const SourceLoop *source);

/* In a whole program one loop may be inlined in several places. Only what holds of every copy is kept. */
void annotations_gather(Analysis *analysis, FactWriter *write_facts);
AnnotationList annotations_gathered(void);

/* Adds a formula's text, if the language and the names at the loop's head can say it. */
void annotation_add_fact(const Analysis *analysis, int loop, const Language *language, Term formula, TextList *facts);
/* The same for each of the loop's lemmas. */
TextList annotation_facts(const Analysis *analysis, int loop, const Language *language);

/* witness_facts.c */
FactWriter witness_facts;

#endif
