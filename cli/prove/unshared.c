/* Any Java field or array element may be written by another thread, so a plain proof knows nothing of them. A second
 * look assumes that none is. A failure that it finds is real, and a proof is reported with its assumption. */
#include "cli/prove/prove.h"
#include "cli/results.h"
#include "common/fs.h"

static const char assumption[] = "no other thread, and no reflection, writes a field or an array element";

static bool is_java(json_object *function) {
    return fs_has_suffix(results_text(function, "file"), ".java");
}

bool java_has_open_obligations(json_object *results) {
    json_object *functions = json_field(results, "functions");
    for (int i = 0; i < json_count(functions); i++) {
        json_object *function = json_item(functions, i);
        if (is_java(function) && results_count(function, NULL, "unknown") > 0)
            return true;
    }
    return false;
}

static bool same_place(json_object *first, json_object *second, const char *name) {
    return results_line(first) == results_line(second) && results_text_is(second, name, results_text(first, name));
}

/* Obligations are matched by position, so both lists must name the same ones. */
static bool same_obligations(json_object *first, json_object *second) {
    bool same = json_count(first) == json_count(second);
    for (int i = 0; same && i < json_count(first); i++)
        same = same_place(json_item(first, i), json_item(second, i), "kind");
    return same;
}

static void merge_obligation(json_object *results, json_object *obligation, json_object *unshared) {
    if (results_text_is(unshared, "verdict", "proved"))
        json_object_object_add(obligation, "holds_if", json_object_new_string(assumption));
    if (!results_text_is(unshared, "verdict", "refuted"))
        return;
    json_object_object_add(obligation, "verdict", json_object_new_string("refuted"));
    json_object_object_del(obligation, "reason");
    json_object_object_del(obligation, "fails_from");
    static const char *const evidence[] = {"inputs", "index", "limit", "trace", NULL};
    for (const char *const *name = evidence; *name; name++)
        if (json_field(unshared, *name))
            json_object_object_add(obligation, *name, json_object_get(json_field(unshared, *name)));
    if (results_text_is(obligation, "kind", "assert"))
        json_object_object_add(results, "verdict", json_object_new_string("refuted"));
}

static void merge_function(json_object *results, json_object *function, json_object *unshared) {
    json_object *own = json_field(function, "obligations");
    json_object *other = json_field(unshared, "obligations");
    if (!same_place(function, unshared, "name") || !same_obligations(own, other))
        return;
    for (int i = 0; i < json_count(own); i++)
        if (results_text_is(json_item(own, i), "verdict", "unknown"))
            merge_obligation(results, json_item(own, i), json_item(other, i));
}

void java_merge_unshared(json_object *results, json_object *unshared) {
    json_object *own = json_field(results, "functions");
    json_object *other = json_field(unshared, "functions");
    if (json_count(own) != json_count(other))
        return;
    for (int i = 0; i < json_count(own); i++)
        if (is_java(json_item(own, i)))
            merge_function(results, json_item(own, i), json_item(other, i));
}

void java_note_assumption(json_object *results) {
    json_object *functions = json_field(results, "functions");
    for (int i = 0; i < json_count(functions); i++)
        if (is_java(json_item(functions, i)))
            json_object_object_add(results, "assumes", json_object_new_string(assumption));
}
