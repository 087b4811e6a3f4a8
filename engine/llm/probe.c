/* Builds the probed copy. Slots are numbered as the front end wrote the IR, which linking changes, so the copy starts
 * from a second reading of the unit. */
#include "engine/llm/probe.h"

void probes_prepare(Driver *driver, const Function *function) {
    const Unit *unit = function->unit;
    link_function(&driver->program, &unit->functions.at[index_in_unit(function)]);
    if (driver->probed_unit == unit)
        return;
    const char *unused;
    driver->unlinked_unit = ir_read_unit(unit->json, &unused);
    driver->probed_unit = unit;
}

static Function *unlinked_copy(const Driver *driver, const Function *function) {
    Function *copy = arena_copy(NULL, &driver->unlinked_unit->functions.at[index_in_unit(function)], sizeof *copy);
    copy->unit = function->unit;
    UNSHARE(copy->variables);
    UNSHARE(copy->groups);
    UNSHARE(copy->blocks);
    /* Inlining tells a private global by the unit that owns it. */
    EACH(variable, copy->variables) {
        if (variable->global && variable->global->owner)
            variable->global->owner = function->unit;
    }
    EACH(group, copy->groups)
        UNSHARE(group->variables);
    EACH(block, copy->blocks) {
        UNSHARE(block->code);
        UNSHARE(block->successors);
        EACH(statement, block->code) {
            UNSHARE(statement->operands);
            statement->silent |= statement->op == OP_CHECK;
        }
    }
    return copy;
}

static int add_probe_block(Function *function, Probe *probe, int next) {
    const Block *following = &function->blocks.at[next];
    Block block = {.end = END_GOTO, .operand = {OPERAND_ABSENT, 0}, .scope = following->scope, .site = following->site};
    Statement call = synthetic_statement(OP_CALL, NONE, block.site);
    call.returns = call.has_body = true;
    FormulaList reads = formula_reads(probe->formula);
    EACH(read, reads)
        PUSH(call.operands, operand_of((*read)->variable));
    PUSH(block.code, call);
    PUSH(block.successors, next);
    PUSH(function->blocks, block);
    PUSH(probe->blocks, function->blocks.count - 1);
    return function->blocks.count - 1;
}

/* Another probe may already lie on the edge. */
static void probe_edge(Function *function, int own_blocks, Probe *probe, int from, int to) {
    for (int i = 0; from >= 0 && from < own_blocks && i < function->blocks.at[from].successors.count; i++) {
        int next = function->blocks.at[from].successors.at[i];
        int end = next;
        while (end >= own_blocks)
            end = function->blocks.at[end].successors.at[0];
        if (end != to)
            continue;
        int added = add_probe_block(function, probe, next);
        function->blocks.at[from].successors.at[i] = added;
    }
}

static void probe_statement(Function *function, Probe *probe, int block, int index) {
    Block rest = function->blocks.at[block];
    rest.code.at += index;
    rest.code.capacity = rest.code.count -= index;
    PUSH(function->blocks, rest);
    IntList successors = {0};
    PUSH(successors, add_probe_block(function, probe, function->blocks.count - 1));
    function->blocks.at[block] = (Block){.code = {rest.code.at - index, index, index},
                                         .end = END_GOTO,
                                         .operand = {OPERAND_ABSENT, 0},
                                         .successors = successors,
                                         .scope = rest.scope,
                                         .site = rest.site};
}

static bool is_pair(json_object *pair, int first, int second) {
    return json_int(json_item(pair, 0), NONE) == first && json_int(json_item(pair, 1), NONE) == second;
}

const Function *probes_insert(const Driver *driver, const Function *function, ProbeList probes) {
    Function *copy = unlinked_copy(driver, function);
    int own_blocks = copy->blocks.count;
    EACH(probe, probes) {
        json_object *edges = json_field(probe->slot, "edges");
        for (int i = 0; i < json_count(edges); i++) {
            json_object *edge = json_item(edges, i);
            probe_edge(copy, own_blocks, probe, json_int(json_item(edge, 0), NONE), json_int(json_item(edge, 1), NONE));
        }
    }
    /* From the end of each block, so that a split leaves the earlier statements their numbers. */
    for (int block = 0; block < own_blocks; block++) {
        for (int index = copy->blocks.at[block].code.count; index >= 0; index--) {
            EACH(probe, probes) {
                if (is_pair(json_field(probe->slot, "point"), block, index))
                    probe_statement(copy, probe, block, index);
            }
        }
    }
    link_finish(copy);
    Program program = driver->program; /* the real one must not remember the copy */
    program.promotes_pointers = false; /* a suggestion names the variables that the front end made */
    link_function(&program, copy);
    return copy;
}

Valuation probe_valuation(const Function *function, const Statement *call, const Term *arguments) {
    Term *values = NEW(Term, function->variables.count);
    for (int i = 0; i < call->operands.count; i++)
        values[call->operands.at[i].variable] = arguments[i];
    return (Valuation){.function = function, .values = values};
}
