/* Chooses a run's inputs as they are first read, and names them for an observer. */
#include "engine/exec/machine.h"

#include <string.h>

enum { DEEPEST_NAME = 6 };

uint64_t identity_of_text(const char *text) {
    uint64_t identity = 0;
    for (; *text; text++)
        identity = identity_mix(identity, (unsigned char)*text);
    return identity;
}

int count_occurrence(Machine *machine, uint64_t source) {
    return table_slot(&machine->now.occurrences, source)->number++;
}

uint64_t next_identity(Machine *machine, uint64_t source) {
    return identity_mix(source, (uint64_t)count_occurrence(machine, source));
}

Datum input_choose(Machine *machine, RunInput input, bool is_guess) {
    if (is_guess && !machine->strategy.guesses)
        return datum_inexact();
    int number = is_guess ? NONE : machine->now.inputs.count;
    if (!machine->strategy.choose(machine, &input)) {
        Datum start = region_start(machine, input.identity, (Region){.size = -1});
        if (is_inexact(start))
            return start;
        input.given.value = start.number;
        region_at(machine, start.number)->owner = number;
    }
    if (!is_guess) {
        Arena *outer = arena_switch(machine->now.scratch);
        PUSH(machine->now.inputs, input);
        arena_switch(outer);
    }
    return (Datum){input.given.value, {is_guess, !is_guess}, .input = machine->strategy.compare ? number : NONE};
}

int machine_input_count(const Machine *machine) {
    return machine->now.inputs.count;
}

const RunInput *machine_input(const Machine *machine, int input) {
    return &machine->now.inputs.at[input];
}

/* Fills the path's brackets with the indexes that lead `bytes` further. */
static const char *path_with_indexes(const View *view, Wide bytes) {
    const char *text = "";
    const char *rest = view->path;
    EACH(stride, view->strides) {
        const char *brackets = strstr(rest, "[]");
        text = arena_format("%s%.*s[%s]", text, (int)(brackets - rest), rest, wide_text(bytes / *stride));
        bytes %= *stride;
        rest = brackets + 2;
    }
    return arena_format("%s%s", text, rest);
}

const char *given_name(const Given *given, const Variable *variable, const char *nameless) {
    const char *name = variable->name ? variable->name : nameless;
    for (int i = 0; name && variable->kind == VARIABLE_ARRAY && i < variable->rank; i++)
        name = arena_format("%s[%s]%s", name, wide_text(given->indexes[i]), element_fields(variable));
    const Statement *source = given->statement;
    if (!source || source->op != OP_CALL)
        return name;
    const char *callee = source->callee && source->callee[0] != '\\' ? source->callee : "call";
    /* glibc's headers turn scanf into __isoc99_scanf. */
    if (strncmp(callee, "__isoc", strlen("__isoc")) == 0 && strchr(callee + 2, '_'))
        callee = strchr(callee + 2, '_') + 1;
    const char *call = arena_format("%s() at line %d", callee, source->site.line);
    if (source->target == given->variable)
        return call;
    return name ? arena_format("%s after %s", name, call) : NULL;
}

const char *view_place_name(const Machine *machine, const Variable *array, const char *base, Wide offset) {
    const View *view = array->view;
    /* A library's field has a spelling, such as `@.size()`. */
    const char *spelling = array->name;
    const char *mark = spelling ? strchr(spelling, '@') : NULL;
    if (mark)
        return arena_format("%.*s%s%s", (int)(mark - spelling), spelling, base, mark + 1);
    bool is_whole = base[0] == '&' || view->object != NONE;
    base += base[0] == '&';
    Wide bytes = offset - view->offset;
    bool has_arithmetic = machine->language->pointer_arithmetic;
    Wide element = is_whole || !has_arithmetic ? 0 : wide_floor_divide(bytes, view->element);
    const char *path = path_with_indexes(view, has_arithmetic ? bytes - element * view->element : bytes / view->size);
    if (is_whole || !has_arithmetic)
        return arena_format("%s%s", base, path);
    if (element == 0 && path[0] == '.')
        return arena_format("%s->%s", base, path + 1);
    return arena_format("%s[%s]%s", base, wide_text(element), path);
}

static const char *input_name(const Machine *machine, const RunInput *input, int depth) {
    /* A letter that the library has read. */
    bool is_letter = !input->variable && input->type.bits == 8 && input->owner != NONE && machine_compares(machine);
    const Variable *pointer = is_letter ? machine_input(machine, input->owner)->variable : NULL;
    const char *text =
        pointer && pointer->stride == 1 ? input_name(machine, machine_input(machine, input->owner), depth + 1) : NULL;
    if (text)
        return arena_format("%s[%s]", text, wide_text(region_offset(machine, input->address)));
    if (!input->variable || depth > DEEPEST_NAME)
        return NULL;
    if (!input->variable->view)
        return given_name(&input->given, input->variable, NULL);
    const char *base = input->owner == NONE ? input->object_name
                                            : input_name(machine, machine_input(machine, input->owner), depth + 1);
    return base ? view_place_name(machine, input->variable, base, region_offset(machine, input->address)) : NULL;
}

const char *machine_input_name(const Machine *machine, int input) {
    return input_name(machine, machine_input(machine, input), 0);
}

const char *run_input_name(const Machine *machine, const RunInput *input) {
    return input_name(machine, input, 0);
}

const char *machine_pointer_text(Machine *machine, Wide address, int stride) {
    const Region *region = region_at(machine, address);
    if (!region)
        return address == 0 ? machine->language->null : NULL;
    const char *owner = region->owner == NONE ? NULL : machine_input_name(machine, region->owner);
    const char *start = owner ? arena_format("\\start(%s)", owner) : region->name ? region->name : "non-null";
    Wide offset = region_offset(machine, address);
    if (offset == 0)
        return start;
    bool is_whole = offset % stride == 0;
    return arena_format("%s %c %s%s", start, offset > 0 ? '+' : '-',
                        wide_text(wide_abs(offset) / (is_whole ? stride : 1)), is_whole ? "" : " bytes");
}
