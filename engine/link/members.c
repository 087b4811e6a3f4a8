/* Finds the same field or array under two pointers, and carries what is known of it from one to the other. */
#include "engine/link/link.h"

#include <stdlib.h>
#include <string.h>

static bool is_same_member(const Variable *x, const Variable *y) {
    return x->member && y->member && strcmp(x->member, y->member) == 0 && x->kind == y->kind && x->rank == y->rank &&
           x->type.bits == y->type.bits && x->type.is_signed == y->type.is_signed;
}

int find_member(const Function *function, int base, const Variable *model) {
    for (int v = 0; model->member && v < function->variables.count; v++) {
        const Variable *other = &function->variables.at[v];
        if ((other->base == base || other->address == base) && is_same_member(other, model))
            return v;
    }
    return NONE;
}

/* A pointer may have thousands of members, each of which is looked for under another, so they are sorted first. */
typedef struct {
    int pointer;
    const Variable *variable;
} Member;

typedef LIST(Member) MemberList;

static int by_pointer_and_key(const void *left, const void *right) {
    const Member *x = left;
    const Member *y = right;
    return x->pointer != y->pointer ? x->pointer - y->pointer : strcmp(x->variable->member, y->variable->member);
}

static MemberList sorted_members(const Function *function) {
    MemberList members = {0};
    EACH(variable, function->variables) {
        if (variable->member && variable->base != NONE)
            PUSH(members, ((Member){variable->base, variable}));
        if (variable->member && variable->address != NONE)
            PUSH(members, ((Member){variable->address, variable}));
    }
    if (members.count > 1)
        qsort(members.at, (size_t)members.count, sizeof *members.at, by_pointer_and_key);
    return members;
}

static int look_up(const Function *function, MemberList members, int base, const Variable *model) {
    if (!model->member || members.count == 0)
        return NONE;
    Member wanted = {base, model};
    const Member *found = bsearch(&wanted, members.at, (size_t)members.count, sizeof wanted, by_pointer_and_key);
    return found && is_same_member(found->variable, model) ? (int)(found->variable - function->variables.at) : NONE;
}

/* After `q = p`, what is known of p->x holds for q->x. */
static void carry_members(const Function *function, MemberList members, const Statement *copy, StatementList *code) {
    int source = copy->operands.at[0].variable;
    const Variable *target = &function->variables.at[copy->target];
    if (source < 0 || source == copy->target || int_list_find(target->dependents, source) >= 0 ||
        !function->variables.at[source].type.is_pointer || !target->type.is_pointer)
        return;
    EACH(dependent, target->dependents) {
        const Variable *member = &function->variables.at[*dependent];
        int same = member->base == copy->target ? look_up(function, members, source, member) : NONE;
        if (same != NONE && same != copy->target)
            PUSH(*code, synthetic_copy(*dependent, operand_of(same), copy->site));
    }
}

void follow_pointer_copies(Function *function) {
    MemberList members = sorted_members(function);
    EACH(block, function->blocks) {
        StatementList code = {0};
        bool has_pointer_copy = false;
        EACH(statement, block->code)
            has_pointer_copy |= statement->op == OP_COPY && function->variables.at[statement->target].dependents.count;
        if (!has_pointer_copy)
            continue;
        EACH(statement, block->code) {
            PUSH(code, *statement);
            if (statement->op == OP_COPY)
                carry_members(function, members, statement, &code);
        }
        block->code = code;
    }
}
