/* Whether a suggestion may read what it names. The rules are those of every check: initialised locals, memory that the
 * program itself accesses there, and nothing that would put a branch on secret data into constant-time code. */
#include "engine/llm/probe.h"

enum { MOST_BLOCKS_AROUND = 8 };

/* An element that the program reads, with the pointer that it went through. */
typedef struct {
    int array;
    Term base, index;
} Load;

/* A symbolic run through the code that every path to a probe, or from it, must take. */
typedef struct {
    const Function *function;
    Bits secrets;
    Cursor cursor;
    LIST(Load) loads;
} Walk;

static Term value_now(Walk *walk, int variable) {
    Term *value = &walk->cursor.block_locals[variable];
    if (!*value)
        *value = term_fresh(ROLE_FRESH, variable, &walk->function->variables.at[variable]);
    return *value;
}

static Load load_now(Walk *walk, int array, Term index) {
    int base = walk->function->variables.at[array].base;
    return (Load){array, base == NONE ? NULL : value_now(walk, base), index};
}

/* False at a statement that may change memory or end the run: no load on its other side vouches for the check. */
static bool step(Walk *walk, const Statement *statement) {
    const Operand *operands = statement->operands.at;
    if (statement->op == OP_LOAD && statement->operands.count == 2 && !bits_has(walk->secrets, statement->target)) {
        Term index =
            operands[1].variable < 0 ? term_constant(operands[1].constant) : value_now(walk, operands[1].variable);
        PUSH(walk->loads, load_now(walk, operands[0].variable, index));
    }
    cursor_execute(&walk->cursor, statement);
    bool is_probe = statement->op == OP_CALL && statement->synthetic && statement->group == NONE;
    bool ends_life = statement->op == OP_ANY && statement->origin == ORIGIN_UNINIT &&
                     variable_in_memory(&walk->function->variables.at[statement->target]);
    return is_probe || !(statement->op == OP_STORE || statement->op == OP_FORGET || statement->op == OP_CALL ||
                         statement->op == OP_ASSUME || ends_life);
}

static void walk_up_to(Walk *walk, const Flow *flow, int block, int depth) {
    if (depth == MOST_BLOCKS_AROUND || flow->predecessors[block].count != 1)
        return;
    int before = flow->predecessors[block].at[0];
    walk_up_to(walk, flow, before, depth + 1);
    EACH(statement, walk->function->blocks.at[before].code) {
        if (!step(walk, statement))
            walk->loads.count = 0;
    }
}

static void walk_on_from(Walk *walk, int block) {
    for (int depth = 0; depth < MOST_BLOCKS_AROUND && walk->function->blocks.at[block].end == END_GOTO; depth++) {
        block = walk->function->blocks.at[block].successors.at[0];
        EACH(statement, walk->function->blocks.at[block].code) {
            if (!step(walk, statement))
                return;
        }
    }
}

static bool program_loads(const Flow *flow, Bits secrets, int block, const Formula *element) {
    const Function *function = flow->function;
    int *no_slots = NEW(int, function->variables.count);
    for (int v = 0; v < function->variables.count; v++)
        no_slots[v] = NONE;
    Graph graph = {.flow = flow, .slot = no_slots};
    Walk walk = {.function = function,
                 .secrets = secrets,
                 .cursor = {&graph, {path_root(), NULL}, NEW(Term, function->variables.count), block}};
    walk_up_to(&walk, flow, block, 0);
    FormulaList reads = formula_reads(element);
    EACH(read, reads)
        value_now(&walk, (*read)->variable);
    Valuation here = {.function = function, .values = walk.cursor.block_locals};
    Load wanted = load_now(&walk, element->variable, formula_number(element->parts.at[0], &here));
    walk_on_from(&walk, block);
    EACH(load, walk.loads) {
        if (load->array == wanted.array && load->base == wanted.base && load->index == wanted.index)
            return true;
    }
    return false;
}

static Refusal variable_safety(const Function *function, const Readable *readable, Bits secrets, int block,
                               const Formula *read) {
    if (bits_has(secrets, read->variable))
        return (Refusal){"unsafe", arena_format("%s comes from array elements and the function never branches on it, "
                                                "so a check may not either",
                                                read->spelling)};
    if (readable_at(readable, (Edge){NONE, block}, read->variable))
        return (Refusal){0};
    if (function->variables.at[read->variable].kind == VARIABLE_LOCAL)
        return (Refusal){"uninitialised", arena_format("%s may have no value yet there", read->spelling)};
    return (Refusal){"unsafe", arena_format("reading %s there may be unsafe: the function does not access it on every "
                                            "path next to that place",
                                            read->spelling)};
}

static Refusal element_safety(const Flow *flow, const Readable *readable, Bits secrets, int block,
                              const Formula *read) {
    const Variable *array = &flow->function->variables.at[read->variable];
    bool has_base = array->base == NONE || readable_at(readable, (Edge){NONE, block}, array->base);
    if (!array->hidden && has_base && program_loads(flow, secrets, block, read))
        return (Refusal){0};
    return (Refusal){"unsafe", arena_format("reading that element of %s may be unsafe: a check may read only one that "
                                            "the function itself tests next to that place",
                                            read->spelling)};
}

Refusal probe_safety(const Function *probed, const Probe *probe) {
    const Flow *flow = flow_find_loops(probed);
    const Readable *readable = readable_find(flow);
    Bits secrets = flow_find_secrets(probed);
    FormulaList reads = formula_reads(probe->formula);
    Refusal unreachable = {"unreachable", "that place is never reached"};
    EACH(block, probe->blocks) {
        if (int_list_find(flow->order, *block) < 0)
            return unreachable;
        EACH(read, reads) {
            Refusal refusal = (*read)->kind == FORMULA_VARIABLE
                                  ? variable_safety(probed, readable, secrets, *block, *read)
                                  : element_safety(flow, readable, secrets, *block, *read);
            if (refusal.cause)
                return refusal;
        }
    }
    return probe->blocks.count > 0 ? (Refusal){0} : unreachable;
}
