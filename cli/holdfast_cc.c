/* holdfast-cc: gcc with the plugin, for builds that set their own CFLAGS. It adds flags only when C is being compiled
 * and the plugin is known to load, and then becomes the compiler, so output, signals and status are the compiler's. */
#include "cli/compiler.h"
#include "cli/message.h"
#include "cli/plugin.h"
#include "common/fs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    bool compiles_c;
    bool writes_no_code;
    bool has_plugin;
    const char *source; /* The first C file, whose project gives the settings; NULL if it is not in sight. */
    bool uses_lto, skips_link;
} Invocation;

static bool is_c_language(const char *language) {
    return strcmp(language, "c") == 0 || strcmp(language, "cpp-output") == 0;
}

static void note_input(Invocation *invocation, const char *file, const char *language) {
    bool by_suffix = strcmp(language, "none") == 0;
    if (by_suffix ? !fs_has_suffix(file, ".c") && !fs_has_suffix(file, ".i") : !is_c_language(language))
        return;
    invocation->compiles_c = true;
    if (!invocation->source && strcmp(file, "-") != 0)
        invocation->source = file;
}

static Invocation classify(char **arguments) {
    static const char *const take_a_value[] = {"-o",
                                               "-D",
                                               "-U",
                                               "-I",
                                               "-L",
                                               "-MF",
                                               "-MT",
                                               "-MQ",
                                               "-include",
                                               "-imacros",
                                               "-Xlinker",
                                               "-Xassembler",
                                               "-Xpreprocessor",
                                               NULL};
    static const char *const write_no_code[] = {"-E", "-M", "-MM", "-fsyntax-only", "--version", "--help", NULL};

    Invocation invocation = {0};
    const char *language = "none";
    for (; *arguments; arguments++) {
        const char *word = *arguments;
        if (word_is_among(word, take_a_value) && arguments[1])
            arguments++;
        else if (word_is_among(word, write_no_code))
            invocation.writes_no_code = true;
        else if (word_starts_with(word, "-flto"))
            invocation.uses_lto = true;
        else if (strcmp(word, "-c") == 0 || strcmp(word, "-S") == 0)
            invocation.skips_link = true;
        else if (word_starts_with(word, "-x"))
            language = word[2] || !arguments[1] ? word + 2 : *++arguments;
        else if (word_starts_with(word, "-fplugin="))
            invocation.has_plugin |= fs_has_suffix(word, "/holdfast.so");
        else if (word[0] == '@') /* A response file may name sources, and the plugin does no harm if it names none. */
            invocation.compiles_c = true;
        else if (word[0] != '-' || word[1] == '\0')
            note_input(&invocation, word, language);
    }
    return invocation;
}

/* A bad setting is left for the plugin to report, so that it is said once. */
static Settings *load_settings(char **arguments, const char *source) {
    Settings *settings = settings_new();
    settings_load(settings, source);
    for (; *arguments; arguments++) {
        if (word_starts_with(*arguments, PLUGIN_ARGUMENT)) {
            Words copy = {0};
            words_add(&copy, *arguments + strlen(PLUGIN_ARGUMENT));
            char *value = copy.items[0];
            const char *name = strsep(&value, "=");
            settings_set(settings, name, value);
            words_free(&copy);
        }
    }
    return settings;
}

typedef enum { PLUGIN_ADDED, PLUGIN_LEFT_OUT, PLUGIN_REQUIRED } PluginOutcome;

static PluginOutcome add_plugin(Words *command, const Settings *settings) {
    if (settings_flag(settings, "disable"))
        return PLUGIN_LEFT_OUT;
    char *problem;
    char *plugin = plugin_find(command, settings, &problem);
    if (!plugin) {
        bool strict = settings_flag(settings, "strict");
        complain("%s; %s", problem, strict ? "stopping, as strict is set" : "compiling without checks");
        free(problem);
        return strict ? PLUGIN_REQUIRED : PLUGIN_LEFT_OUT;
    }
    compiler_add_plugin(command, plugin, settings);
    free(plugin);
    compiler_add_digest(command, settings);
    if (settings_text(settings, "record"))
        setenv("CCACHE_RECACHE", "1", 0); /* A ccache hit would write no record. */
    return PLUGIN_ADDED;
}

/* CC is not consulted: it usually names this program, and in a cross build it names the other machine's compiler.
 * A script that calls holdfast-cc again cannot be recognised by its name, so the environment counts the nesting. */
static Words choose_compiler(void) {
    static const char variable[] = "HOLDFAST_WRAPPER_DEPTH";
    const char *depth = getenv(variable);
    if (depth && strcmp(depth, "2") == 0)
        return (Words){0};
    Words compiler = depth ? (Words){0} : compiler_from_variable("HOLDFAST_CC");
    setenv(variable, depth ? "2" : "1", 1);
    return compiler.count > 0 ? compiler : compiler_on_path();
}

int main(int argc, char **argv) {
    char **arguments = argv + (argc > 0);
    Words command = choose_compiler();
    if (command.count == 0)
        return complain("gcc leads back to holdfast-cc; set HOLDFAST_CC to the real compiler");

    Invocation invocation = classify(arguments);
    PluginOutcome outcome = PLUGIN_LEFT_OUT;
    /* At a link with -flto the plugin makes room for the code that it added. */
    bool needs_plugin = invocation.compiles_c || (invocation.uses_lto && !invocation.skips_link);
    if (needs_plugin && !invocation.writes_no_code && !invocation.has_plugin) {
        Settings *settings = load_settings(arguments, invocation.source);
        outcome = add_plugin(&command, settings);
        settings_free(settings);
    }

    if (outcome != PLUGIN_REQUIRED) {
        /* GCC rejects a plugin's arguments when the plugin is not there. */
        bool loads_plugin = outcome == PLUGIN_ADDED || invocation.has_plugin;
        for (; *arguments; arguments++)
            if (loads_plugin || !word_starts_with(*arguments, PLUGIN_ARGUMENT))
                words_add(&command, *arguments);
        execvp(command.items[0], command.items);
        complain("cannot run %s: %s; install GCC or set HOLDFAST_CC", command.items[0], strerror(errno));
    }
    words_free(&command);
    return STATUS_ERROR;
}
