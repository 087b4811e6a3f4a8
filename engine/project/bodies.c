/* Prepares each function, callees first, so that a call forgets only what its callee may write and a library's function
 * has its contract. */
#include "engine/project/private.h"

#include "common/process.h"
#include "engine/library/memory.h"

#include <stdlib.h>
#include <string.h>

static const char *const INSTALLED_TABLES[] = {"libc.contracts", "jdk.contracts"};

const char *project_read_library(const Settings *settings, Library *library) {
    *library = (Library){.rows.arena = arena_current()};
    char *own = process_own_file(NULL, "lib/holdfast/library");
    const char *folder = own ? arena_format("%s", own) : NULL;
    free(own);
    if (!folder)
        return "Holdfast's installation lacks lib/holdfast/library";
    const char *error = NULL;
    for (size_t i = 0; !error && i < sizeof INSTALLED_TABLES / sizeof *INSTALLED_TABLES; i++)
        error = library_read(library, arena_format("%s/%s", folder, INSTALLED_TABLES[i]), true);
    const char *path = settings_text(settings, "contracts");
    return error || !path ? error : library_read(library, path, false);
}

Environment environment_of(const Node *node, Trust trust) {
    bool is_trusted = trust == TRUST_ALL;
    bool has_buffers = node->function->unit->language.pointer_arithmetic;
    return (Environment){.is_thorough = true, .is_unraced = is_trusted, .is_apart = is_trusted && has_buffers};
}

/* What a body's calls become. */
typedef struct {
    const Library *library;
    Trust trust;
    const Row *(*row_for)(const void *context, const Statement *call);
    void (*link)(void *context, Statement *call); /* may be NULL */
    void *context;
    unsigned relies_on;
    const Project *project; /* may be NULL */
    bool is_for_runs;
} Expander;

static bool has_effects(const Node *node) {
    bool has = node->function->skipped != NULL;
    EACH(block, node->addressed->blocks) {
        EACH(statement, block->code)
            has |= (statement->op == OP_STORE && !statement->advisory) || statement->effect || statement->barrier;
    }
    return has;
}

/* A list of the project's own keeps the contract of `add`, and writes its own fields besides. */
static const Row *with_writes_of_overrides(const Project *project, const Row *row, const Statement *call) {
    if (!project || !row->is_overridable || call->is_exact)
        return row;
    EACH(node, project->overriders) {
        EACH(symbol, (*node)->addressed->overrides) {
            if (strcmp(*symbol, row->symbol) != 0 || !has_effects(*node))
                continue;
            Row *wider = arena_copy(NULL, row, sizeof *row);
            wider->writes_anything = true;
            return wider;
        }
    }
    return row;
}

static void expand_statement(const Unit *unit, Statement statement, Emitter *emitter, Expander *expander) {
    const Row *row = statement.op == OP_CALL ? expander->row_for(expander->context, &statement) : NULL;
    if (row) {
        expander->relies_on |= row->is_overridable && !statement.is_exact ? RELIES_ON_OVERRIDES : 0;
        row = with_writes_of_overrides(expander->project, row, &statement);
        expander->relies_on |= row->writes_library ? RELIES_ON_THREADS | RELIES_ON_STREAMS : 0;
        expander->relies_on |= row->calls_back ? RELIES_ON_CALLBACKS : 0;
        expander->relies_on |=
            row->nullable && !syntax_is(row->nullable, SYNTAX_NAME, "true") ? RELIES_ON_REFERENCES : 0;
        library_expand(expander->library, row, emitter, statement, expander->trust == TRUST_ALL);
        return;
    }
    if (statement.presumed && unit->language.exceptions)
        return;
    if (statement.op == OP_CALL && expander->link)
        expander->link(expander->context, &statement);
    PUSH(*emitter->code, statement);
}

static bool follows_check_of_length(const StatementList *code, const Statement *call) {
    for (const Statement *before = call; before-- > code->at && before->op != OP_CALL;) {
        if (before->op == OP_CHECK && before->check == CHECK_LENGTH)
            return true;
    }
    return false;
}

