/* The names of the emulations for Java. */
#include "engine/exec/objects.h"

#include <string.h>

static const struct {
    const char *name;
    Emulation *run;
} EMULATIONS[] = {
    {"\\class", object_classify},
    {"\\open", object_open},
    {"\\instance", object_is_instance},
    {"\\same_class", object_same_class},
    {"\\equals", object_equals},
    {"\\rows", object_make_rows},
    {"\\stay_empty", object_stay_empty},
    {"\\letters", text_set_letters},
    {"\\part", text_copy},
    {"\\matches", text_matches},
    {"\\search", text_search},
    {"\\search_letter", text_search_letter},
    {"\\has_part", text_contains},
    {"\\trim", text_strip},
    {"\\is_blank", text_is_blank},
    {"\\change_case", text_change_case},
    {"\\concatenate", text_concatenate},
    {"\\split", text_split},
    {"\\substitute", text_replace},
    {"\\substitute_letters", text_replace_letters},
    {"\\parse_boxed", text_parse_boxed},
    {"\\parse", text_parse},
    {"\\element", list_element},
    {"\\replace", list_replace},
    {"\\insert", list_insert},
    {"\\enqueue", queue_insert},
    {"\\shuffle", list_shuffle},
    {"\\or_else", object_or_else},
    {"\\null_if_empty", collection_null_if_empty},
    {"\\list_of", list_of},
    {"\\map_of", map_of},
    {"\\delete", list_delete},
    {"\\head", queue_head},
    {"\\find", list_find},
    {"\\contains", list_contains},
    {"\\remove", list_remove},
    {"\\add_once", set_add},
    {"\\get", map_get},
    {"\\put", map_put},
    {"\\remove_key", map_remove},
    {"\\iterate", iterator_new},
    {"\\has_next", iterator_has_next},
    {"\\next", iterator_next},
};

int jdk_find(const char *callee) {
    for (size_t i = 0; i < sizeof EMULATIONS / sizeof *EMULATIONS; i++) {
        if (strcmp(EMULATIONS[i].name, callee) == 0)
            return (int)i;
    }
    return NONE;
}

Emulation *jdk_emulation(int number) {
    return EMULATIONS[number].run;
}
