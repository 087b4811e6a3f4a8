/* The conversation with cvc5. Budgets are in its steps, so answers repeat; a watchdog stands behind them. After one
 * failure the solver is not asked again, and the cause is kept for the user. */
#include "common/alloc.h"
#include "common/process.h"
#include "engine/solver/answers.h"
#include "engine/solver/child.h"
#include "engine/solver/smtlib.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { LONGEST_WAIT_SECONDS = 3600, MAX_OVERRUNS_IN_A_ROW = 4, QUESTIONS_UNTIL_STALE = 64 };

struct Solver {
    char *name, *path, *identity, *problem;
    Child child;
    Answers *answers;
    Answers *proved;   /* in this function, whose loops often raise the very same questions */
    const char *logic; /* NULL when the solver must be reset first */
    int steps;
    double deadline;
    int interruptions, overruns_in_a_row;
    int asked_since_start, asked_since_reset;
    bool is_broken;
};

Solver *solver_new(const char *program) {
    Solver *solver = alloc_zeroed(sizeof *solver);
    solver->name = alloc_copy(program ? program : "cvc5");
    solver->proved = answers_read(NULL);
    solver->path = process_find_program(solver->name);
    return solver;
}

void solver_free(Solver *solver) {
    child_stop(&solver->child);
    free(solver->child.reply);
    answers_free(solver->proved);
    free(solver->name);
    free(solver->path);
    free(solver->identity);
    free(solver->problem);
    free(solver);
}

static void restart_conversation(Solver *solver) {
    solver->logic = NULL;
}

/* Skipping a question that is already proved changes cvc5's state, and so perhaps its next answer. A function's answers
 * must not depend on the functions before it, so the proved questions are forgotten too. */
void solver_reset(Solver *solver) {
    restart_conversation(solver);
    answers_free(solver->proved);
    solver->proved = answers_read(NULL);
}

void solver_use_answers(Solver *solver, Answers *answers) {
    solver->answers = answers;
    solver_reset(solver);
}

void solver_set_deadline(Solver *solver, double deadline) {
    solver->deadline = deadline;
}

const char *solver_problem(const Solver *solver) {
    return solver->problem;
}

int solver_interruptions(const Solver *solver) {
    return solver->interruptions;
}

const char *solver_identity(Solver *solver) {
    if (!solver->identity)
        solver->identity = process_fingerprint(solver->path);
    return solver->identity;
}

static void give_up(Solver *solver, char *cause) {
    child_stop(&solver->child);
    solver->is_broken = true;
    if (!solver->problem)
        solver->problem = alloc_format("the solver (%s) %s", solver->name, cause);
    free(cause);
}

static void reject_reply(Solver *solver) {
    solver->child.reply[strcspn(solver->child.reply, "\n")] = '\0';
    char *shown = alloc_printable(solver->child.reply);
    give_up(solver, alloc_format("printed nonsense, not cvc5's answer: \"%.80s\"", shown));
    free(shown);
}

static bool exchange(Solver *solver, const char *request) {
    double left = solver->deadline > 0 ? solver->deadline - solver_clock() : LONGEST_WAIT_SECONDS;
    ChildOutcome outcome = child_exchange(&solver->child, request, strlen(request), left);
    if (outcome == CHILD_ANSWERED)
        return true;
    /* cvc5 sometimes overruns its step limit, which only loses that answer. It counts as hung if that happens at
     * start-up, or several times in a row. */
    bool is_spinning =
        outcome == CHILD_BUSY && (!solver->logic || ++solver->overruns_in_a_row >= MAX_OVERRUNS_IN_A_ROW);
    child_stop(&solver->child);
    int status = solver->child.wait_status;
    if (outcome == CHILD_BABBLED)
        reject_reply(solver);
    else if (is_spinning || (outcome == CHILD_SILENT && !deadline_has_passed(solver->deadline)))
        give_up(solver, alloc_copy("hung: cvc5 gave no answer and timed out"));
    else if (outcome == CHILD_ENDED && WIFSIGNALED(status) && WTERMSIG(status) != SIGKILL)
        give_up(solver, alloc_format("crashed: cvc5 ended with signal %d", WTERMSIG(status)));
    else if (outcome == CHILD_ENDED)
        give_up(solver, alloc_copy("crashed: cvc5 exited before it answered"));
    return false;
}

static bool replied(const Solver *solver, const char *word) {
    size_t length = strlen(word);
    return strncmp(solver->child.reply, word, length) == 0 && strcmp(solver->child.reply + length, "\n") == 0;
}

/* A program that calls everything unsatisfiable must not make proofs, so it is first asked something that is not. */
static bool start(Solver *solver) {
    if (!solver->path) {
        give_up(solver, alloc_copy("was not found: install cvc5, or give its path in the solver setting"));
        return false;
    }
    const char *argv[] = {solver->path,
                          "--lang=smt2",
                          "--incremental",
                          "--produce-models",
                          "--decision=justification",
                          "--no-static-learning",
                          "--no-arith-rewrite-equalities",
                          NULL};
    int error = child_start(&solver->child, argv);
    if (error != 0) {
        give_up(solver, alloc_format("cannot be run as cvc5: %s", strerror(error)));
        return false;
    }
    solver->logic = NULL;
    solver->asked_since_start = 0;
    if (exchange(solver, "(set-logic QF_SAT)(check-sat)\n") && !replied(solver, "sat"))
        reject_reply(solver);
    return solver->child.pid != 0;
}

/* A query in SMT-LIB. Until other terms are written, smtlib_name gives the names that it uses. */
typedef struct {
    char *text;
    Declared declared;
    int goal_count;
} Body;

