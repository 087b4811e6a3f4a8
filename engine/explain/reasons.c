/* Puts expressions together again from the statements that compute them, and words a reason around them. */
#include "engine/explain/reasons.h"

#include "engine/link/link.h"

#include <assert.h>
#include <string.h>

enum { DEEPEST = 4, LOOK_AHEAD = 12, LONGEST_TEXT = 80, MOST_TESTS = 5 };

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
    int depth = 0;
    for (const char *at = text; *at; at++) {
        depth += (*at == '[' || *at == '(') - (*at == ']' || *at == ')');
        if (*at == ' ' && depth == 0)
            return arena_format("(%s)", text);
    }
    return text;
}

static const char *element_text(const Function *function, const Statement *access, int depth) {
    const Variable *array = &function->variables.at[accessed_array(access)];
    const char *text = array->name ? array->name : UNNAMED;
    for (int i = 1; i < access->operands.count; i++)
        text = arena_format("%s[%s]", text, operand_text(function, access, access->operands.at[i], depth));
    return arena_format("%s%s", text, element_fields(array));
}

static const char *operation_text(const Function *function, const Statement *statement, Op op, int depth) {
    Operand left = statement->operands.at[0];
    Operand right = statement->operands.at[1];
    bool is_constant = right.variable == OPERAND_CONSTANT;
    if (op == OP_ADD && is_constant && right.constant <= 0) {
        op = OP_SUB;
        right.constant = -right.constant;
    }
    assert(function->variables.at);
    const char *texts[] = {operand_text(function, statement, left, depth - 1),
                           operand_text(function, statement, right, depth - 1)};
    if (op == OP_SUB && is_constant && right.constant == 0)
        return texts[0];
    if (op >= OP_EQ && is_constant && right.constant == 0 && left.variable >= 0 &&
        function->variables.at[left.variable].type.is_pointer)
        texts[1] = function->unit->language.null;
    for (int i = 0; i < 2; i++)
        texts[i] = op >= OP_EQ && !strpbrk(texts[i], "&|^=") ? texts[i] : tight(texts[i]);
    return arena_format("%s %s %s", texts[0], OP_MARKS[op], texts[1]);
}

static const char *value_text(const Function *function, const Statement *definition, int depth) {
    const Operand *operands = definition->operands.at;
    if (definition->op == OP_COPY)
        return operand_text(function, definition, operands[0], depth);
    if (definition->op == OP_LOAD)
        return element_text(function, definition, depth - 1);
    if (definition->op == OP_CALL && definition->callee)
        return arena_format("%s()", short_name(definition->callee));
    return OP_MARKS[definition->op] ? operation_text(function, definition, definition->op, depth) : UNNAMED;
}

