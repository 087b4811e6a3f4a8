/* Compares, in this order, two runs' calls that leave the project, how they ended, their results, and the memory that a
 * caller can reach. Objects that a run made have no address in common, so they are compared by what they hold. */
#include "engine/exec/difference.h"

#include "engine/exec/objects.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_OBJECT = 4, ENTRY_SIZE = 8 };

/* What the old version and the new one have in one place. */
typedef struct {
    Datum old, new;
    const Variable *variable; /* or view, for its type; may be NULL */
} Pair;

/* How a place was reached. Its name is made only if it differs. */
typedef struct Route {
    const struct Route *earlier; /* NULL for the result, and for memory that the caller had */
    const MemoryPlace *place;    /* NULL for the result */
    Wide start;                  /* of the place's object */
} Route;

static bool ends_well(const Effects *effects) {
    return effects->has_returned || effects->has_stopped || effects->exception;
}

bool run_has_ended_well(const Machine *machine) {
    return ends_well(&machine->now.effects);
}

bool run_is_exact(const Machine *machine) {
    return !machine->now.way.is_inexact;
}

bool run_has_made_calls(const Machine *machine) {
    return machine->now.effects.calls.count > 0;
}

bool runs_join_inputs(Machine *machine) {
    return memory_join_inputs(machine);
}

static bool is_new_object(Machine *machine, Datum pointer) {
    const Region *region = region_at(machine, pointer.number);
    return region && region->is_local;
}

/* Java's users compare by `equals`, so a copy may be as good as the object itself. */
static bool differ_outright(Machine *machine, Pair pair, bool are_pointers) {
    if (is_inexact(pair.old) || is_inexact(pair.new) || pair.old.number == pair.new.number)
        return false;
    int made = is_new_object(machine, pair.old) + is_new_object(machine, pair.new);
    bool has_null = pair.old.number == 0 || pair.new.number == 0;
    return !are_pointers || has_null || made == 0 || (made == 1 && machine->language->pointer_arithmetic);
}

static const char *call_text(Machine *machine, const VisibleCall *call, bool is_of_first_run) {
    static const Variable POINTER = {{.bits = 64, .is_pointer = true}, .stride = 1, .pointee = ""};
    bool is_indirect = call->statement->callee[0] == '\\';
    int count = call->statement->operands.count - is_indirect;
    const char *text =
        is_indirect ? value_text(machine, call->arguments[count], &POINTER, is_of_first_run) : call->statement->callee;
    for (int i = 0; i < count; i++) {
        const char *letters = call->texts[i];
        const char *argument =
            letters ? quoted_text(letters, (int)strlen(letters))
                    : value_text(machine, call->arguments[i], call->is_pointer[i] ? &POINTER : NULL, is_of_first_run);
        text = arena_format("%s%s%s", text, i == 0 ? "(" : ", ", argument);
    }
    return arena_format("`%s%s`", text, count == 0 ? "()" : ")");
}

static bool calls_differ(Machine *machine, const VisibleCall *old, const VisibleCall *new) {
    if (strcmp(old->statement->callee, new->statement->callee) != 0 ||
        old->statement->operands.count != new->statement->operands.count)
        return true;
    for (int i = 0; i < old->statement->operands.count; i++) {
        bool has_text = old->texts[i] && new->texts[i];
        if (has_text ? strcmp(old->texts[i], new->texts[i]) != 0
                     : differ_outright(machine, (Pair){old->arguments[i], new->arguments[i], NULL},
                                       old->is_pointer[i] || new->is_pointer[i]))
            return true;
    }
    return false;
}

