/* Looks for calls that make an obligation fail: runs that start at a root, enter every callee, and take the project's
 * state only from its own code. */
#include "engine/project/private.h"

#include "engine/exec/explore.h"
#include "engine/jobs/pool.h"

#include <string.h>

enum {
    MOST_ROOTS = 4,
    FARTHEST_ROOT = 6,
    STEPS = 75000,
    MOST_STEPS = 32 * STEPS,
    FEW_ROOTS = 4,
};

static const char ACTIVITY[] = "looking for failing calls";

typedef struct {
    Project *project;
    Node *root;
    int targets_left;
    bool has_failed;
    Tracer tracer;
    /* By node, and then by decision: the calls and inputs of the shortest failing run so far, plus one. */
    int **sizes;
} Searcher;

/* A caller in the project can break a precondition, so a conditional obligation may fail too. */
static bool is_target(const Node *node, const Decision *decision) {
    bool rests_on_callers = false;
    bool reads_state = node->uses_state && decision->kind != CHECK_ASSERT;
    EACH(requirement, decision->requirements)
        rests_on_callers |= requirement->source != SOURCE_ENVIRONMENT && requirement->source != SOURCE_CALLERS;
    /* The function itself can break what is presumed of a pointer that it has made. */
    if (decision->presumption.text && decision->presumption.source == SOURCE_SHAPE)
        return true;
    return decision->verdict == VERDICT_UNKNOWN || (rests_on_callers && (node_has_other_caller(node) || reads_state));
}

static int count_targets(const Node *node) {
    int count = 0;
    for (int i = 0; node->outcome && i < node->outcome->decisions.count; i++)
        count += is_target(node, &node->outcome->decisions.at[i]);
    return count;
}

/* Where the linker chooses among several bodies, a run may neither take one nor make up a result. */
static const Function *find_body(void *context, const Statement *call) {
    static const Function CHOSEN_BY_LINKER = {.skipped = "the linker chooses it"};
    Project *project = ((Searcher *)context)->project;
    if (call->inlined || !call_is_defined(project, call))
        return call->inlined;
    Node *callee = node_called(project, call);
    bool is_in_doubt = !callee || (callee->is_overridden && callee->function->unit->language.pointer_arithmetic);
    return is_in_doubt ? &CHOSEN_BY_LINKER : body_for_runs(project, callee);
}

static FirstValue first_value(void *context, const Variable *view, const Object *object, const Unit *unit) {
    const Searcher *searcher = context;
    const Project *project = searcher->project;
    if (view && !view->view && !object)
        return type_has_state(project, view->pointee) ? FIRST_IS_UNKNOWN : FIRST_IS_INPUT;
    if (!object || !object->key) {
        bool is_input = !view || field_is_input(project, field_number(project, unit, view, NULL));
        return is_input ? FIRST_IS_INPUT : FIRST_IS_DECLARED;
    }
    int field = field_number(project, unit, view, &(Variable){.object = object});
    if (!searcher->root->is_main && field_is_input(project, field))
        return FIRST_IS_INPUT;
    return field != NONE && project->fields.at[field].is_written_unseen ? FIRST_IS_UNKNOWN : FIRST_IS_DECLARED;
}

World world_of_root(Project *project, Node *root) {
    Searcher *searcher = NEW(Searcher, 1);
    *searcher = (Searcher){project, .root = root};
    return (World){find_body, first_value, searcher, .follows_recursion = project->decides_asserts};
}

static void on_start(Machine *machine, void *context) {
    (void)machine;
    Searcher *searcher = context;
    searcher->tracer = (Tracer){searcher->project, .calls = {0}};
}

static void on_statement(Machine *machine, const Statement *statement, void *context) {
    tracer_note(&((Searcher *)context)->tracer, machine, statement);
}

static void refute(const Searcher *searcher, Machine *machine, const Failure *failure, Decision *decision) {
    Arena *outer = arena_switch(searcher->project->arena);
    *decision = (Decision){decision->site, decision->kind, VERDICT_REFUTED, .text = decision->text,
                           .completes = decision->completes};
    tracer_describe(&searcher->tracer, machine, failure, searcher->project, decision);
    arena_switch(outer);
}

/* To break a root's own precondition is the harness's fault. A failure that a caller catches is meant. */
bool failure_is_excused(const Project *project, const Node *node, const Failure *failure, StatementPointers stack) {
    bool is_excused = (failure->has_index && failure->limit == UNBOUNDED_LENGTH) ||
                      (stack.count == 1 && is_declared_precondition(project, node, failure->statement->site));
    EACH(call, stack)
        is_excused |= (*call)->advisory && failure->kind != CHECK_ASSERT;
    is_excused |= stack.count > 0 && stack.at[0]->inlined->documented[failure->kind];
    return is_excused;
}

