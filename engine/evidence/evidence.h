/* What `prove --emit` prints, on standard output, in place of results. */
#ifndef HOLDFAST_ENGINE_EVIDENCE_EVIDENCE_H
#define HOLDFAST_ENGINE_EVIDENCE_EVIDENCE_H

#include "engine/analysis.h"
#include "engine/link/link.h"

/* What is wrong with a format's name, or NULL. The functions below need a right one. */
const char *emit_problem(const char *name);

void emit_begin(const char *name);
void emit_evidence(const char *name, Analysis *analysis);
void emit_end(const char *name, UnitList units);

#endif
