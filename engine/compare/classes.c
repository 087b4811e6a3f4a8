/* A Java class can change what a program does with no edit to any method, as when an enum's constants change places.
 * No run or proof compares that, so users are told of it. */
#include "engine/compare/private.h"

static int index_in(json_object *list, json_object *item) {
    for (int i = 0; i < json_count(list); i++) {
        if (json_object_equal(json_item(list, i), item))
            return i;
    }
    return NONE;
}

/* Of the items that both have. */
static bool is_reordered(json_object *old, json_object *new) {
    int last = NONE;
    for (int i = 0; i < json_count(new); i++) {
        int index = index_in(old, json_item(new, i));
        if (index != NONE && index < last)
            return true;
        last = index != NONE ? index : last;
    }
    return false;
}

static void compare_class(Comparison *comparison, const char *file, const char *name, json_object *old,
                          json_object *new) {
    if (is_reordered(json_field(old, "order"), json_field(new, "order")))
        note_not_compared(comparison, file, NULL,
                          arena_format("the order of the constants or static initialisers of `%s` has changed", name));
    if (!json_object_equal(json_field(old, "supertypes"), json_field(new, "supertypes")))
        note_not_compared(comparison, file, NULL, arena_format("the supertypes of `%s` have changed", name));
    if (!json_object_equal(json_field(old, "marks"), json_field(new, "marks")))
        note_not_compared(comparison, file, NULL,
                          arena_format("the annotations or transient fields of `%s` have changed", name));
}

void classes_note_edits(Comparison *comparison) {
    EACH(new, comparison->trees[NEW].program.units) {
        json_object *classes = json_field((*new)->json, "classes");
        if (!json_object_is_type(classes, json_type_object))
            continue;
        json_object_iter entry;
        json_object_object_foreachC(classes, entry) {
            json_object *earlier = NULL;
            EACH(old, comparison->trees[OLD].program.units)
                earlier = earlier ? earlier : json_field(json_field((*old)->json, "classes"), entry.key);
            if (earlier)
                compare_class(comparison, file_in(comparison, NEW, (*new)->file), entry.key, earlier, entry.val);
        }
    }
}
