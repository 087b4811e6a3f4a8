/* What `prove --emit` prints in place of results. */
#ifndef HOLDFAST_ENGINE_EVIDENCE_EVIDENCE_H
#define HOLDFAST_ENGINE_EVIDENCE_EVIDENCE_H

#include "engine/driver/driver.h"

void emit_dot(FILE *out, const Driver *driver, Analysis *analysis);

#endif
