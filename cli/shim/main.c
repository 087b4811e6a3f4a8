/* holdfast-shim: becomes the tool whose name it was started by, with Holdfast turned on. */
#include "cli/message.h"
#include "cli/shim/shim.h"
#include "common/arena.h"
#include "common/fs.h"
#include "common/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_not_a_shim(const char *path) {
    char *resolved = fs_resolve(path);
    bool is_shim = strcmp(fs_base_name(resolved), "holdfast-shim") == 0;
    free(resolved);
    return !is_shim;
}

static bool is_a_real_javac(const char *path) {
    char *resolved = fs_resolve(path);
    bool is_wrapper = strcmp(fs_base_name(resolved), "holdfast-javac") == 0;
    free(resolved);
    return !is_wrapper && is_not_a_shim(path);
}

/* holdfast-javac would take the javac of JAVA_HOME, but the build asked for the one on PATH. */
static void add_javac(Words *command, const char *javac) {
    words_take(command, process_own_file(NULL, "bin/holdfast-javac"));
    words_add_format(command, "-J-Dholdfast.javac=%s", javac);
}

static bool command_on_path(const char *tool, char **arguments, Words *command) {
    bool is_javac = strcmp(tool, "javac") == 0;
    char *program = process_find_program_if(tool, is_javac ? is_a_real_javac : is_not_a_shim);
    if (!program) {
        complain("%s was not found on PATH", tool);
        return false;
    }
    bool is_on = getenv(SHIMS_ARE_ON) != NULL;
    if (is_on && is_javac)
        add_javac(command, program);
    else
        words_add(command, program);
    if (is_on && !is_javac)
        gradle_add_init_script(command, arguments);
    for (; *arguments; arguments++)
        words_add(command, *arguments);
    free(program);
    return true;
}

static bool make_command(const char *tool, char **arguments, Words *command) {
    if (strcmp(tool, "cc1") == 0 || strcmp(tool, "lto1") == 0)
        return gcc_command(tool, arguments, command);
    if (strcmp(tool, "javac") == 0 || strcmp(tool, "gradle") == 0)
        return command_on_path(tool, arguments, command);
    complain("this program is a part of holdfast run, and is not for use by hand");
    return false;
}

int main(int argc, char **argv) {
    arena_switch(arena_new());
    Words command = {0};
    if (argc > 0 && make_command(fs_base_name(argv[0]), argv + 1, &command)) {
        execvp(command.items[0], command.items);
        complain("cannot run %s: %s", command.items[0], strerror(errno));
    }
    words_free(&command);
    return STATUS_ERROR;
}
