/* ccache hashes what the preprocessor prints, and the plugin is loaded for that run too. So flags that were worked out
 * once, by configure, still miss after a change of settings, baseline or engine. */
#include "gcc-plugin/stamp.h"

#include "common/lineage.h"
#include "common/stamp.h"

#include <opts.h>
#include <toplev.h>

namespace holdfast {

/* ccache, a script that stands for the compiler, and gcc. */
static const int GENERATIONS = 3;

/* GCC closes its output before the plugin's last turn. */
static int standard_output = -1;

static const cl_decoded_option *find_option(size_t code) {
    for (unsigned i = 0; i < save_decoded_options_count; i++) {
        if (save_decoded_options[i].opt_index == code)
            return &save_decoded_options[i];
    }
    return nullptr;
}

static void append_stamp(void * /*event*/, void *data) {
    const auto *plugin = static_cast<const plugin_name_args *>(data);
    Settings *settings = settings_new();
    for (int i = 0; i < plugin->argc; i++)
        settings_set(settings, plugin->argv[i].key, plugin->argv[i].value);
    settings_load(settings, main_input_filename);
    char *path = lrealpath(plugin->full_name);
    std::string engine = std::string(path, lbasename(path) - path) + "holdfast-engine";
    free(path);
    char *comment =
        stamp_comment(settings, main_input_filename, engine.c_str(), nullptr, lineage_find("ccache", GENERATIONS));

    const cl_decoded_option *output = find_option(OPT_o);
    FILE *file = output && strcmp(output->arg, "-") != 0 ? fopen(output->arg, "a") : fdopen(standard_output, "a");
    if (file) {
        fputs(comment, file);
        fclose(file);
    }
    free(comment);
    settings_free(settings);
}

void stamp_if_under_ccache(const plugin_name_args *plugin) {
    if (!find_option(OPT_E) || find_option(OPT_lang_asm) || getenv(STAMP_IS_PASSED) ||
        !lineage_find("ccache", GENERATIONS))
        return;
    standard_output = dup(STDOUT_FILENO);
    register_callback(plugin->base_name, PLUGIN_FINISH, append_stamp, const_cast<plugin_name_args *>(plugin));
}

} // namespace holdfast
