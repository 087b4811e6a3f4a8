/* A run's inputs, or the values that broke a fact, by their names in the source. */
#ifndef HOLDFAST_ENGINE_OUTCOME_BINDINGS_H
#define HOLDFAST_ENGINE_OUTCOME_BINDINGS_H

#include "engine/codec.h"

typedef struct {
    const char *name;
    const char *text; /* for a pointer, whose number is made up; otherwise NULL */
    Wide number;
} Binding;

typedef LIST(Binding) BindingList;

/* A name that is taken becomes `name #2`. */
void bindings_add(BindingList *bindings, Binding binding);
/* As in `i = 4, p = NULL`. */
const char *bindings_text(BindingList bindings);
json_object *number_json(Wide number);
json_object *bindings_json(BindingList bindings);
BindingList bindings_of_json(json_object *json);
void bindings_code(Codec *codec, BindingList *bindings);

#endif
