/* What each statement does to a symbolic state. engine/exec/step.c is its twin for concrete values. */
#include "engine/graph/graph.h"
#include "engine/logic/address.h"

enum { FEW_VARIABLES = 8 };

/* A load makes terms for each store that it looks through. In a function of so many statements it looks through few. */
enum { HUGE_FUNCTION = 20000, RECENT_STORES = 8 };

static const Variable *variable_of(const Graph *graph, int number) {
    return &graph->flow->function->variables.at[number];
}

Term state_peek(const Graph *graph, State state, int variable) {
    return graph->slot[variable] == NONE ? NULL : values_get(state.values, graph->slot[variable]);
}

Term state_read(const Graph *graph, State state, int variable) {
    Term value = state_peek(graph, state, variable);
    if (value)
        return value;
    value = term_fresh(ROLE_FRESH, variable, variable_of(graph, variable));
    if (graph->slot[variable] != NONE)
        values_set(state.values, graph->slot[variable], value);
    return value;
}

typedef struct {
    const Graph *graph;
    State entry, now;
} Instance;

static Term value_in_instance(Term x, void *context) {
    const Instance *instance = context;
    if (x->role == ROLE_VARIABLE || x->role == ROLE_ENTRY)
        return state_read(instance->graph, x->role == ROLE_ENTRY ? instance->entry : instance->now, x->variable);
    return x->roles == 0 ? x : NULL;
}

Term graph_instantiate(const Graph *graph, int loop, State state, Term lemma) {
    const LoopNode *node = &graph->loops[loop];
    Instance instance = {graph, state.values == node->start.values ? state : node->entry, state};
    return term_rewrite(lemma, value_in_instance, &instance);
}

static void put(Cursor *cursor, int variable, Term value) {
    int slot = cursor->graph->slot[variable];
    if (slot == NONE)
        cursor->block_locals[variable] = value;
    else
        values_set(cursor->state.values, slot, value);
}

static Term value_of(Cursor *cursor, Operand operand) {
    int variable = operand.variable;
    if (variable < 0)
        return term_constant(operand.constant);
    if (cursor->graph->slot[variable] != NONE)
        return state_read(cursor->graph, cursor->state, variable);
    if (!cursor->block_locals[variable])
        cursor->block_locals[variable] = term_fresh(ROLE_FRESH, variable, variable_of(cursor->graph, variable));
    return cursor->block_locals[variable];
}

static void assign(Cursor *cursor, int variable, Term value) {
    EACH(dependent, variable_of(cursor->graph, variable)->dependents)
        put(cursor, *dependent, NULL);
    put(cursor, variable, value);
}

static const Values *mask_of_group(Graph *graph, int group) {
    if (graph->forgotten[group])
        return graph->forgotten[group];
    Values *mask = graph->forgotten[group] = values_new(graph->arena, graph->flow->slotted.count);
    Term mark = term_truth(true);
    EACH(member, graph->flow->function->groups.at[group].variables) {
        values_set(mask, graph->slot[*member], mark);
        EACH(dependent, variable_of(graph, *member)->dependents)
            values_set(mask, graph->slot[*dependent], mark);
    }
    return mask;
}

/* Havocs the statement's group. A thousand calls may each havoc a thousand globals, of which few have a value at the
 * time, so a large group is cleared with a mask and not one by one. */
static void forget(Cursor *cursor, const Statement *statement) {
    IntList members = statement_forgets(cursor->graph->flow->function, statement);
    if (members.count > FEW_VARIABLES && cursor->state.values) {
        values_clear(cursor->state.values, mask_of_group(cursor->graph->lender, statement->group));
        return;
    }
    EACH(member, members)
        assign(cursor, *member, NULL);
}

static void oblige(Cursor *cursor, const Statement *statement, Obligation obligation) {
    obligation.statement = statement;
    obligation.block = cursor->block;
    obligation.path = cursor->state.path;
    PUSH(cursor->graph->obligations, obligation);
}

static void check(Cursor *cursor, const Statement *statement, const Term *values) {
    Obligation obligation = {.kind = statement->check, .holds = term_nonzero(values[0])};
    if (statement->operands.count == 2) {
        obligation.index = values[0];
        obligation.limit = values[1];
        obligation.holds = term_and(term_le(term_constant(0), values[0]), term_lt(values[0], values[1]));
    }
    oblige(cursor, statement, obligation);
}

/* A widening conversion needs no wrap, even if the term's bounds exceed the source's type, as those of a signed `a + b`
 * do. In a run without undefined behaviour, the value is within that type. */
static Term convert(const Cursor *cursor, Operand source, Term value, Type type) {
    if (source.variable >= 0) {
        Type from = variable_of(cursor->graph, source.variable)->type;
        if (type_min(from) >= type_min(type) && type_max(from) <= type_max(type))
            return value;
    }
    return value->is_array ? value : term_wrap(value, type);
}

