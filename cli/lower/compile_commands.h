/* A build's compile_commands.json, from which `prove`, `check` and `annotate` learn how a file is compiled. */
#ifndef HOLDFAST_CLI_LOWER_COMPILE_COMMANDS_H
#define HOLDFAST_CLI_LOWER_COMPILE_COMMANDS_H

#include "cli/words.h"
#include "common/settings.h"

#include <json-c/json.h>

/* Keeps the last file that was read, for the next source. Start from {0}. */
typedef struct {
    char *path;
    json_object *entries;
    json_object *by_source;   /* For the resolved path of each source, its first entry. */
    json_object *precompiled; /* For the resolved path of each precompiled header, the header that it is made from. */
} CompileCommands;

typedef struct {
    char *compiler; /* The name of the build's GCC or Clang, without its folder; NULL when there is no entry. */
    char *target;   /* What Clang's --target names, or NULL. */
    Words flags;    /* Those that shape what the source means, as GCC spells them. */
    Words warnings; /* Those that choose what the compiler objects to. */
} BuildCommand;

/* Fills `command`, which stays empty when no entry is found. The file is the one in the settings; or else, if
 * `may_search`, the nearest above the source. Returns false after a complaint. */
bool compile_commands_find(CompileCommands *database, const char *source, const Settings *settings, bool may_search,
                           BuildCommand *command);

/* The malloc'd path of the file in the settings, or else of the nearest from the current folder up; or NULL. */
char *compile_commands_of_project(const Settings *settings);

/* Reads the file, and adds the resolved path of each source in it, once. Returns false after a complaint. */
bool compile_commands_list(CompileCommands *database, const char *path, Words *sources);
void compile_commands_free(CompileCommands *database);

/* Reads a command line that ran in `folder`. Returns NULL, or a malloc'd phrase on why it cannot be followed. */
char *build_command_read(const Words *line, const char *folder, json_object *precompiled, BuildCommand *command);
/* From the `flags` of a record's unit. Records may come with someone else's checkout, so they are trusted no more than
 * compile_commands.json. */
BuildCommand build_command_of_record(json_object *flags, const char *root);
void build_command_free(BuildCommand *command);

/* A shell and a compiler's response files agree on blanks and quotes, but not on backslashes inside quotes. */
typedef enum { AS_SHELL, AS_RESPONSE_FILE } Quoting;

/* Nothing is expanded. */
Words build_command_split(const char *text, Quoting quoting);

#endif