/* A run that was cut short might have gone on to make the call that it lacks. */
static bool traces_differ(Machine *machine, Difference *difference) {
    const Effects *old = &machine->first.effects;
    const Effects *new = &machine->now.effects;
    int shared = 0;
    while (shared < old->calls.count && shared < new->calls.count &&
           !calls_differ(machine, &old->calls.at[shared], &new->calls.at[shared]))
        shared++;
    bool has_old = shared < old->calls.count;
    bool has_new = shared < new->calls.count;
    if ((!has_old && !has_new) || (!has_old && !old->has_returned && !old->has_stopped) ||
        (!has_new && !new->has_returned && !new->has_stopped))
        return false;
    const char *further = shared > 0 ? "no further call" : "no such call";
    difference->old = has_old ? behaviour_of("called", "calls", call_text(machine, &old->calls.at[shared], true))
                              : behaviour_of("made", "makes", shared > 0 ? further : "no call outside the project");
    difference->new = has_new ? behaviour_of("called", "calls", call_text(machine, &new->calls.at[shared], false))
                              : behaviour_of("made", "makes", further);
    return true;
}

static const Variable *result_variable(const Machine *machine) {
    return machine->first.effects.result_variable ? machine->first.effects.result_variable
                                                  : machine->now.effects.result_variable;
}

static Behaviour ending_of(Machine *machine, const Effects *effects) {
    bool is_of_first_run = effects == &machine->first.effects;
    if (effects->exception)
        return behaviour_of("threw", "throws", effects->exception);
    if (effects->has_stopped)
        return behaviour_of("ended with", "ends with",
                            call_text(machine, &effects->calls.at[effects->calls.count - 1], is_of_first_run));
    bool is_known = effects->has_result && !is_inexact(effects->result);
    return behaviour_of("returned", "returns",
                        is_known ? value_text(machine, effects->result, result_variable(machine), is_of_first_run)
                                 : "");
}

Difference runs_endings(Machine *machine) {
    const Effects *old = &machine->first.effects;
    Expectation expected = {old->exception      ? EXPECTS_EXCEPTION
                            : old->has_returned ? EXPECTS_RETURN
                                                : EXPECTS_NOTHING,
                            .text = old->exception};
    return (Difference){ending_of(machine, old), ending_of(machine, &machine->now.effects), expected};
}

/* A Java object starts with its value if it is a box, and else with its length or size. */
static const char *first_word_text(const Region *region, const MemoryPlace *place, const char *base) {
    bool is_collection = place->view && place->view->name && strstr(place->view->name, "size()");
    base += base[0] == '&';
    if (region->value > 0)
        return base;
    return arena_format("%s.%s", base,
                        is_collection                    ? "size()"
                        : region->value == VALUE_LETTERS ? "length()"
                        : region->is_zeroed              ? "length"
                                                         : "size()");
}

static const char *route_text(Machine *machine, const Route *route) {
    if (!route->place)
        return "result";
    const MemoryPlace *place = route->place;
    const Region *region = region_at(machine, place->address);
    const char *base = route->earlier          ? route_text(machine, route->earlier)
                       : region->owner == NONE ? region->name
                                               : machine_input_name(machine, region->owner);
    base = base ? base : "an object";
    Wide offset = place->address - route->start;
    if (place->view && (offset != 0 || machine->language->pointer_arithmetic))
        return view_place_name(machine, place->view, base, offset);
    const Variable *result = route->earlier && !route->earlier->place ? result_variable(machine) : NULL;
    if (!machine->language->pointer_arithmetic && offset == 0 && result && strcmp(result->pointee, "String") == 0)
        return "result.length()";
    if (!machine->language->pointer_arithmetic)
        return offset == 0 ? first_word_text(region, place, base) : arena_format("a part of %s", base);
    return arena_format(place->size == 1 ? "%s[%s]" : "the bytes of %s from %s", base, wide_text(offset));
}

static Behaviour leaving(const Route *route, const char *name, const char *value) {
    while (route->earlier)
        route = route->earlier;
    if (!route->place && strcmp(name, "result") == 0)
        return behaviour_of("returned", "returns", value);
    name += strncmp(name, "this.", strlen("this.")) == 0 ? strlen("this.") : 0;
    return behaviour_of(route->place ? "left" : "gave", route->place ? "leaves" : "gives",
                        arena_format("`%s = %s`", name, value));
}

