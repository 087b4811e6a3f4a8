/* Runs the old version's harness twice on each input, first with the old bodies and then with the new. So the inputs
 * keep the old version's preconditions, and the search sees the comparisons of both. */
#include "engine/compare/private.h"

#include "engine/exec/explore.h"
#include "engine/exec/test_case.h"

#include <string.h>

enum { STEPS_TO_SIMPLIFY = 150000, WEIGHT_OF_CALL = 8, WEIGHT_OF_INPUT = 2, WEIGHT_OF_NULL = 6 };

typedef struct {
    Comparison *comparison;
    Change *root;
    bool is_real;     /* state comes only from the project's own calls */
    bool is_thorough; /* allocations may fail */
    long steps;
    World worlds[SIDES];
    bool has_found;
    /* Of the present pair of runs: */
    Side side;
    Tracer tracer;
    Failure failures[SIDES]; /* without a statement when there is none */
    bool has_ended_well;     /* the first */
    Change *last_edited;
    const Block *first_edited; /* that this run has come to */
    int visits;                /* of that one */
} Runner;

static Project *project_of(const Runner *runner, Side side) {
    return runner->comparison->trees[side].project;
}

/* A harness belongs to the old version in both runs. */
static const Function *find_body(void *context, const Statement *call) {
    static const Function NO_COUNTERPART = {.skipped = "the new version cannot take this call"};
    static const Function UNREAD = {.skipped = "its file was not read"};
    const Runner *runner = context;
    Side side = node_of(project_of(runner, OLD), call->site.function) ? OLD : NEW;
    const Function *body = runner->worlds[side].find(runner->worlds[side].context, call);
    if (!body && is_unread(runner->comparison, call))
        return &UNREAD;
    if (side == runner->side || !call->inlined)
        return body;
    const Change *change = change_of(runner->comparison, OLD, node_of(project_of(runner, OLD), body));
    bool can_call = is_paired(change) && take_same_arguments(change);
    return can_call ? body_for_runs(project_of(runner, NEW), change->nodes[NEW]) : &NO_COUNTERPART;
}

static bool is_in_both(void *context, const Variable *through, bool is_view, const Object *object) {
    return layout_is_shared(((const Runner *)context)->comparison, through, is_view, object);
}

/* To call a function from any state, all is an input but what nothing changes. */
static bool may_hold_anything(const Runner *runner, const Variable *view, const Object *object, const Unit *unit) {
    if (!object || !object->key)
        return true;
    const Project *project = project_of(runner, runner->side);
    int field = field_number(project, unit, view, &(Variable){.object = object});
    bool is_final = view && view->view && view->view->is_constant;
    return !is_final && field != NONE && project->fields.at[field].is_written;
}

static FirstValue first_value(void *context, const Variable *view, const Object *object, const Unit *unit) {
    const Runner *runner = context;
    const World *world = &runner->worlds[runner->side];
    FirstValue first = world->first_value(world->context, view, object, unit);
    if (!runner->is_real && !runner->root->nodes[OLD]->is_main && may_hold_anything(runner, view, object, unit))
        first = FIRST_IS_INPUT;
    /* What has changed is the value that it starts with. */
    if (object && object->key && runner->root->changed_object && object->is_zero_filled)
        first = first == FIRST_IS_INPUT ? FIRST_IS_DECLARED : first;
    return first == FIRST_IS_INPUT && !is_in_both(context, view, view && view->view, object) ? FIRST_IS_UNKNOWN : first;
}

static const Unit *home_of_statics(void *context, const Unit *unit) {
    const Comparison *comparison = ((const Runner *)context)->comparison;
    const Unit *earlier = table_find(&comparison->earlier_units, (uintptr_t)unit->json);
    return earlier ? earlier : unit;
}

/* Whether a function of the library is called, and how often, is the function's own business unless that has an effect
 * which outlasts the call. */
static bool is_visible(void *context, const Statement *call) {
    if (is_unread(((const Runner *)context)->comparison, call))
        return false;
    if (call->callee[0] == '\\')
        return strcmp(call->callee, "\\through") == 0;
    const Row *row = library_row_named(project_of(context, OLD)->library, call->callee);
    if (row)
        return row->writes_library || row->writes_anything;
    return call->barrier && !interpreter_emulates(call->callee);
}

static void on_start(Machine *machine, void *context) {
    Runner *runner = context;
    runner->side = machine_is_in_second_run(machine) ? NEW : OLD;
    runner->tracer = (Tracer){project_of(runner, OLD), .shows_all_memory = true};
    runner->failures[NEW] = runner->failures[runner->side] = (Failure){0};
    runner->last_edited = NULL;
    runner->first_edited = NULL;
    explore_note_stage(machine, runner->visits = 0);
}

static void on_statement(Machine *machine, const Statement *statement, void *context) {
    tracer_note(&((Runner *)context)->tracer, machine, statement);
}

