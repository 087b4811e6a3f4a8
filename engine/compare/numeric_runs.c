/* The bodies that other runs follow leave floats out. A function that only computes with numbers can be run by its
 * exact body, which has them. A run ends at anything else, such as memory or a call that leaves the project. */
#include "engine/compare/private.h"

#include "engine/exec/explore.h"
#include "engine/exec/floats.h"
#include "engine/link/link.h"
#include "engine/logic/compile.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS = 400000, STEPS_TO_SIMPLIFY = 50000, MOST_VALUES = 48, CHOICE_BITS = 6, MOST_PARAMETERS = 12 };

static const double USUAL[] = {0, 1, 2, 3, -1, 0.5, 10, 1.5, 7, 0.1, -2.5, 100, 0.3, 1000, 1e-9, 1e16, 1e30, -0.0, NAN};

typedef struct {
    Comparison *comparison;
    Change *change;
    const char *kinds; /* of the result, and then of each parameter */
    Table bodies;
    Arena *arena;
    LIST(double) values; /* that a parameter may get, the simplest first */
    bool has_floats;
    OperandList choices, arguments;
    Operand results[SIDES];
    Wide least_size;
} Numeric;

static bool is_float(char kind) {
    return kind == 'd' || kind == 'f';
}

/* NULL when it has none. */
static const Function *exact_body(Numeric *numeric, const Node *node) {
    TableSlot *slot = table_slot(&numeric->bodies, (uintptr_t)node);
    if (slot->number++ > 0)
        return slot->item;
    Arena *outer = arena_switch(numeric->arena);
    bool inlines;
    const char *obstacle;
    Function *function = ir_read_exact_body(node->function, &inlines, &obstacle);
    if (function)
        link_finish(function);
    arena_switch(outer);
    return slot->item = function && inlines ? function : NULL;
}

static const Node *callee_of(const Numeric *numeric, const Statement *call) {
    const Tree *trees = numeric->comparison->trees;
    return node_called(trees[node_of(trees[OLD].project, call->site.function) ? OLD : NEW].project, call);
}

static const Function *find_body(void *context, const Statement *call) {
    static const Function BEYOND = {.skipped = "it does more than compute"};
    if (call->inlined || is_float_operation(call->callee))
        return call->inlined;
    const Node *callee = callee_of(context, call);
    bool may_be_overridden = callee && callee->function->replaceable && callee->function->has_receiver;
    const Function *body = callee && !may_be_overridden ? exact_body(context, callee) : NULL;
    return body ? body : &BEYOND;
}

static FirstValue first_value(void *context, const Variable *view, const Object *object, const Unit *unit) {
    (void)context;
    (void)view;
    (void)object;
    (void)unit;
    return FIRST_IS_UNKNOWN;
}

static void add_value(Numeric *numeric, double value) {
    EACH(known, numeric->values) {
        if (float_bits(*known) == float_bits(value))
            return;
    }
    if (numeric->values.count < MOST_VALUES)
        PUSH(numeric->values, value);
}

/* A bound that has moved shows at the constants that the code has, and between them. */
static void survey(Numeric *numeric, const Function *body, int depth) {
    EACH(block, body->blocks) {
        EACH(call, block->code) {
            if (call->op != OP_CALL || !call->callee)
                continue;
            numeric->has_floats |= is_float_operation(call->callee);
            if (strncmp(call->callee, FLOAT_CONSTANT, strlen(FLOAT_CONSTANT)) == 0) {
                add_value(numeric, float_constant(call->callee));
                add_value(numeric, float_constant(call->callee) + 0.5);
            }
            const Node *callee = depth < 2 ? callee_of(numeric, call) : NULL;
            if (callee && exact_body(numeric, callee))
                survey(numeric, exact_body(numeric, callee), depth + 1);
        }
    }
}

