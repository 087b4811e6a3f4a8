/* Carries out operations on floats. */
#include "engine/exec/floats.h"

#include "engine/exec/machine.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool is_float_operation(const char *callee) {
    return callee && strncmp(callee, FLOAT_OPERATION, strlen(FLOAT_OPERATION)) == 0;
}

Wide float_bits(double number) {
    uint64_t bits;
    number = isnan(number) ? NAN : number;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

double float_of_bits(Wide bits) {
    double number;
    memcpy(&number, &(uint64_t){(uint64_t)bits}, sizeof number);
    return number;
}

double float_constant(const char *callee) {
    return strtod(strrchr(callee, ' '), NULL);
}

static bool is_named(const char *name, const char *word) {
    return strncmp(name, word, strlen(word)) == 0 && name[strlen(word)] == ' ';
}

/* A double has more than twice a float's digits, so to round twice gives what float arithmetic does. */
static double calculated(const char *name, double x, double y) {
    if (is_named(name, "add") || is_named(name, "sub"))
        return is_named(name, "add") ? x + y : x - y;
    if (is_named(name, "mul") || is_named(name, "div"))
        return is_named(name, "mul") ? x * y : x / y;
    if (is_named(name, "lt") || is_named(name, "le"))
        return is_named(name, "lt") ? x < y : x <= y;
    if (is_named(name, "eq") || is_named(name, "ne"))
        return (x == y) == is_named(name, "eq");
    if (is_named(name, "rem"))
        return fmod(x, y);
    return is_named(name, "neg") ? -x : is_named(name, "abs") ? fabs(x) : x;
}

Datum float_operate(Machine *machine, const Datum *arguments) {
    const Statement *call = machine->now.call;
    const char *name = call->callee + strlen(FLOAT_OPERATION);
    const char *kinds = strchr(name, ' ');
    bool is_known = kinds && strlen(kinds) > 2 && call->target != NONE;
    for (int i = 0; i < call->operands.count; i++)
        is_known &= !is_inexact(arguments[i]);
    if (!is_known)
        return datum_inexact();
    if (is_named(name, "constant"))
        return datum_of(float_bits(float_constant(name)));
    if (kinds[1] == 'i')
        return datum_of(float_bits(kinds[2] == 'f' ? (float)arguments[0].number : (double)arguments[0].number));
    double result = calculated(name, float_of_bits(arguments[0].number), float_of_bits(arguments[1].number));
    if (kinds[2] != 'i')
        return datum_of(float_bits(kinds[2] == 'f' ? (float)result : result));
    /* Beyond the type's range, C is undefined and Java has rules of its own. */
    Type type = variable_of(machine, call->target)->type;
    bool fits = result > (double)type_min(type) - 1 && result < (double)type_max(type) + 1;
    machine->now.has_ended |= !fits;
    return fits ? datum_of((Wide)result) : datum_inexact();
}
