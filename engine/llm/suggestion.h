/* An assertion that a model wrote, and what became of it. */
#ifndef HOLDFAST_ENGINE_LLM_SUGGESTION_H
#define HOLDFAST_ENGINE_LLM_SUGGESTION_H

#include "common/json_fields.h"
#include "engine/link/link.h"

typedef enum {
    SUGGESTION_PENDING, /* not validated yet */
    SUGGESTION_INVALID,
    SUGGESTION_SUGGESTED,
    SUGGESTION_PROVED,
    SUGGESTION_FALSE,
    SUGGESTION_IMPLIED,
    SUGGESTION_SUPPRESSED,
    SUGGESTION_CONTRADICTED /* by a test */
} SuggestionStatus;

typedef struct {
    int slot;         /* an index into the source's slots, unless the suggestion is invalid */
    const char *text; /* one line, without `assert` or a final semicolon */
    int round;
    SuggestionStatus status;
    const char *cause, *reason; /* why it is invalid; docs/ir.md lists the causes */
    json_object *check;         /* fields to add to its check in the plan, or NULL */
} Suggestion;

typedef LIST(Suggestion) SuggestionList;

/* The function's `side.source`, or NULL. It must be one of its unit's own, not a copy. */
static inline json_object *llm_source(const Function *function) {
    json_object *functions = json_field(function->unit->json, "functions");
    json_object *json = json_item(functions, index_in_unit(function));
    return json_field(json_field(json, "side"), "source");
}

#endif
