/* The functions of the C library that a run emulates, and the front ends' pseudo-calls. */
#include "engine/exec/objects.h"

#include <string.h>

enum { LONGEST_BLOCK = 4096, LONGEST_STRING = 64, STEERED_LETTERS = 8 };

static bool are_exact(Machine *machine, const Datum *arguments, int count) {
    for (int i = 0; i < count; i++)
        machine->now.has_ended |= is_inexact(arguments[i]);
    return !machine->now.has_ended;
}

static int widest_piece(Wide alignment, Wide left) {
    int size = 8;
    while (size > left || alignment % size != 0)
        size /= 2;
    return size;
}

/* Returns true when the bytes are few enough to be written one by one; otherwise they become unknown. */
static bool is_small_block(Machine *machine, Datum target, Datum size) {
    if (!are_exact(machine, &target, 1) || (!is_inexact(size) && size.number == 0))
        return false;
    machine->now.has_ended |= is_inexact(size) || !region_holds(machine, target.number, size.number);
    if (size.number > LONGEST_BLOCK)
        memory_clobber(machine, target);
    else
        machine->now.steps += (int)size.number;
    return !machine->now.has_ended && size.number <= LONGEST_BLOCK;
}

static Datum copy_block(Machine *machine, const Datum *arguments) {
    Wide size = arguments[2].number;
    if (!is_small_block(machine, arguments[0], arguments[2]))
        return arguments[0];
    LIST(Datum) pieces = {0};
    Wide alignment = arguments[0].number | arguments[1].number;
    for (Wide done = 0; done < size; done += widest_piece(alignment | done, size - done)) {
        int piece = widest_piece(alignment | done, size - done);
        PUSH(pieces, is_inexact(arguments[1]) ? datum_inexact()
                                              : memory_load_bytes(machine, arguments[1].number + done, piece));
    }
    Wide done = 0;
    EACH(value, pieces) {
        int piece = widest_piece(alignment | done, size - done);
        memory_store_bytes(machine, arguments[0].number + done, piece, *value);
        done += piece;
    }
    return arguments[0];
}

static Datum fill_block(Machine *machine, const Datum *arguments) {
    bool is_small = is_small_block(machine, arguments[0], arguments[2]);
    for (Wide done = 0; is_small && done < arguments[2].number; done++)
        memory_store_bytes(machine, arguments[0].number + done, 1, arguments[1]);
    return arguments[0];
}

static Datum clobber_block(Machine *machine, const Datum *arguments) {
    if (is_inexact(arguments[0]) || is_inexact(arguments[1]))
        memory_clobber(machine, arguments[0]);
    else
        fill_block(machine, (Datum[]){arguments[0], datum_inexact(), arguments[1]});
    return datum_inexact();
}

static Datum clobber_target(Machine *machine, const Datum *arguments) {
    memory_clobber(machine, arguments[0]);
    return datum_inexact();
}

/* Comparing it with `wanted` lets the search choose where a string ends, or matches. */
static Datum letter_at(Machine *machine, Datum text, int place, Datum wanted) {
    Datum letter = is_inexact(text) || place >= LONGEST_STRING ? datum_inexact()
                                                               : memory_load_bytes(machine, text.number + place, 1);
    uint64_t key = identity_mix((uint64_t)wanted.number, (uint64_t)(place < STEERED_LETTERS ? place : STEERED_LETTERS));
    machine_compare(machine, key, letter, wanted.input == NONE ? wanted : datum_of(0), 0);
    if (wanted.input != NONE)
        machine_compare(machine, identity_mix(LONGEST_STRING, (uint64_t)place), letter, wanted, 1);
    letter.taint.is_inexact |= is_inexact(wanted);
    return letter;
}

/* Whether a search for failing calls has come to a struct, or an array of wider elements, that an input points at. */
static bool is_in_callers_struct(Machine *machine, Wide address) {
    const Region *region = region_at(machine, address);
    const Variable *pointer = region && region->owner != NONE ? machine_input(machine, region->owner)->variable : NULL;
    return machine->strategy.world && pointer && pointer->stride > 1;
}

/* A run does not know where the field of `strlen(entry->name)` ends, so it cannot make up letters for it. */
static Datum string_length(Machine *machine, const Datum *arguments) {
    const Region *region = is_inexact(arguments[0]) ? NULL : region_at(machine, arguments[0].number);
    if (region && region->length_input != NONE)
        return extent_of_string(machine, arguments[0]);
    for (int length = 0;; length++) {
        Datum letter = letter_at(machine, arguments[0], length, datum_of(0));
        if (letter.number != 0 && letter.input != NONE && is_in_callers_struct(machine, arguments[0].number))
            return datum_inexact();
        if (is_inexact(letter) || letter.number == 0)
            return is_inexact(letter) ? letter : datum_of(length);
    }
}

