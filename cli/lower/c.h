/* How one C file is compiled: by which GCC, and under which flags. */
#ifndef HOLDFAST_CLI_LOWER_C_H
#define HOLDFAST_CLI_LOWER_C_H

#include "cli/lower/compile_commands.h"
#include "common/process.h"

typedef struct {
    const char *source;
    const Settings *settings;
    BuildCommand build; /* Its entry in compile_commands.json. */
    Words compiler;     /* A GCC that the plugin loads into. */
    char *plugin;
    Words flags; /* The entry's, then the user's. */
} Recipe;

/* Returns false after a complaint. The recipe needs recipe_free either way. */
bool recipe_find(Recipe *recipe, const char *source, const Words *user_flags, const Settings *settings,
                 CompileCommands *database);
void recipe_free(Recipe *recipe);

/* Runs a compiler on `file`: the recipe's source, or a copy that then finds the headers which lie beside the source.
 * `last_flags` override the recipe's, and are split at blanks. */
bool recipe_run(const Recipe *recipe, const Words *compiler, const char *last_flags, const char *file,
                ProcessResult *result);

/* Adds the path of the file's IR to `units`. Returns false after a complaint. */
bool recipe_lower(const Recipe *recipe, const char *file, Words *units);
/* The same, into a file that the caller names. */
bool recipe_lower_into(const Recipe *recipe, const char *file, const char *unit);

/* The preprocessor's output for the file, with its line markers. Malloc'd; NULL when it fails. */
char *recipe_preprocess(const Recipe *recipe, const char *last_flags, const char *file);

/* These come after whatever -D and -Wp,-D say. */
#define WITH_ASSERTS "-Wp,-UNDEBUG"
#define WITHOUT_ASSERTS "-Wp,-UNDEBUG,-DNDEBUG"

/* Whether the recipe's GCC, which is not the build's compiler, reads the source as that does. False after a complaint.
 */
bool stand_in_agrees(const Recipe *recipe);

#endif
