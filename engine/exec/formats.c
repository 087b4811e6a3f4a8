/* Reading and printing text in a run, as in the "C" locale, which is the engine's own. */
#include "engine/exec/emulations.h"

#include "engine/library/format.h"
#include "engine/safety/safety.h"

#include <ctype.h>
#include <string.h>

enum { DECIMAL = 10, MOST_DIGITS = 9, LENGTH_BITS = 11 };

static const struct {
    const char *name;
    int (*function)(int);
    char example;
} CLASSES[] = {{"isalpha", isalpha, 'a'},   {"isalnum", isalnum, 'a'}, {"isdigit", isdigit, '7'},
               {"isxdigit", isxdigit, 'f'}, {"islower", islower, 'a'}, {"isupper", isupper, 'A'},
               {"isspace", isspace, ' '},   {"isblank", isblank, ' '}, {"ispunct", ispunct, '.'},
               {"isgraph", isgraph, 'a'},   {"isprint", isprint, 'a'}, {"iscntrl", iscntrl, '\t'},
               {"tolower", tolower, 'A'},   {"toupper", toupper, 'a'}};

Datum classify_letter(Machine *machine, const Datum *arguments) {
    Datum letter = arguments[0];
    const Statement *call = machine->now.call;
    for (size_t i = 0; !is_inexact(letter) && i < sizeof CLASSES / sizeof *CLASSES; i++) {
        if (!strstr(call->callee, CLASSES[i].name) || letter.number < INT8_MIN || letter.number > UINT8_MAX)
            continue;
        machine_compare(machine, statement_key(machine, call), letter, datum_of(CLASSES[i].example), 0);
        letter.input = CLASSES[i].name[0] == 't' ? letter.input : NONE;
        letter.number = CLASSES[i].function((int)letter.number);
        return letter;
    }
    return datum_inexact();
}

/* Sets `*end` to the place after the number, which is 0 if there is none. */
static Datum read_decimal(Machine *machine, Datum text, int *end) {
    int place = 0;
    Datum letter = letter_at(machine, text, 0, datum_of('-'));
    while (!is_inexact(letter) && isspace((int)letter.number))
        letter = letter_at(machine, text, ++place, datum_of('-'));
    bool is_negative = letter.number == '-';
    place += is_negative || letter.number == '+';
    Datum number = datum_of(0);
    *end = 0;
    for (int digits = 0; digits <= MOST_DIGITS && !is_inexact(letter); digits++) {
        letter = letter_at(machine, text, place + digits, datum_of('9'));
        if (is_inexact(letter))
            break;
        if (!isdigit((int)letter.number))
            return (Datum){
                is_negative ? -number.number : number.number, {.varies = true}, number.input, 0, is_negative};
        number.number = DECIMAL * number.number + letter.number - '0';
        number.input = letter.input;
        *end = place + digits + 1;
    }
    return datum_inexact();
}

Datum read_number(Machine *machine, const Datum *arguments) {
    int end;
    return read_decimal(machine, arguments[0], &end);
}

Datum read_number_to_end(Machine *machine, const Datum *arguments) {
    int end = 0;
    bool is_decimal = !is_inexact(arguments[2]) && arguments[2].number == DECIMAL;
    Datum number = is_decimal ? read_decimal(machine, arguments[0], &end) : datum_inexact();
    machine->now.has_ended |= is_inexact(arguments[1]);
    if (arguments[1].number != 0)
        memory_store_bytes(machine, arguments[1].number, machine->language->pointer_bits / 8,
                           is_inexact(number) ? number : datum_of(arguments[0].number + end));
    return number;
}

Datum first_word_length(Machine *machine, const Datum *arguments) {
    for (int place = 0, length = 0;; place++) {
        Datum letter = letter_at(machine, arguments[0], place, datum_of(0));
        if (is_inexact(letter) || letter.number == 0 || (length > 0 && isspace((int)letter.number)))
            return is_inexact(letter) ? letter : length_datum(machine, arguments[0], length, letter);
        length += !isspace((int)letter.number);
    }
}

typedef LIST(Datum) Letters;

static void add_text(Letters *letters, const char *text) {
    for (; *text; text++)
        PUSH(*letters, datum_of((unsigned char)*text));
}

static const char *integer_text(const PrintPiece *piece, int precision, int width, Wide number) {
    bool is_signed = strchr("di", piece->conversion) != NULL;
    const char *format = arena_format("%%%s*.*ll%c", piece->flags, piece->conversion);
    char *text = NEW(char, LONGEST_C_STRING + 1);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    snprintf(text, LONGEST_C_STRING + 1, format, width, precision,
             (long long)type_wrap((Type){8 * piece->size, .is_signed = is_signed}, number));
#pragma GCC diagnostic pop
    return text;
}

static bool add_string(Machine *machine, Letters *letters, Datum text, int precision) {
    Datum length =
        precision < 0 ? string_length(machine, &text) : bounded_length(machine, (Datum[]){text, datum_of(precision)});
    for (int i = 0; !is_inexact(length) && i < length.number; i++)
        PUSH(*letters, memory_load_bytes(machine, text.number + i, 1));
    return !is_inexact(length);
}

static bool add_piece(Machine *machine, Letters *letters, const PrintPiece *piece, const Datum *values) {
    int width = piece->width == FROM_ARGUMENT ? (int)values++->number : piece->width == NONE ? 0 : piece->width;
    int precision = piece->precision == FROM_ARGUMENT ? (int)values++->number : piece->precision;
    if (wide_abs(width) >= LONGEST_C_STRING || precision >= LONGEST_C_STRING || !strchr("diuxXosc", piece->conversion))
        return false;
    if (!strchr("sc", piece->conversion)) {
        add_text(letters, integer_text(piece, precision, width, values->number));
        return true;
    }
    Letters own = {0};
    if (piece->conversion == 'c')
        PUSH(own, *values);
    else if (!add_string(machine, &own, *values, precision))
        return false;
    const char *padding = arena_format("%*s", (int)wide_max(0, wide_abs(width) - own.count), "");
    bool pads_after = width < 0 || strchr(piece->flags, '-');
    add_text(letters, pads_after ? "" : padding);
    EACH(letter, own)
        PUSH(*letters, *letter);
    add_text(letters, pads_after ? padding : "");
    return true;
}

