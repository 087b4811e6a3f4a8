/* Verdicts on asserts, indexes, divisors and lengths. A counterexample to a proof refutes nothing: only a run from the
 * function's entry that depends on no approximation does. */
#include "engine/teach/teach.h"

enum {
    FIRST_RUN_STEPS = 50000,
    EXTREME_RUN_STEPS = 1000,
    MAX_INPUTS_SHOWN = 200,
    EXTREME_RUNS = 24,
    WIDE_RUNS = 100,
    MOST_PRODUCTS = 8
};

/* The limit on work, counted in terms visited. Local search evaluates each term of a query many times, and cvc5's time
 * grows about as the square of their number. */
enum { BASE_WORK = 4000000, WORK_PER_STATEMENT = 20, WORK_PER_LOOP = 20000, WORK_PER_TERM_SEARCHED = 40 };

static bool is_wanted(const Analysis *analysis, const Statement *statement, CheckKind kind) {
    return !statement->silent && (kind != CHECK_OVERFLOW || analysis->options.overflow);
}

Finding *finding_for(const Analysis *analysis, const Statement *statement) {
    return analysis->finding_of[statement->id];
}

static bool speaks_of_arguments_alone(const Analysis *analysis, Term goal) {
    TermList symbols = term_collect(goal, TERM_SYMBOL);
    EACH(symbol, symbols) {
        const Variable *variable =
            (*symbol)->role == ROLE_INITIAL ? analysis_variable(analysis, (*symbol)->variable) : NULL;
        variable = variable && variable_ghost(variable) && variable->base != NONE
                       ? analysis_variable(analysis, variable->base)
                       : variable;
        if (!variable || variable->kind != VARIABLE_PARAMETER)
            return false;
    }
    return true;
}

/* A function has thousands of accesses. Most go through a pointer that was tested, or used, just before. */
static void decide_from_path(const Analysis *analysis, Finding *finding) {
    TermList literals = term_members(TERM_AND, finding->obligation->holds);
    const Path *found = NULL;
    EACH(literal, literals) {
        found = path_find(finding->obligation->path, *literal);
        if (!found)
            return;
    }
    finding->verdict = VERDICT_PROVED;
    if (found && literals.count == 1 && speaks_of_arguments_alone(analysis, literals.at[0]))
        finding->support = found->source;
}

void obligations_list(Analysis *analysis) {
    bool *is_reached = NEW(bool, analysis->function->statement_count);
    EACH(obligation, analysis->graph->obligations) {
        const Statement *statement = obligation->statement;
        is_reached[statement->id] = true;
        Verdict verdict = obligation->holds->kind == TERM_TRUE ? VERDICT_PROVED : VERDICT_UNKNOWN;
        if (is_wanted(analysis, statement, obligation->kind))
            PUSH(analysis->findings, ((Finding){statement, obligation->kind, obligation, .verdict = verdict}));
    }
    EACH(block, analysis->function->blocks) {
        EACH(statement, block->code) {
            if (statement->op == OP_CHECK && !is_reached[statement->id] && !statement->silent)
                PUSH(analysis->findings, ((Finding){statement, statement->check, .verdict = VERDICT_PROVED}));
        }
    }
    analysis->finding_of = NEW(Finding *, analysis->function->statement_count);
    EACH(finding, analysis->findings) {
        analysis->finding_of[finding->statement->id] = finding;
        if (analysis->options.is_variant && finding->verdict == VERDICT_UNKNOWN)
            decide_from_path(analysis, finding);
    }
}

bool finding_needs_proof(const Finding *finding) {
    return finding->obligation && finding->obligation->holds->kind != TERM_TRUE;
}

bool finding_is_open(const Finding *finding) {
    return finding->verdict == VERDICT_UNKNOWN && finding->statement->safety != SAFETY_PRESUMED;
}

bool obligations_are_open(const Analysis *analysis) {
    EACH(finding, analysis->findings) {
        if (finding_is_open(finding))
            return true;
    }
    return false;
}

bool obligations_have_open_assert(const Analysis *analysis) {
    EACH(finding, analysis->findings) {
        if (finding->kind == CHECK_ASSERT && finding->verdict == VERDICT_UNKNOWN)
            return true;
    }
    return false;
}

bool obligations_are_worth_pursuing(const Analysis *analysis) {
    return obligations_are_open(analysis) && analysis_may_go_on(analysis);
}

static void refute(Finding *finding, const Run *run, const Failure *failure) {
    finding->verdict = VERDICT_REFUTED;
    finding->failure = *failure;
    finding->inputs = run->inputs;
    finding->inputs.count = failure->input_count < MAX_INPUTS_SHOWN ? failure->input_count : MAX_INPUTS_SHOWN;
}

bool obligations_repeat_run(const Analysis *analysis, Finding *finding, RunPlan plan, Random seed) {
    plan.random = &seed;
    Run run = run_function(analysis->flow, plan);
    EACH(failure, run.failures) {
        if (failure->statement == finding->statement && failure->is_exact) {
            refute(finding, &run, failure);
            return true;
        }
    }
    return false;
}

int obligations_try_run(Analysis *analysis, RunPlan plan) {
    Random seed = analysis->random;
    plan.random = &analysis->random;
    if (plan.steps == 0)
        plan.steps = analysis->budget.effort->run_steps;
    Run run = run_function(analysis->flow, plan);
    EACH(failure, run.failures) {
        Finding *finding = finding_for(analysis, failure->statement);
        if (!finding || !failure->is_exact || finding->verdict == VERDICT_REFUTED)
            continue;
        if (plan.observe) {
            /* An observer reads values that the program never does, and they would be reported as inputs. So the run is
             * repeated without it. */
            obligations_try_run(analysis, (RunPlan){.script = run.inputs, .spread = plan.spread, .steps = plan.steps});
            break;
        }
        refute(finding, &run, failure);
        finding->plan = plan;
        finding->seed = seed;
    }
    return run.steps;
}

