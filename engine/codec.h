/* Turns the engine's own structs into text and back, for the cache and for the pipe from a worker.
 *
 * A writer, a reader and a validator for one struct soon disagree. So each struct has one function that names its
 * fields in order, with the range of each, and that function does all three:
 *
 *     static void code_edge(Codec *codec, Edge *edge) {
 *         codec_int(codec, &edge->from, 0, block_count);
 *         codec_int(codec, &edge->to, 0, block_count);
 *     }
 *
 * The text is one flat JSON array. It needs no version, since every key of the cache covers the engine's sources. */
#ifndef HOLDFAST_ENGINE_CODEC_H
#define HOLDFAST_ENGINE_CODEC_H

#include "common/json_fields.h"
#include "common/wide.h"

typedef struct {
    json_object *items;
    int next;
    bool is_reading;
    bool is_valid; /* all that was read so far */
} Codec;

Codec codec_writer(void);
/* Ends the writing. The text is malloc'd and on one line. */
char *codec_written(Codec *codec);

/* What is read goes into the current arena. */
Codec codec_reader(const char *text);
/* Ends the reading. False unless all of the text was read, and was valid. */
bool codec_was_valid(Codec *codec);

/* From `low` to below `limit`. A reader gets `low` for any other number, so that it can go on safely. */
void codec_int(Codec *codec, int *value, int low, int limit);
void codec_flag(Codec *codec, bool *value);
void codec_wide(Codec *codec, Wide *value);
void codec_text(Codec *codec, const char **value);
void codec_optional_text(Codec *codec, const char **value);
/* For a rule that no range expresses. */
void codec_require(Codec *codec, bool holds);

#define CODEC_ENUM(codec, field, limit)                                                                                \
    do {                                                                                                               \
        int number = (int)(field);                                                                                     \
        codec_int(codec, &number, 0, limit);                                                                           \
        (field) = (__typeof__(field))number;                                                                           \
    } while (0)

void *codec_list(Codec *codec, void *items, int *count, int *capacity, size_t item_size);

/* Codes the length of a list, and then runs the statement that follows for each item. */
#define CODEC_EACH(codec, item, list)                                                                                  \
    (list).at = codec_list(codec, (list).at, &(list).count, &(list).capacity, sizeof(__typeof__(*(list).at)));         \
    EACH(item, list)

#endif