static Operand argument_for(Numeric *numeric, Emitter *emitter, const Variable *parameter, char kind) {
    Operand choice = kind == 's' ? constant_operand(0)
                                 : emit_arbitrary(emitter, kind == 'i' ? parameter->type : (Type){.bits = CHOICE_BITS},
                                                  ORIGIN_INPUT);
    PUSH(numeric->choices, choice);
    Operand value = is_float(kind) ? constant_operand(0) : choice;
    for (int i = 1; is_float(kind) && i < numeric->values.count; i++) {
        double number = kind == 'f' ? (float)numeric->values.at[i] : numeric->values.at[i];
        Operand is_chosen = emit_comparison(emitter, OP_EQ, choice, constant_operand(i));
        value = emit_choice(emitter, parameter, is_chosen, constant_operand(float_bits(number)), value);
    }
    return value;
}

static const Variable *returned_by(const Function *body) {
    static const Variable ANY_NUMBER = {.type = {.bits = 64, .is_signed = true}};
    EACH(block, body->blocks) {
        if (block->end == END_RETURN && block->operand.variable >= 0)
            return &body->variables.at[block->operand.variable];
    }
    return &ANY_NUMBER;
}

/* It calls the old version and then the new. NULL when a parameter is missing. */
static const Function *harness_of(Numeric *numeric, const Function *const bodies[SIDES]) {
    Function *harness = NEW(Function, 1);
    *harness = (Function){.unit = bodies[OLD]->unit, .name = "", .symbol = "", .file = "", .frame_count = 1};
    Site site = {.function = bodies[OLD], .block = NONE, .statement = NONE};
    PUSH(harness->blocks,
         ((Block){.end = END_RETURN, .operand.variable = OPERAND_ABSENT, .scope = NONE, .site = site}));
    Emitter emitter = {harness, &harness->blocks.at[0].code, site};
    for (int position = 0; numeric->kinds[position + 1]; position++) {
        const Variable *parameter = NULL;
        EACH(variable, bodies[OLD]->variables)
            parameter = variable->kind == VARIABLE_PARAMETER && variable->position == position ? variable : parameter;
        if (!parameter)
            return NULL;
        Operand argument = argument_for(numeric, &emitter, parameter, numeric->kinds[position + 1]);
        PUSH(numeric->arguments, argument);
    }
    for (Side side = OLD; side < SIDES; side++) {
        int result = function_add_variable(harness, variable_new(VARIABLE_LOCAL, returned_by(bodies[side])->type));
        Statement call = synthetic_statement(OP_CALL, result, site);
        call.callee = bodies[side]->symbol;
        call.inlined = bodies[side];
        call.operands = numeric->arguments;
        PUSH(*emitter.code, call);
        numeric->results[side] = operand_of(result);
    }
    link_finish(harness);
    return harness;
}

/* With the fewest digits that give the number back. */
static const char *number_text(const Numeric *numeric, char kind, Type type, Wide value) {
    if (!is_float(kind))
        return type.bits == 1 && numeric->comparison->language->truth_literals ? (value ? "true" : "false")
                                                                               : wide_text(value);
    double number = float_of_bits(value);
    if (!isfinite(number))
        return isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity";
    const char *text = NULL;
    for (int digits = FLT_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        text = arena_format("%.*g", digits, number);
        if (kind == 'f' ? strtof(text, NULL) == number : strtod(text, NULL) == number)
            break;
    }
    return strpbrk(text, ".e") ? text : arena_format("%s.0", text);
}

/* No body has the name of a float, so it is the last word of that parameter in the source. */
static const char *parameter_name(const Change *change, int number) {
    const char *text = change->definitions[OLD].text;
    const char *end = text ? strstr(text, change->nodes[OLD]->function->name) : NULL;
    end = end ? strchr(end, '(') : NULL;
    for (int i = 0; end && i <= number; i++)
        end = strpbrk(end + 1, ",)");
    while (end && isspace((unsigned char)end[-1]))
        end--;
    const char *start = end;
    while (start && (isalnum((unsigned char)start[-1]) || start[-1] == '_'))
        start--;
    return start != end ? arena_format("%.*s", (int)(end - start), start) : arena_format("argument %d", number + 1);
}

