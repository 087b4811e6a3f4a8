/* A run cannot go round `for (i = 0; i <= 1 << 24; i++) a[i] = 0` step by step. So one iteration is recorded. If each
 * value that decides its way moves by a fixed amount from one iteration to the next, the count after which some test
 * turns can be computed, and the run jumps there. What the skipped iterations compute or store otherwise becomes
 * unknown. */
#include "engine/exec/machine.h"

enum { FIRST_TRY = 1500, LONGEST_ITERATION = 400, MOST_PASSES = 6 };

/* A statement or a branch, with the values that it had. */
typedef struct {
    const Statement *statement; /* NULL for a branch */
    const Block *block;
    Operand operands[3];
    Datum values[3], result;
} Step;

struct Recording {
    const Frame *frame;
    int block;
    LIST(Step) steps;
};

/* How a value moves from one iteration to the next. */
typedef struct {
    bool is_unknown;
    Wide slope;
} Motion;

typedef struct {
    Machine *machine;
    const Recording *recording;
    Motion *at_start, *now;    /* by variable */
    IntList carried, assigned; /* the first are read before they are assigned */
    Wide count;                /* of further iterations that go the same way */
} Jump;

static const Motion UNKNOWN = {true, 0};

static bool is_still(Motion motion) {
    return !motion.is_unknown && motion.slope == 0;
}

static void stay_within(Jump *jump, Wide value, Wide slope, Wide low, Wide high) {
    if (slope != 0)
        jump->count = wide_min(jump->count, wide_max(0, slope > 0 ? (high - value) / slope : (value - low) / -slope));
}

/* The difference must keep its sign. */
static void keep_order(Jump *jump, Wide difference, Motion x, Motion y) {
    Wide far = wide_power_of_two(100);
    if (x.is_unknown || y.is_unknown)
        jump->count = 0;
    stay_within(jump, difference, x.slope - y.slope, difference < 0 ? -far : difference > 0,
                difference > 0 ? far : -(difference < 0));
}

static void stay_in_object(Jump *jump, const Step *step, const Motion motions[3]) {
    Machine *machine = jump->machine;
    const Variable *array = variable_of(machine, accessed_array(step->statement));
    if (motions[1].is_unknown || motions[2].is_unknown) {
        jump->count = 0;
    } else if (!array->view) {
        if (array->layout && array->layout->count > 0)
            stay_within(jump, step->values[1].number, motions[1].slope, 0, array->layout->count - 1);
    } else {
        const Region *region = region_at(machine, step->values[1].number);
        Wide half = wide_power_of_two(machine->region_bits - 2);
        Wide scale = machine->language->pointer_arithmetic ? 1 : array->view->size;
        Wide offset =
            region_offset(machine, step->values[1].number) + array->view->offset + scale * step->values[2].number;
        stay_within(jump, offset, motions[1].slope + scale * motions[2].slope, region && region->has_start ? 0 : -half,
                    region && region->size >= 0 ? region->size - array->view->size : half);
    }
}

static bool is_stored_in_loop(const Jump *jump, const Step *load) {
    const View *view = variable_of(jump->machine, accessed_array(load->statement))->view;
    EACH(step, jump->recording->steps) {
        if (!step->statement || step->statement->op != OP_STORE || step->statement->advisory)
            continue;
        if (!view || are_in_one_region(jump->machine, step->values[1].number, load->values[1].number))
            return true;
    }
    return false;
}

static Motion motion_of_load(Jump *jump, const Step *step, const Motion motions[3]) {
    const View *view = variable_of(jump->machine, accessed_array(step->statement))->view;
    if (view && view->ghost)
        return (Motion){motions[1].is_unknown, view->ghost == GHOST_ROOM ? -motions[1].slope : motions[1].slope};
    if (view && view->is_endless)
        return UNKNOWN;
    stay_in_object(jump, step, motions);
    return is_still(motions[1]) && is_still(motions[2]) && !is_stored_in_loop(jump, step) ? motions[1] : UNKNOWN;
}

static Motion motion_of_product(Motion moving, Wide factor) {
    Motion product = {0};
    product.is_unknown = !wide_multiply(moving.slope, factor, &product.slope) || wide_abs(product.slope) > UINT64_MAX;
    return product;
}

