/* The functions of the C library that a replay carries out, and the front ends' pseudo-calls. */
#include "engine/replay/state.h"

#include <string.h>

enum { LONGEST_BLOCK = 4096, LONGEST_STRING = 64, STEERED_LETTERS = 8 };

static bool are_exact(Replay *replay, const Datum *arguments, int count) {
    for (int i = 0; i < count; i++)
        replay->has_ended |= arguments[i].is_inexact;
    return !replay->has_ended;
}

static int widest_piece(Wide alignment, Wide left) {
    int size = 8;
    while (size > left || alignment % size != 0)
        size /= 2;
    return size;
}

/* Returns true when the bytes are few enough to be written one by one; otherwise they become unknown. */
static bool is_small_block(Replay *replay, Datum target, Datum size) {
    if (!are_exact(replay, &target, 1) || (!size.is_inexact && size.number == 0))
        return false;
    replay->has_ended |= size.is_inexact || !region_holds(replay, target.number, size.number);
    if (size.number > LONGEST_BLOCK)
        memory_clobber(replay, target);
    else
        replay->steps += (int)size.number;
    return !replay->has_ended && size.number <= LONGEST_BLOCK;
}

static Datum copy_block(Replay *replay, const Datum *arguments) {
    Wide size = arguments[2].number;
    if (!is_small_block(replay, arguments[0], arguments[2]))
        return arguments[0];
    LIST(Datum) pieces = {0};
    Wide alignment = arguments[0].number | arguments[1].number;
    for (Wide done = 0; done < size; done += widest_piece(alignment | done, size - done)) {
        int piece = widest_piece(alignment | done, size - done);
        PUSH(pieces,
             arguments[1].is_inexact ? datum_inexact() : memory_load_bytes(replay, arguments[1].number + done, piece));
    }
    Wide done = 0;
    EACH(value, pieces) {
        int piece = widest_piece(alignment | done, size - done);
        memory_store_bytes(replay, arguments[0].number + done, piece, *value);
        done += piece;
    }
    return arguments[0];
}

static Datum fill_block(Replay *replay, const Datum *arguments) {
    bool is_small = is_small_block(replay, arguments[0], arguments[2]);
    for (Wide done = 0; is_small && done < arguments[2].number; done++)
        memory_store_bytes(replay, arguments[0].number + done, 1, arguments[1]);
    return arguments[0];
}

static Datum clobber_block(Replay *replay, const Datum *arguments) {
    if (arguments[0].is_inexact || arguments[1].is_inexact)
        memory_clobber(replay, arguments[0]);
    else
        fill_block(replay, (Datum[]){arguments[0], datum_inexact(), arguments[1]});
    return datum_inexact();
}

static Datum clobber_target(Replay *replay, const Datum *arguments) {
    memory_clobber(replay, arguments[0]);
    return datum_inexact();
}

/* Comparing it with `wanted` lets the search choose where a string ends, or matches. */
static Datum letter_at(Replay *replay, Datum text, int place, Datum wanted) {
    Datum letter = text.is_inexact || place >= LONGEST_STRING ? datum_inexact()
                                                              : memory_load_bytes(replay, text.number + place, 1);
    uint64_t key = identity_mix((uint64_t)wanted.number, (uint64_t)(place < STEERED_LETTERS ? place : STEERED_LETTERS));
    replay_compare(replay, key, letter, wanted.input == NONE ? wanted : datum_of(0), 0);
    if (wanted.input != NONE)
        replay_compare(replay, identity_mix(LONGEST_STRING, (uint64_t)place), letter, wanted, 1);
    letter.is_inexact |= wanted.is_inexact;
    return letter;
}

static Datum string_length(Replay *replay, const Datum *arguments) {
    for (int length = 0;; length++) {
        Datum letter = letter_at(replay, arguments[0], length, datum_of(0));
        if (letter.is_inexact || letter.number == 0)
            return letter.is_inexact ? letter : datum_of(length);
    }
}

/* The standard fixes only the sign of a difference, and this is one of those that it allows. */
static Datum compare_letters(Replay *replay, const Datum *arguments, Datum limit, bool stops_at_zero) {
    for (int place = 0; !limit.is_inexact && place < limit.number; place++) {
        Datum second = letter_at(replay, arguments[1], place, datum_of(0));
        Datum first = letter_at(replay, arguments[0], place, second);
        if (first.is_inexact || first.number != second.number)
            return first.is_inexact ? first : datum_of(first.number - second.number);
        if (stops_at_zero && first.number == 0)
            break;
    }
    return limit.is_inexact ? limit : datum_of(0);
}

