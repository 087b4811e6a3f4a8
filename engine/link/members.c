/* Finds the same field or array under two pointers, and carries what is known of it from one to the other. */
#include "engine/link/link.h"

#include <string.h>

int find_member(const Function *function, int base, const Variable *model) {
    for (int v = 0; model->member && v < function->variables.count; v++) {
        const Variable *other = &function->variables.at[v];
        if ((other->base == base || other->address == base) && other->member &&
            strcmp(other->member, model->member) == 0 && other->kind == model->kind && other->rank == model->rank &&
            other->type.bits == model->type.bits && other->type.is_signed == model->type.is_signed)
            return v;
    }
    return NONE;
}

/* After `q = p`, what is known of p->x holds for q->x. */
static void carry_members(const Function *function, const Statement *copy, StatementList *code) {
    int source = copy->operands.at[0].variable;
    const Variable *target = &function->variables.at[copy->target];
    if (source < 0 || source == copy->target || int_list_find(target->dependents, source) >= 0 ||
        !function->variables.at[source].type.is_pointer || !target->type.is_pointer)
        return;
    EACH(dependent, target->dependents) {
        const Variable *member = &function->variables.at[*dependent];
        int same = member->base == copy->target ? find_member(function, source, member) : NONE;
        if (same != NONE && same != copy->target)
            PUSH(*code, synthetic_copy(*dependent, operand_of(same), copy->site));
    }
}

void follow_pointer_copies(Function *function) {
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
                carry_members(function, statement, &code);
        }
        block->code = code;
    }
}