static Datum copy_string(Machine *machine, const Datum *arguments) {
    Datum size = string_length(machine, arguments + 1);
    size.number++;
    if (is_inexact(size))
        memory_clobber(machine, arguments[0]);
    else
        copy_block(machine, (Datum[]){arguments[0], arguments[1], size});
    return arguments[0];
}

static Datum append_string(Machine *machine, const Datum *arguments) {
    Datum length = string_length(machine, arguments);
    Datum end = arguments[0];
    end.number += length.number;
    if (is_inexact(length))
        memory_clobber(machine, arguments[0]);
    else
        copy_string(machine, (Datum[]){end, arguments[1]});
    return arguments[0];
}

/* The standard fixes only the sign of a difference, and this is one of those that it allows. */
static Datum compare_letters(Machine *machine, const Datum *arguments, Datum limit, bool stops_at_zero) {
    for (int place = 0; !is_inexact(limit) && place < limit.number; place++) {
        Datum second = letter_at(machine, arguments[1], place, datum_of(0));
        Datum first = letter_at(machine, arguments[0], place, second);
        if (is_inexact(first) || first.number != second.number)
            return is_inexact(first) ? first : datum_of(first.number - second.number);
        if (stops_at_zero && first.number == 0)
            break;
    }
    return is_inexact(limit) ? limit : datum_of(0);
}

static Datum compare_strings(Machine *machine, const Datum *arguments) {
    return compare_letters(machine, arguments, datum_of(INT32_MAX), true);
}

static Datum compare_prefixes(Machine *machine, const Datum *arguments) {
    return compare_letters(machine, arguments, arguments[2], true);
}

static Datum compare_blocks(Machine *machine, const Datum *arguments) {
    return compare_letters(machine, arguments, arguments[2], false);
}

static Datum find_letter(Machine *machine, const Datum *arguments, Datum limit, bool stops_at_zero) {
    Datum wanted = arguments[1];
    wanted.number &= UINT8_MAX;
    for (int place = 0; !is_inexact(limit) && place < limit.number; place++) {
        Datum letter = letter_at(machine, arguments[0], place, wanted);
        if (is_inexact(letter) || letter.number == wanted.number)
            return is_inexact(letter) ? letter : datum_of(arguments[0].number + place);
        if (stops_at_zero && letter_at(machine, arguments[0], place, datum_of(0)).number == 0)
            break;
    }
    return is_inexact(limit) ? limit : datum_of(0);
}

static Datum find_in_string(Machine *machine, const Datum *arguments) {
    return find_letter(machine, arguments, datum_of(INT32_MAX), true);
}

static Datum find_in_block(Machine *machine, const Datum *arguments) {
    return find_letter(machine, arguments, arguments[2], false);
}

static Datum new_block(Machine *machine, Datum size, bool is_zeroed) {
    if (is_inexact(size) || size.number >= wide_power_of_two(machine->region_bits - 1))
        return datum_inexact();
    uint64_t identity = next_identity(machine, identity_of_text(is_zeroed ? "calloc" : "malloc"));
    return region_start(machine, identity,
                        (Region){.size = (int64_t)size.number, .is_local = true, .is_zeroed = is_zeroed});
}

static Datum allocate(Machine *machine, const Datum *arguments) {
    return new_block(machine, arguments[0], false);
}

static Datum allocate_zeros(Machine *machine, const Datum *arguments) {
    Datum size = {.taint = taint_join(arguments[0].taint, arguments[1].taint), .input = NONE};
    size.taint.is_inexact |= !wide_multiply(arguments[0].number, arguments[1].number, &size.number);
    return new_block(machine, size, true);
}

/* From `alloca`, or a literal whose letters are not told. */
static Datum make_block(Machine *machine, const Datum *arguments) {
    Datum block = machine->strategy.world ? new_block(machine, arguments[0], false) : datum_inexact();
    if (!is_inexact(block) && !is_inexact(arguments[1]))
        memory_clobber(machine, block);
    return block;
}

static Datum duplicate_string(Machine *machine, const Datum *arguments) {
    Datum size = string_length(machine, arguments);
    size.number++;
    Datum block = new_block(machine, size, false);
    return is_inexact(block) ? block : copy_block(machine, (Datum[]){block, arguments[0], size});
}

