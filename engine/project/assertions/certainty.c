/* What a function is certain to do with an argument. `if (n > 0) use(*p);` takes p for granted, yet `f(NULL, 0)` is a
 * correct call, and `assert(p)` would stop it. So every way from the entry must come to a use of the pointer, before
 * anything that could end the call. */
#include "engine/project/assertions/assertions.h"

enum { DEEPEST_CALL = 6, DEEPEST_COPY = 6 };

typedef struct {
    Project *project;
    const Function *function;
    const Statement **definitions; /* by variable, for those that are assigned once */
    bool *is_visited;              /* by block */
    int parameter, depth;
} Walk;

static const Statement **find_definitions(const Function *function) {
    const Statement **definitions = NEW(const Statement *, function->variables.count);
    int *counts = NEW(int, function->variables.count);
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            int target = statement->target;
            if (target == NONE || (statement->op == OP_ANY && statement->origin == ORIGIN_UNINIT))
                continue;
            bool is_only = counts[target]++ == 0 && function->variables.at[target].kind != VARIABLE_PARAMETER;
            definitions[target] = is_only ? statement : NULL;
        }
    }
    return definitions;
}

static bool is_parameter(const Walk *walk, Operand operand) {
    for (int depth = 0; depth < DEEPEST_COPY && operand.variable >= 0 && operand.variable != walk->parameter; depth++) {
        const Statement *made = walk->definitions[operand.variable];
        if (!made || made->op != OP_COPY || !walk->function->variables.at[operand.variable].type.is_pointer)
            return false;
        operand = made->operands.at[0];
    }
    return operand.variable == walk->parameter;
}

/* In C the check is of where the pointer's object starts, and the pointer may have an index added. */
static bool checks_parameter(const Walk *walk, const Statement *check) {
    if (check->op != OP_CHECK || check->check != CHECK_NULL)
        return false;
    Operand checked = check->operands.at[0];
    const Statement *made = checked.variable >= 0 ? walk->definitions[checked.variable] : NULL;
    if (made && made->op == OP_LOAD && walk->function->variables.at[accessed_array(made)].view->ghost == GHOST_START) {
        checked = made->operands.at[1];
        made = checked.variable >= 0 ? walk->definitions[checked.variable] : NULL;
        checked = made && made->op == OP_ADD ? made->operands.at[0] : checked;
    }
    return is_parameter(walk, checked);
}

static bool fails_assert(const Block *block) {
    EACH(statement, block->code) {
        if (is_reported_assert(statement) && statement->operands.at[0].variable == OPERAND_CONSTANT)
            return true;
    }
    return false;
}

static bool call_comes_back(Project *project, const Statement *call, int depth);

/* A failed assert does not count, since no correct program has one. */
static bool comes_back(Project *project, Node *node, int depth) {
    if (node->function->skipped || depth > DEEPEST_CALL)
        return false;
    EACH(block, body_of(project, node, TRUST_NOTHING)->addressed->blocks) {
        if (fails_assert(block))
            continue;
        if (block->end == END_STOP)
            return false;
        EACH(call, block->code) {
            if (call->op == OP_CALL && !call_comes_back(project, call, depth))
                return false;
        }
    }
    return true;
}

static bool call_comes_back(Project *project, const Statement *call, int depth) {
    Node *callee = node_relied_on(project, call, TRUST_ALL);
    return call->returns || call->usually_returns || (callee && comes_back(project, callee, depth + 1));
}

static bool fails_at_depth(Project *project, Node *node, int position, int depth);

/* Where failures are exceptions, a callee's own test may throw one with a message that callers read. */
static bool call_fails(const Walk *walk, const Statement *call) {
    Node *callee = walk->function->unit->language.exceptions ? NULL : node_relied_on(walk->project, call, TRUST_ALL);
    for (int i = 0; callee && i < call->operands.count; i++) {
        if (is_parameter(walk, call->operands.at[i]) && fails_at_depth(walk->project, callee, i, walk->depth + 1))
            return true;
    }
    return false;
}

/* Where failures are exceptions, a caller could tell if a store, a call or another exception no longer came first. */
static bool can_be_passed(const Walk *walk, const Statement *statement) {
    if (statement->target == walk->parameter)
        return false;
    if (!walk->function->unit->language.exceptions)
        return statement->op != OP_CALL || call_comes_back(walk->project, statement, walk->depth);
    if (statement->op == OP_ASSUME) {
        int assumed = statement->operands.at[0].variable;
        return statement->advisory || (assumed >= 0 && walk->function->variables.at[assumed].type.is_pointer);
    }
    if (statement->op == OP_CHECK)
        return statement->check == CHECK_NULL;
    if (statement->op == OP_CALL)
        return statement->returns && !statement->barrier && (!statement->assigns || statement->assigns->count == 0);
    return statement->op == OP_STORE ? statement->advisory : statement->op != OP_FORGET;
}

