/* Prepares a function for proofs in which each view is one array, indexed by address. */
#include "engine/memory/private.h"

static void place_views(Memory *memory) {
    for (int v = 0; v < memory->own_variables; v++) {
        Variable *variable = memory_variable(memory, v);
        if (!variable->view)
            continue;
        variable->approximate = true;
        Traced anywhere = {.object = variable->view->object, .base = NONE, .into = NONE};
        memory_add_place(memory, v, place_of_access(memory, variable->view, anywhere));
    }
}

/* A view stands for memory under every pointer, so only the object tells anything of where a write lands. */
static void append_forget(Memory *memory, Write write, Site site) {
    write.place.has_extent &= write.place.base == NONE;
    write.place.base = NONE;
    Statement forget = {.op = OP_FORGET, .target = NONE, .group = memory_add_write(memory, write), .site = site};
    forget.origin = ORIGIN_APPROX;
    forget.barrier = write.cause == CAUSE_BARRIER;
    memory_append(memory, forget);
}

static void rewrite(Memory *memory, Statement statement) {
    /* These serve the promoted function alone. Settings add some, which must not change a fingerprint. */
    bool is_null_check = statement.op == OP_CHECK && statement.check == CHECK_NULL;
    if (is_null_check || calls(&statement, "\\unseen") || calls(&statement, "\\sized"))
        return;
    if (calls(&statement, "\\block"))
        statement = (Statement){OP_ANY,
                                statement.target,
                                .group = NONE,
                                .origin = ORIGIN_APPROX,
                                .id = statement.id,
                                .block = statement.block,
                                .site = statement.site};
    if (statement.op == OP_FORGET) {
        append_forget(memory, write_of_forget(memory, &statement), statement.site);
        return;
    }
    if (statement.barrier)
        statement.group = memory_add_write(memory, write_of_barrier());
    memory_append(memory, statement);
    if (statement.op != OP_STORE)
        return;
    const View *view = memory_variable(memory, statement.target)->view;
    Place place = place_of_access(memory, view, trace_pointer(memory, statement.operands.at[1]));
    append_forget(memory, (Write){place, CAUSE_WRITE, .assigned = statement.target}, statement.site);
}

void memory_group_views(Function *function) {
    Memory memory = memory_begin(function);
    memory.is_typed = true;
    place_views(&memory);
    for (memory.block = 0; memory.block < function->blocks.count; memory.block++) {
        StatementList code = function->blocks.at[memory.block].code;
        function->blocks.at[memory.block].code = (StatementList){NEW(Statement, code.count), 0, code.count};
        EACH(statement, code)
            rewrite(&memory, *statement);
    }
    groups_make(&memory);
}
