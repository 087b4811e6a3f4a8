/* What `prove --emit` prints in place of results. */
#ifndef HOLDFAST_ENGINE_EVIDENCE_EVIDENCE_H
#define HOLDFAST_ENGINE_EVIDENCE_EVIDENCE_H

#include "engine/driver/driver.h"

typedef LIST(const char *) TextList;

/* A loop's lemmas that the source's names can state. */
TextList evidence_facts(const Analysis *analysis, int loop);
/* "FILE:LINE: FUNCTION", on one line and safe inside any comment. */
const char *evidence_place(Site site, int line);

void emit_dot(FILE *out, Analysis *analysis);
void emit_certificate(FILE *out, Analysis *analysis);
void emit_chc(FILE *out, Analysis *analysis);
void emit_acsl(FILE *out, Analysis *analysis);
void emit_witness(FILE *out, Analysis *analysis);
void emit_witness_end(FILE *out, const Driver *driver);

#endif
