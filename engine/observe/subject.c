/* Finds the places of a function that facts can be observed at, and what the facts file says of each. */
#include "engine/observe/subject.h"

#include "engine/baseline/claims/claims.h"

#include <string.h>

/* A variable that it returns; NULL if it returns only constants. */
static const Variable *returned_variable(const Function *function) {
    const Variable *widest = NULL;
    EACH(block, function->blocks) {
        if (block->end != END_RETURN || block->operand.variable < 0)
            continue;
        const Variable *returned = &function->variables.at[block->operand.variable];
        widest = !widest || returned->type.bits > widest->type.bits ? returned : widest;
    }
    return widest;
}

/* With `\result = x` before each `return x`, the result is read, printed and proved like any other variable. A return
 * may convert its operand, so the variable is wide enough for each of them. */
static int add_result(Function *function) {
    const Variable *returned = returned_variable(function);
    if (!returned || returned->type.bits == 1)
        return NONE;
    Variable result = variable_new(VARIABLE_LOCAL, returned->type);
    result.name = "\\result";
    result.stride = returned->stride;
    result.pointee = returned->pointee;
    if (!result.type.is_pointer && !result.type.is_signed && result.type.bits == 31)
        result.type = (Type){32, .is_signed = true};
    int number = function_add_variable(function, result);
    EACH(block, function->blocks) {
        if (block->end != END_RETURN || block->operand.variable == OPERAND_ABSENT)
            continue;
        Wide constant = block->operand.constant;
        if (block->operand.variable == OPERAND_CONSTANT && type_wrap(result.type, constant) != constant)
            function->variables.at[number].type = (Type){64, .is_signed = true};
        PUSH(block->code, synthetic_copy(number, block->operand, block->site));
        block->operand = operand_of(number);
    }
    return number;
}

static Function *with_result(const Function *original, int *result) {
    Function *function = arena_copy(NULL, original, sizeof *function);
    UNSHARE(function->variables);
    UNSHARE(function->blocks);
    EACH(block, function->blocks)
        UNSHARE(block->code);
    *result = add_result(function);
    link_finish(function);
    return function;
}

/* Code after a call keeps the compiler from making a jump of it, and a recursion may count on that for its stack. */
static bool may_rely_on_tail_calls(const Function *addressed) {
    EACH(block, addressed->blocks) {
        bool leaves = block->end == END_RETURN ||
                      (block->end == END_GOTO && addressed->blocks.at[block->successors.at[0]].end == END_RETURN);
        EACH(statement, block->code) {
            const char *callee = statement->op == OP_CALL ? statement->callee : NULL;
            if (leaves && callee && (strcmp(callee, addressed->symbol) == 0 || strcmp(callee, "\\through") == 0))
                return addressed->unit->language.pointer_arithmetic;
        }
    }
    return false;
}

static void add_watch(Subject *subject, FactKind kind, int loop, int place, EdgeList points) {
    if (points.count > 0)
        PUSH(subject->watches, ((Watch){subject, kind, loop, place, .points = points}));
}

static EdgeList start_of(int block) {
    EdgeList points = {0};
    PUSH(points, ((Edge){NONE, block}));
    return points;
}

static void add_watches(Subject *subject) {
    const Flow *flow = subject->analysis->flow;
    add_watch(subject, FACT_REQUIRES, NONE, NONE, start_of(0));
    EdgeList returns = {0};
    EACH(number, flow->order) {
        const Block *block = &subject->function->blocks.at[*number];
        if (block->end == END_RETURN && (subject->result == NONE || block->operand.variable == subject->result))
            PUSH(returns, ((Edge){*number, NONE}));
    }
    if (!may_rely_on_tail_calls(subject->function->addressed))
        add_watch(subject, FACT_RETURN, NONE, NONE, returns);
    IntList order = loops_in_source_order(subject->source_flow);
    for (int place = 0; place < order.count; place++) {
        int head = subject->source_flow->loops.at[order.at[place]].head;
        int loop = flow->position[head] == NONE ? NONE : flow->loop_of[head];
        if (loop != NONE && flow->loops.at[loop].head == head && subject->analysis->graph->loops[loop].head.path)
            add_watch(subject, FACT_INVARIANT, loop, place, start_of(head));
    }
}

static void hand_out(Subject *subject, FactLineList facts, int place) {
    EACH(fact, facts) {
        FactLineList *home = &subject->homeless;
        EACH(watch, subject->watches)
            home = watch->kind == fact->kind && watch->place == place ? &watch->written : home;
        PUSH(*home, *fact);
    }
}

static void hand_out_section(Subject *subject) {
    const Section *section = subject->section;
    hand_out(subject, section->facts, NONE);
    bool has_same_heads;
    bool is_same_shape = strcmp(section->shape, subject->shape) == 0;
    const LoopMatch *matches = loops_match(subject->source_flow, section, is_same_shape, &has_same_heads);
    IntList order = loops_in_source_order(subject->source_flow);
    for (int i = 0; i < section->loops.count; i++) {
        int place = matches[i].is_guess ? NONE : int_list_find(order, matches[i].loop);
        hand_out(subject, section->loops.at[i].facts, place);
        if (place != NONE)
            subject->loop_lines[place] = section->loops.at[i].line;
    }
}

static void survey_variables(Subject *subject) {
    const Function *function = subject->function;
    subject->keys = NEW(const char *, function->variables.count);
    subject->assignments = NEW(int, function->variables.count);
    for (int v = 0; v < function->variables.count; v++) {
        const Variable *variable = &function->variables.at[v];
        bool is_scalar = variable->kind != VARIABLE_ARRAY && variable->kind != VARIABLE_ADDRESS;
        bool is_known_to_front_end = variable->number != NONE || v == subject->result;
        if (variable->name && is_scalar && is_known_to_front_end && !variable->hidden && variable->frame == 0)
            subject->keys[v] = name_key(variable->name);
    }
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            if (statement->target != NONE && !(statement->op == OP_ANY && statement->origin == ORIGIN_UNINIT))
                subject->assignments[statement->target]++;
        }
    }
}

Subject *subject_open(Driver *driver, const Function *function, const Section *section) {
    Subject *subject = NEW(Subject, 1);
    *subject = (Subject){driver, .file = relative_file(driver, function), .section = section};
    subject->function = with_result(function, &subject->result);
    subject->shape = function_shape(function->addressed);
    Budget budget = {&EFFORT_QUICK, .solver_steps_limit = EFFORT_QUICK.solver_steps};
    Analysis *analysis = analysis_begin(subject->function, (Options){0}, budget, driver->solver);
    subject->analysis = analysis;
    subject->chooser =
        (Chooser){analysis, readable_find(analysis->flow), .secrets = flow_find_secrets(subject->function)};
    subject->source_flow = flow_find_loops(function->addressed);
    subject->loop_lines = NEW(int, subject->source_flow->loops.count);
    survey_variables(subject);
    add_watches(subject);
    if (section)
        hand_out_section(subject);
    return subject;
}

void subject_close(Subject *subject) {
    analysis_free(subject->analysis);
}