void obligations_try_model(Analysis *analysis, const Graph *graph, const Model *model) {
    GivenList script = run_script(graph, model);
    for (int attempt = 0; attempt < 3 && obligations_are_open(analysis); attempt++)
        obligations_try_run(analysis, (RunPlan){.script = script, .spread = 2 << 2 * attempt});
}

static long work_allowed(const Analysis *analysis) {
    long work = BASE_WORK + (long)WORK_PER_STATEMENT * analysis->function->statement_count;
    work += (long)WORK_PER_LOOP * analysis->flow->loops.count;
    return work * analysis->budget.effort->cost;
}

static long size_of_sources(const Question *question) {
    Term storage[WINDOW_SIZE];
    return term_closure(path_window(question->path, storage)).count + term_size(question->goals.at[0]);
}

/* A call or a return checks all clauses of a contract at one point. Most are wrong, and need no failing run. */
static void decide_contracts(Analysis *analysis) {
    for (int first = 0, end = 1; first < analysis->findings.count && analysis_may_go_on(analysis); first = end++) {
        Finding *findings = analysis->findings.at;
        if (findings[first].kind != CHECK_CONTRACT || findings[first].verdict != VERDICT_UNKNOWN)
            continue;
        Question question = question_of_obligation(analysis, findings[first].obligation);
        question.is_doubtful = true;
        LIST(Finding *) asked = {0};
        PUSH(asked, &findings[first]);
        for (; end < analysis->findings.count && findings[end].obligation &&
               findings[end].obligation->path == question.path &&
               findings[end].obligation->block == findings[first].obligation->block;
             end++) {
            if (findings[end].kind == CHECK_CONTRACT && findings[end].verdict == VERDICT_UNKNOWN) {
                PUSH(question.goals, findings[end].obligation->holds);
                PUSH(asked, &findings[end]);
            }
        }
        teacher_prove(analysis, &question);
        for (int i = 0; i < asked.count; i++) {
            if (question.goals.at[i]->kind == TERM_TRUE)
                asked.at[i]->verdict = VERDICT_PROVED;
        }
    }
}

/* Below deep effort a product of variables is an unknown number. Sizes and indexes of matrices get a second try. */
static bool holds_with_products(Analysis *analysis, const Finding *finding) {
    const Effort *effort = analysis->budget.effort;
    analysis->budget.effort = &EFFORT_PRODUCTS;
    bool holds = teacher_confirms(analysis, question_of_obligation(analysis, finding->obligation));
    analysis->budget.effort = effort;
    return holds;
}

static bool has_product(const Finding *finding) {
    return finding->kind == CHECK_SIZE || term_collect(finding->obligation->holds, TERM_PRODUCT).count > 0;
}

/* Each of a long function's obligations may turn on all the code before it. So the work has a limit that grows only
 * with the function's size, and the obligations beyond it stay unknown. */
void obligations_decide(Analysis *analysis) {
    long work_left = work_allowed(analysis);
    int models_left = analysis->budget.effort->counterexamples_tried;
    if (obligations_are_open(analysis))
        obligations_try_run(analysis, (RunPlan){.spread = 4, .steps = FIRST_RUN_STEPS});
    decide_contracts(analysis);
    const Options *options = &analysis->options;
    int products_left =
        options->is_variant && !options->guesses && !analysis->budget.effort->multiplies ? MOST_PRODUCTS : 0;
    EACH(finding, analysis->findings) {
        if (!finding_is_open(finding) || finding->kind == CHECK_CONTRACT)
            continue;
        if (work_left <= 0 || (analysis->budget.questions_left <= 0 && models_left <= 0))
            break;
        Question question = question_of_obligation(analysis, finding->obligation);
        bool failed = false;
        Model model;
        Query query = teacher_query(analysis, &question);
        long size = term_closure(query_terms(query)).count;
        work_left -= size_of_sources(&question) + WORK_PER_TERM_SEARCHED * size;
        int questions_before = analysis->budget.questions_left;
        Answer answer = teacher_decide(analysis, query, &failed, &model);
        if (analysis->budget.questions_left < questions_before && !analysis->budget.effort->pursues_obligations)
            work_left -= size * size;
        if (answer != ANSWER_PROVED && products_left > 0 && has_product(finding) && products_left-- > 0 &&
            holds_with_products(analysis, finding))
            answer = ANSWER_PROVED;
        if (answer == ANSWER_PROVED)
            finding->verdict = VERDICT_PROVED;
        else if (answer == ANSWER_COUNTEREXAMPLE && models_left-- > 0)
            obligations_try_model(analysis, analysis->graph, &model);
    }
}

void obligations_try_extremes(Analysis *analysis) {
    for (int run = 0; run < EXTREME_RUNS && obligations_are_open(analysis); run++)
        obligations_try_run(analysis, (RunPlan){.spread = 8, .draw = DRAW_EXTREME, .steps = EXTREME_RUN_STEPS});
    for (int run = 0; run < WIDE_RUNS && obligations_have_open_assert(analysis); run++)
        obligations_try_run(analysis, (RunPlan){.draw = DRAW_WIDE, .steps = EXTREME_RUN_STEPS});
}
