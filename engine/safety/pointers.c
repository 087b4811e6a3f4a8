/* Sorts a function's pointers into families, and notes where each comes from and what is done with it. */
#include "engine/safety/pointers.h"

#include "engine/table.h"

#include <string.h>

enum { MOST_STEPS = 8 };

static const View *view_of(const Function *function, const Statement *statement) {
    bool is_access = statement->op == OP_LOAD || statement->op == OP_STORE;
    return is_access ? function->variables.at[accessed_array(statement)].view : NULL;
}

/* The operands from `first` to before `end` are the pointers that the statement's result is made from. */
static void sources_of(const Statement *statement, int *first, int *end) {
    *first = statement->op == OP_SELECT;
    *end = statement->op == OP_SELECT ? 3
           : statement->op == OP_MIN || statement->op == OP_MAX
               ? 2
               : statement->op == OP_COPY || statement->op == OP_ADD || statement->points_back;
}

int bytes_accessed_by(const Statement *call) {
    bool is_access = is_call_of(call, "\\copy") || is_call_of(call, "\\fill") || is_call_of(call, "\\read") ||
                     is_call_of(call, "\\clobber");
    if (!is_access || call->operands.count < 2)
        return 0;
    Operand size = call->operands.at[call->operands.count - 1];
    return size.variable == OPERAND_CONSTANT && size.constant > 0 && size.constant < INT32_MAX ? (int)size.constant : 0;
}

static bool is_field(const Function *function, int variable) {
    return variable >= 0 && function->variables.at[variable].field_size > 0;
}

int field_under(const Pointers *pointers, int variable) {
    for (int steps = 0; variable >= 0 && !is_field(pointers->function, variable); steps++) {
        const Statement *definition = pointers->definitions[variable];
        bool is_made = definition && (definition->op == OP_COPY || definition->op == OP_ADD) &&
                       pointers->function->variables.at[variable].kind != VARIABLE_PARAMETER &&
                       is_pointer(pointers->function, definition->operands.at[0]);
        variable = is_made && steps < MOST_STEPS ? definition->operands.at[0].variable : NONE;
    }
    return variable;
}

int struct_around(const Pointers *pointers, int field, Wide *offset) {
    *offset = 0;
    for (int steps = 0; steps < MOST_STEPS && pointers->function->variables.at[field].kind == VARIABLE_TEMPORARY;
         steps++) {
        const Statement *definition = pointers->definitions[field];
        bool adds_constant =
            definition && definition->op == OP_ADD && definition->operands.at[1].variable == OPERAND_CONSTANT;
        if (!definition || (!adds_constant && definition->op != OP_COPY) ||
            !is_pointer(pointers->function, definition->operands.at[0]))
            break;
        *offset += adds_constant ? definition->operands.at[1].constant : 0;
        field = definition->operands.at[0].variable;
    }
    return field;
}

static int family_of(int *parents, int variable) {
    while (parents[variable] != variable)
        variable = parents[variable] = parents[parents[variable]];
    return variable;
}

static void join(int *parents, int first, int second) {
    int root = family_of(parents, second);
    parents[family_of(parents, first)] = root;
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
        int source = statement->operands.at[i].variable;
        if (!is_pointer(function, operand_of(source)) || is_result(function, statement->target) ||
            is_field(function, statement->target))
            continue;
        join(pointers->families, source, statement->target);
        if (!statement->points_back)
            join(pointers->kin, source, statement->target);
    }
}

