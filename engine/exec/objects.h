/* What a run knows of Java's objects, so that it can carry out the JDK's commonest methods. Each of these functions is
 * an emulation, which a front end calls by name or a row with `runs`; the comment above each lists its arguments. One
 * that cannot be sure of its result gives an inexact one, and ends the run if the real method might throw. */
#ifndef HOLDFAST_ENGINE_EXEC_OBJECTS_H
#define HOLDFAST_ENGINE_EXEC_OBJECTS_H

#include "engine/exec/machine.h"

typedef Datum Emulation(Machine *machine, const Datum *arguments);

/* What `equals` compares in an object: nothing that a run can tell, its letters, or else so many bytes of a box. */
enum { VALUE_UNKNOWN = 0, VALUE_LETTERS = -1 };

/* Where a string has its letters, and a collection the keys and the values of its entries. */
enum { FIRST_LETTER = 8, KEYS = 1 << 27, VALUES = 1 << 28 };

/* objects.c */
/* NULL unless the reference is known and not null. The second then ends the run. */
Region *object_if_known(Machine *machine, Datum reference);
Region *object_at(Machine *machine, Datum reference);
/* Nothing is known of it but its first word. */
Datum object_new(Machine *machine, Datum size);
/* The first word has the length of an array or a string, or the size of a collection. */
Datum object_size(Machine *machine, Datum object);
void object_set_size(Machine *machine, Datum object, Datum size);
/* Tells apart the comparisons of the statement that is running, for a search. */
uint64_t comparison_key(const Machine *machine, int comparison);
/* Ends the run. */
Datum give_up(Machine *machine);
Emulation object_classify, object_open, object_is_instance, object_same_class, object_make_rows, object_row_length,
    object_stay_empty, object_or_else;

/* texts.c */
Datum texts_are_equal(Machine *machine, Datum first, Datum second);
Emulation text_set_letters, text_copy, text_matches, text_search, text_search_letter, text_contains, text_strip,
    text_is_blank, text_change_case, text_concatenate, text_split, text_replace, text_replace_letters, text_parse,
    text_parse_boxed;

/* equality.c */
Emulation object_equals;

/* collections.c */
Emulation list_element, list_replace, list_insert, list_delete, list_find, list_contains, list_remove, list_shuffle,
    queue_head, queue_insert, collection_null_if_empty, list_of, map_of, set_add, map_get, map_put, map_remove,
    iterator_new, iterator_has_next, iterator_next;

/* jdk.c: the number of the emulation of a pseudo-call, or NONE. */
int jdk_find(const char *callee);
Emulation *jdk_emulation(int number);

#endif
