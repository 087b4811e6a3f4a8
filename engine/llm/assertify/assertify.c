/* The pipeline's order: choose functions, gather what the level calls for, ask, validate, ask once more about what was
 * rejected, and validate again. A front end that validates for itself splits this over as many as three runs. */
#include "engine/llm/assertify/inquiry.h"
#include "engine/llm/judge.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* A reply is short, but a model may think at length before it. */
enum { MOST_REPLY_TOKENS = 4096, REPLY_SHARE_OF_CONTEXT = 4, MOST_ASSERTIONS = 64, LARGEST_CONTEXT = 1 << 24 };

static bool holds_line(json_object *source, int wanted) {
    int first = json_int(json_field(source, "line"), 0);
    int last = source_last_line(json_text(json_field(source, "text"), ""), first);
    return first <= wanted && wanted <= last;
}

/* A pattern is NAME or NAME:LINE. */
static bool names_function(const char *pattern, const void *subject) {
    const Function *function = subject;
    char *line = arena_format("%s", pattern);
    const char *name = strsep(&line, ":");
    return fnmatch(name, function->name, 0) == 0 &&
           (!line || holds_line(llm_source(function), (int)strtol(line, NULL, 10)));
}

static bool is_wanted(const Settings *settings, const Function *function) {
    return !settings_text(settings, "llm-functions") ||
           settings_list_matches(settings, "llm-functions", names_function, function);
}

static void add_inquiry(Assertify *assertify, const Function *function) {
    json_object *source = llm_source(function);
    if (!source || function->helper || !is_wanted(assertify->driver->settings, function))
        return;
    IntList offsets = {0};
    json_object *slots = json_field(source, "slots");
    for (int i = 0; i < json_count(slots); i++)
        PUSH(offsets, json_int(json_field(json_item(slots, i), "offset"), 0));
    Inquiry inquiry = {.function = function, .source = source, .facts = ""};
    if (assertify->experience.facts_of && assertify->level >= LEVEL_INTERFACE)
        inquiry.facts = assertify->experience.facts_of(assertify->experience.context, function);
    const char *text = json_text(json_field(source, "text"), "");
    inquiry.code = source_marked(text, assertify->language->java_tokens, offsets, &inquiry.slots);
    if (inquiry.slots.count > 0)
        PUSH(assertify->inquiries, inquiry);
}

static int at_most(uint64_t number, int limit) {
    return number < (uint64_t)limit ? (int)number : limit;
}

static Assertify *assertify_new(Driver *driver, const Unit *unit, Experience experience) {
    Assertify *assertify = NEW(Assertify, 1);
    assertify->driver = driver;
    assertify->unit = unit;
    assertify->experience = experience;
    assertify->language = &unit->language;
    assertify->level = (Level)(settings_text(driver->settings, "llm-level")[0] - 'A');
    assertify->context = at_most(settings_number(driver->settings, "llm-context"), LARGEST_CONTEXT);
    assertify->reply_tokens = at_most((uint64_t)assertify->context / REPLY_SHARE_OF_CONTEXT, MOST_REPLY_TOKENS);
    assertify->most_assertions = at_most(settings_number(driver->settings, "llm-assertions"), MOST_ASSERTIONS);
    EACH(function, unit->functions)
        add_inquiry(assertify, function);
    return assertify;
}

/* False when some are left to the front end. */
static bool validate(Assertify *assertify) {
    bool is_left_to_front_end = json_flag(json_field(assertify->unit->json, "language"), "validates");
    EACH(inquiry, assertify->inquiries) {
        EACH(suggestion, inquiry->suggestions) {
            if (suggestion->status != SUGGESTION_PENDING)
                continue;
            if (is_left_to_front_end)
                return false;
            suggestion_validate(assertify->driver, inquiry->function, suggestion);
        }
    }
    return true;
}

static void begin(Assertify *assertify) {
    if (assertify->level >= LEVEL_SUMMARY)
        summaries_add(assertify);
    if (assertify->level >= LEVEL_EXAMPLES)
        examples_add(assertify);
    assertify->round = 1;
    ask_for_assertions(assertify);
}

Assertify *assertify_run(Driver *driver, const Unit *unit, Experience experience) {
    if (!driver->llm)
        return NULL;
    Assertify *assertify = assertify_new(driver, unit, experience);
    const char *state = json_text(json_field(unit->json, "state"), NULL);
    if (!state) {
        begin(assertify);
    } else if (!state_restore(assertify, state, json_field(unit->json, "verdicts"))) {
        driver->notice = "the front end's verdicts do not fit the model's suggestions, which are left out";
        return NULL;
    }
    if (validate(assertify) && assertify->round == 1) {
        assertify->round = 2;
        ask_again(assertify);
        validate(assertify);
    }
    return assertify;
}

/* This comes first, or a wrong suggestion would push out a weaker one that it implies. */
static void drop_contradicted(const Experience *experience, const Inquiry *inquiry) {
    EACH(suggestion, inquiry->suggestions) {
        if (experience->contradicts && suggestion->status == SUGGESTION_SUGGESTED &&
            experience->contradicts(experience->context, inquiry->function, suggestion->slot, suggestion->text))
            suggestion->status = SUGGESTION_CONTRADICTED;
    }
}

void assertify_judge(Assertify *assertify, OutcomeList outcomes) {
    if (!assertify)
        return;
    EACH(inquiry, assertify->inquiries) {
        drop_contradicted(&assertify->experience, inquiry);
        EACH(outcome, outcomes) {
            if (outcome->function == inquiry->function && inquiry->suggestions.count > 0)
                suggestions_judge(assertify->driver, *outcome, inquiry->suggestions);
        }
    }
}
