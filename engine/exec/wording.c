/* A run's values, as a person would write them. */
#include "engine/exec/difference.h"

#include "engine/exec/objects.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_SHOWN = 60 };

Behaviour behaviour_of(const char *past, const char *present, const char *rest) {
    const char *gap = *rest ? " " : "";
    return (Behaviour){arena_format("%s%s%s", past, gap, rest), arena_format("%s%s%s", present, gap, rest)};
}

const char *quoted_text(const char *letters, int count) {
    const char *text = "";
    for (int i = 0; i < count; i++) {
        unsigned char letter = (unsigned char)letters[i];
        const char *escape = letter == 0 ? NULL : strchr("\nn\tt\rr", letter);
        if (escape && !isalpha(letter))
            text = arena_format("%s\\%c", text, escape[1]);
        else if (letter == '"' || letter == '\\')
            text = arena_format("%s\\%c", text, letter);
        else
            text = arena_format(letter >= ' ' && letter <= '~' && letter != '`' ? "%s%c" : "%s\\%03o", text, letter);
    }
    return arena_format("\"%s\"", text);
}

static Datum held_at(Machine *machine, Wide address, int size, bool is_of_first_run) {
    MemoryPlace place = {address, size, {.bits = 8 * size}, NULL};
    return (is_of_first_run ? memory_after_first_run : memory_after_second_run)(machine, place);
}

/* NULL unless the run knows every letter. C's strings end with a zero, and Java's start with their length. */
static const char *string_text(Machine *machine, Wide address, bool is_of_first_run) {
    bool has_length = !machine->language->pointer_arithmetic;
    Datum length = has_length ? held_at(machine, address, sizeof(int32_t), is_of_first_run) : datum_of(LONGEST_SHOWN);
    char letters[LONGEST_SHOWN];
    if (is_inexact(length) || length.number > LONGEST_SHOWN)
        return NULL;
    for (int i = 0; i < length.number; i++) {
        Datum letter = has_length ? held_at(machine, address + FIRST_LETTER + 2L * i, 2, is_of_first_run)
                                  : held_at(machine, address + i, 1, is_of_first_run);
        if (is_inexact(letter) || letter.number > UINT8_MAX)
            return NULL;
        if (letter.number == 0 && !has_length)
            return quoted_text(letters, i);
        letters[i] = (char)letter.number;
    }
    return has_length ? quoted_text(letters, (int)length.number) : NULL;
}

static const char *pointer_text(Machine *machine, Wide address, const Variable *variable, bool is_of_first_run) {
    const Region *region = region_at(machine, address);
    if (!region)
        return address == 0 ? machine->language->null : wide_text(address);
    bool is_text = variable && (strcmp(variable->pointee, "char") == 0 || strcmp(variable->pointee, "String") == 0);
    if (region->is_local) {
        const char *text = is_text ? string_text(machine, address, is_of_first_run) : NULL;
        return text ? text : "a new object";
    }
    if (is_text && region->declared && string_text(machine, address, is_of_first_run))
        return string_text(machine, address, is_of_first_run);
    const char *name = region->owner == NONE ? region->name : machine_input_name(machine, region->owner);
    Wide offset = region_offset(machine, address);
    if (!name || offset == 0)
        return name ? name : "an object";
    int stride = variable && offset % variable->stride == 0 ? variable->stride : 1;
    return arena_format("%s %c %s%s", name, offset > 0 ? '+' : '-', wide_text(wide_abs(offset) / stride),
                        variable && stride != variable->stride ? " bytes" : "");
}

const char *value_text(Machine *machine, Datum value, const Variable *variable, bool is_of_first_run) {
    if (is_inexact(value))
        return "…";
    if (variable && variable->type.is_pointer)
        return pointer_text(machine, value.number, variable, is_of_first_run);
    if (variable && variable->type.bits == 1 && machine->language->truth_literals)
        return value.number != 0 ? "true" : "false";
    return wide_text(value.number);
}

/* The checks of an access or a call stand just before it. */
static const Statement *checked_by(const Machine *machine) {
    const Frame *frame = machine->now.frame;
    const StatementList *code = &frame->function->blocks.at[frame->block].code;
    for (const Statement *next = code->at + frame->next; next < code->at + code->count; next++) {
        if ((next->op == OP_LOAD || next->op == OP_STORE || next->op == OP_CALL) && !next->silent && !next->synthetic)
            return next;
    }
    return NULL;
}

static const char *overrun_object(Machine *machine, const Failure *failure, const Statement *access) {
    const View *view = access && access->op != OP_CALL ? variable_of(machine, accessed_array(access))->view : NULL;
    const char *field = view ? strrchr(view->path, '.') : NULL;
    if (field && strchr(field, '['))
        return arena_format("`%.*s`", (int)strcspn(field + 1, "["), field + 1);
    int pointer = access && access->operands.count > 1 ? access->operands.at[view != NULL].variable : NONE;
    const Region *region = failure->statement->safety ? region_at(machine, machine->now.measured) : NULL;
    const char *name = !region                 ? NULL
                       : region->owner == NONE ? region->name
                                               : machine_input_name(machine, region->owner);
    name = name || pointer < 0 || (region && !view) ? name : variable_of(machine, pointer)->name;
    if (name)
        return arena_format("`%s`", name + (name[0] == '&'));
    return region && region->size >= 0 ? arena_format("a block of %s bytes", wide_text(region->size)) : "its buffer";
}

static Behaviour overrun(Machine *machine, const Failure *failure) {
    const Statement *access = machine ? checked_by(machine) : NULL;
    if (!access)
        return behaviour_of("overran", "overruns", "a buffer");
    const char *side = failure->has_index && failure->index < 0 ? "before" : "past";
    const char *place = arena_format("%s %s", side, overrun_object(machine, failure, access));
    if (access->op == OP_CALL && access->callee && access->callee[0] != '\\')
        return behaviour_of("let", "lets", arena_format("`%s` run %s", access->callee, place));
    return access->op == OP_STORE ? behaviour_of("wrote", "writes", place) : behaviour_of("read", "reads", place);
}

Behaviour failure_behaviour(Machine *machine, const Language *language, const Failure *failure) {
    static const struct {
        const char *past, *present, *rest, *exception;
    } WORDS[CHECK_KIND_COUNT] = {
        [CHECK_ASSERT] = {"failed", "fails", "an assert", NULL},
        [CHECK_INDEX] = {.exception = "IndexOutOfBoundsException"},
        [CHECK_DIVISOR] = {"divided", "divides", "by zero", "ArithmeticException"},
        [CHECK_LENGTH] = {.exception = "NoSuchElementException"},
        [CHECK_OVERFLOW] = {"overflowed", "overflows", "a signed number", NULL},
        [CHECK_NULL] = {"used", "uses", "a null pointer", "NullPointerException"},
        [CHECK_SIZE] = {"computed", "computes", "a size that wraps", "NegativeArraySizeException"},
        [CHECK_SHIFT] = {"shifted", "shifts", "by a count that is out of range", NULL},
        [CHECK_CAST] = {"failed", "fails", "a cast", "ClassCastException"},
        [CHECK_PROGRESS] = {"never ended", "never ends", "", NULL},
        [CHECK_CONTRACT] = {"broke", "breaks", "a contract", NULL},
    };
    CheckKind kind = failure->kind;
    if (language->exceptions && WORDS[kind].exception)
        return behaviour_of("threw", "throws", WORDS[kind].exception);
    return WORDS[kind].past ? behaviour_of(WORDS[kind].past, WORDS[kind].present, WORDS[kind].rest)
                            : overrun(machine, failure);
}
