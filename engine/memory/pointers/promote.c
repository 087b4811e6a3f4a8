/* Rewrites a function so that each promoted pointer has an index, and each access goes to its column's array. */
#include "engine/memory/pointers/pointers.h"
#include "engine/memory/pointers/promotion.h"

#include <string.h>

typedef struct {
    Promotion *promotion;
    Function *function;
    StatementList source, code; /* of one block */
    int position;
    Site site;
} Rewriter;

static const Column *column_of(const Promotion *promotion, int variable) {
    int number = variable >= 0 ? promotion->column_of[variable] : NONE;
    return number == NONE ? NULL : &promotion->columns.at[number];
}

/* NONE unless the operand is a pointer whose root has a column. */
static int promoted_root(const Promotion *promotion, int variable) {
    int root = variable >= 0 ? promotion->pointers[variable].root : NONE;
    EACH(column, promotion->columns) {
        if (column->root == root)
            return root;
    }
    return NONE;
}

/* Whether the source could write `p - a` wherever `p` is in scope. C subtracts only pointers to one type. */
static bool can_be_subtracted(const Variable *pointer, const Variable *root) {
    bool are_in_sight = pointer->name && root->name && pointer->frame == root->frame && root->scope_first == NONE;
    return are_in_sight && pointer->stride == root->stride && strcmp(pointer->pointee, root->pointee) == 0;
}

/* A fact is shown only if it can speak of the index as the source would. */
static Variable index_for(const Promotion *promotion, const Variable *pointer, const Variable *root) {
    Variable index = variable_new(pointer->name ? VARIABLE_LOCAL : VARIABLE_TEMPORARY, (Type){64, .is_signed = true});
    index.no_overflow = index.hidden = index.approximate = true;
    index.name = pointer->name;
    index.frame = hidden_frame(promotion->function);
    if (can_be_subtracted(pointer, root)) {
        index.name = arena_format("(%s - %s)", pointer->name, root->name);
        index.frame = pointer->frame;
        index.scope_first = pointer->scope_first;
        index.scope_last = pointer->scope_last;
    }
    return index;
}

static void add_indexes(Promotion *promotion) {
    for (int v = 0; v < promotion->variable_count; v++) {
        int root = promoted_root(promotion, v);
        if (root == NONE || !promotion->pointers[v].moves)
            continue;
        Variable index = index_for(promotion, variable_of(promotion, v), variable_of(promotion, root));
        promotion->pointers[v].index = function_add_variable(promotion->function, index);
    }
}

static bool relates_operands(const Statement *statement) {
    return statement->op == OP_SUB || (statement->op >= OP_EQ && statement->op <= OP_GE);
}

static void note_strangers(Promotion *promotion) {
    EACH(block, promotion->function->blocks) {
        EACH(statement, block->code) {
            for (int side = 0; side < 2 && relates_operands(statement); side++) {
                int root = promoted_root(promotion, statement->operands.at[side].variable);
                int other = statement->operands.at[!side].variable;
                if (root != NONE && other >= 0 && promoted_root(promotion, other) != root)
                    promotion->pointers[root].meets_stranger = true;
            }
        }
    }
}

static Operand index_of(const Promotion *promotion, int pointer) {
    int index = promotion->pointers[pointer].index;
    return index == NONE ? constant_operand(0) : operand_of(index);
}

static Operand append(Rewriter *rewriter, Op op, Operand x, Operand y) {
    return append_operation(rewriter->function, &rewriter->code, rewriter->site, op, 64, x, y);
}

static Operand sum(Rewriter *rewriter, Operand x, Operand y) {
    if (x.variable == OPERAND_CONSTANT && x.constant == 0)
        return y;
    return append(rewriter, OP_ADD, x, y);
}

static void append_changed(Rewriter *rewriter, Statement statement, Op op, Operand x, Operand y) {
    statement.op = op;
    statement.operands = (OperandList){0};
    PUSH(statement.operands, x);
    PUSH(statement.operands, y);
    PUSH(rewriter->code, statement);
}

static void append_arbitrary(Rewriter *rewriter, int target, Origin origin) {
    Statement any = synthetic_statement(OP_ANY, target, rewriter->site);
    any.origin = origin;
    PUSH(rewriter->code, any);
}

/* The pointer is worked out from its index, so that a loop which only walks it no longer carries it. But `p < end`
 * needs `p` as a counter when `end` has no index, and then the pointer goes on as before. */
static void move_pointer(Rewriter *rewriter, Statement statement) {
    Promotion *promotion = rewriter->promotion;
    Pointer pointer = promotion->pointers[statement.target];
    if (statement.op == OP_ANY) {
        PUSH(rewriter->code, statement);
        append_arbitrary(rewriter, pointer.index, ORIGIN_APPROX);
        return;
    }
    int step = variable_of(promotion, pointer.root)->stride;
    Operand index = index_of(promotion, statement.operands.at[0].variable);
    if (statement.op == OP_ADD)
        index = sum(rewriter, index,
                    offset_in_elements(rewriter->function, rewriter->source, rewriter->position,
                                       statement.operands.at[1], step, &rewriter->code));
    PUSH(rewriter->code, synthetic_copy(pointer.index, index, rewriter->site));
    if (promotion->pointers[pointer.root].meets_stranger) {
        PUSH(rewriter->code, statement);
        return;
    }
    Operand bytes = append(rewriter, OP_MUL, operand_of(pointer.index), constant_operand(step));
    append_changed(rewriter, statement, OP_ADD, operand_of(pointer.root), bytes);
}

