/* One look at a whole function before it is rewritten, and the lists that the rewriting then adds to. */
#include "engine/memory/private.h"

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
