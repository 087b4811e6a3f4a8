/* GIMPLE spreads `s->buf[i]` over several temporaries. This file puts the expression together again by reading back
 * through the IR emitted so far. It follows a temporary to its sources only while those still hold the same values. */
#include "gcc-plugin/lower/lower.h"

namespace holdfast {

/* Temporaries live within one source expression, so a short look back finds nearly all of them. */
static const size_t LOOK_BACK = 64;
static const int DEEPEST_SUM = 8;

static bool changes(const Lowering &lowering, const Statement &statement, int variable) {
    for (; variable != NONE; variable = lowering.function->variables[variable].base) {
        if (statement.destination == variable || leaves_scope(statement, lowering.function->variables[variable]))
            return true;
        if (statement.write != NONE && may_change(lowering, lowering.writes[statement.write], variable))
            return true;
    }
    return false;
}

/* The one block that runs before `block`, if it has been lowered. */
static int sole_predecessor(const Lowering &lowering, int block) {
    basic_block source = lowering.function->blocks[block].source;
    if (!single_pred_p(source))
        return NONE;
    int predecessor = lowering.function->block_numbers[single_pred(source)->index];
    return predecessor < block ? predecessor : NONE;
}

static bool operands_survive(const Lowering &lowering, const std::vector<const Statement *> &history) {
    for (const Operand &operand : history.back()->operands) {
        for (const Statement *later : history) {
            if (changes(lowering, *later, operand.variable))
                return false;
        }
    }
    return true;
}

/* The statement that gave a temporary its value, provided that running it here would give the same one. */
static const Statement *current_definition(const Lowering &lowering, int variable) {
    if (lowering.function->variables[variable].kind != KIND_TEMPORARY)
        return nullptr;
    std::vector<const Statement *> history;
    for (int block = lowering.block; block != NONE; block = sole_predecessor(lowering, block)) {
        const std::vector<Statement> &code = lowering.function->blocks[block].code;
        for (auto statement = code.rbegin(); statement != code.rend(); ++statement) {
            history.push_back(&*statement);
            if (statement->destination == variable)
                return operands_survive(lowering, history) ? &*statement : nullptr;
            if (history.size() == LOOK_BACK)
                return nullptr;
        }
    }
    return nullptr;
}

static bool reads_memory(const Lowering &lowering, const Statement &statement) {
    for (const Operand &operand : statement.operands) {
        if (operand.variable != NONE && is_in_memory(lowering.function->variables[operand.variable]))
            return true;
    }
    return false;
}

static void add_scaled(const Lowering &lowering, Offset &sum, const Operand &operand, unsigned HOST_WIDE_INT factor,
                       int depth) {
    if (operand.is_constant) {
        sum.constant += factor * (unsigned HOST_WIDE_INT)operand.value;
        return;
    }
    /* Narrower arithmetic wraps sooner than the sum does, so it cannot be taken apart. */
    bool is_full_width = lowering.function->variables[operand.variable].type.bits == POINTER_SIZE;
    const Statement *definition = is_full_width && depth > 0 ? current_definition(lowering, operand.variable) : nullptr;
    if (!definition || reads_memory(lowering, *definition)) {
        sum.terms.push_back({operand.variable, factor});
        return;
    }
    const std::vector<Operand> &parts = definition->operands;
    Op op = definition->op;
    if (op == OP_COPY || op == OP_NEG) {
        add_scaled(lowering, sum, parts[0], op == OP_NEG ? -factor : factor, depth - 1);
    } else if (op == OP_ADD || op == OP_SUB) {
        add_scaled(lowering, sum, parts[0], factor, depth - 1);
        add_scaled(lowering, sum, parts[1], op == OP_SUB ? -factor : factor, depth - 1);
    } else if (op == OP_MUL && parts[1].is_constant) {
        add_scaled(lowering, sum, parts[0], factor * (unsigned HOST_WIDE_INT)parts[1].value, depth - 1);
    } else {
        sum.terms.push_back({operand.variable, factor});
    }
}

static bool moves_pointer(const Lowering &lowering, const Statement &statement) {
    if (statement.op != OP_COPY && statement.op != OP_ADD)
        return false;
    int source = statement.operands[0].variable;
    return source != NONE && lowering.function->variables[source].type.is_pointer;
}

/* The object whose start `variable` always holds: it is an address, or a local like `int *p = buf`. */
static tree object_held_by(const Lowering &lowering, const Variable &variable) {
    if (variable.kind == KIND_ADDRESS)
        return variable.decl;
    gassign *definition = variable.kind == KIND_LOCAL ? only_definition(lowering.survey, variable.decl) : nullptr;
    if (!definition || gimple_assign_rhs_code(definition) != ADDR_EXPR)
        return NULL_TREE;
    tree target = TREE_OPERAND(gimple_assign_rhs1(definition), 0);
    return is_distinct_object(target) ? target : NULL_TREE;
}

/* `*p++` goes through a temporary that has the old value of `p`, which is the new one less a step. Gives the statement
 * that took the step, if both still hold what they did then. */
static const Statement *step_from(const Lowering &lowering, int temporary) {
    const std::vector<Statement> &code = lowering.function->blocks[lowering.block].code;
    for (size_t back = 1; back <= code.size() && back <= LOOK_BACK; back++) {
        const Statement &step = code[code.size() - back];
        if (step.destination == temporary)
            return nullptr;
        if (step.op != OP_ADD || step.operands[0].variable != temporary || !step.operands[1].is_constant)
            continue;
        Kind kind = lowering.function->variables[step.destination].kind;
        bool is_current = kind == KIND_LOCAL || kind == KIND_PARAMETER;
        for (size_t later = code.size() - back + 1; later < code.size(); later++)
            is_current = is_current && !changes(lowering, code[later], step.destination);
        if (is_current)
            return &step;
    }
    return nullptr;
}

Pointer trace_pointer(Lowering &lowering, tree pointer) {
    Pointer result;
    int variable = operand_of(lowering, pointer).variable;
    if (variable == NONE)
        return result;
    for (;;) {
        const Statement *definition = current_definition(lowering, variable);
        if (!definition || !moves_pointer(lowering, *definition))
            break;
        if (definition->op == OP_ADD)
            add_scaled(lowering, result.offset, definition->operands[1], 1, DEEPEST_SUM);
        variable = definition->operands[0].variable;
    }
    bool is_temporary = lowering.function->variables[variable].kind == KIND_TEMPORARY;
    if (const Statement *step = is_temporary ? step_from(lowering, variable) : nullptr) {
        result.offset.constant -= (unsigned HOST_WIDE_INT)step->operands[1].value;
        variable = step->destination;
    }
    const Variable &source = lowering.function->variables[variable];
    result.object = object_held_by(lowering, source);
    if (!result.object && source.kind != KIND_TEMPORARY)
        result.base = variable;
    return result;
}

HOST_WIDE_INT signed_bytes(unsigned HOST_WIDE_INT bytes) {
    return sext_hwi((HOST_WIDE_INT)bytes, POINTER_SIZE);
}

bool is_zero(const Offset &offset) {
    return offset.terms.empty() && signed_bytes(offset.constant) == 0;
}

static Operand compute_wrapping(Lowering &lowering, Op op, tree type, const std::vector<Operand> &operands) {
    Operand result = compute(lowering, op, type, operands);
    lowering.function->variables[result.variable].overflow_undefined = false;
    return result;
}

/* The offset counted in elements, or absent when it may fall between two. It wraps where the bytes do. For a size that
 * is no power of two it wraps a little later, but by then the bytes have left every object. */
Operand element_index(Lowering &lowering, const Offset &offset, HOST_WIDE_INT element_size) {
    if (element_size <= 0 || signed_bytes(offset.constant) % element_size != 0)
        return {};
    for (const Term &term : offset.terms) {
        if (signed_bytes(term.factor) % element_size != 0)
            return {};
    }

    unsigned bits = POINTER_SIZE - floor_log2(element_size);
    tree type = build_nonstandard_integer_type(bits, 0);
    Operand index = constant_operand(signed_bytes(offset.constant) / element_size);
    for (const Term &term : offset.terms) {
        HOST_WIDE_INT factor = signed_bytes(term.factor) / element_size;
        Operand part = variable_operand(term.variable);
        if (factor != 1)
            part = compute_wrapping(lowering, OP_MUL, type, {part, constant_operand(factor)});
        else if (lowering.function->variables[term.variable].type.bits >= bits)
            part = compute_wrapping(lowering, OP_COPY, type, {part});
        bool is_first = index.is_constant && index.value == 0;
        index = is_first ? part : compute_wrapping(lowering, OP_ADD, type, {part, index});
    }
    return index;
}

} // namespace holdfast
