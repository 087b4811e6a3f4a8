/* Facts about a function as a whole: what its parameters must satisfy, what it returns, and what it establishes for the
 * functions that it calls. */
#include "engine/checks/checks.h"

enum { MAX_PRECONDITIONS = 6, MAX_RETURN_FACTS = 3, MAX_PARAMETERS = 8 };

static Term as_variable(Term x, void *analysis) {
    return x->role == ROLE_INITIAL ? analysis_symbol(analysis, ROLE_VARIABLE, x->variable) : NULL;
}

static bool is_parameter(const Analysis *analysis, int variable) {
    const Variable *declared = analysis_variable(analysis, variable);
    return declared->kind == VARIABLE_PARAMETER && declared->frame == 0 && declared->name && !declared->hidden;
}

static bool is_over_parameters(const Analysis *analysis, Term x) {
    TermList symbols = term_collect(x, TERM_SYMBOL);
    EACH(symbol, symbols) {
        if ((*symbol)->role != ROLE_INITIAL || !is_parameter(analysis, (*symbol)->variable))
            return false;
    }
    return symbols.count > 0 && term_collect(x, TERM_FLAG).count == 0;
}

static bool add_fact(Chooser *chooser, ContractRole role, Grade grade, Term formula, EdgeList points) {
    const Analysis *analysis = chooser->analysis;
    Check check = {.loop = NONE, .role = role, .grade = grade, .formula = formula, .points = points};
    EACH(other, chooser->checks) {
        if (other->role == role && term_subsumes(other->formula, formula))
            return false;
    }
    check.text = check_text(analysis, NULL, formula);
    if (!check.text || !expression_of_formula(analysis, formula))
        return false;
    PUSH(chooser->checks, check);
    return true;
}

static EdgeList function_start(void) {
    EdgeList points = {0};
    PUSH(points, ((Edge){NONE, 0}));
    return points;
}

static bool has_assumption(const Block *block) {
    EACH(statement, block->code) {
        if (statement->op == OP_ASSUME)
            return true;
    }
    return false;
}

/* Where paths meet, the path condition drops an assumption that only some of them made, so it may admit runs that never
 * get there. Returns whether that can happen on the way to the block, which no loop may precede. */
static bool follows_forgotten_assumption(const Flow *flow, int block) {
    bool *leads_there = NEW(bool, flow->function->blocks.count);
    leads_there[block] = true;
    int earliest = flow->position[block]; /* the earliest source of an edge seen so far; later blocks can be bypassed */
    for (int position = earliest; position >= 0; position--) {
        int number = flow->order.at[position];
        if (!leads_there[number])
            continue;
        if (earliest < position && has_assumption(&flow->function->blocks.at[number]))
            return true;
        EACH(before, flow->predecessors[number]) {
            leads_there[*before] = true;
            if (flow->position[*before] < earliest)
                earliest = flow->position[*before];
        }
    }
    return false;
}

/* Whether a run can end, or spin, before this statement in a way that its path condition does not show. */
static bool may_end_unseen(const Analysis *analysis, const Obligation *obligation) {
    const Flow *flow = analysis->flow;
    for (int position = 0; position <= flow->position[obligation->block]; position++) {
        if (flow->loop_of[flow->order.at[position]] != NONE)
            return true;
        EACH(statement, analysis->function->blocks.at[flow->order.at[position]].code) {
            if (statement == obligation->statement)
                break;
            if (statement->op == OP_CALL && !statement->returns)
                return true;
        }
    }
    return follows_forgotten_assumption(flow, obligation->block);
}

/* An obligation over parameters alone, such as `d != 0` under `if (n > 0)`, gives the precondition `n <= 0 || d != 0`.
 * A path condition that repeats an earlier obligation is left out: a call that breaks it fails there instead. */
static void choose_preconditions(Chooser *chooser) {
    Analysis *analysis = chooser->analysis;
    TermList checked = {0};
    int added = 0;
    EACH(obligation, analysis->graph->obligations) {
        if (obligation->kind == CHECK_ASSERT || obligation->kind == CHECK_OVERFLOW || obligation->statement->advisory ||
            may_end_unseen(analysis, obligation))
            continue;
        TermList conditions = {0};
        TermList on_the_way = path_conjuncts(obligation->path);
        EACH(condition, on_the_way) {
            if (term_list_find(checked, *condition) == NONE)
                PUSH(conditions, *condition);
        }
        TermList needs = term_members(TERM_AND, obligation->holds);
        EACH(need, needs) {
            Term formula = term_implies(term_junction(TERM_AND, conditions), *need);
            if (conditions.count == 0)
                PUSH(checked, *need);
            if (conditions.count <= 1 && added < MAX_PRECONDITIONS && is_over_parameters(analysis, formula))
                added += add_fact(chooser, CONTRACT_PRECONDITION, GRADE_NECESSARY,
                                  term_rewrite(formula, as_variable, analysis), function_start());
        }
    }
}

