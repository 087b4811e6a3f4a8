/* How many letters a format of printf gives, as statements. For integers and strings the count is exact, so a proof and
 * a run can both use it. */
#include "engine/library/memory.h"

#include <string.h>

static const Type NUMBER = {.bits = 64, .is_signed = true};

static Operand choose(Emitter *emitter, Operand condition, Operand then, Operand otherwise) {
    Variable number = variable_new(VARIABLE_TEMPORARY, NUMBER);
    return emit_choice(emitter, &number, condition, then, otherwise);
}

static Operand at_least(Emitter *emitter, Operand x, Operand least) {
    bool is_none = least.variable == OPERAND_CONSTANT && least.constant <= 0;
    return is_none ? x : choose(emitter, emit_comparison(emitter, OP_LT, x, least), least, x);
}

Operand emit_some_count(Emitter *emitter, Operand least, Operand most) {
    Operand count = emit_arbitrary(emitter, (Type){.bits = 62}, ORIGIN_APPROX);
    emit_fact(emitter, emit_comparison(emitter, OP_LE, least, count));
    if (most.variable != OPERAND_ABSENT)
        emit_fact(emitter, emit_comparison(emitter, OP_LE, count, most));
    return count;
}

static Operand count_digits(Emitter *emitter, Operand value, Type type, int base) {
    Operand digits = constant_operand(1);
    int count = 2;
    for (Wide power = base; power <= type_max(type); power *= base) {
        digits = choose(emitter, emit_comparison(emitter, OP_GE, value, constant_operand(power)),
                        constant_operand(count), digits);
        if (type.is_signed)
            digits = choose(emitter, emit_comparison(emitter, OP_LE, value, constant_operand(-power)),
                            constant_operand(count), digits);
        count++;
    }
    return digits;
}

static Operand length_of_integer(Emitter *emitter, const PrintPiece *piece, Operand argument, Operand precision) {
    Variable shown =
        variable_new(VARIABLE_TEMPORARY, (Type){8 * piece->size, .is_signed = strchr("di", piece->conversion) != NULL});
    Operand value = emit_copy(emitter, &shown, argument);
    int base = piece->conversion == 'o' ? 8 : strchr("xX", piece->conversion) ? 16 : 10;
    Operand digits = at_least(emitter, count_digits(emitter, value, shown.type, base), precision);
    /* With a precision of zero, 0 has no digit. A prefix such as "0x" is left out of it too. */
    if (strchr(piece->flags, '#') || piece->precision == 0 || piece->precision == FROM_ARGUMENT)
        return emit_some_count(emitter, constant_operand(0),
                               emit_arithmetic(emitter, OP_ADD, digits, constant_operand(2)));
    if (!shown.type.is_signed)
        return digits;
    Operand sign =
        strpbrk(piece->flags, "+ ") ? constant_operand(1) : emit_comparison(emitter, OP_LT, value, constant_operand(0));
    return emit_arithmetic(emitter, OP_ADD, digits, sign);
}

/* With a precision, the letters need not end in a zero. */
static Operand length_of_string(const Library *library, Emitter *emitter, const PrintPiece *piece, Operand text,
                                Operand precision) {
    if (text.variable == OPERAND_ABSENT)
        return emit_some_count(emitter, constant_operand(0), text);
    if (piece->precision == NONE) {
        library_require_string(library, emitter, text);
        return library_string_length(library, emitter, text);
    }
    Operand length = library_string_length(library, emitter, text);
    Operand is_cut = emit_and(emitter, emit_comparison(emitter, OP_GE, precision, constant_operand(0)),
                              emit_comparison(emitter, OP_LE, precision, length));
    Operand with_zero = emit_arithmetic(emitter, OP_ADD, length, constant_operand(1));
    library_require_bytes(emitter, text, choose(emitter, is_cut, precision, with_zero));
    return choose(emitter, is_cut, precision, length);
}

static Operand length_of_float(Emitter *emitter, const PrintPiece *piece, Operand precision) {
    enum { USUAL_PRECISION = 6, BESIDE_EXPONENT = 8, BEFORE_POINT = 311 };
    int rest = strchr("fF", piece->conversion) ? BEFORE_POINT : BESIDE_EXPONENT;
    Operand digits =
        piece->precision >= 0 ? precision : at_least(emitter, precision, constant_operand(USUAL_PRECISION));
    return emit_some_count(emitter, constant_operand(1),
                           emit_arithmetic(emitter, OP_ADD, digits, constant_operand(rest)));
}

static Operand next_argument(OperandList *arguments) {
    if (arguments->count == 0)
        return operand_of(OPERAND_ABSENT);
    arguments->count--;
    return *arguments->at++;
}

static Operand count_given(Emitter *emitter, int count, OperandList *arguments) {
    Variable number = variable_new(VARIABLE_TEMPORARY, (Type){32, .is_signed = true});
    return count == FROM_ARGUMENT ? emit_copy(emitter, &number, next_argument(arguments)) : constant_operand(count);
}

static Operand length_of_piece(const Library *library, Emitter *emitter, const PrintPiece *piece,
                               OperandList *arguments, bool is_counted) {
    enum { LONGEST_POINTER = 19 };
    Operand width = count_given(emitter, piece->width, arguments);
    Operand precision = count_given(emitter, piece->precision, arguments);
    if (piece->conversion == '%')
        return constant_operand(1);
    Operand argument = next_argument(arguments);
    Operand length = constant_operand(1);
    if (piece->conversion == 's')
        length = length_of_string(library, emitter, piece, argument, precision);
    if (!is_counted)
        return length;
    if (piece->conversion == 'p')
        length = emit_some_count(emitter, length,
                                 at_least(emitter, constant_operand(LONGEST_POINTER),
                                          emit_arithmetic(emitter, OP_ADD, precision, constant_operand(3))));
    else if (strchr("diuxXo", piece->conversion))
        length = length_of_integer(emitter, piece, argument, precision);
    else if (!strchr("sc", piece->conversion))
        length = length_of_float(emitter, piece, precision);
    if (piece->width == FROM_ARGUMENT)
        length = at_least(emitter, length, emit_arithmetic(emitter, OP_SUB, constant_operand(0), width));
    return at_least(emitter, length, width);
}

Printed library_count_printed(const Library *library, Emitter *emitter, const char *format, OperandList arguments,
                              bool is_counted) {
    PrintFormat pieces = format_of_print(format, emitter->function->unit->language.pointer_bits / 8);
    Printed printed = {constant_operand(0), .is_understood = pieces.count > 0};
    if (!printed.is_understood && is_counted)
        printed.length = emit_some_count(emitter, printed.length, operand_of(OPERAND_ABSENT));
    EACH(piece, pieces) {
        Operand length = constant_operand(0);
        if (piece->conversion)
            length = length_of_piece(library, emitter, piece, &arguments, is_counted);
        printed.may_have_zero |= piece->conversion == 'c';
        if (!is_counted)
            continue;
        length = emit_arithmetic(emitter, OP_ADD, length, constant_operand((Wide)strlen(piece->letters)));
        printed.length = emit_arithmetic(emitter, OP_ADD, printed.length, length);
    }
    return printed;
}
