/* Builds the probed copy. Slots are numbered as the front end wrote the IR, which linking changes, so the function is
 * promoted once more. */
#include "engine/llm/probe.h"

#include "engine/memory/memory.h"

void probes_prepare(Driver *driver, const Function *function) {
    link_function(&driver->program, &function->unit->functions.at[index_in_unit(function)]);
}

static Function *unlinked_copy(const Function *function) {
    Function *copy = NEW(Function, 1);
    memory_promote(function->addressed, (Environment){0}, function->unit, copy);
    EACH(block, copy->blocks) {
        EACH(statement, block->code)
            statement->silent |= statement->op == OP_CHECK;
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

static void probe_statement(Function *function, Probe *probe, int block, int statement) {
    Block rest = function->blocks.at[block];
    int index = 0;
    while (index < rest.code.count && rest.code.at[index].site.statement < statement)
        index++;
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
    Function *copy = unlinked_copy(function);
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
        for (int index = function->addressed->blocks.at[block].code.count; index >= 0; index--) {
            EACH(probe, probes) {
                if (is_pair(json_field(probe->slot, "point"), block, index))
                    probe_statement(copy, probe, block, index);
            }
        }
    }
    link_finish(copy);
    Program program = driver->program; /* the real one must not remember the copy */
    program.promotes_pointers = false; /* a suggestion names memory as the source does */
    link_function(&program, copy);
    return copy;
}

Valuation probe_valuation(const Function *function, const Statement *call, const Term *arguments) {
    Term *values = NEW(Term, function->variables.count);
    for (int i = 0; i < call->operands.count; i++)
        values[call->operands.at[i].variable] = arguments[i];
    return (Valuation){.function = function, .values = values};
}
