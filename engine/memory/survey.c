/* One look at a whole function before it is rewritten, and the lists that the rewriting then adds to. */
#include "engine/memory/private.h"

#include "common/fnv.h"

#include <string.h>

static bool is_temporary(const Memory *memory, int variable) {
    return variable >= 0 && memory_variable(memory, variable)->kind == VARIABLE_TEMPORARY;
}

int source_of_pointer(const Memory *memory, int pointer) {
    enum { MOST_COPIES = 8 };
    for (int copies = 0; copies < MOST_COPIES && is_temporary(memory, pointer); copies++) {
        const Usage *usage = &memory->usage[pointer];
        if (usage->assignments != 1 || (usage->definition->op != OP_COPY && usage->definition->op != OP_LOAD))
            break;
        pointer = usage->definition->operands.at[0].variable;
    }
    return pointer;
}

static void count_assignments(Memory *memory) {
    EACH(block, memory->function->blocks) {
        EACH(statement, block->code) {
            if (statement->target == NONE || (statement->op == OP_ANY && statement->origin == ORIGIN_UNINIT))
                continue;
            memory->usage[statement->target].assignments++;
            memory->usage[statement->target].definition = statement;
        }
    }
}

static void find_cursors(Memory *memory) {
    EACH(block, memory->function->blocks) {
        EACH(statement, block->code) {
            if (statement->op != OP_ADD || !memory_variable(memory, statement->target)->type.is_pointer)
                continue;
            int source = source_of_pointer(memory, statement->operands.at[0].variable);
            if (source >= 0)
                memory->usage[source].is_cursor = true;
        }
    }
}

static int family_of(int *parents, int variable) {
    while (parents[variable] != variable)
        variable = parents[variable] = parents[parents[variable]];
    return variable;
}

/* `skip_spaces(s)` may well return a pointer into s. */
static void join_result(const Memory *memory, int *parents, const Statement *call) {
    const Variable *result = memory_variable(memory, call->target);
    if (!result->type.is_pointer || call->is_fresh || !memory->function->unit->language.pointer_arithmetic)
        return;
    EACH(operand, call->operands) {
        const Variable *argument = operand->variable >= 0 ? memory_variable(memory, operand->variable) : NULL;
        if (!argument || !argument->type.is_pointer)
            continue;
        if (strcmp(argument->pointee, result->pointee) == 0 || (argument->object && result->stride == 1))
            parents[family_of(parents, operand->variable)] = family_of(parents, call->target);
    }
}

static void join_families(const Memory *memory, int *parents, const Statement *statement) {
    if (statement->op == OP_CALL && statement->target != NONE)
        join_result(memory, parents, statement);
    bool passes_values = statement->op <= OP_STORE && (statement->op < OP_EQ || statement->op > OP_GE);
    passes_values |= statement->is_foreign && statement->target != NONE; /* strchr(s, c) points into s */
    int count = statement->op == OP_LOAD || statement->op == OP_STORE ? 1 : statement->operands.count;
    for (int i = 0; passes_values && memory_variable(memory, statement->target)->type.is_pointer && i < count; i++) {
        int source = statement->operands.at[i].variable;
        if (source >= 0 && memory_variable(memory, source)->type.is_pointer)
            parents[family_of(parents, source)] = family_of(parents, statement->target);
    }
}

static uint64_t key_of_type(const char *type) {
    return fnv_add(FNV_START, type, strlen(type));
}

/* Only a type whose fields the function names can matter. */
static void note_structs(Memory *memory) {
    Table structs = {0};
    EACH(variable, memory->function->variables) {
        if (variable->view && strchr(variable->view->path, '.') && *variable->view->of)
            table_slot(&structs, key_of_type(variable->view->of))->number = true;
    }
    for (int v = 0; v < memory->own_variables; v++) {
        const Variable *variable = memory_variable(memory, v);
        if (variable->type.is_pointer && table_slot(&structs, key_of_type(variable->pointee))->number)
            memory->usage[memory->usage[v].family - 1].has_struct = true;
    }
}

void memory_find_families(Memory *memory) {
    int *parents = NEW(int, memory->own_variables);
    for (int v = 0; v < memory->own_variables; v++)
        parents[v] = v;
    EACH(block, memory->function->blocks) {
        EACH(statement, block->code)
            join_families(memory, parents, statement);
    }
    for (int v = 0; v < memory->own_variables; v++)
        memory->usage[v].family = 1 + family_of(parents, v);
    note_structs(memory);
}

/* NONE for a block that has several, or whose only one is rewritten after it. */
static int *find_sole_predecessors(const Function *function) {
    int *counts = NEW(int, function->blocks.count);
    int *sole = NEW(int, function->blocks.count);
    for (int b = 0; b < function->blocks.count; b++) {
        EACH(next, function->blocks.at[b].successors) {
            counts[*next]++;
            sole[*next] = b;
        }
    }
    for (int b = 0; b < function->blocks.count; b++)
        sole[b] = counts[b] == 1 && sole[b] < b ? sole[b] : NONE;
    return sole;
}

Memory memory_begin(Function *function) {
    int count = function->variables.count;
    Memory memory = {.function = function,
                     .own_variables = count,
                     .usage = NEW(Usage, count),
                     .sole_predecessor = find_sole_predecessors(function),
                     .places = {NEW(const Place *, count), count, count}};
    count_assignments(&memory);
    find_cursors(&memory);
    return memory;
}

void memory_add_place(Memory *memory, int variable, Place place) {
    while (memory->places.count <= variable)
        PUSH(memory->places, NULL);
    if (!memory->places.at[variable])
        PUSH(memory->in_memory, variable);
    memory->places.at[variable] = arena_copy(NULL, &place, sizeof place);
}

int memory_add_write(Memory *memory, Write write) {
    PUSH(memory->writes, write);
    return memory->writes.count - 1;
}

void memory_append(Memory *memory, Statement statement) {
    PUSH(memory->function->blocks.at[memory->block].code, statement);
}
