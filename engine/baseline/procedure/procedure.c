/* Prepares a function for the baseline, and finds its variables by name. */
#include "engine/baseline/procedure/procedure.h"
#include "engine/schedule/schedule.h"

#include <string.h>

/* NULL for a variable that no fact names. */
static const char *key_of(const Language *language, const Variable *variable) {
    /* A parameter whose address is taken lives in memory, under the same name. */
    bool is_shadow = variable->kind == VARIABLE_PARAMETER && variable->hidden && language->pointer_arithmetic;
    if (!variable->name || is_shadow || variable->counted || variable->kind == VARIABLE_ARRAY || variable->frame != 0)
        return NULL;
    return name_key(variable->name);
}

Procedure *procedure_open(const Function *function, Solver *solver) {
    Procedure *procedure = NEW(Procedure, 1);
    procedure->function = function;
    /* With more steps, cvc5 can outrun its watchdog on differences of pointers, and a verdict would not repeat. */
    Budget budget = {&EFFORT_QUICK, .solver_steps_limit = EFFORT_QUICK.solver_steps};
    procedure->analysis = analysis_begin(function, (Options){0}, budget, solver);
    procedure->iterations = NEW(Graph *, procedure->analysis->flow->loops.count);
    procedure->segments = NEW(Graph *, procedure->analysis->flow->loops.count);
    procedure->order = loops_in_source_order(procedure->analysis->flow);
    procedure->is_new_call = NEW(bool, function->statement_count);
    procedure->keys = NEW(const char *, function->variables.count);
    for (int v = 0; v < function->variables.count; v++)
        procedure->keys[v] = key_of(&function->unit->language, &function->variables.at[v]);
    return procedure;
}

void procedure_close(Procedure *procedure) {
    for (int loop = 0; loop < procedure->analysis->flow->loops.count; loop++) {
        if (procedure->iterations[loop])
            graph_free(procedure->iterations[loop]);
        if (procedure->segments[loop])
            graph_free(procedure->segments[loop]);
    }
    analysis_free(procedure->analysis);
}

const Graph *procedure_iteration(Procedure *procedure, int loop) {
    if (procedure->analysis->loops[loop].iteration)
        return procedure->analysis->loops[loop].iteration;
    if (!procedure->iterations[loop])
        procedure->iterations[loop] = graph_of_iteration(procedure->analysis->graph, loop);
    return procedure->iterations[loop];
}

const Graph *procedure_segment(Procedure *procedure, int loop) {
    if (!procedure->segments[loop])
        procedure->segments[loop] = graph_of_segment_with_events(procedure->analysis->flow, loop);
    return procedure->segments[loop];
}

/* Of several variables with one name, the innermost at the loop's head wins; failing that, the one in its body, or
 * in the loops around it. One of rank 0 is not meant at all. */
static int rank_for_name(const Procedure *procedure, int loop, int number) {
    enum { LEAST_RANK_IN_SCOPE = 4 };
    const Variable *variable = &procedure->function->variables.at[number];
    if (loop == NONE)
        return variable->kind == VARIABLE_PARAMETER || (variable->object && variable->object->key);
    const Flow *flow = procedure->analysis->flow;
    bool is_mentioned = bits_has(flow->loops.at[loop].mentioned, number);
    if (variable->is_result || !vocabulary_is_visible(procedure->analysis, flow->loops.at[loop].head, number))
        return is_mentioned + bits_has(flow->loops.at[loop_outermost(flow, loop)].mentioned, number);
    int innerness = variable->scope_first - NONE;
    return LEAST_RANK_IN_SCOPE + 2 * innerness + is_mentioned;
}

int procedure_variable(Procedure *procedure, int loop, const char *key) {
    int found = NONE;
    int best = 0;
    for (int v = 0; v < procedure->function->variables.count; v++) {
        int rank = procedure->keys[v] && strcmp(procedure->keys[v], key) == 0 ? rank_for_name(procedure, loop, v) : 0;
        if (rank > best) {
            found = v;
            best = rank;
        } else if (rank == best) {
            found = NONE;
        }
    }
    return found;
}
