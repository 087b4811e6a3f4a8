/* The search for inputs. Each comparison has five outcomes: equal, one off either way, and further off either way. When
 * a run meets a comparison with an outcome that no run has had, the hint on an operand says which input to change, and
 * by how much. A run with a new outcome joins the corpus. Every few runs, and when no proposal is waiting, the corpus
 * is varied by chance. */
#include "engine/replay/state.h"

enum {
    SHORT_RUN = 4000,
    LONGEST_RUN = 2000000,
    PATIENCE_FACTOR = 8,
    STEPS_PER_RUN = 200,
    RUNS_PER_VARIATION = 4,
    SEEN = 1 << 20,
    FIRST_TRIES = 2,
    RUNS_PER_TRY = 400,
    FIRST_SEEDS = 3,
    KEPT_INPUTS = 200,
    FAR = 3,
};

/* How the left side of a comparison lies to the right. */
enum { EQUAL, JUST_BELOW, JUST_ABOVE, FAR_BELOW, FAR_ABOVE, OUTCOMES };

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
} Comparison;

struct Explorer {
    Table comparisons;
    LIST(Script) proposals;
    int proposals_taken;
    Corpus corpus, promising;
    bool is_novel;
};

static Script with_choice(Replay *replay, Script script, uint64_t identity, Wide value) {
    Choice *choice = NEW_IN(replay->lasting, Choice, 1);
    *choice = (Choice){identity, value, script.choices};
    script.choices = choice;
    return script;
}

static void propose(Replay *replay, Script script) {
    Arena *outer = arena_switch(replay->lasting);
    PUSH(replay->explorer->proposals, script);
    arena_switch(outer);
}

static void propose_change(Replay *replay, Datum datum, Wide change) {
    const ReplayInput *input = &replay->inputs.at[datum.input];
    change = datum.is_negated ? -change : change;
    if (datum.shift > 0)
        change = (change + (change > 0 ? wide_power_of_two(datum.shift) - 1 : 0)) >> datum.shift;
    else if (!wide_multiply(change, wide_power_of_two(-datum.shift), &change))
        return;
    propose(replay, with_choice(replay, replay->script, input->identity, input->value + change));
}

static int outcome_of(Wide difference, int unit) {
    if (difference == 0)
        return EQUAL;
    if (wide_abs(difference) <= unit)
        return difference < 0 ? JUST_BELOW : JUST_ABOVE;
    return difference < 0 ? FAR_BELOW : FAR_ABOVE;
}

void replay_compare(Replay *replay, uint64_t key, Datum left, Datum right, int unit) {
    static const int DISTANCES[OUTCOMES] = {[JUST_BELOW] = -1, [JUST_ABOVE] = 1, [FAR_BELOW] = -FAR, [FAR_ABOVE] = FAR};
    if (left.is_inexact || right.is_inexact)
        return;
    Explorer *explorer = replay->explorer;
    TableSlot *slot = table_slot(&explorer->comparisons, 2 * key + replay->has_progress);
    if (!slot->item)
        slot->item = NEW_IN(replay->lasting, Comparison, 1);
    Comparison *comparison = slot->item;
    Wide difference = left.number - right.number;
    bool are_apart = unit > 0 && region_at(replay, left.number) && region_at(replay, right.number) &&
                     region_at(replay, left.number) != region_at(replay, right.number);
    int outcome = outcome_of(difference, unit);
    if (!are_apart && comparison->tries[outcome] < SEEN) {
        comparison->tries[outcome] = SEEN;
        explorer->is_novel = true;
    }
    /* A loop meets the same comparison often, and its first few rounds are the easiest to steer. */
    bool is_due = comparison->last_run != replay->run || random_one_in(&replay->random, 4);
    if ((left.input == NONE && right.input == NONE) || !is_due)
        return;
    comparison->last_run = replay->run;
    for (int wanted = EQUAL; wanted <= (unit > 0 ? FAR_ABOVE : JUST_BELOW); wanted++) {
        if (comparison->tries[wanted] >= FIRST_TRIES + replay->run / RUNS_PER_TRY)
            continue;
        comparison->tries[wanted]++;
        Wide change = (Wide)DISTANCES[wanted] * (unit > 0 ? unit : 1) - difference;
        if (left.input != NONE)
            propose_change(replay, left, change);
        if (right.input != NONE)
            propose_change(replay, right, -change);
    }
}

