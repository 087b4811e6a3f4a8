/* Fingerprints, by which a function or a loop is known again after it has moved or been renamed. They are stored in
 * facts files, so changing how they are made would leave those files matched by names and order alone. */
#include "engine/baseline/procedure/procedure.h"

#include <string.h>
#include <zlib.h>

static uLong add_text(uLong sum, const char *text) {
    return crc32(sum, (const Bytef *)text, (uInt)strlen(text) + 1);
}

static bool is_global(const Variable *variable) {
    return variable->global || (variable->object && variable->object->key);
}

static uLong add_variable(uLong sum, const Function *function, int number, bool with_names) {
    const Variable *variable = &function->variables.at[number];
    sum = add_text(sum, variable->view ? variable->view->path : type_name(variable->type));
    if (with_names || is_global(variable))
        return add_text(sum, variable->name && !variable->view ? variable->name : "");
    return add_text(sum, wide_text(number));
}

static uLong add_block(uLong sum, const Function *function, const Block *block, bool with_names) {
    EACH(statement, block->code) {
        if (statement->op == OP_FORGET || statement->op == OP_ANY || statement->synthetic)
            continue;
        sum = add_text(sum, OP_NAMES[statement->op]);
        if (statement->callee && strcmp(statement->callee, function->symbol) != 0)
            sum = add_text(sum, statement->callee);
        if (statement->target != NONE)
            sum = add_variable(sum, function, statement->target, with_names);
        EACH(operand, statement->operands) {
            sum = operand->variable >= 0 ? add_variable(sum, function, operand->variable, with_names)
                                         : add_text(sum, wide_text(operand->constant));
        }
    }
    EACH(range, block->cases)
        sum = add_text(sum, wide_text(range->low));
    return sum;
}

const char *function_shape(const Function *function) {
    uLong sum = 0;
    EACH(block, function->blocks) {
        sum = add_block(sum, function, block, false);
        EACH(successor, block->successors)
            sum = add_text(sum, wide_text(*successor));
    }
    return arena_format("%08lx", sum);
}

/* A sum over blocks, so that their order does not count. */
const char *loop_shape(const Flow *flow, int loop) {
    uint32_t total = 0;
    for (int position = flow->loops.at[loop].first; position <= flow->loops.at[loop].last; position++)
        total += (uint32_t)add_block(0, flow->function, &flow->function->blocks.at[flow->order.at[position]], true);
    return arena_format("%08x", total);
}

DeclarationList function_declarations(const Function *function) {
    DeclarationList declarations = {0};
    EACH(variable, function->variables) {
        const char *name = variable->name && variable->name[0] == '&' ? variable->name + 1 : variable->name;
        if (!name || strpbrk(name, " ().[*:-") || variable->kind == VARIABLE_ARRAY || is_global(variable))
            continue;
        const char *type = variable->type.is_pointer ? "ptr" : type_name(variable->type);
        type = variable->kind == VARIABLE_ADDRESS ? "object" : type;
        PUSH(declarations, ((Declaration){name, type, (int)(variable - function->variables.at)}));
    }
    return declarations;
}

const char *listed_callee(const Statement *statement) {
    if (statement->op != OP_CALL || !statement->callee)
        return NULL;
    const char *name = callee_spelling(statement);
    bool is_pseudo_call = name[0] == '\\' && strcmp(name, "\\through") != 0;
    return is_pseudo_call || !*name || strpbrk(name, " \t\r\n") ? NULL : name;
}

NameList function_callees(const Function *function) {
    NameList callees = {0};
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            const char *name = listed_callee(statement);
            if (name && !names_include(callees, name))
                PUSH(callees, name);
        }
    }
    return callees;
}