/* False when the run cannot tell the letters. */
static bool print(Machine *machine, const Datum *arguments, int next, Letters *letters) {
    const Statement *call = machine->now.call;
    PrintFormat pieces = format_of_print(call->format, machine->language->pointer_bits / 8);
    EACH(piece, pieces) {
        add_text(letters, piece->letters);
        add_text(letters, piece->conversion == '%' ? "%" : "");
        if (!piece->conversion || piece->conversion == '%')
            continue;
        int first = next;
        next += 1 + (piece->width == FROM_ARGUMENT) + (piece->precision == FROM_ARGUMENT);
        for (int i = first; i < next; i++) {
            if (i >= call->operands.count || is_inexact(arguments[i]))
                return false;
        }
        if (!add_piece(machine, letters, piece, arguments + first))
            return false;
    }
    return pieces.count > 0;
}

static Datum print_into(Machine *machine, const Datum *arguments, int first, Datum room) {
    Letters letters = {0};
    if (is_inexact(arguments[0]) || is_inexact(room) || !print(machine, arguments, first, &letters))
        return clobber_target(machine, arguments);
    machine->now.steps += letters.count;
    int kept = (int)wide_min(letters.count, room.number - 1);
    for (int i = 0; i <= kept; i++)
        memory_store_bytes(machine, arguments[0].number + i, 1, i < kept ? letters.at[i] : datum_of(0));
    Datum count = datum_of(letters.count);
    for (int i = first; i < machine->now.call->operands.count; i++) {
        const Region *region = region_at(machine, arguments[i].number);
        count.input = region && region->length_input != NONE ? region->length_input : count.input;
    }
    return count;
}

Datum print_to_string(Machine *machine, const Datum *arguments) {
    return print_into(machine, arguments, 2, datum_of(INT32_MAX));
}

Datum print_to_block(Machine *machine, const Datum *arguments) {
    return print_into(machine, arguments, 3, arguments[1]);
}

/* An input that is no variable of the program's. Without a name it is not shown. */
static Datum input_of_call(Machine *machine, const char *name, Type type, uint64_t identity, int index) {
    Variable *shown = NEW_IN(machine->now.scratch, Variable, 1);
    *shown = variable_new(VARIABLE_LOCAL, type);
    shown->name = name;
    shown->pointee = "char";
    Given given = {machine->now.call, .variable = OPERAND_ABSENT, .indexes = {index}};
    return input_choose(machine, (RunInput){given, identity, shown, type, .owner = NONE}, false);
}

/* One name gives one value, however often it is asked for. */
Datum read_environment(Machine *machine, const Datum *arguments) {
    Datum length = machine->strategy.world ? string_length(machine, arguments) : datum_inexact();
    uint64_t identity = identity_of_text("getenv");
    for (int i = 0; !is_inexact(length) && i < length.number; i++)
        identity = identity_mix(identity, (uint64_t)memory_load_bytes(machine, arguments[0].number + i, 1).number);
    if (is_inexact(length) || machine->now.clobbered_since != 0)
        return datum_inexact();
    Datum value = input_of_call(machine, "the value", (Type){machine->language->pointer_bits, .is_pointer = true},
                                identity, NONE);
    if (value.number == 0 || is_inexact(value) || region_at(machine, value.number)->is_touched)
        return value;
    length = input_of_call(machine, "the value's length", (Type){.bits = LENGTH_BITS}, identity + 1, NONE);
    extent_give_string(machine, (Datum[]){value, length, datum_of(STRING_IS_ALL)});
    return value;
}

/* A line ends at its newline, at the end of the buffer, or where the stream does. After that last, all is over. */
Datum read_line(Machine *machine, const Datum *arguments) {
    if (!machine->strategy.world || is_inexact(arguments[0]) || is_inexact(arguments[1]) || arguments[1].number < 2)
        return clobber_target(machine, arguments);
    uint64_t identity = next_identity(machine, statement_key(machine, machine->now.call));
    if (machine->now.has_no_more_lines)
        return datum_of(0);
    Datum length = input_of_call(machine, "the line's length", (Type){.bits = LENGTH_BITS}, identity, NONE);
    machine_compare(machine, statement_key(machine, machine->now.call), length, moved(arguments[1], -1), 1);
    int count = (int)wide_min(length.number, arguments[1].number - 1);
    bool has_newline = false;
    for (int i = 0; i < count && !has_newline; i++) {
        Datum letter = input_of_call(machine, NULL, (Type){.bits = 8}, identity_mix(identity, (uint64_t)i), i);
        machine->now.has_ended |= letter.number == 0;
        has_newline = letter.number == '\n' || (i + 1 == length.number && i + 2 < arguments[1].number);
        memory_store_bytes(machine, arguments[0].number + i, 1, has_newline ? datum_of('\n') : letter);
        count = has_newline ? i + 1 : count;
    }
    machine->now.steps += count;
    machine->now.has_no_more_lines = count == 0;
    if (count == 0)
        return datum_of(0);
    length.number = 0;
    memory_store_bytes(machine, arguments[0].number + count, 1, length);
    region_at(machine, arguments[0].number)->length_input = length.input;
    return arguments[0];
}