static bool holds_at_every_return(Analysis *analysis, Term result, Term formula) {
    EACH(arrival, analysis->graph->returns) {
        Operand returned = analysis->function->blocks.at[arrival->edge.from].operand;
        Term value = returned.variable >= 0 ? state_read(analysis->graph, arrival->state, returned.variable)
                                            : term_constant(returned.constant);
        Term goal = term_replace(formula, result, value);
        TermList symbols = term_collect(formula, TERM_SYMBOL);
        EACH(symbol, symbols) {
            if (*symbol != result)
                goal = term_replace(goal, *symbol, state_read(analysis->graph, arrival->state, (*symbol)->variable));
        }
        if (!teacher_confirms(analysis, question_at(analysis, arrival->state.path, arrival->edge.from, goal)))
            return false;
    }
    return true;
}

static TermList return_candidates(const Analysis *analysis, Term result) {
    TermList candidates = {0};
    int parameters = 0;
    for (int v = 0; v < analysis->function->variables.count && parameters < MAX_PARAMETERS; v++) {
        Term parameter = analysis_symbol(analysis, ROLE_VARIABLE, v);
        if (!is_parameter(analysis, v) || !vocabulary_is_numeric(analysis, parameter) ||
            analysis_variable(analysis, v)->type.is_pointer)
            continue;
        parameters++;
        PUSH(candidates, term_lt(result, parameter));
        PUSH(candidates, term_le(result, parameter));
        PUSH(candidates, term_le(parameter, result));
    }
    for (int least = 1; least >= -1; least--)
        PUSH(candidates, term_le(term_constant(least), result));
    return candidates;
}

static void choose_return_facts(Chooser *chooser) {
    Analysis *analysis = chooser->analysis;
    const Variable *returned = NULL;
    EdgeList points = {0};
    EACH(arrival, analysis->graph->returns) {
        Operand operand = analysis->function->blocks.at[arrival->edge.from].operand;
        if (operand.variable == OPERAND_ABSENT)
            return;
        returned = operand.variable >= 0 ? analysis_variable(analysis, operand.variable) : returned;
        PUSH(points, arrival->edge);
    }
    if (!returned || returned->type.is_pointer || returned->type.bits == 1)
        return;
    /* One return's variable may be narrower than the function's type, so the bounds are those of any number. */
    Term result = term_intern(
        (struct TermNode){.kind = TERM_SYMBOL,
                          .role = ROLE_RESULT,
                          .variable = NONE,
                          .constant = OPERAND_RESULT,
                          .low = returned->type.is_signed || returned->type.bits < 64 ? INT64_MIN : 0,
                          .high = returned->type.is_signed || returned->type.bits < 64 ? INT64_MAX : UINT64_MAX});
    TermList candidates = return_candidates(analysis, result);
    int added = 0;
    EACH(candidate, candidates) {
        bool is_of_type = !returned->type.is_signed && term_subsumes(term_le(term_constant(0), result), *candidate);
        if (added < MAX_RETURN_FACTS && !is_of_type && (*candidate)->kind != TERM_TRUE &&
            holds_at_every_return(analysis, result, *candidate))
            added += add_fact(chooser, CONTRACT_RETURN, GRADE_PROVED, *candidate, points);
    }
}

void choose_contracts(Chooser *chooser) {
    choose_preconditions(chooser);
    choose_return_facts(chooser);
}

static bool holds_at_call(Analysis *analysis, const CallSite *site, ArgumentFact fact) {
    Term left = fact.left == NONE ? term_constant(0) : site->arguments[fact.left];
    Term right = fact.right == NONE ? term_constant(0) : site->arguments[fact.right];
    if (!left || !right)
        return false;
    Term goal = term_le(left, term_offset(right, fact.offset));
    return teacher_confirms(analysis, question_at(analysis, site->path, site->statement->block, goal));
}

ArgumentFacts call_site_facts(Analysis *analysis, const CallSite *site) {
    ArgumentFacts facts = {0};
    int count = site->statement->operands.count < MAX_PARAMETERS ? site->statement->operands.count : MAX_PARAMETERS;
    for (int left = NONE; left < count; left++) {
        for (int right = 0; right < count; right++) {
            for (int offset = 0;
                 left != right && offset >= -1 && holds_at_call(analysis, site, (ArgumentFact){left, right, offset});
                 offset--)
                PUSH(facts, ((ArgumentFact){left, right, offset}));
        }
    }
    return facts;
}
