/* holdfast completion: prints a script for bash, made from the commands' own descriptions and the table of settings.
 * The script is a few tables, and one function that reads them. */
#include "cli/command.h"
#include "common/settings_table.h"

#include <ctype.h>
#include <stdio.h>

static const char function[] = "    local command=${COMP_WORDS[1]} word=$2 previous=$3 offered index\n"
                               "    COMPREPLY=()\n"
                               "    for ((index = 1; index < COMP_CWORD; index++)); do\n"
                               "        [[ ${COMP_WORDS[index]} != -- ]] || return 0\n"
                               "    done\n"
                               "    # Bash splits --name=value into three words.\n"
                               "    if [[ $previous == = ]]; then\n"
                               "        previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
                               "    elif [[ $word == = ]]; then\n"
                               "        word=\n"
                               "    fi\n"
                               "    if [[ $COMP_CWORD == 1 || $command == help ]]; then\n"
                               "        offered=\"${!options[*]} --help --version\"\n"
                               "    elif [[ -z $command || -z $previous ]]; then\n"
                               "        return 0\n"
                               "    elif [[ ${values[$command $previous]+known} ]]; then\n"
                               "        offered=${values[$command $previous]}\n"
                               "    elif [[ ${values[$previous]+known} ]]; then\n"
                               "        offered=${values[$previous]}\n"
                               "    elif [[ $word == -* ]]; then\n"
                               "        offered=\"${options[$command]-} $settings --help\"\n"
                               "    else\n"
                               "        offered=${values[$command operands]-}\n"
                               "    fi\n"
                               "    mapfile -t COMPREPLY < <(compgen -W \"$offered\" -- \"$word\")\n"
                               "}\n"
                               "complete -o default -F _holdfast holdfast\n";

/* A form in lower case, such as quick|deep, lists choices. For any other, bash offers file names. */
static void print_choices(const char *form) {
    putchar('"');
    if (form && islower((unsigned char)form[0]))
        for (; *form && *form != ' '; form++)
            putchar(*form == '|' ? ' ' : *form);
    puts("\"");
}

static void print_options(void) {
    puts("    local -A options=(");
    for (const Command *const *command = commands; *command; command++) {
        printf("        [%s]=\"", (*command)->name);
        for (const Option *option = (*command)->options; option->name; option++)
            printf(" --%s", option->name);
        puts("\"");
    }
    printf("    )\n    local settings=\"");
    for (size_t i = 0; i < setting_count; i++)
        printf(" --%s", setting_specs[i].name);
    puts("\"");
}

static void print_values(void) {
    puts("    local -A values=(");
    for (const Command *const *command = commands; *command; command++) {
        printf("        [\"%s operands\"]=", (*command)->name);
        print_choices((*command)->operands);
        for (const Option *option = (*command)->options; option->name; option++) {
            if (option->form) {
                printf("        [\"%s --%s\"]=", (*command)->name, option->name);
                print_choices(option->form);
            }
        }
    }
    for (size_t i = 0; i < setting_count; i++) {
        if (setting_specs[i].kind != SETTING_FLAG) {
            printf("        [--%s]=", setting_specs[i].name);
            print_choices(setting_specs[i].form);
        }
    }
    puts("    )");
}

static Status run(const Arguments *arguments) {
    (void)arguments;
    puts("# shellcheck shell=bash\n# Written by `holdfast completion`.\n_holdfast() {");
    print_options();
    print_values();
    fputs(function, stdout);
    return STATUS_OK;
}

const Command completion_command = {
    .name = "completion",
    .summary = "Print the script that completes holdfast's arguments in bash",
    .details = "An installation has it already, where bash-completion looks. Without that package, put\n"
               "source <(holdfast completion) in ~/.bashrc.",
    .run = run,
};
