/* Keeps each column true across the writes that are not promoted. A front end's groups speak only for the variables of
 * their own frame, and a column is read and written in every frame. So a write forgets a column unless something here
 * rules that out. */
#include "engine/memory/pointers/promotion.h"

/* Whether the groups of that frame list the column's array whenever a write may change it. */
static bool is_judged_by_front_end(const Promotion *promotion, const Column *column, int frame) {
    return column->is_original && variable_of(promotion, column->array)->frame == frame;
}

/* Whether the column is a local array of the function itself, which an inlined callee can write only by a pointer. */
static bool is_local_of_entry(const Promotion *promotion, const Column *column) {
    const Variable *array = variable_of(promotion, column->array);
    return column->is_original && array->frame == 0 && array->automatic && array->base == NONE;
}

static bool assignment_changes(const Promotion *promotion, const Column *column, const Statement *statement) {
    if (statement->target == NONE || statement->synthetic || statement->op == OP_ANY)
        return false;
    const Variable *target = variable_of(promotion, statement->target);
    if (!variable_in_memory(target) || is_judged_by_front_end(promotion, column, target->frame))
        return false;
    return target->base != NONE || !is_local_of_entry(promotion, column);
}

static bool is_in_group(const Promotion *promotion, const Column *column, const Statement *statement) {
    return int_list_find(statement_forgets(promotion->function, statement), column->array) >= 0;
}

static bool group_changes(const Promotion *promotion, const Column *column, const Statement *statement,
                          const Column *stored) {
    /* What ends an inlined call sums up writes that have each been dealt with. */
    if (statement->group == NONE || (statement->op == OP_FORGET && statement->synthetic))
        return false;
    if (statement->follows_store && stored && (stored == column || columns_are_apart(promotion, stored, column)))
        return false;
    const Group *group = &promotion->function->groups.at[statement->group];
    if (is_judged_by_front_end(promotion, column, group->frame))
        return is_in_group(promotion, column, statement);
    return group->shared || statement->barrier || !is_local_of_entry(promotion, column);
}

static int add_group(Function *function, Group group) {
    PUSH(function->groups, group);
    return function->groups.count - 1;
}

static int group_without(Function *function, int number, IntList kept) {
    Group whole = function->groups.at[number];
    Group rest = {.shared = whole.shared, .frame = whole.frame};
    EACH(member, whole.variables) {
        if (int_list_find(kept, *member) < 0)
            PUSH(rest.variables, *member);
    }
    return add_group(function, rest);
}

/* A statement of its own, because a run takes what is in a call's group for an input. These arrays may well be
 * unchanged, so their new values are approximations. */
static void append_forget(Promotion *promotion, IntList arrays, Site site, StatementList *code) {
    if (arrays.count == 0)
        return;
    Statement forget = synthetic_statement(OP_FORGET, NONE, site);
    forget.origin = ORIGIN_APPROX;
    forget.group = add_group(promotion->function, (Group){arrays, .frame = hidden_frame(promotion->function)});
    PUSH(*code, forget);
}

void effects_append(Promotion *promotion, Statement statement, const Column *stored, StatementList *code) {
    IntList kept = {0};
    IntList changed = {0};
    EACH(column, promotion->columns) {
        bool changes =
            assignment_changes(promotion, column, &statement) || group_changes(promotion, column, &statement, stored);
        bool is_listed = is_in_group(promotion, column, &statement);
        if (is_listed && !changes)
            PUSH(kept, column->array);
        if (changes && !is_listed)
            PUSH(changed, column->array);
    }
    if (kept.count > 0)
        statement.group = group_without(promotion->function, statement.group, kept);
    PUSH(*code, statement);
    append_forget(promotion, changed, statement.site, code);
}

void effects_of_store(Promotion *promotion, const Column *stored, const Statement *original, StatementList *code) {
    IntList changed = {0};
    EACH(column, promotion->columns) {
        if (column != stored && !columns_are_apart(promotion, stored, column) &&
            assignment_changes(promotion, column, original))
            PUSH(changed, column->array);
    }
    append_forget(promotion, changed, original->site, code);
}
