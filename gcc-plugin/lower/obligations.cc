/* Emits the obligations that the source does not spell out: divisors, indexes and lengths. A failed one can become a
 * warning or stop the program, so an array counts only when its size is beyond doubt. */
#include "gcc-plugin/lower/lower.h"

#include <tree-dfa.h>

namespace holdfast {

/* What an obligation is about, so that the access can be checked if it is not proved. */
struct About {
    tree indexed = NULL_TREE;
    tree enclosed = NULL_TREE;
};

static About inside(tree operand) {
    return {NULL_TREE, operand};
}

static void require(Lowering &lowering, const char *kind, const std::vector<Operand> &operands, About about = {}) {
    /* An assumption is never evaluated. */
    if (is_assumption(cfun))
        return;
    Statement &check = emit(lowering, OP_CHECK, NONE, operands);
    check.word = kind;
    check.indexed = about.indexed;
    check.enclosed = about.enclosed;
}

static void require_below(Lowering &lowering, const char *kind, Operand value, Operand bound, About about = {}) {
    if (!is_present(value) || !is_present(bound))
        return;
    if (value.is_constant && bound.is_constant && value.value >= 0 && value.value < bound.value)
        return;
    require(lowering, kind, {value, bound}, about);
}

void require_divisor(Lowering &lowering, Operand divisor) {
    if (is_present(divisor) && !(divisor.is_constant && divisor.value != 0))
        require(lowering, "divisor", {divisor});
}

/* A size is never negative, so only a conversion that drops bits, or makes a negative number small, changes one. */
static bool keeps_size(tree from, tree to) {
    bool drops_sign = !TYPE_UNSIGNED(from) && TYPE_UNSIGNED(to) && TYPE_PRECISION(to) < TYPE_PRECISION(sizetype);
    return is_modelled(from) && TYPE_PRECISION(from) <= TYPE_PRECISION(to) && !drops_sign;
}

/* Looks through copies and conversions of a size, as far as a variable that gets only one value. */
static tree first_source(const Survey &survey, tree value) {
    while (!source_name(value)) {
        gassign *definition = only_definition(survey, value);
        if (!definition || !(gimple_assign_single_p(definition) || gimple_assign_cast_p(definition)))
            break;
        tree source = gimple_assign_rhs1(definition);
        if (!is_register(source) || !keeps_size(TREE_TYPE(source), TREE_TYPE(value)))
            break;
        auto assigned = survey.definitions.find(source);
        size_t values = assigned == survey.definitions.end() ? 0 : assigned->second.size();
        if (values + (TREE_CODE(source) == PARM_DECL ? 1 : 0) != 1)
            break;
        value = source;
    }
    return value;
}

/* In a narrow type that wraps, zero less one is a large last index. */
static bool is_decrement(const gassign *assignment) {
    tree type = TREE_TYPE(gimple_assign_lhs(assignment));
    return gimple_assign_rhs_code(assignment) == PLUS_EXPR && integer_all_onesp(gimple_assign_rhs2(assignment)) &&
           (TYPE_OVERFLOW_UNDEFINED(type) || TYPE_PRECISION(type) == TYPE_PRECISION(sizetype));
}

/* GCC saves `length - 1` where a VLA is declared. The source's own variable makes for better messages. */
static Operand variable_length(Lowering &lowering, tree array_type) {
    tree last = TYPE_DOMAIN(array_type) ? TYPE_MAX_VALUE(TYPE_DOMAIN(array_type)) : NULL_TREE;
    if (!last || !only_definition(lowering.survey, last))
        return {};
    tree source = first_source(lowering.survey, last);
    gassign *decrement = only_definition(lowering.survey, source);
    if (decrement && is_decrement(decrement))
        return operand_of(lowering, first_source(lowering.survey, gimple_assign_rhs1(decrement)));
    Operand signed_last = compute(lowering, OP_COPY, ssizetype, {operand_of(lowering, source)});
    return compute(lowering, OP_ADD, ssizetype, {signed_last, constant_operand(1)});
}

static bool is_part_of_variable_array(const Lowering &lowering, tree array) {
    while (TREE_CODE(array) == ARRAY_REF)
        array = TREE_OPERAND(array, 0);
    if (TREE_CODE(array) != MEM_REF || !integer_zerop(TREE_OPERAND(array, 1)))
        return false;
    auto found = lowering.scopes.variable_arrays.find(TREE_OPERAND(array, 0));
    return found != lowering.scopes.variable_arrays.end() &&
           TYPE_MAIN_VARIANT(TREE_TYPE(found->second)) == TYPE_MAIN_VARIANT(TREE_TYPE(array));
}

/* `m[i]` of `int m[][4]`. A bare `*m` may be a cast that only pretends to a length. */
static bool is_row_of_matrix(const Lowering &lowering, tree array) {
    if (TREE_CODE(array) != MEM_REF || TREE_CODE(TREE_OPERAND(array, 0)) != SSA_NAME)
        return false;
    gassign *definition = only_definition(lowering.survey, TREE_OPERAND(array, 0));
    if (!definition || gimple_assign_rhs_code(definition) != POINTER_PLUS_EXPR)
        return false;
    tree row = TREE_TYPE(TREE_TYPE(gimple_assign_rhs1(definition)));
    return TYPE_MAIN_VARIANT(row) == TYPE_MAIN_VARIANT(TREE_TYPE(array)) &&
           size_in_bytes_of(row) > size_in_bytes_of(TREE_TYPE(row));
}

static Operand length_of(Lowering &lowering, tree array) {
    tree type = TREE_TYPE(array);
    HOST_WIDE_INT bytes = size_in_bytes_of(type);
    bool is_variable = is_part_of_variable_array(lowering, array);
    if (bytes > 0 && (is_variable || has_reliable_length(array) || is_row_of_matrix(lowering, array)))
        return constant_operand(bytes / size_in_bytes_of(TREE_TYPE(type)));
    if (!is_variable || !TYPE_DOMAIN(type))
        return {};
    tree last = TYPE_MAX_VALUE(TYPE_DOMAIN(type));
    if (last && tree_fits_shwi_p(last))
        return constant_operand(tree_to_shwi(last) + 1);
    return variable_length(lowering, type);
}

/* False unless the pointer is always so many bytes into a declared object. */
static bool has_fixed_distance(const Survey &survey, tree pointer, HOST_WIDE_INT *distance, int depth = 0) {
    static const int DEEPEST = 8;
    if (TREE_CODE(pointer) == ADDR_EXPR) {
        poly_int64 bytes;
        tree whole = get_addr_base_and_unit_offset(TREE_OPERAND(pointer, 0), &bytes);
        return whole && DECL_P(whole) && bytes.is_constant(distance);
    }
    gassign *definition = depth < DEEPEST ? only_definition(survey, pointer) : nullptr;
    if (!definition || !has_fixed_distance(survey, gimple_assign_rhs1(definition), distance, depth + 1))
        return false;
    if (gimple_assign_rhs_code(definition) != POINTER_PLUS_EXPR)
        return true;
    tree step = gimple_assign_rhs2(definition);
    *distance = signed_bytes(*distance + (TREE_CODE(step) == INTEGER_CST ? TREE_INT_CST_LOW(step) : 0));
    return TREE_CODE(step) == INTEGER_CST;
}

/* How many bytes into `object` the pointer is. */
static Operand distance_into(Lowering &lowering, tree object, tree pointer, HOST_WIDE_INT further) {
    HOST_WIDE_INT fixed = 0;
    if (has_fixed_distance(lowering.survey, pointer, &fixed))
        return constant_operand(signed_bytes((unsigned HOST_WIDE_INT)fixed + further));
    Operand start = variable_operand(address_variable(lowering, object));
    Operand distance = compute(lowering, OP_SUB, ssizetype, {operand_of(lowering, pointer), start});
    return further == 0 ? distance : compute(lowering, OP_ADD, ssizetype, {distance, constant_operand(further)});
}

static void require_inside_object(Lowering &lowering, tree reference) {
    tree object = object_pointed_into(lowering.survey, TREE_OPERAND(innermost_of(reference), 0));
    if (!object || !has_reliable_length(object))
        return;
    HOST_WIDE_INT offset = 0;
    for (tree part = reference; handled_component_p(part); part = TREE_OPERAND(part, 0)) {
        if (TREE_CODE(part) != COMPONENT_REF || DECL_BIT_FIELD_TYPE(TREE_OPERAND(part, 1)) || TREE_OPERAND(part, 2))
            return;
        offset += int_byte_position(TREE_OPERAND(part, 1));
    }
    HOST_WIDE_INT size = size_in_bytes_of(TREE_TYPE(reference));
    tree innermost = innermost_of(reference);
    if (size <= 0 || !is_modelled(TREE_TYPE(TREE_OPERAND(innermost, 0))))
        return;
    offset += signed_bytes(TREE_INT_CST_LOW(TREE_OPERAND(innermost, 1)));
    Operand distance = distance_into(lowering, object, TREE_OPERAND(innermost, 0), offset);
    bool is_element = size == size_in_bytes_of(TREE_TYPE(TREE_TYPE(object)));
    if (is_element && distance.is_constant && distance.value % size == 0)
        require_below(lowering, "index", constant_operand(distance.value / size), length_of(lowering, object),
                      inside(reference));
    else
        require_below(lowering, "index", distance, constant_operand(size_in_bytes_of(TREE_TYPE(object)) - size + 1),
                      inside(reference));
}

static void require_indexes(Lowering &lowering, tree reference) {
    if (!handled_component_p(reference))
        return;
    require_indexes(lowering, TREE_OPERAND(reference, 0));
    if (TREE_CODE(reference) != ARRAY_REF)
        return;
    Operand length = length_of(lowering, TREE_OPERAND(reference, 0));
    require_below(lowering, "index", operand_of(lowering, TREE_OPERAND(reference, 1)), length, {reference});
}

void require_valid_access(Lowering &lowering, tree reference) {
    require_indexes(lowering, reference);
    if (TREE_CODE(innermost_of(reference)) == MEM_REF)
        require_inside_object(lowering, reference);
}

/* The array field whose start `pointer` is, as in `memcpy(s->name, …)`. */
static tree field_pointed_at(const Lowering &lowering, tree pointer) {
    gassign *definition = TREE_CODE(pointer) == SSA_NAME ? only_definition(lowering.survey, pointer) : nullptr;
    if (definition && gimple_assign_single_p(definition))
        pointer = gimple_assign_rhs1(definition);
    if (TREE_CODE(pointer) != ADDR_EXPR)
        return NULL_TREE;
    tree target = TREE_OPERAND(pointer, 0);
    return TREE_CODE(target) == COMPONENT_REF && has_reliable_length(target) ? target : NULL_TREE;
}

static void require_room_in_object(Lowering &lowering, tree object, tree pointer, Operand length) {
    HOST_WIDE_INT size = size_in_bytes_of(TREE_TYPE(object));
    Operand distance = distance_into(lowering, object, pointer, 0);
    if (distance.is_constant && distance.value >= 0) {
        require_below(lowering, "length", length, constant_operand(size - distance.value + 1), inside(pointer));
        return;
    }
    Operand room = compute(lowering, OP_SUB, ssizetype, {constant_operand(size), distance});
    Operand starts_inside = compute(lowering, OP_GE, boolean_type_node, {distance, constant_operand(0)});
    Operand ends_inside = compute(lowering, OP_LE, boolean_type_node, {length, room});
    require(lowering, "length", {compute(lowering, OP_AND, boolean_type_node, {starts_inside, ends_inside})},
            inside(pointer));
}

void require_room(Lowering &lowering, tree pointer, tree length) {
    Operand count = operand_of(lowering, length);
    if (!is_present(count) || !is_modelled(TREE_TYPE(pointer)))
        return;
    tree field = field_pointed_at(lowering, pointer);
    tree object = object_pointed_into(lowering.survey, pointer);
    auto variable_array = lowering.scopes.variable_arrays.find(pointer);

    /* A constant length that spans several fields is meant to, and another may be. */
    if (field && !count.is_constant) {
        require_below(lowering, "field", count, constant_operand(size_in_bytes_of(TREE_TYPE(field)) + 1));
    } else if (object && has_reliable_length(object)) {
        require_room_in_object(lowering, object, pointer, count);
    } else if (variable_array != lowering.scopes.variable_arrays.end()) {
        tree size = DECL_SIZE_UNIT(variable_array->second);
        if (only_definition(lowering.survey, size))
            require(lowering, "length",
                    {compute(lowering, OP_LE, boolean_type_node, {count, operand_of(lowering, size)})},
                    inside(pointer));
    }
}

} // namespace holdfast