static Motion motion_of_arithmetic(Jump *jump, const Step *step, const Motion motions[3]) {
    Op op = step->statement->op;
    Motion x = motions[0], y = motions[1];
    Wide left = step->values[0].number, right = step->values[1].number;
    bool may_trap = op == OP_DIV || op == OP_REM || op == OP_SHL || op == OP_SHR;
    jump->count = may_trap && !is_still(y) ? 0 : jump->count;
    if (x.is_unknown || y.is_unknown)
        return UNKNOWN;
    if (op == OP_SELECT) {
        keep_order(jump, left, x, (Motion){0});
        return motions[left != 0 ? 1 : 2];
    }
    if ((op >= OP_EQ && op <= OP_GE) || op == OP_MIN || op == OP_MAX) {
        keep_order(jump, left - right, x, y);
        return op >= OP_EQ ? (Motion){0} : step->result.number == left ? x : y;
    }
    if (op == OP_COPY || op == OP_ADD || op == OP_SUB || op == OP_NEG)
        return (Motion){false, op == OP_NEG ? -x.slope : x.slope + (op == OP_SUB ? -y.slope : y.slope)};
    if (op == OP_MUL && (is_still(x) || is_still(y)))
        return is_still(y) ? motion_of_product(x, right) : motion_of_product(y, left);
    if (op == OP_DIV && is_still(y) && right != 0 && left % right == 0 && x.slope % right == 0)
        return (Motion){false, x.slope / right};
    return is_still(x) && is_still(y) ? x : UNKNOWN;
}

/* An obligation of the engine's that the run cannot tell is passed over, as it is in each step. */
static void keep_holding(Jump *jump, const Step *step, const Motion motions[3]) {
    const Statement *statement = step->statement;
    if (statement && (statement->safety || statement->advisory) &&
        (is_inexact(step->values[0]) || is_inexact(step->values[1])))
        return;
    keep_order(jump, step->values[0].number, motions[0], (Motion){0});
    if (statement && statement->operands.count == 2)
        keep_order(jump, step->values[0].number - step->values[1].number, motions[0], motions[1]);
    if (!statement && step->block->end == END_SWITCH && !is_still(motions[0]))
        jump->count = 0;
}

static void follow(Jump *jump, const Step *step) {
    Motion motions[3];
    for (int i = 0; i < 3; i++) {
        int variable = step->operands[i].variable;
        motions[i] = is_inexact(step->values[i]) ? UNKNOWN : variable >= 0 ? jump->now[variable] : (Motion){0};
    }
    const Statement *statement = step->statement;
    if (!statement || statement->op == OP_CHECK || statement->op == OP_ASSUME) {
        keep_holding(jump, step, motions);
    } else if (statement->op == OP_STORE) {
        stay_in_object(jump, step, motions);
    } else if (statement->target != NONE) {
        Motion motion = statement->op == OP_LOAD  ? motion_of_load(jump, step, motions)
                        : statement->op == OP_ANY ? UNKNOWN
                                                  : motion_of_arithmetic(jump, step, motions);
        Type type = variable_of(jump->machine, statement->target)->type;
        motion = is_inexact(step->result) ? UNKNOWN : motion;
        if (!motion.is_unknown)
            stay_within(jump, step->result.number, motion.slope, type_min(type), type_max(type));
        jump->now[statement->target] = motion;
    }
}

/* The first guess at how a variable moves is how it did in the recorded iteration. */
static void find_carried(Jump *jump) {
    const Cell *cells = jump->machine->now.frame->cells;
    EACH(step, jump->recording->steps) {
        for (int i = 0; i < 3; i++) {
            int v = step->operands[i].variable;
            if (v < 0 || int_list_find(jump->assigned, v) >= 0 || int_list_find(jump->carried, v) >= 0)
                continue;
            PUSH(jump->carried, v);
            bool is_known = cells[v].is_chosen && !is_inexact(cells[v].value) && !is_inexact(step->values[i]);
            jump->at_start[v] = is_known ? (Motion){false, cells[v].value.number - step->values[i].number} : UNKNOWN;
        }
        if (step->statement && step->statement->op != OP_STORE && step->statement->target != NONE)
            int_list_add_once(&jump->assigned, step->statement->target);
    }
}

