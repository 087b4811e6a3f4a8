/* Reads from a function's code what its author expects. Tests seldom reach every branch, so `n > 0` may hold in all of
 * them although the function begins with `if (n == 0)`. And a width may always be less than a colour, but the two are
 * never used together. Neither is a fact. Where a statement stands is ignored: a wrong belief only costs a fact. */
#include "engine/observe/subject.h"

enum { DEEPEST = 8 };

typedef struct {
    const Subject *subject;
    const Statement **definitions; /* by variable: the last statement that assigns it */
    Beliefs beliefs;
} Reader;

static const Variable *variable_at(const Reader *reader, int number) {
    return &reader->subject->function->variables.at[number];
}

static Term term_of(const Reader *reader, Operand operand, int depth);

static Term as_number(Term x) {
    return term_is_condition(x) ? term_indicator(x) : x;
}

static Term as_condition(Term x) {
    return term_is_condition(x) ? x : term_nonzero(x);
}

/* NULL unless it copies, adds, compares or joins conditions. */
static Term value_of(const Reader *reader, const Statement *statement, int depth) {
    if (statement->op == OP_COPY)
        return term_of(reader, statement->operands.at[0], depth);
    /* GCC makes one branch of `a || b` where it can. */
    if ((statement->op == OP_AND || statement->op == OP_OR) && variable_at(reader, statement->target)->type.bits == 1) {
        Term first = as_condition(term_of(reader, statement->operands.at[0], depth));
        Term second = as_condition(term_of(reader, statement->operands.at[1], depth));
        return statement->op == OP_AND ? term_and(first, second) : term_or(first, second);
    }
    bool compares = statement->op >= OP_EQ && statement->op <= OP_GE;
    if (!compares && statement->op != OP_ADD && statement->op != OP_SUB)
        return NULL;
    Term x = as_number(term_of(reader, statement->operands.at[0], depth));
    Term y = as_number(term_of(reader, statement->operands.at[1], depth));
    if (!compares)
        return term_combine(x, statement->op == OP_ADD ? 1 : -1, y);
    if (statement->op == OP_EQ || statement->op == OP_NE)
        return statement->op == OP_EQ ? term_eq(x, y) : term_not(term_eq(x, y));
    if (statement->op == OP_LT || statement->op == OP_GE)
        return statement->op == OP_LT ? term_lt(x, y) : term_le(y, x);
    return statement->op == OP_LE ? term_le(x, y) : term_lt(y, x);
}

/* Looks through temporaries, and through the variables of inlined callees. */
static Term term_of(const Reader *reader, Operand operand, int depth) {
    if (operand.variable < 0)
        return term_constant(operand.constant);
    int number = operand.variable;
    bool is_transparent = !reader->subject->keys[number] && reader->subject->assignments[number] == 1;
    Term value = is_transparent && depth > 0 ? value_of(reader, reader->definitions[number], depth - 1) : NULL;
    return value ? value : analysis_symbol(reader->subject->analysis, ROLE_VARIABLE, number);
}

static Term condition_of(const Reader *reader, Operand operand) {
    return as_condition(term_of(reader, operand, DEEPEST));
}

static void add_comparisons(TermList *list, Term condition) {
    if (term_is_comparison(condition))
        term_list_add_once(list, condition);
    for (int i = 0; !term_is_comparison(condition) && i < condition->count; i++)
        add_comparisons(list, condition->parts[i]);
}

static int kind_of(int *kinds, int variable) {
    while (kinds[variable] != variable)
        variable = kinds[variable] = kinds[kinds[variable]];
    return variable;
}

static void unite(Reader *reader, int first, int second) {
    if (first < 0 || second < 0)
        return;
    Type x = variable_at(reader, first)->type;
    Type y = variable_at(reader, second)->type;
    int *kinds = reader->beliefs.kinds;
    if (x.is_pointer == y.is_pointer && x.bits > 1 && y.bits > 1)
        kinds[kind_of(kinds, first)] = kind_of(kinds, second);
}

static void unite_operands(Reader *reader, const Statement *statement) {
    Op op = statement->op;
    const Operand *operands = statement->operands.at;
    bool keeps_kind = op == OP_COPY || op == OP_ADD || op == OP_SUB || op == OP_MIN || op == OP_MAX || op == OP_SELECT;
    bool compares = (op >= OP_EQ && op <= OP_GE) || op == OP_SUB || op == OP_CHECK;
    for (int i = op == OP_SELECT; keeps_kind && i < statement->operands.count; i++)
        unite(reader, statement->target, operands[i].variable);
    if (compares && statement->operands.count == 2)
        unite(reader, operands[0].variable, operands[1].variable);
}

static void read_obligation(Reader *reader, const Statement *check) {
    TermList *needs = &reader->beliefs.needs;
    if (check->operands.count == 2) {
        Term index = as_number(term_of(reader, check->operands.at[0], DEEPEST));
        term_list_add_once(needs, term_le(term_constant(0), index));
        term_list_add_once(needs, term_lt(index, as_number(term_of(reader, check->operands.at[1], DEEPEST))));
    } else if (check->check != CHECK_NULL && check->check != CHECK_ASSERT) {
        term_list_add_once(needs, condition_of(reader, check->operands.at[0]));
    }
}

