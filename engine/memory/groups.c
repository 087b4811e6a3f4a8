/* Once all of a function's variables are known, each write becomes the group of those that it may change. */
#include "engine/memory/private.h"

#include "common/fnv.h"

#include <stdlib.h>
#include <string.h>

/* Holding each write against each variable takes time by the square of a function's size. So there is a budget of such
 * comparisons, after which a write with many candidates is taken to change them all. Only generated code spends it. */
enum { MOST_COMPARISONS = 1000000, FEW_CANDIDATES = 16 };

typedef struct {
    Memory *memory;
    Table numbers;      /* of the groups, by their contents */
    Table widest;       /* of the group of all in a private object, or of a barrier */
    IntList *in_object; /* by address */
    IntList anywhere;   /* the variables that may lie in any object */
    long comparisons;
} Grouper;

static int ascending(const void *left, const void *right) {
    return *(const int *)left - *(const int *)right;
}

static void add_changed(const Grouper *grouper, const Write *write, IntList candidates, IntList *changed) {
    EACH(variable, candidates) {
        if (write_may_change(grouper->memory, write, *variable))
            PUSH(*changed, *variable);
    }
}

static IntList changed_by(const Grouper *grouper, const Write *write) {
    IntList changed = {0};
    int object = write->place.object;
    add_changed(grouper, write, object == NONE ? grouper->memory->in_memory : grouper->in_object[object], &changed);
    if (object != NONE)
        add_changed(grouper, write, grouper->anywhere, &changed);
    if (changed.count > 1)
        qsort(changed.at, (size_t)changed.count, sizeof *changed.at, ascending);
    return changed;
}

static bool are_equal(const Group *x, const Group *y) {
    return x->shared == y->shared && x->retypes == y->retypes && x->spared_base == y->spared_base &&
           x->variables.count == y->variables.count &&
           (x->variables.count == 0 || memcmp(x->variables.at, y->variables.at, sizeof(int) * x->variables.count) == 0);
}

static int number_of(Grouper *grouper, Group group) {
    Function *function = grouper->memory->function;
    int marks[] = {group.shared, group.retypes, group.spared_base};
    uint64_t key = fnv_add(FNV_START, group.variables.at, sizeof(int) * (size_t)group.variables.count);
    TableSlot *slot = table_slot(&grouper->numbers, fnv_add(key, marks, sizeof marks));
    if (slot->number == 0 || !are_equal(&function->groups.at[slot->number - 1], &group)) {
        PUSH(function->groups, group);
        slot->number = function->groups.count;
    }
    return slot->number - 1;
}

/* A store to a global by its name is the one write outside the frame whose place a caller can tell. */
static Group empty_group(const Memory *memory, const Write *write) {
    const Place *place = &write->place;
    bool is_in_frame =
        place->object != NONE ? !memory_object(memory, place->object)->key : place_is_private(memory, place);
    bool is_by_name = write->assigned != NONE && memory_variable(memory, write->assigned)->global;
    bool retypes = memory->function->addressed && memory->is_typed &&
                   memory->function->unit->language.pointer_arithmetic && write->cause != CAUSE_BARRIER &&
                   place->object == NONE && !write->is_update;
    return (Group){.shared = !is_in_frame && !is_by_name,
                   .retypes = retypes,
                   .spared_base = retypes && place->has_extent ? place->base : NONE};
}

static int widest_group(Grouper *grouper, const Write *write) {
    const Memory *memory = grouper->memory;
    Write widest = write_of_barrier();
    Group group = empty_group(memory, write);
    if (place_is_private(memory, &write->place)) {
        widest.cause = CAUSE_WRITE;
        widest.place.object = write->place.object;
        widest.place.base = write->place.object == NONE ? write->place.base : NONE;
        widest.place.block = write->place.block;
    }
    group.spared_base = NONE;
    int marks[] = {widest.place.object, widest.place.base, widest.place.block, group.shared, group.retypes};
    uint64_t key = fnv_add(FNV_START, marks, sizeof marks);
    if (table_slot(&grouper->widest, key)->number == 0) {
        group.variables = changed_by(grouper, &widest);
        table_slot(&grouper->widest, key)->number = 1 + number_of(grouper, group);
    }
    return table_slot(&grouper->widest, key)->number - 1;
}

