/* A test case's numbers and objects as C. A driver does not know a struct's fields, so it stores at their offsets. */
#include "cli/reproduce/draft.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* An object whose size nothing decided has room to spare, for what a library writes there and a run does not see. */
enum { SPARE_BYTES = 4096, LONGEST_LITERAL = 4096, LITERAL_LINE = 24, ALIGNMENT = 16 };
#define LARGEST_BLOCK (INT64_C(1) << 33)

static const char *integer_type(int64_t bytes, bool is_signed) {
    const char *name = bytes == 1 ? "char" : bytes == 2 ? "short" : bytes == 4 ? "int" : "long long";
    return is_signed && bytes > 1 ? name : arena_format("%s %s", is_signed ? "signed" : "unsigned", name);
}

const char *c_type(json_object *value) {
    const char *type = results_text(value, "type");
    if (!type)
        return "double";
    if (strcmp(type, "ptr") == 0)
        return "void *";
    int64_t wide_enough = word_is_among(type + 1, (const char *const[]){"1", "8", "16", "32", NULL}) ? 4 : 8;
    return integer_type(json_field(value, "size") ? number_in(value, "size") : wide_enough, type[0] == 'i');
}

static const char *number_text(json_object *value) {
    int64_t number = number_in(value, "number");
    const char *digits = json_field(value, "number") ? json_object_get_string(json_field(value, "number")) : "0";
    if (number == INT64_MIN)
        return "(-9223372036854775807LL - 1)";
    return arena_format("%s%s", digits, number > INT32_MAX ? "ULL" : number <= INT32_MIN ? "LL" : "");
}

const char *c_value(Driver *driver, json_object *value) {
    if (json_field(value, "result"))
        return arena_format("holdfast_result_%" PRId64, number_in(value, "result"));
    if (!draft_part(driver->draft, "objects", json_int(json_field(value, "object"), -1))) {
        bool is_address = results_text_is(value, "type", "ptr") && number_in(value, "number") != 0;
        return arena_format("%s%s", is_address ? "(void *)" : "", number_text(value));
    }
    const char *object = driver->objects[number_in(value, "object")];
    int64_t offset = number_in(value, "at");
    return offset == 0 ? object : arena_format("(void *)((char *)%s + %" PRId64 ")", object, offset);
}

const char *c_store(Driver *driver, const char *pointer, json_object *cell) {
    driver->needs_cells = true;
    const char *name = results_text(cell, "name");
    return arena_format("HOLDFAST_AT(%s, %s, %" PRId64 ") = %s;%s", c_type(cell), pointer, number_in(cell, "offset"),
                        c_value(driver, cell), name ? arena_format(" /* %s */", comment_text(name)) : "");
}

/* The driver includes one file. What is in another it reaches by the linker's name, or defines if no file does. */
static const char *global_address(Driver *driver, json_object *object) {
    Draft *draft = driver->draft;
    const char *key = results_text(object, "global");
    if (results_text(object, "unit") && (!results_text_is(object, "unit", draft->unit) || strchr(key, '.')))
        draft_give_up(draft, "it needs the address of `%s`, which is private to another file or function", key);
    json_object *owner = unit_exporting(draft, key);
    if (results_text(object, "unit") || results_text_is(owner, "file", draft->unit))
        return arena_format("(void *)&%s", draft_symbol(draft, key, false));
    const char *name = draft_new_variable(draft, arena_format("holdfast_%s", key));
    int64_t size = number_in(object, json_field(object, "size") ? "size" : "high");
    lines_add(&driver->declarations, "%s %s[%s] __asm__(\"%s\");", owner ? "extern char" : "_Alignas(16) char", name,
              owner ? "" : arena_format("%" PRId64, size), draft_symbol(draft, key, true));
    return arena_format("(void *)%s", name);
}

static const char *new_block(Driver *driver, json_object *object) {
    bool is_sized = json_field(object, "size") != NULL;
    int64_t before = is_sized ? 0 : (ALIGNMENT - 1 - number_in(object, "low")) / ALIGNMENT * ALIGNMENT;
    int64_t size = is_sized ? number_in(object, "size") : before + number_in(object, "high") + SPARE_BYTES;
    if (size > LARGEST_BLOCK)
        draft_give_up(driver->draft, "it needs a buffer of %" PRId64 " bytes", size);
    driver->needs_block = true;
    const char *block = arena_format("holdfast_block(%" PRId64 ")", size);
    if (before > 0)
        block = arena_format("(char *)%s + %" PRId64, block, before);
    return arena_format("%s;%s", block, is_sized ? "" : " /* more than enough */");
}

