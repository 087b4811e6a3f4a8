/* Visits the call graph callees first, decides what to inline, and summarises the rest. */
#include "engine/link/link.h"

#include "engine/flow/flow.h"
#include "engine/memory/memory.h"
#include "engine/memory/pointers/pointers.h"

#include <string.h>

enum { MAX_LINKED_SIZE = 20000, MAX_GROWTH_IN_BUILDS = 2000 };

struct LinkState {
    Function body; /* what callers inline: it is linked, but its pointers are not promoted */
    bool done;
    Summary summary;
};

static Function *find_in(const Unit *unit, const char *symbol, bool static_too) {
    EACH(function, unit->functions) {
        if (strcmp(function->symbol, symbol) == 0 && (static_too || !function->is_static))
            return function;
    }
    return NULL;
}

Function *program_find(const Program *program, const Unit *from, const char *symbol) {
    Function *found = from ? find_in(from, symbol, true) : NULL;
    if (found && !found->replaceable)
        return found;
    EACH(unit, program->units) {
        Function *other = find_in(*unit, symbol, !from);
        if (other && (!found || found->replaceable) && (program->entry || !from))
            found = other;
    }
    return found;
}

static struct LinkState *state_of(const Program *program, const Function *function) {
    return table_find(&program->states, (uint64_t)(uintptr_t)function);
}

Summary link_summary(const Program *program, const Function *function) {
    return state_of(program, function)->summary;
}

void link_skip(Function *function, const char *reason) {
    const Flow *flow = flow_find_loops(function);
    EACH(loop, flow->loops)
        PUSH(function->loop_lines, function->blocks.at[loop->head].site.line);
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            if (is_reported_assert(statement))
                PUSH(function->assert_lines, statement->site.line);
        }
    }
    function->skipped = reason;
}

void link_skip_if_invalid(Function *function) {
    const char *problem = function->skipped || function->frame_count == 1 ? NULL : ir_verify(function);
    if (problem)
        link_skip(function, arena_format("Holdfast made invalid IR of it: %s", problem));
}

static Writes writes_of(const Function *function, const Statement *statement) {
    if (statement->group != NONE && (statement->barrier || function->groups.at[statement->group].shared))
        return WRITES_MEMORY;
    if (statement->target == NONE)
        return WRITES_NOTHING;
    const Variable *target = &function->variables.at[statement->target];
    if (target->global)
        return WRITES_GLOBALS;
    return variable_in_memory(target) && !target->automatic && !statement->synthetic ? WRITES_MEMORY : WRITES_NOTHING;
}

/* A function that calls `abort` to fail an assert has not written anything when it returns. */
static bool is_dead_end(const Program *program, const Function *function, const Block *block) {
    return program->entry && block->end == END_STOP && !function->unit->language.exceptions;
}

static Summary summarise(const Program *program, const Function *function) {
    Arena *scratch = arena_new();
    Arena *before = arena_switch(scratch);
    Summary summary = {.has_loop = flow_find_loops(function)->loops.count > 0};
    arena_switch(before);
    arena_free(scratch);
    summary.returns = !summary.has_loop;
    EACH(block, function->blocks) {
        summary.returns &= block->end != END_STOP && (block->end != END_CHOOSE || block->successors.count > 0);
        EACH(statement, block->code) {
            Writes writes = is_dead_end(program, function, block) ? WRITES_NOTHING : writes_of(function, statement);
            summary.writes = writes > summary.writes ? writes : summary.writes;
            summary.returns &= !statement_may_stop(statement);
            summary.has_barrier |= statement->barrier;
        }
    }
    return summary;
}

static bool is_worth_inlining(const Program *program, const struct LinkState *callee) {
    return !callee->summary.has_loop && !callee->summary.has_barrier &&
           callee->body.statement_count <= program->inline_size;
}

bool link_would_inline(const Program *program, const Function *function) {
    return is_worth_inlining(program, state_of(program, function));
}

