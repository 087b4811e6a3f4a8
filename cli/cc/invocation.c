/* Reads a compiler's command line: whether it compiles C, from what and to where, and with which settings. */
#include "cli/cc/cc.h"
#include "common/alloc.h"
#include "common/fs.h"

#include <string.h>

static bool is_c_language(const char *language) {
    return strcmp(language, "c") == 0 || strcmp(language, "cpp-output") == 0;
}

static void note_input(Invocation *invocation, const char *file, const char *language) {
    bool by_suffix = strcmp(language, "none") == 0;
    /* A precompiled header fixes what HOLDFAST_SKIP means, and without the plugin that is nothing. */
    invocation->compiles_c |= by_suffix ? fs_has_suffix(file, ".h") : strcmp(language, "c-header") == 0;
    if (by_suffix ? !fs_has_suffix(file, ".c") && !fs_has_suffix(file, ".i") : !is_c_language(language))
        return;
    invocation->compiles_c = true;
    if (!invocation->source && strcmp(file, "-") != 0)
        invocation->source = file;
}

Invocation invocation_classify(char **arguments) {
    static const char *const take_a_value[] = {"-D",       "-U",       "-I",          "-L",
                                               "-MF",      "-MT",      "-MQ",         "-include",
                                               "-imacros", "-Xlinker", "-Xassembler", "-Xpreprocessor",
                                               NULL};
    static const char *const write_no_code[] = {"-E", "-M", "-MM", "-fsyntax-only", "--version", "--help", NULL};

    Invocation invocation = {.arguments = arguments};
    const char *language = "none";
    for (; *arguments; arguments++) {
        const char *word = *arguments;
        invocation.preprocesses |= strcmp(word, "-E") == 0;
        if (word_is_among(word, take_a_value) && arguments[1])
            arguments++;
        else if (word_starts_with(word, "-o"))
            invocation.output = word[2] || !arguments[1] ? word + 2 : *++arguments;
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

Settings *invocation_settings(const Invocation *invocation) {
    Settings *settings = settings_new();
    for (char **arguments = invocation->arguments; *arguments; arguments++) {
        if (word_starts_with(*arguments, PLUGIN_ARGUMENT)) {
            Words copy = {0};
            words_add(&copy, *arguments + strlen(PLUGIN_ARGUMENT));
            char *value = copy.items[0];
            const char *name = strsep(&value, "=");
            if (strcmp(name, "digest") != 0)
                settings_set(settings, name, value);
            words_free(&copy);
        }
    }
    settings_load(settings, invocation->source);
    return settings;
}

char *invocation_object_name(const Invocation *invocation) {
    if (invocation->output)
        return alloc_copy(invocation->output);
    const char *path = fs_base_name(invocation->source);
    const char *suffix = strrchr(path, '.');
    return alloc_format("%.*s.o", (int)(suffix ? (size_t)(suffix - path) : strlen(path)), path);
}

void invocation_add_arguments(const Invocation *invocation, bool loads_plugin, Words *command) {
    for (char **argument = invocation->arguments; *argument; argument++) {
        if (loads_plugin || !word_starts_with(*argument, PLUGIN_ARGUMENT))
            words_add(command, *argument);
    }
}
