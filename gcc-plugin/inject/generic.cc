/* Constructors for GENERIC trees, and the steps that add a new function to a file that has already been parsed. */
#include "gcc-plugin/inject/generic.h"

namespace holdfast {

/* Warnings about sizes, such as -Wstack-usage, cannot be silenced except by standing in a system header. Line 0 keeps
 * it out of the debug information. */
static location_t quiet_location() {
    static location_t location = UNKNOWN_LOCATION;
    if (location == UNKNOWN_LOCATION) {
        linemap_add(line_table, LC_ENTER, /*sysp=*/1, "<built-in>", 0);
        location = linemap_line_start(line_table, 0, 1);
        linemap_add(line_table, LC_LEAVE, /*sysp=*/0, nullptr, 0);
    }
    return location;
}

static tree new_declaration(tree_code code, const char *name, tree type) {
    /* -Wlarger-than goes by the current location. */
    location_t previous = input_location;
    input_location = quiet_location();
    tree decl = build_decl(input_location, code, name ? get_identifier(name) : NULL_TREE, type);
    input_location = previous;
    DECL_ARTIFICIAL(decl) = 1;
    DECL_IGNORED_P(decl) = 1;
    TREE_USED(decl) = 1;
    silence(decl);
    return decl;
}

static tree without_optimisation() {
    gcc_options options = global_options;
    options.x_optimize = 0;
    options.x_optimize_size = 0;
    options.x_optimize_debug = 0;
    return build_optimization_node(&options, &global_options_set);
}

tree declare_function(const char *name, const std::vector<tree> &parameter_types) {
    std::vector<tree> types = parameter_types;
    tree decl = new_declaration(FUNCTION_DECL, name,
                                build_function_type_array(void_type_node, (int)types.size(), types.data()));
    TREE_STATIC(decl) = 1;
    DECL_FUNCTION_SPECIFIC_OPTIMIZATION(decl) = without_optimisation();
    DECL_RESULT(decl) = new_declaration(RESULT_DECL, nullptr, void_type_node);
    DECL_CONTEXT(DECL_RESULT(decl)) = decl;
    DECL_INITIAL(decl) = make_node(BLOCK);
    BLOCK_SUPERCONTEXT(DECL_INITIAL(decl)) = decl;

    tree *link = &DECL_ARGUMENTS(decl);
    for (tree type : types) {
        *link = new_declaration(PARM_DECL, nullptr, type);
        DECL_ARG_TYPE(*link) = type;
        DECL_CONTEXT(*link) = decl;
        link = &DECL_CHAIN(*link);
    }
    return decl;
}

std::vector<tree> begin_function(tree decl) {
    std::vector<tree> parameters;
    for (tree parameter = DECL_ARGUMENTS(decl); parameter; parameter = DECL_CHAIN(parameter))
        parameters.push_back(parameter);
    push_struct_function(decl);
    cfun->function_end_locus = quiet_location();
    return parameters;
}

void end_function(tree body) {
    tree decl = cfun->decl;
    tree block = DECL_INITIAL(decl);
    DECL_SAVED_TREE(decl) = build3(BIND_EXPR, void_type_node, BLOCK_VARS(block), body, block);
    gimplify_function_tree(decl);
    pop_cfun();
    cgraph_node::add_new_function(decl, false);
    /* Let GCC drop it if it proves every check. */
    cgraph_node::get(decl)->force_output = false;
}

tree new_local(tree type) {
    tree decl = new_declaration(VAR_DECL, nullptr, type);
    tree block = DECL_INITIAL(cfun->decl);
    DECL_CONTEXT(decl) = cfun->decl;
    TREE_ADDRESSABLE(decl) = TREE_CODE(type) == ARRAY_TYPE;
    DECL_CHAIN(decl) = BLOCK_VARS(block);
    BLOCK_VARS(block) = decl;
    return decl;
}

tree new_static(tree type, const char *name) {
    tree decl = new_declaration(VAR_DECL, name, type);
    TREE_STATIC(decl) = 1;
    TREE_ADDRESSABLE(decl) = 1;
    varpool_node::add(decl);
    varpool_node::get(decl)->analyze();
    return decl;
}

tree optional_function(const char *name, tree type) {
    tree pointer_type = build_pointer_type(type);
    /* A second, weak declaration would weaken the program's own reference, or bind to its private namesake. */
    if (symtab_node *known = symtab_node::get_for_asmname(get_identifier(name))) {
        bool is_usable = TREE_CODE(known->decl) == FUNCTION_DECL && TREE_PUBLIC(known->decl);
        return is_usable ? fold_convert(pointer_type, build_fold_addr_expr(known->decl)) : build_zero_cst(pointer_type);
    }
    tree decl = build_fn_decl(name, type);
    DECL_IGNORED_P(decl) = 1;
    DECL_VISIBILITY(decl) = VISIBILITY_DEFAULT;
    DECL_VISIBILITY_SPECIFIED(decl) = 1;
    declare_weak(decl);
    cgraph_node::get_create(decl);
    return build_fold_addr_expr(decl);
}

tree call(tree function, const std::vector<tree> &arguments) {
    tree type = TREE_TYPE(TREE_TYPE(function));
    std::vector<tree> converted;
    tree parameter = TYPE_ARG_TYPES(type);
    for (tree argument : arguments) {
        converted.push_back(fold_convert(TREE_VALUE(parameter), argument));
        parameter = TREE_CHAIN(parameter);
    }
    return build_call_array(TREE_TYPE(type), function, (int)converted.size(), converted.data());
}

tree set(tree target, tree value) {
    return build2(MODIFY_EXPR, void_type_node, target, fold_convert(TREE_TYPE(target), value));
}

tree set(tree target, HOST_WIDE_INT value) {
    return set(target, build_int_cst(TREE_TYPE(target), value));
}

tree apply(tree_code code, tree left, tree right) {
    if (code == POINTER_PLUS_EXPR)
        return fold_build_pointer_plus(left, right);
    tree type = TREE_CODE_CLASS(code) == tcc_comparison ? boolean_type_node : TREE_TYPE(left);
    return build2(code, type, left, fold_convert(TREE_TYPE(left), right));
}

tree apply(tree_code code, tree left, HOST_WIDE_INT right) {
    return apply(code, left, build_int_cst(code == POINTER_PLUS_EXPR ? sizetype : TREE_TYPE(left), right));
}

tree update(tree_code code, tree target, HOST_WIDE_INT right) {
    return set(target, apply(code, target, right));
}

tree element(tree array, tree index) {
    return build4(ARRAY_REF, TREE_TYPE(TREE_TYPE(array)), array, index, NULL_TREE, NULL_TREE);
}

tree sequence(const std::vector<tree> &statements) {
    tree result = build_empty_stmt(UNKNOWN_LOCATION);
    for (tree statement : statements)
        result = build2(COMPOUND_EXPR, void_type_node, result, statement);
    return result;
}

tree when(tree condition, tree then, tree otherwise) {
    if (TREE_CODE(TREE_TYPE(condition)) != BOOLEAN_TYPE)
        condition = apply(NE_EXPR, condition, build_zero_cst(TREE_TYPE(condition)));
    return build3(COND_EXPR, void_type_node, condition, then, otherwise);
}

tree repeat_while(tree condition, tree body) {
    tree test = build1(EXIT_EXPR, void_type_node, invert_truthvalue(condition));
    return build1(LOOP_EXPR, void_type_node, sequence({test, body}));
}

tree leave() {
    return build1(RETURN_EXPR, void_type_node, NULL_TREE);
}

} // namespace holdfast