/* Gives up on the variables that do not go on as they began, until the rest all do. */
static bool settle(Jump *jump) {
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        jump->count = wide_power_of_two(64);
        EACH(v, jump->carried)
            jump->now[*v] = jump->at_start[*v];
        EACH(step, jump->recording->steps)
            follow(jump, step);
        bool is_settled = true;
        EACH(v, jump->carried) {
            bool goes_on = !jump->now[*v].is_unknown && jump->now[*v].slope == jump->at_start[*v].slope;
            is_settled &= goes_on || jump->at_start[*v].is_unknown;
            jump->at_start[*v] = goes_on ? jump->at_start[*v] : UNKNOWN;
        }
        if (is_settled)
            return true;
    }
    return false;
}

static void skip_iterations(const Jump *jump) {
    Machine *machine = jump->machine;
    EACH(v, jump->assigned) {
        Cell *cell = &machine->now.frame->cells[*v];
        cell->value.number += jump->now[*v].is_unknown ? 0 : jump->now[*v].slope * jump->count;
        cell->value.taint.is_inexact |= jump->now[*v].is_unknown;
    }
    EACH(step, jump->recording->steps) {
        if (!step->statement || step->statement->op != OP_STORE || step->statement->advisory)
            continue;
        if (variable_of(machine, step->statement->target)->view)
            memory_clobber(machine, step->values[1]);
        else
            machine->now.frame->cells[step->statement->target] = (Cell){.value = datum_inexact()};
    }
}

static void try_jump(Machine *machine, const Recording *recording) {
    int count = machine->now.frame->function->variables.count;
    Arena *scratch = arena_new();
    Arena *outer = arena_switch(scratch);
    Jump jump = {machine, recording, NEW(Motion, count), .now = NEW(Motion, count)};
    find_carried(&jump);
    bool has_end = settle(&jump) && jump.count < wide_power_of_two(64);
    if (has_end && jump.count * recording->steps.count > machine->strategy.skips_beyond) {
        skip_iterations(&jump);
        machine->now.next_recording = machine->now.steps + LONGEST_ITERATION;
    }
    arena_switch(outer);
    arena_free(scratch);
}

static Datum value_now(const Machine *machine, Operand operand) {
    if (operand.variable < 0)
        return datum_of(operand.constant);
    const Cell *cell = &machine->now.frame->cells[operand.variable];
    return cell->is_chosen ? cell->value : datum_inexact();
}

void accelerate_record(Machine *machine, const Block *block, const Statement *statement) {
    Recording *recording = machine->now.recording;
    Step *last = recording->steps.count > 0 ? &recording->steps.at[recording->steps.count - 1] : NULL;
    if (last && last->statement && last->statement->target != NONE && last->statement->op != OP_STORE)
        last->result = value_now(machine, operand_of(last->statement->target));
    bool reads_input =
        statement && (statement->op == OP_CALL || (statement->op == OP_ANY && statement->origin == ORIGIN_INPUT));
    if (reads_input || recording->steps.count >= LONGEST_ITERATION || block->end == END_RETURN ||
        block->end == END_CHOOSE) {
        machine->now.recording = NULL;
        return;
    }
    Step step = {statement, block, .values = {datum_of(0), datum_of(0), datum_of(0)}};
    bool is_branch = !statement && block->successors.count > 1;
    int count = !statement ? is_branch : statement->op == OP_FORGET ? 0 : statement->operands.count;
    for (int i = 0; i < 3; i++) {
        bool is_value = i < count && !(statement && statement->op == OP_LOAD && i == 0);
        step.operands[i] = !is_value ? constant_operand(0) : statement ? statement->operands.at[i] : block->operand;
        step.values[i] = value_now(machine, step.operands[i]);
    }
    Arena *outer = arena_switch(machine->now.scratch);
    PUSH(recording->steps, step);
    arena_switch(outer);
}

void accelerate_at_block(Machine *machine) {
    const Frame *frame = machine->now.frame;
    const Recording *recording = machine->now.recording;
    if (recording && recording->frame == frame && recording->block == frame->block) {
        machine->now.recording = NULL;
        try_jump(machine, recording);
    } else if (!recording && machine->now.steps >= FIRST_TRY && machine->now.steps >= machine->now.next_recording) {
        machine->now.recording = NEW_IN(machine->now.scratch, Recording, 1);
        *machine->now.recording = (Recording){frame, frame->block, {0}};
        machine->now.next_recording = machine->now.steps + machine->now.steps / 2;
    }
}
