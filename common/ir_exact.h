/* What a unit has for comparing two versions of its functions. docs/ir.md explains it, under "Exact bodies". */
#ifndef HOLDFAST_COMMON_IR_EXACT_H
#define HOLDFAST_COMMON_IR_EXACT_H

#include "common/ir.h"
#include "common/json_fields.h"

/* A field of the function's JSON, such as `digest`; NULL when it has none. */
static inline json_object *function_field(const Function *function, const char *field) {
    const Unit *unit = function->original->unit;
    json_object *json = json_item(json_field(unit->json, "functions"), (int)(function->original - unit->functions.at));
    return json_field(json, field);
}

static inline const char *function_text(const Function *function, const char *field) {
    return json_text(function_field(function, field), NULL);
}

/* Reads it into the current arena. On NULL, *error says why there is none. `inlines` tells whether it can stand in the
 * place of a call. */
Function *ir_read_exact_body(const Function *function, bool *inlines, const char **error);

#endif
