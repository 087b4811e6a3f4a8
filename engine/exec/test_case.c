/* Sorts a run's inputs by who must supply them: the caller, as arguments and memory; a function outside the project, as
 * its reply; or nobody. An input in memory was read before anything wrote it, so all can be set before the first call.
 */
#include "engine/exec/test_case.h"

#include "engine/exec/machine.h"

#include <string.h>

enum { WORD_SIZE = 8, MOST_UNCONTROLLED = 4 };

typedef struct {
    Machine *machine;
    const Library *library;
    TestCase *test_case;
    int *object_of;                /* by region, plus one */
    IntList *inputs_in;            /* by region */
    IntList regions;               /* by object */
    bool *is_placed;               /* by input */
    LIST(const LoggedCall *) asks; /* by reply */
} Builder;

static int region_number(const Builder *builder, Wide address) {
    const Region *region = region_at(builder->machine, address);
    return region ? (int)(region - builder->machine->regions.at) : NONE;
}

static bool is_in_memory(const RunInput *input) {
    return input->given.variable == NONE;
}

static const char *lasting(const char *text) {
    return text ? arena_format("%s", text) : NULL;
}

static bool has_plain_constructor(const Unit *unit, const char *type) {
    EACH(function, unit->functions) {
        if (function->is_constructor && !function->is_static && function->variables.count > 0 &&
            strcmp(function->variables.at[0].pointee, type) == 0 && strstr(function->symbol, "()"))
            return true;
    }
    return false;
}

static int object_for(Builder *builder, int number) {
    if (builder->object_of[number] > 0)
        return builder->object_of[number] - 1;
    const Machine *machine = builder->machine;
    const Region *region = &machine->regions.at[number];
    const Variable *owner = region->owner == NONE ? NULL : machine_input(machine, region->owner)->variable;
    CaseObject object = {.name = lasting(owner ? machine_input_name(machine, region->owner) : region->name),
                         .type = arena_format("%s", owner ? owner->pointee : ""),
                         .global = region->declared,
                         .unit = region->unit,
                         .size = region->size,
                         .high = owner ? owner->stride : 0,
                         .letters = NONE,
                         .region = number};
    if (region->length_input != NONE)
        object.letters = (int64_t)machine_input(machine, region->length_input)->given.value;
    if (region->class_name) {
        const char *name = region->class_name + strspn(region->class_name, " ");
        object.class_name = arena_format("%.*s", (int)strcspn(name, " "), name);
    }
    object.has_plain_constructor = has_plain_constructor(machine->function->unit, object.type);
    PUSH(builder->test_case->objects, object);
    PUSH(builder->regions, number);
    builder->object_of[number] = builder->regions.count;
    return builder->regions.count - 1;
}

static CaseValue value_of(Builder *builder, Type type, Wide number) {
    int region = type.is_pointer ? region_number(builder, number) : NONE;
    if (region == NONE)
        return (CaseValue){CASE_NUMBER, type, number, NONE};
    return (CaseValue){CASE_OBJECT, type, region_offset(builder->machine, number), object_for(builder, region)};
}

static CaseCell cell_of(Builder *builder, int number, Wide offset) {
    const RunInput *input = machine_input(builder->machine, number);
    const View *view = input->variable ? input->variable->view : NULL;
    builder->is_placed[number] = true;
    return (CaseCell){.name = lasting(machine_input_name(builder->machine, number)),
                      .path = view ? view->path : NULL,
                      .argument = NONE,
                      .offset = (int64_t)offset,
                      .size = view ? view->size : (input->type.bits + 7) / 8,
                      .value = value_of(builder, input->type, input->given.value)};
}

/* The latest earlier call whose result went to the harness's variable, or NONE. */
static int maker_of(const Builder *builder, const LoggedCall *call, int variable) {
    int maker = NONE;
    int count = 0;
    for (const LoggedCall *earlier = builder->machine->now.calls.at; earlier < call; earlier++) {
        if (earlier->body && variable >= 0 && earlier->statement->target == variable)
            maker = count;
        count += earlier->body != NULL;
    }
    return maker;
}

