/* Builds the function that a user of the project might write to make a root fail:
 *
 *     for (each of a few phases)
 *         switch (any) {
 *         case 1: do init(object);      while (--any); break;
 *         case 2: do push(object, any); while (--any); break;
 *         }
 *     root(object, any);
 *
 * The earlier calls are of roots that write the state which the last one reads. All share one object of each type. */
#include "engine/project/private.h"

#include <assert.h>
#include <string.h>

/* A count of zero wraps, which repeats a call often enough to fill most buffers. */
enum { PHASES = 3, MOST_SETUP_FUNCTIONS = 24, COUNT_BITS = 11, LENGTH_BITS = 11 };

typedef struct {
    Project *project;
    Emitter emitter;
    IntList objects;
    bool keeps_earlier_objects; /* some function takes two of a type */
    bool tries_nulls;
} Harness;

static int add_block(Harness *harness) {
    Function *function = harness->emitter.function;
    PUSH(
        function->blocks,
        ((Block){.end = END_RETURN, .operand.variable = OPERAND_ABSENT, .scope = NONE, .site = harness->emitter.site}));
    return function->blocks.count - 1;
}

static Block *block_at(const Harness *harness, int number) {
    return &harness->emitter.function->blocks.at[number];
}

static void jump(Harness *harness, int from, EndKind end, Operand operand, int to) {
    block_at(harness, from)->end = end;
    block_at(harness, from)->operand = operand;
    PUSH(block_at(harness, from)->successors, to);
}

static void choose_input(Harness *harness, int variable) {
    Statement any = synthetic_statement(OP_ANY, variable, harness->emitter.site);
    any.origin = ORIGIN_INPUT;
    PUSH(*harness->emitter.code, any);
}

static int add_input(Harness *harness, const Variable *model) {
    Variable input = variable_new(VARIABLE_LOCAL, model->type);
    input.name = model->name;
    input.stride = model->stride;
    input.pointee = model->pointee;
    return function_add_variable(harness->emitter.function, input);
}

static bool holds_state(const Project *project, const Node *node, const Variable *pointer) {
    if (!pointer->type.is_pointer || !*pointer->pointee)
        return false;
    if (!node->function->unit->language.pointer_arithmetic)
        return node->function->has_receiver && strcmp(pointer->pointee, node_parameter(node, 0)->pointee) == 0;
    return type_has_state(project, pointer->pointee);
}

static bool is_of_type(const Variable *variable, const Variable *model) {
    return variable && variable->type.is_pointer && model->type.is_pointer &&
           strcmp(variable->pointee, model->pointee) == 0;
}

/* The latest object of the type, or with an `age` of 1 the one before. NONE for a value that is no object with state.
 * Until it is assigned, a local is an input. */
static int shared_object(Harness *harness, const Node *node, const Variable *model, int age) {
    EACH(object, harness->objects) {
        if (is_of_type(&harness->emitter.function->variables.at[*object], model) && age-- == 0)
            return *object;
    }
    if (!holds_state(harness->project, node, model))
        return NONE;
    for (; age >= 0; age--)
        PUSH(harness->objects, add_input(harness, model));
    assert(harness->objects.at);
    return harness->objects.at[harness->objects.count - 1];
}

/* `append(list, item)` takes two objects of one type, and never the same twice. */
static int age_of_argument(const Node *node, const Variable *parameter) {
    int age = 0;
    for (int position = 0; node->function->unit->language.pointer_arithmetic && position < parameter->position;
         position++)
        age += is_of_type(node_parameter(node, position), parameter);
    return age;
}

/* The result becomes the latest of its type. */
static int target_for(Harness *harness, const Node *node) {
    const Variable *result = node_result(node);
    int latest = result ? shared_object(harness, node, result, 0) : NONE;
    if (latest != NONE && harness->keeps_earlier_objects) {
        int earlier = shared_object(harness, node, result, 1);
        PUSH(*harness->emitter.code, synthetic_copy(earlier, operand_of(latest), harness->emitter.site));
    }
    return latest;
}

static Operand argument_for(Harness *harness, const Node *node, const Variable *parameter) {
    if (length_is_unbounded(harness->project, node, parameter->position))
        return constant_operand(UNBOUNDED_LENGTH);
    int variable = shared_object(harness, node, parameter, age_of_argument(node, parameter));
    bool is_new = variable == NONE || (node->function->is_constructor && parameter->position == 0);
    variable = variable == NONE ? add_input(harness, parameter) : variable;
    if (is_new)
        choose_input(harness, variable);
    return operand_of(variable);
}