/* Only of a block whose size the run knows. */
static Datum reallocate(Machine *machine, const Datum *arguments) {
    if (!are_exact(machine, arguments, 2) || arguments[0].number == 0)
        return new_block(machine, arguments[1], false);
    const Region *region = region_at(machine, arguments[0].number);
    Wide kept = region ? wide_min(region->size, arguments[1].number) : 0;
    Datum block = kept > 0 ? new_block(machine, arguments[1], false) : datum_inexact();
    if (!is_inexact(block))
        copy_block(machine, (Datum[]){block, arguments[0], datum_of(kept)});
    memory_clobber(machine, arguments[0]);
    return block;
}

/* The arguments are the letters, up to a zero. */
static Datum make_text(Machine *machine, const Datum *arguments) {
    uint64_t identity = identity_of_text("text");
    int size = 0;
    do
        identity = identity_mix(identity, (uint64_t)arguments[size].number);
    while (arguments[size++].number != 0);
    Datum start = region_start(machine, identity, (Region){.size = size, .is_local = true});
    for (int i = 0; i < size && !is_inexact(start); i++)
        memory_store_bytes(machine, start.number + i, 1, arguments[i]);
    return start;
}

static Datum leave_alone(Machine *machine, const Datum *arguments) {
    (void)machine;
    (void)arguments;
    return datum_inexact();
}

/* The way to a Java handler, which a proof must allow for and a run does not take. */
static Datum zero(Machine *machine, const Datum *arguments) {
    (void)machine;
    (void)arguments;
    return datum_of(0);
}

/* A Java array or String has its length in its first bytes. */
static Datum set_length(Machine *machine, const Datum *arguments) {
    if (!is_inexact(arguments[0]) && arguments[0].number != 0)
        memory_store_bytes(machine, arguments[0].number, sizeof(int32_t), arguments[1]);
    return datum_inexact();
}

static const struct {
    const char *names;
    Datum (*run)(Machine *machine, const Datum *arguments);
} EMULATIONS[] = {
    {" \\copy memcpy memmove __builtin_memcpy __builtin_memmove ", copy_block},
    {" \\fill memset __builtin_memset ", fill_block},
    {" \\clobber ", clobber_block},
    {" \\zero ", zero},
    {" \\text ", make_text},
    {" \\length ", set_length},
    {" strlen __builtin_strlen ", string_length},
    {" strcmp __builtin_strcmp ", compare_strings},
    {" strncmp __builtin_strncmp ", compare_prefixes},
    {" memcmp __builtin_memcmp ", compare_blocks},
    {" strchr __builtin_strchr ", find_in_string},
    {" memchr __builtin_memchr ", find_in_block},
    {" malloc __builtin_malloc ", allocate},
    {" \\block ", make_block},
    {" \\extent ", extent_give},
    {" \\string ", extent_give_string},
    {" strcpy __builtin_strcpy ", copy_string},
    {" strcat __builtin_strcat ", append_string},
    {" strdup __builtin_strdup ", duplicate_string},
    {" calloc __builtin_calloc ", allocate_zeros},
    {" realloc __builtin_realloc ", reallocate},
    {" strncpy strncat stpcpy mempcpy sprintf snprintf fread fgets free __builtin___memcpy_chk "
     "__builtin___memmove_chk __builtin___memset_chk ",
     clobber_target},
    {" \\sized printf fprintf puts fputs putchar putc fputc fwrite fflush write getc fgetc ungetc ferror feof "
     "__builtin_fwrite __builtin_fputs __builtin_fputc __builtin_puts __builtin_putchar ",
     leave_alone},
};

enum { EMULATION_COUNT = sizeof EMULATIONS / sizeof *EMULATIONS };

int library_find(const char *callee) {
    if (jdk_find(callee) != NONE)
        return EMULATION_COUNT + jdk_find(callee);
    for (size_t i = 0; i < EMULATION_COUNT; i++) {
        if (strstr(EMULATIONS[i].names, arena_format(" %s ", callee)))
            return (int)i;
    }
    return NONE;
}

bool interpreter_emulates(const char *callee) {
    return library_find(callee) != NONE;
}

Datum library_call(Machine *machine, int emulation, const Datum *arguments) {
    if (emulation >= EMULATION_COUNT)
        return jdk_emulation(emulation - EMULATION_COUNT)(machine, arguments);
    return EMULATIONS[emulation].run(machine, arguments);
}