static Datum compare_strings(Replay *replay, const Datum *arguments) {
    return compare_letters(replay, arguments, datum_of(INT32_MAX), true);
}

static Datum compare_prefixes(Replay *replay, const Datum *arguments) {
    return compare_letters(replay, arguments, arguments[2], true);
}

static Datum compare_blocks(Replay *replay, const Datum *arguments) {
    return compare_letters(replay, arguments, arguments[2], false);
}

static Datum find_letter(Replay *replay, const Datum *arguments, Datum limit, bool stops_at_zero) {
    Datum wanted = arguments[1];
    wanted.number &= UINT8_MAX;
    for (int place = 0; !limit.is_inexact && place < limit.number; place++) {
        Datum letter = letter_at(replay, arguments[0], place, wanted);
        if (letter.is_inexact || letter.number == wanted.number)
            return letter.is_inexact ? letter : datum_of(arguments[0].number + place);
        if (stops_at_zero && letter_at(replay, arguments[0], place, datum_of(0)).number == 0)
            break;
    }
    return limit.is_inexact ? limit : datum_of(0);
}

static Datum find_in_string(Replay *replay, const Datum *arguments) {
    return find_letter(replay, arguments, datum_of(INT32_MAX), true);
}

static Datum find_in_block(Replay *replay, const Datum *arguments) {
    return find_letter(replay, arguments, arguments[2], false);
}

static Datum allocate(Replay *replay, const Datum *arguments) {
    if (arguments[0].is_inexact || arguments[0].number >= wide_power_of_two(replay->region_bits - 1))
        return datum_inexact();
    uint64_t identity = input_next_identity(replay, identity_of_text("malloc"));
    return region_start(replay, identity, (Region){.size = (int64_t)arguments[0].number, .is_local = true});
}

/* The arguments are the letters, up to a zero. */
static Datum make_text(Replay *replay, const Datum *arguments) {
    uint64_t identity = identity_of_text("text");
    int size = 0;
    do
        identity = identity_mix(identity, (uint64_t)arguments[size].number);
    while (arguments[size++].number != 0);
    Datum start = region_start(replay, identity, (Region){.size = size, .is_local = true});
    for (int i = 0; i < size && !start.is_inexact; i++)
        memory_store_bytes(replay, start.number + i, 1, arguments[i]);
    return start;
}

static Datum leave_alone(Replay *replay, const Datum *arguments) {
    (void)replay;
    (void)arguments;
    return datum_inexact();
}

/* The way to a Java handler, which a proof must allow for and a run does not take. */
static Datum zero(Replay *replay, const Datum *arguments) {
    (void)replay;
    (void)arguments;
    return datum_of(0);
}

/* A Java array or String has its length in its first bytes. */
static Datum set_length(Replay *replay, const Datum *arguments) {
    if (!arguments[0].is_inexact && arguments[0].number != 0)
        memory_store_bytes(replay, arguments[0].number, sizeof(int32_t), arguments[1]);
    return datum_inexact();
}

static const struct {
    const char *names;
    Datum (*run)(Replay *replay, const Datum *arguments);
} MODELS[] = {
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
    {" strcpy strncpy strcat strncat stpcpy mempcpy sprintf snprintf fread fgets free __builtin___memcpy_chk "
     "__builtin___memmove_chk __builtin___memset_chk ",
     clobber_target},
    {" printf fprintf puts fputs putchar putc fputc fwrite fflush write getc fgetc ungetc ferror feof "
     "__builtin_fwrite __builtin_fputs __builtin_fputc __builtin_puts __builtin_putchar ",
     leave_alone},
};

int library_find(const char *callee) {
    for (size_t i = 0; i < sizeof MODELS / sizeof *MODELS; i++) {
        if (strstr(MODELS[i].names, arena_format(" %s ", callee)))
            return (int)i;
    }
    return NONE;
}

Datum library_call(Replay *replay, int model, const Datum *arguments) {
    return MODELS[model].run(replay, arguments);
}
