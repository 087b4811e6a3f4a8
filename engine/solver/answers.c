/* Answers are a JSON object. A key is the digest of a question; its value is a letter for the answer, and then a 1 or a
 * 0 for each goal, as it failed or not. */
#include "engine/solver/answers.h"

#include "common/alloc.h"
#include "common/json_fields.h"
#include "common/sha256_hex.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ANSWERS = 20000 };

static const char LETTERS[] = {[ANSWER_PROVED] = 'P', [ANSWER_COUNTEREXAMPLE] = 'C', [ANSWER_UNKNOWN] = 'U'};

struct Answers {
    json_object *by_digest;
    bool has_changed;
};

Answers *answers_read(const char *text) {
    Answers *answers = alloc_zeroed(sizeof *answers);
    answers->by_digest = text ? json_tokener_parse(text) : NULL;
    if (!json_object_is_type(answers->by_digest, json_type_object)) {
        json_object_put(answers->by_digest);
        answers->by_digest = json_object_new_object();
    }
    return answers;
}

void answers_free(Answers *answers) {
    json_object_put(answers->by_digest);
    free(answers);
}

const char *answers_text(Answers *answers) {
    if (!answers->has_changed)
        return NULL;
    while (json_object_object_length(answers->by_digest) > MOST_ANSWERS) {
        struct json_object_iterator oldest = json_object_iter_begin(answers->by_digest);
        json_object_object_del(answers->by_digest, json_object_iter_peek_name(&oldest));
    }
    return json_object_to_json_string_ext(answers->by_digest, JSON_C_TO_STRING_PLAIN);
}

bool answers_recall(Answers *answers, const char *question, int goal_count, Answer *answer, bool *failed) {
    const char *known = json_text(json_field(answers->by_digest, sha256_hex(question, strlen(question))), "");
    const char *letter = memchr(LETTERS, known[0], sizeof LETTERS);
    if (!letter || strlen(known) != 1 + (size_t)goal_count)
        return false;
    *answer = (Answer)(letter - LETTERS);
    for (int i = 0; i < goal_count; i++)
        failed[i] |= known[1 + i] == '1';
    return true;
}

void answers_add(Answers *answers, const char *question, int goal_count, Answer answer, const bool *failed) {
    char *value = NEW(char, goal_count + 2);
    value[0] = LETTERS[answer];
    for (int i = 0; i < goal_count; i++)
        value[1 + i] = failed[i] ? '1' : '0';
    json_set_text(answers->by_digest, sha256_hex(question, strlen(question)), value);
    answers->has_changed = true;
}
