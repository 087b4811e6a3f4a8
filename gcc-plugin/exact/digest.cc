/* The digests by which a comparison tells that a function, or an object's first value, has not changed.
 *
 * A new field moves those after it, but `s->count++` still does what it did. So fields go by name, and a struct's
 * layout counts only in a function that also sees the struct as something else, such as bytes. */
#include "gcc-plugin/exact/exact.h"

namespace holdfast {

static void add_layout(Description &description, tree type) {
    type = strip_array_types(type);
    if (!RECORD_OR_UNION_TYPE_P(type))
        return;
    Description layout;
    describe_type(layout, type);
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field)) {
        if (TREE_CODE(field) != FIELD_DECL)
            continue;
        describe_tree(layout, field);
        add_layout(layout, TREE_TYPE(field));
    }
    description.text += layout.text;
}

static tree pointee_of(tree type) {
    return POINTER_TYPE_P(type) ? TYPE_MAIN_VARIANT(TREE_TYPE(type)) : void_type_node;
}

static void note_conversion(Description &description, tree from, tree to) {
    if (pointee_of(from) == pointee_of(to))
        return;
    add_layout(description, pointee_of(from));
    add_layout(description, pointee_of(to));
}

static tree note_puns(tree *node, int *, void *context) {
    Description &description = *static_cast<Description *>(context);
    tree whole = handled_component_p(*node) ? TREE_TYPE(TREE_OPERAND(*node, 0)) : NULL_TREE;
    if (whole &&
        (TREE_CODE(whole) == UNION_TYPE || (TREE_CODE(*node) != COMPONENT_REF && TREE_CODE(*node) != ARRAY_REF)))
        add_layout(description, whole);
    if (TREE_CODE(*node) == MEM_REF &&
        pointee_of(TREE_TYPE(TREE_OPERAND(*node, 0))) != TYPE_MAIN_VARIANT(TREE_TYPE(*node))) {
        add_layout(description, pointee_of(TREE_TYPE(TREE_OPERAND(*node, 0))));
        add_layout(description, TREE_TYPE(*node));
    }
    return NULL_TREE;
}

static void note_conversions_of_call(Description &description, gcall *call) {
    tree signature = gimple_call_fntype(call);
    tree formal = signature ? TYPE_ARG_TYPES(signature) : NULL_TREE;
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        note_conversion(description, TREE_TYPE(gimple_call_arg(call, i)), formal ? TREE_VALUE(formal) : ptr_type_node);
        formal = formal ? TREE_CHAIN(formal) : formal;
    }
    if (gimple_call_lhs(call))
        note_conversion(description, gimple_call_return_type(call), TREE_TYPE(gimple_call_lhs(call)));
}

static void note_layouts(Description &description, gimple *statement) {
    for (unsigned i = 0; i < gimple_num_ops(statement); i++)
        walk_tree(gimple_op_ptr(statement, i), note_puns, &description, nullptr);
    if (gcall *call = dyn_cast<gcall *>(statement))
        note_conversions_of_call(description, call);
    if (is_gimple_assign(statement) && !CONSTANT_CLASS_P(gimple_assign_rhs1(statement)) &&
        TREE_CODE_CLASS(gimple_assign_rhs_code(statement)) != tcc_comparison)
        note_conversion(description, TREE_TYPE(gimple_assign_rhs1(statement)), TREE_TYPE(gimple_assign_lhs(statement)));
    greturn *leaving = dyn_cast<greturn *>(statement);
    if (leaving && gimple_return_retval(leaving))
        note_conversion(description, TREE_TYPE(gimple_return_retval(leaving)), TREE_TYPE(TREE_TYPE(cfun->decl)));
}

static void describe_block(Description &description, basic_block block) {
    description.text += "\nblock " + std::to_string(block->index);
    for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at)) {
        describe_statement(description, gsi_stmt(at));
        note_layouts(description, gsi_stmt(at));
    }
    for (edge outgoing : block->succs) {
        int kind = outgoing->flags & (EDGE_TRUE_VALUE | EDGE_FALSE_VALUE | EDGE_ABNORMAL | EDGE_EH);
        description.text += " to " + std::to_string(outgoing->dest->index) + " " + std::to_string(kind);
    }
}

