/* holdfast: finds the command, parses its arguments and runs it. Help is printed from the commands' own descriptions
 * and the table of settings. */
#include "cli/command.h"
#include "common/arena.h"
#include "common/settings_table.h"
#include "common/spelling.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

const Command *const commands[] = {
    &run_command,
    &check_command,
    &learn_command,
    &cflags_command,
    &gradle_init_command,
    &prove_command,
    &annotate_command,
    &suppress_command,
    &eval_command,
    &corpus_command,
    &report_command,
    &accept_command,
    &diff_command,
    &cache_command,
    &config_command,
    &doctor_command,
    &completion_command,
    &manual_command,
    NULL,
};

const char ways_to_build[] = "  holdfast run -- make\n"
                             "  CFLAGS=\"-O2 $(holdfast cflags)\" make\n"
                             "  make CC=holdfast-cc\n"
                             "  mvn -Dmaven.compiler.fork=true -Dmaven.compiler.executable=holdfast-javac test\n"
                             "  gradle -I \"$(holdfast gradle-init)\" test\n";

enum { HELP_COLUMN = 30 };

static void print_option(const char *name, const char *form, const char *help) {
    int width = printf("  --%s%s%s", name, form ? " " : "", form ? form : "");
    if (width >= HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s", HELP_COLUMN - width, "", help);
}

static void print_settings(void) {
    puts("\nSettings, which are also HOLDFAST_ variables and lines of holdfast.conf:");
    for (size_t i = 0; i < setting_count; i++) {
        const SettingSpec *spec = &setting_specs[i];
        bool is_flag = spec->kind == SETTING_FLAG;
        print_option(spec->name, is_flag ? NULL : spec->form, spec->help);
        if (spec->fallback && !is_flag)
            printf("; %s by default", spec->fallback);
        putchar('\n');
    }
}

static void print_overview(void) {
    puts("Holdfast infers loop invariants, proves them, and compiles them in as run-time checks.\n");
    puts(ways_to_build);
    puts("Usage: holdfast COMMAND [OPTION]...\n"
         "       holdfast COMMAND --help\n"
         "       holdfast --version\n\n"
         "Commands:");
    for (const Command *const *command = commands; *command; command++)
        printf("  %-13s%s\n", (*command)->name, (*command)->summary);
    print_settings();
}

static void print_command_help(const Command *command) {
    printf("Usage: holdfast %s [OPTION]...", command->name);
    if (command->operands)
        printf(" %s", command->operands);
    if (command->takes_compiler_flags)
        printf(" [-- COMPILER FLAGS]");
    printf("\n\n%s.\n%s\n", command->summary, command->details);
    if (command->options[0].name)
        puts("\nOptions:");
    for (const Option *option = command->options; option->name; option++) {
        print_option(option->name, option->form, option->help);
        putchar('\n');
    }
    print_settings();
}

static const Command *find_command(const char *name) {
    Spelling spelling = {.given = name};
    for (const Command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0)
            return *command;
        spelling_offer(&spelling, (*command)->name);
    }
    spelling_offer(&spelling, "--help");
    spelling_offer(&spelling, "--version");
    if (spelling_is_near(&spelling))
        complain("unknown command '%s'; did you mean '%s'?", name, spelling.nearest);
    else if (name[0] == '-')
        complain("the command comes first, before '%s'; holdfast --help lists the commands", name);
    else
        complain("unknown command '%s'; holdfast --help lists the commands", name);
    return NULL;
}

static Status execute(const Command *command, char **words) {
    Arena *arena = arena_new();
    Arena *outer = arena_switch(arena);
    Arguments arguments;
    Status status = arguments_parse(&arguments, command, words) ? STATUS_OK : STATUS_ERROR;
    if (status == STATUS_OK && arguments.wants_help)
        print_command_help(command);
    else if (status == STATUS_OK)
        status = command->run(&arguments);
    arguments_free(&arguments);
    arena_switch(outer);
    arena_free(arena);
    return status;
}

static Status dispatch(char **words) {
    static const char *const help_words[] = {"--help", "-h", "help", NULL};
    if (strcmp(words[0], "--version") == 0) {
        puts("holdfast " HOLDFAST_VERSION);
        return STATUS_OK;
    }
    bool wants_help = word_is_among(words[0], help_words);
    if (wants_help && !words[1]) {
        print_overview();
        return STATUS_OK;
    }

    const Command *command = find_command(words[wants_help]);
    if (!command)
        return STATUS_ERROR;
    if (!wants_help)
        return execute(command, words + 1);
    print_command_help(command);
    return STATUS_OK;
}

int main(int argc, char **argv) {
    if (argc < 2)
        return complain("no command given; holdfast --help lists the commands");
    Status status = dispatch(argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        return complain("cannot write the output: %s", strerror(errno));
    return status;
}
