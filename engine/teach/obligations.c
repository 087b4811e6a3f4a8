/* Verdicts on asserts, indexes, divisors and lengths. A counterexample to a proof refutes nothing: only a run from the
 * function's entry that depends on no approximation does. */
#include "engine/teach/teach.h"

enum { FIRST_RUN_STEPS = 50000, EXTREME_RUN_STEPS = 1000, MAX_INPUTS_SHOWN = 200, EXTREME_RUNS = 24 };

static bool is_wanted(const Analysis *analysis, const Statement *statement, CheckKind kind) {
    return !statement->silent && (kind != CHECK_OVERFLOW || analysis->options.overflow);
}

Finding *finding_for(const Analysis *analysis, const Statement *statement) {
    EACH(finding, analysis->findings) {
        if (finding->statement == statement)
            return finding;
    }
    return NULL;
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
}

bool finding_needs_proof(const Finding *finding) {
    return finding->obligation && finding->obligation->holds->kind != TERM_TRUE;
}

bool obligations_are_open(const Analysis *analysis) {
    EACH(finding, analysis->findings) {
        if (finding->verdict == VERDICT_UNKNOWN)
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
            /* An observer reads more than the program does. Only what the program reads should be shown. */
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

void obligations_decide(Analysis *analysis) {
    int models_left = analysis->budget.effort->counterexamples_tried;
    if (obligations_are_open(analysis))
        obligations_try_run(analysis, (RunPlan){.spread = 4, .steps = FIRST_RUN_STEPS});
    EACH(finding, analysis->findings) {
        if (finding->verdict != VERDICT_UNKNOWN)
            continue;
        Question question = question_of_obligation(analysis, finding->obligation);
        bool failed = false;
        Model model;
        Answer answer = teacher_decide(analysis, teacher_query(analysis, &question), &failed, &model);
        if (answer == ANSWER_PROVED)
            finding->verdict = VERDICT_PROVED;
        else if (answer == ANSWER_COUNTEREXAMPLE && models_left-- > 0)
            obligations_try_model(analysis, analysis->graph, &model);
    }
}

void obligations_try_extremes(Analysis *analysis) {
    for (int run = 0; run < EXTREME_RUNS && obligations_are_open(analysis); run++)
        obligations_try_run(analysis, (RunPlan){.spread = 8, .draw = DRAW_EXTREME, .steps = EXTREME_RUN_STEPS});
}
