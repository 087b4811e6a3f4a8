/* holdfast config: prints every setting with its value and where that came from, in the syntax of holdfast.conf. */
#include "cli/command.h"
#include "common/alloc.h"
#include "common/settings_table.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *shown_value(const Settings *settings, const SettingSpec *spec) {
    const char *value = settings_text(settings, spec->name);
    return value ? setting_without_secrets(spec, value) : NULL;
}

static void print_as_conf(const Settings *settings) {
    print_line("# project root: %s", settings_root(settings));
    for (size_t i = 0; i < setting_count; i++) {
        const char *name = setting_specs[i].name;
        char *value = shown_value(settings, &setting_specs[i]);
        char *assignment = alloc_format("%s = %s", name, value ? value : "");
        const char *overruled = settings_overruled(settings, name);
        if (overruled)
            print_line("%-40s # %s, which %s may not undo", assignment, settings_origin(settings, name), overruled);
        else
            print_line("%-40s # %s", assignment, settings_origin(settings, name));
        free(assignment);
        free(value);
    }
}

static void print_as_json(const Settings *settings) {
    json_object *all = json_object_new_object();
    for (size_t i = 0; i < setting_count; i++) {
        const char *name = setting_specs[i].name;
        char *value = shown_value(settings, &setting_specs[i]);
        json_object *setting = json_object_new_object();
        json_object_object_add(setting, "value", value ? json_object_new_string(value) : NULL);
        json_object_object_add(setting, "origin", json_object_new_string(settings_origin(settings, name)));
        if (settings_overruled(settings, name))
            json_object_object_add(setting, "overruled", json_object_new_string(settings_overruled(settings, name)));
        json_object_object_add(all, name, setting);
        free(value);
    }
    json_object *answer = json_object_new_object();
    json_object_object_add(answer, "root", json_object_new_string(settings_root(settings)));
    json_object_object_add(answer, "settings", all);
    print_json(answer);
    json_object_put(answer);
}

static Status run(const Arguments *arguments) {
    if (arguments->operands.count > 1)
        return complain("config takes one path at most");
    const char *path = arguments->operands.count > 0 ? arguments->operands.items[0] : NULL;
    if (path && access(path, F_OK) != 0)
        return complain("%s: %s", path, strerror(errno));

    bool valid = arguments_load_settings(arguments, path);
    if (arguments_option(arguments, "json"))
        print_as_json(arguments->settings);
    else
        print_as_conf(arguments->settings);
    return valid ? STATUS_OK : STATUS_ERROR;
}

const Command config_command = {
    .name = "config",
    .operands = "[PATH]",
    .summary = "Show each setting and where its value comes from",
    .details = "PATH is a source file or a folder; the default is the current folder.",
    .options = {{"json", NULL, "Print JSON"}},
    .run = run,
};
