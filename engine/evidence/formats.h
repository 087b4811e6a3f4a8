/* The writer of each format, and what the writers share. */
#ifndef HOLDFAST_ENGINE_EVIDENCE_FORMATS_H
#define HOLDFAST_ENGINE_EVIDENCE_FORMATS_H

#include "engine/checks/checks.h"
#include "engine/link/link.h"

/* "FILE:LINE: FUNCTION", on one line and safe inside any comment. */
const char *evidence_place(Site site);

void emit_dot(FILE *out, Analysis *analysis);
void emit_certificate(FILE *out, Analysis *analysis);
void emit_chc(FILE *out, Analysis *analysis);
void emit_acsl(FILE *out, Analysis *analysis);
void emit_acsl_end(FILE *out, UnitList units);
void emit_witness(FILE *out, Analysis *analysis);
void emit_witness_end(FILE *out, UnitList units);

#endif
