/* The copies lie outside the project, where its holdfast.conf does not reach, so the programs that eval runs get every
 * setting as a variable. */
#include "cli/eval/eval.h"
#include "common/settings_table.h"

#include <stdlib.h>
#include <string.h>

/* A build's default budget would cut an evaluation short. */
static void lift_default(const Settings *settings, const char *name, const char *variable, const char *value) {
    if (strcmp(settings_origin(settings, name), "default") == 0)
        setenv(variable, value, true);
}

void environment_export(const Evaluation *evaluation) {
    static const char *const withheld[] = {"record",
                                           "baseline",
                                           "suppressions",
                                           "include-files",
                                           "exclude-files",
                                           "include-functions",
                                           "exclude-functions",
                                           "strict",
                                           "llm-functions",
                                           "compile-commands",
                                           NULL};
    const Settings *settings = evaluation->arguments->settings;
    for (const SettingSpec *spec = setting_specs; spec < setting_specs + setting_count; spec++) {
        char *variable = setting_variable(spec);
        const char *value = settings_text(settings, spec->name);
        if (value && !word_is_among(spec->name, withheld))
            setenv(variable, value, true);
        else
            unsetenv(variable);
        free(variable);
    }
    lift_default(settings, "llm-seconds", "HOLDFAST_LLM_SECONDS", "86400");
    lift_default(settings, "llm-tokens", "HOLDFAST_LLM_TOKENS", "1G");
    if (!settings_text(settings, "llm-corpus"))
        setenv("HOLDFAST_LLM_CORPUS", workspace_path(evaluation, "corpus.json"), true);
    /* A variable cannot undo a line of the user's own file, whose values are among those above. */
    setenv("XDG_CONFIG_HOME", evaluation->workspace, true);
    setenv("TMPDIR", workspace_path(evaluation, "tmp"), true);
    setenv("LANGUAGE", "C", true); /* GCC's messages are read */
}
