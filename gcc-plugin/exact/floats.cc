/* The names of those operations on floats that the engine can carry out in a run. In a proof they mean no more than any
 * other name. */
#include "gcc-plugin/exact/exact.h"

namespace holdfast {

/* With x87's wider registers, or under these flags, the program may compute something else. */
static bool follows_ieee() {
    return POINTER_SIZE == 64 && !flag_unsafe_math_optimizations && !flag_rounding_math && !flag_finite_math_only;
}

static char kind_of(tree type) {
    if (INTEGRAL_TYPE_P(type) && is_modelled(type))
        return 'i';
    bool is_plain = SCALAR_FLOAT_TYPE_P(type) && follows_ieee();
    return !is_plain ? '-' : TYPE_MODE(type) == DFmode ? 'd' : TYPE_MODE(type) == SFmode ? 'f' : '-';
}

static bool is_float(char kind) {
    return kind == 'd' || kind == 'f';
}

std::string kinds_of_signature() {
    std::string kinds(1, kind_of(TREE_TYPE(TREE_TYPE(cfun->decl))));
    for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter))
        kinds += is_register(parameter) ? kind_of(TREE_TYPE(parameter)) : '-';
    return kinds;
}

std::string name_of_float_constant(tree value) {
    enum { LONGEST_NUMBER = 64 };
    if (TREE_CODE(value) != REAL_CST || !is_float(kind_of(TREE_TYPE(value))) ||
        !real_isfinite(TREE_REAL_CST_PTR(value)))
        return "";
    char digits[LONGEST_NUMBER];
    real_to_hexadecimal(digits, TREE_REAL_CST_PTR(value), sizeof digits, 0, 1);
    return std::string("\\float constant ") + kind_of(TREE_TYPE(value)) + kind_of(TREE_TYPE(value)) + " " + digits;
}

std::string name_of_float_operator(tree_code code, tree result, tree operand) {
    static const std::map<tree_code, const char *> NAMES = {{PLUS_EXPR, "add"},      {MINUS_EXPR, "sub"},
                                                            {MULT_EXPR, "mul"},      {RDIV_EXPR, "div"},
                                                            {NEGATE_EXPR, "neg"},    {ABS_EXPR, "abs"},
                                                            {LT_EXPR, "lt"},         {LE_EXPR, "le"},
                                                            {EQ_EXPR, "eq"},         {NE_EXPR, "ne"},
                                                            {NOP_EXPR, "convert"},   {CONVERT_EXPR, "convert"},
                                                            {FLOAT_EXPR, "convert"}, {FIX_TRUNC_EXPR, "convert"}};
    std::string kinds = {kind_of(operand), kind_of(result)};
    if (NAMES.count(code) == 0 || kinds.find('-') != std::string::npos || kinds == "ii")
        return "";
    return std::string("\\float ") + NAMES.at(code) + " " + kinds;
}

} // namespace holdfast
