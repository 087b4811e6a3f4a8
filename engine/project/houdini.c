/* Finds the contracts. Guesses spread from the open obligations to callers and callees for a few rounds. Then, as for
 * the lemmas of a loop, those that fail are dropped until the rest hold together. That needs no order, so recursion is
 * no special case. */
#include "engine/project/private.h"

#include <string.h>

enum { GUESSING_ROUNDS = 4, MOST_BOUNDING_PARAMETERS = 4 };

static void guess_precondition(Project *project, Node *node, Predicate predicate, Source source, int round) {
    Clause clause = {.source = source, .predicate = predicate, .round = round};
    clause.holds[TRUST_NOTHING] = !node->is_public;
    if (!clause_add(project, node, clause))
        return;
    EACH(caller, node->callers)
        (*caller)->is_stale = true;
}

static void guess_postcondition(Project *project, Node *node, Predicate predicate, int round) {
    Clause clause = {.is_postcondition = true, .predicate = predicate, .round = round, .holds[TRUST_NOTHING] = true};
    clause_add(project, node, clause);
}

/* A search gives -1 or an index, and a count is at most what was asked for. */
static void guess_bounds_of_result(Project *project, Node *node, int round) {
    static const char *const ALONE[] = {"\\result >= 1", "\\result >= 0", "\\result >= -1"};
    static const char *const BESIDE[] = {"\\result < 0 || \\result < _0", "\\result <= 0 || \\result <= _0",
                                         "\\result >= _0"};
    const Variable *result = node_result(node);
    if (!result || result->type.bits == 1)
        return;
    if (result->type.is_pointer) {
        const char *text = arena_format("\\result != %s", node->function->unit->language.null);
        guess_postcondition(project, node, predicate_of_parameters(text, NONE, NONE), round);
        return;
    }
    for (int i = 0; i < (result->type.is_signed ? 3 : 1); i++)
        guess_postcondition(project, node, predicate_of_parameters(ALONE[i], NONE, NONE), round);
    int parameters = 0;
    EACH(parameter, node->addressed->variables) {
        if (parameter->kind != VARIABLE_PARAMETER || parameter->type.is_pointer || parameter->type.bits < 16 ||
            parameters++ >= MOST_BOUNDING_PARAMETERS)
            continue;
        for (int i = 0; i < 3; i++)
            guess_postcondition(project, node, predicate_of_parameters(BESIDE[i], parameter->position, NONE), round);
    }
}

static bool has_unseen_length(const Project *project, const Node *node, const Predicate *predicate) {
    EACH(path, predicate->paths) {
        if (length_is_unseen(project, node, path->position))
            return true;
    }
    return false;
}

static void take_guess(Project *project, const Variant *variant, const Guess *guess) {
    Node *node = variant->node;
    Predicate predicate;
    if (*guess->text && !predicate_of_guess(variant->function, guess->text, &predicate))
        return;
    if (guess->kind == GUESS_RESULT) {
        Node *callee = node_relied_on(project, statement_by_id(variant->function, guess->call), TRUST_ALL);
        if (callee && *guess->text)
            guess_postcondition(project, callee, predicate, variant->round);
        else if (callee)
            guess_bounds_of_result(project, callee, variant->round);
        return;
    }
    if (guess->kind == GUESS_SHAPE) {
        /* An offset is guessed not to be negative just after the guess that relates it to the length. */
        const Clause *last = node->clauses.count > 0 ? node->clauses.at[node->clauses.count - 1] : NULL;
        bool is_offset =
            predicate.paths.count == 1 && node_parameter(node, predicate.paths.at[0].position)->length_of == NONE;
        if (node->is_public &&
            (is_offset ? last && last->source == SOURCE_SHAPE : has_unseen_length(project, node, &predicate)))
            guess_precondition(project, node, predicate, SOURCE_SHAPE, variant->round);
        return;
    }
    /* A writer turns each guess into another about the step before. Those would crowd the true ones out of a query. */
    bool is_echo = strchr(guess->text, '?') || (guess->kind == GUESS_INVARIANT && variant->round > 0);
    if (!is_echo)
        invariant_propose(project, node, predicate, variant->round);
    if (guess->kind == GUESS_ENTRY && node->is_used && !node->function->escapes)
        guess_precondition(project, node, predicate, SOURCE_CALLERS, variant->round);
}

/* Takes the stale functions, as variants for the purpose. */
static VariantList stale_variants(Project *project, Variant model) {
    VariantList variants = {0};
    EACH(node, project->nodes) {
        model.node = node;
        if (node->is_stale && !node->function->skipped)
            PUSH(variants, model);
        node->is_stale = false;
    }
    return variants;
}

