/* The methods of Java's String. The letters of an input are chosen as they are read, and each comparison of one tells a
 * search which letter would have matched. */
#include "engine/exec/objects.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_TEXT = 128, STEERED_PLACES = 4, MOST_ATOMS = 8, MOST_DIGITS = 9, LAST_ASCII = 127 };
enum { ANY_BLANK = -1 };

static int one_stride[] = {1};
static const View LETTER_VIEW = {.path = "[]",
                                 .of = "",
                                 .kind = "",
                                 .object = NONE,
                                 .element = 1,
                                 .offset = FIRST_LETTER,
                                 .size = 2,
                                 .strides = {one_stride, 1, 1}};
static const Variable LETTERS = {{.bits = 16}, VARIABLE_ARRAY, .rank = 2, .view = &LETTER_VIEW, .pointee = ""};

typedef struct {
    Datum object, length;
    Machine *machine;
    int count; /* NONE when the length is not known, or too great */
} Text;

static Text text_at(Machine *machine, Datum object) {
    Datum length = object_size(machine, object);
    return (Text){object, length, machine,
                  is_inexact(length) || length.number > LONGEST_TEXT ? NONE : (int)length.number};
}

static Datum letter_at(Text text, int place) {
    text.machine->now.steps++;
    return memory_peek(text.machine, &LETTERS, (Datum[]){text.object, datum_of(place)}, NONE);
}

static void set_letter(Machine *machine, Datum object, int place, Datum letter) {
    memory_store(machine, &LETTERS, (Datum[]){object, datum_of(place)}, letter);
}

static void steer(Machine *machine, int comparison, int place, Datum left, Datum right, int unit) {
    int kind = comparison * (STEERED_PLACES + 1) + (place < STEERED_PLACES ? place : STEERED_PLACES);
    machine_compare(machine, comparison_key(machine, kind), left, right, unit);
}

static void copy_letters(Datum target, int at, Text source, int from, int count) {
    for (int i = 0; i < count; i++)
        set_letter(source.machine, target, at + i, letter_at(source, from + i));
}

/* Its length moves with the whole's. */
static Datum part_of(Text text, int from, int to) {
    Datum length = text.length;
    length.number = to - from;
    Datum part = object_new(text.machine, length);
    copy_letters(part, 0, text, from, to - from);
    return part;
}

/* (string, letters…) */
Datum text_set_letters(Machine *machine, const Datum *arguments) {
    Text text = text_at(machine, arguments[0]);
    for (int i = 0; i < text.count && !is_inexact(arguments[1 + i]); i++)
        set_letter(machine, text.object, i, arguments[1 + i]);
    return datum_inexact();
}

/* (new string or array, source, from) */
Datum text_copy(Machine *machine, const Datum *arguments) {
    Text target = text_at(machine, arguments[0]);
    if (!is_inexact(arguments[2]))
        copy_letters(target.object, 0, text_at(machine, arguments[1]), (int)arguments[2].number, target.count);
    return datum_inexact();
}

static Datum match(Text text, int at, Text part) {
    if (at < 0 || at + part.count > text.count)
        return datum_of(0);
    for (int i = 0; i < part.count; i++) {
        Datum own = letter_at(text, at + i);
        Datum wanted = letter_at(part, i);
        steer(text.machine, 1, at + i, own, wanted, 0);
        if (is_inexact(own) || is_inexact(wanted) || own.number != wanted.number)
            return is_inexact(own) || is_inexact(wanted) ? datum_inexact() : datum_of(0);
    }
    return datum_of(1);
}

/* False unless both lengths are known. Short strings are the quickest to make equal, so each short length gets tries of
 * its own. */
static bool compare_lengths(Text first, Text second) {
    steer(first.machine, 0, second.count == NONE ? 0 : second.count, first.length, second.length, 1);
    steer(first.machine, -1, 0, second.length, datum_of(0), 1);
    return first.count != NONE && second.count != NONE;
}

Datum texts_are_equal(Machine *machine, Datum first, Datum second) {
    Text texts[] = {text_at(machine, first), text_at(machine, second)};
    if (!compare_lengths(texts[0], texts[1]))
        return datum_inexact();
    return texts[0].count == texts[1].count ? match(texts[0], 0, texts[1]) : datum_of(0);
}

