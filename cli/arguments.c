/* Parses a command's words. An option is the command's own or a setting, written --name=value or --name value. */
#include "cli/command.h"
#include "common/alloc.h"
#include "common/settings_table.h"
#include "common/spelling.h"

#include <stdlib.h>
#include <string.h>

static const Option *find_option(const Command *command, const char *name) {
    for (const Option *option = command->options; option->name; option++)
        if (strcmp(option->name, name) == 0)
            return option;
    return NULL;
}

static bool reject_option(const Command *command, const char *word, const char *name) {
    Spelling spelling = {.given = name};
    spelling_offer(&spelling, "help");
    for (const Option *option = command->options; option->name; option++)
        spelling_offer(&spelling, option->name);
    for (size_t i = 0; i < setting_count; i++)
        spelling_offer(&spelling, setting_specs[i].name);

    if (command->takes_compiler_flags && word[1] != '-' && !spelling_is_near(&spelling))
        complain("unknown option '%s'; compiler flags go after --", word);
    else
        complain("unknown option '%.*s'; did you mean '--%s'?", (int)strcspn(word, "="), word, spelling.nearest);
    return false;
}

/* Advances `*rest` when the value is the next word. */
static bool parse_option(Arguments *arguments, const char *word, const char *name, char ***rest) {
    const Option *option = find_option(arguments->command, name);
    const SettingSpec *setting = setting_find(name);
    if (word[1] != '-' || (!option && !setting))
        return reject_option(arguments->command, word, name);

    const char *equals = strchr(word, '=');
    const char *value = equals ? equals + 1 : NULL;
    bool needs_value = option ? option->form != NULL : setting->kind != SETTING_FLAG;
    if (needs_value && !value) {
        if (!**rest || word_starts_with(**rest, "--")) {
            complain("--%s needs a value: --%s %s", name, name, option ? option->form : setting->form);
            return false;
        }
        value = *(*rest)++;
    }

    if (!option) {
        if (settings_set(arguments->settings, name, value))
            return true;
        complain("%s", settings_error(arguments->settings));
        return false;
    }
    if (value && !needs_value) {
        complain("--%s takes no value", name);
        return false;
    }
    arguments->values[option - arguments->command->options] = value ? value : "";
    return true;
}

bool arguments_parse(Arguments *arguments, const Command *command, char **words) {
    *arguments = (Arguments){.command = command, .settings = settings_new()};
    while (*words) {
        const char *word = *words++;
        if (strcmp(word, "--") == 0) {
            bool is_apart = command->takes_compiler_flags || command->takes_command;
            while (*words)
                words_add(is_apart ? &arguments->compiler_flags : &arguments->operands, *words++);
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            arguments->wants_help = true;
            return true;
        } else if (word[0] == '-' && word[1]) {
            const char *start = word + (word[1] == '-' ? 2 : 1);
            char *name = alloc_prefix(start, strcspn(start, "="));
            bool valid = parse_option(arguments, word, name, &words);
            free(name);
            if (!valid)
                return false;
        } else {
            words_add(&arguments->operands, word);
        }
    }

    if (!command->operands && arguments->operands.count > 0) {
        complain("%s takes only options, but got '%s'", command->name, arguments->operands.items[0]);
        return false;
    }
    return true;
}

void arguments_free(Arguments *arguments) {
    words_free(&arguments->operands);
    words_free(&arguments->compiler_flags);
    settings_free(arguments->settings);
}

const char *arguments_option(const Arguments *arguments, const char *name) {
    const Option *option = find_option(arguments->command, name);
    return option ? arguments->values[option - arguments->command->options] : NULL;
}

bool arguments_load_settings(const Arguments *arguments, const char *source_path) {
    if (settings_load(arguments->settings, source_path))
        return true;
    complain("%s", settings_error(arguments->settings));
    return false;
}

bool arguments_have_valid_timeout(const Arguments *arguments) {
    const char *timeout = arguments_option(arguments, "timeout");
    char *end = NULL;
    bool is_valid = !timeout || (strtod(timeout, &end) > 0 && !*end);
    if (!is_valid)
        complain("--timeout needs a positive number of seconds, not '%s'", timeout);
    return is_valid;
}
