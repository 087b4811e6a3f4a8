/* Under the setting `unshared-heap`, what Java proofs take for granted is said beside their verdicts. */
#include "cli/prove/prove.h"
#include "cli/results.h"
#include "common/fs.h"

static const char assumption[] = "no other thread, and no reflection, writes a field or an array element";

static bool is_java(json_object *function) {
    return fs_has_suffix(results_text(function, "file"), ".java");
}

void java_note_assumption(json_object *results) {
    json_object *functions = json_field(results, "functions");
    for (int i = 0; i < json_count(functions); i++)
        if (is_java(json_item(functions, i)))
            json_object_object_add(results, "assumes", json_object_new_string(assumption));
}