/* (string, part, at) */
Datum text_matches(Machine *machine, const Datum *arguments) {
    Text text = text_at(machine, arguments[0]);
    Text part = text_at(machine, arguments[1]);
    if (!object_at(machine, arguments[1]) || !compare_lengths(text, part) || is_inexact(arguments[2]))
        return datum_inexact();
    return arguments[2].number > text.count ? datum_of(0) : match(text, (int)arguments[2].number, part);
}

/* (string, part, from, step), where the step is 1 or -1. */
Datum text_search(Machine *machine, const Datum *arguments) {
    Text text = text_at(machine, arguments[0]);
    Text part = text_at(machine, arguments[1]);
    if (!compare_lengths(text, part) || is_inexact(arguments[2]))
        return datum_inexact();
    int step = (int)arguments[3].number;
    int last = text.count - part.count;
    Wide first =
        step > 0 ? wide_max(0, wide_min(arguments[2].number, text.count)) : wide_min(arguments[2].number, last);
    for (int at = (int)first; at >= 0 && at <= last; at += step) {
        Datum matches = match(text, at, part);
        if (is_inexact(matches) || matches.number != 0)
            return is_inexact(matches) ? matches : datum_of(at);
    }
    return datum_of(-1);
}

/* The same with a letter for the part. */
Datum text_search_letter(Machine *machine, const Datum *arguments) {
    if (arguments[1].number < 0 || arguments[1].number > UINT16_MAX)
        return datum_inexact();
    Datum part = object_new(machine, datum_of(1));
    set_letter(machine, part, 0, arguments[1]);
    return text_search(machine, (Datum[]){arguments[0], part, arguments[2], arguments[3]});
}

/* (string, part). A sequence that is no String may be any code. */
Datum text_contains(Machine *machine, const Datum *arguments) {
    const Region *part = object_at(machine, arguments[1]);
    if (!part || part->value != VALUE_LETTERS)
        return give_up(machine);
    Datum place = text_search(machine, (Datum[]){arguments[0], arguments[1], datum_of(0), datum_of(1)});
    return is_inexact(place) ? place : datum_of(place.number >= 0);
}

/* `trim` drops every control character, and `strip` only white space. Beyond ASCII a run does not know what that is. */
static Datum is_blank_at(Text text, int place, bool is_trim) {
    enum { FILE_SEPARATOR = 28 };
    Datum letter = letter_at(text, place);
    steer(text.machine, 2, place, letter, datum_of(' '), 1);
    if (is_inexact(letter) || (!is_trim && letter.number > LAST_ASCII))
        return datum_inexact();
    bool is_space = letter.number >= FILE_SEPARATOR || (letter.number >= '\t' && letter.number <= '\r');
    return datum_of(letter.number <= ' ' && (is_trim || is_space));
}

/* (string, whether it is `trim`) */
Datum text_strip(Machine *machine, const Datum *arguments) {
    Text text = text_at(machine, arguments[0]);
    Datum is_blank = datum_of(1);
    int from = 0;
    int to = text.count;
    while (from < to && (is_blank = is_blank_at(text, from, arguments[1].number)).number != 0)
        from++;
    while (from < to && !is_inexact(is_blank) &&
           (is_blank = is_blank_at(text, to - 1, arguments[1].number)).number != 0)
        to--;
    return text.count == NONE || is_inexact(is_blank) ? object_new(machine, datum_inexact()) : part_of(text, from, to);
}

Datum text_is_blank(Machine *machine, const Datum *arguments) {
    Datum length = object_size(machine, text_strip(machine, (Datum[]){arguments[0], datum_of(0)}));
    return is_inexact(length) ? length : datum_of(length.number == 0);
}

