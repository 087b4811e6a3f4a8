/* What keeps a cursor inside its object is seldom a test of the loop's own. It is what an access needs, less a step, or
 * that the cursor has not passed the zero at the end of a string. */
#include "engine/learn/learn.h"

enum { MOST_PROPOSALS = 12, LARGEST_PROPOSAL = 12 };

typedef struct {
    Analysis *analysis;
    int loop, proposals;
} Proposer;

/* The step by which the sum first changes, or 0 when no part of it does. */
static Wide step_of(const Proposer *proposer, Term side) {
    for (int i = 0; i < sum_count(side); i++) {
        const Changing *changing = vocabulary_find(&proposer->analysis->loops[proposer->loop], sum_part(side, i));
        if (changing)
            return wide_abs(sum_coefficient(side, i) *
                            (changing->has_constant_step && changing->step != 0 ? changing->step : 1));
    }
    return 0;
}

static void propose(Proposer *proposer, Term side, int steps) {
    side = analysis_without_slack(proposer->analysis, side);
    Wide step = step_of(proposer, side);
    if (step == 0 || !term_is_over_variables(side) || term_size(side) > LARGEST_PROPOSAL)
        return;
    for (int i = 0; i <= steps && proposer->proposals < MOST_PROPOSALS; i++)
        proposer->proposals +=
            lemma_propose(proposer->analysis, proposer->loop, term_le(side, term_constant(i * step)));
}

static Term as_variable(Term x, void *analysis) {
    return x->role == ROLE_HEAD ? analysis_symbol(analysis, ROLE_VARIABLE, x->variable) : NULL;
}

/* In `while (n < 14) { … n += 2; } out[n] = 0`, the loop must keep what the later access needs. */
static void propose_for_later_accesses(Proposer *proposer) {
    Analysis *analysis = proposer->analysis;
    TermList changed = analysis->graph->loops[proposer->loop].changed;
    EACH(finding, analysis->findings) {
        if (!finding_is_open(finding) || !finding->obligation->index ||
            loop_contains(analysis->flow, &analysis->flow->loops.at[proposer->loop], finding->obligation->block))
            continue;
        TermList literals = term_members(TERM_AND, term_without_wraps(finding->obligation->holds));
        EACH(literal, literals) {
            Term side = term_inequality_side(analysis_without_slack(analysis, *literal));
            if (side && sum_count(side) == 1 && term_list_find(changed, sum_part(side, 0)) != NONE)
                propose(proposer, term_rewrite(side, as_variable, analysis), 0);
        }
    }
}

static bool names_length(const Analysis *analysis, Term side) {
    for (int i = 0; i < sum_count(side); i++) {
        Term part = sum_part(side, i);
        const Access *access = part->kind == TERM_SYMBOL && part->variable != NONE
                                   ? analysis_variable(analysis, part->variable)->access
                                   : NULL;
        if (access && access->view_variable->view->is_endless)
            return true;
    }
    return false;
}

static void propose_ends_of_strings(Proposer *proposer, const Path *path) {
    Term storage[WINDOW_SIZE];
    TermList conditions = path_window(path, storage);
    EACH(condition, conditions) {
        TermList equations = term_collect(term_without_wraps(*condition), TERM_EQ);
        EACH(equation, equations) {
            for (int sign = -1; sign <= 1 && names_length(proposer->analysis, (*equation)->parts[0]); sign += 2)
                propose(proposer, term_scale((*equation)->parts[0], sign), 0);
        }
    }
}

/* `size - used` is meant not to wrap. */
static void propose_no_wraps(Proposer *proposer, const LoopNode *node) {
    EACH(test, node->tests) {
        TermList wraps = term_collect(*test, TERM_MOD);
        EACH(wrap, wraps) {
            if (sum_count((*wrap)->parts[0]) > 1 && (*wrap)->constant > UINT16_MAX + 1)
                propose(proposer, term_scale(term_without_wraps((*wrap)->parts[0]), -1), 0);
        }
    }
}

void learn_accesses(Analysis *analysis, int loop) {
    const Graph *iteration = analysis->loops[loop].iteration;
    Proposer proposer = {analysis, loop, 0};
    EACH(obligation, iteration->obligations) {
        const Finding *finding = finding_for(analysis, obligation->statement);
        bool is_wanted = finding && finding_is_open(finding) && obligation->kind != CHECK_ASSERT &&
                         obligation->kind != CHECK_OVERFLOW;
        TermList literals = is_wanted ? term_members(TERM_AND, term_without_wraps(obligation->holds)) : (TermList){0};
        EACH(literal, literals) {
            if (term_inequality_side(*literal))
                propose(&proposer, term_inequality_side(*literal), 1);
            else if (obligation->kind == CHECK_NULL && term_size(*literal) <= LARGEST_PROPOSAL)
                lemma_propose(analysis, loop, *literal);
        }
    }
    proposer.proposals = 0;
    propose_no_wraps(&proposer, &iteration->loops[loop]);
    propose_for_later_accesses(&proposer);
    proposer.proposals = 0;
    if (iteration->obligations.count > 0)
        propose_ends_of_strings(&proposer, iteration->obligations.at[iteration->obligations.count - 1].path);
    propose_ends_of_strings(&proposer, iteration->loops[loop].back.path);
}
