/* `malloc(n * 4)` gives a small block for a huge n. So unsigned arithmetic on its way to an allocation must not wrap.
 */
#include "engine/safety/sizes.h"

static bool is_unsigned_step(const Function *function, const Statement *statement) {
    if (statement->op != OP_ADD && statement->op != OP_MUL)
        return false;
    Type type = function->variables.at[statement->target].type;
    return !type.is_signed && !type.is_pointer && type.bits >= 32;
}

/* A product of ints is undefined once it overflows, and in practice wraps. */
static bool is_signed_product(const Function *function, const Statement *statement) {
    Type type = statement->op == OP_MUL ? function->variables.at[statement->target].type : (Type){0};
    return type.is_signed && type.bits == 32;
}

static bool mark(bool *is_size, Operand operand) {
    bool is_new = operand.variable >= 0 && !is_size[operand.variable];
    if (is_new)
        is_size[operand.variable] = true;
    return is_new;
}

/* Of a variable that is assigned more than once, only products count: its sums are mostly those of a counter. */
static bool passes_size(const Pointers *pointers, const bool *is_size, const Statement *statement) {
    if (statement->target == NONE || !is_size[statement->target])
        return false;
    bool is_sum = statement->op == OP_ADD && pointers->definitions[statement->target];
    return statement->op == OP_COPY || statement->op == OP_MUL || is_sum;
}

static void mark_allocated(const Pointers *pointers, const Statement *statement, bool *is_size) {
    const SafetyPlan *plan = pointers->plan;
    if (statement->op == OP_STORE && pointers->function->variables.at[statement->target].view->ghost)
        mark(is_size, statement->operands.at[0]);
    const Demands *demands = statement->op == OP_CALL ? plan->demands_of(plan->context, statement) : NULL;
    for (int i = 0; demands && i < statement->operands.count && i < DEMANDED_POSITIONS; i++) {
        if (demands->sizes >> i & 1)
            mark(is_size, statement->operands.at[i]);
    }
}

bool *sizes_find(const Pointers *pointers) {
    const Function *function = pointers->function;
    bool *is_size = NEW(bool, function->variables.count);
    EACH(block, function->blocks) {
        EACH(statement, block->code)
            mark_allocated(pointers, statement, is_size);
    }
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        EACH(block, function->blocks) {
            EACH(statement, block->code) {
                for (int i = 0; passes_size(pointers, is_size, statement) && i < statement->operands.count; i++)
                    has_grown |= mark(is_size, statement->operands.at[i]);
            }
        }
    }
    return is_size;
}

/* A negative number becomes a huge size, which no allocation grants. A huge constant is a subtraction. */
static bool may_be_negative(const Pointers *pointers, Operand operand, Type type) {
    if (operand.variable < 0)
        return operand.constant > type_max(type) / 2;
    const Statement *definition = pointers->definitions[operand.variable];
    int source = definition && definition->op == OP_COPY ? definition->operands.at[0].variable : NONE;
    return source >= 0 && pointers->function->variables.at[source].type.is_signed;
}

/* A run must be able to compute the check, so it cannot name the exact result. */
void sizes_require_no_wrap(const Pointers *pointers, const bool *is_size, const Statement *statement,
                           Emitter *emitter) {
    if (statement->silent || !passes_size(pointers, is_size, statement))
        return;
    if (is_signed_product(pointers->function, statement)) {
        Operand exact = emit_arithmetic(emitter, OP_MUL, statement->operands.at[0], statement->operands.at[1]);
        emit_safety_check(emitter, CHECK_SIZE, emit_comparison(emitter, OP_LE, exact, constant_operand(INT32_MAX)),
                          operand_of(OPERAND_ABSENT), 1);
    }
    if (!is_unsigned_step(pointers->function, statement))
        return;
    Variable result = pointers->function->variables.at[statement->target];
    Operand x = statement->operands.at[0];
    Operand y = statement->operands.at[1];
    if (may_be_negative(pointers, x, result.type) || may_be_negative(pointers, y, result.type))
        return;
    if (statement->op == OP_MUL && y.variable >= 0)
        y = emit_operation(emitter, OP_MAX, &result, y, constant_operand(1));
    Operand most = emit_operation(emitter, statement->op == OP_MUL ? OP_DIV : OP_SUB, &result,
                                  constant_operand(type_max(result.type)), y);
    /* To wrap is not undefined, so what follows may not assume that it did not happen. */
    emit_check(emitter, CHECK_SIZE, emit_comparison(emitter, OP_LE, x, most), operand_of(OPERAND_ABSENT))->safety =
        SAFETY_CHECKED;
}
