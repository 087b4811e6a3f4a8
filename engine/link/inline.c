/* Inlines one call. The callee gets private copies of all its variables, memory too. Memory that both functions name
 * is copied in before its body and back after it; whatever else it may have written, the caller forgets. Each
 * function's own aliasing thus stays the front end's business. */
#include "engine/link/link.h"

typedef struct {
    Function *caller;
    const Function *callee;
    Statement call;
    Summary summary;
    int first_variable, first_group, first_block, first_frame;
    int *twin;        /* for each of the callee's variables, the caller's that holds the same at the call */
    bool *stays_twin; /* and names the same memory afterwards */
} Inliner;

static bool is_assigned(const Function *function, int variable) {
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            if (statement->target == variable)
                return true;
        }
    }
    return false;
}

static bool same_storage(const Variable *x, const Variable *y) {
    return x->kind == y->kind && x->rank == y->rank && x->type.bits == y->type.bits &&
           x->type.is_signed == y->type.is_signed;
}

/* The caller's variable for a global, made if the caller does not name it. */
static int twin_of_global(Inliner *inliner, const Variable *global) {
    Function *caller = inliner->caller;
    Variable twin = *global;
    for (int v = 0; v < caller->variables.count; v++) {
        Variable *known = &caller->variables.at[v];
        if (are_one_global(known, global))
            return same_storage(known, global) ? v : NONE;
    }
    twin.hidden = true; /* the front end has no number for it */
    twin.scope_first = twin.address = twin.number = NONE;
    PUSH(caller->variables, twin);
    EACH(group, caller->groups) {
        if (group->shared && group->frame == 0)
            PUSH(group->variables, caller->variables.count - 1);
    }
    return caller->variables.count - 1;
}

static void find_twins(Inliner *inliner) {
    const Function *callee = inliner->callee;
    for (int v = 0; v < callee->variables.count; v++) {
        const Variable *variable = &callee->variables.at[v];
        int twin = NONE;
        if (variable->global) {
            twin = twin_of_global(inliner, variable);
            inliner->stays_twin[v] = twin != NONE;
            if (twin == NONE)
                inliner->summary.writes = WRITES_MEMORY;
        } else if (variable->frame == 0 && variable->kind == VARIABLE_PARAMETER && variable->type.is_pointer &&
                   variable->position >= 0 && variable->position < inliner->call.operands.count) {
            twin = inliner->call.operands.at[variable->position].variable;
            twin = twin >= 0 && inliner->caller->variables.at[twin].type.is_pointer ? twin : NONE;
            inliner->stays_twin[v] =
                twin != NONE && !variable_in_memory(&inliner->caller->variables.at[twin]) && !is_assigned(callee, v);
        } else if (variable->base != NONE && inliner->twin[variable->base] != NONE) {
            twin = find_member(inliner->caller, inliner->twin[variable->base], variable);
            inliner->stays_twin[v] = twin != NONE && inliner->stays_twin[variable->base];
        }
        inliner->twin[v] = twin;
    }
}

static void copy_declarations(Inliner *inliner) {
    Function *caller = inliner->caller;
    inliner->first_variable = caller->variables.count;
    inliner->first_group = caller->groups.count;
    EACH(original, inliner->callee->variables) {
        Variable copy = *original;
        copy.frame += inliner->first_frame;
        copy.base += copy.base == NONE ? 0 : inliner->first_variable;
        copy.address += copy.address == NONE ? 0 : inliner->first_variable;
        copy.global = NULL;
        copy.number = NONE;
        copy.automatic = true;
        PUSH(caller->variables, copy);
    }
    EACH(original, inliner->callee->groups) {
        Group copy = {.shared = original->shared, .frame = original->frame + inliner->first_frame};
        copy.retypes = original->retypes;
        copy.spared_base = NONE;
        EACH(member, original->variables)
            PUSH(copy.variables, *member + inliner->first_variable);
        PUSH(caller->groups, copy);
    }
}

