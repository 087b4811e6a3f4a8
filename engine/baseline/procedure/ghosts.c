/* Adds variables that the program lacks, so that a fact can speak of what a call returned and of whether a field was
 * written. */
#include "engine/baseline/procedure/procedure.h"

#include "engine/memory/memory.h"

#include <string.h>

const char *callee_spelling(const Statement *call) {
    const char *end = strchr(call->callee, '(');
    const char *start = end;
    while (end && start > call->callee && start[-1] != '.' && start[-1] != '>')
        start--;
    return end ? arena_format("%.*s", (int)(end - start), start) : call->callee;
}

const char *counted_field(const View *view) {
    const char *field = view ? strrchr(view->path, '.') : NULL;
    return field ? arena_format("%.*s", (int)strcspn(field + 1, "["), field + 1) : NULL;
}

static int ghost_variable(Function *function, Variable ghost) {
    for (int v = function->variables.count - 1; v >= 0; v--) {
        const Variable *known = &function->variables.at[v];
        if ((known->is_result || known->counted) && strcmp(known->name, ghost.name) == 0)
            return v;
    }
    ghost.kind = VARIABLE_LOCAL;
    ghost.hidden = true;
    ghost.rank = 1;
    ghost.base = ghost.address = ghost.scope_first = ghost.into = ghost.number = NONE;
    PUSH(function->variables, ghost);
    return function->variables.count - 1;
}

static Statement keep_result(Function *function, const Statement *call) {
    const Variable *target = &function->variables.at[call->target];
    Variable result = {target->type, .is_result = true, .name = arena_format("%s()", callee_spelling(call)),
                       .stride = target->stride, .pointee = target->pointee};
    return synthetic_copy(ghost_variable(function, result), operand_of(call->target), call->site);
}

static Statement count_write(Function *function, const Statement *store, const char *field) {
    const char *name = arena_format("\\writes(%s)", field);
    Variable counter = {{.bits = 64}, .no_overflow = true, .counted = field, .name = name, .stride = 1, .pointee = ""};
    Statement add = synthetic_statement(OP_ADD, ghost_variable(function, counter), store->site);
    PUSH(add.operands, operand_of(add.target));
    PUSH(add.operands, ((Operand){OPERAND_CONSTANT, 1}));
    return add;
}

static void add_ghosts(Function *function) {
    EACH(block, function->blocks) {
        StatementList code = {0};
        EACH(statement, block->code) {
            PUSH(code, *statement);
            if (statement->op == OP_CALL && statement->target != NONE && statement->callee &&
                statement->callee[0] != '\\')
                PUSH(code, keep_result(function, statement));
            const char *field =
                statement->op == OP_STORE ? counted_field(function->variables.at[statement->target].view) : NULL;
            if (field)
                PUSH(code, count_write(function, statement, field));
        }
        block->code = code;
    }
}

/* Nothing marks a constant as __LINE__, and a fact about it would break whenever a line is added above. An argument may
 * stand some lines below its call, but near the top of a file such numbers are too common for that to count. */
static void drop_line_numbers(Statement *call) {
    enum { MOST_LINES = 4, TOP_LINES = 20 };
    int line = call->site.line;
    bool is_built_in = call->returns || call->usually_returns;
    EACH(argument, call->operands) {
        if (!is_built_in && argument->variable == OPERAND_CONSTANT && argument->constant >= line &&
            argument->constant <= line + (line > TOP_LINES ? MOST_LINES : 0))
            *argument = operand_of(OPERAND_ABSENT);
    }
}

Program procedure_program(Unit *addressed) {
    Program program = {.inline_size = NONE};
    PUSH(program.units, addressed);
    EACH(function, addressed->functions) {
        EACH(block, function->blocks) {
            EACH(statement, block->code) {
                if (statement->op == OP_CALL && addressed->language.line_macro)
                    drop_line_numbers(statement);
            }
        }
        memory_group_views(function);
        merge_shared_heads(function);
        add_ghosts(function);
    }
    return program;
}