static void on_block(Machine *machine, const Function *function, int block, void *context) {
    Runner *runner = context;
    const Node *node = function->original ? node_of(project_of(runner, runner->side), function) : NULL;
    Change *change = node ? change_of(runner->comparison, runner->side, node) : NULL;
    if (!change || !change->is_edited || (change->status == SAME && runner->is_real))
        return;
    runner->last_edited = change;
    int original = function->blocks.at[block].site.block;
    if (original < 0 || original >= node->addressed->blocks.count || !change->is_new_block[runner->side][original])
        return;
    runner->first_edited = runner->first_edited ? runner->first_edited : &function->blocks.at[block];
    if (runner->first_edited == &function->blocks.at[block])
        explore_note_stage(machine, ++runner->visits);
}

static int size_of_run(const Runner *runner, const Machine *machine) {
    int size = 1 + WEIGHT_OF_CALL * runner->tracer.calls.count;
    for (int i = 0; i < machine_input_count(machine); i++) {
        const RunInput *input = machine_input(machine, i);
        Wide value = input->given.value;
        bool is_plain = input->type.is_pointer || (input->type.bits <= 16 && value >= 'a' && value <= 'z');
        size += WEIGHT_OF_INPUT + (value < 0) + (is_plain ? 1 : 0) +
                (input->type.is_pointer && value == 0 ? WEIGHT_OF_NULL : 0);
        for (value = is_plain ? 0 : wide_abs(value); value > 0; value = value < 16 ? value - 1 : value * 7 / 8)
            size++;
    }
    return size;
}

/* No test can arrange that. */
static bool has_failed_allocation(const Machine *machine) {
    for (int i = 0; i < machine_input_count(machine); i++) {
        const RunInput *input = machine_input(machine, i);
        const Statement *call = input->given.statement;
        if (call && call->op == OP_CALL && call->callee && strstr(call->callee, "alloc") && input->given.value == 0)
            return true;
    }
    return false;
}

/* A run keeps them with the old version's units, and a test includes the new one's source. */
static void give_statics_to_new_units(const Comparison *comparison, TestCase *test_case) {
    EACH(object, test_case->objects) {
        EACH(unit, comparison->trees[NEW].program.units) {
            const Unit *earlier = table_find(&comparison->earlier_units, (uintptr_t)(*unit)->json);
            if (earlier && object->unit && object->unit->json == earlier->json)
                object->unit = *unit;
        }
    }
}

static Behaviour lasting(Behaviour behaviour) {
    return (Behaviour){arena_format("%s", behaviour.past), arena_format("%s", behaviour.present)};
}

/* Returns whether the run is kept, being smaller than the one before. */
static bool keep(Runner *runner, Machine *machine, const Failure *failure, Difference difference, Evidence *evidence) {
    if (runner->tracer.calls.count == 0 || !runs_join_inputs(machine))
        return false;
    int size = size_of_run(runner, machine);
    if (evidence->called && size >= evidence->size)
        return false;
    Arena *outer = arena_switch(runner->comparison->arena);
    difference.old = lasting(difference.old);
    difference.new = lasting(difference.new);
    difference.expected.text = difference.expected.text ? arena_format("%s", difference.expected.text) : NULL;
    *evidence =
        (Evidence){runner->tracer.calls.at[runner->tracer.calls.count - 1].function, .difference = difference, size};
    if (failure)
        evidence->run =
            (Decision){failure->statement->site, failure->kind, VERDICT_REFUTED, .text = failure->statement->text};
    tracer_describe(&runner->tracer, machine, failure, project_of(runner, NEW), &evidence->run);
    if (runner->is_thorough && has_failed_allocation(machine))
        difference.expected.kind = EXPECTS_NOTHING;
    if (evidence->run.test_case) {
        test_case_expect((TestCase *)evidence->run.test_case, machine, difference.expected);
        give_statics_to_new_units(runner->comparison, (TestCase *)evidence->run.test_case);
    }
    arena_switch(outer);
    explore_simplify(machine);
    return true;
}

static void finish_soon(Runner *runner, Machine *machine) {
    if (!runner->has_found)
        explore_allow(machine, runner->is_real ? runner->steps : STEPS_TO_SIMPLIFY);
    runner->has_found = true;
}

/* The edit that is to blame is the innermost one that is still running, or else the last that ran. */
static Change *blamed_for(const Runner *runner, const Failure *failure, StatementPointers stack) {
    for (int i = stack.count; i >= 1; i--) {
        Site site = i < stack.count ? stack.at[i]->site : failure->statement->site;
        Change *change = change_of(runner->comparison, NEW, node_of(project_of(runner, NEW), site.function));
        if (change->is_edited && change->status != SAME)
            return change;
    }
    return runner->last_edited;
}

static void note_regression(Runner *runner, Machine *machine, const Failure *failure, Difference difference) {
    StatementPointers stack = machine_calls(machine);
    const Node *node = node_of(project_of(runner, NEW), failure->statement->site.function);
    Change *blamed = blamed_for(runner, failure, stack);
    if (!blamed || failure_is_excused(project_of(runner, NEW), node, failure, stack))
        return;
    /* The harness's own call names the old body, and it is the new one's documentation that counts. */
    const Change *called = change_of(runner->comparison, OLD, node_of(project_of(runner, OLD), stack.at[0]->inlined));
    Evidence evidence = blamed->status == REGRESSED ? blamed->evidence : (Evidence){0};
    if (called->nodes[NEW]->addressed->documented[failure->kind] ||
        !keep(runner, machine, failure, difference, &evidence))
        return;
    blamed->status = REGRESSED;
    blamed->evidence = evidence;
    blamed->cause = NULL;
    finish_soon(runner, machine);
}