static Body write_body(Query query) {
    query.hypotheses.count -= query.congruence_count;
    Body body = {.goal_count = query.goals.count};
    size_t size;
    FILE *out = open_memstream(&body.text, &size);
    body.declared = smtlib_define(out, query_terms(query), query.products_are_unknowns);
    EACH(hypothesis, query.hypotheses) {
        fputs("(assert ", out);
        smtlib_name(out, *hypothesis);
        fputs(")\n", out);
    }
    for (int i = 0; i < query.goals.count; i++) {
        fprintf(out, "(define-fun g%d () Bool ", i);
        smtlib_name(out, query.goals.at[i]);
        fputs(")\n", out);
    }
    fputs("(assert (not (and true true", out);
    for (int i = 0; i < query.goals.count; i++)
        fprintf(out, " g%d", i);
    fputs(")))(check-sat)\n", out);
    fclose(out);
    return body;
}

static const char *logic_of(Declared declared) {
    if (declared.has_arrays)
        return declared.is_nonlinear ? "QF_UFNIA" : "QF_UFLIA";
    return declared.is_nonlinear ? "QF_NIA" : "QF_LIA";
}

static char *write_question(Solver *solver, Body body, int steps) {
    const char *logic = logic_of(body.declared);
    bool goes_on = solver->logic && strcmp(solver->logic, logic) == 0 && solver->steps == steps;
    solver->asked_since_start++;
    solver->asked_since_reset = goes_on ? solver->asked_since_reset + 1 : 1;
    solver->logic = logic;
    solver->steps = steps;
    if (goes_on)
        return alloc_format("(pop 1)(push 1)%s", body.text);
    return alloc_format("(reset)(set-option :reproducible-resource-limit %d)(set-logic %s)(push 1)%s", steps, logic,
                        body.text);
}

static bool read_counterexample(Solver *solver, Body body, bool *failed, Model *model) {
    int goal_count = body.goal_count;
    TermList leaves = model ? body.declared.leaves : (TermList){0};
    char *request;
    size_t size;
    FILE *out = open_memstream(&request, &size);
    fputs("(get-value (", out);
    for (int i = 0; i < goal_count; i++)
        fprintf(out, "g%d ", i);
    EACH(leaf, leaves) {
        smtlib_name(out, *leaf);
        fputc(' ', out);
    }
    fputs("))\n", out);
    fclose(out);
    bool answered = exchange(solver, request);
    free(request);
    Wide *values = NEW(Wide, goal_count + leaves.count);
    if (answered && !smtlib_read_values(solver->child.reply, goal_count + leaves.count, values))
        reject_reply(solver);
    if (solver->child.pid == 0)
        return false;
    for (int i = 0; i < goal_count; i++)
        failed[i] |= !values[i];
    if (model)
        *model = (Model){leaves, {values + goal_count, leaves.count, leaves.count}};
    return true;
}

/* cvc5 slows down as it ages, even across resets. It is replaced only where it would be reset, and those places depend
 * on the function alone, so answers still repeat whatever was asked before. */
static void retire_if_stale(Solver *solver) {
    if (solver->asked_since_reset >= QUESTIONS_UNTIL_STALE)
        restart_conversation(solver);
    if (!solver->logic && solver->asked_since_start >= QUESTIONS_UNTIL_STALE)
        child_stop(&solver->child);
}

static Answer ask_anew(Solver *solver, Body body, int steps, bool *failed, Model *model) {
    retire_if_stale(solver);
    if (solver->is_broken || deadline_has_passed(solver->deadline) || (solver->child.pid == 0 && !start(solver))) {
        solver->interruptions++;
        return ANSWER_UNKNOWN;
    }
    char *question = write_question(solver, body, steps);
    bool answered = exchange(solver, question);
    free(question);
    if (answered)
        solver->overruns_in_a_row = 0;
    if (answered && replied(solver, "unsat"))
        return ANSWER_PROVED;
    if (answered && replied(solver, "unknown")) {
        restart_conversation(solver);
        return ANSWER_UNKNOWN;
    }
    if (answered && !replied(solver, "sat"))
        reject_reply(solver);
    else if (answered && read_counterexample(solver, body, failed, model))
        return ANSWER_COUNTEREXAMPLE;
    solver->interruptions++;
    return ANSWER_UNKNOWN;
}

static Answer recall_or_ask(Solver *solver, Body body, int steps, bool *failed) {
    char *question = alloc_format("%d %s", steps, body.text);
    bool *falsified = NEW(bool, body.goal_count);
    Answer answer;
    if (!answers_recall(solver->answers, question, body.goal_count, &answer, falsified)) {
        int interruptions = solver->interruptions;
        answer = ask_anew(solver, body, steps, falsified, NULL);
        if (solver->interruptions == interruptions)
            answers_add(solver->answers, question, body.goal_count, answer, falsified);
    }
    for (int i = 0; i < body.goal_count; i++)
        failed[i] |= falsified[i];
    free(question);
    return answer;
}

static Answer ask_unless_proved(Solver *solver, Body body, int steps, bool *failed, Model *model) {
    Answer answer;
    if (answers_recall(solver->proved, body.text, 0, &answer, NULL))
        return answer;
    answer = ask_anew(solver, body, steps, failed, model);
    if (answer == ANSWER_PROVED)
        answers_add(solver->proved, body.text, 0, answer, NULL);
    return answer;
}

Answer solver_ask(Solver *solver, Query query, int steps, bool *failed, Model *model) {
    if (solver->answers)
        solver_reset(solver);
    Body body = write_body(query);
    bool may_recall = solver->answers && !model; /* models are not kept */
    Answer answer =
        may_recall ? recall_or_ask(solver, body, steps, failed) : ask_unless_proved(solver, body, steps, failed, model);
    free(body.text);
    return answer;
}
