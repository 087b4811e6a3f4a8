/* Decides what stands for a call. One of a function that is the same in both versions stays a call, and the body of any
 * other takes its place. That is how a proof follows a helper that was extracted, inlined or edited. */
#include "engine/compare/proof/symbolic.h"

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

/* The first static call of another class, a nested one too, runs its initialiser. This gives that class, with which the
 * symbol starts; it is empty when none runs. */
static const char *class_initialised(const Trace *trace, const Function *callee) {
    int length = callee->has_initialiser && !callee->has_receiver ? (int)strcspn(callee->symbol, "<(") : 0;
    while (length > 0 && callee->symbol[length - 1] != '.')
        length--;
    const char *name = arena_format("%.*s", length, callee->symbol);
    return starts_with(trace->calls.at[0]->function->symbol, name) ? "" : name;
}

/* A function goes by its pair, so that a new name for it changes nothing. */
static const char *shared_name(const Proof *proof, const Trace *trace, const Node *node) {
    const Change *change = change_of(proof->comparison, trace->side, node);
    Side side = side_shown(change);
    int number = (int)(change->nodes[side] - proof->comparison->trees[side].project->nodes.at);
    return arena_format("\\pair %d %d %s", (int)side, number, class_initialised(trace, node->function));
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
    return body->inlines && !*class_initialised(trace, body->node->function) && trace->calls.count <= DEEPEST_CALL;
}

static const char *doubt_about(const Change *callee, const Node *node) {
    const char *state = callee->status == ADDED     ? "is new"
                        : callee->status == REMOVED ? "is gone"
                        : callee->status == CHANGED ? "has changed"
                                                    : "may have changed";
    return arena_format("it uses %s, which %s", name_of(node), state);
}

static void rely_on(Proof *proof, Change *callee) {
    EACH(known, proof->change->relied_on) {
        if (*known == callee)
            return;
    }
    Arena *outer = arena_switch(proof->comparison->arena);
    PUSH(proof->change->relied_on, callee);
    arena_switch(outer);
}

static bool defines(const Proof *proof, Side side, const char *file, const char *key) {
    EACH(unit, proof->comparison->trees[side].program.units) {
        if (strcmp(file_in(proof->comparison, side, (*unit)->file), file) == 0)
            return json_field(json_field((*unit)->json, "data"), key) != NULL;
    }
    return false;
}

/* Two files may each have a static of one name. One that only one version of its file has may have moved. */
static const char *name_of_static(const Proof *proof, const Trace *trace, const char *symbol) {
    const char *key = strchr(symbol, ' ') + 1;
    key = arena_format("%.*s", (int)strcspn(key, " "), key);
    const Unit *unit = trace->calls.at[trace->calls.count - 1]->function->unit;
    const char *file = file_in(proof->comparison, trace->side, unit->file);
    return defines(proof, !trace->side, file, key) ? arena_format("%s of %s", symbol, file) : symbol;
}

const ExactBody *callee_of(Proof *proof, const Trace *trace, const Statement *call, const char **name) {
    static const char POINTER[] = "\\function ";
    bool is_pointer = starts_with(call->callee, POINTER);
    Node *node = node_named(proof, trace->side, call, call->callee + (is_pointer ? strlen(POINTER) : 0));
    const char *symbol = node                                     ? shared_name(proof, trace, node)
                         : starts_with(call->callee, "\\static ") ? name_of_static(proof, trace, call->callee)
                                                                  : call->callee;
    *name =
        arena_format("%s %d %s", symbol, is_pointer ? NONE : call->operands.count, call->format ? call->format : "");
    if (!node)
        return NULL;
    Change *callee = change_of(proof->comparison, trace->side, node);
    if (callee->is_trusted)
        rely_on(proof, callee);
    const char *obstacle = NULL;
    bool is_wanted = !is_pointer && (!callee->is_trusted || table_find(&proof->followed, (uintptr_t)callee));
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

/* A proof knows a field by its bytes, and the functions that were not edited know it by its name. */
static const char *field_moved_under(const Proof *proof, Side side, const Node *node) {
    const Node *counterpart = change_of(proof->comparison, side, node)->nodes[!side];
    const Unit *other = (counterpart ? counterpart : proof->change->nodes[!side])->function->unit;
    json_object *fields = function_field(node->function, "fields");
    for (int i = 0; i < json_count(fields); i++) {
        const char *field = json_text(json_item(fields, i), "");
        json_object *there = json_field(json_field(other->json, "layouts"), field);
        if (there && !json_object_equal(there, json_field(json_field(node->function->unit->json, "layouts"), field)))
            return field;
    }
    return NULL;
}

/* A constructor, or a call that passes a struct, is an operation that names no body. It must be one that is trusted. */
bool accounts_for_callees(Proof *proof, Side side, const ExactBody *body) {
    EACH(node, body->node->callees) {
        Change *callee = change_of(proof->comparison, side, *node);
        if (callee->is_trusted)
            rely_on(proof, callee);
        else if (!calls_by_symbol(proof, side, body, *node))
            proof->obstacle = doubt_about(callee, *node);
    }
    const char *moved = field_moved_under(proof, side, body->node);
    if (moved)
        proof->obstacle = arena_format("the place or size of `%s` has changed", moved);
    const Change *own = change_of(proof->comparison, side, body->node);
    if (own->changed_object)
        proof->obstacle =
            arena_format("the first value of `%s` has changed", own->changed_object + (own->changed_object[0] == '&'));
    return !proof->obstacle;
}