/* (string, whether to upper case). Beyond ASCII, and for a Turkish i, the length may change. */
Datum text_change_case(Machine *machine, const Datum *arguments) {
    Text text = text_at(machine, arguments[0]);
    Datum changed = object_new(machine, text.count == NONE ? datum_inexact() : text.length);
    for (int i = 0; i < text.count; i++) {
        Datum letter = letter_at(text, i);
        if (is_inexact(letter) || letter.number > LAST_ASCII)
            return object_new(machine, datum_inexact());
        letter.number = arguments[1].number ? toupper((int)letter.number) : tolower((int)letter.number);
        set_letter(machine, changed, i, tolower((int)letter.number) == 'i' ? datum_inexact() : letter);
    }
    return changed;
}

/* (new string, first, second), whose length is set already. */
Datum text_concatenate(Machine *machine, const Datum *arguments) {
    Text first = text_at(machine, arguments[1]);
    Text second = text_at(machine, arguments[2]);
    if (first.count != NONE && second.count != NONE) {
        copy_letters(arguments[0], 0, first, 0, first.count);
        copy_letters(arguments[0], first.count, second, 0, second.count);
    }
    return datum_inexact();
}

/* A regular expression of plain letters and `\s`, each perhaps with `+` or `*`. */
typedef struct {
    struct Atom {
        int letter;
        bool repeats, is_optional;
    } atoms[MOST_ATOMS];
    int count;
} Pattern;

static bool atom_takes(struct Atom atom, Wide letter) {
    return atom.letter == ANY_BLANK ? letter == ' ' || (letter >= '\t' && letter <= '\r') : letter == atom.letter;
}

/* Whether it never matches nothing, and a greedy match never has to give a letter back. */
static bool is_simple(const Pattern *pattern) {
    bool needs_letter = false;
    for (int i = 0; i < pattern->count; i++) {
        struct Atom atom = pattern->atoms[i];
        needs_letter |= !atom.is_optional;
        if (!atom.repeats || i + 1 == pattern->count)
            continue;
        struct Atom next = pattern->atoms[i + 1];
        if (next.is_optional || atom_takes(atom, next.letter) || atom_takes(next, atom.letter) ||
            atom.letter == next.letter)
            return false;
    }
    return needs_letter;
}

static bool read_pattern(Text text, Pattern *pattern) {
    *pattern = (Pattern){.count = 0};
    bool is_escaped = false;
    for (int i = 0; i < text.count; i++) {
        Datum datum = letter_at(text, i);
        int letter = (int)datum.number;
        struct Atom *last = pattern->count > 0 ? &pattern->atoms[pattern->count - 1] : NULL;
        if (is_inexact(datum) || letter == 0 || letter > LAST_ASCII || pattern->count == MOST_ATOMS)
            return false;
        if (!is_escaped && last && !last->repeats && (letter == '+' || letter == '*'))
            *last = (struct Atom){last->letter, true, letter == '*'};
        else if (is_escaped ? isalnum(letter) && letter != 's' : strchr(".$|()[]{}^?*+", letter) != NULL)
            return false;
        else if (is_escaped || letter != '\\')
            pattern->atoms[pattern->count++] =
                (struct Atom){.letter = is_escaped && letter == 's' ? ANY_BLANK : letter};
        is_escaped = !is_escaped && letter == '\\';
    }
    return !is_escaped && is_simple(pattern);
}

/* NONE when there is no match from that place. */
static int end_of_match(Text text, int at, const Pattern *pattern) {
    for (int i = 0; i < pattern->count; i++) {
        struct Atom atom = pattern->atoms[i];
        int start = at;
        for (; at < text.count && (at == start || atom.repeats); at++) {
            Datum letter = letter_at(text, at);
            text.machine->now.has_ended |= is_inexact(letter);
            steer(text.machine, 3 + i, at, letter, datum_of(atom.letter == ANY_BLANK ? ' ' : atom.letter), 0);
            if (!atom_takes(atom, letter.number))
                break;
        }
        if (at == start && !atom.is_optional)
            return NONE;
    }
    return at;
}

