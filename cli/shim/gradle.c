/* Turns Holdfast on in a Gradle command. */
#include "cli/shim/shim.h"
#include "common/fs.h"
#include "common/process.h"

#include <stdlib.h>
#include <unistd.h>

void gradle_add_init_script(Words *command, char *const *arguments) {
    for (; *arguments; arguments++) {
        if (fs_has_suffix(*arguments, "/holdfast.init.gradle"))
            return;
    }
    char *script = process_own_file(NULL, "lib/holdfast/holdfast.init.gradle");
    if (access(script, R_OK) == 0) {
        words_add(command, "--init-script");
        words_add(command, script);
    }
    free(script);
}
