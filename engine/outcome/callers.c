/* What all callers of a private function establish. Each caller's outcome lists what holds at its calls, so these facts
 * need no cache entry of their own. */
#include "engine/outcome/outcome.h"

#include <string.h>

enum { MAX_FACTS = 4 };

static bool holds_at_call(const Outcome *outcome, const Statement *statement, ArgumentFact wanted) {
    EACH(call, outcome->calls) {
        for (int i = 0; call->statement == statement->id && i < call->facts.count; i++) {
            ArgumentFact fact = call->facts.at[i];
            if (fact.left == wanted.left && fact.right == wanted.right && fact.offset == wanted.offset)
                return true;
        }
    }
    return false;
}

/* An argument is converted to its parameter's type, which must not change it. */
static bool arrives_whole(const Function *caller, const Statement *call, const Variable *parameter) {
    if (!parameter)
        return true;
    Operand argument = call->operands.at[parameter->position];
    Range range = {argument.constant, argument.constant};
    if (argument.variable >= 0)
        range = (Range){type_min(caller->variables.at[argument.variable].type),
                        type_max(caller->variables.at[argument.variable].type)};
    return range.low >= type_min(parameter->type) && range.high <= type_max(parameter->type);
}

static bool all_calls_establish(OutcomeList outcomes, const Function *callee, const Variable *left,
                                const Variable *right, int offset) {
    ArgumentFact wanted = {left ? left->position : NONE, right->position, offset};
    bool is_called = false;
    EACH(outcome, outcomes) {
        EACH(block, outcome->function->blocks) {
            EACH(call, block->code) {
                if (outcome->function->unit != callee->unit || !call->callee ||
                    strcmp(call->callee, callee->symbol) != 0)
                    continue;
                if (!holds_at_call(outcome, call, wanted) || !arrives_whole(outcome->function, call, left) ||
                    !arrives_whole(outcome->function, call, right))
                    return false;
                is_called = true;
            }
        }
    }
    return is_called;
}

static const char *fact_text(const Function *function, int left, int right, bool is_strict) {
    if (function->variables.at[right].type.is_pointer)
        return arena_format("{%d} != %s", right, function->unit->language.null);
    if (left == NONE)
        return arena_format("{%d} %s 0", right, is_strict ? ">" : ">=");
    return arena_format("{%d} %s {%d}", left, is_strict ? "<" : "<=", right);
}

static void add_fact(Outcome *outcome, const Variable *left, const Variable *right, int offset) {
    const Function *function = outcome->function;
    int left_number = left ? (int)(left - function->variables.at) : NONE;
    int right_number = (int)(right - function->variables.at);
    Expression *smaller = left ? expression_variable(left_number) : expression_constant(0);
    Type type = {.bits = 64, .is_signed = type_max(right->type) <= INT64_MAX};
    ExpressionOp op = right->type.is_pointer ? EXPRESSION_NE : offset < 0 ? EXPRESSION_LT : EXPRESSION_LE;
    OutcomeFact fact = {.text = fact_text(function, left_number, right_number, offset < 0),
                        .grade = GRADE_PROVED,
                        .role = CONTRACT_CALLERS,
                        .condition = expression_typed(op, type, smaller, expression_variable(right_number)),
                        .is_plain = true};
    PUSH(fact.points, ((Edge){NONE, 0}));
    PUSH(outcome->facts, fact);
}

static bool is_comparable(const Variable *left, const Variable *right) {
    bool is_usable = right->kind == VARIABLE_PARAMETER && right->name && !right->hidden && right->type.bits > 1;
    if (!left || !is_usable)
        return is_usable;
    bool fit_an_int = type_max(left->type) <= INT32_MAX && type_max(right->type) <= INT32_MAX;
    bool same_type = left->type.bits == right->type.bits && left->type.is_signed == right->type.is_signed;
    return left != right && is_comparable(NULL, left) && !left->type.is_pointer && !right->type.is_pointer &&
           (fit_an_int || same_type);
}

/* Tries `left < right`, then `left <= right`. Without `left` it is zero, which no unsigned number is below anyway. */
static bool add_strongest_fact(OutcomeList outcomes, Outcome *outcome, const Variable *left, const Variable *right) {
    int weakest = left || right->type.is_signed ? 0 : -1;
    for (int offset = -1; offset <= weakest; offset++) {
        if (all_calls_establish(outcomes, outcome->function, left, right, offset)) {
            add_fact(outcome, left, right, offset);
            return true;
        }
    }
    return false;
}

static void add_facts(OutcomeList outcomes, Outcome *outcome) {
    const Function *function = outcome->function;
    int added = 0;
    for (int l = NONE; l < function->variables.count; l++) {
        const Variable *left = l == NONE ? NULL : &function->variables.at[l];
        EACH(right, function->variables) {
            if (added < MAX_FACTS && is_comparable(left, right))
                added += add_strongest_fact(outcomes, outcome, left, right);
        }
    }
}

static bool all_callers_are_known(const Unit *unit) {
    EACH(function, unit->functions) {
        if (function->skipped || (function->helper && !function->is_linked_only))
            return false;
    }
    return true;
}

void callers_add_facts(OutcomeList outcomes) {
    EACH(outcome, outcomes) {
        const Function *function = outcome->function;
        if (outcome->is_analysed && function->is_static && !function->escapes && !function->replaceable &&
            all_callers_are_known(function->unit))
            add_facts(outcomes, outcome);
    }
}
