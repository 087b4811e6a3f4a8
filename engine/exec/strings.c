/* The functions of <string.h> that go by a string's letters. */
#include "engine/exec/emulations.h"

/* The letters of a string with no known end are made up as they are read, so few are. */
enum { LONGEST_STRING = 64, STEERED_LETTERS = 8 };

/* Comparing it with `wanted` lets the search choose where a string ends, or matches. */
Datum letter_at(Machine *machine, Datum text, int place, Datum wanted) {
    const Region *region = is_inexact(text) ? NULL : region_at(machine, text.number);
    bool has_end = region && (region->size >= 0 || region->length_input != NONE);
    bool is_too_far = place >= (has_end ? LONGEST_C_STRING : LONGEST_STRING);
    Datum letter =
        is_inexact(text) || is_too_far ? datum_inexact() : memory_load_bytes(machine, text.number + place, 1);
    machine->now.steps++;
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
Datum string_length(Machine *machine, const Datum *arguments) {
    const Region *region = is_inexact(arguments[0]) ? NULL : region_at(machine, arguments[0].number);
    if (region && region->length_input != NONE && region->owner != NONE)
        return extent_of_string(machine, arguments[0]);
    for (int length = 0;; length++) {
        Datum letter = letter_at(machine, arguments[0], length, datum_of(0));
        if (letter.number != 0 && letter.input != NONE && is_in_callers_struct(machine, arguments[0].number))
            return datum_inexact();
        if (is_inexact(letter) || letter.number == 0)
            return is_inexact(letter) ? letter : length_datum(machine, arguments[0], length, letter);
    }
}

Datum copy_string(Machine *machine, const Datum *arguments) {
    Datum size = string_length(machine, arguments + 1);
    size.number++;
    if (is_inexact(size))
        memory_clobber(machine, arguments[0]);
    else
        copy_block(machine, (Datum[]){arguments[0], arguments[1], size});
    return arguments[0];
}

Datum append_string(Machine *machine, const Datum *arguments) {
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

Datum compare_strings(Machine *machine, const Datum *arguments) {
    return compare_letters(machine, arguments, datum_of(INT32_MAX), true);
}

Datum compare_prefixes(Machine *machine, const Datum *arguments) {
    return compare_letters(machine, arguments, arguments[2], true);
}

Datum compare_blocks(Machine *machine, const Datum *arguments) {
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

Datum find_in_string(Machine *machine, const Datum *arguments) {
    return find_letter(machine, arguments, datum_of(INT32_MAX), true);
}

Datum find_in_block(Machine *machine, const Datum *arguments) {
    return find_letter(machine, arguments, arguments[2], false);
}

Datum duplicate_string(Machine *machine, const Datum *arguments) {
    Datum size = string_length(machine, arguments);
    size.number++;
    Datum block = new_block(machine, size, false);
    return is_inexact(block) ? block : copy_block(machine, (Datum[]){block, arguments[0], size});
}

Datum bounded_length(Machine *machine, const Datum *arguments) {
    for (int length = 0; !is_inexact(arguments[1]) && length < arguments[1].number; length++) {
        Datum letter = letter_at(machine, arguments[0], length, datum_of(0));
        if (is_inexact(letter) || letter.number == 0)
            return is_inexact(letter) ? letter : length_datum(machine, arguments[0], length, letter);
    }
    return arguments[1];
}

Datum copy_padded(Machine *machine, const Datum *arguments) {
    Datum length = bounded_length(machine, arguments + 1);
    if (is_inexact(length))
        return clobber_target(machine, arguments);
    copy_block(machine, (Datum[]){arguments[0], arguments[1], length});
    fill_block(machine, (Datum[]){moved(arguments[0], length.number), datum_of(0),
                                  datum_of(arguments[2].number - length.number)});
    return arguments[0];
}

static Datum copy_with_zero(Machine *machine, Datum target, Datum source, Datum length) {
    copy_block(machine, (Datum[]){target, source, length});
    fill_block(machine, (Datum[]){moved(target, length.number), datum_of(0), datum_of(1)});
    return target;
}

Datum append_prefix(Machine *machine, const Datum *arguments) {
    Datum start = string_length(machine, arguments);
    Datum length = bounded_length(machine, arguments + 1);
    if (is_inexact(start) || is_inexact(length))
        return clobber_target(machine, arguments);
    copy_with_zero(machine, moved(arguments[0], start.number), arguments[1], length);
    return arguments[0];
}

Datum duplicate_prefix(Machine *machine, const Datum *arguments) {
    Datum length = bounded_length(machine, arguments);
    Datum block = new_block(machine, moved(length, 1), false);
    return is_inexact(block) ? block : copy_with_zero(machine, block, arguments[0], length);
}

Datum find_last_in_string(Machine *machine, const Datum *arguments) {
    Datum last = datum_of(0);
    for (Datum from = arguments[0];; from = moved(last, 1)) {
        Datum found = find_in_string(machine, (Datum[]){from, arguments[1]});
        if (is_inexact(found) || found.number == 0 || (arguments[1].number & UINT8_MAX) == 0)
            return is_inexact(found) || found.number != 0 ? found : last;
        last = found;
    }
}

Datum find_string(Machine *machine, const Datum *arguments) {
    Datum length = string_length(machine, arguments + 1);
    for (int place = 0;; place++) {
        Datum order = compare_prefixes(machine, (Datum[]){moved(arguments[0], place), arguments[1], length});
        if (is_inexact(order) || order.number == 0)
            return is_inexact(order) ? order : datum_of(arguments[0].number + place);
        Datum letter = letter_at(machine, arguments[0], place, datum_of(0));
        if (is_inexact(letter) || letter.number == 0)
            return is_inexact(letter) ? letter : datum_of(0);
    }
}

static Datum span(Machine *machine, const Datum *arguments, bool is_within) {
    Datum first = letter_at(machine, arguments[1], 0, datum_of(0));
    for (int place = 0;; place++) {
        Datum letter = letter_at(machine, arguments[0], place, first);
        if (is_inexact(letter) || letter.number == 0)
            return is_inexact(letter) ? letter : datum_of(place);
        Datum found = find_in_string(machine, (Datum[]){arguments[1], datum_of(letter.number)});
        if (is_inexact(found) || (found.number != 0) != is_within)
            return is_inexact(found) ? found : datum_of(place);
    }
}

Datum span_within(Machine *machine, const Datum *arguments) {
    return span(machine, arguments, true);
}

Datum span_outside(Machine *machine, const Datum *arguments) {
    return span(machine, arguments, false);
}

Datum find_any_in_string(Machine *machine, const Datum *arguments) {
    Datum length = span_outside(machine, arguments);
    Datum letter = is_inexact(length) ? length : letter_at(machine, arguments[0], (int)length.number, datum_of(0));
    return is_inexact(letter) ? letter : datum_of(letter.number == 0 ? 0 : arguments[0].number + length.number);
}

/* A run that did not see where `strtok` began cannot tell what it writes. */
Datum next_token(Machine *machine, const Datum *arguments) {
    Datum start =
        arguments[0].number == 0 && !is_inexact(arguments[0]) ? datum_of(machine->now.next_token) : arguments[0];
    Datum blanks = start.number == 0 ? datum_inexact() : span_within(machine, (Datum[]){start, arguments[1]});
    start = moved(start, blanks.number);
    Datum length = is_inexact(blanks) ? blanks : span_outside(machine, (Datum[]){start, arguments[1]});
    if (is_inexact(length)) {
        machine_approximate(machine);
        return length;
    }
    machine->now.next_token = start.number + length.number;
    if (length.number > 0 && letter_at(machine, start, (int)length.number, datum_of(0)).number != 0)
        memory_store_bytes(machine, machine->now.next_token++, 1, datum_of(0));
    return datum_of(length.number == 0 ? 0 : start.number);
}
