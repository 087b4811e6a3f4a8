/* Finds the files that an edited header reaches. Asking the compiler would take a process for each source of the
 * project, so this reads the directives and goes by the last part of each name. That may find too many, and never too
 * few. */
#include "cli/diff/diff.h"
#include "common/fs.h"
#include "common/json_fields.h"

#include <stdlib.h>
#include <string.h>

/* Stands for the name in `#include MACRO`. */
#define ANY_HEADER "*"

typedef struct {
    const char *path;
    TextList included;
    bool is_reached;
} Includer;

static bool may_have_directives(const char *path) {
    static const char *const SUFFIXES[] = {".c", ".h", ".inc", ".inl", ".def", ".tbl", NULL};
    const char *suffix = strrchr(fs_base_name(path), '.');
    return suffix && word_is_among(suffix, SUFFIXES);
}

static TextList names_included_by(const char *path) {
    TextList names = {0};
    char *text = fs_read_file(path, NULL);
    for (const char *at = text; at && (at = strchr(at, '#')); at++) {
        const char *word = at + 1 + strspn(at + 1, " \t");
        if (!word_starts_with(word, "include"))
            continue;
        const char *name = word + strspn(word, "include_next");
        name += strspn(name, " \t");
        bool is_spelt = *name == '"' || *name == '<';
        PUSH(names,
             is_spelt ? fs_base_name(arena_format("%.*s", (int)strcspn(name + 1, "\">\r\n"), name + 1)) : ANY_HEADER);
    }
    free(text);
    return names;
}

TextList includers_of_edits(const Base *base, TextList *reached) {
    json_object *names = json_object_new_object(); /* of what is edited or reached: whether anything includes it */
    EACH(edit, base->edits) {
        json_set_flag(names, fs_base_name(edit->path), false);
        if (may_have_directives(edit->path) && !fs_has_suffix(edit->path, ".c"))
            json_set_flag(names, ANY_HEADER, false);
    }
    LIST(Includer) files = {0};
    EACH(path, base->files) {
        if (may_have_directives(*path))
            PUSH(files, ((Includer){*path, names_included_by(new_path(base, *path)), false}));
    }
    TextList includers = {0};
    for (int before = -1; before < includers.count;) {
        before = includers.count;
        EACH(file, files) {
            EACH(name, file->included) {
                if (!json_field(names, *name))
                    continue;
                json_set_flag(names, *name, true);
                if (!json_field(names, fs_base_name(file->path)))
                    json_set_flag(names, fs_base_name(file->path), false);
                if (!file->is_reached)
                    PUSH(includers, file->path);
                file->is_reached = true;
            }
        }
    }
    EACH(edit, base->edits) {
        if (json_flag(names, fs_base_name(edit->path)))
            PUSH(*reached, edit->path);
    }
    json_object_put(names);
    return includers;
}
