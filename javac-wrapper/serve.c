/* Serves the javac plugin. A request {"settings": FILE} is answered with the settings that govern that file, and
 * {"function": NAME} with whether they want that function. {"record": PATH, "left_out": REASONS} corrects a record,
 * and {"record": PATH, "test": true} marks it as a test's.
 * Any other is a unit, and is answered with the engine's reply. Whatever goes wrong becomes the answer's notice. */
#include "javac-wrapper/serve.h"

#include "common/alloc.h"
#include "common/process.h"
#include "common/record_amend.h"
#include "common/settings.h"

#include <errno.h>
#include <json-c/json.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ENGINE_FILE "lib/holdfast/holdfast-engine"

/* The engine stops a hung solver itself. This is for a hung engine. */
enum { ENGINE_PATIENCE_SECONDS = 600 };

static void add_flag(json_object *answer, const char *name, bool value) {
    json_object_object_add(answer, name, json_object_new_boolean(value));
}

static void add_text(json_object *answer, const char *name, const char *text) {
    if (text)
        json_object_object_add(answer, name, json_object_new_string(text));
}

static json_object *settings_for(Settings *settings, const char *file) {
    json_object *answer = json_object_new_object();
    if (!settings_load(settings, file))
        add_text(answer, "notice", settings_error(settings));
    add_flag(answer, "enabled", !settings_flag(settings, "disable") && settings_wants_file(settings, file));
    add_flag(answer, "strict", settings_flag(settings, "strict"));
    add_flag(answer, "unshared-heap", settings_flag(settings, "unshared-heap"));
    add_flag(answer, "necessary", settings_list_has(settings, "checks", "necessary"));
    add_flag(answer, "contracts", settings_list_has(settings, "checks", "contracts"));
    add_flag(answer, "every", settings_list_has(settings, "checks", "every"));
    add_flag(answer, "every-function", settings_text(settings, "record") != NULL || settings_has_baseline(settings));
    add_flag(answer, "records", settings_text(settings, "record") && !settings_flag(settings, "disable"));
    add_flag(answer, "model", settings_text(settings, "llm-model") != NULL);
    add_text(answer, "on-fail", settings_text(settings, "on-fail"));
    add_flag(answer, "filters-functions",
             settings_text(settings, "include-functions") || settings_text(settings, "exclude-functions"));
    return answer;
}

static json_object *engine_failure(const char *cause) {
    json_object *answer = json_object_new_object();
    char *notice = alloc_format("the engine %s", cause);
    add_text(answer, "notice", notice);
    free(notice);
    return answer;
}

static bool is_plan(json_object *reply) {
    json_object *format = json_object_object_get(reply, "format");
    return format && strcmp(json_object_get_string(format), "holdfast-plan") == 0;
}

static int patience_for(const Settings *settings) {
    uint64_t waiting = settings_text(settings, "llm-model") ? settings_number(settings, "llm-seconds") : 0;
    return waiting < INT_MAX - ENGINE_PATIENCE_SECONDS ? ENGINE_PATIENCE_SECONDS + (int)waiting : INT_MAX;
}

static json_object *plan_for(const char *const *command, const Settings *settings, const char *unit, size_t size) {
    static bool has_hung;
    if (has_hung)
        return engine_failure("did not finish in time");

    ProcessResult result;
    json_object *reply;
    if (process_run(&(ProcessRequest){command, unit, size, patience_for(settings)}, &result)) {
        reply = json_tokener_parse(result.output);
        if (!json_object_is_type(reply, json_type_object) || !is_plan(reply)) {
            json_object_put(reply);
            reply = engine_failure("gave an answer that is not a plan");
        }
        const char *record = json_object_get_string(json_object_object_get(reply, "record"));
        if (record)
            record_mark_as_generated(record);
    } else {
        char *failure = process_failure(&result);
        reply = engine_failure(failure);
        free(failure);
    }
    has_hung = result.timed_out;
    process_result_free(&result);
    return reply;
}

static json_object *amend_record(const char *path, json_object *request) {
    json_object *answer = json_object_new_object();
    json_object *reasons = json_object_object_get(request, "left_out");
    bool is_amended = !json_object_is_type(reasons, json_type_object) || record_leave_out(path, reasons);
    if (is_amended && json_object_get_boolean(json_object_object_get(request, "test")))
        is_amended = record_mark_as_test(path);
    if (!is_amended) {
        char *notice = alloc_format("cannot update the record %s: %s", path, strerror(errno));
        add_text(answer, "notice", notice);
        free(notice);
    }
    return answer;
}

/* A unit is large, and is passed on without being parsed here. */
static json_object *answer_to(const char *const *command, Settings **settings, const char *request, size_t size) {
    static const char unit_start[] = "{\"format\":";
    if (strncmp(request, unit_start, strlen(unit_start)) == 0)
        return plan_for(command, *settings, request, size);

    json_object *parsed = json_tokener_parse(request);
    const char *file = json_object_get_string(json_object_object_get(parsed, "settings"));
    const char *function = json_object_get_string(json_object_object_get(parsed, "function"));
    const char *record = json_object_get_string(json_object_object_get(parsed, "record"));
    json_object *answer;
    if (record) {
        answer = amend_record(record, parsed);
    } else if (file) {
        settings_free(*settings);
        *settings = settings_new();
        answer = settings_for(*settings, file);
    } else {
        answer = json_object_new_object();
        add_flag(answer, "wanted", function && settings_wants_function(*settings, function));
    }
    json_object_put(parsed);
    return answer;
}

int serve(bool annotates) {
    char *engine = process_own_file(NULL, ENGINE_FILE);
    const char *command[] = {engine, "build", annotates ? "--annotate" : NULL, NULL};
    Settings *settings = settings_new();
    char *request = NULL;
    size_t capacity = 0;
    ssize_t size;
    bool is_heard = true;
    while (is_heard && (size = getline(&request, &capacity, stdin)) > 0) {
        json_object *answer = answer_to(command, &settings, request, (size_t)size);
        is_heard = puts(json_object_to_json_string_ext(answer, JSON_C_TO_STRING_PLAIN)) >= 0 && fflush(stdout) == 0;
        json_object_put(answer);
    }
    free(request);
    settings_free(settings);
    free(engine);
    return is_heard ? EXIT_SUCCESS : EXIT_FAILURE;
}