void replay_note_progress(Replay *replay) {
    replay->has_progress = true;
}

void replay_limit(Replay *replay, long steps) {
    replay->steps_left = steps < replay->steps_left ? steps : replay->steps_left;
}

static Wide varied(Random *random, const KeptInput *input) {
    if (input->type.is_pointer)
        return input->value == 0; /* no object lies at 1, so that asks for a new one */
    switch (random_below(random, 7)) {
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

static Script vary_corpus(Replay *replay) {
    Random *random = &replay->random;
    const Explorer *explorer = replay->explorer;
    Corpus corpus = explorer->promising.count > 0 && !random_one_in(random, 8) ? explorer->promising : explorer->corpus;
    if (corpus.count == 0 || random_one_in(random, 32))
        return (Script){random_next(random), NULL, SHORT_RUN};
    const Entry *entry = &corpus.at[random_below(random, corpus.count)];
    Script script = entry->script;
    if (entry->input_count == 0 || random_one_in(random, 4)) {
        script.seed = random_next(random);
        return script;
    }
    for (int changes = 1 + random_below(random, 3); changes > 0; changes--) {
        const KeptInput *input = &entry->inputs[random_below(random, entry->input_count)];
        script = with_choice(replay, script, input->identity, varied(random, input));
    }
    return script;
}

static void keep_run(Replay *replay) {
    Entry entry = {replay->script, NULL, replay->inputs.count < KEPT_INPUTS ? replay->inputs.count : KEPT_INPUTS};
    Arena *outer = arena_switch(replay->lasting);
    entry.inputs = NEW(KeptInput, entry.input_count);
    for (int i = 0; i < entry.input_count; i++)
        entry.inputs[i] =
            (KeptInput){replay->inputs.at[i].identity, replay->inputs.at[i].value, replay->inputs.at[i].type};
    PUSH(replay->explorer->corpus, entry);
    if (replay->has_progress)
        PUSH(replay->explorer->promising, entry);
    arena_switch(outer);
}

static void try_script(Replay *replay, Script script) {
    Arena *scratch = arena_new();
    Arena *outer = arena_switch(scratch);
    replay->run++;
    replay->script = script;
    replay->words = replay->occurrences = (Table){0};
    replay->inputs = (__typeof__(replay->inputs)){0};
    replay->steps = replay->clobbered_since = 0;
    replay->moment = 1;
    replay->has_ended = replay->has_progress = replay->explorer->is_novel = false;
    machine_run(replay);
    if (replay->explorer->is_novel)
        keep_run(replay);
    /* Long loops that fill tables often stand before the code of interest. */
    bool was_cut_short = replay->steps >= script.patience && !replay->has_progress;
    bool is_stuck =
        replay->explorer->promising.count == 0 && (script.patience > SHORT_RUN || replay->run % RUNS_PER_TRY == 0);
    if (was_cut_short && script.patience < LONGEST_RUN && (replay->explorer->is_novel || is_stuck))
        propose(replay, (Script){script.seed, script.choices, script.patience * PATIENCE_FACTOR});
    arena_switch(outer);
    arena_free(scratch);
}

void replay_search(const Flow *flow, const Observer *observer, long steps) {
    Arena *lasting = arena_new();
    Explorer explorer = {.comparisons.arena = lasting};
    Replay replay = {.flow = flow,
                     .observer = observer,
                     .explorer = &explorer,
                     .lasting = lasting,
                     .steps_left = steps,
                     .region_bits = flow->function->unit->language.pointer_bits < 64 ? 20 : 40,
                     .region_numbers.arena = lasting,
                     .callees.arena = lasting,
                     .kinds.arena = lasting};
    for (int seed = 0; seed < FIRST_SEEDS; seed++)
        propose(&replay, (Script){(uint64_t)seed, NULL, SHORT_RUN});
    while (replay.steps_left > 0) {
        bool takes_proposal =
            explorer.proposals_taken < explorer.proposals.count && (replay.run + 1) % RUNS_PER_VARIATION != 0;
        try_script(&replay, takes_proposal ? explorer.proposals.at[explorer.proposals_taken++] : vary_corpus(&replay));
        replay.steps_left -= replay.steps + STEPS_PER_RUN;
    }
    arena_free(lasting);
}