/* Returns the last statement that it took: a call that the front end knows has its forget after it. */
static const Statement *expand_with_memory(const Unit *unit, const StatementList *code, const Statement *call,
                                           Emitter *emitter, Expander *expander) {
    Statement plain = *call;
    if (expander->trust == TRUST_ALL && library_call_of_hook(emitter->function, code, call, &plain))
        expander->relies_on |= RELIES_ON_HOOKS;
    const Row *row = call_is_defined(expander->project, &plain) ? NULL : library_row_of_any(expander->library, &plain);
    MemoryUse use = {expander->library, row, plain, follows_check_of_length(code, call),
                     .is_for_runs = expander->is_for_runs};
    library_require_memory(&use, emitter);
    expand_statement(unit, use.call, emitter, expander);
    const Statement *last =
        row && !call->barrier && call + 1 < code->at + code->count && call[1].effect ? call + 1 : call;
    if (last != call)
        expand_statement(unit, *last, emitter, expander);
    library_leave_memory(&use, emitter);
    return last;
}

static Function *expanded(const Function *original, const Unit *unit, Expander *expander) {
    bool has_memory_clauses =
        expander->project && expander->project->checks_accesses && unit->language.pointer_arithmetic;
    original = has_memory_clauses ? library_undo_tables(original) : original;
    Function *function = function_without_code(original);
    function->unit = unit;
    for (int b = 0; b < original->blocks.count; b++) {
        const StatementList *code = &original->blocks.at[b].code;
        for (const Statement *statement = code->at; statement < code->at + code->count; statement++) {
            Emitter emitter = {function, &function->blocks.at[b].code, statement->site};
            if (statement->op == OP_CALL && has_memory_clauses)
                statement = expand_with_memory(unit, code, statement, &emitter, expander);
            else
                expand_statement(unit, *statement, &emitter, expander);
            if (statement->op == OP_CALL && !expander->project)
                library_leave_fresh(expander->row_for(expander->context, statement), statement, &emitter);
        }
    }
    return function;
}

typedef struct {
    Project *project;
    Body *body;
    Trust trust;
} Linker;

static const Row *row_in_project(const void *context, const Statement *call) {
    const Project *project = ((const Linker *)context)->project;
    return node_called(project, call) ? NULL : library_row(project->library, call);
}

/* A callee that is not finished is part of a recursion, and may write anything. */
static void link_to_callee(void *context, Statement *call) {
    Linker *linker = context;
    Node *callee = node_relied_on(linker->project, call, linker->trust);
    if (call_is_defined(linker->project, call)) {
        call->has_body = true;
        call->origin = ORIGIN_APPROX;
    }
    const Body *body = callee ? body_of(linker->project, callee, linker->trust) : NULL;
    if (!body || !body->addressed)
        return;
    linker->body->relies_on |= body->relies_on;
    if (callee->function->replaceable)
        linker->body->relies_on |=
            callee->function->unit->language.pointer_arithmetic ? RELIES_ON_LINKING : RELIES_ON_OVERRIDES;
    call->inlined = body->inlined;
    if (body->assigns && call->barrier) {
        call->assigns = body->assigns;
        call->barrier = false;
    }
}

static void make_unwritten_constant(const Project *project, Function *function) {
    EACH(variable, function->variables) {
        if (!variable->object || !object_is_never_written(project, function->unit, variable->object))
            continue;
        Object *constant = arena_copy(project->arena, variable->object, sizeof *constant);
        constant->is_constant = true;
        variable->object = constant;
    }
}

