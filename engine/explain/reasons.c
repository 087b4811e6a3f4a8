/* Puts expressions together again from the statements that compute them, and words a reason around them. */
#include "engine/explain/reasons.h"

#include "engine/link/link.h"

#include <string.h>

enum { DEEPEST = 4, LOOK_AHEAD = 12, LONGEST_TEXT = 80 };

static const char UNNAMED[] = "…";

/* The last statement before this one in its block that assigns the variable, or failing that any in the function. */
static const Statement *definition_of(const Function *function, const Statement *before, int variable) {
    const StatementList *code = before ? &function->blocks.at[before->block].code : &(StatementList){0};
    for (const Statement *statement = before; before && statement-- > code->at;) {
        if (statement->target == variable)
            return statement;
    }
    const Statement *only = NULL;
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            if (statement->target != variable || (statement->op == OP_ANY && statement->origin == ORIGIN_UNINIT))
                continue;
            if (only)
                return NULL;
            only = statement;
        }
    }
    return only;
}

static const char *short_name(const char *symbol) {
    const char *end = symbol + strcspn(symbol, "(");
    const char *start = end;
    while (start > symbol && start[-1] != '.')
        start--;
    return arena_format("%.*s", (int)(end - start), start);
}

static const char *operand_text(const Function *function, const Statement *reader, Operand operand, int depth);

static const char *tight(const char *text) {
    return strchr(text, ' ') && !strchr(text, '[') ? arena_format("(%s)", text) : text;
}

static const char *element_text(const Function *function, const Statement *access, int depth) {
    const Variable *array = &function->variables.at[accessed_array(access)];
    const char *text = array->name ? array->name : UNNAMED;
    for (int i = 1; i < access->operands.count; i++)
        text = arena_format("%s[%s]", text, operand_text(function, access, access->operands.at[i], depth));
    return arena_format("%s%s", text, element_fields(array));
}

static const char *value_text(const Function *function, const Statement *definition, int depth) {
    const Operand *operands = definition->operands.at;
    if (definition->op == OP_COPY)
        return operand_text(function, definition, operands[0], depth);
    if (definition->op == OP_LOAD)
        return element_text(function, definition, depth - 1);
    if (definition->op == OP_CALL && definition->callee)
        return arena_format("%s()", short_name(definition->callee));
    if (!OP_MARKS[definition->op])
        return UNNAMED;
    return arena_format("%s %s %s", tight(operand_text(function, definition, operands[0], depth - 1)),
                        OP_MARKS[definition->op], tight(operand_text(function, definition, operands[1], depth - 1)));
}

static const char *operand_text(const Function *function, const Statement *reader, Operand operand, int depth) {
    if (operand.variable < 0)
        return operand.variable == OPERAND_CONSTANT ? wide_text(operand.constant) : UNNAMED;
    const Variable *variable = &function->variables.at[operand.variable];
    if (variable->name && variable->kind != VARIABLE_TEMPORARY)
        return variable->name;
    const Statement *definition = depth > 0 ? definition_of(function, reader, operand.variable) : NULL;
    return definition && definition != reader ? value_text(function, definition, depth) : UNNAMED;
}

static bool reads(const Statement *statement, Operand operand, int first) {
    for (int i = first; i < statement->operands.count; i++) {
        Operand own = statement->operands.at[i];
        if (own.variable == operand.variable && (own.variable >= 0 || own.constant == operand.constant))
            return true;
    }
    return false;
}

/* A check stands just before the access or the division that it is for. */
const char *obligation_text(const Function *promoted, const Statement *check) {
    if (check->op != OP_CHECK || check->check == CHECK_ASSERT)
        return NULL;
    const StatementList *code = &promoted->blocks.at[check->block].code;
    const char *text = NULL;
    for (const Statement *next = check + 1; !text && next < code->at + code->count && next < check + LOOK_AHEAD;
         next++) {
        bool is_access = next->op == OP_LOAD || next->op == OP_STORE;
        if (check->check == CHECK_INDEX && is_access && reads(next, check->operands.at[0], 1))
            text = element_text(promoted, next, DEEPEST);
        if (check->check == CHECK_DIVISOR && (next->op == OP_DIV || next->op == OP_REM))
            text = value_text(promoted, next, DEEPEST);
    }
    return text && strlen(text) <= LONGEST_TEXT ? text : NULL;
}

static const char *loop_test(const Function *function, int head) {
    const Flow *flow = flow_find_loops(function);
    if (flow->loop_of[head] == NONE)
        return NULL;
    const Loop *loop = &flow->loops.at[flow->loop_of[head]];
    const Block *block = loop->exits.count > 0 ? &function->blocks.at[loop->exits.at[0].from] : NULL;
    if (!block || block->end != END_BRANCH || block->code.count == 0)
        return NULL;
    const Statement *last = &block->code.at[block->code.count - 1];
    const char *text = last->target == block->operand.variable ? value_text(function, last, DEEPEST) : NULL;
    return text && strlen(text) <= LONGEST_TEXT ? text : NULL;
}

static const char *reason_for_loop(const Function *function, const char *name, int head) {
    const char *test = loop_test(function, head);
    const char *why = test ? arena_format(", which tests `%s`,", test) : "";
    return arena_format("no invariant of the loop at line %d%s was found that says enough of %s",
                        loop_line(function, head), why, name);
}

static const char *reason_for_value(const Function *function, const Variable *variable, const char *name) {
    if (variable->kind == VARIABLE_ARRAY)
        return arena_format("too little is known of the elements of %s", name);
    if (variable_in_memory(variable))
        return arena_format("an earlier call or store may have changed %s", name);
    const Statement *definition = definition_of(function, NULL, (int)(variable - function->variables.at));
    if (!definition)
        return arena_format("too little is known of %s", name);
    int line = definition->site.line;
    if (definition->op == OP_CALL && definition->callee)
        return arena_format(
            "too little is known of what `%s()` returns at line %d%s", short_name(definition->callee), line,
            definition->has_body || definition->is_foreign ? "" : ", since it has neither a body here nor a contract");
    if (definition->op == OP_CALL)
        return arena_format("nothing is known of what the indirect call or volatile access at line %d gives", line);
    if (definition->origin == ORIGIN_ELEMENT)
        return arena_format("it depends on what line %d reads from memory, whose contents are not followed", line);
    return arena_format("it depends on a value at line %d that is not modelled", line);
}

const char *reason_for(const Function *promoted, bool is_public, Blame blame) {
    if (blame.variable == NONE)
        return "no proof and no failing run was found within the budget";
    const Variable *variable = &promoted->variables.at[blame.variable];
    const char *name = arena_format("`%s`", operand_text(promoted, NULL, operand_of(blame.variable), DEEPEST));
    if (blame.head != NONE)
        return reason_for_loop(promoted, name, blame.head);
    if (blame.role != ROLE_INITIAL || variable->kind == VARIABLE_ARRAY)
        return reason_for_value(promoted, variable, name);
    if (is_public)
        return arena_format("too little is known of %s when %s is called", name, promoted->name);
    return arena_format("too little is known of %s at the calls of %s", name, promoted->name);
}
