/* Reads from a build's records what the model wrote for each method, and where in the stripped text that goes. */
#include "cli/eval/eval.h"

#include <dirent.h>
#include <string.h>

static const char *start_of_line(const char *text, int line) {
    for (; line > 1 && strchr(text, '\n'); line--)
        text = strchr(text, '\n') + 1;
    return text;
}

/* The method whose last line is that of this function, and whose body opens inside it; or -1. */
static int method_of(const Subject *subject, json_object *source) {
    int first = json_int(json_field(source, "line"), 0);
    int last = source_last_line(json_text(json_field(source, "text"), ""), first);
    for (int m = 0; m < subject->methods.count; m++) {
        if (subject->methods.at[m].last_line == last && subject->methods.at[m].body_line >= first)
            return m;
    }
    return -1;
}

static void insert_in_order(InsertionList *list, Insertion insertion) {
    PUSH(*list, insertion);
    for (int i = list->count - 1; i > 0 && list->at[i - 1].offset > insertion.offset; i--) {
        list->at[i] = list->at[i - 1];
        list->at[i - 1] = insertion;
    }
}

static void read_function(const Subject *subject, json_object *source, json_object *result, AnswerList answers) {
    int method = method_of(subject, source);
    const char *line = start_of_line(subject->stripped, json_int(json_field(source, "line"), 0));
    const char *start = strstr(line, json_text(json_field(source, "text"), ""));
    if (method < 0 || !start || answers.at[method].model || !json_field(result, "model"))
        return;
    Answer *answer = &answers.at[method];
    answer->model = json_object_get(json_field(result, "model"));
    answer->suggestions = json_object_get(json_field(result, "suggestions"));
    const char *reply = json_text(json_field(answer->model, "reply"), "");
    answer->is_malformed = strcmp(reply, "malformed") == 0 || strcmp(reply, "truncated") == 0;
    for (int i = 0; i < json_count(answer->suggestions); i++) {
        json_object *suggestion = json_item(answer->suggestions, i);
        json_object *slot = json_item(json_field(source, "slots"), json_int(json_field(suggestion, "slot"), -1));
        size_t offset = (size_t)(start - subject->stripped) + (size_t)json_int(json_field(slot, "offset"), 0);
        Insertion insertion = {method, offset, json_text(json_field(suggestion, "expr"), "")};
        const char *status = json_text(json_field(suggestion, "status"), "");
        if (json_int(json_field(suggestion, "round"), 0) == 1) {
            insert_in_order(&answer->first, insertion);
            answer->is_malformed |= !slot;
        }
        if (strcmp(status, "suggested") == 0 || strcmp(status, "proved") == 0)
            insert_in_order(&answer->kept, insertion);
    }
}

/* Results list the unit's functions in order, without its helpers. */
static void read_record(const Subject *subject, const char *path, AnswerList answers) {
    json_object *record = json_object_from_file(path);
    json_object *functions = json_field(json_field(record, "unit"), "functions");
    json_object *results = json_field(json_field(record, "results"), "functions");
    for (int i = 0, place = 0; i < json_count(functions); i++) {
        json_object *function = json_item(functions, i);
        json_object *source = json_field(json_field(function, "side"), "source");
        json_object *result = json_flag(function, "helper") ? NULL : json_item(results, place++);
        if (source && !json_field(function, "file"))
            read_function(subject, source, result, answers);
    }
    json_object_put(record);
}

AnswerList answers_read(const Subject *subject, const char *folder) {
    AnswerList answers = {NEW(Answer, subject->methods.count), subject->methods.count, subject->methods.count};
    DIR *listing = opendir(folder);
    if (!listing)
        return answers;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (entry->d_type != DT_DIR)
            read_record(subject, arena_format("%s/%s", folder, entry->d_name), answers);
    }
    closedir(listing);
    return answers;
}