static unsigned own_origin(const Pointers *pointers, const Statement *statement) {
    if (statement->op == OP_LOAD)
        return FROM_MEMORY;
    if (statement->op == OP_CALL && !statement->points_back) {
        bool is_known = statement->is_foreign || statement->has_body ||
                        (statement->callee && statement->callee[0] == '\\' && statement->returns);
        /* A run keeps the calls that it emulates as they are. */
        is_known |= pointers->plan->is_for_runs && statement->origin == ORIGIN_APPROX && statement->callee &&
                    statement->callee[0] != '\\';
        return is_known ? FROM_CALLEE : FROM_MEMORY;
    }
    if (statement->op == OP_ANY)
        return statement->origin == ORIGIN_UNINIT ? 0 : FROM_MEMORY;
    unsigned origins = statement->points_back ? FROM_CALLEE : 0;
    if (statement->op == OP_ADD || statement->points_back || is_field(pointers->function, statement->target))
        origins |= FROM_ARITHMETIC;
    origins |= is_field(pointers->function, statement->target) ? FROM_FIELD : 0;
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
    for (int v = 0; v < function->variables.count; v++) {
        const Variable *variable = &function->variables.at[v];
        if (variable->object)
            pointers->origins[v] = FROM_OBJECT | (variable->object->key ? FROM_STATIC : 0);
        else
            pointers->origins[v] =
                (is_new[v] ? FROM_HEAP : 0) | (variable->kind == VARIABLE_PARAMETER ? FROM_CALLER : 0);
    }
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

static void keep_earlier(int *known, int line) {
    *known = *known == 0 || line < *known ? line : *known;
}

static void note(Pointers *pointers, Operand pointer, unsigned uses) {
    if (!is_pointer(pointers->function, pointer))
        return;
    if (uses & NEEDS_ZERO)
        keep_earlier(&pointers->first_need[pointers->families[pointer.variable]], pointers->line);
    if (uses & (IS_WRITTEN | IS_FILLED))
        keep_earlier(&pointers->first_write[pointers->families[pointer.variable]], pointers->line);
    pointers->uses[pointers->families[pointer.variable]] |= uses & ~(unsigned)(IS_TESTED | IS_USED);
    pointers->null_uses[pointers->kin[pointer.variable]] |= uses & (IS_TESTED | IS_USED);
}

static void note_access(Pointers *pointers, const Statement *access, const View *view) {
    Operand pointer = access->operands.at[1];
    if (view->ghost)
        note(pointers, pointer, IS_MEASURED | (view->ghost == GHOST_START ? IS_USED : 0));
    else if (view->is_endless && access->op == OP_STORE)
        note(pointers, pointer, IS_MEASURED | IS_FILLED);
    else if (view->is_endless)
        note(pointers, pointer, IS_MEASURED | (access->advisory ? 0 : IS_STRING) | (access->safety ? NEEDS_ZERO : 0));
    else if (!access->silent)
        note(pointers, pointer,
             IS_USED | (view->path[0] == '.' ? IS_STRUCT : 0) | (access->op == OP_STORE ? IS_WRITTEN : 0));
}

static void note_call(Pointers *pointers, const Statement *call) {
    const SafetyPlan *plan = pointers->plan;
    const Demands *demands = plan->demands_of ? plan->demands_of(plan->context, call) : NULL;
    for (int i = 0; demands && i < call->operands.count && i < DEMANDED_POSITIONS; i++) {
        note(pointers, call->operands.at[i],
             (demands->non_null >> i & 1 ? IS_USED : 0) | (demands->strings >> i & 1 ? IS_STRING | NEEDS_ZERO : 0) |
                 (demands->written >> i & 1 ? IS_WRITTEN : 0));
    }
    for (int i = 0; !demands && call->barrier && !call->is_foreign && i < call->operands.count; i++)
        note(pointers, call->operands.at[i], IS_LENT);
    if (call->points_back)
        note(pointers, operand_of(call->target), HAS_OWN_START);
    for (int i = 0; !demands && call->assigns && i < call->assigns->count; i++) {
        if (call->assigns->at[i].position != NONE)
            note(pointers, call->operands.at[call->assigns->at[i].position], IS_WRITTEN);
    }
}

/* The pointer through which a letter was read, or an absent operand. */
static Operand source_of_letter(const Pointers *pointers, Operand letter) {
    enum { MOST_COPIES = 4 };
    const Statement *definition = letter.variable >= 0 ? pointers->definitions[letter.variable] : NULL;
    for (int i = 0;
         definition && definition->op == OP_COPY && definition->operands.at[0].variable >= 0 && i < MOST_COPIES; i++)
        definition = pointers->definitions[definition->operands.at[0].variable];
    const View *view = definition && definition->op == OP_LOAD ? view_of(pointers->function, definition) : NULL;
    bool is_letter = view && view->size == 1 && (strcmp(view->of, "char") == 0 || strcmp(view->of, "char[]") == 0);
    return is_letter ? definition->operands.at[1] : operand_of(OPERAND_ABSENT);
}

/* `x == 0`, where x is a pointer, or a letter that was read through one. A contract's tests are not the author's. */
static void note_test(Pointers *pointers, Operand tested) {
    note(pointers, tested, IS_TESTED);
    note(pointers, source_of_letter(pointers, tested), IS_STRING | NEEDS_ZERO);
}

static void note_statement(Pointers *pointers, const Statement *statement) {
    const View *view = view_of(pointers->function, statement);
    const Operand *operands = statement->operands.at;
    pointers->line = statement->site.line;
    if (view)
        note_access(pointers, statement, view);
    if (statement->op == OP_CALL)
        note_call(pointers, statement);
    if (bytes_accessed_by(statement) > 0)
        note(pointers, operands[0], IS_USED);
    if (statement->effect && statement->effect->cause != CAUSE_END)
        note(pointers, operands[0], IS_WRITTEN);
    if (statement->op == OP_ADD && is_pointer(pointers->function, operands[0])) {
        bool is_field = operands[1].variable == OPERAND_CONSTANT && operands[1].constant >= 0 &&
                        operands[1].constant < pointers->function->variables.at[operands[0].variable].stride;
        note(pointers, operands[0], is_field ? IS_STRUCT : IS_INDEXED);
    }
    /* `while (*s == ' ')` stops at the string's end too, and so does `while (isdigit(*s))`. */
    bool weighs = (statement->op >= OP_EQ && statement->op <= OP_GE && !statement->silent) || statement->is_foreign;
    for (int i = 0; statement->op >= OP_LT && statement->op <= OP_GE && !statement->silent && i < 2; i++)
        note(pointers, operands[i], IS_INDEXED);
    for (int i = 0; weighs && i < statement->operands.count; i++)
        note(pointers, source_of_letter(pointers, operands[i]), IS_STRING);
    for (int i = 0; (statement->op == OP_EQ || statement->op == OP_NE) && !statement->silent && i < 2; i++) {
        if (operands[i].variable == OPERAND_CONSTANT && operands[i].constant == 0)
            note_test(pointers, operands[1 - i]);
    }
}

static void find_definitions(Pointers *pointers) {
    EACH(block, pointers->function->blocks) {
        EACH(statement, block->code) {
            if (statement->target == NONE || (statement->op == OP_ANY && statement->origin == ORIGIN_UNINIT))
                continue;
            pointers->definitions[statement->target] = pointers->is_assigned[statement->target] ? NULL : statement;
            pointers->is_assigned[statement->target] = true;
        }
    }
}

/* Each mention of `s->name` has a temporary of its own. */
static void join_fields(Pointers *pointers) {
    Table seen = {0};
    for (int v = 0; v < pointers->function->variables.count; v++) {
        Wide offset;
        if (!is_field(pointers->function, v))
            continue;
        int whole = family_of(pointers->families, struct_around(pointers, v, &offset));
        TableSlot *slot = table_slot(&seen, ((uint64_t)whole << 32) + (uint64_t)offset + 1);
        if (slot->number > 0)
            join(pointers->families, v, slot->number - 1);
        slot->number = v + 1;
    }
}

/* To use an array field is to use its struct, and a test of the struct is one of the field. */
static void relate_fields(Pointers *pointers) {
    for (int v = 0; v < pointers->function->variables.count; v++) {
        Wide offset;
        if (!is_field(pointers->function, v))
            continue;
        int whole = struct_around(pointers, v, &offset);
        note(pointers, operand_of(whole), IS_STRUCT | (uses_of(pointers, v) & (IS_USED | IS_MEASURED | IS_WRITTEN)));
        note(pointers, operand_of(v), HAS_OWN_START | (uses_of(pointers, whole) & IS_TESTED));
    }
}

Pointers pointers_survey(const Function *function, const SafetyPlan *plan) {
    int count = function->variables.count;
    Pointers pointers = {.function = function,
                         .plan = plan,
                         .origins = NEW(unsigned, count),
                         .families = NEW(int, count),
                         .uses = NEW(unsigned, count),
                         .kin = NEW(int, count),
                         .null_uses = NEW(unsigned, count),
                         .first_need = NEW(int, count),
                         .first_write = NEW(int, count),
                         .is_assigned = NEW(bool, count),
                         .definitions = NEW(const Statement *, count)};
    for (int v = 0; v < count; v++)
        pointers.families[v] = pointers.kin[v] = v;
    EACH(block, function->blocks) {
        EACH(statement, block->code)
            join_families(&pointers, statement);
    }
    find_definitions(&pointers);
    join_fields(&pointers);
    for (int v = 0; v < count; v++) {
        pointers.families[v] = family_of(pointers.families, v);
        pointers.kin[v] = family_of(pointers.kin, v);
    }
    find_origins(&pointers);
    EACH(block, function->blocks) {
        EACH(statement, block->code)
            note_statement(&pointers, statement);
        if (block->end == END_BRANCH || block->end == END_SWITCH)
            note_test(&pointers, block->operand);
    }
    relate_fields(&pointers);
    return pointers;
}