/* `nonnull`, `restrict` and promises such as `pure` leave some calls undefined that were not. */
static std::string digest_of_signature() {
    Description description;
    describe_type(description, TREE_TYPE(TREE_TYPE(cfun->decl)));
    for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter)) {
        describe_type(description, TREE_TYPE(parameter));
        description.text += TYPE_RESTRICT(TREE_TYPE(parameter)) ? "restrict," : ",";
    }
    for (const Promise &promise : promises_of(cfun->decl))
        description.text += promise.is_non_null ? " nonnull " + std::to_string(promise.position) : "";
    description.text += stdarg_p(TREE_TYPE(cfun->decl)) ? " ..." : "";
    for (const char *name : {"const", "pure", "malloc", "returns_nonnull", "constructor", "destructor"}) {
        tree attribute = lookup_attribute(name, DECL_ATTRIBUTES(cfun->decl));
        attribute = attribute ? attribute : lookup_attribute(name, TYPE_ATTRIBUTES(TREE_TYPE(cfun->decl)));
        if (attribute) {
            description.text += name;
            describe_tree(description, TREE_VALUE(attribute));
        }
    }
    return digest_of(description.text);
}

static std::map<std::string, std::string> layouts;

const std::map<std::string, std::string> &layouts_of_fields() {
    return layouts;
}

static std::string key_of_field(tree field) {
    return name_of_struct(DECL_CONTEXT(field)) + "." + (DECL_NAME(field) ? IDENTIFIER_POINTER(DECL_NAME(field)) : "");
}

/* The other version may use a field that this one does not, so all are noted. */
static void note_fields_of(tree type) {
    static std::set<tree> noted;
    for (tree field = noted.insert(type).second ? TYPE_FIELDS(type) : NULL_TREE; field; field = DECL_CHAIN(field)) {
        if (TREE_CODE(field) != FIELD_DECL)
            continue;
        Description place;
        describe_tree(place, field);
        layouts.emplace(key_of_field(field), digest_of(place.text));
    }
}

void digest_function(Function &function) {
    Description description;
    description.has_offsets = false;
    description.text = function.signature = digest_of_signature() + " " + kinds_of_signature();
    for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter))
        place_of_variable(description, parameter);
    basic_block block = nullptr;
    FOR_ALL_BB_FN(block, cfun) {
        describe_block(description, block);
    }
    function.digest = digest_of(description.text);
    for (tree variable : description.variables) {
        if (VAR_P(variable) && is_global_var(variable))
            (TREE_PUBLIC(variable) ? function.objects : function.static_objects).insert(global_key(variable));
    }
    for (tree field : description.fields) {
        function.fields.insert(key_of_field(field));
        note_fields_of(DECL_CONTEXT(field));
    }
}

/* A table of pointers changes with what they point at, and describing it adds those objects to the list. */
static std::string digest_of_object(tree object) {
    Description description;
    description.has_offsets = false;
    place_of_variable(description, object);
    for (size_t i = 0; i < description.variables.size(); i++) {
        tree reached = description.variables[i];
        if (TREE_CODE(TREE_TYPE(reached)) != RECORD_TYPE)
            describe_type(description, TREE_TYPE(reached));
        describe_tree(description, DECL_INITIAL(reached));
    }
    return digest_of(description.text);
}

std::map<std::string, std::string> digests_of_data() {
    std::map<std::string, std::string> digests;
    varpool_node *node = nullptr;
    FOR_EACH_DEFINED_VARIABLE(node) {
        if (!is_literal_object(node->decl) && !DECL_EXTERNAL(node->decl))
            digests[global_key(node->decl)] = digest_of_object(node->decl);
    }
    return digests;
}

} // namespace holdfast
