/* The IR's spellings, and the ranges of its types. */
#include "common/ir.h"

#include <string.h>

const char *const OP_NAMES[] = {"copy",  "neg", "abs",    "not",  "add",    "sub",   "mul",    "div",
                                "rem",   "min", "max",    "and",  "or",     "xor",   "shl",    "shr",
                                "eq",    "ne",  "lt",     "le",   "gt",     "ge",    "select", "load",
                                "store", "any", "forget", "call", "assume", "check", NULL};
const char *const END_NAMES[] = {"goto", "branch", "switch", "choose", "return", "stop", NULL};
const char *const ORIGIN_NAMES[] = {"input", "approx", "element", "uninit", NULL};
const char *const CHECK_NAMES[] = {"assert", "index", "divisor", "length", "overflow", "null", NULL};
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