static unsigned rules_for_memory(const Function *function) {
    const Language *language = &function->unit->language;
    unsigned rules = 0;
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            bool writes = statement->op == OP_STORE || statement->op == OP_FORGET || statement->assigns;
            rules |= language->pointer_arithmetic && writes ? RELIES_ON_APARTNESS : 0;
            rules |= language->racy_heap && statement->op == OP_LOAD ? RELIES_ON_THREADS : 0;
            const View *view = statement->op == OP_LOAD ? function->variables.at[accessed_array(statement)].view : NULL;
            bool is_final = view && view->is_constant && view->is_guarded;
            rules |= language->racy_heap && is_final ? RELIES_ON_REFLECTION : 0;
        }
    }
    return rules;
}

bool has_accesses_checked(const Project *project, const Node *node) {
    return project->checks_accesses && node->function->unit->language.pointer_arithmetic;
}

static const Demands *demands_of_callee(void *project, const Statement *call) {
    const Node *callee = node_called(project, call);
    return callee ? &callee->demands : NULL;
}

static SafetyPlan safety_plan(Project *project, Trust trust) {
    return (SafetyPlan){.length = library_field(project->library, ".strlen"),
                        .is_trusted = trust == TRUST_ALL && !project->entry,
                        .presumes = !project->entry,
                        .tests_allocations = project->tests_allocations,
                        .demands_of = demands_of_callee,
                        .context = project};
}

Function *body_promote(Project *project, const Node *node, const Function *addressed, Trust trust) {
    SafetyPlan plan = safety_plan(project, trust);
    Function *promoted = NEW(Function, 1);
    addressed = has_accesses_checked(project, node) ? safety_follow_extents(addressed, &plan) : addressed;
    memory_promote(addressed, environment_of(node, trust), node->function->unit, promoted);
    return promoted;
}

static bool has_loop_or_barrier(const Function *function) {
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            if (statement->barrier)
                return true;
        }
    }
    return flow_find_loops(function)->loops.count > 0;
}

/* Its callers are charged for its own statements, and not for its obligations. Of one that will not be inlined, they
 * need only what it writes. */
static void prepare_for_callers(Project *project, const Node *node, const Function *addressed, Body *body,
                                Trust trust) {
    enum { SHRINKS_BY = 4 };
    Function *promoted = NEW(Function, 1);
    bool is_large = node->addressed->statement_count > SHRINKS_BY * EFFORT_CONTRACTS.inlined_size;
    if (is_large || (addressed->unit->language.pointer_arithmetic && has_loop_or_barrier(addressed))) {
        memory_promote(addressed, environment_of(node, trust), node->function->unit, promoted);
        Arena *scratch = arena_switch(project->arena);
        body->assigns = assigns_kept(promoted->assigns);
        arena_switch(scratch);
        return;
    }
    Arena *scratch = arena_switch(project->arena);
    promoted = body_promote(project, node, function_kept(addressed), trust);
    link_function(&project->programs[trust], promoted);
    body->inlined = link_would_inline(&project->programs[trust], promoted) ? promoted : NULL;
    body->assigns = promoted->assigns;
    arena_switch(scratch);
}

/* Each step copies the function, and only the last copy is worth its memory. */
static Function *keep_and_leave(Project *project, const Function *function, Arena *outer) {
    Arena *scratch = arena_switch(project->arena);
    Function *kept = function_kept(function);
    arena_free(scratch);
    arena_switch(outer);
    return kept;
}

Body *body_of(Project *project, Node *node, Trust trust) {
    Body *body = &node->bodies[trust];
    if (body->is_begun || node->function->skipped)
        return body;
    body->is_begun = true;
    Arena *outer = arena_switch(project->arena);
    const Function *presuming = references_presume(project, node, trust, &body->relies_on);
    arena_switch(arena_new());
    Expander expander = {project->library,  trust, row_in_project, link_to_callee, &(Linker){project, body, trust},
                         .project = project};
    Function *addressed = expanded(presuming, node->function->unit, &expander);
    make_unwritten_constant(project, addressed);
    body->relies_on |= expander.relies_on | rules_for_memory(addressed);
    prepare_for_callers(project, node, addressed, body, trust);
    if (has_accesses_checked(project, node)) {
        SafetyPlan plan = safety_plan(project, trust);
        addressed = safety_add_obligations(addressed, &plan, &node->demands);
        body->relies_on |= RELIES_ON_POINTERS;
    }
    body->addressed = keep_and_leave(project, addressed, outer);
    return body;
}