static void add_call(Builder *builder, const LoggedCall *logged) {
    CaseCall call = {logged->body, {0}};
    for (int i = 0; i < logged->statement->operands.count; i++)
        PUSH(call.arguments, (CaseArgument){0});
    EACH(parameter, logged->body->variables) {
        int position = parameter->position;
        if (parameter->kind != VARIABLE_PARAMETER || position < 0 || position >= call.arguments.count)
            continue;
        CaseArgument *argument = &call.arguments.at[position];
        int variable = logged->statement->operands.at[position].variable;
        int maker = parameter->type.is_pointer ? maker_of(builder, logged, variable) : NONE;
        argument->parameter = parameter;
        if (maker != NONE)
            argument->value = (CaseValue){CASE_RESULT, parameter->type, .index = maker};
        else if (!is_inexact(logged->arguments[position]))
            argument->value = value_of(builder, parameter->type, logged->arguments[position].number);
    }
    PUSH(builder->test_case->calls, call);
}

static void take_result(Builder *builder, const LoggedCall *logged, CaseReply *reply) {
    const Statement *call = logged->statement;
    for (int i = logged->input_count; call->target != NONE && i < machine_input_count(builder->machine); i++) {
        const RunInput *input = machine_input(builder->machine, i);
        if (input->given.statement == call && input->given.occurrence == logged->occurrence) {
            reply->result = value_of(builder, input->type, input->given.value);
            builder->is_placed[i] = true;
            return;
        }
    }
}

/* Lets a reply write the input, if that lies at or after where one of the call's arguments points. */
static bool add_written(Builder *builder, int reply, int input, Wide address) {
    const LoggedCall *ask = builder->asks.at[reply];
    int nearest = NONE;
    for (int i = 0; i < ask->statement->operands.count; i++) {
        Wide start = ask->arguments[i].number;
        if (!is_inexact(ask->arguments[i]) && are_in_one_region(builder->machine, start, address) && start <= address &&
            (nearest == NONE || start > ask->arguments[nearest].number))
            nearest = i;
    }
    if (nearest == NONE)
        return false;
    CaseCell cell = cell_of(builder, input, address - ask->arguments[nearest].number);
    cell.argument = nearest;
    PUSH(builder->test_case->replies.at[reply].cells, cell);
    return true;
}

/* A row's call is followed by further ones at its site, which give its result and fill its variables. */
static void complete_reply(Builder *builder, const LoggedCall *logged) {
    int last = builder->asks.count - 1;
    if (last < 0 || !site_equal(builder->asks.at[last]->statement->site, logged->statement->site))
        return;
    take_result(builder, logged, &builder->test_case->replies.at[last]);
    int next = logged->input_count;
    if (logged->statement->delivers && next < machine_input_count(builder->machine) &&
        machine_input(builder->machine, next)->given.statement == logged->statement)
        add_written(builder, last, next, logged->arguments[0].number);
}

static void add_reply(Builder *builder, const LoggedCall *logged) {
    const Statement *call = logged->statement;
    const Row *row = call->is_foreign ? library_row_named(builder->library, call->callee) : NULL;
    if (!logged->gives_inputs && !(row && row->is_input))
        return;
    CaseReply reply = {call->callee[0] == '\\' ? NULL : lasting(call->callee), .filled = NONE};
    take_result(builder, logged, &reply);
    PUSH(builder->test_case->replies, reply);
    PUSH(builder->asks, logged);
}

/* The checks of a library's call stand before it: the engine's at its site, and the front end's just before that. */
static const Statement *call_checked_by(const Machine *machine, const Statement *check) {
    const StatementList *code = &machine->now.frame->function->blocks.at[machine->now.frame->block].code;
    bool is_front_ends = check->op == OP_CHECK && check->check == CHECK_LENGTH && !check->safety;
    for (int i = machine->now.frame->next; i < code->count; i++) {
        const Statement *next = &code->at[i];
        if (!is_front_ends && !site_equal(next->site, check->site))
            return NULL;
        if (next->op == OP_CALL && !next->synthetic && next->callee && next->callee[0] == '\\')
            return NULL;
        if (next->op == OP_CALL && !next->synthetic && next->callee)
            return next;
    }
    return NULL;
}

