/* Every access goes by address through a view: an array that stands for one path of fields and indexes under any
 * pointer to one type, or under one declared object. What no view can express is told to a run by a call, and to a
 * proof by a forget. */
#include "gcc-plugin/lower/lower.h"

namespace holdfast {

static const size_t MOST_INDEXES = 2;

/* The fields and indexes that lead from the innermost reference to what is accessed. */
struct Path {
    View view; /* as far as it could be followed */
    std::vector<tree> indexes;
    bool is_whole = true; /* it has only fields at fixed places and indexes of fixed size, and few of those */
    /* What it is certain to stay within, in bytes: */
    bool is_narrowing = true;
    HOST_WIDE_INT first = 0, size = 0; /* a negative `first` is unknown, and so is a `size` that is not positive */
};

tree innermost_of(tree reference) {
    while (handled_component_p(reference))
        reference = TREE_OPERAND(reference, 0);
    return reference;
}

/* A copy of `reference` that starts from `innermost`, with `index` for each of its indexes. */
tree with_innermost(tree reference, tree innermost, tree index) {
    if (!handled_component_p(reference))
        return innermost;
    tree copy = copy_node(reference);
    TREE_OPERAND(copy, 0) = with_innermost(TREE_OPERAND(reference, 0), innermost, index);
    if (TREE_CODE(copy) == ARRAY_REF)
        TREE_OPERAND(copy, 1) = index;
    return copy;
}

static void follow_field(Path &path, tree component) {
    tree field = TREE_OPERAND(component, 1);
    bool is_fixed = !TREE_OPERAND(component, 2) && tree_fits_shwi_p(bit_position(field)) &&
                    path.view.offset + int_byte_position(field) < INT_MAX;
    path.is_whole = path.is_whole && is_fixed;
    path.is_narrowing = path.is_narrowing && is_fixed;
    if (!path.is_whole)
        return;
    View &view = path.view;
    view.offset += int_byte_position(field);
    view.path += DECL_NAME(field) ? std::string(".") + IDENTIFIER_POINTER(DECL_NAME(field)) : "";
    view.size = size_in_bytes_of(TREE_TYPE(component));
    if (DECL_BIT_FIELD_TYPE(field)) {
        view.bit = int_bit_position(field) % BITS_PER_UNIT;
        view.bits = tree_to_shwi(DECL_SIZE(field));
        view.size = CEIL(view.bit + view.bits, BITS_PER_UNIT);
    }
    if (path.is_narrowing) {
        path.first = view.offset;
        path.size = view.size;
    }
}

static void follow_index(Path &path, tree element) {
    tree array = TREE_OPERAND(element, 0);
    View &view = path.view;
    if (path.is_narrowing) {
        path.size = has_reliable_length(array) ? path.size : 0;
        path.first = TREE_CODE(array) == MEM_REF ? -1 : path.first;
        view.start = view.offset;
        view.span = path.size;
        view.least_span = is_sized_last_field(array) ? size_in_bytes_of(TREE_TYPE(array)) : 0;
    } else {
        view.is_ragged = !has_reliable_length(array);
    }
    path.is_narrowing = false;
    view.path += "[]";
    view.size = size_in_bytes_of(TREE_TYPE(element));
    view.strides.push_back(view.size);
    path.indexes.push_back(TREE_OPERAND(element, 1));
    path.is_whole = path.is_whole && view.size > 0 && view.size < INT_MAX && path.indexes.size() <= MOST_INDEXES &&
                    is_modelled(TREE_TYPE(path.indexes.back()));
}

static Path path_of(tree reference) {
    if (!handled_component_p(reference)) {
        Path path;
        path.view.of = TREE_TYPE(reference);
        path.size = path.view.size = size_in_bytes_of(TREE_TYPE(reference));
        return path;
    }
    Path path = path_of(TREE_OPERAND(reference, 0));
    if (TREE_CODE(reference) == COMPONENT_REF) {
        follow_field(path, reference);
    } else if (TREE_CODE(reference) == ARRAY_REF) {
        follow_index(path, reference);
    } else {
        path.is_whole = path.is_narrowing = false;
        path.first = TREE_CODE(reference) == VIEW_CONVERT_EXPR ? -1 : path.first;
    }
    return path;
}

static int view_variable(Lowering &lowering, const View &view, tree type) {
    std::string key = view.path + " " + type_key(view.of) + " " + view.kind + " " + type_name(type_of(type));
    for (HOST_WIDE_INT number :
         {(HOST_WIDE_INT)view.object, size_in_bytes_of(view.of), view.offset, view.bit, view.span})
        key += " " + std::to_string(number);
    for (HOST_WIDE_INT stride : view.strides)
        key += " " + std::to_string(stride);
    auto entry = lowering.views.emplace(key, (int)lowering.function->variables.size());
    if (!entry.second)
        return entry.first->second;
    Variable variable = variable_of_type(type, KIND_ARRAY);
    variable.view = view;
    return add_variable(lowering, variable);
}

Access describe_access(Lowering &lowering, tree reference) {
    Access access;
    tree innermost = innermost_of(reference);
    bool is_through_pointer = TREE_CODE(innermost) == MEM_REF;
    if (is_through_pointer && is_register(TREE_OPERAND(innermost, 0)))
        operand_of(lowering, TREE_OPERAND(innermost, 0));
    bool is_ordinary = !TREE_THIS_VOLATILE(reference) && !reverse_storage_order_for_component_p(reference);
    if (!is_ordinary || !is_modelled(TREE_TYPE(reference)) || (!is_through_pointer && !is_distinct_object(innermost)))
        return access;
    Path path = path_of(reference);
    View &view = path.view;
    if (!path.is_whole || view.size <= 0 || view.size > (HOST_WIDE_INT)sizeof(HOST_WIDE_INT))
        return access;
    /* An alias or a weak symbol may be any other object, of whatever type. */
    tree pointer = is_through_pointer ? TREE_OPERAND(innermost, 0) : NULL_TREE;
    bool may_be_any = pointer && TREE_CODE(pointer) == ADDR_EXPR && !object_pointed_into(lowering.survey, pointer);
    view.kind = may_be_any ? "" : storage_kind(reference);
    view.object = is_through_pointer ? NONE : address_variable(lowering, innermost);
    access.indexes = {lower_address(lowering, innermost)};
    if (!path.indexes.empty())
        access.indexes.push_back(constant_operand(0));
    for (size_t i = 0; i < path.indexes.size(); i++) {
        Operand index = operand_of(lowering, path.indexes[i]);
        Operand bytes = compute(lowering, OP_MUL, sizetype, {index, constant_operand(view.strides[i])});
        access.indexes[1] = advance(lowering, access.indexes[1], bytes);
    }
    access.view = view_variable(lowering, view, TREE_TYPE(reference));
    return access;
}

void emit_effect(Lowering &lowering, const char *name, const std::vector<Operand> &operands, int result) {
    Statement &call = emit(lowering, OP_CALL, result, operands);
    call.effect = name;
    call.word = "approx";
    call.returns = true;
}

void emit_forget_of(Lowering &lowering, tree reference, const char *cause) {
    tree innermost = innermost_of(reference);
    Path path = path_of(reference);
    Operand pointer;
    bool is_anchored = is_distinct_object(innermost);
    if (TREE_CODE(innermost) == MEM_REF) {
        tree start = TREE_OPERAND(innermost, 0);
        tree bytes = TREE_OPERAND(innermost, 1);
        is_anchored = is_register(start) || object_pointed_into(lowering.survey, start);
        pointer = is_anchored ? operand_of(lowering, start) : pointer;
        path.first = path.first >= 0 && tree_fits_uhwi_p(bytes) && tree_to_uhwi(bytes) < INT_MAX
                         ? path.first + tree_to_shwi(bytes)
                         : -1;
    } else if (is_anchored) {
        pointer = lower_address(lowering, innermost);
    }
    Statement &forget = emit_forget(lowering, cause, pointer, path.size > 0 ? constant_operand(path.size) : Operand());
    forget.offset = path.first;
    forget.kind = is_anchored ? storage_kind(reference) : "";
}

/* Absent unless the reference is a whole number of bytes at a place that can be computed. */
static Operand address_of_bytes(Lowering &lowering, tree reference) {
    Path path = path_of(reference);
    bool is_plain = path.is_whole && path.view.bits == 0 && path.view.size >= 0;
    return is_plain && !is_register(innermost_of(reference)) ? lower_address(lowering, reference) : Operand();
}

void emit_unmodelled_load(Lowering &lowering, tree source) {
    if (TREE_CODE(innermost_of(source)) != MEM_REF)
        return;
    Operand address = address_of_bytes(lowering, source);
    if (is_present(address))
        emit_effect(lowering, "\\read", {address, constant_operand(size_in_bytes_of(TREE_TYPE(source)))});
}

void emit_unmodelled_store(Lowering &lowering, tree target, tree source) {
    Operand address = address_of_bytes(lowering, target);
    Operand size = constant_operand(size_in_bytes_of(TREE_TYPE(target)));
    bool clears =
        source && TREE_CODE(source) == CONSTRUCTOR && CONSTRUCTOR_NELTS(source) == 0 && !TREE_CLOBBER_P(source);
    if (!is_present(address))
        emit_effect(lowering, "\\clobber", {lower_address(lowering, innermost_of(target))});
    else if (clears)
        emit_effect(lowering, "\\fill", {address, constant_operand(0), size});
    else if (source && (DECL_P(source) || REFERENCE_CLASS_P(source)))
        emit_effect(lowering, "\\copy", {address, address_of_bytes(lowering, source), size});
    else
        emit_effect(lowering, "\\clobber", {address, size});
    bool is_exact = clears && path_of(target).is_narrowing && !TREE_THIS_VOLATILE(target);
    emit_forget_of(lowering, target, is_exact ? "zero" : "write");
}

} // namespace holdfast
