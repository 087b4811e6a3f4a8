/* The baseline in a build: a warning for each broken fact, and a check for each that is no longer proved. */
#include "engine/baseline/baseline.h"
#include "engine/baseline/checks.h"

enum { MOST_WARNINGS = 5 };

/* A fact breaks in the body by address, but a warning needs a site in the promoted one. The two share their blocks and
 * not their statements, so this finds a statement on the same line, in the same block if it can. */
static Site site_in(const Function *ordinary, int block, int line) {
    Site found = {ordinary, block, NONE, .line = line};
    EACH(candidate, ordinary->blocks) {
        EACH(statement, candidate->code) {
            Site site = statement->site;
            if (site.function == ordinary && site.line == line && (site.block == block || found.statement == NONE))
                found = site;
        }
    }
    return found;
}

static void add_warnings(const Pair *pair, const Function *ordinary, JudgementList judgements, WarningList *warnings) {
    int count = 0;
    EACH(judgement, judgements) {
        if (judgement->status != FACT_BROKEN || count++ >= MOST_WARNINGS)
            continue;
        const char *values = judgement->values.count > 0 ? arena_format(" (%s)", bindings_text(judgement->values)) : "";
        const char *text = arena_format("%s breaks an accepted fact: %s%s [holdfast:broken]", pair->function->name,
                                        fact_line_text(&judgement->fact), values);
        PUSH(*warnings, ((Warning){site_in(ordinary, judgement->block, pair_line(pair, judgement)), text}));
    }
}

static DecidedList decided_in(const Outcome *outcome) {
    DecidedList obligations = {0};
    EACH(obligation, outcome->obligations) {
        int line = statement_by_id(outcome->function, obligation->statement)->site.line;
        PUSH(obligations, ((Decided){line, obligation->kind, obligation->verdict,
                                     bindings_of_inputs(outcome->function, obligation)}));
    }
    return obligations;
}

static const char *apply_to_pair(Compiled *compiled, const Baseline *baseline, Pair *pair, Outcome *outcome,
                                 WarningList *warnings) {
    const char *error = baseline_check_section(baseline, pair->section);
    if (error)
        return error;
    pair->obligations = decided_in(outcome);
    JudgementList judgements = pair_compare(compiled, pair, false);
    pair_add_refutations(pair, judgements);
    /* A solver that fails proves nothing, which is no reason to doubt the facts. */
    if (!solver_problem(compiled->driver->solver)) {
        add_warnings(pair, outcome->function, judgements, warnings);
        baseline_add_checks(compiled->driver, outcome, judgements);
    }
    return NULL;
}

WarningList baseline_apply(Driver *driver, OutcomeList outcomes) {
    WarningList warnings = {0};
    if (!settings_has_baseline(driver->settings))
        return warnings;
    const Unit *unit = driver->program.units.at[0];
    Baseline baseline;
    Compiled compiled = {0};
    const char *error = baseline_load(driver->settings, false, &baseline);
    if (!error && baseline.sections.count == 0)
        return warnings;
    error = error ? error : compiled_open(&compiled, driver, unit->json, false);
    if (!error)
        compiled_pair(&compiled, &baseline);
    EACH(pair, compiled.pairs) {
        EACH(outcome, outcomes) {
            if (outcome->function != &unit->functions.at[pair->number] || !outcome->is_analysed || !pair->section ||
                pair->function->skipped)
                continue;
            const char *own_error = apply_to_pair(&compiled, &baseline, pair, outcome, &warnings);
            error = error ? error : own_error;
        }
    }
    if (error && !driver->notice)
        driver->notice = error;
    return warnings;
}
