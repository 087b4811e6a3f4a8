/* A loop that comes back to its head with nothing changed never ends, as when one case of a scanner forgets to advance.
 * So an iteration must give some live variable another value, write memory, or call something that may. Most loops step
 * a counter on every way round, and get no obligation. */
#include "engine/safety/pointers.h"

#include "engine/flow/flow.h"
#include "engine/link/link.h"

enum { MOST_WATCHED = 12, MOST_STEPS = 6 };

typedef struct {
    Function *function;
    const SafetyPlan *plan;
    const Flow *flow;
    const Loop *loop;
} Watcher;

/* Whether the operand is computed from the variable, earlier in the block. `through_memory` asks for a load on the way.
 */
static bool is_made_from(const Block *block, const Statement *reader, Operand operand, int variable,
                         bool through_memory, int depth) {
    if (operand.variable < 0 || depth == 0 || (operand.variable == variable && !through_memory))
        return operand.variable == variable && !through_memory;
    for (const Statement *before = reader; before-- > block->code.at;) {
        if (before->target != operand.variable)
            continue;
        bool is_made = false;
        for (int i = 0; (through_memory || before->op <= OP_MUL) && i < before->operands.count; i++)
            is_made |= is_made_from(block, before, before->operands.at[i], variable,
                                    through_memory && before->op != OP_LOAD, depth - 1);
        return is_made;
    }
    return false;
}

/* What the IR does not model may change too. That `p = p->next` leads somewhere else is a matter of the list's shape.
 */
static bool counts_as_change(const Watcher *watcher, const Block *block, const Statement *statement) {
    if (statement_has_effect(statement, watcher->plan))
        return true;
    if (statement->op == OP_ANY)
        return !statement->silent && statement->origin != ORIGIN_UNINIT;
    if (statement->target == NONE || statement->silent || statement->op == OP_STORE)
        return false;
    const Variable *target = &watcher->function->variables.at[statement->target];
    if (target->kind == VARIABLE_TEMPORARY)
        return false;
    if (statement->op == OP_LOAD)
        return target->type.is_pointer ||
               is_made_from(block, statement, statement->operands.at[statement->operands.count - 1], statement->target,
                            false, MOST_STEPS);
    return statement->op == OP_COPY &&
           is_made_from(block, statement, statement->operands.at[0], statement->target, true, MOST_STEPS) &&
           target->type.is_pointer;
}

static bool is_step(const Block *block, const Statement *statement) {
    const Operand *operands = statement->operands.at;
    return (statement->op == OP_ADD || statement->op == OP_SUB) && operands[1].variable == OPERAND_CONSTANT &&
           operands[1].constant != 0 && is_made_from(block, statement, operands[0], statement->target, false, 2);
}

static bool has_change(const Watcher *watcher, int number, bool with_steps) {
    const Block *block = &watcher->function->blocks.at[number];
    EACH(statement, block->code) {
        if (counts_as_change(watcher, block, statement) || (with_steps && is_step(block, statement)))
            return true;
    }
    return false;
}

static bool may_go_round_idly(const Watcher *watcher, int block, bool *is_seen) {
    if (is_seen[block] || !loop_contains(watcher->flow, watcher->loop, block) || has_change(watcher, block, true))
        return false;
    is_seen[block] = true;
    EACH(next, watcher->flow->function->blocks.at[block].successors) {
        if (*next == watcher->loop->head || may_go_round_idly(watcher, *next, is_seen))
            return true;
    }
    return false;
}

static IntList watched_variables(const Watcher *watcher) {
    const Function *function = watcher->flow->function;
    IntList watched = {0};
    EACH_BIT(v, watcher->loop->assigned, function->variables.count) {
        if (!function->variables.at[v].view && flow_is_live(watcher->flow, watcher->loop->head, v))
            PUSH(watched, v);
    }
    return watched;
}

static void watch(const Watcher *watcher, IntList watched) {
    Function *function = watcher->function;
    const Flow *flow = watcher->flow;
    int head = watcher->loop->head;
    Site site = loop_site(flow->function, head);
    site.block = head;
    site.statement = NONE;
    StatementList code = {0};
    Emitter emitter = {function, &code, site};
    Variable flag = variable_new(VARIABLE_TEMPORARY, (Type){.bits = 1});
    Operand has_changed = emit_copy(&emitter, &flag, constant_operand(0));
    OperandList before = {0};
    EACH(variable, watched)
        PUSH(before, emit_copy(&emitter, &function->variables.at[*variable], operand_of(*variable)));
    EACH(statement, function->blocks.at[head].code)
        PUSH(code, *statement);
    function->blocks.at[head].code = code;

    Block back = {
        .end = END_GOTO, .operand.variable = OPERAND_ABSENT, .scope = function->blocks.at[head].scope, .site = site};
    PUSH(back.successors, head);
    emitter.code = &back.code;
    Operand is_idle = emit_comparison(&emitter, OP_EQ, has_changed, constant_operand(0));
    for (int i = 0; i < watched.count; i++)
        is_idle =
            emit_and(&emitter, is_idle, emit_comparison(&emitter, OP_EQ, operand_of(watched.at[i]), before.at[i]));
    Operand progresses = emit_comparison(&emitter, OP_EQ, is_idle, constant_operand(0));
    emit_check(&emitter, CHECK_PROGRESS, progresses, operand_of(OPERAND_ABSENT))->safety = SAFETY_CHECKED;
    for (int position = watcher->loop->first; position <= watcher->loop->last; position++) {
        Block *block = &function->blocks.at[flow->order.at[position]];
        if (has_change(watcher, flow->order.at[position], false))
            PUSH(block->code, synthetic_copy(has_changed.variable, constant_operand(1), site));
        UNSHARE(block->successors);
        EACH(next, block->successors)
            *next = *next == head ? function->blocks.count : *next;
    }
    PUSH(function->blocks, back);
}

void safety_add_progress(Function *function, const SafetyPlan *plan) {
    Function *before = arena_copy(NULL, function, sizeof *function);
    UNSHARE(before->blocks);
    Flow *flow = flow_find_loops(before);
    EACH(loop, flow->loops) {
        Watcher watcher = {function, plan, flow, loop};
        if (loop->exits.count == 0 || loop->irreducible ||
            !may_go_round_idly(&watcher, loop->head, NEW(bool, before->blocks.count)))
            continue;
        if (!flow->live)
            flow_find_live(flow);
        IntList watched = watched_variables(&watcher);
        if (watched.count <= MOST_WATCHED)
            watch(&watcher, watched);
    }
}
