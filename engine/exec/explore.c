/* The search for inputs. Each comparison has five outcomes: equal, one off either way, and further off either way. When
 * a run meets a comparison with an outcome that no run has had, the hint on an operand says which input to change, and
 * by how much. A run with a new outcome joins the corpus. Every few runs, and when no proposal is waiting, the corpus
 * is varied by chance. */
#include "engine/exec/explore.h"

#include "engine/exec/machine.h"

#include <string.h>

enum {
    SHORT_RUN = 4000,
    LONGEST_RUN = 2000000,
    SPARE_STEPS = 4000000,
    LONGER_RUN_FACTOR = 8,
    STEPS_PER_RUN = 200,
    RUNS_PER_VARIATION = 4,
    SEEN = 1 << 20,
    FIRST_TRIES = 2,
    RUNS_PER_TRY = 400,
    FIRST_SEEDS = 3,
    KEPT_INPUTS = 200,
    FAR = 3,
    RECENT_ENTRIES = 4,
    MOST_LETTERS = 24,
    MOST_SIMPLIFIED = 24,
    STAGES = 4,
    MOST_LINKS = 4,
    SHORT_STRING = 12,
    LONG_STRING = 300,
};

/* How the left side of a comparison lies to the right. */
enum { EQUAL, JUST_BELOW, JUST_ABOVE, FAR_BELOW, FAR_ABOVE, OUTCOMES };

typedef struct Choice {
    uint64_t identity;
    Wide value;
    const struct Choice *earlier;
} Choice;

/* The inputs of one run: these few by name, and the rest drawn from the seed. */
typedef struct {
    uint64_t seed;
    const Choice *choices;
    int step_limit;
    int letter; /* that fills all bytes of memory which are not named, or 0 */
} Script;

typedef struct {
    uint64_t identity;
    Wide value;
    Type type;
} KeptInput;

typedef struct {
    Script script;
    KeptInput *inputs;
    int input_count;
} Entry;

typedef LIST(Entry) Corpus;

/* For each outcome of one comparison: how often it has been tried for, or SEEN. */
typedef struct {
    int tries[OUTCOMES];
    int last_run;
    Wide nearest; /* the least distance so far, while the sides have never been equal */
} Comparison;

typedef struct {
    Machine *machine;
    Random random;
    long steps_left;
    long renewal, spare_steps; /* a new outcome renews the budget to so many steps, out of those to spare */
    Table comparisons;
    LIST(Script) proposals;
    LIST(Script) simpler; /* than a run that the observer wants; these come first, the latest before the rest */
    int proposals_taken, scripts_tried;
    Corpus corpus, promising;
    IntList letters; /* that inputs have been compared with */
    /* Of the present run: */
    Script script;
    bool is_novel, has_progress;
    int stage; /* each comparison is a new one at each stage */
} Explorer;

/* Small numbers make short loops and readable reports. The seed picks how small. */
static Wide draw_number(uint64_t seed, uint64_t identity) {
    static const int SPREADS[] = {4, 8, 3, 2, 6, 20, 128, 300};
    Random random = {identity_mix(seed, identity)};
    int least = seed % 3 != 2;
    Wide number = least + random_below(&random, SPREADS[seed % (sizeof SPREADS / sizeof *SPREADS)]);
    return seed % 7 == 6 && random_one_in(&random, 4) ? -number : number;
}

/* Text is mostly runs of one kind of letter, and many buffers overflow only on a long one. */
static Wide draw_input(Machine *machine, const Script *script, const RunInput *input) {
    bool is_letter = input->type.bits == 8 && (input->given.variable == NONE || input->given.statement);
    const Region *region = is_letter ? region_at(machine, input->address) : NULL;
    bool is_text = region && (region->length_input != NONE || (!input->variable && machine_compares(machine)));
    if (script->letter == 0 && is_text)
        return 'a' + wide_abs(draw_number(script->seed, input->identity)) % ('z' - 'a' + 1);
    if (!is_letter || script->letter == 0)
        return draw_number(script->seed, input->identity);
    Random random = {identity_mix(script->seed, input->identity)};
    bool is_mixed = script->seed % 2 == 1;
    return is_mixed && random_one_in(&random, 2) ? 'a' : script->letter;
}

