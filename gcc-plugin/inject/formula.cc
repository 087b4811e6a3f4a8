/* Compiles a model's assertion as C would evaluate it, except that where C's result is undefined (an overflow, a zero
 * divisor, a bad shift) the check passes. engine/llm/formula/meaning.c is its twin for the solver. */
#include "gcc-plugin/inject/inject.h"

namespace holdfast {

struct Compiler {
    Cursor cursor;
    basic_block passed;
};

static tree assigned(Compiler &compiler, tree type, tree_code code, tree first, tree second = NULL_TREE) {
    tree result = create_tmp_reg(type);
    silence(result);
    append(compiler.cursor,
           second ? gimple_build_assign(result, code, first, second) : gimple_build_assign(result, code, first));
    return result;
}

static tree converted(Compiler &compiler, tree type, tree value) {
    return assigned(compiler, type, NOP_EXPR, value);
}

/* Goes on in a new block when the comparison is false. */
static void jump_if(Compiler &compiler, tree_code code, tree left, tree right, basic_block target) {
    basic_block next = new_block_after(compiler.cursor.block);
    append(compiler.cursor, gimple_build_cond(code, left, right, NULL_TREE, NULL_TREE));
    make_edge(compiler.cursor.block, target, EDGE_TRUE_VALUE);
    make_edge(compiler.cursor.block, next, EDGE_FALSE_VALUE);
    compiler.cursor.block = next;
}

static void pass_if(Compiler &compiler, tree_code code, tree left, HOST_WIDE_INT right) {
    jump_if(compiler, code, left, build_int_cst(TREE_TYPE(left), right), compiler.passed);
}

static tree exactly(Compiler &compiler, tree_code code, tree type, tree left, tree right) {
    internal_fn function = code == PLUS_EXPR    ? IFN_ADD_OVERFLOW
                           : code == MINUS_EXPR ? IFN_SUB_OVERFLOW
                                                : IFN_MUL_OVERFLOW;
    tree both = create_tmp_reg(build_complex_type(type));
    gcall *call = gimple_build_call_internal(function, 2, left, right);
    gimple_call_set_lhs(call, both);
    append(compiler.cursor, call);
    pass_if(compiler, NE_EXPR, assigned(compiler, type, IMAGPART_EXPR, build1(IMAGPART_EXPR, type, both)), 0);
    return assigned(compiler, type, REALPART_EXPR, build1(REALPART_EXPR, type, both));
}

static tree divide(Compiler &compiler, tree_code code, tree type, tree left, tree right) {
    pass_if(compiler, EQ_EXPR, right, 0);
    if (!TYPE_UNSIGNED(type)) {
        tree not_least = assigned(compiler, type, BIT_XOR_EXPR, left, TYPE_MIN_VALUE(type));
        tree not_minus_one = assigned(compiler, type, BIT_NOT_EXPR, right);
        pass_if(compiler, EQ_EXPR, assigned(compiler, type, BIT_IOR_EXPR, not_least, not_minus_one), 0);
    }
    return assigned(compiler, type, code, left, right);
}

static tree shift(Compiler &compiler, tree_code code, tree type, tree left, tree count) {
    count = converted(compiler, unsigned_type_for(TREE_TYPE(count)), count);
    pass_if(compiler, GE_EXPR, count, TYPE_PRECISION(type));
    tree working = code == LSHIFT_EXPR ? unsigned_type_for(type) : type;
    tree shifted = assigned(compiler, working, code, converted(compiler, working, left),
                            converted(compiler, unsigned_type_node, count));
    return converted(compiler, type, shifted);
}

static tree compile(Compiler &compiler, const Formula &formula);

static tree choose(Compiler &compiler, const Formula &formula) {
    tree condition = compile(compiler, formula.parts[0]);
    tree result = create_tmp_reg(exact_type_of(formula.type));
    basic_block joined = new_block_after(compiler.cursor.block);
    basic_block otherwise = new_block_after(compiler.cursor.block);
    jump_if(compiler, EQ_EXPR, condition, build_zero_cst(TREE_TYPE(condition)), otherwise);
    for (size_t arm = 1; arm <= 2; arm++) {
        tree value = converted(compiler, TREE_TYPE(result), compile(compiler, formula.parts[arm]));
        append(compiler.cursor, gimple_build_assign(result, value));
        make_edge(compiler.cursor.block, joined, EDGE_FALLTHRU);
        compiler.cursor.block = arm == 1 ? otherwise : joined;
    }
    return result;
}

static tree compare(Compiler &compiler, tree_code code, tree left, tree right) {
    tree type = TREE_TYPE(left);
    right = converted(compiler, type, right);
    /* -Wstrict-overflow reports signed comparisons, silenced or not. With the sign bits flipped they are unsigned. */
    if (!TYPE_UNSIGNED(type) && warn_strict_overflow >= 2) {
        left = converted(compiler, unsigned_type_for(type),
                         assigned(compiler, type, BIT_XOR_EXPR, left, TYPE_MIN_VALUE(type)));
        right = converted(compiler, unsigned_type_for(type),
                          assigned(compiler, type, BIT_XOR_EXPR, right, TYPE_MIN_VALUE(type)));
    }
    return assigned(compiler, boolean_type_node, code, left, right);
}

static tree compile(Compiler &compiler, const Formula &formula) {
    tree type = exact_type_of(formula.type);
    tree_code code = formula.code;
    if (code == INTEGER_CST)
        return wide_int_to_tree(type, wi::to_widest(formula.value));
    if (code == VAR_DECL)
        return converted(compiler, type, read_variable(compiler.cursor, formula.variable));
    if (code == COND_EXPR)
        return choose(compiler, formula);
    tree left = compile(compiler, formula.parts[0]);
    if (formula.parts.size() == 1)
        return converted(compiler, type,
                         code == ARRAY_REF ? read_element(compiler.cursor, formula.variable, left) : left);
    tree right = compile(compiler, formula.parts[1]);
    if (TREE_CODE_CLASS(code) == tcc_comparison)
        return converted(compiler, type, compare(compiler, code, left, right));
    if (code == LSHIFT_EXPR || code == RSHIFT_EXPR)
        return shift(compiler, code, type, left, right);
    bool may_overflow = code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR;
    if (may_overflow && (formula.type.is_signed || formula.type.is_pointer))
        return exactly(compiler, code, type, left, right);
    left = converted(compiler, type, left);
    right = converted(compiler, type, right);
    bool divides = code == TRUNC_DIV_EXPR || code == TRUNC_MOD_EXPR;
    return divides ? divide(compiler, code, type, left, right) : assigned(compiler, type, code, left, right);
}

void branch_on_formula(const Cursor &cursor, const Formula &formula, basic_block if_true, basic_block if_false) {
    Compiler compiler = {cursor, if_true};
    pass_if(compiler, NE_EXPR, compile(compiler, formula), 0);
    make_edge(compiler.cursor.block, if_false, EDGE_FALLTHRU);
}

} // namespace holdfast
