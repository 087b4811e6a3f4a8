/* Compiles a plan's expressions to GIMPLE. All arithmetic is unsigned, and `and` and `or` are real branches, because
 * GCC would draw conclusions about the program from any undefined behaviour in a check. */
#include "gcc-plugin/inject/inject.h"

#include "gcc-plugin/lower/lower.h"

namespace holdfast {

void append(const Cursor &cursor, gimple *statement) {
    gimple_set_location(statement, cursor.location);
    silence(statement);
    gimple_stmt_iterator end = gsi_last_bb(cursor.block);
    gsi_insert_after(&end, statement, GSI_NEW_STMT);
}

basic_block new_block_after(basic_block previous) {
    basic_block block = create_empty_bb(previous);
    if (current_loops)
        add_bb_to_loop(block, previous->loop_father);
    return block;
}

tree unsigned_type_of(Type type) {
    return build_nonstandard_integer_type(type.bits, 1);
}

tree exact_type_of(Type type) {
    return build_nonstandard_integer_type(type.bits, !type.is_signed);
}

static tree load(const Cursor &cursor, tree source) {
    tree result = create_tmp_reg(TYPE_MAIN_VARIANT(TREE_TYPE(source)));
    append(cursor, gimple_build_assign(result, source));
    return result;
}

static tree convert_to(const Cursor &cursor, tree type, tree value) {
    if (TREE_CODE(value) == INTEGER_CST)
        return wide_int_to_tree(type, wi::to_widest(value));
    if (useless_type_conversion_p(type, TREE_TYPE(value)))
        return value;
    tree result = create_tmp_reg(type);
    append(cursor, gimple_build_assign(result, NOP_EXPR, value));
    return result;
}

static tree operate(const Cursor &cursor, tree_code code, tree type, tree left, tree right) {
    left = convert_to(cursor, type, left);
    right = convert_to(cursor, type, right);
    tree result = create_tmp_reg(type);
    append(cursor, gimple_build_assign(result, code, left, right));
    return result;
}

/* Memory is read by the path that the program uses, so that its alignment and aliasing rules carry over. */
static tree read_memory(const Cursor &cursor, const Variable &variable, tree index) {
    tree start = innermost_of(variable.reference);
    if (TREE_CODE(start) != MEM_REF)
        return load(cursor, with_innermost(variable.reference, start, index));
    tree pointer = read_variable(cursor, variable.pointer);
    if (index && start == variable.reference) {
        tree bytes = operate(cursor, MULT_EXPR, sizetype, index, TYPE_SIZE_UNIT(TREE_TYPE(start)));
        tree element = create_tmp_reg(TYPE_MAIN_VARIANT(TREE_TYPE(pointer)));
        append(cursor, gimple_build_assign(element, POINTER_PLUS_EXPR, pointer, bytes));
        pointer = element;
    }
    start = copy_node(start);
    TREE_OPERAND(start, 0) = pointer;
    TREE_OPERAND(start, 1) = build_zero_cst(TREE_TYPE(TREE_OPERAND(start, 1)));
    return load(cursor, with_innermost(variable.reference, start, index));
}

tree read_variable(const Cursor &cursor, int number) {
    const Variable &variable = cursor.function->variables[number];
    if (variable.kind == KIND_ADDRESS)
        return load(cursor, build_fold_addr_expr(variable.decl));
    return variable.kind == KIND_MEMORY ? read_memory(cursor, variable, NULL_TREE) : variable.decl;
}

tree read_element(const Cursor &cursor, int array, tree index) {
    return read_memory(cursor, cursor.function->variables[array], index);
}

static tree as_number(const Cursor &cursor, tree value) {
    /* GCC would extend a pointer by its sign. */
    return POINTER_TYPE_P(TREE_TYPE(value)) ? convert_to(cursor, pointer_sized_int_node, value) : value;
}

static tree evaluate_exactly(const Cursor &cursor, const Expression &number) {
    return convert_to(cursor, exact_type_of(number.type), evaluate(cursor, number));
}

static tree evaluate_arithmetic(const Cursor &cursor, const Expression &number) {
    /* Division by a positive constant cannot overflow, and it alone depends on the sign. */
    bool divides = number.code == TRUNC_DIV_EXPR || number.code == TRUNC_MOD_EXPR;
    tree type = divides ? exact_type_of(number.type) : unsigned_type_of(number.type);
    tree left = evaluate(cursor, number.parts[0]);
    tree right = evaluate(cursor, number.parts[1]);
    return operate(cursor, number.code, type, left, right);
}

/* The number's bits, in the unsigned type of its width. */
tree evaluate(const Cursor &cursor, const Expression &number) {
    tree value = number.value;
    if (number.form == FORM_VARIABLE)
        value = as_number(cursor, read_variable(cursor, number.variable));
    else if (number.form == FORM_ELEMENT)
        value = as_number(cursor, read_element(cursor, number.variable, evaluate_exactly(cursor, number.parts[0])));
    else if (number.form == FORM_PAST)
        value = cursor.past;
    else if (number.form == FORM_RESULT)
        value = as_number(cursor, is_gimple_val(cursor.result) ? cursor.result : load(cursor, cursor.result));
    else if (number.form == FORM_WRAP)
        value = evaluate_exactly(cursor, number.parts[0]);
    else if (number.form == FORM_ARITHMETIC)
        value = evaluate_arithmetic(cursor, number);
    return convert_to(cursor, unsigned_type_of(number.type), value);
}

tree evaluate_for_display(const Cursor &cursor, const Expression &number) {
    return convert_to(cursor, long_long_unsigned_type_node, evaluate_exactly(cursor, number));
}

/* From level 2 on, -Wstrict-overflow reports every signed comparison that GCC can decide, silenced or not. Flipping the
 * sign bits gives an unsigned one with the same answer. */
static tree evaluate_side(const Cursor &cursor, const Expression &side) {
    if (!side.type.is_signed || warn_strict_overflow < 2)
        return evaluate_exactly(cursor, side);
    tree sign_bit = TYPE_MIN_VALUE(exact_type_of(side.type));
    return operate(cursor, BIT_XOR_EXPR, unsigned_type_of(side.type), evaluate(cursor, side), sign_bit);
}

static void branch_on_comparison(const Cursor &cursor, const Expression &comparison, basic_block if_true,
                                 basic_block if_false) {
    tree left = evaluate_side(cursor, comparison.parts[0]);
    tree right = evaluate_side(cursor, comparison.parts[1]);
    append(cursor, gimple_build_cond(comparison.code, left, right, NULL_TREE, NULL_TREE));
    make_edge(cursor.block, if_true, EDGE_TRUE_VALUE);
    make_edge(cursor.block, if_false, EDGE_FALSE_VALUE);
}

/* for (past = first; past != counter; past += step) if (!condition) goto if_false; */
static void branch_on_sweep(const Cursor &cursor, const Expression &sweep, basic_block if_true, basic_block if_false) {
    Cursor head = cursor;
    Cursor body = cursor;
    Cursor latch = cursor;
    head.block = new_block_after(cursor.block);
    body.block = new_block_after(head.block);
    latch.block = new_block_after(body.block);

    append(cursor, gimple_build_assign(cursor.past, evaluate_exactly(cursor, sweep.parts[0])));
    tree counter = evaluate_exactly(cursor, sweep.parts[1]);
    make_edge(cursor.block, head.block, EDGE_FALLTHRU);

    append(head, gimple_build_cond(NE_EXPR, cursor.past, counter, NULL_TREE, NULL_TREE));
    make_edge(head.block, body.block, EDGE_TRUE_VALUE);
    make_edge(head.block, if_true, EDGE_FALSE_VALUE);

    branch_on(body, sweep.parts[3], latch.block, if_false);

    tree next = operate(latch, PLUS_EXPR, unsigned_type_of(sweep.type), cursor.past, evaluate(latch, sweep.parts[2]));
    append(latch, gimple_build_assign(cursor.past, convert_to(latch, TREE_TYPE(cursor.past), next)));
    make_edge(latch.block, head.block, EDGE_FALLTHRU);
}

/* Ends the cursor's block, which must have no successor yet. */
void branch_on(const Cursor &cursor, const Expression &condition, basic_block if_true, basic_block if_false) {
    if (condition.form == FORM_COMPARISON) {
        branch_on_comparison(cursor, condition, if_true, if_false);
        return;
    }
    if (condition.form == FORM_SWEEP) {
        branch_on_sweep(cursor, condition, if_true, if_false);
        return;
    }
    bool needs_all = condition.form == FORM_AND;
    Cursor current = cursor;
    for (const Expression &part : condition.parts) {
        basic_block next = new_block_after(current.block);
        branch_on(current, part, needs_all ? next : if_true, needs_all ? if_false : next);
        current.block = next;
    }
    make_edge(current.block, needs_all ? if_true : if_false, EDGE_FALLTHRU);
}

} // namespace holdfast
