/* Turns a GIMPLE memory reference into the place where it lands and, when it has a shape that the IR can name, into a
 * memory variable or an array element. Those shapes are an object or a named pointer, then any fields, then either two
 * indexes or one index and any fields. */
#include "gcc-plugin/lower/lower.h"

namespace holdfast {

/* Longer chains of pointers are seldom still unchanged when they are next used. */
static const int DEEPEST_BASE = 4;
static const HOST_WIDE_INT FARTHEST_BYTE = HOST_WIDE_INT_1 << 48;
static const HOST_WIDE_INT LARGEST_ELEMENT = 1 << 20;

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

static HOST_WIDE_INT bits_or_unbounded(tree type) {
    HOST_WIDE_INT bytes = size_in_bytes_of(type);
    return bytes > 0 ? bytes * BITS_PER_UNIT : UNBOUNDED;
}

static std::string spell_field(tree field) {
    return DECL_NAME(field) ? std::string(".") + IDENTIFIER_POINTER(DECL_NAME(field)) : "";
}

static void follow_field(Path &path, tree field) {
    bool is_fixed = tree_fits_shwi_p(bit_position(field)) && int_byte_position(field) < FARTHEST_BYTE;
    if (is_fixed && path.is_exact) {
        path.offset += int_bit_position(field);
        path.size = DECL_BIT_FIELD_TYPE(field) ? tree_to_shwi(DECL_SIZE(field)) : bits_or_unbounded(TREE_TYPE(field));
        path.fields += spell_field(field);
    } else if (is_fixed && path.indexes.size() == 1 && path.step > 0 && path.step < LARGEST_ELEMENT &&
               !DECL_BIT_FIELD_TYPE(field)) {
        path.has_element_fields = true;
        path.element_offset += int_byte_position(field);
        path.element_fields += spell_field(field);
    } else {
        path.is_nameable = false;
        path.is_exact = false;
    }
}

static void follow_index(Path &path, tree reference) {
    tree array = TREE_OPERAND(reference, 0);
    if (path.is_exact && !has_reliable_length(array))
        path.size = UNBOUNDED;
    if (path.is_exact && TREE_CODE(array) == MEM_REF)
        path.has_extent = false;
    path.is_exact = false;
    path.indexes.push_back(TREE_OPERAND(reference, 1));
    path.step = size_in_bytes_of(TREE_TYPE(reference));
    if (path.indexes.size() == 2)
        path.row_size = size_in_bytes_of(TREE_TYPE(array));

    /* Two indexes name an element only if the second cannot run into the next row. */
    bool rows_are_apart = path.indexes.size() == 1 || (path.indexes.size() == 2 && has_reliable_length(array));
    if (!rows_are_apart || path.has_element_fields || !is_modelled(TREE_TYPE(path.indexes.back())))
        path.is_nameable = false;
}

static Path path_of(tree reference) {
    if (!handled_component_p(reference)) {
        Path path;
        path.size = bits_or_unbounded(TREE_TYPE(reference));
        return path;
    }
    Path path = path_of(TREE_OPERAND(reference, 0));
    if (TREE_CODE(reference) == COMPONENT_REF) {
        follow_field(path, TREE_OPERAND(reference, 1));
    } else if (TREE_CODE(reference) == ARRAY_REF) {
        follow_index(path, reference);
    } else {
        path.is_nameable = false;
        path.is_exact = false;
        path.has_extent = path.has_extent && TREE_CODE(reference) != VIEW_CONVERT_EXPR;
    }
    return path;
}

static Place place_at(const Lowering &lowering, const Pointer &start, tree pointer) {
    Place place;
    place.base = start.base;
    place.object = start.object || !pointer ? start.object : object_pointed_into(lowering.survey, pointer);
    HOST_WIDE_INT bytes = signed_bytes(start.offset.constant);
    bool is_anchored = start.object || start.base != NONE;
    place.has_extent = is_anchored && start.offset.terms.empty() && -FARTHEST_BYTE < bytes && bytes < FARTHEST_BYTE;
    if (place.has_extent)
        place.offset = bytes * BITS_PER_UNIT;
    return place;
}

/* Everything from where `pointer` points onward, of any type. */
Place place_pointed_at(Lowering &lowering, tree pointer) {
    return place_at(lowering, trace_pointer(lowering, pointer), pointer);
}

static bool has_name(const Lowering &lowering, const Pointer &start) {
    if (start.object)
        return source_name(start.object) != nullptr;
    int depth = 0;
    for (int base = start.base; base != NONE; base = lowering.function->variables[base].base)
        depth++;
    return depth > 0 && depth <= DEEPEST_BASE && !lowering.function->variables[start.base].name.empty();
}

/* A reference that stands for every element that `reference` could be, at any time. */
static tree generalise(Lowering &lowering, tree reference) {
    if (!lowering.unknown_index)
        lowering.unknown_index = build_decl(UNKNOWN_LOCATION, VAR_DECL, NULL_TREE, ssizetype);
    tree innermost = innermost_of(reference);
    if (TREE_CODE(innermost) == MEM_REF) {
        innermost = copy_node(innermost);
        TREE_OPERAND(innermost, 1) = build_int_cst(TREE_TYPE(TREE_OPERAND(innermost, 1)), 0);
    }
    return with_innermost(reference, innermost, lowering.unknown_index);
}

static void note_stripe(Place &place, const Path &path) {
    if (!path.has_element_fields)
        return;
    place.step = path.step;
    place.phase = path.offset / BITS_PER_UNIT + path.element_offset;
    place.width = size_in_bytes_of(TREE_TYPE(place.reference));
}

static bool is_array_of(tree object, tree element) {
    tree whole = TREE_TYPE(object);
    if (TREE_CODE(whole) != ARRAY_TYPE)
        return false;
    return is_modelled(element) ? same_type(type_of(TREE_TYPE(whole)), type_of(element))
                                : same_source_type(TREE_TYPE(whole), element);
}

/* `p[i]` or `p[i].x`, where GIMPLE has only a byte offset. `within` leads from the element to what is accessed. */
static void name_element(Lowering &lowering, Access &access, tree reference, const Pointer &start, const Path &within) {
    tree element = TREE_TYPE(innermost_of(reference));
    bool is_whole_bytes = within.offset % BITS_PER_UNIT == 0 && within.size == bits_or_unbounded(TREE_TYPE(reference));
    if (!within.indexes.empty() || !is_whole_bytes || size_in_bytes_of(element) >= LARGEST_ELEMENT ||
        (start.object && !is_array_of(start.object, element)))
        return;
    Path path;
    path.step = size_in_bytes_of(element);
    path.has_element_fields = handled_component_p(reference);
    path.element_fields = within.fields;
    path.element_offset = within.offset / BITS_PER_UNIT;
    Operand index = element_index(lowering, start.offset, path.step);
    if (!is_present(index))
        return;
    note_stripe(access.place, path);
    Place elements = access.place;
    elements.has_extent = false;
    elements.reference = generalise(lowering, reference);
    access.variable = memory_variable(lowering, elements, path, 1);
    access.indexes.push_back(index);
}

static void name_access(Lowering &lowering, Access &access, tree reference, const Pointer &start, const Path &path) {
    tree innermost = innermost_of(reference);
    bool is_plain_dereference = TREE_CODE(reference) == MEM_REF;
    bool starts_as_declared = is_zero(start.offset);
    if (start.object)
        starts_as_declared = starts_as_declared && same_source_type(TREE_TYPE(innermost), TREE_TYPE(start.object));
    else if (is_plain_dereference)
        starts_as_declared = starts_as_declared && !is_cursor(lowering.survey, TREE_OPERAND(reference, 0));

    if (starts_as_declared) {
        note_stripe(access.place, path);
        Place whole = access.place;
        whole.reference = generalise(lowering, reference);
        access.variable = memory_variable(lowering, whole, path, (int)path.indexes.size());
        for (tree index : path.indexes)
            access.indexes.push_back(operand_of(lowering, index));
    } else if (TREE_CODE(innermost) == MEM_REF) {
        name_element(lowering, access, reference, start, path);
    }
}

Access describe_access(Lowering &lowering, tree reference) {
    tree innermost = innermost_of(reference);
    tree pointer = TREE_CODE(innermost) == MEM_REF ? TREE_OPERAND(innermost, 0) : NULL_TREE;
    Access access;
    Pointer start;
    if (pointer) {
        start = trace_pointer(lowering, pointer);
        start.offset.constant += TREE_INT_CST_LOW(TREE_OPERAND(innermost, 1));
    } else if (is_distinct_object(innermost)) {
        start.object = innermost;
    } else {
        return access;
    }

    Path path = path_of(reference);
    access.place = place_at(lowering, start, pointer);
    access.place.has_extent = access.place.has_extent && path.has_extent;
    access.place.offset += path.offset;
    access.place.size = path.size;
    /* The oracle would take an alias or a weak symbol for an object of its own. */
    if (!pointer || TREE_CODE(pointer) != ADDR_EXPR || access.place.object)
        access.place.reference = reference;

    bool is_ordinary = !TREE_THIS_VOLATILE(reference) && !reverse_storage_order_for_component_p(reference);
    if (!is_ordinary || !is_modelled(TREE_TYPE(reference)))
        return access;
    if (lowering.function->is_detailed)
        view_access(lowering, access, reference);
    else if (path.is_nameable && has_name(lowering, start))
        name_access(lowering, access, reference, start, path);
    return access;
}

} // namespace holdfast
