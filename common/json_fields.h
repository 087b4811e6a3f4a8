/* Forgiving access to json-c values: a missing field or a value of another type gives the fallback, never a crash. */
#ifndef HOLDFAST_COMMON_JSON_FIELDS_H
#define HOLDFAST_COMMON_JSON_FIELDS_H

#include <json-c/json.h>
#include <stdbool.h>

/* NULL, with a phrase in `defect`, unless the bytes are exactly one JSON object. */
json_object *json_parse_object(const char *bytes, size_t size, const char **defect);

static inline int json_count(const json_object *array) {
    return json_object_is_type(array, json_type_array) ? (int)json_object_array_length(array) : 0;
}

static inline json_object *json_item(const json_object *array, int index) {
    return index >= 0 && index < json_count(array) ? json_object_array_get_idx(array, (size_t)index) : NULL;
}

static inline json_object *json_field(const json_object *object, const char *key) {
    return json_object_is_type(object, json_type_object) ? json_object_object_get(object, key) : NULL;
}

static inline const char *json_text(json_object *value, const char *fallback) {
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : fallback;
}

static inline int json_int(const json_object *value, int fallback) {
    return json_object_is_type(value, json_type_int) ? json_object_get_int(value) : fallback;
}

static inline bool json_flag(const json_object *object, const char *key) {
    return json_object_get_boolean(json_field(object, key));
}

static inline void json_set_text(json_object *object, const char *key, const char *text) {
    json_object_object_add(object, key, json_object_new_string(text));
}

static inline void json_set_int(json_object *object, const char *key, int number) {
    json_object_object_add(object, key, json_object_new_int(number));
}

static inline void json_set_flag(json_object *object, const char *key, bool flag) {
    json_object_object_add(object, key, json_object_new_boolean(flag));
}

/* Adds an empty array, and returns it. */
static inline json_object *json_set_array(json_object *object, const char *key) {
    json_object *array = json_object_new_array_ext(2);
    json_object_object_add(object, key, array);
    return array;
}

/* Adds an empty object, and returns it. */
static inline json_object *json_set_object(json_object *object, const char *key) {
    json_object *member = json_object_new_object();
    json_object_object_add(object, key, member);
    return member;
}

/* Appends an empty object, and returns it. */
static inline json_object *json_append_object(json_object *array) {
    json_object *object = json_object_new_object();
    json_object_array_add(array, object);
    return object;
}

#endif
