/* Assigning a reference makes all that is reached through it unknown. After `int[] a = {1, 2}` or `this.a = a`, that
 * would lose the elements or the length, so this file assigns them again under their new name. */
#include "engine/memory/private.h"

/* Its variable; NONE when the function has no access of that path under that type of pointer. */
static int view_under(const Memory *memory, int pointer, const char *path) {
    for (int v = 0; v < memory->own_variables; v++) {
        const View *view = memory_variable(memory, v)->view;
        if (view && strcmp(view->path, path) == 0 && strcmp(view->of, memory_variable(memory, pointer)->pointee) == 0)
            return v;
    }
    return NONE;
}

/* The variable for what a view stands for under a pointer, or NONE. */
static int variable_under(Memory *memory, int pointer, int view, Site site) {
    if (view == NONE)
        return NONE;
    Traced traced = {.object = NONE, .base = pointer, .into = NONE};
    Place place = place_of_access(memory, memory_variable(memory, view)->view, traced);
    if (place_is_raced(memory, &place) || place.view->is_computed)
        return NONE;
    Operand operands[] = {operand_of(view), constant_operand(0), constant_operand(0)};
    Statement load = {.op = OP_LOAD, .operands = {operands, 3, 3}, .site = site};
    return name_access(memory, &load, traced, &place).variable;
}

bool holds_new_array(const Memory *memory, Operand pointer) {
    const Variable *variable = pointer.variable >= 0 ? memory_variable(memory, pointer.variable) : NULL;
    return variable && variable->is_unshared && variable->kind == VARIABLE_TEMPORARY;
}

static void repeat_under(Memory *memory, int local, const Statement *statement) {
    Site site = statement->site;
    if (calls(statement, "\\fill")) {
        int array = variable_under(memory, local, view_under(memory, local, "[]"), site);
        if (array != NONE)
            memory_append(memory, synthetic_copy(array, constant_operand(0), site));
    } else if (statement->op == OP_STORE && statement->operands.count == 3) {
        Statement store = synthetic_statement(OP_STORE, variable_under(memory, local, statement->target, site), site);
        PUSH(store.operands, statement->operands.at[0]);
        PUSH(store.operands, statement->operands.at[2]);
        if (store.target != NONE)
            memory_append(memory, store);
    }
}

void append_first_elements(Memory *memory, const Statement *copy) {
    StatementList code = memory->function->addressed->blocks.at[memory->block].code;
    int last = (int)(copy - code.at);
    int first = last;
    while (first > 0 && code.at[first - 1].target != copy->operands.at[0].variable)
        first--;
    for (int s = first; s < last; s++)
        repeat_under(memory, copy->target, &code.at[s]);
}

void append_stored_length(Memory *memory, const Statement *sized) {
    const StatementList *code = &memory->function->blocks.at[memory->block].code;
    bool follows_named_store = code->count >= 2 && code->at[code->count - 1].follows_store &&
                               code->at[code->count - 1].site.statement == sized->site.statement - 1;
    if (!follows_named_store || sized->operands.count != 1 || sized->operands.at[0].variable == OPERAND_ABSENT)
        return;
    /* If the store changed a pointer on its own way, as `a.next.next = b` may, the name no longer means that field. */
    int field = code->at[code->count - 2].target;
    const Write *write = &memory->writes.at[code->at[code->count - 1].group];
    for (int base = memory_variable(memory, field)->base; base != NONE; base = memory_variable(memory, base)->base) {
        if (write_may_change(memory, write, base))
            return;
    }
    int length = variable_under(memory, field, view_under(memory, field, ".length"), sized->site);
    if (length != NONE)
        memory_append(memory, synthetic_copy(length, sized->operands.at[0], sized->site));
}