static void read_statement(Reader *reader, const Statement *statement) {
    unite_operands(reader, statement);
    /* Java's own test for null. */
    if ((statement->op == OP_CHECK || statement->op == OP_ASSUME) && statement->operands.count == 1) {
        TermList tested = term_collect(condition_of(reader, statement->operands.at[0]), TERM_SYMBOL);
        if (tested.count == 1)
            term_list_add_once(&reader->beliefs.dereferenced, tested.at[0]);
    }
    if (statement->op == OP_CHECK)
        read_obligation(reader, statement);
    if (statement->op == OP_SELECT)
        add_comparisons(&reader->beliefs.tests, condition_of(reader, statement->operands.at[0]));
    if (statement->op == OP_MIN || statement->op == OP_MAX) {
        Term x = as_number(term_of(reader, statement->operands.at[0], DEEPEST));
        Term y = as_number(term_of(reader, statement->operands.at[1], DEEPEST));
        add_comparisons(&reader->beliefs.tests, term_lt(x, y));
        add_comparisons(&reader->beliefs.tests, term_lt(y, x));
    }
    for (int i = statement->op == OP_SELECT; i < statement->operands.count; i++) {
        Operand source = statement->operands.at[i];
        if ((statement->op != OP_COPY && statement->op != OP_SELECT) || source.variable != OPERAND_CONSTANT)
            continue;
        Term target = analysis_symbol(reader->subject->analysis, ROLE_VARIABLE, statement->target);
        add_comparisons(&reader->beliefs.tests, term_eq(target, term_constant(source.constant)));
    }
}

static void read_end(Reader *reader, const Block *block) {
    if (block->end == END_BRANCH)
        add_comparisons(&reader->beliefs.tests, condition_of(reader, block->operand));
    EACH(range, block->cases) {
        Term chosen = as_number(term_of(reader, block->operand, DEEPEST));
        add_comparisons(&reader->beliefs.tests, term_eq(chosen, term_constant(range->low)));
    }
}

/* After `q = p; if (q)`, the code allows for a null `p`. After `if (!p) ...; return p`, it allows for a null result. */
static void follow_copy(Reader *reader, int from, int to) {
    Term source = analysis_symbol(reader->subject->analysis, ROLE_VARIABLE, from);
    Term target = analysis_symbol(reader->subject->analysis, ROLE_VARIABLE, to);
    TermList *tests = &reader->beliefs.tests;
    for (int i = 0, count = tests->count; i < count; i++) {
        Term sum = tests->at[i]->parts[0];
        if (sum_count(sum) == 1 && sum_part(sum, 0) == source)
            add_comparisons(tests, term_replace(tests->at[i], source, target));
    }
}

static void follow_copies(Reader *reader, const Statement *statement) {
    bool copies = statement->op == OP_COPY || statement->op == OP_SELECT;
    for (int i = statement->op == OP_SELECT; copies && i < statement->operands.count; i++) {
        int source = statement->operands.at[i].variable;
        if (source < 0 || variable_at(reader, source)->kind == VARIABLE_ARRAY)
            continue;
        follow_copy(reader, source, statement->target);
        if (variable_at(reader, source)->type.is_pointer)
            follow_copy(reader, statement->target, source);
    }
}

static void note_uses(Beliefs *beliefs, const Statement *statement) {
    Op op = statement->op;
    bool is_of_bits = op == OP_NOT || op == OP_AND || op == OP_OR || op == OP_XOR;
    bool uses = (op > OP_COPY && op <= OP_LOAD && !is_of_bits) || op == OP_STORE || op == OP_CHECK;
    for (int i = op == OP_STORE; uses && i < statement->operands.count; i++) {
        if (statement->operands.at[i].variable >= 0)
            beliefs->is_used[beliefs->kinds[statement->operands.at[i].variable]] = true;
    }
}

Beliefs beliefs_of(const Subject *subject) {
    const Function *function = subject->function;
    int count = function->variables.count;
    Reader reader = {subject, NEW(const Statement *, count), {.kinds = NEW(int, count), .is_used = NEW(bool, count)}};
    for (int v = 0; v < count; v++)
        reader.beliefs.kinds[v] = v;
    EACH(block, function->blocks) {
        EACH(statement, block->code) {
            if (statement->target != NONE && (statement->op != OP_ANY || !reader.definitions[statement->target]))
                reader.definitions[statement->target] = statement;
        }
    }
    EACH(block, function->blocks) {
        EACH(statement, block->code)
            read_statement(&reader, statement);
        read_end(&reader, block);
    }
    EACH(number, subject->analysis->flow->order) {
        EACH(statement, function->blocks.at[*number].code)
            follow_copies(&reader, statement);
    }
    for (int v = 0; v < count; v++)
        reader.beliefs.kinds[v] = kind_of(reader.beliefs.kinds, v);
    EACH(block, function->blocks) {
        EACH(statement, block->code)
            note_uses(&reader.beliefs, statement);
    }
    return reader.beliefs;
}