static const char *operand_text(const Function *function, const Statement *reader, Operand operand, int depth) {
    if (operand.variable < 0)
        return operand.variable == OPERAND_CONSTANT ? wide_text(operand.constant) : UNNAMED;
    assert(function->variables.at);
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

bool is_test_of(const Block *branch, const Statement *assertion) {
    Site test = branch->code.count > 0 ? branch->code.at[branch->code.count - 1].site : branch->site;
    Site start = assertion->site;
    return branch->end == END_BRANCH &&
           (test.line > start.line || (test.line == start.line && (test.column == 0 || test.column >= start.column)));
}

static const char *test_text(const Function *function, const Block *branch, bool is_negated) {
    static const Op NEGATED[] = {
        [OP_EQ] = OP_NE, [OP_NE] = OP_EQ, [OP_LT] = OP_GE, [OP_LE] = OP_GT, [OP_GT] = OP_LE, [OP_GE] = OP_LT};
    const Statement *last = branch->code.count > 0 ? &branch->code.at[branch->code.count - 1] : NULL;
    if (last && last->target == branch->operand.variable && last->op >= OP_EQ && last->op <= OP_GE)
        return operation_text(function, last, is_negated ? NEGATED[last->op] : last->op, DEEPEST);
    const char *text = operand_text(function, NULL, branch->operand, DEEPEST);
    return is_negated ? arena_format("!%s", tight(text)) : text;
}

static bool fails_assert(const Block *block) {
    EACH(statement, block->code) {
        if (is_reported_assert(statement))
            return true;
    }
    return false;
}

/* The branch of the assert's own condition that comes first among those that lead to the block, or NONE. */
static int first_test(const Function *function, const Statement *assertion, int block, int depth) {
    for (int b = 0; depth > 0 && b < function->blocks.count; b++) {
        const Block *branch = &function->blocks.at[b];
        int way = is_test_of(branch, assertion) ? int_list_find(branch->successors, block) : NONE;
        int other = way == NONE ? NONE : branch->successors.at[1 - way];
        if (way == NONE || (other != assertion->block && fails_assert(&function->blocks.at[other])))
            continue;
        int earlier = first_test(function, assertion, b, depth - 1);
        return earlier == NONE ? b : earlier;
    }
    return NONE;
}

static const char FAILS[] = "false", PASSES[] = "true";

/* When a run from this block gets past the assert. */
static const char *passing_text(const Function *function, const Statement *assertion, int number, int depth) {
    const Block *block = &function->blocks.at[number];
    if (number == assertion->block || depth == 0 || !is_test_of(block, assertion))
        return number == assertion->block ? FAILS : PASSES;
    const char *ways[2];
    for (int i = 0; i < 2; i++)
        ways[i] = passing_text(function, assertion, block->successors.at[i], depth - 1);
    if (ways[0] == PASSES && ways[1] == PASSES)
        return PASSES;
    for (int i = 0; i < 2; i++) {
        const char *rest = ways[1 - i];
        const char *taken = test_text(function, block, i == 1);
        if (ways[i] == PASSES)
            return rest == FAILS ? taken : arena_format("%s || %s", taken, rest);
        if (ways[i] == FAILS && rest != PASSES)
            return arena_format(strstr(rest, "||") ? "%s && (%s)" : "%s && %s", test_text(function, block, i == 0),
                                rest);
    }
    return UNNAMED;
}

/* A failed assert is a block of its own, and its condition the branches that lead there. */
static const char *assert_text(const Function *function, const Statement *assertion) {
    int first = first_test(function, assertion, assertion->block, MOST_TESTS);
    if (first == NONE || first_test(function, assertion, first, 1) != NONE)
        return NULL;
    const char *text = passing_text(function, assertion, first, MOST_TESTS);
    return strstr(text, UNNAMED) || strlen(text) > LONGEST_TEXT ? NULL : text;
}

/* The engine's checks have the site of what they are for. */
static const char *guarded_text(const Function *promoted, const Statement *check) {
    const StatementList *code = &promoted->blocks.at[check->block].code;
    for (const Statement *next = check + 1; next < code->at + code->count && site_equal(next->site, check->site);
         next++) {
        if (next->silent || next->op == OP_CHECK || next->op == OP_FORGET || next->op == OP_ANY || next->synthetic)
            continue;
        const Variable *target = next->target == NONE ? NULL : &promoted->variables.at[next->target];
        if (next->op == OP_STORE)
            return element_text(promoted, next, DEEPEST);
        return target && next->op == OP_COPY && variable_in_memory(target) ? target->name
                                                                           : value_text(promoted, next, DEEPEST);
    }
    return NULL;
}

const char *presumption_text(const Function *promoted, const Statement *check) {
    if (check->format)
        return check->format;
    const char *pointer = operand_text(promoted, check, check->operands.at[check->operands.count - 1], DEEPEST);
    pointer = check->subject ? check->subject : strcmp(pointer, UNNAMED) == 0 ? "the pointer" : pointer;
    return arena_format(check->check == CHECK_NULL ? "%s is not null" : "%s points at a whole object", pointer);
}

static const char *loop_test(const Function *function, int head) {
    const Block *block = &function->blocks.at[head];
    const char *text = block->end == END_BRANCH ? test_text(function, block, false) : NULL;
    return text && strlen(text) <= LONGEST_TEXT && !strstr(text, UNNAMED) ? text : NULL;
}

/* A check stands just before the access or the division that it is for. */
const char *obligation_text(const Function *promoted, const Statement *check) {
    if (check->text)
        return check->text;
    if (check->op != OP_CHECK || check->check == CHECK_ASSERT)
        return check->op == OP_CHECK ? assert_text(promoted, check) : NULL;
    if (check->check == CHECK_PROGRESS)
        return loop_test(promoted, promoted->blocks.at[check->block].successors.at[0]);
    const StatementList *code = &promoted->blocks.at[check->block].code;
    const char *text = check->safety ? guarded_text(promoted, check) : NULL;
    if (check->safety)
        return text && strlen(text) <= LONGEST_TEXT && strcmp(text, UNNAMED) != 0 && !strstr(text, "[-1]") ? text
                                                                                                           : NULL;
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

static const char *reason_for_loop(const Function *function, const char *name, Blame blame) {
    int head = blame.head;
    const char *test = blame.is_tested_first ? loop_test(function, head) : NULL;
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
    if (definition->op == OP_CALL && definition->site.function->unit->language.exceptions)
        return arena_format("nothing is known of what a call at line %d returns", line);
    if (definition->op == OP_CALL)
        return arena_format("nothing is known of what the indirect call or volatile access at line %d gives", line);
    if (definition->origin == ORIGIN_ELEMENT)
        return arena_format("it depends on what line %d reads from memory, whose contents are not followed", line);
    return arena_format("it depends on a value at line %d that is not modelled", line);
}

/* The pointer's name lets a report count together all that wait for it. */
static const char *reason_for_null(const Function *promoted, const Statement *check) {
    const char *pointer = check->safety ? operand_text(promoted, check, check->operands.at[0], DEEPEST) : UNNAMED;
    return strstr(pointer, UNNAMED) ? "the pointer may be null here" : arena_format("`%s` may be null here", pointer);
}

/* The length of what a call returns has no name of its own. */
static const char *reason_for_unnamed(const Function *promoted, const Statement *check, const Variable *variable) {
    const char *mark = variable->name && variable->base != NONE ? strstr(variable->name, UNNAMED) : NULL;
    const char *base = mark ? operand_text(promoted, NULL, operand_of(variable->base), DEEPEST) : UNNAMED;
    if (!strstr(base, UNNAMED))
        return arena_format("too little is known of `%.*s%s%s`", (int)(mark - variable->name), variable->name, base,
                            mark + strlen(UNNAMED));
    bool is_length = variable->type.bits == 31;
    return arena_format("too little is known of a %s in `%s`", is_length ? "length" : "value", check->text);
}

const char *reason_for(const Function *promoted, const Statement *check, bool is_public, Blame blame) {
    if (check->op == OP_CHECK && check->check == CHECK_CAST && check->subject)
        return arena_format("no test shows that `%s` is of that class", check->subject);
    if (check->op == OP_CHECK && check->check == CHECK_NULL && check->subject)
        return arena_format("`%s` may be null here", check->subject);
    if (check->op == OP_CHECK && check->check == CHECK_NULL)
        return reason_for_null(promoted, check);
    if (check->op == OP_CHECK && check->check == CHECK_PROGRESS)
        return "an iteration may change nothing";
    if (check->op == OP_CHECK && check->safety && check->format)
        return arena_format("it is not known that %s", check->format);
    const Variable *room = blame.variable == NONE ? NULL : &promoted->variables.at[blame.variable];
    if (room && variable_ghost(room) && room->base != NONE)
        return arena_format("too little is known of the size of `%s`",
                            operand_text(promoted, NULL, operand_of(room->base), DEEPEST));
    if (blame.variable == NONE)
        return "no proof and no failing run was found within the budget";
    assert(promoted->variables.at);
    const Variable *variable = &promoted->variables.at[blame.variable];
    const char *name = arena_format("`%s`", operand_text(promoted, NULL, operand_of(blame.variable), DEEPEST));
    if (check->text && strstr(name, UNNAMED))
        return reason_for_unnamed(promoted, check, variable);
    if (blame.head != NONE)
        return reason_for_loop(promoted, name, blame);
    if (blame.role != ROLE_INITIAL || variable->kind == VARIABLE_ARRAY)
        return reason_for_value(promoted, variable, name);
    if (is_public)
        return arena_format("too little is known of %s when %s is called", name, promoted->name);
    return arena_format("too little is known of %s at the calls of %s", name, promoted->name);
}
