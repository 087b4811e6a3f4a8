/* Groups the open obligations by their reason. Hundreds often wait for one fact, such as the size of one buffer. */
#include "cli/check/check.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *text;
    int count, function_count;
    int position;                  /* among the causes as they were met, which decides among equals */
    json_object *function, *first; /* where it was first met */
    const json_object *last_function;
} Cause;

typedef LIST(Cause) Causes;

/* "The value at line 12" is another one in each file. */
static const char *key_of(json_object *function, const char *text) {
    return strstr(text, "line ") ? arena_format("%s\n%s", results_text(function, "file"), text) : text;
}

static void add_obligation(Causes *causes, json_object *positions, json_object *function, json_object *obligation) {
    const char *text = json_text(json_field(obligation, "reason"), "no reason is given");
    const char *key = key_of(function, text);
    int position = json_int(json_field(positions, key), causes->count);
    if (position >= causes->count || causes->count == 0) {
        json_set_int(positions, key, position);
        PUSH(*causes, ((Cause){text, .position = position, .function = function, .first = obligation}));
    }
    Cause *cause = &causes->at[position];
    cause->count++;
    cause->function_count += cause->last_function != function;
    cause->last_function = function;
}

static int commonest_first(const void *left_item, const void *right_item) {
    const Cause *left = left_item;
    const Cause *right = right_item;
    return left->count != right->count ? right->count - left->count : left->position - right->position;
}

json_object *causes_gather(json_object *functions) {
    Causes causes = {0};
    json_object *positions = json_object_new_object();
    for (int i = 0; i < json_count(functions); i++) {
        json_object *obligations = json_field(json_item(functions, i), "obligations");
        for (int j = 0; j < json_count(obligations); j++) {
            if (results_text_is(json_item(obligations, j), "verdict", "unknown"))
                add_obligation(&causes, positions, json_item(functions, i), json_item(obligations, j));
        }
    }
    json_object_put(positions);
    if (causes.count > 0)
        qsort(causes.at, (size_t)causes.count, sizeof *causes.at, commonest_first);

    json_object *list = json_object_new_array();
    EACH(cause, causes) {
        json_object *json = json_append_object(list);
        json_set_text(json, "cause", cause->text);
        json_set_int(json, "count", cause->count);
        json_set_int(json, "functions", cause->function_count);
        json_set_text(json, "function", results_text(cause->function, "name"));
        json_set_text(json, "file", results_text(cause->function, "file"));
        json_set_int(json, "line", results_line(cause->first));
    }
    return list;
}