static bool is_end_of_buffer(const Node *node, const Variable *parameter) {
    int buffer = parameter->position - 1;
    return parameter->type.is_pointer && buffer >= 0 && buffer < DEMANDED_POSITIONS &&
           node->demands.bounded >> buffer & 1;
}

static Operand end_of(Harness *harness, const Variable *end, Operand start) {
    Emitter *emitter = &harness->emitter;
    Operand count = emit_arbitrary(emitter, (Type){.bits = LENGTH_BITS}, ORIGIN_INPUT);
    return emit_operation(emitter, OP_ADD, end, start,
                          emit_arithmetic(emitter, OP_MUL, count, constant_operand(end->stride)));
}

bool have_one_pointer(const AccessPath *first, const AccessPath *second) {
    bool is_same = first->position == second->position && !first->address && first->views.count == second->views.count;
    for (int i = 0; is_same && i < first->views.count; i++)
        is_same = strcmp(first->views.at[i]->view->path, second->views.at[i]->view->path) == 0;
    return is_same;
}

static const AccessPath *extent_asked_by(const Clause *clause) {
    bool is_asked = !clause->is_postcondition && (clause->source == SOURCE_SHAPE || clause->source == SOURCE_DECLARED);
    return is_asked ? predicate_extent_of(&clause->predicate) : NULL;
}

/* That `p[2]` is read says how large an object is at least. Only a bound that comes with it says how large it is. */
static bool has_bound(const Node *node, const AccessPath *pointer) {
    EACH(clause, node->clauses) {
        const AccessPath *sized = extent_asked_by(*clause);
        if (sized && ((*clause)->predicate.paths.count > 1 || (*clause)->source == SOURCE_DECLARED) &&
            have_one_pointer(sized, pointer))
            return true;
    }
    return false;
}

/* Gives each buffer the least size that the preconditions allow. A string that is written may have room to grow. */
static void size_buffers(Harness *harness, const Node *node, OperandList arguments) {
    for (int for_strings = 0; for_strings < 2; for_strings++) {
        EACH(clause, node->clauses) {
            const Predicate *predicate = &(*clause)->predicate;
            const AccessPath *sized = extent_asked_by(*clause);
            if (!for_strings && sized && has_bound(node, sized)) {
                Operand pointer;
                Operand bytes = predicate_compile_extent(&harness->emitter, predicate, arguments, &pointer);
                emit_pseudo_call(&harness->emitter, "\\extent", (Operand[]){pointer, bytes}, 2, (Type){0});
            }
            int position = predicate->paths.count > 0 ? predicate->paths.at[0].position : NONE;
            if (!for_strings || !(*clause)->is_seed || !predicate_is_string(predicate) || position >= arguments.count)
                continue;
            bool is_written = node->demands.written >> position & 1;
            emit_some_string(&harness->emitter, arguments.at[position], is_written ? STRING_STARTS_IT : STRING_IS_ALL);
            const char *name = node_parameter(node, position)->name;
            harness->emitter.code->at[harness->emitter.code->count - 1].format =
                name ? arena_format("strlen(%s)", name) : NULL;
        }
    }
}

/* A run makes the project's state by calls, so an invariant of that state need not be assumed, and could not be read.
 */
static void keep_preconditions(Harness *harness, const Node *node, OperandList arguments) {
    EACH(clause, node->clauses) {
        if (!clause_binds_runs(*clause) || predicate_names_room(&(*clause)->predicate))
            continue;
        if (harness->tries_nulls && (*clause)->is_seed && (*clause)->source != SOURCE_DECLARED &&
            strstr((*clause)->predicate.text, "_0 != "))
            continue;
        bool is_of_state = false;
        for (int field = 0; (*clause)->invariant && field < harness->project->fields.count; field++)
            is_of_state |= bits_has((*clause)->invariant->fields, field) && !field_is_input(harness->project, field);
        if (!is_of_state)
            emit_assume(&harness->emitter, predicate_compile(&harness->emitter, &(*clause)->predicate, arguments,
                                                             operand_of(OPERAND_ABSENT)));
    }
}