static bool should_inline(const Program *program, const Function *caller, const struct LinkState *callee,
                          int own_size) {
    int size = caller->statement_count + callee->body.statement_count + callee->body.blocks.count;
    if (program->entry)
        return size <= MAX_LINKED_SIZE;
    return is_worth_inlining(program, callee) && size <= own_size + MAX_GROWTH_IN_BUILDS;
}

/* NULL when nothing may be assumed of the callee's body. */
static const struct LinkState *linked_callee(Program *program, const Function *caller, Statement *call) {
    if (call->inlined)
        return state_of(program->callees ? program->callees : program, call->inlined);
    bool is_found_by_name = call->callee && !program->links_only_inlined;
    Function *callee = is_found_by_name ? program_find(program, caller->unit, call->callee) : NULL;
    if (!callee)
        return NULL;
    call->has_body = true;
    call->origin = ORIGIN_APPROX; /* its body decides the result, so a run may not choose one freely */
    if (callee->skipped || (callee->replaceable && !program->entry))
        return NULL;
    link_function(program, callee);
    const struct LinkState *state = state_of(program, callee);
    return state->done ? state : NULL; /* it is not done in a recursion */
}

static void link_call(Program *program, Function *caller, int block, int index, int own_size) {
    Statement *call = &caller->blocks.at[block].code.at[index];
    const struct LinkState *state = linked_callee(program, caller, call);
    if (!state)
        return;
    if (should_inline(program, caller, state, own_size)) {
        inline_call(caller, block, index, &state->body, state->summary, program->entry != NULL);
        return;
    }
    call->returns |= state->summary.returns;
    if (state->summary.writes == WRITES_NOTHING) {
        call->group = NONE;
        call->barrier = false;
    }
}

static void find_dependents(Function *function) {
    EACH(variable, function->variables)
        variable->dependents = (IntList){0};
    for (int v = 0; v < function->variables.count; v++) {
        for (int base = function->variables.at[v].base; base != NONE; base = function->variables.at[base].base)
            PUSH(function->variables.at[base].dependents, v);
    }
}

void link_finish(Function *function) {
    find_dependents(function);
    function->statement_count = 0;
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            statement->id = function->statement_count++;
            statement->block = (int)(block - function->blocks.at);
        }
    }
}

const Statement *statement_by_id(const Function *function, int id) {
    int low = 0;
    int high = function->blocks.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        int filled = middle;
        while (filled < high && function->blocks.at[filled].code.count == 0)
            filled++;
        const StatementList *code = filled < high ? &function->blocks.at[filled].code : NULL;
        if (!code || id < code->at[0].id)
            high = middle;
        else if (id >= code->at[0].id + code->count)
            low = filled + 1;
        else
            return &code->at[id - code->at[0].id];
    }
    return NULL;
}

bool function_has_assert(const Function *function) {
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            if (is_reported_assert(statement))
                return true;
        }
    }
    return false;
}

void link_function(Program *program, Function *function) {
    if (function->skipped || state_of(program, function))
        return;
    struct LinkState *state = NEW(struct LinkState, 1);
    table_slot(&program->states, (uint64_t)(uintptr_t)function)->item = state;
    find_dependents(function);
    follow_pointer_copies(function);
    int own_size = function->statement_count;
    for (int b = 0; b < function->blocks.count; b++) {
        for (int s = 0; function->blocks.at[b].frame == 0 && s < function->blocks.at[b].code.count; s++) {
            if (function->blocks.at[b].code.at[s].op == OP_CALL)
                link_call(program, function, b, s, own_size);
        }
    }
    link_finish(function);
    state->summary = summarise(program, function);
    state->body = *function;
    state->done = true;
    if (!program->promotes_pointers || !function_has_assert(function))
        return;
    if (promote_pointers(function))
        link_finish(function);
    memory_promote_single_elements(function);
}
