/* Proposes facts from what a probe saw. Tests show how large a number got, and not how large it may get, so a bound is
 * never a value that was seen. It is a sign, an order, or what one of the function's obligations asks for. No value
 * from a run can thus reach the facts file. */
#include "engine/observe/evidence.h"

#include <string.h>

/* How much support a fact needs: different values of its sum, different rows, or visits. */
enum {
    VARIETY_FOR_A_NEED = 2,
    VARIETY_FOR_A_SIGN = 4,
    VARIETY_FOR_AN_ORDER = 7,
    ROWS_FOR_A_RESULT = 16,
    ROWS_FOR_AN_EQUALITY = 24,
    VISITS_FOR_NOT_NULL = 100,
};

enum { NEAR = 3, LARGEST_FACTOR = 8 };

/* One of the probe's values, or its negation. */
typedef struct {
    Term sum;
    Wide least;      /* that it may have been */
    Wide least_seen; /* the same without what the code allows for; exact when it is near zero */
    int variety;
} Side;

typedef struct {
    const Evidence *evidence;
    const Beliefs *beliefs;
    const Watch *watch;
    TermList facts;
} Proposer;

/* The code allows for both outcomes of each test that it makes. A loop's counter goes only one step past its test, but
 * `if (n <= 0)` lets a caller pass any negative number. */
static Wide least_allowed_for(const Proposer *proposer, Term sum, Wide least) {
    EACH(test, proposer->beliefs->tests) {
        int sign;
        Wide offset;
        if (!sum_is_like((*test)->parts[0], sum, &sign, &offset))
            continue;
        bool is_order = (*test)->kind == TERM_LE;
        Wide allowed = is_order ? wide_min(-offset * sign, (1 - offset) * sign) : -offset * sign;
        if (is_order && allowed <= 0 && proposer->watch->kind == FACT_REQUIRES)
            allowed = -WIDE_INFINITY;
        least = wide_min(least, allowed);
    }
    return least;
}

static Side side_of(const Proposer *proposer, int place, int sign) {
    IntervalList classes = proposer->evidence->classes[place];
    Term value = proposer->watch->values.at[place];
    Side side = {term_scale(value, sign), .variety = evidence_variety(proposer->evidence, value)};
    side.least_seen = sign > 0 ? classes.at[0].low : -classes.at[classes.count - 1].high;
    side.least = least_allowed_for(proposer, side.sum, side.least_seen);
    return side;
}

static void propose(Proposer *proposer, Term fact) {
    if (fact->kind != TERM_TRUE && fact->kind != TERM_FALSE && watch_print(proposer->watch, fact))
        term_list_add_once(&proposer->facts, fact);
}

static void propose_at_least(Proposer *proposer, Side side, Wide bound) {
    propose(proposer, term_le(term_constant(bound), side.sum));
}

static bool is_result(const Proposer *proposer, Term x) {
    return x->kind == TERM_SYMBOL && x->variable == proposer->watch->subject->result;
}

/* Zero and the empty are the cases that tests most often leave out, so only an obligation makes a bound strict. What a
 * function only hands on is for its callee to judge. */
static void propose_sign(Proposer *proposer, Side side) {
    const Beliefs *beliefs = proposer->beliefs;
    bool has_many_results = is_result(proposer, side.sum) && side.variety > 1 &&
                            proposer->evidence->examples.rows.count >= ROWS_FOR_A_RESULT;
    bool is_handed_on = proposer->watch->kind == FACT_REQUIRES && !beliefs->is_used[beliefs->kinds[side.sum->variable]];
    if ((side.variety < VARIETY_FOR_A_SIGN && !has_many_results) || is_handed_on)
        return;
    if (side.least >= 0 || (side.least == -1 && side.least_seen == -1))
        propose_at_least(proposer, side, wide_min(side.least, 0));
}

/* Where two numbers never came close, they are only of different sizes. */
static void propose_order(Proposer *proposer, Side side) {
    if (side.variety >= VARIETY_FOR_AN_ORDER && side.least_seen <= NEAR && side.least >= 0)
        propose_at_least(proposer, side, 0);
}

static bool is_tested(const Proposer *proposer, Term sum) {
    int sign;
    Wide offset;
    EACH(test, proposer->beliefs->tests) {
        if (sum_is_like((*test)->parts[0], sum, &sign, &offset))
            return true;
    }
    return false;
}

/* A true equality in a loop gets proved; any other holds only because the tests start at zero. A result that the code
 * treats specially has a case that they may have missed. */
static bool may_say_equal(const Proposer *proposer, Term zero) {
    for (int i = 0; i < sum_count(zero); i++) {
        Term part = sum_part(zero, i);
        if (evidence_variety(proposer->evidence, part) < VARIETY_FOR_AN_ORDER ||
            (is_result(proposer, part) && is_tested(proposer, part)))
            return false;
    }
    return proposer->watch->kind == FACT_RETURN && may_be_new(proposer->watch, zero) && !is_tested(proposer, zero);
}

