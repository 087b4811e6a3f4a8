/* Prints a test case as a C program. It includes the source of the function that it calls last, and so has that file's
 * declarations and static functions without knowing its headers. */
#include "cli/reproduce/draft.h"
#include "common/record_folder.h"

#include <string.h>

static const char CELLS[] = "#define HOLDFAST_AT(type, base, offset) (*(type *)((char *)(base) + (offset)))\n";

static const char BLOCK[] = "/* ASan would allow one byte of a block that has none. */\n"
                            "void __asan_poison_memory_region(const volatile void *, __SIZE_TYPE__);\n"
                            "static void *holdfast_exactly(void *block, __SIZE_TYPE__ size) {\n"
                            "    if (size == 0)\n"
                            "        __asan_poison_memory_region(block, 1);\n"
                            "    return block;\n"
                            "}\n\n"
                            "#define holdfast_block(size) holdfast_exactly(__builtin_calloc(size, 1), size)\n";

static const char STREAM[] = "#include <stdio.h>\n\n"
                             "static FILE *holdfast_stream(void) {\n"
                             "    FILE *stream = tmpfile();\n"
                             "    while (ftell(stream) < 65536)\n"
                             "        fputs(\"aaaaaaaa\", stream);\n"
                             "    rewind(stream);\n"
                             "    return stream;\n"
                             "}\n";

/* A function of another file may have no declaration in this one, so it gets one under another name. */
static const char *callee_name(Driver *driver, json_object *call) {
    Draft *draft = driver->draft;
    const char *name = draft_symbol(draft, results_text(call, "function"), false);
    if (results_text_is(call, "unit", draft->unit))
        return strcmp(name, "main") == 0 ? PROJECTS_MAIN : name;
    if (json_flag(call, "static"))
        draft_give_up(draft, "it needs a call of `%s`, which is private to another file", name);
    TextList types = {0};
    json_object *arguments = json_field(call, "arguments");
    for (int i = 0; i < json_count(arguments); i++)
        PUSH(types, c_type(json_item(arguments, i)));
    const char *declaration = arena_format("void *holdfast_%s(%s) __asm__(\"%s\");", name,
                                           types.count > 0 ? texts_joined(types, ", ") : "void",
                                           draft_symbol(draft, results_text(call, "symbol"), true));
    if (!texts_have(driver->declarations, declaration))
        PUSH(driver->declarations, declaration);
    return arena_format("holdfast_%s", name);
}

static const char *call_text(Driver *driver, json_object *call, TextList zeros) {
    json_object *arguments = json_field(call, "arguments");
    TextList values = {0};
    for (int i = 0; i < json_count(arguments) || i < zeros.count; i++) {
        json_object *argument = json_item(arguments, i);
        PUSH(values, !json_field(argument, "type") && i < zeros.count ? zeros.at[i] : c_value(driver, argument));
    }
    return arena_format("%s(%s)", callee_name(driver, call), texts_joined(values, ", "));
}

static TextList call_statements(Driver *driver) {
    Draft *draft = driver->draft;
    TextList statements = {0};
    TextList zeros = {0};
    for (int i = 0; draft_part(draft, "calls", i); i++) {
        json_object *call = draft_part(draft, "calls", i);
        if (!results_text_is(draft_part(draft, "calls", i - 1), "symbol", results_text(call, "symbol")))
            zeros = results_text_is(call, "unit", draft->unit) ? c_zeros_for_parameters(call) : (TextList){0};
        const char *target = draft_uses_result(draft, i) ? arena_format("void *holdfast_result_%d = (void *)", i) : "";
        lines_add(&statements, "%s%s;", target, call_text(driver, call, zeros));
    }
    return statements;
}

static void include_source(Draft *draft) {
    const char *path = record_way_between(draft->reproducers->folder, record_path_from(".", draft->unit));
    if (strpbrk(path, "\"\n\r") || strstr(path, "?"
                                                "?"))
        draft_give_up(draft, "the path of its source cannot stand in an #include");
    lines_add(&draft->lines, "#undef main\n#define main " PROJECTS_MAIN "\n#include \"%s\"\n#undef main\n", path);
}

static const char *outcome_of(json_object *obligation) {
    if (results_text_is(obligation, "kind", "progress"))
        return "It never ends, so `timeout` stops it, with status 124.";
    if (results_text_is(obligation, "kind", "assert"))
        return "It aborts at that assert.";
    if (results_text_is(obligation, "kind", "size"))
        return "Clang's UBSan stops it at that line. GCC's does not see unsigned arithmetic wrap.";
    return "ASan or UBSan stops it at that line.";
}

void c_driver_write(Draft *draft) {
    Driver driver = {draft, .objects = NULL};
    for (int i = 0; draft_part(draft, "calls", i); i++) {
        const char *name = results_text(draft_part(draft, "calls", i), "function");
        if (!texts_have(draft->names, name))
            PUSH(draft->names, name);
    }
    c_make_objects(&driver);
    TextList calls = call_statements(&driver);
    c_expect(&driver, &calls);
    TextList stand_ins = c_stand_ins(&driver);

    TextList *lines = &draft->lines;
    include_source(draft);
    if (driver.needs_cells)
        PUSH(*lines, CELLS);
    if (driver.needs_block)
        PUSH(*lines, BLOCK);
    if (driver.needs_stream)
        PUSH(*lines, STREAM);
    if (driver.declarations.count > 0)
        lines_add(lines, "%s\n", texts_joined(driver.declarations, "\n"));
    lines_add_all(lines, stand_ins);

    TextList body = {0};
    lines_add_repeats(&body, calls, "    ", "for (holdfast_i = 0; holdfast_i < ", "; holdfast_i++)");
    PUSH(*lines, "int main(void) {");
    if (strstr(texts_joined(body, ""), "holdfast_i++"))
        PUSH(*lines, "    int holdfast_i;");
    EACH(statement, driver.statements)
        lines_add(lines, "    %s", *statement);
    lines_add_all(lines, body);
    PUSH(*lines, "    return 0;\n}");
    draft->outcome = outcome_of(draft->obligation);
    draft->command = c_command(draft, driver.wrapped);
}
