/* Follows the calls that a harness makes, so that a run can be told by its inputs and calls. */
#include "engine/project/private.h"

#include "engine/exec/test_case.h"

#include <string.h>

enum { MOST_INPUTS_SHOWN = 16 };

static Binding binding_of(const Language *language, const char *name, Type type, Wide value) {
    return (Binding){name, !type.is_pointer ? NULL : value == 0 ? language->null : "non-null", value};
}

static BindingList arguments_of(Machine *machine, const Statement *call, const Function *callee) {
    BindingList arguments = {0};
    EACH(parameter, callee->variables) {
        if (parameter->kind != VARIABLE_PARAMETER || !parameter->name || parameter->position >= call->operands.count)
            continue;
        Datum value = machine_peek(machine, call->operands.at[parameter->position]);
        if (!is_inexact(value) && !(parameter->length_of != NONE && value.number == UNBOUNDED_LENGTH))
            bindings_add(&arguments,
                         binding_of(&callee->unit->language, parameter->name, parameter->type, value.number));
    }
    return arguments;
}

void tracer_note(Tracer *tracer, Machine *machine, const Statement *statement) {
    if (statement->op == OP_CALL && !statement->inlined && statement->format)
        bindings_add(&tracer->lengths,
                     (Binding){statement->format, NULL, machine_peek(machine, statement->operands.at[1]).number});
    if (statement->op != OP_CALL || !statement->inlined)
        return;
    const Function *callee = node_of(tracer->project, statement->inlined)->function;
    TracedCall call = {callee, callee->line, arguments_of(machine, statement, statement->inlined), 1, true};
    for (int i = 0; i < statement->operands.count; i++) {
        if (references_expect_no_null(node_of(tracer->project, statement->inlined), i))
            tracer->has_unexpected_null |= machine_peek(machine, statement->operands.at[i]).number == 0;
    }
    EACH(length, tracer->lengths)
        bindings_add(&call.arguments, *length);
    tracer->lengths = (BindingList){0};
    tracer->first_input = machine_input_count(machine);
    PUSH(tracer->calls, call);
}

static BindingList lasting(BindingList bindings) {
    UNSHARE(bindings);
    EACH(binding, bindings)
        binding->name = arena_format("%s", binding->name);
    return bindings;
}

/* Repeated calls of one function become one line, with their arguments if those were all the same. */
static TraceList earlier_calls(const Tracer *tracer) {
    TraceList trace = {0};
    for (int i = 0; i + 1 < tracer->calls.count; i++) {
        TracedCall call = tracer->calls.at[i];
        if (is_class_initialiser(call.function))
            continue;
        TracedCall *last = trace.count > 0 ? &trace.at[trace.count - 1] : NULL;
        if (!last || last->function != call.function) {
            call.arguments = lasting(call.arguments);
            PUSH(trace, call);
            continue;
        }
        last->times++;
        if (strcmp(bindings_text(last->arguments), bindings_text(call.arguments)) != 0)
            last->arguments.count = 0;
    }
    return trace;
}

static BindingList inputs_of(const Tracer *tracer, const Machine *machine) {
    const TracedCall *last = &tracer->calls.at[tracer->calls.count - 1];
    BindingList inputs = lasting(last->arguments);
    int first = tracer->shows_all_memory && tracer->calls.count == 1 ? 0 : tracer->first_input;
    for (int i = first; i < machine_input_count(machine) && inputs.count < MOST_INPUTS_SHOWN; i++) {
        const RunInput *input = machine_input(machine, i);
        if (i < tracer->first_input && input->given.variable != NONE)
            continue;
        const char *name = machine_input_name(machine, i);
        if (name)
            bindings_add(&inputs, binding_of(&last->function->unit->language, name, input->type, input->given.value));
    }
    return inputs;
}

void tracer_describe(const Tracer *tracer, Machine *machine, const Failure *failure, const Project *project,
                     Decision *decision) {
    decision->inputs = inputs_of(tracer, machine);
    decision->trace = earlier_calls(tracer);
    if (project->driver->wants_test_cases)
        decision->test_case = test_case_of_run(machine, project->library, failure);
    if (!failure)
        return;
    decision->has_index = failure->has_index;
    decision->index = failure->index;
    decision->limit = failure->limit;
    decision_count_elements(decision, failure->statement);
    StatementPointers stack = machine_calls(machine);
    for (int i = 1; i <= stack.count; i++) {
        Site site = i < stack.count ? stack.at[i]->site : failure->statement->site;
        PUSH(decision->trace, ((TracedCall){node_of(project, site.function)->function, site.line, .times = 1}));
    }
}