/* An object from outside that was reached only as one struct has that struct's size. Negative when it is not known. */
static int64_t size_of_whole(const Machine *machine, const Region *region) {
    const Variable *owner = region->owner == NONE ? NULL : machine_input(machine, region->owner)->variable;
    return region->size < 0 && owner && owner->stride > WORD_SIZE ? owner->stride : region->size;
}

/* Whether the bytes of a library's call, which are too many for a field, all lie inside their objects. */
static bool stays_inside(Machine *machine, const Statement *call, const Row *row, Wide bytes) {
    bool has_known_size = false;
    EACH(clause, row->memory) {
        if (clause->kind != MEMORY_FILLS && clause->kind != MEMORY_READS)
            continue;
        int variable = call->operands.at[clause->position].variable;
        const Cell *cell = variable >= 0 ? &machine->now.frame->cells[variable] : NULL;
        const Region *region = cell && cell->is_chosen ? region_at(machine, cell->value.number) : NULL;
        if (!region || is_inexact(cell->value))
            return false;
        Wide offset = region_offset(machine, cell->value.number);
        int64_t size = size_of_whole(machine, region);
        if (offset < 0 || (size >= 0 && offset + bytes > size))
            return false;
        has_known_size |= size >= 0;
    }
    return has_known_size;
}

/* `read(fd, buffer, 9)` overruns eight bytes only if nine arrive. */
static void add_failing_reply(Builder *builder, const Failure *failure) {
    const Statement *call = call_checked_by(builder->machine, failure->statement);
    const Row *row = call ? library_row_of_any(builder->library, call) : NULL;
    if (!row)
        return;
    builder->test_case->failing_callee = lasting(call->callee);
    if (failure->kind == CHECK_LENGTH && failure->has_index && failure->index > 0 &&
        stays_inside(builder->machine, call, row, failure->index))
        builder->test_case->obstacle = "it overruns one field into the next, which no sanitizer sees";
    if (!failure->has_index || row->format != FORMAT_NONE || !(row->writes_library || row->writes_errno))
        return;
    EACH(clause, row->memory) {
        if (clause->kind == MEMORY_FILLS)
            PUSH(builder->test_case->replies, ((CaseReply){lasting(call->callee), .filled = clause->position,
                                                           .filled_size = (int64_t)failure->index}));
    }
}

/* After `read`, a run takes what it finds in the buffer for what has arrived. */
static void deliver_to_buffers(Builder *builder) {
    for (int i = 0; i < machine_input_count(builder->machine); i++) {
        const RunInput *input = machine_input(builder->machine, i);
        if (!is_in_memory(input) || !region_at(builder->machine, input->address)->is_local)
            continue;
        for (int reply = builder->asks.count - 1; reply >= 0; reply--) {
            if (builder->asks.at[reply]->input_count <= i && add_written(builder, reply, i, input->address))
                break;
        }
    }
}

/* A cell may point at an object that is not listed yet, so the list grows meanwhile. */
static void fill_objects(Builder *builder) {
    Machine *machine = builder->machine;
    for (int i = 0; i < machine_input_count(machine); i++) {
        const RunInput *input = machine_input(machine, i);
        int region = is_in_memory(input) ? region_number(builder, input->address) : NONE;
        if (region == NONE)
            continue;
        PUSH(builder->inputs_in[region], i);
        if (machine->regions.at[region].declared && !machine->regions.at[region].is_local)
            object_for(builder, region);
    }
    for (int object = 0; object < builder->regions.count; object++) {
        EACH(input, builder->inputs_in[builder->regions.at[object]]) {
            CaseCell cell = cell_of(builder, *input, region_offset(machine, machine_input(machine, *input)->address));
            PUSH(builder->test_case->objects.at[object].cells, cell);
        }
    }
}

