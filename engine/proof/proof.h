/* A proof is what a search found, in a form that another machine can check: each loop's lemmas, which obligations they
 * prove, and the runs that refute others. It has numbers only, no names or text. docs/cache.md gives the format. */
#ifndef HOLDFAST_ENGINE_PROOF_PROOF_H
#define HOLDFAST_ENGINE_PROOF_PROOF_H

#include "common/json_fields.h"
#include "engine/teach/teach.h"

enum {
    PROOF_VERSION = 1,
    PROOF_MAX_BYTES = 1 << 20,
    PROOF_MAX_LEMMAS = 512,      /* of one loop */
    PROOF_MAX_NODES = 4000,      /* of one lemma */
    PROOF_MAX_DEPTH = 40,        /* of one lemma */
    PROOF_MAX_RUN_INPUTS = 2000, /* that a run is given; it draws the rest from its seed */
};

/* NULL when the analysis exceeds a limit. The text is in the current arena. */
const char *proof_write(const Analysis *analysis);

typedef enum { PROOF_ADOPTED, PROOF_FOREIGN, PROOF_MALFORMED } ProofReading;

/* Gives an analysis that has just begun the proof's lemmas and verdicts. Runs are repeated here, so `refuted` is true;
 * nothing may be believed of the rest until proof_holds says so. On failure the analysis is of no further use. */
ProofReading proof_adopt(Analysis *analysis, const char *text, size_t size);

/* Whether cvc5 confirms that the lemmas are inductive together, and that they prove each `proved` obligation. */
bool proof_holds(Analysis *analysis);

/* formula.c: both give NULL for what is no formula over the function's variables, or exceeds a limit. */
json_object *formula_write(Term formula);
Term formula_read(const Analysis *analysis, json_object *json);

/* Large numbers are written as decimal strings. */
json_object *number_write(Wide number);
bool number_read(json_object *json, Wide *number);
/* A number from 0 to below `limit`, or NONE. */
int index_read(json_object *json, int limit);

#endif
