/* Gives a test case to each refutation that has none. The analysis of one function runs it with its memory as
 * variables, so it knows `a[2] = 7`, but neither where `a` lies nor how large it is. Such a failure is therefore sought
 * again through the function's harness, starting from the inputs of the same names.
 *
 * A test case with many calls is sought again too, with the same arguments in each, so that they make a loop.
 * So is one with a huge argument, for which the real code might run out of memory before it fails. */
#include "engine/project/private.h"

#include "engine/exec/explore.h"
#include "engine/exec/test_case.h"

#include <string.h>

enum { STEPS = 3000000, STEPS_TO_SIMPLIFY = 600000, STEPS_WHEN_LATE = 20000, FEW_CALLS = 8, HUGE_NUMBER = 1 << 16 };

typedef struct {
    Project *project;
    Decision *decision;
    const Function *harness;
    int runs;
    bool wants_small_numbers;
    TestCase *found;
    /* Of the present run: */
    bool *is_used; /* by the decision's input */
    bool is_in_root;
    const Statement *other_failure;
    /* Of the first, which follows the inputs most closely: */
    TestCase *unconfirmed;
    int earlier_line;
} Replay;

static const Variable *harness_variable(const Replay *replay, Operand operand) {
    return operand.variable >= 0 ? &replay->harness->variables.at[operand.variable] : NULL;
}

/* The length that a harness gives a string is named by the statement that gives it. */
static const char *name_of(const Replay *replay, const Machine *machine, const RunInput *input) {
    EACH(block, replay->harness->blocks) {
        EACH(call, block->code) {
            if (call->format && call->operands.count == 2 &&
                harness_variable(replay, call->operands.at[1]) == input->variable)
                return call->format;
        }
    }
    return run_input_name(machine, input);
}

/* `x #2` is a later input of the name `x`, and `*p` is `p[0]`. */
static bool is_named(const Binding *binding, const char *name) {
    const char *own = binding->name[0] == '*' ? arena_format("%s[0]", binding->name + 1) : binding->name;
    size_t length = strlen(name);
    return strncmp(own, name, length) == 0 && (!own[length] || strncmp(own + length, " #", 2) == 0);
}

static bool suggest(Machine *machine, const RunInput *input, Wide *value, void *context) {
    Replay *replay = context;
    if (!input->variable)
        return false;
    const char *name = name_of(replay, machine, input);
    for (int i = 0; name && i < replay->decision->inputs.count; i++) {
        const Binding *binding = &replay->decision->inputs.at[i];
        if (replay->is_used[i] || !is_named(binding, name))
            continue;
        replay->is_used[i] = true;
        *value = input->type.is_pointer ? binding->number != 0 : binding->number;
        return true;
    }
    return false;
}

static bool suggest_repeat(Machine *machine, const RunInput *input, Wide *value, void *context) {
    (void)context;
    const Statement *source = input->given.statement;
    if (!source || source->op != OP_ANY || input->given.occurrence == 0 || input->type.is_pointer)
        return false;
    for (int i = 0; i < machine_input_count(machine); i++) {
        *value = machine_input(machine, i)->given.value;
        if (machine_input(machine, i)->given.statement == source)
            return true;
    }
    return false;
}

static void on_start(Machine *machine, void *context) {
    (void)machine;
    Replay *replay = context;
    replay->is_used = NEW(bool, replay->decision->inputs.count);
    replay->is_in_root = false;
    replay->other_failure = NULL;
}

static void on_statement(Machine *machine, const Statement *statement, void *context) {
    (void)machine;
    ((Replay *)context)->is_in_root = statement->op == OP_CALL && statement->inlined;
}

static void on_finish(Machine *machine, int block, Datum result, void *context) {
    (void)machine;
    (void)block;
    (void)result;
    ((Replay *)context)->is_in_root = false;
}

static TestCase *lasting_test_case(const Replay *replay, Machine *machine, const Failure *failure) {
    Arena *outer = arena_switch(replay->project->arena);
    TestCase *test_case = test_case_of_run(machine, replay->project->library, failure);
    arena_switch(outer);
    return test_case;
}

