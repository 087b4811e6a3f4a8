/* Follows the blocks of a function from its entry, and turns a solver's model into the inputs of a run. */
#include "engine/run/machine.h"

static int next_block(Machine *machine, const Block *block) {
    int count = block->successors.count;
    if (count <= 1)
        return count == 1 ? block->successors.at[0] : NONE;
    machine->decisions++;
    if (block->end == END_CHOOSE) {
        machine->taint |= FROM_APPROXIMATION;
        return block->successors.at[random_below(machine->plan.random, count)];
    }
    Value value = machine_read(machine, block->operand);
    machine->taint |= value.taint;
    if (block->end == END_BRANCH)
        return block->successors.at[value.number == 0];
    for (int i = 0; i < block->cases.count; i++) {
        if (value.number >= block->cases.at[i].low && value.number <= block->cases.at[i].high)
            return block->successors.at[i + 1];
    }
    return block->successors.at[0];
}

static void observe(Machine *machine, const Flow *flow, Edge edge, int *rounds) {
    int number = flow->loop_of[edge.to];
    if (number == NONE || flow->loops.at[number].head != edge.to || flow->loops.at[number].irreducible)
        return;
    rounds[number] = loop_contains(flow, &flow->loops.at[number], edge.from) ? rounds[number] + 1 : 0;
    machine->plan.observe(machine, number, rounds[number], machine->plan.context);
}

Run run_function(const Flow *flow, RunPlan plan) {
    const Function *function = flow->function;
    Arena *scratch = arena_new();
    Machine machine = {.function = function,
                       .plan = plan,
                       .drawn = NEW_IN(scratch, Wide, function->statement_count),
                       .cells = NEW_IN(scratch, Cell, function->variables.count),
                       .occurrences = NEW_IN(scratch, int, function->statement_count)};
    int *rounds = NEW_IN(scratch, int, flow->loops.count);
    for (int v = 0; v < function->variables.count; v++) {
        const Variable *variable = &function->variables.at[v];
        machine.cells[v].value.taint = variable->kind == VARIABLE_TEMPORARY ? FROM_APPROXIMATION : FROM_INPUT;
        machine.has_pointed_memory |= variable->base != NONE;
        if (variable->type.is_pointer && (variable->dependents.count > 0 || variable->kind == VARIABLE_ADDRESS))
            PUSH(machine.pointers, v);
    }
    for (int number = 0; number != NONE && !machine.has_ended && machine.run.steps < plan.steps;) {
        const Block *block = &function->blocks.at[number];
        for (int s = 0; s < block->code.count && !machine.has_ended; s++)
            machine_step(&machine, &block->code.at[s]);
        machine.run.steps += block->code.count + 1;
        int next = machine.has_ended ? NONE : next_block(&machine, block);
        if (next != NONE && plan.observe)
            observe(&machine, flow, (Edge){number, next}, rounds);
        number = next;
    }
    arena_free(scratch);
    return machine.run;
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
