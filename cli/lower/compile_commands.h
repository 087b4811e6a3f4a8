/* A build's compile_commands.json, from which `prove` and `annotate` learn how a file is compiled. */
#ifndef HOLDFAST_CLI_LOWER_COMPILE_COMMANDS_H
#define HOLDFAST_CLI_LOWER_COMPILE_COMMANDS_H

#include "cli/words.h"
#include "common/settings.h"

#include <json-c/json.h>

/* Keeps the last file that was read, for the next source. Start from {0}. */
typedef struct {
    char *path;
    json_object *entries;
} CompileCommands;

typedef struct {
    char *gcc;   /* The name of the build's compiler, without its folder; NULL unless that is a GCC. */
    Words flags; /* Those that shape what the source means. */
} BuildCommand;

/* Fills `command`, which stays empty when no entry is found. The file is the one in the settings; or else, if
 * `may_search`, the nearest above the source. Returns false after a complaint. */
bool compile_commands_find(CompileCommands *database, const char *source, const Settings *settings, bool may_search,
                           BuildCommand *command);
void compile_commands_free(CompileCommands *database);

/* Reads a command line that ran in `folder`. */
BuildCommand build_command_read(const Words *line, const char *folder);
void build_command_free(BuildCommand *command);

/* Splits at blanks, obeying quotes and backslashes as a shell does. Nothing is expanded. */
Words build_command_split(const char *text);

#endif