static Statement arbitrary(int target, Origin origin, Site site) {
    Statement any = synthetic_statement(OP_ANY, target, site);
    any.origin = origin;
    return any;
}

static void enter(const Inliner *inliner, StatementList *code) {
    Site site = inliner->call.site;
    OperandList arguments = inliner->call.operands;
    for (int v = 0; v < inliner->callee->variables.count; v++) {
        const Variable *variable = &inliner->callee->variables.at[v];
        int copy = inliner->first_variable + v;
        if (variable->frame != 0 || variable->kind == VARIABLE_TEMPORARY)
            continue;
        bool is_passed = variable->kind == VARIABLE_PARAMETER && variable->position >= 0 &&
                         variable->position < arguments.count &&
                         arguments.at[variable->position].variable != OPERAND_ABSENT;
        if (is_passed) {
            Statement pass = synthetic_copy(copy, arguments.at[variable->position], site);
            pass.synthetic = false; /* the program does read its arguments */
            PUSH(*code, pass);
        } else if (inliner->twin[v] != NONE) {
            PUSH(*code, synthetic_copy(copy, operand_of(inliner->twin[v]), site));
        } else {
            bool is_own = variable->kind == VARIABLE_LOCAL || variable->automatic;
            PUSH(*code, arbitrary(copy, is_own ? ORIGIN_UNINIT : ORIGIN_APPROX, site));
        }
    }
}

/* A callee that writes only globals, by name, has them copied back. But the caller's `*p` may alias one, so this makes
 * the group to havoc: the call's own, less the globals. */
static int group_without_globals(Function *caller, int whole) {
    Group group = {0};
    EACH(member, caller->groups.at[whole].variables) {
        if (!caller->variables.at[*member].global)
            PUSH(group.variables, *member);
    }
    PUSH(caller->groups, group);
    return caller->groups.count - 1;
}

static void pass_room_of_result(const Inliner *inliner, StatementList *code) {
    int returned = NONE;
    int returns = 0;
    EACH(block, inliner->callee->blocks) {
        returns += block->end == END_RETURN;
        returned = block->end == END_RETURN ? block->operand.variable : returned;
    }
    for (int v = 0; returns == 1 && returned >= 0 && v < inliner->callee->variables.count; v++) {
        const Variable *room = &inliner->callee->variables.at[v];
        int own = room->base == returned && variable_ghost(room)
                      ? find_member(inliner->caller, inliner->call.target, room)
                      : NONE;
        if (own != NONE)
            PUSH(*code, synthetic_copy(own, operand_of(inliner->first_variable + v), inliner->call.site));
    }
}

static void leave(const Inliner *inliner, int result, StatementList *code) {
    const Statement *call = &inliner->call;
    Writes writes = inliner->summary.writes;
    if (writes != WRITES_NOTHING && call->group != NONE) {
        Statement forget = synthetic_statement(OP_FORGET, NONE, call->site);
        forget.origin = ORIGIN_APPROX;
        forget.barrier = inliner->summary.has_barrier;
        forget.group = writes == WRITES_MEMORY ? call->group : group_without_globals(inliner->caller, call->group);
        PUSH(*code, forget);
    }
    for (int v = 0; writes != WRITES_NOTHING && v < inliner->callee->variables.count; v++) {
        if (inliner->stays_twin[v] && variable_in_memory(&inliner->callee->variables.at[v]))
            PUSH(*code, synthetic_copy(inliner->twin[v], operand_of(inliner->first_variable + v), call->site));
    }
    if (call->target != NONE) {
        Statement assign = synthetic_copy(call->target, operand_of(result), call->site);
        assign.synthetic = false;
        PUSH(*code, assign);
        pass_room_of_result(inliner, code);
    }
}

static Operand moved(const Inliner *inliner, Operand operand) {
    operand.variable += operand.variable >= 0 ? inliner->first_variable : 0;
    return operand;
}

