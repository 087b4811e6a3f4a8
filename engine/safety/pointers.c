/* Sorts a function's pointers into families, and notes where each comes from and what is done with it. */
#include "engine/safety/pointers.h"

#include <string.h>

static const View *view_of(const Function *function, const Statement *statement) {
    bool is_access = statement->op == OP_LOAD || statement->op == OP_STORE;
    return is_access ? function->variables.at[accessed_array(statement)].view : NULL;
}

/* The operands from `first` to before `end` are the pointers that the statement's result is made from. */
static void sources_of(const Statement *statement, int *first, int *end) {
    *first = statement->op == OP_SELECT;
    *end = statement->op == OP_SELECT                           ? 3
           : statement->op == OP_MIN || statement->op == OP_MAX ? 2
                                                                : statement->op == OP_COPY || statement->op == OP_ADD;
}

static int family_of(int *parents, int variable) {
    while (parents[variable] != variable)
        variable = parents[variable] = parents[parents[variable]];
    return variable;
}

/* That two pointers may each be returned does not make a test of one a test of the other. */
static bool is_result(const Function *function, int variable) {
    EACH(block, function->blocks) {
        if (block->end == END_RETURN && block->operand.variable == variable)
            return function->variables.at[variable].kind == VARIABLE_TEMPORARY;
    }
    return false;
}

static void join_families(Pointers *pointers, const Statement *statement) {
    const Function *function = pointers->function;
    const View *view = view_of(function, statement);
    int first, end;
    sources_of(statement, &first, &end);
    end = statement->op == OP_LOAD && !view->ghost ? 1 : end;
    for (int i = first; i < end && is_pointer(function, operand_of(statement->target)); i++) {
        if (is_pointer(function, statement->operands.at[i]) && !is_result(function, statement->target))
            pointers->families[family_of(pointers->families, statement->operands.at[i].variable)] =
                family_of(pointers->families, statement->target);
    }
}

static unsigned own_origin(const Pointers *pointers, const Statement *statement) {
    if (statement->op == OP_LOAD)
        return FROM_MEMORY;
    if (statement->op == OP_CALL) {
        bool is_known = statement->is_foreign || statement->has_body ||
                        (statement->callee && statement->callee[0] == '\\' && statement->returns);
        return is_known ? FROM_CALLEE : FROM_MEMORY;
    }
    if (statement->op == OP_ANY)
        return statement->origin == ORIGIN_UNINIT ? 0 : FROM_MEMORY;
    unsigned origins = statement->op == OP_ADD ? FROM_ARITHMETIC : 0;
    int first, end;
    sources_of(statement, &first, &end);
    for (int i = first; i < end; i++) {
        Operand source = statement->operands.at[i];
        if (is_pointer(pointers->function, source))
            origins |= pointers->origins[source.variable];
        else
            origins |= source.variable == OPERAND_CONSTANT && source.constant == 0 ? FROM_NULL : FROM_MEMORY;
    }
    return origins;
}

/* The size of a new block is told straight after the call that makes it. */
static void find_origins(Pointers *pointers) {
    const Function *function = pointers->function;
    bool *is_new = NEW(bool, function->variables.count);
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            if (statement->op == OP_STORE && view_of(function, statement)->ghost &&
                statement->operands.at[1].variable >= 0)
                is_new[statement->operands.at[1].variable] = true;
        }
    }
    for (int v = 0; v < function->variables.count; v++)
        pointers->origins[v] = function->variables.at[v].kind == VARIABLE_ADDRESS ? FROM_OBJECT
                               : is_new[v]                                        ? FROM_HEAP
                                                                                  : 0;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        EACH(block, function->blocks) {
            EACH(statement, block->code) {
                int target = statement->target;
                if (statement->op == OP_STORE || !is_pointer(function, operand_of(target)))
                    continue;
                unsigned more =
                    own_origin(pointers, statement) & ~pointers->origins[target] & ~(is_new[target] ? FROM_CALLEE : 0U);
                pointers->origins[target] |= more;
                has_grown |= more != 0;
            }
        }
    }
}

static void note(Pointers *pointers, Operand pointer, unsigned uses) {
    if (is_pointer(pointers->function, pointer))
        pointers->uses[pointers->families[pointer.variable]] |= uses;
}

