/* Tells a model what is proved and observed of a function, and tests its suggestions against the kept traces. */
#include "engine/observe/observe.h"

#include "engine/llm/suggestion.h"
#include "engine/memory/memory.h"
#include "engine/observe/evidence.h"

#include <unistd.h>

enum { MOST_FACTS = 12 };

typedef struct {
    /* A model is asked before the build links any function, so this has a copy of the unit, linked as `learn` does. */
    Driver driver;
    Baseline baseline;
    Tallies tallies;
} Memories;

/* NULL when it cannot be observed. */
static Function *own_copy(Memories *memories, const Function *function) {
    const Unit *unit = memories->driver.program.units.at[0];
    Function *copy = &unit->functions.at[index_in_unit(function)];
    return function_is_observable(&memories->driver, unit, copy) ? copy : NULL;
}

static void add_proved(TextList *lines, const Function *function, OutcomeFactList facts, const char *place) {
    EACH(fact, facts) {
        const char *event = fact->role == CONTRACT_PRECONDITION ? "it fails unless, at its entry"
                            : fact->role == CONTRACT_RETURN     ? "proved at each return"
                                                                : place;
        if (fact->role != CONTRACT_NONE || (fact->grade == GRADE_PROVED && fact->is_plain))
            PUSH(*lines, arena_format("%s: %s", event, text_with_names(function, fact->text)));
    }
}

static const char *facts_of(void *context, const Function *function) {
    Memories *memories = context;
    Function *copy = own_copy(memories, function);
    if (!copy)
        return "";
    TextList lines = {0};
    Outcome outcome = driver_outcomes(&memories->driver, (FunctionList){&copy, 1, 1}).at[0];
    add_proved(&lines, copy, outcome.facts, "");
    const Section *section = observed_facts_of(&memories->driver, &memories->baseline, copy);
    FactLineList observed = section ? section_facts(section) : (FactLineList){0};
    EACH(fact, observed) {
        const char *place = fact->kind == FACT_REQUIRES ? "its entry"
                            : fact->kind == FACT_RETURN ? "each return"
                                                        : "a loop";
        PUSH(lines, arena_format("true in all tests at %s: %s", place, fact->text));
    }
    EACH(loop, outcome.loops)
        add_proved(&lines, copy, loop->facts, "proved at a loop");
    const char *text = "";
    for (int i = 0; i < lines.count && i < MOST_FACTS; i++)
        text = arena_format("%s%s- %s", text, i > 0 ? "\n" : "", lines.at[i]);
    return text;
}

static bool every_return_passes(const Flow *flow, int block) {
    bool *is_reached_without = NEW(bool, flow->function->blocks.count);
    is_reached_without[0] = block != 0;
    bool returns_without = false;
    EACH(number, flow->order) {
        const Block *here = &flow->function->blocks.at[*number];
        returns_without |= is_reached_without[*number] && here->end == END_RETURN;
        EACH(next, here->successors)
            is_reached_without[*next] |= is_reached_without[*number] && *next != block;
    }
    return !returns_without;
}

static bool names_only_arguments(const Subject *subject, Term formula) {
    TermList symbols = term_collect(formula, TERM_SYMBOL);
    EACH(symbol, symbols) {
        int number = (*symbol)->variable;
        if (subject->function->variables.at[number].kind != VARIABLE_PARAMETER || subject->assignments[number] > 0)
            return false;
    }
    return true;
}

/* A trace knows the entry. That is the first slot; and for arguments that never change, any that each call passes. */
static bool entry_contradicts(Memories *memories, Subject *subject, int slot, json_object *point,
                              const char *condition) {
    const Watch *entry = &subject->watches.at[0];
    Term formula = watch_read(entry, condition);
    int block = json_int(json_item(point, 0), NONE);
    if (!formula || (slot != 0 && (block == NONE || !names_only_arguments(subject, formula) ||
                                   !every_return_passes(subject->source_flow, block))))
        return false;
    Beliefs beliefs = beliefs_of(subject);
    subject_choose_values(subject, &beliefs);
    const Tally *tally = tallies_use(&memories->tallies, probe_of_values(entry));
    Evidence evidence = tally ? evidence_of(entry, tally) : (Evidence){0};
    return tally && evidence_refutes(&evidence, formula);
}

static bool contradicts(void *context, const Function *function, int slot, const char *condition) {
    Memories *memories = context;
    const Function *copy = own_copy(memories, function);
    if (!copy)
        return false;
    json_object *point = json_field(json_item(json_field(llm_source(function), "slots"), slot), "point");
    Arena *arena = arena_new();
    Arena *outer = arena_switch(arena);
    Subject *subject = subject_open(&memories->driver, copy, NULL);
    bool is_contradicted = entry_contradicts(memories, subject, slot, point, condition);
    subject_close(subject);
    arena_switch(outer);
    arena_free(arena);
    return is_contradicted;
}

Experience observe_experience(Driver *driver) {
    const Unit *unit = driver->program.units.at[0];
    if (!driver->llm || unit->functions.count == 0)
        return (Experience){0};
    Memories *memories = NEW(Memories, 1);
    memories->baseline = observed_facts_load(driver);
    const char *kept = kept_traces_path(driver->settings);
    const char *error = access(kept, F_OK) == 0 ? tallies_read_file(&memories->tallies, kept) : NULL;
    driver->notice = driver->notice ? driver->notice : error;
    if (memories->baseline.observed.count == 0 && memories->tallies.all.count == 0)
        return (Experience){0};

    memories->driver = *driver;
    memories->driver.options = (Options){.contracts = true, .every = true, .without = driver->options.without};
    bool inlines = !settings_list_has(driver->settings, "checks", "contracts");
    memories->driver.program = (Program){.inline_size = inlines ? driver->budget.effort->inlined_size : NONE};
    PUSH(memories->driver.program.units, memory_promote_unit(unit->functions.at[0].addressed->unit, (Environment){0}));
    /* A prompt depends only on what is committed, so that every checkout finds the same reply in the cache. */
    return (Experience){memories->baseline.observed.count > 0 ? facts_of : NULL, contradicts, memories};
}
