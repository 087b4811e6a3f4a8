/* Asks the solver about a function's valid suggestions. Each is also tried as a lemma of the loops, so that one which
 * is inductive is proved. The verdicts are cached apart from the function's outcome, under one key. */
#include "engine/llm/judge.h"

#include "common/suppressions.h"
#include "engine/llm/probe.h"
#include "engine/teach/teach.h"

#include <stdlib.h>
#include <string.h>

/* A cache entry has one letter for each probe, in capitals when it can be compiled as written. */
enum { LETTER_SUGGESTED = 's', LETTER_PROVED = 'p', LETTER_FALSE = 'f', LETTER_IMPLIED = 'i', PLAIN_BIT = 'a' - 'A' };
enum { QUESTIONS_PER_PROBE = 12 };

/* A probe at one of its places, in terms of the function's graph. */
typedef struct {
    Question question;
    Term truth, defined;
} Instance;

typedef LIST(Instance) InstanceList;

static InstanceList instances_of(const Analysis *analysis, const Probe *probe) {
    InstanceList instances = {0};
    EACH(call, analysis->graph->calls) {
        int block = call->statement->block;
        if (int_list_find(probe->blocks, block) < 0)
            continue;
        Valuation values = probe_valuation(analysis->function, call->statement, call->arguments);
        Instance instance = {.question = {call->path, analysis->flow->position[block], .loop = NONE}};
        instance.truth = formula_truth(probe->formula, &values);
        instance.defined = formula_defined(probe->formula, &values);
        PUSH(instances, instance);
    }
    return instances;
}

typedef enum { CLAIM_HOLDS, CLAIM_FAILS, CLAIM_DEFINED } Claim;

/* A check that cannot be evaluated passes, so only defined runs count for the first two. */
static bool proves(Analysis *analysis, InstanceList instances, Claim claim) {
    EACH(instance, instances) {
        Term truth = claim == CLAIM_FAILS ? term_not(instance->truth) : instance->truth;
        Question question = instance->question;
        PUSH(question.goals, claim == CLAIM_DEFINED ? instance->defined : term_implies(instance->defined, truth));
        if (!teacher_confirms(analysis, question))
            return false;
    }
    return true;
}

/* By a test or an assert on the way there, or by an invariant that the engine found unaided. */
static bool is_said_already(const Analysis *analysis, const Instance *instance) {
    TermList known = path_conjuncts(instance->question.path);
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        EACH(lemma, analysis->loops[loop].lemmas)
            PUSH(known, lemma->at_head);
    }
    TermList parts = term_members(TERM_AND, instance->truth);
    EACH(part, parts) {
        bool is_known = (*part)->kind == TERM_TRUE;
        EACH(fact, known)
            is_known |= term_subsumes(*fact, *part);
        if (!is_known)
            return false;
    }
    return true;
}

static Term holds_for_any_values(const Analysis *analysis, const Probe *probe) {
    Valuation symbols = {.function = analysis->function};
    return term_implies(formula_defined(probe->formula, &symbols), formula_truth(probe->formula, &symbols));
}

static bool follows_from_earlier(Analysis *analysis, ProbeList probes, int index, const char *letters) {
    TermList earlier = {0};
    for (int i = 0; i < index; i++) {
        bool is_kept = (letters[i] | PLAIN_BIT) == LETTER_SUGGESTED || (letters[i] | PLAIN_BIT) == LETTER_PROVED;
        if (is_kept && probes.at[i].slot == probes.at[index].slot)
            PUSH(earlier, holds_for_any_values(analysis, &probes.at[i]));
    }
    return teacher_implies(analysis, earlier, holds_for_any_values(analysis, &probes.at[index]));
}

static void propose_as_lemmas(Analysis *analysis, const Probe *probe) {
    Term formula = formula_truth(probe->formula, &(Valuation){.function = analysis->function});
    TermList parts = term_members(TERM_AND, formula);
    FormulaList reads = formula_reads(probe->formula);
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        bool is_about_loop = false;
        EACH(read, reads)
            is_about_loop |= bits_has(analysis->flow->loops.at[loop].assigned, (*read)->variable);
        for (int i = 0; is_about_loop && analysis->loops[loop].iteration && i < parts.count; i++)
            lemma_propose(analysis, loop, parts.at[i]);
    }
}

/* C lets a pointer move only within its object, which nothing here shows. */
static bool moves_pointer(const Formula *part) {
    return part->is_exact && part->type.is_pointer;
}

static char verdict_on(Analysis *analysis, ProbeList probes, int index, const char *letters, bool is_said) {
    InstanceList instances = instances_of(analysis, &probes.at[index]);
    if (follows_from_earlier(analysis, probes, index, letters))
        return LETTER_IMPLIED;
    bool holds = proves(analysis, instances, CLAIM_HOLDS);
    if (proves(analysis, instances, CLAIM_FAILS))
        return holds ? LETTER_IMPLIED : LETTER_FALSE;
    if (holds && is_said)
        return LETTER_IMPLIED;
    bool is_plain = !formula_has(probes.at[index].formula, moves_pointer) && proves(analysis, instances, CLAIM_DEFINED);
    return (char)((holds ? LETTER_PROVED : LETTER_SUGGESTED) - (is_plain ? PLAIN_BIT : 0));
}