static void describe(const Numeric *numeric, Machine *machine, const Datum results[SIDES], Type type) {
    const Function *function = numeric->change->nodes[NEW]->function;
    Evidence evidence = {function, .size = 1};
    const char *arguments = "";
    for (int i = 0; i < numeric->arguments.count; i++) {
        char kind = numeric->kinds[i + 1];
        if (kind == 's')
            continue;
        Wide value = machine_peek(machine, numeric->arguments.at[i]).number;
        const char *text = number_text(numeric, kind, (Type){.bits = 64}, value);
        arguments = arena_format("%s%s%s", arguments, *arguments ? ", " : "", text);
        bindings_add(&evidence.run.inputs, (Binding){parameter_name(numeric->change, evidence.run.inputs.count),
                                                     is_float(kind) ? text : NULL, is_float(kind) ? 0 : value});
    }
    evidence.call = arena_format("`%s(%s)`", function->name, arguments);
    evidence.difference.old =
        behaviour_of("returned", "returns", number_text(numeric, numeric->kinds[0], type, results[OLD].number));
    evidence.difference.new =
        behaviour_of("returned", "returns", number_text(numeric, numeric->kinds[0], type, results[NEW].number));
    numeric->change->evidence = evidence;
}

static void on_finish(Machine *machine, int block, Datum nothing, void *context) {
    (void)block;
    (void)nothing;
    Numeric *numeric = context;
    Datum results[SIDES] = {machine_peek(machine, numeric->results[OLD]), machine_peek(machine, numeric->results[NEW])};
    Wide size = 1;
    EACH(choice, numeric->choices)
        size += wide_abs(machine_peek(machine, *choice).number);
    if (!run_is_exact(machine) || is_inexact(results[OLD]) || is_inexact(results[NEW]) ||
        results[OLD].number == results[NEW].number || (numeric->least_size > 0 && size >= numeric->least_size))
        return;
    if (numeric->least_size == 0)
        explore_allow(machine, STEPS_TO_SIMPLIFY);
    numeric->least_size = size;
    Type type = returned_by(exact_body(numeric, numeric->change->nodes[OLD]))->type;
    Arena *outer = arena_switch(numeric->comparison->arena);
    describe(numeric, machine, results, type);
    arena_switch(outer);
    explore_simplify(machine);
}

static const char *kinds_of(const Change *change, Side side) {
    const char *signature = function_text(change->nodes[side]->function, "signature");
    return signature && strchr(signature, ' ') ? strrchr(signature, ' ') + 1 : "-";
}

void numeric_runs_seek_difference(Comparison *comparison, Change *change) {
    const char *kinds = kinds_of(change, OLD);
    if (!*kinds || strchr(kinds, '-') || strlen(kinds) > MOST_PARAMETERS || strcmp(kinds, kinds_of(change, NEW)) != 0)
        return;
    Numeric numeric = {comparison, change, kinds, .arena = arena_new()};
    Arena *outer = arena_switch(numeric.bodies.arena = numeric.arena);
    const Function *bodies[SIDES] = {exact_body(&numeric, change->nodes[OLD]),
                                     exact_body(&numeric, change->nodes[NEW])};
    for (size_t i = 0; i < sizeof USUAL / sizeof *USUAL; i++)
        add_value(&numeric, USUAL[i]);
    for (Side side = OLD; side < SIDES && bodies[OLD] && bodies[NEW]; side++)
        survey(&numeric, bodies[side], 0);
    const Function *harness = numeric.has_floats ? harness_of(&numeric, bodies) : NULL;
    World world = {find_body, first_value, .context = &numeric};
    if (harness)
        explore_world(harness, (Observer){.finish = on_finish, .context = &numeric}, &world, STEPS);
    arena_switch(outer);
    arena_free(numeric.arena);
}