static void describe(Machine *machine, const Route *route, Pair pair, Difference *difference) {
    const char *old = value_text(machine, pair.old, pair.variable, true);
    const char *new = value_text(machine, pair.new, pair.variable, false);
    Type type = route->place ? route->place->type : pair.variable ? pair.variable->type : (Type){64, .is_signed = true};
    difference->expected =
        (Expectation){route->place ? EXPECTS_MEMORY : EXPECTS_RESULT, .type = type, .number = pair.old.number};
    if (route->earlier || (type.is_pointer && pair.old.number != 0 && pair.new.number != 0))
        difference->expected.kind = EXPECTS_NOTHING;
    if (!route->place) {
        difference->old = behaviour_of("returned", "returns", old);
        difference->new = behaviour_of("returned", "returns", new);
        return;
    }
    difference->expected.address = route->place->address;
    difference->expected.size = route->place->size;
    difference->expected.path = route->place->view ? route->place->view->view->path : NULL;
    const char *name = route_text(machine, route);
    difference->old = leaving(route, name, old);
    difference->new = leaving(route, name, new);
}

static Datum word_of(Machine *machine, Wide address, int size, bool is_of_first_run) {
    MemoryPlace place = {address, size, {.bits = 8 * size}, NULL};
    return (is_of_first_run ? memory_after_first_run : memory_after_second_run)(machine, place);
}

/* A run keeps a collection as a row of entries. Those beyond its size are left over, and a set's are in no order. */
static bool are_like_entries(Machine *machine, Wide old_start, Wide new_start, Wide offset) {
    if (machine->language->pointer_arithmetic || offset < KEYS || offset >= VALUES + (VALUES - KEYS))
        return true;
    Wide index = (offset - (offset < VALUES ? KEYS : VALUES)) / ENTRY_SIZE;
    Datum size = word_of(machine, new_start, sizeof(int32_t), false);
    Datum old_size = word_of(machine, old_start, sizeof(int32_t), true);
    if (is_inexact(size) || is_inexact(old_size) || index >= wide_min(size.number, old_size.number))
        return false;
    if (offset < VALUES)
        return size.number == 1 || !region_at(machine, new_start)->is_unordered;
    Datum old_key = word_of(machine, old_start + KEYS + index * ENTRY_SIZE, ENTRY_SIZE, true);
    Datum new_key = word_of(machine, new_start + KEYS + index * ENTRY_SIZE, ENTRY_SIZE, false);
    return !is_inexact(old_key) && !is_inexact(new_key) && old_key.number == new_key.number &&
           !is_new_object(machine, old_key);
}

/* Two strings are better told whole than by one letter. */
static void describe_if_strings_differ(Machine *machine, const Route *route, Pair pair, Difference *difference) {
    const char *old = value_text(machine, pair.old, pair.variable, true);
    const char *new = value_text(machine, pair.new, pair.variable, false);
    if (old[0] == '"' && new[0] == '"' && strcmp(old, new) != 0) {
        describe(machine, route, pair, difference);
        difference->expected = (Expectation){route->place ? EXPECTS_NOTHING : EXPECTS_RESULT, .text = old};
    }
}

static bool values_differ(Machine *machine, const Route *route, Pair pair, int depth, Difference *difference);

/* `place` is one that the old version wrote, or that lies in an object of the caller's. */
static bool places_differ(Machine *machine, const Route *route, Wide new_start, int depth, Difference *difference) {
    const World *world = machine->strategy.world;
    MemoryPlace place = *route->place;
    const Region *region = region_at(machine, place.address);
    const Variable *through =
        place.view || region->owner == NONE ? place.view : machine_input(machine, region->owner)->variable;
    Wide offset = place.address - route->start;
    if (!world->is_in_both(world->context, through, place.view != NULL, region->declared) ||
        (!region->is_local && region->owner == NONE && !region->declared) ||
        !are_like_entries(machine, route->start, new_start, offset))
        return false;
    Pair pair = {memory_after_first_run(machine, place), .variable = place.view};
    place.address = new_start + offset;
    if (place.address % place.size != 0 || !region_holds(machine, place.address, place.size))
        return false;
    pair.new = memory_after_second_run(machine, place);
    return values_differ(machine, route, pair, depth, difference);
}