static const char *decide(const Driver *driver, const Function *probed, ProbeList probes, Options options) {
    Analysis *analysis = analysis_run(probed, options, driver->budget, driver->solver);
    analysis->budget.questions_left += QUESTIONS_PER_PROBE * probes.count;
    bool *is_said = NEW(bool, probes.count);
    for (int i = 0; i < probes.count; i++) {
        InstanceList instances = instances_of(analysis, &probes.at[i]);
        is_said[i] = true;
        EACH(instance, instances)
            is_said[i] &= is_said_already(analysis, instance);
    }
    EACH(probe, probes)
        propose_as_lemmas(analysis, probe);
    teacher_settle(analysis);
    char *letters = NEW(char, probes.count + 1);
    for (int i = 0; i < probes.count; i++) {
        bool is_placed = probes.at[i].blocks.count > 0;
        letters[i] = is_placed ? verdict_on(analysis, probes, i, letters, is_said[i]) : (char)LETTER_SUGGESTED;
    }
    analysis_free(analysis);
    return letters;
}

static void verdicts_key(const Driver *driver, const Function *probed, ProbeList probes, Options options,
                         uint8_t key[CACHE_KEY_SIZE]) {
    method_hash(driver, probed, options, key);
    EACH(probe, probes) {
        const Probe *first_in_slot = probes.at;
        while (first_in_slot->slot != probe->slot)
            first_in_slot++;
        json_object *formula = formula_json(probed, probe->formula);
        const char *text =
            arena_format("verdict 1 %s %d", json_object_to_json_string(formula), (int)(first_in_slot - probes.at));
        EACH(block, probe->blocks)
            text = arena_format("%s %d", text, *block);
        key_extend(key, text);
        json_object_put(formula);
    }
}

static const char *verdicts_on(Driver *driver, const Function *function, ProbeList probes) {
    const Function *probed = probes_insert(driver, function, probes);
    Options options = {.without = driver->options.without};
    uint8_t key[CACHE_KEY_SIZE];
    verdicts_key(driver, probed, probes, options, key);
    char *stored = cache_get(driver->cache, key, NULL);
    const char *letters = arena_format("%s", stored ? stored : "");
    if (stored && ((int)strlen(letters) != probes.count || strspn(letters, "sSpPfi") != strlen(letters))) {
        cache_reject(driver->cache, key);
        letters = "";
    }
    free(stored);
    if (*letters)
        return letters;
    int interruptions = solver_interruptions(driver->solver);
    letters = decide(driver, probed, probes, options);
    if (driver_will_repeat(driver, interruptions))
        cache_put(driver->cache, key, letters, strlen(letters));
    return letters;
}

static void take_verdict(Suggestion *suggestion, char letter) {
    if ((letter | PLAIN_BIT) == LETTER_PROVED)
        suggestion->status = SUGGESTION_PROVED;
    else if (letter == LETTER_FALSE || letter == LETTER_IMPLIED)
        suggestion->status = letter == LETTER_FALSE ? SUGGESTION_FALSE : SUGGESTION_IMPLIED;
    if (suggestion->check)
        json_set_flag(suggestion->check, "plain", !(letter & PLAIN_BIT));
}

static bool is_suppressed(Driver *driver, const Function *function, const char *text) {
    static Suppressions suppressions;
    if (!suppressions.path) {
        const char *problem = suppressions_read(driver->settings, &suppressions);
        driver->notice = driver->notice ? driver->notice : problem;
    }
    return suppressions_cover(&suppressions, (Suppression){relative_file(driver, function), function->name, text});
}

void suggestions_judge(Driver *driver, Outcome outcome, SuggestionList suggestions) {
    const Function *function = outcome.function;
    json_object *source = llm_source(function);
    ProbeList probes = {0};
    LIST(Suggestion *) judged = {0};
    EACH(suggestion, suggestions) {
        if (suggestion->status == SUGGESTION_SUGGESTED && is_suppressed(driver, function, suggestion->text))
            suggestion->status = SUGGESTION_SUPPRESSED;
        if (suggestion->status != SUGGESTION_SUGGESTED || function->skipped)
            continue;
        Glossary glossary = glossary_of_slot(function, source, suggestion->slot);
        Refusal beyond_the_solver;
        Probe probe = {.formula = formula_of_text(&glossary, suggestion->text, &beyond_the_solver),
                       .slot = json_item(json_field(source, "slots"), suggestion->slot)};
        if (probe.formula) {
            PUSH(probes, probe);
            PUSH(judged, suggestion);
        }
    }
    if (probes.count == 0)
        return;
    probes_prepare(driver, function);
    Arena *scratch = arena_new();
    Arena *outer = arena_switch(scratch);
    const char *letters = verdicts_on(driver, function, probes);
    for (int i = 0; i < judged.count; i++)
        take_verdict(judged.at[i], letters[i]);
    arena_switch(outer);
    arena_free(scratch);
}
