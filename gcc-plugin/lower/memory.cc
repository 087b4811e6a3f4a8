/* The memory and array variables of a function: finds the one for an access, or makes it, with the name that the source
 * would give it and the key by which the engine knows it in other functions. */
#include "gcc-plugin/lower/lower.h"

namespace holdfast {

bool same_source_type(tree a, tree b) {
    return TYPE_MAIN_VARIANT(a) == TYPE_MAIN_VARIANT(b);
}

static bool same_path(tree a, tree b) {
    if (TREE_CODE(a) != TREE_CODE(b) || !same_source_type(TREE_TYPE(a), TREE_TYPE(b)))
        return false;
    if (TREE_CODE(a) == MEM_REF)
        return get_deref_alias_set(TREE_OPERAND(a, 1)) == get_deref_alias_set(TREE_OPERAND(b, 1));
    if (TREE_CODE(a) == COMPONENT_REF && TREE_OPERAND(a, 1) != TREE_OPERAND(b, 1))
        return false;
    return !handled_component_p(a) || same_path(TREE_OPERAND(a, 0), TREE_OPERAND(b, 0));
}

/* The base as the source would write it before `->` or `[`; GIMPLE has dropped any cast. */
static std::string spell_base(const Variable &base, tree pointee) {
    tree named = pointee;
    while (POINTER_TYPE_P(named) && !TYPE_NAME(named))
        named = TREE_TYPE(named);
    if (!TYPE_NAME(named) || same_source_type(TREE_TYPE(base.source_type), pointee))
        return base.name[0] == '*' ? "(" + base.name + ")" : base.name;
    char *type = print_generic_expr_to_str(pointee);
    std::string spelling = std::string("((") + type + " *)" + base.name + ")";
    free(type);
    return spelling;
}

static std::string spell(const Lowering &lowering, const Place &place, const Path &path, int rank) {
    if (place.base == NONE)
        return source_name(place.object) + path.fields;
    std::string base = spell_base(lowering.function->variables[place.base], TREE_TYPE(innermost_of(place.reference)));
    if (!path.fields.empty())
        return base + "->" + path.fields.substr(1);
    return rank == 0 ? "*" + base : base;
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

/* The engine passes values between a caller's and a callee's variables of one key. What type-based reasoning kept in
 * one is good only for an access through the same types, so under a pointer the key names those too. */
static std::string member_key(const Place &place, const Path &path, int rank) {
    std::string key = std::to_string(path.offset) + ":" + type_name(type_of(TREE_TYPE(place.reference))) + path.fields;
    if (rank > 0)
        key += "[]";
    if (path.has_element_fields)
        key += path.element_fields + "@" + std::to_string(path.element_offset) + "/" + std::to_string(path.step);
    if (rank > 1)
        key += "[" + std::to_string(path.row_size) + "]";
    if (place.base == NONE || !flag_strict_aliasing || get_alias_set(place.reference) == 0)
        return key;
    return key + ":" + type_key(TREE_TYPE(innermost_of(place.reference)));
}

/* The key that a whole scalar or array would have if it were reached through a pointer to its start. */
static std::string pointed_key(const Place &place, const Variable &variable) {
    if (!flag_strict_aliasing || get_alias_set(place.reference) == 0)
        return variable.member;
    bool has_compound_elements = variable.rank > 1 || place.step > 0;
    tree pointee = has_compound_elements ? TREE_TYPE(TREE_TYPE(place.object)) : TREE_TYPE(place.reference);
    return variable.member + ":" + type_key(pointee);
}

/* None for a bit-field, or for what has two indexes. None for `p->tag[i]` either: writes beyond `tag` leave that
 * variable alone, so it cannot stand for every element under `p`. */
static Layout layout_of(const Place &place, const Path &path, int rank) {
    static const HOST_WIDE_INT FARTHEST_FIELD = 1 << 30;
    Layout layout;
    HOST_WIDE_INT size = size_in_bytes_of(TREE_TYPE(place.reference));
    layout.offset = path.offset / BITS_PER_UNIT + path.element_offset;
    bool is_whole_bytes = rank == 1 || (path.offset % BITS_PER_UNIT == 0 && path.size == size * BITS_PER_UNIT);
    layout.fields = rank == 0 ? path.fields : path.element_fields;
    bool is_inner_array = place.base != NONE && !path.indexes.empty();
    if (rank > 1 || is_inner_array || !is_whole_bytes || layout.offset > FARTHEST_FIELD || path.step > FARTHEST_FIELD)
        return layout;
    layout.size = size;
    layout.step = path.step;
    bool is_declared_array = place.base == NONE && TREE_CODE(TREE_TYPE(place.object)) == ARRAY_TYPE;
    if (is_declared_array && path.step > 0)
        layout.count = size_in_bytes_of(TREE_TYPE(place.object)) / path.step;
    if (flag_strict_aliasing && get_alias_set(place.reference) != 0)
        layout.of = type_key(strip_array_types(TREE_TYPE(innermost_of(place.reference))));
    return layout;
}

static int new_memory_variable(Lowering &lowering, const Place &place, const Path &path, int rank) {
    tree type = TREE_TYPE(place.reference);
    Variable variable = variable_of_type(type, rank == 0 ? KIND_MEMORY : KIND_ARRAY);
    variable.name = spell(lowering, place, path, rank);
    variable.member = member_key(place, path, rank);
    variable.base = place.base;
    variable.rank = rank;
    variable.layout = layout_of(place, path, rank);
    /* A check reads an element from an array's name and an index alone. */
    variable.hidden = path.has_element_fields;
    variable.places.push_back(place);
    if (place.base != NONE) {
        variable.scope = lowering.function->variables[place.base].scope;
    } else {
        variable.decl = place.object;
        variable.scope = visibility_of(lowering, place.object);
        bool is_whole = !RECORD_OR_UNION_TYPE_P(strip_array_types(TREE_TYPE(place.object)));
        if (is_whole || (path.has_element_fields && TREE_CODE(TREE_TYPE(place.object)) == ARRAY_TYPE))
            variable.pointed_member = pointed_key(place, variable);
        if (is_whole && !is_automatic(place.object) && !DECL_THREAD_LOCAL_P(place.object))
            variable.global = global_key(place.object);
    }
    lowering.in_memory.push_back(add_variable(lowering, variable));
    return lowering.in_memory.back();
}

static void add_place(Variable &variable, const Place &place) {
    for (const Place &known : variable.places) {
        if (known.object == place.object && same_path(known.reference, place.reference))
            return;
    }
    variable.places.push_back(place);
    /* A check could not tell which of the types the memory has when it runs. */
    variable.hidden = true;
}

int memory_variable(Lowering &lowering, const Place &place, const Path &path, int rank) {
    auto key =
        std::make_tuple(place.base, place.base == NONE ? place.object : NULL_TREE, member_key(place, path, rank));
    auto known = lowering.members.find(key);
    if (known == lowering.members.end())
        return lowering.members[key] = new_memory_variable(lowering, place, path, rank);
    add_place(lowering.function->variables[known->second], place);
    return known->second;
}

} // namespace holdfast