/* Nothing outside can point into a frame, or at the middle of nowhere. Bytes that have no type may be any number. */
static bool is_possible_pointer(Machine *machine, const RunInput *input) {
    const Region *region = region_at(machine, input->given.value);
    if (!region)
        return input->given.value == 0 || !input->variable;
    return !region->is_local && region_holds(machine, input->given.value, 0);
}

static bool is_past_string(Machine *machine, const Script *script, const RunInput *input) {
    const Region *region = region_at(machine, input->address);
    Random random = {identity_mix(script->seed, machine_input(machine, region->owner)->identity)};
    int length = 1 + random_below(&random, script->letter ? LONG_STRING : SHORT_STRING);
    return region->size < 0 && region->length_input == NONE &&
           region_offset(machine, input->address) % (length + 1) == length;
}

/* From any state, a list or a string that nothing has sized would never end, and most runs would be spent on one. */
static bool ends_here(Machine *machine, const Script *script, const RunInput *input) {
    const Region *region =
        machine_compares(machine) && input->given.variable == NONE ? region_at(machine, input->address) : NULL;
    if (!region || region->owner == NONE)
        return false;
    if (!input->type.is_pointer || !input->variable) {
        bool is_letter = input->type.bits == 8 && (!input->variable || input->variable->view->element == 1);
        return is_letter && is_past_string(machine, script, input);
    }
    int links = 0;
    for (int owner = region->owner; owner != NONE && links < MOST_LINKS; owner = machine_input(machine, owner)->owner) {
        const Variable *earlier = machine_input(machine, owner)->variable;
        links += earlier && *earlier->pointee && strcmp(earlier->pointee, input->variable->pointee) == 0;
    }
    Random random = {identity_mix(script->seed, input->identity)};
    return random_below(&random, MOST_LINKS) < links;
}

static bool choose(Machine *machine, RunInput *input) {
    const Explorer *explorer = machine->strategy.context;
    const Choice *choice = explorer->script.choices;
    while (choice && choice->identity != input->identity)
        choice = choice->earlier;
    const Observer *observer = &machine->observer;
    Choice suggested;
    if (observer->suggest && observer->suggest(machine, input, &suggested.value, observer->context) && !choice)
        choice = &suggested;
    if (!choice && ends_here(machine, &explorer->script, input)) {
        input->given.value = 0;
        return true;
    }
    Wide value = choice ? choice->value : draw_input(machine, &explorer->script, input);
    input->given.value = type_wrap(input->type, value);
    return !input->type.is_pointer || (choice && is_possible_pointer(machine, input));
}

static Script with_choice(Explorer *explorer, Script script, uint64_t identity, Wide value) {
    Choice *choice = NEW_IN(explorer->machine->lasting, Choice, 1);
    *choice = (Choice){identity, value, script.choices};
    script.choices = choice;
    return script;
}

static void propose(Explorer *explorer, Script script) {
    Arena *outer = arena_switch(explorer->machine->lasting);
    PUSH(explorer->proposals, script);
    arena_switch(outer);
}

static void propose_change(Explorer *explorer, Datum datum, Wide change) {
    const RunInput *input = machine_input(explorer->machine, datum.input);
    change = datum.is_negated ? -change : change;
    if (datum.shift > 0)
        change = (change + (change > 0 ? wide_power_of_two(datum.shift) - 1 : 0)) >> datum.shift;
    else if (!wide_multiply(change, wide_power_of_two(-datum.shift), &change))
        return;
    propose(explorer, with_choice(explorer, explorer->script, input->identity, input->given.value + change));
}