/* (string, pattern, limit) */
Datum text_split(Machine *machine, const Datum *arguments) {
    Text text = text_at(machine, arguments[0]);
    Pattern pattern;
    if (text.count == NONE || is_inexact(arguments[2]) || !read_pattern(text_at(machine, arguments[1]), &pattern))
        return object_new(machine, text.count == 0 ? datum_of(1) : datum_inexact());
    Wide limit = arguments[2].number;
    Datum pieces = object_new(machine, datum_inexact());
    int count = 0;
    int last_full = 0;
    for (int from = 0, at = 0; at <= text.count; at++) {
        int end = at == text.count ? at + 1 : limit > 0 && count + 1 == limit ? NONE : end_of_match(text, at, &pattern);
        if (end == NONE)
            continue;
        memory_store_bytes(machine, pieces.number + FIRST_LETTER + 8 * (Wide)count++, 8, part_of(text, from, at));
        last_full = at > from ? count : last_full;
        from = end;
        at = end - 1;
    }
    Datum length = text.length;
    length.number = limit == 0 && count > 1 ? last_full : count;
    object_set_size(machine, pieces, length);
    return pieces;
}

/* Where what is to be replaced ends, if it starts at that place. The pattern is NULL for plain letters. */
static int end_of_replaced(Text text, int at, Text old, const Pattern *pattern) {
    if (pattern)
        return end_of_match(text, at, pattern);
    Datum matches = match(text, at, old);
    text.machine->now.has_ended |= is_inexact(matches);
    return matches.number != 0 ? at + old.count : NONE;
}

/* (string, old, new, whether the old is a pattern). After a pattern, `$` and `\` in the new text have meanings. */
Datum text_replace(Machine *machine, const Datum *arguments) {
    Text text = text_at(machine, arguments[0]);
    Text old = text_at(machine, arguments[1]);
    Text new = text_at(machine, arguments[2]);
    Pattern pattern;
    bool is_pattern = arguments[3].number != 0;
    if (text.count == NONE || old.count < 1 || new.count == NONE || (is_pattern && !read_pattern(old, &pattern)))
        return is_pattern ? give_up(machine) : object_new(machine, datum_inexact());
    for (int i = 0; is_pattern && i < new.count; i++) {
        Datum letter = letter_at(new, i);
        machine->now.has_ended |= is_inexact(letter) || letter.number == '$' || letter.number == '\\';
    }
    Datum result = object_new(machine, datum_inexact());
    Datum length = text.length;
    length.number = 0;
    for (int at = 0; at < text.count && !machine->now.has_ended;) {
        int end = end_of_replaced(text, at, old, is_pattern ? &pattern : NULL);
        int added = end == NONE ? 1 : new.count;
        copy_letters(result, (int)length.number, end == NONE ? text : new, end == NONE ? at : 0, added);
        length.number += added;
        at = end == NONE ? at + 1 : end;
    }
    object_set_size(machine, result, length);
    return result;
}

/* (string, old, new), where those two may be any sequences. */
Datum text_replace_letters(Machine *machine, const Datum *arguments) {
    for (int i = 1; i <= 2; i++) {
        const Region *region = object_at(machine, arguments[i]);
        if (!region || region->value != VALUE_LETTERS)
            return give_up(machine);
    }
    return text_replace(machine, (Datum[]){arguments[0], arguments[1], arguments[2], datum_of(0)});
}

/* (string). The number moves with its last digit. */
Datum text_parse(Machine *machine, const Datum *arguments) {
    Text text = text_at(machine, arguments[0]);
    steer(machine, 0, 0, text.length, datum_of(1), 1);
    Datum first = text.count > 1 ? letter_at(text, 0) : datum_of(0);
    steer(machine, 1, 0, first, datum_of('-'), 0);
    bool is_negative = !is_inexact(first) && first.number == '-';
    if (text.count < 1 || text.count > MOST_DIGITS)
        return give_up(machine);
    Datum number = datum_of(0);
    for (int i = is_negative; i < text.count; i++) {
        Datum digit = letter_at(text, i);
        steer(machine, 2, i, digit, datum_of('1'), 1);
        if (is_inexact(digit) || digit.number < '0' || digit.number > '9')
            return give_up(machine);
        digit.number = 10 * number.number + digit.number - '0';
        number = digit;
    }
    number.number = is_negative ? -number.number : number.number;
    number.is_negated ^= is_negative;
    return number;
}

/* (string), into an Integer. */
Datum text_parse_boxed(Machine *machine, const Datum *arguments) {
    return object_new(machine, text_parse(machine, arguments));
}
