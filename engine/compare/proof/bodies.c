/* Decides what stands for a call. One of a function that is the same in both versions stays a call, and the body of any
 * other takes its place. That is how a proof follows a helper that was extracted, inlined or edited. */
#include "engine/compare/proof/symbolic.h"

#include <string.h>

enum { DEEPEST_CALL = 5 };

static const char *name_of(const Node *node) {
    return arena_format("`%s`", node->function->name);
}

static const char *obstacle_in(const Flow *flow) {
    EACH(loop, flow->loops) {
        if (loop->irreducible)
            return "it jumps into a loop";
    }
    EACH(block, flow->function->blocks) {
        if (block->end == END_CHOOSE)
            return "it has a computed jump";
    }
    return NULL;
}

static const ExactBody *read_body(Proof *proof, Node *node, const char **obstacle) {
    TableSlot *slot = table_slot(&proof->bodies, (uintptr_t)node);
    if (slot->item)
        return slot->item;
    ExactBody body = {node, .function = NULL};
    Function *function = ir_read_exact_body(node->function, &body.inlines, obstacle);
    if (!function)
        return NULL;
    link_finish(function);
    Flow *flow = flow_find_loops(function);
    flow_find_live(flow);
    body.function = function;
    body.flow = flow;
    *obstacle = obstacle_in(flow);
    return *obstacle ? NULL : (slot->item = arena_copy(NULL, &body, sizeof body));
}

const ExactBody *exact_body_of(Proof *proof, Node *node) {
    const char *obstacle = NULL;
    const ExactBody *body = read_body(proof, node, &obstacle);
    proof->obstacle = body ? proof->obstacle : obstacle;
    return body;
}

static Node *node_named(const Proof *proof, Side side, const Statement *call, const char *symbol) {
    Statement named = *call;
    named.callee = symbol;
    return node_called(proof->comparison->trees[side].project, &named);
}

/* A function goes by its pair, so that a new name for it changes nothing. */
static const char *shared_name(const Proof *proof, Side side, const Node *node) {
    const Change *change = change_of(proof->comparison, side, node);
    return arena_format("\\pair %d", (int)(change->nodes[side_shown(change)] -
                                           proof->comparison->trees[side_shown(change)].project->nodes.at) *
                                             SIDES +
                                         (int)side_shown(change));
}

static bool can_follow(const Trace *trace, const Statement *call, const ExactBody *body) {
    EACH(running, trace->calls) {
        if (*running == body->node)
            return false;
    }
    EACH(parameter, body->function->variables) {
        if (parameter->kind == VARIABLE_PARAMETER && parameter->position >= call->operands.count)
            return false;
    }
    /* The first call of another class would run its initialiser. */
    bool initialises =
        body->node->function->has_initialiser && body->node->function->unit != trace->calls.at[0]->function->unit;
    return body->inlines && !initialises && trace->calls.count <= DEEPEST_CALL;
}

static const char *doubt_about(const Change *callee, const Node *node) {
    const char *state = callee->status == ADDED     ? "is new"
                        : callee->status == REMOVED ? "is gone"
                        : callee->status == CHANGED ? "has changed"
                                                    : "may have changed";
    return arena_format("it calls %s, which %s", name_of(node), state);
}

const ExactBody *callee_of(Proof *proof, const Trace *trace, const Statement *call, const char **name) {
    static const char POINTER[] = "\\function ";
    bool is_pointer = strncmp(call->callee, POINTER, strlen(POINTER)) == 0;
    Node *node = node_named(proof, trace->side, call, call->callee + (is_pointer ? strlen(POINTER) : 0));
    *name = arena_format("%s %d %s", node ? shared_name(proof, trace->side, node) : call->callee,
                         is_pointer ? NONE : call->operands.count, call->format ? call->format : "");
    if (!node || is_pointer)
        return NULL;
    Change *callee = change_of(proof->comparison, trace->side, node);
    const char *obstacle = NULL;
    bool is_wanted = !callee->is_trusted || table_find(&proof->followed, (uintptr_t)callee);
    const ExactBody *body = is_wanted ? read_body(proof, node, &obstacle) : NULL;
    if (body && can_follow(trace, call, body))
        return body;
    if (!callee->is_trusted && !proof->obstacle)
        proof->obstacle = doubt_about(callee, node);
    return NULL;
}

static bool calls_by_symbol(const Proof *proof, Side side, const ExactBody *body, const Node *callee) {
    int written = 0;
    EACH(block, body->function->blocks) {
        EACH(call, block->code)
            written += call->op == OP_CALL && node_named(proof, side, call, call->callee) == callee;
    }
    EACH(block, body->node->addressed->blocks) {
        EACH(call, block->code)
            written -= call->op == OP_CALL && node_called(proof->comparison->trees[side].project, call) == callee;
    }
    return written >= 0;
}

/* A constructor, or a call that passes a struct, is an operation that names no body. It must be one that is trusted. */
bool accounts_for_callees(Proof *proof, Side side, const ExactBody *body) {
    EACH(node, body->node->callees) {
        Change *callee = change_of(proof->comparison, side, *node);
        if (callee->is_trusted) {
            Arena *outer = arena_switch(proof->comparison->arena);
            PUSH(proof->change->relied_on, callee);
            arena_switch(outer);
        } else if (!calls_by_symbol(proof, side, body, *node)) {
            proof->obstacle = doubt_about(callee, *node);
        }
    }
    const Change *own = change_of(proof->comparison, side, body->node);
    if (own->changed_object)
        proof->obstacle =
            arena_format("the first value of `%s` has changed", own->changed_object + (own->changed_object[0] == '&'));
    return !proof->obstacle;
}
