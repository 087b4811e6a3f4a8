/* Chooses the inputs of a single run, and turns a solver's model into a script for one. */
#include "engine/exec/run.h"

#include "engine/exec/machine.h"

enum { MAX_FAILURES = 16 };     /* a run goes on after an overflow that wraps */
enum { MOST_INPUTS = 1 << 20 }; /* each is kept, so this bounds a long run's memory */

typedef struct {
    const Flow *flow;
    RunPlan plan;
    Run run;
    int *rounds; /* of each loop, since it was entered */
    Wide *drawn; /* for each statement, the last random input that it gave */
    bool has_pointed_memory;
} Runner;

static Wide random_number(Runner *runner, const RunInput *input) {
    Random *random = runner->plan.random;
    const Statement *source = input->given.statement;
    Type type = input->type;
    bool is_call = source && source->op == OP_CALL;
    bool is_ordered = runner->plan.draw == DRAW_ASCENDING || runner->plan.draw == DRAW_DESCENDING;
    if (is_call && is_ordered && input->given.occurrence > 0) {
        Wide step = runner->plan.draw == DRAW_ASCENDING ? random_below(random, 3) : -1;
        runner->drawn[source->id] = type_wrap(type, runner->drawn[source->id] + step);
        return runner->drawn[source->id];
    }
    if (runner->plan.draw == DRAW_WIDE)
        return type_wrap(type, random_next(random) >> (random_one_in(random, 2) ? 0 : 32 + random_below(random, 32)));
    if (runner->plan.draw == DRAW_SAME)
        return type_wrap(type, runner->plan.spread);
    if (runner->plan.draw == DRAW_EXTREME && random_one_in(random, 2))
        return type.is_signed && random_one_in(random, 4) ? type_min(type) : type_max(type);
    if (runner->plan.draw != DRAW_ANY) {
        Wide positive = type_wrap(type, 1 + random_below(random, runner->plan.spread));
        if (is_call)
            runner->drawn[source->id] = positive;
        return positive;
    }
    /* A call's result often decides whether a loop goes on, so zero must be neither rare nor the rule. */
    if (is_call && random_one_in(random, 2 + runner->plan.spread / 4))
        return 0;
    Wide value = random_below(random, runner->plan.spread + 1);
    if (type.is_signed && random_one_in(random, 5))
        value = -value;
    return type_wrap(type, value);
}

static const Given *scripted(const Runner *runner, const Given *wanted) {
    EACH(given, runner->plan.script) {
        if (given->variable == wanted->variable && given->statement == wanted->statement &&
            given->occurrence == wanted->occurrence && given->indexes[0] == wanted->indexes[0] &&
            given->indexes[1] == wanted->indexes[1])
            return given;
    }
    return NULL;
}

/* A solver takes a pointer for a number. Where memory is reached through pointers, each gets an object of its own. */
static bool choose(Machine *machine, RunInput *input) {
    Runner *runner = machine->strategy.context;
    if (machine_input_count(machine) >= MOST_INPUTS)
        machine_stop(machine);
    const Given *planned = scripted(runner, &input->given);
    input->given.value = planned ? type_wrap(input->type, planned->value) : random_number(runner, input);
    if (!input->type.is_pointer || (planned && !runner->has_pointed_memory))
        return true;
    bool is_null = planned ? input->given.value == 0 && random_one_in(runner->plan.random, 2)
                           : random_one_in(runner->plan.random, 8);
    input->given.value = 0;
    return is_null;
}

static void on_edge(Machine *machine, Edge edge, void *context) {
    Runner *runner = context;
    const Flow *flow = runner->flow;
    int number = flow->loop_of[edge.to];
    if (number == NONE || flow->loops.at[number].head != edge.to || flow->loops.at[number].irreducible)
        return;
    runner->rounds[number] = loop_contains(flow, &flow->loops.at[number], edge.from) ? runner->rounds[number] + 1 : 0;
    runner->plan.observe(machine, number, runner->rounds[number], runner->plan.context);
}

static void on_failure(Machine *machine, const Failure *failure, void *context) {
    (void)machine;
    Runner *runner = context;
    if (runner->run.failures.count < MAX_FAILURES)
        PUSH(runner->run.failures, *failure);
}

/* A script names variables, so it cannot repeat a failure that came after an input was read by address. */
static void list_inputs(Run *run, const Machine *machine) {
    EACH(input, machine->now.inputs) {
        if (input->given.variable == NONE)
            break;
        PUSH(run->inputs, input->given);
    }
    EACH(failure, run->failures)
        failure->is_exact &= failure->input_count <= run->inputs.count;
}

Run run_function(const Flow *flow, RunPlan plan) {
    const Function *function = flow->function;
    Runner runner = {.flow = flow, .plan = plan};
    EACH(variable, function->variables)
        runner.has_pointed_memory |= variable->base != NONE || variable->view;
    Strategy strategy = {.choose = choose, .context = &runner, .random = plan.random, .guesses = true};
    strategy.skips_beyond = plan.observe || plan.scale ? 0 : plan.steps;
    strategy.scale = plan.scale;
    Observer observer = {.edge = plan.observe ? on_edge : NULL, .failure = on_failure, .context = &runner};
    Machine *machine = machine_new(function, strategy, observer);
    runner.rounds = NEW_IN(machine->lasting, int, flow->loops.count);
    runner.drawn = NEW_IN(machine->lasting, Wide, function->statement_count);
    machine_run(machine, plan.steps);
    runner.run.steps = machine->now.steps;
    list_inputs(&runner.run, machine);
    machine_free(machine);
    return runner.run;
}

static void script_symbol(const Model *model, Term symbol, Given given, GivenList *script) {
    for (int i = 0; i < model->leaves.count; i++) {
        Term leaf = model->leaves.at[i];
        if (leaf != symbol && (leaf->kind != TERM_SELECT || leaf->parts[0] != symbol))
            continue;
        bool is_usable = true;
        for (int part = 1; part < leaf->count; part++)
            is_usable &= model_evaluate(model, leaf->parts[part], &given.indexes[part - 1]);
        given.value = model->values.at[i];
        if (is_usable)
            PUSH(*script, given);
    }
}

GivenList run_script(const Graph *graph, const Model *model) {
    const Function *function = graph->flow->function;
    GivenList script = {0};
    TermList initial = {0};
    EACH(leaf, model->leaves) {
        Term symbol = (*leaf)->kind == TERM_SELECT ? (*leaf)->parts[0] : *leaf;
        if (symbol->role == ROLE_INITIAL)
            term_list_add_once(&initial, symbol);
    }
    EACH(symbol, initial)
        script_symbol(model, *symbol, (Given){.variable = (*symbol)->variable}, &script);
    int *occurrences = NEW(int, function->statement_count);
    EACH(input, graph->inputs) {
        if (graph->is_unrolled && !model_satisfies(model, path_condition(input->path, NULL)))
            continue;
        Given given = {input->statement, occurrences[input->statement->id]++, input->variable, {0, 0}, 0};
        script_symbol(model, input->symbol, given, &script);
    }
    return script;
}