static void measure_objects(const Builder *builder) {
    const Table *words = &builder->machine->now.words;
    for (size_t i = 0; i < words->size; i++) {
        Wide address = (Wide)words->slots[i].key * WORD_SIZE;
        int region = words->slots[i].is_used ? region_number(builder, address) : NONE;
        if (region == NONE || builder->object_of[region] == 0)
            continue;
        CaseObject *object = &builder->test_case->objects.at[builder->object_of[region] - 1];
        Wide offset = region_offset(builder->machine, address);
        object->low = (int64_t)wide_min(object->low, offset);
        object->high = (int64_t)wide_max(object->high, offset + WORD_SIZE);
    }
}

/* With room to spare, a library's call could run out of a struct unseen. */
static void fit_structs(const Builder *builder) {
    for (int i = 0; i < builder->regions.count; i++) {
        CaseObject *object = &builder->test_case->objects.at[i];
        int64_t size = size_of_whole(builder->machine, &builder->machine->regions.at[builder->regions.at[i]]);
        if (object->low == 0 && object->high < size + WORD_SIZE)
            object->size = size;
    }
}

/* The harness's own inputs are the arguments, and any new object is as good as another. */
static bool needs_a_value(const Machine *machine, const RunInput *input) {
    EACH(variable, machine->function->variables) {
        if (variable == input->variable)
            return false;
    }
    const Statement *source = input->given.statement;
    return !(source && source->op == OP_ANY && source->origin == ORIGIN_INPUT && input->type.is_pointer);
}

/* NULL when it is not worth a mention. */
static const char *uncontrolled_text(Machine *machine, int number) {
    const RunInput *input = machine_input(machine, number);
    const char *name = machine_input_name(machine, number);
    if (!name && is_in_memory(input))
        return region_at(machine, input->address)->is_local ? "uninitialised memory" : "what a new object holds";
    if (!name || !needs_a_value(machine, input))
        return NULL;
    if (!input->type.is_pointer)
        return arena_format("%s = %s", name, wide_text(input->given.value));
    return arena_format("%s = %s", name, input->given.value == 0 ? machine->language->null : "non-null");
}

static void list_uncontrolled(const Builder *builder) {
    TextList *texts = &builder->test_case->uncontrolled;
    for (int i = 0; i < machine_input_count(builder->machine) && texts->count < MOST_UNCONTROLLED; i++) {
        const char *text = builder->is_placed[i] ? NULL : uncontrolled_text(builder->machine, i);
        if (text && (texts->count == 0 || strcmp(text, texts->at[texts->count - 1]) != 0))
            PUSH(*texts, text);
    }
}

TestCase *test_case_of_run(Machine *machine, const Library *library, const Failure *failure) {
    Builder builder = {machine,
                       library,
                       NEW(TestCase, 1),
                       NEW(int, machine->regions.count),
                       NEW(IntList, machine->regions.count),
                       .is_placed = NEW(bool, machine_input_count(machine))};
    EACH(logged, machine->now.calls) {
        if (logged->body)
            add_call(&builder, logged);
        else if (logged->statement->synthetic)
            complete_reply(&builder, logged);
        else
            add_reply(&builder, logged);
    }
    deliver_to_buffers(&builder);
    if (failure)
        add_failing_reply(&builder, failure);
    fill_objects(&builder);
    measure_objects(&builder);
    if (builder.test_case->failing_callee)
        fit_structs(&builder);
    list_uncontrolled(&builder);
    builder.test_case->is_confirmed = failure != NULL;
    return builder.test_case;
}

void test_case_expect(TestCase *test_case, Machine *machine, Expectation expected) {
    const Region *region = expected.kind == EXPECTS_MEMORY ? region_at(machine, expected.address) : NULL;
    test_case->is_confirmed = true;
    test_case->expected = expected;
    test_case->expected_cell = (CaseCell){.path = expected.path,
                                          .argument = NONE,
                                          .offset = (int64_t)region_offset(machine, expected.address),
                                          .size = expected.size,
                                          .value = {CASE_NUMBER, expected.type, expected.number, NONE}};
    for (int i = 0; region && i < test_case->objects.count; i++) {
        if (test_case->objects.at[i].region == region - machine->regions.at)
            test_case->expected_cell.argument = i;
    }
    if (region && test_case->expected_cell.argument == NONE)
        test_case->expected.kind = EXPECTS_NOTHING;
}