static bool is_dereferenced(const Proposer *proposer, int pointer) {
    const Subject *subject = proposer->watch->subject;
    Term symbol = analysis_symbol(subject->analysis, ROLE_VARIABLE, pointer);
    return subject->function->variables.at[pointer].dependents.count > 0 ||
           term_list_find(proposer->beliefs->dereferenced, symbol) != NONE;
}

/* A pointer that the function only hands on may be null if users of the project choose it, or if it is their data. */
static bool may_be_users_null(const Proposer *proposer, int number) {
    const Subject *subject = proposer->watch->subject;
    const Variable *variable = &subject->function->variables.at[number];
    return variable->kind == VARIABLE_PARAMETER && variable->type.is_pointer && subject->keys[number] &&
           !is_dereferenced(proposer, number) && (!subject->function->is_static || strstr(variable->pointee, "void"));
}

/* Of a pointer that the function reads through, `check` knows that already. Many functions give null for null. */
static bool may_say_not_null(const Proposer *proposer, Term pointer) {
    for (int v = 0; is_result(proposer, pointer) && v < proposer->watch->subject->function->variables.count; v++) {
        if (may_be_users_null(proposer, v))
            return false;
    }
    return proposer->watch->kind != FACT_INVARIANT && !is_dereferenced(proposer, pointer->variable) &&
           !may_be_users_null(proposer, pointer->variable);
}

static void propose_for_value(Proposer *proposer, int place) {
    const Watch *watch = proposer->watch;
    Term value = watch->values.at[place];
    Side up = side_of(proposer, place, 1);
    Side down = side_of(proposer, place, -1);
    if (!may_be_new(watch, value) || sum_constant(value) != 0)
        return;
    if (is_pointer_symbol(watch->subject, value)) {
        if (up.least > 0 && proposer->evidence->visits >= VISITS_FOR_NOT_NULL && may_say_not_null(proposer, value))
            propose(proposer, term_nonzero(value));
    } else if (value->kind == TERM_SYMBOL) {
        propose_sign(proposer, up);
    } else if (up.least_seen == 0 && down.least_seen == 0) {
        if (may_say_equal(proposer, value))
            propose(proposer, term_eq(value, term_constant(0)));
    } else {
        propose_order(proposer, up);
        propose_order(proposer, down);
    }
}

static void propose_need(Proposer *proposer, Term need) {
    bool is_nonzero = need->kind == TERM_NOT && need->parts[0]->kind == TERM_EQ;
    Term excess = is_nonzero ? need->parts[0]->parts[0] : term_inequality_side(need);
    for (int i = 0; excess && i < proposer->watch->values.count; i++) {
        int sign;
        Wide offset;
        if (proposer->evidence->classes[i].count == 0 ||
            !sum_is_like(excess, proposer->watch->values.at[i], &sign, &offset))
            continue;
        Side side = side_of(proposer, i, is_nonzero ? sign : -sign);
        bool holds = is_nonzero ? side.least + offset > 0 : offset - side.least <= 0;
        if (holds && side.variety >= VARIETY_FOR_A_NEED)
            propose(proposer, is_nonzero ? term_lt(term_constant(0), excess) : need);
    }
}

/* The rows are only a sample, so this needs a full one. */
static void propose_equalities(Proposer *proposer) {
    const Examples *examples = &proposer->evidence->examples;
    if (proposer->watch->kind != FACT_RETURN || examples->rows.count < ROWS_FOR_AN_EQUALITY ||
        examples->active.count < 2)
        return;
    TermList zeros = examples_linear_relations(examples, examples->rows);
    EACH(zero, zeros) {
        bool is_small = sum_count(*zero) > 1 && wide_abs(sum_constant(*zero)) <= 1;
        for (int i = 0; i < sum_count(*zero); i++)
            is_small &= wide_abs(sum_coefficient(*zero, i)) <= LARGEST_FACTOR;
        Term equality = term_eq(*zero, term_constant(0));
        if (is_small && may_say_equal(proposer, *zero) && !evidence_refutes(proposer->evidence, equality))
            propose(proposer, equality);
    }
}

TermList facts_propose(const Evidence *evidence, const Beliefs *beliefs) {
    Proposer proposer = {evidence, beliefs, .watch = evidence->watch};
    EACH(need, proposer.watch->needs)
        propose_need(&proposer, *need);
    for (int i = 0; i < proposer.watch->values.count; i++) {
        if (evidence->classes[i].count > 0)
            propose_for_value(&proposer, i);
    }
    propose_equalities(&proposer);
    return proposer.facts;
}
