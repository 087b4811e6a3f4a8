/* Nearly all of a record is IR, which can run to many megabytes. Only its results are parsed here, and the bytes around
 * them are copied. */
#include "common/record_amend.h"

#include "common/alloc.h"
#include "common/fs.h"
#include "common/json_fields.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The engine writes only texts and numbers before this member, and a quote within a text has a backslash. */
static const char RESULTS_KEY[] = ",\"results\":";

static void leave_out(json_object *check, const char *reason) {
    json_set_flag(check, "injected", false);
    json_set_text(check, "left_out", reason);
}

static void leave_out_named(json_object *results, json_object *reasons) {
    json_object_iter reason;
    json_object_object_foreachC(reasons, reason) {
        json_object *check = NULL;
        if (json_pointer_get(results, reason.key, &check) == 0 && json_flag(check, "injected"))
            leave_out(check, json_text(reason.val, ""));
    }
}

/* Leaves them all out if there is a reason to. Returns whether any is still injected. */
static bool settle_checks(json_object *checks, const char *reason_for_all) {
    bool has_injected = false;
    for (int i = 0; i < json_count(checks); i++) {
        json_object *check = json_item(checks, i);
        if (reason_for_all && json_flag(check, "injected"))
            leave_out(check, reason_for_all);
        has_injected |= json_flag(check, "injected");
    }
    return has_injected;
}

static void settle_function(json_object *function, const char *reason_for_all) {
    settle_checks(json_field(function, "facts"), reason_for_all);
    settle_checks(json_field(function, "suggestions"), reason_for_all);
    json_object *loops = json_field(function, "loops");
    for (int i = 0; i < json_count(loops); i++) {
        json_object *invariants = json_field(json_item(loops, i), "invariants");
        if (json_count(invariants) > 0 && !settle_checks(invariants, reason_for_all))
            json_set_text(json_item(loops, i), "status", "proved");
    }
}

/* The record's malloc'd new text, or NULL when it has no results. */
static char *amended_text(const char *record, json_object *reasons, const char *reason_for_all) {
    const char *key = strstr(record, RESULTS_KEY);
    if (!key)
        return NULL;
    const char *start = key + strlen(RESULTS_KEY);
    json_tokener *tokener = json_tokener_new();
    json_object *results = json_tokener_parse_ex(tokener, start, -1);
    const char *end = start + json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);
    if (!results)
        return NULL;

    if (reasons)
        leave_out_named(results, reasons);
    json_object *functions = json_field(results, "functions");
    for (int i = 0; i < json_count(functions); i++)
        settle_function(json_item(functions, i), reason_for_all);
    const char *middle =
        json_object_to_json_string_ext(results, JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
    char *text = alloc_format("%.*s%s%s", (int)(start - record), record, middle, end);
    json_object_put(results);
    return text;
}

static bool amend(const char *path, json_object *reasons, const char *reason_for_all) {
    char *record = fs_read_file(path, NULL);
    if (!record)
        return false;
    char *text = amended_text(record, reasons, reason_for_all);
    errno = EINVAL;
    bool is_written = text && fs_write_atomically(path, text, strlen(text));
    free(text);
    free(record);
    return is_written;
}

bool record_leave_out(const char *path, json_object *reasons) {
    return amend(path, reasons, NULL);
}

bool record_leave_out_all(const char *path, const char *reason) {
    return amend(path, NULL, reason);
}

static bool add_member(const char *path, const char *member) {
    char *record = fs_read_file(path, NULL);
    if (!record)
        return false;
    const char *end = strrchr(record, '}');
    char *text = end ? alloc_format("%.*s,%s%s", (int)(end - record), record, member, end) : NULL;
    errno = EINVAL;
    bool is_written = text && fs_write_atomically(path, text, strlen(text));
    free(text);
    free(record);
    return is_written;
}

bool record_mark_as_test(const char *path) {
    return add_member(path, "\"test\":true");
}

bool record_mark_as_generated(const char *path) {
    return add_member(path, "\"note\":\"" GENERATED_NOTE "\"");
}
