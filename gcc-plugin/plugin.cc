/* Where GCC enters the plugin. One pass sees the whole file before any optimisation: it lowers the functions, asks the
 * engine for a plan, and injects the plan's checks. Whatever fails on the way, the file still compiles. */
#include "gcc-plugin/diagnostics.h"
#include "gcc-plugin/engine.h"
#include "gcc-plugin/inject/inject.h"
#include "gcc-plugin/record.h"
#include "gcc-plugin/source/source.h"
#include "gcc-plugin/stamp.h"
#include "gcc-plugin/unit.h"

#include <context.h>
#include <langhooks.h>
#include <plugin-version.h>
#include <plugin.h>
#include <tree-pass.h>

#define EXPORTED __attribute__((visibility("default")))

EXPORTED int plugin_is_GPL_compatible;

namespace holdfast {

static const plugin_name_args *arguments;
static const char *dump_path;
/* From holdfast-cc, when it compiles only to make the record of an object that distcc builds. */
static const char *object_path;

/* Returns the arguments that are valid settings, as flags for the engine. */
static std::vector<std::string> load_settings(Settings *settings) {
    std::vector<std::string> flags;
    for (int i = 0; i < arguments->argc; i++) {
        const char *name = arguments->argv[i].key;
        const char *value = arguments->argv[i].value ? arguments->argv[i].value : "1";
        /* The digest is there only for ccache to see. */
        if (strcmp(name, "dump-ir") == 0 || strcmp(name, "object") == 0 || strcmp(name, "digest") == 0)
            continue;
        if (settings_set(settings, name, value))
            flags.push_back(std::string("--") + name + "=" + value);
    }
    settings_load(settings, main_input_filename);
    if (settings_error(settings))
        note_trouble(settings_error(settings));
    return flags;
}

static void dump_unit(const Settings *settings) {
    Unit unit = collect_unit(settings, FOR_PROOF);
    unit.leaves_out = foreseen_omissions(settings);
    std::string text = print_unit(unit);
    FILE *file = fopen(dump_path, "w");
    bool written = file && fwrite(text.data(), 1, text.size(), file) == text.size();
    if ((file && fclose(file) != 0) || !written)
        note_trouble(std::string("cannot write ") + dump_path + ": " + xstrerror(errno));
}

static bool needs_engine(const Unit &unit, const Settings *settings) {
    for (const Function &function : unit.functions) {
        if (!function.skipped)
            return true;
    }
    return settings_text(settings, "record") != nullptr;
}

static void add_checks(const Settings *settings, const std::vector<std::string> &flags) {
    /* An observed fact may be about any function, so the engine must then see them all, as it does for a record. */
    bool needs_all =
        settings_text(settings, "record") || settings_text(settings, "trace") || settings_has_baseline(settings);
    Unit unit = collect_unit(settings, needs_all ? FOR_RECORDED_BUILD : FOR_BUILD);
    describe_compilation(unit, settings, object_path);
    uint64_t model_seconds = unit.is_for_model ? settings_number(settings, "llm-seconds") : 0;
    Plan plan;
    if (!needs_engine(unit, settings)) {
        inject_checks(unit, plan, settings);
        return;
    }
    json_object *reply = ask_engine(print_unit(unit), flags, model_seconds);
    if (!reply)
        return;
    const char *fault = read_plan(unit, reply, plan);
    json_object_put(reply);
    if (fault) {
        note_failure(std::string("the engine's plan is invalid: ") + fault);
        record_no_checks(plan, "the engine's plan is invalid");
        return;
    }
    fputs(plan.dry_run.c_str(), stderr);
    note_trouble(plan.notice);
    for (const Warning &warning : plan.warnings)
        warn_mildly(warning.location, warning.text.c_str());
    inject_checks(unit, plan, settings);
    record_left_out(plan);
}

static void process_file() {
    Settings *settings = settings_new();
    std::vector<std::string> flags = load_settings(settings);
    if (dump_path)
        dump_unit(settings);
    else if (!settings_flag(settings, "disable"))
        add_checks(settings, flags);
    report_trouble(settings_flag(settings, "strict"));
    settings_free(settings);
}

static const pass_data PASS_DATA = {SIMPLE_IPA_PASS, "holdfast", OPTGROUP_NONE, TV_PLUGIN_RUN, 0, 0, 0, 0, 0};

struct Pass : simple_ipa_opt_pass {
    Pass() : simple_ipa_opt_pass(PASS_DATA, g) {
    }
    unsigned execute(function * /*unused*/) override {
        if (!seen_error())
            process_file();
        return 0;
    }
};

static void register_skip_attribute(void * /*event*/, void * /*data*/) {
    static attribute_spec attribute;
    attribute.name = SKIP_ATTRIBUTE;
    attribute.decl_required = true;
    register_attribute(&attribute);
}

/* GCC drops unused static and inline functions before the pass, but their asserts deserve a verdict too. */
static void keep_function(void *event, void * /*data*/) {
    tree decl = (tree)event;
    if (TREE_CODE(decl) == FUNCTION_DECL)
        keep_assumptions(decl);
    if (TREE_CODE(decl) == FUNCTION_DECL && !DECL_IN_SYSTEM_HEADER(decl) && !DECL_EXTERNAL(decl) &&
        !decl_function_context(decl))
        cgraph_node::get_create(decl)->force_output = true;
}

static void register_with_gcc(const plugin_name_args *plugin) {
    static plugin_info about = {HOLDFAST_VERSION, "Adds proved run-time checks to loops; see holdfast --help."};
    arguments = plugin;
    for (int i = 0; i < plugin->argc; i++) {
        if (strcmp(plugin->argv[i].key, "dump-ir") == 0)
            dump_path = plugin->argv[i].value;
        if (strcmp(plugin->argv[i].key, "object") == 0)
            object_path = plugin->argv[i].value;
    }
    register_pass_info position = {new Pass(), "*free_lang_data", 1, PASS_POS_INSERT_BEFORE};
    register_callback(plugin->base_name, PLUGIN_INFO, nullptr, &about);
    register_callback(plugin->base_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &position);
    register_callback(plugin->base_name, PLUGIN_ATTRIBUTES, register_skip_attribute, nullptr);
    register_callback(plugin->base_name, PLUGIN_FINISH_TYPE, note_enumerators, nullptr);
    if (dump_path)
        register_callback(plugin->base_name, PLUGIN_PRE_GENERICIZE, keep_function, nullptr);
}

/* Checks add code. Link-time optimisation would split a program that was one partition without them, and warn. */
static void widen_partitions() {
    if (!global_options_set.x_param_min_partition_size)
        param_min_partition_size += param_min_partition_size / 2;
}

/* What must be the same in the GCC that gave the headers and the one that loads the plugin. GCC's own test compares all
 * configure options, and so rejects repackaged builds of the same compiler. */
static std::string identity_of(const plugin_gcc_version &version) {
    static const char option[] = "--target=";
    std::string identity = std::string(version.basever) + " (" + version.datestamp + ")";
    if (const char *target = strstr(version.configuration_arguments, option)) {
        target += strlen(option);
        identity += " on " + std::string(target, strcspn(target, " '"));
    }
    return identity;
}

/* In another GCC, nothing but the plugin's arguments is safe to read, so GCC itself must fail the compile. */
static int refuse_compiler(const plugin_name_args *plugin, const std::string &built_for, const std::string &loaded_by) {
    Settings *settings = settings_new();
    for (int i = 0; i < plugin->argc; i++)
        settings_set(settings, plugin->argv[i].key, plugin->argv[i].value);
    settings_load(settings, nullptr);
    bool strict = settings_flag(settings, "strict");
    settings_free(settings);
    note_failure("the plugin was built for GCC " + built_for + ", not " + loaded_by);
    print_trouble(strict);
    return strict ? 1 : 0;
}

} // namespace holdfast

EXPORTED int plugin_init(plugin_name_args *plugin, plugin_gcc_version *version) {
    std::string built_for = holdfast::identity_of(gcc_version);
    std::string loaded_by = holdfast::identity_of(*version);
    bool fits = built_for == loaded_by;
    if (fits && strcmp(lang_hooks.name, "GNU GIMPLE") == 0)
        holdfast::widen_partitions();
    if (!lang_GNU_C())
        return 0;
    if (!fits)
        return holdfast::refuse_compiler(plugin, built_for, loaded_by);
    holdfast::register_with_gcc(plugin);
    holdfast::stamp_if_under_ccache(plugin);
    return 0;
}