static void on_failure(Machine *machine, const Failure *failure, void *context) {
    Runner *runner = context;
    const Language *language = runner->comparison->language;
    bool is_obligation =
        failure->kind != CHECK_OVERFLOW || (runner->comparison->driver->options.overflow && !language->signed_wraps);
    if (!is_obligation || failure->kind == CHECK_CONTRACT || runner->failures[runner->side].statement ||
        !machine_calls(machine).count)
        return;
    runner->failures[runner->side] = *failure;
    bool is_of_length_unknown = failure->has_index && failure->limit == UNBOUNDED_LENGTH;
    if (runner->side == OLD || !runner->has_ended_well || !failure->is_exact || failure->is_of_unexpected_null ||
        is_of_length_unknown)
        return;
    Difference difference = runs_endings(machine);
    difference.new = failure_behaviour(machine, language, failure);
    if (runner->is_real)
        note_regression(runner, machine, failure, difference);
    else if (keep(runner, machine, failure, difference, &runner->root->evidence))
        finish_soon(runner, machine);
}

static bool repeats(Machine *machine, void *context) {
    Runner *runner = context;
    runner->has_ended_well = run_has_ended_well(machine) && !runner->failures[OLD].statement;
    return runner->has_ended_well ||
           (!runner->is_real && (runner->failures[OLD].is_exact || run_has_made_calls(machine)));
}

/* In C, a failure leaves the old version undefined, so the two may be the same all the same. */
static void note_mending(Runner *runner, Machine *machine) {
    const Failure *failure = &runner->failures[OLD];
    const Language *language = runner->comparison->language;
    if (!failure->is_exact || !run_has_ended_well(machine) ||
        (failure->has_index && failure->limit == UNBOUNDED_LENGTH))
        return;
    Difference difference = runs_endings(machine);
    difference.old = failure_behaviour(NULL, language, failure);
    difference.expected = (Expectation){0};
    const char *thrown = strchr(difference.new.present, ' ');
    if (language->exceptions && thrown && strstr(thrown, strchr(difference.old.present, ' ') + 1))
        return;
    keep(runner, machine, NULL, difference, &runner->root->mended);
}

static void on_end(Machine *machine, void *context) {
    Runner *runner = context;
    Difference difference;
    if (runner->side == OLD || runner->is_real || runner->failures[NEW].statement)
        return;
    if (runner->failures[OLD].statement)
        note_mending(runner, machine);
    else if (runs_differ(machine, &difference) && runs_join_inputs(machine) && runs_differ(machine, &difference) &&
             keep(runner, machine, NULL, difference, &runner->root->evidence))
        finish_soon(runner, machine);
}

static void run_both(Runner runner, bool has_setup) {
    Arena *scratch = arena_new();
    Arena *outer = arena_switch(scratch);
    for (Side side = OLD; side < SIDES; side++)
        runner.worlds[side] = world_of_root(project_of(&runner, side), runner.root->nodes[side]);
    World world = {
        .find = find_body,
        .first_value = first_value,
        .context = &runner,
        .home_of_statics = home_of_statics,
        .is_visible = is_visible,
        .is_in_both = is_in_both,
        .tries_nulls = !runner.is_real,
        .allocations_may_fail = runner.is_thorough,
        .takes_every_step = !runner.is_real,
    };
    Observer observer = {.start = on_start,
                         .statement = on_statement,
                         .failure = on_failure,
                         .end = on_end,
                         .repeats = repeats,
                         .block = on_block,
                         .context = &runner};
    const Function *harness =
        (has_setup        ? harness_for
         : runner.is_real ? harness_of_one_call
                          : harness_of_any_call)(project_of(&runner, OLD), runner.root->nodes[OLD]);
    if (!has_setup || harness->blocks.count > 1)
        explore_world(harness, observer, &world, runner.steps);
    arena_switch(outer);
    arena_free(scratch);
}

static bool can_run(const Change *change) {
    return is_paired(change) && !change->nodes[OLD]->addressed->skipped && !change->nodes[NEW]->addressed->skipped &&
           take_same_arguments(change);
}

void runs_seek_difference(Comparison *comparison, Change *change, long steps, bool is_thorough) {
    if (!can_run(change))
        return;
    contracts_seed(comparison->trees[OLD].project, change->nodes[OLD]);
    run_both((Runner){comparison, change, .is_thorough = is_thorough, .steps = steps}, false);
}

void runs_seek_regression(Comparison *comparison, Node *old_root, long steps) {
    Change *root = change_of(comparison, OLD, old_root);
    for (int has_setup = 0; has_setup < 2 && can_run(root) && root->nodes[NEW]->is_root; has_setup++)
        run_both((Runner){comparison, root, .is_real = true, .steps = steps}, has_setup);
}