static int outcome_of(Wide difference, int unit) {
    if (difference == 0)
        return EQUAL;
    if (wide_abs(difference) <= unit)
        return difference < 0 ? JUST_BELOW : JUST_ABOVE;
    return difference < 0 ? FAR_BELOW : FAR_ABOVE;
}

static void note_letter(Explorer *explorer, Datum input, Datum other) {
    bool is_letter = input.input != NONE && machine_input(explorer->machine, input.input)->type.bits == 8;
    if (!is_letter || other.input != NONE || other.number == 0 || other.number < INT8_MIN || other.number > UINT8_MAX ||
        explorer->letters.count >= MOST_LETTERS || int_list_find(explorer->letters, (int)other.number) >= 0)
        return;
    Arena *outer = arena_switch(explorer->machine->lasting);
    PUSH(explorer->letters, (int)other.number);
    arena_switch(outer);
}

static void compare(Machine *machine, uint64_t key, Datum left, Datum right, int unit) {
    static const int DISTANCES[OUTCOMES] = {[JUST_BELOW] = -1, [JUST_ABOVE] = 1, [FAR_BELOW] = -FAR, [FAR_ABOVE] = FAR};
    Explorer *explorer = machine->strategy.context;
    TableSlot *slot = table_slot(&explorer->comparisons, STAGES * key + (uint64_t)explorer->stage);
    if (!slot->item)
        slot->item = NEW_IN(machine->lasting, Comparison, 1);
    Comparison *comparison = slot->item;
    Wide difference = left.number - right.number;
    bool are_apart = unit > 0 && region_at(machine, left.number) && region_at(machine, right.number) &&
                     !are_in_one_region(machine, left.number, right.number);
    int outcome = outcome_of(difference, unit);
    if (!are_apart && comparison->tries[outcome] < SEEN) {
        comparison->tries[outcome] = SEEN;
        explorer->is_novel = true;
    }
    /* A count that no input decides alone can only be brought to its limit step by step. */
    if (unit > 0 && !are_apart && comparison->tries[EQUAL] < SEEN && !is_inexact(left) && !is_inexact(right) &&
        left.input == NONE && right.input == NONE &&
        (comparison->nearest == 0 || wide_abs(difference) < comparison->nearest)) {
        comparison->nearest = wide_abs(difference);
        explorer->is_novel = true;
    }
    /* A loop meets the same comparison often, and its first few rounds are the easiest to steer. */
    bool is_due = comparison->last_run != machine->run || random_one_in(&explorer->random, 4);
    if ((left.input == NONE && right.input == NONE) || !is_due)
        return;
    comparison->last_run = machine->run;
    note_letter(explorer, left, right);
    for (int wanted = EQUAL; wanted <= (unit > 0 ? FAR_ABOVE : JUST_BELOW); wanted++) {
        if (comparison->tries[wanted] >= FIRST_TRIES + machine->run / RUNS_PER_TRY)
            continue;
        comparison->tries[wanted]++;
        Wide change = (Wide)DISTANCES[wanted] * (unit > 0 ? unit : 1) - difference;
        if (left.input != NONE)
            propose_change(explorer, left, change);
        if (right.input != NONE)
            propose_change(explorer, right, -change);
    }
}

void explore_note_progress(Machine *machine) {
    Explorer *explorer = machine->strategy.context;
    explorer->has_progress = true;
    explorer->stage = 1;
}

void explore_note_stage(Machine *machine, int stage) {
    Explorer *explorer = machine->strategy.context;
    explorer->has_progress |= stage > 0;
    explorer->stage = stage < STAGES ? stage : STAGES - 1;
}

void explore_limit(Machine *machine, long steps) {
    Explorer *explorer = machine->strategy.context;
    explorer->steps_left = steps < explorer->steps_left ? steps : explorer->steps_left;
    explorer->spare_steps = 0;
}