static void append_call(Harness *harness, int block, Node *node) {
    harness->emitter.code = &block_at(harness, block)->code;
    Statement call = synthetic_statement(OP_CALL, NONE, harness->emitter.site);
    call.callee = node->function->symbol;
    call.inlined = body_for_runs(harness->project, node);
    call.origin = ORIGIN_APPROX;
    EACH(parameter, node->addressed->variables) {
        if (parameter->kind != VARIABLE_PARAMETER || parameter->position < call.operands.count ||
            parameter->position > UINT8_MAX)
            continue;
        while (call.operands.count < parameter->position)
            PUSH(call.operands, operand_of(OPERAND_ABSENT));
        Operand argument = is_end_of_buffer(node, parameter)
                               ? end_of(harness, parameter, call.operands.at[parameter->position - 1])
                               : argument_for(harness, node, parameter);
        PUSH(call.operands, argument);
    }
    keep_preconditions(harness, node, call.operands);
    if (node->is_main && has_accesses_checked(harness->project, node) && call.operands.count > 1)
        emit_pseudo_call(&harness->emitter, "\\arguments", (Operand[]){call.operands.at[1], call.operands.at[0]}, 2,
                         (Type){0});
    else
        size_buffers(harness, node, call.operands);
    UNSHARE(call.operands);
    for (int i = 0; harness->keeps_earlier_objects && i < call.operands.count; i++) {
        const Variable *parameter = node_parameter(node, i);
        if (parameter && age_of_argument(node, parameter) > 0)
            call.operands.at[i] = emit_copy(&harness->emitter, parameter, call.operands.at[i]);
    }
    call.target = target_for(harness, node);
    PUSH(*harness->emitter.code, call);
}

static bool points_at_same_type(const Project *project, const Variable *pointer, const Node *root) {
    EACH(parameter, root->addressed->variables) {
        if (parameter->kind == VARIABLE_PARAMETER && pointer && pointer->type.is_pointer &&
            strcmp(parameter->pointee, pointer->pointee) == 0)
            return holds_state(project, root, parameter);
    }
    return false;
}

/* Fields go by their names alone, and many structs have a `len`. */
static bool can_reach_state(const Project *project, const Node *node, const Node *root, Bits state) {
    bool can =
        !root->function->unit->language.pointer_arithmetic || points_at_same_type(project, node_result(node), root);
    EACH(parameter, node->addressed->variables)
        can = can || (parameter->kind == VARIABLE_PARAMETER && points_at_same_type(project, parameter, root));
    EACH_BIT(field, state, project->fields.count)
    can |= project->fields.at[field].object && bits_has(node->writes, field);
    return can;
}

/* A static array is most often a table that nothing changes, and each of its readers would count as a writer. */
static Bits fields_with_contents(const Project *project, Bits state) {
    Bits held = bits_new(project->fields.count);
    EACH_BIT(field, state, project->fields.count) {
        const Field *own = &project->fields.at[field];
        if (!own->object && own->view->type.is_pointer)
            bits_add(held, field);
    }
    return held;
}

/* Nobody goes on with an object after that. */
static bool is_named_like_a_destructor(const Node *node) {
    static const char *const WORDS[] = {"delete",  "free",    "destroy", "close",  "fini",
                                        "cleanup", "dispose", "deinit",  "release"};
    for (size_t i = 0; node->function->unit->language.pointer_arithmetic && i < sizeof WORDS / sizeof *WORDS; i++) {
        if (strcasestr(node->function->name, WORDS[i]))
            return true;
    }
    size_t length = strlen(node->function->name);
    return length > strlen("End") && strcmp(node->function->name + length - strlen("End"), "End") == 0;
}

/* What makes an object comes first, and what other files do last. */
static int rank_as_setup(const Project *project, const Node *node, const Node *root) {
    if (node->function->unit != root->function->unit)
        return 2;
    const Variable *result = node_result(node);
    bool makes = root->function->unit->language.pointer_arithmetic && points_at_same_type(project, result, root);
    EACH(parameter, node->addressed->variables)
        makes &= parameter->kind != VARIABLE_PARAMETER || !result || !is_of_type(parameter, result);
    return !makes;
}

static NodeList setup_functions(const Project *project, Node *root) {
    Bits state = bits_new(project->fields.count);
    EACH_BIT(field, root->reads, project->fields.count) {
        if (!field_is_input(project, field))
            bits_add(state, field);
    }
    Bits held = fields_with_contents(project, state);
    NodeList found = {0};
    for (int rank = 0; rank < 3 && !root->is_main; rank++) {
        EACH(node, project->nodes) {
            bool sets_state = fields_meet(project, node->writes, state) ||
                              (node->function->is_constructor && root->function->has_receiver &&
                               node->function->unit == root->function->unit);
            sets_state |= references_change_contents(node) && fields_meet(project, node->reads, held);
            if (node->is_root && !node->is_main && !node->function->skipped && sets_state &&
                found.count < MOST_SETUP_FUNCTIONS && rank_as_setup(project, node, root) == rank &&
                can_reach_state(project, node, root, state) && !is_named_like_a_destructor(node))
                PUSH(found, node);
        }
    }
    return found;
}