static bool allocates(void *context, const Statement *call) {
    const Project *project = context;
    const Row *row = call_is_defined(project, call) ? NULL : library_row_of_any(project->library, call);
    return row && row->memory.count > 0 && row->memory.at[row->memory.count - 1].kind == MEMORY_ALLOCATES;
}

void bodies_open(Project *project) {
    project->checks_accesses = project->driver->options.accesses;
    references_survey(project);
    EACH(node, project->nodes) {
        if (has_accesses_checked(project, node) && !project->tests_allocations)
            project->tests_allocations = safety_tests_result(node->addressed, allocates, project);
    }
    for (Trust trust = 0; trust < TRUST_COUNT; trust++) {
        project->programs[trust] = (Program){
            .links_only_inlined = true, .inline_size = EFFORT_CONTRACTS.inlined_size, .states.arena = project->arena};
    }
}

/* The interpreter knows what a string holds, and a contract only how long it is. */
static const Row *row_for_runs(const void *context, const Statement *call) {
    const Row *row = row_in_project(context, call);
    bool is_emulated = row && !row->is_input && !row->feeds_input && interpreter_emulates(call->callee);
    return !row || is_emulated ? NULL : row_for_interpreter(row);
}

/* Where there are exceptions, code that is not in sight may throw for the very arguments that a failure needs. That is
 * what a call with no callee says. */
static void doubt_unknown_call(void *context, Statement *call) {
    const Project *project = ((const Linker *)context)->project;
    call->has_body |= call_is_defined(project, call);
    if (!call->site.function->unit->language.exceptions || !call->callee || node_called(project, call))
        return;
    if (call->callee[0] != '\\' || strcmp(call->callee, "\\unseen") == 0) {
        call->callee = NULL;
        call->origin = ORIGIN_APPROX;
    }
}

const Function *body_for_runs(Project *project, Node *node) {
    if (node->for_runs || node->addressed->skipped)
        return node->for_runs ? node->for_runs : node->addressed;
    Arena *outer = arena_switch(project->arena);
    const Function *presuming = references_presume(project, node, TRUST_ALL, NULL);
    arena_switch(arena_new());
    Expander expander = {
        project->library, TRUST_ALL, row_for_runs, doubt_unknown_call, &(Linker){.project = project}, 0, project, true};
    Function *function = expanded(presuming, node->function->unit, &expander);
    if (has_accesses_checked(project, node)) {
        SafetyPlan plan = safety_plan(project, TRUST_ALL);
        plan.is_for_runs = true;
        function = safety_add_obligations(function, &plan, &(Demands){0});
    }
    link_finish(function);
    node->for_runs = keep_and_leave(project, function, outer);
    return node->for_runs;
}

typedef struct {
    const Library *library;
    Program program;
} WholeProgram;

/* Which globals a library can reach is worked out for the program as a whole, from calls that may write anything. */
static const Row *row_in_whole_program(const void *context, const Statement *call) {
    const WholeProgram *whole = context;
    bool has_body = call->callee && program_find(&whole->program, call->site.function->unit, call->callee);
    return has_body ? NULL : library_row(whole->library, call);
}

Unit *project_promote_for_entry(const Library *library, UnitList addressed, const Unit *unit) {
    WholeProgram whole = {library, {.units = addressed, .entry = &(Function){0}}};
    Expander expander = {library, TRUST_NOTHING, row_in_whole_program, NULL, .context = &whole};
    Unit *with_contracts = arena_copy(NULL, unit, sizeof *unit);
    UNSHARE(with_contracts->functions);
    EACH(function, with_contracts->functions)
        *function = *expanded(function, with_contracts, &expander);
    return memory_promote_unit(with_contracts, (Environment){.is_thorough = true});
}
