/* Fingerprints, by which a function or a loop is known again after it has moved or been renamed. They are stored in
 * facts files, so changing how they are made would leave those files matched by names and order alone. */
#include "engine/baseline/subject/subject.h"

#include "engine/driver/driver.h"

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
        return add_text(sum, variable->name ? variable->name : "");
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

int loop_depth(const Flow *flow, int loop) {
    int depth = 0;
    for (; loop != NONE; loop = flow->loops.at[loop].parent)
        depth++;
    return depth;
}

static bool has_effect(const Function *function, int block) {
    EACH(statement, function->blocks.at[block].code) {
        if (statement->synthetic || statement->op == OP_FORGET || statement->op == OP_ANY)
            continue;
        bool assigns = statement->target != NONE && function->variables.at[statement->target].name;
        if (assigns || statement->op == OP_STORE || (statement->op == OP_CALL && statement->group != NONE))
            return true;
    }
    return false;
}

/* Marks the blocks of the loop that a run can come to from the end of this one, passing no effect on the way. */
static void mark_idle_ways(const Flow *flow, const Loop *loop, int block, bool *is_reached) {
    IntList pending = {0};
    PUSH(pending, block);
    while (pending.count > 0) {
        const Block *from = &flow->function->blocks.at[pending.at[--pending.count]];
        EACH(next, from->successors) {
            if (is_reached[*next] || !loop_contains(flow, loop, *next))
                continue;
            is_reached[*next] = true;
            if (*next != loop->head && !has_effect(flow->function, *next))
                PUSH(pending, *next);
        }
    }
}

LoopTests loop_tests(const Flow *flow, int number) {
    const Function *function = flow->function;
    const Loop *loop = &flow->loops.at[number];
    bool *follows_head = NEW(bool, function->blocks.count);
    bool *follows_test = NEW(bool, function->blocks.count);
    if (!has_effect(function, loop->head))
        mark_idle_ways(flow, loop, loop->head, follows_head);
    follows_head[loop->head] = true;
    bool is_first = false;
    EACH(exit, loop->exits) {
        is_first |= follows_head[exit->from] && !has_effect(function, exit->from);
        mark_idle_ways(flow, loop, exit->from, follows_test);
    }
    if (follows_test[loop->head])
        return is_first ? TESTS_BOTH : TESTS_LAST;
    return is_first ? TESTS_FIRST : TESTS_WITHIN;
}

int loop_outermost(const Flow *flow, int loop) {
    while (flow->loops.at[loop].parent != NONE)
        loop = flow->loops.at[loop].parent;
    return loop;
}

IntList loops_in_source_order(const Flow *flow) {
    IntList order = {0};
    for (int loop = 0; loop < flow->loops.count; loop++) {
        int line = loop_line(flow->function, flow->loops.at[loop].head);
        PUSH(order, loop);
        int place = loop;
        for (; place > 0 && loop_line(flow->function, flow->loops.at[order.at[place - 1]].head) > line; place--)
            order.at[place] = order.at[place - 1];
        order.at[place] = loop;
    }
    return order;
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
