/* Ends a C driver with a test of what the old version returned, or left in memory. */
#include "cli/reproduce/draft.h"

#include <inttypes.h>
#include <string.h>

/* Of a pointer, a run knows only whether it is null. */
static const char *differs_from(Driver *driver, const char *actual, json_object *cell) {
    if (results_text_is(cell, "type", "ptr"))
        return arena_format("%s %s 0", actual, number_in(cell, "number") == 0 ? "!=" : "==");
    return arena_format("(unsigned long long)%s != (unsigned long long)%s", actual, c_value(driver, cell));
}

void c_expect(Driver *driver, TextList *calls) {
    json_object *expects = json_field(driver->draft->test_case, "expects");
    json_object *cell = json_item(json_field(expects, "cells"), 0);
    const char *last = calls->at[calls->count - 1];
    const char *call = arena_format("%.*s", (int)strlen(last) - 1, last);
    if (results_text_is(expects, "kind", "result")) {
        const char *text = results_text(expects, "text");
        const char *differs =
            text ? arena_format("__builtin_strcmp(%s, %s) != 0", call, text) : differs_from(driver, call, cell);
        calls->at[calls->count - 1] = arena_format("if (%s) return 1;", differs);
    } else if (results_text_is(expects, "kind", "memory")) {
        driver->needs_cells = true;
        const char *place = arena_format("HOLDFAST_AT(%s, %s, %" PRId64 ")", c_type(cell),
                                         driver->objects[number_in(cell, "argument")], number_in(cell, "offset"));
        lines_add(calls, "if (%s) return 1;", differs_from(driver, place, cell));
    }
}