static void guess_once(Project *project, int round) {
    VariantList variants = stale_variants(project, (Variant){.purpose = TO_GUESS, .trust = TRUST_ALL, .round = round});
    variants_analyse(project, variants, &EFFORT_CONTRACTS, "guessing contracts");
    Arena *outer = arena_switch(project->arena);
    EACH(variant, variants) {
        EACH(guess, variant->outcome.guesses)
            take_guess(project, variant, guess);
    }
    arena_switch(outer);
}

/* What main is given comes from no caller in the project, and the standard says this much of it. */
static void add_what_main_gets(Project *project, Node *main) {
    const Variable *count = node_parameter(main, 0);
    Clause clause = {
        .source = SOURCE_ENVIRONMENT, .predicate = predicate_of_parameters("_0 >= 0", 0, NONE), .round = NONE};
    clause.holds[TRUST_NOTHING] = true;
    if (count && !count->type.is_pointer && main->is_stale)
        clause_add(project, main, clause);
}

static void add_slices(Project *project, Node *node) {
    EACH(slice, node->addressed->slices) {
        Predicate parts[] = {predicate_of_parameters("_0 >= 0", slice->offset, NONE),
                             predicate_of_parameters("_0 >= 0", slice->length, NONE), predicate_of_slice(*slice)};
        for (size_t i = 0; node->is_public && i < sizeof parts / sizeof *parts; i++)
            clause_add(project, node, (Clause){.source = SOURCE_SHAPE, .predicate = parts[i], .round = NONE});
    }
}

void contracts_guess(Project *project) {
    EACH(node, project->nodes) {
        add_slices(project, node);
        if (node->is_main)
            add_what_main_gets(project, node);
    }
    for (int round = 0; round < GUESSING_ROUNDS; round++) {
        Arena *scratch = arena_new();
        Arena *outer = arena_switch(scratch);
        guess_once(project, round);
        arena_switch(outer);
        arena_free(scratch);
    }
}

/* A check holds only if the analysis says so, so a function that could not be analysed keeps none. */
static void drop_failed(Project *project, const Variant *variant) {
    bool *holds = NEW(bool, variant->subjects.count);
    EACH(obligation, variant->outcome.obligations) {
        if (obligation->kind == CHECK_CONTRACT)
            holds[statement_by_id(variant->function, obligation->statement)->tag] =
                obligation->verdict == VERDICT_PROVED;
    }
    for (int i = 0; i < variant->subjects.count; i++) {
        Subject subject = variant->subjects.at[i];
        if (subject.clause && !holds[i])
            clause_drop(project, subject.clause, variant->trust);
        else if (subject.invariant && !holds[i])
            invariant_drop(project, subject.invariant, variant->trust);
        else if (!subject.clause && !subject.invariant && holds[i])
            invariants_drop_contradictory(project, variant->node);
    }
}

static bool stands(const bool holds[TRUST_COUNT], Trust trust) {
    return holds[trust] && (trust == TRUST_NOTHING || !holds[TRUST_NOTHING]);
}

static bool has_checks(const Project *project, const Node *node, Trust trust) {
    EACH(clause, node->clauses) {
        if ((*clause)->is_postcondition && stands((*clause)->holds, trust))
            return true;
    }
    EACH(callee, node->callees) {
        EACH(clause, (*callee)->clauses) {
            if (clause_is_checked_at_calls(*clause) && stands((*clause)->holds, trust))
                return true;
        }
    }
    EACH(invariant, project->invariants) {
        if (!(*invariant)->type && stands((*invariant)->holds, trust) &&
            fields_meet(project, (*invariant)->fields, node->stores))
            return true;
    }
    return false;
}

void contracts_settle(Project *project, Trust trust) {
    EACH(node, project->nodes)
        node->is_stale = true;
    for (bool has_work = true; has_work;) {
        Arena *scratch = arena_new();
        Arena *outer = arena_switch(scratch);
        EACH(node, project->nodes)
            node->is_stale = node->is_stale && has_checks(project, node, trust);
        VariantList variants = stale_variants(project, (Variant){.purpose = TO_CHECK, .trust = trust});
        variants_analyse(project, variants, &EFFORT_CONTRACTS, "proving contracts");
        EACH(variant, variants)
            drop_failed(project, variant);
        has_work = variants.count > 0;
        arena_switch(outer);
        arena_free(scratch);
    }
}