void explore_allow(Machine *machine, long steps) {
    Explorer *explorer = machine->strategy.context;
    explorer->steps_left = steps;
    explorer->spare_steps = 0;
}

void explore_simplify(Machine *machine) {
    Explorer *explorer = machine->strategy.context;
    Arena *outer = arena_switch(machine->lasting);
    explorer->simpler.count = 0;
    for (int i = (int)wide_min(machine_input_count(machine), MOST_SIMPLIFIED) - 1; i >= 0; i--) {
        const RunInput *input = machine_input(machine, i);
        Wide value = input->given.value;
        Wide sign = value < 0 ? -1 : 1;
        const Wide smaller[] = {value - sign, value - value / 8, value / 2, sign, 0};
        bool is_letter = input->type.bits == 8 && value >= 'a' && value <= 'z';
        for (size_t j = 0; j < sizeof smaller / sizeof *smaller && !input->type.is_pointer && !is_letter; j++) {
            if (wide_abs(smaller[j]) < wide_abs(value) && (j == 0 || smaller[j] != smaller[j - 1]))
                PUSH(explorer->simpler, with_choice(explorer, explorer->script, input->identity, smaller[j]));
        }
    }
    arena_switch(outer);
}

static int some_letter(Explorer *explorer) {
    Random *random = &explorer->random;
    if (explorer->letters.count > 0 && !random_one_in(random, 4))
        return explorer->letters.at[random_below(random, explorer->letters.count)];
    return random_one_in(random, 2) ? UINT8_MAX : 1 + random_below(random, UINT8_MAX);
}

static Wide varied(Explorer *explorer, const KeptInput *input) {
    Random *random = &explorer->random;
    if (input->type.is_pointer)
        return input->value == 0; /* no object lies at 1, so that asks for a new one */
    if (input->type.bits == 8 && random_one_in(random, 2))
        return some_letter(explorer);
    switch (random_below(random, 10)) {
    case 7:
        return 2 * input->value + 1;
    case 8:
        return input->value + random_below(random, 8);
    case 9:
        return random_one_in(random, 2) ? type_max(input->type) : type_min(input->type);
    case 0:
        return input->value + 1;
    case 1:
        return input->value - 1;
    case 2:
        return input->value ^ wide_power_of_two(random_below(random, input->type.bits));
    case 3:
        return random_below(random, 300);
    case 4:
        return random_below(random, 3) - 1;
    default:
        return random_below(random, 17);
    }
}

static Script vary_corpus(Explorer *explorer) {
    Random *random = &explorer->random;
    Corpus corpus = explorer->promising.count > 0 && !random_one_in(random, 8) ? explorer->promising : explorer->corpus;
    if (corpus.count == 0 || random_one_in(random, 32))
        return (Script){random_next(random), .step_limit = SHORT_RUN};
    int choices = corpus.count > RECENT_ENTRIES && random_one_in(random, 2) ? RECENT_ENTRIES : corpus.count;
    const Entry *entry = &corpus.at[corpus.count - 1 - random_below(random, choices)];
    Script script = entry->script;
    if (random_one_in(random, 4))
        script.letter = some_letter(explorer);
    if (entry->input_count == 0 || random_one_in(random, 4)) {
        script.seed = random_next(random);
        return script;
    }
    for (int changes = 1 + random_below(random, 3); changes > 0; changes--) {
        const KeptInput *input = &entry->inputs[random_below(random, entry->input_count)];
        script = with_choice(explorer, script, input->identity, varied(explorer, input));
    }
    return script;
}

