/* Numbers a function's nested scopes in preorder, so that the scopes in which a variable is visible form a range.
 * GIMPLE has no statement for the end of a register's lifetime; a step out of its range stands for one. */
#include "gcc-plugin/lower/lower.h"

namespace holdfast {

/* GCC turns a VLA into a pointer to stack space, and records `*pointer` as the array's value. */
static void note_variable_array(Scopes &scopes, tree decl) {
    if (!VAR_P(decl) || !DECL_HAS_VALUE_EXPR_P(decl) || TREE_CODE(TREE_TYPE(decl)) != ARRAY_TYPE)
        return;
    tree value = DECL_VALUE_EXPR(decl);
    bool is_dereference = TREE_CODE(value) == INDIRECT_REF || TREE_CODE(value) == MEM_REF;
    if (is_dereference && VAR_P(TREE_OPERAND(value, 0)))
        scopes.variable_arrays[TREE_OPERAND(value, 0)] = decl;
}

static bool declares_variable(tree block) {
    for (tree decl = BLOCK_VARS(block); decl; decl = DECL_CHAIN(decl)) {
        if (VAR_P(decl) && source_name(decl))
            return true;
    }
    return false;
}

/* A BLOCK without variables shares its parent's number, since debug options decide whether GCC keeps it. */
static void number_block(Scopes &scopes, tree block, int parent, int &last) {
    int number = parent != NONE && !declares_variable(block) ? parent : ++last;
    scopes.numbers[block] = number;
    if (number != parent) {
        scopes.parents.push_back(parent);
        scopes.lasts.push_back(number);
    }
    for (tree inner = BLOCK_SUBBLOCKS(block); inner; inner = BLOCK_CHAIN(inner))
        number_block(scopes, inner, number, last);
    scopes.lasts[number] = last;
    for (tree decl = BLOCK_VARS(block); decl; decl = DECL_CHAIN(decl)) {
        note_variable_array(scopes, decl);
        if (parent != NONE)
            scopes.ranges[decl] = Scope{number, last};
    }
}

Scopes number_scopes(tree function_decl) {
    Scopes scopes;
    tree outermost = DECL_INITIAL(function_decl);
    int last = NONE;
    if (outermost && TREE_CODE(outermost) == BLOCK)
        number_block(scopes, outermost, NONE, last);
    return scopes;
}

int scope_of(const Scopes &scopes, const gimple *statement) {
    enum gimple_code code = gimple_code(statement);
    if (code == GIMPLE_DEBUG || code == GIMPLE_LABEL || code == GIMPLE_PREDICT || code == GIMPLE_NOP)
        return NONE;
    auto found = scopes.numbers.find(gimple_block(statement));
    return found == scopes.numbers.end() ? NONE : found->second;
}

static int last_scope_in(const Scopes &scopes, basic_block block) {
    for (gimple_stmt_iterator at = gsi_last_bb(block); !gsi_end_p(at); gsi_prev(&at)) {
        int scope = scope_of(scopes, gsi_stmt(at));
        if (scope != NONE)
            return scope;
    }
    return NONE;
}

/* The scopes of the statements that can run just before `block`. Computed gotos are left out: each target of an
 * interpreter's dispatch would end the life of every other one's locals. */
std::set<int> scopes_before(const Scopes &scopes, basic_block block) {
    std::set<int> found;
    std::set<basic_block> seen;
    std::vector<basic_block> pending = {block};
    while (!pending.empty()) {
        basic_block next = pending.back();
        pending.pop_back();
        for (edge incoming : next->preds) {
            if ((incoming->flags & EDGE_ABNORMAL) || incoming->src->index == ENTRY_BLOCK ||
                !seen.insert(incoming->src).second)
                continue;
            int scope = last_scope_in(scopes, incoming->src);
            if (scope == NONE)
                pending.push_back(incoming->src);
            else
                found.insert(scope);
        }
    }
    return found;
}

} // namespace holdfast