static Term arithmetic(Op op, Term x, Term y) {
    switch (op) {
    case OP_NEG:
        return term_scale(x, -1);
    case OP_ABS:
        return term_ite(term_le(term_constant(0), x), x, term_scale(x, -1));
    case OP_ADD:
        return term_add(x, y);
    case OP_SUB:
        return term_subtract(x, y);
    case OP_MUL:
        return term_multiply(x, y);
    default:
        return term_quotient(x, y);
    }
}

static Term comparison(Op op, Term x, Term y) {
    if (op == OP_EQ || op == OP_NE)
        return op == OP_EQ ? term_eq(x, y) : term_not(term_eq(x, y));
    if (op == OP_LT || op == OP_GT)
        return op == OP_LT ? term_lt(x, y) : term_lt(y, x);
    return op == OP_LE ? term_le(x, y) : term_le(y, x);
}

static Term shift(Op op, Term x, Term count, Type type) {
    Term is_defined = term_within(count, 0, type.bits - 1);
    Term shifted = term_wrap(term_shift(op, x, count), type);
    if (is_defined->kind == TERM_TRUE)
        return shifted;
    return term_ite(is_defined, shifted, term_fresh_number(type_min(type), type_max(type)));
}

static Term load(const Cursor *cursor, const Statement *statement, const Term *values) {
    int rank = statement->operands.count - 1;
    if (cursor->graph->flow->function->statement_count > HUGE_FUNCTION)
        return term_select_recent(values[0], rank, values + 1, RECENT_STORES);
    return term_select(values[0], rank, values + 1);
}

/* After `i < n`, `i + 1` fits wherever `n` does. */
static bool fits_on_path(const Cursor *cursor, Term exact, Type type) {
    enum { NEAREST_TESTS = 12 };
    bool is_above_least = exact->low >= type_min(type);
    bool is_below_most = exact->high <= type_max(type);
    const Path *path = cursor->graph->flow->avoids_wraps ? cursor->state.path : NULL;
    for (int looked = 0; path && looked < NEAREST_TESTS && !(is_above_least && is_below_most); looked++) {
        Term side = term_inequality_side(path->condition);
        is_above_least |= side && term_add(exact, side)->low >= type_min(type);
        is_below_most |= side && term_subtract(exact, side)->high <= type_max(type);
        path = path->parent;
    }
    return is_above_least && is_below_most;
}

static Term compute(Cursor *cursor, const Statement *statement, const Term *values) {
    const Variable *target = variable_of(cursor->graph, statement->target);
    const Operand *operands = statement->operands.at;
    Type type = target->type;
    Op op = statement->op;
    if (op >= OP_EQ && op <= OP_GE)
        return term_wrap(term_indicator(comparison(op, values[0], values[1])), type);
    switch (op) {
    case OP_COPY:
        return convert(cursor, operands[0], values[0], type);
    case OP_NOT:
        return term_wrap(term_subtract(term_constant(type.is_signed ? -1 : type_max(type)), values[0]), type);
    case OP_MIN:
    case OP_MAX:
        return term_ite(op == OP_MIN ? term_le(values[0], values[1]) : term_le(values[1], values[0]),
                        convert(cursor, operands[0], values[0], type), convert(cursor, operands[1], values[1], type));
    case OP_SELECT:
        return term_ite(term_nonzero(values[0]), convert(cursor, operands[1], values[1], type),
                        convert(cursor, operands[2], values[2], type));
    case OP_REM:
        /* A remainder lies between zero and the dividend, so it fits wherever that does. */
        return convert(cursor, operands[0], term_remainder(values[0], values[1]), type);
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return term_wrap(term_operation(op, values[0], values[1]), type);
    case OP_SHL:
    case OP_SHR:
        return shift(op, values[0], values[1], type);
    case OP_LOAD:
        return convert(cursor, operands[0], load(cursor, statement, values), type);
    case OP_STORE:
        return term_store(value_of(cursor, operand_of(statement->target)),
                          convert(cursor, operands[0], values[0], type), statement->operands.count - 1, values + 1);
    default:
        break;
    }
    if (op == OP_ADD && type.is_pointer && !cursor->graph->flow->function->addressed)
        return address_add(cursor->graph->flow->function, values[0], values[1]);
    Term exact = arithmetic(op, values[0], values[1]);
    if (type.is_signed) {
        Term fits = term_within(exact, type_min(type), type_max(type));
        oblige(cursor, statement, (Obligation){.kind = CHECK_OVERFLOW, .holds = fits});
    }
    return target->no_overflow || fits_on_path(cursor, exact, type) ? exact : term_wrap(exact, type);
}