/* The successor that a branch takes for null, or NONE when it does not test the parameter. */
static int way_of_null(const Walk *walk, const Block *block) {
    if (block->end != END_BRANCH || block->operand.variable < 0)
        return NONE;
    if (is_parameter(walk, block->operand))
        return block->successors.at[1];
    const Statement *test = walk->definitions[block->operand.variable];
    if (!test || (test->op != OP_EQ && test->op != OP_NE) || !is_parameter(walk, test->operands.at[0]) ||
        test->operands.at[1].variable != OPERAND_CONSTANT || test->operands.at[1].constant != 0)
        return NONE;
    return block->successors.at[test->op == OP_NE];
}

static bool fails_from(Walk *walk, int number) {
    const Block *block = &walk->function->blocks.at[number];
    if (walk->is_visited[number] || (fails_assert(block) && !walk->function->unit->language.exceptions))
        return true;
    walk->is_visited[number] = true;
    EACH(statement, block->code) {
        if (checks_parameter(walk, statement))
            return true;
        if (statement->op == OP_CALL && call_fails(walk, statement))
            return true;
        if (!can_be_passed(walk, statement))
            return false;
    }
    if (way_of_null(walk, block) != NONE)
        return fails_from(walk, way_of_null(walk, block));
    EACH(next, block->successors) {
        if (!fails_from(walk, *next))
            return false;
    }
    return block->successors.count > 0 && block->end != END_CHOOSE;
}

static Walk walk_of(Project *project, Node *node, int position, int depth) {
    const Function *function = body_of(project, node, TRUST_NOTHING)->addressed;
    int parameter = (int)(node_parameter(node, position) - node->addressed->variables.at);
    return (Walk){project, function, find_definitions(function), NEW(bool, function->blocks.count), parameter, depth};
}

static bool fails_at_depth(Project *project, Node *node, int position, int depth) {
    const Variable *parameter = node->function->skipped ? NULL : node_parameter(node, position);
    if (!parameter || !parameter->type.is_pointer || depth > DEEPEST_CALL)
        return false;
    Walk walk = walk_of(project, node, position, depth);
    return fails_from(&walk, 0);
}

bool uses_pointer_itself(Project *project, Node *node, int position) {
    Walk walk = walk_of(project, node, position, 0);
    EACH(block, walk.function->blocks) {
        EACH(statement, block->code) {
            if (checks_parameter(&walk, statement))
                return true;
        }
    }
    return false;
}

bool fails_on_null(Project *project, Node *node, int position) {
    Arena *scratch = arena_new();
    Arena *outer = arena_switch(scratch);
    bool fails = fails_at_depth(project, node, position, 0);
    arena_switch(outer);
    arena_free(scratch);
    return fails;
}

typedef struct {
    Node *caller;
    Operand value;
} Argument;

typedef LIST(Argument) ArgumentList;

/* Of the calls by other functions. */
static ArgumentList arguments_at(const Project *project, const Node *node, int position) {
    ArgumentList arguments = {0};
    EACH(caller, node->callers) {
        for (int b = 0; *caller != node && b < (*caller)->addressed->blocks.count; b++) {
            EACH(call, (*caller)->addressed->blocks.at[b].code) {
                if (call->op == OP_CALL && position < call->operands.count && node_called(project, call) == node)
                    PUSH(arguments, ((Argument){*caller, call->operands.at[position]}));
            }
        }
    }
    return arguments;
}

bool is_handed_down(Project *project, const Node *node, int position) {
    ArgumentList arguments = arguments_at(project, node, position);
    EACH(argument, arguments) {
        Node *caller = argument->caller;
        const Variable *given =
            argument->value.variable >= 0 ? &caller->addressed->variables.at[argument->value.variable] : NULL;
        if (!given || given->kind != VARIABLE_PARAMETER || given->position >= DEMANDED_POSITIONS ||
            !(caller->demands.non_null >> given->position & 1 || fails_on_null(project, caller, given->position)))
            return false;
    }
    return arguments.count > 0;
}

static int count_constants(ArgumentList arguments) {
    int count = 0;
    EACH(argument, arguments)
        count += argument->value.variable == OPERAND_CONSTANT;
    return count;
}

bool some_call_passes_constant(const Project *project, const Node *node, int position) {
    return count_constants(arguments_at(project, node, position)) > 0;
}

bool all_calls_pass_constant(const Project *project, const Node *node, int position) {
    ArgumentList arguments = arguments_at(project, node, position);
    return count_constants(arguments) == arguments.count;
}

static bool reads_from(const Project *project, const Function *function, Bits fields, int number, bool *is_visited) {
    if (is_visited[number])
        return false;
    is_visited[number] = true;
    EACH(statement, function->blocks.at[number].code) {
        int field = statement->op == OP_LOAD ? field_of_access(project, function, statement) : NONE;
        if (field != NONE && bits_has(fields, field))
            return true;
        if (statement->barrier)
            return false;
    }
    EACH(next, function->blocks.at[number].successors) {
        if (reads_from(project, function, fields, *next, is_visited))
            return true;
    }
    return false;
}

bool reads_before_calls(const Project *project, const Node *node, Bits fields) {
    return reads_from(project, node->addressed, fields, 0, NEW(bool, node->addressed->blocks.count));
}