static void note_access(Pointers *pointers, const Statement *access, const View *view) {
    Operand pointer = access->operands.at[1];
    if (view->ghost)
        note(pointers, pointer, IS_MEASURED | (view->ghost == GHOST_START ? IS_USED : 0));
    else if (view->is_endless)
        note(pointers, pointer, IS_MEASURED | IS_STRING);
    else if (!access->silent)
        note(pointers, pointer,
             IS_USED | (view->path[0] == '.' ? IS_STRUCT : 0) | (access->op == OP_STORE ? IS_WRITTEN : 0));
}

static void note_call(Pointers *pointers, const Statement *call) {
    const SafetyPlan *plan = pointers->plan;
    const Demands *demands = plan->demands_of ? plan->demands_of(plan->context, call) : NULL;
    for (int i = 0; demands && i < call->operands.count && i < DEMANDED_POSITIONS; i++) {
        note(pointers, call->operands.at[i],
             (demands->non_null >> i & 1 ? IS_USED : 0) | (demands->strings >> i & 1 ? IS_STRING : 0) |
                 (demands->written >> i & 1 ? IS_WRITTEN : 0));
    }
    for (int i = 0; !demands && call->assigns && i < call->assigns->count; i++) {
        if (call->assigns->at[i].position != NONE)
            note(pointers, call->operands.at[call->assigns->at[i].position], IS_WRITTEN);
    }
}

/* `x == 0`, where x is a pointer, or a letter that was read through one. A contract's tests are not the author's. */
static void note_test(Pointers *pointers, Operand tested) {
    enum { MOST_COPIES = 4 };
    note(pointers, tested, IS_TESTED);
    const Statement *definition = tested.variable >= 0 ? pointers->definitions[tested.variable] : NULL;
    for (int i = 0;
         definition && definition->op == OP_COPY && definition->operands.at[0].variable >= 0 && i < MOST_COPIES; i++)
        definition = pointers->definitions[definition->operands.at[0].variable];
    const View *view = definition && definition->op == OP_LOAD ? view_of(pointers->function, definition) : NULL;
    if (view && view->size == 1 && !*view->path && strcmp(view->of, "char") == 0)
        note(pointers, definition->operands.at[1], IS_STRING);
}

static void note_statement(Pointers *pointers, const Statement *statement) {
    const View *view = view_of(pointers->function, statement);
    const Operand *operands = statement->operands.at;
    if (view)
        note_access(pointers, statement, view);
    if (statement->op == OP_CALL)
        note_call(pointers, statement);
    if (statement->effect && statement->effect->cause != CAUSE_END)
        note(pointers, operands[0], IS_WRITTEN);
    if (statement->op == OP_ADD && is_pointer(pointers->function, operands[0])) {
        bool is_field = operands[1].variable == OPERAND_CONSTANT && operands[1].constant >= 0 &&
                        operands[1].constant < pointers->function->variables.at[operands[0].variable].stride;
        note(pointers, operands[0], is_field ? IS_STRUCT : IS_INDEXED);
    }
    for (int i = 0; (statement->op == OP_EQ || statement->op == OP_NE) && !statement->silent && i < 2; i++) {
        if (operands[i].variable == OPERAND_CONSTANT && operands[i].constant == 0)
            note_test(pointers, operands[1 - i]);
    }
}

static void find_definitions(Pointers *pointers) {
    int *counts = NEW(int, pointers->function->variables.count);
    EACH(block, pointers->function->blocks) {
        EACH(statement, block->code) {
            if (statement->target != NONE && (statement->op != OP_ANY || statement->origin != ORIGIN_UNINIT))
                pointers->definitions[statement->target] = counts[statement->target]++ == 0 ? statement : NULL;
        }
    }
}

Pointers pointers_survey(const Function *function, const SafetyPlan *plan) {
    int count = function->variables.count;
    Pointers pointers = {
        function, plan, NEW(unsigned, count), NEW(int, count), NEW(unsigned, count), NEW(const Statement *, count)};
    for (int v = 0; v < count; v++)
        pointers.families[v] = v;
    EACH(block, function->blocks) {
        EACH(statement, block->code)
            join_families(&pointers, statement);
    }
    for (int v = 0; v < count; v++)
        pointers.families[v] = family_of(pointers.families, v);
    find_definitions(&pointers);
    find_origins(&pointers);
    EACH(block, function->blocks) {
        EACH(statement, block->code)
            note_statement(&pointers, statement);
        if (block->end == END_BRANCH || block->end == END_SWITCH)
            note_test(&pointers, block->operand);
    }
    return pointers;
}
