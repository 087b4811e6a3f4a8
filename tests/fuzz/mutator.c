/* Changing bytes seldom leaves JSON readable, so most of the time this changes one value in it instead. */
#include "common/json_fields.h"
#include "engine/random.h"

#include <string.h>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
// NOLINTEND(readability-identifier-naming)

enum { LONGEST_STRING = 1000 };

typedef struct {
    json_object *parent, *value;
    const char *key; /* NULL in an array */
    int index;
} Place;

/* Leaves in `chosen` one of the values under `json`, each as likely as any other. */
static void choose(json_object *json, Random *random, int *seen, Place *chosen) {
    for (int i = 0; i < json_count(json); i++) {
        if (random_one_in(random, ++*seen))
            *chosen = (Place){json, json_item(json, i), NULL, i};
        choose(json_item(json, i), random, seen, chosen);
    }
    if (!json_object_is_type(json, json_type_object))
        return;
    json_object_iter field;
    json_object_object_foreachC(json, field) {
        if (random_one_in(random, ++*seen))
            *chosen = (Place){json, field.val, field.key, 0};
        choose(field.val, random, seen, chosen);
    }
}

static Place any_place(json_object *json, Random *random) {
    Place place = {0};
    choose(json, random, &(int){0}, &place);
    return place;
}

static json_object *replacement(json_object *whole, json_object *old, Random *random) {
    static const int64_t EDGES[] = {-1, 0, 1, 64, 65, INT32_MIN, INT32_MAX, INT64_MAX};
    if (json_object_is_type(old, json_type_int) && !random_one_in(random, 4)) {
        bool is_near = !random_one_in(random, 4);
        return json_object_new_int64(is_near ? (int64_t)json_object_get_int(old) + random_below(random, 9) - 4
                                             : EDGES[random_below(random, sizeof EDGES / sizeof *EDGES)]);
    }
    if (json_object_is_type(old, json_type_string) && random_one_in(random, 2)) {
        char text[LONGEST_STRING + 1] = {0};
        strncpy(text, json_object_get_string(old), LONGEST_STRING);
        return json_object_new_string_len(text, (int)LLVMFuzzerMutate((uint8_t *)text, strlen(text), LONGEST_STRING));
    }
    json_object *other = any_place(whole, random).value;
    for (int tries = 0; tries < 3 && json_object_get_type(other) != json_object_get_type(old); tries++)
        other = any_place(whole, random).value;
    json_object *copy = NULL;
    if (other)
        json_object_deep_copy(other, &copy, NULL);
    return copy;
}

static void change(json_object *json, Place place, Random *random) {
    bool removes = random_one_in(random, 8);
    if (removes && place.key)
        json_object_object_del(place.parent, place.key);
    else if (removes)
        json_object_array_del_idx(place.parent, (size_t)place.index, 1);
    else if (place.key)
        json_object_object_add(place.parent, place.key, replacement(json, place.value, random));
    else if (random_one_in(random, 8))
        json_object_array_add(place.parent, replacement(json, place.value, random));
    else
        json_object_array_put_idx(place.parent, (size_t)place.index, replacement(json, place.value, random));
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    Random random = {seed};
    const char *defect;
    json_object *json = random_one_in(&random, 8) ? NULL : json_parse_object((const char *)data, size, &defect);
    Place place = any_place(json, &random);
    size_t length = room + 1;
    const char *text = NULL;
    if (place.parent) {
        change(json, place, &random);
        text = json_object_to_json_string_length(json, JSON_C_TO_STRING_PLAIN, &length);
    }
    if (text && length <= room)
        memcpy(data, text, length);
    json_object_put(json);
    return length <= room ? length : LLVMFuzzerMutate(data, size, room);
}
