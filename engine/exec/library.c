/* The functions of the C library that a run emulates, and the front ends' pseudo-calls. */
#include "engine/exec/emulations.h"
#include "engine/exec/floats.h"
#include "engine/exec/objects.h"

#include <string.h>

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

/* Such as `errno`. It can be written, and what it holds is not known. */
static Datum librarys_own_object(Machine *machine, const Datum *arguments) {
    (void)arguments;
    Datum object =
        region_start(machine, identity_of_text("library"), (Region){.size = sizeof(int64_t), .is_local = true});
    if (!is_inexact(object))
        memory_clobber(machine, object);
    return object;
}

/* To copy a block onto itself does no harm anywhere, and compilers do it. Buffers from outside are taken to be apart,
 * unless the last argument says that the function made one pointer from the other. */
static Datum are_apart(Machine *machine, const Datum *arguments) {
    if (is_inexact(arguments[0]) || is_inexact(arguments[1]) || is_inexact(arguments[2]))
        return datum_inexact();
    if (!are_in_one_region(machine, arguments[0].number, arguments[1].number))
        return datum_of(1);
    const Region *region = region_at(machine, arguments[0].number);
    if (!region || (region->owner != NONE && arguments[3].number == 0))
        return datum_inexact();
    Wide distance = wide_abs(arguments[0].number - arguments[1].number);
    machine_compare(machine, statement_key(machine, machine->now.call), arguments[2], datum_of(distance), 1);
    return datum_of(distance == 0 || distance >= arguments[2].number);
}

static Datum first_known(Machine *machine, const Datum *arguments) {
    (void)machine;
    return arguments[is_inexact(arguments[0])];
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
    {" \\copy memcpy memmove ", copy_block},
    {" \\fill memset ", fill_block},
    {" \\clobber ", clobber_block},
    {" \\zero ", zero},
    {" \\text ", make_text},
    {" \\length ", set_length},
    {" strlen ", string_length},
    {" strnlen ", bounded_length},
    {" strcmp ", compare_strings},
    {" strncmp ", compare_prefixes},
    {" memcmp ", compare_blocks},
    {" strchr ", find_in_string},
    {" strrchr ", find_last_in_string},
    {" memchr ", find_in_block},
    {" strstr ", find_string},
    {" strspn ", span_within},
    {" strcspn ", span_outside},
    {" strpbrk ", find_any_in_string},
    {" strtok ", next_token},
    {" strcpy ", copy_string},
    {" strncpy ", copy_padded},
    {" strcat ", append_string},
    {" strncat ", append_prefix},
    {" strdup ", duplicate_string},
    {" strndup ", duplicate_prefix},
    {" atoi atol atoll ", read_number},
    {" strtol strtoll strtoul strtoull ", read_number_to_end},
    {" isalpha isalnum isdigit isxdigit islower isupper isspace isblank ispunct isgraph isprint iscntrl tolower "
     "toupper ",
     classify_letter},
    {" sprintf ", print_to_string},
    {" snprintf ", print_to_block},
    {" fgets ", read_line},
    {" getenv ", read_environment},
    {" \\word ", first_word_length},
    {" malloc ", allocate},
    {" calloc ", allocate_zeros},
    {" realloc ", reallocate},
    {" __errno_location __ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc ", librarys_own_object},
    {" \\block ", make_block},
    {" \\extent ", extent_give},
    {" \\allocated ", extent_give_allocated},
    {" \\string ", extent_give_string},
    {" \\arguments ", extent_give_arguments},
    {" \\apart ", are_apart},
    {" \\or ", first_known},
    {" \\float ", float_operate},
    {" stpcpy mempcpy fread free __memcpy_chk __memmove_chk __memset_chk ", clobber_target},
    {" \\sized \\throws \\returns \\read printf fprintf puts fputs putchar putc fputc fwrite fflush write getc fgetc "
     "ungetc "
     "ferror feof ",
     leave_alone},
};

enum { EMULATION_COUNT = sizeof EMULATIONS / sizeof *EMULATIONS };

int library_find(const char *callee) {
    callee += strncmp(callee, "__builtin_", strlen("__builtin_")) == 0 ? strlen("__builtin_") : 0;
    callee = is_float_operation(callee) ? "\\float" : callee;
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
