/* Sorts the memory variables under each root into columns. `*p`, `q[i]` and `a[j]` are three names for one column, and
 * `p->x` and `p->y` are names for two. */
#include "engine/memory/pointers/promotion.h"

#include <string.h>

/* Each column adds to the cost of every store, and code that is written by hand has few. */
enum { MOST_COLUMNS = 64 };

static int root_of(const Promotion *promotion, const Variable *variable) {
    bool has_pointer = variable_in_memory(variable) && pointer_to(variable) != NONE;
    return has_pointer ? promotion->pointers[pointer_to(variable)].root : NONE;
}

/* Whether it lies at the same place in each of the root's elements that it can reach. */
static bool fits_elements(const Variable *variable, int step) {
    const Layout *layout = variable->layout;
    return layout && layout->offset + layout->size <= step &&
           (variable->kind == VARIABLE_MEMORY || layout->step == step);
}

static bool are_disjoint(const Layout *first, const Layout *second) {
    return first->offset + first->size <= second->offset || second->offset + second->size <= first->offset;
}

/* Only loads, stores and what inlining adds can be turned into accesses of an array. */
static bool *find_other_uses(const Function *function) {
    bool *has_other_use = NEW(bool, function->variables.count);
    EACH(block, function->blocks) {
        if (block->operand.variable >= 0)
            has_other_use[block->operand.variable] = true;
        EACH(statement, block->code) {
            Op op = statement->op;
            bool is_access = op == OP_LOAD || op == OP_STORE || op == OP_COPY || op == OP_ANY;
            bool writes_memory =
                statement->target != NONE && variable_in_memory(&function->variables.at[statement->target]);
            if (writes_memory && (!is_access || op == OP_LOAD))
                has_other_use[statement->target] = true;
            for (int i = op == OP_LOAD; i < statement->operands.count; i++) {
                int operand = statement->operands.at[i].variable;
                if (operand >= 0 && (op != OP_COPY || (writes_memory && !statement->synthetic)))
                    has_other_use[operand] = true;
            }
        }
    }
    return has_other_use;
}

static int column_for(Promotion *promotion, int root, const Variable *variable) {
    const Layout *layout = variable->layout;
    EACH(column, promotion->columns) {
        if (column->root == root && column->layout->offset == layout->offset && column->layout->size == layout->size &&
            type_equal(column->type, variable->type) && strcmp(column->layout->of, layout->of) == 0)
            return (int)(column - promotion->columns.at);
    }
    if (promotion->columns.count == MOST_COLUMNS)
        return NONE;
    PUSH(promotion->columns, ((Column){root, layout, variable->type, .array = NONE}));
    return promotion->columns.count - 1;
}

/* What is reached through a pointer in memory hangs on that variable, so such a variable must stay. */
static void sort_variables(Promotion *promotion) {
    const bool *has_other_use = find_other_uses(promotion->function);
    for (int v = 0; v < promotion->variable_count; v++) {
        const Variable *variable = variable_of(promotion, v);
        int root = root_of(promotion, variable);
        bool is_candidate = root != NONE && !has_other_use[v] && !variable->type.is_pointer &&
                            fits_elements(variable, variable_of(promotion, root)->stride);
        promotion->column_of[v] = is_candidate ? column_for(promotion, root, variable) : NONE;
        if (promotion->column_of[v] == NONE)
            continue;
        Column *column = &promotion->columns.at[promotion->column_of[v]];
        bool is_passed = variable->kind == VARIABLE_ARRAY && variable->frame != variable_of(promotion, root)->frame;
        column->is_walked |= promotion->pointers[pointer_to(variable)].moves || is_passed;
        if (variable->kind == VARIABLE_ARRAY && pointer_to(variable) == root && !column->is_original) {
            column->array = v;
            column->is_original = true;
        }
    }
}

/* A declared array that no pointer walks gains too, since a store to another one then leaves it alone. */
static bool is_worth_promoting(const Promotion *promotion, const Column *column) {
    return column->is_walked || (column->is_original && variable_of(promotion, column->root)->kind == VARIABLE_ADDRESS);
}

/* Keeps the columns that are worth promoting, and none unless some pointer walks. */
static void drop_the_rest(Promotion *promotion) {
    bool has_walk = false;
    EACH(column, promotion->columns)
        has_walk |= column->is_walked;
    int *numbers = NEW(int, promotion->columns.count);
    int kept = 0;
    for (int c = 0; c < promotion->columns.count; c++) {
        numbers[c] = has_walk && is_worth_promoting(promotion, &promotion->columns.at[c]) ? kept++ : NONE;
        if (numbers[c] != NONE)
            promotion->columns.at[numbers[c]] = promotion->columns.at[c];
    }
    promotion->columns.count = kept;
    for (int v = 0; v < promotion->variable_count; v++)
        promotion->column_of[v] = promotion->column_of[v] == NONE ? NONE : numbers[promotion->column_of[v]];
}

/* Whether some variable outside the column may hold the same bytes. A run then cannot choose the column's values. */
static bool has_other_name(const Promotion *promotion, int number) {
    const Column *column = &promotion->columns.at[number];
    for (int v = 0; v < promotion->variable_count; v++) {
        const Variable *other = variable_of(promotion, v);
        if (root_of(promotion, other) != column->root || promotion->column_of[v] == number)
            continue;
        if (!fits_elements(other, variable_of(promotion, column->root)->stride) ||
            !are_disjoint(other->layout, column->layout))
            return true;
    }
    return false;
}

static int add_array(Promotion *promotion, const Column *column) {
    const Variable *root = variable_of(promotion, column->root);
    Variable array = variable_new(VARIABLE_ARRAY, column->type);
    array.name = root->name ? root->name : "memory";
    array.layout = column->layout;
    array.base = column->root;
    array.frame = hidden_frame(promotion->function);
    array.hidden = true;
    bool is_argument = root->kind == VARIABLE_PARAMETER && root->frame == 0;
    array.approximate = !is_argument && !is_entry_value(promotion->function, column->root);
    return function_add_variable(promotion->function, array);
}

void columns_find(Promotion *promotion) {
    sort_variables(promotion);
    drop_the_rest(promotion);
    for (int c = 0; c < promotion->columns.count; c++) {
        Column *column = &promotion->columns.at[c];
        if (!column->is_original)
            column->array = add_array(promotion, column);
        Variable *array = variable_of(promotion, column->array);
        /* Under a pointer, the front end's only reason for an approximation is a second name. */
        if (column->is_original && array->base != NONE)
            array->approximate = false;
        array->approximate |= has_other_name(promotion, c);
    }
}

bool columns_are_apart(const Promotion *promotion, const Column *first, const Column *second) {
    if (first->root == second->root)
        return are_disjoint(first->layout, second->layout);
    const Variable *x = variable_of(promotion, first->root);
    const Variable *y = variable_of(promotion, second->root);
    const Statement *first_block = promotion->pointers[first->root].allocation;
    const Statement *second_block = promotion->pointers[second->root].allocation;
    if ((first_block || x->kind == VARIABLE_ADDRESS) && (second_block || y->kind == VARIABLE_ADDRESS) &&
        first_block != second_block)
        return true;
    /* Two frames may each have an address for the same global. */
    return x->kind == VARIABLE_ADDRESS && y->kind == VARIABLE_ADDRESS && x->frame == y->frame;
}