static bool has_huge_argument(const TestCase *test_case) {
    EACH(call, test_case->calls) {
        EACH(argument, call->arguments) {
            Wide number = argument->value.kind == CASE_NUMBER ? argument->value.number : 0;
            if (number > HUGE_NUMBER && number != UNBOUNDED_LENGTH)
                return true;
        }
    }
    return false;
}

static void on_failure(Machine *machine, const Failure *failure, void *context) {
    Replay *replay = context;
    Node *node = node_of(replay->project, failure->statement->site.function);
    if (!failure->is_exact || replay->other_failure || replay->found)
        return;
    if (decision_at(node, failure->statement->site, failure->kind) != replay->decision) {
        /* Java's arithmetic wraps, and the run goes on. */
        if (failure->kind != CHECK_OVERFLOW || !node->function->unit->language.signed_wraps)
            replay->other_failure = failure->statement;
    } else if (!failure_is_excused(replay->project, node, failure, machine_calls(machine))) {
        if (replay->wants_small_numbers &&
            has_huge_argument(test_case_of_run(machine, replay->project->library, failure)))
            return;
        replay->found = lasting_test_case(replay, machine, failure);
        explore_limit(machine, 0);
    }
}

/* A run may end inside the function because it is too long, or comes to something that is not modelled. */
static void on_end(Machine *machine, void *context) {
    Replay *replay = context;
    if (replay->runs++ > 0 || replay->found)
        return;
    if (replay->other_failure)
        replay->earlier_line = replay->other_failure->site.line;
    else if (replay->is_in_root)
        replay->unconfirmed = lasting_test_case(replay, machine, NULL);
}

static TestCase *lack_of_test_case(const Replay *replay) {
    TestCase *lack = NEW(TestCase, 1);
    lack->obstacle = replay->earlier_line > 0
                         ? arena_format("its input fails first at line %d", replay->earlier_line)
                         : "no call with whole arguments was found that fails as the function's own run does";
    return lack;
}

typedef enum { BY_ONE_CALL, AFTER_OTHER_CALLS, SIMPLER } Attempt;

static Replay seek_again(Project *project, Node *root, Decision *decision, Attempt attempt) {
    bool simplifies = attempt == SIMPLER;
    Arena *scratch = arena_new();
    Arena *outer = arena_switch(scratch);
    Replay replay = {project, decision,
                     .harness = (attempt == BY_ONE_CALL ? harness_of_one_call : harness_for)(project, root)};
    replay.wants_small_numbers = simplifies && decision->test_case->calls.count <= FEW_CALLS;
    World world = world_of_root(project, root);
    Observer observer = {.start = on_start,
                         .statement = on_statement,
                         .failure = on_failure,
                         .finish = on_finish,
                         .suggest = simplifies ? suggest_repeat : suggest,
                         .end = on_end,
                         .context = &replay};
    long steps = simplifies ? STEPS_TO_SIMPLIFY : STEPS;
    explore_world(replay.harness, observer, &world, driver_is_late(project->driver) ? STEPS_WHEN_LATE : steps);
    arena_switch(outer);
    arena_free(scratch);
    return replay;
}

static void complete(Project *project, Node *node, Decision *decision) {
    if (!decision->test_case) {
        Replay replay = seek_again(project, node, decision, BY_ONE_CALL);
        if (!replay.found)
            replay.found = seek_again(project, node, decision, AFTER_OTHER_CALLS).found;
        const TestCase *found = replay.found ? replay.found : replay.unconfirmed;
        decision->test_case = found ? found : lack_of_test_case(&replay);
    }
    const TestCase *known = decision->test_case;
    if (known->calls.count > FEW_CALLS || has_huge_argument(known)) {
        Node *root = node_of(project, known->calls.at[known->calls.count - 1].function);
        const TestCase *found = seek_again(project, root, decision, SIMPLER).found;
        decision->test_case = found ? found : known;
    }
}

void test_cases_complete(Project *project) {
    EACH(node, project->nodes) {
        for (int i = 0; node->outcome && i < node->outcome->decisions.count; i++) {
            if (node->outcome->decisions.at[i].verdict == VERDICT_REFUTED)
                complete(project, node, &node->outcome->decisions.at[i]);
        }
    }
}
