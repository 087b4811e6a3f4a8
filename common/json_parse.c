/* Parses JSON that must be exactly one object, and says what is wrong otherwise. */
#include "common/json_fields.h"

#include <limits.h>

enum { DEEPEST_NESTING = 128 };

json_object *json_parse_object(const char *bytes, size_t size, const char **defect) {
    json_tokener *tokener = size < INT_MAX ? json_tokener_new_ex(DEEPEST_NESTING) : NULL;
    if (!tokener) {
        *defect = "it is too large";
        return NULL;
    }
    json_object *value = json_tokener_parse_ex(tokener, bytes, (int)size);
    enum json_tokener_error error = json_tokener_get_error(tokener);
    size_t end = json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);

    if (error == json_tokener_continue)
        *defect = size == 0 ? "it is empty" : "its JSON is cut short";
    else if (error != json_tokener_success || end != size)
        *defect = "it is not valid JSON";
    else if (!json_object_is_type(value, json_type_object))
        *defect = "it is not a JSON object";
    else
        return value;
    json_object_put(value);
    return NULL;
}
