/* Promotion has a price: `p <= end` becomes a fact about indexes, which reads worse and cannot always be shown. So it
 * is done only where it can change the verdict of an assert. */
#include "engine/memory/pointers/promotion.h"

/* An assert's condition takes a block for each `&&` and `||`, and a few more when it goes through an inlined call. */
enum { MOST_GUARDS = 32 };

/* The columns' names, and every variable that is computed from one. */
static bool *find_contents(const Promotion *promotion, const Flow *flow) {
    bool *is_content = NEW(bool, promotion->variable_count);
    for (int v = 0; v < promotion->variable_count; v++)
        is_content[v] = promotion->column_of[v] != NONE;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        EACH(block, flow->order) {
            EACH(statement, flow->function->blocks.at[*block].code) {
                if (statement->target == NONE || is_content[statement->target])
                    continue;
                EACH(operand, statement->operands)
                    is_content[statement->target] |= operand->variable >= 0 && is_content[operand->variable];
                has_changed |= is_content[statement->target];
            }
        }
    }
    return is_content;
}

/* Looks back from a failure at the branches that lead to it. The failure itself lies outside every loop, so the first
 * branch tells which loop the assert stands in, and the search stays there. */
static bool is_guarded_by_content(const Flow *flow, int failure, const bool *is_content) {
    IntList guards = {0};
    PUSH(guards, failure);
    bool has_met_branch = false;
    for (int i = 0; i < guards.count && i < MOST_GUARDS; i++) {
        int number = guards.at[i];
        const Block *block = &flow->function->blocks.at[number];
        bool is_branch = number != failure && block->successors.count > 1;
        if (is_branch && block->operand.variable >= 0 && is_content[block->operand.variable])
            return true;
        has_met_branch |= is_branch;
        EACH(before, flow->predecessors[number]) {
            bool is_in_reach = !has_met_branch || flow->loop_of[*before] == flow->loop_of[number];
            if (is_in_reach && flow->position[*before] < flow->position[number])
                int_list_add_once(&guards, *before);
        }
    }
    return false;
}

/* An inlined callee has no check of its index. Only as an access of the declared array can a run tell that it has left
 * that array, and so refutes nothing. */
static bool callee_walks_declared_array(const Promotion *promotion) {
    for (int v = 0; v < promotion->variable_count; v++) {
        if (promotion->column_of[v] == NONE)
            continue;
        const Variable *name = variable_of(promotion, v);
        const Variable *array = variable_of(promotion, promotion->columns.at[promotion->column_of[v]].array);
        if (array->layout->count > 0 && name->frame != array->frame && promotion->pointers[pointer_to(name)].moves)
            return true;
    }
    return false;
}

bool promotion_is_needed(const Promotion *promotion, const Flow *flow) {
    if (callee_walks_declared_array(promotion))
        return true;
    const bool *is_content = find_contents(promotion, flow);
    EACH(block, flow->order) {
        EACH(statement, flow->function->blocks.at[*block].code) {
            if (is_reported_assert(statement) && is_guarded_by_content(flow, *block, is_content))
                return true;
        }
    }
    return false;
}
