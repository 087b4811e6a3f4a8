/* A failure may rest on what `getchar` or `read` delivers. The linker's --wrap sends such calls to a stand-in, which
 * gives the run's replies in order. One shape serves all: results and the first arguments travel in registers. */
#include "cli/reproduce/draft.h"

#include <inttypes.h>
#include <string.h>

enum { ARGUMENTS = 12 };

static const char *callee_of(json_object *reply) {
    const char *callee = json_text(json_field(reply, "callee"), "");
    return word_starts_with(callee, "__builtin_") ? callee + strlen("__builtin_") : callee;
}

static const char *argument_name(Draft *draft, int64_t position, int *count) {
    if (position >= ARGUMENTS)
        draft_give_up(draft, "it needs input through argument %" PRId64 " of a call", position + 1);
    else if (position >= *count)
        *count = (int)position + 1;
    return arena_format("holdfast_%" PRId64, position);
}

static TextList statements_of(Driver *driver, json_object *reply, int *arguments) {
    TextList statements = {0};
    json_object *cells = json_field(reply, "cells");
    for (int i = 0; i < json_count(cells); i++) {
        const char *pointer = argument_name(driver->draft, number_in(json_item(cells, i), "argument"), arguments);
        PUSH(statements, c_store(driver, pointer, json_item(cells, i)));
    }
    if (json_field(reply, "fills"))
        lines_add(&statements, "__builtin_memset(%s, 'a', %" PRId64 "); /* as much as was asked for */",
                  argument_name(driver->draft, number_in(reply, "fills"), arguments), number_in(reply, "size"));
    lines_add(&statements, "return %s%s;", results_text_is(reply, "type", "ptr") ? "(long)" : "",
              c_value(driver, reply));
    return statements;
}

static void add_stand_in(Driver *driver, const char *callee, TextList *lines) {
    TextList bodies = {0};
    int arguments = 0;
    for (int i = 0; draft_part(driver->draft, "replies", i); i++) {
        json_object *reply = draft_part(driver->draft, "replies", i);
        if (strcmp(callee_of(reply), callee) == 0)
            PUSH(bodies, texts_joined(statements_of(driver, reply, &arguments), "\n        "));
    }
    TextList parameters = {0};
    for (int i = 0; i < arguments; i++)
        lines_add(&parameters, "void *holdfast_%d", i);
    const char *name =
        *callee ? arena_format("__wrap_%s", draft_symbol(driver->draft, callee, false)) : "holdfast_callback";
    lines_add(lines, "long long %s(%s) {", name, arguments > 0 ? texts_joined(parameters, ", ") : "void");
    lines_add(lines, "    static int holdfast_calls;\n    switch (holdfast_calls++) {");
    for (int first = 0, last = 0; first < bodies.count; first = ++last) {
        while (last + 1 < bodies.count && strcmp(bodies.at[first], bodies.at[last + 1]) == 0)
            last++;
        lines_add(lines, "    case %d%s:\n        %s", first, last > first ? arena_format(" ... %d", last) : "",
                  bodies.at[first]);
    }
    lines_add(lines, "    }\n    return 0;\n}\n");
}

/* ASan makes a block of no bytes one byte long. */
static void add_allocators(Driver *driver, TextList *lines) {
    static const struct {
        const char *name, *parameters, *arguments, *size;
    } allocators[] = {{"malloc", "__SIZE_TYPE__ size", "size", "size"},
                      {"calloc", "__SIZE_TYPE__ count, __SIZE_TYPE__ size", "count, size", "count && size"}};

    for (size_t i = 0; i < sizeof allocators / sizeof *allocators; i++) {
        const char *name = allocators[i].name;
        if (texts_have(driver->wrapped, name))
            continue;
        PUSH(driver->wrapped, name);
        lines_add(lines, "void *__real_%s(%s);", name, allocators[i].parameters);
        lines_add(lines, "void *__wrap_%s(%s) {", name, allocators[i].parameters);
        lines_add(lines, "    return holdfast_exactly(__real_%s(%s), %s);\n}\n", name, allocators[i].arguments,
                  allocators[i].size);
    }
}

TextList c_stand_ins(Driver *driver) {
    TextList lines = {0};
    if (driver->needs_callback)
        add_stand_in(driver, "", &lines);
    for (int i = 0; draft_part(driver->draft, "replies", i); i++) {
        const char *callee = callee_of(draft_part(driver->draft, "replies", i));
        if (!*callee && !driver->needs_callback)
            draft_give_up(driver->draft, "it rests on a call through a pointer whose type the run did not see");
        if (!*callee || texts_have(driver->wrapped, callee))
            continue;
        PUSH(driver->wrapped, callee);
        add_stand_in(driver, callee, &lines);
    }
    json_object *obligation = driver->draft->obligation;
    if (json_field(obligation, "limit") && number_in(obligation, "limit") == 0) {
        driver->needs_block = true;
        add_allocators(driver, &lines);
    }
    return lines;
}