static void on_failure(Machine *machine, const Failure *failure, void *context) {
    Searcher *searcher = context;
    Node *node = node_of(searcher->project, failure->statement->site.function);
    Decision *decision = failure->is_exact ? decision_at(node, failure->statement->site, failure->kind) : NULL;
    bool needs_own_null = failure->kind == CHECK_NULL && failure->statement->tag == NEEDS_OWN_NULL;
    if (!decision || (needs_own_null && searcher->tracer.has_unexpected_null))
        return;
    searcher->has_failed = true;
    StatementPointers stack = machine_calls(machine);
    int *best = &searcher->sizes[node - searcher->project->nodes.at][decision - node->outcome->decisions.at];
    int size = 1 + searcher->tracer.calls.count + stack.count + failure->input_count;
    bool is_first = decision->verdict == VERDICT_UNKNOWN || decision->verdict == VERDICT_CONDITIONAL;
    if ((!is_first && size >= *best) || failure_is_excused(searcher->project, node, failure, stack))
        return;
    *best = size;
    if (is_first && --searcher->targets_left <= 0)
        explore_limit(machine, STEPS / 4);
    refute(searcher, machine, failure, decision);
}

NodeList roots_nearest_to(const Project *project, Node *node) {
    NodeList roots = {0};
    NodeList reached = {0};
    PUSH(reached, node);
    bool *is_reached = NEW(bool, project->nodes.count);
    is_reached[node - project->nodes.at] = true;
    for (int i = 0, level_end = 1, distance = 0;
         i < reached.count && roots.count < MOST_ROOTS && distance <= FARTHEST_ROOT; i++) {
        Node *next = reached.at[i];
        if (next->is_root && !next->function->skipped)
            PUSH(roots, next);
        EACH(caller, next->callers) {
            if (!is_reached[*caller - project->nodes.at])
                PUSH(reached, *caller);
            is_reached[*caller - project->nodes.at] = true;
        }
        distance += i + 1 == level_end;
        level_end = i + 1 == level_end ? reached.count : level_end;
    }
    return roots;
}

/* The search of one project. */
typedef struct {
    Project *project;
    NodeList roots;
    int *targets; /* by node */
    int **sizes;
    long steps;
    bool *is_fruitless; /* by root */
    int done;
} Search;

/* Most failures need no earlier call, and runs that make some spend most of their steps there. Returns whether any run
 * failed. */
static bool search_from(const Search *search, Node *root) {
    Project *project = search->project;
    Arena *scratch = arena_new();
    Arena *outer = arena_switch(scratch);
    Searcher searcher = {project, root, search->targets[root - project->nodes.at], .sizes = search->sizes};
    World world = {find_body, first_value, &searcher, .follows_recursion = project->decides_asserts};
    Observer observer = {.start = on_start, .statement = on_statement, .failure = on_failure, .context = &searcher};
    const Function *harness = harness_for(project, root);
    if (harness->blocks.count > 1 && root->function->unit->language.pointer_arithmetic)
        explore_world(harness_of_one_call(project, root), observer, &world, search->steps);
    if (searcher.targets_left > 0)
        explore_world(harness, observer, &world, search->steps);
    arena_switch(outer);
    arena_free(scratch);
    return searcher.has_failed;
}

static void in_worker(void *search) {
    (void)search;
}

static const char *try_root(void *context, int job) {
    const Search *search = context;
    return driver_is_late(search->project->driver) || !search_from(search, search->roots.at[job]) ? "nothing"
                                                                                                  : "failure";
}

static void take_answer(void *context, int job, const char *answer) {
    Search *search = context;
    search->is_fruitless[job] = strcmp(answer, "nothing") == 0;
    driver_show_progress(search->project->driver, ++search->done, search->roots.count, ACTIVITY);
}

/* Few roots lead to a failure. So workers only tell which, and those are searched again here, in order. */
static void rule_out_in_parallel(Search *search) {
    uint64_t jobs = settings_number(search->project->driver->settings, "jobs");
    if (search->roots.count <= FEW_ROOTS)
        return;
    Slots slots = slots_open(jobs < MOST_JOBS ? (int)jobs : MOST_JOBS, true);
    if (slots.most > 0)
        pool_run(&(Jobs){search->roots.count, search, in_worker, try_root, in_worker, take_answer}, &slots);
    slots_close(&slots);
}

void failures_search(Project *project) {
    Search search = {project, .targets = NEW(int, project->nodes.count), NEW(int *, project->nodes.count), MOST_STEPS};
    EACH(node, project->nodes) {
        search.sizes[node - project->nodes.at] = NEW(int, node->outcome ? node->outcome->decisions.count : 0);
        int targets = count_targets(node);
        NodeList roots = targets > 0 ? roots_nearest_to(project, node) : (NodeList){0};
        EACH(root, roots)
            search.targets[*root - project->nodes.at] += targets;
    }
    EACH(node, project->nodes) {
        if (search.targets[node - project->nodes.at] > 0)
            PUSH(search.roots, node);
    }
    /* A small project can afford more for each root. It goes by powers of two, so that an edit seldom moves it. */
    for (int roots = search.roots.count; roots > FEW_ROOTS && search.steps > STEPS; roots /= 2)
        search.steps /= 2;
    search.steps *= project->driver->budget.effort->pursues_obligations && !project->entry ? 2 : 1;
    search.is_fruitless = NEW(bool, search.roots.count);
    rule_out_in_parallel(&search);
    for (int i = 0; i < search.roots.count && !driver_is_late(project->driver); i++) {
        if (search.done == 0)
            driver_show_progress(project->driver, i, search.roots.count, ACTIVITY);
        if (!search.is_fruitless[i])
            search_from(&search, search.roots.at[i]);
    }
}
