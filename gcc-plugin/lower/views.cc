/* The detailed body's model of memory. Every access goes by address through a view: an array that stands for one path
 * of fields and indexes under any pointer to one type, or under one declared object. So `*p++` and `a[i].x` have a
 * meaning, and a run can give memory real contents. */
#include "gcc-plugin/lower/lower.h"

#include <opts.h>

namespace holdfast {

static const size_t MOST_INDEXES = 2;

static bool is_fixed_field(tree component) {
    tree field = TREE_OPERAND(component, 1);
    return !DECL_BIT_FIELD_TYPE(field) && !TREE_OPERAND(component, 2) && tree_fits_shwi_p(bit_position(field));
}

/* False when the path has a bit-field, a variable size or anything but fields and indexes. */
static bool follow(tree reference, View &view, std::vector<tree> &indexes) {
    if (!handled_component_p(reference))
        return true;
    if (!follow(TREE_OPERAND(reference, 0), view, indexes))
        return false;
    if (TREE_CODE(reference) == COMPONENT_REF && is_fixed_field(reference)) {
        tree field = TREE_OPERAND(reference, 1);
        view.offset += int_byte_position(field);
        view.path += DECL_NAME(field) ? std::string(".") + IDENTIFIER_POINTER(DECL_NAME(field)) : "";
        return true;
    }
    if (TREE_CODE(reference) != ARRAY_REF || size_in_bytes_of(TREE_TYPE(reference)) <= 0)
        return false;
    view.path += "[]";
    view.strides.push_back(size_in_bytes_of(TREE_TYPE(reference)));
    indexes.push_back(TREE_OPERAND(reference, 1));
    return indexes.size() <= MOST_INDEXES && is_modelled(TREE_TYPE(indexes.back()));
}

/* C's own rules hold at every -O level, so that facts do not depend on it; only an explicit flag lifts them. */
static bool types_keep_apart() {
    return flag_strict_aliasing || !global_options_set.x_flag_strict_aliasing;
}

static bool may_have_any_type(tree type) {
    return lookup_attribute("may_alias", TYPE_ATTRIBUTES(type)) != NULL_TREE;
}

/* Two accesses may overlap only if the kind of one begins with the kind of the other. */
std::string storage_kind(tree reference) {
    tree type = TREE_TYPE(reference);
    if (!types_keep_apart() || !is_gimple_reg_type(type) || VECTOR_TYPE_P(type) || TREE_CODE(type) == COMPLEX_TYPE ||
        may_have_any_type(type) || may_have_any_type(TREE_TYPE(innermost_of(reference))))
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

bool kinds_may_overlap(tree a, tree b) {
    std::string first = storage_kind(a);
    std::string second = storage_kind(b);
    return first.compare(0, second.size(), second) == 0 || second.compare(0, first.size(), first) == 0;
}

static std::string view_key(const View &view, tree type) {
    std::string key = view.path + " " + view.of + " " + view.kind + " " + type_name(type_of(type));
    key += " " + std::to_string(view.element) + " " + std::to_string(view.offset);
    for (HOST_WIDE_INT stride : view.strides)
        key += " " + std::to_string(stride);
    return key;
}

static int view_variable(Lowering &lowering, const View &view, const Place &place) {
    tree type = TREE_TYPE(place.reference);
    auto entry = lowering.members.emplace(std::make_tuple(view.object, NULL_TREE, view_key(view, type)),
                                          (int)lowering.function->variables.size());
    if (!entry.second)
        return entry.first->second;
    Variable variable = variable_of_type(type, KIND_ARRAY);
    variable.view = view;
    variable.rank = view.strides.empty() ? 1 : 2;
    variable.decl = place.object;
    variable.places.push_back(place);
    lowering.in_memory.push_back(add_variable(lowering, variable));
    return lowering.in_memory.back();
}

void view_access(Lowering &lowering, Access &access, tree reference) {
    tree innermost = innermost_of(reference);
    View view;
    std::vector<tree> indexes;
    view.size = size_in_bytes_of(TREE_TYPE(reference));
    if (!follow(reference, view, indexes) || view.size > (HOST_WIDE_INT)sizeof(HOST_WIDE_INT))
        return;
    view.of = type_key(TREE_TYPE(innermost));
    view.element = size_in_bytes_of(TREE_TYPE(innermost));
    view.kind = storage_kind(reference);
    Place place;
    place.reference = reference;
    if (TREE_CODE(innermost) != MEM_REF) {
        place = access.place;
        view.object = address_variable(lowering, innermost);
    }
    access.indexes = {lower_address(lowering, innermost)};
    if (!indexes.empty())
        access.indexes.push_back(constant_operand(0));
    for (size_t i = 0; i < indexes.size(); i++) {
        Operand index = operand_of(lowering, indexes[i]);
        Operand bytes = compute(lowering, OP_MUL, sizetype, {index, constant_operand(view.strides[i])});
        access.indexes[1] = advance(lowering, access.indexes[1], bytes);
    }
    access.variable = view_variable(lowering, view, place);
}

void emit_effect(Lowering &lowering, const char *name, const std::vector<Operand> &operands, int result) {
    Statement &call = emit(lowering, OP_CALL, result, operands);
    call.effect = name;
    call.word = "approx";
    call.returns = true;
}

/* Absent unless the reference is a whole number of bytes at a place that can be computed. */
static Operand address_of_bytes(Lowering &lowering, tree reference) {
    View unused;
    std::vector<tree> indexes;
    bool is_plain = follow(reference, unused, indexes) && size_in_bytes_of(TREE_TYPE(reference)) >= 0;
    return is_plain && !is_register(innermost_of(reference)) ? lower_address(lowering, reference) : Operand();
}

void emit_unmodelled_store(Lowering &lowering, tree target, tree source) {
    Operand address = address_of_bytes(lowering, target);
    Operand size = constant_operand(size_in_bytes_of(TREE_TYPE(target)));
    if (!is_present(address))
        emit_effect(lowering, "\\clobber", {lower_address(lowering, innermost_of(target))});
    else if (source && TREE_CODE(source) == CONSTRUCTOR && CONSTRUCTOR_NELTS(source) == 0 && !TREE_CLOBBER_P(source))
        emit_effect(lowering, "\\fill", {address, constant_operand(0), size});
    else if (source && (DECL_P(source) || REFERENCE_CLASS_P(source)))
        emit_effect(lowering, "\\copy", {address, address_of_bytes(lowering, source), size});
    else
        emit_effect(lowering, "\\clobber", {address, size});
}

} // namespace holdfast
