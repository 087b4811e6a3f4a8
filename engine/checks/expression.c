/* Makes, prints and stores expressions, all from one table of what each operation has. */
#include "engine/checks/expression.h"

enum { HAS_TYPE = 1, HAS_VARIABLE = 2, HAS_CONSTANT = 4, ANY_COUNT = -1, WIDEST_BITS = 128, DEEPEST = 200 };

static const struct {
    const char *name;
    int parts;
    unsigned fields;
} SHAPES[] = {
    [EXPRESSION_FALSE] = {"false", 0, 0},
    [EXPRESSION_AND] = {"and", ANY_COUNT, 0},
    [EXPRESSION_OR] = {"or", ANY_COUNT, 0},
    [EXPRESSION_SWEEP] = {"sweep", 3, 0},
    [EXPRESSION_EQ] = {"eq", 2, HAS_TYPE},
    [EXPRESSION_NE] = {"ne", 2, HAS_TYPE},
    [EXPRESSION_LT] = {"lt", 2, HAS_TYPE},
    [EXPRESSION_LE] = {"le", 2, HAS_TYPE},
    [EXPRESSION_VARIABLE] = {"var", 0, HAS_VARIABLE},
    [EXPRESSION_CONSTANT] = {"const", 0, HAS_CONSTANT},
    [EXPRESSION_RESULT] = {"result", 0, 0},
    [EXPRESSION_PAST] = {"past", 0, 0},
    [EXPRESSION_ELEMENT] = {"element", 1, HAS_VARIABLE},
    [EXPRESSION_ADD] = {"add", 2, 0},
    [EXPRESSION_SUB] = {"sub", 2, 0},
    [EXPRESSION_MUL] = {"mul", 2, 0},
    [EXPRESSION_DIV] = {"div", 1, HAS_CONSTANT},
    [EXPRESSION_REM] = {"rem", 1, HAS_CONSTANT},
    [EXPRESSION_WRAP] = {"wrap", 1, HAS_TYPE},
    [EXPRESSION_ENTRY] = {"entry", 1, 0},
};

Expression *expression_new(ExpressionOp op, Expression *first, Expression *second) {
    Expression *expression = NEW(Expression, 1);
    expression->op = op;
    if (first)
        PUSH(expression->parts, first);
    if (second)
        PUSH(expression->parts, second);
    return expression;
}

Expression *expression_typed(ExpressionOp op, Type type, Expression *first, Expression *second) {
    Expression *expression = expression_new(op, first, second);
    expression->type = type;
    return expression;
}

Expression *expression_variable(int variable) {
    Expression *expression = expression_new(EXPRESSION_VARIABLE, NULL, NULL);
    expression->variable = variable;
    return expression;
}

Expression *expression_constant(Wide value) {
    Expression *expression = expression_new(EXPRESSION_CONSTANT, NULL, NULL);
    expression->constant = value;
    return expression;
}

json_object *expression_json(const Function *function, const Expression *expression) {
    unsigned fields = SHAPES[expression->op].fields;
    json_object *json = json_object_new_array_ext(expression->parts.count + 2);
    json_object_array_add(json, json_object_new_string(SHAPES[expression->op].name));
    if (fields & HAS_TYPE)
        json_object_array_add(json, json_object_new_string(type_name(expression->type)));
    if (fields & HAS_VARIABLE)
        json_object_array_add(json, json_object_new_int(function->variables.at[expression->variable].number));
    EACH(part, expression->parts)
        json_object_array_add(json, expression_json(function, *part));
    if (fields & HAS_CONSTANT)
        json_object_array_add(json, json_object_new_string(wide_text(expression->constant)));
    return json;
}

void type_code(Codec *codec, Type *type) {
    codec_int(codec, &type->bits, 1, WIDEST_BITS + 1);
    codec_flag(codec, &type->is_signed);
}

static void code_at_depth(Codec *codec, const Function *function, Expression **place, int depth) {
    if (codec->is_reading)
        *place = NEW(Expression, 1);
    Expression *expression = *place;
    codec_require(codec, depth < DEEPEST);
    CODEC_ENUM(codec, expression->op, EXPRESSION_OP_COUNT);
    unsigned fields = SHAPES[expression->op].fields;
    if (fields & HAS_TYPE)
        type_code(codec, &expression->type);
    if (fields & HAS_VARIABLE)
        codec_int(codec, &expression->variable, 0, function->variables.count);
    if (fields & HAS_CONSTANT)
        codec_wide(codec, &expression->constant);
    CODEC_EACH(codec, part, expression->parts)
        code_at_depth(codec, function, part, depth + 1);
    int parts = SHAPES[expression->op].parts;
    codec_require(codec, parts == ANY_COUNT || parts == expression->parts.count);
}

void expression_code(Codec *codec, const Function *function, Expression **expression) {
    code_at_depth(codec, function, expression, 0);
}
