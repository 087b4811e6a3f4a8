/* What C's rules on types say about an access: the key of a type, and the kind by which two accesses are told apart. */
#include "gcc-plugin/lower/lower.h"

#include <opts.h>

namespace holdfast {

bool same_source_type(tree a, tree b) {
    return TYPE_MAIN_VARIANT(a) == TYPE_MAIN_VARIANT(b);
}

/* The same in every function and unit, unlike GCC's own numbers for types. */
std::string type_key(tree type) {
    type = TYPE_MAIN_VARIANT(type);
    if (POINTER_TYPE_P(type) || TREE_CODE(type) == ARRAY_TYPE)
        return type_key(TREE_TYPE(type)) + (POINTER_TYPE_P(type) ? "*" : "[]");
    if (TYPE_IDENTIFIER(type))
        return IDENTIFIER_POINTER(TYPE_IDENTIFIER(type));
    if (!RECORD_OR_UNION_TYPE_P(type))
        return get_tree_code_name(TREE_CODE(type));
    static std::map<unsigned, std::string> unnamed;
    std::string &key = unnamed[TYPE_UID(type)];
    if (!key.empty())
        return key;
    hashval_t fields = 0;
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
        fields = fields * 31 + (DECL_NAME(field) ? htab_hash_string(IDENTIFIER_POINTER(DECL_NAME(field))) : 0);
    return key = "{" + std::to_string(fields) + "}";
}

/* C's own rules hold at every -O level, so that facts do not depend on it; only an explicit flag lifts them. */
static bool types_keep_apart() {
    return flag_strict_aliasing || !global_options_set.x_flag_strict_aliasing;
}

static bool may_have_any_type(tree type) {
    return lookup_attribute("may_alias", TYPE_ATTRIBUTES(type)) != NULL_TREE;
}

/* GCC makes such an access of a short memcpy. */
static bool goes_through_untyped_pointer(tree innermost) {
    return TREE_CODE(innermost) == MEM_REF && TYPE_REF_CAN_ALIAS_ALL(TREE_TYPE(TREE_OPERAND(innermost, 1)));
}

/* Two accesses may overlap only if the kind of one begins with the kind of the other. */
std::string storage_kind(tree reference) {
    tree type = TREE_TYPE(reference);
    if (!types_keep_apart() || !is_gimple_reg_type(type) || VECTOR_TYPE_P(type) || TREE_CODE(type) == COMPLEX_TYPE ||
        may_have_any_type(type) || may_have_any_type(TREE_TYPE(innermost_of(reference))) ||
        goes_through_untyped_pointer(innermost_of(reference)))
        return "";
    std::string field;
    for (tree part = reference; handled_component_p(part); part = TREE_OPERAND(part, 0)) {
        if (TREE_CODE(part) != COMPONENT_REF && TREE_CODE(part) != ARRAY_REF)
            return "";
        if (TREE_CODE(part) == COMPONENT_REF && field.empty() && DECL_NAME(TREE_OPERAND(part, 1)))
            field = std::string(IDENTIFIER_POINTER(DECL_NAME(TREE_OPERAND(part, 1)))) + ";";
        if (TREE_CODE(TREE_TYPE(TREE_OPERAND(part, 0))) == UNION_TYPE)
            return "";
    }
    HOST_WIDE_INT size = size_in_bytes_of(type);
    if (size == 1 && field.empty())
        return "";
    const char *family = POINTER_TYPE_P(type) ? "pointer" : INTEGRAL_TYPE_P(type) ? "integer" : "float";
    return family + std::to_string(size) + "." + field;
}

} // namespace holdfast
