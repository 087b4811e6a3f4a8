/* Chooses a run's inputs as they are first read, and names them. */
#include "engine/replay/state.h"

#include <string.h>

enum { DEEPEST_NAME = 6 };

uint64_t identity_of_text(const char *text) {
    uint64_t identity = 0;
    for (; *text; text++)
        identity = identity_mix(identity, (unsigned char)*text);
    return identity;
}

uint64_t input_next_identity(Replay *replay, uint64_t source) {
    return identity_mix(source, (uint64_t)table_slot(&replay->occurrences, source)->number++);
}

/* Small numbers make short loops and readable reports. The seed picks how small. */
static Wide draw_number(uint64_t seed, uint64_t identity) {
    static const int SPREADS[] = {4, 8, 3, 2, 6, 20, 128, 300};
    Random random = {identity_mix(seed, identity)};
    int least = seed % 3 != 2;
    Wide number = least + random_below(&random, SPREADS[seed % (sizeof SPREADS / sizeof *SPREADS)]);
    return seed % 7 == 6 && random_one_in(&random, 4) ? -number : number;
}

/* Nothing outside can point into a frame, or at the middle of nowhere. Bytes that have no type may be any number. */
static bool is_possible_pointer(Replay *replay, const ReplayInput *input) {
    const Region *region = region_at(replay, input->value);
    bool has_no_type = !input->variable && !input->statement;
    if (!region)
        return input->value == 0 || has_no_type;
    return !region->is_local && region_holds(replay, input->value, 0);
}

Datum input_choose(Replay *replay, ReplayInput input) {
    const Choice *choice = replay->script.choices;
    while (choice && choice->identity != input.identity)
        choice = choice->earlier;
    input.value = type_wrap(input.type, choice ? choice->value : draw_number(replay->script.seed, input.identity));
    if (input.type.is_pointer && !(choice && is_possible_pointer(replay, &input))) {
        Datum start = region_start(replay, input.identity, (Region){.size = -1});
        if (start.is_inexact)
            return start;
        input.value = start.number;
        region_at(replay, start.number)->owner = replay->inputs.count;
    }
    PUSH(replay->inputs, input);
    return (Datum){.number = input.value, .input = replay->inputs.count - 1};
}

int replay_input_count(const Replay *replay) {
    return replay->inputs.count;
}

const ReplayInput *replay_input(const Replay *replay, int input) {
    return &replay->inputs.at[input];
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

static const char *input_name(const Replay *replay, int number, int depth);

static const char *memory_name(const Replay *replay, const ReplayInput *input, int depth) {
    const View *view = input->variable->view;
    const char *base = input->owner == NONE ? input->object_name : input_name(replay, input->owner, depth + 1);
    if (!base)
        return NULL;
    bool is_whole = base[0] == '&' || view->object != NONE;
    base += base[0] == '&';
    Wide bytes = region_offset(replay, input->address) - view->offset;
    bool has_arithmetic = replay->flow->function->unit->language.pointer_arithmetic;
    Wide element = is_whole || !has_arithmetic ? 0 : wide_floor_divide(bytes, view->element);
    const char *path = path_with_indexes(view, has_arithmetic ? bytes - element * view->element : bytes / view->size);
    if (is_whole || !has_arithmetic)
        return arena_format("%s%s", base, path);
    if (element == 0 && path[0] == '.')
        return arena_format("%s->%s", base, path + 1);
    return arena_format("%s[%s]%s", base, wide_text(element), path);
}

static const char *input_name(const Replay *replay, int number, int depth) {
    const ReplayInput *input = &replay->inputs.at[number];
    if (input->statement) {
        const char *callee = input->statement->callee[0] == '\\' ? "call" : input->statement->callee;
        return arena_format("%s() at line %d", callee, input->statement->site.line);
    }
    if (!input->variable || depth > DEEPEST_NAME)
        return NULL;
    return input->variable->view ? memory_name(replay, input, depth) : input->variable->name;
}

const char *replay_input_name(const Replay *replay, int input) {
    return input_name(replay, input, 0);
}

const char *replay_pointer_text(Replay *replay, Wide address, int stride) {
    const Region *region = region_at(replay, address);
    if (!region)
        return address == 0 ? replay->flow->function->unit->language.null : NULL;
    const char *owner = region->owner == NONE ? NULL : replay_input_name(replay, region->owner);
    const char *start = owner ? arena_format("\\start(%s)", owner) : region->name ? region->name : "non-null";
    Wide offset = region_offset(replay, address);
    if (offset == 0)
        return start;
    bool is_whole = offset % stride == 0;
    return arena_format("%s %c %s%s", start, offset > 0 ? '+' : '-',
                        wide_text(wide_abs(offset) / (is_whole ? stride : 1)), is_whole ? "" : " bytes");
}
