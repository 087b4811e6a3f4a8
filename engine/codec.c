/* Each value is one item of the array, whichever way it goes. */
#include "engine/codec.h"

#include "common/alloc.h"

Codec codec_writer(void) {
    return (Codec){.items = json_object_new_array(), .is_valid = true};
}

char *codec_written(Codec *codec) {
    char *text = alloc_copy(json_object_to_json_string_ext(codec->items, JSON_C_TO_STRING_PLAIN));
    json_object_put(codec->items);
    return text;
}

Codec codec_reader(const char *text) {
    return (Codec){.items = json_tokener_parse(text), .is_reading = true, .is_valid = true};
}

bool codec_was_valid(Codec *codec) {
    bool is_valid = codec->is_valid && codec->next == json_count(codec->items);
    json_object_put(codec->items);
    return is_valid;
}

void codec_require(Codec *codec, bool holds) {
    codec->is_valid &= holds;
}

static json_object *next_item(Codec *codec) {
    return json_item(codec->items, codec->next++);
}

void codec_int(Codec *codec, int *value, int low, int limit) {
    if (!codec->is_reading) {
        json_object_array_add(codec->items, json_object_new_int(*value));
        return;
    }
    int number = json_int(next_item(codec), limit);
    bool is_in_range = number >= low && number < limit;
    codec_require(codec, is_in_range);
    *value = is_in_range ? number : low;
}

void codec_flag(Codec *codec, bool *value) {
    int number = *value;
    codec_int(codec, &number, 0, 2);
    *value = number;
}

void codec_wide(Codec *codec, Wide *value) {
    if (codec->is_reading)
        codec_require(codec, wide_parse(json_text(next_item(codec), ""), value));
    else
        json_object_array_add(codec->items, json_object_new_string(wide_text(*value)));
}

void codec_optional_text(Codec *codec, const char **value) {
    if (!codec->is_reading) {
        json_object_array_add(codec->items, *value ? json_object_new_string(*value) : NULL);
        return;
    }
    const char *text = json_text(next_item(codec), NULL);
    *value = text ? arena_format("%s", text) : NULL;
}

void codec_text(Codec *codec, const char **value) {
    codec_optional_text(codec, value);
    codec_require(codec, *value != NULL);
    *value = *value ? *value : "";
}

/* Each item of a list takes at least one of the array, which bounds what a damaged length can make a reader allocate.
 */
void *codec_list(Codec *codec, void *items, int *count, int *capacity, size_t item_size) {
    codec_int(codec, count, 0, codec->is_valid ? json_count(codec->items) - codec->next : 1);
    if (!codec->is_reading)
        return items;
    *capacity = *count;
    return arena_allocate(NULL, item_size * (size_t)*count);
}
