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

/* Empty for what may stand for any type, as a character does. */
static std::string scalar_kind(tree type, tree field) {
    bool is_plain = INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type);
    HOST_WIDE_INT size = size_in_bytes_of(type);
    if (!is_plain || may_have_any_type(type) || (size == 1 && !field))
        return "";
    const char *family = POINTER_TYPE_P(type) ? "pointer" : INTEGRAL_TYPE_P(type) ? "integer" : "float";
    return family + std::to_string(size) + "." + (field ? std::string(IDENTIFIER_POINTER(field)) + ";" : "");
}

/* False when some part may be of any kind, or the parts are too many to list. */
static bool list_kinds(tree type, tree field, std::set<std::string> &kinds) {
    static const size_t MOST_KINDS = 24;
    if (may_have_any_type(type) || kinds.size() > MOST_KINDS)
        return false;
    if (TREE_CODE(type) == ARRAY_TYPE)
        return size_in_bytes_of(TREE_TYPE(type)) != 1 && list_kinds(TREE_TYPE(type), field, kinds);
    if (!RECORD_OR_UNION_TYPE_P(type))
        return !kinds.insert(scalar_kind(type, field)).first->empty();
    for (tree member = TYPE_FIELDS(type); member; member = DECL_CHAIN(member)) {
        if (TREE_CODE(member) == FIELD_DECL && !list_kinds(TREE_TYPE(member), DECL_NAME(member), kinds))
            return false;
    }
    return true;
}

static const std::string &kinds_within(tree aggregate) {
    static std::map<tree, std::string> known;
    auto entry = known.emplace(aggregate, "");
    std::set<std::string> kinds;
    if (entry.second && list_kinds(aggregate, NULL_TREE, kinds)) {
        for (const std::string &kind : kinds)
            entry.first->second += (entry.first->second.empty() ? "" : " ") + kind;
    }
    return entry.first->second;
}

/* A whole struct has the kinds of all its parts, and a member of a union those of all members. */
std::string storage_kind(tree reference) {
    tree innermost = innermost_of(reference);
    if (!types_keep_apart() || may_have_any_type(TREE_TYPE(innermost)) || goes_through_untyped_pointer(innermost))
        return "";
    tree type = TREE_TYPE(reference);
    tree field = NULL_TREE;
    for (tree part = reference; handled_component_p(part); part = TREE_OPERAND(part, 0)) {
        tree whole = TREE_TYPE(TREE_OPERAND(part, 0));
        if ((TREE_CODE(part) != COMPONENT_REF && TREE_CODE(part) != ARRAY_REF) || may_have_any_type(whole))
            return "";
        if (TREE_CODE(part) == COMPONENT_REF && !field)
            field = DECL_NAME(TREE_OPERAND(part, 1));
        type = TREE_CODE(whole) == UNION_TYPE ? whole : type;
    }
    return AGGREGATE_TYPE_P(type) ? kinds_within(type) : scalar_kind(type, field);
}

} // namespace holdfast
