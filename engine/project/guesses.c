/* Guesses contracts. Guesses spread from the open obligations to callers and callees for a few rounds: what a callee
 * would need is an open obligation of its callers in the next. */
#include "engine/project/private.h"

#include <string.h>

enum { GUESSING_ROUNDS = 4, MOST_BOUNDING_PARAMETERS = 4 };

/* A guess in words that outlast the variant which made it. */
typedef struct {
    GuessKind kind;
    Node *node;           /* that it is about */
    Predicate predicate;  /* without a text, it asks for the usual bounds of a result */
    const Clause *wanted; /* that it would help to establish, or NULL */
} Proposal;

typedef LIST(Proposal) ProposalList;

static void guess_precondition(Project *project, Node *node, Predicate predicate, Source source, int round) {
    if (project->entry && node->is_public)
        return;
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

/* A wrapper of an allocator is told a number of bytes, or of elements. So is a function that makes room in a buffer. */
static void guess_sizes_of_result(Project *project, Node *node, int stride, int round) {
    for (int position = 0; position < DEMANDED_POSITIONS && has_accesses_checked(project, node); position++) {
        const Variable *count = node_parameter(node, position);
        bool is_size = node->demands.sizes >> position & 1;
        if (!count || count->type.is_pointer ||
            (!is_size && (stride > 1 || count->type.bits < 32 || count->type.is_signed)))
            continue;
        guess_postcondition(project, node, predicate_of_result_size(position, 1, false), round);
        guess_postcondition(project, node, predicate_of_result_size(position, stride, false), round);
        guess_postcondition(project, node, predicate_of_result_size(position, stride, true), round);
    }
}

/* A recursion that counts one argument down and another up computes a sum, if the first is not negative. */
static void guess_value_of_result(Project *project, Node *node, const Variable *result, int round) {
    static const char *const VALUES[] = {"_0 + _1", "_0 - _1", "_0 * _1", "_0"};
    const Language *language = &node->function->unit->language;
    const char *cast = result->no_overflow ? NULL : language_cast(language, result->type.bits, result->type.is_signed);
    for (int i = 0; i < (int)(sizeof VALUES / sizeof *VALUES); i++) {
        bool is_binary = strchr(VALUES[i], ' ') != NULL;
        const Variable *first = node_parameter(node, 0);
        const Variable *last = node_parameter(node, is_binary);
        if (!first || !last || first->type.is_pointer || last->type.is_pointer)
            continue;
        const char *value = cast ? arena_format("(%s)(%s)", cast, VALUES[i]) : VALUES[i];
        const char *exception = is_binary ? "_0 < 0 || _1 < 0 || " : "_0 < 0 || ";
        for (int is_guarded = 0; is_guarded <= first->type.is_signed; is_guarded++) {
            const char *text = arena_format("%s\\result == %s", is_guarded ? exception : "", value);
            guess_postcondition(project, node, predicate_of_parameters(text, 0, is_binary ? 1 : NONE), round);
        }
    }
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
        guess_sizes_of_result(project, node, result->stride, round);
        return;
    }
    for (int i = 0; i < (result->type.is_signed ? 3 : 1); i++)
        guess_postcondition(project, node, predicate_of_parameters(ALONE[i], NONE, NONE), round);
    if (project->decides_asserts)
        guess_value_of_result(project, node, result, round);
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

static bool may_have_precondition(const Node *node) {
    return node->is_used && !node->function->escapes;
}

static bool has_count(const Node *node, const Predicate *extent) {
    EACH(path, extent->paths) {
        const Variable *last =
            path->views.count > 0 ? path->views.at[path->views.count - 1] : node_parameter(node, path->position);
        const char *name = !last ? NULL : last->view ? last->view->path : last->name;
        if (path != predicate_extent_of(extent) && name && is_named_like_a_count(name))
            return true;
    }
    return false;
}

/* Any overrun vanishes if the caller is asked for more bytes. But a struct comes whole, and a buffer that is followed
 * by its count or its end has just that size. */
static bool asks_too_much(const Node *node, const Predicate *extent) {
    const AccessPath *buffer = predicate_extent_of(extent);
    const Variable *pointer = buffer->views.count == 1 ? node_parameter(node, buffer->position) : NULL;
    if (!pointer || buffer->position >= DEMANDED_POSITIONS)
        return false;
    if (node->demands.structs >> buffer->position & 1 && predicate_unit_of_extent(extent) != pointer->stride)
        return true;
    const Variable *bound = node_parameter(node, buffer->position + 1);
    if (!bound || !bound->name || !is_named_like_a_count(bound->name) ||
        (bound->type.is_pointer && strcmp(bound->pointee, pointer->pointee) != 0))
        return false;
    EACH(path, extent->paths) {
        if (path->position == bound->position)
            return false;
    }
    return true;
}

/* Its declaration, or the parameter beside it, has said already how large it is. */
static bool has_stated_extent(const Node *node, const AccessPath *buffer) {
    EACH(clause, node->clauses) {
        const AccessPath *sized = (*clause)->is_seed ? predicate_extent_of(&(*clause)->predicate) : NULL;
        if (sized && buffer->views.count == 1 && sized->position == buffer->position)
            return true;
    }
    return false;
}

static void guess_shape_of_memory(Project *project, Node *node, Predicate predicate, int round) {
    bool is_extent = predicate_extent_of(&predicate) != NULL;
    if (is_extent && (asks_too_much(node, &predicate) || has_stated_extent(node, predicate_extent_of(&predicate))))
        return;
    EACH(path, predicate.paths) {
        if (path->views.count > 0 && path->views.at[path->views.count - 1]->view->is_endless)
            return;
    }
    if (is_extent && has_count(node, &predicate))
        predicate = predicate_without_constant(predicate);
    if (node->is_public)
        guess_precondition(project, node, predicate, SOURCE_SHAPE, round);
}

static void take_proposal(Project *project, const Proposal *proposal, int round) {
    Node *node = proposal->node;
    Predicate predicate = proposal->predicate;
    if (proposal->kind == GUESS_RESULT) {
        if (predicate.text)
            guess_postcondition(project, node, predicate, round);
        else
            guess_bounds_of_result(project, node, round);
        return;
    }
    if (proposal->kind == GUESS_SHAPE && has_accesses_checked(project, node)) {
        guess_shape_of_memory(project, node, predicate, round);
        return;
    }
    if (proposal->kind == GUESS_SHAPE) {
        /* An offset is guessed not to be negative just after the guess that relates it to the length. */
        const Clause *last = node->clauses.count > 0 ? node->clauses.at[node->clauses.count - 1] : NULL;
        bool is_offset =
            predicate.paths.count == 1 && node_parameter(node, predicate.paths.at[0].position)->length_of == NONE;
        if (node->is_public && (is_offset ? last && last->source == SOURCE_SHAPE && !last->is_seed
                                          : has_unseen_length(project, node, &predicate)))
            guess_precondition(project, node, predicate, SOURCE_SHAPE, round);
        return;
    }
    /* A writer turns each guess into another about the step before. Those would crowd the true ones out of a query. */
    bool is_echo = proposal->kind == GUESS_INVARIANT && round > 0;
    if (!is_echo)
        invariant_propose(project, node, predicate, round);
    if (proposal->kind == GUESS_ENTRY && may_have_precondition(node))
        guess_precondition(project, node, predicate, SOURCE_CALLERS, round);
}

/* NULL for an obligation of the program's own, and for a check of statics. */
static Clause *clause_checked_by(const Variant *variant, int statement) {
    const Statement *check = statement_by_id(variant->function, statement);
    return check->op == OP_CHECK && check->check == CHECK_CONTRACT ? variant->subjects.at[check->tag].clause : NULL;
}

static bool has_hope(const Project *project, const Proposal *proposal) {
    bool is_only_invariant =
        proposal->kind == GUESS_INVARIANT || (proposal->kind == GUESS_ENTRY && !may_have_precondition(proposal->node));
    return !is_only_invariant || invariant_may_hold(project, proposal->node, proposal->predicate);
}

/* False when it is of no use. */
static bool propose(const Project *project, const Variant *variant, const Guess *guess, Proposal *proposal) {
    *proposal = (Proposal){guess->kind, variant->node, .wanted = clause_checked_by(variant, guess->check)};
    if (guess->kind == GUESS_RESULT)
        proposal->node = node_relied_on(project, statement_by_id(variant->function, guess->call), TRUST_ALL);
    if (!proposal->node || (proposal->wanted && !proposal->wanted->holds[TRUST_ALL]))
        return false;
    if (*guess->text ? !predicate_of_guess(variant->function, guess->text, &proposal->predicate)
                     : guess->kind != GUESS_RESULT)
        return false;
    return has_hope(project, proposal);
}

/* A precondition that one caller can do nothing for is not worth guessing at in the others. */
static void gather_proposals(Project *project, Variant *variant, void *context) {
    ProposalList *proposals = context;
    bool *is_helped = NEW(bool, variant->function->statement_count);
    Arena *outer = arena_switch(project->arena);
    EACH(guess, variant->outcome.guesses) {
        Proposal proposal;
        if (propose(project, variant, guess, &proposal)) {
            is_helped[guess->check] = true;
            PUSH(*proposals, proposal);
        }
    }
    arena_switch(outer);
    EACH(obligation, variant->outcome.obligations) {
        Clause *clause = clause_checked_by(variant, obligation->statement);
        bool is_hopeless = obligation->verdict != VERDICT_PROVED && !is_helped[obligation->statement];
        if (clause && !clause->is_postcondition && !clause->invariant && is_hopeless)
            clause->holds[TRUST_NOTHING] = clause->holds[TRUST_ALL] = false;
    }
}

static Predicate non_null(const Node *node, int position) {
    return predicate_of_parameters(arena_format("_0 != %s", node->function->unit->language.null), position, NONE);
}

/* What main is given comes from no caller in the project, and the standard says this much of it. */
static void add_what_main_gets(Project *project, Node *main) {
    const Variable *count = node_parameter(main, 0);
    Clause clause = {
        .source = SOURCE_ENVIRONMENT, .predicate = predicate_of_parameters("_0 >= 0", 0, NONE), .round = NONE};
    clause.holds[TRUST_NOTHING] = true;
    if (!count || count->type.is_pointer || !main->is_stale)
        return;
    clause_add(project, main, clause);
    const Variable *words = has_accesses_checked(project, main) ? node_parameter(main, 1) : NULL;
    if (!words || !words->type.is_pointer)
        return;
    clause.is_seed = true;
    clause.predicate = non_null(main, 1);
    clause_add(project, main, clause);
    clause.predicate = predicate_of_extent(arena_format("%d * (_1 + 1) <= _0", words->stride), 1, 0);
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

static const Promise *promise_of(const Node *node, int position) {
    EACH(promise, node->addressed->promises) {
        if (promise->position == position && node_parameter(node, position))
            return promise;
    }
    return NULL;
}

/* The bound is a count of elements, or the buffer's end. */
static void add_extent(Project *project, Node *node, int position, int bound, Clause clause) {
    const Variable *limit = node_parameter(node, bound);
    if (!limit)
        return;
    int stride = node_parameter(node, position)->stride;
    clause.predicate = limit->type.is_pointer
                           ? predicate_of_extent("1 * (_1 - _2) <= _0", position, bound)
                           : predicate_of_extent(arena_format("%d * (_1) <= _0", stride), position, bound);
    clause_add(project, node, clause);
}

static void add_promise(Project *project, Node *node, const Promise *promise, Clause clause) {
    clause.source = node->is_public ? SOURCE_DECLARED : SOURCE_CALLERS;
    if (promise->is_non_null) {
        clause.predicate = non_null(node, promise->position);
        clause_add(project, node, clause);
    }
    if (promise->count_position != NONE)
        add_extent(project, node, promise->position, promise->count_position, clause);
    if (promise->count > 0) {
        const char *text =
            arena_format("%d * (%d) <= _0", node_parameter(node, promise->position)->stride, promise->count);
        clause.predicate = predicate_of_extent(text, promise->position, NONE);
        clause_add(project, node, clause);
    }
}

/* What the function's own text takes for granted of its pointers. Of a private one, its callers must see to that. */
static void add_demands(Project *project, Node *node) {
    body_of(project, node, TRUST_NOTHING);
    Clause clause = {.source = node->is_public ? SOURCE_SHAPE : SOURCE_CALLERS, .is_seed = true, .round = NONE};
    clause.holds[TRUST_NOTHING] = !node->is_public;
    for (int position = 0; position < DEMANDED_POSITIONS && !(project->entry && node->is_public); position++) {
        const Promise *promise = promise_of(node, position);
        bool is_declared_sized = promise && (promise->count_position != NONE || promise->count > 0);
        if (promise)
            add_promise(project, node, promise, clause);
        if (node->demands.non_null >> position & 1 && !(promise && promise->is_non_null)) {
            clause.predicate = non_null(node, position);
            clause_add(project, node, clause);
        }
        if (node->demands.bounded >> position & 1 && !is_declared_sized)
            add_extent(project, node, position, position + 1, clause);
        if (node->demands.strings >> position & 1) {
            clause.predicate = predicate_of_string(project->library, position);
            clause_add(project, node, clause);
        }
    }
    EACH_BIT(field, node->reads, project->fields.count)
    node->uses_state |= !field_is_input(project, field);
}

/* A private function has no contract but what its calls establish, so there an observed fact is only a good guess. */
static void add_observed(Project *project, const Precondition *observed) {
    Node *node = node_of(project, observed->function);
    Predicate predicate;
    if (node && predicate_of_guess(observed->function, observed->text, &predicate) &&
        (node->is_public || may_have_precondition(node)))
        guess_precondition(project, node, predicate, node->is_public ? SOURCE_OBSERVED : SOURCE_CALLERS, NONE);
}

void contracts_seed(Project *project, Node *node) {
    references_add_preconditions(project, node);
    add_slices(project, node);
    if (node->is_main)
        add_what_main_gets(project, node);
    if (has_accesses_checked(project, node))
        add_demands(project, node);
}

void contracts_guess(Project *project) {
    EACH(node, project->nodes)
        contracts_seed(project, node);
    EACH(observed, project->driver->observed_preconditions)
        add_observed(project, observed);
    for (int round = 0; round < GUESSING_ROUNDS; round++) {
        ProposalList proposals = {0};
        VariantList variants =
            variants_of_stale(project, (Variant){.purpose = TO_GUESS, .trust = TRUST_ALL, .round = round});
        variants_analyse(project, variants, &EFFORT_CONTRACTS,
                         (Consumer){"guessing contracts", gather_proposals, &proposals});
        EACH(proposal, proposals) {
            if (!proposal->wanted || proposal->wanted->holds[TRUST_ALL])
                take_proposal(project, proposal, round);
        }
    }
}