static bool replies_have_objects(const Draft *draft) {
    for (int i = 0; draft_part(draft, "replies", i); i++) {
        json_object *reply = draft_part(draft, "replies", i);
        for (int j = -1; j < json_count(json_field(reply, "cells")); j++) {
            if (json_field(j < 0 ? reply : json_item(json_field(reply, "cells"), j), "object"))
                return true;
        }
    }
    return false;
}

static const char *make_object(Driver *driver, json_object *object, bool is_shared) {
    if (json_field(object, "global"))
        return global_address(driver, object);
    if (results_text_is(object, "pointee", "function_type")) {
        driver->needs_callback = true;
        return "(void *)holdfast_callback";
    }
    bool is_stream = results_text_is(object, "pointee", "_IO_FILE");
    driver->needs_stream |= is_stream;
    const char *value = is_stream ? "holdfast_stream();" : new_block(driver, object);
    const char *wish = json_text(json_field(object, "name"), "object");
    const char *name = draft_new_variable(driver->draft, is_shared ? arena_format("holdfast_%s", wish) : wish);
    if (is_shared)
        lines_add(&driver->declarations, "static void *%s;", name);
    lines_add(&driver->statements, "%s%s = %s", is_shared ? "" : "void *", name, value);
    return name;
}

static const char *literal_of(const unsigned char *bytes, int64_t count) {
    TextList parts = {0};
    for (int64_t i = 0; i < count; i++) {
        if (i > 0 && i % LITERAL_LINE == 0)
            PUSH(parts, "\"\n        \"");
        bool is_plain = isascii(bytes[i]) && isprint(bytes[i]) && !strchr("\"\\?", bytes[i]);
        lines_add(&parts, is_plain ? "%c" : "\\%03o", bytes[i]);
    }
    return arena_format("\"%s\"", texts_joined(parts, ""));
}

/* Letters that the run did not read must not end a string early. Returns false unless all the cells are bytes. */
static bool copy_bytes(Driver *driver, const char *name, json_object *object) {
    json_object *cells = json_field(object, "cells");
    int64_t letters = number_in(object, "letters");
    int64_t count = letters;
    bool are_bytes = letters <= LONGEST_LITERAL;
    for (int i = 0; i < json_count(cells); i++) {
        int64_t offset = number_in(json_item(cells, i), "offset");
        are_bytes &= number_in(json_item(cells, i), "size") == 1 && offset >= 0 && offset < LONGEST_LITERAL;
        count = offset >= count ? offset + 1 : count;
    }
    if (!are_bytes || (letters == 0 && json_count(cells) < 2)) {
        if (letters > 0)
            lines_add(&driver->statements, "__builtin_memset(%s, 'a', %" PRId64 ");", name, letters);
        return false;
    }
    unsigned char *bytes = NEW(unsigned char, count);
    memset(bytes, 'a', (size_t)letters);
    for (int i = 0; i < json_count(cells); i++)
        bytes[number_in(json_item(cells, i), "offset")] = (unsigned char)number_in(json_item(cells, i), "number");
    lines_add(&driver->statements, "__builtin_memcpy(%s, %s, %" PRId64 ");", name, literal_of(bytes, count), count);
    return true;
}

/* Where two cells overlap the earlier holds, and the later has no name. */
static void fill_object(Driver *driver, const char *name, json_object *object) {
    json_object *cells = json_field(object, "cells");
    if (copy_bytes(driver, name, object))
        return;
    for (int i = json_count(cells) - 1; i >= 0; i--) {
        if (!json_field(json_item(cells, i), "name"))
            PUSH(driver->statements, c_store(driver, name, json_item(cells, i)));
    }
    for (int i = 0; i < json_count(cells); i++) {
        if (json_field(json_item(cells, i), "name"))
            PUSH(driver->statements, c_store(driver, name, json_item(cells, i)));
    }
}

void c_make_objects(Driver *driver) {
    json_object *objects = json_field(driver->draft->test_case, "objects");
    bool are_shared = replies_have_objects(driver->draft);
    driver->objects = NEW(const char *, json_count(objects));
    for (int i = 0; i < json_count(objects); i++)
        driver->objects[i] = make_object(driver, json_item(objects, i), are_shared);
    for (int i = 0; i < json_count(objects); i++)
        fill_object(driver, driver->objects[i], json_item(objects, i));
}