static bool may_compare(Grouper *grouper, const Write *write) {
    int object = write->place.object;
    int count =
        object == NONE ? grouper->memory->in_memory.count : grouper->in_object[object].count + grouper->anywhere.count;
    grouper->comparisons += count;
    return count <= FEW_CANDIDATES || grouper->comparisons <= MOST_COMPARISONS;
}

static bool lies_within(const Place *inner, const Place *outer) {
    bool same_start = inner->base == outer->base && (inner->base != NONE || inner->object == outer->object);
    return same_start && inner->has_extent && outer->has_extent && inner->size != UNBOUNDED &&
           outer->size != UNBOUNDED && inner->offset >= outer->offset &&
           inner->offset + inner->size <= outer->offset + outer->size;
}

/* An object's own variables get a definite treatment when its life ends, and so do scalars that are filled with zeros.
 */
static bool has_definite_value(const Memory *memory, const Write *write, int variable, Site site,
                               Statement *statement) {
    const Place *place = memory->places.at[variable];
    if (write->cause == CAUSE_END) {
        *statement =
            (Statement){.op = OP_ANY, .target = variable, .group = NONE, .origin = ORIGIN_UNINIT, .site = site};
        return place->base == NONE && place->object == write->place.object;
    }
    if (write->cause != CAUSE_ZERO || memory_variable(memory, variable)->kind != VARIABLE_MEMORY ||
        !lies_within(place, &write->place))
        return false;
    *statement = synthetic_copy(variable, constant_operand(0), site);
    statement->synthetic = false;
    return true;
}

/* A write that no store stands for matters even with an empty group if a callee can reach the object, since what that
 * callee knew of it no longer holds. */
static void finish_forget(Grouper *grouper, Statement forget, StatementList *code) {
    const Memory *memory = grouper->memory;
    const Write *write = &memory->writes.at[forget.group];
    if (write->cause == CAUSE_BARRIER || !may_compare(grouper, write)) {
        forget.group = widest_group(grouper, write);
        forget.barrier |= write->cause == CAUSE_END;
        PUSH(*code, forget);
        return;
    }
    Group group = empty_group(memory, write);
    IntList changed = changed_by(grouper, write);
    EACH(variable, changed) {
        Statement definite;
        if (has_definite_value(memory, write, *variable, forget.site, &definite))
            PUSH(*code, definite);
        else
            PUSH(group.variables, *variable);
    }
    forget.barrier = write->cause == CAUSE_END && group.variables.count > 0;
    bool is_unseen = write->assigned == NONE && !place_is_private(memory, &write->place);
    if (write->place.size != 0 && (group.variables.count > 0 || group.shared || is_unseen)) {
        forget.group = number_of(grouper, group);
        PUSH(*code, forget);
    }
}

/* Inlining adds variables for globals to each group that is shared, so a call that writes at all has such a group. */
static int group_of_call(Grouper *grouper, const Write *write) {
    const Memory *memory = grouper->memory;
    if (write->cause == CAUSE_BARRIER)
        return widest_group(grouper, write);
    Group group = {.shared = true, .spared_base = NONE};
    grouper->comparisons += memory->in_memory.count;
    if (grouper->comparisons > MOST_COMPARISONS)
        group.variables = memory->in_memory;
    else
        add_changed(grouper, write, memory->in_memory, &group.variables);
    UNSHARE(group.variables);
    return number_of(grouper, group);
}

void groups_make(Memory *memory) {
    Grouper grouper = {.memory = memory, .in_object = NEW(IntList, memory->own_variables)};
    EACH(variable, memory->in_memory) {
        int object = memory->places.at[*variable]->object;
        IntList *list = object == NONE ? &grouper.anywhere : &grouper.in_object[object];
        PUSH(*list, *variable);
    }
    EACH(block, memory->function->blocks) {
        StatementList code = {NEW(Statement, block->code.count), 0, block->code.count};
        EACH(statement, block->code) {
            if (statement->op == OP_FORGET) {
                finish_forget(&grouper, *statement, &code);
                continue;
            }
            if (statement->group != NONE)
                statement->group = group_of_call(&grouper, &memory->writes.at[statement->group]);
            PUSH(code, *statement);
        }
        block->code = code;
    }
}
