/* Prepares a function for the baseline, and finds its variables by name. */
#include "engine/baseline/subject/subject.h"
#include "engine/schedule/schedule.h"

#include <string.h>

/* NULL for a variable that no fact names. */
static const char *key_of(const Variable *variable) {
    /* A parameter whose address is taken lives in memory, under the same name. */
    bool is_shadow = variable->kind == VARIABLE_PARAMETER && variable->hidden;
    if (!variable->name || is_shadow || variable->counted || variable->kind == VARIABLE_ARRAY || variable->frame != 0)
        return NULL;
    return name_key(variable->name);
}

Subject *subject_open(const Function *function, Solver *solver) {
    Subject *subject = NEW(Subject, 1);
    subject->function = function;
    /* With more steps, cvc5 can outrun its watchdog on differences of pointers, and a verdict would not repeat. */
    Budget budget = {&EFFORT_QUICK, .solver_steps_limit = EFFORT_QUICK.solver_steps};
    subject->analysis = analysis_begin(function, (Options){0}, budget, solver);
    subject->iterations = NEW(Graph *, subject->analysis->flow->loops.count);
    subject->segments = NEW(Graph *, subject->analysis->flow->loops.count);
    subject->order = loops_in_source_order(subject->analysis->flow);
    subject->is_new_call = NEW(bool, function->statement_count);
    subject->keys = NEW(const char *, function->variables.count);
    for (int v = 0; v < function->variables.count; v++)
        subject->keys[v] = key_of(&function->variables.at[v]);
    return subject;
}

void subject_close(Subject *subject) {
    for (int loop = 0; loop < subject->analysis->flow->loops.count; loop++) {
        if (subject->iterations[loop])
            graph_free(subject->iterations[loop]);
        if (subject->segments[loop])
            graph_free(subject->segments[loop]);
    }
    analysis_free(subject->analysis);
}

const Graph *subject_iteration(Subject *subject, int loop) {
    if (subject->analysis->loops[loop].iteration)
        return subject->analysis->loops[loop].iteration;
    if (!subject->iterations[loop])
        subject->iterations[loop] = graph_of_iteration(subject->analysis->graph, loop);
    return subject->iterations[loop];
}

const Graph *subject_segment(Subject *subject, int loop) {
    if (!subject->segments[loop])
        subject->segments[loop] = graph_of_segment_with_events(subject->analysis->flow, loop);
    return subject->segments[loop];
}

/* Of several variables with one name, the innermost at the loop's head wins; failing that, the one in its body, or
 * in the loops around it. One of rank 0 is not meant at all. */
static int rank_for_name(const Subject *subject, int loop, int number) {
    enum { LEAST_RANK_IN_SCOPE = 4 };
    const Variable *variable = &subject->function->variables.at[number];
    if (loop == NONE)
        return variable->kind == VARIABLE_PARAMETER || (variable->object && variable->object->key);
    const Flow *flow = subject->analysis->flow;
    bool is_mentioned = bits_has(flow->loops.at[loop].mentioned, number);
    if (variable->is_result || !vocabulary_is_visible(subject->analysis, flow->loops.at[loop].head, number))
        return is_mentioned + bits_has(flow->loops.at[loop_outermost(flow, loop)].mentioned, number);
    int innerness = variable->scope_first - NONE;
    return LEAST_RANK_IN_SCOPE + 2 * innerness + is_mentioned;
}

int subject_variable(Subject *subject, int loop, const char *key) {
    int found = NONE;
    int best = 0;
    for (int v = 0; v < subject->function->variables.count; v++) {
        int rank = subject->keys[v] && strcmp(subject->keys[v], key) == 0 ? rank_for_name(subject, loop, v) : 0;
        if (rank > best) {
            found = v;
            best = rank;
        } else if (rank == best) {
            found = NONE;
        }
    }
    return found;
}

typedef struct {
    Subject *subject;
    int loop, later_loop;
} Place;

static int find_name(const void *context, const char *key, NameUse use) {
    const Place *place = context;
    if (use == NAME_OF_ARRAY)
        return NONE;
    return subject_variable(place->subject, use == NAME_LATER ? place->later_loop : place->loop, key);
}

Term fact_read(Subject *subject, int loop, int later_loop, const char *text) {
    Names names = {subject->function, find_name, &(Place){subject, loop, later_loop}, loop != NONE};
    return read_fact(&names, text, NULL);
}

Term fact_read_number(Subject *subject, int loop, const Syntax *syntax) {
    return read_term(&(Names){subject->function, find_name, &(Place){subject, loop, loop}, loop != NONE}, syntax);
}
