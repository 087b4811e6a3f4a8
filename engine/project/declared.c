/* What a function's own text says of its callers. */
#include "engine/project/private.h"

#include "engine/explain/reasons.h"

enum { DEEPEST_PASSING = 6 };

static bool fails_assert(const Block *block) {
    EACH(statement, block->code) {
        if (is_reported_assert(statement))
            return true;
    }
    return false;
}

/* The blocks that a run can come to with nothing done yet but asserts. */
typedef struct {
    const Function *function;
    bool *is_of_body;  /* by variable: it is a local, or computed from one or from what is not modelled */
    bool *is_opening;  /* by block: every way to it is such */
    bool *names_local; /* by block: a test on the way to it does */
} Opening;

static bool has_effect(const Opening *opening, const Statement *statement) {
    if (statement->op == OP_CALL)
        return statement->barrier || !statement->returns;
    if (statement->op != OP_STORE)
        return statement->op == OP_FORGET && statement->effect->cause == CAUSE_BARRIER;
    /* A parameter whose address is taken is first stored in the frame. */
    int object = opening->function->variables.at[statement->target].view->object;
    return object == NONE || opening->function->variables.at[object].object->key;
}

static void follow_values(Opening *opening, const Statement *statement) {
    if (statement->target == NONE || statement->op == OP_STORE)
        return;
    const Variable *target = &opening->function->variables.at[statement->target];
    bool is_of_body =
        target->kind != VARIABLE_TEMPORARY || (statement->op == OP_ANY && statement->origin == ORIGIN_INPUT);
    EACH(operand, statement->operands) {
        const Variable *read = operand->variable >= 0 ? &opening->function->variables.at[operand->variable] : NULL;
        is_of_body |= read && (opening->is_of_body[operand->variable] || read->kind == VARIABLE_LOCAL);
    }
    opening->is_of_body[statement->target] |= is_of_body;
}

/* `if (x) assert(y)` has the graph of `assert(!x || y)`. Only its place tells that a branch is not the assert's own. */
static bool leads_to_own_assert(const Function *function, const Block *branch, const Block *block, int depth) {
    EACH(statement, block->code) {
        if (is_reported_assert(statement))
            return is_test_of(branch, statement);
    }
    for (int i = 0; depth < DEEPEST_PASSING && i < block->successors.count; i++) {
        if (leads_to_own_assert(function, branch, &function->blocks.at[block->successors.at[i]], depth + 1))
            return true;
    }
    return false;
}

static bool opens_body(const Flow *flow, Site site) {
    const Function *function = flow->function;
    int count = function->blocks.count;
    Opening opening = {function, NEW(bool, function->variables.count), NEW(bool, count), NEW(bool, count)};
    bool has_test = false;
    EACH(number, flow->order) {
        const Block *block = &function->blocks.at[*number];
        bool is_opening = flow->loop_of[*number] == NONE;
        EACH(before, flow->predecessors[*number]) {
            is_opening &= opening.is_opening[*before];
            opening.names_local[*number] |= opening.names_local[*before];
        }
        if (*number == site.block)
            return is_opening && has_test && !opening.names_local[*number];
        EACH(statement, block->code) {
            is_opening &= !has_effect(&opening, statement);
            follow_values(&opening, statement);
        }
        if (is_opening && block->successors.count > 1) {
            int tested = block->operand.variable;
            is_opening = block->end == END_BRANCH && leads_to_own_assert(function, block, block, 0);
            opening.names_local[*number] |=
                tested >= 0 && (opening.is_of_body[tested] || function->variables.at[tested].kind == VARIABLE_LOCAL);
            has_test = true;
        }
        opening.is_opening[*number] = is_opening;
    }
    return false;
}

bool is_declared_precondition(const Project *project, const Node *node, Site site) {
    const Function *function = node->addressed;
    if (function->skipped || node->is_main || site.block == NONE || !fails_assert(&function->blocks.at[site.block]))
        return false;
    const Flow *flow = node_flow(project, node);
    Arena *scratch = arena_new();
    Arena *outer = arena_switch(scratch);
    bool is_declared = opens_body(flow, site);
    arena_switch(outer);
    arena_free(scratch);
    return is_declared;
}

/* The JVM's own tests of an index end in an assume or a check, and never in a branch or a named variable. */
static bool is_looked_at(const Project *project, const Node *node, int length, int depth) {
    const Function *function = node->addressed;
    bool *is_derived = NEW(bool, function->variables.count);
    is_derived[length] = true;
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            for (int i = 0; i < statement->operands.count; i++) {
                if (statement->operands.at[i].variable < 0 || !is_derived[statement->operands.at[i].variable])
                    continue;
                const Node *callee = statement->op == OP_CALL ? node_called(project, statement) : NULL;
                const Variable *passed = callee ? node_parameter(callee, i) : NULL;
                if (passed && (depth == 0 || is_looked_at(project, callee,
                                                          (int)(passed - callee->addressed->variables.at), depth - 1)))
                    return true;
                bool is_computed = statement->op > OP_COPY && statement->op < OP_EQ;
                if (is_computed ||
                    (statement->op == OP_COPY && function->variables.at[statement->target].type.bits != 31))
                    return true;
                if (statement->op <= OP_SELECT)
                    is_derived[statement->target] = true;
            }
        }
        if (block->operand.variable >= 0 && is_derived[block->operand.variable])
            return true;
    }
    return false;
}

bool length_is_unseen(const Project *project, const Node *node, int position) {
    const Variable *length = node_parameter(node, position);
    return length && length->length_of != NONE &&
           !is_looked_at(project, node, (int)(length - node->addressed->variables.at), DEEPEST_PASSING);
}

bool length_is_unbounded(const Project *project, const Node *node, int position) {
    EACH(clause, node->clauses) {
        EACH(path, (*clause)->predicate.paths) {
            if ((*clause)->source == SOURCE_SHAPE && (*clause)->predicate.paths.count > 1 && path->position == position)
                return false;
        }
    }
    return length_is_unseen(project, node, position);
}
