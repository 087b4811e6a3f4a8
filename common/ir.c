/* The IR's spellings, and the ranges of its types. */
#include "common/ir.h"

#include <stdlib.h>
#include <string.h>

const char *const OP_NAMES[] = {"copy",  "neg", "abs",    "not",  "add",    "sub",   "mul",    "div",
                                "rem",   "min", "max",    "and",  "or",     "xor",   "shl",    "shr",
                                "eq",    "ne",  "lt",     "le",   "gt",     "ge",    "select", "load",
                                "store", "any", "forget", "call", "assume", "check", NULL};
const char *const OP_MARKS[OP_CHECK + 1] = {
    [OP_ADD] = "+", [OP_SUB] = "-", [OP_MUL] = "*",  [OP_DIV] = "/",  [OP_REM] = "%", [OP_AND] = "&",
    [OP_OR] = "|",  [OP_XOR] = "^", [OP_SHL] = "<<", [OP_SHR] = ">>", [OP_EQ] = "==", [OP_NE] = "!=",
    [OP_LT] = "<",  [OP_LE] = "<=", [OP_GT] = ">",   [OP_GE] = ">=",
};
const char *const END_NAMES[] = {"goto", "branch", "switch", "choose", "return", "stop", NULL};
const char *const ORIGIN_NAMES[] = {"input", "approx", "element", "uninit", NULL};
const char *const CAUSE_NAMES[] = {"write", "zero", "end", "barrier", NULL};
const char *const CHECK_NAMES[] = {"assert", "index", "divisor", "length",   "overflow", "null",
                                   "size",   "shift", "cast",    "progress", "contract", NULL};
const char *const VARIABLE_KIND_NAMES[] = {"parameter", "local", "temporary", "memory", "array", "address", NULL};

const char *language_cast(const Language *language, int bits, bool is_signed) {
    EACH(name, language->types) {
        if (name->type.bits == bits && name->type.is_signed == is_signed)
            return name->spelling;
    }
    return NULL;
}

const char *language_wrapping_cast(const Language *language, int bits) {
    const char *cast = language_cast(language, bits, false);
    return cast ? cast : language_cast(language, bits, true);
}

bool language_type(const Language *language, const char *spelling, Type *type) {
    EACH(name, language->types) {
        if (strcmp(name->spelling, spelling) == 0) {
            *type = name->type;
            return true;
        }
    }
    return false;
}

const char *type_name(Type type) {
    return arena_format("%c%d", type.is_signed ? 'i' : 'u', type.bits);
}

Wide type_min(Type type) {
    return type.is_signed ? -wide_power_of_two(type.bits - 1) : 0;
}

Wide type_max(Type type) {
    return wide_power_of_two(type.bits - type.is_signed) - 1;
}

Wide type_wrap(Type type, Wide value) {
    Wide modulus = wide_power_of_two(type.bits);
    Wide wrapped = value & (modulus - 1);
    return wrapped > type_max(type) ? wrapped - modulus : wrapped;
}

static bool initial_byte(const Object *object, size_t known, int64_t offset, unsigned *byte) {
    *byte = 0;
    if ((uint64_t)offset >= known)
        return object->is_zero_filled;
    const char digits[] = {object->bytes[2 * offset], object->bytes[2 * offset + 1], '\0'};
    char *end;
    *byte = (unsigned)strtoul(digits, &end, 16);
    return end == digits + 2;
}

bool object_initial_value(const Object *object, const Language *language, int64_t offset, int size, Wide *value) {
    if (offset < 0 || offset + size > object->size)
        return false;
    size_t known = strnlen(object->bytes, 2 * (size_t)(offset + size)) / 2;
    *value = 0;
    for (int i = 0; i < size; i++) {
        unsigned byte;
        if (!initial_byte(object, known, offset + (language->big_endian ? i : size - 1 - i), &byte))
            return false;
        *value = *value << 8 | byte;
    }
    return true;
}