static void keep_run(Explorer *explorer) {
    const Machine *machine = explorer->machine;
    int count = machine->first.inputs.count + machine->now.inputs.count;
    Entry entry = {explorer->script, NULL, count < KEPT_INPUTS ? count : KEPT_INPUTS};
    Arena *outer = arena_switch(explorer->machine->lasting);
    entry.inputs = NEW(KeptInput, entry.input_count);
    for (int i = 0; i < entry.input_count; i++) {
        int second = i - machine->first.inputs.count;
        const RunInput *input = second < 0 ? &machine->first.inputs.at[i] : &machine->now.inputs.at[second];
        entry.inputs[i] = (KeptInput){input->identity, input->given.value, input->type};
    }
    PUSH(explorer->corpus, entry);
    if (explorer->has_progress)
        PUSH(explorer->promising, entry);
    arena_switch(outer);
}

static void try_script(Explorer *explorer, Script script) {
    Machine *machine = explorer->machine;
    explorer->script = script;
    explorer->scripts_tried++;
    explorer->has_progress = explorer->is_novel = false;
    explorer->stage = 0;
    Arena *of_observer = arena_new();
    Arena *outer = arena_switch(of_observer);
    machine_run(machine, script.step_limit);
    arena_switch(outer);
    arena_free(of_observer);
    if (explorer->is_novel) {
        long more = (long)wide_max(0, wide_min(explorer->renewal - explorer->steps_left, explorer->spare_steps));
        explorer->steps_left += more;
        explorer->spare_steps -= more;
        keep_run(explorer);
    }
    /* Long loops that fill tables often stand before the code of interest. */
    bool was_cut_short =
        machine->now.steps >= script.step_limit && (!explorer->has_progress || machine_compares(machine));
    bool is_stuck =
        explorer->promising.count == 0 && (script.step_limit > SHORT_RUN || machine->run % RUNS_PER_TRY == 0);
    if (was_cut_short && script.step_limit < LONGEST_RUN && (explorer->is_novel || is_stuck))
        propose(explorer, (Script){script.seed, script.choices, script.step_limit * LONGER_RUN_FACTOR, script.letter});
    explorer->steps_left -= machine->first.steps + machine->now.steps + STEPS_PER_RUN;
    /* A run that reads no input is the only one that there is. */
    if (machine->strategy.world && machine_input_count(machine) + machine->first.inputs.count == 0) {
        explorer->steps_left = 0;
        if (was_cut_short && script.step_limit < LONGEST_RUN)
            try_script(explorer, (Script){script.seed, .step_limit = LONGEST_RUN});
    }
}

static void explore_with(const Function *function, Observer observer, Strategy strategy, long steps) {
    Explorer explorer = {.steps_left = steps, .renewal = steps, .spare_steps = strategy.world ? SPARE_STEPS : 0};
    strategy.choose = choose;
    strategy.compare = compare;
    strategy.context = &explorer;
    strategy.random = &explorer.random;
    strategy.enters_calls = true;
    Machine *machine = explorer.machine = machine_new(function, strategy, observer);
    explorer.comparisons.arena = machine->lasting;
    for (int seed = 0; seed < FIRST_SEEDS; seed++)
        propose(&explorer, (Script){(uint64_t)seed, .step_limit = SHORT_RUN});
    while (explorer.steps_left > 0) {
        if (explorer.simpler.count > 0) {
            try_script(&explorer, explorer.simpler.at[--explorer.simpler.count]);
            continue;
        }
        bool takes_proposal = explorer.proposals_taken < explorer.proposals.count &&
                              (explorer.scripts_tried + 1) % RUNS_PER_VARIATION != 0;
        try_script(&explorer,
                   takes_proposal ? explorer.proposals.at[explorer.proposals_taken++] : vary_corpus(&explorer));
    }
    machine_free(machine);
}

void explore(const Function *function, Observer observer, const bool *is_opaque, long steps) {
    explore_with(function, observer, (Strategy){.is_opaque = is_opaque}, steps);
}

void explore_world(const Function *function, Observer observer, const World *world, long steps) {
    explore_with(
        function, observer,
        (Strategy){.world = world, .skips_beyond = world->takes_every_step ? 0 : LONGEST_RUN / LONGER_RUN_FACTOR},
        steps);
}
