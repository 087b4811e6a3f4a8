/* Some variables, such as a variable-length array's size and address, are SSA names already. GCC stops with an internal
 * error if one is read where a path has not set it, so the plan's word is not taken for that. */
#include "gcc-plugin/inject/inject.h"

namespace holdfast {

static bool is_set_at_start(basic_block start, const gimple *definition) {
    std::set<basic_block> seen = {start};
    std::vector<basic_block> pending = {start};
    while (!pending.empty()) {
        basic_block block = pending.back();
        pending.pop_back();
        if (block->index == ENTRY_BLOCK)
            return false;
        for (edge link : block->preds) {
            if (link->src != gimple_bb(definition) && seen.insert(link->src).second)
                pending.push_back(link->src);
        }
    }
    return true;
}

/* Of the variable, and of the pointers that it is read through. */
static std::vector<const gimple *> definitions_for(const Function &function, int variable) {
    std::vector<const gimple *> definitions;
    for (; variable != NONE; variable = function.variables[variable].pointer) {
        tree name = function.variables[variable].decl;
        if (name && TREE_CODE(name) == SSA_NAME)
            definitions.push_back(SSA_NAME_DEF_STMT(name));
    }
    return definitions;
}

bool needs_unset_temporary(const Function &function, int variable, Point point) {
    basic_block block = function.blocks[point.from].source;
    for (const gimple *definition : definitions_for(function, variable)) {
        bool is_set_in_block = point.to != NONE && gimple_bb(definition) == block;
        if (!is_set_in_block && !is_set_at_start(block, definition))
            return true;
    }
    return false;
}

bool needs_unset_temporary(const Function &function, int variable, gimple *before) {
    for (const gimple *definition : definitions_for(function, variable)) {
        const gimple *earlier = nullptr;
        gimple_stmt_iterator at = gsi_for_stmt(before);
        for (gsi_prev(&at); !gsi_end_p(at) && earlier != definition; gsi_prev(&at))
            earlier = gsi_stmt(at);
        if (earlier != definition && !is_set_at_start(gimple_bb(before), definition))
            return true;
    }
    return false;
}

} // namespace holdfast
