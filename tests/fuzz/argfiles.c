/* The same text as a file of compiler flags, and as compile_commands.json. */
#include "cli/lower/compile_commands.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

void fuzz_one(const char *bytes, size_t size) {
    fuzz_write("flags", bytes, size);
    Words line = build_command_split("gcc @flags -c sample.c", AS_SHELL);
    BuildCommand command;
    free(build_command_read(&line, ".", NULL, &command));
    build_command_free(&command);
    words_free(&line);

    Settings *settings = settings_new();
    settings_set(settings, "compile-commands", "flags");
    CompileCommands database = {0};
    if (compile_commands_find(&database, "sample.c", settings, false, &command))
        build_command_free(&command);
    compile_commands_free(&database);
    settings_free(settings);
}
