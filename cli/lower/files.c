/* Hands the source files that a user names to the front ends of their languages. */
#include "cli/lower/lower.h"
#include "cli/message.h"
#include "common/fs.h"
#include "common/record_folder.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *suffix;
    Lowering *lower;
} Language;

static const Language languages[] = {{".c", lower_c}, {".i", lower_c}, {".java", lower_java}, {NULL, NULL}};

bool lower_accepts(const char *source, const Settings *settings) {
    const Language *language = languages;
    while (language->suffix && !fs_has_suffix(source, language->suffix))
        language++;

    if (access(source, R_OK) != 0)
        complain("cannot read %s: %s", source, strerror(errno));
    else if (fs_is_folder(source))
        complain("%s is a folder; name the files in it", source);
    else if (!language->suffix)
        complain("%s is not a source file that Holdfast reads: its name ends in neither .c nor .java", source);
    else if (!settings_wants_file(settings, source))
        complain("%s is left out by include-files or exclude-files; holdfast config shows them", source);
    else
        return true;
    return false;
}

bool lower_files(const Words *sources, const Words *compiler_flags, const Settings *settings, Words *units) {
    for (size_t i = 0; i < sources->count; i++)
        if (!lower_accepts(sources->items[i], settings))
            return false;

    bool lowered = true;
    for (const Language *language = languages; language->suffix && lowered; language++) {
        Words own = {0};
        for (size_t i = 0; i < sources->count; i++)
            if (fs_has_suffix(sources->items[i], language->suffix))
                words_add(&own, sources->items[i]);
        lowered = own.count == 0 || language->lower(&own, compiler_flags, settings, units);
        words_free(&own);
    }
    if (lowered && units->count == 0)
        complain("there is no class in %s", sources->count > 1 ? "these files" : sources->items[0]);
    return lowered && units->count > 0;
}

/* In a tree with no marked root, a file's own folder counts as one. That would leave lib/b.c outside the project of
 * src/a.c, so the current folder is taken when it lies above. */
const char *root_of_sources(const Settings *settings) {
    const char *root = record_path_from(".", settings_root(settings));
    const char *here = record_path_from(".", ".");
    return !settings_root_is_marked(settings) && fs_below(here, root) ? here : root;
}