static bool objects_differ(Machine *machine, const Route *route, Pair pair, int depth, Difference *difference) {
    const Region *old = region_at(machine, pair.old.number);
    const Region *new = region_at(machine, pair.new.number);
    if (!old || !new || !old->is_local ||
        (old->earlier_class != 0 && new->class != 0 && old->earlier_class != new->class))
        return false;
    EACH(place, machine->first.effects.writes) {
        Route inner = {route, place, pair.old.number};
        if (are_in_one_region(machine, place->address, pair.old.number) && place->address >= pair.old.number &&
            places_differ(machine, &inner, pair.new.number, depth + 1, difference))
            return true;
    }
    return false;
}

static bool values_differ(Machine *machine, const Route *route, Pair pair, int depth, Difference *difference) {
    bool are_pointers = route->place ? route->place->type.is_pointer : pair.variable && pair.variable->type.is_pointer;
    if (differ_outright(machine, pair, are_pointers)) {
        describe(machine, route, pair, difference);
        return true;
    }
    if (!are_pointers || is_inexact(pair.old) || is_inexact(pair.new) || depth == DEEPEST_OBJECT ||
        !objects_differ(machine, route, pair, depth, difference))
        return false;
    describe_if_strings_differ(machine, route, pair, difference);
    return true;
}

static bool memories_differ(Machine *machine, Difference *difference) {
    for (int run = 0; run < 2; run++) {
        const Effects *effects = run == 0 ? &machine->first.effects : &machine->now.effects;
        EACH(place, effects->writes) {
            Route route = {NULL, place, place->address - region_offset(machine, place->address)};
            if (!region_at(machine, place->address)->is_local &&
                places_differ(machine, &route, route.start, 0, difference))
                return true;
        }
    }
    return false;
}

static Behaviour allocation_of(int blocks) {
    const char *rest =
        arena_format("%d block%s%s", abs(blocks), abs(blocks) == 1 ? "" : "s", blocks < 0 ? "" : " allocated");
    return blocks < 0 ? behaviour_of("freed", "frees", rest) : behaviour_of("left", "leaves", rest);
}

static bool outcomes_differ(Machine *machine, Difference *difference) {
    const Effects *old = &machine->first.effects;
    const Effects *new = &machine->now.effects;
    if (!old->has_returned || !new->has_returned) {
        bool throws_other = old->exception && new->exception &&strcmp(old->exception, new->exception) != 0;
        *difference = runs_endings(machine);
        return old->has_returned != new->has_returned || throws_other;
    }
    Pair results = {old->result, new->result, result_variable(machine)};
    if (old->has_result && new->has_result && values_differ(machine, &(Route){0}, results, 0, difference))
        return true;
    if (!memories_differ(machine, difference))
        return false;
    /* A function may fill a buffer of its own, and return that. */
    if (old->has_result && new->has_result)
        describe_if_strings_differ(machine, &(Route){0}, results, difference);
    return true;
}

/* Once their calls differ, so may the replies that the two get, and any later difference would be of our making. */
bool runs_differ(Machine *machine, Difference *difference) {
    const Effects *old = &machine->first.effects;
    const Effects *new = &machine->now.effects;
    Difference in_calls = {0};
    *difference = in_calls;
    bool have_other_calls = traces_differ(machine, &in_calls);
    bool both_call = old->calls.count > 0 && new->calls.count > 0;
    if (ends_well(old) && ends_well(new) && !(have_other_calls && both_call) && outcomes_differ(machine, difference))
        return true;
    *difference = in_calls;
    if (have_other_calls || !old->has_returned || !new->has_returned || old->blocks == new->blocks)
        return have_other_calls;
    *difference = (Difference){allocation_of(old->blocks), allocation_of(new->blocks), {0}};
    return true;
}
