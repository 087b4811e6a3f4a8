/* Works out the outcome of a function that the local cache lacks: from a proof in the remote cache, or by a search.
 * Both ways must give the same checks, but the choice depends on the order in which terms were made, and on the state
 * of the random generator and the solver. So a search, too, writes a proof and builds the outcome afresh from that. */
#include "engine/driver/driver.h"
#include "engine/evidence/evidence.h"
#include "engine/proof/proof.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Outcome outcome; /* analysed only if adopted */
    ProofReading reading;
    bool holds;
} Rebuilt;

/* Builds an outcome from a proof. Confirming makes terms and asks the solver, which could change the checks that are
 * chosen, so it comes last. */
static Rebuilt rebuild(Driver *driver, const Task *task, const char *proof, size_t size, bool confirm) {
    Analysis *analysis = analysis_begin(task->function, task->options, driver->budget, driver->solver);
    Rebuilt rebuilt = {.reading = proof_adopt(analysis, proof, size)};
    if (rebuilt.reading == PROOF_ADOPTED) {
        rebuilt.outcome = outcome_of_analysis(analysis);
        rebuilt.holds = confirm && proof_holds(analysis);
    }
    analysis_free(analysis);
    return rebuilt;
}

static Outcome fetch(Driver *driver, const Task *task) {
    size_t size;
    char *proof = remote_get(driver->remote, task->key, PROOF_MAX_BYTES, &size);
    if (!proof)
        return (Outcome){0};
    int interruptions = solver_interruptions(driver->solver);
    Rebuilt rebuilt = rebuild(driver, task, proof, size, true);
    free(proof);
    if (rebuilt.holds) {
        remote_judge(driver->remote, REMOTE_ENTRY_USED);
        return rebuilt.outcome;
    }
    if (rebuilt.reading == PROOF_FOREIGN || solver_interruptions(driver->solver) != interruptions)
        remote_judge(driver->remote, REMOTE_ENTRY_UNUSED);
    else
        remote_judge(driver->remote, rebuilt.reading == PROOF_MALFORMED ? REMOTE_ENTRY_MALFORMED : REMOTE_ENTRY_FALSE);
    return (Outcome){0};
}

/* A proof holds neither explanations nor the failed candidates behind them, so `--explain` cannot go through one.
 * A variant has no checks to choose. */
static bool has_proof(Options options) {
    return !options.explain && !options.is_variant;
}

static Analysis *search(Driver *driver, const Task *task) {
    Analysis *analysis = analysis_run(task->function, task->options, driver->budget, driver->solver);
    if (driver->emit) {
        solver_set_deadline(driver->solver, 0); /* what was proved in time is certified in full */
        emit_evidence(driver->emit, analysis);
        solver_set_deadline(driver->solver, driver->budget.deadline);
    }
    return analysis;
}

static Outcome outcome_of_search(Analysis *analysis) {
    Outcome outcome = outcome_of_analysis(analysis);
    analysis_free(analysis);
    return outcome;
}

/* Only a proof that was confirmed here, just as its readers will confirm it, is shared. */
static Outcome search_and_share(Driver *driver, const Task *task, bool may_share) {
    int interruptions = solver_interruptions(driver->solver);
    Arena *searching = arena_new(); /* freed before the rebuilding, which needs as much again */
    Arena *outer = arena_switch(searching);
    Analysis *analysis = search(driver, task);
    const char *proof = has_proof(task->options) ? proof_write(analysis) : NULL;
    bool shares =
        may_share && proof && driver_will_repeat(driver, interruptions) && remote_takes_entries(driver->remote);
    bool has_choices = analysis->flow->loops.count > 0 || task->options.contracts;
    if (!proof || (!shares && !has_choices)) {
        Outcome outcome = outcome_copy(outcome_of_search(analysis), outer);
        arena_switch(outer);
        arena_free(searching);
        return outcome;
    }
    analysis_free(analysis);
    arena_switch(outer);
    proof = arena_format("%s", proof);
    arena_free(searching);

    Rebuilt rebuilt = rebuild(driver, task, proof, strlen(proof), shares);
    if (rebuilt.holds && driver_will_repeat(driver, interruptions))
        remote_put(driver->remote, task->key, proof, strlen(proof));
    if (rebuilt.outcome.is_analysed)
        return rebuilt.outcome;
    /* The proof could not be read back, as when a lemma's numbers grow too large in rebuilding. The first analysis is
     * freed by now, so the search is repeated. */
    return outcome_of_search(analysis_run(task->function, task->options, driver->budget, driver->solver));
}

void task_work(Driver *driver, Task *task) {
    Arena *arena = arena_new();
    Arena *outer = arena_switch(arena);
    bool may_share = driver->remote && !driver->emit && has_proof(task->options);
    int interruptions = solver_interruptions(driver->solver);
    Outcome outcome = may_share ? fetch(driver, task) : (Outcome){0};
    task->is_from_remote = outcome.is_analysed;
    if (!outcome.is_analysed) {
        interruptions = solver_interruptions(driver->solver);
        outcome = search_and_share(driver, task, may_share);
    }
    task->outcome = outcome_copy(outcome, outer);
    task->will_repeat = driver_will_repeat(driver, interruptions);
    arena_switch(outer);
    arena_free(arena);
}