static Block copy_block(const Inliner *inliner, const Block *original, bool keep_obligations) {
    Block block = *original;
    block.frame += inliner->first_frame;
    block.operand = moved(inliner, block.operand);
    block.code = (StatementList){0};
    block.successors = (IntList){0};
    EACH(successor, original->successors)
        PUSH(block.successors, *successor + inliner->first_block);
    EACH(source, original->code) {
        Statement statement = *source;
        statement.target += statement.target == NONE ? 0 : inliner->first_variable;
        statement.group += statement.group == NONE ? 0 : inliner->first_group;
        statement.silent |= !keep_obligations;
        statement.operands = (OperandList){0};
        EACH(operand, source->operands)
            PUSH(statement.operands, moved(inliner, *operand));
        PUSH(block.code, statement);
    }
    return block;
}

static void end_with_goto(Block *block, int target) {
    block->end = END_GOTO;
    block->operand = operand_of(OPERAND_ABSENT);
    block->successors = (IntList){0};
    block->cases.count = 0;
    PUSH(block->successors, target);
}

static int add_result_variable(Function *caller, const Statement *call, int frame) {
    if (call->target == NONE)
        return NONE;
    Variable result = variable_new(VARIABLE_TEMPORARY, caller->variables.at[call->target].type);
    result.frame = frame;
    PUSH(caller->variables, result);
    return caller->variables.count - 1;
}

/* Returns `start` followed by `whole` from `tail` on. Copying the tail for each of a block's hundreds of calls would be
 * quadratic, so where `start` fits it overwrites the statements before the tail. */
static StatementList followed_by_tail(StatementList start, StatementList whole, int tail) {
    if (start.count > tail) {
        for (int s = tail; s < whole.count; s++)
            PUSH(start, whole.at[s]);
        return start;
    }
    int first = tail - start.count;
    for (int s = 0; s < start.count; s++)
        whole.at[first + s] = start.at[s];
    return (StatementList){whole.at + first, whole.count - first, whole.count - first};
}

void inline_call(Function *caller, int block, int index, const Function *callee, Summary summary,
                 bool keep_obligations) {
    Block rest = caller->blocks.at[block];
    Inliner inliner = {.caller = caller,
                       .callee = callee,
                       .call = rest.code.at[index],
                       .summary = summary,
                       .first_block = caller->blocks.count,
                       .first_frame = caller->frame_count,
                       .twin = NEW(int, callee->variables.count),
                       .stays_twin = NEW(bool, callee->variables.count)};
    find_twins(&inliner);
    copy_declarations(&inliner);
    int result = add_result_variable(caller, &inliner.call, inliner.first_frame);
    EACH(original, callee->blocks) {
        Block copy = copy_block(&inliner, original, keep_obligations);
        if (copy.end == END_RETURN && result != NONE) {
            bool has_value = copy.operand.variable != OPERAND_ABSENT;
            Site site = inliner.call.site;
            PUSH(copy.code,
                 has_value ? synthetic_copy(result, copy.operand, site) : arbitrary(result, ORIGIN_APPROX, site));
        }
        if (copy.end == END_RETURN)
            end_with_goto(&copy, inliner.first_block + callee->blocks.count);
        PUSH(caller->blocks, copy);
    }

    StatementList whole = rest.code;
    StatementList head = {arena_copy(NULL, whole.at, sizeof *whole.at * (size_t)index), index, index};
    rest.code = (StatementList){0};
    leave(&inliner, result, &rest.code);
    rest.code = followed_by_tail(rest.code, whole, index + 1);
    PUSH(caller->blocks, rest);

    Block *before = &caller->blocks.at[block];
    before->code = head;
    enter(&inliner, &before->code);
    end_with_goto(before, inliner.first_block);
    caller->frame_count += callee->frame_count;
    caller->statement_count += callee->statement_count + callee->variables.count;
}
