/* holdfast-cc on a distcc worker: compiles with the client's settings, baseline and paths, and with its own solver and
 * caches. A worker that cannot make the client's object fails, and distcc then compiles the file on the client. */
#include "cli/cc/cc.h"
#include "cli/plugin.h"
#include "cli/scratch.h"
#include "common/alloc.h"
#include "common/fs.h"
#include "common/settings_table.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *text_of(json_object *context, const char *key) {
    return json_text(json_field(context, key), "");
}

static bool matches_client(const Words *compiler, json_object *context) {
    char *target = compiler_target(compiler);
    bool matches =
        strcmp(text_of(context, "version"), HOLDFAST_VERSION) == 0 && strcmp(text_of(context, "target"), target) == 0;
    if (!matches)
        complain("this distcc worker has Holdfast %s for %s, and the client has %s for %s", HOLDFAST_VERSION, target,
                 text_of(context, "version"), text_of(context, "target"));
    free(target);
    return matches;
}

static void add_alias(json_object *context, const char *name, const char *on_client) {
    if (!json_object_is_type(json_field(context, "files"), json_type_array))
        return;
    json_object *file = json_append_object(json_field(context, "files"));
    json_set_text(file, "name", name);
    json_set_text(file, "path", on_client);
}

/* Whatever the client sent, it chooses no path, program or URL on this machine. */
static json_object *settings_for_client(json_object *context) {
    json_object *values = json_object_new_object();
    for (const SettingSpec *spec = setting_specs; spec < setting_specs + setting_count; spec++) {
        if (setting_travels(spec))
            json_set_text(values, spec->name, text_of(json_field(context, "settings"), spec->name));
    }
    json_set_text(values, "llm-model", "");
    json_set_text(values, "baseline", "");
    json_set_text(values, "record", "");
    json_object_object_add(context, "settings", values);
    return values;
}

static bool place_baseline(json_object *context, json_object *values) {
    const char *path = scratch_file(".facts");
    if (!path)
        return false;
    json_set_text(values, "baseline", path);
    add_alias(context, path, text_of(context, "baseline"));
    json_object *facts = json_field(context, "facts");
    bool is_placed =
        !facts || fs_write_atomically(path, json_text(facts, ""), (size_t)json_object_get_string_len(facts));
    json_object_object_del(context, "facts");
    return is_placed;
}

/* Writes what settings_load will read in the plugin and the engine. */
static bool describe_client(const Invocation *invocation, json_object *context, const char *records) {
    json_object *values = settings_for_client(context);
    if (json_field(context, "baseline") && !place_baseline(context, values))
        return false;
    if (json_field(context, "object")) {
        char *object = invocation_object_name(invocation);
        add_alias(context, object, text_of(context, "object"));
        add_alias(context, records, text_of(context, "records"));
        json_set_text(values, "record", records);
        free(object);
    }
    const char *path = scratch_file(".json");
    return path && json_object_to_file(path, context) == 0 && setenv(SETTINGS_CLIENT, path, 1) == 0;
}

/* A message about the baseline must name the client's file, not the copy here. */
static void send_messages(const char *text, json_object *context) {
    const char *copy = text_of(json_field(context, "settings"), "baseline");
    for (const char *found; *copy && (found = strstr(text, copy)); text = found + strlen(copy))
        fprintf(stderr, "%.*s%s", (int)(found - text), text, text_of(context, "baseline"));
    fputs(text, stderr);
}

static void send_records(const char *folder) {
    DIR *listing = opendir(folder);
    for (const struct dirent *item; listing && (item = readdir(listing));) {
        char *path = fs_join(folder, item->d_name);
        char *record = fs_read_file(path, NULL);
        if (record) {
            printf(RECORD_LINE "%s\t%s\n", item->d_name, record);
            unlink(path);
        }
        free(record);
        free(path);
    }
    if (listing)
        closedir(listing);
}

static bool add_plugin(Words *command, const Invocation *invocation, json_object *context) {
    Settings *settings = settings_new();
    settings_load(settings, invocation->source);
    char *problem = NULL;
    char *plugin = settings_flag(settings, "disable") ? NULL : plugin_find(command, settings, &problem);
    if (plugin) {
        compiler_add_plugin(command, plugin, settings);
        words_add_format(command, PLUGIN_ARGUMENT "digest=%s", text_of(context, "stamp"));
    }
    bool is_ready = !problem;
    if (problem)
        complain("on this distcc worker, %s", problem);
    free(problem);
    free(plugin);
    settings_free(settings);
    return is_ready;
}

int compile_for_client(const Words *compiler, const Invocation *invocation, json_object *context) {
    if (!matches_client(compiler, context))
        return STATUS_ERROR;
    const char *records = scratch_file("");
    if (!records || !describe_client(invocation, context, records))
        return complain("this distcc worker cannot write a temporary file: %s", strerror(errno));
    Words command = {0};
    words_add_all(&command, compiler);
    int status = STATUS_ERROR;
    if (add_plugin(&command, invocation, context)) {
        invocation_add_arguments(invocation, false, &command); /* The context has the client's plugin arguments. */
        ProcessResult result;
        status = run_and_capture(&command, &result);
        send_messages(result.errors, context);
        fwrite(result.output, 1, result.output_size, stdout);
        process_result_free(&result);
        send_records(records);
    }
    words_free(&command);
    return status;
}
