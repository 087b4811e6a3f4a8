/* Bounded search for failing inputs. The loops are unrolled, so a model is a whole run; it is then replayed. */
#include "engine/teach/teach.h"

enum { MAX_TARGETS = 8, MAX_QUERY_SIZE = 12000, SEARCH_MOVES = 1500, MAX_TERMS_ASKED = 4000 };

static Query query_for(const Graph *graph, const Finding *finding) {
    Query query = {0};
    TermList copies = {0};
    EACH(obligation, graph->obligations) {
        const Statement *statement = obligation->statement;
        bool is_target = statement == finding->statement;
        bool ends_run =
            obligation->kind != CHECK_OVERFLOW || graph->flow->function->variables.at[statement->target].no_overflow;
        /* A run must pass the other obligations to get here, so they are assumed. Those with products are not: they
         * slow the solver, and running the model's inputs rejects such a run anyway. */
        bool is_assumed =
            ends_run && obligation->kind != CHECK_ASSERT && term_collect(obligation->holds, TERM_PRODUCT).count == 0;
        if (obligation->holds->kind == TERM_TRUE || (!is_target && !is_assumed))
            continue;
        Term passes = term_implies(path_condition(obligation->path, NULL), obligation->holds);
        if (is_target)
            PUSH(copies, passes);
        else if (finding->kind == CHECK_ASSERT || copies.count == 0)
            PUSH(query.hypotheses, passes);
    }
    PUSH(query.goals, term_junction(TERM_AND, copies));
    query_add_facts(&query, true);
    return query;
}

/* Unrolled real code takes the solver seconds for each question, and seldom yields a run. So the obligations that the
 * user did not write share a budget, which also ends at the first question that is too hard. */
static Answer ask_solver(Analysis *analysis, const Finding *finding, Query query, Model *model) {
    bool failed = false;
    if (finding->kind == CHECK_ASSERT || analysis->options.is_entry)
        return teacher_ask_solver(analysis, query, &failed, model);
    int asked = analysis->budget.unrolled_terms_asked + term_closure(query_terms(query)).count;
    if (asked > MAX_TERMS_ASKED)
        return ANSWER_UNKNOWN;
    Answer answer = teacher_ask_solver(analysis, query, &failed, model);
    analysis->budget.unrolled_terms_asked = answer == ANSWER_UNKNOWN ? MAX_TERMS_ASKED : asked;
    return answer;
}

void obligations_search_short_runs(Analysis *analysis, int rounds, bool use_solver) {
    Graph *graph = graph_of_short_runs(analysis->flow, rounds);
    int targets = 0;
    /* Asserts first: the other obligations are many, and matter less. */
    for (int asserts = 1; asserts >= 0; asserts--) {
        EACH(finding, analysis->findings) {
            if (finding->verdict != VERDICT_UNKNOWN || (finding->kind == CHECK_ASSERT) != asserts ||
                targets++ >= MAX_TARGETS)
                continue;
            Query query = query_for(graph, finding);
            if (query.goals.at[0]->kind == TERM_TRUE || term_size(query.goals.at[0]) > MAX_QUERY_SIZE ||
                !analysis_may_go_on(analysis))
                continue;
            bool failed = false;
            Model model;
            if (search_counterexamples(query, SEARCH_MOVES, &analysis->random, &failed, &model) > 0)
                obligations_try_model(analysis, graph, &model);
            if (use_solver && finding->verdict == VERDICT_UNKNOWN &&
                ask_solver(analysis, finding, query, &model) == ANSWER_COUNTEREXAMPLE)
                obligations_try_model(analysis, graph, &model);
        }
    }
    graph_free(graph);
}
