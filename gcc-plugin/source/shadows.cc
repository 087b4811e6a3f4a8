/* Finds the names that do not mean the same throughout a function. A fact is written with its variables' names, so one
 * that has such a name cannot be put into the source on trust. */
#include "gcc-plugin/source/source.h"

#include "gcc-plugin/lower/objects.h"

namespace holdfast {

typedef std::multiset<std::string> Names;

/* A static variable of an inner block counts too: the IR has it everywhere, and the text does not. */
static void visit_scope(Function &function, tree declarations, tree blocks, bool is_inner, Names &visible) {
    std::vector<Names::iterator> declared;
    for (tree decl = declarations; decl; decl = DECL_CHAIN(decl)) {
        const char *name = source_name(decl);
        if (!name)
            continue;
        if (visible.count(name) != 0 || (is_inner && VAR_P(decl) && is_global_var(decl)))
            function.ambiguous.insert(name);
        declared.push_back(visible.insert(name));
    }
    for (tree block = blocks; block; block = BLOCK_CHAIN(block))
        visit_scope(function, BLOCK_VARS(block), BLOCK_SUBBLOCKS(block), block != DECL_INITIAL(function.node->decl),
                    visible);
    for (Names::iterator name : declared)
        visible.erase(name);
}

void find_ambiguous_names(std::vector<Function> &functions) {
    Names globals;
    varpool_node *node = nullptr;
    FOR_EACH_VARIABLE(node) {
        if (source_name(node->decl) && !decl_function_context(node->decl))
            globals.insert(source_name(node->decl));
    }
    for (Function &function : functions) {
        tree decl = function.node->decl;
        if (!function.skipped && DECL_INITIAL(decl) && TREE_CODE(DECL_INITIAL(decl)) == BLOCK)
            visit_scope(function, DECL_ARGUMENTS(decl), DECL_INITIAL(decl), false, globals);
    }
}

} // namespace holdfast