static int add_counter(Harness *harness, int block, int bits) {
    harness->emitter.code = &block_at(harness, block)->code;
    int counter = function_add_variable(harness->emitter.function, variable_new(VARIABLE_LOCAL, (Type){.bits = bits}));
    choose_input(harness, counter);
    return counter;
}

/* Ends the block, and returns the one that follows the phase. */
static int add_phase(Harness *harness, int block, NodeList functions) {
    int choice = add_counter(harness, block, 8);
    int count = add_counter(harness, block, COUNT_BITS);
    int next = add_block(harness);
    jump(harness, block, END_SWITCH, operand_of(choice), next);
    for (int i = 0; i < functions.count; i++) {
        int repeated = add_block(harness);
        PUSH(block_at(harness, block)->cases, ((Range){i + 1, i + 1}));
        PUSH(block_at(harness, block)->successors, repeated);
        append_call(harness, repeated, functions.at[i]);
        Statement step = synthetic_statement(OP_SUB, count, harness->emitter.site);
        PUSH(step.operands, operand_of(count));
        PUSH(step.operands, constant_operand(1));
        PUSH(*harness->emitter.code, step);
        jump(harness, repeated, END_BRANCH, operand_of(count),
             functions.at[i]->function->is_constructor ? next : repeated);
        PUSH(block_at(harness, repeated)->successors, next);
    }
    return next;
}

/* A Java class gives its static fields their values with code. A run that leaves that code out does not know them, and
 * one that takes it may come to a call that it cannot pass, so the search chooses. */
static int add_class_initialisers(Harness *harness, int block, const Node *root) {
    const Project *project = harness->project;
    Bits statics = bits_new(project->fields.count);
    EACH_BIT(field, root->reads, project->fields.count) {
        if (project->fields.at[field].object)
            bits_add(statics, field);
    }
    int first = NONE;
    EACH(node, project->nodes) {
        bool is_wanted = is_class_initialiser(node->function) && node->function->unit == root->function->unit &&
                         (fields_meet(project, node->reads, statics) || fields_meet(project, node->writes, statics));
        if (!is_wanted)
            continue;
        first = first == NONE ? add_block(harness) : first;
        append_call(harness, first, node);
    }
    if (first == NONE)
        return block;
    int next = add_block(harness);
    jump(harness, block, END_BRANCH, operand_of(add_counter(harness, block, 1)), first);
    PUSH(block_at(harness, block)->successors, next);
    jump(harness, first, END_GOTO, operand_of(OPERAND_ABSENT), next);
    return next;
}

static bool takes_two_of_a_type(const Node *node) {
    EACH(parameter, node->addressed->variables) {
        if (parameter->kind == VARIABLE_PARAMETER && parameter->stride > 1 && age_of_argument(node, parameter) > 0)
            return true;
    }
    return false;
}

static Function *harness_with(Project *project, Node *root, bool is_one_call, bool tries_nulls) {
    Function *function = NEW(Function, 1);
    *function = (Function){.unit = root->function->unit, .name = "", .symbol = "", .file = "", .frame_count = 1};
    Harness harness = {project,
                       {function, NULL, {.function = root->addressed, .block = NONE, .statement = NONE}},
                       .tries_nulls = tries_nulls};
    NodeList setup = is_one_call ? (NodeList){0} : setup_functions(project, root);
    int block = add_class_initialisers(&harness, add_block(&harness), root);
    harness.keeps_earlier_objects = takes_two_of_a_type(root);
    EACH(node, setup)
        harness.keeps_earlier_objects |= takes_two_of_a_type(*node);
    for (int phase = 0; phase < PHASES && setup.count > 0; phase++)
        block = add_phase(&harness, block, setup);
    append_call(&harness, block, root);
    link_finish(function);
    return function;
}

Function *harness_for(Project *project, Node *root) {
    return harness_with(project, root, false, false);
}

Function *harness_of_one_call(Project *project, Node *root) {
    return harness_with(project, root, true, false);
}

Function *harness_of_any_call(Project *project, Node *root) {
    return harness_with(project, root, true, true);
}
