/* Ends a JUnit test with a test of what the old version returned, threw, or left in an object. */
#include "cli/reproduce/draft.h"

#include <inttypes.h>
#include <string.h>

/* Of a reference, a run knows only whether it is null. */
static const char *assertion(const char *actual, json_object *cell) {
    int64_t number = number_in(cell, "number");
    if (results_text_is(cell, "type", "ptr"))
        return arena_format("org.junit.Assert.%s(%s);", number == 0 ? "assertNull" : "assertNotNull", actual);
    return arena_format("org.junit.Assert.assertEquals(%" PRId64 "L, number(%s));", number, actual);
}

/* NULL when a test cannot read it. */
static const char *place_of(JavaTest *test, json_object *cell) {
    int number = (int)number_in(cell, "argument");
    const char *object = test->objects[number];
    const char *global = results_text(draft_part(test->draft, "objects", number), "global");
    const char *path = json_text(json_field(cell, "path"), "");
    if (global && strchr(global, '.')) {
        const char *owner = arena_format("%.*s", (int)(strrchr(global, '.') - global), global);
        return arena_format("field(%s.class, \"%s\").get(null)", java_class(test->draft, owner),
                            draft_symbol(test->draft, strrchr(global, '.') + 1, false));
    }
    if (object && java_index(cell) >= 0)
        return arena_format("java.lang.reflect.Array.get(%s, %" PRId64 ")", object, java_index(cell));
    if (object && path[0] == '.' && number_in(cell, "offset") > 0 && !strchr(path, '('))
        return arena_format("field(%s.getClass(), \"%s\").get(%s)", object, draft_symbol(test->draft, path + 1, false),
                            object);
    return NULL;
}

void java_expect(JavaTest *test) {
    json_object *expects = json_field(test->draft->test_case, "expects");
    json_object *cell = json_item(json_field(expects, "cells"), 0);
    const char *text = results_text(expects, "text");
    const char **last = &test->statements.at[test->statements.count - 1];
    const char *call = arena_format("%.*s", (int)strlen(*last) - 1, *last);
    if (results_text_is(expects, "kind", "exception")) {
        *last = arena_format("String thrown = \"nothing\";\n        try { %s } catch (Throwable caught) { thrown = "
                             "caught.getClass().getSimpleName(); }",
                             *last);
        lines_add(&test->statements, "org.junit.Assert.assertEquals(\"%s\", thrown);",
                  draft_symbol(test->draft, text, false));
    } else if (results_text_is(expects, "kind", "result")) {
        *last = text ? arena_format("org.junit.Assert.assertEquals(%s, %s);", text, call) : assertion(call, cell);
    } else if (results_text_is(expects, "kind", "memory") && place_of(test, cell)) {
        test->needs_field |= word_starts_with(place_of(test, cell), "field(");
        PUSH(test->statements, assertion(place_of(test, cell), cell));
    } else if (results_text_is(expects, "kind", "memory")) {
        draft_give_up(test->draft, "a test cannot read what differs, which lies inside an object of the JDK");
    }
}
