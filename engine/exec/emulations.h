/* The functions of the C library that a run carries out itself. Each takes at least three arguments. */
#ifndef HOLDFAST_ENGINE_EXEC_EMULATIONS_H
#define HOLDFAST_ENGINE_EXEC_EMULATIONS_H

#include "engine/exec/machine.h"

typedef Datum Emulated(Machine *machine, const Datum *arguments);

/* blocks.c */
Emulated copy_block, fill_block, clobber_block, clobber_target, allocate, allocate_zeros, reallocate, make_block;
Datum new_block(Machine *machine, Datum size, bool is_zeroed);

/* strings.c */
Datum letter_at(Machine *machine, Datum text, int place, Datum wanted);
Emulated string_length, bounded_length, compare_strings, compare_prefixes, compare_blocks;
Emulated find_in_string, find_last_in_string, find_any_in_string, find_in_block, find_string;
Emulated span_within, span_outside, next_token;
Emulated copy_string, copy_padded, append_string, append_prefix, duplicate_string, duplicate_prefix;

/* formats.c */
Emulated classify_letter, read_number, read_number_to_end, first_word_length;
Emulated print_to_string, print_to_block, read_line, read_environment;

static inline Datum moved(Datum datum, Wide distance) {
    datum.number += distance;
    return datum;
}

#endif
