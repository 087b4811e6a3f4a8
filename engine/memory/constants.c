/* What a load from a constant table can give: the element itself at a constant index, and otherwise the least and the
 * greatest of those that the access can reach. */
#include "engine/memory/private.h"

enum { MOST_ELEMENTS = 4096 };

bool range_of_constant(const Memory *memory, const Variable *array, Traced pointer, Range *range) {
    const View *view = array->view;
    const Object *object = pointer.object == NONE ? NULL : memory_object(memory, pointer.object);
    const Language *language = &memory->function->unit->language;
    if (!object || !object->is_constant || view->bits > 0 || view->is_endless || view->ghost ||
        !language->pointer_arithmetic)
        return false;
    Wide step = 0;
    EACH(addend, pointer.offset.addends)
        step = wide_gcd(step, addend->factor);
    EACH(stride, view->strides)
        step = wide_gcd(step, *stride);
    Wide first = pointer.offset.constant + view->offset;
    first = step == 0 ? first : first - step * wide_floor_divide(first, step);
    if (first + view->size > object->size || (step > 0 && object->size / step > MOST_ELEMENTS))
        return false;
    *range = (Range){type_max(array->type), type_min(array->type)};
    for (Wide offset = first; offset + view->size <= object->size; offset += step > 0 ? step : object->size) {
        Wide value;
        if (!object_initial_value(object, language, (int64_t)offset, view->size, &value))
            return false;
        value = type_wrap(array->type, value);
        *range = (Range){wide_min(range->low, value), wide_max(range->high, value)};
    }
    return true;
}

void append_range(Memory *memory, int variable, Range range, Site site) {
    const Op ops[] = {OP_GE, OP_LE};
    const Wide bounds[] = {range.low, range.high};
    for (int i = 0; i < 2; i++) {
        int holds = function_add_variable(memory->function, variable_new(VARIABLE_TEMPORARY, (Type){.bits = 1}));
        Statement comparison = synthetic_statement(ops[i], holds, site);
        PUSH(comparison.operands, operand_of(variable));
        PUSH(comparison.operands, constant_operand(bounds[i]));
        memory_append(memory, comparison);
        Statement assume = synthetic_statement(OP_ASSUME, NONE, site);
        assume.advisory = assume.outlasts_joins = true;
        PUSH(assume.operands, operand_of(holds));
        memory_append(memory, assume);
    }
}
