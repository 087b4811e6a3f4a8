/* A copy of a function with a block of its own at each place where a suggestion would run. The function itself, and so
 * its method hash and its outcome, never depend on a model. */
#ifndef HOLDFAST_ENGINE_LLM_PROBE_H
#define HOLDFAST_ENGINE_LLM_PROBE_H

#include "engine/driver/driver.h"
#include "engine/llm/formula/formula.h"

/* A suggestion that has been read. */
typedef struct {
    const Formula *formula;
    json_object *slot;
    /* Filled in. Each block holds one call that does nothing, whose arguments are the formula's reads. There is none
     * when the slot has no place in the IR. */
    IntList blocks;
} Probe;

typedef LIST(Probe) ProbeList;

/* What the copy needs beyond the current arena's life. Call it first, in the arena that holds the units. */
void probes_prepare(Driver *driver, const Function *function);

/* The linked copy, whose own obligations are silent. */
const Function *probes_insert(const Driver *driver, const Function *function, ProbeList probes);

/* The values at a probe, by variable, from the arguments of its call. */
Valuation probe_valuation(const Function *function, const Statement *call, const Term *arguments);

/* safety.c. No cause when the probe may read all that it names. */
Refusal probe_safety(const Function *probed, const Probe *probe);

#endif