static void make_arbitrary(Cursor *cursor, const Statement *statement, int variable) {
    bool is_input = statement->origin == ORIGIN_INPUT || statement->origin == ORIGIN_UNINIT;
    if (!is_input || variable != statement->target) {
        assign(cursor, variable, NULL);
        return;
    }
    Term symbol = term_fresh(ROLE_FRESH, variable, variable_of(cursor->graph, variable));
    PUSH(cursor->graph->inputs, ((Input){statement, variable, symbol, cursor->state.path}));
    assign(cursor, variable, symbol);
}

static Term *operand_values(Cursor *cursor, const Statement *statement) {
    Term *values = NEW(Term, statement->operands.count);
    for (int i = 0; i < statement->operands.count; i++) {
        Operand operand = statement->operands.at[i];
        values[i] = operand.variable == OPERAND_ABSENT ? NULL : value_of(cursor, operand);
    }
    return values;
}

static void note_event(Cursor *cursor, const Statement *statement) {
    Graph *graph = cursor->graph;
    Op op = statement->op;
    if (op != OP_LOAD && op != OP_STORE && op != OP_CALL)
        return;
    Event event = {statement, cursor->state, operand_values(cursor, statement)};
    event.state.values = values_copy(graph->arena, event.state.values);
    PUSH(graph->events, event);
}

/* The index in `p[i]` wraps where its bytes do, so a loop with a large enough count would seem to come round and write
 * its first elements again. But on the way it would reach the least index, half the address space from `p`, and no
 * object is that large. */
static void limit_index(Cursor *cursor, const Statement *access, Term index) {
    const Variable *array = variable_of(cursor->graph, accessed_array(access));
    const Layout *layout = array->layout;
    int number = access->operands.at[1].variable;
    if (access->synthetic || array->hidden || !layout || layout->offset != 0 || wide_log2(layout->step) < 0 ||
        number < 0 || !term_open_index_wrap(sum_part(index, 0)))
        return;
    Type type = variable_of(cursor->graph, number)->type;
    if (type.is_signed &&
        type.bits + wide_log2(layout->step) == cursor->graph->flow->function->unit->language.pointer_bits)
        cursor->state.path =
            path_assume_for_good(cursor->state.path, term_not(term_eq(index, term_constant(type_min(type)))));
}

bool graph_is_limit_of_index(Term condition) {
    Term atom = term_atom(condition);
    if (atom == condition || atom->kind != TERM_EQ || !term_open_index_wrap(atom->parts[0]))
        return false;
    Term wrap = atom->parts[0];
    return wide_abs(sum_constant(wrap->parts[0])) > wrap->constant / 4;
}

void cursor_execute(Cursor *cursor, const Statement *statement) {
    if (statement->has_body)
        PUSH(cursor->graph->calls, ((CallSite){statement, cursor->state.path, operand_values(cursor, statement)}));
    if (cursor->graph->lists_events)
        note_event(cursor, statement);
    if (statement->op == OP_ANY || statement->op == OP_FORGET || statement->op == OP_CALL) {
        forget(cursor, statement);
        if (statement->target != NONE)
            make_arbitrary(cursor, statement, statement->target);
        return;
    }
    Term zero = term_constant(0);
    Term values[3] = {zero, zero, zero};
    for (int i = 0; i < statement->operands.count; i++)
        values[i] = value_of(cursor, statement->operands.at[i]);
    if ((statement->op == OP_LOAD || statement->op == OP_STORE) && cursor->graph->flow->avoids_wraps &&
        !term_is_constant(values[1]))
        limit_index(cursor, statement, values[1]);
    if (statement->op == OP_ASSUME)
        cursor->state.path = path_assume_at(cursor->state.path, term_nonzero(values[0]), statement);
    else if (statement->op == OP_CHECK)
        check(cursor, statement, values);
    else
        assign(cursor, statement->target, compute(cursor, statement, values));
}

TermList cursor_branch(Cursor *cursor, const Block *block) {
    TermList conditions = {0};
    int count = block->successors.count;
    if (block->end == END_BRANCH) {
        PUSH(conditions, term_nonzero(value_of(cursor, block->operand)));
        PUSH(conditions, term_not(conditions.at[0]));
        return conditions;
    }
    if (count == 0)
        return conditions;
    Term chosen = block->end == END_SWITCH ? value_of(cursor, block->operand) : NULL;
    if (!chosen && count > 1)
        chosen = term_fresh_number(0, count - 1);
    PUSH(conditions, term_truth(false));
    for (int i = 1; i < count; i++) {
        Range range = block->end == END_SWITCH ? block->cases.at[i - 1] : (Range){i, i};
        PUSH(conditions, term_within(chosen, range.low, range.high));
    }
    conditions.at[0] = term_not(term_junction(TERM_OR, conditions));
    return conditions;
}