/* Other pointers may outlive the scope of their root, so it keeps its value. */
static void set_root(Rewriter *rewriter, Statement statement) {
    Promotion *promotion = rewriter->promotion;
    if (statement.op == OP_ANY && statement.origin == ORIGIN_UNINIT)
        return;
    effects_append(promotion, statement, NULL, &rewriter->code);
    if (!is_entry_value(rewriter->function, statement.target))
        return;
    EACH(column, promotion->columns) {
        if (column->root == statement.target)
            append_arbitrary(rewriter, column->array, ORIGIN_INPUT);
    }
    int index = promotion->pointers[statement.operands.at[0].variable].index;
    if (index != NONE)
        PUSH(rewriter->code, synthetic_copy(index, constant_operand(0), rewriter->site));
}

/* False unless it compares or subtracts two pointers with one promoted root. */
static bool relate_pointers(Rewriter *rewriter, Statement statement) {
    const Promotion *promotion = rewriter->promotion;
    if (!relates_operands(&statement))
        return false;
    int first = statement.operands.at[0].variable;
    int second = statement.operands.at[1].variable;
    int root = promoted_root(promotion, first);
    if (root == NONE || root != promoted_root(promotion, second))
        return false;
    if (statement.op == OP_SUB) {
        Operand elements = append(rewriter, OP_SUB, index_of(promotion, first), index_of(promotion, second));
        append_changed(rewriter, statement, OP_MUL, elements, constant_operand(variable_of(promotion, root)->stride));
    } else {
        append_changed(rewriter, statement, statement.op, index_of(promotion, first), index_of(promotion, second));
    }
    return true;
}

/* The index in its column of what a statement accesses under the name `variable`. */
static Operand element_accessed(Rewriter *rewriter, const Statement *statement, int variable) {
    const Promotion *promotion = rewriter->promotion;
    Operand index = index_of(promotion, pointer_to(variable_of(promotion, variable)));
    return statement->op == OP_COPY ? index : sum(rewriter, index, statement->operands.at[1]);
}

/* Inlining copies memory from one name to another. A column needs none of that, and its other names go out of use. */
static void hand_over(Rewriter *rewriter, Statement copy) {
    const Promotion *promotion = rewriter->promotion;
    int source = copy.operands.at[0].variable;
    const Column *from = column_of(promotion, source);
    const Column *to = column_of(promotion, copy.target);
    if (to && (to == from || to->array != copy.target))
        return;
    if (from && from->array != source)
        append_arbitrary(rewriter, copy.target, ORIGIN_APPROX);
    else
        PUSH(rewriter->code, copy);
}

/* Returns the column that the statement stores to, if any. */
static const Column *rewrite(Rewriter *rewriter, Statement statement, const Column *stored) {
    Promotion *promotion = rewriter->promotion;
    Op op = statement.op;
    int source = op == OP_COPY || op == OP_LOAD ? statement.operands.at[0].variable : NONE;
    const Column *read = column_of(promotion, source);
    const Column *written = op == OP_COPY || op == OP_STORE ? column_of(promotion, statement.target) : NULL;
    if (op == OP_COPY && statement.synthetic && (read || written)) {
        hand_over(rewriter, statement);
    } else if (read) {
        append_changed(rewriter, statement, OP_LOAD, operand_of(read->array),
                       element_accessed(rewriter, &statement, source));
    } else if (written) {
        Statement store = statement;
        store.target = written->array;
        append_changed(rewriter, store, OP_STORE, statement.operands.at[0],
                       element_accessed(rewriter, &statement, statement.target));
        effects_of_store(promotion, written, &statement, &rewriter->code);
        return written;
    } else if (statement.target != NONE && promoted_root(promotion, statement.target) == statement.target) {
        set_root(rewriter, statement);
    } else if (statement.target != NONE && promotion->pointers[statement.target].index != NONE) {
        move_pointer(rewriter, statement);
    } else if (!relate_pointers(rewriter, statement)) {
        effects_append(promotion, statement, stored, &rewriter->code);
    }
    return NULL;
}

static void rewrite_block(Promotion *promotion, Block *block) {
    Rewriter rewriter = {promotion, promotion->function, block->code, .position = 0};
    const Column *stored = NULL;
    for (; rewriter.position < block->code.count; rewriter.position++) {
        rewriter.site = block->code.at[rewriter.position].site;
        stored = rewrite(&rewriter, block->code.at[rewriter.position], stored);
    }
    block->code = rewriter.code;
}

/* A name that has gone out of use must not make a run take its pointer for a second way to the column. */
static void retire_other_names(Promotion *promotion) {
    for (int v = 0; v < promotion->variable_count; v++) {
        const Column *column = column_of(promotion, v);
        if (column && column->array != v)
            *variable_of(promotion, v) = variable_new(variable_of(promotion, v)->kind, column->type);
    }
}

bool promote_pointers(Function *function) {
    Function copy = *function;
    UNSHARE(copy.variables);
    UNSHARE(copy.groups);
    UNSHARE(copy.blocks);
    EACH(block, copy.blocks)
        UNSHARE(block->code);
    copy.frame_count++;
    Promotion promotion = {.function = &copy};
    roots_add_for_parameters(&copy);
    promotion.pointers = roots_find(&copy);
    promotion.variable_count = copy.variables.count;
    promotion.column_of = NEW(int, promotion.variable_count);
    columns_find(&promotion);
    if (promotion.columns.count == 0)
        return false;
    const Flow *flow = flow_find_loops(&copy);
    if (!promotion_is_needed(&promotion, flow))
        return false;
    add_indexes(&promotion);
    note_strangers(&promotion);
    EACH(block, flow->order)
        rewrite_block(&promotion, &copy.blocks.at[*block]);
    retire_other_names(&promotion);
    *function = copy;
    return true;
}
