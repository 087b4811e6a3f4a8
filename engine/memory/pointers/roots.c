/* Finds the root of each pointer. The answer holds at every point of the function, so a pointer that is used for two
 * arrays, or is ever null, has none. */
#include "engine/memory/pointers/promotion.h"

/* A pointer's root before any assignment to it has been looked at. */
enum { UNSEEN = -2 };

typedef struct {
    Function *function;
    const Flow *flow;
    Pointer *pointers;
    int *assignments; /* of each variable */
    bool has_changed;
} Finder;

static bool is_register_pointer(const Variable *variable) {
    return variable->type.is_pointer && !variable_in_memory(variable);
}

/* To use a pointer that is not initialised is undefined, so that value need not have a root. */
static bool assigns(const Statement *statement) {
    return statement->target != NONE && (statement->op != OP_ANY || statement->origin != ORIGIN_UNINIT);
}

static int *count_assignments(const Function *function) {
    int *assignments = NEW(int, function->variables.count);
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            if (assigns(statement))
                assignments[statement->target]++;
        }
    }
    return assignments;
}

void roots_add_for_parameters(Function *function) {
    const int *assignments = count_assignments(function);
    Block *entry = &function->blocks.at[0];
    StatementList code = {0};
    for (int v = 0, count = function->variables.count; v < count; v++) {
        Variable parameter = function->variables.at[v];
        if (parameter.kind != VARIABLE_PARAMETER || parameter.frame != 0 || !parameter.type.is_pointer ||
            assignments[v] == 0)
            continue;
        Variable start = variable_new(VARIABLE_TEMPORARY, parameter.type);
        start.name = parameter.name;
        start.stride = parameter.stride;
        start.frame = hidden_frame(function);
        PUSH(code, synthetic_copy(function_add_variable(function, start), operand_of(v), entry->site));
    }
    EACH(statement, entry->code)
        PUSH(code, *statement);
    entry->code = code;
}

/* The root that one assignment gives its target, by what is known so far of its source. */
static Pointer derivation(const Finder *finder, const Block *block, int position) {
    const Statement *statement = &block->code.at[position];
    const Variable *variables = finder->function->variables.at;
    bool adds = statement->op == OP_ADD && variables[statement->target].no_overflow;
    int source = adds || statement->op == OP_COPY ? statement->operands.at[0].variable : NONE;
    if (source < 0)
        return (Pointer){.root = NONE};
    Pointer result = finder->pointers[source];
    if (adds && result.root >= 0) {
        Operand elements = offset_in_elements(finder->function, block->code, position, statement->operands.at[1],
                                              variables[result.root].stride, NULL);
        result.root = elements.variable == OPERAND_ABSENT ? NONE : result.root;
        result.moves = true;
    }
    return result;
}

/* A pointer that is set once, outside every loop, is a root if it has no other. It also replaces a root of bytes:
 * `int *a = malloc(n)` is a better root than the `void *` that it is copied from. */
static bool makes_root(const Finder *finder, const Statement *statement, Pointer derived) {
    const Variable *target = &finder->function->variables.at[statement->target];
    bool is_parameter = target->kind == VARIABLE_PARAMETER && target->frame == 0;
    if (finder->assignments[statement->target] != 1 || is_parameter || finder->flow->loop_of[statement->block] != NONE)
        return false;
    return derived.root < 0 || (target->stride > 1 && finder->function->variables.at[derived.root].stride == 1);
}

static void follow(Finder *finder, const Block *block, int position, bool is_first_round) {
    const Statement *statement = &block->code.at[position];
    Pointer *known = &finder->pointers[statement->target];
    if (known->root == NONE || known->root == statement->target)
        return;
    if (is_entry_value(finder->function, statement->target)) {
        *known = finder->pointers[statement->operands.at[0].variable] = (Pointer){.root = statement->target};
        return;
    }
    Pointer derived = derivation(finder, block, position);
    if (is_first_round && makes_root(finder, statement, derived)) {
        const Statement *inherited = derived.root >= 0 ? finder->pointers[derived.root].allocation : NULL;
        derived = (Pointer){.root = statement->target, .allocation = statement->is_fresh ? statement : inherited};
    }
    /* In the first round, a source that has not been assigned yet is read before it is set. It may become a root, which
     * would then differ from what was read here. */
    if (derived.root == UNSEEN || (known->root != UNSEEN && known->root != derived.root))
        derived.root = NONE;
    derived.moves |= known->moves;
    finder->has_changed |= derived.root != known->root || derived.moves != known->moves;
    *known = derived;
}

static void follow_all(Finder *finder, bool is_first_round) {
    finder->has_changed = false;
    EACH(number, finder->flow->order) {
        const Block *block = &finder->function->blocks.at[*number];
        for (int s = 0; s < block->code.count; s++) {
            if (assigns(&block->code.at[s]))
                follow(finder, block, s, is_first_round);
        }
    }
}

Pointer *roots_find(Function *function) {
    Finder finder = {function, flow_find_loops(function), NEW(Pointer, function->variables.count),
                     count_assignments(function), .has_changed = false};
    for (int v = 0; v < function->variables.count; v++) {
        const Variable *variable = &function->variables.at[v];
        bool is_given = variable->kind == VARIABLE_ADDRESS || variable->kind == VARIABLE_PARAMETER;
        if (!is_register_pointer(variable))
            finder.pointers[v].root = NONE;
        else
            finder.pointers[v].root = is_given && finder.assignments[v] == 0 && variable->frame == 0 ? v : UNSEEN;
    }
    follow_all(&finder, true);
    while (finder.has_changed)
        follow_all(&finder, false);
    for (int v = 0; v < function->variables.count; v++) {
        finder.pointers[v].root = finder.pointers[v].root == UNSEEN ? NONE : finder.pointers[v].root;
        finder.pointers[v].index = NONE;
    }
    return finder.pointers;
}
